"""The closures of the program's statements, by pc. Each is built when it is first reached."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Protocol

from gwbasic.runtime.closures import Step
from gwbasic.runtime.compiler import Compiler
from gwbasic.runtime.user_functions import Body
from gwbasic.syntax.nodes import Clause

if TYPE_CHECKING:
    from gwbasic.runtime.machine import Machine

#: Given a pc and its step, returns the step to run there. What needs no change costs nothing.
Wrapper = Callable[[int, Step], Step]


class Accelerator(Protocol):
    """Something that can run statements faster, many in one step."""

    def offer(self, pc: int, step: Step) -> Step:
        """The step to run for a statement that is about to run, and that nobody wraps."""

    def withdraw(self) -> None:
        """No statement may be run that has not been offered after this."""


class Code:
    def __init__(self, machine: Machine) -> None:
        self._machine = machine
        #: What the machine runs. The list itself is never replaced.
        self.steps: list[Step] = []
        #: The statements that have been built, without their wrappers.
        self.built: dict[int, Step] = {}
        self.bodies: dict[str, Body] = {}
        #: Applied in order, so the last one is outermost. Call `rewrap` after a change.
        self.wrappers: list[Wrapper] = []
        #: Called when all that was built is dropped.
        self.on_reset: list[Callable[[], None]] = []
        self.accelerator: Accelerator | None = None
        self._stubs: list[Step] = []

    def reset(self) -> None:
        """Drop what was built, since the program, its variables or their types have changed."""
        self.built.clear()
        self.bodies.clear()
        self.rewrap()
        for listener in self.on_reset:
            listener()

    def rewrap(self) -> None:
        count = len(self._machine.program.layout.statements)
        self._stubs += (partial(self._first_run, pc) for pc in range(len(self._stubs), count))
        self.steps[:] = self._stubs[:count]
        if self.accelerator:
            self.accelerator.withdraw()

    def _first_run(self, pc: int) -> int | None:
        step = self.built.get(pc) or partial(self._build_and_run, pc)
        return self._install(pc, step)()

    def _build_and_run(self, pc: int) -> int | None:
        """Building gives variables their memory, so it waits until every wrapper has agreed."""
        machine = self._machine
        statement = machine.program.layout.statements[pc]
        # Only CHAIN reads what follows COMMON.
        node = Clause("common") if statement.head == "COMMON" else statement.parsed.node
        step = self.built[pc] = Compiler(machine, pc).statement(node)
        self._install(pc, step)
        return step()

    def _install(self, pc: int, step: Step) -> Step:
        plain = step
        if self._machine.tracing:
            step = self._traced(pc, step)
        for wrap in self.wrappers:
            step = wrap(pc, step)
        if self.accelerator and step is plain and not self._machine.tracing:
            step = self.accelerator.offer(pc, step)
        self.steps[pc] = step
        return step

    def _traced(self, pc: int, step: Step) -> Step:
        layout = self._machine.program.layout
        number = layout.statements[pc].line.number
        if layout.starts.get(number) != pc:
            return step

        def traced() -> int | None:
            self._machine.console.write(b"[%d]" % number)
            return step()

        return traced
