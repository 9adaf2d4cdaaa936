"""COM1: or COM2: as an open file."""

from gwbasic.devices.files.base import END_MARK, READ, WRITE, BufferedFile, OpenMode, OpenRequest
from gwbasic.devices.printing.output import ENDLESS, column_after
from gwbasic.devices.progress import Progress
from gwbasic.devices.serial.card import SerialCard
from gwbasic.errors import BasicError, Error

_DIRECTIONS = {OpenMode.INPUT: READ, OpenMode.OUTPUT: WRITE, OpenMode.APPEND: WRITE}
_LONGEST_STRING = 255


class SerialFile(BufferedFile):
    """A line ends in CR alone. An LF that follows it on input is left for the next read."""

    def __init__(
        self,
        card: SerialCard,
        flags: frozenset[str],
        number: int,
        buffer: bytearray,
        request: OpenRequest,
        progress: Progress,
    ) -> None:
        self._mode = request.mode
        self.number, self.buffer, self.record_length = number, buffer, request.record_length
        buffer[:] = bytes(max(len(buffer), request.record_length))
        self._card, self._flags, self._progress = card, flags, progress
        self._last = b""

    @property
    def directions(self) -> int:  # type: ignore[override]
        return _DIRECTIONS.get(self._mode, READ | WRITE)

    def write(self, text: bytes) -> None:
        if self.width != ENDLESS and "BIN" not in self._flags:
            text = self._wrapped(text)
        else:
            self.column = column_after(self.column, text)
        self._card.send(text.replace(b"\r", b"\r\n") if "LF" in self._flags else text)

    def _wrapped(self, text: bytes) -> bytes:
        sent = bytearray()
        for code in text:
            piece = b"\r\n" * (code >= 32 and self.column > self.width) + bytes((code,))
            self.column = column_after(self.column, piece)
            sent += piece
        return bytes(sent)

    def newline(self) -> None:
        self.write(b"\r\n" if "BIN" in self._flags else b"\r")

    def _take(self, count: int) -> bytes:
        queue = self._card.queue
        if len(queue) < count and self._card.receive(count) < count:
            self._progress.poll_again()
        self._last, queue[:count] = bytes(queue[:count]), b""
        return self._last

    def read(self, count: int) -> bytes:
        return self._progress.once(self._take, count)

    def next_byte(self) -> bytes:
        byte = self.read(1)
        return byte.strip(END_MARK) if "ASC" in self._flags else byte

    def back_up(self) -> None:
        self._progress.once(self._card.queue.__setitem__, slice(0), self._last)

    def skip_line_feed(self) -> None:
        """None may ever come."""

    def _count(self, count: int) -> int:
        if count > self.record_length:
            raise BasicError(Error.ILLEGAL_FUNCTION_CALL, f"LEN is {self.record_length}")
        return count or self.record_length

    def get(self, record: int) -> None:
        """Here `record` is a count of bytes, as it is for `put`."""
        count = self._count(record)
        self.buffer[:count] = self.read(count)

    def put(self, record: int) -> None:
        self._card.send(bytes(self.buffer[: self._count(record)]))

    def at_end(self) -> bool:
        if "ASC" not in self._flags:
            return not self._card.receive()
        if not self._card.receive():
            self._progress.poll_again()
        return self._card.queue.startswith(END_MARK)

    def location(self) -> int:
        return min(self._card.receive(), _LONGEST_STRING)

    def length(self) -> int:
        return max(self._card.size - self._card.receive(), 0)

    def close(self) -> None:
        try:
            if "ASC" in self._flags and self.directions == WRITE:
                self._card.send(END_MARK)
        finally:
            self._card.close()
