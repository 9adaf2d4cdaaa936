"""GET and PUT. An image is its width in bits of one plane and its height, then its rows."""

from collections.abc import Callable
from functools import lru_cache
from operator import and_, or_, xor
from struct import Struct
from typing import Any

from gwbasic.devices.graphics.canvas import Canvas
from gwbasic.devices.graphics.packing import depth, pack_quickly, plane_size, unpack_quickly
from gwbasic.devices.video.modes import Mode
from gwbasic.errors import BasicError, Error
from gwbasic.support.marks import compilable, pure, shortcut_for

_HEADER = 4
PSET, PRESET, AND, OR, XOR = range(5)
_BLENDS: dict[int, Callable[[int, int], int]] = {XOR: xor, OR: or_, AND: and_}
_MOST_SPRITES = 256
_INVERTED = bytes(range(255, -1, -1))

#: The mode that an image was read in, its width and height, and a byte for each pixel.
_Sprite = tuple[Mode, int, int, bytes]
#: By the bytes of an array, and whether they are inverted.
_sprites: dict[tuple[bytes, bool], _Sprite] = {}


def _outside() -> BasicError:
    return BasicError(Error.ILLEGAL_FUNCTION_CALL, "the image must lie within the viewport")


@pure
def require_inside(canvas: Canvas, x: int, y: int) -> None:
    if not canvas.contains(x, y):
        raise _outside()


@compilable
def get(canvas: Canvas, first: tuple[int, int], second: tuple[int, int], room: int) -> bytes:
    """The image between two corners in the viewport, for an array of `room` bytes."""
    (x1, y1), (x2, y2) = first, second
    mode, width, height = canvas.display.mode, abs(x2 - x1) + 1, abs(y2 - y1) + 1
    if (size := _size(mode, width, height)) > room:
        raise BasicError(Error.ILLEGAL_FUNCTION_CALL, f"the array must hold {size} bytes")
    _count(canvas, width, height)
    header = (height << 16 | width * depth(mode)).to_bytes(_HEADER, "little")
    start = min(y1, y2) * canvas.width + min(x1, x2)
    return header + pack_quickly(mode, canvas.display.active.pixels, start, width, height)


@compilable
def put(canvas: Canvas, x: int, y: int, array: bytes, action: int) -> None:
    """Draw an array's image."""
    mode, key = canvas.display.mode, (array, action == PRESET)
    sprite = _sprites.get(key)
    if sprite is None or sprite[0] is not mode:
        if len(_sprites) == _MOST_SPRITES:
            _sprites.clear()
        sprite = _sprites[key] = _decode(mode, array, action == PRESET)
    _, width, height, image = sprite
    if canvas.window and canvas.window.upwards:
        y -= height - 1
    if not (
        canvas.left <= x <= canvas.right + 1 - width
        and canvas.top <= y <= canvas.bottom + 1 - height
    ):
        raise _outside()
    _count(canvas, width, height)
    pixels = canvas.display.active.pixels
    _blend_quickly(pixels, y * canvas.width + x, canvas.width, image, width, action)


@compilable
def blend(
    pixels: bytearray, start: int, stride: int, image: bytes, width: int, action: int
) -> None:
    for number in range(len(image) // width):
        row = image[number * width : (number + 1) * width]
        for index in range(len(row)):
            old, new = pixels[start + index], row[index]
            pixels[start + index] = (
                old ^ new
                if action == XOR
                else old | new
                if action == OR
                else old & new
                if action == AND
                else new
            )
        start += stride


@shortcut_for(blend)
def _blend_quickly(
    pixels: bytearray, start: int, stride: int, image: bytes, width: int, action: int
) -> None:
    band, block, rows, whole = _prepared(image, width, stride)
    parts = list(band.unpack_from(pixels, start))
    if operation := _BLENDS.get(action):
        # As one big integer, all the pixels are blended in a single operation.
        whole = operation(int.from_bytes(b"".join(parts[::2])), whole)
        rows = block.unpack(whole.to_bytes(block.size))
    parts[::2] = rows
    band.pack_into(pixels, start, *parts)


@lru_cache(maxsize=_MOST_SPRITES)
def _prepared(image: bytes, width: int, stride: int) -> tuple[Struct, Struct, Any, int]:
    band, block = _formats(width, len(image) // width, stride)
    return band, block, block.unpack(image), int.from_bytes(image)


@lru_cache(maxsize=_MOST_SPRITES)
def _formats(width: int, height: int, stride: int) -> tuple[Struct, Struct]:
    """Rows in the page, with what lies between, so that one call moves all; and on their own."""
    rows = [f"{width}s"] * height
    return Struct(f"{stride - width}s".join(rows)), Struct("".join(rows))


@compilable
def _count(canvas: Canvas, width: int, height: int) -> None:
    canvas.display.work.image_rows += height
    canvas.display.work.image_pixels += width * height


@pure
def _size(mode: Mode, width: int, height: int) -> int:
    """The bytes that an image takes in an array."""
    return _HEADER + plane_size(mode, width) * mode.planes * height


@compilable
def _decode(mode: Mode, array: bytes, inverted: bool) -> _Sprite:
    """What the array lacks is blank."""
    height, bits = divmod(int.from_bytes(array[:_HEADER], "little"), 1 << 16)
    width = bits // depth(mode)
    if not (0 < width <= mode.width and 0 < height <= mode.height):
        raise BasicError(Error.ILLEGAL_FUNCTION_CALL, "the array holds no image")
    size = _size(mode, width, height)
    packed = array[:size].ljust(size, b"\0")[_HEADER:]
    packed = packed.translate(_INVERTED) if inverted else packed
    return mode, width, height, unpack_quickly(mode, packed, width)
