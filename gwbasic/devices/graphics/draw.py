"""DRAW's language. It works in pixels of the whole screen, whatever VIEW and WINDOW say."""

import math

from gwbasic.devices.graphics.canvas import Canvas, Remainder
from gwbasic.devices.graphics.lines import line
from gwbasic.devices.graphics.paint import paint
from gwbasic.devices.macro import Macro
from gwbasic.errors import BasicError, Error
from gwbasic.numbers.kinds import wrap
from gwbasic.support.marks import compilable, pure

_DIRECTIONS: dict[str, tuple[int, int]] = dict(
    zip(
        "ULDREFGH",
        ((0, -1), (-1, 0), (0, 1), (1, 0), (1, -1), (1, 1), (-1, 1), (-1, -1)),
        strict=True,
    )
)
_MOST_DRAWINGS = 4096

_MOVE_BY, _MOVE_TO, _BLIND, _RETURNING, _PAINT, _COLOUR, _SCALE, _ANGLE = range(8)
#: One of these, and two numbers.
_Command = tuple[int, int, int]

#: The commands of strings that have been drawn, and that name no variable.
_drawings: dict[bytes, list[_Command]] = {}


@compilable
def draw(canvas: Canvas, text: bytes, macro: Macro) -> None:
    """Carry out a DRAW string."""
    commands, prefixes = _drawings.get(text), 0
    if commands is None:
        _read_and_draw(canvas, text, macro)
    else:
        for command in commands:
            prefixes = _obey(canvas, command, prefixes)


@compilable
def _read_and_draw(canvas: Canvas, text: bytes, macro: Macro) -> None:
    """What comes before a mistake is drawn."""
    commands: list[_Command] = []
    prefixes, is_constant = 0, not (b"=" in text or b"X" in text or b"x" in text)
    macro.start(text)
    while letter := macro.next_command():
        command = _read(macro, letter)
        prefixes = _obey(canvas, command, prefixes)
        if is_constant:
            commands.append(command)
    if len(_drawings) == _MOST_DRAWINGS:
        _drawings.clear()
    if is_constant:
        _drawings[text] = commands


@compilable
def _read(macro: Macro, letter: str) -> _Command:
    if letter in _DIRECTIONS:
        (dx, dy), length = _DIRECTIONS[letter], macro.optional_number()
        return (_MOVE_BY, dx, dy) if length is None else (_MOVE_BY, dx * length, dy * length)
    if letter in "MP":
        move = _MOVE_BY if macro.peek() in ("+", "-") else _MOVE_TO
        first = macro.number(4 if letter == "M" else 5)
        _expect(macro, ",")
        return move if letter == "M" else _PAINT, first, macro.number()
    if letter in "BN":
        return _BLIND if letter == "B" else _RETURNING, 0, 0
    if letter == "C":
        return _COLOUR, _required(macro), 0
    if letter == "S":
        return _SCALE, _within(_required(macro), 1, 255), 0
    if letter == "A":
        return _ANGLE, 90 * _within(_required(macro) & 0xFF, 0, 3), 0
    if letter == "T":
        _expect(macro, "A")
        return _ANGLE, _within(macro.number(), -360, 360), 0
    raise BasicError(Error.ILLEGAL_FUNCTION_CALL, f"DRAW has no command {letter!r}")


@compilable
def _obey(canvas: Canvas, command: _Command, prefixes: int) -> int:
    """`prefixes` has a bit each for B and N, if they await a move. Returns the same."""
    kind, x, y = command
    canvas.display.work.draw_commands += 1
    if kind in (_MOVE_BY, _MOVE_TO):
        remainder: Remainder = None
        if kind == _MOVE_BY:
            x, y, remainder = _target(canvas, x, y)
        if not prefixes >> _BLIND & 1:
            line(canvas, x, y, canvas.x, canvas.y)
        if not prefixes >> _RETURNING & 1:
            canvas.x, canvas.y, canvas.remainder = x, y, remainder
        return 0
    if kind == _PAINT:
        canvas.use(x & 0xFF)
        paint(canvas, min(y & 0xFF, canvas.max_attribute))
        return 0
    if kind == _COLOUR:
        canvas.use(x & 0xFF)
    elif kind == _SCALE:
        canvas.scale = x
    elif kind == _ANGLE:
        canvas.display.work.draw_angles += 1
        canvas.angle = x
    return prefixes | 1 << kind


@compilable
def _target(canvas: Canvas, dx: int, dy: int) -> tuple[int, int, Remainder]:
    if canvas.scale:
        dx, dy = int(wrap(dx * canvas.scale) / 4), int(wrap(dy * canvas.scale) / 4)
    remainder = canvas.remainder
    if canvas.angle:
        canvas.display.work.draw_turns += 1
        dx, dy, remainder = _turn(canvas, dx, dy)
    return wrap(canvas.x + dx), wrap(canvas.y + dy), remainder


@compilable
def _turn(canvas: Canvas, dx: int, dy: int) -> tuple[int, int, Remainder]:
    """Rotate a move so that it keeps its length on the monitor, in 256ths of a pixel."""
    radians: float = math.radians(canvas.angle)
    sine: float = math.sin(radians)
    cosine: float = math.cos(radians)
    x, y = canvas.remainder or (128, 128)
    across: int = round(256 * (dx * cosine + dy * sine * 256 / canvas.aspect))
    down: int = round(256 * dy * cosine - dx * sine * canvas.aspect)
    x, y = x + across, y + down
    return x >> 8, y >> 8, (x & 0xFF, y & 0xFF)


@compilable
def _expect(macro: Macro, character: str) -> None:
    if not macro.accept(character):
        raise BasicError(Error.ILLEGAL_FUNCTION_CALL, f"DRAW expected {character!r}")


@compilable
def _required(macro: Macro) -> int:
    value = macro.optional_number()
    if value is None:
        raise BasicError(Error.ILLEGAL_FUNCTION_CALL, "DRAW expected a number")
    return value


@pure
def _within(value: int, low: int, high: int) -> int:
    if not low <= value <= high:
        raise BasicError(Error.ILLEGAL_FUNCTION_CALL, f"DRAW expected {low} to {high}")
    return value
