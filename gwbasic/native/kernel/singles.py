"""The rules of `numbers.single`, on the bits of a host float."""

from gwbasic.native.kernel.primitives import below, bits, from_bits, magnitude

_SIGN = -(1 << 63)
_SIZE = (1 << 63) - 1
#: The bits of a host float that a single has not.
SPARE = (1 << 29) - 1
FRACTION = (1 << 52) - 1
#: A float whose bits under this mask are from ODD_LOW to SPARE rounds up, to an odd single.
ODD_MASK, ODD_LOW = 2 * SPARE + 1, SPARE // 2 + 2
#: The host's exponent fields of the smallest single, and how many follow.
_LOWEST, _BINADES = 895 << 52, 255 << 52


def _nearest(n: int) -> float:
    """The float with these bits, rounded to 24 of them with ties to even."""
    n = n + (SPARE >> 1) + (n >> 29 & 1) & ~SPARE
    if below((n & _SIZE) - _LOWEST, _BINADES):
        return from_bits(n)
    if n & _SIZE < _LOWEST:
        return 0.0
    raise OverflowError


def _rounded(x: float) -> float:
    """Sees only three bits beyond the mantissa."""
    return _nearest(bits(x) & ~(SPARE >> 3))


def add(a: float, b: float) -> float:
    """As in `translate.arithmetic`, the nearest single is nearly always right."""
    n = bits(a + b)
    if ODD_LOW <= n & ODD_MASK <= SPARE or n & FRACTION >= FRACTION - SPARE:
        return _exact_sum(a, b)
    return _nearest(n)


def _exact_sum(a: float, b: float) -> float:
    first, second = bits(magnitude(a)), bits(magnitude(b))
    large, small = max(first, second), min(first, second)
    shift = (large >> 52) - (small >> 52)
    if shift > 24 or not small:
        return a if first > second else b
    mantissa = (small >> 29 & 0x7FFFFF | 0x800000) << 8
    # Sticky bits: each guard bit from the lowest one that is set, as far up as bit 5.
    lowest = (mantissa & -mantissa) >> shift
    sticky = -max(lowest, 1) & 0x38 & -0x20 >> min(shift & 7, 2)
    aligned = mantissa >> shift | sticky
    whole = ((large >> 29 & 0x7FFFFF | 0x800000) << 8) + (
        aligned if bits(a) ^ bits(b) >= 0 else -aligned
    )
    return _rounded(whole * from_bits((large >> 52) - 31 << 52 | bits(a + b) & _SIGN))


def sub(a: float, b: float) -> float:
    return add(a, -b)


def mul(a: float, b: float) -> float:
    return _rounded(a * b)


def div(a: float, b: float) -> float:
    if not b:
        raise ZeroDivisionError
    return _nearest(bits(a / b))
