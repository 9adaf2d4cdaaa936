"""The rules of `numbers.double`, in 64 bits."""

from gwbasic.native.kernel.primitives import (
    below,
    bits,
    from_bits,
    high_product,
    int_item,
    leading_zeros,
    shift_right,
)
from gwbasic.numbers import double, single

_LEADING = 1 << 55
_TOP_BIT = -(1 << 63)
#: What the host's exponent field has more than the exponent byte.
_REBIAS = 894 << 52


def _mantissa(size: int) -> int:
    return size & _LEADING - 1 | _LEADING


def _rounded(negative: bool, n: int, exponent: int) -> int:
    """`n` is unsigned and not zero. It is taken as a mantissa and 8 guard bits."""
    spare = leading_zeros(n, True)
    n <<= spare
    exponent -= spare
    if exponent < 0:
        return 0
    mantissa = shift_right(n, 8)
    size = (exponent - 1 << 55) + mantissa + ((n & 0xFF) + (mantissa & 1) + 0x7F >> 8)
    if exponent > 255 or size < 0:
        raise OverflowError
    if size < _LEADING:
        return 0
    return -size if negative else size


def add(a: int, b: int) -> int:
    larger = a if abs(a) >= abs(b) else b
    large, small = abs(larger), min(abs(a), abs(b))
    exponent = large >> 55
    shift = exponent - (small >> 55)
    if shift > 56 or not small:
        return larger
    aligned = shift_right(_mantissa(small) << 8, shift)
    if _mantissa(small) & int_item(double.STICKY, shift):
        aligned |= 0x20
    total = (_mantissa(large) << 8) + (aligned if a ^ b >= 0 else -aligned)
    carry = int((a ^ b >= 0) & below(total, aligned))
    total = shift_right(total, carry) | _TOP_BIT * carry
    return _rounded(larger < 0, total, exponent + carry) if total else 0


def sub(a: int, b: int) -> int:
    return add(a, -b)


def mul(a: int, b: int) -> int:
    if not a or not b:
        return 0
    left, right = _mantissa(abs(a)) << 8, _mantissa(abs(b)) << 8
    product = high_product(left, right) | (left * right != 0)
    return _rounded(a ^ b < 0, product, (abs(a) >> 55) + (abs(b) >> 55) - 128)


def div(a: int, b: int) -> int:
    if not b:
        raise ZeroDivisionError
    if not a:
        return 0
    rest, divisor = _mantissa(abs(a)), _mantissa(abs(b))
    quotient, steps = 0, 2
    while steps:
        # Long division, 30 bits at a time. The host's estimate is out by one at most.
        digit = int(rest / divisor * 2.0**30)
        rest = (rest << 30) - digit * divisor
        excess = int(rest >= divisor) - int(rest < 0)
        rest -= excess * divisor
        quotient = (quotient << 30) + digit + excess
        steps -= 1
    return _rounded(a ^ b < 0, quotient | (rest != 0), (abs(a) >> 55) - (abs(b) >> 55) + 132)


def from_single(x: float) -> int:
    if not x:
        return 0
    size = bits(abs(x)) - _REBIAS << 3
    return -size if x < 0 else size


def _first_bits(negative: bool, size: int) -> float:
    x = from_bits((size >> 32 << 29) + _REBIAS)
    return -x if negative else x


def to_single(d: int) -> float:
    size = abs(d) + (1 << 31)
    if size < 0:
        raise OverflowError
    return _first_bits(d < 0, size) if d else 0.0


def to_integer(d: int) -> int:
    return single.to_integer(_first_bits(d < 0, abs(d)))


def fix(d: int) -> int:
    places = max(184 - (abs(d) >> 55), 0)
    size = abs(d) >> places << places if places < 56 else 0
    return -size if d < 0 else size


def floor(d: int) -> int:
    whole = fix(d)
    return sub(whole, double.ONE) if whole > d else whole


def to_int(d: int) -> int:
    """Only for what is not negative, and has no more than 56 bits."""
    return _mantissa(d) >> min(184 - (d >> 55), 63)
