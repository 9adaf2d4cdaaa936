"""Finding, reading and writing array elements."""

from typing import Any

from gwbasic.compiler.conversions import to_integer
from gwbasic.compiler.tree import Formula, Value
from gwbasic.errors import BasicError, Error
from gwbasic.numbers import single
from gwbasic.numbers.conversions import HIGHEST, in_range
from gwbasic.numbers.kinds import Kind
from gwbasic.runtime.arrays import Array
from gwbasic.runtime.variables import Variables
from gwbasic.support.marks import pure

# Shortcuts that leave the element's offset in `k`. Anything unusual takes the general way.
_ONE_WHOLE = """
x = {s0}
k = x - array.base
if not 0 <= k < array.length:
    if probing: refuse(array, x, 0.0)
    k = general(x)
"""
_ONE_SINGLE = """
x = {s0}
k = floor(x + 0.5) - array.base
if not (0 <= k < array.length and x >= 0.0):
    if probing: refuse(array, x, 0.0)
    k = general(x)
"""
_TWO = """
x = {s0}
i = %s - array.base
if not (0 <= i < array.rows and x >= %s):
    first(x)
y = {s1}
j = %s - array.base
if 0 <= i < array.rows and 0 <= j < array.columns and y >= %s:
    k = i + j * array.rows
else:
    if probing: refuse(array, x, y)
    k = general(x, y)
"""
_MORE = """
sizes = array.sizes
if len(sizes) == %d and %s:
    k = %s
else:
    k = general(%s)
"""


def access(
    variables: Variables, array: Array, subscripts: list[Value], action: str, **parts: Any
) -> Formula:
    """Finds an element's offset `k` in `array`, and then runs the lines of `action`."""

    def general(*subscripts: float) -> int:
        """It may dimension the array."""
        return variables.offset(array, [*map(_checked, subscripts)])

    count = len(subscripts)
    subscripts = [
        s if s.kind in (Kind.INTEGER, Kind.SINGLE) and count < 3 else to_integer(s, 0)
        for s in subscripts
    ]
    if count == 1:
        find = _ONE_WHOLE if subscripts[0].bound else _ONE_SINGLE
    elif count == 2:
        find = _TWO % (*_rounding("x", subscripts[0]), *_rounding("y", subscripts[1]))
    else:
        find = _any_rank(count)
    parts |= {f"s{index}": subscript for index, subscript in enumerate(subscripts)}
    parts |= {"general": general, "first": _checked, "refuse": _refuse}
    return Formula(find + action, array=array, **parts)


def _any_rank(count: int) -> str:
    ranks = range(count)
    within = " and ".join(f"0 <= x{n} - array.base < sizes[{n}]" for n in ranks)
    offset = "".join(f"k = k * sizes[{n}] + x{n} - array.base; " for n in reversed(ranks))
    reading = "".join(f"x{n} = {{s{n}}}\n" for n in ranks)
    return reading + _MORE % (count, within, f"0; {offset}", ", ".join(f"x{n}" for n in ranks))


@pure
def _refuse(array: Array, x: float, y: float) -> None:
    """Where a shortcut has found no element: the error, if there is sure to be one."""
    _checked(x)
    _checked(y)
    if array.sizes and x >= 0 and y >= 0:
        raise BasicError(Error.SUBSCRIPT_OUT_OF_RANGE)


@pure
def _checked(subscript: float) -> int:
    return in_range(single.to_integer(subscript), 0, HIGHEST)


def _rounding(name: str, subscript: Value) -> tuple[str, str]:
    return (name, "0") if subscript.bound else (f"floor({name} + 0.5)", "0.0")
