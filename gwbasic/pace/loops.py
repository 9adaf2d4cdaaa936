"""Finds the loops that only let time pass: delays, and waits for a key or for the clock."""

from collections import defaultdict
from collections.abc import Callable, Container, Iterable, Iterator
from functools import cached_property
from typing import NamedTuple

from gwbasic.program.declarations import Effect
from gwbasic.program.effects import effects_of
from gwbasic.program.flow import search, successors
from gwbasic.program.layout import FIRST, Layout
from gwbasic.program.mentions import Mention, Role, mentions
from gwbasic.syntax import nodes

#: A loop of more statements than this is taken to do something.
_LONGEST = 40
_POLLS = Effect.KEYS | Effect.CLOCK
_QUIET_EFFECTS = _POLLS | Effect.INPUT | Effect.NAMES | Effect.RANDOM
_QUIET_NODES = (nodes.Let, nodes.If, nodes.Goto, nodes.For, nodes.Next, nodes.While)
_QUIET_RULES = ("remark", "else_", "wend")
_ARITHMETIC = ("+", "-", "*", "/", "\\", "^", "MOD")


class IdleLoop(NamedTuple):
    pcs: frozenset[int]
    #: Whether something outside ends it, a key or the clock or an event, and not its own count.
    waits: bool
    #: Whether it does nothing but count.
    is_empty: bool
    can_end: bool


