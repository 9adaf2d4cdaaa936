"""Which part of the screen is in view when it is magnified."""

from gwbasic.images.areas import Area

LARGEST_ZOOM = 20


class Viewport:
    """Positions are fractions of the view or of the screen, so they outlast a change of mode."""

    def __init__(self) -> None:
        self.reset()

    def reset(self) -> None:
        self.zoom = 1.0
        self._left = self._top = 0.0

    def zoom_at(self, x: float, y: float, factor: float) -> None:
        """Magnify, keeping in place what is at this point of the view."""
        left, top = self._left + x / self.zoom, self._top + y / self.zoom
        zoom = min(self.zoom * factor, LARGEST_ZOOM)
        self.zoom = zoom if zoom > 1.01 else 1
        self._left, self._top = left, top
        self.pan(-x, -y)

    def pan(self, right: float, down: float) -> None:
        """Move the view by fractions of its own size."""
        limit = 1 - 1 / self.zoom
        self._left = min(max(self._left + right / self.zoom, 0), limit)
        self._top = min(max(self._top + down / self.zoom, 0), limit)

    def area(self, width: int, height: int) -> Area:
        across, down = round(width / self.zoom), round(height / self.zoom)
        left = min(round(self._left * width), width - across)
        top = min(round(self._top * height), height - down)
        return Area(left, top, across, down)
