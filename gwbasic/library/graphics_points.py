"""Graphics

Points and colours as arguments, and the builtins that deal in single points.
"""

from typing import Any

from gwbasic.compiler import conversions
from gwbasic.compiler.compiler import Compiler
from gwbasic.compiler.registry import function_builder, statement_builder
from gwbasic.compiler.tree import (
    Action,
    Apply,
    Fail,
    Formula,
    Node,
    Value,
    failing,
    integer,
)
from gwbasic.devices.graphics.canvas import Canvas
from gwbasic.errors import Error
from gwbasic.numbers.kinds import Kind
from gwbasic.numbers.single import to_integer
from gwbasic.program.declarations import Effect
from gwbasic.support.marks import pure
from gwbasic.syntax.nodes import Clause, Expression, Fault

_CHECK = "if not canvas.width: canvas.require_graphics()\n"
# The quick way to a pixel. It leaves the first row and column to the general way, since only
# there could adding a half round differently from CINT.
_FIND_PIXEL = """
x = {across}
y = {down}
column = %s
row = %s
if canvas.plain_left < column <= canvas.right and canvas.top < row <= canvas.bottom:
"""
_READ = """
    return display.active.pixels[row * canvas.width + column]
return canvas.read(*canvas.locate(x, y))
"""
_ARRIVE = """
    canvas.x = column
    canvas.y = row
    canvas.remainder = None
"""
_MOVE = """
    return column, row
return canvas.move(x, y)
"""
_WRITE = """
    c = {colour}
    if c > canvas.max_attribute:
        c = canvas.max_attribute
    display.active.pixels[row * canvas.width + column] = canvas.attribute = c
else:
    canvas.plot_in(*canvas.move(x, y), {colour})
"""


def point(compiler: Compiler, node: Clause | None) -> Node:
    """Moves the last point and gives its pixel. None is the last point itself."""
    canvas = compiler.machine.devices.canvas
    if node is None:
        return Formula(_CHECK + "return canvas.x, canvas.y", canvas=canvas)
    x, y = _coordinates(compiler, node.args)
    if node.rule == "step_point":
        return Formula(_CHECK + "return canvas.move({x}, {y}, True)", canvas=canvas, x=x, y=y)
    return _at_pixel(canvas, x, y, _ARRIVE + _MOVE)


def colour(compiler: Compiler, node: Expression | None) -> Value:
    """A colour, which is the foreground if it is left out."""
    display = compiler.machine.devices.display
    return (
        integer(Formula("return display.foreground", display=display))
        if node is None
        else compiler.integer(node, 0, 255)
    )


def _coordinate(compiler: Compiler, node: Expression) -> Value:
    if isinstance(node, Fault) and node.after is not None:
        return failing(node.error, _in_range(compiler, _coordinate(compiler, node.after)))
    value = compiler.number(node)
    return compiler.convert(value, Kind.SINGLE) if value.kind is Kind.DOUBLE else value


def _coordinates(compiler: Compiler, nodes: tuple[Expression, ...]) -> tuple[Value, Value]:
    x, y = (_coordinate(compiler, node) for node in nodes)
    return _in_range(compiler, x) if isinstance(y.operand, Fail) else x, y


def _in_range(compiler: Compiler, coordinate: Value) -> Value:
    """For a coordinate before a mistake: its Overflow would come first."""
    body = "x = {x}\nreturn x if canvas.axes else to_integer(x)"
    canvas = compiler.machine.devices.canvas
    return Value(Kind.SINGLE, Formula(body, x=coordinate, canvas=canvas, to_integer=to_integer))


def _at_pixel(canvas: Canvas, x: Value, y: Value, action: str, **parts: Any) -> Node:
    rounded = ("x" if x.bound else "floor(x + 0.5)", "y" if y.bound else "floor(y + 0.5)")
    body = _CHECK + _FIND_PIXEL % rounded + action
    return Formula(body, canvas=canvas, display=canvas.display, across=x, down=y, **parts)


