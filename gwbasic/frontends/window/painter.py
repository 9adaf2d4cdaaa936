"""Puts the BASIC screen, its magnifier, the hint and any message into the window."""

import math
import textwrap
from functools import lru_cache
from typing import NamedTuple

import pygame

from gwbasic.devices.video.render import Picture
from gwbasic.frontends.magnifier import Lens
from gwbasic.frontends.viewport import Viewport
from gwbasic.frontends.window.lettering import CELL_HEIGHT, CELL_WIDTH, letter
from gwbasic.images.areas import Area

HINT_HEIGHT = 2 * CELL_HEIGHT
_SURROUND = (0, 0, 0)
_PAPER = (32, 34, 44)
_INK = (225, 225, 215)
_EDGE = (255, 255, 85)
_PACE = (110, 220, 220)
_ALWAYS = ("F11 all keys", "F12 debugger")
#: Cell lines are grey and see-through, so that they show on every colour.
_CELL_LINE = (128, 128, 128, 110)
_NARROWEST_LINED_CELL = 5


class Captions(NamedTuple):
    """What lies over the picture."""

    message: str = ""
    help: tuple[str, ...] = ()
    hint: str = ""
    lens: Lens | None = None
    #: The name of the speed, while it holds the program back.
    pace: str = ""


class Painter:
    def __init__(self) -> None:
        self.viewport = Viewport()
        #: Where the BASIC screen is in the window.
        self.picture = pygame.Rect(0, 0, 4, 3)
        self._lens: Lens | None = None
        self._frame = Picture(640, 400, b"", ())
        self._painted: object = None

    def pixel_at(self, position: tuple[int, int], magnified: bool = True) -> tuple[int, int]:
        """The pixel of the BASIC screen that is shown nearest to a point of the window."""
        area = self.viewport.area(self._frame.width, self._frame.height)
        across, down = self.fraction_at(position)
        x = area.left + min(across * area.width, area.width - 1)
        y = area.top + min(down * area.height, area.height - 1)
        return self._lens.pixel_at(x, y) if self._lens and magnified else (int(x), int(y))

    def fraction_at(self, position: tuple[int, int]) -> tuple[float, float]:
        x = (position[0] - self.picture.left) / self.picture.width
        y = (position[1] - self.picture.top) / self.picture.height
        return min(max(x, 0), 1), min(max(y, 0), 1)

    def paint(
        self,
        surface: pygame.Surface,
        room: pygame.Rect,
        frame: Picture,
        overlay: Captions,
        exposed: bool,
    ) -> pygame.Rect:
        """Draw into `room`, and return the part that has changed."""
        area = self.viewport.area(frame.width, frame.height)
        layout = (tuple(room), area, frame.width, frame.height, frame.palette, overlay)
        previous, self._frame, self._lens = self._frame, frame, overlay.lens
        if exposed or layout != self._painted:
            self._painted = layout
            changed = room
            surface.set_clip(room)
            self._lay_out(surface, room, overlay)
        else:
            changed = self._changed_band(previous, frame, area)
            if changed and overlay.lens:
                changed.union_ip(self._in_window(overlay.lens.place, area).clip(self.picture))
            surface.set_clip(changed)
        if changed:
            source = pygame.image.frombuffer(frame.pixels, (frame.width, frame.height), "P")
            source.set_palette(frame.palette)
            scaled = pygame.transform.scale(source.subsurface(area), self.picture.size)
            surface.blit(scaled, self.picture)
            if overlay.lens:
                self._magnify(surface, source, overlay.lens, area)
            if overlay.help:
                self._box(surface, list(overlay.help), at_bottom=False)
            if overlay.message:
                columns = max(10, self.picture.width // CELL_WIDTH - 6)
                self._box(surface, textwrap.wrap(overlay.message, columns), at_bottom=True)
        surface.set_clip(None)
        return changed

    def _in_window(self, part: Area, in_view: Area) -> pygame.Rect:
        across, down = self.picture.width / in_view.width, self.picture.height / in_view.height
        left, top = (part.left - in_view.left) * across, (part.top - in_view.top) * down
        rect = pygame.Rect(*map(round, (left, top, part.width * across, part.height * down)))
        return rect.move(self.picture.topleft)

    def _magnify(
        self, surface: pygame.Surface, screen: pygame.Surface, lens: Lens, in_view: Area
    ) -> None:
        place, source = self._in_window(lens.place, in_view), lens.source
        surface.blit(pygame.transform.scale(screen.subsurface(source), place.size), place)
        if place.width >= _NARROWEST_LINED_CELL * source.width:
            surface.blit(_cell_lines(place.size, source.width, source.height), place)

    def _lay_out(self, surface: pygame.Surface, room: pygame.Rect, overlay: Captions) -> None:
        surface.fill(_SURROUND, room)
        room = room.copy()
        if room.height > 4 * HINT_HEIGHT:
            room.height -= HINT_HEIGHT
            bar = pygame.Rect(room.left, room.bottom, room.width, HINT_HEIGHT)
            _hint_bar(surface, bar, overlay.hint, overlay.pace)
        unit = max(1, min(room.width // 4, room.height // 3))
        self.picture = pygame.Rect(0, 0, 4 * unit, 3 * unit)
        self.picture.center = room.center

    def _changed_band(self, old: Picture, new: Picture, area: Area) -> pygame.Rect:
        rows = [
            row
            for row, at in enumerate(range(0, len(new.pixels), new.width), -area.top)
            if 0 <= row < area.height
            and old.pixels[at : at + new.width] != new.pixels[at : at + new.width]
        ]
        if not rows:
            return pygame.Rect(0, 0, 0, 0)
        scale = self.picture.height / area.height
        top, bottom = int(rows[0] * scale) - 2, int((rows[-1] + 1) * scale) + 2
        band = pygame.Rect(
            self.picture.left, self.picture.top + top, self.picture.width, bottom - top
        )
        return band.clip(self.picture)

    def _box(self, surface: pygame.Surface, lines: list[str], at_bottom: bool) -> None:
        width = CELL_WIDTH * (max(map(len, lines), default=0) + 2)
        height = CELL_HEIGHT * (len(lines) + 1)
        scale = max(1, min(2, self.picture.width // width, self.picture.height // height))
        box = pygame.Rect(0, 0, width * scale, height * scale)
        box.center = self.picture.center
        if at_bottom:
            box.bottom = self.picture.bottom - CELL_HEIGHT
        surface.fill(_PAPER, box)
        pygame.draw.rect(surface, _EDGE, box, 1)
        for row, line in enumerate(lines):
            top = box.top + (2 * row + 1) * CELL_HEIGHT * scale // 2
            surface.blit(letter(line, _INK, _PAPER, scale), (box.left + CELL_WIDTH * scale, top))


def _columns(block: tuple[str, ...]) -> int:
    return max((len(line) + 2 for line in block), default=0)


def share_bar(columns: int, hint: str, pace: str) -> tuple[tuple[str, ...], list[str]]:
    """The rows on the pace, and those of the hint. In a narrow window the pace gives way."""
    notes = (f"Speed {pace}: Ctrl+Shift+↑↓", "Hold Right Ctrl for max"), ("Speed", pace)
    for paced in (*(notes if pace else ()), ()):
        lines = textwrap.wrap(hint, max(10, columns - _columns(_ALWAYS) - _columns(paced) - 2))
        if len(lines) <= 2:
            break
    return paced, lines[:2]


def _hint_bar(surface: pygame.Surface, bar: pygame.Rect, hint: str, pace: str) -> None:
    surface.fill(_PAPER, bar)
    keys_left = bar.right + CELL_WIDTH
    paced, lines = share_bar(bar.width // CELL_WIDTH, hint, pace)
    for block, ink in (_ALWAYS, _EDGE), (paced, _PACE):
        keys_left -= _columns(block) * CELL_WIDTH
        for row, line in enumerate(block):
            surface.blit(letter(line, ink, _PAPER), (keys_left, bar.top + row * CELL_HEIGHT))
    top = bar.centery - len(lines) * CELL_HEIGHT // 2
    for row, line in enumerate(lines):
        surface.blit(letter(line, _INK, _PAPER), (bar.left + CELL_WIDTH, top + row * CELL_HEIGHT))


@lru_cache(maxsize=1)
def _cell_lines(size: tuple[int, int], columns: int, rows: int) -> pygame.Surface:
    width, height = size
    lines = pygame.Surface(size, pygame.SRCALPHA)
    for column in range(columns):
        lines.fill(_CELL_LINE, (math.ceil(column * width / columns), 0, 1, height))
    for row in range(rows):
        lines.fill(_CELL_LINE, (0, math.ceil(row * height / rows), width, 1))
    pygame.draw.rect(lines, _CELL_LINE, lines.get_rect(), 1)
    return lines
