"""The lines, variables and functions of a listing: where each is defined and used."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from lsprotocol import types as lsp

from gwbasic.program.flow import references, successors
from gwbasic.program.layout import Layout, Statement
from gwbasic.program.mentions import Mention, Role, Signs, mentions
from gwbasic.program.renumbering import line_numbers
from gwbasic.syntax import nodes
from gwbasic.syntax.lines import Line
from gwbasic.tools.lsp.document import Document, holds


class VariableName(NamedTuple):
    """Or a DEF FN. A parameter of one has that statement as its `scope`."""

    name: str
    is_array: bool = False
    is_function: bool = False
    scope: Statement | None = None

    def __str__(self) -> str:
        return "FN" * self.is_function + self.name + "()" * self.is_array


Symbol = int | VariableName


class Use(NamedTuple):
    range: lsp.Range
    line: Line
    #: Whether it sets the variable, or is the line or the DEF FN itself.
    is_write: bool


def _variable(signs: Signs, statement: Statement, mention: Mention) -> VariableName:
    scope = statement if mention.is_parameter else None
    name = signs.full_name(mention.name.text)
    return VariableName(name, mention.is_array, mention.is_function, scope)


def variables(document: Document) -> Iterator[tuple[VariableName, Statement, Mention]]:
    signs = Signs(document.statements)
    for statement in document.statements:
        for mention in mentions(statement):
            yield _variable(signs, statement, mention), statement, mention


def symbol_at(document: Document, position: lsp.Position) -> Symbol | None:
    line = document.line_at(position)
    if line and holds(document.label(line), position):
        return line.number
    if not (found := document.lexeme_at(position)):
        return None
    statement, lexeme = found
    if lexeme.type == "LINE":
        return int(lexeme.value.number) if lexeme in line_numbers(statement.line) else None
    lexemes = statement.piece.lexemes
    if lexeme.value == "FN" and lexeme != lexemes[-1]:
        lexeme = lexemes[lexemes.index(lexeme) + 1]
    for mention in mentions(statement):
        if mention.name.at == lexeme.start:
            return _variable(Signs(document.statements), statement, mention)
    return None


def uses(document: Document, symbol: Symbol) -> Iterator[Use]:
    if isinstance(symbol, int):
        for line in document.review.layout.lines:
            if line.number == symbol:
                yield Use(document.label(line), line, True)
            for lexeme in line_numbers(line):
                if lexeme.value.number == symbol:
                    yield Use(document.range_of(line, lexeme.start, lexeme.end), line, False)
        return
    for variable, statement, mention in variables(document):
        if variable == symbol:
            span = document.range_of_name(statement.line, mention.name)
            is_write = mention.role is Role.SET or (statement.head == "DIM" and mention.is_array)
            yield Use(span, statement.line, is_write)


def outline(document: Document) -> list[lsp.DocumentSymbol]:
    """A subroutine has the name of the remark at its start, or just above it."""
    layout, symbols = document.review.layout, []
    for start, end in _subroutines(layout):
        first, last = layout.statements[start].line, layout.statements[end].line
        above = layout.statements[start - 1]
        remark = _remark(first) or (_remark(above.line) if above.head == "REM" else "")
        name = f"{first.number} {remark}".strip()
        ranges = document.whole(*sorted((first, last), key=lambda x: x.row)), document.label(first)
        symbols.append(lsp.DocumentSymbol(name, lsp.SymbolKind.Function, *ranges))
    for statement in layout.definitions:
        if isinstance(node := statement.node, nodes.DefFn):
            line, name = statement.line, f"FN{node.function.text}"
            ranges = document.whole(line, line), document.range_of_name(line, node.function)
            symbols.append(lsp.DocumentSymbol(name, lsp.SymbolKind.Function, *ranges))
    return sorted(symbols, key=lambda symbol: symbol.range.start.line)


def _subroutines(layout: Layout) -> Iterator[tuple[int, int]]:
    """The first and last statement of each. One ends at the latest where the next starts."""
    calls = (statement for statement in layout.statements if "GOSUB" in statement.words)
    numbers = {line.number for statement in calls for line in references(statement)}
    starts = sorted(layout.starts[number] for number in numbers & layout.starts.keys())
    for start, limit in pairwise([*starts, layout.end]):
        last = pc = start
        while pc <= last:
            last = max([last, *(to for to in successors(layout, pc) if to < limit)])
            pc += 1
        yield start, last


def _remark(line: Line) -> str:
    match = re.search(
        rb"(?i)^(?:\"[^\"]*\"|[^\"'])*?(?:\bREM\b|')[^0-9A-Z]*(.*[0-9A-Z)])", line.text
    )
    return match[1].decode("latin-1") if match else ""
