"""Tells an ON ERROR that may be trying what the computer has from one that is for other errors."""

from collections.abc import Iterator

from gwbasic.errors import Error
from gwbasic.program.declarations import Flow
from gwbasic.program.flow import flow_of, references
from gwbasic.program.layout import Layout, Statement
from gwbasic.syntax import nodes
from gwbasic.syntax.nodes import rule_of

#: What a computer answers to a statement that it lacks.
_REFUSALS = {Error.SYNTAX_ERROR, Error.ILLEGAL_FUNCTION_CALL, Error.ADVANCED_FEATURE}
#: A handler that is set in so many places serves the whole program.
_MANY = 3


def is_probe(layout: Layout, handler: int, pc: int) -> bool:
    """Whether the handler that starts at one pc could be meant for a refusal at another."""
    body = list(_straight_on(layout, handler))
    codes = {code for statement in body for code in _codes_tested(statement)}
    if codes & _REFUSALS or (rule_of(body[-1].node) == "resume_next" and not codes):
        return True
    if rule_of(body[0].node) == "on_error" and not _lines(body[0]):
        return False
    number = body[0].line.number
    settings = sum(
        "ERROR" in each.words and rule_of(each.node) == "on_error" and number in _lines(each)
        for each in layout.statements
    )
    return not (codes or settings >= _MANY or _comes_back(body[-1], layout.statements[pc]))


def _straight_on(layout: Layout, pc: int) -> Iterator[Statement]:
    """A handler as far as the first statement that leaves it whatever the error."""
    for statement in layout.statements[pc : layout.end]:
        yield statement
        if not flow_of(statement) & Flow.NEXT and not _is_conditional(statement):
            return


def _codes_tested(statement: Statement) -> Iterator[int]:
    for node in nodes.walk(statement.node):
        match node:
            case nodes.Binary("=" | "<>", nodes.Call("ERR"), nodes.Number(value=int(code))):
                yield code


def _comes_back(last: Statement, refused: Statement) -> bool:
    """Whether the handler only leads to the same refusal again."""
    if rule_of(last.node) != "resume" or refused.piece.values("NAME") or _is_conditional(refused):
        return False
    return _lines(last) in ([], [refused.line.number])


def _is_conditional(statement: Statement) -> bool:
    pieces = statement.line.pieces
    return any(piece.head == "IF" for piece in pieces[: pieces.index(statement.piece)])


def _lines(statement: Statement) -> list[int]:
    return [line.number for line in references(statement)]
