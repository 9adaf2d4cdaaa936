"""Free memory, addresses and the environment."""

from typing import Any

from gwbasic.compiler.compiler import Compiler
from gwbasic.compiler.conversions import to_integer
from gwbasic.compiler.registry import FILE_NUMBER, STRING, function_builder, statement
from gwbasic.compiler.tree import (
    Apply,
    Formula,
    Value,
    failing,
    integer,
)
from gwbasic.devices.computer import Devices
from gwbasic.errors import BasicError, Error
from gwbasic.numbers.kinds import Kind, wrap
from gwbasic.program.declarations import Effect
from gwbasic.runtime.fields import FILES_IN_MEMORY, block_address
from gwbasic.runtime.segment import Segment
from gwbasic.syntax.nodes import Clause, Expression, Fault

_ENVIRONMENT_SIZE = 32768


@function_builder("FRE", "FRE(x | text$)", effects=Effect.ADDRESSES)
def fre(compiler: Compiler, x: Expression) -> Value:
    """The free bytes of BASIC's memory. With a string, unused strings are cleared out first."""
    value = compiler.value(x)
    get, strings = value.get, compiler.variables.strings

    def free() -> float:
        mark = strings.depth
        get()
        if value.kind is Kind.STRING:
            strings.release(mark)
            strings.collect()
        return float(strings.free)

    return Value(Kind.SINGLE, free)


@function_builder(
    "VARPTR", "VARPTR(variable | #file)", effects=Effect.ADDRESSES | Effect.SETS, cost=0
)
def varptr(compiler: Compiler, target: Expression) -> Value:
    """The address of a variable's value, or of a file's control block, for PEEK and POKE."""
    machine = compiler.machine
    if isinstance(target, Clause):
        given = target.args[0]
        is_open_ended = isinstance(given, Fault) and given.after is not None
        number = FILE_NUMBER.build(compiler, given.after if is_open_ended else given).get

        def block() -> int:
            if (file := number()) > FILES_IN_MEMORY and file not in machine.devices.files.opened:
                raise BasicError(Error.BAD_FILE_NUMBER)
            return block_address(file)

        return failing(Error.SYNTAX_ERROR, integer(block)) if is_open_ended else integer(block)
    return integer(Apply(wrap, _address(compiler, compiler.place(target, allocate=False))))


def _address(compiler: Compiler, place: Value) -> Value:
    return integer(Apply(Segment.address, compiler.machine.segment, place, compiler.layout), 0xFFFF)


@function_builder("VARPTR$", "VARPTR$(variable)", effects=Effect.SETS)
def varptr_string(compiler: Compiler, target: Expression) -> Value:
    """A variable's type and address as three bytes, for DRAW and PLAY."""
    place = compiler.place(target, allocate=False)
    body = 'return kind + {address}.to_bytes(2, "little")'
    address = _address(compiler, place)
    return Value(Kind.STRING, Formula(body, kind=bytes((place.kind,)), address=address))


@statement("environ", 'ENVIRON "name=value"', STRING)
def environ(devices: Devices, setting: bytes) -> None:
    """Sets a variable of the program's own environment. An empty value removes it."""
    name, sign, value = setting.partition(b"=")
    if not name or not sign or b"\0" in setting:
        raise BasicError(Error.ILLEGAL_FUNCTION_CALL)
    entries = [entry for entry in devices.environment if entry[0] != name.upper()]
    entries += [(name.upper(), value)] if value not in (b"", b";") else []
    if sum(len(key) + len(text) + 2 for key, text in entries) > _ENVIRONMENT_SIZE:
        raise BasicError(Error.OUT_OF_MEMORY)
    devices.environment = tuple(entries)


@function_builder("ENVIRON$", "ENVIRON$(name$ | number)")
def environ_string(compiler: Compiler, which: Expression) -> Value:
    """A variable of that environment, or its nth entry. The host's own is never seen."""
    machine, value = compiler.machine, compiler.value(which)
    get = value.get if value.kind is Kind.STRING else to_integer(value, 1, 255).get

    def look_up() -> bytes:
        key: Any = get()
        if isinstance(key, int):
            return b"".join(map(b"=".join, machine.devices.environment[key - 1 : key]))[:255]
        if not key:
            raise BasicError(Error.ILLEGAL_FUNCTION_CALL)
        return dict(machine.devices.environment).get(key.upper(), b"")[:255]

    return Value(Kind.STRING, look_up)
