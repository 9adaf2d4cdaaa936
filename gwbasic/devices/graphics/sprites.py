"""GET and PUT. An image is its width in bits of one plane and its height, then its rows."""

from collections.abc import Callable
from functools import lru_cache
from operator import and_, or_, xor
from struct import Struct

from gwbasic.devices.graphics.canvas import Canvas
from gwbasic.devices.graphics.packing import depth, pack, plane_size, unpack
from gwbasic.devices.video.modes import GRAPHICS
from gwbasic.errors import BasicError, Error

_HEADER = Struct("<HH")
_BLENDS: dict[str, Callable[[int, int], int]] = {"XOR": xor, "OR": or_, "AND": and_}


def require_inside(canvas: Canvas, x: int, y: int) -> None:
    if not canvas.contains(x, y):
        raise BasicError(Error.ILLEGAL_FUNCTION_CALL, "the image must lie within the viewport")


def get(canvas: Canvas, x1: int, y1: int, x2: int, y2: int, room: int) -> bytes:
    """The image between two corners, for an array of `room` bytes."""
    require_inside(canvas, x1, y1)
    require_inside(canvas, x2, y2)
    mode = canvas.display.mode
    width, height = abs(x2 - x1) + 1, abs(y2 - y1) + 1
    size = _HEADER.size + plane_size(mode, width) * mode.planes * height
    if size > room:
        raise BasicError(Error.ILLEGAL_FUNCTION_CALL, f"the array must hold {size} bytes")
    start = min(y1, y2) * canvas.width + min(x1, x2)
    band, _ = _layouts(width, height, canvas.width)
    rows = band.unpack_from(canvas.display.active.pixels, start)[::2]
    return _HEADER.pack(width * depth(mode), height) + pack(mode, rows)


def put(canvas: Canvas, x: int, y: int, array: bytes | bytearray | memoryview, action: str) -> None:
    """Draw an array's image with PSET, PRESET, AND, OR or XOR."""
    mode = canvas.display.mode
    bits, height = _HEADER.unpack(bytes(array[: _HEADER.size]).ljust(_HEADER.size, b"\0"))
    width = bits // depth(mode)
    if not width or not height:
        raise BasicError(Error.ILLEGAL_FUNCTION_CALL, "the array holds no image")
    if canvas.window and canvas.window.upwards:
        y -= height - 1
    require_inside(canvas, x, y)
    require_inside(canvas, x + width - 1, y + height - 1)
    end = _HEADER.size + (bits + 7) // 8 * mode.planes * height
    packed = bytes(array[_HEADER.size : end]).ljust(end - _HEADER.size, b"\0")
    rows, image = _decode(mode.number, packed, width, height, action == "PRESET")
    pixels, start = canvas.display.active.pixels, y * canvas.width + x
    band, block = _layouts(width, height, canvas.width)
    parts = list(band.unpack_from(pixels, start))
    if blend := _BLENDS.get(action):
        # As one big integer, all the pixels are blended in a single operation.
        rows = block.unpack(blend(int.from_bytes(b"".join(parts[::2])), image).to_bytes(block.size))
    parts[::2] = rows
    band.pack_into(pixels, start, *parts)


@lru_cache(maxsize=128)
def _layouts(width: int, height: int, page_width: int) -> tuple[Struct, Struct]:
    """An image's rows in the page, with what lies between them, and the same rows on their own."""
    rows = [f"{width}s"] * height
    return Struct(f"{page_width - width}s".join(rows)), Struct("".join(rows))


@lru_cache(maxsize=64)
def _decode(
    number: int, packed: bytes, width: int, height: int, inverted: bool
) -> tuple[tuple[bytes, ...], int]:
    """An image's pixels, as rows and as one integer."""
    mode = GRAPHICS[number]
    if inverted:
        packed = bytes(byte ^ 0xFF for byte in packed)
    pixels = unpack(mode, packed, width)
    return _layouts(width, height, mode.width)[1].unpack(pixels), int.from_bytes(pixels)
