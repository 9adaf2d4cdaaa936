"""The operations and methods of bytes and bytearrays.

A slice is a view of what it was cut from, and other results lie in the arena. They become objects
only when they are stored.
"""

from gwbasic.native.abi import ARENA_SIZE, Context
from gwbasic.native.cpython import BYTEARRAY_DATA, BYTES_DATA, LENGTH
from gwbasic.native.kernel.boxes import box_bytes, int_of
from gwbasic.native.kernel.objects import result, status
from gwbasic.native.kernel.primitives import (
    below,
    compare_bytes,
    context,
    fallible,
    field,
    high_product,
    likely,
    move_bytes,
    new_bytes,
    owner_of,
    peek,
    peek_byte,
    poke_byte,
    rarely,
    resize,
    search_bytes,
    set_bytes,
    set_field,
    set_slice,
    start_of,
    to_int,
    view,
)
from gwbasic.native.kernel.references import hold

#: Stands for the end of a slice that is left out.
END = 1 << 62
_BLANKS = b" \t\n\r\v\f"
_DIGITS = b"0123456789ABCDEF"
_CODES = bytes(range(256))
_MOST_DIGITS = 24
#: As unsigned, four fifths of 2**64. To multiply is many times quicker than to divide.
_FOUR_FIFTHS = -((1 << 64) // 5)


def _room(length: int) -> int:
    used = field(Context.ARENA_USED)
    if not likely(used + length <= ARENA_SIZE):
        return _room_elsewhere(length)
    set_field(Context.ARENA_USED, used + length)
    return context() + Context.ARENA + used


@rarely
def _room_elsewhere(length: int) -> int:
    set_field(Context.ATTENTION, 1)
    return hold(new_bytes(0, length + 1)) + BYTES_DATA


def _at(text: bytes, index: int) -> int:
    return peek_byte(start_of(text) + index)


def _put(start: int, text: bytes) -> None:
    if len(text) == 1:
        poke_byte(start, _at(text, 0))
    else:
        move_bytes(start, start_of(text), len(text))


def _bound(index: int, length: int) -> int:
    return max(index + length, 0) if index < 0 else min(index, length)


def cut(text: bytes, first: int, end: int) -> bytes:
    first = _bound(first, len(text))
    return view(start_of(text) + first, max(_bound(end, len(text)) - first, 0), owner_of(text))


def copy(text: bytes) -> bytes:
    start = _room(len(text))
    _put(start, text)
    return view(start, len(text), 0)


@fallible
def character(code: int) -> bytes:
    if not likely(below(code, 256)):
        raise ValueError("bytes must be in range(0, 256)")
    return view(start_of(_CODES) + code, 1, 0)


def concatenate(a: bytes, b: bytes) -> bytes:
    if not a or not b:
        return a or b
    used = field(Context.ARENA_USED)
    # The newest string of the arena can simply grow.
    if start_of(a) + len(a) == context() + Context.ARENA + used and used + len(b) <= ARENA_SIZE:
        _put(_room(len(b)), b)
        return view(start_of(a), len(a) + len(b), 0)
    start = _room(len(a) + len(b))
    _put(start, a)
    _put(start + len(a), b)
    return view(start, len(a) + len(b), 0)


def repeat(text: bytes, count: int) -> bytes:
    length = len(text) * max(count, 0)
    start = _room(length)
    if len(text) == 1:
        set_bytes(start, _at(text, 0), length)
    else:
        for index in range(count):
            _put(start + index * len(text), text)
    return view(start, length, 0)


def _difference(a: int, b: int, count: int) -> int:
    """Most strings differ in their first byte, if at all."""
    if not count:
        return 0
    first = peek_byte(a) - peek_byte(b)
    return first if first or count == 1 else compare_bytes(a, b, count)


def compare(a: bytes, b: bytes) -> int:
    return _difference(start_of(a), start_of(b), min(len(a), len(b))) or len(a) - len(b)


def equal(a: bytes, b: bytes) -> bool:
    return len(a) == len(b) and not _difference(start_of(a), start_of(b), len(a))


def startswith(text: bytes, head: bytes) -> bool:
    return equal(cut(text, 0, len(head)), head)


def find(text: bytes, sought: bytes, first: int = 0, end: int = END) -> int:
    first = _bound(first, END if first >= 0 else len(text))
    last = _bound(end, len(text)) - len(sought)
    if not sought:
        return first if first <= last else -1
    while first <= last:
        found = search_bytes(start_of(text) + first, _at(sought, 0), last + 1 - first)
        if not found:
            break
        first = found - start_of(text)
        if not _difference(found, start_of(sought), len(sought)):
            return first
        first += 1
    return -1


def rfind(text: bytes, sought: bytes, first: int = 0, end: int = END) -> int:
    first = _bound(first, END if first >= 0 else len(text))
    for index in range(_bound(end, len(text)) - len(sought), first - 1, -1):
        if not _difference(start_of(text) + index, start_of(sought), len(sought)):
            return index
    return -1


def _has(codes: bytes, code: int) -> bool:
    index = 0
    while index < len(codes) and _at(codes, index) != code:
        index += 1
    return index < len(codes)


@fallible
def has_code(codes: bytes, code: int) -> bool:
    return _has(codes, _at(character(code), 0))


def has_control(text: bytes) -> bool:
    index = 0
    while index < len(text) and _at(text, index) >= 32:
        index += 1
    return index < len(text)


def isdigit(text: bytes) -> bool:
    index = 0
    while index < len(text) and below(_at(text, index) - _DIGITS[0], 10):
        index += 1
    return 0 < index == len(text)


@fallible
def parse_int(text: bytes) -> int:
    if not isdigit(text):
        return int_of(result(to_int(box_bytes(text))))
    n = 0
    for index in range(len(text)):
        n = n * 10 + _at(text, index) - _DIGITS[0]
    return n


def lstrip(text: bytes, codes: bytes = _BLANKS) -> bytes:
    first = 0
    while first < len(text) and _has(codes, _at(text, first)):
        first += 1
    return cut(text, first, END)


def rstrip(text: bytes, codes: bytes = _BLANKS) -> bytes:
    end = len(text)
    while end and _has(codes, _at(text, end - 1)):
        end -= 1
    return cut(text, 0, end)


def strip(text: bytes, codes: bytes = _BLANKS) -> bytes:
    return lstrip(rstrip(text, codes), codes)


def ljust(text: bytes, width: int, fill: bytes = b" ") -> bytes:
    return concatenate(text, repeat(fill, width - len(text))) if width > len(text) else text


def rjust(text: bytes, width: int, fill: bytes = b" ") -> bytes:
    return concatenate(repeat(fill, width - len(text)), text) if width > len(text) else text


def digits(n: int, base: int, width: int, plus: bytes) -> bytes:
    """As `%` formats a number: after its sign, with zeros up to a width of 24 at most."""
    end = start = _room(_MOST_DIGITS) + _MOST_DIGITS
    sign, rest = b"-" if n < 0 else plus, abs(n)
    while rest or end - start < max(1, width - len(sign)):
        higher = high_product(rest, _FOUR_FIFTHS) >> 3 if base == 10 else rest >> 2 + (base >> 3)
        start -= 1
        poke_byte(start, _at(_DIGITS, rest - higher * base))
        rest = higher
    if sign:
        start -= 1
        poke_byte(start, _at(sign, 0))
    return view(start, end - start, 0)


@fallible
def from_little_endian(text: bytes) -> int:
    n = 0
    for index in range(len(text) - 1, -1, -1):
        if n >> 55:
            raise OverflowError
        n = n << 8 | _at(text, index)
    return n


@fallible
def to_little_endian(n: int, length: int) -> bytes:
    start = _room(length)
    for index in range(length):
        poke_byte(start + index, n)
        n >>= 8
    if n:
        raise OverflowError
    return view(start, length, 0)


@fallible
def store_slice(buffer: int, first: int, end: int, text: bytes) -> None:
    length = peek(buffer + LENGTH)
    start = _bound(first, length)
    if likely(_bound(end, length) - start == len(text)):
        _put(peek(buffer + BYTEARRAY_DATA) + start, text)
    else:
        status(set_slice(buffer, start, _bound(end, length), box_bytes(text)))


@fallible
def extend(buffer: int, text: bytes) -> None:
    length = peek(buffer + LENGTH)
    status(resize(buffer, length + len(text)))
    _put(peek(buffer + BYTEARRAY_DATA) + length, text)
