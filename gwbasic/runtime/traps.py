"""Event traps."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from gwbasic.runtime.machine import Machine

NEVER = 1 << 62


class Traps:
    def __init__(self, machine: Machine) -> None:
        self._machine = machine
        #: The count of statements run at which `poll` is next called.
        self.due = NEVER

    def poll(self) -> None:
        self.due = NEVER

    def reset(self) -> None:
        self.due = NEVER

    def save(self) -> object:
        return self.due

    def restore(self, state: int) -> None:
        self.due = state
