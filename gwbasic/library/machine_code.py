"""Machine code and DOS commands."""

from typing import Any

from gwbasic.compiler.compiler import Compiler
from gwbasic.compiler.registry import (
    STRING,
    function_builder,
    optional,
    statement,
    statement_builder,
)
from gwbasic.compiler.tree import Action, Apply, Fail, Value, failing, integer, of_kind
from gwbasic.devices.computer import Devices
from gwbasic.dos import calls
from gwbasic.errors import Error
from gwbasic.numbers.conversions import HIGHEST, LOWEST
from gwbasic.numbers.kinds import Kind
from gwbasic.program.declarations import Effect
from gwbasic.runtime.arrays import pack, unpack
from gwbasic.runtime.machine import Machine
from gwbasic.runtime.places import Place
from gwbasic.syntax.nodes import Clause, Element, Expression, Name, Number

#: What routines commonly do. Most are there for the mouse or the screen.
_ROUTINE = Effect.ADDRESSES | Effect.WAITS | Effect.PORTS | Effect.KEYS | Effect.SCREEN
_ROUTINE |= Effect.MACHINE_CODE


def _digit(node: Expression | None) -> int | None:
    """The n of USRn, or None for what is no digit."""
    if node is None:
        return 0
    if isinstance(node, Number) and node.kind is Kind.INTEGER and 0 <= node.value <= 9:
        return int(node.value)
    return None


def _passed(machine: Machine, place: Place) -> int:
    if place.kind is Kind.STRING:
        # A string in the program's text moves out, so that the routine can change it.
        machine.variables.overwrite(place, place.text())
    return machine.segment.address(place, machine.program.layout)


def _reference(compiler: Compiler, target: Expression) -> Value:
    return integer(Apply(_passed, compiler.machine, compiler.place(target)), 0xFFFF)


def _call(machine: Machine, far: bool, offset: int, *variables: int) -> None:
    calls.call(machine.devices, machine.segment, offset, variables, far)


@statement_builder("call_far", "", effects=_ROUTINE | Effect.SETS)
@statement_builder(
    "call_code",
    "CALL offset [(variable, ...)]\nCALLS offset [(variable, ...)]",
    effects=_ROUTINE | Effect.SETS,
)
def call(compiler: Compiler, node: Clause) -> Action:
    """Runs 8086 code at the offset that a variable holds, in the segment of DEF SEG.

    It gets the offset of each variable on the stack, and from CALLS its segment too.
    """
    name, targets = node.args
    values = [compiler.address(name), *(_reference(compiler, t) for t in targets or ())]
    if compiler.junk:
        return Fail(Error.SYNTAX_ERROR, *values)
    return Apply(_call, compiler.machine, node.rule == "call_far", *values)


def _define(devices: Devices, number: int, offset: int) -> None:
    devices.dos = devices.dos._replace(routines=devices.dos.routines | {number: offset})


@statement_builder("def_usr", "DEF USR[n] = offset")
def def_usr(compiler: Compiler, node: Clause) -> Action:
    """Says where the 8086 code of USR0 to USR9 starts."""
    if (number := _digit(node.args[0])) is None:
        return Fail(Error.SYNTAX_ERROR)
    return Apply(_define, compiler.machine.devices, number, compiler.address(node.args[1]))


@function_builder("USR", "USR[n](argument)", 2, effects=_ROUTINE)
def usr(compiler: Compiler, digit: Expression, argument: Expression) -> Value:
    """Runs the code of DEF USR, in the segment of DEF SEG, and gives the argument as it left it."""
    if (number := _digit(digit)) is None:
        return failing(Error.SYNTAX_ERROR)
    machine, value = compiler.machine, compiler.value(argument)

    def run(given: Any, descriptor: int = 0) -> Any:
        kind = Kind.INTEGER if value.promoted and LOWEST <= given <= HIGHEST else value.kind
        data = given if kind is Kind.STRING else pack(kind, given)
        data = calls.usr(machine.devices, machine.segment, number, kind, data, descriptor)
        return data if kind is Kind.STRING else unpack(kind, data)

    if value.kind is Kind.STRING and isinstance(argument, Name | Element):
        return Value(Kind.STRING, Apply(run, b"", _reference(compiler, argument)))
    return of_kind(value.kind, Apply(run, value))._replace(promoted=value.promoted)


@statement(
    "shell",
    "SHELL [command$]",
    optional(STRING),
    strict=True,
    effects=Effect.TEXT | Effect.DISK | Effect.INPUT | Effect.WAITS,
)
def shell(devices: Devices, command: bytes | None) -> None:
    """Runs a command of the built-in DOS, such as DIR, COPY or SORT; or prompts until EXIT.

    No command of the host is ever run.
    """
    from gwbasic.dos.shell.interpreter import run_shell

    run_shell(devices, command or b"")
