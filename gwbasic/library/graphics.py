"""Graphics

Shapes, fills and images, and the viewport and window that they are drawn in.
"""

from typing import Any

from gwbasic.compiler.closures import Closure
from gwbasic.compiler.compiler import Compiler
from gwbasic.compiler.registry import statement_builder
from gwbasic.compiler.tree import (
    NOTHING,
    Action,
    Apply,
    Fail,
    Formula,
    Node,
    Value,
    in_turn,
    integer,
)
from gwbasic.devices.graphics import circles, lines, paint, sprites
from gwbasic.devices.graphics.canvas import Canvas
from gwbasic.devices.graphics.draw import draw
from gwbasic.devices.graphics.window import World
from gwbasic.devices.macro import Macro
from gwbasic.errors import BasicError, Error
from gwbasic.library.graphics_points import colour, point
from gwbasic.library.macro_variables import KnownVariables
from gwbasic.numbers.conversions import in_range
from gwbasic.numbers.kinds import Kind
from gwbasic.program.declarations import Effect
from gwbasic.runtime.arrays import Array
from gwbasic.support.marks import compilable, pure
from gwbasic.syntax.nodes import Clause, Expression, Fault, Name

_JUNK = Fault(Error.SYNTAX_ERROR)
_NO_COLOUR = (None, 255)


def _arguments(compiler: Compiler, more: Clause | None, count: int) -> list[Any]:
    """The optional arguments. Junk is met before drawing, unless all `count` are there."""
    found: list[Any] = []
    while more is not None:
        found.append(more.args[0])
        more = more.args[1] if len(more.args) > 1 else None
    if compiler.junk and len(found) < count:
        found.append(_JUNK)
    return (found + [None] * count)[:count]


def _optional(value: Value | None) -> Closure:
    return value.get if value else lambda: None


def _illegal(detail: str) -> BasicError:
    return BasicError(Error.ILLEGAL_FUNCTION_CALL, detail)


@statement_builder(
    "plain_line",
    "LINE [[STEP](x1, y1)]-[STEP](x2, y2) [, [colour] [, [B|BF] [, style]]]",
    effects=Effect.SCREEN,
    cost=1.6,
)
def plain_line(compiler: Compiler, node: Clause) -> Action:
    """Draws a line, from the last point if no start is given. B makes a box, and BF fills it.

    The 16 bits of style say which pixels are set, again and again: &HF0F0 makes dashes.
    """
    return _line(compiler, *node.args)


@statement_builder("box_line", "", effects=Effect.SCREEN, cost=1.9)
def box_line(compiler: Compiler, node: Clause) -> Action:
    return _line(compiler, *node.args)


@statement_builder("styled_line", "", effects=Effect.SCREEN, cost=0)
def styled_line(compiler: Compiler, node: Clause) -> Action:
    start, end, ink, style = node.args
    return _line(compiler, start, end, ink, None, style)


def _line(
    compiler: Compiler,
    start: Clause | None,
    end: Clause,
    ink: Expression | None,
    box: Clause | None = None,
    style: Expression | None = None,
) -> Action:
    canvas = compiler.machine.devices.canvas
    first, last, ink_ = point(compiler, start), point(compiler, end), colour(compiler, ink)
    filled = box is not None and box.args != ("B", None)
    if compiler.junk and style is None and not filled:
        style = _JUNK
    body = "x1, y1 = {first}\nx2, y2 = {last}\ncanvas.use({ink})\npattern = {style} & 0xFFFF\n"
    body += f"draw(canvas, x1, y1, x2, y2{'' if filled else ', pattern'})"
    pattern = integer(lines.SOLID) if style is None else compiler.integer(style)
    shape = lines.filled_box if filled else lines.line if box is None else lines.box
    return Formula(body, canvas=canvas, draw=shape, first=first, last=last, ink=ink_, style=pattern)


