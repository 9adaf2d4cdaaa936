"""Life backwards, and the search for patterns that repeat."""

from collections.abc import Generator, Iterable
from contextlib import closing
from itertools import combinations

from gwbasic.life import solver
from gwbasic.life.board import Board, Cell, LifeError, evolve, islands, moved, orientations
from gwbasic.life.progress import ProgressLine


def predecessors(
    goal: Board,
    size: int,
    steps: int,
    smallest: bool,
    progress: ProgressLine,
    endless: bool = False,
) -> Generator[Board, None, None]:
    """A start that becomes `goal`, if the grid holds one; or ever smaller ones, to the smallest.

    With `endless`, it does not rely on the grid's edge to stop a birth.
    """
    program = solver.encoding("before") + "".join(f"goal({x},{y})." for x, y in sorted(goal))
    options = [f"--const=smallest={smallest:d}", f"--const=endless={endless:d}"]
    if smallest:
        # One thread improves on the best start so far, while the other raises the lower bound.
        options += ["--parallel-mode=2", "--configuration=many"]
    with closing(solver.search(program, size, steps, options, progress)) as models:
        for history in models:
            _confirm(evolve(history[0], steps, None if endless else size)[-1] == goal)
            yield history[0]


def repeating(
    period: int, shift: Cell, size: int, populations: Iterable[int], progress: ProgressLine
) -> Generator[Board, None, None]:
    """Each single object that comes back after exactly `period` steps, moved by `shift`.

    It comes once, in its phase with the fewest cells. The whole period must fit the grid.
    """
    seen: set[Board] = set()
    found = 0
    for cells in populations:
        constants = {"cells": cells, "dx": shift[0], "dy": shift[1]}
        options = ["--models=0", *(f"--const={name}={n}" for name, n in constants.items())]
        progress.status = f"trying {cells} cells, {found} found so far"
        # The encoding keeps the rim of its grid empty.
        models = solver.search(solver.encoding("find"), size + 2, period, options, progress)
        with closing(models):
            for history in models:
                start = history[0]
                if next(orientations(start)) in seen or min(map(len, history)) < cells:
                    continue
                _confirm(evolve(start, period) == history and history[-1] == moved(start, *shift))
                seen.update(shape for phase in history for shape in orientations(phase))
                if not _falls_apart(islands(start), history, shift, progress):
                    found += 1
                    progress.status = f"trying {cells} cells, {found} found so far"
                    yield start


def _confirm(agrees: bool) -> None:
    if not agrees:
        raise LifeError("a forward run contradicts the solver's result; please report this")


def _falls_apart(
    parts: list[Board], history: list[Board], shift: Cell, progress: ProgressLine
) -> bool:
    """Whether the islands form several groups, each of which would do the same on its own.

    That tells a strict still life from two blocks side by side.
    """
    period = len(history) - 1
    for count in range(len(parts) - 1):
        for others in combinations(parts[1:], count):
            progress.tick()
            group = parts[0].union(*others)
            alone = evolve(group, period)
            is_part = all(map(frozenset.issubset, alone, history))
            if alone[-1] != moved(group, *shift) or not is_part:
                continue
            rest = [whole - part for whole, part in zip(history, alone, strict=True)]
            if evolve(rest[0], period) == rest:
                return True
            if _falls_apart([part for part in parts if part <= rest[0]], rest, shift, progress):
                return True
    return False
