"""The quick ways of drawing against plain ones, and drawing that could run away."""

import random

import pytest
from basic import error, output, run

from gwbasic.devices.graphics import lines, sprites
from gwbasic.devices.graphics.canvas import Canvas
from gwbasic.devices.graphics.draw import draw
from gwbasic.devices.macro import Macro
from gwbasic.devices.video.display import Display
from gwbasic.devices.video.modes import VGA
from gwbasic.errors import Break, Error
from gwbasic.numbers.kinds import Kind

GRAPHICS = {mode.number: mode for mode in VGA.modes if not mode.is_text}


def new_canvas(number):
    display = Display()
    canvas = Canvas(display)
    display.set_mode(GRAPHICS[number])
    return canvas


def test_lines_stored_by_slices_are_the_lines_stored_by_pixels():
    chance = random.Random(1)
    quick, plain = new_canvas(9), new_canvas(9)
    corners = [(0, 0), (639, 0), (0, 349), (639, 349)]
    for _ in range(1500):
        anywhere = [(chance.randrange(640), chance.randrange(350)) for _ in range(6)]
        start, end = chance.sample(corners + anywhere, 2)
        quick.attribute = plain.attribute = chance.randrange(16)
        lines.line(quick, *start, *end)
        # A styled line goes pixel by pixel, and these two styles make a solid one.
        lines.line(plain, *start, *end, 0xFF00)
        lines.line(plain, *start, *end, 0x00FF)
        assert quick.display.active.pixels == plain.display.active.pixels, (start, end)


@pytest.mark.parametrize("number", GRAPHICS)
@pytest.mark.parametrize("width", [1, 7, 8, 13, 320])
def test_put_gives_back_what_get_took(number, width):
    canvas = new_canvas(number)
    pixels, size = canvas.display.active.pixels, canvas.width * 5
    pixels[:size] = random.Random(width).choices(range(canvas.max_attribute + 1), k=size)
    before = bytes(pixels)
    image = sprites.get(canvas, (0, 0), (width - 1, 4), 9999)
    sprites.put(canvas, 0, 0, image, sprites.XOR)
    assert {canvas.read(x, y) for x in range(width) for y in range(5)} == {0}
    sprites.put(canvas, 0, 0, image, sprites.PSET)
    assert pixels == before


@pytest.mark.parametrize(
    ("number", "image"),
    [(1, "06000100 6c"), (2, "03000100 e0"), (7, "03000100 a0600000"), (10, "03000100 a060")],
)
def test_each_mode_has_its_own_layout(number, image):
    canvas = new_canvas(number)
    canvas.display.active.pixels[:3] = [canvas.use(colour) for colour in (1, 2, 3)]
    assert sprites.get(canvas, (0, 0), (2, 0), 99) == bytes.fromhex(image)


@pytest.mark.parametrize("sign", "%!#")
def test_an_image_survives_in_an_array_of_any_kind(sign):
    listing = f"""
        SCREEN 7:DIM A{sign}(99):CIRCLE(8,8),6,1:GET(0,0)-(15,15),A{sign}
        PUT(0,0),A{sign}
        """
    result = run(listing)
    assert (result.output, any(result.machine.devices.display.active.pixels)) == ("", False)


def test_quick_pset_and_point_round_halves_as_cint_does():
    listing = """
        SCREEN 7:FOR X=-1 TO 1.5 STEP .5:CLS:PSET(X,5),2
        A$=A$+" "+STR$(POINT(0))+" "+STR$(POINT(X,5)):NEXT:PRINT A$
        """
    numbers = [int(word) for word in output(listing).split()]
    assert numbers[::2] == [-1, -1, 0, 1, 1, 2]
    assert numbers[1::2] == [-1, -1, 2, 2, 2, 2]


def test_point_nests_as_deep_as_a_line_allows():
    # Each pixel's colour is the column of the next, in a ring of three.
    ring = "SCREEN 1:PSET(1,1),2:PSET(2,1),3:PSET(3,1),1"
    assert output(f"{ring}\nPRINT {'POINT(' * 25}1{',1)' * 25}").split() == ["2"]


def test_a_snapshot_brings_back_the_viewport_and_the_last_point():
    canvas = run("SCREEN 7:VIEW(10,20)-(50,60):WINDOW(0,0)-(1,1):PSET(1,0)").machine.devices.canvas
    state = canvas.save()
    canvas.reset()
    canvas.restore(state)
    assert (canvas.x, canvas.y, canvas.locate(0, 1), canvas.read(9, 20)) == (50, 60, (10, 20), -1)


@pytest.mark.parametrize(
    "statement",
    [
        "LINE(-32768,-32768)-(32767,32767),1,BF",
        "CIRCLE(9,9),32767:PAINT(9,9),1",
        'DRAW"S255R32767D32767BM9,9P1,1"',
    ],
)
def test_huge_shapes_are_clipped(statement):
    pixels = run(f"SCREEN 9:{statement}").machine.devices.display.active.pixels
    assert len(pixels) == 640 * 350
    assert pixels.count(1) > 200_000


def test_a_blank_tile_does_not_go_round_a_hole_for_ever():
    listing = "SCREEN 1:LINE(0,0)-(319,199),1,BF:CIRCLE(99,99),20,3:PAINT(0,0),CHR$(0),3"
    canvas = run(listing).machine.devices.canvas
    assert (canvas.read(319, 199), canvas.read(99, 99)) == (0, 1)


def test_a_string_that_runs_itself_is_out_of_memory():
    assert error("DRAW A$", setup='SCREEN 1:A$="R1XA$;"') == Error.OUT_OF_MEMORY


def test_a_draw_that_would_take_ages_can_be_broken_into():
    class Doubling:
        def variable(self, name):
            depth = int(name[1:-1])
            return Kind.STRING, b"XA%d$;" % (depth + 1) * 2 if depth < 60 else b"NR1"

    def breathe():
        raise Break

    with pytest.raises(Break):
        draw(new_canvas(1), b"XA0$;", Macro(b"", Doubling(), breathe))
