"""The files that options name: wildcards, and outputs that would damage a listing."""

import contextlib
import filecmp
import fnmatch
import os
from collections.abc import Iterator
from pathlib import Path

from gwbasic.devices.disks.disk import is_archive
from gwbasic.errors import LoadError
from gwbasic.frontends.messages import tell
from gwbasic.session.finder import find_program, read_bytes
from gwbasic.session.keeping import KeptCopy
from gwbasic.syntax.source import read_source

#: Enough of a file to reach the listing in an article.
_SAMPLE = 1 << 16
#: A trace, and what LLIST printed, look like listings. They may be written again under these.
_LOG_SUFFIXES = ("", ".txt", ".log", ".out", ".prn", ".lst", ".trace")
#: Of those, the ones that people give to listings too.
_TEXT_SUFFIXES = ("", ".txt", ".lst")


def expand_wildcards(names: list[str]) -> list[str]:
    """Windows' shells leave this to the command. Letter case is ignored, as it is for a name."""
    return [match for name in names for match in _matches(name) or [name]]


def _matches(name: str) -> list[str]:
    if not ("*" in name or "?" in name) or os.path.lexists(name):
        return []
    import glob

    folder, pattern = os.path.split(name.replace("[", "[[]"))
    paths = sorted(glob.glob(os.path.join(folder, "*")))
    wanted = (p for p in paths if fnmatch.fnmatchcase(Path(p).name.upper(), pattern.upper()))
    return list(filter(os.path.isfile, wanted))


def endangered_listing(option: str, path: Path, program: str | None) -> Path | None:
    """The listing that an output would damage or hide, as when the option's value is forgotten."""
    if program and not os.path.exists(path):
        return None
    with contextlib.suppress(LoadError, OSError):
        # As a PROGRAM, the name may have any letter case, lack its .BAS or be a bundled one.
        found = find_program(path.name if path.parent == Path.cwd() else str(path))
        if _is_listing(option, found, program):
            return found
        if program and found.samefile(find_program(program)):
            return found
    return None


def _is_listing(option: str, path: Path, program: str | None) -> bool:
    if not (path.is_file() and path.stat().st_size):
        return False
    if path.suffix.lower() in (".bas", ".bat") or is_archive(path):
        return True
    data = read_bytes(path)
    source = read_source(path.name, data[:_SAMPLE], forgiving=True)
    if source.is_text and path.suffix.lower() in _LOG_SUFFIXES and b"\x1a" not in data:
        has_host_line_ends = b"\r" not in data.replace(os.linesep.encode(), b"")
        if option == "trace" and program and has_host_line_ends:
            return False
        if option == "printer" and b"\r\n" in data:
            return False
    return bool(source.lines)


def _is_trace(path: Path, program: str) -> bool:
    """By its name, or as it has a line twice, or only lines that the program has too."""
    source = read_source(path.name, read_bytes(path)[:_SAMPLE], forgiving=True)
    lines = {(line.number, line.text) for line in source.lines}
    if path.suffix.lower() not in _TEXT_SUFFIXES or len(lines) < len(source.lines):
        return True
    own = read_source(program, read_bytes(find_program(program)), forgiving=True)
    return not lines - {(line.number, line.text) for line in own.lines}


@contextlib.contextmanager
def keeping_replaced(option: str, output: Path, program: str) -> Iterator[None]:
    """Keep a copy of a listing, other than the program itself, that an output replaces."""
    copy = KeptCopy()
    try:
        with contextlib.suppress(LoadError):
            is_other = _is_listing("", output, None) and not output.samefile(find_program(program))
            if is_other and not (option == "trace" and _is_trace(output, program)):
                copy.write(output.read_bytes())
    except OSError as error:
        raise LoadError(f"cannot keep a copy of {output}: {error.strerror}") from None
    try:
        yield
    finally:
        with contextlib.suppress(OSError):
            if copy.path and filecmp.cmp(output, copy.path, shallow=False):
                copy.write(None)
        if copy.path:
            tell(f"what {output.name} held before is kept in {copy.path}")
