"""Which view the debugger gets."""

import contextlib
import os
import stat
from argparse import Namespace

from gwbasic.errors import EndOfInput
from gwbasic.frontends.debugger.console import ConsoleStream
from gwbasic.frontends.displays import open_screen
from gwbasic.frontends.frontend import Frontend
from gwbasic.frontends.messages import tell
from gwbasic.frontends.pacing import AUTO
from gwbasic.frontends.view import View


class _Unseen(View):
    """For an editor, which is sent what is printed, and types keys by a command."""

    def request_key(self, seconds: float) -> None:
        if seconds:
            raise EndOfInput


def open_debug_view(frontend: Frontend, options: Namespace) -> None:
    """The window, if the program needs a screen and there is one. Raises Quit."""
    session = frontend.session
    is_welcome = options.display == "auto" and (options.dap or not _commands_are_piped())
    if options.display == "window" or (is_welcome and session.needs_screen()):
        if open_screen(frontend, options.display, options.speed, terminal=False):
            return
    elif options.display == "terminal":
        tell("the debugger takes the terminal; its `screen` command shows the program's screen")
    view = _Unseen(session) if options.dap else ConsoleStream(frontend)
    frontend.show(view, options.speed or AUTO)


def _commands_are_piped() -> bool:
    with contextlib.suppress(OSError):
        mode = os.fstat(0).st_mode
        return stat.S_ISFIFO(mode) or stat.S_ISREG(mode)
    return False
