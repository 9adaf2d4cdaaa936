"""Brings the lines of a file into the machine."""

from typing import NamedTuple

from gwbasic.errors import BasicError, Error, LoadError
from gwbasic.runtime.machine import Machine
from gwbasic.runtime.stops import ErrorElsewhere
from gwbasic.syntax import formats
from gwbasic.syntax.lines import Line
from gwbasic.syntax.source import SourceError, read_program

_MOST_WARNINGS = 5


class Source(NamedTuple):
    """The lines of a file, as far as they could be read."""

    name: str
    lines: list[Line]
    is_text: bool
    error: SourceError | None = None


def read_source(machine: Machine, name: str, data: bytes) -> Source:
    """Raises LoadError for what is no program at all."""
    warnings: list[str] = []
    is_text = formats.format_of(data) == formats.TEXT
    try:
        lines = read_program(data, lambda row, text: warnings.append(f"{name}:{row}: {text}"))
    except SourceError as error:
        return Source(name, error.lines, is_text, error)
    for warning in warnings[:_MOST_WARNINGS]:
        machine.host.notice(warning)
    return Source(name, lines, is_text)


def read_file(machine: Machine, name: bytes, *, merging: bool = False) -> Source:
    """A program that a statement names."""
    try:
        source = read_source(machine, name.decode("cp437"), machine.disk.read(name))
    except LoadError as error:
        raise BasicError(Error.BAD_FILE_MODE, str(error)) from None
    if merging and not source.is_text:
        raise BasicError(Error.BAD_FILE_MODE, "only a program saved as text can be merged")
    return source


def install(machine: Machine, source: Source, kept: list[Line]) -> None:
    """Make the program the `kept` lines and the source's. The caller must clear the machine."""
    program = machine.program
    program.replace(kept if source.is_text else source.lines)
    if source.is_text:
        program.merge(source.lines)
    program.edited = program.edited and bool(kept)
    if error := source.error:
        machine.clear()
        detail = f"{source.name}:{error.row}: {error.detail}"
        raise ErrorElsewhere(error.number, program.layout.end + 1, detail)
