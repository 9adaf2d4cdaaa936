"""A program line: its number, its tokenised bytes, and what is derived from them."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from functools import cached_property, lru_cache
from itertools import accumulate

from gwbasic.syntax import lister, tokeniser
from gwbasic.syntax.lexer import Piece, split

#: The number of a line typed at the prompt, as ERL gives it.
DIRECT = 65535

# An editor has the whole text read again at each key, and most of its lines are as they were.
_MOST_KEPT = 20_000


@lru_cache(_MOST_KEPT)
def _typed(text: bytes) -> tuple[int, bytes, int]:
    number, start = tokeniser.split_line_number(text)
    overflows: list[int] = []
    code = tokeniser.tokenise(text[start:], overflows)
    return DIRECT if number is None else number, code, len(overflows)


@lru_cache(_MOST_KEPT)
def _pieces(number: int, code: bytes) -> list[Piece]:
    """By number too, so that no two lines of a program share their nodes."""
    return split(code)


@lru_cache(_MOST_KEPT)
def _columns(text: bytes) -> tuple[list[int], list[int]]:
    """Where each part ends in the tokenised bytes, and where it starts in the text."""
    start = tokeniser.split_line_number(text)[1]
    parts = list(tokeniser.parts(text[start:]))
    ends = list(accumulate(len(code) for _, code in parts))
    return ends, [*(start + position for position, _ in parts), len(text)]


class Line:
    """Never changes once made. `row` and `written` say where and how it stood in a text file."""

    __slots__ = ("number", "code", "row", "written", "overflows", "_pieces", "__dict__")

    def __init__(self, number: int, code: bytes, row: int = 0, written: bytes = b"") -> None:
        self.number = number
        self.code = code
        self.row = row
        self.written = written
        #: How many of its constants were too large when it was typed.
        self.overflows = 0
        self._pieces: list[Piece] | None = None

    @classmethod
    def from_text(cls, text: bytes, row: int = 0) -> "Line":
        number, code, overflows = _typed(text)
        line = cls(number, code, row, text)
        line.overflows = overflows
        return line

    @property
    def is_blank(self) -> bool:
        return not self.code.strip(tokeniser.BLANKS)

    @property
    def pieces(self) -> list[Piece]:
        if self._pieces is None:
            self._pieces = _pieces(self.number, self.code)
        return self._pieces

    @cached_property
    def _label(self) -> bytes:
        if self.number == DIRECT:
            return b""
        has_gap = self.code.startswith(b"\t" if self.number else (b"\t", b" "))
        return b"%d%s" % (self.number, b"" if has_gap else b" ")

    @cached_property
    def text(self) -> bytes:
        """The line as LIST shows it."""
        return self._label + b"".join(text for _, text in lister.parts(self.code))

    def column(self, at: int) -> int:
        """Where, from 0, a position in the tokenised bytes falls in `text`."""
        column = len(self._label)
        for position, text in lister.parts(self.code):
            if position >= at:
                break
            column += len(text)
        return column

    def written_column(self, at: int) -> int:
        """The same in `written`, or in `text` for a line that was never text."""
        if not self.written:
            return self.column(at)
        ends, columns = _columns(self.written)
        return columns[bisect_right(ends, at)]


def merged(lines: Iterable[Line], typed: Iterable[Line]) -> list[Line]:
    """Each typed line replaces one of its number, and a blank one deletes."""
    result = list(lines)
    for line in typed:
        index = bisect_left(result, line.number, key=lambda old: old.number)
        is_there = index < len(result) and result[index].number == line.number
        result[index : index + is_there] = [] if line.is_blank else [line]
    return result


def differences(old: Iterable[Line], new: Iterable[Line]) -> list[Line]:
    """The lines to type that make one listing into another, in order."""
    before, after = {line.number: line.code for line in old}, {line.number: line for line in new}
    changed = [line for number, line in after.items() if before.get(number) != line.code]
    deleted = [Line(number, b"") for number in before if number not in after]
    return sorted(changed + deleted, key=lambda line: line.number)
