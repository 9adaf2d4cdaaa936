"""Between numbers and strings."""

from gwbasic.compiler.compiler import Compiler
from gwbasic.compiler.registry import ADDRESS, function, function_builder
from gwbasic.compiler.tree import Apply, Formula, Node, Note, Value, of_kind
from gwbasic.errors import BasicError, Error
from gwbasic.numbers.double import to_single
from gwbasic.numbers.kinds import Kind, NumberFault
from gwbasic.numbers.scanning import plain_decimal, scan
from gwbasic.numbers.text import TEXTS, double_text, single_text
from gwbasic.runtime.arrays import FORMATS
from gwbasic.support.marks import compilable, pure
from gwbasic.syntax.nodes import Call, Element, Expression, Let

_UNPACKERS = (("CVS", Kind.SINGLE), ("CVD", Kind.DOUBLE))


@function_builder("STR$", "STR$(x)", cost=3.8)
def str_(compiler: Compiler, x: Expression) -> Value:
    """A number as PRINT shows it, with a space or a minus sign in front."""
    number = compiler.number(x)
    if not number.is_single:
        return Value(Kind.STRING, Apply(TEXTS[number.kind], number))
    body = "n = {a}\nreturn single_text(to_single(n)) if note.holds else double_text(n)"
    rules = {"single_text": single_text, "double_text": double_text, "to_single": to_single}
    return Value(Kind.STRING, Formula(body, a=number, note=number.is_single, **rules))


@function_builder("VAL", "VAL(text$)", cost=8)
def val(compiler: Compiler, text: Expression) -> Value:
    """The number that a string starts with, or 0: a double, unless it is empty or has & or !."""
    warn, note = compiler.machine.warn, Note()
    read = Apply(_number_in, compiler.string(text), note, warn=warn)
    return Value(Kind.DOUBLE, read, is_single=note)


@compilable
def _number_in(text: bytes, is_single: Note) -> int:
    is_single.holds = not text
    is_plain, number = plain_decimal(text)
    if not is_plain:
        kind, number, _, overflow = scan(text, True)
        is_single.holds = not text or kind != Kind.DOUBLE
        if overflow:
            raise NumberFault(Error.OVERFLOW, number)
    return number


@function("HEX$", "HEX$(x)", Kind.STRING, ADDRESS, cost=1.1)
@pure
def hex_(word: int) -> bytes:
    """A number from -32768 to 65535 in hexadecimal."""
    return b"%X" % word


@function("OCT$", "OCT$(x)", Kind.STRING, ADDRESS, cost=1.3)
@pure
def oct_(word: int) -> bytes:
    """A number from -32768 to 65535 in octal."""
    return b"%o" % word


@pure
def _packed(text: bytes, size: int) -> bytes:
    if len(text) < size:
        raise BasicError(Error.ILLEGAL_FUNCTION_CALL, f"the string must have {size} bytes")
    return text[:size]


def unpacking_assignment(compiler: Compiler, node: Let) -> Node | None:
    """For `A(I)=CVS(X$)`, by which listings load pictures: keeps the bytes even of a zero."""
    kind = compiler.kind_of(node.target)
    match node:
        case Let(Element() as target, Call(name, (text,))) if (name, kind) in _UNPACKERS:
            data = Apply(_packed, compiler.string(text), int(kind))
            action = "data = {data}\nx = unpack(data)\nif x: array.data[k] = x\n"
            action += "else: array.write_bytes(k * len(data), data)"
            return compiler.element(target, action, data=data, unpack=FORMATS[kind].unpack)
    return None


def _packing(letter: str, kind: Kind, noun: str, costs: tuple[float, float]) -> None:
    pack, unpack = FORMATS[kind]

    def make(compiler: Compiler, x: Expression) -> Value:
        if isinstance(x, Element) and compiler.kind_of(x) is kind is not Kind.INTEGER:
            action = "x = array.data[k]\nreturn pack(x) if x else array.zero_bytes(k)"
            return Value(Kind.STRING, compiler.element(x, action, pack=pack))
        return Value(Kind.STRING, Apply(pack, compiler.as_kind(x, kind)))

    def convert(compiler: Compiler, text: Expression) -> Value:
        return of_kind(kind, Apply(unpack, Apply(_packed, compiler.string(text), int(kind))))

    make.__doc__ = f"The {kind:d} bytes that hold {noun}, as for a field of a random file."
    convert.__doc__ = f"The number that MK{letter}$ turned into bytes."
    function_builder(f"MK{letter}$", f"MK{letter}$(x)", cost=costs[0])(make)
    function_builder(f"CV{letter}", f"CV{letter}(bytes$)", cost=costs[1])(convert)


_packing("I", Kind.INTEGER, "an integer", costs=(0.32, 0.02))
_packing("S", Kind.SINGLE, "a single", costs=(0.34, 0.16))
_packing("D", Kind.DOUBLE, "a double", costs=(0.39, 0.2))
