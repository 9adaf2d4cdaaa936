"""What `auto` owes time for. The measure is the same listing at `xt`."""

from pathlib import Path

import pytest
from watching import Watcher

LIFE = (Path(__file__).parents[2] / "programs" / "LIFE.BAS").read_bytes()
STEER = 'K$=INKEY$:IF K$="a" THEN U=-1 ELSE IF K$="s" THEN U=1'
WATCHED = {
    "circle": "SCREEN 1:FOR X=9 TO 40:CIRCLE(X-1,50),5,0:CIRCLE(X,50),5,2:NEXT",
    "sprite": "SCREEN 1:DIM S(40):LINE(0,0)-(9,9),1,BF:GET(0,0)-(9,9),S\n"
    "FOR X=0 TO 80:PUT(X,0),S:PUT(X+1,0),S:NEXT",
    "character": 'FOR X=1 TO 70:LOCATE 9,X:PRINT " o";:NEXT',
    "marquee": 'A$="ONLY 99 DOLLARS ":FOR I=1 TO 60:A$=MID$(A$,2)+LEFT$(A$,1):LOCATE 5,5\n'
    "PRINT A$;:NEXT",
    "poked": "DEF SEG=&HB800:FOR X=0 TO 300 STEP 2:POKE X,32:POKE X+2,1:NEXT",
    "cleared": "SCREEN 1:FOR X=1 TO 40:CLS:LINE(X,0)-(99,99):NEXT",
    "pages": "SCREEN 7:FOR X=1 TO 30:SCREEN ,,X MOD 2,1-X MOD 2:CLS:CIRCLE(X*5,50),9:NEXT",
    "palette": "SCREEN 7:LINE(0,0)-(9,9),1,BF:FOR I=1 TO 300:PALETTE 1,I MOD 16:NEXT",
    "on a backdrop": "SCREEN 1:LINE(0,0)-(200,40),1,BF\n"
    "FOR X=1 TO 190:PSET(X,9),1:PSET(X+1,9),2:NEXT",
    "trail": f"SCREEN 1:FOR X=1 TO 99:PSET(X,50+U)\n{STEER}\nNEXT",
    "trail with traps": "ON KEY(11) GOSUB 30:ON KEY(14) GOSUB 30:KEY(11) ON:KEY(14) ON\n"
    "SCREEN 1:FOR X=1 TO 199:PSET(X,50):NEXT:END\nRETURN",
    "empty loop": "FOR I=1 TO 2000:NEXT",
    "loop with a body": "FOR J=1 TO 3:FOR I=1 TO 200:Z=Z+SQR(I):NEXT:PRINT J:NEXT",
    "loop beside an array of its name": "FOR I=1 TO 400:Z=Z+1:NEXT:Z(1)=0",
    "loop of RND": "FOR I=1 TO 400:Z=RND:NEXT",
    "loop of random length": "FOR I=1 TO 900+900*RND:NEXT",
    "nested loops": "FOR I=1 TO 20:FOR J=1 TO 90:NEXT J,I",
    "counting": "W=0\nW=W+1:IF W<300 THEN 20",
    "WHILE": "WHILE W<300:W=W+1:WEND",
    "wait with a limit": 'FOR I=1 TO 300:IF INKEY$="" THEN NEXT',
}
RESULTS = {
    "sum": "FOR I=1 TO 900:S=S+1/I:NEXT:PRINT S",
    "size of an array": "FOR I=1 TO 900:N=N+1:NEXT:DIM A(N)",
    "table": "DIM A(900):FOR I=1 TO 900:A(I)=SQR(I):NEXT:PRINT A(9)",
    "plot": 'SCREEN 1:FOR X=0 TO 319:PSET(X,99+50*SIN(X/9)):IF INKEY$="" THEN NEXT',
    "plot on a box": "SCREEN 1:LINE(0,0)-(40,40),1,BF:FOR I=0 TO 899:PSET(I MOD 40,I\\40),2:NEXT",
    "plot that may pause": 'SCREEN 1:FOR X=0 TO 319:PSET(X,X/2)\nK$=INKEY$:IF K$="" THEN 40\n'
    'IF K$<>" " THEN 20\nNEXT',
    "plot that traps Ctrl+C and Ctrl+Break": "KEY 15,CHR$(4)+CHR$(46):KEY 16,CHR$(4)+CHR$(70)\n"
    "ON KEY(15) GOSUB 40:ON KEY(16) GOSUB 40:KEY(15) ON:KEY(16) ON\n"
    "SCREEN 1:FOR X=1 TO 199:PSET(X,50):NEXT:END\nRETURN",
    "stars": 'SCREEN 1:FOR I=1 TO 500:PSET(RND*319,RND*199):IF INKEY$="" THEN NEXT',
    "progress": 'FOR I=1 TO 500:LOCATE 5,5:PRINT "Trying";I;:NEXT',
    "spinner": 'FOR I=1 TO 300:LOCATE 9,1:PRINT MID$("|/-\\",I MOD 4+1,1);:NEXT',
    "hidden lines": "SCREEN 2:FOR Z=-20 TO 20:FOR X=-30 TO 30\n"
    "Y=100+Z*2-30*COS(SQR(X*X*4+Z*Z*9)/9):PSET(320+X+Z,Y)\n"
    "LINE STEP(0,1)-STEP(0,99),0:NEXT X,Z",
    "scrolling": "FOR I=1 TO 300:PRINT I,I*I:NEXT",
    "trials": 'N=N+1:IF RND^2+RND^2<1 THEN H=H+1\nIF INKEY$="" AND N<900 THEN 10\nPRINT H',
    "seeding": "N=900:FOR I=1 TO N:X=RND:NEXT:PRINT RND",
    "benchmark": "FOR I=1 TO 2000:X=SIN(I):NEXT",
}
WAITS = {
    "plain": 'IF INKEY$="" THEN 10',
    "by PEEK": "DEF SEG=0:WHILE PEEK(1050)=PEEK(1052):WEND",
    "WHILE with a clock": 'WHILE INKEY$="":LOCATE 1,1:PRINT TIME$:WEND',
    "endless": "GOTO 10",
    "counting": 'N=N+1:IF INKEY$="" THEN 10\nRANDOMIZE N',
    "stirring": 'X=INT(RND*9):IF INKEY$="" THEN 10\nPRINT X',
    "with a clock": 'GOSUB 30:N=N+1:IF INKEY$="" THEN 10\nEND\nLOCATE 1,1:PRINT TIME$:RETURN',
    "in place": "Q$=MKI$(0):WHILE CVI(Q$)=0:MID$(Q$,1)=INKEY$:WEND",
    "after computing": "FOR I=1 TO 12000:S=S+I:NEXT:PRINT S\n"
    'X=INT(RND*9):IF INKEY$="" THEN 20\nPRINT X',
}


