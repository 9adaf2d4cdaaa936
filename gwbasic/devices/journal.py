"""The one way in for whatever could differ between two runs of a program."""

from collections.abc import Callable
from typing import Any, TypeVar

T = TypeVar("T")


class Journal:
    """Passes readings through. While it records, a rewound run is given the same ones again."""

    def __init__(self) -> None:
        self.recording = False
        self.entries: list[Any] = []
        self.position = 0

    @property
    def replaying(self) -> bool:
        return self.position < len(self.entries)

    def read(self, source: Callable[[], T]) -> T:
        """The reading of `source`, which must not itself read through the journal."""
        if not self.recording:
            return source()
        if not self.replaying:
            self.entries.append(source())
        reading: T = self.entries[self.position]
        self.position += 1
        return reading
