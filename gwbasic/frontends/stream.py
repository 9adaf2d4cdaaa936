"""`--display none`: what is printed goes to stdout, and keys come from stdin."""

import errno
import os
import re
import sys

from gwbasic.devices.input.keys import BREAK, Key
from gwbasic.errors import EndOfInput, Quit
from gwbasic.frontends.frontend import Frontend
from gwbasic.frontends.keycodes import TerminalKeys, terminal_keys, text_keys
from gwbasic.frontends.messages import report
from gwbasic.frontends.stdin import Stdin, is_terminal
from gwbasic.frontends.view import View
from gwbasic.support.codepages import US

CLOSED_PIPE = 141  # What a shell shows for SIGPIPE.
_LONE_RETURN = re.compile(rb"\r(?!\n)")


def _pictured(for_terminal: bool) -> list[tuple[str, str]]:
    """Control codes, and what they become. A file or pipe keeps most, but never gets an escape."""
    if for_terminal:
        shown = US.glyphs[:7] + "\a\b\t\n\n\n\n" + US.glyphs[14:160]
    else:
        shown = US.characters[:160].replace("\x1b", "←")
    return [(chr(code), text) for code, text in enumerate(shown) if text != chr(code)]


def write_stdout(text: str) -> None:
    """Write UTF-8 at once, whatever the locale. Raises Quit if nobody can receive it."""
    if sys.stdout is None:
        return
    try:
        if hasattr(sys.stdout, "buffer"):
            sys.stdout.buffer.write(text.encode())
        else:
            sys.stdout.write(text)
        sys.stdout.flush()
    except (OSError, Quit) as error:
        discard_stdout()
        if isinstance(error, Quit):  # A reader that stalls past the end of the run.
            raise
        # Windows calls a write to a closed pipe an invalid argument.
        if isinstance(error, BrokenPipeError) or (os.name, error.errno) == ("nt", errno.EINVAL):
            raise Quit(CLOSED_PIPE) from None
        raise Quit(1, f"cannot write the output: {error.strerror}") from None


def discard_stdout() -> None:
    """Keep Python from trying again, and complaining, as it exits."""
    null = os.open(os.devnull, os.O_WRONLY)
    os.dup2(null, sys.stdout.fileno())
    os.close(null)


class Stream(View):
    def __init__(self, frontend: Frontend, *, prompt: bool, read_stdin: bool = True) -> None:
        """`prompt` is for a run with no program, which reads its commands from stdin."""
        super().__init__(frontend.session)
        self.frontend = frontend
        self._prompt = prompt
        self._stdin = Stdin()
        self._stdin.ended |= not read_stdin
        frontend.safekeeper.keeps_edits = prompt and self._stdin.is_terminal
        self._terminal_keys = TerminalKeys()
        self._last_read = "\n"
        self._to_terminal = is_terminal(sys.stdout)
        self._pictured = _pictured(self._to_terminal)
        self._decoder = US, US.decoder()
        self._printed: list[bytes] = []
        self._after_return = False
        self._line_open = False
        self.devices.console.echo = self._printed.append
        self.devices.editor.plain = True
        self.session.on_failure = lambda failure: self._report(failure.report())

    @property
    def keys_may_come(self) -> bool:
        return not self._stdin.ended

    def wants_prompt(self) -> bool:
        return self._prompt

    def refresh(self) -> None:
        if not self._printed:
            return
        data = b"".join(self._printed)
        self._printed.clear()
        if self._after_return:
            data = data.removeprefix(b"\n")
        self._after_return = data.endswith(b"\r")
        # Both here and below, to replace single characters is several times the quickest way.
        data = _LONE_RETURN.sub(b"\n", data).replace(b"\r", b"")
        if self._decoder[0] is not (page := self.devices.codepage):
            self._decoder = page, page.decoder()
        text = self._decoder[1](data)
        for control, picture in self._pictured:
            text = text.replace(control, picture)
        if text:
            self._line_open = not text.endswith("\n")
            self.frontend.safekeeper.flush()  # The reader may keep us waiting.
            write_stdout(text)

    def request_key(self, seconds: float) -> None:
        stdin = self._stdin
        if stdin.ended and not seconds:
            return
        self.refresh()
        reads_line = self.devices.editor.reading
        if stdin.ended:
            if not reads_line or self._last_read in "\r\n":
                raise EndOfInput
            self._type_text("\n")  # The last line needs no line end.
        elif not stdin.is_terminal:
            self.devices.console.echo_input = self.frontend.echoes_piped_input
            self._type_text(stdin.read(seconds, self.devices.codepage))
        elif seconds or not stdin.in_background():
            self._read_terminal(seconds, reads_line)

    def notice(self, text: str) -> None:
        self.refresh()
        super().notice(text)

    def close(self) -> None:
        self._stdin.set_mode("lines")
        self._end_line(self._to_terminal)

    def _report(self, text: str) -> None:
        self._end_line(self._to_terminal)
        report(text)

    def _end_line(self, is_shared: bool) -> None:
        """Where the output is shared, as a terminal is, what others write starts a new line."""
        self.refresh()
        if self._line_open and is_shared:
            self._line_open = False
            write_stdout("\n")

    def _read_terminal(self, seconds: float, reads_line: bool) -> None:
        self._stdin.set_mode("lines" if reads_line else "keys")
        text = self._stdin.read(seconds, self.devices.codepage)
        if reads_line:
            self.devices.console.echo_input = False  # The terminal has shown it.
            self._line_open &= not text
        for name in self._terminal_keys.feed(text):
            for key in terminal_keys(name, self.devices.codepage):
                self._type(key)

    def _type_text(self, text: str) -> None:
        if text:
            follows_return, self._last_read = self._last_read == "\r", text[-1]
            for key in text_keys(
                text.removeprefix("\n") if follows_return else text, self.devices.codepage
            ):
                self._type(key)

    def _type(self, key: Key) -> None:
        keyboard = self.devices.keyboard
        if key == BREAK:
            keyboard.typed.append(key)  # In a script it waits its turn.
        else:
            keyboard.push(key)
