"""Printing."""

from collections.abc import Callable
from typing import Any, Final, final

from gwbasic.compiler.compiler import Compiler
from gwbasic.compiler.conversions import to_address
from gwbasic.compiler.registry import BYTE, optional, statement, statement_builder
from gwbasic.compiler.tree import (
    Action,
    Formula,
    Value,
    failing,
)
from gwbasic.devices.computer import Devices
from gwbasic.devices.files.base import WRITE, File
from gwbasic.devices.files.records import RandomFile
from gwbasic.devices.printing.layout import PrintLine, ScreenLine
from gwbasic.library.channels import open_file
from gwbasic.numbers.double import to_single
from gwbasic.numbers.kinds import Kind
from gwbasic.numbers.text import TEXTS
from gwbasic.numbers.using import FORMATTERS, Field, Template
from gwbasic.program.declarations import Effect
from gwbasic.runtime.variables import Variables
from gwbasic.support.marks import compilable
from gwbasic.syntax.nodes import Clause, Expression, Fault

TO_FILE = Effect.FILES, lambda node: node.args[0] is not None


class _Script:
    """The body of one statement's closure: a line or so for each item, which `line` gathers."""

    def __init__(
        self, compiler: Compiler, layout: PrintLine, file: Expression | None = None
    ) -> None:
        self.compiler = compiler
        self.layout = layout
        self._find = None if file is None else open_file(WRITE).build(compiler, file)
        self.lines = ["layout.look()", "line = b''"]
        self._has_gathered = False
        self._parts: dict[str, Any] = {"layout": layout}

    def add(self, method: str, *arguments: str) -> None:
        """A call that is given what is gathered, and returns that anew."""
        given, self._has_gathered = ", ".join(("line", *arguments)), True
        if self.compiler.may_wait:
            once = self.name(self.compiler.machine.devices.progress.once)
            self.lines.append(f"line = {once}({method}, {given})")
        else:
            self.lines.append(f"line = {method}({given})")

    def name(self, part: object) -> str:
        """A name by which the lines can see an object."""
        name = f"part{len(self._parts)}"
        self._parts[name] = part
        return name

    def settle(self) -> None:
        if self._has_gathered:
            self.add("layout.settle")
        self._has_gathered = False

    def evaluate(self, value: Value) -> str:
        """Text that stands for a value in the next line."""
        operand = "{" + self.name(value) + "}"
        if value.pure:
            return operand
        # It may look at the output, or print a warning on it.
        result = f"result{len(self._parts)}"
        self.settle()
        self.lines += f"{result} = {operand}", "layout.look()"
        return result

    def formatted(
        self, rules: dict[Kind, Callable[..., bytes]], value: Value, field: str = ""
    ) -> str:
        """The same for its text, by the rule for the kind that it turns out to have."""
        operand = self.evaluate(value)
        text = f"{self.name(rules[value.kind])}({field}{operand})"
        if not value.is_single:
            return text
        as_single = f"{self.name(rules[Kind.SINGLE])}({field}{self.name(to_single)}({operand}))"
        return f"({as_single} if {self.name(value.is_single)}.holds else {text})"

    def step(self, ending: str) -> Action:
        """The statement. `ending` is the method of the output that ends the line, if any does."""
        lines = [*self.lines, "if line: layout.out.write(line)"]
        if ending and not self.compiler.junk:
            lines.append(f"layout.out.{ending}()")
        if self._find is None:
            return Formula("\n".join(lines), **self._parts)
        lines = ["layout.out = file = {find}", "try:", *(f" {line}" for line in lines)]
        lines.append("finally: refresh(variables, file)")
        parts = {"find": self._find, "refresh": _refresh, "variables": self.compiler.variables}
        return Formula("\n".join(lines), **parts, **self._parts)


@compilable
def _refresh(variables: Variables, file: File) -> None:
    if isinstance(file, RandomFile):
        variables.fields.refresh(file.number)


def _script_for(compiler: Compiler, file: Expression | None) -> _Script:
    layout = ScreenLine if file is None else PrintLine
    return _Script(compiler, layout(compiler.machine.devices.console), file)


@statement_builder(
    "print",
    "PRINT [#file,] [value | TAB(column) | SPC(count) | ; | ,] ...\n"
    "PRINT [#file,] USING format$; value; ...",
    effects=Effect.TEXT,
    sometimes=TO_FILE,
    cost=1.9,
)
def print_(compiler: Compiler, node: Clause) -> Action:
    r"""Prints values. A comma moves to the next zone of 14 columns; a last ; or , keeps the line.

    In a format, # is a digit and . the point; + - $$ ** , and ^^^^ add a sign, a dollar, stars,
    commas and an exponent. For strings, ! is one character, \  \ so many, and & all.
    """
    file, items, using = node.args
    return _print(_script_for(compiler, file), items, using)


