"""The screen modes of GW-BASIC on an EGA or VGA."""

from typing import NamedTuple

ROWS = 25

#: The 16 colours of the CGA, as values of an EGA palette register (rgbRGB).
CGA_COLOURS = (0, 1, 2, 3, 4, 5, 20, 7, 56, 57, 58, 59, 60, 61, 62, 63)


class Mode(NamedTuple):
    """One screen mode. `width` and `height` are in pixels, in text modes too."""

    number: int
    width: int
    height: int
    #: How many attributes there are.
    colours: int
    pages: int
    #: Bit planes in video memory. The bits of a pixel lie side by side if there is just one.
    planes: int
    #: Bytes from one page to the next in video memory.
    page_size: int
    #: The attribute that text and drawing take until COLOR sets another.
    foreground: int
    #: The palette registers at the start.
    palette: tuple[int, ...]
    columns: int
    cell_height: int
    rows: int = ROWS

    @property
    def is_text(self) -> bool:
        return self.number == 0

    @property
    def bits_per_pixel(self) -> int:
        return self.colours.bit_length() - 1


TEXT_80 = Mode(0, 640, 400, 16, 4, 1, 0x1000, 7, CGA_COLOURS, 80, 16)
TEXT_40 = Mode(0, 320, 400, 16, 8, 1, 0x800, 7, CGA_COLOURS, 40, 16)

GRAPHICS = {
    mode.number: mode
    for mode in (
        Mode(1, 320, 200, 4, 1, 1, 0x4000, 3, (0, 59, 61, 63), 40, 8),
        Mode(2, 640, 200, 2, 1, 1, 0x4000, 1, (0, 63), 80, 8),
        Mode(7, 320, 200, 16, 8, 4, 0x2000, 15, CGA_COLOURS, 40, 8),
        Mode(8, 640, 200, 16, 4, 4, 0x4000, 15, CGA_COLOURS, 80, 8),
        Mode(9, 640, 350, 16, 2, 4, 0x8000, 15, CGA_COLOURS, 80, 14),
        # Monochrome: its palette holds pseudo-colours, which are pairs of shades that alternate.
        Mode(10, 640, 350, 4, 2, 2, 0x8000, 1, (0, 4, 1, 8), 80, 14),
    )
}


def find_mode(number: int, columns: int = 80) -> Mode | None:
    """The mode for SCREEN `number`, if there is one. Only text has a choice of `columns`."""
    if number == 0:
        return TEXT_40 if columns == 40 else TEXT_80
    return GRAPHICS.get(number)
