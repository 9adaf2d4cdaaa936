"""Attributes, items and calls of objects."""

import inspect
from collections.abc import Callable, MutableSequence, Sequence
from enum import Enum
from functools import reduce
from types import BuiltinFunctionType, MemberDescriptorType, MethodType, ModuleType
from typing import Any, get_args

from gwbasic.devices.printing.output import Listener
from gwbasic.native import cpython, ir
from gwbasic.native.kernel import crossings, objects, text
from gwbasic.native.kernel.primitives import Primitive
from gwbasic.native.kernel.shortcuts import SHORTCUTS
from gwbasic.native.subset.operators import OperatorEmitter
from gwbasic.native.subset.source import attribute_type, has_attribute, is_class_constant
from gwbasic.native.subset.types import (
    BufferSlice,
    Type,
    Typed,
    Unsupported,
    class_of,
    classes,
    fixed_items,
    hints,
    item_type,
    known,
    without_none,
)
from gwbasic.native.subset.units import is_compiled
from gwbasic.native.subset.values import NONE, Arms, word

#: CPython gets and sets their items.
_CONTAINERS = dict, memoryview, MutableSequence
_GETATTR = known(getattr, ("builtins", "getattr"))


def native_form(function: Any) -> Any:
    """What compiled code calls for a function."""
    function = getattr(function, "rule", function)
    return SHORTCUTS.get(function, function) if function.__hash__ else function


def _member(owner: Type, name: str) -> Any:
    """A slot, a property, a method or a ClassVar's int; or None for what lies in some dict."""
    member = inspect.getattr_static(owner, name, None)
    is_constant = isinstance(member, int) and is_class_constant(owner, name)
    return member if is_constant or hasattr(member, "__get__") else None


def _owners(subject: Typed, name: str) -> list[Type]:
    """The classes that it may have. mypy has ruled out those without the name."""
    possible = [type(subject.known)] if subject.is_known else [*classes(subject.type)]
    if found := [owner for owner in possible if has_attribute(owner, name)]:
        return found
    raise Unsupported(f"{name} of a {subject.type}")


def _is_native(member: Any) -> bool:
    if isinstance(member, property):
        member = member.fget
    return isinstance(member, MemberDescriptorType | int | None) or is_compiled(native_form(member))


def _result_type(function: Any) -> Type:
    if isinstance(function, type):
        return function
    function = inspect.unwrap(getattr(function, "fget", function))
    return hints(function).get("return", Any) if inspect.isroutine(function) else Any


