"""Graphics modes in block characters.

A terminal has far fewer cells than the screen has pixels. So printed text is lifted out and shown
as text, and a small drawing is shown alone, magnified.
"""

import re
from collections.abc import Collection
from functools import lru_cache
from typing import NamedTuple

from gwbasic.devices.video.display import Display
from gwbasic.devices.video.modes import Mode
from gwbasic.devices.video.render import Colour, colours
from gwbasic.frontends.drawing import foreground, lift_text
from gwbasic.frontends.terminal.cells import CellScreen, TerminalCell
from gwbasic.frontends.viewport import Viewport
from gwbasic.images.areas import Area, bounds, crop

#: By the quarters that are inked: 1 and 2 above, 4 and 8 below.
_QUADRANTS = " ▘▝▀▖▌▞▛▗▚▐▜▄▙▟█"
_PHRASE = re.compile(r"[^ ]+(?: [^ ]+)*")
_LARGEST_MAGNIFICATION = 2


class _BlockPicture(NamedTuple):
    rows: list[list[TerminalCell]]
    #: Where each row of text goes.
    places: dict[int, int]
    is_whole: bool


class Blocks:
    def __init__(self) -> None:
        self.viewport = Viewport()
        # It only grows, or the picture would jump about as things move.
        self._drawn: Area | None = None

    def zoom_in(self, mode: Mode) -> None:
        """The first step goes to the middle of what is drawn."""
        area = self._drawn if self.viewport.zoom == 1 else None
        self.viewport.zoom_at(0.5, 0.5, 2)
        if area:
            x, y = 2 * area.left + area.width, 2 * area.top + area.height
            self.viewport.pan(x / mode.width - 1, y / mode.height - 1)

    def picture(self, display: Display, width: int, height: int) -> CellScreen:
        mode, palette = display.mode, colours(display)
        pixels = foreground(display)
        width = min(width, max(80, height * 8 // 3))
        if self.viewport.zoom > 1:
            area = self.viewport.area(mode.width, mode.height)
            return CellScreen(_blocks(pixels, mode.width, area, width, height, palette))
        pixels, lifted = lift_text(display, pixels)
        text = {row: line for row, line in enumerate(lifted) if line.codes.strip(b" \0\xff")}
        if cursor := display.cursor_cell():
            text[cursor[0] - 1] = lifted[cursor[0] - 1]
        old, drawn = self._drawn, bounds(pixels, mode.width)
        fits = old and old.right <= mode.width and old.bottom <= mode.height
        self._drawn = drawn and drawn.joined(old if fits else None)
        layout = self._drawn and _close_up(display, pixels, self._drawn, text, width, height)
        layout = layout or _whole(display, pixels, text, width, height)
        stretch = max(1, width // mode.columns) if self._drawn and layout.is_whole else 1
        shown = None
        for row, place in layout.places.items():
            line, inks = display.codepage.to_glyphs(text[row].codes), text[row].inks
            shift = _letter(layout.rows[place], line, inks, palette, stretch)
            if cursor and cursor[0] - 1 == row:
                shown = place, min(cursor[1] - 1 + shift, width - 1)
        return CellScreen(layout.rows, shown)


def _letter(
    cells: list[TerminalCell], line: str, inks: bytes, palette: tuple[Colour, ...], stretch: int
) -> int:
    """Write a row of text, and return how far its last phrase has moved to the right."""
    shift = 0
    for phrase in _PHRASE.finditer(line):
        start, end = phrase.span()
        # Over a picture that is wider than the text, a phrase keeps its left end in place.
        shift = (stretch - 1) * start
        for column in range(start, min(end, len(cells) - shift)):
            cells[column + shift] = TerminalCell(line[column], palette[inks[column]], palette[0])
    return shift


def _close_up(
    display: Display, pixels: bytes, area: Area, text: Collection[int], width: int, height: int
) -> _BlockPicture | None:
    """The drawing alone, between the text above and below it, if every pixel can show."""
    mode, palette = display.mode, colours(display)
    above = sorted(row for row in text if (row + 1) * mode.cell_height <= area.top)
    below = sorted(row for row in text if row * mode.cell_height >= area.top + area.height)
    first = above[-1] + 1 if above else 0
    room = height - first - len(below)
    factor = min(width // area.width, 2 * room // area.height, _LARGEST_MAGNIFICATION)
    if factor < 1 or len(above) + len(below) < len(text):
        return None
    across, down = area.width * factor, (area.height * factor + 1) // 2
    area = area._replace(height=min(2 * down // factor, mode.height - area.top))
    rows = [[TerminalCell(paper=palette[0])] * width for _ in range(height)]
    top, left = first + (room - down) // 2, (width - across) // 2
    for row, cells in enumerate(_blocks(pixels, mode.width, area, across, down, palette), top):
        rows[row][left : left + across] = cells
    places = {row: row for row in above} | {row: n for n, row in enumerate(below, first + room)}
    return _BlockPicture(rows, places, is_whole=False)


def _whole(
    display: Display, pixels: bytes, text: Collection[int], width: int, height: int
) -> _BlockPicture:
    mode = display.mode
    places = {}
    free = height
    for row in sorted(text, reverse=True):  # Rows that would share a place move up.
        free = min(free - 1, row * max(height, mode.rows) // mode.rows)
        if free >= 0:
            places[row] = free
    area = Area(0, 0, mode.width, mode.height)
    rows = _blocks(pixels, mode.width, area, width, height, colours(display))
    return _BlockPicture(rows, places, is_whole=True)


def _blocks(
    pixels: bytes, stride: int, area: Area, width: int, height: int, palette: tuple[Colour, ...]
) -> list[list[TerminalCell]]:
    """An area in so many cells. Where pixels share a place the rarest colour wins, so that thin
    lines and small sprites survive."""
    order = sorted(range(len(palette)), key=lambda number: -pixels.count(number))
    ranks = pixels.translate(bytes(map(order.index, range(len(palette)))).ljust(256, b"\0"))
    ranked = tuple(palette[number] for number in order)
    lines = tuple(crop(ranks, stride, area))
    halves = [_pooled(lines[part], 2 * width) for part in _parts(area.height, 2 * height)]
    return [list(_row(*halves[row : row + 2], ranked)) for row in range(0, 2 * height, 2)]


@lru_cache(maxsize=8)
def _parts(length: int, count: int) -> list[slice]:
    starts = [n * length // count for n in range(count + 1)]
    return [slice(start, max(start + 1, starts[n + 1])) for n, start in enumerate(starts[:-1])]


@lru_cache(maxsize=512)
def _pooled(lines: tuple[bytes, ...], count: int) -> bytes:
    line = bytes(map(max, lines[0], *lines))
    return bytes(max(line[part]) for part in _parts(len(line), count))


@lru_cache(maxsize=256)
def _row(upper: bytes, lower: bytes, palette: tuple[Colour, ...]) -> tuple[TerminalCell, ...]:
    cells = []
    for quarters in zip(upper[::2], upper[1::2], lower[::2], lower[1::2], strict=True):
        paper, ink = min(quarters), max(quarters)
        shape = sum(1 << n for n, rank in enumerate(quarters) if rank != paper)
        cells.append(TerminalCell(_QUADRANTS[shape], palette[ink], palette[paper]))
    return tuple(cells)
