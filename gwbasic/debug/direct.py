"""Runs a direct statement in a stopped program, and leaves the program where it was."""

from gwbasic.debug.problem import Problem, typed_line
from gwbasic.debug.timeline import Interrupted, RunEnd, Timeline
from gwbasic.errors import BasicError, EndOfInput
from gwbasic.runtime.machine import Machine
from gwbasic.runtime.stack import GOSUB
from gwbasic.runtime.stops import StopReason
from gwbasic.support.codepages import CodePage
from gwbasic.syntax.lines import DIRECT, Line
from gwbasic.syntax.parser import parse

_STATEMENTS_A_TURN = 1000
_NOT_HERE = ("SYSTEM", "AUTO", "EDIT", "CONT")


def direct_line(text: str, page: CodePage) -> Line:
    """Raises Problem unless all of it is good BASIC."""
    line = typed_line(text, page)
    if line.number != DIRECT:
        raise Problem("That is no statement; `print` shows the value of an expression")
    for piece in line.pieces:
        if mistake := parse(line.code, piece).mistake:
            raise Problem(f"{BasicError(mistake.error)} in {text.strip()}")
        if piece.head in _NOT_HERE:
            raise Problem(f"{piece.head} belongs at the Ok prompt, not in the debugger")
    return line


def execute(timeline: Timeline, line: Line) -> None:
    """If it fails, it is undone as far as files allow, and Problem is raised."""
    machine, devices = timeline.machine, timeline.machine.devices
    before, moment, ending = machine.save(), timeline.now, timeline.ended
    layout, pc, resume = machine.program.layout, machine.control.pc, machine.control.resume
    handler = machine.control.handler
    timeline.file_changes = machine.devices.files.changes
    # An error in it is the user's to see, not the program's to trap.
    machine.control.handler = untrapped = handler._replace(target=0)
    take_up_wait = devices.set_wait_aside()
    machine.enter(line)
    try:
        with machine.devices.journal.suspended():
            jumped = _run(timeline)
    except Problem:
        machine.restore(before)
        if machine.devices.files.changes != timeline.file_changes:
            timeline.amend(ending)
        raise
    machine.control.end_slice(moment - timeline.now)
    machine.traps.suspend()
    if machine.program.layout is layout:
        if machine.control.handler is untrapped:
            machine.control.handler = handler
        machine.control.resume = resume
    if jumped:
        ending = None
    elif machine.program.layout is not layout or pc > layout.end:
        machine.control.pc, ending = machine.program.layout.end, RunEnd(moment, StopReason.ENDED)
    elif ending and ending.failure:
        machine.control.pc, ending = resume, None  # The statement that failed gets another try.
    else:
        machine.control.pc = pc
        take_up_wait()
    timeline.amend(ending)
    timeline.settle()


def _run(timeline: Timeline) -> bool:
    """True if it has jumped into the program for good, as GOTO does and GOSUB does not."""
    machine = timeline.machine
    machine.devices.clock.hold(False)
    try:
        while (stop := machine.run(1)) in (StopReason.PAUSED, StopReason.WAITING):
            if machine.control.in_program and not _returns_to_direct(machine):
                return True
            if stop is StopReason.WAITING:
                timeline.session.wait()
            if stop is StopReason.WAITING or machine.control.executed % _STATEMENTS_A_TURN == 0:
                machine.devices.breathe()
    except Interrupted:
        raise Problem("The statement was interrupted, and is undone") from None
    except EndOfInput:
        raise Problem("The statement waits for keys: give them first, with `keys`") from None
    finally:
        machine.devices.clock.hold(True)
    if stop is StopReason.FAILED:
        raise Problem.of(machine.control.error)
    if machine.control.in_program:
        number = machine.control.statement.line.number
        raise Problem(f"The program stopped in line {number}; all is undone")
    return False


def _returns_to_direct(machine: Machine) -> bool:
    direct = machine.program.layout.direct
    return any(frame.kind == GOSUB and frame.resume >= direct for frame in machine.control.stack)
