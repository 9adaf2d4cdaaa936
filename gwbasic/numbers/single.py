"""Single precision: a 24-bit mantissa, held exactly in a Python float.

Each rule is stated once, in an `exact_` function. `add`, `sub`, `mul` and `div` first try
the host's own arithmetic, and keep its result wherever the rule is known to agree with it.
"""

import math
from math import frexp, ldexp, ulp

from gwbasic.errors import BasicError, Error
from gwbasic.numbers.kinds import NumberFault
from gwbasic.support.marks import pure

MAX = ldexp(0xFFFFFF, 103)
MIN = ldexp(1, -128)

# With t = r * SPLIT, r + t - t is r rounded to 24 bits, ties to even. (An r of the full 53 bits
# must not lie just under a power of two.)
SPLIT = 2.0**29
# Takes between an eighth and a quarter of the last place off a number.
SHRINK = 1 - 2.0**-26
# A number whose square lies between these is far from both underflow and overflow.
LOW, HIGH = 1e-76, 1e76

_WHOLE = 2.0**24  # scales the fraction that frexp gives to a mantissa


@pure
def _in_range(x: float) -> float:
    if -MIN < x < MIN:
        return 0.0
    if -MAX <= x <= MAX:
        return x
    raise NumberFault(Error.OVERFLOW, math.copysign(MAX, x))


@pure
def _rounded(negative: bool, bits: int, exponent: int) -> float:
    """Round bits * 2**exponent, ties to even, seeing only three bits beyond the mantissa."""
    excess = bits.bit_length() - 27
    bits = bits >> excess if excess > 0 else bits << -excess
    mantissa = (bits + 3 + (bits >> 3 & 1)) >> 3
    return _in_range(ldexp(-mantissa if negative else mantissa, exponent + excess + 3))


@pure
def exact_add(a: float, b: float) -> float:
    """The smaller operand is aligned with 8 guard bits, of which up to three are sticky."""
    if abs(a) < abs(b):
        a, b = b, a
    large, exponent = frexp(abs(a))
    small, small_exponent = frexp(abs(b))
    shift = exponent - small_exponent
    if not b or shift > 24:
        return a + 0.0
    mantissa = int(small * _WHOLE) << 8
    aligned = mantissa >> shift
    # Guard bit 5 is set if any bit at or below it is. So is bit 4, unless the shift is by whole
    # bytes, and so is bit 3, unless it is by whole bytes or one more.
    for place in range(min(shift % 8 + 1, 3)):
        bit = 0x20 >> place
        if mantissa & ((bit << shift + 1) - 1):
            aligned |= bit
    total = (int(large * _WHOLE) << 8) + (aligned if (a < 0) == (b < 0) else -aligned)
    try:
        return _rounded(a < 0, total, exponent - 32)
    except NumberFault:
        raise NumberFault(Error.OVERFLOW, MAX) from None  # a sum that overflows loses its sign


@pure
def exact_mul(a: float, b: float) -> float:
    """The whole product is rounded; no sticky bit recalls what lies beyond its first 27 bits."""
    left, left_exponent = frexp(a)
    right, right_exponent = frexp(b)
    product = int(left * _WHOLE) * int(right * _WHOLE)
    return _rounded(product < 0, abs(product), left_exponent + right_exponent - 48)


def add(a: float, b: float) -> float:
    r = a + b
    if LOW < r * r < HIGH:
        t = r * SPLIT
        h = r + t - t
        # The rule strays from the nearest only towards even mantissas, so an even one is right.
        if h == r or r + (t + t) - (t + t) == h:
            return h
        return odd_sum(a, b, h)
    return exact_add(a, b) if r else 0.0


def odd_sum(a: float, b: float, h: float) -> float:
    """a + b, given h, the nearest single: it is odd, and far from the ends of the range."""
    r = a + b
    square = r * r
    product = a * b
    if square * -(2.0**-22) <= product < 0.0:
        return exact_add(a, b)  # the smaller operand may be ignored altogether
    if h * h < square:
        return h
    # h was rounded up, by `gap` of its last place; the rule may take that for a tie.
    unit = ulp(h) * (SPLIT if h > 0.0 else -SPLIT)
    gap = (h - r) / unit
    larger = (a if a * a > b * b else b) / unit
    if product >= 0.0:
        return h - unit if gap > 0.375 and larger < 2.0**23 else h
    if larger < 2.0**24:
        if gap <= 0.25:
            return h
        if gap % 0.125 >= 2.0**-8:
            return h - unit
    return exact_add(a, b)


def sub(a: float, b: float) -> float:
    return add(a, -b)


def mul(a: float, b: float) -> float:
    r = a * b
    if LOW < r * r < HIGH:
        t = r * SPLIT
        high = r + t - t
        low = r * SHRINK + t - t
        if high == low:
            return high
        # Just past half way: up to five eighths counts as a tie.
        return high if (r - low) / (high - low) >= 0.625 else (high + low) * 0.5 + t - t
    return exact_mul(a, b) if r else 0.0


@pure
def exact_div(a: float, b: float) -> float:
    """Correctly rounded. A quotient is never so near a tie that rounding twice could show."""
    if not b:
        raise NumberFault(Error.DIVISION_BY_ZERO, -MAX if a < 0 else MAX)
    r = a / b
    t = r * SPLIT
    return _in_range(r + t - t)


def div(a: float, b: float) -> float:
    r = b and a / b
    t = r * SPLIT
    return r + t - t if LOW < r * r < HIGH else exact_div(a, b)


def nearest(x: float) -> float:
    """The single nearest to a host float, ties to even."""
    if not -2 * MAX < x < 2 * MAX:
        return _in_range(x)
    fraction, exponent = frexp(x)
    return _in_range(ldexp(round(fraction * _WHOLE), exponent - 24))


@pure
def surely_nearest(x: float, error: float) -> float:
    """The single nearest to every number within `error` of x, if they share one; else 0."""
    low = x - error
    high = x + error
    s = low * (SPLIT + 1.0)
    t = high * (SPLIT + 1.0)
    h = t - (t - high)
    return h if h == s - (s - low) else 0.0


@pure
def to_integer(x: float) -> int:
    """CINT: halves go away from zero."""
    if 0 <= x < 32767.5:
        return int(x + 0.5)
    if -32768.5 < x < 0:
        return int(x - 0.5)
    raise BasicError(Error.OVERFLOW)


@pure
def floor(x: float) -> float:
    """INT."""
    return x // 1.0


@pure
def fix(x: float) -> float:
    """FIX."""
    return math.copysign(abs(x) // 1.0, x)


@pure
def from_bytes(data: bytes) -> float:
    """CVS. A zero exponent byte means zero, of which only the sign is kept."""
    bits = int.from_bytes(data, "little")
    size = ldexp(bits & 0x7FFFFF | 0x800000, (bits >> 24) - 152) if bits >> 24 else 0.0
    return -size if bits & 0x800000 else size


@pure
def to_bytes(x: float) -> bytes:
    """MKS$."""
    if not x:
        return b"\0\0\x80\0" if math.copysign(1.0, x) < 0.0 else b"\0\0\0\0"
    fraction, exponent = frexp(abs(x))
    bits = (exponent + 128) << 24 | (x < 0) << 23 | int(fraction * _WHOLE) & 0x7FFFFF
    return bits.to_bytes(4, "little")
