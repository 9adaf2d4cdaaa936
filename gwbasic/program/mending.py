"""Finds the cures for a scanned listing: O for 0, l for 1 or I, and spaces that were lost.

Each run of letters and digits takes its likeliest reading. Where the line then does not parse,
other readings are tried, one run at a time.
"""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from gwbasic.errors import BasicError
from gwbasic.program.layout import Layout
from gwbasic.program.mentions import Role, mentions
from gwbasic.program.readings import KEYWORD, NAME, Names, Reading, Vocabulary
from gwbasic.syntax.keywords import data_end
from gwbasic.syntax.lines import Line
from gwbasic.syntax.shapes import AS_DIGITS, mistakes

_LONGEST_LINE = 600
_MOST_TRIES = 150
_LABEL = re.compile(rb"[ \t]*([0-9OolI|SB]{1,5})")
_RUN = re.compile(rb'"[^"]*"?|\'.*|(&?[A-Za-z0-9.|][A-Za-z0-9.|$%!#&]*)', re.S)
_ITEM = re.compile(rb'[ \t]*("[^"]*"?|[^,]*?)[ \t]*(?:,|\Z)', re.S)
_NUMERIC = re.compile(rb"[-+]?(?:[0-9Ol.]+(?:E[-+][0-9Ol]+)?|&H[0-9A-FOl]+)")
_ODD = re.compile(rb"^[ \t]*[^0-9 \t]|[0-9][OolI|SB]|\||^[ \t]*[0-9]+[ \t]+[0-9]|DATA.*[Ol]")


class Cure(NamedTuple):
    """Puts `text` in place of a span. One that is not `sure` is to be made only beside others."""

    start: int
    end: int
    text: bytes
    is_sure: bool = True

    @property
    def meant(self) -> str:
        """Its text, as the user is told it."""
        return self.text.decode().strip() + " and a space" * self.text.endswith(b" ")

    def describe(self, line: bytes) -> str:
        return f"{line[self.start : self.end].decode()} is likely {self.meant}"


class _Facts(NamedTuple):
    sets: frozenset[bytes]
    reads: frozenset[bytes]
    is_odd: bool
    capitals: int
    #: Its words that have a small l among capitals, which would pass for names.
    misread: frozenset[bytes]


def mended(text: bytes, cures: Sequence[Cure]) -> bytes:
    for start, end, new, _ in reversed(cures):
        text = text[:start] + new + text[end:]
    return text


def find_cures(texts: Sequence[bytes]) -> list[list[Cure]]:
    """For the text of each line of a listing. There are none unless one of them is sure."""
    cures: list[list[Cure]] = [[] for _ in texts]
    # The second round knows the names in the lines that the first one mended.
    for _ in range(2):
        facts = [_facts(mended(*pair)) for pair in zip(texts, cures, strict=True)]
        is_upper = sum(f.capitals for f in facts) > 0
        names = Names(
            frozenset().union(*(f.sets for f in facts)),
            frozenset().union(*(f.reads - f.misread if is_upper else f.reads for f in facts)),
            is_upper,
        )
        above, used = b"", names.sets & names.reads
        for index, text in enumerate(texts):
            sets, reads, is_odd, _, misread = _facts(text)
            is_known = sets <= used and reads <= used
            if (is_odd or (misread and is_upper) or not is_known) and len(text) <= _LONGEST_LINE:
                cures[index] = _cures(text, above, names.within(text))
            above = mended(text, cures[index])
        if not any(cure.is_sure for found in cures for cure in found):
            return [[] for _ in texts]
    return cures


@lru_cache(20_000)
def _facts(text: bytes) -> _Facts:
    sets: set[bytes] = set()
    reads: set[bytes] = set()
    try:
        layout = Layout((Line.from_text(text),))
    except BasicError:
        return _Facts(frozenset(), frozenset(), True, 0, frozenset())
    is_odd = bool(_ODD.search(text))
    for statement in layout.stored:
        is_odd |= bool(statement.parsed.mistake)
        found = () if statement.parsed.mistake else mentions(statement)
        for (name, _), role, is_array, is_function, _ in found:
            word = name.encode() + b"(" * is_array
            names = reads if role is Role.READ else sets
            names.update((word, word + b"(" * is_function))
        # A name that is no variable, such as what follows GOTO 10, goes unnoticed by the parser.
        is_odd |= len(statement.piece.values("NAME")) > len(found)
    code = re.sub(rb"(?i)REM.*|DATA.*", b"", b" ".join(_RUN.findall(text)))
    capitals = len(re.findall(rb"[A-Z]", code)) - 4 * len(re.findall(rb"[a-km-z]", code))
    misread = frozenset(w.upper() + end for w in code.split() if b"l" in w for end in (b"", b"("))
    return _Facts(frozenset(sets), frozenset(reads), is_odd, capitals, misread)


@lru_cache(20_000)
def _cures(text: bytes, above: bytes, names: Names) -> list[Cure]:
    """The line's number may run into its first word, so each way to part them is tried."""
    label, previous = _LABEL.match(text), re.match(rb"[ \t]*([0-9]{1,9})", above)
    if not label:
        return []
    start, choices, vocabulary = label.start(1), [], Vocabulary(names)
    digits = len(label[1]) - len(label[1].lstrip(b"0123456789"))
    for end in range(start + max(1, digits), label.end() + 1):
        number = text[start:end].translate(AS_DIGITS)
        cure = [Cure(start, end, number)] if number != text[start:end] else []
        cost, cures = _Search(text[:start] + number + text[end:], end, vocabulary).best()
        is_late = bool(previous and int(number) <= int(previous[1]))
        is_split = text[end : end + 1].isalnum()
        choices.append((cost + 1.5 * len(cure) + 4 * is_late + is_split, cure + cures))
    cures = min(choices)[1]
    is_better = len(mistakes(mended(text, cures))) < len(mistakes(text))
    return [cure._replace(is_sure=cure.is_sure or is_better) for cure in cures]


