"""The window: its events, its hotkeys, and when it repaints."""

from __future__ import annotations

import os
import time
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

import pygame

from gwbasic.devices.video.render import has_blinking, render, signature
from gwbasic.errors import Quit
from gwbasic.frontends.keycodes import text_keys
from gwbasic.frontends.messages import harmless
from gwbasic.frontends.screen_view import ScreenView
from gwbasic.frontends.settings import Settings
from gwbasic.frontends.view import Unavailable
from gwbasic.frontends.window import NO_DESKTOP, clipboard
from gwbasic.frontends.window.gamepads import Gamepads
from gwbasic.frontends.window.keys import Typist, character_of, is_alt_graph
from gwbasic.frontends.window.lettering import letter
from gwbasic.frontends.window.mouse import Mouse
from gwbasic.frontends.window.painter import HINT_HEIGHT, Overlay, Painter
from gwbasic.frontends.window.panel import Panel
from gwbasic.frontends.window.sound import Sound

if TYPE_CHECKING:
    from gwbasic.frontends.frontend import Frontend

HELP = (
    "Wheel, drag           Zoom at the pointer, pan",
    "Ctrl+Shift+Z          Zoom out fully",
    "Alt+Enter             Full screen",
    "Pause, Ctrl+Shift+P   Pause and go on",
    "Ctrl+Shift+Up, Down   Faster, slower",
    "Ctrl+Shift+S          Save a screenshot",
    "Ctrl+Shift+M          Sound off and on",
    "Shift+drag            Select text",
    "Ctrl+Shift+C, V       Copy, paste",
    "Ctrl+C, Ctrl+Break    Break into the program",
    "F12                   Debugger",
    "F11, Ctrl+Shift+H     This help",
)
_FRAME = 1 / 60
_CURSOR_PHASE, _BLINK_PHASE = 0.23, 0.46
#: Room for a title bar and a task bar.
_DESKTOP_MARGIN = 80
_REPAINT_EVENTS = (pygame.WINDOWEXPOSED, pygame.WINDOWSIZECHANGED, pygame.VIDEORESIZE)
_NO_WINDOW_DRIVERS = ("offscreen", "dummy", "evdev")


