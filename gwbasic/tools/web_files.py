"""Which of the user's files go into an exported page, and where they lie in it."""

import io
import os
import zipfile
from collections.abc import Iterator
from itertools import product
from pathlib import Path

from gwbasic.devices.disks.disk import HOME_DRIVE, Disk, is_archive, open_drive
from gwbasic.devices.disks.drives import Drive
from gwbasic.devices.disks.hostfiles import read_file
from gwbasic.devices.disks.links import real
from gwbasic.errors import BasicError, LoadError
from gwbasic.syntax.lines import Line
from gwbasic.syntax.source import read_source
from gwbasic.tools.web_needs import Needs, command_words

MOST_BYTES = 64 << 20

_PROGRAM_SUFFIXES = (".BAS", ".BAT")


class Cargo:
    """Drive X: is the folder X in the page, and the program's own is `own` unless it is on one."""

    def __init__(self, disk: Disk, mounts: dict[str, Path], page: Path) -> None:
        #: By their names in the page.
        self.files: dict[str, bytes] = {}
        #: For the user: each file's path on the host, and its size.
        self.taken: dict[Path, int] = {}
        #: Every listing that the program may come to run.
        self.listings: dict[Path, Needs] = {}
        self._disk, self._page = disk, real(page)
        self._stand_ins = {f"{letter}:".encode() for letter in "AB" if letter not in mounts}
        self._roots = {real(path): letter for letter, path in mounts.items()}
        if HOME_DRIVE not in mounts:
            self._roots.setdefault(real(Path.cwd()), HOME_DRIVE)

    def add_mount(self, letter: str, path: Path) -> str:
        """All that a drive holds. Gives its name in the page."""
        if is_archive(path):
            return self._add_archive(f"{letter}.zip", path)
        drive = Drive(path)
        self.files[f"{letter}/"] = b""
        for name, source in _walk(drive, drive.root):
            self._add(f"{letter}/{name}", source)
        return letter

    def add_program(self, path: Path) -> str:
        """A program with its settings and the files that it names. Gives its name in the page."""
        if is_archive(path):
            return self._add_archive(f"{HOME_DRIVE}/{path.stem}.zip", path)
        if path.name.startswith("."):
            raise LoadError(f"{path}: a page takes no file whose name starts with a dot")
        folder = real(path.absolute().parent)
        if not self._place(folder / path.name):
            self._roots[folder] = "own"
        name = self._place(folder / path.name)
        self._add(name, path)
        settings = path.with_suffix(".toml").name.lower()
        for beside in folder.iterdir():
            if beside.name.lower() == settings and _is_plain(beside, folder):
                self._add(self._place(beside), beside)
        self.follow(path)
        return name

    def follow(self, path: Path) -> None:
        """Take the files that a listing or a batch file names, and those that they name."""
        if real(path) in self.listings:
            return
        self.listings[real(path)] = needs = Needs(_lines_of(path))
        names = [(name, b"") for name, _ in needs.names()]
        names += [(name, b"BAS") for name, is_loaded in needs.names() if is_loaded]
        if path.suffix.upper() == ".BAT":
            names = list(product(command_words(read_file(path)), (b"BAS", b"BAT")))
        # On A: and B:, a copy that the user's own runs have changed would hide the original.
        names += [(name[2:], end) for name, end in names if name[:2].upper() in self._stand_ins]
        for name, extension in dict.fromkeys(names):
            try:
                found = self._disk.locate(name, extension)
            except BasicError:
                continue
            if os.path.isfile(found):
                if place := self._place(found):  # Else it is in an archive, which goes whole.
                    self._add(place, found)
                if found.suffix.upper() in _PROGRAM_SUFFIXES or extension:
                    self.follow(found)

    def _place(self, path: Path) -> str:
        for root, name in self._roots.items():
            if _is_shown(path, root):
                return f"{name}/{path.relative_to(root).as_posix()}"
        return ""

    def _add(self, name: str, source: Path) -> None:
        if source.is_dir():
            self.files[f"{name}/"] = b""
        elif real(source) != self._page:
            self._keep(name, source, read_file(source))

    def _add_archive(self, name: str, path: Path) -> str:
        """It is packed anew, with what the user has changed on it and without its dot files."""
        drive, packed = open_drive(path), io.BytesIO()
        with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
            for member, source in _walk(drive, drive.root):
                archive.write(source, member)
        self._keep(name, path, packed.getvalue())
        return name

    def _keep(self, name: str, source: Path, data: bytes) -> None:
        self.files[name], self.taken[real(source)] = data, len(data)
        if sum(self.taken.values()) > MOST_BYTES:
            raise LoadError(f"{source}: a page holds at most {MOST_BYTES >> 20} MB of files")


def _lines_of(path: Path) -> list[Line]:
    """Empty for what is no listing, such as a picture for BLOAD."""
    try:
        return list(read_source(path.name, read_file(path), forgiving=True).lines)
    except LoadError:
        return []


def _is_shown(path: Path, root: Path) -> bool:
    """Whether it lies in the folder, and neither is a dot file nor lies in one."""
    if not path.is_relative_to(root):
        return False
    return not any(part.startswith(".") for part in path.relative_to(root).parts)


def _is_plain(path: Path, root: Path) -> bool:
    """Whether it is a file, and no link to a dot file or out of the folder."""
    target = real(path)
    return target.is_file() and _is_shown(target, root)


def _walk(drive: Drive, folder: Path) -> Iterator[tuple[str, Path]]:
    """The files and folders that a program would see, by their names from the drive's root."""
    for name in sorted(drive.names(folder)):
        path = folder / name
        source = drive.source(path)
        is_folder = source.is_dir() and not source.is_symlink()
        if is_folder or any(_is_plain(source, root) for root in drive.folders):
            yield path.relative_to(drive.root).as_posix(), source
        if is_folder:
            yield from _walk(drive, path)
