"""The light pen, which is the mouse, and the joysticks, which are gamepads.

Front ends call `move` and `press` at any time. The program sees their effect only through the
journal, when it looks.
"""

from typing import Any, NamedTuple, final

from gwbasic.devices.journal import Journal
from gwbasic.devices.video.display import Display
from gwbasic.support.marks import compilable

#: What listings expect of an axis: they test for under 10 and over 110, or divide by 50.
_CENTRE, _THROW = 64, 61


class _Touch(NamedTuple):
    position: tuple[int, int] = (0, 0)
    down: bool = False
    #: How often the pen has gone down, and where it last did.
    presses: int = 0
    pressed_at: tuple[int, int] = (0, 0)


class Pen:
    """Positions are pixels of the screen mode, as in the frame that `render` gives."""

    def __init__(self, display: Display, journal: Journal) -> None:
        self.display = display
        self.journal = journal
        self._touch = _Touch()
        self._presses_seen = 0

    def move(self, x: int, y: int) -> None:
        self._touch = self._touch._replace(position=(x, y))

    def press(self, down: bool) -> None:
        """The button has gone down, or up."""
        touch = self._touch
        if down and not touch.down:
            touch = touch._replace(presses=touch.presses + 1, pressed_at=touch.position)
        self._touch = touch._replace(down=down)

    def presses(self) -> int:
        """How often the pen has gone down."""
        return self.journal.read(lambda: self._touch, "pen").presses

    def read(self, number: int) -> int:
        """The value of PEN(number)."""
        touch = self.journal.read(lambda: self._touch, "pen")
        if number == 0:
            seen, self._presses_seen = self._presses_seen, touch.presses
            return -(touch.presses != seen)
        if number == 3:
            return -touch.down
        mode = self.display.mode
        x, y = touch.pressed_at if number in (1, 2, 6, 7) else touch.position
        x, y = min(max(x, 0), mode.width - 1), min(max(y, 0), mode.height - 1)
        if number in (1, 4):
            return x
        if number in (2, 5):
            return y // 2 if mode.is_text else y  # A pen knew text as 200 lines.
        return y // mode.cell_height + 1 if number in (6, 8) else x // 8 + 1

    def save(self) -> object:
        return self._presses_seen

    def restore(self, state: Any) -> None:
        self._presses_seen = state


@final
class Joystick:
    """Sticks 0 and 1 (A and B), each with axes 0 and 1 (x and y) and buttons 0 and 1.

    A stick that has never moved is not plugged in and reads 0, so a front end that finds a
    gamepad should centre it. Further sticks, axes and buttons are ignored.
    """

    __slots__ = ("journal", "reads", "_axes", "_down", "_presses", "_presses_seen")

    def __init__(self, journal: Journal) -> None:
        self.journal = journal
        #: How often the program has looked at a stick or a button.
        self.reads = 0
        self._axes: list[int] = [0] * 4
        # Triggers are in the order of STRIG: A1, B1, A2, B2.
        self._down: list[int] = [0] * 4
        self._presses: list[int] = [0] * 4
        self._presses_seen: list[int] = [0] * 4

    def move(self, stick: int, axis: int, position: float) -> None:
        """`position` runs from -1, left or up, to 1."""
        if stick in (0, 1) and axis in (0, 1):
            self._axes[2 * stick + axis] = _CENTRE + round(_THROW * min(max(position, -1), 1))

    def press(self, stick: int, button: int, down: bool) -> None:
        if stick in (0, 1) and button in (0, 1):
            trigger = 2 * button + stick
            self._presses[trigger] += down and not self._down[trigger]
            self._down[trigger] = int(down)

    @compilable
    def axis(self, number: int) -> int:
        """The value of STICK(number)."""
        return self._read(self._axes, number)

    @compilable
    def is_down(self, trigger: int) -> bool:
        return bool(self._read(self._down, trigger))

    @compilable
    def presses(self, trigger: int) -> int:
        """How often a trigger has gone down."""
        return self._read(self._presses, trigger)

    @compilable
    def _read(self, values: list[int], index: int) -> int:
        self.reads += 1
        if not self.journal.asks_world():
            return self._given(values, index)
        self.journal.note(value := values[index], "stick")
        return value

    def _given(self, values: list[int], index: int) -> int:
        return self.journal.read(lambda: values[index], "stick")

    @compilable
    def was_pressed(self, trigger: int) -> bool:
        """Whether a trigger has gone down since this was last asked."""
        seen, self._presses_seen[trigger] = self._presses_seen[trigger], self.presses(trigger)
        return self._presses_seen[trigger] != seen

    def save(self) -> object:
        return tuple(self._presses_seen)

    def restore(self, state: Any) -> None:
        self._presses_seen[:] = state
