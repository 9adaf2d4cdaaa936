"""Clicks for a listing that has no mouse: they type the keys that walk its cursor there."""

from __future__ import annotations

from typing import NamedTuple

from gwbasic.devices.input.keys import IDLE, Key
from gwbasic.frontends.drawing import foreground
from gwbasic.images.areas import Area
from gwbasic.runtime.inspection import to_host
from gwbasic.runtime.machine import Machine

Point = tuple[int, int]

#: A cursor that is further off than this is not what the settings take it for.
_LONGEST_WALK = 2000


class ClickRule(NamedTuple):
    """The `[click]` table of a listing's settings."""

    #: The variables that hold the cursor's x and y.
    cursor: tuple[str, str]
    left: Key
    right: Key
    up: Key
    down: Key
    set: Key
    clear: Key | None = None
    lines: range = range(65530)
    area: Area | None = None
    #: The top left pixel of the cell at 0, 0, and the pixels from one cell to the next.
    origin: Point = (0, 0)
    step: Point = (1, 1)
    #: Where the cursor goes after a click, so that it does not hide the cell.
    park: Point | None = None

    def cell(self, pixel: Point) -> Point:
        (x, y), (left, top), (across, down) = pixel, self.origin, self.step
        return (x - left) // across, (y - top) // down

    def walk(self, start: Point, end: Point) -> list[Key]:
        across, down = end[0] - start[0], end[1] - start[1]
        sideways = [self.left] * -across + [self.right] * across
        return sideways + [self.up] * -down + [self.down] * down


class Stroke:
    """A press of the button, and the drag after it. The first cell says if it sets or clears."""

    def __init__(self, machine: Machine, rule: ClickRule) -> None:
        self._machine = machine
        self._rule = rule
        self._cells: set[Point] = set()
        self._key: Key | None = None

    def touch(self, pixel: Point) -> bool:
        """Queue a click on a pixel. False if the listing takes none there."""
        rule = self._rule
        if rule.area and not rule.area.holds(*pixel):
            return False
        if (cell := rule.cell(pixel)) not in self._cells:
            self._cells.add(cell)
            click = Click(*rule.set)
            click.stroke, click.cell = self, cell
            self._machine.devices.keyboard.typed.append(click)
        return True

    def keys_to(self, cell: Point) -> list[Key]:
        rule, variables = self._rule, self._machine.variables
        found = (variables.scalars.get(variables.full_name(name)) for name in rule.cursor)
        x, y = (round(float(to_host(v.kind, v.value))) if v else 0 for v in found)
        if abs(cell[0] - x) + abs(cell[1] - y) > _LONGEST_WALK:
            return [IDLE]
        self._key = self._key or (rule.clear if self._is_lit(cell) else None) or rule.set
        return [*rule.walk((x, y), cell), self._key, *rule.walk(cell, rule.park or cell)]

    def _is_lit(self, cell: Point) -> bool:
        display, rule = self._machine.devices.display, self._rule
        mode = display.mode
        x, y = (rule.origin[n] + cell[n] * rule.step[n] + rule.step[n] // 2 for n in (0, 1))
        if not Area(0, 0, mode.width, mode.height).holds(x, y):
            return False
        if mode.is_text:
            return (
                display.visible.chars[y // mode.cell_height * mode.columns + x // 8] not in b" \0"
            )
        return bool(foreground(display)[y * mode.width + x])


class Click(Key):
    """Holds a click's place among the typed keys, since those before it may move the cursor."""

    stroke: Stroke
    cell: Point

    def delivered(self, machine: Machine) -> Key:
        """The first of its keys. The others go to the head of the keyboard's queue."""
        keyboard = machine.devices.keyboard
        if any(key is self for key in keyboard.typed):
            return Key(*self)  # The program only peeks.
        first, *rest = self.stroke.keys_to(self.cell)
        keyboard.script.extend(rest)
        return first
