"""Obeys an editor's requests, and tells it what the program does."""

from argparse import Namespace
from collections.abc import Callable
from functools import partial

from gwbasic.debug import goals
from gwbasic.debug.edits import is_numbered
from gwbasic.debug.engine import Debugger
from gwbasic.debug.events import ENTRY, Event, Reason
from gwbasic.debug.problem import Problem
from gwbasic.debug.timeline import Timeline
from gwbasic.errors import Quit
from gwbasic.frontends.debugger import commands, text
from gwbasic.frontends.debugger.dap import launching
from gwbasic.frontends.debugger.dap.inspection import Inspection
from gwbasic.frontends.debugger.dap.sources import Conventions, Sources
from gwbasic.frontends.debugger.dap.wire import Json, Request, Wire, field
from gwbasic.frontends.frontend import Frontend
from gwbasic.frontends.messages import tell_of_kept
from gwbasic.frontends.stopper import Stopper

_THREAD = 1
_NAP = 0.02
_REASONS = {
    Reason.ENTRY: "entry",
    Reason.STEP: "step",
    Reason.BREAKPOINT: "breakpoint",
    Reason.WATCH: "data breakpoint",
    Reason.PAUSE: "pause",
    Reason.WAITING: "pause",
    Reason.ERROR: "exception",
    Reason.FLOOR: "entry",
}
#: Whether each goes forwards, and where it ends.
_MOVEMENTS: dict[str, tuple[bool, type[goals.Goal] | None]] = {
    "continue": (True, None),
    "next": (True, goals.LineOver),
    "stepIn": (True, goals.AnyLine),
    "stepOut": (True, goals.Caller),
    "stepBack": (False, goals.LineOver),
    "reverseContinue": (False, None),
}
_AT_ANY_TIME = ("setBreakpoints", "dataBreakpointInfo", "setDataBreakpoints")
_WHILE_RUNNING = (*_AT_ANY_TIME, "pause", "threads", "setExceptionBreakpoints", "source")
_LEAVING = ("disconnect", "terminate")


