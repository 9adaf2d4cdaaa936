"""Animations as GIF files, written a frame at a time."""

import struct
from collections.abc import Sequence
from typing import BinaryIO

from gwbasic.images.areas import Area, bounds, crop

_DEPTH = 4  # Sixteen colours.
_CLEAR = 1 << _DEPTH
_END = _CLEAR + 1
_MOST_CODES = 4096
_LOOP_FOR_EVER = b"\x21\xff\x0bNETSCAPE2.0\x03\x01\0\0\0"

Palette = Sequence[tuple[int, int, int]]


class GifWriter:
    """Holds only the last frame, and writes only the rectangle that differs from it."""

    def __init__(self, file: BinaryIO, width: int, height: int) -> None:
        self._file = file
        self._width, self._height = width, height
        self._pixels = b""
        self._palette: Palette = ()
        file.write(b"GIF89a" + struct.pack("<HHBBB", width, height, 0x70, 0, 0) + _LOOP_FOR_EVER)

    def add(self, pixels: bytes, palette: Palette, hundredths: int) -> None:
        """Show a picture for so many hundredths of a second."""
        area = Area(0, 0, self._width, self._height)
        if palette == self._palette:
            changed = (int.from_bytes(self._pixels) ^ int.from_bytes(pixels)).to_bytes(len(pixels))
            area = bounds(changed, self._width) or Area(0, 0, 1, 1)
        self._pixels, self._palette = pixels, palette
        data = _compress(b"".join(crop(pixels, self._width, area)))
        blocks = (data[at : at + 255] for at in range(0, len(data), 255))
        self._file.write(
            struct.pack("<3sBHH", b"\x21\xf9\x04", 4, min(hundredths, 0xFFFF), 0)
            + struct.pack("<c4HB", b",", *area, 0x7F + _DEPTH)
            + b"".join(map(bytes, palette)).ljust(3 << _DEPTH, b"\0")
            + bytes((_DEPTH,))
            + b"".join(bytes((len(block),)) + block for block in blocks)
            + b"\0"
        )

    def finish(self) -> None:
        self._file.write(b";")


def _compress(pixels: bytes) -> bytes:
    """LZW with codes of growing width, lowest bit first."""
    output = bytearray()
    bits = count = 0
    size, free = _DEPTH + 1, _END + 1

    def emit(code: int) -> None:
        nonlocal bits, count
        bits |= code << count
        count += size
        while count >= 8:
            output.append(bits & 255)
            bits >>= 8
            count -= 8

    emit(_CLEAR)
    longer = [0] * (_MOST_CODES << _DEPTH)  # The code for a code and one more pixel.
    run = pixels[0]
    for pixel in pixels[1:]:
        if known := longer[run << _DEPTH | pixel]:
            run = known
            continue
        emit(run)
        if free < _MOST_CODES:
            longer[run << _DEPTH | pixel] = free
            size += free == 1 << size
            free += 1
        else:
            emit(_CLEAR)
            longer = [0] * len(longer)
            size, free = _DEPTH + 1, _END + 1
        run = pixel
    emit(run)
    size += free == 1 << size and free < _MOST_CODES
    emit(_END)
    return bytes(output) + (bytes((bits,)) if count else b"")
