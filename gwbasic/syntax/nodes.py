"""The AST. Fields named `at` are positions in the line's tokenised bytes."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any, NamedTuple, TypeVar

from gwbasic.numbers.kinds import Kind

T = TypeVar("T")


class Number(NamedTuple):
    kind: Kind
    value: float


class String(NamedTuple):
    value: bytes
    at: int


class Name(NamedTuple):
    """A variable. `text` is in upper case, and ends in a type sign only if one was written."""

    text: str
    at: int


class Element(NamedTuple):
    array: Name
    subscripts: tuple[Expression, ...]


class Unary(NamedTuple):
    operator: str
    operand: Expression


class Binary(NamedTuple):
    """Relations are spelled `=`, `<>`, `<`, `>`, `<=`, `>=` and `<=>`."""

    operator: str
    left: Expression
    right: Expression


class Call(NamedTuple):
    function: str
    arguments: tuple[Expression, ...]


class UserCall(NamedTuple):
    function: Name
    arguments: tuple[Expression, ...]


class Fault(NamedTuple):
    """Where the text stops making sense: raises `error` when reached, after evaluating `after`."""

    error: int
    after: Expression | None = None


class Clause(NamedTuple):
    """A statement, or a part of one, that needs no node of its own: its rule and its children."""

    rule: str
    args: tuple[Any, ...] = ()


class LineNumber(NamedTuple):
    number: int
    at: int


Literal = Number | String | LineNumber
Expression = Literal | Name | Element | Unary | Binary | Call | UserCall | Fault | Clause
Target = Name | Element | Fault


class Let(NamedTuple):
    target: Target
    value: Expression


class If(NamedTuple):
    """Only the condition: what follows THEN and ELSE are statements of their own."""

    condition: Expression


class Goto(NamedTuple):
    line: LineNumber | Fault


class Gosub(NamedTuple):
    line: LineNumber | Fault


class Return(NamedTuple):
    line: LineNumber | Fault | None


class On(NamedTuple):
    selector: Expression
    jump: str | None
    lines: tuple[LineNumber | None, ...]


class For(NamedTuple):
    counter: Name | Fault
    start: Expression
    limit: Expression
    step: Expression | None


class Next(NamedTuple):
    """`NEXT J,I` is two of these."""

    counter: Target | None


class While(NamedTuple):
    condition: Expression


class DefFn(NamedTuple):
    function: Name
    parameters: tuple[Name | Fault, ...]
    body: Expression


class Trailing(NamedTuple):
    """A whole statement with something after it that is a Syntax error."""

    statement: Statement


Statement = (
    Let | If | Goto | Gosub | Return | On | For | Next | While | DefFn | Trailing | Clause | Fault
)


def walk(node: object) -> Iterator[object]:
    """A node and all that is in it, in written order."""
    pending = [node]
    while pending:
        node = pending.pop()
        yield node
        if isinstance(node, tuple) and not isinstance(node, Name | Literal):
            pending += reversed(node)


def find(kind: type[T], node: object) -> list[T]:
    """All of one kind in a node, in written order."""
    return [part for part in walk(node) if isinstance(part, kind)]


def rule_of(node: object) -> str:
    """Empty for what is no Clause."""
    return node.rule if isinstance(node, Clause) else ""
