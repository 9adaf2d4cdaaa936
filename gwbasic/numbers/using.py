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
from typing import Any

from gwbasic.errors import BasicError, Error
from gwbasic.numbers import decimal, double
from gwbasic.numbers.kinds import Kind
from gwbasic.numbers.text import format_number

_PIECE = re.compile(
    rb"""(?P<string> ! | & | \\[ ]*\\ )
    | (?P<plus>\+)?
      (?: (?P<whole> (?:\*\*\$? | \$\$ | \#) [\#,]* ) | (?=\.\#) )
      (?P<fraction> \.\#* )? (?P<carets> \^{4} )? (?(plus) | (?P<sign>[+-])? )
    | _? (?P<literal>.)""",
    re.VERBOSE | re.DOTALL,
)
_WIDEST = 24
_SINGLE = Kind.SINGLE
# From 10**16 on a number is printed as PRINT would, without its sign. A single is compared with
# the first 24 bits of that.
_LARGE_DOUBLE = double.from_int(10**16)
_LARGE_SINGLE = 10**16 >> 30 << 30


class StringField:
    def __init__(self, spelling: bytes) -> None:
        self.width = None if spelling == b"&" else len(spelling)

    def format(self, kind: Kind, value: Any) -> bytes:
        if kind != Kind.STRING:
            raise BasicError(Error.TYPE_MISMATCH)
        text: bytes = value
        return text if self.width is None else text[: self.width].ljust(self.width)


class NumberField:
    def __init__(self, match: re.Match[bytes]) -> None:
        whole = match["whole"] or b""
        fraction = match["fraction"] or b""
        self.before = len(whole) + bool(match["plus"])  # places before the point
        self.point = fraction[:1]
        self.decimals = len(fraction[1:])
        self.commas = b"," in whole
        self.fill = b"*" if b"*" in whole else b" "
        self.dollar = b"$" if b"$" in whole else b""
        self.scientific = bool(match["carets"])
        self.sign_trails = bool(match["sign"])
        self.plus = b"+" if b"+" in match[0] else b" " if self.sign_trails else b""
        self.too_wide = self.before + len(fraction) > _WIDEST
        self._is_plain = not (self.too_wide or self.scientific or self.sign_trails)

    def format(self, kind: Kind, value: Any) -> bytes:
        # A short cut for the usual case: a single of 1 or more, in a field with room for it.
        if kind is _SINGLE and self._is_plain and 1.0 <= (size := abs(value)) < 1e7:
            scaled, exponent = decimal.bracket_single(size)
            spare = exponent + self.decimals
            if spare < 0:
                number = decimal.round_single(scaled, -spare)
            else:
                number = decimal.round_single(scaled, 0) * 10**spare
            digits = b"%d" % number
            point = len(digits) - self.decimals
            whole = digits[:point]
            if self.commas and point > 3:
                whole = f"{int(whole):,}".encode()
            text = (b"-" if value < 0 else self.plus) + self.dollar + whole
            if point > 0 and len(text) <= self.before:
                return text.rjust(self.before, self.fill) + self.point + digits[point:]
        return self.format_any(kind, value)

    def format_any(self, kind: Kind, value: Any) -> bytes:
        if self.too_wide:
            raise BasicError(Error.ILLEGAL_FUNCTION_CALL)
        if kind == Kind.STRING:
            raise BasicError(Error.TYPE_MISMATCH)
        size = abs(value)
        precision = decimal.DOUBLE if kind == Kind.DOUBLE else decimal.SINGLE
        if self.scientific:
            whole, rest = self._scientific(precision, size)
        elif kind == Kind.INTEGER and size < 32768:
            whole, rest = self._fixed(size * 10**self.decimals, 5)
        elif size >= (_LARGE_DOUBLE if kind == Kind.DOUBLE else _LARGE_SINGLE):
            return b"%" + format_number(kind, size)
        else:
            scaled, exponent = precision.bracket(size) if size else (size, 0)
            spare = exponent + self.decimals
            places = precision.digits + max(exponent, -self.decimals)
            whole, rest = self._fixed(precision.resized(scaled, spare), places)
        sign = b"-" if value < 0 else self.plus
        if self.sign_trails:
            return self._fit(self.dollar, whole, rest) + rest + sign
        return self._fit(sign + self.dollar, whole, rest) + rest

    def _fit(self, signs: bytes, whole: bytes, rest: bytes) -> bytes:
        """All that stands before the point. `whole` comes with GW-BASIC's leading zeros."""
        digits = whole.lstrip(b"0,")
        zero = not digits and not rest.startswith(b"E")
        # The signs take the places of leading zeros and one place more; any beyond that are lost.
        text = (signs + b"0" * zero + digits)[-1 - len(whole) :]
        if zero and self.decimals and len(text) > self.before:
            text = text[:-1]
        return text.rjust(self.before, self.fill) if len(text) <= self.before else b"%" + text

    def _fixed(self, number: int, places: int) -> tuple[bytes, bytes]:
        whole, rest = self._split(number, places)
        if self.commas:
            for end in range(len(whole) - 3, -1, -3):  # a comma in front counts as a leading zero
                whole = whole[:end] + b"," + whole[end:]
        return b"0" * (self.before - max(0, places)) + whole, rest

    def _scientific(self, precision: decimal.Precision, size: Any) -> tuple[bytes, bytes]:
        # A leading sign has a place kept for it, if there is one.
        places = self.before if self.sign_trails else max(0, self.before - 1)
        wanted = places + self.decimals
        number = exponent = 0
        if size:
            scaled, exponent = precision.bracket(size)
            exponent += precision.digits - places
            number = precision.resized(scaled, wanted - precision.digits)
            if number >= 10**wanted:
                number //= 10
                exponent += 1
        whole, rest = self._split(number, max(places, precision.digits - self.decimals))
        return whole, b"%b%b%+03d" % (rest, precision.letter, exponent)

    def _split(self, number: int, places: int) -> tuple[bytes, bytes]:
        """The digits before the point, padded to so many places, and the point and the rest."""
        digits = (b"%d" % number if number else b"").zfill(max(0, places) + self.decimals)
        point = len(digits) - self.decimals
        return digits[:point], self.point + digits[point:]


class Template:
    """A format string, split into fields and the literal text around them."""

    def __init__(self, format: bytes) -> None:
        self.fields: list[StringField | NumberField] = []
        self._literals = [b""]  # one before each field, and one after the last
        for match in _PIECE.finditer(format):
            if match["literal"]:
                self._literals[-1] += match["literal"]
            else:
                self.fields.append(StringField(match[0]) if match[1] else NumberField(match))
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

    def field(self, position: int) -> Callable[[Kind, Any], bytes]:
        """What formats the value at this position."""
        self.check()
        return self.fields[position % len(self.fields)].format

    def format(self, position: int, kind: Kind, value: Any) -> bytes:
        """The value at this position, in its field."""
        return self.field(position)(kind, value)

    def tail(self, position: int) -> bytes:
        """The literal text that follows the last of so many values."""
        self.check()
        return self._literals[position and (position - 1) % len(self.fields) + 1]
