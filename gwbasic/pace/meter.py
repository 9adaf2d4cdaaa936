"""What each statement cost a 4.77 MHz PC: the sum of a price for each thing that it did."""

from collections.abc import Callable, Iterable, Iterator
from operator import attrgetter

from gwbasic.compiler.compiler import Compiler
from gwbasic.devices.graphics.packing import depth
from gwbasic.devices.video.work import Work
from gwbasic.numbers.kinds import Kind
from gwbasic.pace.prices import price
from gwbasic.pace.sizes import Size, length, number
from gwbasic.runtime.machine import Machine
from gwbasic.syntax import nodes

#: The seconds that a statement took, given the pc that it has just returned.
Cost = Callable[[int | None], float]
#: The name of a price, and how many times it is due.
Item = tuple[str, float | Size]

_OPERATIONS = {"+": "add", "-": "add", "*": "multiply", "/": "divide"}
_RELATIONS = ("=", "<>", "<", ">", "<=", ">=", "<=>")
_AREAS = ("filled_pixels", "painted_pixels", "image_pixels", "copied_pixels")
_SAME_IN_ALL_MODES = ("draw_commands", "draw_angles", "draw_turns")
_FILLS = ("SPACE$", "STRING$")
_PRINTS = ("print", "lprint", "write")
_PRICED_PARTS = ("point", "step_point", "print_tab", "print_spc", "print_using")
_VALUES = (
    *(nodes.Number, nodes.String, nodes.Name, nodes.Element),
    *(nodes.Unary, nodes.Binary, nodes.Call, nodes.UserCall),
)
_counts = attrgetter(*Work.__slots__)
#: A function that calls itself is an error, and is not to be followed for ever.
_DEEPEST = 4


class Meter:
    def __init__(self, machine: Machine, price: Callable[[str], float] = price) -> None:
        self._machine = machine
        self._price = price
        self._costs: dict[int, Cost] = {}
        self._counted = _counts(machine.devices.display.work)
        machine.code.on_reset.append(self._costs.clear)

    def cost(self, pc: int, result: int | None) -> float:
        """The seconds for the statement that has just run, but for its work on the screen."""
        if pc not in self._costs:
            self._costs[pc] = self._add_up(pc)
        return self._costs[pc](result)

    def screen_cost(self) -> float:
        """The seconds for the work on the screen since this was last asked."""
        display = self._machine.devices.display
        before, self._counted = self._counted, _counts(display.work)
        if before == self._counted:
            return 0
        mode = display.mode
        family = "text" if mode.is_text else "EGA" if mode.is_ega else "CGA"
        return sum(
            self._price(name if name in _SAME_IN_ALL_MODES else f"{family} {name}")
            * (new - old)
            * (depth(mode) if name in _AREAS and not mode.is_text else 1)
            for name, old, new in zip(Work.__slots__, before, self._counted, strict=True)
            if new != old
        )

    def _add_up(self, pc: int) -> Cost:
        layout = self._machine.program.layout
        if layout.statements[pc].parsed.mistake or pc in (0, layout.end):
            return lambda result: 0
        bill = _Bill(self._machine, pc)
        items = [(self._price(name), count) for name, count in bill.items()]
        fixed = sum(each * count for each, count in items if not callable(count))
        varying = [(each, count) for each, count in items if callable(count)]
        skip = layout.statements[pc].skip
        skipping = self._price("skipped byte") * bill.skipped_if_false()
        if not varying:
            return lambda result: fixed + skipping if result == skip else fixed
        return lambda result: (
            fixed + sum(each * count() for each, count in varying) + skipping * (result == skip)
        )


