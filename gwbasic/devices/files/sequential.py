"""Disk files that are read or written from start to end."""

import os
import re
from collections.abc import Callable
from pathlib import Path

from gwbasic.devices.disks.hostfiles import (
    MAX_FILE_SIZE,
    basic_errors,
    drain,
    open_file,
    read_file,
    size_of,
)
from gwbasic.devices.files import unicode_text
from gwbasic.devices.files.base import END_MARK, READ, WRITE, File
from gwbasic.devices.printing.output import ENDLESS, column_after
from gwbasic.errors import BasicError, Error
from gwbasic.support.codepages import CodePage
from gwbasic.support.marks import compilable

#: LOC counts in blocks of this size, and APPEND looks for the end mark in the last one.
_BLOCK = 128
_BUFFER = 8192
#: No higher code ends an item.
_COMMA = ord(",")


def _has_host_line_ends(data: bytes) -> bool:
    """Whether this is text whose lines end in LF alone, as a modern editor saves it."""
    if b"\r" in data or b"\n" not in data:
        return False
    return not re.search(rb"[\0-\x08\x0e-\x1a]", data.removesuffix(b"\n" + END_MARK))


def open_input(path: Path, page: CodePage) -> "InputFile":
    data = read_file(path)
    if _has_host_line_ends(data):
        data = data.replace(b"\n", b"\r\n")
    text = unicode_text.decode(data, page)
    return UnicodeFile(path, data, text) if text else InputFile(path, data)


