"""Numbers to text as PRINT and LIST show them."""

from collections.abc import Callable
from typing import Any

from gwbasic.numbers import decimal
from gwbasic.numbers.kinds import Kind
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
