"""Numbers to text as PRINT and LIST show them, and text to numbers."""

import re
from collections.abc import Callable
from typing import Any, NamedTuple

from gwbasic.errors import BasicError, Error
from gwbasic.numbers import decimal, double, single
from gwbasic.numbers.kinds import Kind, NumberFault, wrap
from gwbasic.support.marks import pure


@pure
def single_text(x: float) -> bytes:
    """STR$: the number after a space or a minus sign."""
    if -1e6 < x < 1e6 and not x % 1.0:
        return b"% d" % int(x)
    scaled, exponent = decimal.bracket_single(abs(x))
    if -decimal.SINGLE_DIGITS < exponent < 0:
        # A short cut for the usual fraction.
        text = b"% d" % int(-scaled - 0.5 if x < 0 else scaled + 0.5)
        return text[:exponent] + (b"." + text[exponent:]).rstrip(b"0.")
    return _laid_out(x < 0, decimal.round_single(scaled, 0), exponent, decimal.SINGLE_DIGITS, b"E")


@pure
def double_text(d: int) -> bytes:
    if not d:
        return b" 0"
    scaled, exponent = decimal.bracket_double(abs(d))
    return _laid_out(d < 0, decimal.round_double(scaled, 0), exponent, decimal.DOUBLE_DIGITS, b"D")


@pure
def integer_text(n: int) -> bytes:
    return b"% d" % n


TEXTS: dict[Kind, Callable[[Any], bytes]] = {
    Kind.INTEGER: integer_text,
    Kind.SINGLE: single_text,
    Kind.DOUBLE: double_text,
}


def format_number(kind: Kind, value: Any) -> bytes:
    return TEXTS[kind](value)


@pure
def _laid_out(negative: bool, number: int, exponent: int, precision: int, letter: bytes) -> bytes:
    digits, sign = (b"%d" % number).rstrip(b"0"), b"-" if negative else b" "
    point = precision + exponent
    if exponent > 0 or len(digits) - point > precision:
        mantissa = digits[:1] + b"." + digits[1:] if len(digits) > 1 else digits
        return b"%b%b%b%+03d" % (sign, mantissa, letter, point - 1)
    if point >= len(digits):
        return sign + digits.ljust(point, b"0")
    if point > 0:
        return sign + digits[:point] + b"." + digits[point:]
    return sign + b"." + b"0" * -point + digits


def format_literal(kind: Kind, value: Any) -> bytes:
    """A constant as LIST shows it: with ! or # unless its spelling tells its type."""
    text = format_number(kind, value).lstrip()
    if kind == Kind.DOUBLE and b"D" not in text:
        return text + b"#"
    if kind == Kind.SINGLE and b"E" not in text and b"." not in text:
        return text + b"!"
    return text


class Scanned(NamedTuple):
    """A number read from text. `end` is the index of the first byte that is no part of it.

    With `overflow` the value is the largest of its kind, and the caller owes the warning.
    """

    kind: Kind
    value: Any
    end: int
    overflow: bool = False


_BLANKS = b" \t\n"
# GW-BASIC's reader takes these bytes for constants of a tokenised line, and loses its number.
_CONSTANT_TOKENS = (b"\x1c", b"\x1d", b"\x1f")
_UNUSUAL = b"".join((b"+&%!#DEde", _BLANKS, *_CONSTANT_TOKENS))
# An E before L or Q begins ELSE or EQV.
_DECIMAL = re.compile(
    rb"""[ \t\n]* ([+-]?) ([\d \t\n]*) (?:\.([\d \t\n]*))?
    (?: ([%!\#]) | (D|E(?![ \t\n]*[LQ])) [ \t\n]* ([+-]?) ([\d \t\n]*) )?""",
    re.VERBOSE | re.IGNORECASE,
)
_RADIX = re.compile(rb"[ \t\n]*&[ \t\n]*(?:H([\dA-F]*)|O?([\d \t\n]*))", re.IGNORECASE)


