"""Turns the AST of one statement into the typed tree.

Names, kinds, conversions and jump targets are decided here and nowhere else, so that neither engine
looks anything up while a loop runs. A statement is typed just before it first runs.
"""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

from gwbasic.compiler import conversions, operators
from gwbasic.compiler.elements import access
from gwbasic.compiler.tree import (
    Action,
    Apply,
    Fail,
    Formula,
    Node,
    Value,
    failing,
    of_kind,
    resolved,
    simple,
    walk,
)
from gwbasic.compiler.user_functions import Body, Invoke
from gwbasic.errors import BasicError, Error
from gwbasic.numbers.conversions import HIGHEST, LOWEST
from gwbasic.numbers.kinds import MAX_STRING, Kind
from gwbasic.program.declarations import FUNCTIONS, STATEMENTS, Builtin, Effect
from gwbasic.program.effects import builtin_of, may_wait
from gwbasic.runtime.code import Step
from gwbasic.runtime.machine import Machine
from gwbasic.runtime.places import KINDS, Item, Variable
from gwbasic.syntax import constants, nodes
from gwbasic.syntax.nodes import Expression, Target

#: GW-BASIC can hold only so many strings that are not variables while it evaluates more.
MOST_WAITING = 10


class Compiler:
    """For the statement at `pc`; or with pc 0, for a node that is no part of the program."""

    def __init__(self, machine: Machine, pc: int = 0) -> None:
        self.machine = machine
        self.variables = machine.variables
        self.layout = machine.program.layout
        self.pc = pc
        #: Whether something that is a Syntax error follows the statement.
        self.junk = False
        #: The parameters of the DEF FN whose body is being built.
        self.parameters: dict[str, Variable] = {}
        #: Whether the statement may be run again after a wait, and must then repeat nothing.
        self.may_wait = may_wait(self.layout, pc)
        #: Gives a variable that is to be assigned its memory.
        self.allocate: Callable[[Variable], None] = self.variables.allocate
        #: The expressions that have been typed or converted, each after its operands.
        self.expressions: list[Value] = []
        self._strings = self.variables.strings
        self._depth = self._temporaries = self._waiting = 0

    def statement(self, node: nodes.Statement) -> Action:
        if isinstance(node, nodes.Fault):
            return Formula("{fail}", fail=self.value(node))
        if isinstance(node, nodes.Trailing):
            self.junk = True
            step, fail = resolved(self.statement(node.statement)), Fail(Error.SYNTAX_ERROR)
            return lambda: step() or fail.closure()()
        rule = node.rule if isinstance(node, nodes.Clause) else type(node)
        built: Action = STATEMENTS[rule].build(self, node)
        return built

    def value(self, node: Expression) -> Value:
        """An expression, in whatever kind it has."""
        before = self._temporaries
        value = self._held(node)
        if self._depth or self._temporaries == before:
            return value
        return self._releasing(value)

    def as_kind(self, node: Expression, kind: Kind) -> Value:
        return self.convert(self.value(node), kind)

    def convert(self, value: Value, kind: Kind) -> Value:
        return self._noted(conversions.convert(value, kind, self.machine.warn), value.source)

    def single(self, node: Expression) -> Value:
        if isinstance(node, nodes.Fault) and not isinstance(node.after, nodes.Fault | None):
            return failing(node.error, self.single(node.after))
        return self.as_kind(node, Kind.SINGLE)

    def string(self, node: Expression) -> Value:
        return self.as_kind(node, Kind.STRING)

    def number(self, node: Expression) -> Value:
        """A number of any kind."""
        value = self.value(node)
        return self.convert(value, Kind.SINGLE) if value.kind is Kind.STRING else value

    def integer(self, node: Expression, low: int = LOWEST, high: int = HIGHEST) -> Value:
        """Outside the range it is an Illegal function call, even if a mistake comes next."""
        if isinstance(node, nodes.Fault) and not isinstance(node.after, nodes.Fault | None):
            return failing(node.error, self.integer(node.after, low, high), kind=Kind.INTEGER)
        return self._noted(conversions.to_integer(self.value(node), low, high), node)

    def address(self, node: Expression) -> Value:
        return self._noted(conversions.to_address(self.value(node)), node)

    def condition(self, node: Expression) -> Value:
        """Something that is true in Python when the expression is not zero."""
        value = self.number(node)
        return Value(value.kind, value.test) if value.test else value

    def scalar(self, name: nodes.Name) -> Variable:
        """A variable, for reading; that alone takes no memory."""
        full_name = self.variables.full_name(name.text)
        return self.parameters.get(full_name) or self.variables.scalar(full_name)

    def kind_of(self, target: Target) -> Kind:
        if isinstance(target, nodes.Element):
            return self.variables.array(target.array.text).kind
        return self.scalar(target).kind if isinstance(target, nodes.Name) else Kind.SINGLE

    def place(self, target: Expression, *, allocate: bool = True) -> Value:
        """An expression that gives the Place of a variable or an element, with its kind."""
        if isinstance(target, nodes.Name):
            variable = self.variable(target) if allocate else self.scalar(target)
            return Value(variable.kind, Formula("return place", place=variable))
        if isinstance(target, nodes.Element):
            item = Item(self.variables.array(target.array.text), 0)
            return Value(item.kind, self.element(target, "item.offset = k\nreturn item", item=item))
        return failing(Error.SYNTAX_ERROR)

    def variable(self, name: nodes.Name) -> Variable:
        """A variable, for writing."""
        variable = self.scalar(name)
        self.allocate(variable)
        return variable

    def element(self, node: nodes.Element, action: str, **parts: Any) -> Node:
        """Lines that see an element's `array`, and its offset there as `k`."""
        array = self.variables.array(node.array.text)
        subscripts = [
            self.integer(s, 0) if isinstance(s, nodes.Fault) else self.number(s)
            for s in node.subscripts
        ]
        return access(self.variables, array, subscripts, action, **parts)

    def store(self, target: Target, value: Value, address: Value | int = 0) -> Node:
        """Find a target, and then assign a value of its kind: a string maybe from an `address`."""
        if isinstance(target, nodes.Fault):
            return Fail(Error.SYNTAX_ERROR)
        if value.kind is Kind.STRING and self._strings.accounting:
            return Apply(self._strings.assign, self.place(target), value, address)
        if isinstance(target, nodes.Element):
            return self.element(target, "array.data[k] = {v}", v=value)
        return Formula("cell.value = {v}", cell=self.variable(target), v=value)

    def assignment(self, target: Target, node: Expression) -> Node:
        kind, strings = self.kind_of(target), self._strings
        if kind is not Kind.STRING or not strings.accounting:
            return self.store(target, self.as_kind(node, kind))
        value = self.convert(self._held(node), kind)
        if isinstance(node, nodes.String):
            line = self.layout.statements[self.pc].line
            return self.store(target, value, self.machine.program.address(line, node.at))
        if isinstance(node, nodes.Name | nodes.Element) and self.kind_of(node) is kind:
            return Apply(strings.copy, self.place(target), self.place(node, allocate=False))
        return Apply(strings.keep, self.place(target), value)

    def jump(self, line: nodes.LineNumber | nodes.Fault | None) -> Value:
        """The first statement of a line: a constant, or else an error when it is reached."""
        if not isinstance(line, nodes.LineNumber):
            return failing(Error.SYNTAX_ERROR)
        try:
            return Value(Kind.INTEGER, self.layout.find(line.number))
        except BasicError as error:
            return failing(error.number, detail=error.detail)

    def _noted(self, value: Value, source: object) -> Value:
        if not self.expressions or value is not self.expressions[-1]:
            self.expressions.append(value.of(source))
        return self.expressions[-1]

    def _held(self, node: Expression) -> Value:
        """An expression whose result, if it is a new string, still has its room in string space."""
        return self._noted(self._typed(node), node)

    def _typed(self, node: Expression) -> Value:
        match node:
            case nodes.Number(kind, number):
                return simple(kind, number)
            case nodes.LineNumber(number):
                return simple(*constants.decode(constants.word(constants.LINE, number)))
            case nodes.String(text):
                return simple(Kind.STRING, text[:MAX_STRING])
            case nodes.Name():
                variable = self.scalar(node)
                return simple(variable.kind, variable)
            case nodes.Element():
                return of_kind(self.kind_of(node), self.element(node, "return array.data[k]"))
        before = self._temporaries
        self._depth += 1
        try:
            value = self._operation(node)
        finally:
            self._depth -= 1
        if self.may_wait and _has_effect(node) and not self._may_repeat():
            value = of_kind(value.kind, partial(self.machine.devices.progress.once, value.get))
        if value.kind is Kind.STRING and self._strings.accounting:
            self._temporaries += 1
            return self._allocating(value)
        if self._temporaries > before:
            self._temporaries = before
            return self._releasing(value)
        return value

    def _may_repeat(self) -> bool:
        """Whether nothing could tell that the statement is run again from its start."""
        statement = self.layout.statements[self.pc]
        acts = [*filter(_has_effect, nodes.walk(statement.parsed.node))]
        is_harmless = len(acts) == 1 or all(map(_only_asks_about_a_file, acts))
        return self.pc > 0 and is_harmless and "FN" not in statement.words

    def _operation(self, node: Expression) -> Value:
        match node:
            case nodes.Unary(operator, operand):
                return operators.unary(operator, self.value(operand))
            case nodes.Binary(operator, left, right):
                return self._binary(operator, left, right)
            case nodes.Call(function):
                built: Value = FUNCTIONS[function].build(self, node)
                return built
            case nodes.UserCall():
                return self._user_call(node)
            case nodes.Fault(error, after):
                return failing(error, *([] if after is None else [self.value(after)]))
        return failing(Error.SYNTAX_ERROR)

    def _binary(self, operator: str, left: Expression, right: Expression) -> Value:
        a = self.value(left)
        waits = a.kind is Kind.STRING and not isinstance(left, nodes.Name | nodes.Element)
        self._waiting += waits
        b = self.value(right)
        too_many = self._waiting >= MOST_WAITING and not isinstance(right, nodes.Name)
        self._waiting -= waits
        if too_many and b.kind is Kind.STRING:
            return failing(Error.STRING_FORMULA_TOO_COMPLEX, a, kind=Kind.STRING)
        machine = self.machine
        return operators.binary(operator, a, b, machine.warn, machine.devices.double_functions)

    def _user_call(self, node: nodes.UserCall) -> Value:
        function, given = self.variables.function(node.function.text), list(node.arguments)
        # Without its closing bracket, the last argument is still checked first.
        if given and isinstance(last := given[-1], nodes.Fault) and last.after is not None:
            given[-1:] = last.after, nodes.Fault(last.error)
        arguments = [self.value(argument) for argument in given]
        return of_kind(
            KINDS[function.name[-1]], Invoke(function, arguments, self._body, self.convert)
        )

    def _body(self, definition: nodes.DefFn) -> Body:
        compiler, full_name = type(self)(self.machine), self.variables.full_name
        names = [p.text for p in definition.parameters if isinstance(p, nodes.Name)]
        parameters = [Variable(full_name(text)) for text in names]
        compiler.parameters = {parameter.name: parameter for parameter in parameters}
        return Body(parameters, compiler.value(definition.body))

    def _allocating(self, value: Value) -> Value:
        body = "return strings.hold(strings.depth, {text})"
        return Value(Kind.STRING, Formula(body, strings=self._strings, text=value))

    def _releasing(self, value: Value) -> Value:
        body = "mark = strings.depth\nresult = {value}\nstrings.release(mark)\nreturn result"
        node = Formula(body, strings=self._strings, value=value)
        return value._replace(operand=node, test=None, pure=False)


