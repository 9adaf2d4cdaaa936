"""Brings a text listing into a DOS code page, whatever it was saved as."""

import codecs
import re
import unicodedata
from collections.abc import Callable

from gwbasic.errors import LoadError
from gwbasic.support.codepages import KEPT_UTF8, US, CodePage, pages
from gwbasic.syntax.languages import WINDOWS, foreign_words, sensible

#: Told the file's line and a cause, wherever the reading is in doubt.
Warn = Callable[[int, str], None]

# The pictures that the PC shows for codes 1 to 31, and for 127.
_PICTURES = {US.glyphs[code]: chr(code) for code in (*range(1, 32), 127) if code not in b"\n\r\x1a"}
# What web pages, PDFs and word processors put in place of plain characters.
_TYPOGRAPHY = {
    character: plain
    for characters, plain in (
        ("“”„‟″", '"'),
        ("‘’‚‛′´", "'"),
        ("‐‑‒–—−", "-"),
        ("\u200b\u200c\u200d\u2060\ufeff\xad", ""),
        ("\u2028\u2029\x85", "\n"),
        ("×", "*"),
        ("ˆ", "^"),
        ("β", "ß"),
        ("μ", "µ"),
    )
    for character in characters
} | _PICTURES
_PARTS = re.compile(
    r'(?P<string>"[^"\r\n]*"?|[“„][^"“”\r\n]*[“”"]?)|(?P<data>DATA[^:"“„\r\n]*)'
    r"|(?P<remark>(?:(?<![A-Z])REM(?![A-Z0-9.])|')[^\r\n]*)|[\0- ]+|.",
    re.I | re.S,
)
_FOREIGN = re.compile("[^\0-\x7f]")
_MOST_MISSING = 100
_LINE_END = re.compile(r"\r\n?|\n")
# In Windows-1252 these are accented letters within a word, curly quotes around a string and
# no-break spaces. In code page 437 they are box parts and Greek within a word, and so on.
_LIKE_WINDOWS = re.compile(
    rb"(?<=[A-Za-z])[\xc0-\xc2\xc7-\xcb\xe0\xe2-\xf6\xfa-\xfd](?=[a-z])|(?<=[a-z])\xdf(?=[a-z])"
    rb"|(?<=[a-z]{2})[\xe0\xe7-\xea\xf3](?![A-Za-z0-9\x80-\xff])|(?<=[a-z] )\xe0(?= [a-z]{2})"
    rb"|(?<![a-z])[\xc9\xe4\xe8\xe9\xfc](?=[a-z]{3})|(?<=[a-z])\x92(?=[a-z]{1,2}\b)"
)
_WINDOWS_CODE = re.compile(rb'^[ \t\xa0]*+[0-9]++(?:\xa0|[^"\'\r\n]*[\x93\xa0])', re.M)
_LIKE_DOS = re.compile(
    rb"(?<=[a-z])[\x80-\x90\x93-\x95\x98-\x9a\xa0-\xa5](?=[a-z])|[\xb0-\xdf]{3}|[\x81\x8d\x8f\x90\x9d]"
)
_REMARK = re.compile(rb"REM|DATA", re.I)


def to_code_page(
    data: bytes, given: CodePage | None = None, warn: Warn = lambda row, cause: None
) -> tuple[bytes, CodePage | None]:
    """The listing up to its closing Ctrl+Z, and its page if that is known.

    Unicode is brought into the `given` page, or else into one that holds it. Other bytes stay as
    they are, unless they make more sense in Windows-1252 than in any DOS page.
    """
    if encoding := wide_encoding(data):
        return from_unicode(data.decode(encoding, "replace").partition("\x1a")[0], given, warn)
    data = data.partition(b"\x1a")[0]
    if data.isascii():
        return data, given
    if (text := as_utf8(data)) is not None:
        return from_unicode(text, given, warn)
    if given:
        return data, given
    counts = sensible(foreign_words(data))
    windows_count = counts.pop(WINDOWS)
    best, count = counts.most_common(1)[0]
    signs = [m.end() for m in _WINDOWS_CODE.finditer(data) if not _REMARK.search(m[0])]
    if windows_count > count:
        signs += [m.start() for m in _LIKE_WINDOWS.finditer(data)]
    text = data.decode("cp1252", "replace")
    if len(signs) > len(_LIKE_DOS.findall(data)):
        warn(_row(text, min(signs)), "this looks like Windows-1252, so the file is read as that")
        return from_unicode(text, warn=warn)
    if count > 2 * counts[US.number] + 2 and (first := _FOREIGN.search(text)):
        cause = f"the words look like code page {best}; --codepage {best} shows them so"
        warn(_row(text, first.start()), cause)
    return data, None


