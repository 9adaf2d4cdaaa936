"""What the kernel stands on: machine instructions, memory, and CPython's C API."""

# mypy: disable-error-code="empty-body"

from collections.abc import Callable
from typing import Any, TypeVar

from gwbasic.native.ir import BYTE, FLOAT, INT, POINTER, VOID, Function, Term

F = TypeVar("F", bound=Callable[..., Any])

#: Functions that become a few instructions in place.
ACCESSORS: dict[Callable[..., Any], Callable[..., Term]] = {}
#: The names of the C API's functions that are used.
PYTHON_SYMBOLS: list[str] = []


def _marking(attribute: str, value: str) -> Callable[[F], F]:
    def mark(function: F) -> F:
        setattr(function, attribute, value)
        return function

    return mark


def _instruction(text: str) -> Callable[[F], F]:
    return _marking("instruction", text)


def _external(name: str) -> Callable[[F], F]:
    if name.startswith("Py"):
        PYTHON_SYMBOLS.append(name)
    return _marking("symbol", name)


def _accessor(emit: Callable[..., Term | None]) -> Callable[[F], F]:
    def register(function: F) -> F:
        ACCESSORS[function] = lambda *given: emit(*given) or Term(VOID, "")
        return function

    return register


@_instruction("bitcast {0} to i64")
def bits(x: float) -> int: ...
@_instruction("bitcast {0} to double")
def from_bits(n: int) -> float: ...
@_instruction("lshr {0}, {1.text}")
def shift_right(n: int, places: int) -> int: ...
@_instruction("icmp ult {0}, {1.text}")
def below(a: int, b: int) -> bool: ...
@_external("llvm.ctlz.i64")
def leading_zeros(n: int, never_zero: bool) -> int: ...
@_external("llvm.floor.f64")
def floor(x: float) -> float: ...
@_external("llvm.trunc.f64")
def truncate(x: float) -> float: ...
@_external("llvm.fabs.f64")
def magnitude(x: float) -> float: ...
@_external("llvm.copysign.f64")
def with_sign(x: float, sign: float) -> float: ...
@_external("llvm.sqrt.f64")
def square_root(x: float) -> float: ...
@_external("memmove")
def memmove(target: int, source: int, count: int) -> None: ...
@_external("memset")
def memset(target: int, byte: int, count: int) -> None: ...


def fraction(x: float) -> float:
    """The first part of `math.frexp`, for x > 0."""
    return from_bits(bits(x) & (1 << 52) - 1 | 1022 << 52)


def binade(x: float) -> int:
    """The second part."""
    return (bits(x) >> 52) - 1022


def scaled(x: float, exponent: int) -> float:
    """`math.ldexp`."""
    return x * from_bits(exponent + 1023 << 52)


def _high_product(f: Function, a: Term, b: Term) -> Term:
    wide = f.emit("i128", f"mul {f.cast('zext', a, 'i128')}, {f.cast('zext', b, 'i128').text}")
    return f.cast("trunc", f.emit("i128", f"lshr {wide}, 64"), INT)


def _call_address(f: Function, code: Term, *arguments: Term) -> Term:
    target = f.cast("inttoptr", code, POINTER)
    return f.emit(INT, f"call {INT} {target.text}({', '.join(map(str, arguments))})")


@_accessor(_high_product)
def high_product(a: int, b: int) -> int: ...
@_accessor(_call_address)
def call_region(code: int, state: int, shared: int, pc: int, left: int) -> int: ...
@_accessor(lambda f, address: f.load(INT, address))
def peek(address: int) -> int: ...
@_accessor(lambda f, address: f.load(FLOAT, address))
def peek_float(address: int) -> float: ...
@_accessor(lambda f, address: f.cast("zext", f.load(BYTE, address), INT))
def peek_byte(address: int) -> int: ...
@_accessor(lambda f, address, value: f.store(value, address))
def poke(address: int, value: float) -> None: ...
@_accessor(lambda f, address, value: f.store(f.cast("trunc", value, BYTE), address))
def poke_byte(address: int, value: int) -> None: ...


# Objects are their addresses. A result of 0 is an error.
@_external("Py_IncRef")
def keep(item: int) -> None: ...
@_external("Py_DecRef")
def release(item: int) -> None: ...
@_external("PyErr_Occurred")
def error_occurred() -> int: ...
@_external("PyErr_Clear")
def clear_error() -> None: ...
@_external("PyFloat_AsDouble")
def float_of(item: int) -> float: ...
@_external("PyLong_AsLongLong")
def int_of(item: int) -> int: ...
@_external("PyFloat_FromDouble")
def new_float(x: float) -> int: ...
@_external("PyLong_FromLongLong")
def new_int(n: int) -> int: ...
@_external("PyBytes_FromStringAndSize")
def new_bytes(data: int, length: int) -> int: ...
@_external("PyType_GenericAlloc")
def new_object(type: int, items: int) -> int: ...
@_external("PyObject_GetAttr")
def get_attribute(owner: int, name: int) -> int: ...
@_external("PyObject_SetAttr")
def set_attribute(owner: int, name: int, item: int) -> None: ...
@_external("PyObject_CallNoArgs")
def call_object(callable: int) -> int: ...
@_external("PyObject_CallOneArg")
def call_with(callable: int, argument: int) -> int: ...
@_external("PyByteArray_AsString")
def bytearray_data(item: int) -> int: ...
@_external("PyList_Append")
def append(items: int, item: int) -> None: ...
@_external("PyList_SetSlice")
def set_slice(items: int, low: int, high: int, replacement: int) -> None: ...


def replace(slot: int, item: int) -> None:
    """Put an object, whose reference this takes over, in a slot or in a list."""
    old = peek(slot)
    poke(slot, item)
    release(old)


def _item(f: Function, type: str, table: Term, index: Term) -> Term:
    return f.load(type, table, f.op(f.op(index, "+", 1), "*", 8))


@_accessor(lambda f, table: f.load(INT, table))
def length(table: tuple[float, ...]) -> int: ...
@_accessor(lambda f, table, index: _item(f, INT, table, index))
def int_item(table: tuple[int, ...], index: int) -> int: ...
@_accessor(lambda f, table, index: _item(f, FLOAT, table, index))
def float_item(table: tuple[float, ...], index: int) -> float: ...
