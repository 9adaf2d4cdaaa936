"""Watches the tree-walker between slices, and has what is hot compiled.

Every run imports this module, so it imports the rest of the tier only when that is needed.
"""

from __future__ import annotations

import os
from time import perf_counter
from typing import TYPE_CHECKING

from gwbasic.program.layout import FIRST
from gwbasic.runtime.code import Step
from gwbasic.runtime.machine import Machine
from gwbasic.runtime.stops import StopReason

if TYPE_CHECKING:
    from gwbasic.native.region_cache import RegionCache

#: Statements between two looks at the clock and the pc. A prime does not keep step with loops.
_STRETCHES = 499, 4_999, 49_999, 249_989
#: The seconds that a stretch should last. If it does not, the next is longer or shorter.
_BRIEF, _LONG = 0.002, 0.03
#: A slice that was sized for native code is cut short if slow statements make it last this long.
_LONGEST_SLICE = 0.05
#: The seconds that the tree-walker spends outside regions before one is compiled. With one
#: processor, the compiler's time is taken from the program.
_HEAT = 0.05 if (os.cpu_count() or 1) > 1 else 1.5
#: Is added to that when a program is replaced before its region is ready, as it may be again.
_RELUCTANCE = 1.0
#: Loading LLVM takes a thirtieth of a second, which must be a small part of the run.
_BEFORE_LOADING = 0.18
#: Parsing and building a statement costs as much as running it so many times.
_RUNS_A_BUILD = 200
#: Translating holds the program up too, so a region may have so many statements for each second.
_STATEMENTS_A_SECOND = 1000
# The least and the most that a statement is taken to cost the tree-walker, waiting aside.
_QUICKEST, _SLOWEST = 1e-7, 1e-4


class Tier:
    """With `eager`, each statement is compiled before it first runs."""

    def __init__(self, machine: Machine, *, eager: bool) -> None:
        self._machine = machine
        self._eager = eager
        self._regions: RegionCache | None = None
        self._stretch = 1
        self._seeds: list[int] = []
        self._heat = self._worked = self._reluctance = 0.0
        #: Why the tree-walker runs alone, once that is known.
        self.obstacle: Exception | None = None
        machine.code.accelerator = self

    @property
    def executed(self) -> int:
        """How many statements have run as native code, with no help from Python."""
        return self._regions.executed if self._regions else 0

    def offer(self, pc: int, step: Step) -> Step:
        if self._eager and self._is_new(pc):
            try:
                self._current().compile_now(pc)
            except Exception as error:
                self._give_up(error)
        return self._regions.entry(pc, step) if self._regions else step

    def withdraw(self) -> None:
        if self._regions:
            was_busy = self._regions.is_busy
            self._regions.withdraw()
            if was_busy and not self._regions.is_busy:
                self._reluctance = _RELUCTANCE
        self._seeds.clear()

    def cancel(self) -> None:
        """End any compiler that is running."""
        if self._regions:
            self._regions.cancel()

    def run(self, budget: int) -> StopReason:
        """As `Machine.run`, but it may pause early."""
        machine = self._machine
        began = now = perf_counter()
        while True:
            before, count, built = now, machine.control.executed, len(machine.code.built)
            stop = machine.run(size := min(budget, _STRETCHES[self._stretch]))
            now, count = perf_counter(), machine.control.executed - count
            if stop not in (StopReason.PAUSED, StopReason.WAITING):
                return stop
            # Time that goes on statements which run for the first time cannot be saved.
            repeats = count > _RUNS_A_BUILD * (len(machine.code.built) - built)
            if repeats and not self._eager and not machine.devices.host.is_paced:
                self._observe(count, min(now - before, count * _SLOWEST))
            budget -= size
            if now - before > _LONG:
                self._stretch = max(self._stretch - 1, 0)
            elif now - before < _BRIEF and count >= _STRETCHES[self._stretch]:
                self._stretch = min(self._stretch + 1, len(_STRETCHES) - 1)
            is_over = stop is StopReason.WAITING or machine.control.pausing or budget <= 0
            if is_over or now - began > _LONGEST_SLICE:
                return stop

    def _observe(self, count: int, seconds: float) -> None:
        self._worked += seconds
        regions, pc = self._regions, self._machine.control.pc
        try:
            if regions and regions.is_compiling and self._worked > _BEFORE_LOADING:
                regions.collect()
            if not (regions and regions.is_busy) and self._is_new(pc):
                # The chance of stopping at a statement is its share of all that were run.
                self._heat += max(seconds, count * _QUICKEST)
                self._seeds[:] = (pc, *self._seeds[:50])
                if self._heat > _HEAT + self._reluctance:
                    self._start()
        except Exception as error:
            self._give_up(error)

    def _start(self) -> None:
        seeds, self._seeds = self._seeds, []
        self._heat = self._reluctance = 0.0
        self._current().start(seeds, int(_STATEMENTS_A_SECOND * self._worked))

    def _is_new(self, pc: int) -> bool:
        if self._regions and self._regions.covers(pc):
            return False
        return self.obstacle is None and FIRST <= pc < self._machine.program.layout.end

    def _current(self) -> RegionCache:
        if self._regions is None:
            from gwbasic.native.region_cache import RegionCache

            self._regions = RegionCache(self._machine)
        return self._regions

    def _give_up(self, error: Exception) -> None:
        """The tree-walker goes on alone. Only a fault of the tier's own is always worth telling."""
        self.obstacle = error
        self.cancel()
        self._regions = None
        self._machine.code.rewrap()
        if not isinstance(error, ImportError | OSError):
            self._machine.devices.host.notice(f"the native tier has failed: {error!r}")
        elif self._eager:
            self._machine.devices.host.notice(f"the native tier cannot run here: {error}")
