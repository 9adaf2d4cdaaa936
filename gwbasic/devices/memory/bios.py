"""What the BIOS keeps in memory: its data area at 0040:0000, and its ROM."""

from datetime import datetime, timedelta
from functools import cache
from typing import Any, Final, final

from gwbasic.devices.clock import TICKS_A_SECOND, Clock
from gwbasic.devices.input.keyboard import Keyboard
from gwbasic.devices.input.keys import Key
from gwbasic.devices.models import PC, Model
from gwbasic.devices.video.display import Display
from gwbasic.devices.video.fonts import font
from gwbasic.support.marks import compilable, pure

#: The addresses that `Bios` answers for.
DATA_AREA = range(0x400, 0x490)
ROM = range(0xF0000, 0x100000)

# Offsets in the data area.
_EQUIPMENT, _MONOCHROME = 0x10, 0x30
_SHIFT_STATE = 0x17
_HEAD, _TAIL = 0x1A, 0x1C
_RING = range(0x1E, 0x3E)
_KEY_BUFFER = range(_HEAD, _RING.stop)
_TICKS = range(0x6C, 0x70)
_FIXED = {
    0x08: b"\x78\x03",  # The port of LPT1.
    _EQUIPMENT: b"\x26\x50",  # Colour at 80 columns, a game port, a printer.
    0x13: (640).to_bytes(2, "little"),  # Kilobytes of memory.
    0x80: bytes((_RING.start, 0, _RING.stop, 0)),
}


@cache
def _rom() -> bytes:
    """The lower half of the 8 x 8 font, and a date."""
    image = bytearray(len(ROM))
    image[0xFA6E:0xFE6E] = font(8)[:1024]
    image[0xFFF5:0xFFFD] = b"01/01/92"
    return bytes(image)


@final
class Bios:
    """The data area, worked out from the devices when a program looks.

    Only the equipment byte, the shift byte, the key buffer and the tick count can be written.
    """

    __slots__ = ("display", "keyboard", "clock", "model", "_bytes", "_rom")

    def __init__(self, display: Display, keyboard: Keyboard, clock: Clock) -> None:
        self.display = display
        self.keyboard = keyboard
        self.clock = clock
        self.model: Model = PC
        self._rom = b""
        self._bytes: Final[bytearray] = bytearray(len(DATA_AREA))
        for offset, data in _FIXED.items():
            self._bytes[offset : offset + len(data)] = data
        self._bytes[_HEAD] = self._bytes[_TAIL] = _RING.start

    def add_serial_port(self, index: int, base: int) -> None:
        self._bytes[2 * index : 2 * index + 2] = base.to_bytes(2, "little")
        self._bytes[_EQUIPMENT + 1] += 2  # Its count of serial ports.

    @compilable
    def peek(self, address: int) -> int:
        """From the data area or the ROM."""
        if address in ROM:
            self._rom = self._rom or _rom()
            byte = self._rom[address - ROM.start]
        else:
            self._show(address - DATA_AREA.start, 1)
            byte = self._bytes[address - DATA_AREA.start]
        mark = self.model.marks.get(address)
        return byte if mark is None else mark

    def read(self, address: int, count: int) -> bytes:
        """The same for several bytes, each device being asked only once."""
        if address in ROM:
            data = bytearray(_rom()[address - ROM.start : address - ROM.start + count])
        else:
            self._show(first := address - DATA_AREA.start, count)
            data = self._bytes[first : first + count]
        for at, mark in self.model.marks.items():
            if 0 <= at - address < count:
                data[at - address] = mark
        return bytes(data)

    @compilable
    def _show(self, first: int, count: int) -> None:
        end = first + count
        if first <= _SHIFT_STATE < end:
            self._bytes[_SHIFT_STATE] = self.keyboard.read_shift_state()
        if first < _KEY_BUFFER.stop and _KEY_BUFFER.start < end:
            self._show_keys()
        if first < _TICKS.stop and _TICKS.start < end:
            self._show_ticks()
        self._show_video()

    @compilable
    def poke(self, address: int, value: int) -> None:
        offset = address - DATA_AREA.start
        if offset == _SHIFT_STATE:
            self.keyboard.force_locks(value)
        elif offset == _EQUIPMENT:
            self._bytes[offset] = value
        elif offset in _KEY_BUFFER:
            self._bytes[offset] = value
            self.keyboard.refill(self._keys_in_ring())
        elif offset in _TICKS:
            self._set_ticks(offset, value)

    def _set_ticks(self, offset: int, value: int) -> None:
        before = self._show_ticks()
        self._bytes[offset] = value
        after = int.from_bytes(self._bytes[_TICKS.start : _TICKS.stop], "little")
        seconds = self.clock.seconds_today() + (after - before) / TICKS_A_SECOND
        self.clock.set_time_of_day((datetime.min + timedelta(0, seconds % 86_400)).time())

    @pure
    def _slot(self, pointer: int, steps: int = 0) -> int:
        """The offset of a place in the ring, whatever has been poked into its pointer."""
        return _RING.start + (self._bytes[pointer] // 2 * 2 - _RING.start + 2 * steps) % len(_RING)

    @compilable
    def _show_keys(self) -> None:
        keys = self.keyboard.buffered()
        count = min(len(keys), len(_RING) // 2 - 1)
        for index in range(count):
            key, slot = keys[index], self._slot(_HEAD, index)
            self._bytes[slot : slot + 2] = (key.text + bytes((key.scan,)))[:2]
        self._bytes[_HEAD], self._bytes[_TAIL] = self._slot(_HEAD), self._slot(_HEAD, count)

    @compilable
    def _keys_in_ring(self) -> list[Key]:
        keys: list[Key] = []
        while (slot := self._slot(_HEAD, len(keys))) != self._slot(_TAIL):
            code, scan = self._bytes[slot], self._bytes[slot + 1]
            keys.append(Key(bytes((code,)) if code else bytes((0, scan)), scan))
        return keys

    @compilable
    def _show_ticks(self) -> int:
        ticks = int(self.clock.seconds_today() * TICKS_A_SECOND)
        self._bytes[_TICKS.start : _TICKS.stop] = ticks.to_bytes(4, "little")
        return ticks

    @compilable
    def _show_video(self) -> None:
        display, mode, area = self.display, self.display.mode, self._bytes
        # Listings move to the monochrome card by saying that it is the one installed.
        is_mono = mode.is_text and area[_EQUIPMENT] & _MONOCHROME == _MONOCHROME
        area[0x49] = 7 if is_mono else mode.bios_number
        area[0x4A] = mode.columns
        area[0x4C:0x4E] = mode.page_size.to_bytes(2, "little")
        area[0x4E:0x50] = (mode.page_size * display.visible_number).to_bytes(2, "little")
        cursor = 0x50 + 2 * display.active_number
        area[cursor], area[cursor + 1] = min(display.column, mode.columns) - 1, display.row - 1
        area[0x61], area[0x60] = display.cursor_shape
        area[0x62] = display.visible_number
        area[0x63:0x65] = (0x3B4 if is_mono else 0x3D4).to_bytes(2, "little")  # The adapter's port.
        # A copy of the mode register, which listings change and send back to stop the blinking.
        area[0x65] = (
            8 | (int(mode.columns == 80) if mode.is_text else 2) | 0x20 * display.blink_enabled
        )
        area[0x65] |= 4 * display.third_palette
        area[0x84], area[0x85] = mode.rows - 1, mode.cell_height

    def save(self) -> object:
        return bytes(self._bytes), self.model

    def restore(self, state: Any) -> None:
        self._bytes[:], self.model = state
