"""The flow graph: where control may go from each statement, by the builtins' declarations."""

from collections.abc import Callable, Iterable, Iterator

from gwbasic.program.declarations import Flow
from gwbasic.program.effects import builtin_of
from gwbasic.program.layout import FIRST, Layout, Statement
from gwbasic.program.memo import per_statement
from gwbasic.syntax import nodes


@per_statement
def flow_of(statement: Statement) -> Flow:
    builtin = builtin_of(statement.node)
    return builtin.flow if builtin else Flow.NEXT


@per_statement
def references(statement: Statement) -> tuple[nodes.LineNumber, ...]:
    """The lines that a statement needs."""
    node, flow = statement.node, flow_of(statement)
    if not flow & (Flow.LINE | Flow.MENTION):
        return ()
    lines = nodes.find(nodes.LineNumber, node.lines if isinstance(node, nodes.On) else node)
    return tuple(line for line in lines if line.number or Flow.ZERO_IS_NONE not in flow)


def successors(layout: Layout, pc: int) -> Iterator[int]:
    """A GOSUB leads to its subroutine and to what follows it, so a plain RETURN leads nowhere."""
    statement = layout.statements[pc]
    flow = flow_of(statement)
    targets = [layout.starts.get(line.number) for line in references(statement)]
    # After a mistake, suppose the best, so that it is the only thing reported.
    if Flow.NEXT in flow or statement.parsed.mistake or None in targets:
        yield pc + 1
    if Flow.LINE in flow:
        yield from filter(None, targets)
    if Flow.SKIP in flow:
        yield statement.skip
    if Flow.LOOP in flow and pc in layout.partners:
        yield layout.partners[pc] + 1


def search(starts: Iterable[int], following: Callable[[int], Iterable[int]]) -> Iterator[int]:
    """Some statements and all that follow from them, each once, the nearest first."""
    found = list(dict.fromkeys(starts))
    seen = set(found)
    for pc in found:
        yield pc
        for to in following(pc):
            if to not in seen:
                seen.add(to)
                found.append(to)


def reachable(layout: Layout, starts: Iterable[int] = (FIRST,), avoiding: int = 0) -> set[int]:
    """The statements that a run could get to, unless by way of the one to avoid."""
    allowed = set(range(layout.end)) - {avoiding}
    return allowed & set(search(starts, lambda pc: successors(layout, pc) if pc in allowed else ()))


def runs_off_its_end(layout: Layout) -> bool:
    return layout.end == FIRST or any(
        layout.end in successors(layout, pc) for pc in reachable(layout)
    )
