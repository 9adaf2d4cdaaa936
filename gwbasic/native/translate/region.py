"""A region as one function of IR: blocks of statements, and the side exits from them."""

from collections import Counter
from typing import NamedTuple

from gwbasic.compiler.compiler import TypedStatement, typed_statement
from gwbasic.compiler.control import EnterSubroutine, LeaveSubroutine
from gwbasic.compiler.tree import Node, Value, resolved, walk
from gwbasic.native import ir
from gwbasic.native.abi import Context, SideExit
from gwbasic.native.cpython import WORD
from gwbasic.native.kernel import crossings, errors, references
from gwbasic.native.memory import Mirror, Words
from gwbasic.native.subset.types import Typed, Unsupported, known, layout
from gwbasic.native.subset.values import NONE, Arms, word
from gwbasic.native.translate.control import ControlEmitter
from gwbasic.native.translate.trees import TYPES, RegionUnit
from gwbasic.numbers.kinds import Kind
from gwbasic.program.declarations import Flow
from gwbasic.program.flow import flow_of, successors
from gwbasic.runtime.machine import Machine
from gwbasic.runtime.places import Variable

#: The name of a region's function, which is the C function of a built-in one.
STEP = "step"
_REGISTERS = 12
#: Only so many statements get their calls put in line, which is most of the work of compiling.
_HOT_STATEMENTS = 30


class BasicBlock(NamedTuple):
    """Statements that run one after another. They are counted, and guarded, all at once."""

    pcs: range
    #: The variables that they assign, which must have their memory by then.
    targets: list[Variable]
    first_targets: list[Variable]
    guard: int


def _is_opaque(action: object) -> bool:
    """Whether a plain function hides some of it."""
    operands = (part.operand for part in walk(action) if isinstance(part, Value))
    return not isinstance(action, Node) or any(map(callable, operands))


