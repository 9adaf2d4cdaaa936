"""The `gwbasic` command: from options to a session and a front end."""

from __future__ import annotations

import contextlib
import gc
import os
import sys
from argparse import Namespace
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from gwbasic.cli.options import for_dropped, parse_options
from gwbasic.errors import WRONG_CALL, LoadError, Quit, RejectedListing
from gwbasic.frontends.messages import harmless, report, tell
from gwbasic.frontends.stopper import Stopper
from gwbasic.frontends.stream import CLOSED_PIPE, discard_stdout
from gwbasic.support.extras import missing_part

if TYPE_CHECKING:
    from gwbasic.frontends.frontend import Frontend

T = TypeVar("T")

INTERRUPTED = 130
INTERNAL_ERROR = 70  # EX_SOFTWARE


def main(argv: list[str] | None = None) -> int:
    """Run the command, and return its exit status."""
    return _guarded(lambda: _dispatch(parse_options(argv)))


def command() -> int:
    """The same, as a process of its own."""
    # Nearly all that start-up makes lives to the end, so searching it for garbage is wasted.
    gc.set_threshold(50_000)
    status = main()
    gc.freeze()
    return status


def _guarded(action: Callable[[], int | None]) -> int:
    """The exit status of an action, with one line on stderr for whatever went wrong."""
    try:
        status = action()
        if sys.stdout:
            sys.stdout.flush()
        return status or 0
    except Quit as stop:
        if stop.reason:
            tell(stop.reason)
        return stop.status
    except RejectedListing as error:
        report(harmless(str(error)))
        return WRONG_CALL
    except LoadError as error:
        tell(str(error))
        return WRONG_CALL
    except SystemExit as stop:  # From --help.
        return int(stop.code or 0)
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:
        discard_stdout()
        return CLOSED_PIPE
    except Exception as error:
        if os.environ.get("GWBASIC_TRACEBACK"):
            raise
        tell(f"internal error: {error!r} (set GWBASIC_TRACEBACK=1 for details)")
        return INTERNAL_ERROR


def _dispatch(options: Namespace) -> int:
    if options.version:
        from importlib.metadata import version

        print("gwbasic", version("gwbasic"))
        return 0
    if options.lsp:
        return _serve_language()
    if options.check or options.repair or options.list or options.convert:
        return _use_tool(options)
    if options.export_web:
        from gwbasic.cli.export import export

        return export(options)
    stopper = Stopper(options.timeout)
    stopper.install()
    try:
        return _run(options, stopper)
    finally:
        stopper.uninstall()


def _use_tool(options: Namespace) -> int:
    from gwbasic.cli.paths import keeping_replaced
    from gwbasic.tools import commands

    if options.check:
        return commands.check(options.check, options.codepage)
    if options.list:
        return commands.list_program(options.list, options.codepage)
    with keeping_replaced("output", options.output, options.program):
        if options.repair:
            return commands.repair_program(options.program, options.output, options.codepage)
        return commands.convert(options.program, options.output, options.convert, options.codepage)


def _serve_language() -> int:
    from importlib.util import find_spec

    if not find_spec("pygls"):
        raise Quit(WRONG_CALL, missing_part("--lsp", "pygls"))
    from gwbasic.tools.lsp.server import serve

    return serve()


def _run(options: Namespace, stopper: Stopper) -> int:
    from gwbasic.cli.loading import load

    if options.dap:
        from gwbasic.frontends.debugger.dap.adapter import Adapter

        adapter = Adapter(stopper)
        options, frontend = adapter.await_launch(
            options, lambda given: _open(load(given, stopper), given)
        )
        return _run_one(frontend, options, partial(adapter.serve, frontend))
    runs = [(options, load(options, stopper))]

    def take_dropped(path: Path) -> None:
        changed = for_dropped(options, path)
        runs.append((changed, load(changed, stopper)))

    status = 0
    while runs and not status:
        given, frontend = runs.pop()
        frontend.take_dropped = take_dropped
        _open(frontend, given)
        status = _run_one(frontend, given, partial(frontend.view.drive, given.debug))
    return status


def _run_one(frontend: Frontend, options: Namespace, drive: Callable[[], int]) -> int:
    # Each step is taken, whatever became of those before it. The first trouble gives the status.
    def wind_up() -> int:
        frontend.stopper.disarm()
        closed = _guarded(frontend.session.close)
        saved = _guarded(lambda: _save_pictures(frontend, options))
        return closed or saved

    frontend.wind_up = wind_up
    status = _guarded(lambda: _drive(frontend, options, drive))
    wound_up = wind_up()
    return status or wound_up


def _open(frontend: Frontend, options: Namespace) -> Frontend:
    from gwbasic.frontends.displays import open_view

    if options.debug or options.dap:
        from gwbasic.frontends.debugger.start import open_debug_view

        open_debug_view(frontend, options)
    else:
        open_view(frontend, options.display, options.speed)
    return frontend


def _drive(frontend: Frontend, options: Namespace, drive: Callable[[], int]) -> int:
    # Closed under the stopper's alarm, since a stream can block on its reader.
    with _instruments(frontend, options), frontend.safekeeper, frontend.view:
        if options.record:
            _write(options.record, frontend.record, options.record)
        if frontend.session.path:
            frontend.session.start()
        return drive()


@contextlib.contextmanager
def _instruments(frontend: Frontend, options: Namespace) -> Iterator[None]:
    """`--profile` and `--trace` are written out however the run ends."""
    with contextlib.ExitStack() as stack:
        if options.profile:
            from gwbasic.debug.profile import Profile

            profile = Profile(frontend.machine)
            stack.callback(lambda: report("\n".join(profile.report())))
        if options.trace:
            from gwbasic.cli.paths import keeping_replaced
            from gwbasic.debug.trace import trace

            if options.program:
                stack.enter_context(keeping_replaced("trace", options.trace, options.program))
            log = _write(options.trace, partial(open, options.trace, "w", encoding="utf-8"))
            stack.callback(_write, options.trace, log.close)
            trace(frontend.machine, partial(_write, options.trace, log.write))
            frontend.safekeeper.logs.append(log)
        yield


def _save_pictures(frontend: Frontend, options: Namespace) -> None:
    try:
        if options.screenshot:
            from gwbasic.devices.video.render import render
            from gwbasic.images.png import encode_png

            picture = encode_png(*render(frontend.machine.devices.display))
            _write(options.screenshot, options.screenshot.write_bytes, picture)
    finally:
        if frontend.recorder:
            _write(options.record, frontend.recorder.close)


def _write(path: Path, action: Callable[..., T], *arguments: object) -> T:
    """Call what writes to a file that an option names. Raises Quit if that fails."""
    try:
        return action(*arguments)
    except OSError as error:
        raise Quit(WRONG_CALL, f"cannot write {path}: {error.strerror}") from None
