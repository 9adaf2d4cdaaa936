"""The scanner for the small languages inside DRAW and PLAY strings.

Blanks and letter case do not count. A number is digits, `=name;` or `=` with a VARPTR$, and
`Xname;` or `X` with a VARPTR$ runs another string, as a subroutine.
"""

import re
from collections.abc import Callable, Iterator
from typing import Any, Final, Protocol, final

from gwbasic.errors import BasicError, Error
from gwbasic.numbers import double, single
from gwbasic.numbers.kinds import Kind, wrap
from gwbasic.support.marks import compilable, shortcut_for

#: GW-BASIC's own limit is its stack: 20 strings, or more after a CLEAR that enlarges it.
_MAX_DEPTH = 100
_MAX_NAME = 40
_POINTER_SIZE = 3
_SUBSTRINGS_PER_BREATH = 64
_BLANK = ord(" ")
_LETTERS = frozenset("ABCDEFGHIJKLMNOPQRSTUVWXYZ")
_CAPITALS = bytes(range(256)).upper()
_UPPER = list(_CAPITALS.decode("latin-1"))
_plain_number = re.compile(rb" *(\d{1,4})(?! *\d) *;?").match


class MacroVariables(Protocol):
    """The program's variables, as a macro string reaches them."""

    def variable(self, name: bytes, /) -> tuple[Kind, Any]:
        """The value of a name such as `A%` or `N$(J)`, given in upper case without blanks."""

    def pointer(self, pointer: bytes, /) -> tuple[Kind, Any]:
        """The value that the three bytes of a VARPTR$ point to."""


@final
class Macro:
    """A cursor in a macro string.

    Strings that each call the next many times can run for ages, so `breathe` is called now
    and then. It may raise Break or Quit.
    """

    __slots__ = ("_text", "_position", "_variables", "_breathe", "_callers", "_substrings")

    def __init__(
        self, text: bytes, variables: MacroVariables, breathe: Callable[[], None] = lambda: None
    ) -> None:
        self._variables = variables
        self._breathe = breathe
        self._callers: Final[list[tuple[bytes, int]]] = []
        self.start(text)

    @compilable
    def start(self, text: bytes) -> None:
        self._text = text
        self._position = self._substrings = 0
        self._callers.clear()

    def commands(self) -> Iterator[str]:
        """Each command's character, X aside. Read its arguments before asking for the next."""
        while command := self.next_command():
            yield command

    @compilable
    def next_command(self) -> str:
        """One of `commands`, or "" after the last."""
        while (command := self.take()) == "X" or (not command and self._callers):
            if command:
                self._enter_substring()
            else:
                self._text, self._position = self._callers.pop()
        return command

    @compilable
    def _enter_substring(self) -> None:
        kind, text = self._reference()
        if kind is not Kind.STRING:
            raise BasicError(Error.TYPE_MISMATCH)
        if len(self._callers) == _MAX_DEPTH:
            raise BasicError(Error.OUT_OF_MEMORY, "X commands are nested too deeply")
        self._callers.append((self._text, self._position))
        self._text, self._position = text, 0
        self._substrings += 1
        if self._substrings % _SUBSTRINGS_PER_BREATH == 0:
            self._breathe()

    @compilable
    def peek(self) -> str:
        """The next character in upper case, or "" at the end of the current string."""
        text, position = self._text, self._position
        while position < len(text) and text[position] == _BLANK:
            position += 1
        self._position = position
        return _UPPER[text[position]] if position < len(text) else ""

    @compilable
    def take(self) -> str:
        """As `peek`, and move past the character."""
        if character := self.peek():
            self._position += 1
        return character

    @compilable
    def accept(self, choices: str) -> str:
        """Take the next character if it is one of `choices`, else return ""."""
        return self.take() if self.peek() in choices else ""

    @compilable
    def optional_number(self) -> int | None:
        """A command's argument, or None where a letter or the string's end follows."""
        character = self.peek()
        return None if not character or character in _LETTERS else self.number()

    @compilable
    def _number(self, max_digits: int = 5) -> int:
        """A signed 16-bit number, with its `;`. No digits make 0, except at the string's end."""
        sign = 1
        while character := self.accept("+-"):
            sign = -sign if character == "-" else sign
        if not self.peek():
            raise BasicError(Error.ILLEGAL_FUNCTION_CALL)
        if self.accept("="):
            return sign * self._numeric_reference()
        value = digits = 0
        while self.accept("0123456789"):
            if (digits := digits + 1) > max_digits:
                raise BasicError(Error.ILLEGAL_FUNCTION_CALL)
            value = 10 * value + self._text[self._position - 1] % 16
        self.accept(";")
        return wrap(sign * value)

    @shortcut_for(_number)
    def number(self, max_digits: int = 5) -> int:
        if plain := _plain_number(self._text, self._position):
            self._position = plain.end()
            return int(plain[1])
        return self._number(max_digits)

    @compilable
    def _numeric_reference(self) -> int:
        kind, value = self._reference()
        if kind is Kind.STRING:
            raise BasicError(Error.TYPE_MISMATCH)
        return double.to_integer(value) if kind is Kind.DOUBLE else single.to_integer(value)

    @compilable
    def _reference(self) -> tuple[Kind, Any]:
        pointer = self._text[self._position : self._position + _POINTER_SIZE]
        if len(pointer) == _POINTER_SIZE and pointer[0] <= Kind.DOUBLE:
            self._position += _POINTER_SIZE
            return self._variables.pointer(pointer)
        end = self._text.find(b";", self._position)
        name = self._text[self._position : end].translate(_CAPITALS, b" ")
        if end < 0 or not b"A" <= name[:1] <= b"Z" or len(name) >= _MAX_NAME:
            raise BasicError(Error.ILLEGAL_FUNCTION_CALL)
        self._position = end + 1
        return self._variables.variable(name)
