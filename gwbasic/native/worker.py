"""Compiles a region in another process, while the program goes on.

A thread would wait for the interpreter's lock after every call into LLVM, and could not be stopped
when the program ends. The process reads one job, and writes two products: a draft, and the best.
"""

import contextlib
import io
import marshal
import mmap
import os
import re
import subprocess
import sys
import tempfile
import threading
import weakref
from typing import IO

from gwbasic.native import backend, unit_cache


class CompilerError(RuntimeError):
    """The other process has failed."""


class Worker:
    def __init__(self) -> None:
        """Raises OSError."""
        if not sys.executable or getattr(sys, "frozen", False):
            raise OSError("there is no Python to start")
        self._output = tempfile.TemporaryFile()  # noqa: SIM115  (closed by `stop`)
        self._errors = tempfile.TemporaryFile()  # noqa: SIM115
        self._taken = 0
        #: Whether the last product has been taken.
        self.is_done = False
        # It finds its modules where this process does, and not in the current folder.
        places = [str(unit_cache.PACKAGE.parent), *filter(os.path.isabs, sys.path)]
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-S", "-m", backend.__name__],
            stdin=subprocess.PIPE,
            stdout=self._output,
            stderr=self._errors,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(places)},
            start_new_session=True,  # Ctrl+C is for the BASIC program.
        )
        #: Ends the process. That also happens when this is dropped, and at exit.
        self.stop = weakref.finalize(self, _stop, self._process, self._output, self._errors)

    def give(self, job: backend.Job) -> None:
        """A thread does the writing, since the process may not be reading yet."""
        arguments = self._process.stdin, marshal.dumps(tuple(job))
        threading.Thread(target=_send, args=arguments, daemon=True).start()

    def take(self) -> backend.Product | None:
        """The next product, if it is ready. Raises CompilerError, with the compiler's reason."""
        has_ended = self._process.poll() is not None
        unread = io.BytesIO(self._written())
        try:
            code, units = marshal.load(unread)
        except (EOFError, ValueError, TypeError):
            if has_ended:
                raise CompilerError(self._last_words()) from None
            return None
        self.is_done, self._taken = self._taken > 0, self._taken + unread.tell()
        return backend.Product(code, {k: backend.CompiledUnit(*unit) for k, unit in units.items()})

    def _written(self) -> bytes:
        """To read the file would move the place at which the other process writes."""
        file = self._output.fileno()
        if (size := os.fstat(file).st_size) <= self._taken:
            return b""
        with mmap.mmap(file, size, access=mmap.ACCESS_READ) as view:
            return view[self._taken :]

    def _last_words(self) -> str:
        self._errors.seek(0)
        said = self._errors.read().decode(errors="replace")
        reason = re.split(r"\n(?=[\w.]+(?::|$))", said)[-1].strip()  # The end of a traceback.
        return reason or f"exit status {self._process.returncode}"


def _send(pipe: IO[bytes], data: bytes) -> None:
    with contextlib.suppress(OSError, ValueError), pipe:  # The process may have been stopped.
        pipe.write(data)


def _stop(process: "subprocess.Popen[bytes]", *files: IO[bytes]) -> None:
    process.kill()
    process.wait()
    for file in filter(None, (process.stdin, *files)):
        with contextlib.suppress(OSError):
            file.close()
