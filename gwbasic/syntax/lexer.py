"""Reads a tokenised line as lexemes, and splits those into statements."""

import re
from typing import Any, NamedTuple

from gwbasic.errors import BasicError
from gwbasic.numbers.scanning import scan_number
from gwbasic.syntax import constants
from gwbasic.syntax.keywords import TAKE_DOLLAR, WORDS, data_end
from gwbasic.syntax.nodes import LineNumber, Name, Number, String

#: A longer name is a Syntax error.
NAME_LENGTH = 40


class Lexeme(NamedTuple):
    """`type` is WORD (a keyword or sign, as `value`), NAME, NUMBER, STRING, LINE or TEXT."""

    type: str
    value: Any
    start: int
    end: int


class Piece:
    """The lexemes of one statement. A `joined` one has no colon before it."""

    __slots__ = ("lexemes", "joined", "head", "words", "parsed")

    def __init__(self, lexemes: tuple[Lexeme, ...], joined: bool) -> None:
        self.lexemes = lexemes
        self.joined = joined
        #: Its keywords and signs.
        self.words: list[str] = [value for kind, value, _, _ in lexemes if kind == "WORD"]
        #: The word that it starts with, if any.
        self.head = self.words[0] if lexemes[0].type == "WORD" else ""
        #: Kept here once it is known, so that it outlasts edits to other lines.
        self.parsed: Any = None

    def values(self, kind: str) -> list[Any]:
        """Those of its lexemes of one type, which is told without parsing."""
        return [lexeme.value for lexeme in self.lexemes if lexeme.type == kind]


_LEXEME = re.compile(
    rb"[ \t\n]*(?:(?P<name>[A-Z][A-Z0-9.]*[$%!#]?)"
    rb"|(?P<constant>" + constants.PATTERN + rb")"
    rb"|(?P<relation>[\xe6-\xe8](?:[ \t\n]*[\xe6-\xe8])*)"
    rb"|(?P<word>[\xfd-\xff].|[\x80-\xfc])"
    rb'|(?P<string>"[^"]*"?)'
    rb"|(?P<digits>\.?[0-9]|&)"
    rb"|(?P<sign>[^ \t\n]))",
    re.S,
)
_DOLLAR = re.compile(rb"[ \t\n]*\$")
_RELATIONS = ((0xE8, "<"), (0xE7, "="), (0xE6, ">"))
_CUTTING = frozenset((":", ",", "ELSE", "THEN", "GOTO"))
#: The words and signs that need no look at what follows them.
_PLAIN = {
    **{sign.encode(): sign for sign in "(),;:"},
    **{token: word for token, word in WORDS.items() if word not in {*TAKE_DOLLAR, "REM", "DATA"}},
}
# A named tuple's own constructor is written in Python, which shows in a long listing's start.
_new = tuple.__new__
_SPELLING = {"=>": ">="}


def lex(code: bytes, position: int = 0, end: int | None = None) -> list[Lexeme]:
    """The lexemes of a line, or of a part of it."""
    lexemes: list[Lexeme] = []
    end = len(code) if end is None else end
    while match := _LEXEME.match(code, position, end):
        group = match.lastgroup or ""
        (start, position), text = match.span(group), match[group]
        kind = "WORD"
        value: Any = _PLAIN.get(text)
        if value:
            lexemes.append(_new(Lexeme, (kind, value, start, position)))
            continue
        if group == "name" and len(text.rstrip(b"$%!#")) <= NAME_LENGTH:
            kind, value = "NAME", _new(Name, (text.decode(), start))
        elif group == "string":
            kind, value = "STRING", String(text[1:].removesuffix(b'"'), start + 1)
        elif group == "constant" and text[0] == constants.LINE:
            kind, value = "LINE", LineNumber(int.from_bytes(text[1:], "little"), start)
        elif group == "constant":
            kind, value = "NUMBER", _new(Number, constants.decode(text))
        elif group == "digits":
            # Digits after a name, as in `AS 1`, are stored as typed.
            try:
                number = scan_number(code[:end], start)
            except BasicError:
                value = text.decode()
            else:
                kind, value = "NUMBER", Number(number.kind, number.value)
                position = max(number.end, position)
        else:
            value = _word(group, text)
            if value in TAKE_DOLLAR and (dollar := _DOLLAR.match(code, position)):
                value, position = value + "$", dollar.end()
        lexemes.append(_new(Lexeme, (kind, value, start, position)))
        if kind == "WORD" and value in ("REM", "DATA"):
            start, position = position, data_end(code, position) if value == "DATA" else end
            lexemes.append(Lexeme("TEXT", code[start:position], start, position))
    return lexemes


def _word(group: str, text: bytes) -> str:
    if group == "word":
        return WORDS.get(text, "")
    if group == "relation":
        signs = "".join(sign * text.count(token) for token, sign in _RELATIONS)
        return _SPELLING.get(signs, signs)
    return text.decode("latin-1")


def split(code: bytes) -> list[Piece]:
    """A line's statements: cut at colons, after THEN, around ELSE and at the commas of NEXT."""
    pieces: list[Piece] = []
    current: list[Lexeme] = []
    joined = False

    def cut(joins: bool) -> None:
        nonlocal joined
        # A remark at the end of a line would only cost a step.
        if current and not (current[0].value == "REM" and pieces and not joined):
            pieces.append(Piece(tuple(current), joined))
        current.clear()
        joined = joins

    for lexeme in lex(code):
        kind, word, _, _ = lexeme
        if current and (kind != "WORD" or word not in _CUTTING):
            current.append(lexeme)
            continue
        word = word if kind == "WORD" else ""
        head = current[0].value if current else ""
        if word == ":":
            cut(False)
        elif word == "ELSE":
            cut(False)
            current.append(lexeme)
            cut(True)
        elif word == "," and head == "NEXT" and len(current) == 2:
            cut(True)
            current.append(lexeme._replace(value="NEXT"))
        else:
            if lexeme.type == "LINE" and joined and not current:
                current.append(Lexeme("WORD", "GOTO", lexeme.start, lexeme.start))
            current.append(lexeme)
            if head == "IF" and word in ("THEN", "GOTO"):
                cut(True)
    cut(False)
    # Every line has a statement, so that it can be jumped to and stopped at.
    return pieces or [Piece((Lexeme("WORD", "REM", 0, 0), Lexeme("TEXT", b"", 0, 0)), False)]
