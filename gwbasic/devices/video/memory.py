"""Video memory, A0000 to BFFFF, and the ports of the adapter that programs use."""

from collections.abc import Iterator
from typing import Any

from gwbasic.devices.video.display import Display, Page
from gwbasic.devices.video.fonts import spread_bits
from gwbasic.devices.video.palette import set_cga_colours

_EGA_WINDOW = range(0xA0000, 0xB0000)
_CGA_WINDOW = range(0xB8000, 0xC0000)
_ODD_LINES = 0x2000  # Where the CGA's modes keep every second line.

_SEQUENCER_INDEX, _SEQUENCER_DATA = 0x3C4, 0x3C5
_GRAPHICS_INDEX, _GRAPHICS_DATA = 0x3CE, 0x3CF
_CGA_MODE, _CGA_COLOUR = 0x3D8, 0x3D9
_MAP_MASK = 2  # In the sequencer: the planes that a write reaches.
_READ_MAP = 4  # In the graphics controller: the plane that a read sees.
_DIGITS = b"01" * 128


class VideoMemory:
    """The pages as bytes at the addresses where the current mode has them."""

    def __init__(self, display: Display) -> None:
        self.display = display
        self._reset()
        display.on_mode_change.append(self._reset)

    def _reset(self) -> None:
        self._write_planes, self._read_plane = 15, 0
        self._sequencer_index = self._graphics_index = 0
        #: What has been written where no pixel or character is, by address.
        self._unseen: dict[int, int] = {}

    def read(self, address: int, count: int) -> bytes:
        """Where the mode has no memory, all bits are set."""
        data = bytearray()
        for at, size, page, offset in self._runs(address, count):
            if page is not None:
                data += self._read_page(page, offset, size)
            elif at in self._window():
                data.extend(self._unseen.get(place, 0) for place in range(at, at + size))
            else:
                data += b"\xff" * size
        return bytes(data)

    def write(self, address: int, data: bytes) -> None:
        for at, size, page, offset in self._runs(address, len(data)):
            piece = data[at - address : at - address + size]
            if page is not None:
                self._write_page(page, offset, piece)
            elif at in self._window():
                self._unseen.update(enumerate(piece, at))

    def out(self, port: int, value: int) -> None:
        """OUT. Ports and registers that are not listed here do nothing."""
        display = self.display
        if port == _SEQUENCER_INDEX:
            self._sequencer_index = value
        elif port == _GRAPHICS_INDEX:
            self._graphics_index = value
        elif port == _SEQUENCER_DATA and self._sequencer_index == _MAP_MASK:
            self._write_planes = value & 15
        elif port == _GRAPHICS_DATA and self._graphics_index == _READ_MAP:
            self._read_plane = value & 3
        elif port == _CGA_MODE:
            display.blink_enabled = bool(value & 0x20)
        elif port == _CGA_COLOUR and display.mode.number == 1:
            set_cga_colours(display, value & 15, value >> 5, bright=bool(value & 0x10))

    def _window(self) -> range:
        return _CGA_WINDOW if self.display.mode.planes == 1 else _EGA_WINDOW

    def _runs(self, address: int, count: int) -> Iterator[tuple[int, int, Page | None, int]]:
        """Splits a range into runs: address, size, and the page, if any, and offset there."""
        end = address + count
        while address < end:
            room, page, offset = self._locate(address)
            size = min(room, end - address)
            yield address, size, page, offset
            address += size

    def _locate(self, address: int) -> tuple[int, Page | None, int]:
        mode, window = self.display.mode, self._window()
        if address not in window:
            return window.start - address if address < window.start else len(window), None, 0
        number, offset = divmod(address - window.start, mode.page_size)
        if number >= mode.pages:
            return window.stop - address, None, 0
        page = self.display.pages[number]
        if mode.is_text or mode.planes > 1:
            used = 2 * len(page.chars) if mode.is_text else len(page.pixels) // 8
            if offset < used:
                return used - offset, page, offset
            return mode.page_size - offset, None, 0
        line_size = mode.width * mode.bits_per_pixel // 8
        odd, offset = divmod(offset, _ODD_LINES)
        pair, column = divmod(offset, line_size)
        if 2 * pair < mode.height:
            return line_size - column, page, (2 * pair + odd) * line_size + column
        return _ODD_LINES - offset, None, 0

    def _read_page(self, page: Page, offset: int, size: int) -> bytes:
        mode = self.display.mode
        if mode.is_text:
            cells = bytearray(size)
            for index, (buffer, where) in enumerate(_text_slices(page, offset, size)):
                cells[index::2] = buffer[where]
            return bytes(cells)
        if mode.number == 1:
            quads = page.pixels[4 * offset : 4 * (offset + size)]
            return sum(int.from_bytes(quads[n::4]) << 6 - 2 * n for n in range(4)).to_bytes(size)
        pixels = int.from_bytes(page.pixels[8 * offset : 8 * (offset + size)])
        plane = self._read_plane % mode.planes
        return int((pixels >> plane).to_bytes(8 * size).translate(_DIGITS), 2).to_bytes(size)

    def _write_page(self, page: Page, offset: int, data: bytes) -> None:
        mode = self.display.mode
        if mode.is_text:
            for index, (buffer, where) in enumerate(_text_slices(page, offset, len(data))):
                buffer[where] = data[index::2]
            return
        bits = spread_bits(data)
        if mode.number == 1:
            pairs = int.from_bytes(bits[::2]) << 1 | int.from_bytes(bits[1::2])
            page.pixels[4 * offset : 4 * (offset + len(data))] = pairs.to_bytes(4 * len(data))
            return
        where = slice(8 * offset, 8 * offset + len(bits))
        planes = self._write_planes & mode.colours - 1
        kept = int.from_bytes(page.pixels[where]) & ~int.from_bytes(bytes((planes,)) * len(bits))
        page.pixels[where] = (kept | int.from_bytes(bits) * planes).to_bytes(len(bits))

    def save(self) -> object:
        indices = self._sequencer_index, self._graphics_index
        return self._write_planes, self._read_plane, indices, dict(self._unseen)

    def restore(self, state: Any) -> None:
        self._write_planes, self._read_plane, indices, unseen = state
        self._sequencer_index, self._graphics_index = indices
        self._unseen = dict(unseen)


def _text_slices(page: Page, offset: int, size: int) -> list[tuple[bytearray, slice]]:
    """Characters and attributes alternate in memory. Where a run's even and odd bytes belong."""
    chars = page.chars, slice((offset + 1) // 2, (offset + size + 1) // 2)
    attrs = page.attrs, slice(offset // 2, (offset + size) // 2)
    return [attrs, chars] if offset % 2 else [chars, attrs]