class Adapter:
    def __init__(self, stopper: Stopper) -> None:
        self._stopper = stopper
        self._wire = Wire()
        self._conventions = Conventions()
        self._launch: Json = {}
        self._before_launch: list[tuple[str, Json]] = []
        self._sources: Sources | None = None
        self._configured = self._started = self._terminated = self._busy = False
        self._refreshes = False
        self._printed = bytearray()
        #: What is to be done once the present request has been answered.
        self._sequel: Callable[[], Event | None] | None = None
        self._handlers: dict[str, Callable[[Json], Json | None]] = {
            "initialize": self._initialize,
            "configurationDone": self._configure,
            **{name: partial(self._put_off, name) for name in _AT_ANY_TIME},
            "setExceptionBreakpoints": lambda _: None,  # An untrapped error always stops.
            "threads": lambda _: {"threads": [{"id": _THREAD, "name": "GW-BASIC"}]},
            "disconnect": self._disconnect,
            "terminate": self._terminate,
        }

    def await_launch(
        self, defaults: Namespace, prepare: launching.Prepare
    ) -> tuple[Namespace, Frontend]:
        """The options and the front end of the program that the editor launches."""
        launched: list[tuple[Namespace, Frontend]] = []

        def launch(arguments: Json) -> None:
            self._launch = {n: field(arguments, n, bool, False) for n in ("stopOnEntry", "noDebug")}
            launched.append(launching.launch(arguments, defaults, prepare))

        self._handlers["launch"] = launch
        while not launched:
            self._stopper.check()
            self._take_request(_NAP)
        del self._handlers["launch"]
        return launched[0]

    def serve(self, frontend: Frontend) -> int:
        """Debug the program that has been started, until the editor leaves by raising Quit."""
        frontend.machine.devices.console.echo = self._printed.extend
        self._debugger = debugger = Debugger(Timeline(frontend.session))
        debugger.timeline.on_turn = self._take_turn
        self._sources = sources = Sources(debugger, self._conventions)
        self._inspection = Inspection(debugger, sources)
        self._handlers |= self._inspection.handlers
        self._handlers |= {name: partial(self._move, name) for name in _MOVEMENTS}
        self._handlers["pause"] = lambda _: debugger.pause() if self._busy else None
        self._handlers["evaluate"] = self._evaluate
        for name, arguments in self._before_launch:
            self._handlers[name](arguments)
        try:
            while True:
                if self._configured and not self._started:
                    self._started = True
                    self._carry_out(self._begin)
                frontend.serve()
                self._take_saved()
                self._take_request(_NAP)
        except Quit as leaving:
            self._end(leaving.status)
            raise
        finally:
            tell_of_kept(*debugger.edits.copies)

    def _begin(self) -> Event:
        if self._launch["noDebug"]:
            self._debugger.breakpoints.clear()
            self._debugger.watches.clear()
        elif self._launch["stopOnEntry"]:
            return ENTRY
        return self._debugger.forward(from_here=True)

    def _take_saved(self, is_moving: bool = False) -> None:
        if not self._sources or self._busy or self._terminated:
            return
        had_failed = self._debugger.event.reason is Reason.ERROR
        try:
            event = self._sources.take_saved()
        except Problem as problem:
            self._wire.event("output", category="stderr", output=f"{problem}\n")
            return
        if not event:
            return
        self._wire.event("output", category="console", output=event.text + "\n")
        # An editor that expects news while stopped is told that its line has moved.
        if self._refreshes and self._started and not is_moving:
            if had_failed:
                self._announce(event._replace(text=""))
            else:
                self._wire.event("invalidated", areas=["all"])

    def _take_turn(self) -> None:
        self._flush()
        while self._take_request(0):
            pass

    def _take_request(self, seconds: float) -> bool:
        if not (request := self._wire.receive(seconds)):
            return False
        self._take_saved(is_moving=request.command in _MOVEMENTS)
        try:
            self._wire.respond(request, self._handle(request))
        except Problem as problem:
            self._wire.refuse(request, str(problem))
        sequel, self._sequel = self._sequel, None
        if sequel:
            self._carry_out(sequel)
        return True

    def _handle(self, request: Request) -> Json | None:
        if request.fault:
            raise Problem(request.fault)
        if request.command not in self._handlers:
            raise Problem(f"The request `{request.command}` is not supported, or not at this point")
        if self._busy and request.command not in (*_WHILE_RUNNING, *_LEAVING, "evaluate"):
            raise Problem("The program is running")
        return self._handlers[request.command](request.arguments)

    def _while_busy(self, action: Callable[[], Event | None]) -> Event | None:
        was_busy, self._busy = self._busy, True
        try:
            return action()
        finally:
            self._busy = was_busy

    def _carry_out(self, action: Callable[[], Event | None]) -> None:
        try:
            event = self._while_busy(action)
        except Problem as problem:
            event = Event(Reason.STEP, str(problem))
        if event and not self._terminated:
            self._announce(event)

    def _announce(self, event: Event) -> None:
        self._flush()
        is_failure = event.reason is Reason.ERROR
        if event.text and event.reason not in (Reason.BREAKPOINT, Reason.PAUSE):
            category = "stderr" if is_failure else "console"
            self._wire.event("output", category=category, output=event.text + "\n")
        if event.reason is Reason.ENDED or (is_failure and self._launch["noDebug"]):
            self._end(self._debugger.exit_status)
            return
        why = {"description": event.text, "text": event.text} if event.text else {}
        reason = _REASONS[event.reason]
        self._wire.event("stopped", reason=reason, threadId=_THREAD, allThreadsStopped=True, **why)

    def _flush(self) -> None:
        if self._printed:
            page = self._debugger.machine.devices.codepage
            output = page.decode(self._printed.replace(b"\r\n", b"\n"))
            self._printed.clear()
            self._wire.event("output", category="stdout", output=output)

    def _end(self, status: int) -> None:
        if not self._terminated:
            self._terminated = True
            self._flush()
            self._wire.event("exited", exitCode=status)
            self._wire.event("terminated")

    def _initialize(self, arguments: Json) -> Json:
        row, column = (
            field(arguments, n, bool, True) for n in ("linesStartAt1", "columnsStartAt1")
        )
        form = field(arguments, "pathFormat", str, "path")
        if form not in ("path", "uri"):
            raise Problem("`pathFormat` must be path or uri")
        self._refreshes = field(arguments, "supportsInvalidatedEvent", bool, False)
        self._conventions = Conventions(int(row), int(column), form == "uri")
        self._sequel = lambda: self._wire.event("initialized")
        return launching.CAPABILITIES

    def _configure(self, arguments: Json) -> None:
        self._configured = True

    def _put_off(self, name: str, arguments: Json) -> Json:
        answer = launching.rehearse(name, arguments, self._conventions)
        self._before_launch.append((name, arguments))
        return answer

    def _terminate(self, arguments: Json) -> None:
        if self._busy:
            self._debugger.pause()
        self._sequel = lambda: self._end(0)

    def _disconnect(self, arguments: Json) -> None:
        def leave() -> None:
            raise Quit(0)

        self._sequel = leave

    def _move(self, name: str, arguments: Json) -> Json:
        debugger, (forwards, kind) = self._debugger, _MOVEMENTS[name]
        if kind and kind is not goals.Caller and arguments.get("granularity") == "instruction":
            kind = goals.AnyStatement
        goal = kind(debugger.machine) if kind else None
        if isinstance(goal, goals.Caller) and not goal.depth:
            goal = None
        self._sequel = partial(debugger.forward if forwards else debugger.backward, goal)
        return {"allThreadsContinued": True}

    def _evaluate(self, arguments: Json) -> Json:
        """The editor's console takes the debugger's commands too, but a variable goes first."""
        line = field(arguments, "expression", str).strip()
        found = commands.find(line)
        if self._busy and not (found and found[0].names[0] == "keys"):
            raise Problem("The program is running")
        if arguments.get("context") != "repl" or not self._is_command(line):
            return self._inspection.evaluate(line)
        said: list[text.Row] = []
        console = commands.Commands(self._debugger, said.append)
        if found and found[0].moves:
            self._sequel = lambda: self._move_by(console, line)
        elif found and found[0].names[0] == "quit":
            self._sequel = lambda: self._end(0)
        elif found:
            console.run(line)
        else:
            if (event := self._while_busy(lambda: console.run(line))) and is_numbered(line):
                console.show_event(event)
            # So that the editor reads the state again.
            self._sequel = lambda: self._debugger.event._replace(text="")
        return {"result": "\n".join(map(text.plain, said)), "variablesReference": 0}

    def _is_command(self, line: str) -> bool:
        variables = self._debugger.machine.variables
        if commands.find(line):
            word = line.split()[0].upper()
            variable = variables.scalars.get(variables.full_name(word)) if word.isalpha() else None
            return variable is None or variable.offset is None or " " in line
        if line.isascii() and line.isdigit():
            return int(line[:9]) in self._debugger.machine.program.layout.starts
        return commands.is_statement(line) or is_numbered(line)

    def _move_by(self, console: commands.Commands, line: str) -> Event | None:
        self._wire.event("continued", threadId=_THREAD, allThreadsContinued=True)
        return console.run(line)
