"""Conversions between kinds: of built expressions, and of values at run time."""

from collections.abc import Callable
from typing import Any

from gwbasic.errors import BasicError, Error
from gwbasic.numbers import double, single
from gwbasic.numbers.kinds import Kind, NumberFault
from gwbasic.runtime.closures import Value, closure, failing, integer, simple

#: Given a NumberFault, either raises it or warns and returns the value to go on with.
Warn = Callable[[NumberFault], Any]

LOWEST, HIGHEST = -32768, 32767

_CONVERSIONS: dict[tuple[Kind, Kind], Callable[[Any], Any]] = {
    (Kind.INTEGER, Kind.SINGLE): float,
    (Kind.INTEGER, Kind.DOUBLE): double.from_int,
    (Kind.SINGLE, Kind.INTEGER): single.to_integer,
    (Kind.SINGLE, Kind.SINGLE): float,
    (Kind.SINGLE, Kind.DOUBLE): double.from_single,
    (Kind.DOUBLE, Kind.INTEGER): double.to_integer,
    (Kind.DOUBLE, Kind.SINGLE): double.to_single,
}


def convert_now(value: Any, kind: Kind, wanted: Kind, warn: Warn) -> Any:
    """A value of one kind as another."""
    if (kind is Kind.STRING) != (wanted is Kind.STRING):
        raise BasicError(Error.TYPE_MISMATCH)
    try:
        return _CONVERSIONS[kind, wanted](value) if (kind, wanted) in _CONVERSIONS else value
    except NumberFault as fault:
        return warn(fault)


def convert(value: Value, kind: Kind, warn: Warn) -> Value:
    """An expression as another kind. A single that comes of this is always a float."""
    if (value.kind is Kind.STRING) != (kind is Kind.STRING):
        wanted = "a string" if kind is Kind.STRING else "a number"
        return failing(Error.TYPE_MISMATCH, value, kind=kind, detail=f"{wanted} is needed here")
    if kind is Kind.INTEGER:
        return to_integer(value)
    if value.kind is kind and not value.promoted:
        return value
    function = _CONVERSIONS[value.kind, kind]
    if value.kind is Kind.DOUBLE:
        return Value(kind, guarded(function, warn, value))
    if value.is_constant:
        return simple(kind, function(value.operand))
    body = "return {a} + 0.0" if function is float else "return function({a})"
    return Value(kind, closure(body, a=value, function=function), pure=value.pure)


def guarded(function: Callable[..., Any], warn: Warn, *values: Value) -> Callable[[], Any]:
    """A closure that calls a function which may raise a NumberFault."""
    parts = {f"a{i}": value for i, value in enumerate(values)}
    body = f"""
        try:
            return function({", ".join(f"{{{name}}}" for name in parts)})
        except NumberFault as fault:
            return warn(fault)
        """
    return closure(body, function=function, warn=warn, **parts)


def to_integer(value: Value, low: int = LOWEST, high: int = HIGHEST) -> Value:
    """Rounded as by CINT. Outside the range it is an Illegal function call."""
    if value.kind is Kind.STRING:
        return failing(Error.TYPE_MISMATCH, value, kind=Kind.INTEGER)
    if value.kind is Kind.INTEGER and (low, high) == (LOWEST, HIGHEST):
        return value
    rounded = double.to_integer if value.kind is Kind.DOUBLE else single.to_integer

    def checked(number: Any) -> int:
        whole = rounded(number)
        if not low <= whole <= high:
            raise BasicError(Error.ILLEGAL_FUNCTION_CALL, f"{whole} is not from {low} to {high}")
        return whole

    if value.is_constant:
        try:
            return simple(Kind.INTEGER, checked(value.operand))
        except BasicError:
            pass
    limits: tuple[float, float] = low, high
    if value.kind is Kind.DOUBLE:
        body = "return checked({a})"
    elif value.bound:
        body = "x = {a}\nreturn x if low <= x <= high else checked(x)"
    else:
        body = "x = {a}\nreturn floor(x + 0.5) if low <= x <= high else checked(x)"
        limits = float(max(low, 0)), float(high)
    get = closure(body, a=value, low=limits[0], high=limits[1], checked=checked)
    return integer(get, max(-low, high, 1))


def to_address(value: Value, warn: Warn) -> Value:
    """A number from -32768 to 65535, as an unsigned word."""

    def word(number: float) -> int:
        return single.to_integer(number - 65536 if 32768 <= number < 65536 else number) & 0xFFFF

    number = convert(value, Kind.SINGLE, warn)
    return integer(closure("return word({a})", a=number, word=word), 65535)
