"""The commands that the console, the panel's command line and an editor's console all take."""

import os.path
import re
from collections.abc import Callable
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from gwbasic.debug import goals, state
from gwbasic.debug.breakpoints import is_only_array
from gwbasic.debug.direct import direct_line
from gwbasic.debug.edits import is_numbered, numbered_line
from gwbasic.debug.engine import Debugger
from gwbasic.debug.evaluate import is_expression, split_items
from gwbasic.debug.events import Event, Reason
from gwbasic.debug.problem import Problem, typed
from gwbasic.debug.values import printed
from gwbasic.devices.printing.layout import ZONE
from gwbasic.devices.video.render import render, screen_text
from gwbasic.errors import LoadError, message
from gwbasic.frontends.debugger import text as styled
from gwbasic.frontends.debugger.text import ALARM, CHANGED, DIM, NOTE, Row, Run
from gwbasic.images.png import encode_png
from gwbasic.support.codepages import CodePage
from gwbasic.syntax.keywords import TOKENS
from gwbasic.syntax.parser import parse

_Action = Callable[["Commands", str], Event | None]


class DebugCommand(NamedTuple):
    names: tuple[str, ...]
    arguments: str
    help: str
    action: _Action
    #: Whether it runs the program, or winds it back.
    moves: bool


class Leave(Exception):
    """The user has asked to quit."""


COMMANDS: dict[str, DebugCommand] = {}

_WORD = re.compile(r"(\?|[a-z]+(?:-[a-z]+)?(?![\w$%!#.]))\s*(.*)", re.I | re.S)
_ASSIGNMENT = re.compile(r"(?!print\b)[a-z][a-z0-9.]*[$%!#]?(?:[(\[].*[)\]])?\s*=", re.I)
_HITS = r"(?:\s+hits\s+([<>=%]*\s*\d+))?"
_BREAK = re.compile(rf"(\d{{1,9}}){_HITS}(?:(?:\s+if\b|\s*,)\s*(.+?))?{_HITS}", re.I)
_WATCH = re.compile(rf'((?:"[^"]*"|.)+?){_HITS}(?:\s+if\b\s*(.+?))?{_HITS}', re.I | re.S)
_RANGE = re.compile(r"(\d{0,9})\s*([-,]?)\s*(\d{0,9})")
_ARRAY = re.compile(r"([a-z][a-z0-9.]*[$%!#]?)\s*(\(\s*\))?", re.I)
_LINES_AROUND = 5
_MOST_LEVELS = 40


def _command(names: str, arguments: str = "") -> Callable[[_Action], _Action]:
    def declare(action: _Action) -> _Action:
        moves = action.__annotations__["return"] is Event
        command = DebugCommand(tuple(names.split()), arguments, action.__doc__ or "", action, moves)
        COMMANDS.update(dict.fromkeys(command.names, command))
        return action

    return declare


def find(line: str) -> tuple[DebugCommand, str] | None:
    """The command that a line starts with, and its argument. `s=1` is BASIC, not `step`."""
    match = None if _ASSIGNMENT.match(line) else _WORD.fullmatch(line)
    command = COMMANDS.get(match[1].lower()) if match else None
    return (command, match[2]) if command and match else None


def is_statement(line: str) -> bool:
    """Whether a line is a BASIC statement, and `X=1` counts as one, rather than an expression."""
    if line.startswith("!") or _ASSIGNMENT.match(line):
        return True
    word = re.split(r"[^\w$]", line)[0].upper()
    return word in TOKENS and not is_expression(line)


