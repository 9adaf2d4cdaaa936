"""Why the debugger has stopped."""

from enum import Enum, auto
from typing import NamedTuple


class Reason(Enum):
    ENTRY = auto()
    STEP = auto()
    BREAKPOINT = auto()
    WATCH = auto()
    PAUSE = auto()
    #: A statement needs a key, and none can come.
    WAITING = auto()
    ERROR = auto()
    ENDED = auto()
    #: There is no earlier history.
    FLOOR = auto()


class Event(NamedTuple):
    reason: Reason
    #: A sentence for the user. A plain step has none.
    text: str = ""


ENTRY = Event(Reason.ENTRY)
PAUSED = Event(Reason.PAUSE, "Paused")
