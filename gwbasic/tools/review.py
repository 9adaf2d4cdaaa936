"""All that is wrong with a file, placed in its text: for `--check`, `--repair` and editors.

A scanned listing is checked as it would be once mended, so that each fault is told only once.
"""

from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from gwbasic.errors import Error, message
from gwbasic.program.flow import reachable
from gwbasic.program.layout import FIRST, Layout
from gwbasic.program.mending import Cure, find_cures, mended
from gwbasic.syntax.lines import Line
from gwbasic.syntax.patching import lines_of
from gwbasic.syntax.rows import Row
from gwbasic.syntax.shapes import mistakes
from gwbasic.syntax.source import Source
from gwbasic.tools.checker import check_program, repeated_lines


class Span(NamedTuple):
    """Offsets in the text of a row."""

    row: Row
    start: int
    end: int


class Report(NamedTuple):
    """One about a whole row of the file has no text in its span."""

    span: Span
    text: str
    is_error: bool
    #: What to put in place of the span, if that is known.
    cure: bytes | None = None


class Review:
    def __init__(self, source: Source) -> None:
        # A tokenised file has no rows of its own, so count them as --list shows it.
        listed = (Row(row, line.text) for row, line in enumerate(source.lines, 1))
        rows = source.rows if source.is_text else list(listed)
        found = find_cures([row.text for row in rows])
        self.cures = {row: cures for row, cures in zip(rows, found, strict=True) if cures}
        self.rows = {row.number: row for row in rows}
        if self.cures:
            source = source.with_rows(
                [row._replace(text=mended(row.text, self.cures.get(row, ()))) for row in rows]
            )
        #: The file with the cures made.
        self.source = source
        self._rows = {line: self.rows[line.row or row] for row, line in enumerate(source.lines, 1)}
        self.layout = Layout(tuple(lines_of(source)))

    def span(self, line: Line, start: int, end: int) -> Span:
        """Where some of a line's tokenised bytes stand in the file."""
        row, first, last = self._rows[line], line.written_column(start), line.written_column(end)
        last = first + len((line.written or line.text)[first:last].rstrip())
        return Span(row, self._unmended(row, first), self._unmended(row, last))

    def _unmended(self, row: Row, offset: int) -> int:
        for start, end, text, _ in self.cures.get(row, ()):
            if offset > start:
                offset = max(start, offset + end - start - len(text))
        return offset

    @cached_property
    def reports(self) -> list[Report]:
        source = self.source
        reports = [Report(Span(Row(row, b""), 0, 0), text, False) for row, text in source.doubts]
        reports += (Report(Span(Row(s.row, b""), 0, 0), s.text, True) for s in source.stops)
        reports += self._misreadings()
        repeats = repeated_lines(source.lines) if source.is_text else ()
        # With lines missing, most of what could be found would be false.
        findings = check_program(self.layout, is_whole=not source.stops)
        for line, at, text, is_error, cure, end in (*repeats, *findings):
            ends = [x.end for piece in line.pieces for x in piece.lexemes if x.start == at]
            span = self.span(line, at, end or max(ends, default=at))
            span = span if at >= 0 else Span(span.row, 0, 0)
            reports.append(Report(span, text, is_error, cure.encode() if cure else None))
        return sorted(reports, key=lambda report: report[:3])

    @property
    def needs_repair(self) -> bool:
        """Not if all that is surely misread lies where no run gets to."""
        return any(
            cure.is_sure and self._matters(row, cure)
            for row, cures in self.cures.items()
            for cure in cures
        )

    @cached_property
    def _dead(self) -> dict[Row, int]:
        """For each row, the offset from which no statement is reached. DATA need not be."""
        reached = reachable(self.layout)
        dead: dict[Row, int] = {}
        for pc, statement in enumerate(self.layout.stored, FIRST):
            row = self._rows.get(statement.line)
            if row not in self.cures:
                continue
            if pc in reached or statement.head == "DATA":
                dead.pop(row, None)
            elif row not in dead:
                dead[row] = self.span(statement.line, statement.at, statement.at).start
        return dead

    def _matters(self, row: Row, cure: Cure) -> bool:
        return cure.start < self._dead.get(row, len(row.text))

    def _misreadings(self) -> Iterator[Report]:
        for row, cures in self.cures.items():
            left = mistakes(mended(row.text, cures))
            for cure in cures:
                without = mended(row.text, [other for other in cures if other is not cure])
                error = None
                if not without.lstrip()[:1].isdigit():
                    error = Error.DIRECT_STATEMENT_IN_FILE
                elif mistakes(without) != left:
                    error = Error.SYNTAX_ERROR
                text = f"{message(error)}: " if error else ""
                is_label = not row.text[: cure.start].strip()
                is_error = (is_label or bool(error) or cure.is_sure) and self._matters(row, cure)
                span = Span(row, cure.start, cure.end)
                yield Report(span, text + cure.describe(row.text), is_error, cure.text)
