"""The program's own date and time."""

import time
from collections.abc import Callable
from datetime import datetime, timedelta
from datetime import time as TimeOfDay
from typing import Any, final

from gwbasic.devices.journal import Journal
from gwbasic.numbers import single
from gwbasic.support.marks import compilable

#: How fast a fixed clock runs.
STATEMENTS_A_SECOND = 4000
#: The PC's timer chip counts at this rate, and ticks each time that 65,536 counts have passed.
TIMER_HERTZ = 1_193_180
TICKS_A_SECOND = TIMER_HERTZ / 65_536
#: Skipped waits can add up to millennia, so the calendar goes round.
_ALL_DATES = timedelta(days=datetime.max.toordinal())


def _span(ticks: int) -> timedelta:
    """The time of day moves in ticks, and listings wait for it to change to keep their pace."""
    return timedelta(seconds=ticks / TICKS_A_SECOND)


@final
class Clock:
    """The host's time or, given a start, a time that advances by statements run."""

    __slots__ = (
        *("journal", "fixed", "on_wait", "due", "_executed", "_began", "_held_at", "_waited"),
        *("_start", "_shown", "_shown_ticks", "_shown_start"),
    )

    def __init__(
        self, journal: Journal, executed: Callable[[], int], start: datetime | None
    ) -> None:
        self.journal = journal
        self.fixed: bool = start is not None
        #: Called when the program has to wait after the statement under way.
        self.on_wait: Callable[[], None] = lambda: None
        #: When that wait ends, in the host's time since the machine started; or 0.
        self.due = 0.0
        self._executed = executed
        self._began: float = time.perf_counter()
        self._held_at: float | None = None
        self._waited = 0.0
        self._start: timedelta = (start or datetime.now()).replace(tzinfo=None) - datetime.min
        #: What `shown` last gave, at which tick, and from which start.
        self._shown: tuple[float, bytes, bytes, float] = 0.0, b"", b"", 0.0
        self._shown_ticks = 0
        self._shown_start: timedelta | None = None

    def elapsed(self) -> float:
        """Seconds since the machine started. Setting the time does not move it."""
        if self.fixed:
            return self._executed() / STATEMENTS_A_SECOND + self._waited
        return self.journal.read(self._due_time, "seconds")

    @compilable
    def roughly_elapsed(self) -> float:
        """The same, but the host's time in whole ticks, of which a long run has few to record."""
        return self.elapsed() if self.fixed else self._ticks() / TICKS_A_SECOND

    @compilable
    def _ticks(self) -> int:
        if self.fixed or not self.journal.asks_world():
            return self._given_ticks()
        self.journal.note(ticks := self._host_ticks(), "ticks")
        return ticks

    def _given_ticks(self) -> int:
        if self.fixed:
            return int(self.elapsed() * TICKS_A_SECOND)
        return self.journal.read(self._host_ticks, "ticks")

    @compilable
    def _host_ticks(self) -> int:
        return int(self._due_time() * TICKS_A_SECOND)

    @compilable
    def _due_time(self) -> float:
        return max(self._host_time(), self.due)

    def take_over(self, start: datetime, fixed: bool, elapsed: float) -> None:
        """Become the clock of another run, which lasted for so many seconds."""
        self._start, self.fixed = start - datetime.min, fixed
        self._began -= elapsed

    @property
    def start(self) -> datetime:
        """The date and time when the machine started."""
        return datetime.min + self._start % _ALL_DATES

    @compilable
    def _host_time(self) -> float:
        now: float = self._held_at or time.perf_counter()
        return now - self._began

    def hold(self, still: bool) -> None:
        """Stop the host's time or let it go on. Else a timer would run out at each debug step."""
        now = time.perf_counter()
        self._began += now - (self._held_at or now)
        self._held_at = now if still else None

    def _moment(self, ticks: int) -> datetime:
        return datetime.min + (self._start + _span(ticks)) % _ALL_DATES

    def now(self) -> datetime:
        return self._moment(self._ticks())

    def set(self, moment: datetime) -> None:
        """Set the program's clock, never the host's."""
        self._start = moment - datetime.min - _span(self._ticks())

    def set_time_of_day(self, moment: TimeOfDay) -> None:
        self.set(datetime.combine(self.now(), moment))

    @compilable
    def shown(self) -> tuple[float, bytes, bytes, float]:
        """TIMER, TIME$, DATE$ and the exact seconds since midnight."""
        ticks = self._ticks()
        if ticks != self._shown_ticks or self._start is not self._shown_start:
            self._show(ticks)
        return self._shown

    def _show(self, ticks: int) -> None:
        now = self._moment(ticks)
        seconds = now.hour * 3600 + now.minute * 60 + now.second + now.microsecond / 1e6
        self._shown = (
            single.nearest(round(seconds, 2) % 86_400),
            b"%02d:%02d:%02d" % (now.hour, now.minute, now.second),
            b"%02d-%02d-%04d" % (now.month, now.day, now.year),
            seconds,
        )
        self._shown_ticks, self._shown_start = ticks, self._start

    @compilable
    def seconds_today(self) -> float:
        return self.shown()[3]

    def wait(self, seconds: float) -> None:
        """The program's time jumps at once. The machine then waits for the host's to catch up."""
        if seconds > 0:
            self._waited += seconds
            if not self.journal.replaying:
                self.due = self._due_time() + seconds
                self.on_wait()

    def owed(self) -> float:
        """The seconds that the machine has still to wait."""
        if self.due and (left := self.due - self._host_time()) > 0:
            return left
        self.due = 0
        return 0

    def hurry(self, left: float = 0) -> None:
        """Skip all but so many seconds of the wait."""
        self._began -= max(0, self.owed() - left)
        if not left:
            self.due = 0

    def save(self) -> object:
        return self._start, self._waited

    def restore(self, state: Any) -> None:
        self._start, self._waited = state
