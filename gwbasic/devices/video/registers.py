"""The ports of the display adapter that programs use. No other register does anything."""

import struct
from typing import Any, final

from gwbasic.devices.video.display import Display
from gwbasic.devices.video.memory import VideoMemory
from gwbasic.devices.video.palette import set_cga_colours, set_third_palette
from gwbasic.support.marks import compilable

PORTS = range(0x3B0, 0x3E0)
NOTHING = 0xFF

# A chip takes the number of a register at one port, and that register's value at the next.
_SEQUENCER, _GRAPHICS, _CRT = 0x3C4, 0x3CE, 0x3D4
_MAP_MASK, _READ_MAP = 2, 4
_CURSOR_TOP, _CURSOR_BOTTOM = 10, 11
_START, _CURSOR = (12, 13), (14, 15)
_CURSOR_HIDDEN = 0x20
#: This one takes the number and the value at the same port, in turn.
_ATTRIBUTES = 0x3C0
_ATTRIBUTE_MODE, _BLINKS = 0x10, 8
_DAC_READ, _DAC_WRITE, _DAC_DATA = 0x3C7, 0x3C8, 0x3C9
_CGA_MODE, _CGA_COLOUR = 0x3D8, 0x3D9
#: The monochrome card's ports reach the same registers, as its memory does.
_MONO: dict[int, int] = {0x3B4: _CRT, 0x3B5: _CRT + 1, 0x3B8: _CGA_MODE}


@final
class Registers:
    __slots__ = ("memory", "display", "_chosen", "attribute_value_next")

    def __init__(self, memory: VideoMemory) -> None:
        self.memory = memory
        self.display: Display = memory.display
        #: By port: the register that is chosen, or for the colours, the byte that comes next.
        self._chosen: dict[int, int] = dict.fromkeys(
            (_SEQUENCER, _GRAPHICS, _CRT, _ATTRIBUTES, _DAC_READ, _DAC_WRITE), 0
        )
        #: Reading the status port clears this.
        self.attribute_value_next = False

    @compilable
    def read(self, port: int) -> int:
        port, display, chosen = _MONO.get(port) or port, self.display, self._chosen
        if port == _DAC_DATA:
            return display.dac[self._next_colour_byte(_DAC_READ)]
        if port == _DAC_WRITE:
            return chosen[port] // 3
        if port == _CRT + 1:
            return self._crt().get(chosen[_CRT]) or 0
        if port == _ATTRIBUTES + 1:
            if (register := chosen[_ATTRIBUTES]) == _ATTRIBUTE_MODE:
                return _BLINKS * display.blink_enabled
            return display.palette[register] if register < len(display.palette) else 0
        return chosen[port] if port in chosen and port != _DAC_READ else NOTHING

    @compilable
    def write(self, port: int, value: int) -> None:
        port, display, chosen = _MONO.get(port) or port, self.display, self._chosen
        if port == _ATTRIBUTES:
            self._write_attribute(value)
        elif port in (_DAC_READ, _DAC_WRITE):
            chosen[port] = 3 * value
        elif port in chosen:
            chosen[port] = value
        elif port == _DAC_DATA:
            at = self._next_colour_byte(_DAC_WRITE)
            display.dac = display.dac[:at] + bytes((value & 63,)) + display.dac[at + 1 :]
        elif port == _SEQUENCER + 1 and chosen[_SEQUENCER] == _MAP_MASK:
            self.memory.write_planes = value & 15
        elif port == _GRAPHICS + 1 and chosen[_GRAPHICS] == _READ_MAP:
            self.memory.read_plane = value & 3
        elif port == _CRT + 1:
            self._write_crt(chosen[_CRT], value)
        elif port == _CGA_MODE:
            display.blink_enabled = bool(value & 0x20)
            set_third_palette(display, bool(value & 4))
        elif port == _CGA_COLOUR and display.mode.number == 1:
            set_cga_colours(display, value & 15, value >> 5, bool(value & 0x10))

    @compilable
    def _next_colour_byte(self, port: int) -> int:
        at = self._chosen[port]
        self._chosen[port] = (at + 1) % len(self.display.dac)
        return at

    @compilable
    def _write_attribute(self, value: int) -> None:
        display, register = self.display, self._chosen[_ATTRIBUTES]
        if not self.attribute_value_next:
            self._chosen[_ATTRIBUTES] = value & 31
        elif register < len(display.palette):
            display.palette[register] = value & 63
        elif register == _ATTRIBUTE_MODE:
            display.blink_enabled = bool(value & _BLINKS)
        self.attribute_value_next = not self.attribute_value_next

    def _unit(self) -> int:
        """The bytes that the CRT controller counts as one."""
        return 1 if self.display.mode.is_ega else 2

    def _crt(self) -> dict[int, int]:
        display, mode = self.display, self.display.mode
        page = mode.page_size * display.visible_number // self._unit()
        cursor = display.poked_cursor()
        if cursor is None:
            cursor = page + (display.row - 1) * mode.columns + display.column - 1
        top, bottom = display.cursor_shape
        top |= _CURSOR_HIDDEN * (not display.cursor_on)
        start = page + display.pan // self._unit()
        return dict(enumerate(struct.pack(">BBHH", top, bottom, start, cursor), _CURSOR_TOP))

    def _write_crt(self, register: int, value: int) -> None:
        display, values = self.display, self._crt() | {register: value}

        def word(pair: tuple[int, int]) -> int:
            return values[pair[0]] << 8 | values[pair[1]]

        if register in _START:
            page = display.mode.page_size * display.visible_number
            display.pan = word(_START) * self._unit() - page
        elif register in _CURSOR:
            display.cursor_poke = display.row, display.column, word(_CURSOR)
        elif register in (_CURSOR_TOP, _CURSOR_BOTTOM):
            display.cursor_on = not values[_CURSOR_TOP] & _CURSOR_HIDDEN
            display.cursor_shape = values[_CURSOR_TOP] & 31, values[_CURSOR_BOTTOM] & 31

    def save(self) -> object:
        return dict(self._chosen), self.attribute_value_next

    def restore(self, state: Any) -> None:
        chosen, self.attribute_value_next = state
        self._chosen = dict(chosen)
