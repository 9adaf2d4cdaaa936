"""Chooses the statements of a region, by following the flow of control from where it is hot."""

from collections import deque
from collections.abc import Callable, Iterable

from gwbasic.program.declarations import Effect, Flow
from gwbasic.program.effects import any_has
from gwbasic.program.flow import flow_of, successors
from gwbasic.program.layout import FIRST, Statement
from gwbasic.runtime.machine import Machine


def _is_unlikely(statement: Statement) -> bool:
    """What follows, say, an OPEN that has never run is seldom part of the same loop.

    And a RESUME makes a region larger, which is in vain unless errors do come.
    """
    return any_has([statement], Effect.DISK | Effect.PROGRAM) or Flow.RESUME in flow_of(statement)


def choose(
    machine: Machine,
    seeds: Iterable[int],
    is_native: Callable[[int], bool],
    most: int,
    spare: int = 60,
) -> list[int]:
    """Nearest first. `spare` ones that have not yet run come along, as a rare branch, say."""
    layout, has_run = machine.program.layout, machine.code.built
    chosen: dict[int, None] = {}
    is_choosy = spare < most
    # No jump shows the way back to the callers of the open subroutines, or to the error handler.
    returns = [frame.resume for frame in machine.control.stack[:-20:-1]]
    handler = machine.control.handler.target
    tried = deque((*seeds, *returns, *[handler] * (handler in has_run or is_native(handler))))
    untried: deque[int] = deque()
    while (tried or (untried and spare)) and len(chosen) < most:
        is_untried = not tried
        pc = (tried or untried).popleft()
        if pc not in chosen and FIRST <= pc < layout.end:
            if is_untried and is_choosy and _is_unlikely(layout.statements[pc]):
                continue
            chosen[pc] = None
            spare -= is_untried
            for following in successors(layout, pc):
                # A statement that only native code has run was never built.
                is_tried = following in has_run or is_native(following)
                (tried if is_tried else untried).append(following)
    return [*chosen]
