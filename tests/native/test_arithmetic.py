"""Arithmetic and the printing of numbers give the same bits on both engines."""

from array import array

import pytest
from engines import Run
from operands import ROUNDS, pairs

COUNT = 400

SINGLE = ["A+B", "A-B", "A+1", "3-A", "A*B", "A/B", "A^B", "A^INT(B)", "INT(A)", "FIX(A)"]
SINGLE += ["CINT(A)", "SQR(A)", "SIN(A)", "COS(A)", "TAN(A)", "ATN(A)", "LOG(A)", "EXP(A)"]
SINGLE += ["RND(A)", "A MOD (B-9)", "A\\B"]
SINGLE += ["A*4", "-.5*A", "A/2", "A/-.125", "A+B<1", "A-B>=-3", "B+(3-B)=3", "A+(.1-A)>.1"]
DOUBLE = ["A+B", "A-B", "A*B", "A/B", "INT(A)", "FIX(A)", "CINT(A)", "CSNG(A)", "A<CSNG(B)"]
SINGLE += ["VAL(STR$(A))", 'VAL(LEFT$(STR$(A),9)+"!")']
DOUBLE += ["VAL(STR$(A))", "VAL(STR$(A)+STR$(B))"]
PRINTED = ["A", "INT(A)", "STR$(B)", 'USING "#####";A', 'USING "$$#,#####.##";A']
PRINTED += ['USING "+.####";A', 'USING "**###.-";A', 'USING "##########,.#########";A']


def check(size, statement, result, least_native):
    """Runs a statement on both engines for many A and B. It leaves its result in an array."""
    sign = "!" if size == 4 else "#"
    source = f"""
        10 DEF{"SNG" if size == 4 else "DBL"} A,B,R,X,Y:ON ERROR GOTO 50
        20 DIM X({COUNT - 1}),Y({COUNT - 1}),R({COUNT - 1})
        30 STOP:FOR I%=0 TO {COUNT - 1}:A=X(I%):B=Y(I%):{statement}:NEXT
        40 GOTO 30
        50 R(I%)=ERR:FAILED=FAILED+1:RESUME NEXT
        """
    tree, native = runs = Run(source, "tree"), Run(source, "native")
    for run in runs:
        run.advance(10)
    for seed in range(ROUNDS):
        sides = zip(*pairs(COUNT, size, seed), strict=True)
        left, right = (array("d" if size == 4 else "q", side) for side in sides)
        for run in runs:
            arrays = run.machine.variables.arrays
            arrays["X" + sign].data[:], arrays["Y" + sign].data[:] = left, right
            run.machine.control.pc = run.machine.control.resume
            run.session.running = True
            run.printed.clear()
            assert run.advance(10 * COUNT).name == "BROKEN"
        rows = zip(left, right, result(tree, sign), result(native, sign), strict=False)
        assert not [row for row in rows if row[2] != row[3]][:5]
    # Each turn has three more statements, and each error one.
    others = 3 * COUNT * ROUNDS + tree.machine.variables.scalar("FAILED").value
    assert native.session.tier.executed - others > least_native * COUNT * ROUNDS


@pytest.mark.parametrize(
    ("size", "expression"), [*((4, e) for e in SINGLE), *((8, e) for e in DOUBLE)]
)
def test_same_bits(size, expression):
    def result(run, sign):
        return run.machine.variables.arrays["R" + sign].data

    check(size, f"R(I%)={expression}", result, 0.1)


@pytest.mark.parametrize("size", [4, 8])
@pytest.mark.parametrize("items", PRINTED)
def test_same_digits(size, items):
    check(size, f"PRINT {items}", lambda run, _: run.printed.split(b"\n"), 0.25)
