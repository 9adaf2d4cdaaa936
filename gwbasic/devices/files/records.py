"""Random files: records of one length, which pass through a buffer."""

import os
from pathlib import Path

from gwbasic.devices.disks.hostfiles import basic_errors, drain, open_file, size_of
from gwbasic.devices.files.base import END_MARK, READ, WRITE, BufferedFile
from gwbasic.devices.files.sharing import Sharing
from gwbasic.devices.printing.output import column_after
from gwbasic.errors import BasicError, Error
from gwbasic.support.marks import compilable

LAST_RECORD = (1 << 24) - 1

_FLAGS = {READ: os.O_RDONLY, WRITE: os.O_WRONLY, READ | WRITE: os.O_RDWR}
#: The bytes that are read at once: at first, and when a program moves about in a smaller file.
_WINDOW, _WIDE_WINDOW = 1 << 15, 1 << 20


class RandomFile(BufferedFile):
    """GET and PUT move records between the disk and `buffer`. PRINT# and INPUT# use the buffer.

    Unless the file is contested, they pass through a window on it, which lasts until a flush.
    """

    __slots__ = (
        *("number", "buffer", "record_length", "_access", "_sharing", "_record", "_ran_out"),
        *("_cursor", "_printed", "_place", "_window", "_start", "_room"),
        *("_changed", "_changed_end"),
    )

    directions = READ | WRITE

    def __init__(
        self,
        path: Path,
        access: int,
        number: int,
        buffer: bytearray,
        record_length: int,
        sharing: Sharing,
    ) -> None:
        self.number = number
        self.path = path
        self.buffer = buffer
        self.record_length = record_length
        self._access = access
        self._sharing = sharing
        self._file = open_file(path, _FLAGS[access] | os.O_CREAT, is_real=True)
        self._record = 0
        self._ran_out = False
        self._cursor = 0
        #: What PRINT# has put into the buffer. WRITE# pads this, and not the cursor, to a record.
        self._printed = 0
        #: Where the last GET or PUT ended. LOF counts what is printed as if it lay there.
        self._place = self._reach = 0
        #: The file's bytes from `_start` on. Records within `_room` of there need no other.
        self._window = bytearray()
        self._start = self._room = 0
        #: The part of the window that the host has yet to get.
        self._changed = self._changed_end = 0

    def span(self, first: int, last: int) -> range:
        return range((first - 1) * self.record_length, last * self.record_length)

    def _catch_up(self) -> None:
        """Take in what has been PUT under the file's other numbers."""
        for other in self._sharing.others(self):
            if isinstance(other, RandomFile):
                other.flush()

    @compilable
    def _turn_to(self, record: int, access: int) -> int:
        """Returns where it starts in the window."""
        if not self._access & access:
            raise BasicError(Error.PATH_FILE_ACCESS_ERROR)
        self._record = record = record or self._record + 1
        self._cursor = self._printed = 0
        start = (record - 1) * self.record_length
        if self._sharing.is_contested or not 0 <= start - self._start < self._room:
            self._move_window(record, access)
        return start - self._start

    def _move_window(self, record: int, access: int) -> None:
        most = _WIDE_WINDOW if self._room and size_of(self._file) < _WIDE_WINDOW else _WINDOW
        self._catch_up()
        self.flush()
        is_alone = self._access & READ and not self._sharing.is_contested
        size = self.record_length * (max(most // self.record_length, 1) if is_alone else 1)
        span = self.span(record, record)
        self._start = span.start - span.start % size
        if access == WRITE and not is_alone and 0 < self._start - size_of(self._file) < _WINDOW:
            # As in DOS, the gap is written too, over what another number has yet to write there.
            self._start = size_of(self._file)
        with basic_errors():
            self._file.seek(self._start)
            self._window[:] = self._file.read(size) if self._access & READ else b""
        if self._window or access == WRITE:
            self._sharing.require_unlocked(self, span)
        self._room = size if is_alone else 0

    @compilable
    def get(self, record: int) -> None:
        """Read a record, or with 0 the next. What lies past the end of the file reads as zeros."""
        at, length = self._turn_to(record, READ), self.record_length
        data = bytes(self._window[at : at + length])
        self.buffer[:length] = data.ljust(length, b"\0")
        self._place = self._start + at + len(data)
        self._ran_out = len(data) < length

    @compilable
    def put(self, record: int) -> None:
        """Write a record, or with 0 the next."""
        at, window = self._turn_to(record, WRITE), self._window
        first, end = min(at, len(window)), at + self.record_length
        if len(window) < end:
            window += bytes(end - len(window))
        window[at:end] = self.buffer[: end - at]
        self._changed = min(first, self._changed) if self._changed_end else first
        self._changed_end = max(end, self._changed_end)
        self._place = self._start + end

    def write(self, text: bytes) -> None:
        fitting = text[: self.record_length - self._cursor]
        self.buffer[self._cursor : self._cursor + len(fitting)] = fitting
        self._cursor += len(fitting)
        self._printed += len(fitting)
        if fitting:
            self._reach = max(self._reach, self._place + self._cursor)
        self.column = column_after(self.column, fitting)
        if fitting != text:
            raise BasicError(Error.FIELD_OVERFLOW)

    def end_record(self) -> None:
        self.write(b"\r\n".rjust(self.record_length - self._printed))

    def read(self, count: int) -> bytes:
        start, self._cursor = self._cursor, min(self._cursor + count, self.record_length)
        if start + count > self.record_length:
            raise BasicError(Error.FIELD_OVERFLOW)
        return bytes(self.buffer[start : self._cursor])

    def next_byte(self) -> bytes:
        return self.read(1).strip(END_MARK)

    def back_up(self) -> None:
        self._cursor -= 1

    @compilable
    def at_end(self) -> bool:
        return self._ran_out

    def location(self) -> int:
        return self._record

    def length(self) -> int:
        return max(self._size(), self._reach)

    def _size(self) -> int:
        self._catch_up()
        self.flush()
        return size_of(self._file)

    def flush(self) -> None:
        if self._changed_end:
            with basic_errors():
                self._file.seek(self._start + self._changed)
            drain(self._file, self._window[self._changed : self._changed_end])
        self._room = self._changed_end = 0

    def close(self) -> None:
        with basic_errors(), self._file:
            self.flush()
