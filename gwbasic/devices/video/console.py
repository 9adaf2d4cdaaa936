"""Printing on the screen: wrapping, scrolling, control characters and the function key bar."""

from collections.abc import Callable
from typing import Any, Final, final

from gwbasic.devices.input.keyboard import Keyboard
from gwbasic.devices.printing.output import Listener, find_control
from gwbasic.devices.video.display import PLAIN, Display
from gwbasic.devices.video.grid import END, WRAP, Grid
from gwbasic.devices.video.modes import ROWS, Mode, VideoAdapter
from gwbasic.devices.video.palette import reset_palette
from gwbasic.errors import BasicError, Error
from gwbasic.support.marks import compilable, pure

TAB_STOP = 8

#: 1 for each code that is obeyed, and not shown.
_OBEYED = bytes(code in b"\a\t\n\v\f\r\x1c\x1d\x1e\x1f" for code in range(256))
_KEY_LABEL = 6
_REVERSE = b"\x70"
#: How a function key's text shows the characters that would move the cursor.
_MACRO_GLYPHS = bytes.maketrans(
    b"\a\b\t\n\v\f\r\x1c\x1d\x1e\x1f", b"\x0e\xfe\x1a\x1b\x7f\x16\x1b\x10\x11\x18\x19"
)


@final
class Console:
    """The screen as an Output.

    After a character in the last column the cursor waits beyond the edge, and wraps only when
    another one comes.
    """

    __slots__ = (
        *("display", "keyboard", "grid", "echo", "echo_input", "bell", "top", "bottom"),
        *("has_view", "keys_shown", "width"),
    )

    def __init__(self, display: Display, keyboard: Keyboard) -> None:
        self.display: Final[Display] = display
        self.keyboard = keyboard
        self.grid: Final[Grid] = Grid(display)
        #: Hears all that is printed, laid out as GW-BASIC does for redirected output.
        self.echo: Listener | None = None
        #: Whether `echo` also hears the lines that are typed.
        self.echo_input = True
        self.bell: Callable[[], None] = lambda: None
        #: The rows that scroll, and whether VIEW PRINT chose them.
        self.top = 1
        self.bottom: int = ROWS - 1
        self.has_view = False
        self.keys_shown = False
        self.width: int = display.mode.columns
        display.on_mode_change.append(self._mode_changed)

    def _mode_changed(self) -> None:
        self.width = self.display.mode.columns

    @property
    @pure
    def column(self) -> int:
        """Where the next character will go, as POS gives it."""
        column = self.display.column
        return column if column <= self.width else 1

    @property
    @pure
    def row(self) -> int:
        """As CSRLIN gives it."""
        display = self.display
        return display.row + (display.column > self.width and display.row < ROWS - 1)

    @compilable
    def write(self, text: bytes) -> None:
        display = self.display
        row, column = display.row, display.column
        end = column + len(text)
        if find_control(text):
            if self.echo is not None:
                self.echo(text.replace(b"\r", b"\r\n").replace(b"\0", b""))
            self.show(text)
            return
        if text and self.echo is not None:
            self.echo(text)
        if end > self.width:
            self.show_glyphs(text)
        elif text:
            # A short cut for the usual case.
            self.grid.put(row, column, text)
            display.column = end
            if end > self.grid.lengths[row]:
                self.grid.lengths[row] = end - 1

    @compilable
    def show(self, text: bytes) -> None:
        """Print on the screen alone."""
        marks, start = text.translate(_OBEYED), 0
        while (end := marks.find(1, start)) >= 0:
            self.show_glyphs(text[start:end])
            self._obey(text[end : end + 1])
            start = end + 1
        self.show_glyphs(text[start:])

    @compilable
    def show_glyphs(self, text: bytes) -> None:
        """Print on the screen alone, with a glyph for each control character."""
        display, grid, width = self.display, self.grid, self.width
        while text:
            if display.column > width:
                self._wrap()
            row, column = display.row, display.column
            piece, text = text[: width + 1 - column], text[width + 1 - column :]
            grid.put(row, column, piece)
            display.column = column = column + len(piece)
            if column > grid.lengths[row]:
                grid.lengths[row] = column - 1
            if column > width and grid.links[row] == WRAP and row < self.bottom:
                display.row, display.column = row + 1, 1

    @compilable
    def _wrap(self) -> None:
        if self.display.row <= self.bottom:
            self.grid.links[self.display.row] = WRAP
        self.next_row()

    @compilable
    def newline(self) -> None:
        if self.display.column > self.width:
            self._end_line()
        self._end_line()

    @compilable
    def _end_line(self) -> None:
        if self.echo is not None:
            self.echo(b"\r\n")
        self.grid.links[self.display.row] = END
        self.next_row()

    @compilable
    def start_line(self) -> None:
        """Go to a fresh line, unless the cursor is at the start of one."""
        if self.display.column != 1:
            self._end_line()

    @compilable
    def next_row(self) -> None:
        """Move to the start of the next row, scrolling if there is none."""
        display = self.display
        if display.row < self.bottom:
            display.row += 1
        else:
            self.grid.scroll_up(self.top, self.bottom)
            display.row = self.bottom
        display.column = 1

    @compilable
    def _obey(self, control: bytes) -> None:
        if control in (b"\n", b"\r"):
            self.grid.links[self.display.row] = END
            self.next_row()
        elif control == b"\a":
            self.bell()
        elif control == b"\t":
            self.show_glyphs(b" " * (TAB_STOP - (self.column - 1) % TAB_STOP))
        elif control == b"\v":
            self.home()
        elif control == b"\f":
            self.clear()
        elif control == b"\x1c":
            self.right()
        elif control == b"\x1d":
            self.left()
        elif control == b"\x1e":
            self.up()
        else:
            self.down()

    @compilable
    def home(self) -> None:
        self.display.row, self.display.column = self.top, 1

    @compilable
    def right(self) -> None:
        display = self.display
        if display.column < self.width:
            display.column += 1
        elif display.row < self.bottom:
            display.row, display.column = display.row + 1, 1

    @compilable
    def left(self) -> None:
        display = self.display
        if display.column > 1:
            display.column -= 1
        elif display.row > self.top:
            display.row, display.column = display.row - 1, self.width

    @compilable
    def up(self) -> None:
        if self.top < self.display.row <= self.bottom:
            self.display.row -= 1

    @compilable
    def down(self) -> None:
        if self.display.row < self.bottom:
            self.display.row += 1

    @compilable
    def locate(self, row: int | None, column: int | None) -> None:
        """Move the cursor. None keeps the row or the column."""
        display = self.display
        first, last = (self.top, self.bottom) if self.has_view else (1, ROWS - self.keys_shown)
        row = min(self.row, last) if row is None else row
        column = self.column if column is None else column or int(display.adapter.is_lenient)
        if not (first <= row <= last and 1 <= column <= self.width):
            raise BasicError(Error.ILLEGAL_FUNCTION_CALL)
        display.row, display.column, display.cursor_poke = row, column, None

    @compilable
    def look(self, row: int, column: int, attribute: bool) -> int:
        """The SCREEN function: a cell's character or attribute. Graphics have no attributes."""
        readable = self.top <= row <= self.bottom or (row == ROWS and not self.keys_shown)
        if not readable or column > self.width:
            raise BasicError(Error.ILLEGAL_FUNCTION_CALL)
        if not attribute:
            return self.grid.recognise(row, column)
        display = self.display
        return display.active.attrs[(row - 1) * self.width + column - 1] * display.mode.is_text

    @compilable
    def clear(self, everything: bool = False) -> None:
        """Blank the rows of VIEW PRINT if there are any, or else the screen, and go home."""
        if everything or not self.has_view:
            self.grid.clear(ROWS, ROWS)
            self.refresh_keys()
            self._blank(1, max(self.bottom, ROWS - 1))
            self.home()
        else:
            self.clear_rows()

    @compilable
    def clear_rows(self) -> None:
        """Blank the rows that scroll, and go home."""
        self._blank(self.top, self.bottom)
        self.home()

    @compilable
    def _blank(self, top: int, bottom: int) -> None:
        """Unlike scrolling, CLS keeps only the background colour."""
        self.grid.clear(top, bottom, bytes((self.grid.attribute()[0] & 0x70 | PLAIN,)))

    def set_view(self, rows: tuple[int, int] | None) -> None:
        """VIEW PRINT: the first and last row that scroll, or None for the usual ones."""
        if rows and not 1 <= rows[0] <= rows[1] <= ROWS - self.keys_shown:
            raise BasicError(Error.ILLEGAL_FUNCTION_CALL)
        self.has_view = rows is not None
        self.top, self.bottom = rows or (1, ROWS - 1)
        self.home()

    def set_mode(self, mode: Mode, active: int = 0, visible: int = 0) -> None:
        """Change the mode, which clears the screen."""
        keeps_view = self.display.adapter.is_lenient and self.bottom == ROWS
        self.set_view((1, ROWS) if keeps_view else None)
        self.grid.forget()
        self.display.set_mode(mode, active, visible)
        self.refresh_keys()

    def set_adapter(self, adapter: VideoAdapter, memory: int) -> None:
        """Another adapter, or more or less memory. A mode that no longer fits gives way to text."""
        if not self.display.set_adapter(adapter, memory):
            self.set_mode(self.display.find_mode(0, self.width) or adapter.modes[0])

    def choose_screen(self, number: int | None, active: int | None, visible: int | None) -> None:
        """SCREEN. The active page outlasts a change of mode. The EGA always resets its palette."""
        display = self.display
        mode = display.find_mode(display.mode.number if number is None else number, self.width)
        if active is None:
            is_gone = display.adapter.is_lenient and mode and display.active_number >= mode.pages
            active = 0 if is_gone else display.active_number
        visible = active if visible is None else visible
        if mode is None or max(active, visible) >= mode.pages:
            raise BasicError(Error.ILLEGAL_FUNCTION_CALL)
        if mode != display.mode:
            self.set_mode(mode, active, visible)
        display.select_pages(active, visible)
        if not display.adapter.shared_memory:
            reset_palette(display)

    def set_width(self, columns: int, rows: int | None = None) -> None:
        """WIDTH for the screen. A graphics mode gives way to one with that many columns."""
        display = self.display
        number = display.adapter.other_width.get((display.mode.number, columns), 0)
        mode = display.find_mode(number, columns)
        if rows not in (None, ROWS) or mode is None or mode.columns != columns:
            raise BasicError(Error.ILLEGAL_FUNCTION_CALL)
        if columns != self.width:
            before, colours = display.mode, (display.foreground, display.background)
            self.set_mode(mode)
            if (mode.is_text, mode.colours) == (before.is_text, before.colours):
                display.foreground, display.background = colours
                self.refresh_keys()

    def show_keys(self, shown: bool) -> None:
        """KEY ON and KEY OFF."""
        if shown and self.bottom == ROWS:
            raise BasicError(Error.ILLEGAL_FUNCTION_CALL)
        if shown != self.keys_shown:
            self.keys_shown = shown
            self.grid.clear(ROWS, ROWS)
            self.refresh_keys()

    @compilable
    def refresh_keys(self) -> None:
        """Draw the function key bar, if it is on."""
        if not self.keys_shown:
            return
        self.grid.clear(ROWS, ROWS)
        label = bytes((PLAIN,)) if self.display.background else _REVERSE
        for index in range(min(len(self.keyboard.macros), self.width // 8)):
            macro = self.keyboard.macros[index]
            self.grid.put(ROWS, 8 * index + 1, b"%d" % ((index + 1) % 10))
            self.grid.put(ROWS, 8 * index + 2, macro[:_KEY_LABEL].translate(_MACRO_GLYPHS), label)

    def list_keys(self) -> None:
        """KEY LIST."""
        for number, macro in enumerate(self.keyboard.macros, 1):
            self.write(b"F%d " % number)
            self.show_glyphs(macro.translate(_MACRO_GLYPHS))
            self.newline()

    def save(self) -> object:
        settings = self.top, self.bottom, self.has_view, self.keys_shown
        return settings, bytes(self.grid.links), bytes(self.grid.lengths), self.grid.scrolled

    def restore(self, state: Any) -> None:
        settings, self.grid.links[:], self.grid.lengths[:], self.grid.scrolled = state
        self.top, self.bottom, self.has_view, self.keys_shown = settings
