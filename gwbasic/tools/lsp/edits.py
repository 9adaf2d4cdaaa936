"""Faults as an editor shows them, and the edits that it offers: cures, RENUM and renaming."""

import re
from collections.abc import Iterator

from lsprotocol import types as lsp
from pygls.exceptions import JsonRpcException

from gwbasic.program.declarations import Effect
from gwbasic.program.effects import any_has
from gwbasic.program.mentions import SIGNS, Signs
from gwbasic.program.renumbering import line_numbers
from gwbasic.syntax.lexer import lex
from gwbasic.syntax.tokeniser import MAX_LINE_NUMBER, tokenise
from gwbasic.tools.lsp.document import Document
from gwbasic.tools.lsp.symbols import VariableName, symbol_at, variables
from gwbasic.tools.review import Report, Span

_MOST_DIAGNOSTICS = 500


def diagnostics(document: Document) -> list[lsp.Diagnostic]:
    reports = sorted(document.review.reports, key=lambda report: not report.is_error)
    return [_diagnostic(document, report) for report in reports[:_MOST_DIAGNOSTICS]]


def _diagnostic(document: Document, report: Report) -> lsp.Diagnostic:
    severity = lsp.DiagnosticSeverity.Error if report.is_error else lsp.DiagnosticSeverity.Warning
    return lsp.Diagnostic(document.range(report.span), report.text, severity, source="gwbasic")


def actions(document: Document, chosen: lsp.Range) -> Iterator[lsp.CodeAction]:
    def action(title: str, kind: lsp.CodeActionKind, edits: list[lsp.TextEdit]) -> lsp.CodeAction:
        return lsp.CodeAction(title, kind, edit=lsp.WorkspaceEdit({document.uri: edits}))

    review, is_misread = document.review, False
    for report in review.reports:
        row = report.span.row
        if report.cure and row.number - 1 <= chosen.end.line and chosen.start.line < row.last:
            edit = lsp.TextEdit(document.range(report.span), report.cure.decode())
            fix = action(f"Change to {edit.new_text}", lsp.CodeActionKind.QuickFix, [edit])
            fix.diagnostics, fix.is_preferred = [_diagnostic(document, report)], True
            is_misread |= row in review.cures
            yield fix
    edits = [
        lsp.TextEdit(document.range(Span(row, cure.start, cure.end)), cure.text.decode())
        for row, cures in review.cures.items()
        for cure in cures
    ]
    if is_misread and edits[1:]:
        yield action(f"Mend all {len(edits)} misreadings", lsp.CodeActionKind.QuickFix, edits)
    if edits := _renumbering(document):
        yield action("RENUM: number from 10, by 10", lsp.CodeActionKind.RefactorRewrite, edits)


def _renumbering(document: Document) -> list[lsp.TextEdit]:
    """None where a line could not be read, or where a jump to no line would come to lead to one."""
    review = document.review
    lines = review.layout.lines
    numbers = {line.number: 10 * index for index, line in enumerate(lines, 1)}
    if review.cures or len(lines) != len(review.rows) or 10 * len(lines) > MAX_LINE_NUMBER:
        return []
    if review.source.stops or all(old == new for old, new in numbers.items()):
        return []
    edits, taken = [], set(numbers.values())
    for line in lines:
        edits.append(lsp.TextEdit(document.label(line), str(numbers[line.number])))
        for _, (number, _), start, end in line_numbers(line):
            if number in numbers:
                span = document.range_of(line, start, end)
                edits.append(lsp.TextEdit(span, str(numbers[number])))
            elif number in taken:
                return []
    return edits


def rename(document: Document, position: lsp.Position, name: str) -> lsp.WorkspaceEdit:
    """Refuses a name that would change what the program does."""
    old = symbol_at(document, position)
    if not isinstance(old, VariableName):
        raise _refusal("only a variable or a DEF FN can be renamed")
    name = re.sub(r"(?i)^FN", "", name.strip()) if old.is_function else name.strip()
    is_word = re.fullmatch(r"[A-Za-z][A-Za-z0-9.]*[$%!#]?", name)
    stem, sign = name.rstrip(SIGNS), old.name[-1]
    for spelling in (stem, stem + sign):
        if not is_word or [x.type for x in lex(tokenise(spelling.encode()))] != ["NAME"]:
            raise _refusal(f"{name} is a reserved word, or not a name")
    if name != stem and name[-1] != sign:
        raise _refusal(f"{name} has another type than {old}")
    new, known = old._replace(name=stem.upper() + sign), list(variables(document))
    users = {statement for variable, statement, _ in known if variable == old}
    for variable, statement, _ in known:
        is_visible = statement in users if old.scope or variable.scope else True
        if new != old and variable[:3] == new[:3] and is_visible:
            raise _refusal(f"the program already has {new}")
    if line := _in_macro(document, old):
        raise _refusal(f"a string in line {line} names {old} for DRAW or PLAY")
    # Where DEFINT or its kin gave the type by the old first letter, the new name needs its sign.
    is_implied = Signs(document.statements).full_name(stem.upper()) == new.name
    edits = []
    for variable, statement, mention in known:
        if variable == old:
            is_bare = is_implied and mention.name.text[-1] not in SIGNS
            span = document.range_of_name(statement.line, mention.name)
            edits.append(lsp.TextEdit(span, stem if is_bare else stem + sign))
    return lsp.WorkspaceEdit({document.uri: edits})


def _in_macro(document: Document, variable: VariableName) -> int | None:
    if variable.is_function or not any_has(document.statements, Effect.MACRO):
        return None
    named = re.compile(rf"(?i)[=X] *{re.escape(variable.name[:-1])}[$%!#]? *[;(]".encode())
    for statement in document.statements:
        if any(named.search(string.value) for string in statement.piece.values("STRING")):
            return statement.line.number
    return None


def _refusal(reason: str) -> JsonRpcException:
    return JsonRpcException(reason, lsp.LSPErrorCodes.RequestFailed)
