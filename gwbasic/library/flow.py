"""Jumps and branches."""

from gwbasic.compiler.compiler import Compiler
from gwbasic.compiler.control import EnterSubroutine, LeaveSubroutine, Switch
from gwbasic.compiler.registry import statement, statement_builder
from gwbasic.compiler.tree import (
    Action,
    Fail,
    Formula,
    Node,
    in_turn,
)
from gwbasic.devices.computer import Devices
from gwbasic.errors import Error, Quit
from gwbasic.program.declarations import Effect, Flow
from gwbasic.runtime.machine import Machine
from gwbasic.runtime.stops import ErrorElsewhere, Halt, StopReason
from gwbasic.syntax import nodes


@statement_builder("remark", "REM text\n' text", flow=Flow.NEXT | Flow.PASSIVE, cost=0.14)
def remark(compiler: Compiler, node: nodes.Clause) -> Action:
    """Does nothing. The rest of the line is a comment."""
    return in_turn()


@statement_builder(
    nodes.If,
    "IF condition THEN statements|line [ELSE statements|line]",
    flow=Flow.NEXT | Flow.SKIP,
    cost=0.42,
)
def if_(compiler: Compiler, node: nodes.If) -> Action:
    """Runs the rest of the line if the condition is not zero, and else what follows ELSE."""
    skip = compiler.layout.statements[compiler.pc].skip
    test = compiler.condition(node.condition)
    return Formula("return then if {test} else skip", test=test, then=compiler.pc + 1, skip=skip)


@statement_builder("else_", "", flow=Flow.SKIP | Flow.PASSIVE, cost=0.27)
def else_(compiler: Compiler, node: nodes.Clause) -> Action:
    following = compiler.layout.statements[compiler.pc].skip
    return Formula("return following", following=following)


@statement_builder(nodes.Goto, "GOTO line", flow=Flow.LINE, cost=0.43)
def goto(compiler: Compiler, node: nodes.Goto) -> Node:
    """Goes to a line."""
    return Formula("return {target}", target=compiler.jump(node.line))


@statement_builder(nodes.Gosub, "GOSUB line", flow=Flow.NEXT | Flow.LINE, cost=0.24)
def gosub(compiler: Compiler, node: nodes.Gosub) -> Action:
    """Goes to a subroutine, from which RETURN comes back."""
    return _call(compiler, node.line)


def _call(compiler: Compiler, line: nodes.LineNumber | nodes.Fault | None) -> Node:
    jump = compiler.jump(line)
    if not jump.is_constant:
        return Formula("{fail}", fail=jump)
    return EnterSubroutine(compiler.machine.control.stack, compiler.pc, jump.operand)


@statement_builder(nodes.Return, "RETURN [line]", flow=Flow.LINE | Flow.PASSIVE, cost=0.94)
def return_(compiler: Compiler, node: nodes.Return) -> Action:
    """Leaves a subroutine and the loops opened in it: back to its GOSUB, or to a line."""
    elsewhere = compiler.jump(node.line) if node.line else None
    return LeaveSubroutine(compiler.machine.control.stack, elsewhere)


@statement_builder(
    nodes.On,
    "ON number GOTO line, ...\nON number GOSUB line, ...",
    flow=Flow.NEXT | Flow.LINE,
    cost=0.98,
)
def on(compiler: Compiler, node: nodes.On) -> Action:
    """Goes to the first line for 1, the second for 2, and so on; else to the next statement."""
    selector = compiler.integer(node.selector, 0, 255)
    if node.jump is None:
        return Fail(Error.SYNTAX_ERROR, selector)
    jumps = [
        _call(compiler, line) if node.jump == "GOSUB" else goto(compiler, nodes.Goto(line))
        for line in (line or nodes.Fault(Error.SYNTAX_ERROR) for line in node.lines)
    ]
    return Switch(selector, jumps)


@statement_builder("end", "END", strict=True, flow=Flow.PASSIVE)
def end(compiler: Compiler, node: nodes.Clause) -> Action:
    """Closes all files and ends the program."""
    machine, following = compiler.machine, compiler.pc + 1

    def finish() -> None:
        machine.devices.files.close_all()
        machine.control.handler = machine.control.handler._replace(failed=0)
        raise Halt(StopReason.ENDED, following)

    return finish


@statement_builder("stop", "STOP", strict=True, flow=Flow.PASSIVE)
def stop(compiler: Compiler, node: nodes.Clause) -> Action:
    """Breaks off the program, with its files open. CONT goes on."""

    def halt() -> None:
        raise Halt(StopReason.BROKEN, compiler.pc + 1)

    return halt


@statement("system", "SYSTEM", strict=True, effects=Effect.PROGRAM, flow=Flow.NOWHERE)
def system(devices: Devices) -> None:
    """Closes all files and leaves the interpreter."""
    devices.files.close_all()
    raise Quit(0)


@statement("end_of_program", "", flow=Flow.NOWHERE)
def end_of_program(machine: Machine) -> None:
    end = machine.program.layout.end
    if machine.control.handler.failed:
        raise ErrorElsewhere(Error.NO_RESUME, end, fatal=True)
    raise Halt(StopReason.ENDED, end)


@statement("end_of_direct", "", flow=Flow.NOWHERE)
def end_of_direct(devices: Devices) -> None:
    raise Halt(StopReason.ENDED)


@statement("tron", "TRON")
def tron(machine: Machine) -> None:
    """Prints the number of each line, in brackets, as it starts."""
    machine.code.tracing = True
    machine.code.reset()


@statement("troff", "TROFF")
def troff(machine: Machine) -> None:
    """Ends what TRON started."""
    if machine.code.tracing:
        machine.code.tracing = False
        machine.code.reset()
