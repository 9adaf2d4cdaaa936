"""DOS file names, and how they stand for the host's."""

import re
from collections.abc import Iterable
from itertools import count

from gwbasic.errors import BasicError, Error

#: Names that mean a device in every folder and with any extension, on DOS and on Windows.
RESERVED = frozenset(
    ["CON", "NUL", "PRN", "AUX", *(f"{port}{n}" for port in ("COM", "LPT") for n in range(1, 10))]
)

_STEM, _EXTENSION = 8, 3
_FORBIDDEN = '"*:<>?|'


def is_device(name: bytes) -> bool:
    """Whether it starts with one of GW-BASIC's own devices."""
    return bool(re.match(rb"(?i)(SCRN|CONS|KYBD|LPT[123]|COM[12]|CAS1):", name))


def checked(name: bytes) -> bytes:
    """What GW-BASIC asks of a file's name as soon as it has read it."""
    if not name or 0 in name:
        raise BasicError(Error.BAD_FILE_NUMBER, "this is not the name of a file or a device")
    return name


def split(name: str) -> tuple[str, str]:
    """A name's stem and extension."""
    stem, dot, extension = name.rpartition(".")
    return (stem, extension) if dot else (name, "")


def _join(stem: str, extension: str) -> str:
    return f"{stem}.{extension}" if extension else stem


def _upper(name: str) -> str:
    # Letters beyond ASCII stay, since the code page lacks most of their capitals.
    return name.encode("cp437", "replace").upper().decode("cp437")


def tidy(name: str) -> str:
    """One part of a path, without the padding that FILES shows. Raises Bad file name."""
    stem, extension = (part.strip(" ") for part in split(name))
    # A leading dot is no DOS name, and marks the host's settings, such as .profile and .git.
    if (
        not stem
        or stem[0] == "."
        or stem.partition(".")[0].upper() in RESERVED
        or any(character < " " or character in _FORBIDDEN for character in name)
    ):
        raise BasicError(Error.BAD_FILE_NAME)
    return _join(stem, extension)


def stored(name: str, default_extension: str = "") -> str:
    """The name that a new file gets: in capitals, and cut to 8.3 wherever DOS would cut it.

    GW-BASIC refuses a long stem before an extension. That is kept whole, so that it cannot
    fall on another file.
    """
    stem, extension = split(_upper(name))
    if extension and (len(stem) > _STEM or "." in stem):
        return _join(stem, extension)
    return _join(stem[:_STEM], extension[:_EXTENSION] or default_extension)


def short_names(names: Iterable[str]) -> dict[str, str]:
    """An 8.3 name for each of a folder's names, such as LONGNA~1.TXT where it has none."""
    shown: dict[str, str] = {}
    long = []
    for name in sorted(names):
        short = _upper(name)
        if re.fullmatch(r"[^.?]{1,8}(\.[^.?]{1,3})?", short) and short not in shown:
            shown[short] = name
        else:
            long.append(name)
    numbers: dict[tuple[str, str], count[int]] = {}
    for name in long:
        stem, extension = (re.sub(r"[^\w$-]", "", part) for part in split(_upper(name)))
        for number in numbers.setdefault((stem[:6], extension[:_EXTENSION]), count(1)):
            tail = f"~{number}"
            short = _join(stem[: _STEM - len(tail)] + tail, extension[:_EXTENSION])
            if short not in shown:
                shown[short] = name
                break
    return shown


def has_wildcard(name: str) -> bool:
    return "*" in name or "?" in name


def matches(pattern: str, name: str) -> bool:
    """DOS wildcards: `*` is the rest of the stem or extension, and `?` one character or none."""
    for wanted, part in zip(split(pattern.casefold()), split(name.casefold()), strict=True):
        wanted, star, _ = wanted.strip(" ").partition("*")
        if len(part) > len(wanted) and not star:
            return False
        if any(w not in ("?", p) for w, p in zip(wanted, part.ljust(len(wanted)), strict=False)):
            return False
    return True
