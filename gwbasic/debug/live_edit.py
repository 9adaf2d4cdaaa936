"""Changes the lines of a stopped program, and carries its run over to the new ones."""

from collections.abc import Iterable
from copy import copy

from gwbasic.debug.problem import Problem
from gwbasic.debug.relocation import Relocation, align, gap_before
from gwbasic.debug.state import source
from gwbasic.program.flow import reachable
from gwbasic.program.layout import FIRST, Layout, Statement
from gwbasic.runtime.machine import Machine
from gwbasic.runtime.stack import FOR, GOSUB, Frame
from gwbasic.runtime.stops import Handler
from gwbasic.syntax import nodes
from gwbasic.syntax.lines import Line, merged


class LiveEdit:
    def __init__(self, machine: Machine, changes: Iterable[Line], pc: int) -> None:
        """The run is to go on at `pc`. Raises Problem, and changes nothing until `carry_out`."""
        self._machine, control = machine, machine.control
        self._old = old = machine.program.layout
        self._new = new = Layout(tuple(merged(old.lines, changes)))
        new.set_direct(old.direct_line)
        self._moves = Relocation(old, new)
        #: What the user may not expect.
        self.notes: list[str] = []
        self._keeps_wait = machine.devices.progress.waiting and self._moves.is_unchanged(pc)
        self._pc = self._next(pc)
        self._handler = self._moved_handler(control.handler)
        self._targets = {
            at: self._target(at, f"ON {by.name}") for at, by in machine.traps.targets().items()
        }
        frames = (self._moved_frame(frame, pc) for frame in control.stack[1:])
        self._stack = [control.stack[0], *filter(None, frames)]

    def carry_out(self) -> None:
        machine, control = self._machine, self._machine.control
        data, items = machine.data, machine.data.items()
        item, was_read = data.next, data.next != data.restored
        if not self._keeps_wait:
            machine.devices.cancel_wait()
        machine.program.amend(self._new)
        self._move_strings()
        self._redefine_functions()
        data.reset()
        item = _moved_item(items, data.items(), item, was_read)
        data.restore((item, -1 if was_read else item))
        machine.traps.retarget(self._targets)
        control.stack[:], control.handler = self._stack, self._handler
        control.pc, control.resume = self._pc, 0
        machine.take_program()

    def _next(self, pc: int) -> int:
        statements, moves = self._old.statements, self._moves
        if pc == FIRST and not self._machine.control.executed:
            return FIRST
        # Just after THEN or ELSE, a condition that has been mended is tested again.
        start = statements[pc].start
        if statements[pc - 1].head in ("IF", "ELSE") and statements[pc].head != "ELSE":
            tests = (at for at in range(start, pc) if statements[at].head == "IF")
            if not all(map(moves.is_unchanged, tests)):
                self._keeps_wait = False
                return moves.place(start)
        return (self._keeps_wait and moves.counterpart(pc)) or moves.place(pc)

    def _target(self, pc: int, trap: str) -> int:
        number = self._old.statements[pc].line.number
        if pc and number not in self._new.starts:
            raise Problem(f"Line {number} must stay, since {trap} leads there")
        return pc and self._new.starts[number]

    def _moved_handler(self, handler: Handler) -> Handler:
        moves, failed = self._moves, handler.failed
        if moves.counterpart(failed) is None:
            raise self._refusal(failed, "its error is being handled, and RESUME comes back to it")
        return handler._replace(
            target=self._target(handler.target, "ON ERROR"),
            failed=moves.counterpart(failed) or 0,
            blamed=moves.counterpart(handler.blamed) or 0,
        )

    def _moved_frame(self, old: Frame, pc: int) -> Frame | None:
        """None for a loop that is gone, and that the program had jumped out of."""
        frame, opener = copy(old), self._moves.counterpart(old.opener)
        if old.resume != old.opener + 1:  # No statement has opened it, but an event or the prompt.
            frame.opener = frame.resume = self._moves.place(old.resume)
            return frame
        if old.kind == GOSUB:
            if opener is None or "GOSUB" not in self._new.statements[opener].words:
                raise self._refusal(old.opener, "its subroutine has yet to RETURN")
        elif opener and (closer := self._closer(old, opener)):
            frame.closer = closer
            if old.kind == FOR and not self._moves.is_unchanged(old.opener):
                self.notes.append("The open FOR keeps its limit and step until it starts again")
        elif self._may_go_round(old, pc):
            is_opened = opener and self._opens(old, self._new.statements[opener])
            raise self._refusal(old.closer if is_opened else old.opener, "its loop is still open")
        else:
            return None
        frame.opener, frame.resume = opener, opener + 1
        return frame

    def _closer(self, loop: Frame, opener: int) -> int | None:
        """While an inner loop is half typed, the count through the text pairs the wrong ones."""
        statements, head = self._new.statements, self._old.statements[loop.closer].head
        if self._opens(loop, statements[opener]):
            for pc in (self._new.partners.get(opener), self._moves.counterpart(loop.closer)):
                if pc and statements[pc].head == head and self._may_count(loop, statements[pc]):
                    return pc
        return None

    def _opens(self, loop: Frame, statement: Statement) -> bool:
        head = self._old.statements[loop.opener].head
        return statement.head == head and self._may_count(loop, statement)

    def _may_count(self, loop: Frame, statement: Statement) -> bool:
        """False for a FOR or NEXT that names another counter."""
        names = statement.piece.values("NAME")
        if loop.kind != FOR or not names:
            return True
        return self._machine.variables.full_name(names[0].text) == loop.counter.name

    def _may_go_round(self, loop: Frame, pc: int) -> bool:
        control = self._machine.control
        returns = [frame.resume for frame in control.stack if frame.kind == GOSUB]
        traps = [control.handler.target, *self._machine.traps.targets()]
        starts = filter(None, (pc, *returns, *traps, control.handler.failed))
        return loop.closer in reachable(self._old, starts, avoiding=loop.opener)

    def _refusal(self, pc: int, reason: str) -> Problem:
        statement = self._old.statements[pc]
        text = source(statement, self._machine.devices.codepage)
        return Problem(f"Line {statement.line.number} must keep {text}: {reason}")

    def _move_strings(self) -> None:
        """A string that was assigned as a constant lies in the program's text."""
        program, variables = self._machine.program, self._machine.variables
        starts = list(self._old.addresses.items())
        for place in variables.string_places():
            if place.address and place.address < program.end():
                old = next((line for line, at in reversed(starts) if at <= place.address), None)
                line = old and program.line(old.number)
                at = line.code.find(place.value) if line else -1
                address = program.address(line, at) if line and at >= 0 else 0
                place.store(place.value, address)
        if any(place.value and not place.address for place in variables.string_places()):
            variables.strings.collect()

    def _redefine_functions(self) -> None:
        """A DEF FN that has run counts as it now stands, so that it need not run again."""
        variables = self._machine.variables
        for statement in self._old.definitions:
            old = statement.node
            if not isinstance(old, nodes.DefFn):
                continue
            function = variables.function(old.function.text)
            for candidate in self._new.definitions if function.definition == old else ():
                new = candidate.node
                is_there = candidate.line.number == statement.line.number
                if is_there and isinstance(new, nodes.DefFn) and new.function[0] == old.function[0]:
                    function.definition = new


def _moved_item(
    old: list[tuple[int, bytes]], new: list[tuple[int, bytes]], index: int, was_read: bool
) -> int:
    """READ's place. It follows the item that was last read, or else the line of a RESTORE."""
    if not index:
        return 0
    number = old[index - 1][0] if was_read or index == len(old) else old[index][0]
    before, after = ([text for n, text in items if n == number] for items in (old, new))
    taken = index - sum(n < number for n, _ in old)
    moved = gap_before(taken, align((before, after))) if len(before) != len(after) else None
    return sum(n < number for n, _ in new) + (min(taken, len(after)) if moved is None else moved)
