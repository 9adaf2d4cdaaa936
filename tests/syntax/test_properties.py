"""Round trips through the tokeniser, the lister and the file formats."""

from hypothesis import given, reject, settings
from hypothesis import strategies as st

from gwbasic.errors import BasicError
from gwbasic.syntax import formats
from gwbasic.syntax.keywords import TOKENS
from gwbasic.syntax.lines import Line
from gwbasic.syntax.source import read_source

seeded = settings(derandomize=True, max_examples=300, deadline=None, database=None)

WORDS = sorted(set(TOKENS) - {"REM", "'", "DATA"})
text = st.text(st.characters(codec="cp437", min_codepoint=32, exclude_characters='"'), max_size=8)
# Six digits always come back as they were; a seventh may be rounded.
numbers = st.one_of(
    st.integers(0, 32767).map(str),
    st.integers(0, 65535).map("&H{:X}".format),
    st.builds("{}.{}".format, st.integers(1, 999), st.sampled_from(["5", "25", "125"])),
    st.integers(10**8, 10**15).map("{}#".format),
)
parts = st.one_of(
    st.sampled_from(WORDS),
    st.from_regex(r"[QZ][A-Z0-9.]{0,5}[$%!#]?", fullmatch=True),
    numbers.map("SIN({})".format),
    st.integers(0, 65529).map("GOTO {},".format),
    text.map('"{}"'.format),
    st.sampled_from(":,;()#"),
)
endings = st.one_of(
    st.just(""), st.builds("{}{}".format, st.sampled_from([":REM ", "'", ":DATA "]), text)
)
lines = st.builds(
    lambda number, body, ending: f"{number} A {' '.join(body)}{ending}".encode("cp437"),
    st.integers(0, 65529),
    st.lists(parts, max_size=9),
    endings,
)


@seeded
@given(lines)
def test_a_line_is_listed_as_it_was_typed(typed):
    assert Line.from_text(typed).text == typed


@seeded
@given(st.text("AEFGINORTU?'\" .:&$#019+-(", max_size=30))
def test_any_listed_line_can_be_entered_again(typed):
    try:
        listed = Line.from_text(b"10 A=" + typed.encode()).text
    except BasicError:
        reject()
    # The first listing may space out words that were run together; after that nothing moves.
    again = Line.from_text(listed).text
    assert Line.from_text(again).text == again


@seeded
@given(st.lists(lines, max_size=5), st.sampled_from([formats.TOKENISED, formats.PROTECTED]))
def test_a_binary_file_gives_back_its_lines(typed, form):
    program = [Line.from_text(line) for line in typed]
    loaded = read_source("T", formats.write(program, form)).lines
    assert [(a.number, a.code) for a in loaded] == [(a.number, a.code) for a in program]
