"""The terminal: its keys, its menu, and when it repaints."""

import contextlib
import os
import sys
import textwrap
import time
from collections.abc import Callable

from gwbasic.devices.sound.speaker import BEEP, Tone
from gwbasic.devices.video.render import signature
from gwbasic.errors import EndOfInput, Quit
from gwbasic.frontends.frontend import Frontend
from gwbasic.frontends.key_stick import KeyStick
from gwbasic.frontends.keycodes import TerminalKeys, terminal_keys
from gwbasic.frontends.messages import tell
from gwbasic.frontends.screen_view import ScreenView
from gwbasic.frontends.settings import Settings
from gwbasic.frontends.stdin import Stdin, is_terminal
from gwbasic.frontends.stream import write_stdout
from gwbasic.frontends.terminal import ansi
from gwbasic.frontends.terminal.blocks import Blocks
from gwbasic.frontends.terminal.cells import CellScreen, TerminalCell, text_picture
from gwbasic.frontends.view import Closed, Unavailable
from gwbasic.support.codepages import US

MENU_KEY = "\x1d"  # Ctrl+], as in telnet.
MENU = "q quit  p pause  +/- speed  k keep it  i/o zoom  arrows pan  s screenshot  Esc"
RUSH_KEY = "\x1c"  # Ctrl+\.
#: A terminal does not tell when a key comes up. It is up if it has not repeated for this long.
_FIRST_REPEAT, _NEXT_REPEAT = 0.6, 0.15
_STICK_KEYS = {" ": "space", "\t": "tab"}
#: An Esc that nothing follows for this long is the Esc key.
_ESCAPE_SECONDS = 0.05
_PAN = 0.25
_NOTE = (255, 255, 85)


