"""Arrays, in flat buffers that native code can share."""

from array import array
from collections.abc import Callable, MutableSequence
from math import prod
from typing import Any, NamedTuple, final

from gwbasic.errors import BasicError, Error
from gwbasic.numbers import double, single
from gwbasic.numbers.kinds import Kind, wrap
from gwbasic.support.marks import compilable, pure

ZERO: dict[Kind, Any] = {Kind.INTEGER: 0, Kind.SINGLE: 0.0, Kind.DOUBLE: 0, Kind.STRING: b""}
_TYPE_CODES = {Kind.INTEGER: "h", Kind.SINGLE: "d", Kind.DOUBLE: "q"}


@pure
def integer_bytes(n: int) -> bytes:
    return (n & 0xFFFF).to_bytes(2, "little")


@pure
def _integer_from(data: bytes) -> int:
    return wrap(int.from_bytes(data, "little"))


class Format(NamedTuple):
    """How a number lies in GW-BASIC's memory."""

    pack: Callable[[Any], bytes]
    unpack: Callable[[bytes], Any]


FORMATS = {
    Kind.INTEGER: Format(integer_bytes, _integer_from),
    Kind.SINGLE: Format(single.to_bytes, single.from_bytes),
    Kind.DOUBLE: Format(double.to_bytes, double.from_bytes),
}


def pack(kind: Kind, value: Any) -> bytes:
    return FORMATS[kind].pack(value)


def unpack(kind: Kind, data: bytes) -> Any:
    return FORMATS[kind].unpack(data)


def header_size(name: str) -> int:
    """The bytes before a variable's value: its type and its name, less the type sign."""
    return 4 + max(0, len(name) - 3)


@final
class Array:
    """The array of one name. It outlives ERASE, so closures can hold on to it.

    The first subscript varies fastest. `length` is the size of a one-dimensional array, and
    `rows` and `columns` the sizes of a two-dimensional one; they are zero otherwise.
    """

    __slots__ = (
        *("name", "kind", "data", "base", "sizes", "length", "rows", "columns"),
        *("_raw", "addresses", "table", "size", "octets"),
    )

    #: The attributes that native code reads from `table`, as plain words.
    TABLE = "data", "base", "length", "rows", "columns"

    def __init__(self, name: str, kind: Kind) -> None:
        self.name = name
        self.kind = kind
        self.table = array("q", [0]) * len(self.TABLE)
        self.shape(0, ())

    def shape(self, base: int, sizes: tuple[int, ...]) -> None:
        """Give it new, empty contents. No sizes at all means that it is not dimensioned."""
        self.base, self.sizes = base, sizes
        self.length = sizes[0] if len(sizes) == 1 else 0
        self.rows, self.columns = sizes if len(sizes) == 2 else (0, 0)
        code = _TYPE_CODES.get(self.kind)
        self.data: Any = (array(code, [0]) if code else [b""]) * (prod(sizes) if sizes else 0)
        #: Where each string lies, or 0.
        self.addresses: list[int] = [] if code else [0] * len(self.data)
        #: The bytes that it takes in GW-BASIC's memory, and for integers those of its contents.
        self.size: int = self.memory_size(sizes)
        integers: Any = self.data if code == "h" else b""
        self.octets: memoryview = memoryview(integers).cast("B")
        start = id(self.data) if isinstance(self.data, list) else self.data.buffer_info()[0]
        self.table[:] = array("q", [start, base, self.length, self.rows, self.columns])
        # The bytes last written, and the host's for the values that they gave. Many patterns of
        # bytes mean zero, and a picture stored by GET needs its own back.
        self._raw: tuple[bytes, bytes] | None = None

    @property
    def dimensions(self) -> str:
        """As in DIM."""
        return f"{self.name}({','.join(str(size - 1 + self.base) for size in self.sizes)})"

    def memory_size(self, sizes: tuple[int, ...]) -> int:
        return header_size(self.name) + 3 + 2 * len(sizes) + self.kind * prod(sizes)

    def offset(self, subscripts: list[int]) -> int:
        """Where in `data` an element is."""
        if len(subscripts) != len(self.sizes):
            raise BasicError(Error.SUBSCRIPT_OUT_OF_RANGE, f"the array is {self.dimensions}")
        offset, axis = 0, len(subscripts)
        while (axis := axis - 1) >= 0:
            index, size = subscripts[axis] - self.base, self.sizes[axis]
            if not 0 <= index < size:
                detail = f"{subscripts[axis]} is outside {self.dimensions}"
                raise BasicError(Error.SUBSCRIPT_OUT_OF_RANGE, detail)
            offset = offset * size + index
        return offset

    @compilable
    def to_bytes(self) -> bytes:
        """The contents of a numeric array as they lie in GW-BASIC's memory."""
        if self.kind is Kind.INTEGER:
            return bytes(self.data)
        if self._raw is not None and self._raw[1] == bytes(self.data):
            return self._raw[0]
        return self._packed()

    def _packed(self) -> bytes:
        kind, now = self.kind, bytes(self.data)
        raw, before = self._raw or (bytes(kind * len(self.data)), bytes(len(now)))
        pairs = zip(memoryview(now).cast("q"), memoryview(before).cast("q"), strict=True)
        raw = b"".join(
            raw[i * kind : (i + 1) * kind] if new == old else pack(kind, self.data[i])
            for i, (new, old) in enumerate(pairs)
        )
        self._raw = raw, now
        return raw

    @compilable
    def write_bytes(self, start: int, data: bytes) -> None:
        """Overwrite some of those bytes. They must fit."""
        size, end = int(self.kind), start + len(data)
        if self.kind is Kind.INTEGER:
            self.octets[start:end] = data
            return
        old = self.to_bytes()
        raw = old[:start] + data + old[end:]
        singles: MutableSequence[float] = self.data
        doubles: MutableSequence[int] = self.data
        for index in range(start // size, -(-end // size)):
            item = raw[index * size : (index + 1) * size]
            if self.kind is Kind.SINGLE:
                singles[index] = single.from_bytes(item)
            else:
                doubles[index] = double.from_bytes(item)
        self._raw = raw, bytes(self.data)

    def zero_bytes(self, offset: int) -> bytes:
        """The bytes of an element that is zero. As part of a picture, they may be any of many."""
        if self._raw is None:
            return pack(self.kind, self.data[offset])
        return self.to_bytes()[offset * self.kind :][: self.kind]

    def save(self) -> object:
        return self.base, self.sizes, self.data[:], self.addresses[:], self._raw

    def restore(self, state: Any) -> None:
        self.shape(*state[:2])
        self.data[:], self.addresses[:], self._raw = state[2:]
