"""NAME.toml beside a listing: how it is best played. No setting bears on files."""

import contextlib
import re
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from gwbasic.devices.disks.hostfiles import replace_file
from gwbasic.devices.input.keys import Key, named_key
from gwbasic.errors import BasicError
from gwbasic.frontends.clicks import ClickRule
from gwbasic.frontends.magnifier import Placement
from gwbasic.frontends.pacing import AUTO, Speed, parse_speed
from gwbasic.images.areas import Area
from gwbasic.session.settings_file import Setup, read_table, settings_path
from gwbasic.support.installation import is_installed

_LONGEST_HINT = 200
_SPEED = re.compile(r"""^[ \t]*["']?speed["']?[ \t]*=[^#\r\n]*[^#\s]""", re.M)

_Reader = Callable[[object], Any]


class Settings(NamedTuple):
    speed: Speed = AUTO
    caps_lock: bool = False
    #: From the text of a pressed key to the key that the program gets.
    keys: Mapping[bytes, Key] = {}
    hint: str = ""
    #: What takes the place of `hint` while the program is in some lines.
    hints: tuple[tuple[range, str], ...] = ()
    magnifier: Placement = Placement()
    click: ClickRule | None = None

    def without_places(self) -> "Settings":
        """Those that also suit another program, such as one that the listing chains to."""
        return self._replace(hints=(), magnifier=Placement(), click=None)

    def remap(self, key: Key, in_line: bool) -> Key:
        """A line that is typed for INPUT needs its digits and arrows as they are."""
        if not in_line and key.text in self.keys:
            return self.keys[key.text]
        if self.caps_lock and len(key.text) == 1:
            return key._replace(text=key.text.upper())
        return key


def load_settings(listing: Path | None, warn: Callable[[str], None]) -> Settings:
    """The settings for a listing. A faulty one is reported and left out."""
    path, table = read_table(listing, warn) if listing else (None, {})
    values = {}
    for name, value in table.items():
        if name in Setup._fields:
            continue
        try:
            if name not in _READERS:
                raise ValueError(f"the settings are {', '.join((*_READERS, *Setup._fields))}")
            values[name] = _READERS[name](value)
        except ValueError as error:
            warn(f"{path}: {name} is ignored: {error}")
    return Settings(**values)


def save_speed(listing: Path, speed: Speed) -> Path:
    """Set `speed` in a listing's settings, and keep all else as it is. Raises ValueError."""
    import tomllib

    try:
        path = settings_path(listing)
        if is_installed(path.resolve()):
            raise ValueError("this listing is part of the product; copy it first")
        old = path.read_bytes().decode("utf-8-sig") if path.exists() else ""
        wanted = tomllib.loads(old) | {"speed": speed.text}
        line, end = f'speed = "{speed.text}"', "\r\n" if "\r\n" in old else "\n"
        # A key under a table may have the same name, so each way is checked by reading it back.
        for new in (_SPEED.sub(line, old, count=1), line + end + old):
            with contextlib.suppress(ValueError):
                if tomllib.loads(new) == wanted:
                    break
        else:
            raise ValueError(f"set it in {path.name} by hand")
        replace_file(path.resolve(), new.encode())
    except BasicError as error:
        raise ValueError(error.detail or str(error)) from None
    except (OSError, RecursionError) as error:
        raise ValueError(str(error)) from None
    return path


def _flag(value: object) -> bool:
    if not isinstance(value, bool):
        raise ValueError("it must be true or false")
    return value


def _keys(value: object) -> dict[bytes, Key]:
    if not isinstance(value, dict) or not all(isinstance(name, str) for name in value.values()):
        raise ValueError('it must be a table with entries such as Up = "W"')
    return {named_key(pressed).text: named_key(given) for pressed, given in value.items()}


def _hint(value: object) -> str:
    if not isinstance(value, str):
        raise ValueError("it must be a string")
    return " ".join(value.split())[:_LONGEST_HINT]


def _hints(value: object) -> tuple[tuple[range, str], ...]:
    if not isinstance(value, dict):
        raise ValueError('it must be a table with entries such as 100-190 = "Space fires."')
    return tuple((_lines(lines), _hint(text)) for lines, text in value.items())


def _lines(value: object) -> range:
    if not (match := re.fullmatch("([0-9]{1,5})(?:-([0-9]{1,5}))?", str(value))):
        raise ValueError(f"{value!r} is not a line or a range of lines, such as 100-190")
    return range(int(match[1]), int(match[2] or match[1]) + 1)


def _numbers(value: object, count: int, least: int = -9999) -> tuple[int, ...]:
    if not (isinstance(value, list) and len(value) == count):
        raise ValueError(f"it must be a list of {count} whole numbers")
    if not all(type(number) is int and least <= number <= 9999 for number in value):
        raise ValueError(f"its numbers must be whole, from {least} to 9999")
    return tuple(value)


def _area(value: object) -> Area:
    """Two corners, as LINE takes them."""
    x1, y1, x2, y2 = _numbers(value, 4, least=0)
    return Area(x1, y1, 1, 1).joined(Area(x2, y2, 1, 1))


def _cursor(value: object) -> tuple[str, ...]:
    names = tuple(str(name).upper() for name in value) if isinstance(value, list) else ()
    if len(names) != 2 or not all(re.fullmatch("[A-Z][A-Z0-9.]*[%!#]?", name) for name in names):
        raise ValueError('it must name two numeric variables, as ["X", "Y"] does')
    return names


def _table(value: object, readers: Mapping[str, _Reader]) -> dict[str, Any]:
    if not isinstance(value, dict) or not value.keys() <= readers.keys():
        raise ValueError(f"it must be a table of {', '.join(readers)}")
    values = {}
    for name, given in value.items():
        try:
            values[name] = readers[name](given)
        except ValueError as error:
            raise ValueError(f"{name}: {error}") from None
    return values


def _magnifier(value: object) -> Placement:
    if isinstance(value, bool):
        return Placement(enabled=value)
    return Placement(**_table(value, {"enabled": _flag, "area": _area, "at": _area}))


def _click(value: object) -> ClickRule:
    values = _table(value, _CLICK_READERS)
    if missing := _CLICK_READERS.keys() - values.keys() - ClickRule._field_defaults.keys():
        raise ValueError(f"it lacks {', '.join(sorted(missing))}")
    return ClickRule(**values)


_CLICK_READERS: dict[str, _Reader] = {
    "lines": _lines,
    "area": _area,
    "cursor": _cursor,
    "origin": lambda value: _numbers(value, 2),
    "park": lambda value: _numbers(value, 2),
    "step": lambda value: _numbers(value, 2, least=1),
    **dict.fromkeys(
        ("left", "right", "up", "down", "set", "clear"), lambda value: named_key(str(value))
    ),
}
_READERS: dict[str, _Reader] = {
    "speed": lambda value: parse_speed(str(value)),
    "caps_lock": _flag,
    "keys": _keys,
    "hint": _hint,
    "hints": _hints,
    "magnifier": _magnifier,
    "click": _click,
}
