"""Evaluates the user's expressions so that the program cannot tell."""

import re
from typing import Any, cast

from gwbasic.compiler.closures import Closure
from gwbasic.compiler.compiler import Compiler
from gwbasic.compiler.tree import Formula, Node, Value, of_kind
from gwbasic.debug.problem import Problem, encoded
from gwbasic.debug.values import literal
from gwbasic.devices.progress import Wait
from gwbasic.errors import BasicError, Break, Error
from gwbasic.numbers.kinds import Kind, NumberFault
from gwbasic.program.declarations import FUNCTIONS, Effect
from gwbasic.runtime.machine import Machine
from gwbasic.runtime.strings import StringSpace
from gwbasic.support.codepages import KEPT_UTF8, CodePage
from gwbasic.syntax import nodes
from gwbasic.syntax.parser import parse_expression
from gwbasic.syntax.tokeniser import MAX_LINE_LENGTH

#: These change or poll a device, which is put back afterwards.
_DISTURBING = (
    Effect.RANDOM | Effect.CLOCK | Effect.PORTS | Effect.KEYS | Effect.SOUND | Effect.WAITS
)
_FAULTY = (Error.SYNTAX_ERROR, Error.MISSING_OPERAND, Error.TYPE_MISMATCH)
_SEPARATOR = re.compile(r'"[^"]*"?|[][(),;]')


class _QuietMachine:
    """The machine as an expression of the user's sees it: no warnings."""

    def __init__(self, machine: Machine) -> None:
        self._machine = machine

    def warn(self, fault: NumberFault) -> Any:
        raise fault

    def __getattr__(self, name: str) -> Any:
        return getattr(self._machine, name)


class _HarmlessCompiler(Compiler):
    """Builds closures that make no arrays, take no string space and read no keys."""

    def __init__(self, machine: Machine, pc: int = 0) -> None:
        super().__init__(machine, pc)
        self._strings = StringSpace(int, list)

    def element(self, node: nodes.Element, action: str, **parts: Any) -> Node:
        array = self.variables.array(node.array.text)
        body = "if array.sizes: return {access}\n"
        body += "raise BasicError(Error.SUBSCRIPT_OUT_OF_RANGE, detail)"
        access = super().element(node, action, **parts)
        return Formula(body, array=array, detail=f"there is no array {array.name}", access=access)

    def _operation(self, node: nodes.Expression) -> Value:
        if isinstance(node, nodes.Call) and FUNCTIONS[node.function].effects & Effect.INPUT:
            raise Problem(f"{node.function} would take the program's input away")
        if isinstance(node, nodes.Call) and node.function == "FRE":
            node = node._replace(arguments=(nodes.Number(Kind.INTEGER, 0),))
        return super()._operation(node)


class Evaluator:
    def __init__(self, machine: Machine) -> None:
        self._machine = machine
        self._quiet = _QuietMachine(machine)
        self._built: dict[str, Value] = {}
        machine.code.on_reset.append(self._built.clear)

    @property
    def codepage(self) -> CodePage:
        return self._machine.devices.codepage

    def literal(self, text: str) -> str:
        """The value of an expression, as a program would write it. Raises Problem."""
        return literal(*self.value(text), self.codepage)

    def value(self, text: str) -> tuple[Kind, Any]:
        """The kind and value of an expression. Raises Problem."""
        try:
            built = self.build(text)
            return built.kind, built.get()
        except BasicError as error:
            raise Problem.of(error) from None

    def check(self, text: str, *, numeric: bool = False) -> None:
        """Refuse an expression that can never have a value. It need not have one yet."""
        value = self.build(text)
        try:
            value.get()
            if numeric and value.kind is Kind.STRING:
                raise BasicError(Error.TYPE_MISMATCH, "a condition is a number, not a string")
        except BasicError as error:
            may_be_retyped = any(s.head == "DEFSTR" for s in self._machine.program.layout.stored)
            if error.number in _FAULTY and not may_be_retyped:
                raise Problem.of(error) from None

    def build(self, text: str) -> Value:
        """An expression, good until the machine's code is reset. Its closure raises BasicError."""
        if text not in self._built:
            node = parse(text, self.codepage)
            try:
                value = _HarmlessCompiler(cast(Machine, self._quiet)).value(node)
            except RecursionError:
                raise Problem("The expression is nested too deeply") from None
            if any(map(_disturbs, nodes.walk(node))):
                value = of_kind(value.kind, self._undone(value.get))
            self._built[text] = value
        return self._built[text]

    def _undone(self, get: Closure) -> Closure:
        machine = self._machine

        def evaluate() -> Any:
            seed = machine.random.save()
            try:
                with machine.devices.inspected():
                    return get()
            except (Wait, Break):
                raise Problem("That would wait for a key") from None
            except RecursionError:
                raise BasicError(Error.OUT_OF_MEMORY, "a function calls itself") from None
            finally:
                machine.random.restore(seed)

        return evaluate


def parse(text: str, page: CodePage = KEPT_UTF8) -> nodes.Expression:
    """Raises Problem for a mistake anywhere in it, even in a part that might never be reached.

    Where only its form matters, any page that holds every character will do.
    """
    if len(text) > MAX_LINE_LENGTH:
        raise Problem(f"An expression has {MAX_LINE_LENGTH} characters at most")
    try:
        node = parse_expression(encoded(text, page))
        if faults := nodes.find(nodes.Fault, node):
            raise BasicError(faults[0].error)
    except BasicError as error:
        raise Problem(f"{error} in {text.strip() or 'an empty expression'}") from None
    return node


def is_expression(text: str) -> bool:
    try:
        parse(text)
    except Problem:
        return False
    return True


def split_items(text: str) -> list[tuple[str, str]]:
    """A list such as PRINT takes: each expression, and the comma or semicolon after it."""
    items, depth, start = [], 0, 0
    for match in _SEPARATOR.finditer(text):
        depth += (match[0] in "([") - (match[0] in ")]")
        if match[0] in ",;" and not depth:
            items.append((text[start : match.start()].strip(), match[0]))
            start = match.end()
    return [*items, (text[start:].strip(), "")]


def _disturbs(node: object) -> bool:
    is_call = isinstance(node, nodes.Call) and bool(FUNCTIONS[node.function].effects & _DISTURBING)
    return is_call or isinstance(node, nodes.UserCall)
