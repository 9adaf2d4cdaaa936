"""What holds for every number."""

from fractions import Fraction

from hypothesis import given, settings
from hypothesis import strategies as st

from gwbasic.errors import BasicError
from gwbasic.numbers import double, single
from gwbasic.numbers.kinds import Kind
from gwbasic.numbers.scanning import scan_number
from gwbasic.numbers.text import format_number
from gwbasic.numbers.using import Template

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=200)


def encodings(size):
    return st.binary(min_size=size, max_size=size).filter(lambda data: data[-1])


singles = encodings(4).map(single.from_bytes)
doubles = encodings(8).map(double.from_bytes)


def exactly(d):
    size = Fraction(abs(d) % 2**55 + 2**55) * Fraction(2) ** ((abs(d) >> 55) - 184)
    return size if d > 0 else -size if d else 0


@seeded
@given(encodings(4))
def test_mks_undoes_cvs(data):
    assert single.to_bytes(single.from_bytes(data)) == data


@seeded
@given(encodings(8))
def test_mkd_undoes_cvd(data):
    assert double.to_bytes(double.from_bytes(data)) == data


@seeded
@given(singles)
def test_a_single_survives_as_a_double(x):
    d = double.from_single(x)
    assert double.to_bytes(d) == bytes(4) + single.to_bytes(x)
    assert double.to_single(d) == double.to_float(d) == single.nearest(x) == x
    assert double.from_float(x) == d


@seeded
@given(doubles, doubles)
def test_packed_doubles_compare_as_their_values_do(a, b):
    assert (a < b) == (exactly(a) < exactly(b))


@seeded
@given(doubles)
def test_int_and_fix_of_doubles(d):
    assert exactly(double.floor(d)) == exactly(d) // 1
    assert exactly(double.fix(d)) == int(exactly(d))


@seeded
@given(st.integers(-(2**24), 2**24), st.integers(-(2**24), 2**24), st.integers(-4096, 4096))
def test_whole_numbers_of_24_bits_are_exact(a, b, c):
    if abs(a + b) <= 2**24:
        assert single.exact_add(a, b) == a + b
    assert single.exact_mul(a >> 12, c) == (a >> 12) * c


@seeded
@given(singles.filter(lambda x: 1e-38 < abs(x) < 1e38))
def test_printing_and_reading_keep_six_digits(x):
    assert abs(scan_number(format_number(Kind.SINGLE, x)).value / x - 1) < 1e-6


@seeded
@given(st.text("0123456789.+-eEdD!#%&hHoO \t\n\x1cL", max_size=40), st.booleans())
def test_any_text_reads_as_a_number_or_a_basic_error(text, as_double):
    try:
        scanned = scan_number(text.encode(), as_double=as_double)
    except BasicError as error:
        assert "&" in text and error.number in (2, 6)
    else:
        assert 0 <= scanned.end <= len(text)
        assert format_number(scanned.kind, scanned.value)[0] in b" -"


@seeded
@given(st.from_regex(r"\+?(\*\*|\$\$|\*\*\$)?#[#,]{0,8}(\.#{0,8})?", fullmatch=True), singles)
def test_a_number_fills_its_field_or_is_marked(spelling, x):
    text = Template.of(spelling.encode()).format(0, Kind.SINGLE, x)
    assert len(text) == len(spelling) or text.startswith(b"%")
