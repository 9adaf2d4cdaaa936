"""The machine: the devices and the program's state, and the loop that runs statements."""

from collections import deque
from collections.abc import Iterable, Iterator
from datetime import datetime
from itertools import repeat
from operator import length_hint
from typing import Any

from gwbasic.devices.bus import Bus
from gwbasic.devices.clock import Clock
from gwbasic.devices.disk import Disk
from gwbasic.devices.files import Files
from gwbasic.devices.graphics.canvas import Canvas
from gwbasic.devices.host import Host
from gwbasic.devices.journal import Journal
from gwbasic.devices.keyboard import Keyboard
from gwbasic.devices.pointers import Joystick, Pen
from gwbasic.devices.printer import Printer
from gwbasic.devices.speaker import Speaker
from gwbasic.devices.video.console import Console
from gwbasic.devices.video.display import Display
from gwbasic.devices.video.editor import Editor
from gwbasic.errors import BasicError, Break, Error, message
from gwbasic.numbers.kinds import NumberFault
from gwbasic.numbers.rnd import Random
from gwbasic.runtime.code import Code
from gwbasic.runtime.program import FIRST, Program, Statement, words_of
from gwbasic.runtime.segment import Segment
from gwbasic.runtime.stack import GOSUB, Frame, new_stack
from gwbasic.runtime.stops import ErrorElsewhere, Halt, Handler, Stop
from gwbasic.runtime.traps import Traps
from gwbasic.runtime.variables import Variables
from gwbasic.syntax.formats import PROGRAM_ADDRESS
from gwbasic.syntax.lines import Line

# CHAIN is here because the next program may look at the strings that it is handed.
_LOOKS_AT_MEMORY = {"FRE", "VARPTR", "PEEK", "CHAIN"}
#: A larger program could never have run. It is left out of memory, so that it runs here.
_LARGEST_PROGRAM = 60_000
_DOS_ENVIRONMENT = ((b"PATH", b"C:\\"), (b"COMSPEC", b"C:\\COMMAND.COM"))
# What a snapshot holds: the parts that save themselves, and the values that never change in place.
_PARTS = (
    *("program", "variables", "segment", "random", "traps", "display", "console", "canvas"),
    *("keyboard", "clock", "speaker", "pen", "joystick", "bus", "files", "printer"),
)
_VALUES = ("pc", "resume", "handler", "data", "tracing", "environment")


