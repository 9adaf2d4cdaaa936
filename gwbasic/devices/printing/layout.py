"""Where PRINT puts things on a line: whole items, zones, TAB and SPC."""

from typing import final

from gwbasic.devices.files.base import File
from gwbasic.devices.printing.output import ENDLESS, find_control
from gwbasic.devices.printing.printer import Printer
from gwbasic.devices.video.console import Console
from gwbasic.support.marks import compilable

ZONE = 14
_NARROWEST_SCREEN = 40
_SPACES = b" " * 256


class PrintLine:
    """Lays out the items of a statement on an Output.

    Plain text that stays within the line is gathered and written in one piece, which is much
    faster. Each method is given what is gathered so far, and returns what then is. Call `look`
    first, and again after whatever else may have used the output.
    """

    __slots__ = ("out", "column", "width", "_room")

    def __init__(self, out: Console | File | Printer) -> None:
        self.out = out
        #: Where the gathered text will start, and the length that it must stay under.
        self.column = self.width = self._room = 1

    @compilable
    def look(self) -> None:
        self.column, self.width = self.out.column, self.out.width
        # A SCRN: file may be wider than the screen, at whose edge its column stands still.
        self._room = min(self.width, _NARROWEST_SCREEN) - self.column

    @compilable
    def settle(self, line: bytes) -> bytes:
        """Write what is gathered."""
        if line:
            self.out.write(line)
        self.look()
        return b""

    @compilable
    def write(self, line: bytes, text: bytes, plain: bool = False) -> bytes:
        """Print text where it falls. Text that is `plain` has no control codes."""
        if len(line) + len(text) < self._room and (plain or not find_control(text)):
            return line + text
        return self.settle(line + text)

    @compilable
    def put(self, line: bytes, text: bytes, plain: bool = False) -> bytes:
        """Print an item, on a new line if it does not fit on this one."""
        if len(line) + len(text) < self._room and (plain or not find_control(text)):
            return line + text
        column = self.column + len(line)
        if column + len(text) - 1 > self.width != ENDLESS and column > 1:
            line = self._break_line(line)
        return self.write(line, text)

    @compilable
    def _break_line(self, line: bytes) -> bytes:
        self.settle(line)
        self.out.newline()
        return self.settle(b"")

    @compilable
    def next_zone(self, line: bytes) -> bytes:
        """What a comma does. A line too short for a single zone has no last one."""
        used, width = self.column + len(line) - 1, self.width
        if used >= (width // ZONE - 1) * ZONE % 256 and width != ENDLESS:
            return self._break_line(line)
        return self.write(line, _SPACES[: ZONE - used % ZONE], True)

    @compilable
    def _folded(self, count: int) -> int:
        return count % (256 if self.width == ENDLESS else self.width or 1)

    @compilable
    def tab(self, line: bytes, column: int) -> bytes:
        """Move to a column, on the next line if this one is past it. From 32768 on is negative."""
        if not 0 < column <= self.width:
            column = self._folded(column - 1) + 1 if 0 < column < 0x8000 else 1
        if self.column + len(line) > column:
            line = self._break_line(line)
        return self.write(line, _SPACES[: max(column - self.column - len(line), 0)], True)

    @compilable
    def skip(self, line: bytes, count: int) -> bytes:
        """SPC."""
        return self.write(line, _SPACES[: self._folded(count) if 0 < count < 0x8000 else 0], True)


@final
class ScreenLine(PrintLine):
    """After a character in the screen's last column, PRINT takes the cursor to be still there."""

    __slots__ = ()
    out: Console

    @compilable
    def look(self) -> None:
        column, width = self.out.display.column, self.out.width
        self.column = column = column if column < width else width
        self.width, self._room = width, width - column

    @compilable
    def _break_line(self, line: bytes) -> bytes:
        self.settle(line)
        self.out.start_line()
        self.column, self._room = 1, self.width - 1
        return b""

    @compilable
    def next_zone(self, line: bytes) -> bytes:
        if self.column + len(line) == self.width and self.out.column == 1:
            # The line is full, so the comma counts from the start of the next.
            line = self._break_line(line)
        return PrintLine.next_zone(self, line)
