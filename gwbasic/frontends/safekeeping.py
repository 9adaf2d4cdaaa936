"""Keeps a run's work on the host as it is made, so that a crash or a kill loses next to none."""

import contextlib
import time
from typing import IO, Any

from gwbasic.errors import BasicError, Quit
from gwbasic.frontends.messages import report, tell, tell_of_kept
from gwbasic.session.keeping import KeptCopy
from gwbasic.session.session import Session
from gwbasic.syntax.lines import Line

_INTERVAL = 0.25


class Safekeeper:
    def __init__(self, session: Session) -> None:
        self._session = session
        #: Whether a person types the program in, so that it exists nowhere else.
        self.keeps_edits = False
        #: The host's own files that grow during the run.
        self.logs: list[IO[Any]] = []
        self._due = 0.0
        self._lines: list[Line] = []
        self._copy = KeptCopy()

    def __enter__(self) -> None:
        pass

    def __exit__(self, _kind: object, ending: BaseException | None, _trace: object) -> None:
        self.finish(ending)

    def tick(self) -> None:
        """Called often."""
        if time.perf_counter() < self._due:
            return
        self.flush()
        program = self._session.machine.program
        lines = program.lines() if self.keeps_edits and program.edited else []
        if lines != self._lines:
            self._lines = lines
            with contextlib.suppress(OSError):
                self._copy.write(self._session.unsaved())
        self._due = time.perf_counter() + _INTERVAL

    def flush(self) -> None:
        """What fails is tried again, and reported when its file is closed."""
        with contextlib.suppress(BasicError):
            self._session.machine.devices.files.flush()
        for log in self.logs:
            with contextlib.suppress(OSError):
                if not log.closed:
                    log.flush()

    def finish(self, ending: BaseException | None = None) -> None:
        """Say where the unsaved program is. Only SYSTEM says that the user means to leave it."""
        is_left = type(ending) is Quit and ending.status == 0
        program = self._session.unsaved() if self.keeps_edits and not is_left else None
        try:
            self._copy.write(program)
        except OSError as error:
            if program:
                tell(f"the unsaved program cannot be kept ({error.strerror}); here it is:")
                page = self._session.machine.devices.codepage
                for line in page.decode(program).rstrip("\x1a").splitlines():
                    report(line)
        else:
            if program:
                tell_of_kept(self._copy.path)
