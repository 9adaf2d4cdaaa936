"""The types of BASIC values, and the faults of arithmetic that a program may outlive."""

from enum import IntEnum
from typing import Any

from gwbasic.errors import BasicError


class Kind(IntEnum):
    """A value's type. The number is its size in bytes in GW-BASIC's memory."""

    INTEGER = 2
    STRING = 3
    SINGLE = 4
    DOUBLE = 8


class Cell:
    """A place that holds a value, which a closure can read without making a call."""

    __slots__ = ("value",)
    value: Any


class NumberFault(BasicError):
    """Overflow or Division by zero: unless it is trapped, a warning, and `value` is the result."""

    def __init__(self, number: int, value: Any) -> None:
        super().__init__(number)
        self.value = value
