"""The stored program, and its layout as one flat list of statements.

A statement's index in that list is its `pc`. The list runs: a placeholder, so that no pc is zero;
the program; its end; a stop for returns to a forgotten direct line; the direct line; its end.
"""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import accumulate, takewhile
from pathlib import Path
from typing import final

from gwbasic.errors import BasicError, Error
from gwbasic.support.marks import compilable, pure
from gwbasic.syntax import nodes
from gwbasic.syntax.formats import PROGRAM_ADDRESS
from gwbasic.syntax.lexer import Lexeme, Piece
from gwbasic.syntax.lines import DIRECT, Line, merged
from gwbasic.syntax.nodes import Call, Clause, Unary, UserCall, walk
from gwbasic.syntax.parser import Parsed, parse
from gwbasic.syntax.source import Source

FIRST = 1
#: A larger program could never have run. It is left out of memory, so that it runs here.
_LARGEST = 60_000

LOOPS = {"NEXT": "FOR", "WEND": "WHILE"}
_NO_LINE = Line(DIRECT, b"")


class Statement:
    """One statement in its place. It is parsed when first asked for.

    `start` is the statement that GW-BASIC would have begun last: itself, or the IF that leads
    here. RESUME goes there. `skip` is the next line, or where a false IF goes.
    """

    __slots__ = ("line", "piece", "head", "words", "start", "skip")

    def __init__(self, line: Line, piece: Piece, start: int, skip: int) -> None:
        self.line = line
        self.piece = piece
        self.head = piece.head
        self.words = piece.words
        self.start = start
        self.skip = skip

    @property
    def parsed(self) -> Parsed:
        parsed: Parsed | None = self.piece.parsed
        if parsed is None:
            parsed = self.piece.parsed = parse(self.line.code, self.piece)
        return parsed

    @property
    def node(self) -> nodes.Statement:
        return self.parsed.node

    @property
    def at(self) -> int:
        """Where it starts in `line.code`."""
        return self.piece.lexemes[0].start

    @property
    def span(self) -> tuple[int, int]:
        """Its columns in `line.text`."""
        return self.line.column(self.at), self.line.column(self.piece.lexemes[-1].end)

    def span_of(self, node: object) -> tuple[int, int]:
        """Where an expression of it starts and ends in `line.code`."""
        lexemes, parts = self.piece.lexemes, list(walk(node))
        leaves = set(map(id, parts))
        names = {part.function for part in parts if isinstance(part, Call) and not part.arguments}
        found = [i for i, x in enumerate(lexemes) if x.type != "WORD" and id(x.value) in leaves]
        found += [i for i, x in enumerate(lexemes) if x.type == "WORD" and x.value in names][:1]
        first, last = (min(found), max(found)) if found else (0, len(lexemes) - 1)
        # The nodes before the first leaf each begin with a word, and a call with a bracket too.
        leaf = lexemes[first].value
        for part in takewhile(lambda part: part is not leaf, parts):
            words = isinstance(part, Unary | UserCall) + 2 * (isinstance(part, Call) and not names)
            first = max(first - words, 0)
        while first > 0 and min(_depths(lexemes[first : last + 1])) < 0:
            first -= 1
        while last < len(lexemes) - 1 and _depths(lexemes[first : last + 1])[-1] > 0:
            last += 1
        return lexemes[first].start, lexemes[last].end


def _depths(lexemes: Iterable[Lexeme]) -> list[int]:
    """How many brackets are open after each."""
    return list(accumulate((x.value in ("(", "[")) - (x.value in (")", "]")) for x in lexemes))


def _marker(rule: str, pc: int, line: Line = _NO_LINE) -> Statement:
    piece = Piece(_NO_LINE.pieces[0].lexemes, False)
    piece.parsed = Parsed(Clause(rule))
    return Statement(line, piece, pc, pc)


