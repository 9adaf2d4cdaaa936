"""Text, colours and pages."""

from collections.abc import Callable
from contextlib import nullcontext

from gwbasic.compiler.compiler import Compiler
from gwbasic.compiler.registry import (
    ANY,
    BYTE,
    STRING,
    Parameter,
    function,
    optional,
    ranged,
    statement,
    statement_builder,
)
from gwbasic.compiler.tree import (
    Action,
    Apply,
    Fail,
    Formula,
    Value,
)
from gwbasic.devices.computer import Devices
from gwbasic.devices.models import Feature
from gwbasic.devices.video.console import Console
from gwbasic.devices.video.modes import ROWS
from gwbasic.devices.video.palette import set_colours
from gwbasic.errors import BasicError, Error
from gwbasic.numbers.kinds import Kind
from gwbasic.program.declarations import Effect
from gwbasic.runtime.machine import Machine
from gwbasic.runtime.model_choice import ModelChoice
from gwbasic.support.marks import compilable, pure
from gwbasic.syntax.nodes import Clause, Expression, Fault, Number

_MOST_COLUMNS = 80
_LONGEST_MACRO = 15
_LAST_SCAN_LINE = 31


def _slots(node: Clause) -> list[Expression | None]:
    *slots, last = node.args[0]
    is_closed = slots and slots[-1].rule == "closed_slot" and last.args[0] is None
    return [slot.args[0] for slot in (slots if is_closed else node.args[0])]


def _may_be_graphics(node: Clause) -> bool:
    mode = _slots(node)[0]
    return not (isinstance(mode, Number) and mode.value == 0)


def _call(
    run: Callable[..., None], target: object, values: list[Value | None], count: int
) -> Action:
    """A step that calls `run(target, ...)` with `count` arguments, None for those left out."""
    return Apply(run, target, *values, *[None] * (count - len(values)))


def _with_bytes(
    compiler: Compiler, node: Clause, run: Callable[..., None], target: object, count: int
) -> Action:
    """For COLOR and SCREEN: up to `count` bytes, of which any but the last may be left out."""
    values = [None if slot is None else compiler.integer(slot, 0, 255) for slot in _slots(node)]
    given = [value for value in values if value]
    if values[-1] is None:
        return Fail(Error.MISSING_OPERAND, *given)
    if compiler.junk or len(values) > count:
        return Fail(Error.ILLEGAL_FUNCTION_CALL, *given)
    return _call(run, target, values, count)


@statement_builder(
    "screen",
    "SCREEN [mode][,[burst][,[active page][,[visible page][,erase]]]]",
    sometimes=(Effect.SCREEN, _may_be_graphics),
    cost=3.5,
)
def screen(compiler: Compiler, node: Clause) -> Action:
    """Choose a mode, and the pages that are drawn on and shown.

    Mode 0 is text. 1 is 320 x 200 in 4 colours and 7 in 16; 2 is 640 x 200 in 2 colours and 8 in
    16; 9 is 640 x 350 in 16 colours and 10 in monochrome. A new mode clears the screen.
    A Tandy or a PCjr has 3, 160 x 200 in 16 colours; 4, 320 x 200 in 4, and 5 in 16; and 6,
    640 x 200 in 4. There an `erase` of 0 keeps what is in video memory.
    """
    slots, choice = _slots(node), ModelChoice(compiler.machine, compiler.pc)
    if slots == [None] and Feature.SCREEN_ERASE in choice.devices.model.features:
        return Fail(Error.ILLEGAL_FUNCTION_CALL)
    return _with_bytes(compiler, node, _choose_screen, choice, max(len(slots), 5))


def _choose_screen(
    choice: ModelChoice,
    mode: int | None,
    burst: int | None,
    active: int | None,
    visible: int | None,
    erase: int | None,
    *surplus: int | None,
) -> None:
    devices = choice.devices
    has_erase = Feature.SCREEN_ERASE in devices.model.features
    if erase is not None and not surplus:
        has_erase = erase <= 2 and choice.offers(Feature.SCREEN_ERASE)
    if (erase is not None or surplus) and not has_erase:
        raise BasicError(Error.ILLEGAL_FUNCTION_CALL)
    if (burst or 0) > 1 and devices.display.video_memory and not choice.is_open:
        raise BasicError(Error.ILLEGAL_FUNCTION_CALL)
    mode = devices.display.mode.number if mode is None else mode
    choice.provide_mode(mode, pages=1 + max(active or 0, visible or 0))
    keeps = erase == 0 and mode != devices.display.mode.number
    with devices.bus.video.kept() if keeps else nullcontext():
        devices.console.choose_screen(mode, active, visible)