@statement_builder(
    "circle",
    "CIRCLE [STEP](x, y), radius [, [colour] [, [start] [, [end] [, aspect]]]]",
    effects=Effect.SCREEN,
    cost=35.8,
)
def circle(compiler: Compiler, node: Clause) -> Action:
    """Draws a circle, or the arc from start to end, in radians anticlockwise from the right.

    A negative angle also joins that end to the centre. Aspect is height over width, in pixels.
    """
    canvas = compiler.machine.devices.canvas
    centre, size, more = node.args
    ink, *numbers = _arguments(compiler, more, 4)
    move, length = point(compiler, centre), compiler.single(size)
    parts = {"move": move, "length": length, "ink": colour(compiler, ink)}
    start, end, aspect = (NOTHING if n is None else compiler.single(n) for n in numbers)
    first = "circles.START" if start is NOTHING else "circles.arc_end(radius, {start})"
    last = "circles.END" if end is NOTHING else "circles.arc_end(radius, {end})"
    body = f"""
        {{move}}
        radius = circles.radius_of(canvas, {{length}})
        canvas.use({{ink}})
        first: circles.ArcEnd = {first}
        last: circles.ArcEnd = {last}
        circles.circle(canvas, circles.ellipse(canvas, radius, {{aspect}}), first, last)
        """
    return Formula(
        body, canvas=canvas, circles=circles, start=start, end=end, aspect=aspect, **parts
    )


@statement_builder(
    "paint",
    "PAINT [STEP](x, y) [, [colour|tile$] [, [border] [, background$]]]",
    effects=Effect.SCREEN,
    cost=8.4,
)
def paint_statement(compiler: Compiler, node: Clause) -> Action:
    """Fills outwards from a point up to the border colour, which by default is the fill's own.

    A string is a tile: a byte for each row, or in SCREEN 7 to 10 for each row and bit plane. The
    fill stops at rows that are painted already, unless they match background$.
    """
    canvas = compiler.machine.devices.canvas
    ink, edge, behind = _arguments(compiler, node.args[1], 3)
    move, fill = point(compiler, node.args[0]), ink and compiler.value(ink)
    tiled = fill is not None and fill.kind is Kind.STRING
    tile, ink = _pattern(fill if tiled else None), colour(compiler, None if tiled else ink)
    border = colour(compiler, edge) if edge else NOTHING
    background = _pattern(behind and compiler.value(behind))
    return in_turn(
        move, Apply(_paint, canvas, tile, Apply(Canvas.use, canvas, ink), border, background)
    )


@compilable
def _paint(
    canvas: Canvas, tile: bytes | None, ink: int, edge: int | None, behind: bytes | None
) -> None:
    border = ink if edge is None else min(edge, canvas.max_attribute)
    if tile is None:
        paint.paint(canvas, border)
    else:
        paint.paint_tiles(canvas, tile, border, behind)


def _pattern(value: Value | None) -> Value:
    if value is None:
        return NOTHING
    if value.kind is not Kind.STRING:
        value = Value(Kind.STRING, in_turn(value, ending='return b""'))
    return Value(Kind.STRING, Apply(_checked_pattern, value))


@pure
def _checked_pattern(text: bytes) -> bytes:
    if not text:
        raise _illegal("a pattern is a string of one byte or more")
    return text


@statement_builder("draw", "DRAW commands$", effects=Effect.SCREEN | Effect.MACRO, cost=0)
def draw_statement(compiler: Compiler, node: Clause) -> Action:
    """Draws from the last point, as the string says.

    Un Dn Ln Rn move up, down, left and right, and En Fn Gn Hn diagonally, clockwise from up
    and right. Mx,y moves to a pixel, or by that much if x has a sign. B before a move draws
    nothing, and N comes back. Cn is the colour, Sn the scale in quarters, An an angle in right
    angles and TAn one in degrees. Pcolour,border paints. Xname$; runs another string, and
    =name; stands for a number.
    """
    machine = compiler.machine
    macro = Macro(b"", KnownVariables(machine), machine.devices.breathe)
    body = "canvas.require_graphics()\ndraw(canvas, {text}, macro)"
    text = compiler.string(node.args[0])
    return Formula(body, canvas=machine.devices.canvas, draw=draw, text=text, macro=macro)


def _image_array(compiler: Compiler, name: Name | Fault) -> Node:
    """The array of GET or PUT."""
    if isinstance(name, Fault):
        return Fail(name.error)
    return Apply(_numeric_and_dimensioned, compiler.variables.array(name.text))


@pure
def _numeric_and_dimensioned(array: Array) -> Array:
    if not array.sizes:
        raise _illegal(f"{array.name} needs a DIM first")
    if array.kind is Kind.STRING:
        raise BasicError(Error.TYPE_MISMATCH, "an image needs a numeric array")
    return array


