"""Tells a poll by which somebody steers from one that only looks for Esc."""

from collections.abc import Container, Iterable

from gwbasic.pace.loops import LoopFinder
from gwbasic.program.declarations import Effect
from gwbasic.program.effects import effects_of
from gwbasic.program.flow import successors
from gwbasic.program.layout import Layout, Statement
from gwbasic.syntax import nodes

#: How many statements after the poll are looked at, and how many after each test of the key.
_REACH, _BRANCH = 120, 6
#: One key may pause a plot or change its colours, but steering takes two ways at least.
_WAYS = 2


def is_poll(statement: Statement) -> bool:
    """Whether it looks at the keys, the stick or the pen. INP mostly reads the keyboard's port."""
    effects = effects_of(statement)
    return Effect.KEYS in effects or effects & (Effect.PORTS | Effect.ADDRESSES) == Effect.PORTS


def is_typing(effects: Effect) -> bool:
    return Effect.INPUT | Effect.WAITS in effects


def steers(finder: LoopFinder, poll: int, returns: Iterable[int], usual: Container[int]) -> bool:
    """Whether what is polled sets variables in several ways.

    `returns` are where the open GOSUBs go on, and `usual` is a round in which no key came.
    """
    layout = finder.layout
    # Within two FOR loops it is a plot that goes through its rows and columns.
    if not is_poll(layout.statements[poll]) or _depth(layout, poll) > 1:
        return False
    polled: set[str] = set()
    ways = 0
    for pc in _following(layout, [poll, *returns], _REACH):
        node = finder.node(pc)
        if not is_poll(layout.statements[pc]) and not finder.read(pc) & polled:
            continue
        if isinstance(node, nodes.If):
            ways += _is_a_way(finder, pc, usual)
        elif isinstance(node, nodes.On) or finder.written(pc) & finder.read(pc):
            ways += _WAYS
        polled |= finder.written(pc)
    return ways >= _WAYS


def _is_a_way(finder: LoopFinder, test: int, usual: Container[int]) -> bool:
    """Whether an IF leads to setting a variable, but not to a new picture."""
    layout = finder.layout
    branch = _following(layout, [test + 1], _BRANCH, but=layout.statements[test].skip)
    sets = (pc for pc in branch if pc not in usual and isinstance(finder.node(pc), nodes.Let))
    return any(sets) and not any(layout.statements[pc].head == "CLS" for pc in branch)


def _depth(layout: Layout, pc: int) -> int:
    return sum(
        first < pc < last and layout.statements[first].head == "FOR"
        for first, last in layout.partners.items()
    )


def _following(layout: Layout, starts: list[int], most: int, but: int = 0) -> list[int]:
    """The nearest statements from these on, as far as a wait for typing."""
    found = list(starts)
    for pc in found:
        if len(found) < most and not is_typing(effects_of(layout.statements[pc])):
            found += (to for to in successors(layout, pc) if to not in found and to != but)
    return found
