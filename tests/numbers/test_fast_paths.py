"""The short cuts through host floats give what the exact rules give."""

import itertools
import math
import random

import pytest

from gwbasic.numbers import decimal, double, functions, scanning, single, text
from gwbasic.numbers.inline import single_operation
from gwbasic.numbers.kinds import Cell, Kind, NumberFault
from gwbasic.numbers.using import Template
from gwbasic.runtime.items import scan_item

EXACT = {
    "+": single.exact_add,
    "-": lambda a, b: single.exact_add(a, -b),
    "*": single.exact_mul,
    "/": lambda a, b: single.nearest(a / b) if b else single.div(a, b),
}
FAST = {"+": single.add, "-": single.sub, "*": single.mul, "/": single.div}


def random_single(rng, exponent):
    """Runs of zeros and ones are common, since ties and carries hide among them."""
    mantissa = rng.getrandbits(23)
    run = (1 << rng.randint(0, 23)) - 1
    top = 0x7FFFFF ^ run
    mantissa = rng.choice(
        [mantissa, mantissa, mantissa & run, mantissa & top, mantissa | run, mantissa | top]
    )
    if not 1 <= exponent <= 255:
        return 0.0
    return rng.choice([1, -1]) * math.ldexp(mantissa | 1 << 23, exponent - 152)


def pairs(count):
    rng = random.Random(1)
    for _ in range(count):
        exponent = rng.choice([rng.randint(120, 140), rng.randint(0, 255), 1, 64, 192, 255])
        spread = rng.choice([2, 9, 27, 60])
        other = exponent + rng.randint(-spread, spread)
        yield random_single(rng, exponent), random_single(rng, other)


def faulted(error):
    return error.number, error.value


def outcome(function, *arguments):
    try:
        return function(*arguments)
    except NumberFault as error:
        return faulted(error)


def cell(value):
    holder = Cell()
    holder.value = value
    return holder


@pytest.mark.parametrize("op", EXACT)
def test_arithmetic(op):
    left, right = Cell(), Cell()
    closure = single_operation(op, left, right, faulted)
    for a, b in pairs(40000):
        left.value, right.value = a, b
        assert outcome(FAST[op], a, b) == closure() == outcome(EXACT[op], a, b), (a, b)


@pytest.mark.parametrize("op", EXACT)
def test_every_shape_of_operand(op):
    shapes = [cell, lambda x: lambda: x, lambda x: x]
    values = [*pairs(30), (7, 3), (5, 5), (5, 0), (0, 5), (16777215, 16777215)]
    for left, right, (a, b) in itertools.product(shapes, shapes, values):
        assert single_operation(op, left(a), right(b), faulted)() == outcome(EXACT[op], a, b)


def test_operands_are_read_from_left_to_right():
    variable = cell(1.0)

    def right():
        variable.value = 100.0
        return 2.0

    assert single_operation("+", variable, right, faulted)() == 3


def test_polynomials():
    rng = random.Random(2)
    tables = [functions.SINE, functions.ARCTANGENT, functions.LOG_NUMERATOR, functions.POWER_OF_TWO]
    for coefficients in tables * 1500:
        x = abs(random_single(rng, rng.choice([rng.randint(120, 128), rng.randint(0, 128)])))
        total = coefficients[0]
        for coefficient in coefficients[1:]:
            total = single.exact_add(single.exact_mul(total, x), coefficient)
        assert functions.polynomial(x, coefficients) == total, x


@pytest.mark.parametrize("cosine", [False, True])
def test_reduction_of_angles(cosine):
    angles = [abs(a) for a, _ in pairs(5000)]
    angles += [single.nearest(n * math.pi / 4) for n in range(500)]
    for x in angles:
        assert functions.reduced_turns(x, cosine) == functions.exact_turns(x, cosine), x


def test_scaling_by_powers_of_ten():
    rng = random.Random(3)
    for _ in range(10000):
        x, power = abs(random_single(rng, rng.randint(100, 160))), rng.randint(-20, 20)
        exact = double.to_single(decimal.scale(double.from_single(x), power))
        assert decimal.scale_single(x, power) == exact, (x, power)


@pytest.mark.parametrize("spelling", [b"#", b"##.", b"$$#,###.##", b"+#.####", b"**######,.#"])
def test_using_short_cut(spelling):
    rng = random.Random(1)
    field = Template.of(spelling).fields[0]
    for _ in range(2000):
        x = random_single(rng, rng.randint(126, 154))
        assert field.of_single(x) == field.of_any(double.from_single(x), False)


def test_plain_decimals():
    rng, plain = random.Random(4), 0
    for _ in range(10000):
        digits = rng.choices(b"0001234567899", k=rng.randrange(rng.choice([4, 9, 19])))
        for extra in rng.choices(b"....  -+E", k=rng.randrange(3)):
            digits.insert(rng.randint(0, len(digits)), extra)
        spelling = rng.choice([b"", b"", b"-", b" "]) + bytes(digits)
        is_plain, value = scanning.plain_decimal(spelling)
        if is_plain:
            plain += 1
            assert scanning.scan_number(spelling, as_double=True)[1:] == (
                value,
                len(spelling),
                False,
            )
            # INPUT# rounds it to a single.
            assert scan_item(spelling, 0, Kind.SINGLE, None)[0] == double.to_single(value), spelling
    assert plain > 3000


def test_printing_of_singles():
    rng = random.Random(5)
    for _ in range(10000):
        if x := random_single(rng, rng.randint(120, 155)):
            scaled, exponent = decimal.bracket_single(abs(x))
            digits = decimal.round_single(scaled, 0)
            expected = text._laid_out(x < 0, digits, exponent, decimal.SINGLE_DIGITS, b"E")
            assert text.single_text(x) == expected, x