class Machine:
    def __init__(
        self, host: Host, disk: Disk, printer: Printer, start: datetime | None = None
    ) -> None:
        self.host = host
        self.journal = Journal()
        self.clock = Clock(host, self.journal, lambda: self.executed, start)
        self.keyboard = Keyboard(host, self.journal)
        self.clock.interrupted = self.keyboard.take_break
        # Native code counts this down in place, by name.
        self._ticks: Iterator[None] = repeat(None, 0)
        self._planned = 0

        self.display = Display()
        self.console = Console(self.display, self.keyboard)
        self.editor = Editor(self.console, self.keyboard)
        self.canvas = Canvas(self.display)
        self.speaker = Speaker(self.clock)
        self.console.bell = self.speaker.beep
        self.pen = Pen(self.display, self.journal)
        self.joystick = Joystick(self.journal)
        self.bus = Bus(self.display, self.keyboard, self.clock, self.speaker, self.joystick)
        self.disk = disk
        self.printer = printer
        self.files = Files(disk, self.console, self.keyboard, printer)

        self.program = Program()
        self.variables = Variables(self._variables_start)
        self.segment = Segment(self)
        self.random = Random()
        self.stack = new_stack()
        self.code = Code(self)
        #: The next statement to run. It is up to date only between slices.
        self.pc = 0
        #: Where CONT goes on, or 0.
        self.resume = 0
        self.handler = Handler()
        #: The error that made `run` return FAILED.
        self.error = BasicError(Error.INTERNAL_ERROR)
        #: The DATA statement that READ is at, and its position there; -1 is "not started".
        self.data = (FIRST, -1)
        self.tracing = False
        self.environment: tuple[tuple[bytes, bytes], ...] = _DOS_ENVIRONMENT
        #: The next line number, while AUTO is on.
        self.auto: int | None = None
        self.auto_step = 0
        #: The line that EDIT has asked for.
        self.to_edit: Line | None = None
        self.traps = Traps(self)

    @property
    def executed(self) -> int:
        """How many statements have been run, the current one included."""
        return self._planned - length_hint(self._ticks)

    @property
    def statement(self) -> Statement:
        return self.program.layout.statements[self.pc]

    @property
    def in_program(self) -> bool:
        return 0 < self.pc <= self.program.layout.end

    def run(self, budget: int) -> Stop:
        """Run from `pc` for up to `budget` statements, and say what ended that."""
        steps, traps = self.code.steps, self.traps
        goal = self.executed + budget
        while (done := self.executed) < goal:
            try:
                if done >= traps.due:
                    traps.poll()
                size = max(1, min(goal, traps.due) - done)
                self._ticks = ticks = repeat(None, size)
                self._planned += size
                pc = self.pc
                try:
                    for _ in ticks:
                        pc = steps[pc]() or pc + 1
                finally:
                    self.pc = pc
                    self._planned, self._ticks = self.executed, repeat(None, 0)
            except BasicError as error:
                if not self._trap(error):
                    return Stop.FAILED
            except RecursionError:
                if not self._trap(BasicError(Error.OUT_OF_MEMORY, "the nesting is too deep")):
                    return Stop.FAILED
            except Break:
                return self.halt(Stop.BROKEN, self.pc)
            except Halt as halt:
                if halt.stop is not Stop.BREAKPOINT:
                    return self.halt(halt.stop, halt.resume)
                self._planned -= 1
                return Stop.BREAKPOINT
        return Stop.PAUSED

    def halt(self, stop: Stop, resume: int) -> Stop:
        self.traps.suspend()
        self.variables.strings.temporaries.clear()
        if self.in_program:
            self.resume = resume
        return stop

    def end_slice(self, extra: int = 0) -> None:
        """Have `run` look around after this statement, which has done the work of `extra` more."""
        self._planned = self.executed + extra
        deque(self._ticks, 0)

    def breathe(self) -> None:
        """For a statement that takes long: lets the front end repaint, break in or quit."""
        self.host.ran(0)
        if self.keyboard.take_break():
            raise Break

    def warn(self, fault: NumberFault) -> Any:
        """Overflow and Division by zero are errors under ON ERROR, and only warnings without."""
        if self.handler.target:
            raise fault
        self.console.write(message(fault.number).encode() + b"\r")
        return fault.value

    def _trap(self, error: BasicError) -> bool:
        """The one place where errors are trapped. False if this one ends the run."""
        self.variables.strings.temporaries.clear()
        statements, old = self.program.layout.statements, self.handler
        # A failed RUN or CHAIN may have replaced the program that pc was in.
        self.pc = min(self.pc, len(statements) - 1)
        blamed, fatal = self.pc, False
        if isinstance(error, ErrorElsewhere):
            blamed, fatal = error.pc, error.fatal
        trapped = bool(old.target) and not old.failed and not fatal
        line = statements[blamed].line.number
        failed = statements[self.pc].start if trapped else 0
        self.handler = Handler(old.target, failed, blamed, error.number, line)
        if blamed <= self.program.layout.end:
            self.program.current = line
        if trapped:
            self.pc = old.target
        else:
            self.error = error
            self.halt(Stop.FAILED, statements[self.pc].start)
        return trapped

    def enter(self, line: Line) -> None:
        """Get ready to run a line typed at the prompt."""
        layout = self.program.layout
        layout.set_direct(line)
        self.pc = layout.direct
        # Whatever pointed into the last direct line now leads back to the prompt.
        self.stack[:] = [
            frame if frame.resume < layout.direct else Frame(GOSUB, 0, 0, layout.end + 1)
            for frame in self.stack
            if frame.resume < layout.direct or frame.kind == GOSUB
        ]
        if self.handler.failed >= layout.direct:
            self.handler = self.handler._replace(failed=layout.end + 1, blamed=layout.end + 1)
        strings = self.variables.strings
        if not strings.accounting and self._looks_at_memory():
            strings.accounting = True
            strings.collect()
        self.code.reset()

    def rewrite(self, lines: Iterable[Line]) -> None:
        """Replace the lines by others with the same statements, so that every pc stays good."""
        direct = self.program.layout.statements[-2].line
        self.program.replace(lines)
        self.program.layout.set_direct(direct)
        self.code.reset()

    def forget(self) -> None:
        """Drop all that a run has left behind, open files aside."""
        self.variables.clear()
        self.stack[:] = new_stack()
        self.handler = Handler()
        self.resume = 0
        self.data = (FIRST, -1)
        self.random.reset()
        self.traps.reset()
        self.speaker.reset()
        self.canvas.reset()

    def clear(self) -> None:
        """The same for a program that goes on running."""
        self.forget()
        self.variables.strings.accounting = self._looks_at_memory()
        self.code.reset()

    def _looks_at_memory(self) -> bool:
        """Whether the program could tell where its strings lie, or trap their running out."""
        layout = self.program.layout
        words = layout.words | words_of(layout.statements[layout.direct :])
        return bool(words & _LOOKS_AT_MEMORY) or ("ERR" in words and layout.has_string_arrays)

    def _variables_start(self) -> int:
        size = self.program.layout.size + len(self.program.slack)
        return PROGRAM_ADDRESS + (size if size <= _LARGEST_PROGRAM else 2)

    def save(self) -> object:
        """A snapshot, between slices, of all but the host's files."""
        parts = [getattr(self, name).save() for name in _PARTS]
        values = [getattr(self, name) for name in _VALUES]
        return parts, values, tuple(self.stack), self.executed, self.journal.position

    def restore(self, state: Any) -> None:
        parts, values, self.stack[:], self._planned, self.journal.position = state
        for name, part in zip(_PARTS, parts, strict=True):
            getattr(self, name).restore(part)
        for name, value in zip(_VALUES, values, strict=True):
            setattr(self, name, value)
        self.code.reset()
