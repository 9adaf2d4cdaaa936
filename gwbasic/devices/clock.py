"""The program's own date and time."""

import time
from collections.abc import Callable
from datetime import datetime, timedelta
from datetime import time as TimeOfDay
from typing import Any

from gwbasic.devices.host import Host
from gwbasic.devices.journal import Journal
from gwbasic.errors import Break

#: How fast a fixed clock runs: about the pace of an AT.
STATEMENTS_A_SECOND = 4000
#: The PC's timer chip counts at this rate, and ticks each time that 65,536 counts have passed.
TIMER_HERTZ = 1_193_180
TICKS_A_SECOND = TIMER_HERTZ / 65_536
#: A long wait looks for Break this often.
_NAP = 0.05
#: Skipped waits can add up to millennia, so the calendar goes round.
_ALL_DATES = timedelta(days=datetime.max.toordinal())


class Clock:
    """The host's time or, given a start, a time that advances by statements run."""

    def __init__(
        self, host: Host, journal: Journal, executed: Callable[[], int], start: datetime | None
    ) -> None:
        self.host = host
        self.journal = journal
        self.fixed = start is not None
        #: Asked during a wait: has Break been pressed?
        self.interrupted: Callable[[], bool] = lambda: False
        #: The host's time. The debugger holds it still while the program is stopped.
        self.source: Callable[[], float] = time.monotonic
        self._executed = executed
        self._began = time.monotonic()
        self._skipped = 0.0
        self._start = (start or datetime.now()).replace(tzinfo=None) - datetime.min

    def elapsed(self) -> float:
        """Seconds since the machine started. Setting the time does not move it."""
        if self.fixed:
            return self._executed() / STATEMENTS_A_SECOND + self._skipped
        return self.journal.read(self.source) - self._began + self._skipped

    def _ticked(self) -> timedelta:
        """The time of day moves in ticks, and listings wait for it to change to keep their pace."""
        return timedelta(seconds=int(self.elapsed() * TICKS_A_SECOND) / TICKS_A_SECOND)

    def now(self) -> datetime:
        return datetime.min + (self._start + self._ticked()) % _ALL_DATES

    def set(self, moment: datetime) -> None:
        """Set the program's clock, never the host's."""
        self._start = moment - datetime.min - self._ticked()

    def set_time_of_day(self, moment: TimeOfDay) -> None:
        self.set(datetime.combine(self.now(), moment))

    def seconds_today(self) -> float:
        """Seconds since midnight."""
        now = self.now()
        return now.hour * 3600 + now.minute * 60 + now.second + now.microsecond / 1e6

    def wait(self, seconds: float) -> None:
        """Let time pass, really or by a jump. Raises Break."""
        if seconds <= 0:
            return
        left, broken = self.journal.read(lambda: self._sleep(seconds))
        if self.fixed:
            self._skipped += seconds - left if broken else seconds
        elif not broken:
            self._skipped += left
        if broken:
            raise Break

    def _sleep(self, seconds: float) -> tuple[float, bool]:
        """How much of the time has not really passed, and whether Break is the cause."""
        end = time.monotonic() + seconds
        while seconds > 0:
            if self.interrupted():
                return seconds, True
            nap = min(seconds, _NAP)
            if not self.host.sleep(nap):
                return seconds, False
            seconds = min(seconds - nap, end - time.monotonic())
        return 0, False

    def save(self) -> object:
        return self._start, self._skipped

    def restore(self, state: Any) -> None:
        self._start, self._skipped = state
