"""Single-precision arithmetic in line. Whatever is at all unusual is left to `kernel.singles`."""

from gwbasic.native.ir import FLOAT, INT, Operand, Routine, Term
from gwbasic.native.kernel import singles
from gwbasic.native.kernel.singles import FRACTION, ODD_LOW, ODD_MASK, SPARE
from gwbasic.native.translate.context import Context
from gwbasic.numbers.single import SPLIT


def add(c: Context, a: Operand, b: Operand, operator: str = "+") -> Term:
    """GW-BASIC's sum is the nearest single, unless that is an odd one above it."""
    f, total = c.f, c.f.op(a, operator, b)
    bits = f.cast("bitcast", total, INT)
    goes_up_to_odd = f.within(f.op(bits, "&", ODD_MASK), ODD_LOW, SPARE)
    # Just under a power of two, the smaller operand may have been ignored.
    is_all_ones = f.op(f.op(bits, "&", FRACTION), ">=", FRACTION - SPARE)
    usual = f.op(f.op(f.op(goes_up_to_odd, "|", is_all_ones), "^", True), "&", _in_range(c, bits))
    return _unless(c, usual, _nearest(c, total), _general(operator), a, b)


def add_whole(c: Context, a: Operand, b: Operand, operator: str = "+") -> Term:
    """The same for a sum that is likely to be exact, as a counter's is."""
    f, total = c.f, c.f.op(a, operator, b)
    bits = f.cast("bitcast", total, INT)
    usual = f.op(f.op(f.op(bits, "&", SPARE), "==", 0), "&", _in_range(c, bits))
    return _unless(c, usual, total, _general(operator), a, b)


def multiply(c: Context, a: Operand, b: Operand) -> Term:
    f = c.f
    bits = f.cast("bitcast", f.op(a, "*", b), INT)
    chopped = f.op(bits, "&", ~(SPARE >> 3))
    raised = f.op(f.op(chopped, "+", SPARE >> 1), "+", f.op(f.op(bits, ">>", 29), "&", 1))
    product = f.cast("bitcast", f.op(raised, "&", ~SPARE), FLOAT)
    return _unless(c, _in_range(c, bits), product, singles.mul, a, b)


def _general(operator: str) -> Routine:
    return singles.add if operator == "+" else singles.sub


def _nearest(c: Context, x: Term) -> Term:
    scaled = c.f.op(x, "*", SPLIT)
    return c.f.op(c.f.op(x, "+", scaled), "-", scaled)


def _in_range(c: Context, bits: Term) -> Term:
    """Whether the size is from 2**-63 up to 2**65, far from underflow and overflow."""
    return c.f.within(c.f.op(c.f.op(bits, ">>", 52), "&", 0x7FF), 960, 1087)


def _unless(c: Context, usual: Term, result: Term, general: Routine, *operands: Operand) -> Term:
    f = c.f
    variable, unusual, after = f.variable(FLOAT), f.label(), f.label()
    f.store(result, variable)
    f.branch(usual, after, unusual, likely=True)
    f.begin(unusual)
    f.store(c.attempt(general, *operands), variable)
    f.jump(after)
    f.begin(after)
    return f.load(FLOAT, variable)
