"""GW-BASIC's errors, and the few other ways in which a run is cut short."""

from enum import IntEnum

#: The exit status for a wrong call, or a file that cannot be read.
WRONG_CALL = 2


class Error(IntEnum):
    """The values of ERR."""

    NEXT_WITHOUT_FOR = 1
    SYNTAX_ERROR = 2
    RETURN_WITHOUT_GOSUB = 3
    OUT_OF_DATA = 4
    ILLEGAL_FUNCTION_CALL = 5
    OVERFLOW = 6
    OUT_OF_MEMORY = 7
    UNDEFINED_LINE_NUMBER = 8
    SUBSCRIPT_OUT_OF_RANGE = 9
    DUPLICATE_DEFINITION = 10
    DIVISION_BY_ZERO = 11
    ILLEGAL_DIRECT = 12
    TYPE_MISMATCH = 13
    OUT_OF_STRING_SPACE = 14
    STRING_TOO_LONG = 15
    STRING_FORMULA_TOO_COMPLEX = 16
    CANT_CONTINUE = 17
    UNDEFINED_USER_FUNCTION = 18
    NO_RESUME = 19
    RESUME_WITHOUT_ERROR = 20
    MISSING_OPERAND = 22
    LINE_BUFFER_OVERFLOW = 23
    DEVICE_TIMEOUT = 24
    DEVICE_FAULT = 25
    FOR_WITHOUT_NEXT = 26
    OUT_OF_PAPER = 27
    WHILE_WITHOUT_WEND = 29
    WEND_WITHOUT_WHILE = 30
    FIELD_OVERFLOW = 50
    INTERNAL_ERROR = 51
    BAD_FILE_NUMBER = 52
    FILE_NOT_FOUND = 53
    BAD_FILE_MODE = 54
    FILE_ALREADY_OPEN = 55
    DEVICE_IO_ERROR = 57
    FILE_ALREADY_EXISTS = 58
    DISK_FULL = 61
    INPUT_PAST_END = 62
    BAD_RECORD_NUMBER = 63
    BAD_FILE_NAME = 64
    DIRECT_STATEMENT_IN_FILE = 66
    TOO_MANY_FILES = 67
    DEVICE_UNAVAILABLE = 68
    COMMUNICATION_BUFFER_OVERFLOW = 69
    PERMISSION_DENIED = 70
    DISK_NOT_READY = 71
    DISK_MEDIA_ERROR = 72
    ADVANCED_FEATURE = 73
    RENAME_ACROSS_DISKS = 74
    PATH_FILE_ACCESS_ERROR = 75
    PATH_NOT_FOUND = 76
    DEADLOCK = 77


# The other messages are their names, spelled as a sentence.
_IRREGULAR: dict[int, str] = {
    Error.NEXT_WITHOUT_FOR: "NEXT without FOR",
    Error.RETURN_WITHOUT_GOSUB: "RETURN without GOSUB",
    Error.OUT_OF_DATA: "Out of DATA",
    Error.DUPLICATE_DEFINITION: "Duplicate Definition",
    Error.CANT_CONTINUE: "Can't continue",
    Error.NO_RESUME: "No RESUME",
    Error.RESUME_WITHOUT_ERROR: "RESUME without error",
    Error.DEVICE_TIMEOUT: "Device Timeout",
    Error.DEVICE_FAULT: "Device Fault",
    Error.FOR_WITHOUT_NEXT: "FOR Without NEXT",
    Error.OUT_OF_PAPER: "Out of Paper",
    Error.WHILE_WITHOUT_WEND: "WHILE without WEND",
    Error.WEND_WITHOUT_WHILE: "WEND without WHILE",
    Error.FIELD_OVERFLOW: "FIELD overflow",
    Error.DEVICE_IO_ERROR: "Device I/O Error",
    Error.DEVICE_UNAVAILABLE: "Device Unavailable",
    Error.PERMISSION_DENIED: "Permission Denied",
    Error.DISK_NOT_READY: "Disk not Ready",
    Error.ADVANCED_FEATURE: "Advanced Feature",
    Error.PATH_FILE_ACCESS_ERROR: "Path/File Access Error",
}
_MESSAGES = {int(e): e.name.replace("_", " ").capitalize() for e in Error} | _IRREGULAR


def message(number: int) -> str:
    """GW-BASIC's text for an error number."""
    return _MESSAGES.get(number, "Unprintable error")


class BasicError(Exception):
    """An error that ON ERROR can trap. `detail` adds what GW-BASIC's own message cannot say."""

    def __init__(self, number: int, detail: str = "") -> None:
        self.number = int(number)
        self.detail = detail

    def __str__(self) -> str:
        return message(self.number)


class LoadError(Exception):
    """A file that cannot be read as a program. The message is one line for the user."""


class RejectedListing(LoadError):
    """A listing that GW-BASIC refuses too. The message starts with GW-BASIC's own."""


class Break(Exception):
    """Ctrl+C or Ctrl+Break: back to the prompt, from where CONT goes on."""


class Quit(Exception):
    """The whole run ends now, with this exit status and, if given, a line that says why."""

    def __init__(self, status: int, reason: str = "") -> None:
        super().__init__(reason)
        self.status = status
        self.reason = reason


class EndOfInput(Quit):
    """Something waits for a key, and none will ever come."""

    def __init__(self) -> None:
        super().__init__(3, "the program waits for input, and there is no more")