def as_utf8(data: bytes) -> str | None:
    if data.startswith(codecs.BOM_UTF8):
        return data.decode("utf-8-sig", "replace")
    try:
        text = data.decode("utf-8")
    except UnicodeError:
        return None
    # Two box parts can happen to be valid UTF-8, for a letter of some other script.
    if re.search(rb"[\x80-\xaf\xe0-\xff]", data):
        return text
    foreign = set(_FOREIGN.findall(text))
    return text if any(each in _TYPOGRAPHY or _holder({each}) for each in foreign) else None


def from_unicode(
    text: str, given: CodePage | None = None, warn: Warn = lambda row, cause: None
) -> tuple[bytes, CodePage | None]:
    """Characters that the page lacks become the nearest that it has, with a warning."""
    if text.isascii():
        return text.encode(), given
    page = _choose_page(unicodedata.normalize("NFC", text), given)
    result = bytearray()
    missing: set[str] = set()
    composed = text if page is KEPT_UTF8 else unicodedata.normalize("NFC", text)
    for match in _PARTS.finditer(composed):
        part = match[0]
        if part.isascii() or (match["remark"] and not _fits(part, page)):
            result += part.encode("utf-8", "replace")
            continue
        for character in _straighten(part, page) if match["string"] else part:
            is_code = not match.lastgroup or (character == "\xa0" and not match["string"])
            if (code := _encoded(character, page, is_code)) is None:
                base = unicodedata.normalize("NFD", character)[0]
                code = base.encode("ascii", "replace")
                if character not in missing:
                    missing.add(character)
                    lack = f"{character!r} (U+{ord(character):04X}) is not in code page"
                    row = _row(composed, match.start())
                    warn(row, f"{lack} {page.number}, so it is read as {code.decode()}")
                if len(missing) > _MOST_MISSING:
                    raise LoadError("this is not a listing: too few of its characters are a PC's")
            result += code
    return bytes(result), page


def _choose_page(text: str, given: CodePage | None) -> CodePage:
    """The page for all of it, or else for all but its remarks, or else for the letters there."""
    running = "".join(match[0] for match in _PARTS.finditer(text) if not match["remark"])
    every, needed = _unusual(text), _unusual(running)
    letters = {character for character in needed if character.isalpha()}
    held = {character for character in needed if _holder({character})}
    if given:
        return given if held or not needed else KEPT_UTF8
    page = _holder(every) or _holder(needed)
    if not page and held and letters <= held:
        page = _holder(held) or _holder(letters)
    return page or KEPT_UTF8


def _unusual(text: str) -> set[str]:
    """The characters that bear on the choice: not ASCII, and not mere typography."""
    characters = set(_FOREIGN.findall(text))
    return {each for each in characters if US.holds(each) or _stand_in(each, US) is None} - {"\xa0"}


def _holder(characters: set[str]) -> CodePage | None:
    text = "".join(characters)
    return next((page for page in pages() if page.holds(text)), None)


def _stand_in(character: str, page: CodePage) -> bytes | None:
    """The plain text that a character was put for, or that means the same."""
    plain = _TYPOGRAPHY.get(character, unicodedata.normalize("NFKC", character))
    return page.encode(plain) if plain != character and page.holds(plain) else None


def _encoded(character: str, page: CodePage, is_code: bool) -> bytes | None:
    """In the code itself, × is an operator even where the page has it."""
    own = page.encode(character, "replace") if page.holds(character) else None
    plain = _stand_in(character, page)
    if is_code and plain is not None and plain.isascii():
        return plain
    return own or plain


def _fits(text: str, page: CodePage) -> bool:
    return all(_encoded(character, page, False) is not None for character in text)


def _straighten(string: str, page: CodePage) -> str:
    """Curly quotes may open and close a string, but inside plain ones they must not end it."""
    if not string.startswith('"'):
        string = re.sub("^.|[“”]$", '"', string)
    elif not string[1:].endswith('"'):
        string = re.sub("[“”„]", '"', string)
    return string if page is KEPT_UTF8 else re.sub("[“”„]", "'", string).replace("\xa0", " ")


def _row(text: str, position: int) -> int:
    return len(_LINE_END.findall(text, 0, position)) + 1


def wide_encoding(data: bytes) -> str:
    """The kind of UTF-16, if it is one. A byte order mark is read as a character."""
    if data[:2] in (b"\xff\xfe", b"\xfe\xff"):
        return "utf-16-le" if data[0] == 0xFF else "utf-16-be"
    start = data[:16]
    if len(start) >= 4 and all(start[::2]) and not any(start[1::2]):
        return "utf-16-le"
    if len(start) >= 4 and all(start[1::2]) and not any(start[::2]):
        return "utf-16-be"
    return ""
