"""Why the machine stopped, and the state of error trapping."""

from enum import Enum, auto
from typing import NamedTuple

from gwbasic.errors import BasicError
from gwbasic.support.marks import pure


class StopReason(Enum):
    PAUSED = auto()  # The slice is used up.
    WAITING = auto()  # For a key, or for `Clock.owed` seconds. Run again later.
    ENDED = auto()
    BROKEN = auto()  # STOP, or the Break key.
    FAILED = auto()
    BREAKPOINT = auto()


class Halt(Exception):
    """Raised by a statement to stop the machine. CONT goes on at `resume`, unless that is 0.

    With BREAKPOINT the statement has not run, and is not counted.
    """

    def __init__(self, stop: StopReason, resume: int = 0) -> None:
        self.stop = stop
        self.resume = resume


class ErrorElsewhere(BasicError):
    """An error that is reported in the line of another statement, such as a faulty DATA."""

    def __init__(self, number: int, pc: int, detail: str = "", *, fatal: bool = False) -> None:
        super().__init__(number, detail)
        self.pc = pc
        self.fatal = fatal


class Handler(NamedTuple):
    """What ON ERROR has set up, and the last error."""

    #: The first statement of the handler, or 0.
    target: int = 0
    #: The statement that failed, while the handler is running; else 0.
    failed: int = 0
    #: The statement that the error is reported in.
    blamed: int = 0
    #: ERR and ERL.
    number: int = 0
    line: int = 0
    #: Where RESUME went on, if ERL is not that line, and how many statements had been run by then.
    resumed_at: int = 0
    resumed_after: int = 0

    @property
    @pure
    def is_ready(self) -> bool:
        """Whether an error would be trapped."""
        return self.target != 0 and not self.failed