@statement_builder(
    "color",
    "COLOR [foreground][,[background][,border]]\nCOLOR [background][,palette]",
    effects=Effect.TEXT,
    cost=1,
)
def color(compiler: Compiler, node: Clause) -> Action:
    """Set the colours. In text, 16 more on the foreground makes it blink.

    The second form is for SCREEN 1, where palette 0 is green, red and brown, and palette 1 is
    cyan, magenta and white.
    """
    display = compiler.machine.devices.display
    if _slots(node) == [None]:
        body = "if display.mode.number != 1: {fail}"
        return Formula(body, display=display, fail=Fail(Error.ILLEGAL_FUNCTION_CALL))
    return _with_bytes(compiler, node, set_colours, display, 3)


@statement_builder(
    "locate", "LOCATE [row][,[column][,[cursor][,[start][,stop]]]]", effects=Effect.SCREEN, cost=1.6
)
def locate(compiler: Compiler, node: Clause) -> Action:
    """Move the cursor, show it (1) or hide it (0), and set its first and last scan line."""
    limits = [(1, ROWS), (0, _MOST_COLUMNS), (0, 255), (0, 255), (0, 255)]
    slots = _slots(node)
    values = [
        None if slot is None else compiler.integer(slot, *limit)
        for slot, limit in zip(slots, limits, strict=False)
    ]
    given = [value for value in values if value]
    # One comma may follow the fifth argument.
    if slots[len(limits) :] not in ([], [None]):
        return Fail(Error.SYNTAX_ERROR, *given)
    if compiler.junk:
        return Fail(Error.ILLEGAL_FUNCTION_CALL, *given)
    return _call(_locate, compiler.machine.devices.console, values, len(limits))


@compilable
def _locate(
    console: Console,
    row: int | None,
    column: int | None,
    shown: int | None,
    start: int | None,
    stop: int | None,
) -> None:
    is_lenient = console.display.adapter.is_lenient
    if ((shown or 0) > 1 and not is_lenient) or (start is None and stop is not None):
        raise BasicError(Error.ILLEGAL_FUNCTION_CALL)
    if start is not None and max(start, stop or 0) > _LAST_SCAN_LINE:
        raise BasicError(Error.ILLEGAL_FUNCTION_CALL)
    console.locate(row, column)
    if shown is not None:
        console.display.cursor_on = bool(shown)
    if start is not None:
        console.display.cursor_shape = start, start if stop is None else stop


@statement_builder("cls", "CLS [what]", effects=Effect.TEXT, cost=0)
def cls(compiler: Compiler, node: Clause) -> Action:
    """Clear the rectangle of VIEW if there is one, or else the rows of VIEW PRINT or the screen.

    CLS 0 clears everything, CLS 1 only the graphics, and CLS 2 only the rows that scroll.
    """
    what, comma = node.args
    values = [] if what is None else [compiler.integer(what, 0, 2)]
    if compiler.junk and not comma:
        return Fail(Error.ILLEGAL_FUNCTION_CALL, *values)
    return _call(_clear, compiler.machine, [*values], 1)


@compilable
def _clear(machine: Machine, what: int | None) -> None:
    console, canvas = machine.devices.console, machine.devices.canvas
    graphics = not machine.devices.display.mode.is_text
    if graphics and canvas.has_view and what in (None, 1):
        canvas.clear()
    elif what == 2:
        console.clear_rows()
    elif what != 1 or graphics:
        console.clear(everything=what is not None)
        canvas.home()


@statement(
    "view_print",
    "VIEW PRINT [top TO bottom]",
    optional(BYTE),
    optional(BYTE),
    strict=True,
    effects=Effect.SCREEN,
)
def view_print(devices: Devices, top: int | None, bottom: int | None) -> None:
    """Keep printing and scrolling to these rows; with none, to rows 1 to 24 again."""
    devices.console.set_view(None if top is None or bottom is None else (top, bottom))


