"""String variables that FIELD has laid over a file's record buffer."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from gwbasic.runtime.arrays import Array, Item
from gwbasic.runtime.strings import Text

if TYPE_CHECKING:
    from gwbasic.runtime.variables import Place

#: Where GW-BASIC keeps its three files' control blocks, and each buffer within its block.
FIRST_BLOCK, BLOCK_SIZE, BUFFER_OFFSET = 3757, 322, 188
FILES_IN_MEMORY = 3


def block_address(number: int) -> int:
    return FIRST_BLOCK + (min(number, FILES_IN_MEMORY) - 1) * BLOCK_SIZE


class _Binding(NamedTuple):
    buffer: bytearray
    start: int
    text: Text


class Fields:
    """A place stays bound for as long as it holds the very string that was put there, so a
    plain assignment ends the binding without knowing of it."""

    def __init__(self) -> None:
        self._bindings: dict[Place, _Binding] = {}

    def clear(self) -> None:
        self._bindings.clear()

    def bind(self, place: Place, number: int, buffer: bytearray, start: int, length: int) -> None:
        """Lay a place over part of the buffer of the file with this number."""
        address = block_address(number) + BUFFER_OFFSET + start % 128
        self._show(place, buffer, start, Text.at(address, bytes(buffer[start : start + length])))

    def refresh(self, buffer: bytearray) -> None:
        """Call whenever a buffer's contents have changed."""
        for place, (own, start, text) in list(self._bindings.items()):
            if place.value is not text:
                del self._bindings[place]
            elif own is buffer and (data := buffer[start : start + len(text)]) != text:
                self._show(place, buffer, start, Text.at(text.address, bytes(data)))

    def overwrite(self, place: Place, text: bytes) -> bool:
        """Write through a place into its buffer. False if it is not bound."""
        binding = self._bindings.get(place)
        if binding is None or place.value is not binding.text:
            return False
        binding.buffer[binding.start : binding.start + len(text)] = text
        self.refresh(binding.buffer)
        return True

    def swap(self, one: Place, other: Place) -> None:
        moved = ((other, self._bindings.pop(one, None)), (one, self._bindings.pop(other, None)))
        self._bindings.update((place, binding) for place, binding in moved if binding)

    def forget(self, array: Array) -> None:
        for place in [p for p in self._bindings if isinstance(p, Item) and p.array is array]:
            del self._bindings[place]

    def _show(self, place: Place, buffer: bytearray, start: int, text: Text) -> None:
        place.put(text)
        self._bindings[place] = _Binding(buffer, start, text)

    def save(self) -> object:
        return dict(self._bindings)

    def restore(self, state: dict[Place, _Binding]) -> None:
        self._bindings = dict(state)
