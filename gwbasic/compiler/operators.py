"""The operators, chosen by the kinds of their operands."""

from collections.abc import Callable
from math import copysign
from typing import Any

from gwbasic.compiler import spelled
from gwbasic.compiler.closures import Closure
from gwbasic.compiler.conversions import convert, to_integer
from gwbasic.compiler.tree import (
    Apply,
    Formula,
    Node,
    Value,
    failing,
    integer,
    resolved,
    simple,
)
from gwbasic.errors import Error
from gwbasic.numbers import double, double_functions, functions, single
from gwbasic.numbers.conversions import HIGHEST, LOWEST, Warn
from gwbasic.numbers.inline import OPERATIONS, single_operation
from gwbasic.numbers.kinds import MAX_STRING, Kind, NumberFault

#: Whole numbers up to this size are exact in a single.
EXACT = 2**24

_DOUBLE: dict[str, Callable[[int, int], int]] = {
    "+": double.add,
    "-": double.sub,
    "*": double.mul,
    "/": double.div,
    "^": double_functions.power,
}
RELATIONS = {"=": "==", "<>": "!=", "<": "<", ">": ">", "<=": "<=", ">=": ">="}
_LOGIC = {
    "AND": "{a} & {b}",
    "OR": "{a} | {b}",
    "XOR": "{a} ^ {b}",
    "EQV": "~({a} ^ {b})",
    "IMP": "~{a} | {b}",
}


class Arithmetic(Apply):
    """`+ - * /` on singles."""

    def __init__(self, operator: str, a: Value, b: Value, warn: Warn) -> None:
        super().__init__(OPERATIONS[operator][1], a, b, warn=warn)
        self._operator, self._warn, self.operands = operator, warn, (a, b)
        #: A constant, if all that is asked of the result is how it compares with that.
        self.compared_with: float | None = None

    def closure(self) -> Closure:
        a, b = map(resolved, self.arguments)
        return single_operation(self._operator, a, b, self._warn)


def unary(operator: str, a: Value) -> Value:
    if operator == "NOT":
        if a.test:
            return _truth(Formula("return not {test}", test=a.test), a.pure)
        return integer(Formula("return ~{a}", a=to_integer(a)))
    if a.kind is Kind.STRING:
        return a
    if a.is_constant and a.operand != LOWEST:
        return simple(a.kind, -a.operand)
    # A single's zero gets a sign, which only MKS$ and PEEK show.
    return same_size(a, Formula("return -{a}", a=a))


def same_size(a: Value, node: Node) -> Value:
    """The result of negation or ABS, which takes -32768 out of the integers."""
    promoted = a.promoted or (a.kind is Kind.INTEGER and a.bound > HIGHEST)
    kind = Kind.SINGLE if promoted else a.kind
    return Value(kind, node, a.bound, promoted, pure=a.pure, is_single=a.is_single)


def binary(operator: str, a: Value, b: Value, warn: Warn, double_power: bool) -> Value:
    strings = (a.kind is Kind.STRING) + (b.kind is Kind.STRING)
    is_relation = operator[0] in "<=>"
    if strings == 2 and operator == "+":
        return _concatenation(a, b)
    if strings == 1 or (strings and not is_relation):
        kind = a.kind if operator == "+" else Kind.SINGLE
        given = "two strings" if strings == 2 else "a string and a number"
        detail = f"{operator} cannot take {given}"
        if operator in _LOGIC or operator in ("\\", "MOD"):
            a = a if a.kind is Kind.STRING else to_integer(a)
        # After a string, only + and the relations go on to their second operand.
        seen = [a] if a.kind is Kind.STRING and operator != "+" and not is_relation else [a, b]
        return failing(Error.TYPE_MISMATCH, *seen, kind=kind, detail=detail)
    if is_relation:
        return _relation(operator, *_comparable(a, b, warn))
    if operator in _LOGIC:
        return _logic(operator, a, b)
    if operator in ("\\", "MOD"):
        return _division(operator, to_integer(a), to_integer(b), warn)
    if (operator != "^" or double_power) and Kind.DOUBLE in (a.kind, b.kind):
        notes = spelled.notes_of(a, b)
        a, b = convert(a, Kind.DOUBLE, warn), convert(b, Kind.DOUBLE, warn)
        if notes:
            return spelled.arithmetic(operator, _DOUBLE[operator], a, b, notes, warn)
        return Value(Kind.DOUBLE, Apply(_DOUBLE[operator], a, b, warn=warn))
    if operator in "+-*" and a.bound and b.bound:
        return _whole(operator, a, b)
    a, b = convert(a, Kind.SINGLE, warn), convert(b, Kind.SINGLE, warn)
    if operator == "^":
        return Value(Kind.SINGLE, Apply(functions.power, a, b, warn=warn))
    return Value(Kind.SINGLE, Arithmetic(operator, a, b, warn))


