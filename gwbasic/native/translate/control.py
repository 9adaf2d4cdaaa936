"""The typed tree's nodes for subroutines and loops, on the native stack."""

from gwbasic.compiler import control
from gwbasic.compiler.tree import Formula, Value, walk
from gwbasic.native import ir
from gwbasic.native.abi import Record
from gwbasic.native.kernel import frames, singles
from gwbasic.native.subset.types import Typed, Unsupported, known
from gwbasic.native.subset.values import NONE, Arms, Unreachable
from gwbasic.native.translate.operands import is_step
from gwbasic.native.translate.trees import TreeEmitter
from gwbasic.numbers import single
from gwbasic.numbers.conversions import HIGHEST, LOWEST
from gwbasic.numbers.kinds import Kind
from gwbasic.runtime.stack import FOR, GOSUB, WHILE

_OPENERS = control.EnterSubroutine, control.BeginFor, control.BeginWhile


class ControlEmitter(TreeEmitter):
    def opener_of(self, pc: int) -> object:
        """The action of the statement that opens the loop which ends at `pc`."""
        raise NotImplementedError

    def action(self, node: object) -> Arms:
        """Where a statement may go: each value is a pc, or None for the next statement."""
        if any(isinstance(part, _OPENERS) for part in walk(node)):
            self.code.require(self.call(frames.has_room).term, self.side_exit)
        arms: Arms = []
        try:
            match node:
                case control.Switch():
                    self._switch(node, arms)
                case control.EnterSubroutine():
                    self._open(GOSUB, node.pc, 0)
                    self.arrive(arms, known(node.target))
                case control.LeaveSubroutine(elsewhere=None):
                    self.arrive(arms, self._found(self.call(frames.leave)))
                case control.LeaveSubroutine(elsewhere=Value(is_constant=True) as line):
                    self._found(self.call(frames.leave))
                    self.arrive(arms, known(line.operand))
                case control.BeginFor():
                    self._begin_for(node, arms)
                case control.EndFor():
                    self._end_for(node, arms)
                case control.BeginWhile():
                    holds = self.truth(self.evaluate(node.test))
                    self._open(WHILE, node.pc, node.closer)
                    self._loop_on(holds, arms, NONE, known(node.beyond))
                case control.EndWhile():
                    self._end_while(node, arms)
                case _:
                    return self.outcomes(node)
        except Unreachable:
            pass
        return arms

    def _found(self, result: Typed) -> Typed:
        self.code.require(self.truth(result), self.side_exit)
        return result

    def _open(self, kind: int, opener: int, closer: int) -> ir.Term:
        return self.call(frames.open_frame, known(kind), known(opener), known(closer)).term

    def _loop_on(self, test: ir.Term, arms: Arms, inside: Typed, beyond: Typed) -> None:
        again, done = self.code.label(), self.code.label()
        self.code.branch(test, again, done)
        self.code.begin(again)
        self.arrive(arms, inside)
        self.code.begin(done)
        self.call(frames.close_frame)
        self.arrive(arms, beyond)

    def _switch(self, node: control.Switch, arms: Arms) -> None:
        labels, otherwise = [self.code.label() for _ in node.jumps], self.code.label()
        self.code.switch(
            self.term(self.evaluate(node.selector)), dict(enumerate(labels, 1)), otherwise
        )
        for label, jump in zip(labels, node.jumps, strict=True):
            self.code.begin(label)
            if isinstance(jump, control.EnterSubroutine):
                self._open(GOSUB, jump.pc, 0)
                self.arrive(arms, known(jump.target))
            else:
                arms += self.outcomes(jump)
        self.code.begin(otherwise)
        self.arrive(arms, NONE)

    def _begin_for(self, node: control.BeginFor, arms: Arms) -> None:
        code, counter = self.code, known(node.counter)
        first, limit, step = (self.convert(self.evaluate(value), float) for value in node.values)
        is_whole = node.counter.kind is Kind.INTEGER
        self.set_attribute(
            counter, "value", self.invoke(known(int), [first], {}) if is_whole else first
        )
        record = self._open(FOR, node.pc, node.closer)
        code.store(self.term(counter), record, Record.COUNTER)
        code.store(self.term(limit), record, Record.LIMIT)
        code.store(self.term(step), record, Record.STEP)
        code.store(Record.OF_INTS if is_whole else Record.OF_FLOATS, record, Record.FRESH)
        self._loop_on(self._goes_on(first, limit, step), arms, NONE, known(node.closer + 1))

    def _goes_on(self, value: Typed, limit: Typed, step: Typed) -> ir.Term:
        body = "return value <= limit if step > 0 else value >= limit or not step"
        return self.term(self.evaluate(Formula(body, value=value, limit=limit, step=step)))

    def _end_for(self, node: control.EndFor, arms: Arms) -> None:
        code, opener = self.code, self.opener_of(node.pc)
        if not isinstance(opener, control.BeginFor):
            raise Unsupported("a NEXT with no FOR")
        counter, given = known(opener.counter), opener.values[2]
        record = self._found(self.call(frames.own_loop, known(node.pc), known(node.is_named))).term
        # DEFINT may have given the counter's name to another variable since.
        is_same = code.op(code.load(ir.INT, record, Record.COUNTER), "==", self.term(counter))
        code.require(is_same, self.side_exit)
        limit, step = (
            Typed(float, code.load(ir.FLOAT, record, at)) for at in (Record.LIMIT, Record.STEP)
        )
        step = known(given.operand) if given.is_constant else step
        value = self.attribute(counter, "value")
        if value.type is int:
            value = self.binary(value, "+", self.invoke(known(int), [step], {}))
            self._found(self.compare(value, "in", known(range(LOWEST, HIGHEST + 1))))
        else:
            value = self.invoke(
                known(singles.count if is_step(given) else single.add), [value, step], {}
            )
        self.set_attribute(counter, "value", value)
        self._loop_on(self._goes_on(value, limit, step), arms, known(opener.pc + 1), NONE)

    def _end_while(self, node: control.EndWhile, arms: Arms) -> None:
        self._found(self.call(frames.own_loop, known(node.pc), known(True)))
        for label, target in self.outcomes(node.again):
            self.code.begin(label)
            if target.known is None:
                self.call(frames.close_frame)
            self.arrive(arms, target)
