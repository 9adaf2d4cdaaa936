"""The active page as rows of characters, in text and graphics modes alike."""

from functools import lru_cache
from typing import Final, final

from gwbasic.devices.video.display import Display
from gwbasic.devices.video.fonts import rows_of, spread_bits
from gwbasic.devices.video.modes import ROWS
from gwbasic.support.marks import compilable, pure, shortcut_for

#: How a row ends: its logical line ends too, runs on into the next row, or has a line feed here.
END, WRAP, FEED = range(3)
#: A row in `Grid.scrollback` has room for this many characters, and then as many attributes.
KEPT_COLUMNS = 80

_ATTRIBUTES = bytes(
    fore & 15 | (fore & 16) << 3 | back % 8 << 4 for fore in range(32) for back in range(16)
)
_INKED = b"0" + b"1" * 255


@final
class Grid:
    """Writes, reads and scrolls cells, and recalls which rows make up a logical line.

    Rows and columns count from 1. As in GW-BASIC, all pages share the one record of lines.
    """

    __slots__ = ("display", "links", "lengths", "scrollback", "scrolled")

    def __init__(self, display: Display) -> None:
        self.display: Final[Display] = display
        #: For each row, how it ends and how many of its columns are in use.
        self.links: Final[bytearray] = bytearray(ROWS + 2)
        self.lengths: Final[bytearray] = bytearray(ROWS + 2)
        #: A ring of the rows that have left the top. It is empty unless a view gives it room.
        self.scrollback = bytearray()
        #: How many rows have gone into it.
        self.scrolled = 0

    @pure
    def attribute(self) -> bytes:
        """The attribute byte for the current colours."""
        at = 16 * self.display.foreground + self.display.background
        return _ATTRIBUTES[at : at + 1]

    @compilable
    def put(self, row: int, column: int, text: bytes, attribute: bytes = b"") -> None:
        """Show text that fits in the row. It does not count as in use."""
        display = self.display
        mode, page = display.mode, display.active
        start = (row - 1) * mode.columns + column - 1
        end = start + len(text)
        display.work.characters += len(text)
        page.chars[start:end] = text
        page.attrs[start:end] = (attribute or self.attribute()) * len(text)
        if mode.number:
            self._draw(row, column, text)

    @compilable
    def draw_pixels(self, row: int, column: int, text: bytes) -> None:
        display = self.display
        mode, pixels, glyphs = display.mode, display.active.pixels, display.glyphs()
        height, width, corner = mode.cell_height, mode.width, self._corner(row, column)
        inks = b"\0" + bytes((display.foreground,))
        for code in text:
            for line in range(height):
                bits, at = glyphs[code * height + line], corner + line * width
                for bit in range(8):
                    pixels[at + bit] = inks[bits >> 7 - bit & 1]
            corner += 8

    @shortcut_for(draw_pixels)
    def _draw(self, row: int, column: int, text: bytes) -> None:
        display = self.display
        mode, pixels = display.mode, display.active.pixels
        ink = spread_bits(b"".join(map(text.translate, rows_of(display.glyphs()))))
        ink = ink.replace(b"\1", bytes((display.foreground,)))
        at, width = self._corner(row, column), 8 * len(text)
        for start in range(0, len(ink), width or 1):
            pixels[at : at + width] = ink[start : start + width]
            at += mode.width

    @pure
    def _corner(self, row: int, column: int) -> int:
        mode = self.display.mode
        return (row - 1) * mode.cell_height * mode.width + (column - 1) * 8

    def text(self, row: int, column: int, count: int) -> bytes:
        """The characters in `count` cells, as they were printed or poked."""
        start = (row - 1) * self.display.mode.columns + column - 1
        return bytes(self.display.active.chars[start : start + max(count, 0)])

    @compilable
    def recognise(self, row: int, column: int) -> int:
        """The character that a cell shows. In graphics modes it is found from the pixels."""
        mode = self.display.mode
        if mode.is_text:
            return self.display.active.chars[(row - 1) * mode.columns + column - 1]
        return self._matched(row, column)

    def _matched(self, row: int, column: int) -> int:
        mode, pixels = self.display.mode, self.display.active.pixels
        corner = self._corner(row, column)
        lines = range(corner, corner + mode.cell_height * mode.width, mode.width)
        glyph = bytes(int(pixels[at : at + 8].translate(_INKED), 2) for at in lines)
        return _codes(self.display.glyphs()).get(glyph, 0)

    @compilable
    def clear(self, top: int, bottom: int, attribute: bytes = b"") -> None:
        """Blank whole rows."""
        display = self.display
        mode, page = display.mode, display.active
        count = bottom - top + 1
        display.work.cleared_rows += count
        start, cells = (top - 1) * mode.columns, count * mode.columns
        page.chars[start : start + cells] = b" " * cells
        page.attrs[start : start + cells] = (attribute or self.attribute()) * cells
        if mode.number:
            size = mode.cell_height * mode.width
            # From `bytes`, the assignment would first make a second copy.
            page.pixels[(top - 1) * size : bottom * size] = bytearray(count * size)
        self.forget(top, bottom)

    @compilable
    def forget(self, top: int = 1, bottom: int = ROWS) -> None:
        """Take these rows to hold no lines, whatever they show."""
        self.links[top : bottom + 1] = self.lengths[top : bottom + 1] = bytes(bottom - top + 1)

    @compilable
    def scroll_up(self, top: int, bottom: int) -> None:
        """Drop row `top`, and leave `bottom` blank."""
        mode, page = self.display.mode, self.display.active
        if top == 1 and self.scrollback:
            self._keep_top_row()
        if mode.number:
            self._move(top + 1, top, bottom - top)
            self.clear(bottom, bottom)
            return
        # Every line that a long listing prints comes here, so text has a way without calls.
        size, chars, attrs = mode.columns, page.chars, page.attrs
        start, end = (top - 1) * size, bottom * size
        last, links, lengths = end - size, self.links, self.lengths
        chars[start:last] = chars[start + size : end]
        attrs[start:last] = attrs[start + size : end]
        chars[last:end] = b" " * size
        attrs[last:end] = self.attribute() * size
        links[top:bottom] = links[top + 1 : bottom + 1]
        lengths[top:bottom] = lengths[top + 1 : bottom + 1]
        links[bottom] = lengths[bottom] = 0

    @compilable
    def _keep_top_row(self) -> None:
        page, size, ring = self.display.active, self.display.mode.columns, self.scrollback
        at = self.scrolled * 2 * KEPT_COLUMNS % len(ring)
        ring[at : at + 2 * KEPT_COLUMNS] = bytes(2 * KEPT_COLUMNS)
        ring[at : at + size] = page.chars[:size]
        ring[at + KEPT_COLUMNS : at + KEPT_COLUMNS + size] = page.attrs[:size]
        self.scrolled += 1

    def scroll_down(self, top: int, bottom: int) -> None:
        """Drop row `bottom`, and leave `top` blank."""
        self._move(top, top + 1, bottom - top)
        self.clear(top, top)
        self.links[bottom] = END

    @compilable
    def _move(self, source: int, target: int, count: int) -> None:
        mode, page = self.display.mode, self.display.active
        size = mode.columns
        old, new, cells = (source - 1) * size, (target - 1) * size, count * size
        page.chars[new : new + cells] = page.chars[old : old + cells]
        page.attrs[new : new + cells] = page.attrs[old : old + cells]
        if mode.number:
            scale = 8 * mode.cell_height
            old, new, size = old * scale, new * scale, cells * scale
            page.pixels[new : new + size] = page.pixels[old : old + size]
        self.links[target : target + count] = self.links[source : source + count]
        self.lengths[target : target + count] = self.lengths[source : source + count]


@lru_cache(maxsize=4)
def _codes(glyphs: bytes) -> dict[bytes, int]:
    """The lowest code for each glyph, so a blank is 0."""
    height = len(glyphs) // 256
    return {glyphs[code * height : (code + 1) * height]: code for code in reversed(range(256))}