@final
class Layout:
    """The statements of some lines, and the jumps that follow from their order."""

    __slots__ = ("lines", "statements", "starts", "partners", "end", "stored", "direct", "__dict__")

    def __init__(self, lines: tuple[Line, ...]) -> None:
        self.lines = lines
        self.statements: list[Statement] = [_marker("end_of_direct", 0)]
        #: The first statement of each line.
        self.starts: dict[int, int] = {}
        #: The NEXT or WEND of each FOR or WHILE, and the other way round.
        self.partners: dict[int, int] = {}
        for line in lines:
            self.starts.setdefault(line.number, len(self.statements))
            self._add(line)
        self.end: int = len(self.statements)
        #: The statements of the lines alone. The first has the pc FIRST.
        self.stored = self.statements[FIRST:]
        self._pair_loops(FIRST)
        self.statements.append(_marker("end_of_program", self.end, (_NO_LINE, *lines)[-1]))
        self.statements.append(_marker("end_of_direct", self.end + 1))
        self.direct = self.end + 2

    @property
    def direct_line(self) -> Line:
        return self.statements[self.direct].line if self.statements[self.direct :] else _NO_LINE

    def set_direct(self, line: Line) -> None:
        for pc in range(self.direct, len(self.statements)):
            self.partners.pop(pc, None)
        del self.statements[self.direct :]
        self._add(line)
        self._pair_loops(self.direct)
        self.statements.append(_marker("end_of_direct", len(self.statements)))

    def _add(self, line: Line) -> None:
        statements = self.statements
        following = len(statements) + len(line.pieces)
        open_ifs: list[Statement] = []
        leader: Statement | None = None
        for pc, piece in enumerate(line.pieces, len(statements)):
            statement = Statement(line, piece, pc, following)
            if piece.joined and leader:
                statement.start = leader.start
            leader = statement
            # Half of COMMON's token is that of IF, so GW-BASIC gives it an ELSE too.
            if statement.head in ("IF", "COMMON"):
                open_ifs.append(statement)
            elif statement.head == "ELSE" and open_ifs:
                leader = open_ifs.pop()
                leader.skip = pc + 1
            statements.append(statement)

    def _pair_loops(self, first: int) -> None:
        """GW-BASIC pairs them by counting through the text, whatever the flow of control."""
        opened: dict[str, list[int]] = {opener: [] for opener in LOOPS.values()}
        for pc, statement in enumerate(self.statements[first:], first):
            if statement.head in opened:
                opened[statement.head].append(pc)
            elif waiting := opened.get(LOOPS.get(statement.head, "")):
                opener = waiting.pop()
                self.partners[opener], self.partners[pc] = pc, opener

    @pure
    def after(self, pc: int) -> int:
        """The statement after the next colon or line end, as for RESUME NEXT."""
        pc += 1
        while self.statements[pc].piece.joined:
            pc += 1
        return pc

    def find(self, number: int) -> int:
        if number not in self.starts:
            raise BasicError(Error.UNDEFINED_LINE_NUMBER, f"there is no line {number}")
        return self.starts[number]

    @cached_property
    def addresses(self) -> dict[Line, int]:
        """Where the statements of each line lie in GW-BASIC's memory."""
        sizes = (len(line.code) + 5 for line in self.lines)
        return dict(zip(self.lines, accumulate(sizes, initial=PROGRAM_ADDRESS + 4), strict=False))

    @cached_property
    def size(self) -> int:
        return sum(len(line.code) + 5 for line in self.lines) + 2

    @cached_property
    def definitions(self) -> list[Statement]:
        """The statements that may be a DEF FN."""
        return [statement for statement in self.stored if statement.head == "DEF"]

    @cached_property
    def has_string_arrays(self) -> bool:
        dims = (statement.piece for statement in self.stored if statement.head == "DIM")
        return any(name.text[-1] == "$" for piece in dims for name in piece.values("NAME"))


class Origin:
    """Stands for one listing, for as long as only a debugger changes it."""

    def __init__(self, path: Path | None = None) -> None:
        #: The file that holds it.
        self.path = path


@final
class Program:
    __slots__ = ("_lines", "_layout", "current", "edited", "slack", "origin", "_grown")

    def __init__(self) -> None:
        self._lines: list[Line] = []
        self._layout: Layout | None = None
        #: The line that `.` stands for.
        self.current = 0
        #: Whether lines were typed or changed since it was loaded or saved.
        self.edited = False
        #: GW-BASIC keeps the tail of a tokenised file in memory, and saves it again.
        self.slack = b""
        self.origin = Origin()
        #: The bytes that a debugger's edits have added. The variables do not move for them.
        self._grown = 0

    @property
    @compilable
    def layout(self) -> Layout:
        if self._layout is None:
            self._layout = self._lay_out()
        return self._layout

    def _lay_out(self) -> Layout:
        return Layout(tuple(self._lines))

    @property
    def laid_out(self) -> Layout | None:
        """The layout, if it has been asked for since the lines last changed."""
        return self._layout

    def end(self) -> int:
        """The address after its text, at which the variables begin."""
        size = self.layout.size + len(self.slack) - self._grown
        return PROGRAM_ADDRESS + (size if size <= _LARGEST else 2)

    def address(self, line: Line, at: int) -> int:
        """Where a position in a line's bytes lies in memory, or 0 if the line is not there."""
        start = self.layout.addresses.get(line)
        return start + at if start and start + at < self.end() else 0

    def lines(self, first: int = 0, last: int = DIRECT) -> list[Line]:
        return [line for line in self._lines if first <= line.number <= last]

    def line(self, number: int) -> Line | None:
        index = bisect_left(self._lines, number, key=lambda line: line.number)
        found = self._lines[index : index + 1]
        return found[0] if found and found[0].number == number else None

    def replace(self, lines: Iterable[Line]) -> None:
        """Take these lines as they are, as from a tokenised file."""
        self._lines, self._layout = list(lines), None
        self.origin, self._grown = Origin(), 0

    def amend(self, layout: Layout) -> None:
        """Become an edited version, in the middle of a run."""
        self._grown += layout.size - self.layout.size
        self._lines, self._layout = list(layout.lines), layout

    def load(self, source: Source, kept: list[Line]) -> None:
        """Become the `kept` lines and those of a file."""
        self.replace(kept if source.is_text else source.lines)
        if source.is_text:
            self.merge(source.lines)
        if not kept:
            self.edited, self.slack = False, source.slack
            self.origin = Origin(source.path)

    def merge(self, lines: Sequence[Line]) -> None:
        """Take each line as if typed."""
        if lines:
            self.replace(merged(self._lines, lines))
            self.current = lines[-1].number

    def save(self) -> object:
        layout = self.layout
        return layout, layout.direct_line, self.current, self.slack, self.origin, self._grown

    def restore(self, state: tuple[Layout, Line, int, bytes, Origin, int]) -> None:
        layout, direct, self.current, self.slack, self.origin, self._grown = state
        if layout is not self._layout:
            self._lines, self._layout = list(layout.lines), layout
        layout.set_direct(direct)
