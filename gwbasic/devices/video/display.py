"""The state of the display adapter: mode, pages, palette and cursor."""

from collections.abc import Callable
from typing import Any

from gwbasic.devices.video.modes import TEXT_80, Mode

PLAIN = 7


class Page:
    """One screenful. The buffers keep their size and identity as long as the mode lasts.

    `pixels` has a byte for each pixel, and is empty in text modes. `chars` and `attrs` have one
    for each cell; in graphics modes they only recall what was printed there.
    """

    __slots__ = ("_saved", "attrs", "chars", "pixels")

    def __init__(self, mode: Mode) -> None:
        cells = mode.rows * mode.columns
        self.pixels = bytearray(0 if mode.is_text else mode.width * mode.height)
        self.chars = bytearray(b" " * cells)
        self.attrs = bytearray((PLAIN,)) * cells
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


class Display:
    """What the monitor shows, and the pages that it could show."""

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
        #: Whether the top bit of a text attribute blinks, or else brightens the background.
        self.blink_enabled = True
        self.set_mode(TEXT_80)

    def set_mode(self, mode: Mode, active: int = 0, visible: int = 0) -> None:
        """Start afresh in a mode, with blank pages."""
        self._allocate(mode)
        self.select_pages(active, visible)
        #: A value of the EGA's palette registers (rgbRGB) for each attribute.
        self.palette = list(mode.palette)
        #: Attributes for text and drawing. A text foreground from 16 up blinks.
        self.foreground = mode.foreground
        self.background = 0
        #: In SCREEN 1, the background, the choice of palette and whether that is bright.
        self.cga_colours = 0, 1, True
        #: First and last scan line of the cursor, as LOCATE gives them.
        self.cursor_shape = 6, 7
        self.row = self.column = 1
        self._announce()

    def _allocate(self, mode: Mode) -> None:
        self.mode = mode
        self.pages = [Page(mode) for _ in range(mode.pages)]

    def _announce(self) -> None:
        for callback in self.on_mode_change:
            callback()

    def select_pages(self, active: int, visible: int) -> None:
        """Choose the page that is written on and the one that is shown."""
        self.active_number, self.visible_number = active, visible
        self.active, self.visible = self.pages[active], self.pages[visible]

    def copy_page(self, source: int, target: int) -> None:
        old, new = self.pages[source], self.pages[target]
        new.pixels[:], new.chars[:], new.attrs[:] = old.pixels, old.chars, old.attrs

    def cursor_cell(self) -> tuple[int, int] | None:
        """The row and column of the cursor, counted from 1, or None while it is hidden."""
        shown = self.waiting or (self.cursor_on and self.mode.is_text)
        if not shown or self.active is not self.visible:
            return None
        return self.row, min(self.column, self.mode.columns)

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
)
