"""The options of the `gwbasic` command."""

from __future__ import annotations

import argparse
import re
import sys
from collections.abc import Callable
from datetime import date, datetime, time
from pathlib import Path
from typing import NoReturn, TypeVar

from gwbasic.devices.switches import split_switches
from gwbasic.errors import WRONG_CALL, Quit
from gwbasic.frontends.pacing import parse_positive, parse_speed
from gwbasic.support.codepages import NUMBERS

T = TypeVar("T")
_Group = argparse._ArgumentGroup

_DESCRIPTION = """\
Run a GW-BASIC program, or without one open the Ok prompt.

  gwbasic LIFE            run LIFE.BAS from this folder, or else the bundled one
  gwbasic                 the Ok prompt: HELP explains, and SYSTEM leaves
  gwbasic LIFE --debug    step through a program, forwards and backwards
  gwbasic --check MY.BAS  look for typing mistakes

In the window, F11 shows the keys and F12 opens the debugger."""

_EPILOG = """\
Arguments: the program finds them in ENVIRON$("ARG1") and so on, and their number in
ENVIRON$("ARGC"). Put -- before any that start with a hyphen.

GW-BASIC's switches /F:n /S:n /M:n /C:n /I /D may follow PROGRAM; /D gives double-precision
functions. PROGRAM may also be a .zip file, a floppy image or a .BAT file.

Keys: characters stand for themselves, and names go in braces: {Enter} {Esc} {Up} {F1} {Ctrl+C}.
{x 100} repeats a key, {Idle 30} makes 30 INKEY$ calls find nothing, and {{ is a brace.

Exit status: 0 ended, 1 BASIC error, 2 wrong call or unreadable file, 3 out of input,
124 timed out, 130 interrupted."""


#: The options whose FILE is written. `--output` is not here, since it is meant for a listing.
_OUTPUTS = ("screenshot", "record", "trace", "printer", "export_web")


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise Quit(WRONG_CALL, f"{message} (see gwbasic --help)")


def parse_options(argv: list[str] | None) -> argparse.Namespace:
    """Raises Quit for a wrong call, and SystemExit after `--help`."""
    parser = _parser()
    words = _with_keys_joined(sys.argv[1:] if argv is None else argv)
    end = words.index("--") if "--" in words else len(words)
    options = parser.parse_intermixed_args(words[:end])
    options.switches = _take_switches(options)
    options.arguments += words[end + 1 :]
    if options.program is None and options.arguments:
        options.program = options.arguments.pop(0)
    writer = "--convert" if options.convert else "--repair" if options.repair else None
    if options.arguments and (options.check or options.list or writer):
        parser.error(f"only a program that is run takes arguments: {options.arguments[0]}")
    if options.program:
        options.env = options.env + _as_variables(options.arguments)
    if options.debug and options.dap:
        parser.error("--debug and --dap do not go together")
    if options.lsp and (options.program or options.debug or options.dap):
        parser.error("--lsp goes alone: the editor sends it the listings")
    if writer and not (options.program and options.output):
        parser.error(f"{writer} needs a PROGRAM and --output FILE")
    if options.output and not writer:
        parser.error("--output goes with --convert or --repair")
    if options.pyodide and not options.export_web:
        parser.error("--pyodide goes with --export-web")
    if options.replay and not (options.program or options.dap):
        parser.error("--replay needs a PROGRAM")
    if options.debug and not options.program:
        parser.error("--debug needs a PROGRAM")
    if options.program and options.check:
        options.check.insert(0, options.program)
    if options.program and options.list:
        parser.error("--list takes one file")
    _check_paths(parser, options)
    return options


def for_dropped(options: argparse.Namespace, path: Path) -> argparse.Namespace:
    """The options for a file that is dropped on the window: all that are not the old program's."""
    env = [pair for pair in options.env if pair not in _as_variables(options.arguments)]
    own = {"program": str(path), "arguments": [], "env": env + _as_variables([]), "keys": ""}
    view = {"debug": False, "display": "window", "replay": None}
    return argparse.Namespace(**vars(options) | own | view)


def _take_switches(options: argparse.Namespace) -> str:
    """GW-BASIC's own, which argparse has taken for the program or its arguments."""
    words = [options.program, *options.arguments] if options.program is not None else []
    switches = [word for word in words if word and not split_switches(word)[0]]
    options.program, *options.arguments = [word for word in words if word not in switches] or [None]
    return "".join(switches)


