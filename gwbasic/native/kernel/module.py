"""The whole kernel as one module of IR."""

import inspect
import math
from typing import Any

from gwbasic.native.ir import Routine
from gwbasic.native.kernel import (
    digits,
    doubles,
    entry,
    frames,
    maths,
    pixels,
    primitives,
    singles,
    strings,
    terminal,
)
from gwbasic.native.subset import compile_functions
from gwbasic.numbers import decimal, double, functions, single

#: The rules that are compiled from the very source that the tree-walker runs.
_SHARED: tuple[Routine, ...] = (
    *(functions.sqr, functions.sin, functions.cos, functions.tan, functions.atn),
    *(functions.log, functions.exp, functions.power),
)


def _public(module: Any) -> dict[str, Routine]:
    return {
        name: routine
        for name, routine in inspect.getmembers(module, inspect.isfunction)
        if routine.__module__ == module.__name__ and not name.startswith("_")
    }


def kernel_ir() -> str:
    substitutes: dict[Any, Routine] = {
        math.sqrt: primitives.square_root,
        math.ldexp: primitives.scaled,
    }
    for original, restated in (
        (single, singles),
        (double, doubles),
        (functions, maths),
        (decimal, digits),
    ):
        for name, routine in _public(restated).items():
            if hasattr(original, name):
                substitutes[getattr(original, name)] = routine
    modules = (singles, doubles, maths, strings, digits, terminal, pixels, frames, entry)
    roots = [routine for module in modules for routine in _public(module).values()]
    return compile_functions((*roots, *_SHARED), substitutes)
