"""What DOS allows when one file is open under several numbers."""

from typing import final

from gwbasic.devices.files.base import File
from gwbasic.errors import BasicError, Error

_WHOLE_FILE = range(1 << 48)


def _overlap(a: range, b: range) -> bool:
    return a.start < b.stop and b.start < a.stop


@final
class Sharing:
    """The terms on which each disk file is open, and the parts that are locked."""

    __slots__ = ("_terms", "_locks", "is_contested")

    def __init__(self) -> None:
        self._terms: dict[File, tuple[int, int | None]] = {}
        self._locks: list[tuple[File, range]] = []
        #: Whether any file is locked, open twice, or open on terms, as it is for other programs.
        self.is_contested = False

    def _review(self) -> None:
        has_terms = any(denied is not None for _, denied in self._terms.values())
        is_twice = len(self._terms) > 1 and len({f.path for f in self._terms}) < len(self._terms)
        self.is_contested = has_terms or is_twice or bool(self._locks)

    def allows(self, path: object, access: int, denied: int | None) -> bool:
        """Whether a file may be opened once more. All or none of its users must name terms."""
        return all(
            (denied is None) == (their_denied is None)
            and not access & (their_denied or 0)
            and not their_access & (denied or 0)
            for file, (their_access, their_denied) in self._terms.items()
            if file.path == path
        )

    def join(self, file: File, access: int, denied: int | None) -> None:
        self._terms[file] = access, denied
        self._review()

    def leave(self, file: File) -> None:
        self._terms.pop(file, None)
        self._locks = [lock for lock in self._locks if lock[0] is not file]
        self._review()

    def others(self, file: File) -> list[File]:
        """The same disk file under its other numbers."""
        return [other for other in self._terms if other is not file and other.path == file.path]

    def _holders(self, file: File, span: range) -> list[File]:
        return [f for f, held in self._locks if f.path == file.path and _overlap(held, span)]

    def lock(self, file: File, span: range | None) -> None:
        """Lock some bytes, or all. No byte can be locked twice, even under the same number."""
        if self._holders(file, span or _WHOLE_FILE):
            raise BasicError(Error.PERMISSION_DENIED)
        self._locks.append((file, span or _WHOLE_FILE))
        self._review()

    def unlock(self, file: File, span: range | None) -> None:
        """Lift a lock, which must be named exactly as it was made."""
        lock = file, span or _WHOLE_FILE
        if lock not in self._locks:
            raise BasicError(Error.PERMISSION_DENIED)
        self._locks.remove(lock)
        self._review()

    def require_unlocked(self, file: File, span: range) -> None:
        if self._locks and any(holder is not file for holder in self._holders(file, span)):
            raise BasicError(Error.PERMISSION_DENIED)
