"""What all open files have in common."""

from enum import Enum
from pathlib import Path
from typing import ClassVar, NamedTuple

from gwbasic.devices.printing.output import ENDLESS
from gwbasic.errors import BasicError, Error
from gwbasic.support.marks import compilable

#: Kinds of access, which add up.
READ, WRITE = 1, 2
#: Ctrl+Z, which ends a text file.
END_MARK = b"\x1a"
DEFAULT_RECORD_LENGTH = 128


class OpenMode(Enum):
    """The ways to open a file, by the letter of the short form of OPEN."""

    INPUT = b"I"
    OUTPUT = b"O"
    APPEND = b"A"
    RANDOM = b"R"


class OpenRequest(NamedTuple):
    """What OPEN asks for. `denied` is the access that others lose: 0 for SHARED, None if unsaid."""

    mode: OpenMode
    access: int | None = None
    denied: int | None = None
    record_length: int = DEFAULT_RECORD_LENGTH


class File:
    """An open file, and an Output. Whatever a kind of file cannot do is Bad file mode."""

    #: READ and WRITE, as far as INPUT# and PRINT# are allowed.
    directions: ClassVar[int] = 0
    #: Where it is on the host, unless it is a device.
    path: Path | None = None
    #: Whether to use it counts as a change that a rewind cannot undo.
    lasting: ClassVar[bool] = True
    column = 1
    width = ENDLESS

    def write(self, text: bytes) -> None:
        raise BasicError(Error.BAD_FILE_MODE)

    @compilable
    def newline(self) -> None:
        self.write(b"\r\n")

    @compilable
    def end_record(self) -> None:
        """End the line of a WRITE#."""
        self.newline()

    def next_byte(self) -> bytes:
        """The next byte of text, or nothing at its end."""
        raise BasicError(Error.BAD_FILE_MODE)

    @compilable
    def plain_bytes(self, stops: bytes, most: int) -> bytes:
        """The next bytes that are at hand, up to a control code or one of `stops`: " , or space."""
        return b""

    def back_up(self) -> None:
        """Let `next_byte` give its last byte again."""

    @compilable
    def skip_line_feed(self) -> None:
        """Pass the LF that may follow a CR."""
        if self.next_byte() not in (b"\n", b""):
            self.back_up()

    def take(self, pattern: bytes) -> bytes | None:
        """A short cut for text in memory: pass a match of the pattern, and give its last group."""
        return None

    @compilable
    def read(self, count: int) -> bytes:
        """INPUT$."""
        text = b""
        while len(text) < count:
            if not (byte := self.next_byte()):
                raise BasicError(Error.INPUT_PAST_END)
            text += byte
        return text

    def at_end(self) -> bool:
        """EOF."""
        raise BasicError(Error.BAD_FILE_MODE)

    def location(self) -> int:
        """LOC."""
        raise BasicError(Error.BAD_FILE_MODE)

    def length(self) -> int:
        """LOF."""
        raise BasicError(Error.BAD_FILE_MODE)

    def span(self, first: int, last: int) -> range | None:
        """The bytes that a LOCK of these records covers. None is the whole file."""
        return None

    def flush(self) -> None:
        """Hand what is written to the host."""

    def close(self) -> None:
        """Finish the file. It is closed even if this raises."""


class BufferedFile(File):
    """One that FIELD, GET and PUT work on."""

    number: int
    buffer: bytearray
    record_length: int

    def get(self, record: int) -> None:
        raise NotImplementedError

    def put(self, record: int) -> None:
        raise NotImplementedError
