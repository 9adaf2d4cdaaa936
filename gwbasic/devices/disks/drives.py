"""What stands behind a drive letter: a host's folder, or an overlay that leaves one unchanged."""

import os
from collections.abc import Callable
from pathlib import Path

from gwbasic.devices.disks.hostfiles import (
    drain,
    open_file,
    read_file,
    replace_file,
    require_writable,
    size_of,
)
from gwbasic.devices.disks.links import real
from gwbasic.devices.disks.name_index import NameIndex, visible_names
from gwbasic.errors import BasicError, Error

#: In an overlay's folder: this line, and then the path of each thing that has been deleted.
_DELETED, _DELETED_HEADING = ".deleted", "gwbasic deleted files, version 1"


class Drive:
    """A host's folder. Every path that is passed in lies under `root`."""

    def __init__(self, root: Path, index: NameIndex | None = None) -> None:
        self.root = real(root)
        #: The host's folders that it reaches.
        self.folders = [self.root]
        self._index = index or NameIndex()

    def source(self, path: Path) -> Path:
        """Where the host has it now."""
        return path

    def names(self, folder: Path) -> list[str]:
        return visible_names(folder)

    def find(self, folder: Path, name: str) -> str | None:
        """The host's spelling of a name, if the folder has it."""
        return self._index.find(folder, name)

    def prepare(self, path: Path, keep: bool) -> None:
        """Make ready to write to a path. `keep` says that what it holds is still needed."""

    def remove(self, path: Path) -> None:
        """Delete a file or an empty folder."""
        require_writable(path)
        if path.is_dir() and not path.is_symlink():
            path.rmdir()
        else:
            path.unlink()

    def rename(self, old: Path, new: Path) -> None:
        require_writable(old)
        require_writable(new)
        old.rename(new)


class Overlay(Drive):
    """Shows the folder `original`, and keeps every change in `root`, which is made when needed."""

    def __init__(self, original: Path, root: Path, keeper: object = None) -> None:
        """`keeper` is whatever must live for as long as `original` is needed."""
        super().__init__(root)
        self.original = real(original)
        self.folders.append(self.original)
        #: Called before each change.
        self.on_change: Callable[[], None] = lambda: None
        self._keeper = keeper
        #: Without letter case, since Windows and macOS find a file under any.
        self._deleted: set[str] = set()
        if os.path.isfile(record := self.root / _DELETED):
            self._deleted.update(os.fsdecode(read_file(record)).casefold().splitlines()[1:])

    def below(self, folder: Path) -> "Overlay":
        """The part of it that lies in one of the original's folders."""
        return Overlay(folder, self.root / folder.relative_to(self.original), self._keeper)

    def _key(self, path: Path) -> str:
        return path.relative_to(self.root).as_posix()

    def _underneath(self, path: Path) -> Path | None:
        """The original of a path, unless there is none or it has been deleted."""
        key = self._key(path)
        is_there = key.casefold() not in self._deleted and os.path.lexists(self.original / key)
        return self.original / key if is_there else None

    def source(self, path: Path) -> Path:
        return path if os.path.lexists(path) else self._underneath(path) or path

    def names(self, folder: Path) -> list[str]:
        layers = [layer for layer in (folder, self._underneath(folder)) if layer and layer.is_dir()]
        names = {name for layer in layers for name in visible_names(layer)}
        return [name for name in names if os.path.lexists(self.source(folder / name))]

    def find(self, folder: Path, name: str) -> str | None:
        for layer in (folder, self._underneath(folder)):
            if layer and layer.is_dir() and (found := self._index.find(layer, name)):
                return found
        return None

    def prepare(self, path: Path, keep: bool) -> None:
        source = self.source(path)
        require_writable(self.root)
        self.on_change()
        path.parent.mkdir(parents=True, exist_ok=True)
        if source != path and source.is_dir():
            path.mkdir()
        elif source != path and keep:
            replace_file(path, read_file(source))
            os.utime(path, (source.stat().st_mtime,) * 2)

    def remove(self, path: Path) -> None:
        if self.source(path).is_dir() and self.names(path):
            raise BasicError(Error.PATH_FILE_ACCESS_ERROR, "the folder is not empty")
        self.prepare(self.root / _DELETED, keep=False)
        if os.path.lexists(path):
            super().remove(path)
        if self._underneath(path):
            key = self._key(path).casefold()
            with open_file(self.root / _DELETED, os.O_WRONLY | os.O_CREAT | os.O_APPEND) as file:
                heading = "" if size_of(file) else f"{_DELETED_HEADING}\n"
                drain(file, bytearray(os.fsencode(f"{heading}{key}\n")))
            self._deleted.add(key)

    def rename(self, old: Path, new: Path) -> None:
        source = self.source(old)
        if new.is_relative_to(old) or source.is_symlink():
            raise BasicError(Error.PATH_FILE_ACCESS_ERROR)
        self.prepare(new, keep=False)
        if source.is_dir():
            new.mkdir()
            for name in self.names(old):
                self.rename(old / name, new / name)
        else:
            replace_file(new, read_file(source))
            os.utime(new, (source.stat().st_mtime,) * 2)
        self.remove(old)
