"""Text to numbers, for the tokeniser, VAL, READ and INPUT."""

from typing import Any, NamedTuple

from gwbasic.errors import BasicError, Error
from gwbasic.numbers import decimal, double, single
from gwbasic.numbers.kinds import Kind, NumberFault, wrap
from gwbasic.support.marks import pure

_BLANKS = b" \t\n"
_DIGITS = b"0123456789" + _BLANKS
_HEX_DIGITS = b"0123456789ABCDEFabcdef"
# GW-BASIC's reader takes these bytes for constants of a tokenised line, and loses its number.
_CONSTANT_TOKENS = b"\x1c\x1d\x1f"
_STARTS = _DIGITS + b".-+&%!#DEde"
_LARGEST_SINGLE = double.from_single(single.MAX)


class Scanned(NamedTuple):
    """A number read from text. `end` is the index of the first byte that is no part of it.

    With `overflow` the value is the largest of its kind, and the caller owes the warning.
    """

    kind: Kind
    value: Any
    end: int
    overflow: bool = False


def scan_number(text: bytes, start: int = 0, as_double: bool = False) -> Scanned:
    """What `scan` finds at `start`, as a value of its own kind."""
    kind, number, rest, overflow = scan(text[start:], as_double)
    value: float = double.to_int(number) if kind is Kind.INTEGER else number
    if kind is Kind.SINGLE:  # Its zero has a sign, which MKS$ shows.
        size = double.to_single(abs(number))
        value = -size if text[start:].lstrip(_BLANKS).startswith(b"-") else size
    return Scanned(kind, value, len(text) - len(rest), overflow)


@pure
def scan(text: bytes, as_double: bool) -> tuple[Kind, int, bytes, bool]:
    """A number's kind, its value as a double, the text after it, and whether it is too large.

    Blanks before, inside and after it are skipped, and nothing at all reads as zero. The spelling
    decides the kind, but with `as_double` only ! or & gives anything other than a double.
    """
    text = text.lstrip(_BLANKS)
    if not text or text[0] not in _STARTS:
        return Kind.DOUBLE if as_double else Kind.INTEGER, 0, text, False
    if text[:1] == b"&":
        word, text = _hex_or_octal(text[1:].lstrip(_BLANKS))
        return Kind.INTEGER, double.from_int(wrap(word)), text, False
    negative, digits, text = _signed_digits(text)
    has_point, power = text[:1] == b".", 0
    if has_point:
        fraction, text = _digits(text[1:])
        digits, power = digits + fraction, -len(fraction)
    digits, mark, has_exponent = digits.lstrip(b"0"), text[0] if text else 0, _is_exponent(text)
    if has_exponent:
        is_inverse, exponent, text = _signed_digits(text[1:].lstrip(_BLANKS))
        power += (-1 if is_inverse else 1) * int(exponent.lstrip(b"0")[:5] or b"0")
    if mark in b"%!#":
        text = text[1:]
    elif as_double and text and text[0] in _CONSTANT_TOKENS:
        return Kind.DOUBLE, 0, text, False
    is_double = mark != 33 and (as_double or mark in b"#Dd" or len(digits) > decimal.SINGLE_DIGITS)
    kind = Kind.DOUBLE if is_double else Kind.SINGLE
    if not (is_double or has_point or has_exponent or mark == 33):
        kind = Kind.INTEGER if int(digits or b"0") < 32768 + negative else kind
    size, overflow = _size(digits, power, is_double)
    return kind, -size if negative else size, text, overflow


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
def _digits(text: bytes) -> tuple[bytes, bytes]:
    """Those at the start, without the blanks among them, and the text after."""
    rest = text.lstrip(_DIGITS)
    digits = text[: len(text) - len(rest)].strip(_BLANKS)
    while digits and not digits.isdigit():
        gap = digits.lstrip(b"0123456789")
        digits = digits[: -len(gap)] + gap.lstrip(_BLANKS)
    return digits, rest


@pure
def _signed_digits(text: bytes) -> tuple[bool, bytes, bytes]:
    negative = text[:1] == b"-"
    digits, rest = _digits(text[1:] if negative or text[:1] == b"+" else text)
    return negative, digits, rest


@pure
def _is_exponent(text: bytes) -> bool:
    if not text or text[0] not in b"DEde":
        return False
    # An E before L or Q begins ELSE or EQV.
    after = text[1:].lstrip(_BLANKS)
    return text[0] in b"Dd" or not after or after[0] not in b"LQlq"


@pure
def _size(digits: bytes, power: int, is_double: bool) -> tuple[int, bool]:
    """The digits times a power of ten, and whether that overflowed at any step."""
    # Sixteen digits always fit; each further one is rounded twice as it joins them.
    d, overflow = double.from_int(int(digits[:16] or b"0")), False
    if not power and len(digits) <= decimal.SINGLE_DIGITS:
        return d, False
    try:
        for digit in digits[16:]:
            d = double.add(decimal.scale(d, 1), double.from_int(digit - 48))
    except NumberFault:
        d, overflow = double.MAX, True
    try:
        d = _times_ten_to(d, power) if is_double else _narrowed(_times_ten_to(_narrowed(d), power))
    except NumberFault:
        d, overflow = double.MAX if is_double else _LARGEST_SINGLE, True
    return d, overflow


@pure
def _narrowed(d: int) -> int:
    return double.from_single(double.to_single(d))


@pure
def _times_ten_to(d: int, power: int) -> int:
    if power < -76 or not d:
        return 0
    if power < -38:
        return decimal.scale(decimal.scale(d, power + 38), -38)
    if power > 38:
        raise NumberFault(Error.OVERFLOW, double.MAX)
    return decimal.scale(d, power)


@pure
def _hex_or_octal(text: bytes) -> tuple[int, bytes]:
    """What follows an &."""
    letter, word = text[0] if text else 0, 0
    if letter in b"Hh":
        base, rest = 16, text[1:].lstrip(_HEX_DIGITS)
        digits = text[1 : len(text) - len(rest)]
    else:
        base = 8
        digits, rest = _digits(text[1:] if letter in b"Oo" else text)
    for code in digits:
        digit = code - 48 if code < 65 else (code & 7) + 9
        if digit >= base:
            raise BasicError(Error.SYNTAX_ERROR)
        word = word * base + digit
        if word > 0xFFFF or (base == 16 and len(digits) > 4):
            raise BasicError(Error.OVERFLOW)
    return word, rest
