"""PRINT USING.

A statement goes through its values with a position, which starts at 0:

    template = Template.of(format)
    position = 0
    for each expression:
        write(template.lead(position))  # before the expression is evaluated
        write(template.format(position, kind, value))
        position += 1
    write(template.tail(position))

`format` raises Type mismatch, or Illegal function call for a field that is too wide. A template
with no field at all is written once, by `lead`, and then `check` or `format` raises Illegal
function call; call `check` before the expression is evaluated.
"""

import re
from collections.abc import Callable
from functools import lru_cache
from typing import Any, final

from gwbasic.errors import BasicError, Error
from gwbasic.numbers import decimal, double
from gwbasic.numbers.kinds import Kind
from gwbasic.numbers.text import double_text, single_text
from gwbasic.support.marks import pure

_PIECE = re.compile(
    rb"""(?P<string> ! | & | \\[ ]*\\ )
    | (?P<plus>\+)?
      (?: (?P<whole> (?:\*\*\$? | \$\$ | \#) [\#,]* ) | (?=\.\#) )
      (?P<fraction> \.\#* )? (?P<carets> \^{4} )? (?(plus) | (?P<sign>[+-])? )
    | _? (?P<literal>.)""",
    re.VERBOSE | re.DOTALL,
)
_WIDEST, _ANY_WIDTH = 24, -1
# From 10**16 on a number is printed as PRINT would, without its sign. A single is compared with
# the first 24 bits of that.
_LARGE_DOUBLE = double.from_int(10**16)
_LARGE_SINGLE = double.from_int(10**16 >> 30 << 30)


@final
class Field:
    """Each `of_` method gives the text for a value of one kind."""

    __slots__ = (
        *("_width", "_before", "_point", "_decimals", "_commas", "_fill", "_dollar"),
        *("_scientific", "_sign_trails", "_plus", "_too_wide", "_is_plain"),
    )

    def __init__(self, match: re.Match[bytes]) -> None:
        whole, fraction = match["whole"] or b"", match["fraction"] or b""
        #: For a string, or else 0.
        self._width: int = _ANY_WIDTH if match[0] == b"&" else len(match["string"] or b"")
        self._before: int = len(whole) + bool(match["plus"])  # places before the point
        self._point: bytes = fraction[:1]
        self._decimals: int = len(fraction[1:])
        self._commas: bool = b"," in whole
        self._fill: bytes = b"*" if b"*" in whole else b" "
        self._dollar: bytes = b"$" if b"$" in whole else b""
        self._scientific = bool(match["carets"])
        self._sign_trails = bool(match["sign"])
        self._plus: bytes = b"+" if b"+" in match[0] else b" " if self._sign_trails else b""
        self._too_wide: bool = self._before + len(fraction) > _WIDEST
        self._is_plain: bool = not (self._width or self._too_wide or self._scientific)

    @pure
    def takes(self, string: bool) -> bool:
        return string == bool(self._width) and not self._too_wide

    @pure
    def _require(self, string: bool) -> None:
        if not self.takes(string):
            raise BasicError(Error.ILLEGAL_FUNCTION_CALL if self._too_wide else Error.TYPE_MISMATCH)

    @pure
    def of_string(self, text: bytes) -> bytes:
        self._require(True)
        return text if self._width == _ANY_WIDTH else text[: self._width].ljust(self._width)

    @pure
    def of_integer(self, n: int) -> bytes:
        if not self._is_plain or n == -32768:
            return self.of_any(double.from_int(n), False)
        return self._fixed(n < 0, _digits(abs(n), self._decimals), 5)

    @pure
    def of_single(self, x: float) -> bytes:
        # A short cut for the usual case: a single of 1 or more, in a field with room for it.
        if self._is_plain and not self._sign_trails and 1.0 <= (size := abs(x)) < 1e7:
            scaled, exponent = decimal.bracket_single(size)
            spare = exponent + self._decimals
            digits = b"%d" % decimal.round_single(scaled, -spare) + b"0" * spare
            point = len(digits) - self._decimals
            whole = _grouped(digits[:point], 1) if self._commas and point > 3 else digits[:point]
            text = (b"-" if x < 0 else self._plus) + self._dollar + whole
            if point > 0 and len(text) <= self._before:
                return text.rjust(self._before, self._fill) + self._point + digits[point:]
        return self.of_any(double.from_single(x), False)

    @pure
    def of_double(self, d: int) -> bytes:
        return self.of_any(d, True)

    @pure
    def of_any(self, d: int, is_double: bool) -> bytes:
        """A number is given as a double, whichever it is."""
        self._require(False)
        size, precision = abs(d), decimal.DOUBLE_DIGITS if is_double else decimal.SINGLE_DIGITS
        if not self._scientific and size >= (_LARGE_DOUBLE if is_double else _LARGE_SINGLE):
            return b"%" + (double_text(size) if is_double else single_text(double.to_single(size)))
        scaled, exponent = _bracket(size, is_double) if size else (0, 0)
        if not self._scientific:
            digits = _resized(scaled, is_double, exponent + self._decimals)
            return self._fixed(d < 0, digits, precision + max(exponent, -self._decimals))
        # A leading sign has a place kept for it, if there is one.
        places = self._before if self._sign_trails else max(0, self._before - 1)
        digits = _resized(scaled, is_double, places + self._decimals - precision)
        exponent += precision - places if size else 0
        if len(digits) > places + self._decimals:
            digits, exponent = digits[:-1], exponent + 1
        whole, rest = self._split(digits, max(places, precision - self._decimals))
        return self._signed(
            d < 0, whole, b"%b%b%+03d" % (rest, b"D" if is_double else b"E", exponent)
        )

    @pure
    def _fixed(self, negative: bool, digits: bytes, places: int) -> bytes:
        whole, rest = self._split(digits, places)
        whole = _grouped(whole, 0) if self._commas else whole  # A first comma counts as a zero.
        return self._signed(negative, b"0" * (self._before - max(0, places)) + whole, rest)

    @pure
    def _split(self, digits: bytes, places: int) -> tuple[bytes, bytes]:
        """The digits before the point, padded to so many places, and the point and the rest."""
        digits = digits.rjust(max(0, places) + self._decimals, b"0")
        point = len(digits) - self._decimals
        return digits[:point], self._point + digits[point:]

    @pure
    def _signed(self, negative: bool, whole: bytes, rest: bytes) -> bytes:
        """`whole` comes with GW-BASIC's leading zeros."""
        sign, digits = b"-" if negative else self._plus, whole.lstrip(b"0,")
        signs = self._dollar if self._sign_trails else sign + self._dollar
        zero = not digits and not rest.startswith(b"E")
        # The signs take the places of leading zeros and one place more; any beyond that are lost.
        text = (signs + b"0" * zero + digits)[-1 - len(whole) :]
        if zero and self._decimals and len(text) > self._before:
            text = text[:-1]
        text = text.rjust(self._before, self._fill) if len(text) <= self._before else b"%" + text
        return text + rest + sign if self._sign_trails else text + rest


