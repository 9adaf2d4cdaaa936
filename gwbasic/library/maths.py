"""Mathematics."""

from collections.abc import Callable
from typing import Any

from gwbasic.compiler.compiler import Compiler
from gwbasic.compiler.operators import same_size
from gwbasic.compiler.registry import function_builder, statement_builder
from gwbasic.compiler.tree import (
    Action,
    Apply,
    Fail,
    Formula,
    Value,
    integer,
)
from gwbasic.errors import Error
from gwbasic.numbers import double, double_functions, functions, single
from gwbasic.numbers.conversions import HIGHEST, LOWEST
from gwbasic.numbers.kinds import Kind
from gwbasic.numbers.rnd import Random
from gwbasic.program.declarations import Effect
from gwbasic.runtime.arrays import FORMATS, integer_bytes
from gwbasic.runtime.items import scan_item
from gwbasic.runtime.machine import Machine
from gwbasic.support.marks import pure
from gwbasic.syntax.nodes import Clause, Expression


def _real(
    name: str,
    of_single: Callable[[float], float],
    of_double: Callable[[int], int],
    text: str,
    cost: float,
) -> None:
    def build(compiler: Compiler, x: Expression) -> Value:
        value, warn = compiler.value(x), compiler.machine.warn
        if value.kind is Kind.DOUBLE and compiler.machine.devices.double_functions:
            return Value(Kind.DOUBLE, Apply(of_double, value, warn=warn))
        return Value(Kind.SINGLE, Apply(of_single, compiler.convert(value, Kind.SINGLE), warn=warn))

    build.__doc__ = f"{text}, as a single; with the switch /D, as a double if x is one."
    function_builder(name, f"{name}(x)", cost=cost)(build)


_real("SQR", functions.sqr, double_functions.sqr, "The square root", cost=2)
_real("SIN", functions.sin, double_functions.sin, "The sine of an angle in radians", cost=21.2)
_real("COS", functions.cos, double_functions.cos, "The cosine of an angle in radians", cost=29.9)
_real("TAN", functions.tan, double_functions.tan, "The tangent of an angle in radians", cost=51.5)
_real(
    "ATN",
    functions.atn,
    double_functions.atn,
    "The angle in radians that has this tangent",
    cost=5.5,
)
_real("LOG", functions.log, double_functions.log, "The natural logarithm", cost=6.7)
_real("EXP", functions.exp, double_functions.exp, "e to the power x", cost=6.8)


@function_builder("ABS", "ABS(x)", cost=0.09)
def abs_(compiler: Compiler, x: Expression) -> Value:
    """The number without its sign."""
    value = compiler.value(x)
    # GW-BASIC hands a string back unchanged, here and in INT.
    if value.kind is Kind.STRING:
        return value
    return same_size(value, Formula("return abs({x})", x=value))


@function_builder("SGN", "SGN(x)", cost=0.17)
def sgn(compiler: Compiler, x: Expression) -> Value:
    """1 for a positive number, -1 for a negative one, and 0 for zero."""
    return integer(Formula("n = {x}\nreturn (n > 0) - (n < 0)", x=compiler.number(x)), 1)


@function_builder("INT", "INT(x)", cost=0.24)
def int_(compiler: Compiler, x: Expression) -> Value:
    """The largest whole number that is not above x."""
    return _whole(compiler.value(x), single.floor, double.floor)


@function_builder("FIX", "FIX(x)", cost=0.37)
def fix(compiler: Compiler, x: Expression) -> Value:
    """x without its fraction."""
    return _whole(compiler.number(x), single.fix, double.fix)


def _whole(x: Value, of_single: Callable[[float], float], of_double: Callable[[int], int]) -> Value:
    if x.kind in (Kind.INTEGER, Kind.STRING) or x.promoted:
        return x
    compute = of_single if x.kind is Kind.SINGLE else of_double
    return Value(x.kind, Apply(compute, x), is_single=x.is_single)


def _conversion(name: str, kind: Kind, text: str, cost: float) -> None:
    def build(compiler: Compiler, x: Expression) -> Value:
        return compiler.as_kind(x, kind)._replace(is_single=None)

    build.__doc__ = text
    function_builder(name, f"{name}(x)", cost=cost)(build)


_conversion(
    "CINT", Kind.INTEGER, "x rounded to an integer, with halves going away from zero.", cost=0.12
)
_conversion("CSNG", Kind.SINGLE, "x rounded to single precision.", cost=0.14)
_conversion("CDBL", Kind.DOUBLE, "x in double precision.", cost=0.03)


@function_builder("RND", "RND[(x)]", 0, 1, effects=Effect.RANDOM, cost=0.6)
def rnd(compiler: Compiler, x: Expression | None = None) -> Value:
    """The next random number from 0 up to 1. RND(0) repeats the last; a negative x reseeds."""
    random = compiler.machine.random
    if x is None:
        return Value(Kind.SINGLE, Apply(Random.next, random))
    return Value(Kind.SINGLE, Apply(Random.rnd, random, compiler.single(x)))


@statement_builder(
    "randomize",
    "RANDOMIZE [seed]",
    sometimes=(Effect.INPUT | Effect.WAITS, lambda node: node.args[0] is None),
    cost=0.62,
)
def randomize(compiler: Compiler, node: Clause) -> Action:
    """Reseeds RND. Without a seed it asks for one; RANDOMIZE TIMER differs in each run."""
    machine = compiler.machine
    if node.args[0] is None:
        return lambda: machine.random.randomize(integer_bytes(_ask_for_seed(machine)))
    seed = compiler.value(node.args[0])
    if seed.kind is Kind.STRING:
        return Fail(Error.ILLEGAL_FUNCTION_CALL, seed)
    number = Apply(_word_if_it_fits if seed.promoted else FORMATS[seed.kind].pack, seed)
    return Apply(Random.randomize, machine.random, number)


@pure
def _word_if_it_fits(number: float) -> bytes:
    return integer_bytes(int(number)) if LOWEST <= number <= HIGHEST else single.to_bytes(number)


def _ask_for_seed(machine: Machine) -> Any:
    while True:
        if not machine.devices.editor.reading:
            machine.devices.console.write(b"Random number seed (-32768 to 32767)")
            machine.devices.console.show(b"? ")  # GW-BASIC leaves this out of redirected output.
        answer = machine.devices.editor.read_line(command=False)
        seed, _, end = scan_item(answer, 0, Kind.INTEGER, machine.warn)
        if end == len(answer):
            return seed
