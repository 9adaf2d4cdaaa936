"""Looks at each statement that matters, just before it runs, for a reason to stop."""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from gwbasic.compiler.closures import Closure
from gwbasic.debug.breakpoints import Breakpoint, Trigger, Watch
from gwbasic.debug.evaluate import Evaluator
from gwbasic.debug.events import Event, Reason
from gwbasic.debug.goals import Goal
from gwbasic.debug.problem import Problem
from gwbasic.debug.timeline import Timeline
from gwbasic.errors import BasicError
from gwbasic.runtime.code import Step
from gwbasic.runtime.stops import Halt, StopReason


class PendingStop(NamedTuple):
    """An event, and the moment at which to stop for it."""

    moment: int
    event: Event


class StopChecks:
    """Forwards it halts the machine. For a search backwards it notes the last stop instead."""

    def __init__(self, timeline: Timeline, evaluator: Evaluator) -> None:
        self.found: PendingStop | None = None
        self._timeline = timeline
        self._machine = machine = timeline.machine
        self._evaluator = evaluator
        self._breakpoints: dict[int, Breakpoint] = {}
        self._watches: list[Watch] = []
        self._goal: Goal | None = None
        self._searching_before: int | None = None
        self._seen = 0
        self._last_line = 0
        self._values: list[Any] = []
        self._readers: list[Closure] = []
        machine.code.wrappers.append(self._wrap)
        machine.code.on_reset.append(self._readers.clear)

    def arm(
        self,
        goal: Goal | None,
        breakpoints: dict[int, Breakpoint],
        watches: Iterable[Watch],
        searching_before: int | None = None,
    ) -> None:
        """Look from the next moment on."""
        machine = self._machine
        self._goal, self._breakpoints = goal, breakpoints
        self._searching_before = searching_before
        self._seen = machine.control.executed
        self.found = None
        if goal:
            goal.start(machine.control.pc)
        self._watch(watches)

    def rewatch(self, watches: Iterable[Watch]) -> None:
        """Take other watches in the middle of a run forwards."""
        if self._searching_before is None:
            self._watch(watches)

    def _watch(self, watches: Iterable[Watch]) -> None:
        self._watches = list(watches)
        self._last_line = self._machine.control.statement.line.number
        self._readers.clear()
        self._values = self._read()
        self._machine.code.rewrap()

    def disarm(self) -> None:
        self.arm(None, {}, ())

    def check_here(self, again: bool = False) -> Event | None:
        """Look at the present moment, between slices."""
        pc, now = self._machine.control.pc, self._machine.control.executed
        self._seen -= again
        return self._checker(pc)(now) if self._seen < now else None

    def _wrap(self, pc: int, step: Step) -> Step:
        goal, machine = self._goal, self._machine
        if not (self._watches or self._breakpoint_at(pc) or (goal and goal.concerns(pc))):
            return step
        look, halts = self._checker(pc), self._searching_before is None

        def watched() -> int | None:
            moment = machine.control.executed - 1
            if moment > self._seen and look(moment) and halts:
                raise Halt(StopReason.BREAKPOINT)
            return step()

        return watched

    def _breakpoint_at(self, pc: int) -> Breakpoint | None:
        layout = self._machine.program.layout
        number = layout.statements[pc].line.number
        return self._breakpoints.get(number) if layout.starts.get(number) == pc else None

    def _checker(self, pc: int) -> Callable[[int], Event | None]:
        layout = self._machine.program.layout
        watches, before = self._watches, self._searching_before
        point, line = self._breakpoint_at(pc), layout.statements[pc].line.number
        condition = self._condition(point) if point else None
        goal = self._goal if pc < layout.end else None

        def look(moment: int) -> Event | None:
            self._seen = moment
            event = None
            if watches:
                values = self._read()
                if values != self._values and (event := self._changed(values, moment)):
                    # Backwards, the place to stop is the statement that made the change.
                    self.found = PendingStop(moment - 1, event)
                self._last_line = line
            arrived = goal and goal.reached(pc)
            hit = point and self._hit(point, condition, moment)
            if (hit or arrived) and moment != before and (before is not None or not event):
                event = hit or Event(Reason.STEP)
                self.found = PendingStop(moment, event)
            return event

        return look

    def _read(self) -> list[Any]:
        if not self._readers:
            self._readers += [watch.reader() for watch in self._watches]
        return [read() for read in self._readers]

    def _changed(self, values: list[Any], moment: int) -> Event | None:
        changes = []
        for watch, old, new in zip(self._watches, self._values, values, strict=True):
            if old != new:
                trigger = watch.trigger
                if (remark := self._fires(trigger, self._condition(trigger), moment)) is not None:
                    change = f"{watch.name} from {watch.show(old)} to {watch.show(new)}"
                    changes.append(change + (trigger.terms and f",{trigger.terms}{remark}"))
        self._values = values
        if not changes:
            return None
        culprit = f"Line {self._last_line}"
        if moment in self._timeline.history.edits:
            culprit += ", or a direct statement after it,"
        verb = "changed" if self._searching_before is None else "is about to change"
        return Event(Reason.WATCH, f"{culprit} {verb} {' and '.join(changes)}")

    def _condition(self, trigger: Trigger) -> Closure | None:
        if not trigger.condition:
            return None
        value = self._evaluator.build(trigger.condition)
        return value.test.built if value.test else value.get

    def _hit(self, point: Breakpoint, condition: Closure | None, moment: int) -> Event | None:
        if (remark := self._fires(point, condition, moment)) is None:
            return None
        return Event(Reason.BREAKPOINT, f"Breakpoint at {point}{remark}")

    def _fires(self, trigger: Trigger, condition: Closure | None, moment: int) -> str | None:
        """What to add to the message, if it stops the program."""
        try:
            if condition and not condition():
                return None
        except (BasicError, Problem) as error:
            if self._searching_before is not None:
                return None
            return f", which gives: {Problem.of(error)}"
        if self._searching_before is None:
            trigger.note_hit(moment)
        hits = trigger.hits(moment)
        return f" (hit {hits})" * (hits > 1) if trigger.is_due(moment) else None
