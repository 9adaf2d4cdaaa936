"""The PC's megabyte of addresses, and its ports. None of it reaches the host."""

import struct
from collections.abc import Callable, Iterator
from typing import Any, Final, final

from gwbasic.devices.clock import Clock
from gwbasic.devices.input.keyboard import Keyboard
from gwbasic.devices.input.pointers import Joystick
from gwbasic.devices.memory import bios, resident
from gwbasic.devices.memory.ports import Ports
from gwbasic.devices.sound.speaker import Speaker
from gwbasic.devices.video.display import Display
from gwbasic.devices.video.fonts import font
from gwbasic.devices.video.memory import VideoMemory
from gwbasic.devices.video.registers import Registers
from gwbasic.support.marks import compilable

#: The segment that stands for BASIC's own data. Its neighbours are plain RAM that does not overlap
#: it, so a listing that takes some segment to be free never damages its variables.
DATA_SEGMENT = 0x1357
#: Where machine code finds that data. To a processor, the neighbours would overlap it.
DATA_ALIAS = 0xD300

_SIZE = 0x100000
_VIDEO = range(0xA0000, 0xC0000)
_PLAIN = range(bios.DATA_AREA.stop, _VIDEO.start)
_BORDERS = (bios.DATA_AREA.start, bios.DATA_AREA.stop, _VIDEO.start, _VIDEO.stop, bios.ROM.start)
_BLOCK = 0x400
_EMPTY = bytes(_BLOCK)
#: Where interrupt 1F's vector says that the upper half of the 8 x 8 font is.
_UPPER_FONT, _FONT_SIZE = 0xC0500, 1024
_FONT_VECTOR, _FONT_POINTER = 4 * 0x1F, b"\x00\x05\x00\xc0"


@final
class Bus:
    """Addresses are linear: 16 times the segment, plus the offset."""

    __slots__ = (
        *("segment", "video", "bios", "ports", "command_tail", "_ram", "read_data", "_display"),
    )

    def __init__(
        self,
        display: Display,
        keyboard: Keyboard,
        clock: Clock,
        speaker: Speaker,
        joystick: Joystick,
    ) -> None:
        #: What DEF SEG has set.
        self.segment = DATA_SEGMENT
        self.video: Final[VideoMemory] = VideoMemory(display)
        self.bios: Final[bios.Bios] = bios.Bios(display, keyboard, clock)
        self.ports = Ports(Registers(self.video), keyboard, clock, speaker, joystick)
        #: What followed GWBASIC on the command line. Listings look for it in the program prefix.
        self.command_tail = b""
        # Blocks are replaced, never changed, so snapshots share them.
        self._ram: dict[int, bytes] = {}
        #: Given an offset and a count, reads BASIC's own data.
        self.read_data: Callable[[int, int], bytes] = lambda offset, count: bytes(count)
        self._display = display
        display.upper_glyphs = self._upper_glyphs

    @compilable
    def peek(self, address: int) -> int:
        """A short cut for `read`."""
        if address in _VIDEO:
            return self.video.peek(address)
        if address in bios.DATA_AREA or address in bios.ROM:
            return self.bios.peek(address)
        if self._ram and address < _SIZE:
            return (self._ram.get(address // _BLOCK) or _EMPTY)[address % _BLOCK]
        return self.read(address, 1)[0]

    @compilable
    def poke(self, address: int, byte: int) -> None:
        if address in _VIDEO:
            self.video.poke(address, byte)
        elif address in bios.DATA_AREA:
            self.bios.poke(address, byte)
        elif address in _PLAIN and (block := self._ram.get(address // _BLOCK)) is not None:
            at = address % _BLOCK
            self._ram[address // _BLOCK] = block[:at] + bytes((byte,)) + block[at + 1 :]
        else:
            self.write(address, bytes((byte,)))

    def read(self, address: int, count: int) -> bytes:
        parts = []
        for at, size in self._runs(address, count):
            if at in _VIDEO:
                parts.append(self.video.read(at, size))
            elif at in bios.DATA_AREA or at in bios.ROM:
                parts.append(self.bios.read(at, size))
            else:
                number, offset = divmod(at, _BLOCK)
                parts.append(self._blocks().get(number, _EMPTY)[offset : offset + size])
        return b"".join(parts)

    def write(self, address: int, data: bytes) -> None:
        done = 0
        for at, size in self._runs(address, len(data)):
            piece = data[done : done + size]
            done += size
            if at in _VIDEO:
                self.video.write(at, piece)
            elif at in bios.DATA_AREA:
                for place, byte in enumerate(piece, at):
                    self.bios.poke(place, byte)
            elif at not in bios.ROM:
                number, offset = divmod(at, _BLOCK)
                block = self._blocks().get(number, _EMPTY)
                self._ram[number] = block[:offset] + piece + block[offset + size :]
                if number == 0:
                    vector = self._ram[0][_FONT_VECTOR : _FONT_VECTOR + 4]
                    self._display.font_poked = vector != _FONT_POINTER

    def _upper_glyphs(self) -> bytes:
        offset, segment = struct.unpack("<HH", self.read(_FONT_VECTOR, 4))
        if segment == DATA_SEGMENT:
            return self.read_data(offset, _FONT_SIZE)
        return self.read(16 * segment + offset, _FONT_SIZE)

    @staticmethod
    def _runs(address: int, count: int) -> Iterator[tuple[int, int]]:
        """Splits a range, which wraps round at the top, so that each part has one owner."""
        while count:
            address %= _SIZE
            end = next((border for border in _BORDERS if border > address), _SIZE)
            size = min(count, end - address)
            if address not in _VIDEO:
                size = min(size, _BLOCK - address % _BLOCK)
            yield address, size
            address, count = address + size, count - size

    def _blocks(self) -> dict[int, bytes]:
        """The RAM, which gets its first contents only when a program looks."""
        if not self._ram:
            self._ram[0] = _EMPTY
            self.write(_FONT_VECTOR, _FONT_POINTER)
            self.write(_UPPER_FONT, font(8, self._display.codepage)[_FONT_SIZE:])
            for address, data in resident.first_contents(self.command_tail):
                self.write(address, data)
            self.write(0x510, DATA_SEGMENT.to_bytes(2, "little"))  # Where IBM's BASIC notes it.
        return self._ram

    def save(self) -> object:
        return self.segment, dict(self._ram), self.video.save(), self.bios.save(), self.ports.save()

    def restore(self, state: Any) -> None:
        self.segment, ram, video, data_area, ports = state
        self._ram = dict(ram)
        self.video.restore(video)
        self.bios.restore(data_area)
        self.ports.restore(ports)
