"""The mouse: it zooms, pans, scrolls, selects text, clicks cells and is the light pen."""

import math

import pygame

from gwbasic.devices.input.mouse import LEFT, MIDDLE, RIGHT
from gwbasic.frontends.clicks import Stroke
from gwbasic.frontends.debugger.panel.view import PanelView
from gwbasic.frontends.window.clipboard import Selection
from gwbasic.frontends.window.painter import Painter

_ZOOM_STEP = 1.4
_BUTTONS = {pygame.BUTTON_LEFT: LEFT, pygame.BUTTON_RIGHT: RIGHT, pygame.BUTTON_MIDDLE: MIDDLE}
_WHEEL_ROWS = 3


class Mouse:
    def __init__(self, view: PanelView, painter: Painter) -> None:
        self.selection: Selection | None = None
        self._painter = painter
        self._view = view
        self._pen = view.devices.pen
        self._driver = view.devices.mouse
        self._stroke: Stroke | None = None
        self._position = (0, 0)
        self._dragging = False
        self._anchor: int | None = None

    def is_the_programs(self, event: pygame.event.Event) -> bool:
        """Whether the buttons go to the mouse driver. Shift takes them back."""
        is_shifted = event.mod & pygame.KMOD_SHIFT
        return self._driver.in_use and self._view.session.running and not is_shifted

    def handle(self, event: pygame.event.Event) -> None:
        painter = self._painter
        if event.type == pygame.MOUSEWHEEL:
            self._turn(max(-8, min(getattr(event, "precise_y", event.y), 8)), event.mod)
        elif event.type == pygame.MOUSEMOTION:
            self._move(event.pos)
        elif event.type == pygame.MOUSEBUTTONDOWN and event.button <= pygame.BUTTON_RIGHT:
            self._move(event.pos)
            self.selection = None
            if self.is_the_programs(event):
                if painter.picture.collidepoint(event.pos):
                    self._driver.press(_BUTTONS[event.button], True)
            elif event.button == pygame.BUTTON_RIGHT or event.mod & pygame.KMOD_SHIFT:
                self._anchor = self._cell()
            elif painter.picture.collidepoint(event.pos):
                if event.button == pygame.BUTTON_LEFT:
                    self._stroke = self._view.click(painter.pixel_at(event.pos))
                self._dragging = not self._stroke
                self._pen.press(event.button == pygame.BUTTON_LEFT)
        elif event.type == pygame.MOUSEBUTTONUP and event.button <= pygame.BUTTON_RIGHT:
            self._dragging, self._anchor, self._stroke = False, None, None
            self._pen.press(False)
            self._driver.press(_BUTTONS[event.button], False)

    def _turn(self, steps: float, held: int) -> None:
        viewport, scrollback = self._painter.viewport, self._view.scrollback
        zooms = viewport.zoom > 1 or held & pygame.KMOD_CTRL
        if zooms or not scrollback.wants_wheel:
            viewport.zoom_at(*self._painter.fraction_at(self._position), _ZOOM_STEP**steps)
        else:
            self.selection = None
            scrollback.scroll(math.ceil(abs(steps) * _WHEEL_ROWS) * (1 if steps > 0 else -1))

    def _move(self, position: tuple[int, int]) -> None:
        painter = self._painter
        (x, y), self._position = self._position, position
        if self._dragging:
            width, height = painter.picture.size
            painter.viewport.pan((x - position[0]) / width, (y - position[1]) / height)
        if self._anchor is not None:
            self.selection = Selection(self._anchor, self._cell())
        if self._stroke:
            self._stroke.touch(painter.pixel_at(position))
        for pointer in (self._pen, self._driver):
            pointer.move(*painter.pixel_at(position))

    def _cell(self) -> int:
        mode = self._pen.display.mode
        x, y = self._painter.pixel_at(self._position, magnified=False)
        return y // mode.cell_height * mode.columns + x // 8
