"""What the graphics statements share: the viewport, the window and the last point."""

from array import array
from typing import Any, Final, final

from gwbasic.devices.graphics.window import Axis, World
from gwbasic.devices.video.display import Display
from gwbasic.errors import BasicError, Error
from gwbasic.numbers.kinds import wrap
from gwbasic.numbers.single import add, to_integer
from gwbasic.support.marks import compilable, pure, shortcut_for

#: Where within its pixel the last point lies, in 256ths. None is the middle.
Remainder = tuple[int, int] | None

_STATE = (
    *("width", "height", "max_attribute", "attribute", "scale", "angle"),
    *("has_view", "left", "top", "right", "bottom", "origin_x", "origin_y", "extent"),
    *("window", "axes", "x", "y", "remainder", "window_x", "window_y"),
)


@final
class Canvas:
    """The state of drawing. Coordinates are pixels of the whole screen unless said otherwise."""

    __slots__ = ("display", "plain_left", "table", *_STATE)

    #: The attributes that native code reads from `table`, as plain words.
    TABLE = "width", "max_attribute", "plain_left", "top", "right", "bottom"

    #: Both are 0 in text modes, where the viewport is empty.
    width: int
    height: int
    max_attribute: int
    attribute: int
    left: int
    top: int
    right: int
    bottom: int
    origin_x: int
    origin_y: int

    def __init__(self, display: Display) -> None:
        self.display: Final[Display] = display
        self.table = array("q", [0]) * len(self.TABLE)
        #: The last point.
        self.x = self.y = 0
        #: Only DRAW's turned moves leave one. Whatever else sets the last point clears it.
        self.remainder: Remainder = None
        #: The last point in the window's coordinates, which DRAW leaves behind as it moves.
        self.window_x = self.window_y = 0.0
        self.window: World | None = None
        #: The window fitted to the viewport.
        self.axes: tuple[Axis, Axis] | None = None
        self.reset()
        display.on_mode_change.append(self.reset)

    def reset(self) -> None:
        """Start afresh, as a new mode, RUN and CLEAR do."""
        mode = self.display.mode
        self.width, self.height = (0, 0) if mode.is_text else (mode.width, mode.height)
        self.max_attribute = mode.colours - 1
        #: What was last drawn with, and so what DRAW goes on with.
        self.attribute = self.display.foreground
        self.window = None
        self.set_view(None)

    @property
    @pure
    def aspect(self) -> int:
        return self.display.mode.aspect

    @pure
    def require_graphics(self) -> None:
        if not self.width:
            raise BasicError(Error.ILLEGAL_FUNCTION_CALL, "graphics need a SCREEN other than 0")

    def set_view(self, box: tuple[int, int, int, int] | None, relative: bool = True) -> None:
        """Clip to left, top, right and bottom. A relative viewport also moves the origin."""
        screen = (0, 0, self.width - 1, self.height - 1)
        #: Whether VIEW has set a viewport.
        self.has_view: bool = box is not None
        self.left, self.top, self.right, self.bottom = box or screen
        left, top, right, bottom = box if box and relative else screen
        self.origin_x, self.origin_y = left, top
        #: The size of the area that the window is fitted to.
        self.extent: tuple[int, int] = right - left + 1, bottom - top + 1
        self.set_window(self.window)
        self.home()

    def set_window(self, window: World | None) -> None:
        self.axes = window.axes(*self.extent) if window else None
        self.window = window
        self._fill_table()
        self._follow_in_window()

    def _fill_table(self) -> None:
        is_plain = not (self.window or self.origin_x or self.origin_y)
        #: `left` if a program's coordinates are simply pixels of the screen, and else `right`.
        self.plain_left = self.left if is_plain else self.right
        self.table[:] = array("q", [getattr(self, name) for name in self.TABLE])

    @compilable
    def home(self) -> None:
        """Centre the last point and forget DRAW's scale and angle, as CLS does."""
        #: In quarters. Zero is no scaling.
        self.scale = 0
        #: In degrees, anticlockwise.
        self.angle = 0
        self.remainder = None
        if self.width:
            self.x = self.origin_x + self.extent[0] // 2
            self.y = self.origin_y + self.extent[1] // 2
            self._follow_in_window()

    @compilable
    def _follow_in_window(self) -> None:
        if self.axes:
            self.window_x = self.axes[0].from_pixel(self.x - self.origin_x)
            self.window_y = self.axes[1].from_pixel(self.y - self.origin_y)

    @compilable
    def clear(self) -> None:
        """CLS: blank the viewport, which is the whole screen unless `has_view`, and go home."""
        self.fill(self.left, self.top, self.right, self.bottom, 0)
        self.home()

    @compilable
    def fill(self, left: int, top: int, right: int, bottom: int, attribute: int) -> None:
        """Fill a box that lies on the screen."""
        columns, rows = right - left + 1, bottom - top + 1
        self.display.work.filled_rows += rows
        self.display.work.filled_pixels += rows * columns
        self._fill_quickly(top * self.width + left, columns, rows, attribute)

    @compilable
    def fill_rows(self, first: int, columns: int, rows: int, attribute: int) -> None:
        pixels, ink = self.display.active.pixels, bytes((attribute,)) * columns
        for _ in range(rows):
            pixels[first : first + columns] = ink
            first += self.width

    @shortcut_for(fill_rows)
    def _fill_quickly(self, first: int, columns: int, rows: int, attribute: int) -> None:
        pixels, width = self.display.active.pixels, self.width
        ink = bytearray((attribute,))
        if columns == width:
            pixels[first : first + rows * width] = ink * (rows * width)
        elif columns * 4 < rows:
            ink *= rows
            for start in range(first, first + columns):
                pixels[start : start + rows * width : width] = ink
        else:
            ink *= columns
            for start in range(first, first + rows * width, width):
                pixels[start : start + columns] = ink

    @pure
    def locate(self, x: float, y: float) -> tuple[int, int]:
        """The pixel that a program means by (x, y)."""
        if self.axes:
            column, row = self.axes[0].to_pixel(x), self.axes[1].to_pixel(y)
        else:
            column, row = to_integer(x), to_integer(y)
        column, row = column + self.origin_x, row + self.origin_y
        return (column, row) if column <= 0x7FFF and row <= 0x7FFF else (wrap(column), wrap(row))

    @compilable
    def move(self, x: float, y: float, step: bool = False) -> tuple[int, int]:
        """Make a program's (x, y) or STEP(x, y) the last point, and return its pixel."""
        self.remainder = None
        if self.axes:
            if step:
                x, y = add(self.window_x, x), add(self.window_y, y)
            self.window_x, self.window_y = x, y
        elif step:
            self.x, self.y = wrap(self.x + to_integer(x)), wrap(self.y + to_integer(y))
            return self.x, self.y
        self.x, self.y = point = self.locate(x, y)
        return point

    @compilable
    def use(self, colour: int) -> int:
        """Draw with a colour from now on, and return its attribute."""
        self.attribute = colour if colour < self.max_attribute else self.max_attribute
        return self.attribute

    @pure
    def contains(self, x: int, y: int) -> bool:
        return self.left <= x <= self.right and self.top <= y <= self.bottom

    @compilable
    def plot(self, x: int, y: int) -> None:
        if self.contains(x, y):
            self.display.active.pixels[y * self.width + x] = self.attribute

    @compilable
    def plot_in(self, x: int, y: int, colour: int) -> None:
        self.use(colour)
        self.plot(x, y)

    @pure
    def read(self, x: int, y: int) -> int:
        """A pixel's attribute, or -1 outside the viewport."""
        return self.display.active.pixels[y * self.width + x] if self.contains(x, y) else -1

    def save(self) -> object:
        return [getattr(self, name) for name in _STATE]

    def restore(self, state: Any) -> None:
        for name, value in zip(_STATE, state, strict=True):
            setattr(self, name, value)
        self._fill_table()
