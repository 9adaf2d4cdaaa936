"""Records a little history of a plain run, so that a debugger can break in and step back."""

from gwbasic.debug.timeline import Interrupted, RunEnd, Timeline
from gwbasic.devices.readings import Readings
from gwbasic.runtime.stops import StopReason
from gwbasic.session.session import Session

_INTERVAL = 0.25
_CAPACITY = 16 << 20
_COMMAND = "the command at the Ok prompt starts here"


class BackgroundHistory:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._machine = session.machine
        self.timeline = Timeline(session)
        self._layout: object = None

    def interrupt(self) -> None:
        """Have `drive` return soon."""
        self.timeline.pausing = True

    def drive(self) -> int | None:
        """As `Session.drive`, or None if it is interrupted."""
        try:
            return self._session.drive(self.advance)
        except Interrupted:
            return None

    def advance(self, statements: int) -> StopReason:
        """As `Session.advance`. Raises Interrupted when the run is ready for a debugger."""
        self.timeline.interval, self.timeline.history.capacity = _INTERVAL, _CAPACITY
        if self.timeline.pausing:
            if not self._session.running:
                self._leave_prompt()
            raise Interrupted
        if self._session.running:
            return self._session.advance(statements, self._run_slice)
        with self._machine.devices.journal.suspended():  # What is typed at Ok is no part of a run.
            return self._session.advance(statements)

    def _run_slice(self, budget: int) -> StopReason:
        machine, timeline, layout = self._machine, self.timeline, self._machine.program.layout
        if machine.control.pc == layout.direct and not machine.devices.progress.waiting:
            if any(piece.head == "RUN" for piece in layout.direct_line.pieces):
                machine.devices.journal.start_run(Readings())
            timeline.begin(_COMMAND)
        stop = timeline.run(budget)
        self._layout = machine.program.layout
        return stop

    def _leave_prompt(self) -> None:
        machine, timeline = self._machine, self.timeline
        machine.devices.cancel_wait()
        if timeline.ending and machine.program.layout is self._layout:
            # Back to how the last run ended, before its message and `Ok`.
            machine.restore(timeline.history.before(timeline.frontier).state)
            timeline.seek(timeline.frontier)
        else:
            machine.code.reset()
            machine.control.pc = machine.control.resume or machine.program.layout.end
            timeline.begin("the program was stopped or changed here")
            if not machine.control.resume:
                timeline.ending = RunEnd(timeline.now, StopReason.ENDED)
