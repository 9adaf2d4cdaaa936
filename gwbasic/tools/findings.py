"""What `--check` reports, and a walk over the AST for finding it."""

from collections.abc import Iterator
from typing import NamedTuple

from gwbasic.syntax import nodes
from gwbasic.syntax.lines import Line


class Finding(NamedTuple):
    """An error is what would stop GW-BASIC. What it lets pass is only a warning."""

    line: Line
    at: int
    text: str
    is_error: bool = False


def walk(node: object) -> Iterator[object]:
    """A node and all that is in it, in written order."""
    pending = [node]
    while pending:
        node = pending.pop()
        yield node
        if isinstance(node, tuple) and not isinstance(node, nodes.Name | nodes.Literal):
            pending += reversed(node)
