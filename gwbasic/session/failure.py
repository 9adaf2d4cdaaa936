"""An error that nothing trapped, and how it is told."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from gwbasic.errors import Error, message
from gwbasic.program.layout import Layout, Statement
from gwbasic.runtime.machine import Machine
from gwbasic.support.codepages import US, CodePage
from gwbasic.syntax.lines import DIRECT, Line


class Failure(NamedTuple):
    number: int
    line: Line
    #: The position in the line's tokenised bytes.
    at: int
    detail: str = ""
    file: str = ""
    #: Works out the likely cure, which takes too long to do for every error.
    hint: Callable[[], str] = str
    codepage: CodePage = US

    @classmethod
    def last(cls, machine: Machine, file: str = "") -> "Failure":
        """The error that ERR and ERL tell of."""
        handler = machine.control.handler
        statement = machine.program.layout.statements[handler.blamed]
        mistake = statement.parsed.mistake
        is_mistake = handler.number in (Error.SYNTAX_ERROR, Error.MISSING_OPERAND)
        at = mistake.at if mistake and is_mistake else statement.piece.lexemes[0].start
        hint = partial(_hint, machine.program.layout, statement, handler.number)
        detail, page = machine.control.error.detail, machine.devices.codepage
        return cls(handler.number, statement.line, at, detail, file, hint, page)

    @property
    def message(self) -> str:
        """GW-BASIC's own words."""
        place = "" if self.line.number == DIRECT else f" in {self.line.number}"
        return message(self.number) + place

    def report(self) -> str:
        """The message, and then the file, the line, a caret and the likely cure."""
        line = self.line
        if not line.code:
            return "\n".join(filter(None, (self.message, self.detail)))
        column = line.written_column(self.at)
        place = f"{self.file}:{line.row}:{column + 1}" if line.row and self.file else self.file
        heading = ": ".join(filter(None, (place, self.detail)))
        mark = caret(line.written or line.text, column, self.codepage)
        return "\n".join(filter(None, (self.message, heading, mark, self.hint())))


def _hint(layout: Layout, statement: Statement, error: int) -> str:
    from gwbasic.session.hints import hint

    return hint(layout, statement, error)


def caret(text: bytes, column: int, page: CodePage) -> str:
    """The text of a line, and under it a mark at a column."""
    text = text.replace(b"\t", b" ").replace(b"\n", b" ")
    before = page.to_text(text.ljust(column)[:column])
    return f"  {page.to_text(text)}\n  {' ' * len(before)}^"
