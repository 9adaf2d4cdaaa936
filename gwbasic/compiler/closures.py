"""A way to write one closure for every shape of operand.

Calling a closure just to fetch a variable or a constant costs as much as most operations. So a
closure is given as a few lines in which `{name}` stands for an operand, and becomes a cell's value,
a constant or a call. Each shape is compiled once, and shared by all such closures.
"""

from collections.abc import Callable
from functools import cache
from math import floor
from textwrap import dedent, indent
from typing import Any

from gwbasic.errors import BasicError, Error
from gwbasic.numbers.kinds import NumberFault, operand_suffix

Closure = Callable[[], Any]

#: What every body can see.
NAMES: dict[str, Any] = {"floor": floor, "Error": Error}
NAMES |= {"BasicError": BasicError, "NumberFault": NumberFault}
#: Holds only in native code that is about to give a statement up. It may then raise the error that
#: ON ERROR would trap, and so be spared that.
PROBING = "probing"
NAMES[PROBING] = False


def make_closure(body: str, operands: dict[str, Any], parts: dict[str, Any]) -> Closure:
    """It sees each part by name, and each operand (a Cell, a closure or a constant) as `{name}`."""
    shape = tuple((name, operand_suffix(operand)) for name, operand in operands.items())
    return _maker(body, shape, tuple(parts))(*operands.values(), *parts.values())


@cache
def _maker(
    body: str, shape: tuple[tuple[str, str], ...], parts: tuple[str, ...]
) -> Callable[..., Closure]:
    # The underscore leaves an operand's own name free for the body's locals.
    lines = dedent(body).format(**{name: f"_{name}{access}" for name, access in shape})
    names = ", ".join((*(f"_{name}" for name, _ in shape), *parts))
    source = f"def make({names}):\n def node():\n{indent(lines, '  ')}\n return node"
    made: dict[str, Callable[..., Closure]] = {}
    exec(compile(source, "<closure>", "exec"), NAMES, made)
    return made["make"]
