"""GW-BASIC's string space: where each string lies, and how much is free.

Strings are plain bytes. Only while `accounting` is on, for a program that can tell the
difference, does each get an address, so that FRE and PEEK see what the original showed.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING

from gwbasic.errors import BasicError, Error
from gwbasic.syntax.formats import PROGRAM_ADDRESS

if TYPE_CHECKING:
    from gwbasic.runtime.variables import Place

MEMORY_SIZE, STACK_SIZE = 65534, 512


class Text(bytes):
    """A string that knows its address: in string space, in the program or in a FIELD buffer."""

    address: int

    @classmethod
    def at(cls, address: int, data: bytes) -> Text:
        text = cls(data)
        text.address = address
        return text


class StringSpace:
    def __init__(self, floor: Callable[[], int], places: Callable[[], Iterable[Place]]) -> None:
        self._floor = floor
        self._places = places
        self.accounting = False
        self.memory_size, self.stack_size = MEMORY_SIZE, STACK_SIZE
        #: Results that an expression is still using, oldest first.
        self.temporaries: list[Text] = []
        self.clear()

    @property
    def top(self) -> int:
        return self.memory_size - self.stack_size - 2

    @property
    def free(self) -> int:
        return self.bottom - self._floor()

    def clear(self) -> None:
        #: Strings lie above this address, and the space grows down.
        self.bottom = self.top
        self.temporaries.clear()

    def holds(self, text: Text) -> bool:
        return text.address > self.bottom

    def make_room(self, size: int, error: int = Error.OUT_OF_STRING_SPACE) -> None:
        if size > self.free:
            self.collect()
            if size > self.free:
                raise BasicError(error, f"that takes {size:,} bytes, and {self.free:,} are free")

    def allocate(self, data: bytes) -> Text:
        self.make_room(len(data))
        self.bottom -= len(data)
        return Text.at(self.bottom + 1, data)

    def release(self, mark: int) -> None:
        """Drop the temporaries from `mark` on. Only the lowest string's room comes back at once."""
        while len(self.temporaries) > mark:
            text = self.temporaries.pop()
            if text.address == self.bottom + 1:
                self.bottom += len(text)

    def keep(self, text: bytes) -> bytes:
        """The string for a variable to own. One in the program text is only pointed to."""
        if self.temporaries and self.temporaries[-1] is text:
            return self.temporaries.pop()
        if isinstance(text, Text) and text.address >= PROGRAM_ADDRESS and not self.holds(text):
            return text
        return self.allocate(text)

    def collect(self) -> None:
        """Pack the live strings against the top, in their order."""
        if not self.accounting:
            return
        live: list[tuple[int, Place | None, bytes]] = [
            (text.address, None, text) for text in self.temporaries
        ]
        for place in self._places():
            text = place.value
            # Plain bytes were stored before accounting began.
            if text and (not isinstance(text, Text) or self.holds(text)):
                live.append((getattr(text, "address", 0), place, text))
        self.bottom = self.top
        for address, owner, text in sorted(live, key=lambda entry: -entry[0]):
            self.bottom -= len(text)
            if owner is None:
                assert isinstance(text, Text)
                text.address = self.bottom + 1
            elif address != self.bottom + 1:
                owner.put(Text.at(self.bottom + 1, text))

    def save(self) -> object:
        return self.accounting, self.memory_size, self.stack_size, self.bottom

    def restore(self, state: tuple[bool, int, int, int]) -> None:
        self.accounting, self.memory_size, self.stack_size, self.bottom = state
