"""What each command of `gwbasic-life` does. Each returns the exit status."""

import os
import sys
from argparse import Namespace
from collections import Counter
from contextlib import closing, suppress
from itertools import islice

from gwbasic.life import formats, listing, patterns, search, solver
from gwbasic.life.board import Board, cornered, extent
from gwbasic.life.progress import Progress, TimeIsUp


def tell(text: str) -> None:
    """A line for the user that stays out of a pipe."""
    print(text, file=sys.stderr, flush=True)


def _plural(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"


def _start(options: Namespace, size: int) -> Board:
    pattern = patterns.load(options.pattern)
    if pattern.has_more:
        tell("There are several patterns; taking the first.")
    return patterns.place(pattern, size, options.at)


def _show(board: Board, box: tuple[int, int], title: str, options: Namespace) -> None:
    write = formats.as_rle if options.rle else formats.as_plaintext
    print(write(board, box, f"{title}, {_plural(len(board), 'cell')}"), flush=True)


def run(options: Namespace, progress: Progress) -> int:
    size = options.size
    models = solver.forwards(_start(options, size), size, options.steps, progress)
    progress.clear()
    for number, history in enumerate(models, 1):
        if options.atoms:
            print(f"Answer: {number}")
            print(*(a for n, board in enumerate(history) for a in formats.as_atoms(board, n)))
        else:
            for generation, board in enumerate(history):
                _show(board, (size, size), f"Generation {generation}", options)
    if options.atoms:
        print(f"{'SATISFIABLE' if models else 'UNSATISFIABLE'}\n\nModels: {len(models)}")
    return 0 if models else 1


def before(options: Namespace, progress: Progress) -> int:
    size, steps = options.size, _plural(options.steps, "step")
    goal = _start(options, size)
    best, note = None, "the smallest" if options.smallest else ""
    progress.status = "searching"
    try:
        for best in search.predecessors(goal, size, options.steps, options.smallest, progress):
            progress.status = f"found a start of {len(best)} cells, looking for a smaller one"
    except (TimeIsUp, KeyboardInterrupt):
        note = "the smallest so far"
        raise
    finally:
        progress.clear()
        if best is not None:
            _show(best, (size, size), f"{steps} before{note and ', '}{note}", options)
    if best is None:
        tell(f"Proved: no pattern on the {size} x {size} grid becomes this one in {steps}.")
    return 1 if best is None else 0


def find(options: Namespace, progress: Progress) -> int:
    period, (dx, dy), size = options.period, options.shift, options.size
    kind = "Still life" if period == 1 else f"Oscillator of period {period}"
    if dx or dy:
        kind = f"Spaceship of period {period} and shift {dx},{dy}"
    fewest, most = options.cells
    populations = range(fewest, min(most, size * size) + 1)
    counts: Counter[int] = Counter()
    try:
        with closing(search.repeating(period, (dx, dy), size, populations, progress)) as results:
            for board in map(cornered, islice(results, options.limit)):
                progress.clear()
                counts[len(board)] += 1
                _show(board, extent(board), kind, options)
    finally:
        progress.clear()
        for cells, count in counts.items():
            tell(f"{cells} cells: {count}")
    scope = f"{most} cells" if fewest == most else f"{fewest} to {most} cells"
    if counts.total() == options.limit:
        tell(f"Stopped at --limit {options.limit}.")
    else:
        tell(
            f"Found {counts.total() or 'none'} with {scope} on a {size} x {size} grid."
            " --cells and --size widen the search."
        )
    return 0 if counts else 1


def play(options: Namespace, progress: Progress) -> int:
    from gwbasic.cli import main

    keys = listing.keys_for(_start(options, listing.SIZE), options.steps)
    if options.pattern == "-":
        # The pipe is used up, and the terminal display takes its keys from standard input.
        with suppress(OSError), open("/dev/tty", "rb") as terminal:
            os.dup2(terminal.fileno(), 0)
    return main([str(listing.program()), "--keys", keys + options.keys, *options.passed_on])


def verify(options: Namespace, progress: Progress) -> int:
    start, steps = _start(options, listing.SIZE), options.steps
    [expected] = solver.forwards(start, listing.SIZE, steps, progress)
    for generation, shown in enumerate(listing.generations(start, steps)):
        if shown != expected[generation]:
            progress.clear()
            print(f"LIFE.BAS and the solver differ in generation {generation}.")
            for name, board in ("LIFE.BAS", shown), ("The solver", expected[generation]):
                print(formats.as_plaintext(board, (listing.SIZE, listing.SIZE), name))
            return 1
        progress.status = f"generations 0 to {generation} agree"
        progress.tick()
    progress.clear()
    print(f"LIFE.BAS and the solver agree on generations 0 to {steps}.")
    return 0
