"""Joins a program, the devices and the engines. The front ends and the public API stand on it."""

import time
from collections.abc import Callable
from datetime import datetime
from pathlib import Path

import gwbasic.library  # noqa: F401  (fills the registry)
from gwbasic.compiler.compiler import build_step
from gwbasic.devices.disks.disk import Disk
from gwbasic.devices.host import Host
from gwbasic.devices.input.keys import parse_keys
from gwbasic.devices.models import MODELS
from gwbasic.devices.printing.printer import Printer
from gwbasic.devices.progress import Wait
from gwbasic.errors import BasicError, EndOfInput, Quit
from gwbasic.native.tier import Tier
from gwbasic.program.declarations import Effect
from gwbasic.program.effects import any_has
from gwbasic.program.flow import runs_off_its_end
from gwbasic.program.layout import FIRST
from gwbasic.runtime.loading import warn_of_overflows
from gwbasic.runtime.machine import Machine
from gwbasic.runtime.serial_waits import wait_for_serial_output
from gwbasic.runtime.stops import StopReason
from gwbasic.session.failure import Failure
from gwbasic.session.finder import read_bytes
from gwbasic.session.prompt import Prompt, announce
from gwbasic.session.settings_file import Setup, parse_codepage, parse_machine
from gwbasic.support.codepages import CodePage
from gwbasic.syntax import formats
from gwbasic.syntax.source import read_source

#: The longest sleep between two looks at the Break key.
_NAP = 0.05
#: The sleep between two looks at a serial port.
_POLL = 0.002

#: Runs so many statements at most.
Runner = Callable[[int], StopReason]


