"""Shows a small drawing large, in an empty part of the screen.

This is geometry alone. A view draws the lens over its own picture, so the screen in memory, and
with it every screenshot, stays as the program made it.
"""

from functools import lru_cache
from typing import NamedTuple

from gwbasic.devices.video.display import Display
from gwbasic.devices.video.modes import Mode
from gwbasic.devices.video.render import signature
from gwbasic.frontends.drawing import foreground, lift_text
from gwbasic.images.areas import Area, bounds, crop, used_columns

#: A drawing is small if it takes no more than this share of the screen's width and height.
_SMALL = 0.25
#: A lone dot or dash is more likely a ball or a cursor than something to study.
_FEWEST_PIXELS = 5
_LEAST_FACTOR, _LARGEST_FACTOR = 2, 16
#: A plot is small too as it starts, so a drawing must first keep its size for this long.
_SETTLED_SECONDS = 0.7
_LARGEST_BOARD = 48
_MARGIN = 2


class Placement(NamedTuple):
    """What a listing's settings say of the magnifier. Without an area it finds one itself."""

    enabled: bool = True
    area: Area | None = None
    at: Area | None = None


class Lens(NamedTuple):
    """Each pixel of `source` is shown as a block in `place`. Both are in the screen's pixels."""

    source: Area
    place: Area

    @property
    def factor(self) -> int:
        return self.place.width // self.source.width

    def pixel_at(self, x: float, y: float) -> tuple[int, int]:
        """The pixel that is seen at a point of the screen, through the lens or beside it."""
        source, place = self
        if not place.holds(x, y):
            return int(x), int(y)
        across, down = (x - place.left) // self.factor, (y - place.top) // self.factor
        return source.left + int(across), source.top + int(down)


class Magnifier:
    def __init__(self) -> None:
        self._toggled = False
        self._start(None)

    def _start(self, mode: Mode | None) -> None:
        self._mode = mode
        self._seen: object = None
        self._pixels = b""
        self._printed: tuple[bytes, ...] = ()
        self._taken: tuple[bytes, ...] = ()
        #: What is drawn now, and all that has been; each with the time at which it last changed.
        self._drawn: Area | None = None
        self._reach: Area | None = None
        self._drawn_at = self._reached_at = 0.0
        self._lens: Lens | None = None

    def toggle(self) -> None:
        self._toggled = not self._toggled

    def is_on(self, placement: Placement) -> bool:
        return placement.enabled != self._toggled

    def look(self, display: Display, placement: Placement, now: float) -> Lens | None:
        """The lens to show now, if any. `now` is in seconds."""
        mode = display.mode
        if mode != self._mode:
            self._start(mode)
        if mode.is_text or not self.is_on(placement):
            return None
        if (seen := signature(display)) != self._seen:
            self._seen = seen
            self._survey(display, now)
        source = self._chosen(mode, placement.area) if placement.area else self._found(mode, now)
        self._lens = source and self._placed(mode, source, placement.at)
        return self._lens

    def _survey(self, display: Display, now: float) -> None:
        mode, pixels = display.mode, foreground(display)
        self._pixels, text = lift_text(display, pixels)
        drawn = bounds(self._pixels, mode.width)
        if drawn != self._drawn:
            self._drawn, self._drawn_at = drawn, now
        if drawn and (reach := drawn.joined(self._reach)) != self._reach:
            self._reach, self._reached_at = reach, now
        printed = [bytearray(code != ord(" ") for code in row.codes) for row in text]
        if cursor := display.cursor_cell():
            printed[cursor[0] - 1][cursor[1] - 1] = True
        self._printed = tuple(map(bytes, printed))
        size = mode.width * mode.cell_height
        self._taken = tuple(
            _taken_cells(pixels[row * size : (row + 1) * size], marks)
            for row, marks in enumerate(self._printed)
        )

    def _chosen(self, mode: Mode, area: Area) -> Area | None:
        """The area of the settings, while something is drawn in it."""
        is_drawn = _fits(mode, area) and any(map(any, crop(self._pixels, mode.width, area)))
        return area if is_drawn else None

    def _found(self, mode: Mode, now: float) -> Area | None:
        """All that the drawing has covered, if that is small. So the lens does not follow moves."""
        is_large = self._reach is not None and not _is_small(mode, self._reach)
        if (is_large or not self._drawn) and now - self._drawn_at > _SETTLED_SECONDS:
            self._reach = self._drawn  # A new scene has come to rest.
        reach = self._reach
        if not (reach and _is_small(mode, reach)):
            return None
        if min(reach.width, reach.height) < _FEWEST_PIXELS:
            return None
        is_strip = reach.width == 8 or reach.height == mode.cell_height
        if is_strip and reach == _whole_cells(mode, reach):
            return None  # Highlighted text.
        if self._lens:
            shown = self._lens.source
            return shown if shown.joined(reach) == shown else _whole_cells(mode, reach)
        is_settled = now - self._reached_at > _SETTLED_SECONDS or self._is_board(mode, reach)
        return reach if is_settled and self._drawn else None

    def _is_board(self, mode: Mode, area: Area) -> bool:
        """A little frame tells at once how large its drawing is going to be."""
        if max(area.width, area.height) > _LARGEST_BOARD:
            return False
        rows = crop(self._pixels, mode.width, area)
        return all(rows[0] + rows[-1]) and all(row[0] and row[-1] for row in rows)

    def _placed(self, mode: Mode, source: Area, at: Area | None) -> Lens | None:
        if at and _fits(mode, at) and _is_free(mode, self._printed, at):
            return _lens_in(at, source)
        best, old = _largest_lens(mode, self._taken, source), self._lens
        if old and old.source == source and _is_free(mode, self._taken, old.place):
            # It would be hard to watch if it moved for a small gain.
            return best if best and best.factor > old.factor + 1 else old
        return best


