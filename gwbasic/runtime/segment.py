"""BASIC's own 64 KB as PEEK and POKE see it, made up on demand from the real objects."""

import struct
from collections.abc import Callable, Iterable
from functools import cache
from typing import Final, final

from gwbasic.devices.computer import Devices
from gwbasic.devices.memory import resident
from gwbasic.errors import BasicError, Error
from gwbasic.numbers import double, single
from gwbasic.numbers.kinds import Kind
from gwbasic.program.layout import Layout, Program
from gwbasic.runtime import fields
from gwbasic.runtime.arrays import Array, integer_bytes, unpack
from gwbasic.runtime.control import Control
from gwbasic.runtime.places import KINDS, Item, Place, Variable
from gwbasic.runtime.variables import Variables
from gwbasic.support.marks import compilable, pure
from gwbasic.syntax import formats
from gwbasic.syntax.lines import Line

_SIZE = 0x10000
_RECORD = 128
_LONGEST_STRING = 255
_DESCRIPTOR = struct.Struct("<BH")
#: Where DEFINT and its kin note the type of each letter.
_LETTER_KINDS = 0x4A6
_INK = 0x4E
_FIRST_BUFFER = fields.block_address(1) + fields.BUFFER_OFFSET
#: What the segment starts with. Listings tell GW-BASIC from QBasic by it.
_SIGNATURE = bytes((0, 0, 16, 130))


@final
class _Access:
    """Some addresses, with the bytes that are being read from them or written to them."""

    __slots__ = ("start", "stop", "data", "is_written")

    def __init__(self, start: int, data: bytearray, is_written: bool) -> None:
        self.start = start
        self.stop: int = start + len(data)
        self.data: Final[bytearray] = data
        self.is_written = is_written

    @pure
    def touches(self, start: int, size: int) -> bool:
        return start < self.stop and self.start < start + size

    @compilable
    def meet(self, start: int, old: bytes) -> bytes:
        """Reads what lies at an address; or gives it as the writing changes it, if that does."""
        at, size, room = start - self.start, len(old), self.stop - start
        if room <= 0 or at + size <= 0:
            return b""
        first, end = -at if at < 0 else 0, room if room < size else size
        if self.is_written:
            return old[:first] + self.data[at + first : at + end] + old[end:]
        self.data[at + first : at + end] = old[first:end]
        return b""


def write_back_numbers() -> None:
    """Native code keeps numeric variables elsewhere. There, this updates each one's `value`."""


@cache
def _header(name: str, kind: Kind) -> bytes:
    stem = name.removeprefix("FN")[:-1].encode()
    first = stem[0] | 0x80 * name.startswith("FN")
    rest = bytes(character | 0x80 for character in stem[2:])
    return bytes((kind, first)) + stem[1:2].ljust(1, b"\0") + bytes((len(rest),)) + rest


def _array_header(array: Array) -> bytes:
    shape = bytes((len(array.sizes),)) + b"".join(map(integer_bytes, array.sizes[::-1]))
    size = len(shape) + array.kind * len(array.data)
    return _header(array.name, array.kind) + integer_bytes(size) + shape


@pure
def _offset(variable: Variable) -> int:
    if variable.offset is None:
        raise BasicError(Error.ILLEGAL_FUNCTION_CALL, f"{variable.name} has never been assigned")
    return variable.offset


@compilable
def _descriptor(text: bytes, address: int) -> bytes:
    address = address if address < _SIZE else fields.shown_address(address) & 0xFFFF
    return (address << 8 | len(text)).to_bytes(3, "little")


@compilable
def _stored(variable: Variable, kind: Kind) -> bytes:
    if kind is Kind.STRING:
        return _descriptor(variable.text(), variable.address)
    write_back_numbers()
    if kind is Kind.SINGLE:
        return single.to_bytes(variable.value)
    return double.to_bytes(variable.value) if kind is Kind.DOUBLE else integer_bytes(variable.value)


