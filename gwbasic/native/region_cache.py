"""The regions that have been compiled for one machine's program."""

from __future__ import annotations

from importlib.util import find_spec
from typing import TYPE_CHECKING, NamedTuple

from gwbasic.native import backend
from gwbasic.native.abi import Context
from gwbasic.native.memory import new_context
from gwbasic.native.region_selection import choose
from gwbasic.native.worker import Worker
from gwbasic.runtime.code import Step
from gwbasic.runtime.machine import Machine

if TYPE_CHECKING:
    from gwbasic.native.region import Region

#: The limits on a region's size. Compiling takes a few milliseconds for each statement.
_SMALLEST, _LARGEST = 120, 400


class _Typing(NamedTuple):
    """What decides the typed tree, besides the program's text."""

    signs: str
    accounting: bool


class RegionCache:
    def __init__(self, machine: Machine) -> None:
        """Raises ImportError without llvmlite."""
        if find_spec("llvmlite") is None:
            raise ImportError("llvmlite is not installed")
        self._machine, self._context = machine, new_context(machine.control)
        self._layout = machine.program.layout
        #: The regions that each statement is in, oldest first.
        self._holders: dict[_Typing, dict[int, list[Region]]] = {}
        self.regions: list[Region] = []
        self._jobs: dict[Region, tuple[Worker, _Typing]] = {}

    @property
    def executed(self) -> int:
        return self._context[Context.EXECUTED]

    @property
    def is_compiling(self) -> bool:
        return bool(self._jobs)

    @property
    def is_busy(self) -> bool:
        """Whether it is too soon for another region: one may start while a draft is improved."""
        return len(self._jobs) > 1 or any(region not in self.regions for region in self._jobs)

    @property
    def _typing(self) -> _Typing:
        variables = self._machine.variables
        return _Typing(variables.signs, variables.strings.accounting)

    def covers(self, pc: int) -> bool:
        return pc in self._holders.get(self._typing, ())

    def entry(self, pc: int, step: Step) -> Step:
        """The step to run at `pc`, which the machine is about to do. Each region hears of it."""
        regions = self._holders.get(self._typing, {}).get(pc, ())
        return [step, *(region.entry(pc, step) for region in regions)][-1]

    def withdraw(self) -> None:
        """Stop all native code until it is offered again."""
        self._context[Context.INTERRUPTED] = self._context[Context.ATTENTION] = 1
        for region in self.regions:
            region.close()
        if self._machine.program.layout is not self._layout:
            self.cancel()
            self._layout, self._holders, self.regions = self._machine.program.layout, {}, []

    def compile_now(self, pc: int) -> None:
        """Make a region of what may run from `pc` on."""
        pcs = choose(self._machine, [pc], self.covers, _LARGEST, _LARGEST)
        self._compile_here([pc for pc in pcs if not self.covers(pc)])

    def start(self, samples: list[int], most: int) -> None:
        """Make a region of up to `most` statements, around some that were seen running.

        It takes in what older regions hold too, since passing between regions has its cost.
        """
        pcs = choose(self._machine, samples, self.covers, min(max(most, _SMALLEST), _LARGEST))
        try:
            worker = Worker()
        except OSError:
            self._compile_here(pcs)
            self._machine.code.rewrap()
        else:
            region = self._translated(pcs)
            worker.give(region.job)
            self._jobs[region] = worker, self._typing

    def collect(self) -> None:
        """Put the code that was compiled in the background to use, if it is ready."""
        backend.llvm()  # It is loaded while the other process works.
        for region, (worker, typing) in [*self._jobs.items()]:
            if product := worker.take():
                if worker.is_done:
                    self._jobs.pop(region)[0].stop()
                self._load(typing, region, product)
                self._machine.code.rewrap()

    def cancel(self) -> None:
        for worker, _ in self._jobs.values():
            worker.stop()
        self._jobs.clear()

    def _translated(self, pcs: list[int]) -> Region:
        # Not imported sooner, so that the other process starts up meanwhile.
        from gwbasic.native.region import Region

        return Region(self._machine, self._context, pcs)

    def _compile_here(self, pcs: list[int]) -> None:
        region = self._translated(pcs)
        self._load(self._typing, region, backend.compile_region(region.job))

    def _load(self, typing: _Typing, region: Region, product: backend.Product) -> None:
        region.load(product)
        if region not in self.regions:
            self.regions.append(region)
            holders = self._holders.setdefault(typing, {})
            for pc in region.pcs:
                holders.setdefault(pc, []).append(region)
