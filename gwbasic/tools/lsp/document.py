"""An editor's text as a reviewed listing, and the editor's positions in it."""

import re
from collections.abc import Callable
from functools import cached_property, lru_cache

from lsprotocol import types as lsp

from gwbasic.errors import LoadError
from gwbasic.program.layout import Statement
from gwbasic.syntax.encoding import from_unicode
from gwbasic.syntax.lexer import Lexeme
from gwbasic.syntax.lines import Line
from gwbasic.syntax.nodes import Name
from gwbasic.syntax.rows import NUMBERED, Row
from gwbasic.syntax.source import Source, read_source
from gwbasic.tools.review import Review, Span

_LINE_END = re.compile(r"\r\n|\r|\n")
# No rule looks at these, and some would be taken for a sign of the file's encoding or format.
_UNSEEN = re.compile(rb"[^\t\x1a -~]")


@lru_cache(20_000)
def _as_bytes(row: str) -> bytes:
    """A byte for each character, so that columns carry over."""
    try:
        data = from_unicode(row)[0]
    except LoadError:
        data = b""
    if len(data) != len(row):
        data = re.sub(r"[^\0-\x7f]", " ", row).encode()
    return _UNSEEN.sub(b" ", data)


class Document:
    """Never changes. `units` gives the length of a text as the editor counts it."""

    def __init__(self, uri: str, text: str, units: Callable[[str], int]) -> None:
        self.uri = uri
        self.rows = _LINE_END.split(text)
        self._units = units

    @cached_property
    def review(self) -> Review:
        try:
            source = read_source("", b"\n".join(map(_as_bytes, self.rows)), forgiving=True)
        except LoadError as error:
            source = Source("", [], True, doubts=[(1, str(error).lstrip(": "))])
        return Review(source)

    @property
    def statements(self) -> list[Statement]:
        return self.review.layout.stored

    def column(self, position: lsp.Position) -> int:
        """The same in characters."""
        row = self._row(position.line)
        if row.isascii():
            return min(position.character, len(row))
        column = 0
        left = position.character
        while column < len(row) and left > 0:
            column, left = column + 1, left - self._units(row[column])
        return column

    def before(self, position: lsp.Position) -> bytes:
        """The row as far as the cursor."""
        return _as_bytes(self._row(position.line))[: self.column(position)]

    def position(self, row: int, column: int) -> lsp.Position:
        """From a row of the file, which counts from 1."""
        text = self._row(row - 1)[:column]
        return lsp.Position(row - 1, len(text) if text.isascii() else self._units(text))

    def range(self, span: Span) -> lsp.Range:
        row, start, end = span
        if not row.text:
            end = len(self._row(row.number - 1))
        # The end of a word at the end of a row is not at the start of the next.
        number, column = row.place(max(start, end - 1))
        return lsp.Range(
            self.position(*row.place(start)), self.position(number, column + (end > start))
        )

    def range_of(self, line: Line, start: int, end: int) -> lsp.Range:
        """Of some of a line's tokenised bytes."""
        return self.range(self.review.span(line, start, end))

    def range_of_name(self, line: Line, name: Name) -> lsp.Range:
        return self.range_of(line, name.at, name.at + len(name.text))

    def label(self, line: Line) -> lsp.Range:
        """Of a line's own number."""
        row = self.review.rows[line.row]
        numbered = NUMBERED.match(line.written)
        return self.range(Span(row, *(numbered.span(1) if numbered else (0, 0))))

    def whole(self, first: Line, last: Line) -> lsp.Range:
        end = Row(self.review.rows[last.row].last, b"")
        return lsp.Range(lsp.Position(first.row - 1, 0), self.range(Span(end, 0, 0)).end)

    def line_at(self, position: lsp.Position) -> Line | None:
        rows = self.review.rows
        lines = self.review.layout.lines
        return next((x for x in lines if x.row <= position.line + 1 <= rows[x.row].last), None)

    def lexeme_at(self, position: lsp.Position) -> tuple[Statement, Lexeme] | None:
        """Between two, a name or a line number goes before a sign."""
        line = self.line_at(position)
        found = [
            (statement, lexeme)
            for statement in self.statements
            if statement.line is line
            for lexeme in statement.piece.lexemes
            if lexeme.end > lexeme.start
            if holds(self.range_of(statement.line, lexeme.start, lexeme.end), position)
        ]

        def rank(pair: tuple[Statement, Lexeme]) -> tuple[bool, bool, int]:
            kind, value, start, _ = pair[1]
            return kind in ("NAME", "LINE"), kind == "WORD" and value[:1].isalpha(), start

        return max(found, key=rank, default=None)

    def _row(self, index: int) -> str:
        return self.rows[index] if 0 <= index < len(self.rows) else ""


def holds(span: lsp.Range, position: lsp.Position) -> bool:
    return span.start <= position <= span.end
