"""The lines that the user has changed in a program, and their way to its file.

A draft is outside time: going back in the run does not undo it.
"""

import os.path
from contextlib import suppress
from pathlib import Path

from gwbasic.debug.problem import Problem
from gwbasic.devices.disks.disk import Disk
from gwbasic.devices.disks.drives import Overlay
from gwbasic.devices.disks.hostfiles import basic_errors, replace_file
from gwbasic.devices.disks.links import real
from gwbasic.errors import BasicError, LoadError
from gwbasic.session.finder import read_bytes
from gwbasic.session.keeping import KeptCopy
from gwbasic.support.codepages import CodePage
from gwbasic.syntax import formats
from gwbasic.syntax.lines import Line, differences, merged
from gwbasic.syntax.patching import lines_of, patched, read_whole
from gwbasic.syntax.source import read_source


class Draft:
    def __init__(self, path: Path | None, lines: list[Line], page: CodePage) -> None:
        self._page = page
        #: The file that the program came from, and the one that `save` writes.
        self.path = self.target = path
        #: The whole listing, as the user wants it.
        self.lines = lines
        #: The changes that `path` does not have, by line number. A blank line is a deletion.
        self.ahead: dict[int, Line] = {}
        self.is_saved = True
        self.copy = KeptCopy()

    def change(self, changes: list[Line], in_file: bool) -> None:
        """`in_file` says that they have come from the file. Raises OSError if no copy is kept."""
        self.lines = merged(self.lines, changes)
        for line in changes:
            self.ahead[line.number] = line
            if in_file:
                del self.ahead[line.number]
        self.is_saved = not self.ahead or (self.is_saved and in_file)
        try:
            content = None if self.is_saved else self._content(self.target)
        except LoadError:
            content = formats.write(self.lines, formats.TEXT)
        self.copy.write(content)

    def save(self, disk: Disk, target: Path | None) -> Path:
        """The file that is written. Raises Problem."""
        if not (target := target or self.target):
            raise Problem("This listing has no file of its own: name one, as in `save MINE.BAS`")
        try:
            if os.path.isfile(target) and target != self.target:
                data = read_bytes(target)
                if data.strip() and not read_source(str(target), data, forgiving=True).lines:
                    raise LoadError(f"{target} is there already, and is no listing")
            content, target = self._content(target), _writable(disk, real(target))
            replace_file(target, content)
        except (BasicError, LoadError, OSError, ValueError) as error:
            cause = Problem.of(error)
            raise Problem(f"Not saved: {cause}. `save FILE` writes another file") from None
        if self.path and target == real(self.path):
            self.ahead.clear()
        self.target, self.is_saved = target, True
        with suppress(OSError):
            self.copy.write(None)
        return target

    def _content(self, target: Path | None) -> bytes:
        """Changes that others have made to the program's file meanwhile stay in it."""
        if self.path and self.path.is_file():
            return patched(str(self.path), read_bytes(self.path), self.ahead.values(), self._page)
        if target and target.is_file():
            data = read_bytes(target)
            there = lines_of(read_whole(str(target), data, self._page))
            return patched(str(target), data, differences(there, self.lines), self._page)
        return formats.write(self.lines, formats.TEXT)


def _writable(disk: Disk, path: Path) -> Path:
    """A listing on an archive's drive is saved where that drive keeps its changes."""
    drive = disk.drives.get(disk.drive)
    if isinstance(drive, Overlay) and path.is_relative_to(drive.original):
        path = drive.root / path.relative_to(drive.original)
        with basic_errors():
            drive.prepare(path, keep=False)
    return path
