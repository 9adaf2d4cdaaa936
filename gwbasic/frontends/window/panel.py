"""The debugger's panel in the window: its pixels and its events."""

import pygame

from gwbasic.frontends.debugger.panel import layout
from gwbasic.frontends.debugger.panel.colours import COLOURS, ink_and_paper
from gwbasic.frontends.debugger.panel.controller import PanelController
from gwbasic.frontends.window.keys import is_alt_graph
from gwbasic.frontends.window.lettering import CELL_HEIGHT, CELL_WIDTH, letter
from gwbasic.frontends.window.painter import Painter

_COLUMNS = 72
#: From this height of the window on, the lettering is doubled.
_TALL = 1300
#: While the program runs, the panel is brought up to date this often.
_REFRESH = 0.1
_WHEEL_ROWS = 3
_MOUSE = (pygame.MOUSEBUTTONDOWN, pygame.MOUSEMOTION)


class DebugPanel:
    def __init__(self, painter: Painter, controller: PanelController) -> None:
        self._painter = painter
        self._controller = controller
        self._scale = 1 + (pygame.display.get_window_size()[1] >= _TALL)
        #: The pixels that it would like. The window grows by as many, if the desktop has room.
        self.width = _COLUMNS * CELL_WIDTH * self._scale
        self._area = pygame.Rect(0, 0, 0, 0)
        self._pointer = (0, 0)
        self._drawn: list[list[layout.PanelCell]] = []

    def handle(self, event: pygame.event.Event) -> bool:
        """See an event before the window does. True keeps it."""
        controller = self._controller
        if event.type in _MOUSE:
            self._pointer = event.pos
        if event.type == pygame.KEYDOWN:
            return self._key(event)
        if event.type == pygame.TEXTINPUT and not controller.layout.busy:
            controller.insert(event.text)
            return True
        if event.type == pygame.MOUSEBUTTONDOWN:
            return self._click(event.button, event.mod)
        if event.type == pygame.MOUSEWHEEL and self._area.collidepoint(self._pointer):
            controller.layout.scroll(*self._cell(), -_WHEEL_ROWS * event.y)
            controller.stale = True
            return True
        return False

    def draw(self, surface: pygame.Surface, area: pygame.Rect, exposed: bool) -> bool:
        """Draw if something is new or `exposed` is set, and say if so."""
        controller = self._controller
        if exposed or area != self._area:
            self._area, self._drawn, controller.stale = area, [], True
            surface.fill(COLOURS[layout.BUTTON], area)
        if not controller.is_due(_REFRESH):
            return False
        width, height = CELL_WIDTH * self._scale, CELL_HEIGHT * self._scale
        rows = controller.layout.lay_out(area.width // width, area.height // height)
        for number, cells in enumerate(rows):
            if [cells] != self._drawn[number : number + 1]:
                for cell in cells:
                    place = area.left + cell.column * width, area.top + number * height
                    surface.blit(letter(cell.text, *ink_and_paper(cell), self._scale), place)
        changed, self._drawn = rows != self._drawn, rows
        return changed

    def _cell(self) -> tuple[int, int]:
        x, y = self._pointer[0] - self._area.left, self._pointer[1] - self._area.top
        return x // (CELL_WIDTH * self._scale), y // (CELL_HEIGHT * self._scale)

    def _key(self, event: pygame.event.Event) -> bool:
        held = 0 if is_alt_graph(event.mod) else event.mod
        shift, ctrl = bool(event.mod & pygame.KMOD_SHIFT), held & pygame.KMOD_CTRL
        is_hotkey = bool(held & (pygame.KMOD_LALT | pygame.KMOD_GUI) or (shift and ctrl))
        return self._controller.take_key(pygame.key.name(event.key), shift, is_hotkey)

    def _click(self, button: int, held: int) -> bool:
        if self._area.collidepoint(self._pointer):
            if button in (pygame.BUTTON_LEFT, pygame.BUTTON_RIGHT):
                self._controller.click(*self._cell(), button == pygame.BUTTON_RIGHT)
            return True
        is_asking = button == pygame.BUTTON_LEFT and held & pygame.KMOD_CTRL
        if is_asking and self._painter.picture.collidepoint(self._pointer):
            self._controller.find_drawer(*self._painter.pixel_at(self._pointer))
            return True
        return False
