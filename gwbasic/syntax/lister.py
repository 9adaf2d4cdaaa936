"""Turns tokenised bytes back into text, as LIST does."""

import re
from collections.abc import Iterator

from gwbasic.numbers.text import format_literal
from gwbasic.syntax import constants
from gwbasic.syntax.keywords import WORDS, data_end

_PART = re.compile(
    rb'(?P<text>"[^"]*"?)'
    rb"|(?P<remark>:\x8f\xd9|\x8f)"
    rb"|(?P<data>\x84)"
    rb"|(?P<constant>" + constants.PATTERN + rb")"
    rb"|(?P<word>:\xa1|\xb1\xe9|[\xfd-\xff].|[\x80-\xfc])"
    rb"|[A-Za-z0-9.]+|.",
    re.S,
)
_LISTED = {token: word.encode() for token, word in WORDS.items()} | {
    b":\x8f\xd9": b"'",
    b":\xa1": b"ELSE",
    b"\xb1\xe9": b"WHILE",
}
# What follows these words is written right against them.
_OPEN_ENDED = (b"FN", b"USR", b"TAB(", b"SPC(")


def parts(code: bytes) -> Iterator[tuple[int, bytes]]:
    """The text bit by bit, each with its position in the stored form."""
    position, after_word, after_name, after_constant = 0, False, False, False
    while match := _PART.match(code, position):
        kind, text = match.lastgroup, match[0]
        reserved = kind in ("word", "remark", "data")
        if kind == "constant":
            text = _constant(text)
        elif reserved:
            text = _LISTED.get(text, b"?")
        name = kind is None and (text[:1].isalnum() or text[:1] == b".")
        # Words that would run together when read again get a space between them.
        if reserved and text[:1].isalpha():
            if after_word or (after_name and not (after_constant and text == b"ELSE")):
                yield position, b" "
        elif after_word and (name or kind == "constant"):
            yield position, b" "
        yield position, text
        after_word = reserved and text[:1].isalpha() and text not in _OPEN_ENDED
        after_constant = kind == "constant"
        after_name = name or after_constant
        position = match.end()
        if kind in ("remark", "data"):
            end = data_end(code, position) if kind == "data" else len(code)
            yield position, code[position:end]
            position, after_word = end, False


def _constant(constant: bytes) -> bytes:
    unsigned = int.from_bytes(constant[1:], "little")
    if constant[0] == constants.OCTAL:
        return b"&O%o" % unsigned
    if constant[0] == constants.HEX:
        return b"&H%X" % unsigned
    if constant[0] in (constants.LINE, constants.POINTER):
        return b"%d" % unsigned
    return format_literal(*constants.decode(constant))
