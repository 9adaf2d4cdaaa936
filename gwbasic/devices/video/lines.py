"""Logical lines on the screen: what the editor reads and changes."""

from gwbasic.devices.video.console import Console
from gwbasic.devices.video.grid import END, FEED, WRAP

Place = tuple[int, int]


class Lines:
    """The logical lines during one call of the editor.

    The answer to an INPUT is a field within its line: it starts after the prompt and grows with
    what is typed, and editing it leaves the rest of the line alone.
    """

    def __init__(self, console: Console, field: bool) -> None:
        self.console = console
        self.display = console.display
        self.grid = console.grid
        #: The first place of the field, and the place after its last. Row 0 is off the screen.
        self.start = self.end = self.cursor if field else (0, 0)

    @property
    def cursor(self) -> Place:
        return self.display.row, self.display.column

    @cursor.setter
    def cursor(self, place: Place) -> None:
        self.display.row, self.display.column = place

    def first_row(self, row: int) -> int:
        while row > self.console.top and self.grid.links[row - 1] != END:
            row -= 1
        return row

    def last_row(self, row: int) -> int:
        while row < self.console.bottom and self.grid.links[row] != END:
            row += 1
        return row

    def line_end(self) -> Place:
        """The place after the last character of the cursor's line."""
        last = self.last_row(self.display.row)
        return last, self.grid.lengths[last] + 1

    def bounds(self) -> tuple[Place, Place]:
        """The start and the end of the line, or of the field, that the cursor is in."""
        row = self.display.row
        first = self.first_row(row)
        start, end = (first, 1), self.line_end()
        if first <= self.start[0] <= row:
            start = self.start
        if row <= self.end[0] <= end[0]:
            end = min(end, self.end)
        return start, end

    def entered(self) -> bytes:
        """What Enter takes. Nothing beyond the end of a field counts, even on other lines."""
        start, end = self.bounds()
        return b"\n".join(self.read(start, min(end, self.end) if self.end[0] else end))

    def read(self, start: Place, end: Place) -> list[bytes]:
        """The text between two places, split at its line feeds."""
        parts = [b""]
        for row in range(start[0], end[0] + 1):
            column = start[1] if row == start[0] else 1
            stop = end[1] if row == end[0] else self.grid.lengths[row] + 1
            parts[-1] += self.grid.text(row, column, stop - column)
            if row < end[0] and self.grid.links[row] == FEED:
                parts.append(b"")
        return parts

    def rest(self) -> list[bytes]:
        """The text from the cursor on."""
        return self.read(self.cursor, self.bounds()[1])

    def follow_cursor(self) -> None:
        """Let the field grow to where the cursor is, if that is in its line."""
        row = self.display.row
        if row == self.start[0]:
            self.start = min(self.start, self.cursor)
        if self.first_row(row) <= self.end[0] <= row:
            self.end = max(self.end, self.cursor)

    def erase_rest(self) -> None:
        """Erase the line from the cursor on, past the end of a field too."""
        grid = self.grid
        row, column = self.cursor
        last = self.last_row(row)
        grid.put(row, column, b" " * (self.console.width + 1 - column))
        grid.links[row], grid.lengths[row] = END, column - 1
        if row <= self.end[0] <= last:
            # The last row of a field is blanked, where those before it are taken away.
            grid.clear(max(self.end[0], row + 1), last)
            last, self.end = self.end[0] - 1, self.cursor
        for _ in range(row, last):
            self.remove_row(row + 1)

    def insert(self, character: bytes) -> None:
        """Put a character at the cursor. All the rest of the line moves on, beyond a field too."""
        end = self.line_end()
        grows = self.cursor < self.end <= end
        first, *others = self.read(self.cursor, end)
        self._replace(end, [character + first, *others])
        if grows:
            row, column = self.end
            self.end = (row, column + 1) if column <= self.console.width else (row + 1, 2)

    def replace_rest(self, parts: list[bytes]) -> None:
        """Put other text in place of `rest()`."""
        old_end = self.bounds()[1]
        in_field = old_end[0] == self.end[0]
        end = self._replace(old_end, parts)
        if in_field:
            self.end = end

    def _replace(self, old_end: Place, parts: list[bytes]) -> Place:
        """Rewrite from the cursor to `old_end`, and return the new end. Rows below may move."""
        grid, width = self.grid, self.console.width
        row, column = self.cursor
        spare = old_end[0] - row
        pieces = _fold(parts, column, width)
        for index, (text, link) in enumerate(pieces):
            last = index == len(pieces) - 1
            stop = column + len(text)
            shared = spare == 0 and old_end[1] <= grid.lengths[row]
            old_stop = old_end[1] if shared else grid.lengths[row] + 1
            grid.put(row, column, text.ljust(old_stop - column))
            if not shared or not last:
                grid.lengths[row] = stop - 1
            else:
                grid.lengths[row] = max(grid.lengths[row], stop - 1)
            if last:
                break
            if spare > 0:
                spare -= 1
                grid.links[row] = link
            elif opened := self.open_row(row, link):
                row = opened - 1
                spare = -1
            else:
                break
            row, column = row + 1, 1
        if spare > 0:
            grid.links[row] = END
            # A row that was empty already stays where it is.
            for _ in range(spare - (old_end[1] == 1)):
                self.remove_row(row + 1)
        return row, stop

    def open_row(self, row: int, link: int) -> int:
        """Add a blank row to a line after `row`. Returns its number, or 0 if there is no room."""
        console, grid = self.console, self.grid
        if row < console.bottom:
            onward = grid.links[row]
            grid.scroll_down(row + 1, console.bottom)
            self._shift(row + 1, console.bottom, 1)
            grid.links[row + 1] = onward if row + 1 < console.bottom else END
        elif row == console.bottom and self.first_row(row) > console.top:
            grid.scroll_up(console.top, row)
            self._shift(console.top, row, -1)
            row -= 1
        else:
            return 0
        grid.links[row] = link
        return row + 1

    def remove_row(self, row: int) -> None:
        self.grid.scroll_up(row, self.console.bottom)
        self._shift(row + 1, self.console.bottom, -1)

    def _shift(self, top: int, bottom: int, step: int) -> None:
        self.start, self.end, self.cursor = (
            (row + step if top <= row <= bottom else row, column)
            for row, column in (self.start, self.end, self.cursor)
        )


def _fold(parts: list[bytes], column: int, width: int) -> list[tuple[bytes, int]]:
    """The rows that text takes from a column on, each with the way it ends."""
    rows = []
    for index, part in enumerate(parts):
        link = END if index == len(parts) - 1 else FEED
        # A line feed takes a cell of its own.
        while len(part) + (link == FEED) > width + 1 - column:
            rows.append((part[: width + 1 - column], WRAP))
            part, column = part[width + 1 - column :], 1
        rows.append((part, link))
        column = 1
    return rows
