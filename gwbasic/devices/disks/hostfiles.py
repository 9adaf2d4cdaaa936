"""The host's files, with its failures turned into BASIC's errors."""

import errno
import os
import re
import stat
import sys
from contextlib import suppress
from functools import cache
from io import FileIO
from pathlib import Path

from gwbasic.devices.disks.links import resolved
from gwbasic.errors import BasicError, Error
from gwbasic.support.installation import is_installed

#: The largest file that is read in sequence, since it is held in memory.
MAX_FILE_SIZE = 256 << 20

_ERRORS = {
    errno.ENOENT: Error.FILE_NOT_FOUND,
    errno.ENOTDIR: Error.PATH_NOT_FOUND,
    errno.ELOOP: Error.PATH_NOT_FOUND,
    errno.ENOSPC: Error.DISK_FULL,
    errno.EDQUOT: Error.DISK_FULL,
    errno.EFBIG: Error.DISK_FULL,
    errno.EROFS: Error.PERMISSION_DENIED,
    errno.EACCES: Error.PATH_FILE_ACCESS_ERROR,
    errno.EPERM: Error.PATH_FILE_ACCESS_ERROR,
    errno.EISDIR: Error.PATH_FILE_ACCESS_ERROR,
    errno.EEXIST: Error.PATH_FILE_ACCESS_ERROR,
    errno.ENOTEMPTY: Error.PATH_FILE_ACCESS_ERROR,
    errno.ENXIO: Error.PATH_FILE_ACCESS_ERROR,
    errno.ENAMETOOLONG: Error.BAD_FILE_NAME,
    errno.EMFILE: Error.TOO_MANY_FILES,
    errno.ENFILE: Error.TOO_MANY_FILES,
    errno.EXDEV: Error.RENAME_ACROSS_DISKS,
}
_DRAFT = re.compile(r"\.[0-9a-f]{12}\.tmp")
_NOT_PLAIN = "this is not a plain file"
# Without O_NONBLOCK, to open a FIFO would wait for ever.
_ALWAYS = getattr(os, "O_BINARY", 0) | getattr(os, "O_NONBLOCK", 0)


class basic_errors:
    """Raises any failure of the host as the nearest BASIC error. A generator would be slower."""

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: object, error: object, traceback: object) -> None:
        if error is None:
            return
        if isinstance(error, OSError):
            number = _ERRORS.get(error.errno or 0, Error.DEVICE_IO_ERROR)
            reason = _NOT_PLAIN if error.errno == errno.ENXIO else error.strerror
            raise BasicError(number, reason or "") from error
        if isinstance(error, UnicodeError):
            raise BasicError(Error.BAD_FILE_NAME, "the host cannot spell this name") from error


def require_writable(path: Path) -> None:
    """The product's own files are like a disk with its notch covered."""
    if is_installed(os.path.join(resolved(os.path.dirname(path)), path.name)):
        raise BasicError(Error.PERMISSION_DENIED, "gwbasic's own folder is read-only")


def open_file(path: Path, flags: int, *, is_real: bool = False) -> FileIO:
    """Open a plain file, unbuffered, with flags as for os.open. A real path has no links in it."""
    mode, name = "r+" if flags & os.O_RDWR else "w" if flags & os.O_WRONLY else "r", str(path)
    with basic_errors():
        is_change = mode != "r" or (flags & os.O_CREAT and not path.exists())
        if is_change and (not is_real or is_installed(name)) and not path.is_dir():
            require_writable(path)
        descriptor = os.open(name, flags | _ALWAYS, 0o666)
        if not stat.S_ISREG(os.fstat(descriptor).st_mode):
            os.close(descriptor)
            raise BasicError(Error.PATH_FILE_ACCESS_ERROR, _NOT_PLAIN)
        return FileIO(descriptor, mode)


def size_of(file: FileIO) -> int:
    with basic_errors():
        return os.fstat(file.fileno()).st_size


def read_file(path: Path) -> bytes:
    with basic_errors(), open_file(path, os.O_RDONLY) as file:
        if size_of(file) > MAX_FILE_SIZE:
            limit = f"{path.name} is larger than {MAX_FILE_SIZE >> 20} MB"
            raise BasicError(Error.OUT_OF_MEMORY, limit)
        return file.readall()


def drain(file: FileIO, pending: bytearray) -> None:
    """Write out a buffer. After an error it holds what is left, for another try."""
    with basic_errors():
        while pending:
            del pending[: file.write(pending)]


def replace_file(path: Path, data: bytes) -> None:
    """Write a whole file, so that a failure leaves the old one as it was."""
    draft = path.with_name(f".{os.urandom(6).hex()}.tmp")
    permissions = None
    with basic_errors():
        if path.exists():
            # Renaming alone would also replace a read-only file or a FIFO.
            open_file(path, os.O_WRONLY).close()
            permissions = stat.S_IMODE(path.stat().st_mode)
        _clear_drafts(path.parent)
        try:
            with open_file(draft, os.O_WRONLY | os.O_CREAT | os.O_EXCL) as file:
                _lock(file)
                drain(file, bytearray(data))
                os.fsync(file.fileno())
                if permissions is not None:
                    draft.chmod(permissions)
                if sys.platform == "win32":  # It renames no file that is open.
                    file.close()
                draft.replace(path)
        finally:
            with suppress(OSError):
                draft.unlink()


@cache
def _clear_drafts(folder: Path) -> None:
    """Remove what a process left when it was killed in `replace_file`."""
    with suppress(OSError):
        for name in filter(_DRAFT.fullmatch, os.listdir(folder)):
            with suppress(OSError, BasicError):
                with open_file(folder / name, os.O_RDONLY) as file:
                    is_abandoned = _lock(file)
                if is_abandoned:
                    (folder / name).unlink()


def _lock(file: FileIO) -> bool:
    """Mark a draft as in use, unless it is. Windows itself keeps an open file from deletion."""
    try:
        if sys.platform != "win32":
            import fcntl

            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except (OSError, ImportError):
        return False
    return True
