"""Machine instructions and functions of C, as the kernel calls them."""

from collections.abc import Callable
from typing import Any, Generic, TypeVar

from gwbasic.native.ir import BOOL, BYTE, CONTEXT, FLOAT, HALF, INT, VOID, IrWriter, Term

T = TypeVar("T")
F = TypeVar("F", bound=Callable[..., Any])

#: The functions of CPython that the linker must find.
PYTHON_SYMBOLS: list[str] = []


def fallible(function: F) -> F:
    function.__dict__["fallible"] = True
    return function


def rarely(function: F) -> F:
    """For a slow path, which is best kept out of its callers."""
    function.__dict__["attributes"] = "cold noinline"
    return function


class Primitive(Generic[T]):
    """`emit` is given the builder and the terms of the arguments."""

    def __init__(self, result: type[T], emit: Callable[..., Term]) -> None:
        self.result, self.emit = result, emit

    def __call__(self, *arguments: object) -> T:
        raise NotImplementedError("only compiled code can do this")


def _external(name: str, result: type[T], type: str) -> Primitive[T]:
    def emit(code: IrWriter, *arguments: Term) -> Term:
        given = code.call(name, type, *arguments)
        return code.cast("sext", given, INT) if type == HALF else given

    if name.startswith("Py"):
        PYTHON_SYMBOLS.append(name)
    return Primitive(result, emit)


def _c(name: str, type: str = INT) -> Primitive[int]:
    return _external(name, int, type)


def _operator(sign: str, result: type[T]) -> Primitive[T]:
    return Primitive(result, lambda code, a, b: code.op(a, sign, b))


def _high_product(code: IrWriter, a: Term, b: Term) -> Term:
    product = code.op(code.cast("zext", a, "i128"), "*", code.cast("zext", b, "i128"))
    return code.cast("trunc", code.op(product, ">>>", 64), INT)


def _masked(code: IrWriter, x: Term, mask: Term) -> Term:
    """By way of a vector, since LLVM would move a lone float to an integer register and back."""
    pair = code.emit("<2 x double>", f"insertelement <2 x double> poison, {x}, i32 0")
    kept = code.op(code.cast("bitcast", pair, "<2 x i64>"), "&", Term("", f"splat ({mask})"))
    return code.emit(FLOAT, f"extractelement {code.cast('bitcast', kept, pair.type)}, i32 0")


_Nothing = type(None)

peek = Primitive(int, lambda code, at: code.load(INT, at))
peek_float = Primitive(float, lambda code, at: code.load(FLOAT, at))
peek_half = Primitive(int, lambda code, at: code.cast("sext", code.load(HALF, at), INT))
peek_byte = Primitive(int, lambda code, at: code.cast("zext", code.load(BYTE, at), INT))
poke = Primitive(_Nothing, lambda code, at, x: code.store(x, at))
poke_half = Primitive(_Nothing, lambda code, at, n: code.store(code.cast("trunc", n, HALF), at))
poke_byte = Primitive(_Nothing, lambda code, at, n: code.store(code.cast("trunc", n, BYTE), at))
#: A word of the context.
field = Primitive(int, lambda code, offset: code.load(INT, CONTEXT, offset))
set_field = Primitive(_Nothing, lambda code, offset, n: code.store(n, CONTEXT, offset))
context = Primitive(int, lambda code: CONTEXT)
#: Room for so many words, until the function returns.
local_words = Primitive(
    int, lambda code, n: code.cast("ptrtoint", code.variable(f"[{n.text} x i64]"), INT)
)
address = Primitive(int, lambda code, item: item)

view = Primitive(bytes, lambda code, start, length, owner: code.pack(start, length, owner))
start_of = Primitive(int, lambda code, text: code.part(text, 0))
owner_of = Primitive(int, lambda code, text: code.part(text, 2))

bits = Primitive(int, lambda code, x: code.cast("bitcast", x, INT))
from_bits = Primitive(float, lambda code, n: code.cast("bitcast", n, FLOAT))
masked = Primitive(float, _masked)
below = _operator("below", bool)
shift_right = _operator(">>>", int)
quotient = _operator("/", int)
high_product = Primitive(int, _high_product)
leading_zeros = Primitive(int, lambda code, n: code.call("llvm.ctlz.i64", INT, n, False))
round_down = _external("llvm.floor.f64", float, FLOAT)
#: It may or may not round the product.
multiply_add = _external("llvm.fmuladd.f64", float, FLOAT)
square_root = _external("llvm.sqrt.f64", float, FLOAT)
#: Of a whole float. Unlike LLVM's plain conversion, it makes a huge one huge, never just anything.
whole_of = _external("llvm.lrint.i64.f64", int, INT)
likely = Primitive(bool, lambda code, test: code.call("llvm.expect.i1", BOOL, test, True))
#: A conditional without a jump, for a test that the processor could not predict.
pick = Primitive(int, lambda code, test, a, b: code.select(test, a, b, ", !unpredictable !{}"))

move_bytes = _c("memmove", VOID)
set_bytes = _c("memset", VOID)
compare_bytes = _c("memcmp", HALF)
search_bytes = _c("memchr")

new_int = _c("PyLong_FromLongLong")
new_float = _c("PyFloat_FromDouble")
new_bytes = _c("PyBytes_FromStringAndSize")
new_tuple = _c("PyTuple_New")
new_list = _c("PyList_New")
new_object = _c("PyType_GenericAlloc")
any_int = _c("PyLong_AsLongLong")
any_float = _external("PyFloat_AsDouble", float, FLOAT)
to_int = _c("PyNumber_Long")
any_bytes = _c("PyBytes_FromObject")
drop = _c("Py_DecRef", VOID)
append = _c("PyList_Append", HALF)
set_slice = _c("PySequence_SetSlice", HALF)
resize = _c("PyByteArray_Resize", HALF)
has_item = _c("PySequence_Contains", HALF)
get_item = _c("PyObject_GetItem")
set_item = _c("PyObject_SetItem", HALF)
find_key = _c("PyDict_GetItemWithError")
get_attribute = _c("PyObject_GetAttr")
set_attribute = _c("PyObject_SetAttr", HALF)
size_of = _c("PyObject_Size")
is_true = _c("PyObject_IsTrue", HALF)
is_instance = _c("PyObject_IsInstance", HALF)
rich_compare = _c("PyObject_RichCompareBool", HALF)
call_function = _c("PyObject_Vectorcall")
call_method = _c("PyObject_VectorcallMethod")
error_occurred = _c("PyErr_Occurred")
error_matches = _c("PyErr_ExceptionMatches", HALF)
clear_error = _c("PyErr_Clear", VOID)
set_error = _c("PyErr_SetObject", VOID)
fetch_error = _c("PyErr_Fetch", VOID)
normalise_error = _c("PyErr_NormalizeException", VOID)