class Terminal(ScreenView):
    saving_keys = "k in the menu"
    frame_seconds = 1 / 30

    def __init__(self, frontend: Frontend, settings: Settings) -> None:
        """Raises Unavailable."""
        self._stdin = Stdin()
        if not is_terminal(sys.stdout):
            raise Unavailable("the output is not a terminal")
        if os.environ.get("TERM") == "dumb":
            raise Unavailable("the terminal cannot move its cursor (TERM is dumb)")
        super().__init__(frontend, settings)
        self._true_colour = os.environ.get("COLORTERM") in ("truecolor", "24bit")
        self._keys = TerminalKeys()
        self._typed_at = self._rush_ends = 0.0
        self._told: set[str] = set()
        self._blocks = Blocks()
        self._picture = CellScreen([])
        self._size = (0, 0)
        self._shown: object = None
        self._in_menu = self._was_running = False
        self._notices: list[str] = []
        viewport = self._blocks.viewport
        #: These leave the menu open, as they are wanted several times over.
        self._adjustments: dict[str, Callable[[], None]] = {
            "+": lambda: self.change_speed(faster=True),
            "=": lambda: self.change_speed(faster=True),
            "-": lambda: self.change_speed(faster=False),
            "i": lambda: self._blocks.zoom_in(self.devices.display.mode),
            "o": lambda: viewport.zoom_at(0.5, 0.5, 0.5),
            "left": lambda: viewport.pan(-_PAN, 0),
            "right": lambda: viewport.pan(_PAN, 0),
            "up": lambda: viewport.pan(0, -_PAN),
            "down": lambda: viewport.pan(0, _PAN),
        }
        self.devices.speaker.listener = self._ring

    def __enter__(self) -> None:
        short = " A full screen needs 25 rows." if _terminal_size()[1] < 25 else ""
        self.say(f"Ctrl+] opens the menu. SYSTEM quits.{short}", 3)
        if sys.platform == "win32":
            from gwbasic.frontends.windows_console import allow_escape_sequences

            allow_escape_sequences()
        self._stdin.set_mode("raw")
        write_stdout(ansi.ENTER)

    def wants_prompt(self) -> bool:
        return not self._stdin.ended

    def listen(self, seconds: float) -> None:
        if self._stdin.ended:
            time.sleep(seconds)
        if len(self.devices.keyboard.typed) > 100_000:  # A pipe can wait.
            time.sleep(seconds)
            return
        if text := self._stdin.read(seconds, self.devices.codepage):
            self._typed_at = time.perf_counter()
        if text or time.perf_counter() - self._typed_at > _ESCAPE_SECONDS:
            for name in self._keys.feed(text):
                self._press(name)

    def show_frame(self, now: float) -> None:
        self.rush(now < self._rush_ends)
        self.stick.update()
        self._paint()

    def request_key(self, seconds: float) -> None:
        if seconds and self._stdin.ended and not self._keys.pending:
            raise EndOfInput
        super().request_key(seconds)

    def notice(self, text: str) -> None:
        self._notices.append(text)
        self.say(text)

    def close(self) -> None:
        self._stdin.set_mode("lines")
        with contextlib.suppress(Quit):  # The terminal has hung up.
            write_stdout(ansi.LEAVE)
        for text in self._notices:
            tell(text)

    def _ring(self, tone: Tone) -> None:
        if tone == BEEP:
            write_stdout("\a")

    def _press(self, name: str) -> None:
        in_menu, self._in_menu = self._in_menu, False
        self.say("", 0)  # It may hide a row that the user needs.
        if in_menu and name != MENU_KEY:
            self._choose(name.lower())
        elif name == MENU_KEY and not in_menu:
            self._in_menu = True
        elif name == RUSH_KEY and not in_menu and not self.devices.editor.reading:
            now = time.perf_counter()
            self._rush_ends = now + (_NEXT_REPEAT if now < self._rush_ends else _FIRST_REPEAT)
        else:
            self.stick.press(button := _STICK_KEYS.get(name, name))
            self.stick.release(button)
            for key in terminal_keys(name, self.devices.codepage):
                self.devices.keyboard.push(key)

    def _choose(self, name: str) -> None:
        if name in self._adjustments:
            self._in_menu = True
            self._adjustments[name]()
        elif name == "p":
            self.toggle_pause()
        elif name == "k":
            self.save_speed()
        elif name == "s":
            self.save_screenshot()
        elif name == "q":
            raise Closed

    def _status(self, has_room: bool) -> list[str]:
        """Notes on the stick and the pace. Where they would hide the screen, each is said once."""
        notes = [KeyStick.HINT] if self.stick.is_in_use and self.session.running else []
        if pace := self.held_pace():
            notes.append(f"Speed {pace}: Ctrl+] and then + or -. Hold Ctrl+\\ for max.")
        if not has_room and not self.message() and not self._told.issuperset(notes):
            self._told.update(notes)
            self.say(" ".join(notes))
        return notes if has_room else []

    def _paint(self) -> None:
        display, size = self.devices.display, _terminal_size()
        if self._was_running and not self.session.running and self.machine.control.in_program:
            self.say(self.hint())  # There is no row to spare for a hint that stays.
        self._was_running = self.session.running
        status = self._status(has_room=display.mode.is_text and size[1] > display.mode.rows + 3)
        notes = (*status, self.message(), MENU if self._in_menu else "")
        in_view = self._blocks.viewport.area(display.mode.width, display.mode.height)
        state = signature(display), size, notes, in_view
        if state == self._shown:
            return
        self._shown = state
        if size != self._size:
            self._size, self._picture = size, CellScreen([])
        if display.mode.is_text:
            picture = text_picture(display, *size, self.devices.console.keys_shown)
        else:
            picture = self._blocks.picture(display, *size)
        picture = picture.framed(*size)
        _annotate(picture, notes, *size)
        write_stdout(ansi.update(self._picture, picture, self._true_colour))
        self._picture = picture


def _annotate(picture: CellScreen, notes: tuple[str, ...], width: int, height: int) -> None:
    """Put notes on the last rows."""
    lines = [line for note in notes for line in textwrap.wrap(note, width)][:height]
    for row, line in zip(picture.rows[height - len(lines) :], lines, strict=True):
        row[: len(line)] = [
            TerminalCell(glyph, paper=_NOTE) for glyph in US.to_glyphs(US.from_glyphs(line))
        ]


def _terminal_size() -> tuple[int, int]:
    try:
        columns, rows = os.get_terminal_size(sys.stdout.fileno())
    except OSError:
        columns = rows = 0
    return columns or 80, rows or 25