def _plotter(compiler: Compiler, where: Clause, ink: Value) -> Action:
    canvas = compiler.machine.devices.canvas
    if where.rule == "step_point":
        move = point(compiler, where)
        return Formula("canvas.plot_in(*{move}, {colour})", canvas=canvas, move=move, colour=ink)
    return _at_pixel(canvas, *_coordinates(compiler, where.args), _ARRIVE + _WRITE, colour=ink)


def _ink(compiler: Compiler, node: Clause) -> Expression | None:
    """Junk in place of the colour is met before anything is drawn."""
    return node.args[1] or (Fault(Error.SYNTAX_ERROR) if compiler.junk else None)


@statement_builder("pset", "PSET [STEP](x, y) [, colour]", effects=Effect.SCREEN, cost=1.1)
def pset(compiler: Compiler, node: Clause) -> Action:
    """Sets a pixel, by default to the foreground colour. STEP counts from the last point."""
    return _plotter(compiler, node.args[0], colour(compiler, _ink(compiler, node)))


@statement_builder("preset", "PRESET [STEP](x, y) [, colour]", effects=Effect.SCREEN, cost=1.1)
def preset(compiler: Compiler, node: Clause) -> Action:
    """As PSET, but the default colour is 0, so that it erases."""
    where, ink = node.args[0], _ink(compiler, node)
    return _plotter(compiler, where, integer(0) if ink is None else colour(compiler, ink))


@function_builder("POINT", "POINT(x, y)\nPOINT(n)", 1, 2, effects=Effect.SCREEN, cost=1.6)
def point_function(compiler: Compiler, *nodes: Expression) -> Value:
    """The colour of a pixel, or -1 outside the viewport.

    With one argument, the last point: 0 and 1 give its x and y in pixels, and 2 and 3 the same
    in the coordinates of WINDOW.
    """
    canvas = compiler.machine.devices.canvas
    if isinstance(nodes[0], Fault) and nodes[0].after is not None:
        nodes = (nodes[0],) * 2  # Only a closing bracket would have made it POINT(n).
    if len(nodes) == 2:
        return integer(_at_pixel(canvas, *_coordinates(compiler, nodes), _READ), 255)
    choice = conversions.to_integer(_coordinate(compiler, nodes[0]), 0, 3)
    return Value(Kind.SINGLE, Apply(_last_point, canvas, choice))


@pure
def _last_point(canvas: Canvas, choice: int) -> float:
    if choice >= 2 and canvas.window:
        return float(canvas.window_y if choice == 3 else canvas.window_x)
    return float(canvas.y - canvas.origin_y if choice % 2 else canvas.x - canvas.origin_x)


@function_builder("PMAP", "PMAP(coordinate, n)", 1, 2, cost=1.4)
def pmap(compiler: Compiler, first: Expression, second: Expression | None = None) -> Value:
    """Converts between WINDOW and pixels: n is 0 or 1 for x or y to pixels, 2 or 3 for back."""
    if isinstance(first, Fault) and first.after is not None:
        return failing(first.error, _coordinate(compiler, first.after))
    coordinate = _coordinate(compiler, first)
    if second is None:
        return failing(Error.SYNTAX_ERROR, coordinate)
    canvas = compiler.machine.devices.canvas
    choice = compiler.integer(second, 0, 255 if isinstance(second, Fault) else 3)
    return Value(Kind.SINGLE, Apply(_map, canvas, coordinate, choice))


@pure
def _map(canvas: Canvas, coordinate: float, choice: int) -> float:
    if canvas.axes:
        axis = canvas.axes[1] if choice % 2 else canvas.axes[0]
        if choice < 2:
            return float(axis.to_pixel(coordinate))
        return axis.from_pixel(to_integer(coordinate))
    if not canvas.width and choice < 2:
        return 0.0
    pixel = to_integer(coordinate)
    return float(pixel if canvas.width else 0)
