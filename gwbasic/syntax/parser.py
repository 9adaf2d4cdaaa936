"""Parses one statement. It never fails: a mistake becomes a node that raises when reached.

GW-BASIC executes as it reads, so all that stands before a mistake takes effect, and an error
there comes first. The parser keeps that prefix and completes it around a Fault.
"""

import re
from functools import cache, lru_cache
from typing import Any, NamedTuple, cast

from gwbasic.errors import Error
from gwbasic.syntax import nodes
from gwbasic.syntax.grammar import END, Grammar, Stack, grammar
from gwbasic.syntax.keywords import FUNCTIONS, READINGS, TOKENS
from gwbasic.syntax.lexer import Lexeme, Piece, lex
from gwbasic.syntax.tokeniser import tokenise

_PLACEHOLDERS = ("NO_OPERAND", "NO_NAME")
# An operator always fits after an operand, and so gets a statement no nearer to its end.
_OPERATORS = ("=", "-", "+", "*", "/", "\\", "^", "<", ">", "<=", ">=", "<>", "<=>") + (
    ("MOD", "AND", "OR", "XOR", "EQV", "IMP")
)
_CALLED = FUNCTIONS | READINGS
_POWER = "CIRCUMFLEX"
_LONGEST_COMPLETION = 300
_SYNTAX_ERROR = nodes.Fault(Error.SYNTAX_ERROR)


class Mistake(NamedTuple):
    error: int
    at: int


class Parsed(NamedTuple):
    node: nodes.Statement
    mistake: Mistake | None = None


def parse(code: bytes, piece: Piece) -> Parsed:
    """The statement that is `piece` of the tokenised line `code`."""
    rules = grammar()
    head = piece.lexemes[0]
    # Only here does GW-BASIC not pass over a blank between two tokens.
    if piece.head == "MID$" and not code.startswith(b"(", head.end):
        return Parsed(_SYNTAX_ERROR, Mistake(Error.SYNTAX_ERROR, head.end))
    if (node := _parse_plain(rules, code, piece)) is not None:
        return Parsed(node)
    stack: Stack = [rules.start]
    fed: list[Lexeme] = []
    pending = list(reversed(piece.lexemes))
    while pending:
        for lexeme in _readings(rules, code, pending[-1]):
            if (after := rules.advance(stack, lexeme.type)) is not None:
                break
        else:
            break
        whole = pending.pop()
        if lexeme.end != whole.end:
            # As in AS1 or A SQ$: what follows the word is read afresh.
            end = pending[0].end if pending else whole.end
            pending = list(reversed(lex(code, lexeme.end, end)))
        fed.append(lexeme)
        stack = after
    if not pending and rules.advance(stack, END):
        return Parsed(_feed(rules, fed))
    at = pending[-1].start if pending else piece.lexemes[-1].end
    if pending and _is_doubled_relation(pending[-1]) and (after := rules.advance(stack, _POWER)):
        # It is seen before any operator to its left is applied, so it binds as tightly as ^.
        stack, fed = after, [*fed, Lexeme(_POWER, "=", at, at)]
    return _recover(rules, stack, fed, at, at_end=not pending)


def _is_doubled_relation(lexeme: Lexeme) -> bool:
    signs = lexeme.value
    return lexeme.type == "WORD" and signs[:1] in "<=>" and len(set(signs)) < len(signs)


def _parse_plain(rules: Grammar, code: bytes, piece: Piece) -> nodes.Statement | None:
    """The common case, in one pass: each lexeme is the first thing that the parser may take."""
    stack, values = [rules.start], list[Any]()
    for whole in piece.lexemes:
        kind, value, start, end = whole
        if kind == "WORD" and value in rules.terminals and value not in _CALLED:
            kind = rules.terminals[value]
        elif kind in ("WORD", "LINE") or _spelled().match(code, start):
            expected = rules.table[stack[-1]]
            lexeme = next((x for x in _readings(rules, code, whole) if x.type in expected), None)
            if not lexeme or lexeme.end != end:
                return None
            kind, value = lexeme[:2]
        if not rules.feed(stack, values, kind, value):
            return None
    return cast(nodes.Statement, values[0]) if rules.feed(stack, values, END, "") else None


@cache
def _spelled() -> re.Pattern[bytes]:
    """Any of the `_spellings`."""
    return re.compile("|".join(map("[ \t\n]*".join, (*grammar().unreserved, "0", "1"))).encode())


@cache
def _spellings(first: int) -> list[tuple[str, re.Pattern[bytes]]]:
    """What GW-BASIC reads letter by letter: unreserved words, and the digit of OPTION BASE."""
    words = (word for word in (*grammar().unreserved, "0", "1") if ord(word[0]) == first)
    return [(word, re.compile("[ \t\n]*".join(word).encode())) for word in words]


