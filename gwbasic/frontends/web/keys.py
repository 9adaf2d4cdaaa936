"""From the browser's key events to the PC's keyboard."""

import contextlib
from typing import NamedTuple

from gwbasic.devices.input import keys
from gwbasic.devices.input.keyboard import Keyboard
from gwbasic.frontends.keycodes import modified, text_keys
from gwbasic.support.codepages import CodePage

#: The browser's names that `--keys` does not share.
_NAMES = {
    "ArrowUp": "up",
    "ArrowDown": "down",
    "ArrowLeft": "left",
    "ArrowRight": "right",
    "PageUp": "pgup",
    "PageDown": "pgdn",
    "Escape": "esc",
    "Insert": "ins",
    "Delete": "del",
    "Pause": "break",
    "Cancel": "break",
    " ": "space",
}
#: By the browser's code, the keys whose character does not tell their scan code.
_SCANS = {"ControlLeft": 29, "ControlRight": 29, "ShiftLeft": 42, "ShiftRight": 54}
_SCANS |= {"AltLeft": 56, "CapsLock": 58, "NumLock": 69, "ScrollLock": 70}
_SCANS |= {
    f"Numpad{name}": scan
    for scan, name in enumerate([*"789", "Subtract", *"456", "Add", *"1230", "Decimal"], 71)
}
_RIGHT_SHIFT, _LEFT_SHIFT = 1, 2


class KeyEvent(NamedTuple):
    """As in the browser's KeyboardEvent, `key` is a character or a name, and `code` its place."""

    key: str
    code: str = ""
    down: bool = True
    repeat: bool = False
    shift: bool = False
    ctrl: bool = False
    alt: bool = False
    caps_lock: bool = False
    num_lock: bool = False

    @property
    def name(self) -> str:
        """As in `--keys`, without any modifier."""
        return _NAMES.get(self.key, self.key.lower())

    @property
    def text(self) -> str:
        """The character that it types, if it does."""
        return self.key if len(self.key) == 1 and not (self.ctrl or self.alt) else ""


class PageTypist:
    def __init__(self, keyboard: Keyboard) -> None:
        self._keyboard = keyboard
        self._shifts = 0

    def type(self, event: KeyEvent, page: CodePage) -> None:
        keyboard = self._keyboard
        self._note_modifiers(event)
        with contextlib.suppress(ValueError):
            keyboard.hold(_SCANS.get(event.code) or keys.named_key(event.name).scan, event.down)
        # Repeats that pile up would steer a game long after the key is let go.
        if not event.down or (event.repeat and keyboard.typed):
            return
        name = modified(event.name, event.ctrl, event.alt, event.shift)
        with contextlib.suppress(ValueError):
            for key in text_keys(event.text, page) or [keys.named_key(name)]:
                keyboard.push(key)

    def _note_modifiers(self, event: KeyEvent) -> None:
        """Games take the two Shift keys for flippers."""
        bit = {"ShiftLeft": _LEFT_SHIFT, "ShiftRight": _RIGHT_SHIFT}.get(event.code, 0)
        self._shifts = (self._shifts | bit if event.down else self._shifts & ~bit) * event.shift
        self._keyboard.shift_state = (
            (self._shifts or _LEFT_SHIFT * event.shift)
            | keys.CTRL * event.ctrl
            | keys.ALT * event.alt
            | keys.CAPS_LOCK * event.caps_lock
            | keys.NUM_LOCK * event.num_lock
        )