def _check_paths(parser: _Parser, options: argparse.Namespace) -> None:
    outputs = {name: path for name in _OUTPUTS if (path := getattr(options, name))}
    if not (outputs or options.check):
        return
    from gwbasic.cli.paths import endangered_listing, expand_wildcards

    options.check = options.check and expand_wildcards(options.check)
    for name, path in outputs.items():
        if listing := endangered_listing(name, path, options.program):
            option = "--" + name.replace("_", "-")
            parser.error(f"{listing.name} is a program, and {option} needs a FILE to write to")


def _as_variables(arguments: list[str]) -> list[tuple[str, str]]:
    numbered = ((f"ARG{number}", text) for number, text in enumerate(arguments, 1))
    return [("ARGC", str(len(arguments))), *numbered]


def _with_keys_joined(argv: list[str]) -> list[str]:
    """argparse would take keys such as `-5{Enter}` for an option."""
    joined: list[str] = []
    for word in argv:
        if joined[-1:] == ["--keys"] and "--" not in joined:
            joined[-1] += "={- 2}" if word == "--" else f"={word}"  # It drops a bare --.
        else:
            joined.append(word)
    return joined


def _parser() -> _Parser:
    parser = _Parser(
        prog="gwbasic",
        usage="gwbasic [PROGRAM [ARGUMENT ...]] [options]",
        description=_DESCRIPTION,
        epilog=_EPILOG,
        formatter_class=argparse.RawDescriptionHelpFormatter,
        allow_abbrev=False,
        add_help=False,
    )
    add = parser.add_argument
    add("program", nargs="?", help=argparse.SUPPRESS)
    add("arguments", nargs="*", help=argparse.SUPPRESS)
    for title, add_options in (
        ("watching and playing", _playing),
        ("debugging", _debugging),
        ("checking and converting, instead of running", _tools),
        ("the old computer", _computer),
        ("scripts and tests", _scripts),
        ("editors, and this command", _others),
    ):
        add_options(parser.add_argument_group(title))
    return parser


def _playing(group: _Group) -> None:
    add = group.add_argument
    add(
        "--display",
        choices=("auto", "window", "terminal", "none"),
        default="auto",
        help="none is a plain stream; auto takes it unless the listing needs a screen",
    )
    add(
        "--speed",
        type=_checked(parse_speed),
        metavar="{auto,max,xt,at,N}",
        help="auto slows only motion and delays; xt is a 4.77 MHz PC, at 4 times that; "
        "N is statements a second",
    )
    add("--screenshot", type=_checked(_target), metavar="FILE", help="save the last screen as PNG")
    add("--record", type=_checked(_target), metavar="FILE", help="save the run as an animated GIF")


def _debugging(group: _Group) -> None:
    add = group.add_argument
    add("--debug", action="store_true", help="start stopped, in the debugger (F12 in the window)")
    add("--replay", type=Path, metavar="FILE", help="use keys and clock saved by the debugger")
    add("--trace", type=_checked(_target), metavar="FILE", help="log each line that is run")
    add("--profile", action="store_true", help="list each line's count and time on stderr")


def _tools(group: _Group) -> None:
    add = group.add_mutually_exclusive_group().add_argument
    add("--check", nargs="+", metavar="FILE", help="look for mistakes in listings")
    add("--repair", action="store_true", help="mend a scanned PROGRAM, and print each change")
    add("--list", metavar="FILE", help="print a program of any format as text")
    add("--convert", choices=("text", "tokenised", "protected"), help="write PROGRAM in a format")
    group.add_argument(
        "--output", type=_checked(_target), metavar="FILE", help="for --convert and --repair"
    )
    add("--export-web", type=_checked(_target), metavar="FILE", help="write a page that runs it")
    group.add_argument(
        "--pyodide", type=_checked(_address), metavar="URL", help="where the page gets Pyodide"
    )


