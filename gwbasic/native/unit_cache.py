"""Keeps compiled units in the user's cache folder, for as long as the package stays the same."""

import contextlib
import hashlib
import marshal
import os
import shutil
import sys
import zlib
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

from gwbasic.support.caches import cache_folder

PACKAGE = Path(__file__).parent.parent
#: Compiled code may have taken a constant or a layout from any of these.
_SOURCES = (
    *("native", "library", "compiler", "runtime", "program", "devices", "syntax", "numbers"),
    "support",
)
#: Several installs may share the cache.
_MOST_FOLDERS = 8


@cache
def folder_for(tools: object) -> Path | None:
    digest = hashlib.blake2s(repr((sys.version, tools)).encode(), digest_size=10)
    paths = (path for name in _SOURCES for path in (PACKAGE / name).rglob("*.py"))
    for path in sorted((PACKAGE / "errors.py", *paths), key=str):
        digest.update(path.read_bytes())
    root = cache_folder()
    return root and root / f"native-{digest.hexdigest()}"


def fetch(name: str, tools: object, make: Callable[[], Any]) -> Any:
    """What `make` gives, or once gave with the same tools. A damaged file is made again."""
    if (folder := folder_for(tools)) is None:
        return make()
    with contextlib.suppress(OSError):
        stored = (folder / name).read_bytes()
        if stored[4:] and stored[:4] == zlib.crc32(stored[4:]).to_bytes(4):
            return marshal.loads(stored[4:])
    data, draft = marshal.dumps(made := make()), folder / f"{name}.{os.getpid()}"
    with contextlib.suppress(OSError):
        try:
            if not folder.exists():
                others = sorted(folder.parent.glob("native-*"), key=os.path.getmtime)
                for old in others[:-_MOST_FOLDERS]:
                    shutil.rmtree(old, ignore_errors=True)
                folder.mkdir(exist_ok=True)
            draft.write_bytes(zlib.crc32(data).to_bytes(4) + data)
            draft.replace(folder / name)
        finally:
            draft.unlink(missing_ok=True)
    return made
