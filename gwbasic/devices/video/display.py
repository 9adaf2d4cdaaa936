"""The state of the display adapter: mode, pages, palette and cursor."""

from collections.abc import Callable
from functools import cache
from typing import Any, Final, final

from gwbasic.devices.video.fonts import font
from gwbasic.devices.video.modes import CGA_COLOURS, TEXT_80, VGA, Mode, VideoAdapter
from gwbasic.devices.video.work import Work
from gwbasic.support.codepages import US, CodePage
from gwbasic.support.marks import compilable

PLAIN = 7


@final
class Page:
    """One screenful. The buffers keep their size and identity as long as the mode lasts.

    `pixels` has a byte for each pixel, and is empty in text modes. `chars` and `attrs` have one
    for each cell; in graphics modes they only recall what was printed there.
    """

    __slots__ = ("_saved", "attrs", "chars", "pixels")

    def __init__(self, mode: Mode) -> None:
        cells = mode.rows * mode.columns
        self.pixels: Final[bytearray] = bytearray(0 if mode.is_text else mode.width * mode.height)
        self.chars: Final[bytearray] = bytearray(b" " * cells)
        self.attrs: Final[bytearray] = bytearray((PLAIN,)) * cells
        self._saved = (b"", b"", b"")

    def save(self) -> tuple[bytes, bytes, bytes]:
        """The contents. A buffer that has not changed shares its bytes with the last snapshot."""
        pixels, chars, attrs = self._saved
        self._saved = (
            pixels if self.pixels == pixels else bytes(self.pixels),
            chars if self.chars == chars else bytes(self.chars),
            attrs if self.attrs == attrs else bytes(self.attrs),
        )
        return self._saved

    def restore(self, state: tuple[bytes, bytes, bytes]) -> None:
        self.pixels[:], self.chars[:], self.attrs[:] = self._saved = state


