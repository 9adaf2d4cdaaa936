"""The program's own date and time."""

import time
from collections.abc import Callable
from datetime import datetime, timedelta

from gwbasic.devices.host import Host
from gwbasic.devices.journal import Journal

#: How fast a fixed clock runs: about the pace of an AT.
STATEMENTS_A_SECOND = 4000


class Clock:
    """The host's time or, given a start, a time that advances by statements run."""

    def __init__(
        self, host: Host, journal: Journal, executed: Callable[[], int], start: datetime | None
    ) -> None:
        self.host = host
        self.journal = journal
        self.fixed = start is not None
        self._executed = executed
        self._began = time.monotonic()
        self._skipped = 0.0
        self._start = (start or datetime.now()).replace(tzinfo=None)

    def elapsed(self) -> float:
        """Seconds since the machine started. Setting the time does not move it."""
        if self.fixed:
            return self._executed() / STATEMENTS_A_SECOND + self._skipped
        return self.journal.read(time.monotonic) - self._began + self._skipped

    def now(self) -> datetime:
        return self._start + timedelta(seconds=self.elapsed())

    def set(self, moment: datetime) -> None:
        """Set the program's clock, never the host's."""
        self._start = moment - timedelta(seconds=self.elapsed())

    def wait(self, seconds: float) -> None:
        """Let time pass, really or by a jump."""
        if seconds > 0 and (not self.journal.read(lambda: self.host.sleep(seconds)) or self.fixed):
            self._skipped += seconds

    def save(self) -> object:
        return self._start, self._skipped

    def restore(self, state: tuple[datetime, float]) -> None:
        self._start, self._skipped = state
