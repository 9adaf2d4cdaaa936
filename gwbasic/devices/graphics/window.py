"""WINDOW: the map between a program's own coordinates and pixels.

All of it is single-precision arithmetic in GW-BASIC's order, since a last bit can move a pixel.
"""

from typing import NamedTuple

from gwbasic.numbers.single import add, div, mul, sub, to_integer


class Axis(NamedTuple):
    """One direction of a window. Pixels are counted from the viewport's origin."""

    scale: float
    offset: float
    #: The sum of the window's two limits if the axis runs against the pixels, else None.
    mirror: float | None

    @classmethod
    def fit(cls, low: float, high: float, pixels: int, mirrored: bool) -> "Axis":
        scale = div(pixels - 1, sub(high, low))
        return cls(scale, -mul(low, scale), add(low, high) if mirrored else None)

    def to_pixel(self, value: float) -> int:
        if self.mirror is not None:
            value = sub(self.mirror, value)
        return to_integer(add(mul(value, self.scale), self.offset))

    def from_pixel(self, pixel: int) -> float:
        value = div(sub(pixel, self.offset), self.scale)
        return value if self.mirror is None else sub(self.mirror, value)


class Window(NamedTuple):
    """The limits that WINDOW was given, in ascending order."""

    x1: float
    y1: float
    x2: float
    y2: float
    #: Whether y grows upwards, as it does without the word SCREEN.
    upwards: bool

    def axes(self, width: int, height: int) -> tuple[Axis, Axis]:
        return (
            Axis.fit(self.x1, self.x2, width, False),
            Axis.fit(self.y1, self.y2, height, self.upwards),
        )
