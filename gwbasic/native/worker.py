"""Compiles a region in another process, while the tree-walker goes on.

A thread would wait for the interpreter's lock after every call into LLVM, and could not be stopped
when the program ends.
"""

import marshal
import os
import subprocess
import sys
import tempfile
import weakref
from typing import IO

from gwbasic.native import backend


class Worker:
    def __init__(self, text: str) -> None:
        """Raises OSError."""
        if not sys.executable or getattr(sys, "frozen", False):
            raise OSError("there is no Python to start")
        self._output = tempfile.TemporaryFile()  # noqa: SIM115  (closed by `stop`)
        with tempfile.TemporaryFile() as source:
            source.write(text.encode())
            source.seek(0)
            # It finds its modules where this process does, and not in the current folder.
            places = [str(backend.PACKAGE.parent), *filter(os.path.isabs, sys.path)]
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-S", "-m", backend.__name__],
                stdin=source,
                stdout=self._output,
                stderr=subprocess.DEVNULL,
                env=os.environ | {"PYTHONPATH": os.pathsep.join(places)},
                start_new_session=True,  # Ctrl+C is for the BASIC program.
            )
        #: Ends the process. That also happens when this is dropped, and at exit.
        self.stop = weakref.finalize(self, _stop, self._process, self._output)

    @property
    def is_done(self) -> bool:
        return self._process.poll() is not None

    def result(self) -> tuple[bytes, bytes]:
        """The object code of the kernel and of the region. Raises OSError."""
        try:
            self._output.seek(0)
            kernel, region = marshal.load(self._output)
        except (EOFError, ValueError, TypeError):
            raise OSError("the compiler gave no code") from None
        finally:
            self.stop()
        return kernel, region


def _stop(process: "subprocess.Popen[bytes]", output: IO[bytes]) -> None:
    process.kill()
    process.wait()
    output.close()