def _readings(rules: Grammar, code: bytes, lexeme: Lexeme) -> list[Lexeme]:
    """The terminals that a lexeme could be, the likeliest first."""
    kind, value, start, end = lexeme
    if kind in ("NAME", "NUMBER"):
        readings = [
            Lexeme(rules.terminals[word], word, start, match.end())
            for word, spelling in _spellings(code[start])
            if (match := spelling.match(code, start))
        ]
        readings.insert(int(any(reading.end == end for reading in readings)), lexeme)
        return readings
    if kind == "LINE":
        return [Lexeme("LINE_NUMBER", value, start, end)]
    if kind != "WORD":
        return [lexeme]
    kinds = [rules.terminals[value]] if value in rules.terminals else []
    if value in READINGS or value in FUNCTIONS:
        kinds.append("READING" if value in READINGS else "FUNCTION")
    return [Lexeme(kind, value, start, end) for kind in kinds]


def _feed(rules: Grammar, lexemes: list[Lexeme]) -> nodes.Statement:
    stack, values = [rules.start], list[Any]()
    for terminal, value, _, _ in lexemes:
        rules.feed(stack, values, terminal, value)
    rules.feed(stack, values, END, "")
    return cast(nodes.Statement, values[0])


def _recover(rules: Grammar, stack: Stack, fed: list[Lexeme], at: int, at_end: bool) -> Parsed:
    def made(terminal: str, value: object = _SYNTAX_ERROR) -> Lexeme:
        return Lexeme(terminal, value, at, at)

    mistake = Mistake(Error.SYNTAX_ERROR, at)
    if not fed:
        return Parsed(_SYNTAX_ERROR, mistake)
    if not at_end:
        if rules.advance(stack, "JUNK"):
            node = _feed(rules, [*fed, made("JUNK", True)])
            return Parsed(node, mistake if isinstance(node, nodes.DefFn) else None)
        if rules.advance(stack, END) and not any(rules.advance(stack, p) for p in _PLACEHOLDERS):
            return Parsed(nodes.Trailing(_feed(rules, fed)), mistake)
    rest = _completion(rules, stack)
    if rest is None:
        return Parsed(_SYNTAX_ERROR, mistake)
    added = [made(t) if t in _PLACEHOLDERS else made(t, rules.words[t]) for t in rest]
    if at_end and rest[0] == "NO_OPERAND":
        mistake = Mistake(Error.MISSING_OPERAND, at)
        added[0] = made("NO_OPERAND", nodes.Fault(Error.MISSING_OPERAND))
    faulty = any(terminal in _PLACEHOLDERS for terminal in rest)
    # A missing bracket is noticed before the value inside it is used.
    if (not faulty or rest[0] == "RPAR") and _fits(rules, stack, ["SPOILED", *rest, END]):
        added.insert(0, made("SPOILED"))
    elif not faulty:
        return Parsed(_before_comma(rules, fed), mistake)
    return Parsed(_feed(rules, fed + added), mistake)


def _before_comma(rules: Grammar, fed: list[Lexeme]) -> nodes.Statement:
    """As in LOAD "A", with no R: what stands before a last comma is looked at first."""
    start = [rules.start]
    if fed[-1].value == "," and _fits(rules, start, [*(x.type for x in fed[:-1]), END]):
        return nodes.Trailing(_feed(rules, fed[:-1]))
    return _SYNTAX_ERROR


def _fits(rules: Grammar, stack: Stack, terminals: list[str]) -> bool:
    for terminal in terminals:
        stack = rules.advance(stack, terminal) or []
        if not stack:
            return False
    return True


def _completion(rules: Grammar, stack: Stack) -> list[str] | None:
    """At least one terminal that, with those after it, makes a whole statement."""
    # An opening bracket comes last, or it would turn a variable into a faulty element.
    # Nor is a broken LINE taken for LINE INPUT.
    last = ("=", "-", "(", "[", "INPUT")
    words = [")", *(w for w in sorted(rules.terminals) if w not in _OPERATORS + last), *last]
    choices = [*_PLACEHOLDERS, *(rules.terminals[word] for word in words)]
    added: list[str] = []
    while len(added) < _LONGEST_COMPLETION:
        if added and rules.advance(stack, END):
            return added
        for terminal in choices:
            if after := rules.advance(stack, terminal):
                stack = after
                added.append(terminal)
                break
        else:
            break
    return None


@lru_cache(256)
def parse_expression(text: bytes, partial: bool = False) -> nodes.Expression:
    """An expression on its own. Unless it may be `partial`, anything after it is a mistake."""
    code = TOKENS["WHILE"] + tokenise(text)
    node = parse(code, Piece(tuple(lex(code)), False)).node
    if isinstance(node, nodes.Trailing) and partial:
        node = node.statement
    return node.condition if isinstance(node, nodes.While) else _SYNTAX_ERROR
