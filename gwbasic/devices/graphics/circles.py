"""Circles, ellipses and arcs."""

import math
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from functools import lru_cache

from gwbasic.devices.graphics.canvas import Canvas
from gwbasic.devices.graphics.lines import line
from gwbasic.errors import BasicError, Error
from gwbasic.numbers.functions import HALF_PI, sin
from gwbasic.numbers.kinds import wrap
from gwbasic.numbers.single import div, mul, sub, to_integer
from gwbasic.support.marks import compilable, pure, shortcut_for

_HALF_ROOT_TWO = 0xB504F3 / 2**24
_TURNS_PER_RADIAN = 0xA2F983 / 2**26

# For each eighth, anticlockwise from the right: whether it is the flat part at the top or the
# bottom, and the signs of x and y.
_OCTANTS: tuple[tuple[bool, int, int], ...] = (
    (False, 1, -1),
    (True, 1, -1),
    (True, -1, -1),
    (False, -1, -1),
    (False, -1, 1),
    (True, -1, 1),
    (True, 1, 1),
    (False, 1, 1),
)


#: A radius in pixels, and the share of it that x and y get, in 256ths.
Ellipse = tuple[int, int, int]
#: A place on a circle, counted in points from the right; the same before rounding, which tells a
#: tiny arc from one that lacks a tiny bit; and whether a spoke leads there.
ArcEnd = tuple[int, float, bool]
#: The lower and the higher place of an arc's ends, and whether it lies outside them.
Arc = tuple[int, int, bool]

START, END = (0, 0.0, False), (0xFFFF, math.inf, False)
_NO_SPOKE = -1
_VISITING_ORDER = 0, 2, 4, 6, 1, 3, 5, 7


@pure
def radius_of(canvas: Canvas, length: float) -> int:
    if length < 0:
        raise BasicError(Error.ILLEGAL_FUNCTION_CALL, "the radius is negative")
    return to_integer(mul(length, canvas.axes[0].pixels_per_unit) if canvas.axes else length)


