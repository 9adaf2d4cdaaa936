"""Rectangles of a picture that has a byte for each pixel, row after row."""

from typing import NamedTuple


class Area(NamedTuple):
    """Whole pixels of a frame."""

    left: int
    top: int
    width: int
    height: int

    @property
    def right(self) -> int:
        """The first column beyond it."""
        return self.left + self.width

    @property
    def bottom(self) -> int:
        return self.top + self.height

    def holds(self, x: float, y: float) -> bool:
        return self.left <= x < self.right and self.top <= y < self.bottom

    def joined(self, other: "Area | None") -> "Area":
        """The smallest area that holds both."""
        other = other or self
        left, top = min(self.left, other.left), min(self.top, other.top)
        right, bottom = max(self.right, other.right), max(self.bottom, other.bottom)
        return Area(left, top, right - left, bottom - top)


def used_columns(pixels: bytes, width: int) -> bytes:
    """A byte for each column of some rows of pixels, which is 0 if all of it is."""
    columns = 0
    for at in range(0, len(pixels), width):
        columns |= int.from_bytes(pixels[at : at + width])
    return columns.to_bytes(width)


def bounds(pixels: bytes, width: int) -> Area | None:
    """The smallest area that holds all that is drawn, if anything is."""
    top = (len(pixels) - len(pixels.lstrip(b"\0"))) // width
    if top * width == len(pixels):
        return None
    bottom = (len(pixels.rstrip(b"\0")) - 1) // width + 1
    marks = used_columns(pixels[top * width : bottom * width], width)
    left, right = width - len(marks.lstrip(b"\0")), len(marks.rstrip(b"\0"))
    return Area(left, top, right - left, bottom - top)


def crop(pixels: bytes, width: int, area: Area) -> list[bytes]:
    starts = range(area.top * width + area.left, area.bottom * width, width)
    return [pixels[at : at + area.width] for at in starts]