class _Search:
    """For one line. A choice says which reading each run has, by where the run starts."""

    def __init__(self, text: bytes, start: int, vocabulary: Vocabulary) -> None:
        self._text = text
        self._start = start
        self._vocabulary = vocabulary

    def best(self) -> tuple[float, list[Cure]]:
        first = best = self._rated({})
        tries = _MOST_TRIES
        while best[1] and tries > 0:
            others = [
                self._rated(best[2] | {run.start(): index})
                for run, readings, _ in self._runs(best[2], with_plain=True)
                for index in range(len(readings))
            ]
            tries -= len(others)
            better = min(others, key=lambda rated: rated[0], default=best)
            if better[0] >= best[0]:
                break
            best = better
        # An unlikely reading that only gets further before it fails is no cure.
        cost, faults, choice = best if best[1] < first[1] else first
        cures = self._cures(choice)
        if faults > len(mistakes(self._text)):
            return cost, []
        return cost, [cure for cure in cures if self._is_needed(cure, cures, faults)]

    def _is_needed(self, cure: Cure, cures: list[Cure], faults: int) -> bool:
        """Spaces must change the tokens, and in a line that stays faulty, let more of it parse."""
        if cure.text.replace(b" ", b"") != self._text[cure.start : cure.end]:
            return True
        without = mended(self._text, [other for other in cures if other is not cure])
        made = mended(self._text, cures)
        return _parsed(made) > _parsed(without) if faults else _tokens(made) != _tokens(without)

    def _rated(self, choice: dict[int, int]) -> tuple[float, int, dict[int, int]]:
        faults = mistakes(mended(self._text, self._cures(choice)))
        cost = sum(reading.cost for _, _, reading in self._runs(choice))
        return cost + sum(12 + 3 * min(left, 20) for left in faults), len(faults), choice

    def _runs(
        self, choice: dict[int, int], with_plain: bool = False
    ) -> Iterator[tuple[re.Match[bytes], list[Reading], Reading]]:
        text, position = self._text, self._start
        while run := _RUN.search(text, position):
            position = run.end()
            has_bracket = text[position : position + 1] == b"("
            is_open = with_plain or run.start() in choice
            if not run[1] or (not is_open and self._vocabulary.is_plain(run[1], has_bracket)):
                continue
            if readings := self._vocabulary.readings(run[1], has_bracket):
                reading = readings[choice.get(run.start(), 0)]
                yield run, readings, reading
                if _ends_in(reading, b"REM"):
                    return
                if _ends_in(reading, b"DATA"):
                    position = data_end(text, run.start() + reading.size)

    def _cures(self, choice: dict[int, int]) -> list[Cure]:
        cures = []
        for run, _, reading in self._runs(choice):
            start, end = run.start(), run.start() + reading.size
            seen, meant = run[1][: reading.size], reading.text + b" " * (end < run.end())
            if meant != seen:
                is_plain = all(part.kind != NAME for part in reading.parts) and len(seen) > 1
                is_wrong = is_plain or self._vocabulary.is_foreign(seen)
                name = run[1].upper() + b"(" * self._text.startswith(b"(", run.end())
                is_sure = is_wrong and name not in self._vocabulary.sets
                # This one parses, as an assignment, and the run fails only at the function's call.
                is_sure |= meant.upper().startswith(b"DEF FN")
                cures.append(Cure(start, end, meant, is_sure))
            if _ends_in(reading, b"DATA"):
                cures += _data_cures(self._text, end)
        return cures


def _parsed(text: bytes) -> int:
    """How many lexemes stand before the mistakes of their statements."""
    try:
        pieces = Line.from_text(text).pieces
    except BasicError:
        return 0
    return sum(len(piece.lexemes) for piece in pieces) - sum(mistakes(text))


def _tokens(text: bytes) -> object:
    try:
        line = Line.from_text(text)
    except BasicError:
        return text
    return line.number, line.code.replace(b" ", b"")


def _ends_in(reading: Reading, word: bytes) -> bool:
    return reading.parts[-1].kind == KEYWORD and reading.parts[-1].text.upper() == word


def _data_cures(text: bytes, start: int) -> Iterator[Cure]:
    """An item may be meant as text, so only its neighbours can tell that it is a number."""
    items = [m for m in _ITEM.finditer(text, start, data_end(text, start)) if m[1]]
    numeric = [item for item in items if _NUMERIC.fullmatch(item[1])]
    has_digits = any(re.search(rb"[0-9]", item[1]) for item in numeric)
    is_table = len(numeric) == len(items) and has_digits
    for item in numeric:
        meant = item[1].replace(b"O", b"0").replace(b"l", b"1")
        is_mixed = bool(re.match(rb"(?!O[0-9]).*([0-9&]|Ol|lO)", item[1]))
        if meant != item[1] and (is_mixed or is_table or (has_digits and item[1] == b"l")):
            yield Cure(*item.span(1), meant, is_mixed and is_table)
