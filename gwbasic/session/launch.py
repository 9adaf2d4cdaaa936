"""From what the user names to the listing to run, with its drives and folder set."""

import os
from contextlib import suppress
from pathlib import Path

from gwbasic.devices.disks.disk import HOME_DRIVE, Disk, is_archive, open_drive
from gwbasic.devices.disks.drives import Drive, Overlay
from gwbasic.devices.disks.links import real
from gwbasic.devices.input.keys import parse_keys
from gwbasic.devices.switches import parse_switches, split_switches
from gwbasic.dos.batch import Start, follow
from gwbasic.errors import BasicError, LoadError
from gwbasic.runtime.machine import Machine
from gwbasic.session.finder import find_program

#: Where several batch files start different listings, these names decide.
_USUAL_BATCHES = ("AUTOEXEC", "GO", "START", "RUN", "MENU")
_MOST_BATCHES = 50


def launch(machine: Machine, name: str | None, arguments: list[str], switches: str) -> Path | None:
    """The listing to load, or None for the prompt. Raises LoadError.

    `name` is a listing, a batch file or an archive, by a host's path or a DOS path.
    """
    devices = machine.devices
    words = [word.encode("cp437", "replace") for word in arguments]
    start = Start(None, "", {}) if name is None else _start(devices.disk, name, words)
    set_switches(machine, switches := start.switches + switches)
    if start.program:
        tail = (b"", start.program.stem.encode("cp437", "replace"), *start.arguments)
        devices.bus.command_tail = b" ".join(tail) + (" " * bool(switches) + switches).encode()
    devices.environment = tuple((start.environment | dict(devices.environment)).items())
    if name is not None and start.program is None:
        devices.keyboard.script.extendleft(reversed(list(parse_keys("FILES{Enter}"))))
    return start.program


def set_switches(machine: Machine, text: str) -> None:
    """Raises LoadError."""
    try:
        switches = parse_switches(text)
    except ValueError as error:
        raise LoadError(str(error)) from None
    machine.variables.strings.memory_size = switches.memory
    machine.devices.files.switches = switches
    machine.devices.double_functions = switches.double_functions


def _start(disk: Disk, name: str, arguments: list[bytes]) -> Start:
    try:
        path, switches = _find(disk, name), ""
    except LoadError:
        # Only now, since games/d may be a listing.
        name, switches = split_switches(name)
        if not switches:
            raise
        path = _find(disk, name)
    if is_archive(path):
        drive = open_drive(path)
        assert isinstance(drive, Overlay)
        start = _from_archive(disk, drive)
    elif path.suffix.upper() == ".BAT":
        start = _from_batch(disk, real(path), arguments)
    else:
        start = _from_listing(disk, path)._replace(arguments=tuple(arguments))
    return start._replace(switches=start.switches + switches)


def _from_listing(disk: Disk, path: Path) -> Start:
    """One that lies in a mounted archive starts on that drive, in its own folder."""
    for letter, drive in disk.drives.items():
        if isinstance(drive, Overlay) and (holder := _holder(drive, real(path))):
            disk.mount(letter, drive, real(path).parent.relative_to(holder).parts)
            disk.drive = letter
            break
    else:
        disk.program_folder = path.absolute().parent
    return Start(path, "", {})


def _find(disk: Disk, name: str) -> Path:
    try:
        return find_program(name)
    except LoadError as error:
        failure = error
    dos_name = name.encode("cp437", "replace")
    for extension in (b"BAS", b"BAT"):
        with suppress(BasicError):
            if (path := disk.locate(dos_name, extension)).is_file():
                return path
    raise LoadError(f"{failure}; {cure}") if (cure := disk.cure(dos_name)) else failure


def _holder(drive: Drive, path: Path) -> Path | None:
    """Which of a drive's folders a path lies in."""
    return next(filter(path.is_relative_to, drive.folders), None)


def _enter(disk: Disk, drive: Drive, folder: Path) -> None:
    """Make a drive C:, with one of its folders as the current one."""
    disk.mount(HOME_DRIVE, drive, folder.relative_to(_holder(drive, folder) or folder).parts)
    disk.drive = HOME_DRIVE


def _from_batch(disk: Disk, path: Path, arguments: list[bytes]) -> Start:
    """The root is the batch file's folder, or else that of the drive that it lies on."""
    holders = [drive for drive in disk.drives.values() if _holder(drive, path)][:1]
    if holders and isinstance(archive := holders[0], Overlay):
        folder = archive.original / path.parent.relative_to(_holder(archive, path) or path)
        roots: list[Drive] = [archive, archive.below(folder)]
    else:
        disk.program_folder = path.parent
        is_chosen = bool(holders) and holders[0].root != real(Path.cwd())
        roots = [*holders, Drive(path.parent)] if is_chosen else [Drive(path.parent), *holders]
    mounted, missing = dict(disk.drives), ""
    for root in roots:
        disk.drives = dict(mounted)
        _enter(disk, root, path.parent)
        try:
            start = follow(disk, disk.full_path(path.name.encode("cp437", "replace")), arguments)
        except BasicError as error:
            missing = missing or error.detail or str(error)
            continue
        if start is None:
            raise LoadError(f"{path.name} does not start GWBASIC or BASICA")
        return start
    cure = disk.cure(missing.encode("cp437", "replace"))
    raise LoadError(f"{path.name} needs {missing}, which is not there{'; ' * bool(cure)}{cure}")


def _from_archive(disk: Disk, drive: Overlay) -> Start:
    files = sorted(path for path in drive.original.rglob("*") if path.is_file())
    mounted = {**disk.drives, HOME_DRIVE: drive}

    def started_by(batch: Path) -> Start | None:
        disk.drives = dict(mounted)
        with suppress(LoadError):
            return _from_batch(disk, batch, [])
        return None

    batches = [path for path in files if path.suffix.upper() == ".BAT"][:_MOST_BATCHES]
    starts = {b: start.program for b in batches if (start := started_by(b)) and start.program}
    by_name = {batch.stem.upper(): batch for batch in reversed(starts)}
    chosen = [by_name[name] for name in _USUAL_BATCHES if name in by_name]
    if len(set(starts.values())) == 1:
        chosen += starts
    if chosen and (start := started_by(chosen[0])):
        return start
    disk.drives = mounted
    listings = [path for path in files if path.suffix.upper() == ".BAS"]
    folder = Path(os.path.commonpath([path.parent for path in listings or files] or [drive.root]))
    _enter(disk, drive, folder)
    if len(listings) != 1:
        return Start(None, "", {})
    edited = drive.root / listings[0].relative_to(drive.original)
    return Start(edited if edited.is_file() else listings[0], "", {})