def _fits(mode: Mode, area: Area) -> bool:
    return area.right <= mode.width and area.bottom <= mode.height


def _is_small(mode: Mode, area: Area) -> bool:
    return area.width <= _SMALL * mode.width and area.height <= _SMALL * mode.height


@lru_cache(maxsize=64)
def _taken_cells(pixels: bytes, printed: bytes) -> bytes:
    """For each cell of a row, 1 if it shows anything."""
    marks = used_columns(pixels, 8 * len(printed))
    return bytes(used or any(marks[8 * n : 8 * n + 8]) for n, used in enumerate(printed))


def _cells(mode: Mode, area: Area) -> tuple[slice, slice]:
    """The rows and the columns of text that an area touches."""
    rows = slice(area.top // mode.cell_height, (area.bottom - 1) // mode.cell_height + 1)
    return rows, slice(area.left // 8, (area.right - 1) // 8 + 1)


def _whole_cells(mode: Mode, area: Area) -> Area:
    """With some room to grow, so that the lens need not change for each new pixel."""
    (rows, columns), height = _cells(mode, area), mode.cell_height
    across, down = columns.stop - columns.start, rows.stop - rows.start
    return Area(8 * columns.start, height * rows.start, 8 * across, height * down)


def _is_free(mode: Mode, taken: tuple[bytes, ...], area: Area) -> bool:
    rows, columns = _cells(mode, area)
    return not any(any(row[columns]) for row in taken[rows])


def _lens_in(room: Area, source: Area, margin: int = 0) -> Lens | None:
    across, down = room.width - 2 * margin, room.height - 2 * margin
    factor = min(across // source.width, down // source.height, _LARGEST_FACTOR)
    if factor < _LEAST_FACTOR:
        return None
    width, height = factor * source.width, factor * source.height
    left, top = room.left + (room.width - width) // 2, room.top + (room.height - height) // 2
    return Lens(source, Area(left, top, width, height))


@lru_cache(maxsize=16)
def _largest_lens(mode: Mode, taken: tuple[bytes, ...], source: Area) -> Lens | None:
    """Tries the widest gap in every band of rows. Of equals, the lowest leaves room for text."""
    marks = [bytearray(row) for row in taken]
    rows, columns = _cells(mode, source)
    for row in marks[rows]:
        row[columns] = b"\1" * len(row[columns])
    best = None
    for top in range(mode.rows):
        used = 0
        for count, row in enumerate(marks[top:], 1):
            used |= int.from_bytes(row)
            band = used.to_bytes(mode.columns)
            gap = max(band.split(b"\1"), key=len)
            left, height = 8 * band.rfind(gap), count * mode.cell_height
            lens = _lens_in(
                Area(left, top * mode.cell_height, 8 * len(gap), height), source, _MARGIN
            )
            if lens and (not best or lens.factor >= best.factor):
                best = lens
    return best
