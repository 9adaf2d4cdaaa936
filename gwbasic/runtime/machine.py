"""The machine: the devices and the program's state, and the loop that runs statements."""

from collections.abc import Callable, Iterable
from datetime import datetime
from functools import partial
from itertools import repeat
from typing import Any, Final, final

from gwbasic.devices.computer import Devices
from gwbasic.devices.disks.disk import Disk
from gwbasic.devices.host import Host
from gwbasic.devices.printing.printer import Printer
from gwbasic.devices.progress import Wait
from gwbasic.errors import BasicError, Break, Error, message
from gwbasic.numbers.kinds import NumberFault
from gwbasic.numbers.rnd import Random
from gwbasic.program.declarations import Effect
from gwbasic.program.effects import any_has
from gwbasic.program.layout import Program
from gwbasic.runtime.code import Code, Step
from gwbasic.runtime.control import Control
from gwbasic.runtime.data import DataReader
from gwbasic.runtime.segment import Segment
from gwbasic.runtime.stack import GOSUB, Frame
from gwbasic.runtime.stops import ErrorElsewhere, Halt, Handler, StopReason
from gwbasic.runtime.traps import Traps
from gwbasic.runtime.variables import Variables
from gwbasic.support.marks import compilable
from gwbasic.syntax.lines import Line

#: What a snapshot holds, in the order in which it is restored.
_PARTS = (
    "program",
    "variables",
    "segment",
    "data",
    "random",
    "traps",
    "devices",
    "control",
    "code",
)


class Editing:
    """What AUTO, EDIT and LOAD have asked of the prompt."""

    def __init__(self) -> None:
        #: The next line number, while AUTO is on.
        self.auto: int | None = None
        self.auto_step = 0
        self.to_edit: Line | None = None
        #: After LOAD or MERGE of a text file, GW-BASIC does not start a new line for its Ok.
        self.stays_in_line = False


