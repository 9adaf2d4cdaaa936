"""Results recorded from real GW-BASIC, which must be matched in every bit."""

from pathlib import Path

import pytest

from gwbasic.errors import BasicError
from gwbasic.numbers import double, functions, single
from gwbasic.numbers.kinds import Kind, NumberFault
from gwbasic.numbers.scanning import scan_number
from gwbasic.numbers.text import format_literal, format_number
from gwbasic.numbers.using import Template


def rows(name):
    lines = (Path(__file__).parent / "recorded" / name).read_text().splitlines()
    return [line.split("|") for line in lines if "|" in line]


def number(text):
    data = bytes.fromhex(text)[::-1]
    if len(data) == 2:
        return int.from_bytes(data, "little", signed=True)
    return single.from_bytes(data) if len(data) == 4 else double.from_bytes(data)


def widened(scanned):
    if scanned.overflow:
        raise NumberFault(6, scanned.value)
    return scanned.value if scanned.kind == Kind.DOUBLE else double.from_single(scanned.value)


OPERATIONS = {
    "A!+B!": single.add,
    "A!-B!": single.sub,
    "A!*B!": single.mul,
    "A!/B!": single.div,
    "A#+B#": double.add,
    "A#-B#": double.sub,
    "A#*B#": double.mul,
    "A#/B#": double.div,
    "CSNG(A#)": double.to_single,
    "CINT(A!)": single.to_integer,
    "CINT(A#)": double.to_integer,
    "INT(A!)": single.floor,
    "FIX(A!)": single.fix,
    "INT(A#)": double.floor,
    "FIX(A#)": double.fix,
    "STR$(A!)": lambda x: format_number(Kind.SINGLE, x).decode(),
    "STR$(A#)": lambda d: format_number(Kind.DOUBLE, d).decode(),
    "VAL(A$)": lambda text: widened(scan_number(text, as_double=True)),
    "SQR(A!)": functions.sqr,
    "SIN(A!)": functions.sin,
    "COS(A!)": functions.cos,
    "TAN(A!)": functions.tan,
    "ATN(A!)": functions.atn,
    "LOG(A!)": functions.log,
    "EXP(A!)": functions.exp,
    "A!^B!": functions.power,
}


@pytest.mark.parametrize("expression", OPERATIONS)
def test_arithmetic(expression):
    cases = [row[1:] for row in rows("arithmetic.txt") if row[0] == expression]
    assert len(cases) >= 70
    read = str.encode if "A$" in expression else number
    for *operands, expected in cases:
        try:
            result = OPERATIONS[expression](*map(read, operands))
        except BasicError as error:
            result = f"error {error.number}"
        assert result == (expected if isinstance(result, str) else number(expected)), operands


def test_constants():
    for typed, listed, value in rows("constants.txt"):
        scanned = scan_number(typed.encode())
        assert widened(scanned) == number(value), typed
        assert format_literal(scanned.kind, scanned.value) == listed.encode()


def test_print_using():
    for spelling, value, expected, _ in rows("using.txt"):
        template = Template.of(spelling.encode())
        text = template.lead(0)
        try:
            text += template.format(0, Kind(len(value) // 2), number(value)) + template.tail(1)
        except BasicError as error:
            text += b"ERR %d " % error.number
        assert text == expected.encode(), (spelling, value)
