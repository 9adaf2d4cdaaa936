"""String variables that FIELD has laid over a file's record buffer."""

from typing import Final, final

from gwbasic.runtime.arrays import Array
from gwbasic.runtime.places import Item, Place
from gwbasic.runtime.strings import END
from gwbasic.support.marks import compilable

#: Where GW-BASIC keeps its three files' control blocks, and each buffer within its block.
FIRST_BLOCK, BLOCK_SIZE, BUFFER_OFFSET = 3757, 322, 188
FILES_IN_MEMORY = 3


def block_address(number: int) -> int:
    return FIRST_BLOCK + (min(number, FILES_IN_MEMORY) - 1) * BLOCK_SIZE


def shown_address(address: int) -> int:
    """A place's address as PEEK sees it."""
    number, start = divmod(address, END)
    return block_address(number) + BUFFER_OFFSET + start % 128 if number else address


@final
class _FieldedRecord:
    """A file's buffer, and the places that are or were bound to it."""

    __slots__ = ("address", "buffer", "places")

    def __init__(self, address: int, buffer: bytearray) -> None:
        self.address = address
        self.buffer: Final[bytearray] = buffer
        self.places: Final[list[Place]] = []

    @compilable
    def refresh(self, first: int, end: int) -> None:
        """Those that lie over some of these bytes."""
        for place in self.places:
            start = place.address - self.address
            if 0 <= start < end and (stop := start + len(place.text())) > first:
                place.store(bytes(self.buffer[start:stop]), place.address)


@final
class Fields:
    """There are more files and longer records here than fit GW-BASIC's memory, so a field's address
    is END times its file's number, plus its start. A plain assignment gives the place another
    address, and so ends the binding without knowing of it."""

    __slots__ = ("_records",)

    def __init__(self) -> None:
        self._records: Final[dict[int, _FieldedRecord]] = {}

    def clear(self) -> None:
        for record in self._records.values():
            record.places.clear()

    @compilable
    def bind(self, place: Place, number: int, buffer: bytearray, start: int, length: int) -> None:
        """Lay a place over part of the buffer of the file with this number."""
        is_noted = place.address // END == number
        place.store(bytes(buffer[start : start + length]), number * END + start)
        if not is_noted:
            self._add(place, number, buffer)

    def _add(self, place: Place, number: int, buffer: bytearray) -> None:
        self._records.setdefault(number, _FieldedRecord(number * END, buffer))
        self._note(place)

    def _note(self, place: Place) -> None:
        places = self._records[place.address // END].places
        if place not in places:
            places.append(Item(place.array, place.offset) if isinstance(place, Item) else place)

    @compilable
    def refresh(self, number: int) -> None:
        """Call whenever the contents of a file's buffer have changed."""
        record = self._records.get(number)
        if record is not None:
            record.refresh(0, END)

    @compilable
    def overwrite(self, address: int, text: bytes) -> None:
        """Write through a field into its buffer."""
        record, start = self._records[address // END], address % END
        record.buffer[start : start + len(text)] = text
        record.refresh(start, start + len(text))

    @compilable
    def swap(self, one: Place, other: Place) -> None:
        """Exchange two strings, each with its address."""
        text, address = one.text(), one.address
        one.store(other.text(), other.address)
        other.store(text, address)
        if one.address >= END:
            self._note(one)
        if address >= END:
            self._note(other)

    def forget(self, array: Array) -> None:
        for places in (record.places for record in self._records.values()):
            places[:] = (p for p in places if not (isinstance(p, Item) and p.array is array))

    def save(self) -> object:
        return {record: record.places[:] for record in self._records.values()}

    def restore(self, state: dict[_FieldedRecord, list[Place]]) -> None:
        self.clear()
        for record, places in state.items():
            record.places[:] = places