@final
class Machine:
    __slots__ = (
        *("program", "control", "devices", "variables", "segment", "data", "random", "code"),
        *("traps", "editing"),
    )

    def __init__(
        self,
        host: Host,
        disk: Disk,
        printer: Printer,
        build: Callable[["Machine", int], Step],
        start: datetime | None = None,
    ) -> None:
        """`build` makes the step for the statement at a pc."""
        self.program = Program()
        self.control = control = Control(self.program)
        devices = Devices(host, disk, printer, lambda: control.executed, start)
        self.devices: Final[Devices] = devices
        devices.clock.on_wait = control.end_slice
        self.variables = Variables(self.program.end)
        self.segment = Segment(self.program, self.variables, control, devices, self.rewrite)
        self.data = DataReader(self.program, self.warn)
        self.random = Random()
        self.code = Code(self.program, partial(build, self), devices)
        self.traps = Traps(control, devices)
        self.editing = Editing()

    def run(self, budget: int) -> StopReason:
        """Run from `pc` for up to `budget` statements, and say what ended that."""
        try:
            return self._run(budget)
        finally:
            self.traps.end_interval()

    def _run(self, budget: int) -> StopReason:
        control, steps, traps = self.control, self.code.steps, self.traps
        clock, progress = self.devices.clock, self.devices.progress
        goal = control.executed + budget
        half_done = control.executed if progress.waiting else -1
        control.pausing = False
        while (done := control.executed) < goal and not control.pausing:
            if clock.due and clock.owed():
                return StopReason.WAITING
            try:
                if done >= traps.due and done != half_done:
                    traps.poll()
                size = max(1, min(goal, traps.due) - done)
                control.ticks = ticks = repeat(None, size)
                control.planned += size
                pc = control.pc
                try:
                    for _ in ticks:
                        pc = steps[pc]() or pc + 1
                finally:
                    control.pc, control.raised_at = control.raised_at or pc, 0
                    control.planned, control.ticks = control.executed, repeat(None, 0)
            except BasicError as error:
                if not self._trap(error):
                    return StopReason.FAILED
            except RecursionError:
                if not self._trap(BasicError(Error.OUT_OF_MEMORY, "the nesting is too deep")):
                    return StopReason.FAILED
            except Wait:
                progress.suspend()
                self.variables.strings.depth = 0
                control.planned -= 1
                return StopReason.WAITING
            except Break:
                return self.halt(StopReason.BROKEN, control.pc)
            except Halt as halt:
                if halt.stop is not StopReason.BREAKPOINT:
                    return self.halt(halt.stop, halt.resume)
                control.planned -= 1
                return StopReason.BREAKPOINT
        return StopReason.PAUSED

    def halt(self, stop: StopReason, resume: int) -> StopReason:
        self.traps.suspend()
        self.devices.cancel_wait()
        self.variables.strings.depth = 0
        if self.control.in_program:
            self.control.resume = resume
        return stop

    def warn(self, fault: NumberFault) -> Any:
        """Overflow and Division by zero are errors under ON ERROR, and only warnings without."""
        if self.control.handler.target:
            raise fault
        text = message(fault.number).encode() + b"\r"
        self.devices.progress.once(self.devices.console.write, text)
        return fault.value

    def _trap(self, error: BasicError) -> bool:
        """False if this error ends the run."""
        control, statements = self.control, self.program.layout.statements
        # A failed RUN or CHAIN may have replaced the program.
        pc = blamed = control.pc = min(control.pc, len(statements) - 1)
        trapped = control.handler.is_ready
        if isinstance(error, ErrorElsewhere):
            blamed, trapped = error.pc, trapped and not error.fatal
        self.note_error(error.number, pc, blamed, trapped)
        if trapped:
            control.pc = control.handler.target
        else:
            control.error = error
            self.halt(StopReason.FAILED, statements[pc].start)
        return trapped

    @compilable
    def note_error(self, number: int, pc: int, blamed: int, trapped: bool) -> None:
        """For ERR, ERL and RESUME."""
        self.variables.strings.depth = 0
        layout, old = self.program.layout, self.control.handler
        line = layout.statements[blamed].line.number
        if trapped and old.resumed_at and blamed == pc and self._is_in_resumed_line(pc):
            line = old.line  # RESUME puts ERL back as the current line, even that of a DATA.
        failed = layout.statements[pc].start if trapped else 0
        self.control.handler = Handler(old.target, failed, blamed, number, line)
        if blamed <= layout.end:
            self.program.current = line

    def _is_in_resumed_line(self, pc: int) -> bool:
        control, statements = self.control, self.program.layout.statements
        first, executed = control.handler.resumed_at, control.handler.resumed_after
        is_straight = control.executed - executed <= pc - first + 1
        return is_straight and statements[first].line is statements[pc].line

    def enter(self, line: Line) -> None:
        """Get ready to run a line typed at the prompt."""
        control, layout = self.control, self.program.layout
        layout.set_direct(line)
        control.pc = layout.direct
        # Whatever pointed into the last direct line now leads back to the prompt.
        control.stack[:] = [
            frame if frame.resume < layout.direct else Frame(GOSUB, 0, 0, layout.end + 1)
            for frame in control.stack
            if frame.resume < layout.direct or frame.kind == GOSUB
        ]
        if control.handler.failed >= layout.direct:
            control.handler = control.handler._replace(failed=layout.end + 1, blamed=layout.end + 1)
        self.take_program()

    def take_program(self) -> None:
        """Drop all that was built from the program's statements, since they have changed."""
        strings = self.variables.strings
        if not strings.accounting and self._looks_at_memory():
            strings.accounting = True
            strings.collect()
        self.code.reset()

    def rewrite(self, lines: Iterable[Line]) -> None:
        """Replace the lines by others with the same statements, so that every pc stays good."""
        direct = self.program.layout.direct_line
        self.program.replace(lines)
        self.program.layout.set_direct(direct)
        self.data.restore(self.data.save())
        self.code.reset()

    def forget(self) -> None:
        """Drop all that a run has left behind, open files aside."""
        self.variables.clear()
        self.control.reset()
        self.data.reset()
        self.random.reset()
        self.traps.reset()
        self.devices.speaker.reset()
        self.devices.canvas.reset()

    def clear(self) -> None:
        """The same for a program that goes on running."""
        self.forget()
        self.variables.strings.accounting = self._looks_at_memory()
        self.code.reset()

    def _looks_at_memory(self) -> bool:
        """Whether the program could tell where its strings lie, or trap their running out."""
        layout = self.program.layout
        traps_them = layout.has_string_arrays and any_has(layout.statements, Effect.ERRORS)
        return traps_them or any_has(layout.statements, Effect.ADDRESSES)

    def save(self) -> object:
        """A snapshot, between slices, of all but the host's files."""
        return [getattr(self, name).save() for name in _PARTS]

    def restore(self, state: Any) -> None:
        for name, part in zip(_PARTS, state, strict=True):
            getattr(self, name).restore(part)
