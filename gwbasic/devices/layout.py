"""Where PRINT puts things on a line: whole items, zones, TAB and SPC."""

from gwbasic.devices.output import ENDLESS, Output
from gwbasic.devices.video.console import Console

_ZONE = 14


class ScreenLayout:
    """The screen as PRINT sees it: after a character in the last column, it is still there."""

    def __init__(self, console: Console) -> None:
        self.console = console
        self.write = console.write
        self.newline = console.newline

    @property
    def width(self) -> int:
        return self.console.width

    @property
    def column(self) -> int:
        column, width = self.console.display.column, self.console.width
        return column if column < width else width


def _break_line(out: Output) -> None:
    if isinstance(out, ScreenLayout):
        out.console.start_line()
    else:
        out.newline()


def put(out: Output, text: bytes) -> None:
    """Print an item, on a new line if it does not fit on this one."""
    column = out.column
    if column > 1 and column + len(text) - 1 > out.width != ENDLESS:
        _break_line(out)
    out.write(text)


def next_zone(out: Output) -> None:
    """What a comma does. A line too short for a single zone has no last one."""
    used, width = out.column - 1, out.width
    if width != ENDLESS and used >= (width // _ZONE - 1) * _ZONE % 256:
        line_is_full = isinstance(out, ScreenLayout) and out.console.column == 1
        _break_line(out)
        if line_is_full:
            out.write(b" " * _ZONE)
    else:
        out.write(b" " * (_ZONE - used % _ZONE))


def _within_line(out: Output, word: int) -> int:
    """A count from an unsigned word, folded to the width. One that was negative is 0."""
    width = out.width
    return word % (256 if width == ENDLESS else width or 1) if 0 < word < 0x8000 else 0


def tab(out: Output, column: int) -> None:
    """Move to a column, on the next line if this one is past it."""
    target = _within_line(out, column - 1 if column < 0x8000 else 0) + 1
    if out.column > target:
        _break_line(out)
    out.write(b" " * (target - out.column))


def skip(out: Output, count: int) -> None:
    """SPC."""
    out.write(b" " * _within_line(out, count))
