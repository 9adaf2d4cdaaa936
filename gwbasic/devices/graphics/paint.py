"""PAINT.

GW-BASIC fills span after span from a queue, and does not go on from a span that it left as it
was. So what is painted depends on what was there, and on the order of the spans.
"""

from gwbasic.devices.graphics.canvas import Canvas
from gwbasic.errors import BasicError, Error
from gwbasic.support.marks import compilable, pure

_NOT_HASTY = -1


@compilable
def paint(canvas: Canvas, border: int) -> None:
    """Fill with the current attribute from the last point."""
    hasty = canvas.attribute if canvas.display.mode.is_ega else _NOT_HASTY
    _flood(canvas, [bytearray(bytes((canvas.attribute,)) * canvas.width)], b"", border, hasty)


@compilable
def paint_tiles(canvas: Canvas, tile: bytes, border: int, background: bytes | None) -> None:
    """Fill with a pattern. Its rows that equal `background` never count as painted already."""
    mode = canvas.display.mode
    # Even in SCREEN 6, a tile has the bits of a pixel side by side.
    planes, bits = (mode.planes, 1) if mode.is_ega else (1, mode.bits_per_pixel)
    skipped = (background or b"")[:planes].ljust(planes, b"\0")
    inks: list[bytearray] = []
    porous, count = b"", (len(tile) + planes - 1) // planes
    for index in range(count):
        row = tile[index * planes : (index + 1) * planes].ljust(planes, b"\0")
        porous += bytes((index,)) * (row == skipped)
        inks.append(bytearray(_tile_row(row, bits) * (canvas.width * bits // 8)))
    for index in porous:
        if background and (index + 1) % count in porous and (index + 2) % count in porous:
            raise BasicError(Error.ILLEGAL_FUNCTION_CALL, "three rows of the tile are background")
    _flood(canvas, inks, porous, border, _NOT_HASTY)


@pure
def _tile_row(planes: bytes, bits: int) -> bytes:
    """The pixels of a byte for each plane."""
    pixels = b""
    for x in range(8 // bits):
        pixel = 0
        for plane in range(len(planes)):
            pixel |= (planes[plane] << x * bits & 0xFF) >> 8 - bits << plane
        pixels += bytes((pixel,))
    return pixels


@compilable
def _flood(canvas: Canvas, inks: list[bytearray], porous: bytes, border: int, hasty: int) -> None:
    """Fill with rows of `inks`, each as wide as the screen, which repeat down it.

    `hasty` is the attribute of a solid fill on the EGA, for which see `_heeded`. Python copies from
    a bytearray in one step, and from bytes in two.
    """
    x, y = canvas.x, canvas.y
    if canvas.read(x, y) in (-1, border):
        return
    pixels, width, period = canvas.display.active.pixels, canvas.width, len(inks)
    left, right, top, bottom = canvas.left, canvas.right + 1, canvas.top, canvas.bottom
    wall = bytes((border,))
    row = y * width
    start = max(pixels.rfind(border, row + left, row + x) + 1 - row, left)
    stop = pixels.find(border, row + x, row + right)
    stop = right if stop < 0 else stop - row
    end = stop if hasty == _NOT_HASTY else _heeded(pixels, row, x, stop, right - 1, hasty)
    pixels[row + start : row + end] = inks[y % period][start:end]
    spans = painted = 0
    # Each entry is a stretch of a row to look at, and the way in which the fill is moving.
    queue = [(y - 1, -1, start, stop), (y + 1, 1, start, stop)]
    passed: set[tuple[int, int, int]] = set()
    # Many narrow gaps can lead to one wide span, and looking back once for all of them is enough.
    looked_back: dict[tuple[int, int, int], int] = {}
    for y, way, low, high in queue:
        if y < top or y > bottom:
            continue
        row = y * width
        ink = inks[y % period]
        x = low
        while x < high:
            at = row + x
            if pixels[at] == border:
                start = x = high - len(bytes(pixels[at : row + high]).lstrip(wall))
                if x == high:
                    break
                at = row + x
            elif pixels[at - 1] == border:
                start = x
            elif (start := pixels.rfind(border, row + left, at) + 1 - row) < left:
                start = left
            if (stop := pixels.find(border, at, row + right) - row) < 0:
                stop = right
            end, forced = stop, False
            if porous and y % period in porous and (y, way, start) not in passed:
                # Only once, or the fill could go round a hole for ever, as GW-BASIC's does.
                passed.add((y, way, start))
                goes_on = forced = True
            elif pixels[at] != ink[x]:
                goes_on = True
            else:
                if hasty != _NOT_HASTY:
                    end = _heeded(pixels, row, x, stop, right - 1, hasty)
                goes_on = pixels[row + start : row + end] != ink[start:end]
            if goes_on:
                spans += 1
                painted += end - start
                if start < low - 1 and (forced or pixels[row + start : at] != ink[start:x]):
                    queue.append((y - way, -way, start, low))
                pixels[row + start : row + end] = ink[start:end]
                queue.append((y + way, way, start, stop))
            if stop > high + 1 and high < (looked_back.get((y, way, stop)) or right):
                looked_back[y, way, stop] = high
                # At the viewport's edge GW-BASIC looks back one pixel too far to the left.
                slip = stop == right
                queue.append((y - way, -way, high + 1 - slip, stop - slip))
            x = stop + 1
    canvas.display.work.painted_rows += spans
    canvas.display.work.painted_pixels += painted


@pure
def _heeded(pixels: bytearray, row: int, x: int, stop: int, edge: int, attribute: int) -> int:
    """How far the EGA's solid fill looks, going right from x.

    If the first byte of video memory is painted already and the span ends in the second, it
    overlooks the second.
    """
    after = (x | 7) + 1
    if after <= min(stop, edge) < after + 8 and pixels[row + x : row + after] == bytes(
        (attribute,)
    ) * (after - x):
        return after
    return stop
