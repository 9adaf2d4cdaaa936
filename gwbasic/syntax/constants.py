"""How numbers are stored inside a tokenised line."""

from gwbasic.numbers import double, single
from gwbasic.numbers.kinds import Kind

OCTAL, HEX, POINTER, LINE, BYTE = 0x0B, 0x0C, 0x0D, 0x0E, 0x0F
DIGIT_ZERO, INTEGER, SINGLE, DOUBLE = 0x11, 0x1C, 0x1D, 0x1F

#: A pattern for any one constant, with the bytes that follow its marker.
PATTERN = rb"(?:[\x11-\x1b]|\x0f.|[\x0b-\x0e\x1c]..|\x1d....|\x1f........)"


def word(marker: int, value: int) -> bytes:
    """A 16-bit constant."""
    return bytes((marker,)) + (value & 0xFFFF).to_bytes(2, "little")


def encode(kind: Kind, value: float) -> bytes:
    """The shortest constant for a decimal number."""
    if kind is Kind.SINGLE:
        return bytes((SINGLE,)) + single.to_bytes(value)
    whole = int(value)
    if kind is Kind.DOUBLE:
        return bytes((DOUBLE,)) + double.to_bytes(whole)
    if whole < 10:
        return bytes((DIGIT_ZERO + whole,))
    return bytes((BYTE, whole)) if whole < 256 else word(INTEGER, whole)


def decode(constant: bytes) -> tuple[Kind, float]:
    """The value of a constant. A line number is unsigned, so it may need a single."""
    marker, payload = constant[0], constant[1:]
    if marker == SINGLE:
        return Kind.SINGLE, single.from_bytes(payload)
    if marker == DOUBLE:
        return Kind.DOUBLE, double.from_bytes(payload)
    if not payload:
        return Kind.INTEGER, marker - DIGIT_ZERO
    value = int.from_bytes(payload, "little", signed=marker in (OCTAL, HEX, INTEGER))
    return (Kind.INTEGER, value) if value < 0x8000 else (Kind.SINGLE, float(value))
