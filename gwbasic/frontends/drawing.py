"""Tells what was drawn on a graphics screen from what was printed there."""

from functools import lru_cache
from typing import NamedTuple

from gwbasic.devices.video.display import Display
from gwbasic.devices.video.fonts import rows_of, spread_bits
from gwbasic.devices.video.render import colours

_INKED = b"\0" + b"\1" * 255


class Lettering(NamedTuple):
    """A row of the screen: the characters that are intact there, and the colour of each."""

    codes: bytes
    inks: bytes


def foreground(display: Display) -> bytes:
    """The visible pixels, with 0 for all that have the background's colour."""
    palette = colours(display)
    visible = bytes(0 if colour == palette[0] else n for n, colour in enumerate(palette))
    return bytes(display.visible.pixels).translate(visible.ljust(256, b"\0"))


def lift_text(display: Display, pixels: bytes) -> tuple[bytes, list[Lettering]]:
    """The pixels without the printed text, and each row of that text."""
    mode, chars, font = display.mode, bytes(display.visible.chars), display.glyphs()
    size = mode.width * mode.cell_height
    lifted = [
        _lift_row(
            pixels[row * size : (row + 1) * size],
            chars[row * mode.columns : (row + 1) * mode.columns],
            font,
        )
        for row in range(mode.rows)
    ]
    return b"".join(rest for rest, _ in lifted), [text for _, text in lifted]


@lru_cache(maxsize=64)
def _lift_row(pixels: bytes, chars: bytes, font: bytes) -> tuple[bytes, Lettering]:
    text, inks = bytearray(b" " * len(chars)), bytearray(len(chars))
    if chars == text:
        return pixels, Lettering(chars, bytes(inks))
    width = 8 * len(chars)
    glyphs = spread_bits(b"".join(map(chars.translate, rows_of(font))))
    rest, inked = bytearray(pixels), pixels.translate(_INKED)
    for column, code in enumerate(chars):
        if code == ord(" "):
            continue
        lines = [slice(at, at + 8) for at in range(8 * column, len(pixels), width)]
        if all(inked[line] == glyphs[line] for line in lines):
            text[column], inks[column] = code, max(max(pixels[line]) for line in lines)
            for line in lines:
                rest[line] = bytes(8)
    return bytes(rest), Lettering(bytes(text), bytes(inks))
