"""Strings, each given as the address of its bytes and their number."""

from gwbasic.native.kernel.primitives import (
    clear_error,
    keep,
    new_bytes,
    peek_byte,
    replace,
)

_SPACE, _ZERO = b" 0"


def compare(left: int, left_length: int, right: int, right_length: int) -> int:
    """Less than, equal to or more than zero, as the left string is to the right one."""
    index, common = 0, min(left_length, right_length)
    while index < common:
        difference = peek_byte(left + index) - peek_byte(right + index)
        if difference:
            return difference
        index += 1
    return left_length - right_length


def find(text: int, length: int, sought: int, sought_length: int, start: int) -> int:
    """INSTR."""
    while start <= length and start + sought_length - 1 <= length:
        if not compare(text + start - 1, sought_length, sought, sought_length):
            return start
        start += 1
    return 0


def share(slot: int, text: int) -> None:
    """Assign a string that is an object already."""
    keep(text)
    replace(slot, text)


def assign(slot: int, data: int, length: int) -> int:
    text = new_bytes(data, length)
    if not text:
        clear_error()
        raise MemoryError
    replace(slot, text)
    return 0


def read_digits(text: int, length: int) -> int:
    """VAL of a few digits and spaces."""
    if length > 7:
        raise NotImplementedError
    number, end = 0, text + length
    while text < end:
        code = peek_byte(text)
        if _ZERO <= code <= _ZERO + 9:
            number = 10 * number + code - _ZERO
        elif code != _SPACE:
            raise NotImplementedError
        text += 1
    return number