@statement_builder("lprint", "LPRINT ...", effects=Effect.FILES)
def lprint(compiler: Compiler, node: Clause) -> Action:
    """As PRINT, on the printer."""
    return _print(_Script(compiler, PrintLine(compiler.machine.devices.printer)), *node.args)


@statement_builder(
    "write", "WRITE [#file,] value, ...", effects=Effect.TEXT, sometimes=TO_FILE, cost=0
)
def write(compiler: Compiler, node: Clause) -> Action:
    """Prints values with commas between them and strings in quotes, as INPUT# reads them."""
    file, items = node.args
    script = _script_for(compiler, file)
    for index, item in enumerate(items.args if items else ()):
        if index:
            script.add("layout.write", "b','", "True")
        value = compiler.value(item)
        if value.kind is Kind.STRING:
            script.add("layout.write", f"""b'"%b"' % {script.evaluate(value)}""")
        else:
            script.add("layout.write", f"{script.formatted(TEXTS, value)}.lstrip()", "True")
    return script.step("newline" if file is None or not items else "end_record")


@statement("lcopy", "LCOPY [number]", optional(BYTE))
def lcopy(devices: Devices, number: int | None) -> None:
    """Does nothing, as in GW-BASIC."""


def _print(script: _Script, items: Clause, using: Clause | None) -> Action:
    for item in items.args:
        if item == ",":
            script.add("layout.next_zone")
        elif isinstance(item, Clause):
            _add_move(script, item)
        elif item != ";":
            _add_value(script, script.compiler.value(item))
    if using:
        _add_using(script, *using.args)
        keeps_line = using.args[-1] is not None
    else:
        keeps_line = bool(items.args) and isinstance(items.args[-1], str | Clause)
    return script.step("" if keeps_line else "newline")


def _add_move(script: _Script, item: Clause) -> None:
    compiler, node = script.compiler, item.args[0]
    if isinstance(node, Fault) and node.after is not None:
        # The count is converted before a missing bracket is noticed.
        count = failing(node.error, compiler.address(node.after))
    elif (count := compiler.value(node)).kind is not Kind.INTEGER:
        count = to_address(count)
    move = "tab" if item.rule == "print_tab" else "skip"
    script.add(f"layout.{move}", script.evaluate(count))


def _add_value(script: _Script, value: Value) -> None:
    if value.kind is Kind.STRING:
        script.add("layout.put", script.evaluate(value))
    else:
        script.add("layout.put", f"{script.formatted(TEXTS, value)} + b' '", "True")


def _add_using(script: _Script, format_node: Expression, *items: Expression | str | None) -> None:
    compiler = script.compiler
    format = script.evaluate(compiler.string(format_node))
    values = [compiler.value(item) for item in items if not isinstance(item, str | None)]

    plan = script.name(_Plan(script.layout, [value.kind is Kind.STRING for value in values]))
    script.settle()
    script.lines.append(f"{plan}.choose({format})")
    for n, value in enumerate(values):
        script.add(f"{plan}.lead", str(n))
        text = script.formatted(FORMATTERS, value, f"{plan}.fields[{n}], ")
        script.add("layout.write", text, str(value.kind is not Kind.STRING))
    if not compiler.junk:
        script.add(f"{plan}.lead", str(len(values)))


@final
class _Plan:
    """For one PRINT USING: the literal text around its values, and the field for each."""

    __slots__ = ("_layout", "_strings", "_format", "_literals", "_all_fit", "fields")

    def __init__(self, layout: PrintLine, strings: list[bool]) -> None:
        """`strings` says which of the values are."""
        self._layout: Final[PrintLine] = layout
        self._strings, self._format = strings, b""

    @compilable
    def choose(self, format: bytes) -> None:
        if format != self._format or not format:
            self._lay_out(format)

    @compilable
    def lead(self, line: bytes, position: int) -> bytes:
        """The text before a value. If its field may refuse that, nothing is left gathered."""
        if literal := self._literals[position]:
            line = self._layout.write(line, literal)
        return line if self._all_fit else self._layout.settle(line)

    def _lay_out(self, format: bytes) -> None:
        template, count = Template.of(format), len(self._strings)
        if not template.fields:
            self._layout.settle(template.lead(0))
            template.check()
        self._literals: list[bytes] = [*map(template.lead, range(count)), template.tail(count)]
        self.fields: list[Field] = [*map(template.field, range(count))]
        self._all_fit: bool = all(map(Field.takes, self.fields, self._strings))
        self._format = format