@statement("pcopy", "PCOPY source, target", BYTE, BYTE, strict=True, effects=Effect.SCREEN, cost=0)
@compilable
def pcopy(devices: Devices, source: int, target: int) -> None:
    """Copy one page of the screen to another."""
    if max(source, target) >= devices.display.mode.pages:
        raise BasicError(Error.ILLEGAL_FUNCTION_CALL)
    devices.display.copy_page(source, target)


@statement("key_bar_on", "KEY ON", effects=Effect.TEXT)
def key_on(devices: Devices) -> None:
    """Show what the function keys type, in row 25."""
    devices.console.show_keys(True)


@statement("key_bar_off", "KEY OFF", effects=Effect.TEXT)
def key_off(devices: Devices) -> None:
    """Blank the function key bar, which frees row 25 for LOCATE."""
    devices.console.show_keys(False)


@statement("key_list", "KEY LIST", effects=Effect.TEXT)
def key_list(devices: Devices) -> None:
    """Print what each function key types."""
    devices.console.list_keys()


@statement("key_text", "KEY n, text$", ranged(1, 255), STRING)
def key_text(choice: ModelChoice, number: int, text: bytes) -> None:
    """Make function key 1 to 10 type up to 15 characters, or with "", reach INKEY$ itself.

    For 15 to 20, the text is CHR$(shift flags) + CHR$(scan code) of a key for ON KEY to trap.
    """
    devices, keyboard = choice.devices, choice.devices.keyboard
    if number in (11, 12) and len(text) != 2:
        choice.offers(Feature.MORE_FUNCTION_KEYS)
    if number <= len(keyboard.macros):
        keyboard.macros[number - 1] = bytes(text[:_LONGEST_MACRO]).partition(b"\0")[0]
        devices.console.refresh_keys()
    elif len(text) == 2:
        keyboard.define_trap(number, text)
    else:
        raise BasicError(Error.ILLEGAL_FUNCTION_CALL)


@statement("key_bracketed", "", BYTE)
def key_bracketed(devices: Devices, number: int) -> None:
    # After a bracket GW-BASIC expects KEY(n) ON, OFF or STOP, never a definition.
    raise BasicError(Error.SYNTAX_ERROR)


@function("CSRLIN", "CSRLIN", Kind.INTEGER, effects=Effect.SCREEN, cost=0.2)
@pure
def csrlin(console: Console) -> int:
    """The cursor's row, from 1."""
    return console.row


@function("POS", "POS(anything)", Kind.INTEGER, ANY, cost=0)
@pure
def pos(console: Console, ignored: object) -> int:
    """The cursor's column, from 1."""
    return console.column


def _is_at_comma(compiler: Compiler) -> bool:
    statement = compiler.layout.statements[compiler.pc]
    mistake = statement.parsed.mistake
    return mistake is not None and statement.line.code.startswith(b",", mistake.at)


def _cell_argument(most: int) -> Parameter:
    """In this function a missing operand or bracket is an Illegal function call."""

    def build(compiler: Compiler, node: Expression) -> Value:
        if isinstance(node, Fault) and (
            node != Fault(Error.SYNTAX_ERROR) or _is_at_comma(compiler)
        ):
            node = node._replace(error=Error.ILLEGAL_FUNCTION_CALL)
        return compiler.integer(node, 0, most)

    return Parameter(build)


@function(
    "SCREEN",
    "SCREEN(row, column[, colour])",
    Kind.INTEGER,
    _cell_argument(ROWS),
    optional(_cell_argument(_MOST_COLUMNS)),
    optional(_cell_argument(255)),
    optional(_cell_argument(255)),
    effects=Effect.SCREEN,
    cost=2.1,
)
@compilable
def screen_cell(
    console: Console, row: int, column: int | None, colour: int | None, surplus: int | None
) -> int:
    """The code of the character at a place, or if `colour` is not 0, its attribute byte."""
    # Too few or too many arguments are no Syntax error here.
    if column is None or surplus is not None or not (row or column):
        raise BasicError(Error.ILLEGAL_FUNCTION_CALL)
    return console.look(row or 1, column or 1, attribute=bool(colour))
