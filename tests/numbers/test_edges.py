"""Faults, odd spellings and RND. Every expected value is what real GW-BASIC gives."""

import pytest

from gwbasic.errors import BasicError
from gwbasic.numbers import double, functions, single
from gwbasic.numbers.kinds import Kind, NumberFault
from gwbasic.numbers.rnd import Random
from gwbasic.numbers.scanning import scan_number
from gwbasic.numbers.text import format_number
from gwbasic.numbers.using import Template

MAX = single.MAX
BIG = single.nearest(1e38)
TENTH = single.nearest(0.1)
BIG_DOUBLE = double.from_int(10**38)


@pytest.mark.parametrize(
    ("function", "arguments", "number", "value"),
    [
        (single.add, (BIG, BIG), 6, MAX),
        (single.sub, (-BIG, BIG), 6, MAX),
        (single.mul, (BIG, -10), 6, -MAX),
        (single.div, (-BIG, TENTH), 6, -MAX),
        (single.div, (-1, 0), 11, -MAX),
        (single.div, (0, 0), 11, MAX),
        (double.sub, (-BIG_DOUBLE, BIG_DOUBLE), 6, -double.MAX),
        (double.div, (-double.ONE, 0), 11, -double.MAX),
        (double.to_single, (-double.MAX,), 6, -MAX),
        (functions.exp, (89,), 6, MAX),
        (functions.exp, (single.nearest(-1.5e38),), 6, 0),
        (functions.power, (0, -1), 11, MAX),
        (functions.power, (-10, 65), 6, -MAX),
        (functions.power, (-2, 32769), 6, -MAX),
        (functions.power, (-TENTH, -39), 6, -MAX),
        (functions.power, (-10, -39), 6, single.div(-1, MAX)),
    ],
)
def test_faults_that_carry_on(function, arguments, number, value):
    with pytest.raises(NumberFault) as caught:
        function(*arguments)
    assert (caught.value.number, caught.value.value) == (number, value)


@pytest.mark.parametrize(
    ("function", "arguments", "number"),
    [
        (single.to_integer, (32767.5,), 6),
        (single.to_integer, (-32768.5,), 6),
        (functions.sqr, (-1,), 5),
        (functions.log, (0,), 5),
        (functions.power, (-8, 0.5), 5),
        (scan_number, (b"&H0FFFF",), 6),
        (scan_number, (b"&200000",), 6),
        (scan_number, (b"&18",), 2),
    ],
)
def test_errors_that_stop(function, arguments, number):
    with pytest.raises(BasicError) as caught:
        function(*arguments)
    assert (type(caught.value), caught.value.number) == (BasicError, number)


@pytest.mark.parametrize(
    ("text", "printed"),
    [
        (b" 1 2 . 3 E 1", b" 123"),
        (b"- 5", b"-5"),
        (b"--5", b" 0"),
        (b"1E+", b" 1"),
        (b"1.2.3", b" 1.2"),
        (b"1.5%", b" 1.5"),
        (b"1.2e23", b" 1.2D+23"),
        (b"1E-99999", b" 0"),
        (b"0E99", b" 0"),
        (b"1\t2\n3\r4", b" 123"),
        (b"1.5\x1c", b" 0"),
        (b"& H1", b" 1"),
        (b"&H 1", b" 0"),
        (b"&O 1 7", b" 15"),
        (b"&hffffg", b"-1"),
        (b"-&H1", b" 0"),
        (b"-1E39", b"-1.701411834604692D+38"),
        (b"9" * 50 + b"E-20", b" 1.701411834604692D+18"),
    ],
)
def test_val(text, printed):
    scanned = scan_number(text, as_double=True)
    assert format_number(scanned.kind, scanned.value) == printed
    assert scanned.overflow == (b"1.7014" in printed)


def test_a_number_ends_before_else():
    assert scan_number(b"THEN 1ELSE", 4) == (Kind.INTEGER, 1, 6, False)


def using(spelling, *values):
    template = Template.of(spelling)
    text = b""
    for position, value in enumerate(values):
        kind = Kind.STRING if isinstance(value, bytes) else Kind.INTEGER
        text += template.lead(position) + template.format(position, kind, value)
    return text + template.tail(len(values))


def test_a_format_repeats_and_stops_at_an_unused_field():
    assert using(b"a#b#c", 1, 2, 3) == b"a1b2ca3b"
    assert using(b"a#b+#c", 1) == b"a1b"
    assert using(b"a#b+!c", 1) == b"a1b+"


def test_fields_and_literals():
    assert using(rb"#+#++#+.#+!a\ b\\ ", 1, 2, 3, 4, b"x", b"yyy") == rb"1+2++3%+4.0+xa\ byy "
    assert using(rb"_#&\  \|_", b"all", b"ab") == b"#allab  |_"


@pytest.mark.parametrize(
    ("spelling", "value", "number"),
    [(b"", 1, 5), (b"abc", 1, 5), (b"#" * 25, 1, 5), (b"#", b"a", 13), (b"!", 1, 13)],
)
def test_bad_formats(spelling, value, number):
    with pytest.raises(BasicError) as caught:
        using(spelling, value)
    assert caught.value.number == number


def shown(*values):
    return b"".join(format_number(Kind.SINGLE, x) for x in values)


def test_rnd_and_randomize():
    random = Random()
    assert shown(random.next(), random.next(), random.rnd(0)) == b" .1213501 .651861 .651861"
    assert shown(*map(random.rnd, (-1, -2, -3, 1))) == b" .65086 .65086 .90086 .9045178"
    for seed, expected in [
        (b"\1\0", b" .8483241"),
        (single.to_bytes(1.5), b" .9471034"),
        (double.to_bytes(scan_number(b"1.23456789#").value), b" .4665189"),
        (b"\xfb\xff", b" .3150712"),
        (single.to_bytes(70000), b" 2.214122E-02"),
    ]:
        random.randomize(seed)
        assert shown(random.next()) == expected


def test_the_sequence_can_be_restored_and_restarted():
    random = Random()
    first = random.next()
    state = random.save()
    second = random.next()
    random.restore(state)
    assert random.next() == second
    random.reset()
    assert random.next() == first
