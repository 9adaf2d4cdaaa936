"""Loads the Lark grammar, and answers questions about its parse table."""

import contextlib
import io
import zlib
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

from lark import Lark, __version__
from lark.lexer import Lexer
from lark.parsers.lalr_analysis import Shift

from gwbasic.support.caches import cache_folder
from gwbasic.syntax.builder import Builder
from gwbasic.syntax.keywords import TOKENS

END = "$END"

#: The parser's states, innermost last.
Stack = list[int]
#: The next state if nothing is built. Or else what builds a node, from how many, and its name.
_Reduction = int | tuple[Callable[[list[Any]], Any], int, str]


class _NoLexer(Lexer):
    """Lexemes are fed to the parser one by one, so Lark need not build a lexer."""

    def __init__(self, configuration: object) -> None:
        pass

    def lex(self, lexer_state: Any, parser_state: Any) -> Any:
        return iter(())


def grammar_text() -> str:
    files = sorted(Path(__file__).parent.glob("*.lark"), key=lambda f: (f.stem != "grammar", f))
    return "\n".join(file.read_text("utf-8") for file in files)


def tables_name() -> str:
    """The file in the cache for the tables, which take far longer to build than to load."""
    return f"grammar-2-{zlib.crc32(grammar_text().encode()):08x}-lark-{__version__}"


def _packed(parser: Lark) -> bytes:
    """Unlike Lark's own cache, this suits any Python, and its checksum shows any damage."""
    saved = io.BytesIO()
    parser.save(saved)
    return zlib.compress(saved.getvalue())


def _load_lark() -> Lark:
    path = (folder := cache_folder()) and folder / tables_name()
    if path:
        with contextlib.suppress(Exception):  # Whatever is wrong with it, it can be built again.
            return Lark.load(io.BytesIO(zlib.decompress(path.read_bytes())))
    parser = Lark(
        grammar_text(), start="statement", parser="lalr", lexer=_NoLexer, transformer=Builder()
    )
    if path:
        with contextlib.suppress(OSError):
            path.write_bytes(_packed(parser))
    return parser


class Grammar:
    def __init__(self) -> None:
        self._lark = _load_lark()
        configuration = self._lark.parse_interactive("").parser_state.parse_conf
        self.start: int = configuration.start_state
        self._builders = configuration.callbacks
        self._reductions: dict[tuple[int, int, str], _Reduction] = {}
        self.table: dict[int, dict[str, tuple[Any, Any]]] = configuration.states
        self._accepting = configuration.end_state
        self.rules = self._lark.rules
        #: The terminal for each word and sign in the grammar, and the other way round.
        self.terminals = {t.pattern.value: t.name for t in self._lark.terminals}
        self.words = {terminal: word for word, terminal in self.terminals.items()}
        #: Words such as AS and BASE, which are names wherever they do not fit; longest first.
        unreserved = (word for word in self.terminals if word.isalpha() and word not in TOKENS)
        self.unreserved = sorted(unreserved, key=len, reverse=True)

    def tables(self) -> bytes:
        """What the cache holds."""
        return _packed(self._lark)

    def feed(self, stack: Stack, values: list[Any], terminal: str, value: object) -> bool:
        """Take a terminal, if it fits. After END, `values` holds just the statement.

        Lark's own loop would do, but takes three times as long, which a long listing's start shows.
        """
        table = self.table
        while entry := table[stack[-1]].get(terminal):
            action, rule = entry
            if action is Shift:
                stack.append(rule)
                values.append(value)
                return True
            key = stack[len(stack) - 2], stack[-1], terminal
            if (reduction := self._reductions.get(key)) is None:
                reduction = self._reductions[key] = self._reduction(*key)
            if isinstance(reduction, int):
                stack[-1] = reduction
            else:
                build, size, name = reduction
                kept = len(values) - size
                values[kept:] = (build(values[kept:]),)
                stack[kept + 1 :] = (table[stack[kept]][name][1],)
            if terminal == END and stack[-1] == self._accepting:
                return True
        return False

    def _reduction(self, below: int, state: int, terminal: str) -> _Reduction:
        if (passed := self._passed(below, state, terminal)) != state:
            return passed
        rule = self.table[state][terminal][1]
        return self._builders[rule], len(rule.expansion), str(rule.origin.name)

    def _passed(self, below: int, state: int, terminal: str) -> int:
        """The state after rules that only hand on their child, as an operand does to `expr`."""
        while (entry := self.table[state].get(terminal)) and entry[0] is not Shift:
            rule = entry[1]
            is_bare = rule.options.expand1 and not (rule.alias or rule.options.empty_indices)
            if not is_bare or len(rule.expansion) != 1 or rule.origin.name == "statement":
                break
            if getattr(rule.expansion[0], "filter_out", False) and not rule.options.keep_all_tokens:
                break
            state = self.table[below][rule.origin.name][1]
        return state

    def advance(self, stack: Stack, terminal: str) -> Stack | None:
        """The states after a terminal, or None if it does not fit. Builds no nodes."""
        stack = list(stack)
        while entry := self.table[stack[-1]].get(terminal):
            action, argument = entry
            if action is Shift:
                return [*stack, argument]
            del stack[len(stack) - len(argument.expansion) :]
            stack.append(self.table[stack[-1]][argument.origin.name][1])
            if terminal == END and stack[-1] == self._accepting:
                return stack
        return None


@cache
def grammar() -> Grammar:
    return Grammar()
