"""Hints and clicks, on a screen that nobody paints."""

import pytest
from basic import PROGRAMS

from gwbasic.devices.input.keys import parse_keys
from gwbasic.devices.video.render import screen_text
from gwbasic.errors import Quit
from gwbasic.frontends.frontend import Frontend
from gwbasic.frontends.pacing import MAX, XT
from gwbasic.frontends.screen_view import ScreenView
from gwbasic.frontends.settings import Settings, load_settings
from gwbasic.frontends.stopper import Stopper

LIFE = PROGRAMS / "LIFE.BAS"


class Played(ScreenView):
    """Lets a generator act each time that the program has run on and has read every key."""

    def request_key(self, seconds):
        self.asked += 1
        if self.asked >= (1 if seconds else 3) and not self.machine.devices.keyboard.typed:
            self.asked = 0
            self.type(next(self.player, None))

    def type(self, keys):
        if keys is None:
            raise Quit(0)
        self.machine.devices.keyboard.typed.extend(parse_keys(keys))

    def lit(self, columns, rows, colour=15):
        display = self.machine.devices.display
        pixels, width = display.visible.pixels, display.mode.width
        return {(x, y) for x in columns for y in rows if pixels[y * width + x] == colour}


@pytest.fixture
def play(tmp_path):
    def start(listing, player):
        frontend = Frontend(Stopper(None), folder=tmp_path, engine="tree")
        frontend.slice_size = lambda: 50
        frontend.session.load(listing)
        view = Played(frontend, load_settings(listing, pytest.fail))
        view.player, view.asked = player(view), 0
        frontend.show(view, MAX)
        frontend.session.start()
        with pytest.raises(Quit):
            frontend.session.drive()
        assert next(view.player, None) is None

    return start


def test_the_hint_follows_life(play, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)  # The edited program may be kept in the current folder.

    def player(view):
        assert "Type 1 for a random start" in view.hint()
        yield "1{Enter}"
        assert "How many" in view.hint()
        yield "50{Enter}"
        assert "Life is running" in view.hint()
        yield "{Esc}"
        assert all(word in view.hint() for word in ("RUN", "again", "SYSTEM"))
        yield "315 GEN=GEN+2{Enter}RUN{Enter}2{Enter}"
        assert "Click a cell" in view.hint()
        yield "{Ctrl+C}RENUM{Enter}RUN{Enter}"
        assert view.hint().startswith("Type an answer")
        yield "{Ctrl+C}NEW{Enter}"
        assert "HELP" in view.hint()
        yield "10 X=1/0:ERROR 5{Enter}RUN{Enter}"
        assert view.hint().startswith("Illegal function call in 10. Type RUN")

    play(LIFE, player)


def test_the_prompt_opens_with_what_to_type():
    frontend = Frontend(Stopper(None))
    ScreenView(frontend, Settings())
    first = screen_text(frontend.machine.devices.display).splitlines()[0]
    assert all(word in first for word in ("HELP", "FILES", "SYSTEM"))


def test_clicks_set_and_clear_cells_in_turn_with_the_keys(play):
    def player(view):
        def board():
            return view.lit(range(98, 123), range(48, 73))

        assert not view.click((105, 55))
        yield "2{Enter}"
        assert not view.click((100, 55)), "the listing never draws that column again"
        view.type("{Left 3}")
        for pixel in (101, 51), (120, 70), (105, 55), (105, 55):
            assert view.click(pixel)
        yield "{Right 5}{Down 6}{Space}"
        assert board() == {(101, 51), (120, 70), (105, 56)}
        stroke = view.click((104, 56))
        for x in 105, 106, 104:
            stroke.touch((x, 56))
        view.click((101, 51)).touch((102, 51))
        yield ""
        assert board() == {(120, 70), (104, 56), (105, 56), (106, 56)}
        yield "{Esc}"
        assert not view.click((105, 55))

    play(LIFE, player)


def test_a_click_is_not_held_to_the_pace(play):
    def player(view):
        yield "2{Enter}"
        view.frontend.pacer.set_speed(XT)
        waits, walk = [], view.machine.devices.keyboard.script
        view.wait = lambda seconds: waits.append(len(walk)) or view.frontend.pacer.cut_short()
        view.click((120, 70))
        yield ""
        view.frontend.pacer.owe(60, holds=True)
        yield ""
        assert view.lit(range(101, 121), range(51, 71)) == {(120, 70)}
        assert waits and not any(waits)

    play(LIFE, player)


def test_clicks_suit_a_listing_with_large_cells(play, tmp_path):
    (tmp_path / "T.BAS").write_text(
        '10 SCREEN 1:DEFINT A-Z\n20 K$=INKEY$:C=C+(K$="h")-(K$="l"):R=R+(K$="k")-(K$="j")\n'
        '30 IF K$="x" THEN LINE(40+C*10,20+R*8)-STEP(9,7),3-POINT(40+C*10,20+R*8),BF\n40 GOTO 20'
    )
    (tmp_path / "T.toml").write_text(
        '[click]\ncursor = ["c", "r"]\norigin = [40, 20]\nstep = [10, 8]\n'
        'left = "h"\nright = "l"\nup = "k"\ndown = "j"\nset = "x"\n[keys]\nl = "h"'
    )

    def player(view):
        for pixel in (79, 43), (51, 21), (70, 36), (40, 28):
            view.click(pixel)
        yield ""
        assert view.lit(range(40, 320, 10), range(20, 200, 8), 3) == {(50, 20), (40, 28)}

    play(tmp_path / "T.BAS", player)
