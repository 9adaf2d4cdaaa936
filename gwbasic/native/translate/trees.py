"""The typed tree's expressions and assignments. Their Python is compiled just as it stands."""

import ast
from functools import cache
from textwrap import dedent
from typing import Any

from gwbasic.compiler.closures import NAMES, PROBING
from gwbasic.compiler.operators import Arithmetic
from gwbasic.compiler.tree import Apply, Formula, Node, Value
from gwbasic.compiler.user_functions import Invoke
from gwbasic.native import ir
from gwbasic.native.cpython import WORD
from gwbasic.native.kernel import boxes, crossings
from gwbasic.native.memory import Mirror
from gwbasic.native.subset.expressions import Scope
from gwbasic.native.subset.statements import StatementEmitter
from gwbasic.native.subset.types import NUMBERS, Typed, Unsupported, known, layout
from gwbasic.native.subset.units import Unit
from gwbasic.native.subset.values import Arms, Unreachable, word
from gwbasic.native.translate.operands import quickest
from gwbasic.numbers.kinds import Kind
from gwbasic.runtime.arrays import Array
from gwbasic.runtime.machine import Machine
from gwbasic.runtime.places import KINDS, Variable
from gwbasic.syntax.nodes import DefFn

TYPES = {Kind.INTEGER: int, Kind.SINGLE: float, Kind.DOUBLE: int, Kind.STRING: bytes}
_DEEPEST_FUNCTION = 6


class RegionUnit(Unit):
    """A region is for this process only, so its code has the addresses of objects in it."""

    def __init__(self) -> None:
        super().__init__()
        self.kept: list[object] = []

    def address(self, code: ir.IrWriter, value: Typed) -> ir.Term:
        self.kept.append(value.known)
        return ir.term(id(value.known))


class _Elements:
    """The type of a numeric array's data. `Compiler.element` has checked each offset into it."""


@cache
def _parsed(body: str, operands: tuple[str, ...]) -> list[ast.stmt]:
    return ast.parse(dedent(body).format(**{name: f"_{name}" for name in operands})).body


