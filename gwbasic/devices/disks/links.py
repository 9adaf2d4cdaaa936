"""Where the host's symbolic links lead."""

import os
import sys
from functools import lru_cache
from pathlib import Path


@lru_cache
def _stages(path: str) -> list[str]:
    """Each folder on the way and then the path itself, if it needs no more than links resolved."""
    if (
        sys.platform == "win32"
        or path[:2] == "//"
        or path[:1] != "/"
        or os.path.normpath(path) != path
    ):
        return []
    return [path[:end] for end in range(1, len(path) + 1) if path[end : end + 1] in ("/", "")]


def resolved(path: str) -> str:
    """As `os.path.realpath`, which takes several times as long to find that there is no link."""
    stages = _stages(path)
    return os.path.realpath(path) if not stages or any(map(os.path.islink, stages)) else path


def real(path: Path) -> Path:
    text = resolved(given := str(path))
    return path if text == given else Path(text)