class Commands:
    def __init__(self, debugger: Debugger, say: Callable[[Row], None]) -> None:
        self.debugger = debugger
        self.machine = debugger.machine
        self.say = say
        #: The columns that a table may take.
        self.width = 100
        #: The last command that took a step, which an empty line may repeat.
        self.repeatable = ""
        #: Puts a line on the command line, to be changed. Without one, the line is shown.
        self.offer: Callable[[str], None] = lambda line: say([Run(line)])

    def run(self, line: str) -> Event | None:
        """Obey a line. If the program has moved, the event says why it stopped. Raises Problem."""
        line = line.strip()
        if not line or line.startswith("#"):
            return None
        if found := find(line):
            command, argument = found
            if argument and not command.arguments:
                raise Problem(f"`{command.names[0]}` takes no argument (BASIC's own is `!{line}`)")
            event = command.action(self, argument)
            self.repeatable = line if event and command.names[0] != "restart" else ""
            return event
        self.repeatable = ""
        return self._change(line) if is_numbered(line) else self._direct(line)

    @property
    def _page(self) -> CodePage:
        return self.machine.devices.codepage

    def _change(self, text: str) -> Event:
        line, debugger = numbered_line(text, self._page), self.debugger
        old = next((each for each in debugger.edits.lines if each.number == line.number), None)
        if line.is_blank and not old:
            raise Problem(f"There is no line {line.number} to delete")
        event = debugger.change([line])
        verb = "deleted" if line.is_blank else "changed" if old else "added"
        self.say([Run(f"Line {line.number} is {verb}" + ". It was:" * bool(old), NOTE)])
        if old:
            self.say([Run("   "), *styled.listed(old, self._page)])
        for piece in () if line.is_blank else line.pieces:
            if mistake := parse(line.code, piece).mistake:
                column = line.written_column(mistake.at) + 1
                self._tell(f"It has a mistake at column {column}: {message(mistake.error)}", ALARM)
                break
        return event

    def _direct(self, line: str) -> Event | None:
        debugger, word = self.debugger, re.split(r"\W", line)[0]
        if word and not word.isdigit() and word.upper() not in TOKENS and "=" not in line:
            from difflib import get_close_matches

            close = get_close_matches(word.lower(), [n for n in COMMANDS if len(n) > 2], 1)
            advice = f"Did you mean `{close[0]}`?" if close else "`help` lists the commands."
            raise Problem(f"Unknown command `{line.split()[0]}`. {advice}")
        statement = line.removeprefix("!")
        if direct_line(statement, self._page).is_blank:
            return None
        was = debugger.statement, debugger.event.reason is Reason.ERROR
        debugger.execute(statement)
        return debugger.event if was != (debugger.statement, False) else None

    def _tell(self, text: str, style: str = NOTE) -> None:
        self.say([Run(text, style)])

    def _repeat(
        self, count: str, move: Callable[[goals.Goal], Event], goal: type[goals.Goal]
    ) -> Event:
        event = self.debugger.event
        for _ in range(max(1, _number(count or "1", "a count"))):
            event = move(goal(self.machine))
            if event.reason is not Reason.STEP:
                break
            self.debugger.session.host.ran(0)
        return event

    @_command("step s", "[N]")
    def _step(self, count: str) -> Event:
        """Run to the next line, into a GOSUB too"""
        return self._repeat(count, self.debugger.forward, goals.AnyLine)

    @_command("next n", "[N]")
    def _next(self, count: str) -> Event:
        """Run to the next line, over a GOSUB"""
        return self._repeat(count, self.debugger.forward, goals.LineOver)

    @_command("stepi si", "[N]")
    def _step_statement(self, count: str) -> Event:
        """Run one statement"""
        return self._repeat(count, self.debugger.forward, goals.AnyStatement)

    @_command("finish out return r")
    def _finish(self, _: str) -> Event:
        """Run until this subroutine returns"""
        goal = goals.Caller(self.machine)
        if not goal.depth:
            raise Problem("The program is not in a subroutine")
        return self.debugger.forward(goal)

    @_command("until u", "LINE")
    def _until(self, line: str) -> Event:
        """Run to a line"""
        number = _number(line, "a line number")
        self.debugger.require_line(number)
        return self.debugger.forward(goals.OneLine(self.machine, number))

    @_command("continue c cont")
    def _continue(self, _: str) -> Event:
        """Run to a breakpoint, a watch or an error"""
        return self.debugger.forward()

    @_command("back rs", "[N]")
    def _back(self, count: str) -> Event:
        """Undo a `step`"""
        return self._repeat(count, self.debugger.backward, goals.AnyLine)

    @_command("previous rn", "[N]")
    def _previous(self, count: str) -> Event:
        """Undo a `next`"""
        return self._repeat(count, self.debugger.backward, goals.LineOver)

    @_command("backi bi", "[N]")
    def _back_statement(self, count: str) -> Event:
        """Undo one statement, or N at a leap"""
        debugger, statements = self.debugger, _number(count or "1", "a count")
        if statements > 1:
            debugger.go_to(debugger.timeline.now - statements + 1)
        return debugger.backward(goals.AnyStatement(self.machine))

    @_command("rewind rc reverse-continue")
    def _rewind(self, _: str) -> Event:
        """Run back to a breakpoint or a watched change"""
        return self.debugger.backward()

    @_command("last", "WHAT")
    def _last(self, what: str) -> Event:
        """Run back to the last change of WHAT"""
        if not what:
            raise Problem("Say what to follow, as in `last X` or `last pixel 110,59`")
        return self.debugger.last_change(self.debugger.make_watch(what))

    @_command("break b", "[LINE] [if X]")
    def _break(self, argument: str) -> None:
        """Stop at a line (`hits 5`: from the fifth time on)"""
        debugger = self.debugger
        if not argument:
            for _, point in sorted(debugger.breakpoints.items()):
                self._tell(f"Breakpoint at {point}; hits: {point.hits(debugger.timeline.now)}")
            if not debugger.breakpoints:
                self._tell("There are no breakpoints")
        elif match := _BREAK.fullmatch(argument):
            stops_at = match[2] or match[4] or ""
            point = debugger.set_breakpoint(int(match[1]), match[3] or "", stops_at)
            self._tell(f"Breakpoint set at {point}")
        else:
            raise Problem("Write `break 170`, `break 170 if COUNT=3` or `break 170 hits 5`")

    @_command("clear delete cl", "[LINE]")
    def _clear(self, line: str) -> None:
        """Remove a breakpoint, or all"""
        debugger = self.debugger
        for number in [_number(line, "a line number")] if line else sorted(debugger.breakpoints):
            debugger.clear_breakpoint(number)
            self._tell(f"Breakpoint at {number} removed")

    @_command("watch", "[WHAT] [if X]")
    def _watch(self, what: str) -> None:
        """Stop when WHAT changes; or list the watches"""
        watches = shown = self.debugger.watches
        if match := _WATCH.fullmatch(what):
            stops_at = match[2] or match[4] or ""
            shown = [self.debugger.make_watch(match[1], match[3] or "", stops_at)]
            watches[:] = [watch for watch in watches if watch.name != shown[0].name] + shown
        for watch in shown:
            self._tell(f"Watching {watch.name}{watch.trigger.terms}, now {watch.shown()}")
        if not shown:
            self._tell("Nothing is watched")

    @_command("unwatch", "[WHAT]")
    def _unwatch(self, what: str) -> None:
        """Remove a watch, or all"""
        watches = self.debugger.watches
        name = self.debugger.make_watch(what).name if what else ""
        doomed = [watch for watch in watches if name in ("", watch.name)]
        if name and not doomed:
            raise Problem(f"{name} is not watched")
        for watch in doomed:
            watches.remove(watch)
            self._tell(f"{watch.name} is no longer watched")

    @_command("print p ?", "X;Y | A()")
    def _print(self, argument: str) -> None:
        """Show expressions, or an array as a table"""
        for line in self.printout(argument):
            self.say([Run(line)])

    def printout(self, argument: str) -> list[str]:
        machine, match = self.machine, _ARRAY.fullmatch(argument)
        if match and (match[2] or is_only_array(machine, match[1].upper())):
            array = machine.variables.array(match[1].upper())
            if not array.sizes:
                raise Problem(f"There is no array {match[1].upper()}")
            return list(state.table(machine, array, self.width))
        if not argument:
            raise Problem("Say what to print, as in `print X;Y`")
        line = ""
        for item, separator in split_items(argument):
            line += printed(*self.debugger.evaluator.value(item), self._page) if item else ""
            line += " " * (ZONE - len(line) % ZONE) * (separator == ",")
        return [line]

    @_command("vars v")
    def _variables(self, _: str) -> None:
        """Show all variables; * marks those just changed"""
        found = styled.variables(self.debugger)
        size = max((len(name) for name, value, _ in found if value), default=0)
        for name, value, changed in found:
            line = f"{name:{size}} = {value}" if value else name
            self.say([Run("* " + line, CHANGED) if changed else Run("  " + line)])
        if not found:
            self._tell("There are no variables yet")

    @_command("where w bt")
    def _where(self, _: str) -> None:
        """Show the open GOSUBs and loops"""
        self.show_place()
        levels = state.levels(self.machine)
        for level in islice(levels, _MOST_LEVELS):
            self.say([Run(f"   in {level.text}"), Run(f"  (line {level.place})", DIM)])
        if more := sum(1 for _ in levels):
            self._tell(f"   and {more:,} more", DIM)

    @_command("list l", "[FIRST-LAST]")
    def _list(self, argument: str) -> None:
        """Show the listing; -> runs next, B has a breakpoint"""
        debugger, lines = self.debugger, self.machine.program.lines()
        if not (match := _RANGE.fullmatch(argument)):
            raise Problem("Write `list`, `list 170` or `list 130-310`")
        here = debugger.statement.line if debugger.statement else None
        if match[2]:
            lines = self.machine.program.lines(int(match[1] or 0), int(match[3] or 65535))
        else:
            centre = int(match[1]) if match[1] else here.number if here else 65535
            index = sum(line.number < centre for line in lines)
            lines = lines[max(0, index - _LINES_AROUND) : index + _LINES_AROUND + 1]
        for line in lines:
            stop = Run("B" if line.number in debugger.breakpoints else " ", ALARM)
            arrow = Run("-> " if line is here else "   ", CHANGED)
            self.say(
                [stop, arrow, *styled.listed(line, self._page, styled.current_span(debugger, line))]
            )
        if not lines:
            self._tell("There are no such lines")

    @_command("edit", "[LINE]")
    def _edit(self, argument: str) -> None:
        """Offer a line for changing"""
        here = self.debugger.statement
        number = here.line.number if here and not argument else _number(argument, "a line number")
        found = [line for line in self.debugger.edits.lines if line.number == number]
        if not found:
            raise Problem(f"There is no line {number}")
        self.offer(typed(found[0].written.strip() or found[0].text, self._page))

    @_command("save", "[FILE]")
    def _save(self, name: str) -> None:
        """Write the changed lines to the listing's file"""
        if name.startswith('"'):  # As BASIC's own SAVE is written.
            self.debugger.execute(f"SAVE {name}")
            return
        for path in self.debugger.edits.save(_path(name) if name else None):
            self._tell(f"Saved {path}")

    @_command("screen", "[FILE.png]")
    def _screen(self, name: str) -> None:
        """Show the text on the screen, or save a picture"""
        display = self.machine.devices.display
        if name:
            if not name.lower().endswith(".png"):
                raise Problem("The picture's name must end in .png")
            try:
                Path(name).write_bytes(encode_png(*render(display)))
            except (OSError, ValueError) as error:
                raise Problem(f"Cannot write {name}: {getattr(error, 'strerror', error)}") from None
            self._tell(f"Saved {name}")
            return
        for row in screen_text(display).rstrip().splitlines():
            self.say([Run("|", DIM), Run(row)])

    @_command("keys", "TEXT")
    def _keys(self, text: str) -> None:
        """Type keys for the program, as in `keys 12{Enter}`"""
        try:
            self.debugger.session.type(text)
        except ValueError as error:
            raise Problem(f"Cannot type that: {error}") from None

    @_command("history")
    def _history(self, _: str) -> None:
        """Show how far back and forward history reaches"""
        timeline = self.debugger.timeline
        history, now = timeline.history, timeline.now
        self._tell(
            f"{now:,} statements have run. History reaches {now - history.floor:,} back and "
            f"{timeline.frontier - now:,} forward, in {history.size / 2**20:.1f} MB "
            f"of {history.capacity >> 20}. No further back: {timeline.limit}"
        )

    @_command("forget")
    def _forget(self, _: str) -> None:
        """Drop the future and its keys, to type others"""
        self.debugger.forget_future()
        self._tell("From here on, the program gets new keys")

    @_command("restart run", "[replay]")
    def _restart(self, how: str) -> Event:
        """Start afresh; or with the last run's keys and clock"""
        if how.lower() not in ("", "replay"):
            raise Problem(f"Write `restart` or `restart replay` (BASIC's own is `!RUN {how}`)")
        return self.debugger.restart(replaying=bool(how))

    @_command("record", "FILE")
    def _record(self, name: str) -> None:
        """Save this run's keys and clock, for --replay"""
        if not name:
            raise Problem("Name a file, as in `record fault.json`")
        try:
            self.debugger.timeline.record().save(_path(name))
        except LoadError as error:
            raise Problem(f"Not saved: {error}") from None
        self._tell(f"Saved {name}. Run it again with --replay {name}")

    @_command("help h", "[COMMAND]")
    def _help(self, topic: str) -> None:
        """Show this list"""
        if topic and topic.lower() not in COMMANDS:
            raise Problem(f"There is no command `{topic}`")
        for command in [COMMANDS[topic.lower()]] if topic else dict.fromkeys(COMMANDS.values()):
            names = command.names if topic else command.names[:1]
            usage = f"{', '.join(names)} {command.arguments}"
            self.say([Run(f"{usage:19} ", NOTE), Run(command.help)])
        if not topic:
            self._tell("WHAT is X, A(3), `pixel X,Y`, `cell ROW,COLUMN` or an expression.", DIM)
            self._tell("A numbered line replaces, adds or deletes that line, as at Ok.", DIM)
            self._tell("Other lines run as BASIC: X=5. `!` forces that: !PRINT X.", DIM)
            self._tell("`help step` shows a command's short forms.", DIM)

    @_command("quit q exit system")
    def _quit(self, _: str) -> None:
        """End the program and leave"""
        raise Leave

    def show_place(self) -> None:
        """The line that runs next, with the statement in it marked."""
        if statement := self.debugger.statement:
            span = styled.current_span(self.debugger, statement.line)
            self.say([Run("-> ", CHANGED), *styled.listed(statement.line, self._page, span)])

    def show_event(self, event: Event) -> None:
        if event.text:
            self._tell(event.text, ALARM if event.reason is Reason.ERROR else NOTE)


def _path(name: str) -> Path:
    if "\0" in name:
        raise Problem("That is not the name of a file")
    return Path(os.path.expanduser(name)).absolute()


def _number(text: str, what: str) -> int:
    if not re.fullmatch(r"[0-9]{1,12}", text):
        raise Problem(f"`{text}` is not {what}" if text else f"That command needs {what}")
    return int(text)