class MemberEmitter(OperatorEmitter):
    def python_call(
        self,
        callee: Typed | str,
        arguments: Sequence[Typed],
        result: Type,
        *,
        is_builtin: bool = False,
    ) -> Typed:
        """A string names a method of the first argument. A builtin cannot see the machine."""
        with self.out_of_line():
            is_method = isinstance(callee, str)
            target = self.boxed(known(callee) if isinstance(callee, str) else callee)
            given = target, *self.vector(arguments)
            item = self.call(
                objects.call if is_builtin else crossings.call, *given, known(is_method)
            )
            return self.convert(Typed(Any, item.term), result)

    def vector(self, arguments: Sequence[Typed]) -> tuple[Typed, Typed]:
        """Where the arguments lie as objects, and how many they are."""
        array = self.code.variable(f"[{len(arguments) + 1} x i64]")
        for index, argument in enumerate(arguments):
            self.code.store(self.boxed(argument).term, array, index * cpython.WORD)
        start = self.code.cast("ptrtoint", array, ir.INT) if arguments else 0
        return word(start), known(len(arguments))

    def invoke(self, callee: Typed, arguments: list[Typed], named: dict[str, Typed]) -> Typed:
        function = callee.known
        if isinstance(function, Primitive):
            result = function.emit(self.code, *map(self.term, arguments))
            return NONE if result.type == ir.VOID else Typed(function.result, result)
        if isinstance(function, MethodType) and is_compiled(native_form(function.__func__)):
            arguments, function = [known(function.__self__), *arguments], function.__func__
        if callee.is_known and is_compiled(native_form(function)):
            return self.call(native_form(function), *arguments, **named)
        if named:
            raise Unsupported("a keyword argument for what is not compiled")
        if class_of(callee.type) is Listener:
            return self.call(crossings.tell, callee, *arguments)
        if not callee.is_known:
            return self.python_call(
                callee, arguments, (Any, *get_args(without_none(callee.type)))[-1]
            )
        if is_builtin := isinstance(function, BuiltinFunctionType) or function in (set, dict):
            self.change(may_free=True)
        return self.python_call(callee, arguments, _result_type(function), is_builtin=is_builtin)

    def _by_class(
        self, subject: Typed, name: str, use: Callable[[Typed, Any, bool], Typed]
    ) -> Typed:
        """Calls `use(subject, member, is_exact)` for each thing that the name may be."""
        self.require_object(subject)
        possible = _owners(subject, name)
        groups: dict[int, list[Type]] = {}
        for owner in possible:
            groups.setdefault(id(_member(owner, name)), []).append(owner)
        *tested, last = groups.values()
        member = _member(last[0], name)
        # A class that is not final may get a subclass with methods of its own.
        is_closed = subject.is_known or all(
            hasattr(owner, "__final__") or hasattr(owner, "_fields") for owner in possible
        )
        is_exact = is_closed or (not tested and isinstance(member, MemberDescriptorType | None))
        if is_exact and not tested:
            return use(
                subject if subject.is_known else subject._replace(type=last[0]), member, True
            )
        arms: Arms = []
        code, item = self.code, subject.term
        actual = code.load(ir.INT, item, cpython.CLASS)
        for group in tested if is_exact else groups.values():
            if is_exact or _is_native(_member(group[0], name)):
                tests = (code.op(actual, "==", self.boxed(known(owner)).term) for owner in group)
                found, other = code.label(), code.label()
                code.branch(reduce(lambda a, b: code.op(a, "|", b), tests), found, other)
                code.begin(found)
                self.arrive(arms, use(Typed(group[0], item), _member(group[0], name), True))
                code.begin(other)
        self.arrive(arms, use(Typed(last[0], item), member, is_exact))
        return self.join(arms)

    def attribute(self, subject: Typed, name: str) -> Typed:
        whole, owner = subject.known, class_of(subject.type)
        if subject.is_known and (
            isinstance(whole, ModuleType | type | Enum | tuple | range)
            or (
                isinstance(_member(owner, name), MemberDescriptorType)
                and self._is_final(owner, name)
            )
        ):
            module, text = subject.source or ("", "")
            return known(getattr(whole, name), (module, f"{text}.{name}") if text else None)
        value = self._by_class(subject, name, lambda *found: self._read(name, *found))
        self.spend(subject)
        return value

    def _is_final(self, owner: type, name: str) -> bool:
        return attribute_type(owner, name)[1]

    def _read(self, name: str, subject: Typed, member: Any, is_exact: bool) -> Typed:
        owner, is_property = class_of(subject.type), isinstance(member, property)
        if is_exact and isinstance(member, int):
            return known(member)
        if is_exact and is_property and is_compiled(member.fget):
            return self.invoke(known(member.fget), [subject], {})
        type, is_final = (
            (_result_type(member), False) if is_property else attribute_type(owner, name)
        )
        if is_property or not is_exact:
            return self.python_call(_GETATTR, [subject, known(name)], type)
        if name in getattr(owner, "_fields", ()):
            offset, is_final = cpython.TUPLE_ITEMS + owner._fields.index(name) * cpython.WORD, True
        elif isinstance(member, MemberDescriptorType):
            offset = cpython.slot(owner, name)
        else:
            item = self.call(objects.attribute, self.boxed(subject), self.boxed(known(name)))
            return self.unboxed(item.term, type)
        value = self.unboxed(self.code.load(ir.INT, self.term(subject), offset), type)
        return value if is_final and not subject.loan else self.lend(value)

    def slot(self, subject: Typed, name: str) -> ir.Term:
        self.require_object(subject)
        offset = cpython.slot(_owners(subject, name)[0], name)
        return self.code.op(self.term(subject), "+", offset)

    def set_attribute(self, subject: Typed, name: str, value: Typed) -> None:
        owners = _owners(subject, name)
        found = {_member(owner, name) for owner in owners}
        if any(isinstance(member, property) for member in found):
            raise Unsupported(f"assigning the property {name}")
        type_ = attribute_type(owners[0], name)[0]
        if len(found) == 1 and isinstance(found.pop(), MemberDescriptorType):
            slot = self.slot(subject, name)
            self.spend(subject)
            self.store(slot, value, type_)
        else:
            item = self.boxed(self.convert(value, type_))
            self.change(may_free=True)
            self.call(objects.store_attribute, self.boxed(subject), self.boxed(known(name)), item)

    def method(
        self, subject: Typed, name: str, arguments: list[Typed], named: dict[str, Typed]
    ) -> Typed:
        def use(exact: Typed, member: Any, is_exact: bool) -> Typed:
            if not callable(member):
                return self.invoke(self.attribute(exact, name), arguments, named)
            if is_exact and is_compiled(native_form(member)):
                return self.invoke(known(member), [exact, *arguments], named)
            if named:
                raise Unsupported("a keyword argument for what is not compiled")
            return self.python_call(name, [exact, *arguments], _result_type(member))

        return self._by_class(subject, name, use)

    def _place(self, whole: Typed, index: Typed) -> ir.Term:
        """The address of an item of a sequence."""
        owner, code = class_of(whole.type), self.code
        index = self.call(objects.index_in, index, self.length(whole))
        if owner not in (list, tuple):
            return code.op(code.part(self.term(self.as_text(whole)), 0), "+", index.term)
        if owner is list:
            first = code.load(ir.INT, self.term(whole), cpython.LIST_ITEMS)
        else:
            first = code.op(self.term(whole), "+", cpython.TUPLE_ITEMS)
        return code.op(first, "+", code.op(index.term, "*", cpython.WORD))

    def item(self, whole: Typed, index: Typed) -> Typed:
        owner, type = class_of(whole.type), item_type(whole.type)
        if index.is_known and isinstance(whole.known, bytes):
            return known(whole.known[index.known])
        if index.is_known and (
            fixed_items(without_none(whole.type)) or isinstance(whole.known, tuple)
        ):
            return self.parts(whole)[int(index.known)]
        if owner in (bytes, bytearray, BufferSlice):
            byte = self.code.load(ir.BYTE, self._place(whole, index))
            value = word(self.code.cast("zext", byte, ir.INT))
        elif owner in (list, tuple) and not fixed_items(whole.type):
            value = self.unboxed(self.code.load(ir.INT, self._place(whole, index)), type)
            value = value if owner is tuple and not whole.loan else self.lend(value)
        elif owner in _CONTAINERS:
            found = self.call(objects.entry, self.boxed(whole), self.boxed(index))
            value = self.unboxed(found.term, type)
        else:
            raise Unsupported(f"an item of a {whole.type}")
        self.spend(whole)
        return value

    def set_item(self, whole: Typed, index: Typed, value: Typed) -> None:
        owner, type = class_of(whole.type), item_type(whole.type)
        if owner is bytearray:
            place = self._place(whole, index)
            byte = self.code.load(ir.BYTE, self.code.part(self.call(text.character, value).term, 0))
            self.change(may_free=False)
            self.code.store(byte, place)
        elif owner is list:
            value = self.convert(value, type)
            self.store(self._place(whole, index), value, type)
        elif owner in _CONTAINERS:
            given = [*map(self.boxed, (whole, index, self.convert(value, type)))]
            self.change(may_free=True)
            self.call(objects.store_entry, *given)
        else:
            raise Unsupported(f"assigning an item of a {whole.type}")
        self.spend(whole)

    def slice(self, whole: Typed, first: Typed, end: Typed) -> Typed:
        if class_of(whole.type) not in (bytes, bytearray, BufferSlice):
            raise Unsupported(f"this slice of a {whole.type}")
        part = self.call(text.cut, self.as_text(whole), first, end)
        return part._replace(
            type=bytes if class_of(whole.type) is bytes else BufferSlice, loan=whole.loan
        )

    def set_slice(self, whole: Typed, first: Typed, end: Typed, value: Typed) -> None:
        if class_of(whole.type) is not bytearray:
            raise Unsupported(f"assigning a slice of a {whole.type}")
        self.require_object(whole)
        self.change(may_free=False)
        self.call(text.store_slice, self.boxed(whole), first, end, self.as_text(value))
        self.spend(whole, value)
