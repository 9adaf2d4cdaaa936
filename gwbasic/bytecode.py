"""Keeps compiled modules in the user's cache folder where Python cannot keep them itself.

In a read-only install, or with bytecode files turned off, every start would otherwise compile the
whole package, which takes as long as all the rest of a short run.
"""

import os
import sys
from importlib.machinery import FileFinder, SourceFileLoader
from importlib.util import cache_from_source
from types import CodeType

from gwbasic.caches import cache_folder

_PACKAGE = os.path.dirname(__file__)


class _Loader(SourceFileLoader):
    def get_code(self, fullname: str) -> CodeType | None:
        if os.path.exists(cache_from_source(self.path)) or not (folder := cache_folder()):
            return super().get_code(fullname)
        settings = sys.pycache_prefix, sys.dont_write_bytecode
        sys.pycache_prefix, sys.dont_write_bytecode = str(folder / "bytecode"), False
        try:
            return super().get_code(fullname)
        finally:
            sys.pycache_prefix, sys.dont_write_bytecode = settings


def _finder(path: str) -> FileFinder:
    if not (path + os.sep).startswith(_PACKAGE + os.sep):
        raise ImportError(path)
    return FileFinder(path, (_Loader, [".py"]))


def keep_bytecode() -> None:
    """Affects only the modules of this package that are yet to be imported."""
    if os.path.isdir(_PACKAGE) and (sys.dont_write_bytecode or not os.access(_PACKAGE, os.W_OK)):
        sys.path_hooks.insert(0, _finder)
        sys.path_importer_cache.pop(_PACKAGE, None)
