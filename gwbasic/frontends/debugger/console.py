"""`--debug` without a window: a prompt on a terminal, or commands from a pipe."""

import os
import shutil
import sys
from collections.abc import Callable

from gwbasic.debug import listing
from gwbasic.debug.engine import Debugger
from gwbasic.debug.events import Event
from gwbasic.debug.problem import Problem
from gwbasic.debug.timeline import Timeline
from gwbasic.frontends.debugger import text as styled
from gwbasic.frontends.debugger.commands import Commands, Leave
from gwbasic.frontends.debugger.text import ALARM, CHANGED, DIM, NOTE, Row, Run
from gwbasic.frontends.frontend import Frontend
from gwbasic.frontends.messages import harmless, tell_of_kept
from gwbasic.frontends.stdin import Stdin
from gwbasic.frontends.stream import Stream, write_stdout

PROMPT = "(debug) "

_COLOURS = {
    listing.LABEL: "33",
    listing.KEYWORD: "36",
    listing.NUMBER: "35",
    listing.STRING: "32",
    listing.REMARK: "2",
    NOTE: "36",
    ALARM: "1;31",
    DIM: "2",
    CHANGED: "1;33",
}
_MOST_CHANGES = 8
_NAP = 0.05


class ConsoleStream(Stream):
    """The program's share of the console. A pipe holds commands, so it gets no keys from that."""

    def __init__(self, frontend: Frontend) -> None:
        super().__init__(frontend, prompt=False, read_stdin=Stdin().is_terminal)

    def drive(self, debug: bool) -> int:
        console = DebugConsole(self)
        try:
            return console.run()
        finally:
            tell_of_kept(*console.debugger.edits.copies)

    def hand_over(self) -> None:
        """Make way for the debugger, on a line of its own."""
        self._stdin.set_mode("lines")
        self.devices.console.echo_input = True  # The terminal shows no replayed answer.
        self._end_line(is_shared=True)


class DebugConsole:
    def __init__(self, stream: ConsoleStream) -> None:
        self._stream = stream
        self.debugger = Debugger(Timeline(stream.session))
        self._commands = Commands(self.debugger, self._say)
        self._stdin = Stdin()
        self._unread = ""
        is_shown = sys.stdout is not None and sys.stdout.isatty()
        is_capable = is_shown and os.environ.get("TERM") != "dumb"
        self._is_interactive = self._stdin.is_terminal and is_capable
        self._has_colour = is_capable and not os.environ.get("NO_COLOR")

    def run(self) -> int:
        """Take commands until `quit` or their end, and return the exit status."""
        read = self._reader()
        self._commands.show_place()
        while (line := read()) is not None:
            try:
                self._obey(line)
            except Problem as problem:
                self._say([Run(f"*** {problem}", ALARM)])
            except Leave:
                break
        return self.debugger.exit_status

    def _reader(self) -> Callable[[], str | None]:
        if not self._is_interactive:
            return self._read_plainly
        from gwbasic.frontends.debugger.line_editor import LineEditor

        self._say([Run("`help` lists the commands. Ctrl+C pauses the program.", DIM)])
        editor = LineEditor(self.debugger, PROMPT)
        self._commands.offer = editor.offer

        def read() -> str | None:
            line = editor.read()
            self._commands.width = shutil.get_terminal_size().columns - 1
            return self._commands.repeatable if line == "" else line

        return read

    def _read_plainly(self) -> str | None:
        stdin = self._stdin
        if stdin.is_terminal:
            write_stdout(PROMPT)
        while "\n" not in self._unread and not stdin.ended:
            self._stream.frontend.stopper.check()
            self._unread += stdin.read(_NAP)
        if not self._unread:
            return None
        line, _, self._unread = self._unread.partition("\n")
        if not stdin.is_terminal:
            self._say([Run(PROMPT + line.strip(), DIM)])
        return line

    def _obey(self, line: str) -> None:
        stopper = self._stream.frontend.stopper
        stopper.on_interrupt = self.debugger.pause
        try:
            event = self._commands.run(line)
        finally:
            stopper.on_interrupt = None
            self._stream.hand_over()
        if event:
            self._report(event)

    def _report(self, event: Event) -> None:
        self._commands.show_event(event)
        if self._is_interactive:
            changed = [f"{n}={v}" for n, v, new in styled.variables(self.debugger) if new and v]
            if 0 < len(changed) <= _MOST_CHANGES:
                self._say([Run("   " + "  ".join(changed), DIM)])
        self._commands.show_place()

    def _say(self, row: Row) -> None:
        if self._has_colour:
            write_stdout("".join(map(_coloured, row)) + "\n")
            return
        write_stdout(harmless(styled.plain(row)) + "\n")
        if _is_marked_midway(row):
            marks = "".join(("^" if run.marked else " ") * len(run.text) for run in row)
            write_stdout(marks.rstrip() + "\n")


def _is_marked_midway(row: Row) -> bool:
    """Whether a row has a marked statement that is not the first of its line."""
    styles = [run.style for run in row]
    if not any(run.marked for run in row):
        return False
    code = row[styles.index(listing.LABEL) + 1 :]
    return not next(run.marked for run in code if run.text.strip() or run.marked)


def _coloured(run: Run) -> str:
    codes = ";".join(filter(None, (_COLOURS.get(run.style), "1;4" if run.marked else "")))
    text = harmless(run.text)
    return f"\x1b[{codes}m{text}\x1b[0m" if codes else text
