"""Truth, arithmetic and comparisons, with Python's meanings."""

import math
import operator
import re
from collections.abc import Callable
from functools import partial, reduce
from types import NoneType
from typing import Any

from gwbasic.native import cpython, ir
from gwbasic.native.kernel import arithmetic, boxes, objects, text
from gwbasic.native.subset.types import (
    NUMBERS,
    BufferSlice,
    Typed,
    Unsupported,
    class_of,
    fixed_items,
    is_kind_of_int,
    is_object,
    known,
    members,
    without_none,
)
from gwbasic.native.subset.values import NONE, Arms, ValueEmitter, word

FOLDS: dict[str, Callable[[Any, Any], Any]] = {
    **{"+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.truediv},
    **{"//": operator.floordiv, "%": operator.mod, "**": operator.pow, "<<": operator.lshift},
    **{">>": operator.rshift, "&": operator.and_, "|": operator.or_, "^": operator.xor},
    **{"==": operator.eq, "!=": operator.ne, "<": operator.lt, "<=": operator.le},
    **{">": operator.gt, ">=": operator.ge, "is": operator.is_},
}
_TEXTS = bytes, bytearray, BufferSlice
_CONVERSION = re.compile(rb"%(?:([ +]?)(?:0(1?\d))?([dXo])|b)")
_BASES = {b"d": 10, b"X": 16, b"o": 8}


def _is_fixed(value: Typed) -> bool:
    """Whether it is known, and cannot change."""
    return value.is_known and not isinstance(value.known, list | dict | set | bytearray)


class OperatorEmitter(ValueEmitter):
    def number(self, value: Typed) -> Typed:
        """mypy has made sure that it is not None."""
        type = without_none(value.type)
        if type not in NUMBERS:
            if not is_kind_of_int(type):
                raise Unsupported(f"arithmetic on a {value.type}")
            type = int
        return self.convert(value, type)

    def as_text(self, value: Typed) -> Typed:
        """Bytes, for the kernel to read at once."""
        if class_of(value.type) is bytearray:
            self.require_object(value)
            return self.call(boxes.window_on, self.boxed(value))
        return (
            value._replace(type=bytes) if value.type is BufferSlice else self.convert(value, bytes)
        )

    def length(self, value: Typed) -> Typed:
        owner = class_of(value.type)
        if _is_fixed(value):
            return known(len(value.known))
        if items := fixed_items(value.type):
            return known(len(items))
        if value.type in (bytes, BufferSlice):
            return word(self.code.part(value.term, 1))
        if owner in (bytes, bytearray, list, tuple):
            self.require_object(value)
            return word(self.code.load(ir.INT, self.term(value), cpython.LENGTH))
        return self.call(objects.length, self.boxed(value))

    def truth(self, value: Typed) -> ir.Term:
        type, owner = value.type, class_of(value.type)
        if _is_fixed(value):
            return ir.term(bool(value.known))
        if type is bool:
            return value.term
        if type in NUMBERS:
            return self.code.op(value.term, "!=", type(0))
        if NoneType in members(type):
            arms: Arms = []
            absent, present = self.code.label(), self.code.label()
            self.code.branch(self.term(self.compare(value, "is", NONE)), absent, present)
            self.code.begin(present)
            self.arrive(arms, Typed(bool, self.truth(self.convert(value, without_none(type)))))
            self.code.begin(absent)
            self.arrive(arms, known(False))
            return self.term(self.join(arms))
        if owner in (*_TEXTS, list, tuple):
            return self.truth(self.length(value))
        if hasattr(owner, "_fields") or (
            hasattr(owner, "__final__") and not {"__bool__", "__len__"} & set(dir(owner))
        ):
            return ir.term(True)
        return self.call(objects.truth, self.boxed(value)).term

    def negation(self, test: ir.Term) -> Typed:
        if test.text in ("true", "false"):
            return known(test.text == "false")
        return Typed(bool, self.code.op(test, "^", True))

    def unary(self, sign: str, value: Typed) -> Typed:
        value = self.number(value)
        if sign == "-" and value.type is float:
            if value.is_known:
                return known(-value.known)
            return Typed(float, self.code.emit(ir.FLOAT, f"fneg {value.term}"))
        return self.binary(known(0 if sign == "-" else -1), "-", self.convert(value, int))

    def alike(self, a: Typed, b: Typed, least: type = bool) -> tuple[Typed, Typed]:
        a, b = self.number(a), self.number(b)
        type = max(a.type, b.type, least, key=NUMBERS.index)
        return self.convert(a, type), self.convert(b, type)

    def binary(self, a: Typed, sign: str, b: Typed) -> Typed:
        if _is_fixed(a) and _is_fixed(b) and (b.known or sign not in ("/", "//", "%")):
            return known(FOLDS[sign](a.known, b.known))
        if class_of(a.type) in _TEXTS:
            return self._on_text(a, sign, b)
        a, b = self.alike(a, b, bool if sign in "&|^" else float if sign == "/" else int)
        type, code = a.type, self.code
        if sign == "**" or (type is float and sign in ("&", "|", "^", "<<", ">>")):
            raise Unsupported(f"{sign} on a {type.__name__} that is not constant")
        if sign in ("//", "%"):
            return self._floored(a, sign, b)
        if sign == "/" and not (b.is_known and b.known):
            a, b = self.parts(self.call(arithmetic.divide, a, b))
        if sign in ("<<", ">>"):
            if self.handlers and not (b.is_known and b.known >= 0):  # Else it is the kernel's.
                b = self.call(arithmetic.not_negative, b)
            # A longer shift to the left is of 0, or else the int does not fit.
            b = self.extreme("<", b, known(63))
        return Typed(type, code.op(self.term(a), sign, self.term(b)))

    def _floored(self, a: Typed, sign: str, b: Typed) -> Typed:
        is_power_of_two = b.is_known and b.known == math.ldexp(0.5, math.frexp(b.known)[1])
        if a.type is float:
            if not is_power_of_two:
                raise Unsupported(f"{sign} of a float by other than a constant power of two")
            ratio = self.binary(a, "/", b).term
            whole = Typed(float, self.code.call("llvm.floor.f64", ir.FLOAT, ratio))
            return whole if sign == "//" else self.binary(a, "-", self.binary(whole, "*", b))
        if is_power_of_two and sign == "%":
            return self.binary(a, "&", known(b.known - 1))
        if is_power_of_two:
            return self.binary(a, ">>", known(b.known.bit_length() - 1))
        return self.call(arithmetic.modulo if sign == "%" else arithmetic.floor_divide, a, b)

    def extreme(self, sign: str, a: Typed, b: Typed) -> Typed:
        """`min` for "<", and `max` for ">"."""
        a, b = self.number(a), self.number(b)
        if a.type is not b.type:
            raise Unsupported(f"min or max of a {a.type.__name__} and a {b.type.__name__}")
        test = self.compare(b, sign, a)
        if test.is_known:
            return b if test.known else a
        return Typed(a.type, self.code.select(test.term, self.term(b), self.term(a)))

    def _on_text(self, a: Typed, sign: str, b: Typed) -> Typed:
        if class_of(a.type) is not bytes:
            raise Unsupported(f"{sign} on a bytearray")
        if sign == "+":
            b = b if class_of(b.type) is bytes else self.call(text.copy, self.as_text(b))
            return self.call(text.concatenate, a, b)
        if sign == "*":
            return self.call(text.repeat, a, b)
        if sign == "%" and a.is_known:
            return self._formatted(a.known, self.parts(b) if fixed_items(b.type) else [b])
        raise Unsupported(f"{sign} on these bytes")

    def _formatted(self, format: bytes, values: list[Typed]) -> Typed:
        literals, fields = _CONVERSION.split(format)[::4], _CONVERSION.findall(format)
        if len(fields) != len(values) or any(b"%" in literal for literal in literals):
            raise Unsupported(f"the format {format!r}")
        pieces = [known(literals[0])]
        for (plus, width, letter), value, literal in zip(fields, values, literals[1:], strict=True):
            if letter:
                form = known(_BASES[letter]), known(int(width or 0)), known(plus)
                value = self.call(text.digits, value, *form)
            pieces += self.convert(value, bytes), known(literal)
        pieces = [piece for piece in pieces if piece.known != b""]
        return reduce(partial(self.call, text.concatenate), pieces)

    def compare(self, a: Typed, sign: str, b: Typed) -> Typed:
        if sign in ("is not", "not in"):
            positive = self.compare(a, sign.replace("not", "").strip(), b)
            return self.negation(self.term(positive))
        if sign == "in":
            return self._membership(a, b)
        if (a.is_known and b.is_known) if sign == "is" else (_is_fixed(a) and _is_fixed(b)):
            return known(FOLDS[sign](a.known, b.known))
        if sign == "is":
            if not (is_object(a.type) and is_object(b.type)):
                if NoneType not in (a.type, b.type):
                    raise Unsupported("`is` on a plain value")
                return known(False)
            return Typed(bool, self.code.op(self.term(a), "==", self.term(b)))
        is_equality = sign in ("==", "!=")
        if (
            a.type in _TEXTS
            and b.type in _TEXTS
            or (class_of(a.type) in _TEXTS and not is_equality)
        ):
            order = self.call(
                text.equal if is_equality else text.compare, *map(self.as_text, (a, b))
            )
            return self.compare(order, sign, known(True if is_equality else 0))
        if is_equality and not all(v.type in NUMBERS or isinstance(v.known, int) for v in (a, b)):
            same = self.call(objects.equal, self.boxed(a), self.boxed(b))
            return self.compare(same, sign, known(True))
        a, b = self.alike(a, b, bool if is_equality else int)
        return Typed(bool, self.code.op(self.term(a), sign, self.term(b)))

    def _membership(self, item: Typed, whole: Typed) -> Typed:
        if class_of(whole.type) in _TEXTS:
            if item.type is int:
                return self.call(text.has_code, self.as_text(whole), item)
            found = self.call(text.find, self.as_text(whole), self.as_text(item))
            return self.compare(found, ">=", known(0))
        if isinstance(span := whole.known, range) and span.step == 1 and item.type is int:
            offset = self.binary(item, "-", known(span.start))
            return Typed(bool, self.code.op(self.term(offset), "below", len(span)))
        if fixed_items(whole.type) or (isinstance(whole.known, tuple) and whole.known):
            tests = [self.compare(item, "==", part) for part in self.parts(whole)]
            return reduce(lambda a, b: self.binary(a, "|", b), tests)
        return self.call(objects.contains, self.boxed(whole), self.boxed(item))
