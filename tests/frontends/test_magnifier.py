"""What the magnifier shows, and where."""

import itertools

import pytest
from basic import PROGRAMS, run

from gwbasic.devices.video.render import render
from gwbasic.frontends.drawing import foreground
from gwbasic.frontends.magnifier import Magnifier, Placement
from gwbasic.images.areas import Area, crop

AUTO = Placement()
BOX = "SCREEN 7:LINE(10,100)-(29,119),2,B"


def screen(source):
    return run(source).machine.devices.display


def settled(display, placement=AUTO, magnifier=None, since=0):
    magnifier = magnifier or Magnifier()
    magnifier.look(display, placement, since)
    return magnifier.look(display, placement, since + 1)


def covers_nothing(display, lens):
    return not any(map(any, crop(foreground(display), display.mode.width, lens.place)))


def test_life_is_large_from_its_first_generation_with_no_settings():
    keys = "1{Enter}90{Enter}{Esc}"
    display = run((PROGRAMS / "LIFE.BAS").read_bytes(), keys).machine.devices.display
    before = render(display)
    lens = Magnifier().look(display, AUTO, 0)
    assert lens.source == Area(98, 48, 25, 25) and lens.factor >= 6
    assert covers_nothing(display, lens) and render(display) == before


@pytest.mark.parametrize(
    ("mode", "centre"), list(itertools.product((1, 2, 9), ("20,40", "160,100", "300,180")))
)
def test_any_small_drawing_is_shown_clear_of_the_text(mode, centre):
    display = screen(f'SCREEN {mode}:PRINT "Title":LOCATE 20,9:PRINT "Score":CIRCLE({centre}),12')
    assert Magnifier().look(display, AUTO, 0) is None, "it may be the start of a large one"
    lens = settled(display)
    assert lens.source.width == 25 and lens.factor >= 3 and covers_nothing(display, lens)
    for x, y in (0, 0), (24, lens.source.height - 1):
        seen = lens.place.left + (x + 0.9) * lens.factor, lens.place.top + y * lens.factor
        assert lens.pixel_at(*seen) == (lens.source.left + x, lens.source.top + y)
    assert lens.pixel_at(lens.place.left - 1, 3.5) == (lens.place.left - 1, 3)


@pytest.mark.parametrize(
    "source",
    [
        'PRINT "text"',
        'SCREEN 1:PRINT "text"',
        "SCREEN 1:CIRCLE(160,100),80",
        'SCREEN 1:PRINT "Menu":DIM A(99):GET(0,0)-(31,7),A:PUT(0,0),A,PRESET',
        "SCREEN 1:LINE(50,50)-(52,52),3,BF",
        BOX + ':FOR R=1 TO 23 STEP 3:LOCATE R,6:PRINT STRING$(33,"x");:NEXT',
    ],
)
def test_nothing_is_shown_without_a_small_drawing_and_room(source):
    assert settled(screen(source)) is None


def test_it_does_not_follow_a_sprite_but_starts_afresh_with_a_new_scene():
    magnifier = Magnifier()
    for frame in range(60):
        display = screen(f"SCREEN 1:CIRCLE({10 + 5 * frame},50),5")
        assert magnifier.look(display, AUTO, frame / 10) is None
    assert settled(screen("SCREEN 1:CIRCLE(99,99),9"), AUTO, magnifier, 6).source.width == 19


def test_it_grows_with_a_drawing_by_whole_cells():
    magnifier = Magnifier()
    settled(screen(BOX), AUTO, magnifier)
    grown = {magnifier.look(screen(f"{BOX}:PSET({x},99)"), AUTO, 2).source for x in range(32, 40)}
    assert grown == {Area(8, 96, 32, 24)}


def test_it_gives_way_to_text_and_to_its_key():
    magnifier = Magnifier()
    first = settled(screen(BOX), AUTO, magnifier)
    display = screen(BOX + ':LOCATE 13,20:PRINT "GAME OVER"')
    assert not covers_nothing(display, first)
    assert covers_nothing(display, magnifier.look(display, AUTO, 2))
    magnifier.toggle()
    assert magnifier.look(display, AUTO, 3) is None
    assert magnifier.look(display, Placement(enabled=False), 4)


def test_settings_place_it_over_anything_but_text():
    placement = Placement(area=Area(10, 100, 10, 10), at=Area(200, 0, 80, 80))
    assert settled(screen(BOX + ":CIRCLE(240,40),30"), placement) == placement[1:]
    display = screen(BOX + ':LOCATE 2,30:PRINT "Hi"')
    assert covers_nothing(display, settled(display, placement))
    assert settled(screen("SCREEN 7"), placement) is None
    assert settled(screen(BOX), Placement(area=Area(10, 100, 400, 10))) is None
