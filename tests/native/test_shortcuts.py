"""What compiled code calls in place of a rule gives the rule's result, bit for bit."""

import math
import random

import pytest
from compiling import Compiled, outcome
from operands import ROUNDS, pairs

from gwbasic.devices.printing.output import find_control
from gwbasic.native.kernel.shortcuts import BYTES_METHODS, SHORTCUTS
from gwbasic.native.kernel.singles import add_roughly, count, scale
from gwbasic.numbers import double, single

COUNT = 10_000


def with_ends(found, ends):
    ends = [*ends, *(-end for end in ends)]
    return [*found, *((a, b) for a in ends for b in ends)]


def singles(seed):
    ends = 0.0, single.MIN, 1.5 * single.MIN, 0.5, 1.0, 1 - 2.0**-24, 2.0**102, 2.0**103, single.MAX
    return with_ends(pairs(COUNT, 4, seed), ends)


def doubles(seed):
    ends = 0, 1 << 55, (1 << 55) + 1, double.HALF, double.ONE, double.ONE - 1, 199 << 55, double.MAX
    return with_ends(pairs(COUNT, 8, seed), ends)


def floats(seed):
    return [(a + b,) for a, b in singles(seed)[-2000:]]


def floats_that_fit(seed):
    return [(x,) for (x,) in floats(seed) if abs(x) < 2.0**63]


def scalings(seed):
    rng = random.Random(seed)
    return [(x, rng.randint(-400, 400)) for (x,) in floats(seed)]


def texts(seed):
    rng = random.Random(seed)
    codes = b"\0\r\x1f\x7f\x80\xff" + b"  00119aaab:/" * 2
    return [(bytes(rng.choices(codes, k=rng.randrange(7))),) for _ in range(500)]


def searches(seed):
    rng = random.Random(seed)
    return [
        (bytes(rng.choices(b"ab\xff", k=rng.randrange(9))), b"aba"[: rng.randrange(4)])
        + (rng.randint(-10, 10), rng.randint(-10, 10))
        for _ in range(1000)
    ]


def two_texts(seed):
    return [(a, b[:3]) for (a,), (b,) in zip(texts(seed), texts(~seed - 1), strict=True)]


def paddings(seed):
    return [(text, len(other) * 2 - 2, other[:1] or b" ") for text, other in two_texts(seed)]


#: For each function that has a shortcut: its operands, and the rule if that is another function.
RULES = {
    single.add: (singles, single.exact_add),
    single.sub: (singles, lambda a, b: single.exact_add(a, -b)),
    single.mul: (singles, single.exact_mul),
    single.div: (singles, single.exact_div),
    **dict.fromkeys((double.add, double.mul, double.div), (doubles, None)),
    **dict.fromkeys((math.sqrt, math.frexp), (floats, None)),
    math.floor: (floats_that_fit, None),
    math.ldexp: (scalings, None),
    math.copysign: (lambda seed: singles(seed)[-1000:], None),
    find_control: (texts, lambda text: bool(find_control(text))),
    bytes.isdigit: (texts, None),
    **dict.fromkeys((bytes.find, bytes.rfind), (searches, None)),
    **dict.fromkeys((bytes.startswith, bytes.strip, bytes.lstrip, bytes.rstrip), (two_texts, None)),
    **dict.fromkeys((bytes.ljust, bytes.rjust), (paddings, None)),
}
ALL = SHORTCUTS | {getattr(bytes, name): method for name, method in BYTES_METHODS.items()}


@pytest.mark.parametrize("function", ALL, ids=lambda f: f"{ALL[f].__module__[22:]}.{f.__name__}")
def test_same_result(function):
    (operands, rule), native = RULES[function], Compiled(ALL[function])
    for seed in range(ROUNDS):
        for arguments in operands(seed):
            assert outcome(native, *arguments) == outcome(rule or function, *arguments), arguments


def test_counting_is_adding():
    rng, native = random.Random(1), Compiled(count)
    for a, b in singles(0):
        step = rng.choice((-1.0, 1.0)) * rng.choice((1, 1, 2, rng.randrange(1, 1024)))
        for start in (a, single.nearest(b % 2**25 // 1), -step):
            assert outcome(native, start, step) == outcome(single.exact_add, start, step)


def test_scaling_is_multiplying_and_dividing():
    rng, native = random.Random(2), Compiled(scale)
    for a, _ in singles(0):
        factor = rng.choice((-1, 1)) * 2.0 ** rng.choice((1, -1, rng.randint(-99, 99)))
        found = outcome(native, a, factor)
        assert (
            found
            == outcome(single.exact_mul, a, factor)
            == outcome(single.exact_div, a, 1 / factor)
        )


def test_a_rough_sum_compares_as_the_exact_one():
    def side(add, limit, *operands):
        return ((total := add(*operands)) > limit) - (total < limit)

    rng, native = random.Random(3), Compiled(add_roughly)
    for a, b in singles(0):
        near = (a + b) * (1 + rng.randint(-12, 12) * 2.0**-23)
        for limit in single.nearest(near) if 1e-30 < abs(near) < 1e30 else 4.0, -1.0:
            rough = outcome(side, native, limit, a, b, limit)
            assert rough == outcome(side, single.exact_add, limit, a, b)