def numbered(source):
    return "".join(f"{10 * n} {line}\n" for n, line in enumerate(source.splitlines(), 1))


@pytest.mark.parametrize("kind", WATCHED)
def test_motion_and_delays_take_their_time_on_the_pc(kind):
    source = numbered(WATCHED[kind])
    assert Watcher(source).run().owed == pytest.approx(Watcher(source, "xt").run().owed, rel=0.15)


@pytest.mark.parametrize("kind", RESULTS)
def test_results_come_at_once(kind):
    assert Watcher(numbered(RESULTS[kind])).run().owed < 0.1


@pytest.mark.parametrize("kind", WAITS)
def test_a_wait_for_a_key_runs_few_statements_and_is_not_said_to_hold_anything_back(kind):
    run = Watcher(numbered(WAITS[kind]), seconds=3).run()
    assert run.machine.control.executed < (28_000 if "12000" in WAITS[kind] else 7000)
    assert not run.frontend.pacer.is_holding


def test_what_is_erased_is_shown_for_its_time_and_then_really_gone():
    run = Watcher(
        '10 FOR X=1 TO 40:LOCATE 1,X:PRINT "o";:A=SIN(X)+A:LOCATE 1,X:PRINT " ";:NEXT'
    ).run()
    assert [chars.index(b"o") for (_, chars, _), _ in run.shown] == list(range(40))
    assert b"o" not in run.machine.devices.display.visible.chars[:80]


def test_a_page_that_has_been_read_is_rewritten_at_once():
    page = "FOR R=1 TO 9:LOCATE R,1:PRINT STRING$(40,C):NEXT"
    assert Watcher(f"10 C=65:{page}\n20 A$=INPUT$(1)\n30 C=66:{page}", keys="x").run().owed == 0


def test_a_delay_for_a_faster_machine_takes_that_machines_time():
    assert Watcher("10 FOR I=1 TO 30000:NEXT").run().owed == pytest.approx(0.32, rel=0.1)


@pytest.mark.parametrize("cells", [1, 99])
def test_life_shows_ten_generations_a_second(cells):
    listing = LIFE.replace(b"RANDOMIZE TIMER", b"RANDOMIZE 1")
    run = Watcher(listing, keys=f"1{{Enter}}{cells}{{Enter}}", seconds=1).run()
    assert 8 <= run.value("GEN!") <= 15


def test_lifes_cursor_blinks():
    shown = Watcher(LIFE, keys="2{Enter}", seconds=3).run().shown[-7:-1]
    assert shown[0][0] == shown[2][0] != shown[1][0] == shown[3][0]
    assert min(seconds for _, seconds in shown) > 0.08


def test_lifes_cursor_keeps_up_with_the_keys():
    assert Watcher(LIFE, keys="2{Enter}" + " S" * 9, seconds=1.5).run().value("X!") == 119


def test_a_sprite_that_is_erased_before_the_poll_does_not_flicker():
    run = Watcher(
        "10 SCREEN 1:FOR X=1 TO 30:PSET(X,9):FOR D=1 TO 99:NEXT:PRESET(X,9):K$=INKEY$:NEXT"
    ).run()
    assert sum(not any(pixels) for (pixels, _, _), _ in run.shown) <= 1


def test_a_long_plot_ends_with_no_statement_watched():
    run = Watcher(
        "10 SCREEN 1:FOR Y=0 TO 60:FOR X=0 TO 319:PSET(X,Y),X*Y MOD 3+1\n"
        '20 IF INKEY$="" THEN NEXT X,Y'
    ).run()
    code = run.machine.code
    assert not any(map(code.is_wrapped, range(2, run.machine.program.layout.end)))
