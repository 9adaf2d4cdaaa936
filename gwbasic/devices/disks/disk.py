"""Drives and folders: DOS paths on the host, confined to the folders that a program may reach."""

import os
import re
import zlib
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from datetime import datetime
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from gwbasic.devices.disks import dosnames
from gwbasic.devices.disks.drives import Drive, Overlay
from gwbasic.devices.disks.hostfiles import basic_errors, read_file, replace_file, require_writable
from gwbasic.devices.disks.links import real
from gwbasic.devices.disks.name_index import NameIndex
from gwbasic.errors import BasicError, Error
from gwbasic.support.caches import data_folder

HOME_DRIVE = "C"
_EARLIEST, _LATEST = datetime(1980, 1, 1), datetime(2099, 12, 31)
_FLOPPY_DRIVES = ("A", "B")
_SHORTENED = re.compile(r"~[0-9]+(\.|$)")
_ARCHIVES = (".zip", ".img", ".ima", ".dsk", ".vfd", ".flp", ".360", ".720")


class FolderEntry(NamedTuple):
    """A file or folder under its 8.3 name."""

    name: str
    path: Path
    is_folder: bool

    def details(self) -> tuple[int, datetime]:
        """Its size, and when it was written, within the years that DOS can show."""
        try:
            status = self.path.stat()
            written = min(max(datetime.fromtimestamp(status.st_mtime), _EARLIEST), _LATEST)
        except (OSError, ValueError, OverflowError):
            return 0, _EARLIEST
        return 0 if self.is_folder else status.st_size, written


class _Route(NamedTuple):
    """A DOS path taken apart: the folders from the drive's root, and the last part as written."""

    drive: str
    folders: tuple[str, ...]
    last: str


class _Location:
    def __init__(self, drive: Drive, path: Path) -> None:
        self.drive, self.path, self.source = drive, path, drive.source(path)
        #: Where the host's links lead.
        self.target = real(self.source)


@lru_cache
def _spelled(path: str) -> str:
    """So that it starts with the text of each folder that it is in."""
    return os.path.normcase(path).rstrip(os.sep) + os.sep


@lru_cache
def _candidates(folder: Path, name: str, default_extension: str) -> tuple[Path, str]:
    """The path as it is written, and the name that a new file would get."""
    extension = "" if "." in name else default_extension
    name = dosnames.tidy(name)
    return folder / (f"{name}.{extension}" if extension else name), dosnames.stored(name, extension)


@lru_cache
def _require_file_name(name: bytes) -> None:
    if dosnames.is_device(name):
        raise BasicError(Error.BAD_FILE_MODE, "only a disk file will do here")
    if b":" in dosnames.checked(name)[2 * name[:1].isalpha() :]:
        raise BasicError(Error.BAD_FILE_NUMBER, "this is not the name of a file or a device")


@lru_cache
def _parts(name: bytes, to_folder: bool) -> tuple[str, tuple[str, ...], str]:
    """Its drive if any, its folders, of which an empty first one is the root, and its last part."""
    text, drive = name.decode("cp437").replace("/", "\\").strip(" "), ""
    if not text.partition("\0")[0]:
        raise BasicError(Error.PATH_NOT_FOUND if name else Error.BAD_FILE_NAME)
    if dosnames.is_device(name):
        raise BasicError(Error.PATH_NOT_FOUND if to_folder else Error.DEVICE_UNAVAILABLE)
    if text[1:2] == ":":
        drive, text = text[0].upper(), text[2:]
    parts = text.split("\\") if text else ["."]
    last = "" if to_folder or parts[-1] in (".", "..") else parts.pop()
    return drive, tuple(parts), last


def is_archive(path: Path) -> bool:
    return path.suffix.lower() in _ARCHIVES and os.path.isfile(path)


def open_drive(path: Path) -> Drive:
    """A folder, a .zip file or a floppy image. Raises LoadError."""
    if not is_archive(path):
        return Drive(path)
    from gwbasic.devices.disks.archives import open_archive

    return open_archive(path)


@contextmanager
def _no_path_is_no_file(name: bytes) -> Iterator[None]:
    """FILES and KILL do not tell a missing folder from a missing file.

    A path from the root may be meant for the host, and is refused as one.
    """
    try:
        yield
    except BasicError as error:
        is_absolute = name[:1] in b"/\\" or os.path.isabs(name.decode("cp437"))
        if error.number == Error.PATH_NOT_FOUND and not is_absolute:
            raise BasicError(Error.FILE_NOT_FOUND) from None
        raise


