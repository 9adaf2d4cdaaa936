"""Pixels as GET and PUT hold them.

A row is one run of whole bytes for each bit plane, lowest plane first, with the leftmost pixel
in the top bits. A mode with one plane has all the bits of a pixel side by side.
"""

from functools import cache

from gwbasic.devices.video.modes import Mode
from gwbasic.support.marks import compilable, pure, shortcut_for


@pure
def depth(mode: Mode) -> int:
    """The bits that a pixel has in each plane."""
    return mode.bits_per_pixel // mode.planes


@pure
def plane_size(mode: Mode, width: int) -> int:
    """The bytes that a row takes in each plane."""
    return (width * depth(mode) + 7) // 8


@compilable
def unpack(mode: Mode, data: bytes, width: int) -> bytes:
    """Whole packed rows to a byte for each pixel."""
    bits, size, planes = depth(mode), plane_size(mode, width), mode.planes
    pixels = bytearray(b"\0" * (len(data) // (size * planes) * width))
    for run in range(len(data) // size):
        row, plane = divmod(run, planes)
        for x in range(width):
            byte = data[run * size + x * bits // 8] << x * bits % 8 & 0xFF
            pixels[row * width + x] |= byte >> 8 - bits << plane
    return bytes(pixels)


@compilable
def pack(mode: Mode, pixels: bytearray, start: int, width: int, height: int) -> bytes:
    """A rectangle of a page to packed rows."""
    bits, size, planes = depth(mode), plane_size(mode, width), mode.planes
    data = bytearray(b"\0" * (size * planes * height))
    for run in range(planes * height):
        first, plane = start + run // planes * mode.width, run % planes
        for x in range(width):
            byte = pixels[first + x] >> plane << 8 - bits & 0xFF
            data[run * size + x * bits // 8] |= byte >> x * bits % 8
    return bytes(data)


@cache
def _fields(bits: int, plane: int, packing: bool) -> list[bytes]:
    """For each pixel of a byte, a translation that moves its bits to a plane's place, or back."""
    moves = [(plane, at) if packing else (at, plane) for at in range(8 - bits, -1, -bits)]
    return [bytes((n >> old & (1 << bits) - 1) << new for n in range(256)) for old, new in moves]


@shortcut_for(unpack)
def unpack_quickly(mode: Mode, data: bytes, width: int) -> bytes:
    bits, size = depth(mode), plane_size(mode, width)
    per_byte, row_size = 8 // bits, size * mode.planes
    count = len(data) // mode.planes * per_byte
    spread, merged = bytearray(count), 0
    for plane in range(mode.planes):
        packed = b"".join([data[at : at + size] for at in range(plane * size, len(data), row_size)])
        for slot, field in enumerate(_fields(bits, plane, False)):
            spread[slot::per_byte] = packed.translate(field)
        merged |= int.from_bytes(spread)
    pixels = merged.to_bytes(count)
    return b"".join([pixels[at : at + width] for at in range(0, count, size * per_byte)])


@shortcut_for(pack)
def pack_quickly(mode: Mode, pixels: bytearray, start: int, width: int, height: int) -> bytes:
    bits, size, stride = depth(mode), plane_size(mode, width), mode.width
    per_byte, count = 8 // bits, size * height
    rows = [pixels[at : at + width] for at in range(start, start + height * stride, stride)]
    padded = bytes(size * per_byte - width).join([*rows, b""])
    slots = [padded[slot::per_byte] for slot in range(per_byte)]
    planes = []
    for plane in range(mode.planes):
        fields = map(bytes.translate, slots, _fields(bits, plane, True))
        planes.append(sum(map(int.from_bytes, fields)).to_bytes(count))
    return b"".join([plane[at : at + size] for at in range(0, count, size) for plane in planes])
