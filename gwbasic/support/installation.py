"""Where the product's own files are."""

import os
from functools import lru_cache
from pathlib import Path

PACKAGE = Path(os.path.realpath(__file__)).parent.parent
#: A wheel has the programs inside the package, and a checkout beside it.
PROGRAMS = (PACKAGE if (PACKAGE / "programs").is_dir() else PACKAGE.parent) / "programs"

_FOLDERS = [os.path.normcase(os.path.join(folder, "")) for folder in (PACKAGE, PROGRAMS)]


@lru_cache
def is_installed(path: Path | str) -> bool:
    """Whether to change this path, which has no links in it, would change the product."""
    text = os.path.normcase(os.path.join(path, ""))
    return any(text.startswith(folder) or folder.startswith(text) for folder in _FOLDERS)