class Window(ScreenView):
    def __init__(self, frontend: Frontend, listing: Path | None, settings: Settings) -> None:
        """Raises Unavailable."""
        self._desktop = _open(listing, HINT_HEIGHT if settings.hint else 0)
        super().__init__(frontend, listing, settings)
        #: What F12 does, if a panel has not taken the key.
        self.on_debug: Callable[[], None] | None = None
        self.panel: Panel | None = None
        self.painter = Painter(settings.hint)
        self.sound = Sound()
        self._typist = Typist(self.machine.keyboard)
        self._mouse = Mouse(self.painter, self.machine.pen)
        self._gamepads = Gamepads(self.machine.joystick)
        self._helping = False
        self._windowed_size: tuple[int, int] | None = None
        self._exposed = True
        self._shown: object = None
        self._next_frame = 0.0
        self._hotkeys: dict[str | int, Callable[[], None]] = {
            "c": self._copy,
            "h": self._toggle_help,
            "m": self._toggle_mute,
            "p": self.toggle_pause,
            "s": self.save_screenshot,
            "v": self._paste,
            "z": self.painter.viewport.reset,
            pygame.K_UP: lambda: self.change_speed(faster=True),
            pygame.K_DOWN: lambda: self.change_speed(faster=False),
        }
        self.machine.speaker.listener = self.sound.play

    def set_panel(self, panel: Panel | None) -> None:
        """Show a panel to the right of the BASIC screen, or none."""
        growth = (panel.width if panel else 0) - (self.panel.width if self.panel else 0)
        self.panel = panel
        self._exposed = True
        if growth and not self._windowed_size:
            width, height = pygame.display.get_surface().get_size()
            width = min(max(width + growth, height * 4 // 3 if growth < 0 else 0), self._desktop[0])
            pygame.display.set_mode((width, height), pygame.RESIZABLE)

    def refresh(self) -> None:
        began = time.monotonic()
        if began < self._next_frame:
            return
        for event in pygame.event.get():
            self._handle(event)
        self._paint(began)
        # However dear a frame is, the program keeps most of the time.
        self._next_frame = began + max(_FRAME, 3 * (time.monotonic() - began))

    def wait(self, seconds: float) -> None:
        # pygame's own wait for an event polls a thousand times a second.
        time.sleep(max(0, min(seconds, self._next_frame - time.monotonic())))

    def notice(self, text: str) -> None:
        super().notice(text)
        self.say(text)

    def close(self) -> None:
        self.machine.speaker.listener = None
        self.sound.close()
        pygame.quit()

    def _paint(self, now: float) -> None:
        surface, display = pygame.display.get_surface(), self.machine.display
        room = surface.get_rect()
        exposed, self._exposed = self._exposed, False
        changed = []
        if self.panel:
            room.width -= min(self.panel.width, room.width * 2 // 3)
            area = pygame.Rect(room.right, 0, surface.get_width() - room.width, room.height)
            surface.set_clip(area)
            if self.panel.draw(surface, area, exposed):
                changed.append(area)
            surface.set_clip(None)
        cursor = bool(display.cursor_cell()) and now / _CURSOR_PHASE % 2 < 1
        blink = now / _BLINK_PHASE % 2 < 1 and has_blinking(display)
        overlay = Overlay(self.message, HELP if self._helping else ())
        selection = self._mouse.selection
        in_view = self.painter.viewport.area(display.mode.width, display.mode.height)
        state = signature(display), cursor, blink, overlay, selection, in_view
        if exposed or state != self._shown:
            self._shown = state
            frame = render(display, cursor, blink)
            if selection:
                frame = selection.marked(display, frame)
            changed.append(self.painter.paint(surface, room, frame, overlay, exposed))
        if changed:
            pygame.display.update(changed)

    def _handle(self, event: pygame.event.Event) -> None:
        if event.type == pygame.QUIT:
            raise Quit(0)
        if event.type in _REPAINT_EVENTS:
            self._exposed = True
        if self.panel and self.panel.handle(event):
            return
        if event.type == pygame.KEYDOWN:
            if action := self._hotkey(event):
                self._typist.swallow_text()
                action()
            else:
                self._typist.key_down(event)
        elif event.type == pygame.KEYUP:
            self._typist.key_up(event)
        elif event.type == pygame.TEXTINPUT:
            self._typist.text(event.text)
        else:
            self._mouse.handle(event)
            self._gamepads.handle(event)

    def _hotkey(self, event: pygame.event.Event) -> Callable[[], None] | None:
        """No PC told Ctrl+Shift from Ctrl, or had F11, so no program waits for these keys."""
        ctrl = event.mod & pygame.KMOD_CTRL and not is_alt_graph(event.mod)
        if (ctrl and event.mod & pygame.KMOD_SHIFT) or event.mod & pygame.KMOD_GUI:
            return self._hotkeys.get(character_of(event) or event.key)
        if event.key in (pygame.K_RETURN, pygame.K_KP_ENTER) and event.mod & pygame.KMOD_ALT:
            return self._toggle_full_screen
        if event.key == pygame.K_F11 or (self._helping and event.key == pygame.K_ESCAPE):
            return self._toggle_help
        if event.key == pygame.K_PAUSE and not ctrl:
            return self.toggle_pause
        return self.on_debug if event.key == pygame.K_F12 else None

    def _toggle_help(self) -> None:
        self._helping = not self._helping

    def _toggle_mute(self) -> None:
        self.sound.toggle_mute()
        self.say("Sound off" if self.sound.muted else "Sound on")

    def _toggle_full_screen(self) -> None:
        size, self._windowed_size = self._windowed_size, None
        if size:
            pygame.display.set_mode(size, pygame.RESIZABLE)
        else:
            self._windowed_size = pygame.display.get_surface().get_size()
            pygame.display.set_mode(self._desktop, pygame.FULLSCREEN)
        self._exposed = True

    def _copy(self) -> None:
        display = self.machine.display
        selection = self._mouse.selection or clipboard.Selection(0, len(display.visible.chars) - 1)
        self._mouse.selection = None
        try:
            clipboard.copy(selection.text(display))
            self.say("Copied")
        except pygame.error as error:
            self.say(f"Cannot copy: {error}")

    def _paste(self) -> None:
        try:
            self.machine.keyboard.typed.extend(text_keys(clipboard.paste()))
        except pygame.error as error:
            self.say(f"Cannot paste: {error}")


def _open(listing: Path | None, extra_height: int) -> tuple[int, int]:
    """Open the largest window that keeps pixels even, and return the desktop's size."""
    try:
        pygame.display.init()
        driver = pygame.display.get_driver()
        if driver in _NO_WINDOW_DRIVERS and not os.environ.get("SDL_VIDEODRIVER"):
            raise pygame.error("the display does not answer")
        desktop = pygame.display.get_desktop_sizes()[0]
        steps = min(desktop[0] // 320, (desktop[1] - _DESKTOP_MARGIN - extra_height) // 240)
        steps = max(2, steps - steps % 2 if steps > 4 else steps)
        name = f"{harmless(listing.name)} - " if listing else ""
        pygame.display.set_caption(f"{name}GW-BASIC (F11 for help)")
        icon = pygame.Surface((32, 32))
        icon.blit(letter("Ok", (255, 255, 255), (0, 0, 170), 2), (0, 0))
        pygame.display.set_icon(icon)
        pygame.display.set_mode((320 * steps, 240 * steps + extra_height), pygame.RESIZABLE)
    except pygame.error as error:
        pygame.quit()
        raise Unavailable(f"{NO_DESKTOP} ({error})") from None
    pygame.key.set_repeat(300, 33)
    pygame.key.start_text_input()
    return desktop