FORMATTERS: dict[Kind, Callable[[Field, Any], bytes]] = {
    **{Kind.STRING: Field.of_string, Kind.INTEGER: Field.of_integer},
    **{Kind.SINGLE: Field.of_single, Kind.DOUBLE: Field.of_double},
}


@pure
def _bracket(size: int, is_double: bool) -> tuple[int, int]:
    if is_double:
        return decimal.bracket_double(size)
    scaled, exponent = decimal.bracket_single(double.to_single(size))
    return double.from_single(scaled), exponent


@pure
def _resized(scaled: int, is_double: bool, more: int) -> bytes:
    """The digits of a bracketed number, with so many more, or fewer."""
    if is_double:
        return _digits(decimal.round_double(scaled, -more), more)
    return _digits(decimal.round_single(double.to_single(scaled), -more), more)


@pure
def _digits(number: int, zeros: int) -> bytes:
    return b"%d" % number + b"0" * zeros if number else b""


@pure
def _grouped(whole: bytes, first: int) -> bytes:
    for end in range(len(whole) - 3, first - 1, -3):
        whole = whole[:end] + b"," + whole[end:]
    return whole


class Template:
    """A format string, split into fields and the literal text around them."""

    def __init__(self, format: bytes) -> None:
        self.fields: list[Field] = []
        self._literals = [b""]  # one before each field, and one after the last
        for match in _PIECE.finditer(format):
            if match["literal"]:
                self._literals[-1] += match["literal"]
            else:
                self.fields.append(Field(match))
                self._literals.append(b"")

    @staticmethod
    @lru_cache(maxsize=256)
    def of(format: bytes) -> "Template":
        """The template for a format, parsed once."""
        return Template(format)

    def check(self) -> None:
        """Refuse a format that has no field."""
        if not self.fields:
            raise BasicError(Error.ILLEGAL_FUNCTION_CALL)

    def lead(self, position: int) -> bytes:
        """The literal text before the value at this position; the format repeats as needed."""
        index = position % (len(self.fields) or 1)
        if position and not index:
            return self._literals[-1] + self._literals[0]
        return self._literals[index]

    def field(self, position: int) -> Field:
        """What formats the value at this position."""
        self.check()
        return self.fields[position % len(self.fields)]

    def format(self, position: int, kind: Kind, value: Any) -> bytes:
        """The value at this position, in its field."""
        return FORMATTERS[kind](self.field(position), value)

    def tail(self, position: int) -> bytes:
        """The literal text that follows the last of so many values."""
        self.check()
        return self._literals[position and (position - 1) % len(self.fields) + 1]
