"""The window: its events, its hotkeys, and when it repaints."""

import os
import sys
from collections.abc import Callable
from pathlib import Path

import pygame

from gwbasic.devices.video.render import render, signature
from gwbasic.errors import LoadError, Quit
from gwbasic.frontends.debugger.panel.controller import PanelController
from gwbasic.frontends.debugger.panel.view import PanelView
from gwbasic.frontends.frontend import Frontend
from gwbasic.frontends.messages import harmless, tell
from gwbasic.frontends.screen_view import blinking
from gwbasic.frontends.settings import Settings
from gwbasic.frontends.view import Closed
from gwbasic.frontends.window import clipboard
from gwbasic.frontends.window.desktop import DesktopWindow
from gwbasic.frontends.window.gamepads import Gamepads
from gwbasic.frontends.window.keys import Typist, character_of, is_alt_graph
from gwbasic.frontends.window.mouse import Mouse
from gwbasic.frontends.window.painter import HINT_HEIGHT, Captions, Painter
from gwbasic.frontends.window.panel import DebugPanel
from gwbasic.frontends.window.sound import Sound

HELP = (
    "Wheel, drag           Zoom at the pointer, pan",
    "Wheel, Shift+PgUp     Scroll text back (Ctrl+wheel zooms)",
    "Ctrl+Shift+Z          Zoom out fully",
    "Ctrl+Shift+L          Magnifier off and on",
    "Alt+Enter             Full screen",
    "Pause, Ctrl+Shift+P   Pause and go on",
    "Ctrl+Shift+Up, Down   Faster, slower",
    "Hold Right Ctrl       Full speed",
    "Ctrl+Shift+K          Keep this speed for the listing",
    "Ctrl+Shift+S          Save a screenshot",
    "Ctrl+Shift+M          Sound off and on",
    "Shift+drag            Select text",
    "Ctrl+Shift+C, V       Copy, paste",
    "Middle click, Ctrl+V  Paste",
    "Ctrl+C, Ctrl+Break    Break into the program",
    "F12                   Debugger",
    "F11, Ctrl+Shift+H     This help",
)
_RETURN = "Shift+PgDn goes down, and any other key returns."
_PAGE_ROWS = {pygame.K_PAGEUP: 23, pygame.K_PAGEDOWN: -23}
_FAULT_SECONDS = 8
#: The first PCs had no such key. A Mac's keyboard may have only the second.
_RUSH_KEYS = (pygame.K_RCTRL, pygame.K_RGUI)
_REPAINT_EVENTS = (pygame.WINDOWEXPOSED, pygame.WINDOWSIZECHANGED, pygame.VIDEORESIZE)
_ENTER_KEYS = (pygame.K_RETURN, pygame.K_KP_ENTER)


