"""`--export-web`: from the options to a page that runs with the same ones."""

import os
from argparse import Namespace
from pathlib import Path

from gwbasic.cli.loading import load
from gwbasic.devices.disks.hostfiles import replace_file
from gwbasic.devices.switches import split_switches
from gwbasic.errors import WRONG_CALL, BasicError, LoadError, Quit
from gwbasic.frontends.messages import harmless, tell
from gwbasic.frontends.stopper import Stopper
from gwbasic.frontends.stream import write_stdout
from gwbasic.session.finder import find_program
from gwbasic.tools.web_files import Cargo
from gwbasic.tools.web_page import DISKS, PYODIDE, build_page

#: The options that a page cannot follow.
_OF_THE_HOST = (
    "serial",
    "printer",
    "screenshot",
    "record",
    "replay",
    "trace",
    "profile",
    "timeout",
)


def export(options: Namespace) -> int:
    """Raises LoadError and Quit."""
    target: Path = options.export_web
    unused = [name for name in _OF_THE_HOST if getattr(options, name)]
    options.serial, options.engine = [], "tree"
    session = load(options, Stopper()).session
    session.machine.devices.disk.notice = lambda text: None
    cargo = Cargo(session.machine.devices.disk, dict(options.mount), target)
    try:
        arguments = [
            f"--mount={letter}={DISKS}/{cargo.add_mount(letter, path)}"
            for letter, path in dict(options.mount).items()
        ]
        arguments += _passed_on(options)
        if options.program:
            arguments += ["--", _program(options.program, cargo), *options.arguments]
        if session.path:
            cargo.follow(session.path)
        title = Path(options.program).name if options.program else ""
        page = build_page(title, arguments, cargo.files, options.pyodide or PYODIDE)
        replace_file(target, page)
    except (BasicError, OSError) as error:
        cause = error.detail or error if isinstance(error, BasicError) else error
        raise Quit(WRONG_CALL, f"cannot export to {target}: {cause}") from None
    for path, size in cargo.taken.items():
        write_stdout(harmless(f"included {_short(path)} ({size:,} bytes)") + "\n")
    write_stdout(harmless(f"wrote {_short(target)} ({len(page):,} bytes)") + "\n")
    for path, needs in cargo.listings.items():
        for warning in needs.warnings():
            tell(f"{path.name} {warning}")
    for name in unused:
        tell(f"--{name} needs the host, so the page goes without it")
    return 0


def _passed_on(options: Namespace) -> list[str]:
    values = {
        "speed": options.speed and options.speed.text,
        "clock": options.clock and options.clock.isoformat(),
        **{name: getattr(options, name, None) for name in ("keys", "machine", "codepage")},
    }
    words = [f"--{name}={value}" for name, value in values.items() if value]
    words += [f"--env={name}={value}" for name, value in options.env]
    return words + ["--debug"] * options.debug + [options.switches] * bool(options.switches)


def _program(name: str, cargo: Cargo) -> str:
    for given, switches in ((name, ""), split_switches(name)):
        try:
            path = find_program(given)
        except LoadError:
            continue
        return f"{DISKS}/{cargo.add_program(path)}{switches}"
    return name  # A DOS path, on a drive that is mounted.


def _short(path: Path) -> Path:
    here = Path(os.path.realpath(Path.cwd()))
    return path.relative_to(here) if path.is_relative_to(here) else path