class InputFile(File):
    __slots__ = ("_text", "_position", "_sought")
    directions = READ

    def __init__(self, path: Path, data: bytes) -> None:
        self.path = path
        self._length = len(data)
        self._text: bytes = data.partition(END_MARK)[0]
        self._position = 0
        #: The end of the last byte that was looked for. Looking reads its block, which LOC counts.
        self._sought = 1

    @compilable
    def next_byte(self) -> bytes:
        position = self._position
        self._sought = position + 1
        byte = self._text[position : position + 1]
        self._position = position + len(byte)
        return byte

    @compilable
    def plain_bytes(self, stops: bytes, most: int) -> bytes:
        text, start = self._text, self._position
        end, limit = start, min(start + most, len(text))
        while end < limit and (code := text[end]) >= 32 and (code > _COMMA or code not in stops):
            end += 1
        self._position = end
        return text[start:end]

    @compilable
    def back_up(self) -> None:
        self._position -= 1

    def take(self, pattern: bytes) -> bytes | None:
        match = re.compile(pattern).match(self._text, self._position)
        if not match:
            return None
        self._position = match.end()
        return match[match.lastindex or 0]

    @compilable
    def at_end(self) -> bool:
        self._sought = self._position + 1
        return self._position >= len(self._text)

    def location(self) -> int:
        return -(-max(self._position, self._sought) // _BLOCK)

    def length(self) -> int:
        return self._length


class UnicodeFile(InputFile):
    """INPUT# sees its characters, each as one byte of the code page. INPUT$ sees its bytes."""

    def __init__(self, path: Path, data: bytes, text: unicode_text.UnicodeText) -> None:
        super().__init__(path, data)
        self._data, self._mark = data, len(text.mark)
        self._encoding, self._characters = text.encoding, text.characters.partition("\x1a")[0]
        if text.is_foreign:
            self._encoding, self._characters = "latin-1", self._text[self._mark :].decode("latin-1")
            self._text = self._text[self._mark :]
        else:
            self._text = unicode_text.to_code_page(self._characters, text.page)
        if b"\r" not in self._text:
            self._text = self._text.replace(b"\n", b"\r")
        self._end = self._mark + self._size(0, len(self._characters))
        #: So many characters end at that byte.
        self._counted, self._counted_bytes = 0, self._mark
        #: Where INPUT$ left off, which may be within a character, and the position by then.
        self._read_to = 0, 0

    def _size(self, start: int, stop: int) -> int:
        return len(self._characters[start:stop].encode(self._encoding, "surrogateescape"))

    def _offset(self) -> int:
        """How many of the file's bytes have been read."""
        self._counted_bytes += self._size(self._counted, self._position)
        self._counted = self._position
        offset, position = self._read_to
        return offset if position == self._position else self._counted_bytes

    def read(self, count: int) -> bytes:
        start = self._offset()
        stop = min(start + count, self._end)
        while self._counted_bytes < stop:
            self._position += 1
            self._offset()
        self._read_to = stop, self._position
        if stop - start < count:
            raise BasicError(Error.INPUT_PAST_END)
        return self._data[start:stop]

    def at_end(self) -> bool:
        return super().at_end() and (not self._text or self._offset() >= self._end)

    def location(self) -> int:
        return max(1, -(-self._offset() // _BLOCK))


class OutputFile(File):
    __slots__ = ("column", "width", "_pending", "_encode", "_line_end")
    directions = WRITE

    def __init__(self, path: Path, append: bool, page: CodePage) -> None:
        self.path = path
        flags = os.O_CREAT | (os.O_RDWR if append else os.O_WRONLY)
        self._file = open_file(path, flags, is_real=True)
        self.column, self.width = 1, ENDLESS
        self._pending = bytearray()
        self._flushed = 0
        self._line_end, self._end_mark = b"\r\n", END_MARK
        self._encode: Callable[[bytes], bytes] | None = None
        #: Whether the old text has yet to be cut off. To empty a file takes the host many times as
        #: long as to write over it, so that is put off until somebody could tell.
        self._has_old_text = not append
        try:
            if append:
                with basic_errors():
                    self._seek_end(page)
        except BaseException:
            self._file.close()
            raise

    def _seek_end(self, page: CodePage) -> None:
        if text := self._unicode_text(page):
            self._continue(text)
            return
        start = self._file.seek(max(0, size_of(self._file) - _BUFFER))
        tail = self._file.readall()
        mark = tail.find(END_MARK, -_BLOCK)
        if mark >= 0:
            self._file.seek(start + mark)
        if _has_host_line_ends(tail):
            # With a CRLF in it, the file's old lines would no longer be read as lines.
            self._line_end, self._end_mark = b"\n", END_MARK if mark >= 0 else b""

    def _unicode_text(self, page: CodePage) -> unicode_text.UnicodeText | None:
        size, head = size_of(self._file), self._file.read(3)
        self._file.seek(max(0, size - 1))
        # A program's own log is not read through each time that it grows.
        if size > MAX_FILE_SIZE or (self._file.read(1) == END_MARK and head.isascii()):
            return None
        self._file.seek(0)
        return unicode_text.decode(self._file.readall(), page)

    def _continue(self, text: unicode_text.UnicodeText) -> None:
        """Go on in the file's own encoding and line ends, with no Ctrl+Z."""
        characters = text.characters.partition("\x1a")[0]
        self._file.seek(len(text.mark + characters.encode(text.encoding, "surrogateescape")))
        if characters.rstrip("\x1a") != text.characters.rstrip("\x1a"):
            self._file.seek(0, os.SEEK_END)  # What stands behind a Ctrl+Z is not ours to drop.
        self._file.truncate()
        line_end = "\n" if "\n" in characters and "\r" not in characters else "\r\n"
        self._line_end, self._end_mark = line_end.encode(text.encoding), b""
        self._encode = text.encoder()

    @compilable
    def write(self, text: bytes) -> None:
        self._pending += self._encode(text) if self._encode else text
        self.column = column_after(self.column, text)
        if len(self._pending) >= _BUFFER:
            self.flush()

    @compilable
    def newline(self) -> None:
        self._pending += self._line_end
        self.column = 1
        if len(self._pending) >= _BUFFER:
            self.flush()

    def close_after(self, text: bytes) -> None:
        """Make these lines the end of the file. As with DOS's `>>`, no Ctrl+Z follows."""
        *lines, rest = text.split(b"\r\n")
        with basic_errors(), self._file:
            for line in lines:
                self.write(line)
                self.newline()
            self.write(rest)
            self.flush()
            self._file.truncate()

    def location(self) -> int:
        return (self._flushed + len(self._pending)) // _BLOCK

    def length(self) -> int:
        self.flush()
        return size_of(self._file)

    def flush(self) -> None:
        self._flushed += len(self._pending)
        try:
            drain(self._file, self._pending)
        finally:
            self._flushed -= len(self._pending)
            self.drop_old_text()

    def drop_old_text(self) -> None:
        if self._has_old_text:
            self._has_old_text = False
            with basic_errors():
                self._file.truncate()

    def close(self) -> None:
        self._pending += self._end_mark
        with basic_errors(), self._file:
            self.flush()


class DraftFile(File):
    """Text that is gathered in memory, to be written in one piece."""

    def __init__(self) -> None:
        self.text = bytearray()

    def write(self, text: bytes) -> None:
        self.text += text
        self.column = column_after(self.column, text)
