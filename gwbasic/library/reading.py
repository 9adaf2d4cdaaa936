"""Input."""

from itertools import takewhile
from typing import Any

from gwbasic.compiler.compiler import Compiler
from gwbasic.compiler.registry import (
    BYTE,
    Parameter,
    function,
    optional,
    statement,
    statement_builder,
)
from gwbasic.compiler.tree import Action, Apply, Formula, Value, failing, in_turn, of_kind
from gwbasic.devices.computer import Devices
from gwbasic.devices.files import items
from gwbasic.devices.files.base import READ, File
from gwbasic.errors import BasicError, Error
from gwbasic.library.channels import open_file
from gwbasic.numbers import double, single
from gwbasic.numbers.conversions import Warn, in_range
from gwbasic.numbers.decimal import SINGLE_DIGITS
from gwbasic.numbers.kinds import Kind, NumberFault
from gwbasic.numbers.scanning import plain_decimal, scan, scan_number
from gwbasic.program.declarations import Effect
from gwbasic.runtime.items import scan_item
from gwbasic.runtime.machine import Machine
from gwbasic.runtime.places import Place
from gwbasic.runtime.variables import Variables
from gwbasic.support.marks import compilable, pure
from gwbasic.syntax.nodes import Clause, Fault, Target, walk


def _string_place(compiler: Compiler, target: Target) -> Value:
    place = compiler.place(target)
    if place.kind is Kind.STRING:
        return place
    return failing(Error.TYPE_MISMATCH, place, detail="a string variable is needed here")


#: A string variable or element, as a Place.
STRING_PLACE = Parameter(_string_place)


def _prompt_text(prompt: Clause | None) -> bytes:
    if prompt and isinstance(prompt.args[1], Fault):
        raise BasicError(Error.SYNTAX_ERROR, "a ; or , must follow the prompt")
    return prompt.args[0].value if prompt else b""


def _prompt(machine: Machine, text: bytes) -> None:
    if not machine.devices.editor.reading:
        machine.devices.console.write(text)


def _answer(machine: Machine, same_line: Clause | None) -> bytes:
    return machine.devices.editor.read_line(command=False, newline=same_line is None)


def _item_starts(answer: bytes, kinds: list[Kind], warn: Warn) -> list[int] | None:
    """Where each item begins, and where one more would; or None if they do not fit."""
    starts = [0]
    for kind in kinds:
        if starts[-1] > len(answer):
            return None
        if kind is not Kind.STRING and (number := scan_number(answer, starts[-1])).overflow:
            warn(NumberFault(Error.OVERFLOW, number.value))
            return None
        # What is too large only for an integer is an error later, and not a reason to redo.
        widest = kind if kind is Kind.STRING else Kind.DOUBLE
        end = scan_item(answer, starts[-1], widest, warn)[2]
        if answer[end : end + 1] not in b",":
            return None
        starts.append(end + 1)
    return starts


def _is_whole(target: Target) -> bool:
    return not any(isinstance(part, Fault) for part in walk(target))


@statement_builder(
    "input",
    'INPUT [;] ["prompt" ; | ,] variable, ...\nINPUT #file, variable, ...',
    effects=Effect.INPUT | Effect.WAITS | Effect.SETS,
)
def input_(compiler: Compiler, node: Clause) -> Action:
    """Asks for values with commas between them, until they fit, or reads them from a file.

    A comma after the prompt leaves out the question mark. A first ; stays on the line afterwards.
    """
    machine, (same_line, prompt, targets) = compiler.machine, node.args
    mark = b"" if prompt and prompt.args[1] == "," else b"? "
    places = [compiler.place(target) for target in takewhile(_is_whole, targets)]
    kinds = [place.kind for place in places]
    broken = compiler.junk or len(places) < len(targets)

    def run() -> None:
        while True:
            _prompt(machine, _prompt_text(prompt) + mark)
            answer = _answer(machine, same_line)
            starts = _item_starts(answer, kinds, machine.warn)
            if broken:
                raise BasicError(Error.SYNTAX_ERROR)
            if starts and starts.pop() > len(answer):
                break
            machine.devices.console.write(b"?Redo from start\r")
        for find, start in zip(places, starts, strict=True):
            place = find.get()
            machine.variables.assign(place, scan_item(answer, start, place.kind, machine.warn)[0])

    return run