class Window(PanelView):
    saving_keys = "Ctrl+Shift+K"

    def __init__(self, frontend: Frontend, settings: Settings) -> None:
        """Raises Unavailable."""
        listing = frontend.session.path
        name = f"{harmless(listing.name)} - " if listing else ""
        title = f"{name}GW-BASIC (F11 for help)"
        self._desktop = DesktopWindow(title, HINT_HEIGHT, self._rescue)
        super().__init__(frontend, settings)
        self._side: DebugPanel | None = None
        self.painter = Painter()
        self.sound = Sound()
        self._typist = Typist(self.devices.keyboard)
        self._mouse = Mouse(self, self.painter)
        self._gamepads = Gamepads(self.devices.joystick)
        self._helping = self._is_replaced = False
        self._toggles_full_screen = False
        self._exposed = True
        self._shown: object = None
        self._hotkeys: dict[str | int, Callable[[], None]] = {
            "c": self._copy,
            "h": self._toggle_help,
            "k": self.save_speed,
            "l": self.toggle_magnifier,
            "m": self._toggle_mute,
            "p": self.toggle_pause,
            "s": self.save_screenshot,
            "v": self._paste,
            "z": self.painter.viewport.reset,
            pygame.K_UP: lambda: self.change_speed(faster=True),
            pygame.K_DOWN: lambda: self.change_speed(faster=False),
        }
        self.devices.speaker.listener = self.sound.play

    def show_panel(self, panel: PanelController | None) -> None:
        super().show_panel(panel)
        old, self._side = self._side, DebugPanel(self.painter, panel) if panel else None
        self._exposed = True
        self._desktop.widen((self._side.width if self._side else 0) - (old.width if old else 0))

    def show_frame(self, now: float) -> None:
        """Events are taken only here: pygame's wait for one polls a thousand times a second."""
        held = pygame.key.get_mods()
        for event in pygame.event.get():
            # A click does not tell of Ctrl or Shift, and by now they may be up again.
            event.mod = held = getattr(event, "mod", held)
            self._handle(event)
        if self._desktop.is_gone:
            raise Closed
        self.stick.update()
        self._paint(now)

    def notice(self, text: str) -> None:
        super().notice(text)
        self.say(text)

    def close(self) -> None:
        self.devices.speaker.listener = None
        self.sound.close()
        self._desktop.close(keep_open=self._is_replaced)

    def _rescue(self) -> None:
        """The desktop has gone. Xlib ends the process if this returns, so all is closed here."""
        try:
            tell("the connection to the desktop is lost")
            self.frontend.safekeeper.finish()
            self.frontend.safekeeper.flush()
            self.frontend.wind_up()
        finally:
            os._exit(1)

    def _paint(self, now: float) -> None:
        surface, display = self._desktop.surface, self.scrollback.display()
        room = surface.get_rect()
        exposed, self._exposed = self._exposed, False
        changed = []
        if self._side:
            room.width -= min(self._side.width, room.width * 2 // 3)
            area = pygame.Rect(room.right, 0, surface.get_width() - room.width, room.height)
            surface.set_clip(area)
            if self._side.draw(surface, area, exposed):
                changed.append(area)
            surface.set_clip(None)
        cursor, blink = blinking(display, now)
        overlay = self._overlay()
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

    def _overlay(self) -> Captions:
        hint = self.hint()
        if back := self.scrollback.back:
            hint = f"Scrolled back by {back} of {self.scrollback.kept} rows. {_RETURN}"
        elif self.scrollback.kept and not self.session.running:
            hint += " Shift+PgUp scrolls back."
        keys = HELP if self._helping else ()
        return Captions(self.message(), keys, hint, self.lens(), self.held_pace())

    def _handle(self, event: pygame.event.Event) -> None:
        if event.type == pygame.QUIT:
            raise Closed
        if event.type == pygame.DROPFILE:
            self._run_dropped(Path(event.file))
        if event.type in _REPAINT_EVENTS:
            self._exposed = True
        if event.type == pygame.KEYUP:
            self.stick.release(pygame.key.name(event.key))
        if event.type in (pygame.KEYDOWN, pygame.KEYUP):
            # With another key it is only a Ctrl.
            self.rush(event.type == pygame.KEYDOWN and event.key in _RUSH_KEYS)
        if self._side and self._side.handle(event):
            return
        typed = self.devices.keyboard.typed
        waiting = len(typed)
        self._dispatch(event)
        if len(typed) > waiting:
            self.scrollback.reset()

    def _dispatch(self, event: pygame.event.Event) -> None:
        if event.type == pygame.KEYDOWN:
            if action := self._hotkey(event):
                self._typist.swallow_text()
                action()
            else:
                self._typist.key_down(event)
                self.stick.press(pygame.key.name(event.key))
        elif event.type == pygame.KEYUP:
            self._typist.key_up(event)
            if self._toggles_full_screen and event.key in _ENTER_KEYS:
                self._toggles_full_screen, self._exposed = False, True
                self._desktop.toggle_full_screen()
        elif event.type == pygame.TEXTINPUT:
            self._typist.text(event.text, self.devices.codepage)
        elif (
            event.type == pygame.MOUSEBUTTONDOWN
            and event.button == pygame.BUTTON_MIDDLE
            and not self._mouse.is_the_programs(event)
        ):
            self._paste_selection()
        else:
            self._mouse.handle(event)
            self._gamepads.handle(event)
            self.stick.stands_in = not self._gamepads.has_first

    def _hotkey(self, event: pygame.event.Event) -> Callable[[], None] | None:
        """No PC told Ctrl+Shift from Ctrl, or had F11, so no program waits for these keys."""
        ctrl = event.mod & pygame.KMOD_CTRL and not is_alt_graph(event.mod)
        shift, command = event.mod & pygame.KMOD_SHIFT, event.mod & pygame.KMOD_GUI
        if command and not shift and sys.platform == "darwin" and character_of(event) in ("h", "m"):
            return None  # The system's Hide and Minimise.
        if (ctrl and shift) or command:
            return self._hotkeys.get(character_of(event) or event.key)
        is_paste = (ctrl and character_of(event) == "v") or (shift and event.key == pygame.K_INSERT)
        if is_paste and self.devices.editor.reading:  # Else a program may want the key.
            return self._paste
        if shift and event.key in _PAGE_ROWS and self.scrollback.kept:
            return lambda: self.scrollback.scroll(_PAGE_ROWS[event.key])
        if event.key in _ENTER_KEYS and event.mod & pygame.KMOD_ALT:
            return self._ask_for_full_screen
        if event.key == pygame.K_F11 or (self._helping and event.key == pygame.K_ESCAPE):
            return self._toggle_help
        if event.key == pygame.K_PAUSE and not ctrl:
            return self.toggle_pause
        return self.ask_for_panel if event.key == pygame.K_F12 else None

    def _run_dropped(self, path: Path) -> None:
        """A file that cannot be loaded leaves the present program running."""
        if not self.frontend.take_dropped:
            return
        try:
            self.frontend.take_dropped(path)
        except (LoadError, Quit) as error:
            self.say(harmless(str(error).partition("\n")[0]), _FAULT_SECONDS)
            return
        pygame.event.clear(pygame.DROPFILE)  # Of several files, the first is run.
        self.show_panel(None)
        self._is_replaced = True
        raise Closed

    def _toggle_help(self) -> None:
        self._helping = not self._helping

    def _toggle_mute(self) -> None:
        self.sound.toggle_mute()
        self.say("Sound off" if self.sound.muted else "Sound on")

    def _ask_for_full_screen(self) -> None:
        # It waits for the key to come up, which a new window would take for another press.
        self._toggles_full_screen = True

    def _copy(self) -> None:
        display = self.scrollback.display()
        selection = self._mouse.selection or clipboard.Selection(0, len(display.visible.chars) - 1)
        self._mouse.selection = None
        try:
            clipboard.copy(selection.text(display))
            self.say("Copied")
        except pygame.error as error:
            self.say(f"Cannot copy: {error}")

    def _paste_selection(self) -> None:
        """As on X11: what is selected, here or in another window, comes before the clipboard."""
        own, self._mouse.selection = self._mouse.selection, None
        self._paste(own.text(self.scrollback.display()) if own else clipboard.primary_selection())

    def _paste(self, text: str = "") -> None:
        try:
            self.paste(text or clipboard.paste())
        except pygame.error as error:
            self.say(f"Cannot paste: {error}")
