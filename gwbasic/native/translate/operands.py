"""Chooses a quicker form of a sum or a product, where a constant allows it."""

from collections.abc import Callable
from math import frexp
from typing import Any

from gwbasic.compiler.operators import Arithmetic
from gwbasic.compiler.tree import Value
from gwbasic.native.kernel import singles
from gwbasic.numbers import single
from gwbasic.runtime.places import Variable

_ORDINARY = 1e-30, 1e30

Call = tuple[Callable[..., Any], list[Any]]


def is_step(value: Value) -> bool:
    """Whether `singles.count` can add it."""
    return value.is_constant and abs(value.operand) in range(1, 1024)


def _is_ordinary(number: float | None) -> bool:
    return number is not None and _ORDINARY[0] < abs(number) < _ORDINARY[1]


def _is_power_of_two(value: Value) -> bool:
    return value.is_constant and _is_ordinary(value.operand) and abs(frexp(value.operand)[0]) == 0.5


def quickest(node: Arithmetic) -> Call:
    """A function and its arguments."""
    rule, (a, b) = node.rule, node.operands
    if rule in (single.add, single.sub):
        if isinstance(a.operand, Variable) and is_step(b):
            return singles.count, [a, b.operand if rule is single.add else -b.operand]
        if _is_ordinary(node.compared_with):
            return singles.add_roughly if rule is single.add else singles.sub_roughly, [
                a,
                b,
                node.compared_with,
            ]
    elif _is_power_of_two(b):
        return singles.scale, [a, b.operand if rule is single.mul else 1 / b.operand]
    elif _is_power_of_two(a) and rule is single.mul:
        return singles.scale, [b, a.operand]
    return rule, [a, b]