class _Channel:
    """The file of one INPUT# statement."""

    __slots__ = ("file",)
    file: File


@compilable
def _string(channel: _Channel, warn: Warn) -> bytes:
    return items.read_string(channel.file)


@compilable
def _integer(channel: _Channel, warn: Warn) -> int:
    text = items.read_number(channel.file)
    is_plain, number = plain_decimal(text)
    if is_plain and len(text) <= SINGLE_DIGITS:
        return single.to_integer(double.to_single(number))
    whole: int = _any_number(text, Kind.INTEGER, warn)
    return whole


@pure
def _usual(text: bytes, as_double: bool) -> tuple[bool, int]:
    """Whether a number is not too large, nor a zero that may have a sign; and its double."""
    is_plain, number = plain_decimal(text)
    if is_plain:
        return True, number
    _, number, _, overflow = scan(text, as_double)
    return number != 0 and not overflow, number


@compilable
def _single(channel: _Channel, warn: Warn) -> float:
    text = items.read_number(channel.file)
    is_usual, number = _usual(text, False)
    return double.to_single(number) if is_usual else _any_number(text, Kind.SINGLE, warn)


@compilable
def _double(channel: _Channel, warn: Warn) -> int:
    text = items.read_number(channel.file)
    is_usual, number = _usual(text, True)
    return number if is_usual else _any_number(text, Kind.DOUBLE, warn)


def _any_number(text: bytes, kind: Kind, warn: Warn) -> Any:
    return scan_item(text.lstrip(), 0, kind, warn)[0]


_READERS = {
    Kind.STRING: _string,
    Kind.INTEGER: _integer,
    Kind.SINGLE: _single,
    Kind.DOUBLE: _double,
}


@statement_builder("input_file", "", effects=Effect.FILES | Effect.WAITS | Effect.SETS)
def input_file(compiler: Compiler, node: Clause) -> Action:
    channel, warn, stores = _Channel(), compiler.machine.warn, []
    for target in node.args[1]:
        kind = compiler.kind_of(target)
        read = Apply(_READERS[kind], channel, warn, warn=warn)
        stores.append(compiler.store(target, of_kind(kind, read)))
    file = open_file(READ).build(compiler, node.args[0])
    return in_turn(Formula("channel.file = {file}", channel=channel, file=file), *stores)


@statement_builder(
    "line_input",
    'LINE INPUT [;] ["prompt";] variable$\nLINE INPUT #file, variable$',
    effects=Effect.INPUT | Effect.WAITS | Effect.SETS,
)
def line_input(compiler: Compiler, node: Clause) -> Action:
    """Reads a whole line, commas and quotes included."""
    machine, (same_line, prompt, target) = compiler.machine, node.args
    find = _string_place(compiler, target).get

    def run() -> None:
        _prompt(machine, _prompt_text(prompt))
        machine.variables.assign(find(), _answer(machine, same_line))

    return run


@statement(
    "line_input_file",
    "",
    open_file(READ),
    STRING_PLACE,
    effects=Effect.FILES | Effect.WAITS | Effect.SETS,
)
@compilable
def line_input_file(variables: Variables, file: File, place: Place) -> None:
    variables.strings.assign(place, items.read_line(file))


@function(
    "INPUT$",
    "INPUT$(count [, #file])",
    Kind.STRING,
    BYTE,
    optional(open_file(READ, if_closed=Error.BAD_FILE_MODE)),
    effects=Effect.INPUT | Effect.FILES | Effect.WAITS,
)
@compilable
def input_string(devices: Devices, count: int, file: File | None) -> bytes:
    """So many characters of a file, or keys, which are not shown. A cursor key is CHR$(0)."""
    in_range(count, 1, 255)
    return _keys(devices, count) if file is None else file.read(count)


def _keys(devices: Devices, count: int) -> bytes:
    return b"".join(devices.keyboard.wait().text[:1] for _ in range(count))
