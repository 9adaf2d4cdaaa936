"""Events."""

from gwbasic.compiler.compiler import Compiler
from gwbasic.compiler.registry import BYTE, NODE, SINGLE, Parameter, statement
from gwbasic.compiler.tree import Value, failing, simple
from gwbasic.errors import BasicError, Error
from gwbasic.numbers.conversions import in_range
from gwbasic.numbers.kinds import Kind
from gwbasic.program.declarations import Effect, Flow
from gwbasic.runtime.machine import Machine
from gwbasic.runtime.traps import EventSource, TrapSwitch
from gwbasic.support.marks import compilable
from gwbasic.syntax.nodes import Expression, Fault, LineNumber

_KEYS = 20
_COM_PORTS = 2
_BUTTONS = 4

Line = LineNumber | Fault | None


def _bracketed(low: int, high: int) -> Parameter:
    """A byte that is held to its range only after its closing bracket."""

    def build(compiler: Compiler, node: Expression) -> Value:
        return compiler.integer(node, *((0, 255) if isinstance(node, Fault) else (low, high)))

    return Parameter(build)


def _switch(compiler: Compiler, word: str | Fault) -> Value:
    if isinstance(word, Fault):
        return failing(word.error, kind=Kind.INTEGER)
    return simple(Kind.INTEGER, TrapSwitch[word])


_SWITCH = Parameter(_switch)


def _target(machine: Machine, line: Line) -> int:
    """Line 0, or none, takes the trap away."""
    if isinstance(line, Fault):
        raise BasicError(line.error)
    return machine.program.layout.find(line.number) if line and line.number else 0


@statement(
    "on_key",
    "ON KEY(n) GOSUB line",
    _bracketed(1, _KEYS),
    NODE,
    effects=Effect.KEYS,
    flow=Flow.TRAP,
)
def on_key(machine: Machine, number: int, line: Line) -> None:
    """Names the subroutine for a key: 1 to 10 are F1 to F10; 11 to 14 are Up, Left, Right and
    Down; 15 to 20 are defined by KEY. KEY(n) ON starts the trap.
    """
    machine.traps.define(EventSource.KEY, number, _target(machine, line))


@statement(
    "on_timer", "ON TIMER(seconds) GOSUB line", SINGLE, NODE, effects=Effect.CLOCK, flow=Flow.TRAP
)
def on_timer(machine: Machine, seconds: float, line: Line) -> None:
    """Names a subroutine to run every 1 to 86400 seconds. TIMER ON starts the trap."""
    if not 1 <= seconds <= 86_400:
        raise BasicError(Error.ILLEGAL_FUNCTION_CALL)
    machine.traps.define(EventSource.TIMER, 0, _target(machine, line), int(seconds))


@statement("on_play", "ON PLAY(n) GOSUB line", _bracketed(1, 32), NODE, flow=Flow.TRAP)
def on_play(machine: Machine, notes: int, line: Line) -> None:
    """Names the subroutine for when background music falls below n notes. PLAY ON starts it."""
    machine.traps.define(EventSource.PLAY, 0, _target(machine, line), notes)


@statement("on_pen", "ON PEN GOSUB line", NODE, effects=Effect.KEYS, flow=Flow.TRAP)
def on_pen(machine: Machine, line: Line) -> None:
    """Names the subroutine for a click of the mouse. PEN ON starts the trap."""
    machine.traps.define(EventSource.PEN, 0, _target(machine, line))


@statement(
    "on_strig",
    "ON STRIG(n) GOSUB line",
    _bracketed(0, 6),
    NODE,
    effects=Effect.KEYS,
    flow=Flow.TRAP,
)
def on_strig(machine: Machine, number: int, line: Line) -> None:
    """Names the subroutine for gamepad button 0, 2, 4 or 6. STRIG(n) ON starts the trap."""
    if number % 2:
        raise BasicError(Error.ILLEGAL_FUNCTION_CALL)
    machine.traps.define(EventSource.STRIG, number // 2, _target(machine, line))


@statement("on_com", "ON COM(n) GOSUB line", _bracketed(1, _COM_PORTS), NODE, flow=Flow.TRAP)
def on_com(machine: Machine, number: int, line: Line) -> None:
    """Names the subroutine for when bytes wait at serial port 1 or 2. COM(n) ON starts it."""
    machine.traps.define(EventSource.COM, number, _target(machine, line))


@statement("key_trap", "KEY(n) ON|OFF|STOP", BYTE, _SWITCH, strict=True, cost=0.6)
@compilable
def key_trap(machine: Machine, number: int, word: TrapSwitch) -> None:
    """Starts or ends the trap of ON KEY. STOP holds an event back until the next ON."""
    machine.traps.switch(EventSource.KEY, in_range(number, 0, _KEYS), word)


@statement("timer_trap", "TIMER ON|OFF|STOP", _SWITCH)
@compilable
def timer_trap(machine: Machine, word: TrapSwitch) -> None:
    """Starts, ends or holds back the trap of ON TIMER. Its seconds count from the last ON."""
    machine.traps.switch(EventSource.TIMER, 0, word)


@statement("play_trap", "PLAY ON|OFF|STOP", _SWITCH)
@compilable
def play_trap(machine: Machine, word: TrapSwitch) -> None:
    """Starts, ends or holds back the trap of ON PLAY."""
    machine.traps.switch(EventSource.PLAY, 0, word)


@statement("pen_trap", "PEN ON|OFF|STOP", _SWITCH, effects=Effect.KEYS)
@compilable
def pen_trap(machine: Machine, word: TrapSwitch) -> None:
    """Starts, ends or holds back the trap of ON PEN."""
    machine.traps.switch(EventSource.PEN, 0, word)


@statement("strig_trap", "STRIG(n) ON|OFF|STOP", BYTE, _SWITCH, strict=True, effects=Effect.KEYS)
@compilable
def strig_trap(machine: Machine, number: int, word: TrapSwitch) -> None:
    """Starts, ends or holds back the trap of ON STRIG."""
    if number < 2 * _BUTTONS:
        machine.traps.switch(EventSource.STRIG, number // 2, word)
    elif number % 2 == 0:  # GW-BASIC lets any odd number pass.
        raise BasicError(Error.ILLEGAL_FUNCTION_CALL)


@statement("com_trap", "COM(n) ON|OFF|STOP", BYTE, _SWITCH, strict=True)
@compilable
def com_trap(machine: Machine, number: int, word: TrapSwitch) -> None:
    """Starts, ends or holds back the trap of ON COM."""
    machine.traps.switch(EventSource.COM, in_range(number, 0, _COM_PORTS), word)