class LoopFinder:
    def __init__(self, layout: Layout, full_name: Callable[[str], str]) -> None:
        self.layout = layout
        self._full_name = full_name
        self._judged: dict[range, IdleLoop | None] = {}

    def idle_loop(self, pc: int) -> IdleLoop | None:
        """The outermost loop around a statement that only lets time pass."""
        for span in sorted(self._spans.get(pc, ()), key=len, reverse=True):
            if span not in self._judged:
                self._judged[span] = self._judge(span)
            if (loop := self._judged[span]) and pc in loop.pcs:
                return loop
        return None

    @cached_property
    def _spans(self) -> dict[int, list[range]]:
        """For each statement, the stretches around it that end in a jump back to their start."""
        layout, spans = self.layout, defaultdict(list)
        for last, statement in enumerate(layout.stored, FIRST):
            lines = (line.number for line in statement.piece.values("LINE"))
            for first in (layout.partners.get(last), *map(layout.starts.get, lines)):
                if first and 0 <= last - first < _LONGEST:
                    for pc in (span := range(first, last + 1)):
                        spans[pc].append(span)
        return spans

    def _judge(self, span: range) -> IdleLoop | None:
        pcs = self._quiet_cycle(span)
        if not pcs:
            return None
        exits = {self._landing(to) for pc in pcs for to in self._after(pc) if to not in pcs}
        polls = [pc for pc in pcs if self.effects(pc) & _POLLS]
        lets = {pc for pc in pcs if isinstance(self.node(pc), nodes.Let)}
        if self._seeds(pcs, bool(polls)):
            return None
        if polls:
            is_idle = self._only_waits(pcs, polls, exits)
        else:
            # An IF may leave early, and then the counter is a result too.
            may_leave = any(isinstance(self.node(pc), nodes.If) for pc in pcs)
            results = {name for pc in (pcs if may_leave else lets) for name in self.written(pc)}
            is_idle = len(exits) <= 1 and not any(self._is_read(n, exits, lets) for n in results)
        waits = bool(polls) or not exits
        is_empty = all(_counts(self.node(pc)) for pc in lets)
        return IdleLoop(frozenset(pcs), waits, is_empty, bool(exits)) if is_idle else None

    def _seeds(self, pcs: set[int], polls: bool) -> bool:
        """Whether its use is to move RND on, which takes a count that is not a constant."""
        loops = {pc: node for pc in pcs if isinstance(node := self.node(pc), nodes.For)}
        if not polls and any(isinstance(loop.limit, nodes.Number) for loop in loops.values()):
            return False
        return any(Effect.RANDOM in self.effects(pc) for pc in pcs.difference(loops))

    def _quiet_cycle(self, span: range) -> set[int]:
        """The statements on the ways from a stretch's start to its end that have no effect."""

        def is_quiet(pc: int) -> bool:
            return pc in span and self._is_quiet(pc)

        found = search([span[0]], lambda pc: self._after(pc) if is_quiet(pc) else ())
        ahead = {pc: list(self._after(pc)) for pc in found if is_quiet(pc)}
        ends = ahead.keys() & {span[-1]}
        return set(search(ends, lambda pc: (before for before in ahead if pc in ahead[before])))

    def _is_quiet(self, pc: int) -> bool:
        node = self.node(pc)
        is_plain = isinstance(node, _QUIET_NODES) or nodes.rule_of(node) in _QUIET_RULES
        return is_plain and self.effects(pc) in _QUIET_EFFECTS

    def _after(self, pc: int) -> Iterator[int]:
        return successors(self.layout, pc)

    def _landing(self, pc: int) -> int:
        """Where a GOTO leads, as two ways out that meet there are one."""
        return next(self._after(pc)) if isinstance(self.node(pc), nodes.Goto) else pc

    def _only_waits(self, pcs: set[int], polls: list[int], exits: set[int]) -> bool:
        """Whether all that is worked out in a loop is about its polls, a count, or of no use."""
        polled = {name for pc in polls for name in self.written(pc)}
        for pc in sorted(pcs.difference(polls)):
            node = self.node(pc)
            if self.read(pc) & polled:
                polled |= self.written(pc)
            elif isinstance(node, nodes.Let):
                is_work = not _counts(node) and _calculates(node)
                if is_work and any(self._is_read(name, exits) for name in self.written(pc)):
                    return False
            elif isinstance(node, nodes.If | nodes.While) and not _compares(node):
                return False
        return True

    def _is_read(self, name: str, starts: Iterable[int], but: Container[int] = ()) -> bool:
        """Whether the program may read a variable, from these statements on, before it sets it."""
        places = self._places[name.rstrip("(")]
        users = {pc for pc in places if pc not in but and name in self.read(pc)}
        # A function's body is run from elsewhere, and an array is never set all at once.
        if any(isinstance(self.node(pc), nodes.DefFn) for pc in users):
            return True

        def following(pc: int) -> Iterator[int]:
            if pc < self.layout.end and (name.endswith("(") or name not in self.written(pc)):
                yield from self._after(pc)
                yield from self._after_calls if isinstance(self.node(pc), nodes.Return) else ()

        return bool(users) and not users.isdisjoint(search(starts, following))

    def uses(self, pcs: list[int], names: list[str]) -> bool:
        """Whether statements do more with some variables than count them up or stir RND."""
        for pc in pcs:
            node = self.node(pc)
            if isinstance(node, nodes.Next) or self._gambles(pc):
                return True
            if not _counts(node) and not self.read(pc).isdisjoint(names):
                return True
        return False

    def _gambles(self, pc: int) -> bool:
        is_stirring = any(not name.endswith("(") for name in self.written(pc))
        return not is_stirring and Effect.RANDOM in self.effects(pc)

    @cached_property
    def _after_calls(self) -> list[int]:
        return [pc + 1 for pc, s in enumerate(self.layout.stored, FIRST) if "GOSUB" in s.words]

    @cached_property
    def _places(self) -> dict[str, list[int]]:
        """Where each name stands, found without parsing."""
        places = defaultdict(list)
        for pc, statement in enumerate(self.layout.stored, FIRST):
            for name in statement.piece.values("NAME"):
                places[self._full_name(name.text)].append(pc)
        return places

    def node(self, pc: int) -> nodes.Statement:
        return self.layout.statements[pc].node

    def effects(self, pc: int) -> Effect:
        return effects_of(self.layout.statements[pc])

    def written(self, pc: int) -> set[str]:
        """The variable that a LET or a FOR sets. An array's name ends in a bracket."""
        return self._variables(mentions(self.layout.statements[pc])[: self._assigns(pc)])

    def read(self, pc: int) -> set[str]:
        """All the others, since what only may set a variable, as SWAP does, may also read it."""
        return self._variables(mentions(self.layout.statements[pc])[self._assigns(pc) :])

    def _assigns(self, pc: int) -> int:
        return 1 if isinstance(self.node(pc), nodes.Let | nodes.For) else 0

    def _variables(self, found: Iterable[Mention]) -> set[str]:
        return {
            self._full_name(name.text) + "(" * is_array
            for name, role, is_array, is_function, is_parameter in found
            if role is not Role.NAMED and not (is_function or is_parameter)
        }


def _counts(node: object) -> bool:
    match node:
        case nodes.Let(nodes.Name(name), nodes.Binary("+" | "-", nodes.Name(old), nodes.Number())):
            return name == old
    return False


def _calculates(node: object) -> bool:
    return any(
        isinstance(part, nodes.Element | nodes.UserCall)
        or (isinstance(part, nodes.Binary) and part.operator in _ARITHMETIC)
        for part in nodes.walk(node)
    )


def _compares(node: object) -> bool:
    return not _calculates(node) and not nodes.find(nodes.Call, node)
