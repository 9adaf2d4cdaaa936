"""Reads the comma-separated items of a DATA statement or of an answer to INPUT."""

import re
from typing import Any

from gwbasic.errors import Error
from gwbasic.numbers.conversions import Warn, convert_now
from gwbasic.numbers.kinds import Kind, NumberFault
from gwbasic.numbers.scanning import scan_number

_STRING = re.compile(rb'[ \t\n]*(?:"([^"]*)"?[ \t\n]*|([^,]*))')


def scan_item(text: bytes, start: int, kind: Kind, warn: Warn) -> tuple[Any, int, int]:
    """The value at `start`, where its characters begin, and where the item ends.

    The item is well formed only if a comma or the end of the text comes next.
    """
    if kind is Kind.STRING:
        match = _STRING.match(text, start)
        assert match is not None
        if match[1] is not None:
            return match[1], match.start(1), match.end()
        return match[2].rstrip(b" "), match.start(2), match.end()
    found, value, end, overflow = scan_number(text, start, as_double=kind is Kind.DOUBLE)
    if overflow:
        warn(NumberFault(Error.OVERFLOW, value))
    rest = text[end:].lstrip(b" \t\n")
    return convert_now(value, found, kind, warn), start, len(text) - len(rest)
