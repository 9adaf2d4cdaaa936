"""Where each place in a program has gone after an edit."""

from collections.abc import Hashable, Sequence
from difflib import SequenceMatcher

from gwbasic.debug.problem import Problem
from gwbasic.program.layout import Layout, Statement


def align(*levels: tuple[Sequence[Hashable], Sequence[Hashable]]) -> dict[int, int]:
    """The new index of each old item that lives on.

    Each level has the old and the new items, described less exactly than the level before.
    Where none tells, as many items take the place of as many.
    """
    old, new = levels[0]
    pairs: dict[int, int] = {}
    for tag, a, b, c, d in SequenceMatcher(None, old, new, autojunk=False).get_opcodes():
        if tag == "replace" and levels[1:]:
            inner = align(*((before[a:b], after[c:d]) for before, after in levels[1:]))
            pairs |= {a + i: c + j for i, j in inner.items()}
        elif b - a == d - c:
            pairs |= zip(range(a, b), range(c, d), strict=True)
    return pairs


def gap_before(index: int, pairs: dict[int, int]) -> int | None:
    """Where the boundary between what is done and what is not has gone. New items are not done."""
    if not index:
        return 0
    return pairs[index - 1] + 1 if index - 1 in pairs else pairs.get(index)


def _code(statement: Statement) -> tuple[bytes, ...]:
    return tuple(statement.line.code[x.start : x.end] for x in statement.piece.lexemes)


class Relocation:
    def __init__(self, old: Layout, new: Layout) -> None:
        self.old, self.new = old, new

    def counterpart(self, pc: int) -> int | None:
        """The statement that this one has become, if any."""
        if not 0 < pc < self.old.end:
            return pc and pc + self.new.end - self.old.end
        first, new_first, pairs = self._line(pc)
        return new_first + pairs[pc - first] if pc - first in pairs else None

    def is_unchanged(self, pc: int) -> bool:
        now = self.counterpart(pc)
        return now is not None and _code(self.new.statements[now]) == _code(self.old.statements[pc])

    def place(self, pc: int) -> int:
        """Where a run goes on that was about to run this statement. Raises Problem."""
        old, new = self.old, self.new
        if not 0 < pc <= old.end:
            return pc and pc + new.end - old.end
        statement = old.statements[pc]
        if pc == old.end or statement.line.number not in new.starts:
            later = (start for n, start in new.starts.items() if n > statement.line.number)
            return min(later, default=new.end)
        first, new_first, pairs = self._line(pc)
        if (index := gap_before(pc - first, pairs)) is None:
            raise Problem(
                f"Line {statement.line.number} is half run, and nothing in the new line shows "
                "where to go on. Go `back` to its start first"
            )
        return new_first + index

    def _line(self, pc: int) -> tuple[int, int, dict[int, int]]:
        """The first statement of its line, before and after; and how the statements pair up."""
        line = self.old.statements[pc].line
        first = pc - line.pieces.index(self.old.statements[pc].piece)
        new_first = self.new.starts.get(line.number, 0)
        count = len(self.new.statements[new_first].line.pieces) if new_first else 0
        old = self.old.statements[first : first + len(line.pieces)]
        new = self.new.statements[new_first : new_first + count]
        codes = [_code(s) for s in old], [_code(s) for s in new]
        return first, new_first, align(codes, ([s.head for s in old], [s.head for s in new]))
