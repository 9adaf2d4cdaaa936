"""Where CPython keeps the fields that native code reads and writes in place.

Each offset is found by looking into a sample object. On a Python that lays its objects out
otherwise, importing this raises ImportError, and the tree-walker runs alone.
"""

import ctypes
import sys
from functools import cache
from itertools import repeat

from gwbasic.numbers.kinds import Cell
from gwbasic.runtime.stack import Frame

WORD = 8

if sys.implementation.name != "cpython" or ctypes.sizeof(ctypes.c_void_p) != WORD:
    raise ImportError("the native tier needs a 64-bit CPython")


def word_at(address: int) -> int:
    return ctypes.c_int64.from_address(address).value


def _offset(sample: object, word: int) -> int:
    for offset in range(object.__basicsize__, type(sample).__basicsize__ - WORD + 1, WORD):
        if word_at(id(sample) + offset) == word:
            return offset
    raise ImportError(f"the layout of {type(sample).__name__} is not known")


@cache
def slot(owner: type, name: str) -> int:
    """Where the objects of a class with `__slots__` keep an attribute."""
    sample: object = object.__new__(owner)
    setattr(sample, name, owner)
    return _offset(sample, id(owner))


#: The length of a list, a tuple or a bytes object.
LENGTH = _offset([None] * 3, 3)
LIST_ITEMS = LENGTH + WORD
TUPLE_ITEMS = tuple.__basicsize__
BYTES_DATA = bytes.__basicsize__ - 1
#: How many more times an `itertools.repeat` will yield.
REPEAT_COUNT = _offset(repeat(None, 12345), 12345)
CELL_VALUE = slot(Cell, "value")
FRAME = {name: slot(Frame, name) for name in Frame.__slots__}


def items_of(items: list[object]) -> int:
    """The address of a list's items, for as long as its length stays the same."""
    return word_at(id(items) + LIST_ITEMS)


def _check(text: bytes) -> None:
    in_list: list[object] = [text]
    in_tuple = (text,)
    if not (
        word_at(items_of(in_list)) == word_at(id(in_tuple) + TUPLE_ITEMS) == id(text)
        and ctypes.string_at(id(text) + BYTES_DATA, word_at(id(text) + LENGTH)) == text
    ):
        raise ImportError("the layout of sequences is not known")


_check(b"sample")
