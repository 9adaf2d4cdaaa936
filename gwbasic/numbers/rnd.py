"""RND and RANDOMIZE: a linear congruential generator of 24 bits."""

import math
from typing import final

from gwbasic.support.marks import compilable

MULTIPLIER = 214013
INCREMENT = 2531011
FIRST_SEED = 0x4FC752


@final
class Random:
    """`seed` is the whole state: the last number given, times 2**24."""

    __slots__ = ("seed",)

    def __init__(self) -> None:
        self.seed = FIRST_SEED

    def reset(self) -> None:
        """Start the sequence again, as RUN and CLEAR do."""
        self.seed = FIRST_SEED

    @compilable
    def next(self) -> float:
        """RND without an argument."""
        self.seed = seed = (self.seed * MULTIPLIER + INCREMENT) & 0xFFFFFF
        return seed * 2.0**-24

    @compilable
    def rnd(self, x: float) -> float:
        """RND(x): zero repeats the last number, and a negative x seeds with its mantissa."""
        if not x:
            return self.seed * 2.0**-24
        if x < 0:
            self.seed = int(math.frexp(-x)[0] * 2**24)
        return self.next()

    @compilable
    def randomize(self, number: bytes) -> None:
        """Replace the top 16 bits of the seed: by an integer, or a float's top two words XORed."""
        bits = int.from_bytes(number[-4:], "little")
        self.seed = ((bits ^ bits >> 16) & 0xFFFF) << 8 | self.seed & 0xFF
        self.next()

    def save(self) -> int:
        return self.seed

    def restore(self, state: int) -> None:
        self.seed = state