@statement_builder(
    "get_image",
    "GET [STEP](x1, y1)-[STEP](x2, y2), array",
    effects=Effect.SCREEN | Effect.ARRAY,
    cost=3,
)
def get_image(compiler: Compiler, node: Clause) -> Action:
    """Copies a rectangle of the screen into a numeric array, for PUT.

    It takes 4 bytes, and for each row a bit a pixel (two in SCREEN 1) in each bit plane,
    rounded up to whole bytes. SCREEN 7, 8 and 9 have four planes, and SCREEN 10 has two.
    """
    canvas = compiler.machine.devices.canvas
    first, second, name = node.args
    body = """
        first = {first}
        sprites.require_inside(canvas, *first)
        second = {second}
        sprites.require_inside(canvas, *second)
        get(canvas, first, second, {array})
        """
    corners = {"first": point(compiler, first), "second": point(compiler, second)}
    array = _image_array(compiler, name)
    return Formula(body, sprites=sprites, canvas=canvas, get=_get, array=array, **corners)


@compilable
def _get(canvas: Canvas, first: tuple[int, int], second: tuple[int, int], array: Array) -> None:
    array.write_bytes(0, sprites.get(canvas, first, second, len(array.data) * array.kind))


@statement_builder(
    "put_image",
    "PUT [STEP](x, y), array [, PSET|PRESET|AND|OR|XOR]",
    effects=Effect.SCREEN | Effect.ARRAY,
    cost=1.5,
)
def put_image(compiler: Compiler, node: Clause) -> Action:
    """Draws an image from GET: as it is (PSET), inverted (PRESET), or combined with the screen.

    The default is XOR, so that a second PUT erases it. All of it must lie within the viewport.
    """
    canvas = compiler.machine.devices.canvas
    where, name, ending = node.args
    move, array = point(compiler, where), _image_array(compiler, name)
    # After a last comma with nothing behind it, GW-BASIC draws nothing and reports nothing.
    action = ending.args[1] if ending else None if compiler.junk else "XOR"
    body = "x, y = {move}\nsprites.require_inside(canvas, x, y)\nimage = {array}\n"
    if action:
        body += f"sprites.put(canvas, x, y, image.to_bytes(), sprites.{action})"
    return Formula(body, sprites=sprites, canvas=canvas, move=move, array=array)


@statement_builder(
    "view", "VIEW [[SCREEN] (x1, y1)-(x2, y2) [, [fill] [, border]]]", effects=Effect.SCREEN
)
def view(compiler: Compiler, node: Clause) -> Action:
    """Confines drawing and CLS to a viewport, or with no arguments gives back the whole screen.

    Coordinates count from the viewport's corner, or with SCREEN still from the screen's.
    """
    canvas = compiler.machine.devices.canvas
    on_screen, first, second, more = node.args
    corners = [compiler.integer(n).get for corner in (first, second) if corner for n in corner.args]
    inks = _arguments(compiler, more, 2)
    get_fill, get_border = (_optional(ink and colour(compiler, ink)) for ink in inks)

    def step() -> None:
        canvas.require_graphics()
        canvas.set_view(None)
        if not corners:
            return
        left, top, right, bottom = box = _rectangle(corners)
        if not (canvas.contains(left, top) and canvas.contains(right, bottom)):
            raise _illegal("the viewport must lie on the screen")
        fill, border = get_fill(), get_border()
        if fill not in _NO_COLOUR:
            canvas.fill(*box, canvas.use(in_range(fill, 0, canvas.max_attribute)))
            canvas.x, canvas.y = (left + right + 1) // 2, (top + bottom + 1) // 2
        if border not in _NO_COLOUR:
            in_range(border, 0, canvas.max_attribute)
            canvas.use(border)
            lines.box(canvas, left - 1, top - 1, right + 1, bottom + 1)
        canvas.set_view(box, relative=not on_screen)

    return step


@statement_builder("window", "WINDOW [[SCREEN] (x1, y1)-(x2, y2)]", effects=Effect.SCREEN)
def window(compiler: Compiler, node: Clause) -> Action:
    """Gives the viewport coordinates of your own, or with no arguments goes back to pixels.

    Y grows upwards, or with SCREEN downwards.
    """
    canvas = compiler.machine.devices.canvas
    on_screen, first, second = node.args
    corners = [compiler.single(n).get for corner in (first, second) if corner for n in corner.args]

    def step() -> None:
        canvas.require_graphics()
        canvas.set_window(None)
        if corners:
            canvas.set_window(World(*_rectangle(corners), upwards=not on_screen))

    return step


def _rectangle(corners: list[Closure]) -> tuple[Any, Any, Any, Any]:
    """The lesser x and y of two corners, and then the greater."""
    x1, y1, x2, y2 = (get() for get in corners)
    if x1 == x2 or y1 == y2:
        raise _illegal("the corners must differ in both x and y")
    return min(x1, x2), min(y1, y2), max(x1, x2), max(y1, y2)