@pure
def ellipse(canvas: Canvas, radius: int, aspect: float | None) -> Ellipse:
    """The shape for CIRCLE's aspect, which is the screen's own if not given."""
    if aspect is None:
        own = canvas.aspect
        return (radius, 256, own) if own <= 256 else (radius, 65536 // own, 256)
    share = to_integer(div(1, aspect) * 256 if aspect > 1 else aspect * 256)
    # Only the low byte counts, which shows when the aspect is negative.
    share = share & 0xFF or (256 if share else 0)
    return (radius, share, 256) if aspect > 1 else (radius, 256, share)


@pure
def arc_end(radius: int, angle: float) -> ArcEnd:
    """The point of a circle that lies at an angle, in radians."""
    turns = mul(abs(angle), _TURNS_PER_RADIAN)
    if turns > 1:
        raise BasicError(Error.ILLEGAL_FUNCTION_CALL, "an angle must lie within 2 pi of zero")
    quarters = int(turns * 4 + 0.5)
    beyond = sin(sub(abs(angle), mul(quarters, HALF_PI)))
    axis, offset = 2 * quarters * _octant_size(radius), mul(radius, beyond)
    place = to_integer(wrap(axis) + to_integer(offset)) & 0xFFFF
    return place, axis + offset, angle < 0


@compilable
def circle(canvas: Canvas, shape: Ellipse, start: ArcEnd, end: ArcEnd) -> None:
    """Draw around the last point."""
    (first, exact_first, first_spoke), (last, exact_last, last_spoke) = start, end
    canvas.display.work.radii += shape[0]
    through_zero = last < first or (last == first and exact_last < exact_first)
    spokes = first if first_spoke else _NO_SPOKE, last if last_spoke else _NO_SPOKE
    _trace_quickly(canvas, shape, (min(first, last), max(first, last), through_zero), spokes)
    if first_spoke:
        _draw_spoke(canvas, shape, first)
    if last_spoke and last != spokes[0]:
        _draw_spoke(canvas, shape, last)


@pure
def _is_on(arc: Arc, count: int) -> bool:
    low, high, is_outside = arc
    return count in (low, high) or (low < count < high) != is_outside


@compilable
def trace(canvas: Canvas, shape: Ellipse, arc: Arc, spokes: tuple[int, int]) -> None:
    radius, x_share, y_share = shape
    reaches = _reaches(radius)
    for octant in range(8):
        flat, x_sign, y_sign = _OCTANTS[octant]
        count, direction = _numbering(radius, octant)
        for index in range(len(reaches)):
            across, down = (index, reaches[index]) if flat else (reaches[index], index)
            if _is_on(arc, count & 0xFFFF) and count & 0xFFFF not in spokes:
                x, y = _share(across, x_share) * x_sign, _share(down, y_share) * y_sign
                canvas.plot(canvas.x + x, canvas.y + y)
            count += direction


@shortcut_for(trace)
def _trace_quickly(canvas: Canvas, shape: Ellipse, arc: Arc, spokes: tuple[int, int]) -> None:
    x, y, (radius, x_share, y_share) = canvas.x, canvas.y, shape
    pixels, width, attribute = canvas.display.active.pixels, canvas.width, canvas.attribute
    wide, high = _share(radius, x_share), _share(radius, y_share)
    is_whole = arc == (0, 0xFFFF, False) and spokes == (_NO_SPOKE, _NO_SPOKE)
    is_inside = canvas.contains(x - wide, y - high) and canvas.contains(x + wide, y + high)
    if is_whole and is_inside and radius < width:
        centre = y * width + x
        for offset in _offsets(shape, width):
            pixels[centre + offset] = attribute
    else:
        for count, column, row in _visible_points(canvas, shape):
            if is_whole or (_is_on(arc, count) and count not in spokes):
                pixels[row * width + column] = attribute


@compilable
def _draw_spoke(canvas: Canvas, shape: Ellipse, count: int) -> None:
    """From the point with a count. Of several, it is the first that GW-BASIC comes to."""
    radius, x_share, y_share = shape
    reaches = _known_reaches(radius)
    nearest, x, y = len(reaches), 0, 0
    for octant in _VISITING_ORDER:
        base, direction = _numbering(radius, octant)
        if (index := (count - base) * direction & 0xFFFF) < nearest:
            flat, x_sign, y_sign = _OCTANTS[octant]
            across, down = (index, reaches[index]) if flat else (reaches[index], index)
            nearest, x, y = index, _share(across, x_share) * x_sign, _share(down, y_share) * y_sign
    if nearest < len(reaches):
        line(canvas, wrap(canvas.x + x), wrap(canvas.y + y), canvas.x, canvas.y)


@pure
def _share(length: int, share: int) -> int:
    return length * share + 128 >> 8


@pure
def _octant_size(radius: int) -> int:
    return to_integer(mul(radius, _HALF_ROOT_TWO))


@compilable
def _reaches(radius: int) -> list[int]:
    """How far out the circle is at 0, 1, 2... pixels from an axis, until the diagonal.

    It is traced in half pixels, with an error term of 16 bits that huge circles overflow.
    """
    reaches: list[int] = []
    out, error = 2 * radius, 0
    for along in range(0x10000):
        if not along & 1:
            reaches.append(out + 1 >> 1)
            if along >= out:
                break
        error += 2 * along + 1
        if not error & 0x8000:
            error -= 2 * out - 1
            out -= 1
    return reaches


_known_reaches = shortcut_for(_reaches)(lru_cache(maxsize=64)(_reaches))


@lru_cache(maxsize=64)
def _curves(shape: Ellipse) -> dict[bool, tuple[list[int], list[int]]]:
    """The distances in x and in y of the points of a steep eighth and of a flat one."""
    reaches = _known_reaches(shape[0])
    steps = range(len(reaches))
    return {
        flat: ([_share(x, shape[1]) for x in xs], [_share(y, shape[2]) for y in ys])
        for flat, xs, ys in ((False, reaches, steps), (True, steps, reaches))
    }


@pure
def _numbering(radius: int, octant: int) -> tuple[int, int]:
    """The count of an eighth's point on the axis, and which way the counts go from there."""
    return (octant + octant % 2) * _octant_size(radius), -1 if octant % 2 else 1


@lru_cache(maxsize=512)
def _offsets(shape: Ellipse, width: int) -> list[int]:
    """Where a whole ellipse's pixels are in the page, from its centre."""
    curves = _curves(shape)
    return list(
        {
            y * y_sign * width + x * x_sign
            for flat, x_sign, y_sign in _OCTANTS
            for x, y in zip(*curves[flat], strict=True)
        }
    )


def _visible_points(canvas: Canvas, shape: Ellipse) -> Iterator[tuple[int, int, int]]:
    """The count, x and y of each point in the viewport."""
    left, top, right, bottom = canvas.left, canvas.top, canvas.right, canvas.bottom
    centre_x, centre_y = canvas.x, canvas.y
    for octant, (flat, x_sign, y_sign) in enumerate(_OCTANTS):
        xs, ys = _curves(shape)[flat]
        base, direction = _numbering(shape[0], octant)
        # One coordinate only ever grows, so most of a huge circle need not be looked at.
        if flat:
            growing, limits = xs, ((left - centre_x) * x_sign, (right - centre_x) * x_sign)
        else:
            growing, limits = ys, ((top - centre_y) * y_sign, (bottom - centre_y) * y_sign)
        for index in range(bisect_left(growing, min(limits)), bisect_right(growing, max(limits))):
            x, y = centre_x + xs[index] * x_sign, centre_y + ys[index] * y_sign
            if left <= x <= right and top <= y <= bottom:
                yield base + direction * index & 0xFFFF, x, y