@final
class Display:
    """What the monitor shows, and the pages that it could show."""

    __slots__ = (
        *("on_mode_change", "row", "column", "cursor_on", "waiting", "inserting", "work"),
        *("blink_enabled", "adapter", "video_memory", "codepage", "font_poked", "upper_glyphs"),
        *("compose", "palette", "dac", "foreground", "background", "cga_colours", "third_palette"),
        *("cursor_poke", "cursor_shape", "mode", "pages", "font", "active_number"),
        *("visible_number", "active", "pan"),
    )

    def __init__(self) -> None:
        #: Called after `set_mode`, and after a `restore` that brings back another mode. So restore
        #: the display before whatever listens here.
        self.on_mode_change: list[Callable[[], None]] = []
        #: Where the cursor is, counted from 1. The console moves it.
        self.row = self.column = 1
        #: Whether LOCATE has turned the cursor on for a running program.
        self.cursor_on = False
        #: Whether the editor or INPUT$ waits for a key, which shows the cursor in any case.
        self.waiting = False
        self.inserting = False
        self.work: Final[Work] = Work()
        #: Whether the top bit of a text attribute blinks, or else brightens the background.
        self.blink_enabled = True
        self.adapter: VideoAdapter = VGA
        #: The bytes that CLEAR has set aside for pages, where they lie in main memory.
        self.video_memory: int = 0
        self.codepage: CodePage = US
        #: Whether interrupt 1F's vector has been poked, and what reads the 128 glyphs there.
        self.font_poked: bool = False
        self.upper_glyphs: Callable[[], bytes] = bytes
        #: Makes the page that is seen while `pan` is not 0.
        self.compose: Callable[[], Page] = lambda: self.active
        self.set_mode(TEXT_80)

    def set_mode(self, mode: Mode, active: int = 0, visible: int = 0) -> None:
        """Start afresh in a mode, with blank pages."""
        self._allocate(mode)
        self.select_pages(active, visible)
        #: For each attribute, the number of its colour in `dac`.
        self.palette: list[int] = list(mode.palette)
        #: The VGA's 256 colour registers: red, green and blue, from 0 to 63.
        self.dac: bytes = _colour_registers(rgbi=mode.height == 200)
        #: Attributes for text and drawing. A text foreground from 16 up blinks.
        self.foreground: int = mode.foreground
        self.background = 0
        #: In SCREEN 1, the background, the choice of palette and whether that is bright.
        self.cga_colours = 0, 1, True
        #: Whether the colour burst is off there, which gives cyan, red and white.
        self.third_palette: bool = False
        #: An address given to the CRT controller, after the row and column that BASIC was at.
        self.cursor_poke: tuple[int, int, int] | None = None
        #: First and last scan line of the cursor, as LOCATE gives them.
        self.cursor_shape: tuple[int, int] = 6, 7
        self.row = self.column = 1
        self._announce()

    def _allocate(self, mode: Mode) -> None:
        self.mode = mode
        self.pages: list[Page] = [Page(mode) for _ in range(mode.pages)]
        self.set_codepage(self.codepage)

    def set_adapter(self, adapter: VideoAdapter, memory: int) -> bool:
        """Keep the picture, with as many pages as now fit. False if the mode is to be left."""
        self.adapter, self.video_memory = adapter, memory
        mode = adapter.find(self.mode.number, self.mode.columns, memory)
        if mode is None or max(self.active_number, self.visible_number) >= mode.pages:
            return False
        self.mode = mode
        self.pages[mode.pages :] = []
        self.pages += [Page(mode) for _ in range(len(self.pages), mode.pages)]
        return True

    def find_mode(self, number: int, columns: int) -> Mode | None:
        return self.adapter.find(number, columns, self.video_memory)

    def set_codepage(self, page: CodePage) -> None:
        self.codepage = page
        #: The character generator's glyphs, at this mode's height.
        self.font: bytes = font(self.mode.cell_height, page)

    @compilable
    def glyphs(self) -> bytes:
        """What text is drawn with in graphics. Only the CGA's modes heed interrupt 1F."""
        if self.font_poked and self.mode.banks:
            return self.font[:1024] + self.upper_glyphs()
        return self.font

    def _announce(self) -> None:
        for callback in self.on_mode_change:
            callback()

    def select_pages(self, active: int, visible: int) -> None:
        """Choose the page that is written on and the one that is shown."""
        self.active_number, self.visible_number = active, visible
        self.active: Page = self.pages[active]
        #: The bytes by which the CRT controller's start address lies beyond the visible page's.
        self.pan: int = 0

    @property
    def visible(self) -> Page:
        return self.compose() if self.pan else self.pages[self.visible_number]

    @compilable
    def copy_page(self, source: int, target: int) -> None:
        old, new = self.pages[source], self.pages[target]
        self.work.copied_pixels += len(old.pixels) or 8 * len(old.chars)
        new.pixels[:] = old.pixels
        new.chars[:] = old.chars
        new.attrs[:] = old.attrs

    def cursor_cell(self) -> tuple[int, int] | None:
        """The row and column of the cursor, counted from 1, or None while it is hidden."""
        shown = self.waiting or (self.cursor_on and self.mode.is_text)
        if not shown or self.active_number != self.visible_number:
            return None
        mode, address = self.mode, self.poked_cursor()
        cell = (self.row - 1) * mode.columns + min(self.column, mode.columns) - 1
        if mode.is_text:
            if address is not None:
                cell = address - mode.page_size * self.visible_number // 2
            cell -= self.pan // 2
        row, column = divmod(cell, mode.columns)
        return (row + 1, column + 1) if 0 <= row < mode.rows else None

    def poked_cursor(self) -> int | None:
        """The address that a program has given the cursor. It holds until BASIC moves it."""
        poke = self.cursor_poke
        return poke[2] if poke and poke[:2] == (self.row, self.column) else None

    def save(self) -> object:
        return (
            self.mode,
            [page.save() for page in self.pages],
            (self.active_number, self.visible_number),
            tuple(self.palette),
            [getattr(self, name) for name in _SETTINGS],
        )

    def restore(self, state: Any) -> None:
        mode, pages, selection, palette, settings = state
        replaced = mode != self.mode
        if replaced:
            self._allocate(mode)
        for page, contents in zip(self.pages, pages, strict=True):
            page.restore(contents)
        self.select_pages(*selection)
        self.palette[:] = palette
        for name, value in zip(_SETTINGS, settings, strict=True):
            setattr(self, name, value)
        if replaced:
            self._announce()


_SETTINGS = (
    "row",
    "column",
    "cursor_on",
    "cursor_shape",
    "blink_enabled",
    "foreground",
    "background",
    "cga_colours",
    *("third_palette", "dac", "pan", "cursor_poke"),
    *("adapter", "video_memory", "codepage", "font", "font_poked"),
)


@cache
def _colour_registers(rgbi: bool) -> bytes:
    """As the BIOS sets them: the EGA's colours (rgbRGB), or at 200 lines the CGA's."""
    values = [CGA_COLOURS[n & 7 | n >> 1 & 8] if rgbi else n for n in range(64)]
    levels = (42 * (n >> bit & 1) + 21 * (n >> bit + 3 & 1) for n in values for bit in (2, 1, 0))
    return bytes(levels).ljust(3 * 256, b"\0")
