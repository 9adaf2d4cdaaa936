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
_TOO_LARGE = {Kind.DOUBLE: double.from_int(10**16), Kind.SINGLE: 1e16, Kind.INTEGER: 1e16}


class _StringField:
    def __init__(self, spelling: bytes) -> None:
        self.width = None if spelling == b"&" else len(spelling)

    def format(self, kind: Kind, value: Any) -> bytes:
        if kind != Kind.STRING:
            raise BasicError(Error.TYPE_MISMATCH)
        text: bytes = value
        return text if self.width is None else text[: self.width].ljust(self.width)


class _NumberField:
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

    def format(self, kind: Kind, value: Any) -> bytes:
        if self.too_wide:
            raise BasicError(Error.ILLEGAL_FUNCTION_CALL)
        if kind == Kind.STRING:
            raise BasicError(Error.TYPE_MISMATCH)
        size = abs(value)
        precision = decimal.DOUBLE if kind == Kind.DOUBLE else decimal.SINGLE
        if self.scientific:
            whole, rest = self._scientific(precision, size)
        elif size >= _TOO_LARGE[kind]:
            return b"%" + format_number(kind, size)
        else:
            whole, rest = self._fixed(precision, size)
        sign = b"-" if value < 0 else self.plus
        lead = self.dollar if self.sign_trails else sign + self.dollar
        if not whole and (len(lead) < self.before or not self.decimals):
            whole = b"0"
        lead += whole
        lead = lead.rjust(self.before, self.fill) if len(lead) <= self.before else b"%" + lead
        return lead + rest + sign if self.sign_trails else lead + rest

    def _fixed(self, precision: decimal.Precision, size: Any) -> tuple[bytes, bytes]:
        """What stands before the point, without leading zeros, and the rest."""
        number = 0
        if size:
            scaled, exponent = precision.bracket(size)
            spare = exponent + self.decimals
            number = precision.rounded(scaled, max(0, -spare)) * 10 ** max(0, spare)
        whole, rest = self._split(number)
        return (f"{int(whole):,}".encode() if self.commas and whole else whole), rest

    def _scientific(self, precision: decimal.Precision, size: Any) -> tuple[bytes, bytes]:
        # A leading sign has a place kept for it, if there is one.
        places = self.before if self.sign_trails else max(0, self.before - 1)
        wanted = places + self.decimals
        number = exponent = 0
        if size:
            scaled, exponent = precision.bracket(size)
            exponent += precision.digits - places
            spare = wanted - precision.digits
            number = precision.rounded(scaled, max(0, -spare)) * 10 ** max(0, spare)
            if number >= 10**wanted:
                number //= 10
                exponent += 1
        whole, rest = self._split(number)
        return whole, b"%b%b%+03d" % (rest, precision.letter, exponent)

    def _split(self, number: int) -> tuple[bytes, bytes]:
        digits = (b"%d" % number if number else b"").rjust(self.decimals, b"0")
        point = len(digits) - self.decimals
        return digits[:point], self.point + digits[point:]


class Template:
    """A format string, split into fields and the literal text around them."""

    def __init__(self, format: bytes) -> None:
        self._fields: list[_StringField | _NumberField] = []
        self._literals = [b""]  # one before each field, and one after the last
        for match in _PIECE.finditer(format):
            if match["literal"]:
                self._literals[-1] += match["literal"]
            else:
                self._fields.append(_StringField(match[0]) if match[1] else _NumberField(match))
                self._literals.append(b"")

    @staticmethod
    @lru_cache(maxsize=256)
    def of(format: bytes) -> "Template":
        """The template for a format, parsed once."""
        return Template(format)

    def check(self) -> None:
        """Refuse a format that has no field."""
        if not self._fields:
            raise BasicError(Error.ILLEGAL_FUNCTION_CALL)

    def lead(self, position: int) -> bytes:
        """The literal text before the value at this position; the format repeats as needed."""
        index = position % (len(self._fields) or 1)
        if position and not index:
            return self._literals[-1] + self._literals[0]
        return self._literals[index]

    def format(self, position: int, kind: Kind, value: Any) -> bytes:
        """The value at this position, in its field."""
        self.check()
        return self._fields[position % len(self._fields)].format(kind, value)

    def tail(self, position: int) -> bytes:
        """The literal text that follows the last of so many values."""
        self.check()
        return self._literals[position and (position - 1) % len(self._fields) + 1]
