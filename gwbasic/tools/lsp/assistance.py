"""Help while typing, from the manual: hover, completion and signatures."""

import re
from functools import cache

from lsprotocol import types as lsp

from gwbasic.errors import BasicError
from gwbasic.manual.topics import all_topics, find_topics
from gwbasic.syntax.keywords import FUNCTIONS, READINGS, TAKE_LINE_NUMBERS, TOKENS
from gwbasic.syntax.lexer import Lexeme
from gwbasic.syntax.lines import Line
from gwbasic.syntax.nodes import DefFn
from gwbasic.syntax.shapes import Ending, ending
from gwbasic.tools.lsp.document import Document
from gwbasic.tools.lsp.symbols import symbol_at, uses, variables

_TYPES = {"%": "integer", "!": "single", "#": "double", "$": "string"}
_JUMP = re.compile(rf"(?i)\b({'|'.join(TAKE_LINE_NUMBERS)}) *(?:\d+ *, *)*\d*$".encode())
_WORD = re.compile(rb"[A-Za-z0-9.]*\$?$")
_NOT_CODE = (Ending.STRING, Ending.REMARK, Ending.DATA)
_MOST_LINES = 8


def _code(text: str) -> str:
    return f"```gwbasic\n{text}\n```"


def _help(word: str) -> str:
    parts = (
        part for t in find_topics(word.rstrip("(")) for part in (_code(t.syntax), *t.paragraphs)
    )
    return "\n\n".join(parts)


def hover(document: Document, position: lsp.Position) -> lsp.Hover | None:
    symbol, text = symbol_at(document, position), ""
    if symbol is not None:
        writes = list(dict.fromkeys(use.line for use in uses(document, symbol) if use.is_write))
        if isinstance(symbol, int) or symbol.is_function:
            text = "\n".join(_code(document.rows[line.row - 1].strip()) for line in writes[:1])
        else:
            numbers = ", ".join(str(line.number) for line in writes[:_MOST_LINES])
            where = f"set in {numbers}{', ...' * (len(writes) > _MOST_LINES)}"
            text = f"`{symbol}`: {_TYPES[symbol.name[-1]]}, {where if writes else 'never set'}"
    elif found := document.lexeme_at(position):
        statement, lexeme = found
        if lexeme.type == "WORD" and lexeme.value not in tuple(":,;()"):
            # As in LINE INPUT or ON ERROR, the first two words may be a topic of their own.
            pair = statement.piece.lexemes[:2]
            is_phrase = lexeme in pair and all(x.type == "WORD" and x.value.isalpha() for x in pair)
            text = _help(" ".join(x.value for x in pair)) if is_phrase else ""
            text = text or _help(lexeme.value)
    return lsp.Hover(lsp.MarkupContent(lsp.MarkupKind.Markdown, text)) if text else None


@cache
def _keywords() -> list[lsp.CompletionItem]:
    words = sorted(word.rstrip("(") for word in {*TOKENS, *FUNCTIONS} if word[0].isalpha())
    kinds = lsp.CompletionItemKind
    forms = {name: t.syntax.split("\n")[0] for t in reversed(all_topics()) for name in t.names}
    return [
        lsp.CompletionItem(
            word,
            kind=kinds.Function if word in FUNCTIONS | READINGS else kinds.Keyword,
            detail=forms.get(word),
        )
        for word in words
    ]


def completions(document: Document, position: lsp.Position) -> list[lsp.CompletionItem]:
    before, kinds = document.before(position), lsp.CompletionItemKind
    if not re.match(rb"\s*\d+\D", before) or ending(before) in _NOT_CODE:
        return []
    word = _WORD.search(before)
    typed = word[0].decode().upper() if word else ""
    items = []
    if _JUMP.search(before) and (typed.isdigit() or not typed):
        items = [
            lsp.CompletionItem(
                str(line.number),
                kind=kinds.Reference,
                detail=document.rows[line.row - 1].strip(),
                sort_text=f"{line.number:05}",
            )
            for line in document.review.layout.lines
            if str(line.number).startswith(typed)
        ]
    if typed[:1].isdigit() or (items and not re.search(rb"(?i)(THEN|ELSE) *$", before)):
        return items
    names = {
        "FN" * variable.is_function + mention.name.text: variable
        for variable, _, mention in variables(document)
    }
    for name, variable in sorted(names.items()):
        if name != typed:
            kind = kinds.Function if variable.is_function else kinds.Variable
            items.append(lsp.CompletionItem(name, kind=kind, detail=_TYPES[variable.name[-1]]))
    return items + _keywords()


def signature(document: Document, position: lsp.Position) -> lsp.SignatureHelp | None:
    """Of the innermost call that is open at the cursor, or else of the statement."""
    try:
        lexemes = Line.from_text(document.before(position)).pieces[-1].lexemes
    except BasicError:
        return None
    # Each open bracket: the lexemes before it, and the commas since.
    brackets: list[tuple[tuple[Lexeme, ...], int]] = [(lexemes[:1], 0)]
    for index, (kind, value, _, _) in enumerate(lexemes):
        if kind == "WORD" and value.endswith("("):
            brackets.append((lexemes[: index + (value != "(")], 0))
        elif value == ")" and brackets[1:]:
            brackets.pop()
        elif value == ",":
            brackets[-1] = brackets[-1][0], brackets[-1][1] + 1
    for before, commas in reversed(brackets):
        if found := _forms(document, before, is_call=before is not brackets[0][0]):
            active = next((i for i, f in enumerate(found) if len(f.parameters or ()) > commas), 0)
            return lsp.SignatureHelp(found, active, commas)
    return None


def _forms(
    document: Document, before: tuple[Lexeme, ...], is_call: bool
) -> list[lsp.SignatureInformation]:
    values = [lexeme.value for lexeme in before[-2:]]
    forms: list[tuple[str, str | None]] = []
    if values[:1] == ["FN"] and before[-1].type == "NAME":
        for statement in document.review.layout.definitions:
            if isinstance(node := statement.node, DefFn) and node.function.text == values[-1].text:
                start, end = statement.span
                text = statement.line.text[start:end].decode("latin-1")
                forms = [(text.partition("=")[0].removeprefix("DEF").strip(), text)]
    elif values and before[-1].type == "WORD" and values[-1][:1].isalpha() and values != ["REM"]:
        word = values[-1].rstrip("(")
        forms = [
            (form, " ".join(topic.paragraphs))
            for topic in find_topics(word)
            for form in topic.syntax.split("\n")
            if form.startswith(word) and is_call == bool(re.fullmatch(r"[A-Z$]+\[?\(.*\)\]?", form))
        ]
    return [lsp.SignatureInformation(f, text, _parameters(f, is_call)) for f, text in forms]


def _parameters(form: str, is_call: bool) -> list[lsp.ParameterInformation]:
    """What stands between the commas of a form, but not those inside its brackets."""
    opening = re.match(r"[^(]*\(" if is_call else r"[A-Z$ ]*", form)
    start = opening.end() if opening else 0
    parts = re.compile(r"[^][,() ](?:\([^)]*\)|[^,()])*|\([^)]*\)[^,]*").finditer(form, start)
    labels = (part[0].rstrip("[] ") for part in parts)
    return [lsp.ParameterInformation(label) for label in labels]
