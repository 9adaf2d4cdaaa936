"""RND, and what `numbers.functions` needs in order to be compiled just as it is."""

import math

from gwbasic.native.kernel import singles
from gwbasic.native.kernel.primitives import float_item, length
from gwbasic.numbers import rnd


def polynomial(x: float, coefficients: tuple[float, ...]) -> float:
    total, index = float_item(coefficients, 0), 1
    while index < length(coefficients):
        total = singles.add(singles.mul(total, x), float_item(coefficients, index))
        index += 1
    return total


def next_seed(seed: int, x: float) -> int:
    """The seed after RND(x)."""
    if not x:
        return seed
    if x < 0:
        fraction, _ = math.frexp(-x)
        seed = int(fraction * 2**24)
    return seed * rnd.MULTIPLIER + rnd.INCREMENT & 0xFFFFFF
