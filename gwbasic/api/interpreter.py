"""The public Python API."""

from __future__ import annotations

import contextlib
import os
import re
import weakref
from collections.abc import Mapping
from datetime import datetime
from enum import Enum
from pathlib import Path
from typing import Any

from gwbasic.api import arrays, sources
from gwbasic.api.image import Image
from gwbasic.compiler.compiler import Compiler
from gwbasic.devices.host import Host
from gwbasic.devices.video.render import render, screen_text
from gwbasic.errors import BasicError, EndOfInput, LoadError, Quit
from gwbasic.runtime import stops
from gwbasic.runtime.arrays import Array
from gwbasic.runtime.code import Step
from gwbasic.runtime.inspection import from_host, to_host
from gwbasic.runtime.machine import Machine
from gwbasic.runtime.places import Place
from gwbasic.session.launch import launch, set_switches
from gwbasic.session.session import Session
from gwbasic.support.codepages import CodePage
from gwbasic.syntax import nodes
from gwbasic.syntax.parser import parse_expression

StrPath = str | os.PathLike[str]

_WHOLE_ARRAY = re.compile(r"\s*([A-Z][A-Z0-9.]*[%!#$]?)\s*\(\s*\)\s*", re.I | re.A)
_SLICE = 100_000
#: What a limit is charged for each look at a silent port, or each turn of a long routine.
_POLL_STATEMENTS = 1000


class Stop(Enum):
    """Why `run` or `step` returned."""

    ENDED = "ended"
    FAILED = "failed"
    WAITING = "waiting"
    PAUSED = "paused"


class _NoticeHost(Host):
    def __init__(self) -> None:
        self.notices: list[str] = []

    def notice(self, text: str) -> None:
        self.notices.append(text)


class _Pause:
    """The statement at which a run is to pause."""

    def __init__(self, machine: Machine) -> None:
        self._machine = machine
        self._pc = self._passing = 0
        machine.code.wrappers.append(self._wrap)

    def set(self, pc: int) -> None:
        # The statement that a run starts on is not a place to pause.
        self._passing = self._machine.control.executed + 1
        if pc != self._pc:
            self._pc = pc
            self._machine.code.rewrap()

    def _wrap(self, pc: int, step: Step) -> Step:
        def watched() -> int | None:
            if self._machine.control.executed != self._passing:
                raise stops.Halt(stops.StopReason.BREAKPOINT)
            return step()

        return watched if pc == self._pc else step


def _close_dropped(session: Session) -> None:
    with contextlib.suppress(Quit):  # Nobody is left to tell.
        session.close()


