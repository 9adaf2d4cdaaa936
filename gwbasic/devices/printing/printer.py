"""The line printer, whose paper is a text file."""

import os
from io import FileIO
from itertools import count
from pathlib import Path
from typing import final

from gwbasic.devices.disks.hostfiles import basic_errors, drain, require_writable
from gwbasic.devices.host import Host
from gwbasic.devices.printing.output import ENDLESS
from gwbasic.support.codepages import US
from gwbasic.support.marks import compilable

_LINES_A_PAGE = 66
_LONGEST_PAGE = 1 << 16
_BACKSPACE, _LF, _FORM_FEED, _CR, _SPACE = 8, 10, 12, 13, 32


@final
class Printer:
    """LPT1: as an Output. With no path, the paper is a new file in `folder`."""

    __slots__ = (
        *("path", "host", "folder", "codepage", "width", "column", "changes", "_after_return"),
        *("_lines", "_page", "_unwritten", "_paper"),
    )

    def __init__(self, path: Path | None, host: Host, folder: Path | None = None) -> None:
        self.path = path
        self.host = host
        self.folder = folder or Path()
        self.codepage = US
        self.width = 80
        self.column = 1
        #: Rises with everything that is printed.
        self.changes = 0
        self._after_return = False
        self._lines = 0
        self._page = bytearray()
        self._unwritten = bytearray()
        self._paper: FileIO | None = None

    @property
    def head(self) -> int:
        """LPOS, which is 1 again as soon as a line is full."""
        return 1 if self.column == self.width + 1 else self.column

    @compilable
    def write(self, text: bytes) -> None:
        self.send(text, self.width)

    @compilable
    def newline(self) -> None:
        self.write(b"\r")

    @compilable
    def send(self, text: bytes, width: int, feed: bool = True) -> None:
        """Print in lines of this width. With `feed`, each CR also moves the paper on."""
        self.changes += 1
        if self._paper is None:
            self._load_paper()
        page = self._page
        for index in range(len(text)):
            code = text[index]
            if code >= _SPACE:
                if self.column > width != ENDLESS:
                    self._return(feed)
                self.column = self.column % 256 + 1
                page += text[index : index + 1]
            elif code == _CR:
                self._return(feed)
            elif code != _LF or not self._after_return:
                page += text[index : index + 1]
                self._lines += _LINES_A_PAGE if code == _FORM_FEED else int(code == _LF)
                self.column -= code == _BACKSPACE and self.column > 1
            self._after_return = feed and code == _CR
        if self._lines >= _LINES_A_PAGE or len(page) > _LONGEST_PAGE:
            self.flush()

    @compilable
    def _return(self, feed: bool) -> None:
        self._page += b"\r\n" if feed else b"\r"
        self._lines += feed
        self.column = 1

    def _load_paper(self) -> None:
        with basic_errors():
            if self.path:
                self._paper = FileIO(self.path, "a")
                return
            taken = {name.upper() for name in os.listdir(self.folder)}
            names = (f"PRINT{number}.TXT" for number in count(1))
            path = self.folder / next(name for name in names if name not in taken)
            require_writable(path)
            self._paper = FileIO(path, "x")
        self.path = path
        self.host.notice(f"the printer's output goes to {path}")

    def flush(self) -> None:
        """Write out the page so far. What a full disk refuses is kept for the next try."""
        self._unwritten += self.codepage.decode(self._page).encode()
        self._page.clear()
        self._lines = 0
        if self._paper:
            drain(self._paper, self._unwritten)

    def close(self) -> None:
        """Write out the last page. Printing may go on later, in the same file."""
        try:
            self.flush()
        finally:
            if self._paper:
                paper, self._paper = self._paper, None
                with basic_errors():
                    paper.close()

    def save(self) -> object:
        return self.width, self.column

    def restore(self, state: tuple[int, int]) -> None:
        self.width, self.column = state
