"""What the panel does with its keys, clicks and commands. It needs no window itself."""

import os.path
import textwrap
import time
from collections import deque

from gwbasic.debug.engine import Debugger
from gwbasic.debug.events import Event
from gwbasic.debug.problem import Problem
from gwbasic.errors import Quit
from gwbasic.frontends.debugger import text as styled
from gwbasic.frontends.debugger.commands import Commands, Leave, find
from gwbasic.frontends.debugger.completion import completions
from gwbasic.frontends.debugger.panel.layout import (
    BUTTONS,
    CLOSE,
    GO_TO,
    LISTING,
    TOGGLE,
    PanelLayout,
)
from gwbasic.frontends.debugger.text import ALARM, DIM, Row, Run
from gwbasic.frontends.frontend import Frontend
from gwbasic.frontends.view import Closed

#: The command of each function key. Shift turns a step backwards, F11 aside.
_KEYS = {key: command for row in BUTTONS for key, _, command in row}
_KEYS |= {"Shift+F8": "backi", "Shift+F10": "previous"}

_LOG_ROWS = 3000
_PAGE = 10
_NAP = 0.02


class PanelController:
    def __init__(self, frontend: Frontend, debugger: Debugger) -> None:
        self.layout = PanelLayout(debugger)
        #: Whether the layout must be laid out again.
        self.stale = True
        self.debugger = debugger
        self._frontend = frontend
        self._commands = Commands(debugger, self._say)
        self._commands.offer = lambda line: self._set(line, "")
        self._orders: deque[str] = deque()
        self._earlier: list[str] = []
        self._recalled = 0
        self._next_refresh = 0.0

    def work(self) -> None:
        """Obey the user until the panel is closed."""
        self.layout.follow()
        while True:
            if not self._orders:
                self._frontend.serve(_NAP)
            elif (order := self._orders.popleft()) == CLOSE:
                return
            else:
                self._obey(order)

    def is_due(self, interval: float) -> bool:
        """Whether to lay it out now: if it is stale, and at intervals while the program runs."""
        now = time.perf_counter()
        if is_due := self.stale or (self.layout.busy and now >= self._next_refresh):
            self.stale, self._next_refresh = False, now + interval
        return is_due

    def take_key(self, name: str, shift: bool, is_hotkey: bool) -> bool:
        """False if the key is the program's, or the view's."""
        if command := _KEYS.get("Shift+" * shift + name.upper()):
            self._order(command)
        elif self.layout.busy or is_hotkey:
            return False
        else:
            self._edit(name)
        return True

    def click(self, column: int, row: int, right: bool) -> None:
        if command := self.layout.command_at(column, row, right):
            self._order(command)

    def find_drawer(self, x: int, y: int) -> None:
        """Go back to the statement that last changed a pixel of the screen."""
        mode = self.debugger.machine.devices.display.mode
        cell = f"cell {y // mode.cell_height + 1},{x // 8 + 1}"
        self._order("last " + (cell if mode.is_text else f"pixel {x},{y}"))

    def _order(self, command: str) -> None:
        """From a key or a click. It is called while the view is served, so it only takes note."""
        self.stale = True
        if command.startswith(TOGGLE):
            self._toggle(command.removeprefix(TOGGLE))
        elif not self.layout.busy:
            self._orders.append(command)
        elif command not in ("next", "step", "stepi", "finish"):
            self._frontend.paused = False
            self.debugger.pause()
            self._orders.extend([command] * (command != "continue"))

    def insert(self, text: str) -> None:
        layout = self.layout
        self._set(layout.typed[: layout.cursor] + text, layout.typed[layout.cursor :])

    def _edit(self, key: str) -> None:
        """A key of the command line, by name."""
        layout = self.layout
        left, right = layout.typed[: layout.cursor], layout.typed[layout.cursor :]
        edits = {
            "backspace": (left[:-1], right),
            "delete": (left, right[1:]),
            "left": (left[:-1], left[-1:] + right),
            "right": (left + right[:1], right[1:]),
            "home": ("", left + right),
            "end": (left + right, ""),
            "escape": ("", ""),
        }
        self.stale = True
        if key in edits:
            self._set(*edits[key])
        elif key in ("up", "down"):
            step = 1 if key == "up" else -1
            self._recalled = min(max(self._recalled + step, 0), len(self._earlier))
            self._set(self._earlier[-self._recalled] if self._recalled else "", "")
        elif key in ("page up", "page down"):
            layout.scroll_pane(LISTING, _PAGE if key == "page down" else -_PAGE)
        elif key == "tab":
            length, words = completions(self.debugger.machine, left)
            if len(stem := os.path.commonprefix(words)) >= length:
                self._set(left[: len(left) - length] + stem, right)
        elif key in ("return", "enter"):
            self._submit(layout.typed.strip())

    def _set(self, left: str, right: str) -> None:
        self.layout.typed, self.layout.cursor, self.stale = left + right, len(left), True

    def _submit(self, line: str) -> None:
        self._set("", "")
        self._recalled = 0
        if line:
            self._earlier.append(line)
            self._say([Run(f"> {line}", DIM)])
        # A leading blank keeps what was typed apart from the panel's own orders.
        self._orders.append(" " + (line or self._commands.repeatable))

    def _toggle(self, number: str) -> None:
        debugger = self.debugger
        here = None if debugger.running else debugger.statement
        line = int(number) if number else here.line.number if here else None
        if line in debugger.breakpoints:
            debugger.clear_breakpoint(line)
        elif line in debugger.machine.program.layout.starts:
            debugger.set_breakpoint(line)

    def _obey(self, order: str) -> None:
        layout, found = self.layout, find(order.strip())
        self._commands.width = layout.columns - 2
        self._frontend.paused = False
        layout.fresh, layout.busy = 0, not found or found[0].moves
        try:
            if order.startswith(GO_TO):
                self.debugger.go_to(int(order.removeprefix(GO_TO)))
            elif event := self._commands.run(order):
                self._answer(event, is_typed=order.startswith(" "))
        except Problem as problem:
            for line in textwrap.wrap(str(problem), layout.columns - 2):
                self._say([Run(line, ALARM)])
        except Leave:
            # Unlike SYSTEM, it does not say that lines typed at the prompt may go.
            status = self.debugger.exit_status
            raise (Quit(status) if status else Closed()) from None
        finally:
            layout.follow(listing=layout.busy)
            layout.busy, self.stale = False, True

    def _answer(self, event: Event, is_typed: bool) -> None:
        """The steps that keys make would soon fill the log, and the listing shows them."""
        if is_typed or event.text:
            self._commands.show_event(event)
            self._commands.show_place()

    def _say(self, row: Row) -> None:
        layout = self.layout
        rows = styled.wrapped(row, layout.columns - 2)
        layout.log = (layout.log + rows)[-_LOG_ROWS:]
        layout.fresh += len(rows)
