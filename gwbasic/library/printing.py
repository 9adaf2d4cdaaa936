"""Printing."""

from collections.abc import Callable
from typing import Any

from gwbasic.devices.files.base import WRITE, File
from gwbasic.devices.files.records import RandomFile
from gwbasic.devices.layout import ScreenLayout, next_zone, put, skip, tab
from gwbasic.devices.output import Output
from gwbasic.library.channels import open_file
from gwbasic.numbers.kinds import Kind
from gwbasic.numbers.text import format_number
from gwbasic.numbers.using import Template
from gwbasic.runtime.closures import Step, Value
from gwbasic.runtime.compiler import Compiler
from gwbasic.runtime.machine import Machine
from gwbasic.runtime.registry import BYTE, optional, statement, statement_builder
from gwbasic.syntax.nodes import Clause, Expression

#: One part of a statement, done to wherever it prints.
_Action = Callable[[Any], object]


@statement_builder(
    "print",
    "PRINT [#file,] [value | TAB(column) | SPC(count) | ; | ,] ...\n"
    "PRINT [#file,] USING format$; value; ...",
)
def print_(compiler: Compiler, node: Clause) -> Step:
    r"""Prints values. A comma moves to the next zone of 14 columns; a last ; or , keeps the line.

    In a format, # is a digit and . the point; + - $$ ** , and ^^^^ add a sign, a dollar, stars,
    commas and an exponent. For strings, ! is one character, \  \ so many, and & all.
    """
    file, items, using = node.args
    return _to_channel(compiler, file, _print_actions(compiler, items, using))


@statement_builder("lprint", "LPRINT ...")
def lprint(compiler: Compiler, node: Clause) -> Step:
    """As PRINT, on the printer."""
    return _to_output(compiler.machine.printer, _print_actions(compiler, *node.args))


@statement_builder("write", "WRITE [#file,] value, ...")
def write(compiler: Compiler, node: Clause) -> Step:
    """Prints values with commas between them and strings in quotes, as INPUT# reads them."""
    file, items = node.args
    actions: list[_Action] = []
    for item in items.args if items else ():
        if actions:
            actions.append(lambda out: out.write(b","))
        actions.append(_written(compiler.value(item)))
    if not compiler.junk:
        actions.append(_newline if file is None or not items else lambda out: out.end_record())
    return _to_channel(compiler, file, actions)


@statement("lcopy", "LCOPY [number]", optional(BYTE))
def lcopy(machine: Machine, number: int | None) -> None:
    """Does nothing, as in GW-BASIC."""


def _to_output(out: Output, actions: list[_Action]) -> Step:
    def run() -> None:
        for action in actions:
            action(out)

    return run


def _to_channel(compiler: Compiler, number: Expression | None, actions: list[_Action]) -> Step:
    if number is None:
        return _to_output(ScreenLayout(compiler.machine.console), actions)
    find, fields = open_file(WRITE).build(compiler, number).get, compiler.variables.fields

    def run() -> None:
        file: File = find()
        try:
            for action in actions:
                action(file)
        finally:
            if isinstance(file, RandomFile):
                fields.refresh(file.buffer)

    return run


def _newline(out: Output) -> None:
    out.newline()


def _written(value: Value) -> _Action:
    get, kind = value.get, value.kind
    if kind is Kind.STRING:
        return lambda out: out.write(b'"%b"' % get())
    return lambda out: out.write(format_number(kind, get()).lstrip())


def _print_actions(compiler: Compiler, items: Clause, using: Clause | None) -> list[_Action]:
    actions = [_print_item(compiler, item) for item in items.args if item != ";"]
    if using:
        actions.append(_using(compiler, *using.args))
        keeps_line = using.args[-1] is not None
    else:
        keeps_line = bool(items.args) and isinstance(items.args[-1], str | Clause)
    return actions if keeps_line or compiler.junk else [*actions, _newline]


def _print_item(compiler: Compiler, item: Expression | str) -> _Action:
    if isinstance(item, str):
        return next_zone
    if isinstance(item, Clause):
        move = tab if item.rule == "print_tab" else skip
        count = compiler.address(item.args[0]).get
        return lambda out: move(out, count())
    value = compiler.value(item)
    get, kind = value.get, value.kind
    if kind is Kind.STRING:
        return lambda out: put(out, get())
    if kind is Kind.INTEGER:
        return lambda out: put(out, b"% d " % get())
    return lambda out: put(out, format_number(kind, get()) + b" ")


def _using(compiler: Compiler, format_node: Expression, *items: Expression | str | None) -> _Action:
    get_format = compiler.string(format_node).get
    values = [compiler.value(item) for item in items if not isinstance(item, str | None)]
    fields = [(position, value.kind, value.get) for position, value in enumerate(values)]

    def action(out: Output) -> None:
        template = Template.of(get_format())
        for position, kind, get in fields:
            if lead := template.lead(position):
                out.write(lead)
            template.check()
            out.write(template.format(position, kind, get()))
        if tail := template.tail(len(fields)):
            out.write(tail)

    return action