def _concatenation(a: Value, b: Value) -> Value:
    body = """
        text = {a} + {b}
        if len(text) > most:
            raise BasicError(Error.STRING_TOO_LONG)
        return text
        """
    return Value(Kind.STRING, Formula(body, a=a, b=b, most=MAX_STRING))


def _whole(operator: str, a: Value, b: Value) -> Value:
    """Integers that overflow become a single, so the result is typed as one."""
    bound = a.bound * b.bound if operator == "*" else a.bound + b.bound
    if bound <= EXACT:
        get = Formula(f"return {{a}} {operator} {{b}}", a=a, b=b)
        if bound <= HIGHEST:
            return integer(get, bound, pure=a.pure and b.pure)
        return Value(Kind.SINGLE, get, bound, promoted=True, pure=a.pure and b.pure)
    body = f"""
        x = {{a}}
        y = {{b}}
        result = x {operator} y
        if -{EXACT} <= result <= {EXACT}:
            return result
        return rounded(x + 0.0, y + 0.0)
        """
    rounded = {"+": single.add, "-": single.sub, "*": single.mul}[operator]
    return Value(Kind.SINGLE, Formula(body, a=a, b=b, rounded=rounded), promoted=True)


def _comparable(a: Value, b: Value, warn: Warn) -> tuple[Value, Value]:
    if Kind.DOUBLE in (a.kind, b.kind):
        return convert(a, Kind.DOUBLE, warn), convert(b, Kind.DOUBLE, warn)
    # Python compares an int with a float exactly, but two floats faster.
    if b.is_constant and a.kind is Kind.SINGLE and not a.promoted:
        return a, convert(b, Kind.SINGLE, warn)
    return a, b


def _relation(operator: str, a: Value, b: Value) -> Value:
    if isinstance(a.operand, Arithmetic) and b.is_constant:
        a.operand.compared_with = b.operand
    relation = (
        f"{{a}} {RELATIONS[operator]} {{b}}" if operator in RELATIONS else "({a} == {b}) | True"
    )
    return _truth(Formula(f"return {relation}", a=a, b=b), a.pure and b.pure)


def _truth(test: Node, pure: bool) -> Value:
    return Value(
        Kind.INTEGER, Formula("return -1 if {test} else 0", test=test), 1, test=test, pure=pure
    )


def _logic(operator: str, a: Value, b: Value) -> Value:
    if a.test and b.test and operator in ("AND", "OR"):
        # BASIC always evaluates both sides, but nobody can tell if a pure one is left out.
        sign = operator.lower() if b.pure else "&" if operator == "AND" else "|"
        test = Formula(f"return {{a}} {sign} {{b}}", a=a.test, b=b.test)
        return _truth(test, a.pure and b.pure)
    return integer(Formula("return " + _LOGIC[operator], a=to_integer(a), b=to_integer(b)))


def _division(operator: str, a: Value, b: Value, warn: Warn) -> Value:
    """Both round towards zero. Dividing by zero warns, and gives the largest single."""

    def by_zero(x: int) -> Any:
        if operator == "MOD" and not x:
            return 0
        return warn(NumberFault(Error.DIVISION_BY_ZERO, copysign(single.MAX, x)))

    body = f"""
        x = {{a}}
        y = {{b}}
        if x >= 0 and y > 0:
            return x {"%" if operator == "MOD" else "//"} y
        if not y:
            if probing and x: raise BasicError(Error.DIVISION_BY_ZERO)
            return by_zero(x)
        return {"x - y * int(x / y)" if operator == "MOD" else "int(x / y)"}
        """
    get = Formula(body, a=a, b=b, by_zero=by_zero)
    if b.is_constant and b.operand > 0:
        return integer(get, b.operand if operator == "MOD" else a.bound)
    return Value(Kind.SINGLE, get, promoted=True)
