"""The typed tree: a statement with its names resolved, its types fixed and its conversions written.

A node means what its closure does, and the tree-walker runs just that. The native tier compiles the
same Python, so a builtin that is made of these nodes is stated once for both engines.
"""

from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple, final

from gwbasic.compiler.closures import Closure, make_closure
from gwbasic.errors import BasicError
from gwbasic.numbers.conversions import Warn
from gwbasic.numbers.kinds import Cell, Kind
from gwbasic.runtime.code import Step


class Node:
    """Something that is worked out when it is run."""

    #: The Values and Nodes that it is made of.
    children: Iterable[object] = ()
    _built: Closure | None = None

    def closure(self) -> Closure:
        raise NotImplementedError

    @property
    def built(self) -> Closure:
        """Its closure, made just once, since a node may stand in several places."""
        if self._built is None:
            self._built = self.closure()
        return self._built


#: What a statement does: it gives the pc to go to, or None for the next one. A plain function is
#: always run by Python.
Action = Node | Step


@final
class Note:
    """A fact that one node finds out as it runs, for others to read."""

    __slots__ = ("holds",)
    holds: bool


class Value(NamedTuple):
    """An expression. Its `operand` is a constant, a Cell, a Node or a plain function."""

    kind: Kind
    operand: Any
    #: For a result that is always a Python int, the most that its size can be; else 0.
    bound: int = 0
    #: A single from arithmetic on integers, which stays an integer, and a Python int, if it fits.
    promoted: bool = False
    #: For a relation, the same result as True or False instead of -1 or 0.
    test: Node | None = None
    #: Whether it can neither fail nor have an effect.
    pure: bool = False
    #: The AST's node that it stands for, which `Statement.span_of` finds in the text.
    source: object = None
    #: For a double that stems from VAL, holds whether it has turned out to be a single.
    is_single: Note | None = None

    def of(self, source: object) -> "Value":
        """The same with a `source`, in a third of the time that `_replace` takes."""
        return tuple.__new__(Value, (*self[:_SOURCE], source, *self[_SOURCE + 1 :]))

    @property
    def is_constant(self) -> bool:
        return not (isinstance(self.operand, (Cell, Node)) or callable(self.operand))

    @property
    def get(self) -> Closure:
        operand = resolved(self)
        if isinstance(operand, Cell):
            return lambda: operand.value
        return operand if callable(operand) else lambda: operand


_SOURCE = Value._fields.index("source")


def resolved(part: object) -> Any:
    """A Value or a Node as an operand of a closure."""
    operand = part.operand if isinstance(part, Value) else part
    return operand.built if isinstance(operand, Node) else operand


class Formula(Node):
    """A few lines of Python. They see each Value or Node as `{name}`, and other parts by name."""

    def __init__(self, body: str, /, **parts: Any) -> None:
        self.body = body
        self.operands: dict[str, Value | Node] = {}
        self.parts: dict[str, Any] = {}
        for name, part in parts.items():
            (self.operands if isinstance(part, (Value, Node)) else self.parts)[name] = part
        self.children = self.operands.values()

    def closure(self) -> Closure:
        operands = {name: resolved(operand) for name, operand in self.operands.items()}
        return make_closure(self.body, operands, self.parts)


class Apply(Node):
    """A call. With `warn`, a NumberFault goes there, and what that returns is the result."""

    def __init__(self, rule: Callable[..., Any], *arguments: object, warn: Warn | None = None):
        self.rule, self.warn = rule, warn
        self.children = self.arguments = arguments

    def closure(self) -> Closure:
        parts = {f"a{index}": argument for index, argument in enumerate(self.arguments)}
        names = (f"{{{n}}}" if isinstance(p, (Value, Node)) else n for n, p in parts.items())
        body = f"return rule({', '.join(names)})"
        if self.warn:
            body = f"try: {body}\nexcept NumberFault as fault: return warn(fault)"
        return Formula(body, rule=self.rule, warn=self.warn, **parts).closure()


class Fail(Node):
    """An error. Some values are evaluated first, since an error in them would come before it."""

    def __init__(self, error: int, *first: Value, detail: str = "") -> None:
        self.error, self.detail = error, detail
        self.children = self.first = first

    def closure(self) -> Closure:
        closures = [value.get for value in self.first]

        def fail() -> None:
            for get in closures:
                get()
            raise BasicError(self.error, self.detail)

        return fail


def in_turn(*actions: Action | Value, ending: str = "", **parts: Any) -> Formula:
    """Each action, and then the lines of `ending`."""
    steps = {
        f"s{index}": action if isinstance(action, Value | Node) else Value(Kind.INTEGER, action)
        for index, action in enumerate(actions)
    }
    return Formula("".join(f"{{{name}}}\n" for name in steps) + ending or "pass", **steps, **parts)


def walk(root: object) -> Iterator[Value | Node]:
    """The Values and Nodes of a tree, but not what a plain function hides."""
    pending, seen = [root], set()
    while pending:
        part = pending.pop()
        if isinstance(part, Value | Node) and id(part) not in seen:
            seen.add(id(part))
            yield part
            pending += [part.operand] if isinstance(part, Value) else reversed([*part.children])


def integer(operand: Any, bound: int = 32768, *, pure: bool = False) -> Value:
    return Value(Kind.INTEGER, operand, bound, pure=pure)


def simple(kind: Kind, operand: Any) -> Value:
    """A variable or a constant."""
    if kind is not Kind.INTEGER:
        return Value(kind, operand, pure=True)
    return integer(operand, 32768 if isinstance(operand, Cell) else abs(operand) or 1, pure=True)


def of_kind(kind: Kind, operand: Node | Closure) -> Value:
    return integer(operand) if kind is Kind.INTEGER else Value(kind, operand)


def failing(error: int, *first: Value, kind: Kind = Kind.SINGLE, detail: str = "") -> Value:
    return of_kind(kind, Fail(error, *first, detail=detail))


#: An argument that is left out.
NOTHING = simple(Kind.STRING, None)
