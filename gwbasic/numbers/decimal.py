"""Scaling by powers of ten, on which reading and printing numbers both stand.

GW-BASIC scales in its own arithmetic, so its digits are not always the correctly rounded ones.
"""

import math
from collections.abc import Callable
from functools import cache
from typing import Any, NamedTuple

from gwbasic.numbers import double, single

_LOG10_2 = math.log10(2)
# GW-BASIC takes its steps from a table, which strays from the formula at these exponent bytes.
_STEP_LESS = frozenset((28, 31, 34, 38, 41, 44, 48, 51, 61, 64, 71))
_STEP_MORE = frozenset((78, 88, 98, 108, 118, 161, 171, 181, 191, 201, 211, 221, 254))
_MILLION = double.from_int(10**6)
_LARGEST_SCALED = double.from_int(10**16) - 3
_TENTH = double.div(double.ONE, double.from_int(10))
_SINGLE_TENTH = double.to_single(_TENTH)


@cache
def power_of_ten(n: int) -> int:
    return double.from_int(10**n)


def scale(d: int, power: int) -> int:
    """A double times 10**power, in one step. The power is from -38 to 38."""
    if power < 0:
        return double.div(d, power_of_ten(-power))
    return double.mul(d, power_of_ten(power)) if power else d


@cache
def scaling_step(exponent_byte: int) -> int:
    """The power of ten that brings a number with this exponent to between 2**19 and 2**23."""
    power = math.floor((151 - exponent_byte) * _LOG10_2)
    return min(38, power + (exponent_byte in _STEP_MORE) - (exponent_byte in _STEP_LESS))


def scale_single(x: float, power: int) -> float:
    """`scale` for a single that stays in range, by host floats where they cannot differ."""
    r = x * 10.0**power
    return single.surely_nearest(r, r * 2.0**-49) or double.to_single(
        scale(double.from_single(x), power)
    )


# For numbers from 1/256 to 2**23, by frexp's exponent: the one step that they need. The product is
# exact in a host float, and a factor that is a trifle too large rounds its halves up.
_ONE_STEP = {
    e: (10.0 ** scaling_step(e + 128) * (1 + 2.0**-50), -scaling_step(e + 128))
    for e in range(-7, 24)
}


def bracket_single(x: float) -> tuple[float, int]:
    exponent = 0
    if step := _ONE_STEP.get(math.frexp(x)[1]):
        factor, exponent = step
        x *= factor
        t = x * single.SPLIT
        x = x + t - t
    while not 524288.0 <= x < 8388608.0:
        power = scaling_step(math.frexp(x)[1] + 128)
        x = scale_single(x, power)
        exponent -= power
    return (single.mul(x, 10.0), exponent - 1) if x < 1e6 else (x, exponent)


def _bracket_double(d: int) -> tuple[int, int]:
    exponent = -9
    while power := scaling_step(d >> 55):
        d = scale(d, power)
        exponent -= power
    if d < _MILLION:
        d = scale(d, 1)
        exponent -= 1
    d = scale(d, 9)
    return (double.mul(d, _TENTH), exponent + 1) if d > _LARGEST_SCALED else (d, exponent)


def round_single(x: float, dropped: int) -> int:
    for _ in range(dropped):
        x = single.mul(x, _SINGLE_TENTH)
    # Only the number just under a half is moved across a whole one by the rounding of this sum.
    return int(x + 0.5 if x >= 0.5 else single.add(x, 0.5))


def _round_double(d: int, dropped: int) -> int:
    for _ in range(dropped):
        d = double.mul(d, _TENTH)
    return double.to_int(double.add(d, double.HALF))


class Precision(NamedTuple):
    """How a positive single or double becomes decimal digits."""

    digits: int
    letter: bytes
    # The number scaled to have `digits` digits before the point, and the power of ten taken out.
    bracket: Callable[[Any], tuple[Any, int]]
    # A bracketed number, less so many of its last digits, as a whole number.
    rounded: Callable[[Any, int], int]

    def resized(self, scaled: Any, more: int) -> int:
        """A bracketed number as a whole one with so many more digits, or fewer."""
        return self.rounded(scaled, -more) if more < 0 else self.rounded(scaled, 0) * int(10**more)


SINGLE = Precision(7, b"E", bracket_single, round_single)
DOUBLE = Precision(16, b"D", _bracket_double, _round_double)