class TreeEmitter(StatementEmitter):
    """While a statement has changed nothing, any trouble is a side exit to the tree-walker."""

    def __init__(self, machine: Machine, unit: RegionUnit, mirror: Mirror) -> None:
        super().__init__(unit)
        self.machine, self.mirror = machine, mirror
        #: The variables that are read from registers. They are written to the mirror as well.
        self.registers: dict[Variable, ir.Term] = {}
        #: Whether the region has an error handler, and so goes there by itself.
        self.traps_errors = False
        self._functions = 0
        self.start_statement()

    def start_statement(self) -> None:
        self.side_exit, self.handlers = self.code.label(), [self.code.label()]
        #: Whether the statement has had an effect, may have called Python, or has made objects.
        self.has_begun = self.has_called = self.needs_attention = False
        #: Whether it has a `try`, which a side exit passes by.
        self.may_catch = False
        self.conditions = self._functions = 0
        self.forget_loans()

    def failure(self) -> str:
        return self.handlers[-1] if self.has_begun else self.side_exit

    def change(self, *, may_free: bool, may_call: bool = False) -> None:
        super().change(may_free=may_free)
        self.has_begun = True
        self.has_called |= may_call
        self.needs_attention |= may_free

    def call(self, function: Any, *given: Typed, **named: Typed) -> Typed:
        result = super().call(function, *given, **named)
        self.needs_attention |= result.type is bytes and function is not boxes.bytes_of
        return result

    def throw(self, node: ast.expr | None) -> None:
        if self.has_begun or self.traps_errors:
            super().throw(node)
        self.code.jump(self.side_exit)

    def python_call(self, callee: Any, arguments: Any, result: Any, **how: bool) -> Typed:
        if self.conditions and not self.has_begun:  # It is the slow path of a shortcut.
            self.code.jump(self.side_exit)
            raise Unreachable
        return super().python_call(callee, arguments, result, **how)

    def block(self, nodes: list[ast.stmt]) -> None:
        if any(isinstance(node, ast.For | ast.While) for node in nodes):
            raise Unsupported("a loop in a formula")
        self.may_catch |= any(isinstance(node, ast.Try) for node in nodes)
        super().block(nodes)

    def name(self, name: str) -> Typed:
        if name == PROBING:
            return known(self.traps_errors and not self.has_begun)
        part = self.scope.names.get(name)
        if isinstance(part, Typed):
            return part
        return self.evaluate(part) if isinstance(part, Value | Node) else super().name(name)

    def evaluate(self, part: object) -> Typed:
        if not isinstance(part, Value):
            return self.join(self.outcomes(part)) if isinstance(part, Node) else known(part)
        if isinstance(part.operand, Variable):
            return self.attribute(known(part.operand), "value")
        if part.is_constant:
            return known(part.operand)
        arms = self.outcomes(part.operand)
        # A Place, say, has the kind of what it holds.
        is_plain = all(value.type in (*NUMBERS, Any) for _, value in arms)
        if part.kind is Kind.STRING or not is_plain:
            return self.join(arms)
        return self.join(arms, int if part.bound else TYPES[part.kind])

    def outcomes(self, node: object) -> Arms:
        """The values that a node, or a plain function, may give."""
        arms: Arms = []
        outer, conditions, self.conditions = self.scope, self.conditions, 0
        try:
            match node:
                case Formula():
                    operands = {f"_{name}": operand for name, operand in node.operands.items()}
                    self.scope = Scope(NAMES | node.parts | operands)
                    self.body(_parsed(node.body, tuple(node.operands)))
                    return self.scope.results
                case Apply():
                    self._apply(node, arms)
                case Invoke():
                    return self._invoke(node)
                case _:
                    step = node.built if isinstance(node, Node) else node
                    self.arrive(arms, self.python_call(known(step), [], Any))
        except Unreachable:
            pass
        finally:
            self.scope, self.conditions = outer, conditions
        return arms

    def _apply(self, node: Apply, arms: Arms) -> None:
        rule, given = (
            quickest(node) if isinstance(node, Arithmetic) else (node.rule, node.arguments)
        )
        arguments = [*map(self.evaluate, given)]
        if not node.warn:
            self.arrive(arms, self.invoke(known(rule), arguments, {}))
            return
        self.handlers.append(failed := self.code.label())
        try:
            self.arrive(arms, result := self.invoke(known(rule), arguments, {}))
        finally:
            self.handlers.pop()
        if self.code.begin(failed):
            given = self.call(crossings.recover, self.boxed(known(node.warn)))
            self.arrive(arms, self.convert(Typed(Any, given.term), result.type))

    def _invoke(self, node: Invoke) -> Arms:
        function = node.function
        definition = function.definition or self._definition_in_text(function.name)
        if definition is None or self._functions == _DEEPEST_FUNCTION:
            raise Unsupported("a function that is undefined, or calls itself")
        now = Formula("return function.definition is it", function=function, it=definition)
        same, other, arms = self.code.label(), self.code.label(), list[tuple[str, Typed]]()
        self.code.branch(self.evaluate(now).term, same, other)
        self.code.begin(other)
        if self.has_begun:
            self.arrive(
                arms, self.python_call(known(node.built), [], TYPES[KINDS[function.name[-1]]])
            )
        self.code.jump(self.side_exit)
        self.code.begin(same)
        self._functions += 1
        arms += self.outcomes(node.expanded(definition))
        self._functions -= 1
        return arms

    def _definition_in_text(self, name: str) -> DefFn | None:
        full_name, statements = (
            self.machine.variables.full_name,
            self.machine.program.layout.statements,
        )
        nodes = (statement.parsed.node for statement in statements if statement.head == "DEF")
        found = (n for n in nodes if isinstance(n, DefFn) and full_name(n.function.text) == name)
        return next(found, None)

    def attribute(self, subject: Typed, name: str) -> Typed:
        code, whole = self.code, subject.known
        if isinstance(whole, Variable) and name == "value":
            type = TYPES[whole.kind]
            if type is bytes:
                return self.lend(self.unboxed(code.load(ir.INT, self.slot(subject, name)), type))
            place = None if self.has_called else self.registers.get(whole)
            return Typed(type, code.load(layout(type), place or self.mirror.row(whole)))
        if name not in getattr(whole, "TABLE", ()):
            return super().attribute(subject, name)
        place = whole.table.buffer_info()[0] + whole.TABLE.index(name) * WORD
        value = word(code.load(ir.INT, place))
        if isinstance(whole, Array):
            code.call("llvm.assume", ir.VOID, code.op(value.term, ">=", 0))
        if not (isinstance(whole, Array) and name == "data"):
            return value
        if whole.kind is Kind.STRING:
            return value._replace(type=list[bytes])
        return Typed(_Elements, value.term, source=("", whole.name))

    def set_attribute(self, subject: Typed, name: str, value: Typed) -> None:
        variable = subject.known
        if not (isinstance(variable, Variable) and name == "value"):
            super().set_attribute(subject, name, value)
        elif variable.kind is Kind.STRING:
            self.store(self.slot(subject, name), value, bytes)
        else:
            number = self.term(self.convert(value, TYPES[variable.kind]))
            self.code.store(number, self.mirror.row(variable))
            if variable in self.registers:
                self.code.store(number, self.registers[variable])
            # Nobody else can see the parameter of a function.
            if self.machine.variables.scalars.get(variable.name) is variable:
                self.change(may_free=False)

    def _element(self, data: Typed, offset: Typed) -> tuple[Kind, ir.Term]:
        assert data.source
        kind = self.machine.variables.arrays[data.source[1]].kind
        distance = self.code.op(self.term(offset), "*", 2 if kind is Kind.INTEGER else WORD)
        return kind, self.code.pointer(data.term, distance)

    def item(self, whole: Typed, index: Typed) -> Typed:
        if whole.type is not _Elements:
            return super().item(whole, index)
        kind, place = self._element(whole, index)
        if kind is Kind.INTEGER:
            return word(self.code.cast("sext", self.code.load(ir.SHORT, place), ir.INT))
        return Typed(TYPES[kind], self.code.load(layout(TYPES[kind]), place))

    def set_item(self, whole: Typed, index: Typed, value: Typed) -> None:
        if whole.type is not _Elements:
            return super().set_item(whole, index, value)
        kind, place = self._element(whole, index)
        number = self.term(self.convert(value, TYPES[kind]))
        self.change(may_free=False)
        is_short = kind is Kind.INTEGER
        self.code.store(self.code.cast("trunc", number, ir.SHORT) if is_short else number, place)
