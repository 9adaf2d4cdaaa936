"""A compiled region, and the steps that enter it."""

from gwbasic.errors import BasicError
from gwbasic.native import linker
from gwbasic.native.abi import CLOSED
from gwbasic.native.backend import Job, Product
from gwbasic.native.memory import Words
from gwbasic.native.translate.region import STEP, BasicBlock, RegionEmitter
from gwbasic.runtime.code import Step
from gwbasic.runtime.machine import Machine


class Region:
    def __init__(self, machine: Machine, context: Words, pcs: list[int]) -> None:
        emitter = RegionEmitter(machine, context, pcs)
        self.pcs = pcs
        self.job = Job(emitter.objects.text(), sorted(emitter.objects.imports))
        self._machine, self._blocks, self._guards = machine, emitter.blocks, emitter.guards
        # All that the code has the address of.
        self._kept = context, emitter.mirror, emitter.objects.kept
        self.close()

    def load(self, product: Product) -> None:
        self._function = linker.NativeFunction(product, STEP)
        self.job = Job("", [])

    def close(self) -> None:
        """No block runs until it has been offered again."""
        self._guards.fill(CLOSED)

    def entry(self, pc: int, step: Step) -> Step:
        """For a statement that is about to run: a way into native code, or else `step`."""
        block, code = self._blocks.get(pc), self._machine.code
        if block is None or any(map(code.is_wrapped, block.pcs[1:])):
            return step
        native = self._function.bound_to(pc, step, self)

        def waiting() -> int | None:
            if self._open(block):
                code.steps[pc] = native
            return step()

        try:
            # As building the statement would, so that variables lie in the same order.
            for variable in block.first_targets:
                self._machine.variables.allocate(variable)
        except BasicError:
            return step
        return native if self._open(block) else waiting

    def _open(self, block: BasicBlock) -> bool:
        if is_ready := all(variable.offset is not None for variable in block.targets):
            self._guards[block.guard] = len(block.pcs)
        return is_ready
