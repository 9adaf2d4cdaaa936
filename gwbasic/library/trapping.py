"""Trapping errors."""

from gwbasic.compiler.compiler import Compiler
from gwbasic.compiler.registry import BYTE, NODE, function, statement, statement_builder
from gwbasic.compiler.tree import Action
from gwbasic.devices.computer import Devices
from gwbasic.errors import BasicError, Error
from gwbasic.numbers.kinds import Kind
from gwbasic.program.declarations import Effect, Flow
from gwbasic.runtime.control import Control
from gwbasic.runtime.machine import Machine
from gwbasic.runtime.stops import ErrorElsewhere, Handler
from gwbasic.support.marks import pure
from gwbasic.syntax.nodes import Clause, LineNumber


@statement("on_error", "ON ERROR GOTO line", NODE, flow=Flow.TRAP, cost=0.6)
def on_error(machine: Machine, line: LineNumber | None) -> None:
    """Sends every later error to a line. Line 0 turns that off, and in a handler gives up."""
    target = machine.program.layout.find(line.number) if line and line.number else 0
    machine.control.handler = handler = machine.control.handler._replace(target=target)
    if handler.failed and not target:
        raise ErrorElsewhere(handler.number, handler.blamed)


@statement_builder("resume", "RESUME [line | NEXT]", flow=Flow.LINE | Flow.ZERO_IS_NONE)
def resume(compiler: Compiler, node: Clause) -> Action:
    """Ends an error handler: back to the failed statement, to the one after it, or to a line."""
    control, layout = compiler.machine.control, compiler.layout
    line = node.args[0] if node.args else None
    elsewhere = compiler.jump(line).get if line and line.number else None

    def go_on() -> int:
        handler, failed, blamed, _, error_line, _ = control.handler
        if not failed:
            control.handler = control.handler._replace(target=0)
            raise BasicError(Error.RESUME_WITHOUT_ERROR)
        if compiler.junk:
            raise BasicError(Error.SYNTAX_ERROR)
        target: int = elsewhere() if elsewhere else failed
        target = layout.after(target) if node.rule == "resume_next" else target
        is_same_line = layout.statements[target].line is layout.statements[failed].line
        resumed = (target, control.executed) if is_same_line and not elsewhere else (0, 0)
        control.handler = Handler(handler, 0, blamed, 0, error_line, resumed)
        return target

    return go_on


statement_builder("resume_next", "", flow=Flow.NOWHERE)(resume)


@statement("error", "ERROR number", BYTE, strict=True)
def error(devices: Devices, number: int) -> None:
    """Raises the error with that number."""
    raise BasicError(number or Error.ILLEGAL_FUNCTION_CALL)


@function("ERR", "ERR", Kind.INTEGER, effects=Effect.ERRORS, cost=0.1)
@pure
def err(control: Control) -> int:
    """The number of the error that is being handled."""
    return control.handler.number


@function("ERL", "ERL", Kind.SINGLE)
@pure
def erl(control: Control) -> float:
    """The line of the last error, or 65535 if that was typed at the prompt."""
    return float(control.handler.line)