class Interpreter:
    """One program on a machine of its own, stopped before its first statement."""

    def __init__(
        self,
        source: str | bytes = "",
        keys: str = "",
        *,
        folder: StrPath | None = None,
        clock: datetime | None = None,
        environment: Mapping[str, str] | None = None,
        serial: Mapping[str, str] | None = None,
        switches: str = "",
        machine: str | None = None,
        codepage: int | None = None,
    ) -> None:
        self._host = _NoticeHost()
        self._session = session = Session(
            self._host,
            folder=None if folder is None else Path(folder).absolute(),
            clock=clock,
            environment=dict(environment or {}),
            serial=dict(serial or {}),
            model=machine,
            codepage=codepage,
        )
        self._machine = session.machine
        set_switches(self._machine, switches)
        self._printed = bytearray()
        self._pause = _Pause(self._machine)
        # Nothing in the session may lead back here, or it would never be closed.
        weakref.finalize(self, _close_dropped, session)
        self._machine.devices.console.echo = self._printed.extend
        session.on_failure = lambda failure: None
        session.interactive = False
        sources.start(session, source)
        self.type(keys)

    @classmethod
    def from_file(
        cls,
        path: StrPath,
        keys: str = "",
        *,
        folder: StrPath | None = None,
        clock: datetime | None = None,
        environment: Mapping[str, str] | None = None,
        serial: Mapping[str, str] | None = None,
        switches: str = "",
        machine: str | None = None,
        codepage: int | None = None,
    ) -> Interpreter:
        """Finds the listing as the command does: bundled, in an archive or by a batch file."""
        interpreter = cls(
            folder=folder,
            clock=clock,
            environment=environment,
            serial=serial,
            machine=machine,
            codepage=codepage,
        )
        found = launch(interpreter._machine, os.fspath(path), [], switches)
        if found is None:
            raise LoadError(f"{os.fspath(path)} starts no listing")
        interpreter._session.load(found)
        interpreter.type(keys)
        interpreter._session.start()
        return interpreter

    def type(self, keys: str) -> None:
        """Add keys for the program to read, in the notation of `--keys`."""
        self._session.type(keys)

    def type_text(self, text: str) -> None:
        """Add plain text for the program to read. A brace is a brace, and a line end is Enter."""
        self.type(text.replace("{", "{{"))

    def run(self, until_line: int | None = None, max_statements: int | None = None) -> Stop:
        """Run on to the end, or until a line is next about to start, or for so many statements."""
        machine, session = self._machine, self._session
        if until_line is not None and until_line not in machine.program.layout.starts:
            raise ValueError(f"there is no line {until_line}")
        self._pause.set(0 if until_line is None else machine.program.layout.starts[until_line])
        goal = None if max_statements is None else machine.control.executed + max_statements
        try:
            while session.running:
                left = _SLICE if goal is None else min(_SLICE, goal - machine.control.executed)
                machine.devices.keyboard.free_looks = _SLICE  # No key comes while a slice runs.
                if left <= 0 and machine.control.pc == machine.program.layout.end:
                    left = 1  # Running off the end is no statement of the program's.
                if left <= 0 or (stop := session.advance(left)) is stops.StopReason.BREAKPOINT:
                    return Stop.PAUSED
                if stop is stops.StopReason.WAITING:
                    session.wait()
                    if goal is not None and machine.devices.progress.polling:
                        goal -= _POLL_STATEMENTS
        except EndOfInput:
            return Stop.WAITING
        except Quit:
            session.running = False
        finally:
            # The caller may never come back. A failure is left for `close` to report.
            with contextlib.suppress(BasicError):
                machine.devices.files.flush()
        return Stop.FAILED if session.failure else Stop.ENDED

    def step(self) -> Stop:
        """Run one statement."""
        return self.run(max_statements=1)

    @property
    def line(self) -> int | None:
        """The number of the line that runs next, or None in a direct statement or at the end."""
        control = self._machine.control
        is_in_line = self._session.running and control.in_program
        return control.statement.line.number if is_in_line else None

    @property
    def output(self) -> str:
        """All that has been printed, with typed answers, as `--display none` gives it."""
        return self._page.decode(self._printed.replace(b"\r\n", b"\n"))

    @property
    def error(self) -> str | None:
        """GW-BASIC's message for the error that ended the program, if one did."""
        return self._session.failure.message if self._session.failure else None

    @property
    def warnings(self) -> list[str]:
        """What the command would have said on stderr, such as a doubt about the listing's text."""
        return list(self._host.notices)

    @property
    def variables(self) -> dict[str, int | float | str]:
        """Each variable that has been assigned, by its name with its type sign; no arrays."""
        assigned = self._machine.variables.assigned()
        return {
            variable.name: to_host(variable.kind, variable.value, self._page)
            for variable in assigned
        }

    @property
    def arrays(self) -> dict[str, list[Any]]:
        """Each array that exists, as nested lists, by a name such as `A!()`."""
        found = self._machine.variables.dimensioned
        return {f"{array.name}()": arrays.to_lists(array, self._page) for array in found}

    def __getitem__(self, name: str) -> Any:
        """The value of a variable, an element or a whole array: `A$`, `M(2,3)` or `M()`."""
        if array := self._whole_array(name):
            if not array.sizes:
                raise KeyError(name)
            return arrays.to_lists(array, self._page)
        place = self._place(name, allocate=False)
        return to_host(place.kind, place.value, self._page)

    def __setitem__(self, name: str, value: Any) -> None:
        try:
            if array := self._whole_array(name):
                arrays.fill(self._machine.variables, array, value, self._page)
                return
            converted = from_host(self._place(name, allocate=False).kind, value, self._page)
            self._machine.variables.assign(self._place(name, allocate=True), converted)
        except (BasicError, arrays.Misshapen) as error:
            raise ValueError(f"{name}: {error}") from None

    def screen(self) -> Image:
        display = self._machine.devices.display
        return Image(render(display), screen_text(display))

    def close(self) -> None:
        """End the program and close its files. Raises OSError if they cannot be written."""
        self._session.running = False
        try:
            self._session.close()
        except Quit as failure:
            raise OSError(failure.reason) from None

    def __enter__(self) -> Interpreter:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    @property
    def _page(self) -> CodePage:
        return self._machine.devices.codepage

    def _whole_array(self, name: str) -> Array | None:
        match = _WHOLE_ARRAY.fullmatch(name)
        return self._machine.variables.array(match[1].upper()) if match else None

    def _place(self, name: str, allocate: bool) -> Place:
        try:
            node = parse_expression(name.encode("ascii", "replace"))
            if isinstance(node, nodes.Element):
                known = bool(self._machine.variables.array(node.array.text).sizes)
            else:
                known = isinstance(node, nodes.Name)
            if known:
                place: Place = Compiler(self._machine).place(node, allocate=allocate).get()
                return place
        except BasicError as error:
            raise KeyError(f"{name}: {error}") from None
        raise KeyError(name)


def run(
    source: str | bytes, keys: str = "", *, text: str = "", max_statements: int | None = None
) -> Interpreter:
    """Run a listing or a statement, close its files, and return the interpreter to be looked at.

    `text` is typed just as it is, after `keys`.
    """
    with Interpreter(source, keys) as interpreter:
        interpreter.type_text(text)
        interpreter.run(max_statements=max_statements)
    return interpreter
