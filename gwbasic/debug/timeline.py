"""A run that can be wound back. A moment is a count of statements run.

Going to a moment is restoring the snapshot before it and replaying the rest, with the journal's
keys and clock readings. Files cannot be restored, so history begins after their last use.
"""

import time
from collections.abc import Callable
from typing import NamedTuple

from gwbasic.debug.history import History
from gwbasic.devices.readings import Readings
from gwbasic.errors import Quit
from gwbasic.program.declarations import Effect
from gwbasic.program.effects import any_has
from gwbasic.runtime.code import Step
from gwbasic.runtime.stops import Halt, StopReason
from gwbasic.session.failure import Failure
from gwbasic.session.replay import Replay
from gwbasic.session.session import Session
from gwbasic.syntax.lines import Line

#: Seconds of computing between two snapshots, which is about what a step back takes.
INTERVAL = 0.03

_START = "the program starts here"
_REPLAY_SLICE = 200_000
# A snapshot after every PRINT# would be too dear for a loop that does little else. So there is a
# store of them, which the statements that run fill up again.
_MOST_CREDIT = 300.0
_CREDIT_A_STATEMENT = 1 / 4000


class Interrupted(Exception):
    """Leaves what is under way, since the user wants the program stopped."""


class RunEnd(NamedTuple):
    moment: int
    stop: StopReason
    failure: Failure | None = None