class RegionEmitter(ControlEmitter):
    def __init__(self, machine: Machine, context: Words, pcs: list[int]) -> None:
        """Those nearest to where the program was seen running come first."""
        self.objects = RegionUnit()
        super().__init__(machine, self.objects, Mirror())
        self._context, self._heat = context.address, self._weighed(pcs[: 2 * _HOT_STATEMENTS])
        self._hot = {pc for pc, _ in self._heat.most_common(_HOT_STATEMENTS)}
        statements = machine.program.layout.statements
        self.traps_errors = any(Flow.RESUME in flow_of(statements[pc]) for pc in pcs)
        self._statements: dict[int, TypedStatement] = {}
        self.blocks = self._divided(set(pcs))
        self.guards = Words(len(self.blocks) * WORD)
        self._returns = {
            node.pc + 1: f"at{node.pc + 1}"
            for pc in pcs
            for node in walk(self._typed(pc).action)
            if isinstance(node, EnterSubroutine) and node.pc + 1 in self.blocks
        }
        self._left, self._why = self.code.variable(ir.INT), self.code.variable(ir.INT)
        self._write()

    def _typed(self, pc: int) -> TypedStatement:
        if pc not in self._statements:
            self._statements[pc] = typed_statement(self.machine, pc)
        return self._statements[pc]

    def opener_of(self, pc: int) -> object:
        opener = self.machine.program.layout.partners.get(pc)
        return opener and self._typed(opener).action

    def _divided(self, pcs: set[int]) -> dict[int, BasicBlock]:
        leaders = {pc for pc in pcs if pc - 1 not in pcs}
        for pc in pcs:
            following = set(successors(self.machine.program.layout, pc))
            if following != {pc + 1} or _is_opaque(self._typed(pc).action):
                leaders |= (following | {pc + 1}) & pcs
        blocks = {}
        for index, first in enumerate(sorted(leaders)):
            end = first + 1
            while end in pcs and end not in leaders:
                end += 1
            targets = [target for pc in range(first, end) for target in self._typed(pc).targets]
            blocks[first] = BasicBlock(
                range(first, end), targets, self._typed(first).targets, index * WORD
            )
        return blocks

    def _weighed(self, pcs: list[int]) -> Counter[int]:
        """Each loop around a statement is taken to go round four times."""
        layout = self.machine.program.layout
        loops = [range(to, pc + 1) for pc in pcs for to in successors(layout, pc) if to <= pc]
        return Counter({pc: 4 ** min(sum(pc in loop for loop in loops), 8) for pc in pcs})

    def _most_used(self) -> list[Variable]:
        uses = Counter[Variable]()
        for pc, weight in self._heat.items():
            _, expressions, targets = self._typed(pc)
            for variable in (*targets, *(value.operand for value in expressions)):
                if isinstance(variable, Variable) and variable.kind is not Kind.STRING:
                    uses[variable] += weight
        return [variable for variable, _ in uses.most_common(_REGISTERS)]

    def _write(self) -> None:
        code, bound = self.code, word(ir.Term(ir.INT, "%bound"))
        code.lines.append(f"{ir.CONTEXT.text} = add i64 0, {self._context}")
        self.call_note = "noinline"
        pc, allowed = self.parts(self.call(crossings.enter, bound, known(self.mirror.address)))
        start = code.variable(ir.INT)
        code.store(pc.term, start)
        code.store(allowed.term, self._left)
        code.store(-1, self._why)
        code.begin("start", is_target=True)
        for variable in self._most_used():
            self.registers[variable] = code.variable(type := layout(TYPES[variable.kind]))
            code.store(code.load(type, self.mirror.row(variable)), self.registers[variable])
        entries = [pc for block in self.blocks.values() for pc in self._entries(block)]
        code.switch(code.load(ir.INT, start), {pc: f"at{pc}" for pc in entries}, "left")
        for block in self.blocks.values():
            self._block(block)
        code.begin("leave")
        if self.traps_errors:
            self._reconsider(start)
        code.begin("left")
        self.call_note = "noinline"
        left, why = (word(code.load(ir.INT, place)) for place in (self._left, self._why))
        code.give(self.call(crossings.leave, bound, left, why).term)
        parameters = [bound.term, ir.Term(ir.INT, "%unused")]
        self.objects.definitions[STEP] = code.text(STEP, ir.INT, parameters)

    def _reconsider(self, start: ir.Term) -> None:
        """After an error or a RESUME, start again without leaving."""
        code, self.call_note = self.code, ""
        left, why = (word(code.load(ir.INT, place)) for place in (self._left, self._why))
        why, stays = self.parts(self.call(errors.reconsider, known(self.machine), left, why))
        code.store(why.term, self._why)
        code.branch(stays.term, again := code.label(), "left")
        code.begin(again)
        code.store(code.op(why.term, "&", SideExit.PC), start)
        code.store(code.load(ir.INT, ir.CONTEXT, Context.LEFT), self._left)
        code.jump("start")

    def _entries(self, block: BasicBlock) -> range:
        """RESUME may lead to the middle of a block."""
        return block.pcs if self.traps_errors else block.pcs[:1]

    def _block(self, block: BasicBlock) -> None:
        code = self.code
        for pc in self._entries(block):
            code.begin(f"at{pc}", is_target=True)
            left, guard = code.load(ir.INT, self._left), self.guards.address + block.guard
            code.require(code.op(left, ">=", code.load(ir.INT, guard)), closed := code.label())
            code.store(code.op(left, "-", block.pcs.stop - pc), self._left)
            code.jump(f"run{pc}")
            code.begin(closed)
            self._leave(pc)
        for pc in block.pcs:
            if code.begin(f"run{pc}"):
                self._translate(pc, block.pcs[-1] - pc)

    def _translate(self, pc: int, rest: int) -> None:
        """`rest` statements of the block come after this one."""
        code, action = self.code, self._typed(pc).action
        self.call_note = "" if pc in self._hot else "noinline"
        count = code.op(code.load(ir.INT, self._left), "+", rest)
        gap = code.gap()
        try:
            self.start_statement()
            if _is_opaque(action):
                raise Unsupported("a plain function")
            arms = self.action(action)
        except (Unsupported, RecursionError):
            del code.lines[gap + 1 :]
            code.is_reachable = True
            self.start_statement()
            arms = self.outcomes(resolved(action))
        if code.begin(self.side_exit):
            is_refusal = self.traps_errors and not self.may_catch
            self._leave(pc + (rest + 1) * SideExit.UNDONE + is_refusal * SideExit.REFUSED)
        if may_raise := code.begin(self.handlers[0]):
            self._leave(pc + SideExit.INTERRUPTED + SideExit.RAISED)
        if may_raise or self.needs_attention:
            code.lines[gap] = f"store {count}, {code.pointer(self._context + Context.LEFT)}"
        self._go_on(pc, rest, arms, is_return=isinstance(action, LeaveSubroutine))

    def _go_on(self, pc: int, rest: int, arms: Arms, *, is_return: bool) -> None:
        code = self.code
        for label, target in arms:
            code.begin(label)
            if target.is_known:
                self._jump(pc, rest, target.known or pc + 1)
            elif is_return and target.type is int and not rest:
                code.switch(target.term, self._returns, elsewhere := code.label())
                code.begin(elsewhere)
                self._leave(target.term)
            else:
                elsewhere, following = code.label(), code.label()
                code.branch(self.truth(self.compare(target, "is", NONE)), following, elsewhere)
                code.begin(elsewhere)
                goal = self.convert(Typed(int | None, self.boxed(target).term), int)
                self._leave(code.op(goal.term, "+", SideExit.INTERRUPTED))
                code.begin(following)
                self._jump(pc, rest, pc + 1)

    def _jump(self, pc: int, rest: int, target: int) -> None:
        code = self.code
        if self.needs_attention:
            calm, needed, interrupted = code.label(), code.label(), code.label()
            code.require(code.op(code.load(ir.INT, ir.CONTEXT, Context.ATTENTION), "==", 0), needed)
            code.jump(calm)
            code.begin(needed)
            code.branch(self.call(references.tidy).term, calm, interrupted)
            code.begin(interrupted)
            self._leave(target + SideExit.INTERRUPTED)
            code.begin(calm)
        if target == pc + 1 and rest:
            code.jump(f"run{target}")
        elif target in self.blocks and not rest:
            code.jump(f"at{target}")
        else:
            self._leave(target + rest * SideExit.UNDONE)

    def _leave(self, why: ir.Operand) -> None:
        self.code.store(why, self._why)
        self.code.jump("leave")
