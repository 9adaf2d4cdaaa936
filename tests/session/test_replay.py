import json
from pathlib import Path

import pytest
from debugging import command

from gwbasic.errors import LoadError
from gwbasic.session.replay import read_replay

LISTING = """\
10 INPUT A$:RANDOMIZE TIMER:T=TIMER:WHILE TIMER=T:N=N+1:WEND
20 K$=INKEY$:IF K$="" THEN N=N+1:GOTO 20
30 PRINT "=";A$;ASC(MID$(K$,2));N;RND;DATE$;TIMER:ERROR 5
"""
RECORD = {"format": "gwbasic replay", "version": 1, "start": "1987-06-05", "fixed": False}


@pytest.mark.parametrize("clock", [(), ("--clock", "1987-06-05T12:00")])
def test_a_fault_is_handed_on(clock, tmp_path):
    (tmp_path / "T.BAS").write_text(LISTING)
    commands = "keys éx{Backspace}{Enter}{Idle 9}{Up}\ncontinue\nrecord fault.json"
    first = command("T.BAS", "--debug", *clock, commands=commands, folder=tmp_path)
    again = command("T.BAS", "--replay", "fault.json", "--display", "none", folder=tmp_path)
    assert again.stdout.startswith("? é\n=é 72 ") and again.stdout in first.stdout
    assert again.returncode == 1


@pytest.mark.parametrize("engine", ["tree", "native"])
def test_a_stored_record_gives_the_run_that_it_was_made_from(engine):
    """The first release with records made it, and printed this."""
    options = "--replay", "game.json", "--display", "none", "--engine", engine
    again = command("GAME.BAS", *options, folder=Path(__file__).with_name("stored"))
    assert again.stdout == "= 1235 5680 ab 4450.69  21970  2274978 06:37:41 12-30-2026\n"


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ([], "not a record"),
        (RECORD | {"version": 2}, "has version 2"),
        (RECORD | {"readings": {"keys": [[["abc", 0, 0], 1]]}}, "damaged"),
        (RECORD | {"readings": {"ticks": [["1", 1]]}}, "damaged"),
        (RECORD | {"readings": {"seconds": [[float("nan"), 1]]}}, "damaged"),
        (RECORD | {"readings": {"other": [[1, 1]]}}, "damaged"),
    ],
)
def test_a_faulty_record_is_refused(content, message, tmp_path):
    (tmp_path / "r").write_text(json.dumps(content))
    with pytest.raises(LoadError, match=message):
        read_replay(tmp_path / "r")
