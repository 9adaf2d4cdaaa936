"""Between an editor's files and rows, and BASIC's lines."""

import os
from pathlib import Path
from typing import NamedTuple

from gwbasic.debug.engine import Debugger
from gwbasic.debug.events import Event
from gwbasic.debug.problem import Problem
from gwbasic.errors import LoadError
from gwbasic.frontends.debugger import text as styled
from gwbasic.frontends.debugger.dap.paths import to_path
from gwbasic.frontends.debugger.dap.saved_file import SavedFile
from gwbasic.frontends.debugger.dap.wire import Json, field
from gwbasic.program.layout import Layout, Statement
from gwbasic.syntax.lines import Line, differences

_MOST_NAMED = 10


def terms(wanted: Json) -> tuple[str, str]:
    """The condition and the hit condition of a breakpoint of either kind."""
    return field(wanted, "condition", str, "").strip(), field(wanted, "hitCondition", str, "")


class Conventions(NamedTuple):
    """How the editor counts, and how it names files."""

    first_row: int = 1
    first_column: int = 1
    uses_uris: bool = False


class Sources:
    """A line that the editor's file lacks, as in a chained program, is sent as text."""

    def __init__(self, debugger: Debugger, conventions: Conventions) -> None:
        self._debugger = debugger
        self._row_shift, self._first_column = conventions.first_row - 1, conventions.first_column
        path = Path(os.path.abspath(debugger.session.path or ""))
        self._file = SavedFile(path, list(self._layout.lines))
        self._source = {
            "name": path.name,
            "path": path.as_uri() if conventions.uses_uris else str(path),
        }
        self._listings: list[Layout] = []

    def take_saved(self) -> Event | None:
        """Apply the lines that have changed in the file. Raises Problem."""
        debugger, old = self._debugger, self._file.lines
        try:
            if not self._file.read_again(debugger.machine.devices.codepage):
                return None
        except LoadError as error:
            raise Problem(f"The saved file cannot be run: {error}") from None
        changes = differences(old, self._file.lines)
        if not (changes and self._is_program(debugger.machine.program.origin.path or "")):
            return None
        event = debugger.change(changes, from_file=True)
        numbers = ", ".join(str(line.number) for line in changes[:_MOST_NAMED])
        more = ", ..." if len(changes) > _MOST_NAMED else ""
        text = f"Changed in {self._file.path.name}: {numbers}{more}"
        return event._replace(text=". ".join(filter(None, (text, event.text))))

    @property
    def _layout(self) -> Layout:
        return self._debugger.machine.program.layout

    def _in_file(self, line: Line) -> Line | None:
        same = (ln for ln in self._file.lines if (ln.number, ln.code) == (line.number, line.code))
        return next((found for found in same if found.row), None)

    def locate(self, statement: Statement) -> Json:
        """The members of a stack frame that say where it is."""
        line, lexemes = statement.line, statement.piece.lexemes
        if saved := self._in_file(line):
            source: Json = self._source
            row = saved.row
            span = saved.written_column(lexemes[0].start), saved.written_column(lexemes[-1].end)
        elif line in self._layout.lines:
            if self._layout not in self._listings:
                self._listings.append(self._layout)
            reference = self._listings.index(self._layout) + 1
            source = {"name": f"LISTING{reference}.BAS", "sourceReference": reference}
            row, span = self._layout.lines.index(line) + 1, statement.span
        else:
            return {"line": 0, "column": 0}
        row += self._row_shift
        start, end = (column + self._first_column for column in span)
        return {"source": source, "line": row, "column": start, "endLine": row, "endColumn": end}

    def text(self, reference: int) -> str:
        page = self._debugger.machine.devices.codepage
        return "".join(
            styled.plain(styled.listed(line, page)) + "\n" for line in self._lines(reference)
        )

    def set_breakpoints(self, arguments: Json) -> list[Json]:
        """Replace all the breakpoints of a source, and say what became of each."""
        source = field(arguments, "source", dict)
        rows = field(arguments, "lines", list, [])
        wanted = field(arguments, "breakpoints", list, [{"line": row} for row in rows])
        for each in wanted:
            field(each, "line", int)
        if reference := field(source, "sourceReference", int, 0):
            lines = dict(enumerate(self._lines(reference), 1))
        elif self._is_program(to_path(field(source, "path", str))):
            lines = {line.row: line for line in self._file.lines if line.row}
        else:
            return [
                {"verified": False, "message": "Not the program being debugged"} for _ in wanted
            ]
        for line in lines.values():
            if line.number in self._debugger.breakpoints:
                self._debugger.clear_breakpoint(line.number)
        return [self._set_breakpoint(each, lines) for each in wanted]

    def _set_breakpoint(self, wanted: Json, lines: dict[int, Line]) -> Json:
        row = min((row for row in lines if row >= wanted["line"] - self._row_shift), default=None)
        try:
            if row is None:
                raise Problem("There is no BASIC line here or further down")
            self._debugger.set_breakpoint(lines[row].number, *terms(wanted))
        except Problem as problem:
            return {"verified": False, "line": wanted["line"], "message": str(problem)}
        return {"verified": True, "line": row + self._row_shift}

    def _lines(self, reference: int) -> tuple[Line, ...]:
        if not 0 < reference <= len(self._listings):
            raise Problem(f"There is no source {reference}")
        return self._listings[reference - 1].lines

    def _is_program(self, path: str | Path) -> bool:
        try:
            return os.path.samefile(path, self._file.path)
        except (OSError, ValueError):
            return False
