"""Variables that a program reads and never sets."""

from collections.abc import Iterator
from difflib import SequenceMatcher
from functools import lru_cache

from gwbasic.program.layout import Layout
from gwbasic.program.mentions import Role, Signs, mentions
from gwbasic.tools.findings import Finding

_MOST_SUGGESTIONS = 50


def unset_variables(layout: Layout) -> Iterator[Finding]:
    signs = Signs(layout.stored)
    written, first_reads = set(), {}
    for statement in layout.stored:
        for (text, at), role, is_array, is_function, is_parameter in mentions(statement):
            if is_function or is_parameter:
                continue
            if role is Role.SET:
                written.add((text, is_array))
            elif role is Role.READ and (text, is_array) not in first_reads:
                first_reads[text, is_array] = statement.line, at
    known = {(name, is_array) for text, is_array in written for name in signs.possible(text)}
    spellings = frozenset(text for text, _ in written)
    reported = 0
    for (text, is_array), (line, at) in first_reads.items():
        names = {(name, is_array) for name in signs.possible(text)}
        if known.isdisjoint(names):
            known |= names
            reported += 1
            near = _nearest(text, spellings) if reported <= _MOST_SUGGESTIONS else ""
            hint = f"; is it {near}?" if near else ""
            name = text + "()" * is_array
            yield Finding(line, at, f"{name} is read but never set{hint}", cure=near)


def _nearest(text: str, spellings: frozenset[str]) -> str:
    likeness, near = max(((_likeness(text, other), other) for other in spellings), default=(0, ""))
    return near if 0.7 <= likeness < 1 else ""


@lru_cache(50_000)
def _likeness(one: str, other: str) -> float:
    return SequenceMatcher(None, other, one).ratio() if set(one) & set(other) else 0
