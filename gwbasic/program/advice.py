"""The likely cure for a statement that does not parse, other than a scanner's misreading."""

from difflib import get_close_matches
from typing import NamedTuple

from gwbasic.program.effects import builtin_of, statement_heads
from gwbasic.program.layout import Statement
from gwbasic.syntax.keywords import TOKENS

_QBASIC = {"DO", "LOOP", "SELECT", "CASE", "SUB", "FUNCTION", "DECLARE", "CONST", "TYPE"} | (
    {"ELSEIF", "ENDIF", "EXIT", "SLEEP", "REDIM", "STATIC"}
)


class Advice(NamedTuple):
    text: str
    #: Where in the line's tokenised bytes a word is to be replaced, and by what.
    at: int = -1
    cure: str = ""


def advise(statement: Statement) -> Advice:
    lexemes, words = statement.piece.lexemes, statement.words
    first, following = lexemes[0], [lexeme.value for lexeme in lexemes[1:2]]
    if first.type == "NAME" and following not in (["="], ["("], ["["]):
        name = first.value.text
        if name in _QBASIC:
            return Advice(f"{name} is QBasic's, and GW-BASIC does not have it")
        heads = sorted({word for _, word in statement_heads() if word.isalpha()})
        if near := get_close_matches(name, heads, 1, 0.7):
            return Advice(f"{name} is likely {near[0]}", first.start, near[0])
        return Advice(f"{name} is no statement; an assignment needs =")
    if statement.head.isalpha() and statement.head in TOKENS and following in (["="], ["$"]):
        return Advice(f"{statement.head} is a reserved word, so a variable needs another name")
    if unclosed := sum(word.endswith("(") - (word == ")") for word in words):
        return Advice(f"a {')' if unclosed > 0 else '('} is missing")
    if statement.head == "IF" and words[-1] not in ("THEN", "GOTO"):
        return Advice("THEN is missing")
    builtin = builtin_of(statement.node)
    forms = builtin.syntax.split("\n") if builtin and builtin.syntax else []
    return Advice("the form is " + ", or ".join(forms) if forms else "")
