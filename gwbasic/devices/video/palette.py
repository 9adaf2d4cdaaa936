"""What COLOR and PALETTE do in each mode."""

from collections.abc import Sequence

from gwbasic.devices.video.display import Display
from gwbasic.devices.video.modes import RGBI_COLOURS
from gwbasic.errors import BasicError, Error
from gwbasic.support.marks import compilable, pure

UNCHANGED = -1


@compilable
def set_colours(display: Display, first: int | None, second: int | None, third: int | None) -> None:
    """COLOR. Each argument is a byte, or None if it is left out."""
    mode = display.mode
    if display.adapter.is_lenient and first is not None and mode.number != 1:
        first = first % 32 if mode.is_text else first or None
    if mode.is_text:
        _check(first, 32)
        _check(second, 16)
        _check(third, 16)
        display.foreground = display.foreground if first is None else first
        display.background = display.background if second is None else second
    elif mode.number == 1:
        _choose_cga_colours(display, first, second if third is None else third)
    elif mode.number == 2:
        raise BasicError(Error.ILLEGAL_FUNCTION_CALL)
    else:
        _check(first, mode.colours, 1)
        _check(second, len(mode.registers))
        display.foreground = first or display.foreground
        if second is not None:
            # On the EGA the value goes straight to the register, where 200 lines ignore the 8.
            display.palette[0] = second if mode.is_ega else mode.registers[second]


def _choose_cga_colours(display: Display, first: int | None, choice: int | None) -> None:
    background = display.cga_colours[0] if first is None else first & 15
    if choice is None:
        set_cga_colours(display, background, *display.cga_colours[1:])
    else:
        set_cga_colours(display, background, choice, bright=False)


def set_cga_colours(display: Display, background: int, choice: int, bright: bool) -> None:
    """SCREEN 1: green, red and brown if `choice` is even, else cyan, magenta and white."""
    display.cga_colours = background, choice, bright
    inks = (3, 4, 7) if display.third_palette else (3, 5, 7) if choice % 2 else (2, 4, 6)
    display.palette[:] = [RGBI_COLOURS[n] for n in (background, *(n + 8 * bright for n in inks))]


def set_third_palette(display: Display, chosen: bool) -> None:
    """SCREEN 1 without the colour burst is cyan, red and white on an RGB monitor."""
    if display.mode.number == 1 and chosen != display.third_palette:
        display.third_palette = chosen
        set_cga_colours(display, *display.cga_colours)


def reset_palette(display: Display) -> None:
    display.palette[:] = display.mode.palette


@compilable
def set_attribute(display: Display, attribute: int, colour: int) -> None:
    """PALETTE."""
    _check(attribute, display.mode.colours)
    if colour != UNCHANGED:
        _check(colour, len(display.mode.registers))
        display.palette[attribute] = display.mode.registers[colour]


def set_palette(display: Display, colours: Sequence[int]) -> None:
    """PALETTE USING. One bad colour leaves them all as they were."""
    for colour in set(colours) - {UNCHANGED}:
        _check(colour, len(display.mode.registers))
    for attribute, colour in enumerate(colours):
        set_attribute(display, attribute, colour)


@pure
def _check(value: int | None, count: int, least: int = 0) -> None:
    if value is not None and not least <= value < count:
        raise BasicError(Error.ILLEGAL_FUNCTION_CALL)