class Session:
    def __init__(
        self,
        host: Host | None = None,
        *,
        folder: Path | None = None,
        program_folder: Path | None = None,
        mounts: dict[str, Path] | None = None,
        clock: datetime | None = None,
        engine: str = "auto",
        printer: Path | None = None,
        environment: dict[str, str] | None = None,
        model: str | None = None,
        codepage: int | None = None,
        serial: dict[str, str] | None = None,
    ) -> None:
        self.host = host = host or Host()
        folder = folder or Path.cwd()
        disk = Disk(mounts or {}, folder, program_folder)
        self.machine = machine = Machine(
            host, disk, Printer(printer, host, folder), build_step, clock
        )
        self._environment = environment or {}
        for port, device in (serial or {}).items():
            machine.devices.connect(port, device)
        if serial:
            wait_for_serial_output(machine)
        self.tier = None if engine == "tree" else Tier(machine, eager=engine == "native")
        self.running = False
        #: Whether the `Ok` prompt may follow a program.
        self.interactive = True
        #: The error that ended the last run, if one did.
        self.failure: Failure | None = None
        #: Takes the report of an error that ends the whole session, in place of the output.
        self.on_failure: Callable[[Failure], None] | None = None
        #: The file that was loaded.
        self.path: Path | None = None
        self._loaded: object = None
        self._prompt = Prompt(machine)
        self._setup = Setup(
            model and parse_machine(model), None if codepage is None else parse_codepage(codepage)
        )
        self._set_up(self._setup)

    def _set_up(self, setup: Setup) -> None:
        devices = self.machine.devices
        if model := MODELS.get(setup.machine or ""):
            devices.model_is_open = False
            devices.set_model(model)
            devices.console.set_width(model.columns)
        devices.named_codepage = setup.codepage
        self._use_codepage(setup.codepage)

    def _use_codepage(self, page: CodePage | None) -> None:
        devices = self.machine.devices
        devices.set_codepage(page := page or devices.codepage)
        given = {
            page.encode(name.upper(), "replace"): page.encode(value, "replace")
            for name, value in self._environment.items()
        }
        devices.environment = tuple((dict(devices.environment) | given).items())

    def load(self, path: Path) -> None:
        """Raises LoadError."""
        self._set_up(self._setup.with_file(path, self.host.notice))
        self.load_bytes(read_bytes(path), str(path))
        self.path, self.machine.program.origin.path = path, path.absolute()

    def load_bytes(self, data: bytes, name: str) -> None:
        source = read_source(
            name, data, forgiving=True, codepage=self.machine.devices.named_codepage
        )
        source.require_whole()
        self._use_codepage(source.codepage)
        program = self.machine.program
        program.load(source._replace(lines=source.lines[: source.taken]), [])
        if source.taken is not None and runs_off_its_end(program.layout):
            program.load(source, [])  # It would be cut short at a bare line number, with no error.
        for notice in source.notices:
            self.host.notice(notice)
        self.machine.clear()
        self._loaded = self.machine.program.layout

    def needs_screen(self) -> bool:
        """Whether the program does more than a plain stream can show.

        Other programs that it starts cannot be seen, and are mostly reached from menus that need a
        screen anyway.
        """
        layout = self.machine.program.layout
        return any_has(layout.statements[: layout.end], Effect.SCREEN | Effect.KEYS | Effect.SOUND)

    def type(self, script: str) -> None:
        """Add keys in the notation of `--keys`. Raises ValueError."""
        devices = self.machine.devices
        devices.keyboard.script.extend(parse_keys(script, devices.codepage))

    def start(self) -> None:
        """Run what was loaded. Only now is there a front end to show what loading prints."""
        warn_of_overflows(self.machine, self.machine.program.lines())
        self.machine.clear()
        self.machine.control.pc = FIRST
        self.running, self.failure = True, None

    def drive(self, advance: Runner | None = None) -> int:
        """Run what has been started, and then the prompt while it is wanted. The exit status.

        This is the loop for a host that may block. One that may not calls `advance` itself.
        """
        control, host, advance = self.machine.control, self.host, advance or self.advance
        while not self.is_over:
            before = control.executed
            stop = advance(host.slice_size())
            host.ran(max(0, control.executed - before))
            try:
                if stop is StopReason.WAITING:
                    self.wait()
            except EndOfInput:
                if self.running:
                    raise
                break
        return int(self.failure is not None)

    @property
    def is_over(self) -> bool:
        return not (self.running or self.machine.devices.editor.reading or self._has_prompt())

    def advance(self, statements: int, run_slice: Runner | None = None) -> StopReason:
        """Run one slice and show why it stopped, or take keys at the prompt. It never blocks."""
        machine = self.machine
        if not self.running:
            try:
                self._prompt.read_command()
            except Wait:
                return StopReason.WAITING
            self.running, self.failure = True, None
            return StopReason.PAUSED
        if machine.devices.keyboard.take_break():
            stop = machine.halt(StopReason.BROKEN, machine.control.pc)
        else:
            stop = (run_slice or self.run_slice)(statements)
        machine.devices.speaker.release()
        if stop in (StopReason.ENDED, StopReason.BROKEN, StopReason.FAILED):
            self.finish(stop)
        return stop

    def run_slice(self, statements: int) -> StopReason:
        return (self.tier or self.machine).run(statements)

    def wait(self) -> None:
        """After WAITING, block in the host for a moment. Raises EndOfInput if that is in vain."""
        devices = self.machine.devices
        if devices.clock.due:
            left = devices.clock.owed()
            nap = min(left, _NAP)
            devices.clock.hurry(left - nap if self.host.sleep(nap) else 0)
            devices.speaker.release()
            return
        if self.running and not devices.progress.waiting:
            return  # It waited for the clock, and the time has run out since.
        if self.running and devices.progress.polling:
            # A port keeps the host's time, so this wait cannot be skipped.
            if not self.host.sleep(_POLL):
                time.sleep(_POLL)
            return
        try:
            self.host.wait_for_key()
        except EndOfInput:
            if devices.keyboard.ended:
                raise
            devices.keyboard.ended = True  # Which is the answer that EOF(0) waits for.

    def finish(self, stop: StopReason) -> None:
        """End the run, for a reason that `Machine.run` gave."""
        machine = self.machine
        self.running = False
        machine.devices.journal.offered.clear()
        if stop is not StopReason.ENDED:
            machine.devices.speaker.stop()
        if stop is StopReason.BROKEN:
            statement = machine.control.statement
            place = f" in {statement.line.number}" if machine.control.in_program else ""
            announce(machine, "Break" + place, marked=statement.head == "STOP")
        elif stop is StopReason.FAILED:
            self._fail()
        try:
            machine.devices.files.flush()
        except BasicError as error:
            # With no prompt to follow, `close` is about to tell of it.
            if self._has_prompt():
                self.host.notice(f"{error}: {error.detail}".rstrip(": "))

    def _fail(self) -> None:
        machine, console = self.machine, self.machine.devices.console
        is_loaded = self.path is not None and machine.program.layout is self._loaded
        self.failure = failure = Failure.last(machine, str(self.path) if is_loaded else "")
        if self.on_failure is None or self._has_prompt():
            announce(machine, failure.message)
            return
        console.start_line()
        echo, console.echo = console.echo, None
        announce(machine, failure.message)
        console.echo = echo
        self.on_failure(failure)

    def _has_prompt(self) -> bool:
        return self.interactive and (
            self.machine.devices.keyboard.scripted or self.host.wants_prompt()
        )

    def unsaved(self) -> bytes | None:
        """The program as text, if it has been edited since it was loaded or saved."""
        program = self.machine.program
        lines = program.lines()
        return formats.write(lines, formats.TEXT) if program.edited and lines else None

    def close(self) -> None:
        """Write out whatever files and the printer still hold. Raises Quit if that fails."""
        if self.tier:
            self.tier.cancel()
        self.machine.devices.cancel_serial_waits()
        try:
            try:
                self.machine.devices.files.close_all()
            finally:
                self.machine.devices.printer.close()
        except BasicError as error:
            raise Quit(1, f"{error}: {error.detail}".rstrip(": ")) from None
