"""Memory and ports."""

import struct
from collections.abc import Iterator

from gwbasic.compiler.compiler import Compiler
from gwbasic.compiler.registry import (
    ADDRESS,
    BYTE,
    function,
    function_builder,
    optional,
    statement,
    statement_builder,
)
from gwbasic.compiler.tree import (
    Action,
    Apply,
    Formula,
    Value,
    integer,
    simple,
)
from gwbasic.devices.computer import Devices
from gwbasic.devices.files.base import END_MARK
from gwbasic.devices.memory.bus import DATA_SEGMENT, Bus
from gwbasic.devices.models import Feature
from gwbasic.devices.sound import chip
from gwbasic.errors import BasicError, Error
from gwbasic.library.channels import FILE_NAME
from gwbasic.numbers.kinds import Kind
from gwbasic.program.declarations import Effect
from gwbasic.program.layout import Layout
from gwbasic.runtime.machine import Machine
from gwbasic.runtime.model_choice import ModelChoice
from gwbasic.runtime.segment import Segment
from gwbasic.support.marks import compilable
from gwbasic.syntax.nodes import Clause, Expression, Number, walk

_SEGMENT_SIZE = 0x10000
#: A memory image starts with this mark, its segment, its offset and its length.
_HEADER = struct.Struct("<BHHH")
_MARK = 0xFD
_VIDEO_SEGMENTS = (0xA000, 0xB000, 0xB800)


def _is_video(node: Clause) -> bool:
    numbers = (part.value for part in walk(node) if isinstance(part, Number))
    return any(int(number) & 0xFFFF in _VIDEO_SEGMENTS for number in numbers)


def _read(machine: Machine, segment: int, offset: int, count: int) -> bytes:
    if segment == DATA_SEGMENT:
        return machine.segment.read(offset, count)
    return machine.devices.bus.read(16 * segment + offset, count)


def _write(machine: Machine, segment: int, offset: int, data: bytes) -> None:
    if segment == DATA_SEGMENT:
        machine.segment.write(offset, data)
    else:
        machine.devices.bus.write(16 * segment + offset, data)


def _wrapped(offset: int, count: int) -> Iterator[tuple[int, slice]]:
    """The offset of each part of a block that may run past its segment's end to the start."""
    room = min(count, _SEGMENT_SIZE - offset)
    yield offset, slice(0, room)
    if room < count:
        yield 0, slice(room, count)


@statement(
    "def_seg",
    "DEF SEG [= segment]",
    optional(ADDRESS),
    sometimes=(Effect.SCREEN, _is_video),
    cost=0.53,
)
@compilable
def def_seg(bus: Bus, segment: int | None) -> None:
    """Chooses the segment for PEEK, POKE, BLOAD and BSAVE; without one, BASIC's own data."""
    bus.segment = DATA_SEGMENT if segment is None else segment


@function_builder("PEEK", "PEEK(offset)", effects=Effect.ADDRESSES | Effect.PORTS, cost=0.17)
def peek(compiler: Compiler, offset: Expression) -> Value:
    """A byte of the emulated PC's memory: variables, the program, the screen, the BIOS."""
    machine, layout = compiler.machine, compiler.layout
    line, address = layout.statements[compiler.pc].line.number, compiler.address(offset)
    return integer(Apply(_peek, machine.devices.bus, address, machine.segment, layout, line), 255)


@compilable
def _peek(bus: Bus, offset: int, data: Segment, layout: Layout, line: int) -> int:
    if bus.segment == DATA_SEGMENT:
        return data.peek(offset, layout, line)
    return bus.peek(16 * bus.segment + offset)


@statement_builder("poke", "POKE offset, byte", effects=Effect.POKES, cost=0.58)
def poke(compiler: Compiler, node: Clause) -> Action:
    """Changes a byte of the emulated PC's memory."""
    machine, (offset, byte) = compiler.machine, node.args
    values = compiler.address(offset), compiler.integer(byte, 0, 255)
    return Apply(_poke, machine.devices.bus, *values, machine.segment, compiler.layout)


@compilable
def _poke(bus: Bus, offset: int, byte: int, data: Segment, layout: Layout) -> None:
    if bus.segment == DATA_SEGMENT:
        data.poke(offset, byte, layout)
    else:
        bus.poke(16 * bus.segment + offset, byte)


@statement(
    "bsave",
    "BSAVE file$, offset, length",
    FILE_NAME,
    ADDRESS,
    ADDRESS,
    strict=True,
    effects=Effect.DISK,
)
def bsave(machine: Machine, name: bytes, offset: int, count: int) -> None:
    """Writes a block of memory, such as the screen or an array, to a file."""
    segment = machine.devices.bus.segment
    header = _HEADER.pack(_MARK, segment, offset, count)
    parts = [_read(machine, segment, at, p.stop - p.start) for at, p in _wrapped(offset, count)]
    trailer = header * machine.devices.model.repeats_header
    machine.devices.files.write_whole(name, b"".join([header, *parts, trailer]), END_MARK)


@statement(
    "bload",
    "BLOAD file$ [, offset]",
    FILE_NAME,
    optional(ADDRESS),
    strict=True,
    effects=Effect.SCREEN | Effect.DISK,
)
def bload(machine: Machine, name: bytes, offset: int | None) -> None:
    """Reads a file of BSAVE back to where it came from, or to an offset in the current segment."""
    image = machine.devices.disk.read(name)
    if len(image) < _HEADER.size or image[0] != _MARK:
        raise BasicError(Error.BAD_FILE_MODE, "the file was not written by BSAVE")
    _, segment, start, count = _HEADER.unpack_from(image)
    if offset is not None:
        segment, start = machine.devices.bus.segment, offset
    data = image[_HEADER.size : _HEADER.size + count]
    for at, part in _wrapped(start, len(data)):
        _write(machine, segment, at, data[part])


@function("INP", "INP(port)", Kind.INTEGER, ADDRESS, effects=Effect.PORTS, cost=0.05)
@compilable
def inp(devices: Devices, port: int) -> int:
    """A byte from an emulated port, such as the keyboard's &H60 or the retrace's &H3DA."""
    return devices.bus.ports.read(port)


@statement("out", "OUT port, byte", ADDRESS, BYTE, effects=Effect.POKES, cost=0.44)
@compilable
def out(choice: ModelChoice, port: int, value: int) -> None:
    """Sends a byte to an emulated port. The speaker and the display adapter listen."""
    ports = choice.machine.devices.bus.ports
    if port == chip.PORT and choice.offers(Feature.SOUND_CHIP):
        ports.chip.write(value)
    else:
        ports.write(port, value)


@statement_builder("wait", "WAIT port, mask [, inverted]")
def wait(compiler: Compiler, node: Clause) -> Action:
    """Waits until (INP(port) XOR inverted) AND mask is not zero."""
    port, mask, inverted = node.args
    # It waits by running again, so that Break, the debugger and the front end all get their turn.
    return Formula(
        "return None if ports.test({port}, {mask}, {inverted}) else again",
        ports=compiler.machine.devices.bus.ports,
        port=compiler.address(port),
        mask=compiler.integer(mask, 0, 255),
        inverted=simple(Kind.INTEGER, 0)
        if inverted is None
        else compiler.integer(inverted, 0, 255),
        again=compiler.pc,
    )


@statement("motor", "MOTOR [state]", optional(BYTE))
def motor(devices: Devices, state: int | None) -> None:
    """Does nothing: there is no cassette player."""
