"""Turns the text of a line into GW-BASIC's tokenised bytes."""

import re
from collections.abc import Iterator
from functools import lru_cache

from gwbasic.numbers.kinds import Kind
from gwbasic.numbers.scanning import scan_number
from gwbasic.syntax import constants
from gwbasic.syntax.keywords import TAKE_LINE_NUMBERS, TOKENS, UNRESERVED, data_end

MAX_LINE_NUMBER = 65529
MAX_LINE_LENGTH = 255
BLANKS = b" \t\n"

_WORD = re.compile(rb"[A-Z][A-Z0-9.]*")
_DOLLAR = re.compile(rb"\$(?![A-Z0-9.])|\(")
# ANSI allows spaces in GO TO and GO SUB; these are the spellings that GW-BASIC takes.
_GO = re.compile(rb"GO (?:(TO)(?![A-Z0-9.])|[ \t\n]+(TO)|(SUB))")
# The usual word, to which no special rule applies.
_PLAIN_WORD = re.compile(rf"(?!GO |FN|USR|{'|'.join(UNRESERVED)})[A-Z][A-Z0-9.]*+(?![$(])".encode())
_STRING = re.compile(rb'"[^"]*"?')
_OPENING = re.compile(rb"(?:^|:|THEN|ELSE)[ \t\n]*\Z")
_NO_ASSIGNMENT = re.compile(rb"(?![ \t\n]*(?:[=%!#$]|[(\[][^:]*=))")
_DIGIT = re.compile(rb"[ \t\n]*([0-9])")
# The usual number, which is told at once: under 30000, and with nothing that could go on with it.
_SMALL = re.compile(rb"(?:[12][0-9]{4}|[0-9]{1,4})(?![ \t\n]*[0-9.%!#DdEe])")
_SMALL_LINE = re.compile(rb"(?:[1-5][0-9]{4}|[0-9]{1,4})(?![ \t\n]*[0-9])")
_STORED = {word.encode(): token for word, token in TOKENS.items()} | {
    b"ELSE": b":" + TOKENS["ELSE"],
    b"WHILE": TOKENS["WHILE"] + TOKENS["+"],
    b"'": b":" + TOKENS["REM"] + TOKENS["'"],
    b"?": TOKENS["PRINT"],
}
_SIGNS = {sign: _STORED.get(sign, sign) for sign in map(str.encode, "=<>+-*/\\^(),;:$%")}

# What digits are stored as, which depends on what came before them.
_NUMBERS, _LINE_NUMBERS, _CHARACTERS = range(3)


def split_line_number(text: bytes) -> tuple[int | None, int]:
    """The number that a line starts with, if any, and where its statements begin."""
    if not _DIGIT.match(text):
        return None, 0
    number, end = _line_number(text, 0)
    # LIST puts this space back, on every line but line 0.
    return number, end + (number > 0 and text[end : end + 1] == b" ")


def tokenise(text: bytes, overflows: list[int] | None = None) -> bytes:
    """The stored form of a line's statements. `overflows` gets where a constant is too large."""
    return b"".join([code for _, code in parts(text, overflows)])


def parts(text: bytes, overflows: list[int] | None = None) -> Iterator[tuple[int, bytes]]:
    """The stored form bit by bit, each with its position in the text."""
    text = text.partition(b"\0")[0]
    upper = text.upper()
    position, digits = 0, _NUMBERS
    while position < len(text):
        character, end = upper[position : position + 1], position + 1
        code = character
        if character == b" ":
            pass
        elif character in _SIGNS:
            code = _SIGNS[character]
            if character == b":" or digits == _CHARACTERS:
                digits = _NUMBERS
        elif character.isalpha() or character in b"?'":
            word, end, reserved = _word(upper, position)
            if not reserved:
                code, digits = word, _CHARACTERS
            else:
                code = _STORED[word]
                digits = _LINE_NUMBERS if word.decode() in TAKE_LINE_NUMBERS else _NUMBERS
                if word in (b"REM", b"'", b"DATA"):
                    yield position, code
                    position = end
                    end = data_end(text, position) if word == b"DATA" else len(text)
                    code = text[position:end]
        elif character == b'"':
            end = _end(_STRING, text, position)
            code = text[position:end]
        elif character.isdigit() and digits == _LINE_NUMBERS:
            number, end = _line_number(text, position)
            code = constants.word(constants.LINE, number)
        elif character.isdigit() or character == b".":
            if digits == _NUMBERS:
                code, end = _number(text, position, overflows)
        elif character >= b"\x80":
            code = b""
        else:
            if digits == _CHARACTERS:
                digits = _NUMBERS
            if character == b"&":
                code, end = _number(text, position, overflows)
            elif character < b" " and character not in BLANKS:
                code = b" "
        yield position, code
        position = end


def _end(pattern: re.Pattern[bytes], text: bytes, position: int) -> int:
    match = pattern.match(text, position)
    return match.end() if match else position + 1


def _word(upper: bytes, start: int) -> tuple[bytes, int, bool]:
    """The word at `start`, where it ends, and whether it is reserved."""
    if plain := _PLAIN_WORD.match(upper, start):
        return plain[0], plain.end(), plain[0] in _STORED
    if go := _GO.match(upper, start):
        return b"GO" + (go[1] or go[2] or go[3]), go.end(), True
    end = _end(_WORD, upper, start)
    if _DOLLAR.match(upper, end) and upper[start : end + 1] in _STORED:
        end += 1
    word = upper[start:end]
    if word.startswith((b"FN", b"USR")):
        prefix = b"FN" if word[0] == ord("F") else b"USR"
        return prefix, start + len(prefix), True
    if word.decode() in UNRESERVED:
        is_statement = _OPENING.search(upper, 0, start) and _NO_ASSIGNMENT.match(upper, end)
        return word, end, bool(is_statement)
    return word, end, word in _STORED


def _line_number(text: bytes, position: int) -> tuple[int, int]:
    if plain := _SMALL_LINE.match(text, position):
        return int(plain[0]), plain.end()
    number = 0
    while number <= MAX_LINE_NUMBER // 10 and (digit := _DIGIT.match(text, position)):
        number, position = number * 10 + int(digit[1]), digit.end()
    return number, position


@lru_cache(1000)
def _small(digits: bytes) -> bytes:
    return constants.encode(Kind.INTEGER, int(digits))


def _number(text: bytes, start: int, overflows: list[int] | None) -> tuple[bytes, int]:
    if plain := _SMALL.match(text, start):
        return _small(plain[0]), plain.end()
    kind, value, end, overflow = scan_number(text, start)
    if overflow and overflows is not None:
        overflows.append(start)
    written = text[start:end].rstrip(BLANKS)
    if not written.startswith(b"&"):
        return constants.encode(kind, value), start + max(1, len(written))
    # Unlike a decimal number, an octal one takes the blanks after it.
    is_hex = written[1:].lstrip(BLANKS)[:1] in (b"H", b"h")
    return constants.word(constants.HEX if is_hex else constants.OCTAL, int(value)), end
