"""Strings, each given as the address of its bytes and their number."""

from gwbasic.native.kernel.primitives import (
    clear_error,
    keep,
    new_bytes,
    peek_byte,
    poke_byte,
    replace,
)

_SPACE, _MINUS, _ZERO = b" -0"


def copy(target: int, source: int, count: int) -> None:
    """From left to right, a byte at a time, as MID$ needs when the two overlap."""
    index = 0
    while index < count:
        poke_byte(target + index, peek_byte(source + index))
        index += 1


def fill(target: int, code: int, count: int) -> None:
    while count:
        count -= 1
        poke_byte(target + count, code)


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


def spell(end: int, x: float) -> int:
    """STR$ of a small whole number. It is written to end at `end`; returns where it starts."""
    if not -1e6 < x < 1e6 or x % 1:
        raise NotImplementedError
    number = int(abs(x))
    while True:
        end -= 1
        poke_byte(end, _ZERO + number % 10)
        number //= 10
        if not number:
            poke_byte(end - 1, _MINUS if x < 0 else _SPACE)
            return end - 1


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
