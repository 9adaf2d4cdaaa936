"""The character generator. The fonts are those of SeaBIOS: see glyphs/README.md."""

import os
from functools import cache

_BITS = bytes.maketrans(b"01", b"\0\1")


@cache
def font(height: int) -> bytes:
    """The 256 glyphs that are 8, 14 or 16 rows high, a byte to a row."""
    path = os.path.join(os.path.dirname(__file__), "glyphs", f"cp437-8x{height}.bin")
    with open(path, "rb") as file:
        return file.read()


@cache
def scan_lines(height: int) -> tuple[bytes, ...]:
    """For each row of a cell, the table that translates characters to that row of their glyphs."""
    return tuple(font(height)[row::height] for row in range(height))


def spread_bits(data: bytes | bytearray) -> bytes:
    """A byte, 0 or 1, for each bit of `data`, the top bit first."""
    if not data:
        return b""
    return f"{int.from_bytes(data):0{8 * len(data)}b}".encode().translate(_BITS)
