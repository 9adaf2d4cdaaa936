"""From pygame's keyboard events to the PC's keyboard.

Characters come from text events, which follow the host's layout and its dead keys. Key events
give the rest.
"""

import contextlib
import sys

import pygame

from gwbasic.devices.input import keys
from gwbasic.devices.input.keyboard import Keyboard
from gwbasic.frontends.keycodes import key_named, modified, text_keys
from gwbasic.support.codepages import CodePage

_NAMES = {
    pygame.K_RETURN: "enter",
    pygame.K_KP_ENTER: "enter",
    pygame.K_ESCAPE: "esc",
    pygame.K_TAB: "tab",
    pygame.K_BACKSPACE: "backspace",
    pygame.K_UP: "up",
    pygame.K_DOWN: "down",
    pygame.K_LEFT: "left",
    pygame.K_RIGHT: "right",
    pygame.K_HOME: "home",
    pygame.K_END: "end",
    pygame.K_PAGEUP: "pgup",
    pygame.K_PAGEDOWN: "pgdn",
    pygame.K_INSERT: "ins",
    pygame.K_DELETE: "del",
    pygame.K_PAUSE: "break",
    pygame.K_SCROLLLOCK: "break",  # Where Break was on the first keyboards.
} | {pygame.K_F1 + n: f"f{n + 1}" for n in range(10)}
_KEYPAD = {
    pygame.K_KP7: "home",
    pygame.K_KP8: "up",
    pygame.K_KP9: "pgup",
    pygame.K_KP4: "left",
    pygame.K_KP6: "right",
    pygame.K_KP1: "end",
    pygame.K_KP2: "down",
    pygame.K_KP3: "pgdn",
    pygame.K_KP0: "ins",
    pygame.K_KP_PERIOD: "del",
}
_OTHER_SCANS = {
    pygame.K_LCTRL: 29,
    pygame.K_RCTRL: 29,
    pygame.K_LSHIFT: 42,
    pygame.K_RSHIFT: 54,
    pygame.K_LALT: 56,
    pygame.K_RALT: 56,
    pygame.K_CAPSLOCK: 58,
    pygame.K_NUMLOCK: 69,
    pygame.K_SCROLLLOCK: 70,
    pygame.K_KP_MINUS: 74,
    pygame.K_KP5: 76,
    pygame.K_KP_PLUS: 78,
}
_SHIFT_BITS = {
    pygame.KMOD_RSHIFT: 1,
    pygame.KMOD_LSHIFT: 2,
    pygame.KMOD_CTRL: keys.CTRL,
    pygame.KMOD_LALT: keys.ALT,
    pygame.KMOD_NUM: keys.NUM_LOCK,
    pygame.KMOD_CAPS: keys.CAPS_LOCK,
}
_FIRST_LETTER = 4  # SDL's scan code for the A of a US keyboard.


def character_of(event: pygame.event.Event) -> str:
    """The ASCII character on a key. In a layout with other letters it goes by its place."""
    if 32 <= event.key < 127:
        return chr(event.key)
    place = getattr(event, "scancode", 0) - _FIRST_LETTER
    return chr(ord("a") + place) if 0 <= place < 26 else ""


def is_alt_graph(modifiers: int) -> bool:
    """Right Alt chooses characters. Windows reports it together with Ctrl."""
    return bool(modifiers & (pygame.KMOD_RALT | pygame.KMOD_MODE))


def _modifiers(event: pygame.event.Event) -> int:
    """A Mac has no Num Lock, and its keypad always gives digits."""
    return int(event.mod | (pygame.KMOD_NUM if sys.platform == "darwin" else 0))


class Typist:
    def __init__(self, keyboard: Keyboard) -> None:
        self.keyboard = keyboard
        self._held: set[int] = set()
        self._wants_text = True

    def key_down(self, event: pygame.event.Event) -> None:
        repeated = event.key in self._held
        if repeated and not pygame.key.get_pressed()[event.key]:
            return  # pygame's timer repeats a released key for as long as nobody takes events.
        self._note(event, down=True)
        # Repeats that pile up would steer a game long after the key is let go.
        self._wants_text = not (repeated and self.keyboard.typed)
        if self._wants_text and (key := _key_for(event)):
            self.keyboard.push(key)
            self._wants_text = False

    def key_up(self, event: pygame.event.Event) -> None:
        self._note(event, down=False)
        self._wants_text = True

    def swallow_text(self) -> None:
        """The key that has gone down was a hotkey, so the text that may follow is not typed."""
        self._wants_text = False

    def text(self, text: str, page: CodePage) -> None:
        if self._wants_text:
            for key in text_keys(text, page):
                self.keyboard.push(key)

    def _note(self, event: pygame.event.Event, down: bool) -> None:
        (self._held.add if down else self._held.discard)(event.key)
        held = _modifiers(event)
        self.keyboard.shift_state = sum(bit for mod, bit in _SHIFT_BITS.items() if held & mod)
        name = _NAMES.get(event.key) or _KEYPAD.get(event.key) or character_of(event)
        with contextlib.suppress(ValueError):
            self.keyboard.hold(_OTHER_SCANS.get(event.key) or keys.named_key(name).scan, down)


def _key_for(event: pygame.event.Event) -> keys.Key | None:
    """The key, unless it is one that a text event brings."""
    held = 0 if is_alt_graph(event.mod) else event.mod
    ctrl, alt = held & pygame.KMOD_CTRL, held & pygame.KMOD_LALT
    name = _NAMES.get(event.key)
    if event.key in _KEYPAD and (ctrl or alt or not _modifiers(event) & pygame.KMOD_NUM):
        name = _KEYPAD[event.key]
    if not name and (ctrl or alt):
        name = character_of(event)
    return key_named(modified(name, ctrl, alt, held & pygame.KMOD_SHIFT)) if name else None
