"""What compiled code calls in place of a function of Python's, or of a rule."""

import math
from collections.abc import Callable
from typing import Any

from gwbasic.devices.printing import output
from gwbasic.native.kernel import arithmetic, doubles, singles, text
from gwbasic.numbers import double, single

SHORTCUTS: dict[Callable[..., Any], Callable[..., Any]] = {
    **{math.floor: arithmetic.floor, math.sqrt: arithmetic.sqrt},
    **{math.frexp: arithmetic.frexp, math.ldexp: arithmetic.ldexp},
    math.copysign: arithmetic.copysign,
    **{single.add: singles.add, single.sub: singles.sub, single.mul: singles.mul},
    single.div: singles.div,
    **{double.add: doubles.add, double.mul: doubles.mul, double.div: doubles.div},
    output.find_control: text.has_control,
}
#: The methods of bytes that need no object.
BYTES_METHODS: dict[str, Callable[..., Any]] = {
    method.__name__: method
    for method in (text.find, text.rfind, text.startswith, text.isdigit)
    + (text.strip, text.lstrip, text.rstrip, text.ljust, text.rjust)
}
