"""The debugger as its views see it. Each movement returns when the program has stopped again."""

import time
from collections.abc import Iterable

from gwbasic.debug import direct, goals
from gwbasic.debug.breakpoints import Breakpoint, Trigger, Watch, make_watch
from gwbasic.debug.edits import Edits
from gwbasic.debug.evaluate import Evaluator
from gwbasic.debug.events import ENTRY, PAUSED, Event, Reason
from gwbasic.debug.history import CAPACITY
from gwbasic.debug.problem import Problem
from gwbasic.debug.state import Changes
from gwbasic.debug.stop_checks import StopChecks
from gwbasic.debug.timeline import INTERVAL, Timeline
from gwbasic.errors import BasicError, EndOfInput, LoadError
from gwbasic.program.layout import Statement
from gwbasic.runtime.stops import StopReason
from gwbasic.syntax.lines import Line

# A search backwards replays stretches of the run: a short one first, and then longer ones until
# they take so many seconds that a pause would have to wait.
_FIRST_STRETCH = 200
_STRETCH_SECONDS = 0.15


class Debugger:
    def __init__(self, timeline: Timeline, event: Event = ENTRY) -> None:
        """Take over a run, stopped where it is."""
        self.timeline = timeline
        self.session = timeline.session
        self.machine = timeline.machine
        self.evaluator = Evaluator(self.machine)
        #: By line number.
        self.breakpoints: dict[int, Breakpoint] = {}
        self.watches: list[Watch] = []
        self.changes = Changes(self.machine)
        self.edits = Edits(timeline)
        #: Why it last stopped.
        self.event = event
        self.running = False
        #: Whether `restart` reads the program's file again.
        self.reloads = True
        self._checks = StopChecks(timeline, self.evaluator)
        self.attach(event)

    def attach(self, event: Event) -> None:
        timeline = self.timeline
        self.machine.devices.keyboard.on_break = self.pause
        timeline.attached = True
        timeline.interval, timeline.history.capacity = INTERVAL, CAPACITY
        self.machine.code.wrappers.append(timeline.guard_files)
        timeline.settle()
        self._stopped(self._ending() or event)

    def detach(self) -> None:
        """Let the session go on from this moment, as if the debugger had not been there."""
        timeline = self.timeline
        is_past = timeline.now < timeline.frontier
        timeline.cut()
        if is_past:  # To close the debugger in the past is to play on from there.
            self.machine.devices.journal.offered.clear()
            self.machine.devices.keyboard.give_back()
        timeline.attached = self.reloads = False
        self.machine.devices.keyboard.on_break = None
        self.machine.devices.clock.hold(False)
        self.machine.code.wrappers.remove(timeline.guard_files)
        self.machine.code.rewrap()
        self.session.running = True
        if ending := timeline.ended:
            self.session.finish(ending.stop)

    @property
    def statement(self) -> Statement | None:
        """The one that runs next, or that has failed. None after the end."""
        layout, control = self.machine.program.layout, self.machine.control
        if ending := self.timeline.ended:
            return layout.statements[control.handler.blamed] if ending.failure else None
        return control.statement if control.pc < layout.end else None

    @property
    def exit_status(self) -> int:
        if self.event.reason is Reason.WAITING:
            return EndOfInput().status
        return int(self.timeline.has_failed)

    def set_breakpoint(self, line: int, condition: str = "", stops_at: str = "") -> Breakpoint:
        """It replaces any other on the line."""
        self.require_line(line)
        if condition:
            self.evaluator.check(condition, numeric=True)
        self.breakpoints[line] = point = Breakpoint(line, condition, stops_at)
        self.machine.code.rewrap()
        return point

    def clear_breakpoint(self, line: int) -> None:
        if not self.breakpoints.pop(line, None):
            raise Problem(f"There is no breakpoint at line {line}")
        self.machine.code.rewrap()

    def make_watch(self, text: str, condition: str = "", stops_at: str = "") -> Watch:
        watch = make_watch(text, self.machine, self.evaluator)
        if condition:
            self.evaluator.check(condition, numeric=True)
        watch.trigger = Trigger(condition, stops_at)
        return watch

    def set_watches(self, watches: list[Watch]) -> None:
        """Also while the program runs."""
        self.watches[:] = watches
        if self.running:
            self._checks.rewatch(watches)

    def require_line(self, line: int) -> None:
        numbers = self.machine.program.layout.starts
        if line not in numbers:
            below = max((number for number in numbers if number < line), default=None)
            above = min((number for number in numbers if number > line), default=None)
            near = [str(number) for number in (below, above) if number is not None]
            hint = f" (nearest: {' and '.join(near)})" if near else ""
            raise Problem(f"There is no line {line}{hint}")

    def pause(self) -> None:
        """Ask a running program to stop. A signal handler may call this."""
        self.timeline.pausing = True

    def forward(self, goal: goals.Goal | None = None, *, from_here: bool = False) -> Event:
        """Run to the goal or any other reason to stop. `from_here` counts a breakpoint here."""
        if ending := self.timeline.ended:
            because = f" with {ending.failure.message}" if ending.failure else ""
            return self._stopped(Event(Reason.ENDED, f"The program has ended{because}"))
        self._start()
        try:
            self._checks.arm(goal, self.breakpoints, self.watches)
            event = self._checks.check_here(again=from_here) or self._run()
        except EndOfInput:
            text = "The program waits for keys: give them with `keys`, as in: keys 12{Enter}"
            event = Event(Reason.WAITING, text)
        return self._stopped(event)

    def backward(self, goal: goals.Goal | None = None) -> Event:
        """Go back to the last moment at which there was a goal or another reason to stop."""
        self._start()
        event = self._search(goal, self.breakpoints, self.watches)
        return self._stopped(event or Event(Reason.FLOOR, self._floor_text()))

    def last_change(self, watch: Watch) -> Event:
        """Go back to the statement that last changed something. If none did, stay."""
        timeline, now = self.timeline, self.timeline.now
        self._start()
        event = self._search(None, {}, [watch])
        if event is None:
            timeline.seek(now)
            self._stopped(self.event)
            raise Problem(f"No statement in history has changed {watch.name}. {self._floor_text()}")
        return self._stopped(event)

    def go_to(self, moment: int) -> Event:
        """Go to the nearest moment in history."""
        timeline = self.timeline
        self._start()
        timeline.seek(min(max(moment, timeline.history.floor), timeline.frontier))
        return self._stopped(self._ending() or Event(Reason.STEP))

    def execute(self, text: str) -> None:
        """Run a direct statement. The recorded future is then forgotten."""
        line = direct.direct_line(text, self.machine.devices.codepage)
        self._start()
        wrappers = self.machine.code.wrappers
        wrappers.remove(self.timeline.guard_files)
        try:
            direct.execute(self.timeline, line)
            self._forget_hits()
            self.event = self._ending() or Event(Reason.STEP)
        finally:
            wrappers.append(self.timeline.guard_files)
            self._stopped(self.event)

    def change(self, lines: list[Line], *, from_file: bool = False) -> Event:
        """Replace, add or delete lines. The run goes on from this moment with the new ones."""
        had_failed = self.timeline.has_failed
        notes = self.edits.take_from_file(lines) if from_file else self.edits.change(lines)
        for line in lines:
            if line.is_blank:
                self.breakpoints.pop(line.number, None)
        self._forget_hits()
        if had_failed and not self.timeline.ended:
            notes.insert(0, "The statement that failed gets another try")
        reason = (self._ending() or Event(Reason.STEP)).reason
        return self._stopped(Event(reason, ". ".join(notes)))

    def forget_future(self) -> None:
        """Have the run go on from here with new keys and the present time."""
        self.timeline.cut()
        self.machine.devices.journal.offered.clear()
        self._forget_hits()

    def restart(self, replaying: bool = False) -> Event:
        """Start again, with the last run's keys or the script's. Breakpoints and watches stay."""
        session, machine, timeline = self.session, self.machine, self.timeline
        try:
            if self.reloads and session.path and not machine.program.edited:
                self.edits.reload(session.path)
            machine.devices.files.close_all()
        except (LoadError, BasicError) as error:
            raise Problem.of(error) from None
        timeline.restart(self.edits.lines, replaying)
        self._forget_hits()
        self.changes = Changes(machine)
        text = "Restarted" + " with the last run's keys and clock" * replaying
        return self._stopped(Event(Reason.ENTRY, text))

    def _run(self) -> Event:
        timeline, checks, host = self.timeline, self._checks, self.session.host
        while True:
            before = timeline.now
            stop = timeline.run(host.slice_size())
            if checks.found:
                return checks.found.event
            if ending := self._ending():
                return ending
            if stop is StopReason.BROKEN:
                timeline.settle()
                return Event(Reason.BREAKPOINT, f"Break in {timeline.broken_at.line.number}")
            host.ran(timeline.now - before)
            if stop is StopReason.WAITING:
                self.session.wait()
            timeline.take_turn()
            if timeline.pausing:
                timeline.settle()
                return checks.check_here() or PAUSED

    def _search(
        self, goal: goals.Goal | None, breakpoints: dict[int, Breakpoint], watches: Iterable[Watch]
    ) -> Event | None:
        timeline, checks = self.timeline, self._checks
        now = end = timeline.now
        length = _FIRST_STRETCH
        while end > timeline.history.floor and (goal or breakpoints or watches):
            start = max(end - length, timeline.history.floor)
            timeline.seek(start)
            timeline.keep()
            began = time.process_time()
            checks.arm(goal, breakpoints, watches, searching_before=now)
            timeline.replay_to(end)
            checks.check_here()
            found = checks.found
            checks.disarm()
            if found:
                timeline.seek(found.moment)
                return found.event
            is_quick = time.process_time() - began < _STRETCH_SECONDS
            end, length = start, 3 * length if is_quick else max(length // 2, _FIRST_STRETCH)
            self.session.host.ran(0)
            timeline.take_turn()
            if timeline.pausing:
                timeline.seek(end)
                return Event(Reason.PAUSE, "Paused on the way back")
        timeline.seek(timeline.history.floor)
        return None

    def _floor_text(self) -> str:
        return f"History goes no further back: {self.timeline.limit}"

    def _ending(self) -> Event | None:
        if not (ending := self.timeline.ended):
            return None
        if failure := ending.failure:
            return Event(Reason.ERROR, ": ".join(filter(None, (failure.message, failure.detail))))
        return Event(Reason.ENDED, "The program has ended")

    def _forget_hits(self) -> None:
        for trigger in (*self.breakpoints.values(), *(watch.trigger for watch in self.watches)):
            trigger.forget_after(self.timeline.now)

    def _start(self) -> None:
        self.running = self.session.running = True
        self.machine.devices.keyboard.break_requested = False

    def _stopped(self, event: Event) -> Event:
        machine = self.machine
        if self.timeline.pausing and event.reason is Reason.STEP:
            event = PAUSED
        self.running = self.timeline.pausing = False
        machine.devices.clock.hold(True)
        self._checks.disarm()
        frontier = self.timeline.frontier
        if trouble := self.edits.catch_up():
            event = event._replace(text=". ".join(filter(None, (event.text, trouble))))
        if self.timeline.frontier != frontier:
            self._forget_hits()
        self.changes.look()
        machine.devices.speaker.hush()
        try:
            machine.devices.files.flush()
        except BasicError as error:
            self.session.host.notice(str(Problem.of(error)))
        self.event = event
        return event
