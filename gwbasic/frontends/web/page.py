"""The page as a view: what it shows, and what its keys, pointer and buttons do."""

from __future__ import annotations

import time
from collections.abc import Callable
from typing import TYPE_CHECKING

from gwbasic.devices.input.mouse import LEFT, MIDDLE, RIGHT
from gwbasic.devices.video.render import render, screen_text, signature
from gwbasic.frontends.clicks import Stroke
from gwbasic.frontends.debugger.panel.view import PanelView
from gwbasic.frontends.frontend import Frontend
from gwbasic.frontends.magnifier import Lens
from gwbasic.frontends.screen_view import blinking
from gwbasic.frontends.settings import Settings
from gwbasic.frontends.web.keys import KeyEvent, PageTypist
from gwbasic.frontends.web.link import Link, Message
from gwbasic.frontends.web.sound import PageSound
from gwbasic.syntax import formats

if TYPE_CHECKING:
    from gwbasic.frontends.debugger.panel.controller import PanelController

_NOTICE_SECONDS = 8
_PAGE_ROWS = {"pgup": 23, "pgdn": -23}
#: With Ctrl and Shift, as in the window. The browser keeps most letters for itself.
_HOTKEYS = {"up": "faster", "down": "slower", "l": "magnifier"}
#: In the order of the bits of a PointerEvent's `buttons`.
_MOUSE_BUTTONS = (LEFT, RIGHT, MIDDLE)
#: While the program runs, the panel is brought up to date this often.
_PANEL_SECONDS = 0.2
#: The panel's names for keys, where `--keys` has others.
_EDITS = {"esc": "escape", "del": "delete", "pgup": "page up", "pgdn": "page down"}