@pure
def plain_decimal(text: bytes) -> tuple[bool, int]:
    """A short cut: whether this is just a few digits, with a sign and a point, and its double."""
    text = text.strip(b" ")
    negative = text.startswith(b"-")
    first, point = int(negative), text.find(b".")
    digits = text[first:] if point < 0 else text[first:point] + text[point + 1 :]
    if len(digits) > decimal.DOUBLE_DIGITS or not digits.isdigit():
        return False, 0
    d = decimal.scale(double.from_int(int(digits)), 0 if point < 0 else point + 1 - len(text))
    return d != 0 or not negative, -d if negative else d


@pure
def leading_decimal(text: bytes) -> tuple[bool, int]:
    """The same for text that goes on, or that has no number at all, if that is just as plain."""
    rest = text.lstrip(b" -.0123456789")
    if rest and rest[0] in _UNUSUAL:
        return False, 0
    numeral = text[: len(text) - len(rest)].strip(b" ")
    return plain_decimal(numeral) if numeral else (True, 0)


def scan_number(text: bytes, start: int = 0, as_double: bool = False) -> Scanned:
    """Read as much of a number as there is; nothing at all reads as zero.

    Blanks before, inside and after the number are skipped. The spelling decides the type, but with
    `as_double` only ! or & gives anything other than a double.
    """
    if radix := _RADIX.match(text, start):
        return _scan_radix(radix)
    match = _DECIMAL.match(text, start)
    assert match
    sign, whole, fraction, suffix, letter, exponent_sign, exponent = match.groups(b"")
    if as_double and text.startswith(_CONSTANT_TOKENS, match.end()) and not suffix:
        return Scanned(Kind.DOUBLE, 0, match.end())
    fraction = fraction.translate(None, _BLANKS)
    digits = (whole.translate(None, _BLANKS) + fraction).lstrip(b"0")
    negative = sign == b"-"
    if suffix == b"!":
        kind = Kind.SINGLE
    elif as_double or suffix == b"#" or letter in (b"D", b"d") or len(digits) > 7:
        kind = Kind.DOUBLE
    else:
        kind = Kind.SINGLE
        number = int(digits or 0)
        if match[3] is None and not letter and number < 32768 + negative:
            return Scanned(Kind.INTEGER, -number if negative else number, match.end())
    power = int(exponent.translate(None, _BLANKS).lstrip(b"0")[:5] or 0)
    power = (-power if exponent_sign == b"-" else power) - len(fraction)
    d, overflow = _accumulate(digits)
    value: float
    try:
        if kind == Kind.DOUBLE:
            value = _times_ten_to(d, power)
        else:
            value = double.to_single(_times_ten_to(double.from_single(double.to_single(d)), power))
    except NumberFault:
        value, overflow = double.MAX if kind == Kind.DOUBLE else single.MAX, True
    return Scanned(kind, -value if negative else value, match.end(), overflow)


def _accumulate(digits: bytes) -> tuple[int, bool]:
    """The digits as a whole double, and whether that overflowed."""
    # Sixteen digits always fit; each further one is rounded twice as it joins them.
    d = double.from_int(int(digits[:16] or 0))
    try:
        for digit in digits[16:]:
            d = double.add(decimal.scale(d, 1), double.from_int(digit - ord("0")))
    except NumberFault:
        return double.MAX, True
    return d, False


def _times_ten_to(d: int, power: int) -> int:
    if power < -76 or not d:
        return 0
    if power < -38:
        return decimal.scale(decimal.scale(d, power + 38), -38)
    if power > 38:
        raise NumberFault(Error.OVERFLOW, double.MAX)
    return decimal.scale(d, power)


def _scan_radix(match: re.Match[bytes]) -> Scanned:
    if match[1] is not None:
        number = int(match[1] or b"0", 16)
    else:
        digits = match[2].translate(None, _BLANKS)
        octal = re.split(b"[89]", digits)[0]
        number = int(octal or b"0", 8)
        if octal != digits and number <= 0xFFFF:
            raise BasicError(Error.SYNTAX_ERROR)
    if number > 0xFFFF or len(match[1] or b"") > 4:
        raise BasicError(Error.OVERFLOW)
    return Scanned(Kind.INTEGER, wrap(number), match.end())