def _computer(group: _Group) -> None:
    add = group.add_argument
    add(
        "--machine",
        choices=("auto", "pc", "tandy", "pcjr"),
        help="auto is a PC, until the listing cannot go on without another",
    )
    add(
        "--codepage",
        type=int,
        choices=sorted(NUMBERS),
        metavar="N",
        help="how bytes above 127 are shown and typed, such as 850, 852 or 866",
    )
    purpose = "use a folder, a .zip or a floppy image as a drive, such as A=disk1"
    _add_pairs(group, "--mount", _mount, "DRIVE=FOLDER", purpose)
    add("--printer", type=_checked(_target), metavar="FILE", help="where LPRINT's text goes")
    purpose = "lead COM1: or COM2: to a port of the host, or to a pyserial URL"
    _add_pairs(group, "--serial", _port, "COM1=DEVICE", purpose)


def _scripts(group: _Group) -> None:
    add = group.add_argument
    add("--keys", default="", metavar="TEXT", help="keys to type before any others")
    add("--no-echo", action="store_true", help="keep piped input out of the output")
    purpose = "a variable for ENVIRON$, which sees none of the host's"
    _add_pairs(group, "--env", _variable, "NAME=VALUE", purpose)
    add("--clock", type=_checked(_moment), metavar="TIME", help="repeatable clock, from ISO TIME")
    add("--timeout", type=_checked(_seconds), metavar="SECONDS", help="stop after this long")
    add(
        "--engine",
        choices=("auto", "tree", "native"),
        default="auto",
        help="tree never compiles to machine code; native compiles at once",
    )


def _others(group: _Group) -> None:
    add = group.add_argument
    add("--dap", action="store_true", help="serve an editor by the Debug Adapter Protocol")
    add("--lsp", action="store_true", help="serve an editor by the Language Server Protocol")
    add("--version", action="store_true", help="show the version and exit")
    add("-h", "--help", action="help", help="show this help and exit")


def _add_pairs(group: _Group, name: str, parse: Callable[[str], T], form: str, text: str) -> None:
    """An option that may be given many times."""
    add = group.add_argument
    add(name, type=_checked(parse), action="append", default=[], metavar=form, help=text)


def _checked(parse: Callable[[str], T]) -> Callable[[str], T]:
    """Have argparse show the reason that a ValueError gives."""

    def convert(text: str) -> T:
        try:
            return parse(text)
        except (ValueError, OSError) as error:
            raise argparse.ArgumentTypeError(str(error)) from None

    return convert


def _seconds(text: str) -> float:
    return parse_positive(text, "a number of seconds")


def _moment(text: str) -> datetime:
    try:
        if text[2:3] == ":":
            return datetime.combine(date(1980, 1, 1), time.fromisoformat(text))
        return datetime.fromisoformat(text)
    except ValueError:
        raise ValueError(f"{text!r} is not an ISO time such as 1987-06-05T12:00:00") from None


def _target(text: str) -> Path:
    """A file to write later. It is better to refuse it before the run than after."""
    path = Path(text).absolute()
    if path.is_dir():
        raise ValueError(f"{text!r} is a folder")
    if not path.parent.is_dir():
        raise ValueError(f"there is no folder for {text!r}")
    return path


def _address(text: str) -> str:
    """Of Pyodide's folder, though one of its scripts may be named."""
    if not re.fullmatch(r"(https?://[][\w.:-]+(/|$)|(?![\w+.-]+:|//))[^\s?#\\]*", text):
        raise ValueError(f"{text!r} is not an http(s) address, or a path from the page")
    return (re.sub(r"pyodide\.m?js$", "", text) or ".").rstrip("/") + "/"


def _mount(text: str) -> tuple[str, Path]:
    drive, folder = text[:1].upper(), text[1:].removeprefix(":").removeprefix("=")
    if not ("A" <= drive <= "Z" and text[1:2] in (":", "=") and folder):
        raise ValueError(f"{text!r} is not a drive letter and a folder, such as A=disk1")
    path = Path(folder).expanduser()
    from gwbasic.devices.disks.disk import is_archive

    if not path.is_dir() and not is_archive(path):
        raise ValueError(f"{folder!r} is not a folder, a .zip file or a floppy image (.img)")
    return drive, path.absolute()


def _port(text: str) -> tuple[str, str]:
    if not (match := re.fullmatch(r"(COM[12]):?=(.+)", text, re.IGNORECASE)):
        raise ValueError(f"{text!r} is not COM1 or COM2 and a device, such as COM1=/dev/ttyUSB0")
    return match[1].upper(), match[2]


def _variable(text: str) -> tuple[str, str]:
    name, equals, value = text.partition("=")
    if not name or not equals:
        raise ValueError(f"{text!r} is not NAME=VALUE")
    return name, value
