"""Shortcuts for the rules of `numbers.single`, on the bits of a host float.

The host's result is exact, or nearly, and the rule mostly rounds it to the nearest single.
It differs only in taking a fraction that is a little over a half for a tie.
"""

from array import array

from gwbasic.native.kernel.primitives import (
    below,
    bits,
    fallible,
    from_bits,
    likely,
    masked,
    multiply_add,
    peek_half,
    rarely,
    shift_right,
    start_of,
)
from gwbasic.numbers import single

#: The last place of a single, in the bits of a host float.
_PLACE = 1 << 29
_EIGHTH = _PLACE >> 3
_UNKNOWN = 2 * _PLACE
_EXPONENT = 1 << 52
#: The lowest exponent field of the numbers that are well within a single's range, and how many.
_LOWEST, _BINADES = 898 * _EXPONENT, 251 * _EXPONENT
#: As a part of a number, several times what rounding could move it by.
_MARGIN = 2.0**-20

# How far over a half an inexact sum is still a tie: further in a difference, and further again if
# the point has moved. The index is the first operand's sign and exponent less the second's, and
# then whether the sum's exponent differs in parity from the first's.
_reaches = array("i", [0]) * 2 * 4096
for _shift in range(-255, 256):
    for _sign, _still, _moved in ((0, 0, _EIGHTH), (2048, 2 * _EIGHTH, 4 * _EIGHTH)):
        _at, _parity = 2 * (_shift + _sign & 4095), max(-_shift, 0) & 1
        # At these shifts the rule has fewer sticky bits, or begins to ignore the smaller operand.
        _reaches[_at + _parity] = _UNKNOWN if _sign and abs(_shift) in (16, 24, 25) else _still - 1
        _reaches[_at + 1 - _parity] = _UNKNOWN if _sign and abs(_shift) >= 8 else _moved - 1
_REACHES = _reaches.tobytes()


def _nearest(r: float) -> float:
    """As `single.SPLIT` says. The product by it is exact, so to fuse it changes nothing."""
    return multiply_add(r, -single.SPLIT, r * (single.SPLIT + 1))


def _is_in_range(n: int) -> bool:
    return below(2 * n - 2 * _LOWEST, 2 * _BINADES)


@fallible
def add(a: float, b: float) -> float:
    r = a + b
    n = bits(r)
    if not n << 28:  # At most 17 bits, as in counting: it is exact.
        return r if likely(_is_in_range(n) or not n) else _exact_sum(a, b)
    shift = shift_right(bits(a) - (bits(b) & -_EXPONENT), 52)
    reach = peek_half(start_of(_REACHES) + ((n ^ bits(a)) >> 50 & 4) + 8 * shift)
    if likely(_is_in_range(n)):
        # With a jump, what uses the sum need not wait for this test.
        if likely(n - 4 * _EIGHTH - 1 & 2 * _PLACE - 1 >= reach):
            return _nearest(r)
        if likely(reach != _UNKNOWN):
            # A fraction of whole eighths is exact, and goes up after all.
            return from_bits(n + 3 * _EIGHTH * (not n & _EIGHTH - 1) & -_PLACE)
    return _exact_sum(a, b) if n else r


@fallible
def count(a: float, step: float) -> float:
    """`add` for a small whole step, which takes no sum out of range. Most such sums are exact."""
    r = a + step
    return r if likely(not bits(r) & 0xFFFFFFFF) else _long_count(a, step)


@rarely
@fallible
def _long_count(a: float, step: float) -> float:
    return add(a, step)


@rarely
@fallible
def _exact_sum(a: float, b: float) -> float:
    return single.exact_add(a, b)


@fallible
def sub(a: float, b: float) -> float:
    return add(a, -b)


@fallible
def add_roughly(a: float, b: float, limit: float) -> float:
    """For a sum that is only compared with `limit`. Far from that, it need not be rounded."""
    r = a + b
    return r if likely(abs(limit) * _MARGIN < abs(r - limit) < single.MAX / 2) else add(a, b)


@fallible
def sub_roughly(a: float, b: float, limit: float) -> float:
    return add_roughly(a, -b, limit)


@fallible
def scale(a: float, power_of_two: float) -> float:
    r = a * power_of_two
    if likely(_is_in_range(bits(r))):
        return r
    return _exact_product(a, power_of_two) if r else 0.0


@fallible
def mul(a: float, b: float) -> float:
    r = a * b
    rounded = _nearest(masked(r, -_EIGHTH))
    if likely(_is_in_range(bits(rounded))):
        return rounded
    return _exact_product(a, b) if r else 0.0


@rarely
@fallible
def _exact_product(a: float, b: float) -> float:
    return single.exact_mul(a, b)


@fallible
def div(a: float, b: float) -> float:
    if not likely(b != 0):
        return _exact_quotient(a, b)
    rounded = _nearest(a / b)
    if likely(_is_in_range(bits(rounded))):
        return rounded
    return _exact_quotient(a, b) if a else 0.0


@rarely
@fallible
def _exact_quotient(a: float, b: float) -> float:
    return single.exact_div(a, b)
