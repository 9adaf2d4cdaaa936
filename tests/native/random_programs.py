"""Runs random listings on both engines. As a command: random_programs.py FIRST COUNT."""

import random
import sys
import tempfile
import traceback
from pathlib import Path
from unittest.mock import patch

sys.path.insert(0, str(Path(__file__).parent.parent))

from engines import Run, files_in  # noqa: E402
from random_listings import BODY, Writer  # noqa: E402

from gwbasic.native import backend  # noqa: E402
from gwbasic.numbers import double  # noqa: E402
from gwbasic.numbers.kinds import Kind  # noqa: E402

COMPILERS = backend.compile_region, backend.compile_region, backend.draft_region
SLICES = 1, 7, 30, 60, 60
STATEMENTS = 150
VALUES = 0.0, 1.0, 2.0, 3.0, 4.0, 9.0, -1.0, 2.5, 70.25, 300.0


def compile_only_the_body(run):
    """Compiling is most of the cost, and the other lines are much the same in every listing."""
    tier, statements = run.session.tier, run.machine.program.layout.statements
    is_new = tier._is_new
    tier._is_new = lambda pc: is_new(pc) and statements[pc].line.number in BODY


def change_variables(run, seed):
    """As a debugger might. It gives a few statements many operands."""
    rng = random.Random(seed)
    for name, variable in sorted(run.machine.variables.scalars.items()):
        convert = {Kind.INTEGER: int, Kind.SINGLE: float, Kind.DOUBLE: double.from_single}
        is_free = variable.kind in convert and variable.offset is not None and name != "Z%"
        if is_free and rng.random() < 0.5:
            variable.value = convert[variable.kind](rng.choice(VALUES))


def require_same(found, expected):
    different = {key: (found[key], value) for key, value in expected.items() if found[key] != value}
    assert not different, str(different)[:2000]


def run_together(tree, native, rng):
    while tree.session.running and tree.machine.control.executed < STATEMENTS:
        size, change = rng.choice(SLICES), rng.random()
        assert native.advance(size) == tree.advance(size)
        require_same(native.state() | native.work(), tree.state() | tree.work())
        for run in (tree, native):
            change_variables(run, change)
            run.machine.devices.clock.wait(change)
            run.machine.devices.clock.hurry()
            run.machine.devices.keyboard.free_looks = int(change * 30)
    if native.session.tier.obstacle:
        raise native.session.tier.obstacle


def compare(seed):
    """Compares all state after each of some uneven slices. The statements, and the native ones."""
    writer = Writer(seed)
    source, data, keys = writer.listing(), writer.file(), writer.keys()
    with tempfile.TemporaryDirectory() as first, tempfile.TemporaryDirectory() as second:
        tree, native = (
            Run(source, "tree", folder=Path(first)),
            Run(source, "native", None, Path(second)),
        )
        for run, folder in ((tree, first), (native, second)):
            Path(folder, "IN").write_bytes(data)
            run.session.type(keys)
        if seed % 25:
            compile_only_the_body(native)
        try:
            try:
                with patch.object(backend, "compile_region", COMPILERS[seed % 3]):
                    run_together(tree, native, writer.rng)
            finally:
                tree.session.close()
                native.session.close()
            assert files_in(second) == files_in(first)
        except Exception as error:
            error.add_note(f"seed {seed}:\n{source}")
            raise
    return native.machine.control.executed, native.session.tier.executed


def main(first, count):
    """A listing that differs is shown, and the rest are still run."""
    agreed = total = natively = 0
    for done in range(1, count + 1):
        try:
            executed, native = compare(first + done - 1)
            agreed, total, natively = agreed + 1, total + executed, natively + native
        except Exception:
            traceback.print_exc(-3)
        if done % 500 == 0 or done == count:
            summary = f"{total:,} statements, {natively:,} of them native"
            print(f"{agreed:,} of {done:,} programs agree: {summary}", flush=True)
    return agreed < count


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