class WebPage(PanelView):
    def __init__(
        self,
        frontend: Frontend,
        settings: Settings,
        link: Link,
        on_frame: Callable[[], None],
        on_open: Callable[[Message], None],
    ) -> None:
        """`on_open` gets a request for another program, and may raise Closed."""
        super().__init__(frontend, settings)
        self._link, self._on_frame = link, on_frame
        self._panel_size = (0, 0)
        self._typist = PageTypist(self.devices.keyboard)
        self._sound = PageSound(link)
        self._stroke: Stroke | None = None
        self._lens: Lens | None = None
        self._shown: object = None
        self._said: object = None
        self._inbox: list[Message] = []
        self._listened_at = 0.0
        self._handlers: dict[str, Callable[[Message], object]] = {
            "key": lambda message: self._key(KeyEvent(**message)),
            "paste": lambda message: self._paste(message["text"]),
            "pointer": self._point,
            "scroll": lambda message: self.scrollback.scroll(-message["amount"]),
            "panel": self._point_at_panel,
            "button": lambda message: self._buttons[message["name"]](),
            "open": on_open,
        }
        self._buttons: dict[str, Callable[[], None]] = {
            "debug": lambda: self._key(KeyEvent("F12")),
            "pause": self.toggle_pause,
            "faster": lambda: self.change_speed(faster=True),
            "slower": lambda: self.change_speed(faster=False),
            "magnifier": self.toggle_magnifier,
            "share": self._share,
        }
        self.devices.speaker.listener = self._sound.play

    def listen(self, seconds: float) -> None:
        if seconds or time.perf_counter() - self._listened_at > self.frame_seconds:
            self._inbox += self._link.receive(seconds)
            self._listened_at = time.perf_counter()

    def show_frame(self, now: float) -> None:
        while self._inbox:
            message = self._inbox.pop(0)
            self._handlers[message.pop("kind")](message)
        self.stick.update()
        self._sound.feed()
        self._paint(now)
        self._on_frame()

    def show_panel(self, panel: PanelController | None) -> None:
        super().show_panel(panel)
        self._panel_size = (0, 0)
        if panel:
            self._link.send("panel", rows=[])  # The page opens it, and answers with its size.
        else:
            self._link.send("close-panel")

    def notice(self, text: str) -> None:
        self.say(text, _NOTICE_SECONDS)

    def close(self) -> None:
        self.show_panel(None)
        self._paint(0)

    def _paint(self, now: float) -> None:
        display = self.scrollback.display()
        cursor, blink = blinking(display, now)
        self._lens = lens = self.lens()
        if (state := (signature(display), cursor, blink, lens)) != self._shown:
            self._shown = state
            picture = render(display, cursor, blink)._asdict()
            self._link.send("frame", **picture, lens=lens or (), text=screen_text(display))
        said = {"hint": self.hint(), "message": self.message(), "pace": self.held_pace()}
        if said != self._said:
            self._said = said
            self._link.send("status", **said)
        if self.panel and all(self._panel_size) and self.panel.is_due(_PANEL_SECONDS):
            from gwbasic.frontends.debugger.panel.colours import ink_and_paper

            rows = [
                [(cell.column, cell.text, *ink_and_paper(cell)) for cell in cells]
                for cells in self.panel.layout.lay_out(*self._panel_size)
            ]
            self._link.send("panel", rows=rows)

    def _key(self, event: KeyEvent) -> None:
        self.rush(event.down and event.code == "ControlRight")
        name, is_hotkey = _EDITS.get(event.name, event.name), event.ctrl and event.shift
        if not event.down:
            self.stick.release(event.name)
        elif self.panel and self.panel.take_key(name, event.shift, is_hotkey):
            return self.panel.insert(event.text)
        elif action := self._hotkey(event):
            return action()
        elif event.key != "Shift":
            self.stick.press(event.name)
            self.scrollback.reset()
        self._typist.type(event, self.devices.codepage)

    def _hotkey(self, event: KeyEvent) -> Callable[[], None] | None:
        if event.ctrl and event.shift and event.name in _HOTKEYS:
            return self._buttons[_HOTKEYS[event.name]]
        if event.shift and event.name in _PAGE_ROWS and self.scrollback.kept:
            return lambda: self.scrollback.scroll(_PAGE_ROWS[event.name])
        if event.key == "Pause" and not event.ctrl:
            return self.toggle_pause
        return self.ask_for_panel if event.key == "F12" else None

    def _paste(self, text: str) -> None:
        if self.panel and not self.panel.layout.busy:
            self.panel.insert(" ".join(text.splitlines()))
        else:
            self.paste(text)

    def _point_at_panel(self, message: Message) -> None:
        if not self.panel:
            return
        cell, self.panel.stale = (message["column"], message["row"]), True
        if message["action"] == "size":
            self._panel_size = cell
        elif message["action"] == "scroll":
            self.panel.layout.scroll(*cell, message["amount"])
        else:
            self.panel.click(*cell, message["action"] == "right")

    def _point(self, message: Message) -> None:
        """`x` and `y` are fractions of the picture."""
        devices, action = self.devices, message["action"]
        mode = devices.display.mode
        x = min(max(message["x"] * mode.width, 0), mode.width - 1)
        y = min(max(message["y"] * mode.height, 0), mode.height - 1)
        pixel = self._lens.pixel_at(x, y) if self._lens else (int(x), int(y))
        devices.pen.move(*pixel)
        devices.mouse.move(*pixel)
        for bit, button in enumerate(_MOUSE_BUTTONS):
            devices.mouse.press(button, bool(message["buttons"] >> bit & 1))
        if action == "down" and message["ctrl"] and self.panel:
            self.panel.find_drawer(*pixel)
        elif action != "move":
            self._stroke = self.click(pixel) if action == "down" else None
            devices.pen.press(action == "down")
        elif self._stroke:
            self._stroke.touch(pixel)

    def _share(self) -> None:
        listing = formats.write(self.machine.program.lines(), formats.TEXT)
        self._link.send("listing", data=listing)