@final
class Segment:
    """What native code calls is given the program's `layout`, which is constant for a statement."""

    __slots__ = (
        *("_program", "_variables", "_control", "_devices", "_rewrite", "_spare", "_saved"),
        *("_layout", "_start", "_image", "_scalars", "_byte", "line"),
    )

    def __init__(
        self,
        program: Program,
        variables: Variables,
        control: Control,
        devices: Devices,
        rewrite: Callable[[Iterable[Line]], None],
    ) -> None:
        self._program, self._variables = program, variables
        self._control, self._devices, self._rewrite = control, devices, rewrite
        #: What has been poked where nothing else lies.
        self._spare = bytearray(_SIZE)
        self._saved = b""
        #: The layout last seen, the address after its text, and that text once it has been read.
        self._layout: Layout | None = None
        self._start = 0
        self._image = b""
        #: Each variable, with its kind and the bytes before its value.
        self._scalars: list[tuple[Variable, Kind, bytes]] = []
        self._byte: Final[_Access] = _Access(0, bytearray(1), False)
        #: The number of the line that is looking.
        self.line = 0

    def _follow_program(self) -> None:
        if self._layout is not self._program.layout:
            self._layout, self._start, self._image = self._program.layout, self._program.end(), b""

    @compilable
    def address(self, place: Place, layout: Layout) -> int:
        """As VARPTR gives it, but unsigned."""
        if layout is not self._layout:
            self._follow_program()
        if isinstance(place, Item):
            return self._first_element(place.array) + place.offset * place.array.kind & 0xFFFF
        return self._start + _offset(place) & 0xFFFF

    @pure
    def _first_element(self, array: Array) -> int:
        end = self._start + self._variables.scalar_bytes
        for other in self._variables.dimensioned:
            end += other.size
            if other is array:
                break
        return end - array.kind * len(array.data)

    def scalar_at(self, address: int) -> Variable | None:
        offset = address - self._variables.start()
        return next((v for v in self._variables.scalars.values() if v.offset == offset), None)

    def place(self, address: int) -> Place | None:
        """The variable or element whose value starts at an address."""
        self._follow_program()
        for array in self._variables.dimensioned:
            index, misfit = divmod(address - self._first_element(array), array.kind)
            if 0 <= index < len(array.data) and not misfit:
                return Item(array, index)
        return self.scalar_at(address)

    @compilable
    def peek(self, offset: int, layout: Layout, line: int) -> int:
        if layout is not self._layout:
            self._follow_program()
        if self._is_free(offset):
            return self._spare[offset]
        self.line = line
        array, at = self._in_integers(offset)
        return self._visit_byte(offset, False) if array is None else array.octets[at]

    @compilable
    def poke(self, offset: int, byte: int, layout: Layout) -> None:
        if layout is not self._layout:
            self._follow_program()
        self._spare[offset] = byte
        if not self._is_free(offset):
            array, at = self._in_integers(offset)
            if array is None:
                self._visit_byte(offset, True)
            else:
                array.octets[at] = byte

    @pure
    def _is_free(self, offset: int) -> bool:
        """This and the next are short cuts: listings keep data in free memory, or in arrays."""
        variables, strings = self._variables, self._variables.strings
        end = self._start + variables.scalar_bytes + variables.array_bytes
        return end <= offset < strings.bottom or offset >= strings.memory_size - strings.stack_size

    @pure
    def _in_integers(self, offset: int) -> tuple[Array | None, int]:
        """The integer array that a byte is part of, if any, and its offset there."""
        end = self._start + self._variables.scalar_bytes
        for array in self._variables.dimensioned:
            end += array.size
            if array.kind is Kind.INTEGER and 0 < end - offset <= len(array.octets):
                return array, len(array.octets) - (end - offset)
        return None, 0

    @compilable
    def _visit_byte(self, offset: int, is_written: bool) -> int:
        access = self._byte
        access.start, access.stop, access.is_written = offset, offset + 1, is_written
        access.data[0] = self._spare[offset]
        self._visit(access)
        return access.data[0]

    def read(self, offset: int, count: int) -> bytes:
        self._follow_program()
        memory = self._spare[offset : offset + count].ljust(count, b"\0")
        self._visit(_Access(offset, memory, False))
        return bytes(memory)

    def write(self, offset: int, data: bytes) -> None:
        self._follow_program()
        self._spare[offset : offset + len(data)] = data[: _SIZE - offset]
        self._visit(_Access(offset, bytearray(data), True))

    @compilable
    def _visit(self, access: _Access) -> None:
        """Has it meet all that lies there. Writing is ignored where it could only do damage."""
        variables, start = self._variables, self._start
        arrays = start + variables.scalar_bytes
        if len(self._scalars) != len(variables.scalars):
            self._list_scalars()
        if access.start < formats.PROGRAM_ADDRESS:
            self._visit_workspace(access, arrays)
        if access.touches(formats.PROGRAM_ADDRESS, start - formats.PROGRAM_ADDRESS) and (
            image := access.meet(formats.PROGRAM_ADDRESS, self._image or self._new_image())
        ):
            self._set_program(image)
        if access.touches(start, variables.scalar_bytes):
            self._visit_scalars(access)
        if access.touches(arrays, variables.array_bytes):
            for array in variables.dimensioned:
                if access.touches(arrays, array.size):
                    self._visit_array(access, array, arrays)
                arrays += array.size
        if access.stop > variables.strings.bottom:
            self._visit_strings(access)

    def _list_scalars(self) -> None:
        scalars = self._variables.scalars.values()
        self._scalars = [(v, v.kind, _header(v.name, v.kind)) for v in scalars]

    @compilable
    def _visit_workspace(self, access: _Access, arrays: int) -> None:
        variables, display = self._variables, self._devices.display
        if access.start < _INK:
            access.meet(0, _SIGNATURE)
            access.meet(
                0x2C, integer_bytes(variables.strings.memory_size) + integer_bytes(self.line)
            )
            access.meet(0x30, integer_bytes(formats.PROGRAM_ADDRESS))
        # In SCREEN 1 this is the only way to choose the colour of text.
        if (ink := access.meet(_INK, bytes((display.foreground,)))) and display.mode.number == 1:
            display.foreground = ink[0] & 3
        if access.touches(0x320, 0x40):
            access.meet(0x320, integer_bytes(resident.PREFIX))
            access.meet(0x32F, integer_bytes(variables.strings.bottom))
            access.meet(0x347, integer_bytes(self._control.handler.line))
            end = arrays + variables.array_bytes
            access.meet(
                0x358, integer_bytes(self._start) + integer_bytes(arrays) + integer_bytes(end)
            )
        if access.touches(_LETTER_KINDS, 26):
            access.meet(_LETTER_KINDS, self._letter_kinds())
        if access.stop > _FIRST_BUFFER:
            self._visit_records(access)

    def _letter_kinds(self) -> bytes:
        return bytes(KINDS[sign] for sign in self._variables.signs)

    def _visit_records(self, access: _Access) -> None:
        for number in range(1, fields.FILES_IN_MEMORY + 1):
            buffer = self._devices.files.buffer(number)
            start = fields.block_address(number) + fields.BUFFER_OFFSET
            if new := access.meet(start, bytes(buffer[:_RECORD])):
                buffer[: len(new)] = new
                self._variables.fields.refresh(number)

    def _new_image(self) -> bytes:
        self._image = formats.image(self._program.layout.lines)
        return self._image

    def _set_program(self, image: bytes) -> None:
        """A running program can survive only a change that leaves its statements in place."""
        program = self._program
        old = program.lines()
        new, _ = formats.read_binary(b"\xff" + image)

        def outline(lines: list[Line]) -> list[tuple[int, int]]:
            return [(len(line.code), len(line.pieces)) for line in lines]

        if outline(old) == outline(new):
            self._rewrite(
                a if (a.number, a.code) == (b.number, b.code) else b
                for a, b in zip(old, new, strict=True)
            )

    @compilable
    def _visit_scalars(self, access: _Access) -> None:
        low, high = access.start - self._start, access.stop - self._start
        for variable, kind, header in self._scalars:
            offset = variable.offset
            if offset is not None and low < offset + kind and offset - len(header) < high:
                old = header + _stored(variable, kind)
                if new := access.meet(self._start + offset - len(header), old):
                    self._set_value(variable, new[len(header) :])

    def _set_value(self, variable: Variable, new: bytes) -> None:
        if variable.kind is Kind.STRING:
            self._set_descriptors([variable], new)
        else:
            variable.put(unpack(variable.kind, new))

    @compilable
    def _visit_array(self, access: _Access, array: Array, header: int) -> None:
        size = array.kind * len(array.data)
        start = header + array.size - size
        if access.start < start:
            access.meet(header, _array_header(array))
        low, high = max(access.start - start, 0), min(access.stop - start, size)
        if low >= high:
            return
        if array.kind is Kind.STRING:
            texts: list[bytes] = array.data
            old, first = b"", low // Kind.STRING
            for index in range(first, (high - 1) // Kind.STRING + 1):
                old += _descriptor(texts[index], array.addresses[index])
            if new := access.meet(start + first * Kind.STRING, old):
                self._set_elements(array, first, new)
        elif new := access.meet(start, array.to_bytes()):
            array.write_bytes(low, new[low:high])

    def _set_elements(self, array: Array, first: int, new: bytes) -> None:
        self._set_descriptors([Item(array, first + i) for i in range(len(new) // Kind.STRING)], new)

    def _set_descriptors(self, places: list[Place], new: bytes) -> None:
        """The old strings stay in memory: a routine that sorts hands them to other variables."""
        memory = self.read(0, _SIZE)
        bottom = self._variables.strings.bottom
        self._spare[bottom:] = memory[bottom:]
        for place, (length, address) in zip(places, _DESCRIPTOR.iter_unpack(new), strict=True):
            if _DESCRIPTOR.pack(length, address) != _descriptor(place.value, place.address):
                place.store(memory[address : address + length], address)

    @compilable
    def _visit_strings(self, access: _Access) -> None:
        low = max(access.start - _LONGEST_STRING, self._variables.strings.bottom)
        high = min(access.stop, _SIZE)
        for variable, _, _ in self._scalars:
            at = variable.address
            if low < at < high and (new := access.meet(at, variable.text())):
                variable.store(new, at)
        for array in self._variables.dimensioned:
            index = 0
            for at in array.addresses:
                if low < at < high:
                    texts: list[bytes] = array.data
                    if new := access.meet(at, texts[index]):
                        texts[index] = new
                index += 1  # noqa: SIM113  (the subset has no enumerate)

    def save(self) -> object:
        if self._spare != self._saved:  # Else snapshots share their bytes.
            self._saved = bytes(self._spare)
        return self._saved

    def restore(self, state: bytes) -> None:
        self._spare[:] = self._saved = state
