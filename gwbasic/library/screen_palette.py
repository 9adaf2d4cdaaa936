"""Text, colours and pages."""

from gwbasic.compiler.compiler import Compiler
from gwbasic.compiler.registry import Parameter, optional, ranged, statement, statement_builder
from gwbasic.compiler.tree import Action, Value
from gwbasic.devices.computer import Devices
from gwbasic.devices.video.palette import UNCHANGED, reset_palette, set_attribute, set_palette
from gwbasic.errors import BasicError, Error
from gwbasic.numbers.kinds import Kind
from gwbasic.program.declarations import Effect
from gwbasic.support.marks import compilable
from gwbasic.syntax.nodes import Clause, Element, Expression, Fault


def _colour(compiler: Compiler, node: Expression) -> Value:
    """Here a Missing operand is a Syntax error."""
    return compiler.integer(
        Fault(Error.SYNTAX_ERROR) if node == Fault(Error.MISSING_OPERAND) else node
    )


@statement(
    "palette",
    "PALETTE [attribute, colour]",
    optional(ranged(0, 15)),
    optional(Parameter(_colour)),
    strict=True,
    effects=Effect.SCREEN,
    cost=0.86,
)
@compilable
def palette(devices: Devices, attribute: int | None, colour: int | None) -> None:
    """Show an attribute in another colour, all over the screen; alone, go back to the usual ones.

    SCREEN 0 and 9 have colours 0 to 63, SCREEN 10 has 0 to 8, and the others 0 to 15.
    """
    if attribute is None or colour is None:
        reset_palette(devices.display)
    else:
        # GW-BASIC looks at the low byte alone.
        low = colour & 255
        set_attribute(devices.display, attribute, UNCHANGED if low == 255 else low)


@statement_builder(
    "palette_using", "PALETTE USING array%(index)", effects=Effect.SCREEN | Effect.ARRAY
)
def palette_using(compiler: Compiler, node: Clause) -> Action:
    """Set the colours of all attributes from an integer array. -1 leaves an attribute alone."""
    (target,) = node.args
    if isinstance(target, Fault):
        return compiler.value(target).get
    indexed = isinstance(target, Element)
    array = compiler.variables.array((target.array if indexed else target).text)
    find = compiler.place(target).get if indexed else None
    display = compiler.machine.devices.display

    def step() -> None:
        if not array.sizes:
            raise BasicError(Error.ILLEGAL_FUNCTION_CALL, f"there is no array {array.name}")
        if find is None:
            raise BasicError(Error.SYNTAX_ERROR)
        if array.kind is not Kind.INTEGER:
            raise BasicError(Error.TYPE_MISMATCH)
        first, count = find().offset, display.mode.colours
        if first + count > len(array.data):
            raise BasicError(Error.ILLEGAL_FUNCTION_CALL, f"{count} elements are needed")
        set_palette(display, array.data[first : first + count])

    return step