class _Bill:
    """Lists what GW-BASIC did for one statement. It read the text anew each time."""

    def __init__(self, machine: Machine, pc: int) -> None:
        self._compiler = Compiler(machine, pc)
        self._variables = machine.variables
        self._layout = machine.program.layout
        self._pc = pc
        self._calls = 0

    def items(self) -> Iterator[Item]:
        pc, statements = self._pc, self._layout.statements
        node, partner = statements[pc].node, self._layout.partners.get(pc, pc)
        yield from self._text(pc)
        yield nodes.rule_of(node) or type(node).__name__, 1
        match node:
            case nodes.Let(target, value):
                yield from self._operand(target)
                yield from self._operand(value, self._kind(target))
                if isinstance(value, nodes.Name | nodes.Element):
                    yield from self._copy(value)
            case nodes.If(condition):
                yield from self._operand(condition)
            case nodes.While(condition):
                yield from self._operand(condition)
                yield "scanned byte", self._bytes(pc + 1, partner)
            case nodes.For(counter):
                for part in filter(None, node):
                    yield from self._operand(part, self._kind(counter))
                yield "scanned byte", self._bytes(pc + 1, partner)
            case nodes.Next(counter):
                yield from self._operand(counter) if counter else ()
                opener = statements[partner].node
                if isinstance(opener, nodes.For) and self._kind(opener.counter) is Kind.SINGLE:
                    yield "single counter", 1
            case nodes.On(selector, _, lines):
                yield from self._operand(selector, Kind.INTEGER)
                chosen = number(self._variables, selector, len(lines) / 2)
                yield "line passed", lambda: min(max(chosen(), 0), len(lines))
            case nodes.Clause("wend"):
                if isinstance(opener := statements[partner].node, nodes.While):
                    yield from self._text(partner)
                    yield from self._operand(opener.condition)
            case nodes.Clause("else_"):
                yield "skipped byte", self._bytes(pc + 1, statements[pc].skip)
            case nodes.Clause("remark" | "data"):
                yield "skipped byte", self._bytes(pc, pc + 1)
            case nodes.Clause():
                yield from self._clause(node)

    def skipped_if_false(self) -> int:
        statement = self._layout.statements[self._pc]
        return self._bytes(self._pc + 1, statement.skip) if statement.head == "IF" else 0

    def _bytes(self, first: int, stop: int) -> int:
        pieces = (statement.piece.lexemes for statement in self._layout.statements[first:stop])
        return sum(lexemes[-1].end - lexemes[0].start + 1 for lexemes in pieces)

    def _text(self, pc: int) -> Iterator[Item]:
        lexemes = self._layout.statements[pc].piece.lexemes
        yield "space", self._bytes(pc, pc + 1) - 1 - sum(x.end - x.start for x in lexemes)
        yield "bracket", sum(x.value == "(" for x in lexemes)

    def _kind(self, node: nodes.Expression) -> Kind:
        value = self._compiler.value(node)
        return Kind.INTEGER if value.promoted else value.kind

    def _clause(self, node: nodes.Clause) -> Iterator[Item]:
        rule, canvas = node.rule, self._compiler.machine.devices.canvas
        parts = list(_parts(node.args))
        values = [part for part in parts if isinstance(part, _VALUES)]
        for part in parts:
            if (name := nodes.rule_of(part)) in _PRICED_PARTS:
                yield name, 1
                if name.endswith("point"):
                    yield "point in a window", lambda: canvas.window is not None
        if rule in _PRINTS:
            yield "new line", parts[-1] not in (";", ",") if parts else 1
        elif rule == "circle":
            yield "arc", len(values) > 5
        elif rule in ("get_image", "put_image"):
            values.pop()  # The array.
        elif rule in ("lset", "rset", "let_mid"):
            yield from self._copy(values[-1])
        for value in values:
            kind = self._kind(value).name.lower()
            if rule in _PRINTS:
                yield f"print {kind}", 1
                if rule == "lprint" or node.args[0] is not None:
                    yield from self._copy(value, "file byte")
            else:
                yield f"read {kind}" if rule == "read" else "argument", 1
            yield from self._operand(value, None if rule in (*_PRINTS, "read") else Kind.INTEGER)

    def _copy(self, node: nodes.Expression, name: str = "string byte") -> Iterator[Item]:
        if self._kind(node) is Kind.STRING:
            yield name, length(self._variables, node)

    def _operand(self, node: nodes.Expression, wanted: Kind | None = None) -> Iterator[Item]:
        variables = self._variables
        if wanted and (kind := self._kind(node)) not in (wanted, Kind.STRING):
            yield f"to {wanted.name.lower()} from {kind.name.lower()}", 1
        match node:
            case nodes.Number():
                yield "constant", 1
            case nodes.String(text):
                yield "literal", 1
                yield "literal byte", len(text)
            case nodes.Name(text):
                # Variables are searched in the order in which they were first set.
                order = variables.assigned()
                variable = variables.scalars.get(variables.full_name(text))
                yield "variable", 1
                yield "letter", len(text.rstrip("%!#$"))
                yield "variable passed", order.index(variable) if variable in order else len(order)
            case nodes.Element(name, subscripts):
                array, arrays = variables.array(name.text), variables.dimensioned
                yield "element", 1
                yield "letter", len(name.text.rstrip("%!#$"))
                yield "array passed", arrays.index(array) if array in arrays else 0
                for subscript in subscripts:
                    yield "subscript", 1
                    yield from self._operand(subscript, Kind.INTEGER)
            case nodes.Unary(_, operand):
                yield "sign", 1
                yield from self._operand(operand)
            case nodes.Binary():
                yield from self._binary(node)
            case nodes.Call(function, arguments):
                yield function, 1
                byte = "repeated byte" if function in _FILLS else "string byte"
                yield from self._copy(node, byte)
                if function == "INSTR":
                    yield from self._copy(arguments[-2], "searched byte")
                if function in ("INT", "FIX") and self._kind(node) is Kind.DOUBLE:
                    yield "double INT", 1
                for argument in arguments:
                    yield "argument", 1
                    yield from self._operand(argument)
            case nodes.UserCall(function, arguments):
                yield "FN", 1
                for argument in arguments:
                    yield "FN argument", 1
                    yield from self._operand(argument)
                definition = variables.function(function.text).definition
                if definition and self._calls < _DEEPEST:
                    self._calls += 1
                    yield from self._operand(definition.body)
                    self._calls -= 1

    def _binary(self, node: nodes.Binary) -> Iterator[Item]:
        operator, left, right = node
        kind = max(self._kind(left), self._kind(right))
        if self._kind(left) is Kind.STRING:
            wanted = None
            if operator == "+":
                yield "join", 1
                yield from self._copy(node)
            else:
                sizes = length(self._variables, left), length(self._variables, right)
                yield "compare string", 1
                yield "compared byte", lambda: min(size() for size in sizes)
        elif operator == "^":
            wanted = None
            exponent = number(self._variables, right, 0.5)
            yield "whole power", lambda: exponent() % 1 == 0
            yield "power", lambda: exponent() % 1 != 0
        elif operator in _OPERATIONS or operator in _RELATIONS:
            wanted = Kind.SINGLE if operator == "/" and kind is Kind.INTEGER else kind
            yield f"{_OPERATIONS.get(operator, 'compare')} {wanted.name.lower()}", 1
        else:
            wanted = Kind.INTEGER
            yield "integer operator", 1
        yield from self._operand(left, wanted)
        yield from self._operand(right, wanted)


def _parts(arguments: Iterable[object]) -> Iterator[object]:
    """A statement's clauses, words and expressions in written order."""
    for argument in arguments:
        if type(argument) is tuple:
            yield from _parts(argument)
        elif argument is not None:
            yield argument
            if isinstance(argument, nodes.Clause):
                yield from _parts(argument.args)
