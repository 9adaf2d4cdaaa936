"""Python's own functions, and the methods of its own types."""

from functools import partial, reduce
from typing import Any

from gwbasic.native import cpython, ir
from gwbasic.native.kernel import arithmetic, mirror, objects, text
from gwbasic.native.kernel.shortcuts import BYTES_METHODS
from gwbasic.native.subset.members import MemberEmitter
from gwbasic.native.subset.types import (
    BufferSlice,
    Typed,
    Unsupported,
    class_of,
    fixed_items,
    hints,
    is_object,
    item_type,
    known,
    layout,
)
from gwbasic.native.subset.values import word
from gwbasic.runtime.segment import write_back_numbers

_FUNCTIONS = len, abs, min, max, int, float, bool, bytes, bytearray, divmod, isinstance
_NEW_TUPLE = known(tuple.__new__, ("builtins", "tuple.__new__"))
#: Methods of bytes that are left to CPython, and what they give.
_OTHER_METHODS = {"translate": bytes, "replace": bytes, "count": int}


class BuiltinEmitter(MemberEmitter):
    def invoke(self, callee: Typed, arguments: list[Typed], named: dict[str, Typed]) -> Typed:
        if callee.is_known and callee.known in _FUNCTIONS and not named:
            is_constant = all(each.is_known and not is_object(each.type) for each in arguments)
            if is_constant and callee.known is not bytearray:
                return known(callee.known(*(argument.known for argument in arguments)))
            return self._builtin(callee.known.__name__, arguments)
        if isinstance(callee.known, type) and hasattr(callee.known, "_fields"):
            fields = dict(zip(callee.known._fields, arguments, strict=False))
            return self._named_tuple(callee.known, fields | named)
        if callee.known is write_back_numbers:
            return self.call(mirror.push)
        return super().invoke(callee, arguments, named)

    def _named_tuple(self, owner: Any, fields: dict[str, Typed]) -> Typed:
        fields = {name: known(value) for name, value in owner._field_defaults.items()} | fields
        items = [self.convert(fields[name], hints(owner).get(name, Any)) for name in owner._fields]
        given = [known(owner), self.tuple_of(items)]
        return self.python_call(_NEW_TUPLE, given, owner, is_builtin=True)

    def _builtin(self, name: str, arguments: list[Typed]) -> Typed:
        code = self.code
        match name, arguments:
            case "len", [value]:
                self.spend(value)
                return self.length(value)
            case "bool", [value]:
                return Typed(bool, self.truth(value))
            case "float", [value]:
                return self.convert(value, float)
            case "int", [value] if value.type is bytes:
                return self.call(text.parse_int, value)
            case "int", [value] if (value := self.number(value)).type is float:
                whole = code.cast("fptosi", self.term(value), ir.INT)
                return word(code.emit(ir.INT, f"freeze {whole}"))
            case "int", [value]:
                return self.convert(value, int)
            case "abs", [value] if (value := self.number(value)).type is float:
                return Typed(float, code.call("llvm.fabs.f64", layout(float), self.term(value)))
            case "abs", [value]:
                whole = self.term(self.convert(value, int))
                return word(code.call("llvm.abs.i64", ir.INT, whole, False))
            case "min" | "max", [_, _, *_]:
                return reduce(partial(self.extreme, "<" if name == "min" else ">"), arguments)
            case "divmod", [a, b]:
                return self.tuple_of([self.binary(a, "//", b), self.binary(a, "%", b)])
            case "isinstance", [value, wanted] if hasattr(wanted.known, "__final__"):
                actual = code.load(ir.INT, self.boxed(value).term, cpython.CLASS)
                return Typed(bool, code.op(actual, "==", self.boxed(wanted).term))
            case "isinstance", [value, wanted]:
                return self.call(objects.instance_of, self.boxed(value), self.boxed(wanted))
            case "bytes", [value] if fixed_items(value.type):
                codes = (self.call(text.character, part) for part in self.parts(value))
                return reduce(partial(self.call, text.concatenate), codes)
            case "bytes" | "bytearray", [count] if count.type is int:
                zeros = self.call(text.repeat, known(b"\0"), self._count(count))
                return zeros if name == "bytes" else zeros._replace(type=BufferSlice)
            case "bytearray", [value] if value.type is bytes:
                return self.python_call(known(bytearray), [value], bytearray, is_builtin=True)
            case "bytes", [value]:
                return self.call(text.copy, self.as_text(value))
        raise Unsupported(f"this use of {name}")

    def set_slice(self, whole: Typed, first: Typed, end: Typed, value: Typed) -> None:
        if whole.type is not memoryview:
            return super().set_slice(whole, first, end, value)
        bounds = self.python_call(known(slice), [first, end], slice, is_builtin=True)
        self.change(may_free=False)
        self.call(objects.store_entry, *map(self.boxed, (whole, bounds, value)))

    def _count(self, count: Typed) -> Typed:
        return self.call(arithmetic.not_negative, count)

    def method(
        self, subject: Typed, name: str, arguments: list[Typed], named: dict[str, Typed]
    ) -> Typed:
        owner = class_of(subject.type)
        if name == "_replace" and hasattr(owner, "_fields"):
            kept = {field: self.attribute(subject, field) for field in owner._fields}
            return self._named_tuple(owner, kept | named)
        if subject.known is int:
            owner = int
        elif getattr(owner, "__module__", "") != "builtins" or isinstance(subject.known, type):
            return super().method(subject, name, arguments, named)
        little = [argument.known for argument in arguments[1:]] == ["little"]
        match None if named else owner.__name__, name, arguments:
            case "int", "bit_length", []:
                return self.call(arithmetic.bit_length, subject)
            case "int", "to_bytes", [length, _] if little:
                return self.call(text.to_little_endian, subject, self._count(length))
            case "int", "from_bytes", [data, _] if little:
                return self.call(text.from_little_endian, self.as_text(data))
            case "bytes" | "bytearray", "find" | "rfind", [sought, *rest]:
                sought = self.call(text.character, sought) if sought.type is int else sought
                return self.call(BYTES_METHODS[name], self.as_text(subject), sought, *rest)
            case "bytes", _, _ if name in BYTES_METHODS:
                return self.call(BYTES_METHODS[name], subject, *arguments)
            case "bytes", _, _ if name in _OTHER_METHODS:
                given = [subject, *arguments]
                return self.python_call(name, given, _OTHER_METHODS[name], is_builtin=True)
            case "dict", "get", [key]:
                found = self.call(objects.entry_or_none, self.boxed(subject), self.boxed(key))
                return self.lend(Typed(item_type(subject.type) | None, found.term))
            case "list", "append", [item]:
                item = self.boxed(self.convert(item, item_type(subject.type)))
                self.change(may_free=False)
                return self.call(objects.add_item, self.boxed(subject), item)
            case ("list", "pop", []) | ("set", "add", [_]) | (str(), "clear", []):
                self.change(may_free=True)
                result: Any = item_type(subject.type) if name == "pop" else type(None)
                return self.python_call(name, [subject, *arguments], result, is_builtin=True)
        raise Unsupported(f"this use of {owner.__name__}.{name}")