def _has_effect(node: object) -> bool:
    builtin = builtin_of(node)
    return bool(builtin.effects) if builtin else isinstance(node, nodes.UserCall)


def _only_asks_about_a_file(node: object) -> bool:
    """As EOF(1) does. But file 0 is the keys, and each look at them is recorded."""
    match node, builtin_of(node):
        case nodes.Call(_, (nodes.Number(_, number),)), Builtin(effects=effects):
            return number >= 1 and not effects & ~(Effect.FILES | Effect.WAITS)
    return False


class TypedStatement(NamedTuple):
    action: Action
    #: Every expression in it, those that a plain function hides included.
    expressions: list[Value]
    #: The variables that get their memory when it first runs.
    targets: list[Variable]

    def faults(self) -> list[tuple[Fail, object]]:
        """The errors that it cannot avoid, innermost first, each with the AST's node, if any."""
        found = {v.operand: v.source for v in self.expressions if isinstance(v.operand, Fail)}
        rest = (n for n in walk(self.action) if isinstance(n, Fail) and n not in found)
        return [*found.items(), *((node, None) for node in rest)]


def typed_statement(machine: Machine, pc: int) -> TypedStatement:
    """By the types that DEFINT and its kin have given so far. Nothing is run or allocated."""
    statement, compiler = machine.program.layout.statements[pc], Compiler(machine, pc)
    targets: list[Variable] = []
    compiler.allocate = targets.append
    # Only CHAIN reads what follows COMMON.
    node = nodes.Clause("common") if statement.head == "COMMON" else statement.parsed.node
    return TypedStatement(compiler.statement(node), compiler.expressions, targets)


def build_step(machine: Machine, pc: int) -> Step:
    """For a statement that is about to run."""
    action, _, targets = typed_statement(machine, pc)
    for variable in targets:
        machine.variables.allocate(variable)
    step: Step = resolved(action)
    return step