class Timeline:
    def __init__(self, session: Session) -> None:
        self.session = session
        self.machine = machine = session.machine
        #: Whether a debugger has the run, and whether the user has asked for it to stop.
        self.attached = self.pausing = False
        #: Called whenever the host has had its turn.
        self.on_turn: Callable[[], None] = lambda: None
        #: The count of changes to files when the current slice began.
        self.file_changes = 0
        self.history = History(machine)
        self.interval = INTERVAL
        #: The latest moment that the run has reached.
        self.frontier = 0
        #: How the run ended, if it has.
        self.ending: RunEnd | None = None
        #: Why history reaches no further back, as the end of a sentence.
        self.limit = ""
        #: The statement at which STOP or Ctrl+C last broke off the run.
        self.broken_at = machine.control.statement
        self._start, self._started_at = machine.save(), self.now
        self._clock = Replay(machine.devices.clock.start, machine.devices.clock.fixed, Readings())
        self._last_run: Readings | None = None
        #: The state at the frontier, if its statement is half done and the run has gone back.
        self._unfinished: object = None
        self._spent = 0.0
        self._credit = _MOST_CREDIT
        self._at_file = self._alone = False
        machine.devices.journal.recording = True
        machine.devices.on_breath = self._breathe
        self.begin(_START)

    @property
    def now(self) -> int:
        return self.machine.control.executed

    @property
    def ended(self) -> RunEnd | None:
        """The ending, if this is its moment."""
        return self.ending if self.ending and self.ending.moment == self.now else None

    @property
    def has_failed(self) -> bool:
        """Whether an error ended the run at this moment."""
        return bool(self.ended and self.ended.failure)

    def begin(self, limit: str) -> None:
        """Forget all history."""
        journal = self.machine.devices.journal
        self.history.forget_from(0)
        journal.cut()
        journal.forget_before(journal.position)
        self.history.add()
        self._unfinished = None
        self.file_changes = self.machine.devices.files.changes
        self.frontier, self.ending, self.limit = self.now, None, limit

    def record(self) -> Replay:
        """The keys and clock of this run or, if it has yet to begin, of the one before."""
        if self._last_run is not None and self.frontier == self._started_at:
            return self._clock._replace(readings=self._last_run)
        return self._clock._replace(readings=self.machine.devices.journal.whole_run())

    def restart(self, lines: list[Line], replaying: bool) -> None:
        """Run these lines of the present program on the machine as it was before anything ran."""
        program, devices = self.machine.program, self.machine.devices
        origin, self._last_run = program.origin, self.record().readings
        self.machine.restore(self._start)
        devices.journal.start_run(Readings())
        if replaying:
            devices.journal.offered.extend(self._last_run)
            devices.keyboard.end_offer_at_last_key()
        else:
            devices.keyboard.give_back()
        program.replace(lines)
        program.origin = origin
        self.session.start()
        self.begin(_START)

    def run(self, budget: int) -> StopReason:
        """Run on for so many statements at most, again or for the first time."""
        if self.now < self.frontier:
            return self._replay(budget)
        self.machine.devices.clock.hold(False)
        stop = self._record(budget)
        if self._at_file:
            self._at_file, self._alone = False, True
            try:
                stop = self._record(1)
            finally:
                self._alone = False
        return stop

    def seek(self, moment: int) -> None:
        """Go to a moment between the floor and the frontier."""
        snapshot = self.history.before(moment)
        if self.now == self.frontier and self.machine.devices.progress.waiting:
            self._unfinished = self.machine.save()
        if not snapshot.moment <= self.now <= moment:
            self.machine.restore(snapshot.state)
        self.replay_to(moment)

    def replay_to(self, moment: int) -> None:
        """Go forward to a moment in history through every statement on the way."""
        while self.now < moment:
            self._replay(min(moment - self.now, _REPLAY_SLICE))
        self._catch_up()
        self.settle()

    def settle(self) -> None:
        """Let an event that is due enter its subroutine, so that `pc` is what really runs next."""
        is_between = not (self.ended or self.machine.devices.progress.waiting)
        if self.now >= self.machine.traps.due and is_between:
            self.machine.traps.poll()

    def keep(self) -> None:
        """Take a snapshot now."""
        self._spent = 0
        if self.history.add():
            megabytes = self.history.capacity >> 20
            self.limit = f"older history was dropped to stay within {megabytes} MB"

    def take_turn(self) -> None:
        """Hear what the user has asked of the host."""
        self.on_turn()
        if self.attached:
            self.machine.devices.keyboard.take_break()

    def cut(self) -> None:
        """Forget what came after this moment, but offer its keys and clock again."""
        self.history.forget_from(self.now + 1)
        self.machine.devices.journal.cut()
        self.machine.devices.keyboard.end_offer_at_last_key()
        self._unfinished = None
        self.frontier, self.ending = self.now, self.ended

    def amend(self, ending: RunEnd | None) -> None:
        """The user has changed the state at this moment, so the future is another."""
        self.cut()
        if self.machine.devices.files.changes != self.file_changes:
            self.begin("a direct statement used a file, and files cannot be wound back")
        else:
            self.history.forget_from(self.now)
            self.history.edits.append(self.now)
            self.keep()
        self.ending = ending

    def guard_files(self, pc: int, step: Step) -> Step:
        """A wrapper that gives a file statement a slice of its own, so that no more is lost."""
        statement = self.machine.program.layout.statements[pc]
        journal = self.machine.devices.journal
        is_rare = any_has([statement], Effect.DISK)
        if not (is_rare or any_has([statement], Effect.FILES)):
            return step

        def guarded() -> int | None:
            if (is_rare or self._credit >= 1) and not self._alone and not journal.rewound:
                self._credit -= not (is_rare or self.machine.devices.progress.resumed)
                self._at_file = True
                raise Halt(StopReason.BREAKPOINT)
            return step()

        return guarded

    def _record(self, budget: int) -> StopReason:
        machine = self.machine
        began, first = self.now, machine.control.statement
        self.file_changes = machine.devices.files.changes
        self._unfinished = None
        try:
            stop = self._slice(budget)
        except Interrupted:  # A long statement is undone, and will be begun again.
            self.frontier = self.now - 1
            self.seek(self.frontier)
            return StopReason.PAUSED
        self.frontier = now = self.now
        self._credit = min(self._credit + (now - began) * _CREDIT_A_STATEMENT, _MOST_CREDIT)
        if machine.devices.files.changes != self.file_changes:
            culprit = f"line {first.line.number}" if now == began + 1 else "the program"
            self.begin(f"{culprit} used a file or the printer, which cannot be wound back")
        elif self._spent >= self.interval and not machine.devices.progress.waiting:
            self.keep()
        if stop is StopReason.FAILED:
            self.ending = RunEnd(now, stop, Failure.last(machine))
        elif stop is StopReason.ENDED:
            self.ending = RunEnd(now, stop)
        return stop

    def _replay(self, budget: int) -> StopReason:
        journal, edit = self.machine.devices.journal, self.history.next_edit(self.now)
        console = self.machine.devices.console
        echo, console.echo, journal.rewound = console.echo, None, True
        try:
            stop = self._slice(min(budget, (edit or self.frontier) - self.now))
        finally:
            console.echo, journal.rewound = echo, False
        if self.now == edit:
            self.machine.restore(self.history.before(self.now).state)
            if stop in (StopReason.FAILED, StopReason.ENDED) and not self.ended:
                stop = StopReason.PAUSED
        elif self._spent >= self.interval:
            self.keep()
        self._catch_up()
        return stop

    def _catch_up(self) -> None:
        if self._unfinished and self.now == self.frontier:
            self.machine.restore(self._unfinished)
            self._unfinished = None

    def _breathe(self) -> None:
        devices = self.machine.devices
        self.take_turn()
        can_be_undone = devices.files.changes == self.file_changes
        if self.pausing and can_be_undone and not devices.journal.rewound:
            raise Interrupted

    def _slice(self, budget: int) -> StopReason:
        machine, began = self.machine, time.process_time()
        try:
            stop = self.session.run_slice(budget)
        except Quit as quitting:
            is_system = quitting.status == 0 and machine.control.statement.head == "SYSTEM"
            if not (self.attached and is_system):
                raise
            stop = StopReason.ENDED
        self._spent += time.process_time() - began
        if stop is StopReason.ENDED:  # NEW and its kin may have taken the program away.
            machine.control.pc = min(machine.control.pc, len(machine.program.layout.statements) - 1)
        if stop is StopReason.BROKEN and self.attached:
            # In the debugger STOP is a breakpoint, from which the program goes on as by CONT.
            self.broken_at = machine.control.statement
            if not machine.control.in_program:
                return StopReason.ENDED
            machine.control.pc = machine.control.resume
        return stop
