"""What the subset's test cases have to work on."""

import math  # noqa: F401
from enum import IntEnum
from typing import Any, ClassVar, Final, NamedTuple, final  # noqa: F401

from gwbasic.support.marks import compilable, pure

PRIMES = 2, 3, 5, 7
WORDS = b"one", b"", b"three"
NAMES: dict[int, bytes] = {1: b"one", -1: b"less"}
MIXED = 1, 2.5, b"x"
SPAN = range(-2, 8)
FAULT = KeyError("made once")


class Level(IntEnum):
    LOW = 0
    HIGH = 2


class Point(NamedTuple):
    across: int
    down: float
    label: bytes


class Shape:
    __slots__ = ("size",)
    corners: ClassVar[int] = 0
    is_flat: ClassVar[bool] = True

    def __init__(self, size: int) -> None:
        self.size = size

    def __repr__(self):
        return f"{type(self).__name__}({self.size})"

    @compilable
    def area(self) -> int:
        return 0

    @property
    @compilable
    def twice(self) -> int:
        return 2 * self.area()


@final
class Square(Shape):
    __slots__ = ()
    corners = 4

    @compilable
    def area(self) -> int:
        return self.size * self.size


@final
class Strip(Shape):
    __slots__ = ()

    def area(self) -> int:
        return self.size


@final
class Node:
    """It is spoilt as it is freed, so that a reference which outlives it shows."""

    __slots__ = ("count", "size", "text", "data", "link", "pair", "maybe", "fixed", "nodes")
    alive: Any = set()

    def __init__(self, count: int, depth: int = 0) -> None:
        Node.alive.add(id(self))
        self.count: int = count + 1000
        self.size: float = count / 4
        self.text: bytes = b"text of node %d" % count
        self.data: bytearray = bytearray(self.text)
        self.link: Node | None = Node(count + 1, depth - 1) if depth else None
        self.pair: tuple[int, bytes] = count + 2000, b"pair of node %d" % count
        self.maybe: int | None = count + 3000
        self.fixed: Final[bytes] = b"name of node %d" % count
        self.nodes: list[Node] = [Node(count + 5 + n) for n in range(depth)]

    def __del__(self):
        self.alive.discard(id(self))
        self.count = -1

    def __repr__(self):
        return repr([getattr(self, name) for name in self.__slots__])

    def renew(self) -> int:
        """Frees all that it can, and fills the memory with other things."""
        self.link, self.text, self.pair, self.maybe = None, b"", (0, b""), None
        self.data, self.nodes = bytearray(), []
        litter = [(bytes([n]) * 14, n + 9000, (n, n), bytearray(14), [n]) for n in range(9)]
        return len(litter)

    @compilable
    def bump(self, by: int = 1) -> int:
        self.count += by
        return self.count

    @pure
    def following(self) -> "Node | None":
        return self.link


class Plain:
    def __init__(self) -> None:
        self.count = 4
        self.text = b"plain"

    def __repr__(self):
        return repr(vars(self))


def in_python(n: int) -> int:
    if n < 0:
        raise ValueError(n)
    return n + 1


def unannotated(value):
    return value


def noted(log: list[int], n: int) -> int:
    log.append(n)
    return n


@pure
def checked(n: int, least: int = 0) -> int:
    if n < least:
        raise IndexError(n)
    return n


@pure
def halves(text: bytes) -> tuple[bytes, bytes]:
    return text[: len(text) // 2], text[len(text) // 2 :]


@pure
def factorial(n: int) -> int:
    return n * factorial(n - 1) if 1 < n < 9 else 1