class Disk:
    """Drive C: is the home folder, and each mount is one more drive."""

    def __init__(
        self, mounts: Mapping[str, Path | Drive], home: Path, program_folder: Path | None
    ) -> None:
        #: Where a file is looked for when drive C: does not have it.
        self._program_drives: dict[Path, Drive] = {}
        self.program_folder = program_folder
        #: The files that are open, which must not be replaced, renamed or deleted.
        self.in_use: list[Path] = []
        #: Rises with every use of the host's files.
        self.changes = 0
        #: The drive of a name that gives none.
        self.drive = HOME_DRIVE
        #: Tells the user one line. No line is told twice.
        self.notice: Callable[[str], None] = lambda text: None
        self.before_looking: Callable[[], None] = lambda: None
        self.drives: dict[str, Drive] = {}
        self._current: dict[str, tuple[str, ...]] = {}
        self._told: set[str] = set()
        self._index = NameIndex()
        for letter, place in {HOME_DRIVE: home, **mounts}.items():
            self.mount(letter[0].upper(), place if isinstance(place, Drive) else open_drive(place))

    def mount(self, letter: str, drive: Drive, current: tuple[str, ...] = ()) -> None:
        self.drives[letter], self._current[letter] = drive, current
        if isinstance(drive, Overlay):
            kept = f"the archive stays as it is; changes are kept in {drive.root}"
            drive.on_change = lambda: self._tell("changes", kept)

    def _tell(self, topic: str, text: str) -> None:
        if topic not in self._told:
            self._told.add(topic)
            self.notice(text)

    def _insert_floppies(self) -> None:
        """Listings expect their own disk in A: or B:, and may take it for one to erase."""
        home = self.drives[HOME_DRIVE]
        letters = [letter for letter in _FLOPPY_DRIVES if letter not in self.drives]
        if isinstance(home, Overlay):
            for letter in letters:
                self.mount(letter, home, self._current[HOME_DRIVE])
            return
        folder = real(self.program_folder or home.root)
        kept = data_folder() / "drives" / f"{folder.name}-{zlib.crc32(bytes(folder)):08x}"
        for letter in letters:
            self.drives[letter], self._current[letter] = Overlay(folder, kept / letter), ()
        self.notice(
            f"{' and '.join(f'{letter}:' for letter in letters)} not mounted, so the program's "
            f"folder is shown there; changes are kept in {kept}"
        )

    def _route(self, name: bytes, to_folder: bool = False) -> _Route:
        self.changes += 1
        self.before_looking()
        drive, parts, last = _parts(name, to_folder)
        drive = drive or self.drive
        if drive in _FLOPPY_DRIVES and drive not in self.drives:
            self._insert_floppies()
        if drive not in self.drives:
            hint = f"there is no drive {drive}: (--mount {drive}=FOLDER adds it)"
            raise BasicError(Error.PATH_NOT_FOUND, hint)
        folders = [] if parts[:1] == ("",) else list(self._current[drive])
        for part in parts:
            if part == "..":
                if not folders:
                    raise BasicError(Error.PATH_NOT_FOUND, "a program cannot leave its folder")
                folders.pop()
            elif part not in ("", "."):
                folders.append(part)
        return _Route(drive, tuple(folders), last)

    def _child(self, drive: Drive, folder: Path, name: str, default_extension: str = "") -> Path:
        """The host's file for one name in a folder; if there is none, the one to create."""
        path, stored = _candidates(folder, name, default_extension)
        if os.path.lexists(drive.source(path)):
            return path
        found = drive.find(folder, path.name) or drive.find(folder, stored)
        if not found and _SHORTENED.search(stored):
            found = dosnames.short_names(drive.names(folder)).get(stored)
        return folder / (found or stored)

    def _program_drive(self, folder: Path) -> Drive:
        if folder not in self._program_drives:
            self._program_drives[folder] = Drive(folder, self._index)
        return self._program_drives[folder]

    def _reachable(self, place: _Location) -> bool:
        """Whether it leads to one of the program's folders, and to no dot file there."""
        text, drives = _spelled(str(place.target)), [*self.drives.values()]
        if self.program_folder:
            drives.append(self._program_drive(self.program_folder))
        for drive in drives:
            for folder in drive.folders:
                root = _spelled(str(folder))
                if text.startswith(root) and f"{os.sep}." not in text[len(root) - 1 :]:
                    return True
        return False

    def _confined(self, drive: Drive, path: Path) -> _Location:
        if not self._reachable(place := _Location(drive, path)):
            cause = "a link leads to a dot file, or out of the program's folders"
            raise BasicError(Error.PERMISSION_DENIED, cause)
        return place

    def _folder(self, drive: Drive, route: _Route) -> Path:
        folder = drive.root
        for part in route.folders:
            try:
                folder = self._child(drive, folder, part)
            except BasicError:
                raise BasicError(Error.PATH_NOT_FOUND) from None
            if not self._confined(drive, folder).source.is_dir():
                raise BasicError(Error.PATH_NOT_FOUND)
        return folder

    def _find(self, route: _Route, extension: str = "", drive: Drive | None = None) -> _Location:
        drive = drive or self.drives[route.drive]
        with basic_errors():
            path = self._child(drive, self._folder(drive, route), route.last, extension)
            return self._confined(drive, path)

    def _search(self, route: _Route, extension: str = "") -> _Location:
        """As _find, but what is missing on drive C: may be in the program's own folder."""
        if self.program_folder and route.drive == HOME_DRIVE:
            for drive in (None, self._program_drive(self.program_folder)):
                try:
                    if os.path.exists((place := self._find(route, extension, drive)).source):
                        return place
                except BasicError as error:
                    if error.number == Error.PERMISSION_DENIED:
                        raise
        return self._find(route, extension)

    def cure(self, name: bytes) -> str:
        """The --mount under which a path from the root would be found, or nothing."""
        letter, colon, path = name.decode("cp437").replace("/", "\\").strip(" ").rpartition(":")
        letter = letter.upper() if colon else self.drive
        folders = path.split("\\")[:-1]
        if len(folders) < 2 or folders[0] or len(letter) != 1:
            return ""
        start = real(self.program_folder or self.drives[HOME_DRIVE].root)
        for root in (start, *start.parents)[:-1]:
            drive, folder = Drive(root), root
            with suppress(BasicError, OSError):
                for part in folders[1:]:
                    folder = self._child(drive, folder, part)
                if folder.is_dir() and root != self.drives.get(letter, Drive(folder)).root:
                    return f"{path} is to be found under {root}: try --mount {letter}={root}"
        return ""

    def _suggest_mount(self, name: bytes, error: BasicError) -> None:
        """As a notice, because a program that traps the error would hide its detail."""
        if error.number == Error.PATH_NOT_FOUND and (cure := self.cure(name)):
            self._tell("mount", cure)

    @contextmanager
    def _suggesting_mount(self, name: bytes) -> Iterator[None]:
        try:
            yield
        except BasicError as error:
            self._suggest_mount(name, error)
            raise

    def locate(
        self,
        name: bytes,
        default_extension: bytes = b"",
        *,
        new: bool = False,
        to_change: bool = False,
    ) -> Path:
        """The host's path for a file, which need not exist.

        `new` is for writing it afresh, and keeps to the drive named. `to_change` is for any other
        writing.
        """
        _require_file_name(name)
        find = self._find if new else self._search
        try:  # It is quicker than `with`.
            place = find(self._route(name), default_extension.decode())
        except BasicError as error:
            self._suggest_mount(name, error)
            raise
        if new:
            self.require_closed(place.target)
        if not new and not to_change:
            return place.target
        with basic_errors():
            place.drive.prepare(place.path, keep=not new)
        return place.target if place.source == place.path else real(place.path)

    def read(self, name: bytes, default_extension: bytes = b"BAS") -> bytes:
        """A whole file."""
        return read_file(self.locate(name, default_extension))

    def write(self, name: bytes, data: bytes, default_extension: bytes = b"BAS") -> None:
        """Create or replace a whole file. It is never left half written."""
        replace_file(self.locate(name, default_extension, new=True), data)

    def require_closed(self, path: Path) -> None:
        """For a path without links."""
        if path in self.in_use:
            raise BasicError(Error.FILE_ALREADY_OPEN)

    def current_folder(self, name: bytes) -> bytes:
        """The DOS path of the current folder on the drive that this name is on."""
        return self.full_path(self._route(name).drive.encode() + b":.")

    def full_path(self, name: bytes) -> bytes:
        """A name with its drive and all its folders."""
        drive, folders, last = self._route(name)
        return (f"{drive}:\\" + "\\".join(filter(None, (*folders, last)))).encode("cp437").upper()

    def choose_drive(self, letter: bytes) -> None:
        self.drive = self._route(letter + b":").drive

    def _matches(self, pattern: bytes) -> dict[str, _Location]:
        """By 8.3 name. The name `.` stands for the folder itself."""
        route = self._route(pattern)
        drive = self.drives[route.drive]
        with basic_errors(), _no_path_is_no_file(pattern), self._suggesting_mount(pattern):
            folder = self._folder(drive, route)
            wanted = route.last or "*.*"
            if not dosnames.has_wildcard(wanted):
                wanted = self._child(drive, folder, wanted).name
            # The long name decides, so that *.BAS does not take in NOTES.BASIC.
            found = {
                short: place
                for short, name in dosnames.short_names(drive.names(folder)).items()
                if dosnames.matches(wanted, name)
                and self._reachable(place := _Location(drive, folder / name))
            }
        if dosnames.matches(wanted, ""):
            found["."] = found[".."] = _Location(drive, folder)
        return found

    def entries(self, pattern: bytes) -> list[FolderEntry]:
        """What matches a name with wildcards: folders first, and at least one thing."""
        found = [
            FolderEntry(name, place.source, os.path.isdir(place.source))
            for name, place in self._matches(pattern).items()
        ]
        if not found:
            raise BasicError(Error.FILE_NOT_FOUND)
        return sorted(found, key=lambda e: (not e.is_folder, e.name[0] != ".", e.name))

    def free_space(self, name: bytes) -> int:
        """How many bytes are free on the drive that this name is on."""
        import shutil

        letter = self._route(name).drive
        with basic_errors():
            return shutil.disk_usage(self.drives[letter].folders[-1]).free

    def delete(self, pattern: bytes) -> None:
        """KILL."""
        route = self._route(pattern)
        if dosnames.has_wildcard(route.last):
            places = list(self._matches(pattern).values())
        else:
            with _no_path_is_no_file(pattern):
                places = [self._search(route)]
        places = [place for place in places if os.path.isfile(place.source)]
        if not places:
            raise BasicError(Error.FILE_NOT_FOUND)
        for place in places:
            self.require_closed(place.target)
        with basic_errors():
            for place in places:
                place.drive.remove(place.path)

    def existing(self, name: bytes) -> _Location:
        """The file or folder that NAME is to rename."""
        place = self._search(self._route(name))
        if not os.path.exists(place.source):
            raise BasicError(Error.FILE_NOT_FOUND)
        self.require_closed(place.target)
        return place

    def rename(self, old: bytes, new: bytes) -> None:
        """NAME."""
        place, route = self.existing(old), self._route(new)
        if route.drive != self._route(old).drive:
            raise BasicError(Error.RENAME_ACROSS_DISKS)
        target = self._find(route)
        if os.path.lexists(target.source):
            raise BasicError(Error.FILE_ALREADY_EXISTS)
        if os.path.isdir(place.source):
            self._require_idle(place)
        with basic_errors():
            place.drive.rename(place.path, target.path)

    def _named_folder(self, route: _Route) -> _Location:
        drive = self.drives[route.drive]
        with basic_errors():
            return _Location(drive, self._folder(drive, route))

    def change_folder(self, name: bytes) -> None:
        """CHDIR."""
        with self._suggesting_mount(name + b"\\"):
            route = self._route(name, to_folder=True)
            self._named_folder(route)
        self._current[route.drive] = route.folders

    def is_folder(self, name: bytes) -> bool:
        try:
            return bool(self._named_folder(self._route(name, to_folder=True)))
        except BasicError:
            return False

    def make_folder(self, name: bytes) -> None:
        """MKDIR."""
        place = None if dosnames.is_device(name) else self._find(self._route(name))
        if place is None or os.path.isfile(place.source):
            raise BasicError(Error.PATH_NOT_FOUND, "the name is that of a file or a device")
        if os.path.lexists(place.source):
            raise BasicError(Error.PATH_FILE_ACCESS_ERROR, "the name is taken")
        require_writable(place.path)
        with basic_errors():
            place.drive.prepare(place.path, keep=False)
            place.path.mkdir()

    def remove_folder(self, name: bytes) -> None:
        """RMDIR."""
        place = self._named_folder(self._route(name, to_folder=True))
        self._require_idle(place)
        if place.source.is_symlink():
            raise BasicError(Error.PATH_NOT_FOUND, "this is a link to a folder")
        with basic_errors():
            place.drive.remove(place.path)

    def _require_idle(self, folder: _Location) -> None:
        """A folder stays while it holds an open file or a drive's current folder."""
        routes = [_Route(letter, self._current[letter], "") for letter in self.drives]
        current = [self._named_folder(route).path for route in routes]
        for path in current + self.in_use:
            if any(real(path).is_relative_to(real(own)) for own in (folder.path, folder.source)):
                raise BasicError(Error.PATH_FILE_ACCESS_ERROR, "the folder is in use")
