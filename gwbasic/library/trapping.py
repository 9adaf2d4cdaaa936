"""Trapping errors."""

from gwbasic.compiler.compiler import Compiler
from gwbasic.compiler.registry import BYTE, function, statement, statement_builder
from gwbasic.compiler.tree import Action, Apply, Fail, Formula, in_turn
from gwbasic.devices.computer import Devices
from gwbasic.errors import BasicError, Error
from gwbasic.numbers.kinds import Kind
from gwbasic.program.declarations import Effect, Flow
from gwbasic.program.layout import Layout
from gwbasic.runtime.control import Control
from gwbasic.runtime.stops import ErrorElsewhere, Handler
from gwbasic.support.marks import compilable, pure
from gwbasic.syntax.nodes import Clause


@statement_builder("on_error", "ON ERROR GOTO line", flow=Flow.TRAP, cost=0.6)
def on_error(compiler: Compiler, node: Clause) -> Action:
    """Sends every later error to a line. Line 0 turns that off, and in a handler gives up."""
    line = node.args[0]
    target = compiler.jump(line) if line and line.number else 0
    return Apply(_set_handler, compiler.machine.control, target)


@compilable
def _set_handler(control: Control, target: int) -> None:
    control.handler = handler = control.handler._replace(target=target)
    if handler.failed and not target:
        raise ErrorElsewhere(handler.number, handler.blamed)


@statement_builder(
    "resume", "RESUME [line | NEXT]", flow=Flow.RESUME | Flow.LINE | Flow.ZERO_IS_NONE
)
def resume(compiler: Compiler, node: Clause) -> Action:
    """Ends an error handler: back to the failed statement, to the one after it, or to a line."""
    control, line = compiler.machine.control, node.args[0] if node.args else None
    failed = Apply(_failed, control)
    if compiler.junk:
        return in_turn(failed, Fail(Error.SYNTAX_ERROR))
    if not (line and line.number):
        return Apply(_go_back, control, compiler.layout, failed, node.rule == "resume_next")
    body = "{failed}\n{line}\nend(control)\nreturn {line}"
    return Formula(body, failed=failed, line=compiler.jump(line), end=_end, control=control)


@compilable
def _failed(control: Control) -> int:
    failed = control.handler.failed
    if not failed:
        control.handler = control.handler._replace(target=0)
        raise BasicError(Error.RESUME_WITHOUT_ERROR)
    return failed


@compilable
def _go_back(control: Control, layout: Layout, failed: int, to_next: bool) -> int:
    target, line = layout.after(failed) if to_next else failed, layout.statements[failed].line
    is_misnumbered = line.number != control.handler.line and layout.statements[target].line is line
    _end(control)
    if is_misnumbered:
        control.handler = control.handler._replace(
            resumed_at=target, resumed_after=control.executed
        )
    return target


@compilable
def _end(control: Control) -> None:
    old = control.handler
    control.handler = Handler(old.target, 0, old.blamed, 0, old.line)


statement_builder("resume_next", "", flow=Flow.RESUME)(resume)


@statement("error", "ERROR number", BYTE, strict=True)
@pure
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
