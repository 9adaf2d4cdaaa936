"""However a run is called or ends, listings and data stay whole."""

import contextlib
import os
import signal
import subprocess
import sys

import pytest
from desktop import desktop, eventually  # noqa: F401
from PIL import Image

import gwbasic
from gwbasic.cli import main
from gwbasic.errors import Quit
from gwbasic.frontends.safekeeping import Safekeeper
from gwbasic.session.session import Session
from gwbasic.syntax import formats
from gwbasic.syntax.source import read_source

COMMAND = [sys.executable, "-m", "gwbasic"]
LISTING = b'10 PRINT "mine"\n'
TOKENISED = formats.write(read_source("", LISTING).lines, formats.TOKENISED)
WRITES = '10 OPEN "R",1,"D.DAT",16:PUT 1,1:OPEN "O",2,"T":PRINT#2,"t":LPRINT "p"\n'
posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals and limits")


@pytest.fixture(autouse=True)
def in_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "OTHER.BAS").write_text('10 LPRINT "x":LLIST')


def written(folder):
    paths = [folder / name for name in ("D.DAT", "T", "PRINT1.TXT")]
    data = [path.read_bytes().rstrip(b"\x1a") for path in paths if path.exists()]
    return data == [bytes(16), b"t\r\n", b"p\r\n"]


@contextlib.contextmanager
def started(folder, source, *options):
    (folder / "T.BAS").write_text(source)
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([*COMMAND, "T", "--display", "none", *options], **pipes) as child:
        try:
            yield child
        finally:
            child.kill()


@pytest.mark.parametrize(
    "option", ["--trace", "--record", "--screenshot", "--printer", "--export-web"]
)
@pytest.mark.parametrize(
    ("name", "data", "words"),
    [
        ("GAME.BAS", LISTING, ["GAME.BAS"]),
        ("GAME.BAS", LISTING, ["game"]),
        ("GAME.BAS", b"A heading\n" + LISTING, ["GAME.BAS", "OTHER"]),
        ("GAME.TXT", LISTING, ["GAME.TXT"]),
        ("GAME.TXT", LISTING, ["GAME.TXT", "GAME.TXT"]),
        ("GAME", TOKENISED, ["GAME", "OTHER"]),
        pytest.param("NEWS.TXT", b"Some prose.\n" * 500 + LISTING, ["NEWS.TXT"], id="article"),
        ("GAMES.DSK", bytes(512), ["GAMES.DSK"]),
        ("GAME.BAS", LISTING, ["life"]),
    ],
)
def test_no_output_damages_a_listing(tmp_path, capsys, option, name, data, words):
    (tmp_path / name).write_bytes(data)
    assert main([option, *words]) == 2
    assert "is a program" in capsys.readouterr().err
    assert (tmp_path / name).read_bytes() == data
    assert len(os.listdir(tmp_path)) == 2


def test_outputs_replace_what_they_wrote_before():
    options = "--trace t.txt --printer p.txt --record r.gif --screenshot s.png --display none"
    assert [main(["OTHER", *options.split()]) for _ in range(2)] == [0, 0]
    assert [main(["OTHER", "--export-web", "p.html"]) for _ in range(2)] == [0, 0]


@pytest.mark.parametrize(
    ("name", "old", "is_kept"),
    [
        ("GAME.TXT", LISTING, True),
        ("GAME", LISTING, True),
        ("t.txt", b"10 X=X+1\n20 GOTO 10\n10 X=X+1\n", False),
        ("t.log", LISTING, False),
    ],
)
def test_a_listing_that_a_trace_replaces_is_kept(tmp_path, name, old, is_kept):
    (path := tmp_path / name).write_text(old.decode())
    assert main(["OTHER", "--trace", name, "--printer", "p"]) == 0
    assert path.read_text() == '10 LPRINT "x":LLIST\n'
    assert [kept.read_text() for kept in tmp_path.glob("KEPT*")] == [old.decode()] * is_kept


@pytest.mark.parametrize("tool", ["--repair", "--convert=text"])
def test_a_listing_that_the_output_replaces_is_kept(tmp_path, capfd, tool):
    (tmp_path / "GAME.BAS").write_bytes(LISTING)
    assert main(["NONE", tool, "--output", "GAME.BAS"]) == 2
    assert not list(tmp_path.glob("KEPT*"))
    assert [main(["OTHER", tool, "--output", "GAME.BAS"]) for _ in range(2)] == [0, 0]
    assert b"LPRINT" in (tmp_path / "GAME.BAS").read_bytes()
    assert [path.read_bytes() for path in tmp_path.glob("KEPT*")] == [LISTING]
    assert capfd.readouterr().err.count("KEPT1.BAS") == 1


@pytest.mark.parametrize(("prose", "status"), [(b"", 0), (b"My only notes.\n\n", 2)])
def test_a_listing_is_converted_in_place_only_if_all_of_it_is_kept(tmp_path, prose, status):
    (tmp_path / "T.BAS").write_bytes(prose + LISTING)
    assert main(["T", "--convert", "tokenised", "--output", "T.BAS"]) == status
    assert (tmp_path / "T.BAS").read_bytes() == (prose + LISTING if status else TOKENISED)


def test_check_expands_wildcards(tmp_path, capfd):
    (tmp_path / "a[1].bas").write_text("10 GOTO 5")
    (tmp_path / "B.BAS").write_text("10 GOTO 6")
    assert main(["--check", "*.bas"]) == 1
    printed = capfd.readouterr().out
    assert "a[1].bas:1" in printed and "B.BAS:1" in printed
    assert main(["--check", "*.none"]) == 2


@pytest.mark.parametrize(
    "wait", ["INPUT A", 'WHILE INKEY$="":WEND', "SOUND 99,999:GOTO 20", "GOTO 20", "SHELL"]
)
def test_data_reaches_the_host_while_the_program_goes_on(tmp_path, wait):
    with started(tmp_path, f"{WRITES}20 {wait}", "--speed", "at") as child:
        eventually(lambda: written(tmp_path))
        assert child.poll() is None


def test_data_reaches_the_host_while_nobody_reads_the_output(tmp_path):
    with started(tmp_path, f"1 PRINT 1\n{WRITES}20 PRINT SPACE$(255):GOTO 20"):
        eventually(lambda: written(tmp_path))


def test_a_trace_and_a_recording_grow_during_the_run(tmp_path):
    source = "10 FOR I=1 TO 9:PRINT I:SOUND 99,9:NEXT\n20 INPUT A"
    with started(tmp_path, source, "--trace", "t", "--record", "r.gif"):
        eventually(lambda: (tmp_path / "t").exists() and "INPUT" in (tmp_path / "t").read_text())
        eventually(lambda: frames(tmp_path / "r.gif") > 1)
    assert frames(tmp_path / "r.gif") > 1


def frames(path):
    try:
        with Image.open(path) as animation:
            return animation.n_frames
    except (OSError, IndexError, EOFError):  # It may be caught half written.
        return 0


@posix
def test_sigquit_closes_the_files(tmp_path):
    with started(tmp_path, f'{WRITES}20 INPUT "go";A') as child:
        child.stdout.read(2)
        child.send_signal(signal.SIGQUIT)
        assert child.wait(30) == 128 + signal.SIGQUIT
    assert (tmp_path / "T").read_bytes() == b"t\r\n\x1a"


def test_an_interpreter_may_be_dropped_while_it_waits(tmp_path):
    assert gwbasic.Interpreter(f"{WRITES}20 INPUT A").run() is gwbasic.Stop.WAITING
    assert written(tmp_path)
    assert (tmp_path / "T").read_bytes() == b"t\r\n\x1a"


def test_losing_the_desktop_loses_nothing(desktop):  # noqa: F811
    keys = f"{WRITES}20 INPUT A\nRUN\n"
    desktop.start("--display", "window", "--screenshot", "s.png", "--keys", keys)
    eventually(lambda: written(desktop.folder))
    desktop.unplug()
    status, errors = desktop.finish()
    assert status == 1 and "desktop is lost" in errors and "KEPT1.BAS" in errors
    assert (desktop.folder / "T").read_bytes() == b"t\r\n\x1a"
    assert b"20 INPUT A" in (desktop.folder / "KEPT1.BAS").read_bytes()
    assert (desktop.folder / "s.png").read_bytes().startswith(b"\x89PNG")


def test_edits_are_kept_as_they_are_made(tmp_path, monkeypatch):
    monkeypatch.setattr("gwbasic.frontends.safekeeping._INTERVAL", 0)
    session = Session()
    keeper = Safekeeper(session)
    keeper.keeps_edits = True

    def copies_after(command):
        session.type(command + "{Enter}")
        session.drive()
        keeper.tick()
        return {path.name: path.read_bytes() for path in tmp_path.glob("KEPT*")}

    assert copies_after("1 CLS") == {"KEPT1.BAS": b"1 CLS\r\n\x1a"}
    assert copies_after("1 END") == {"KEPT1.BAS": b"1 END\r\n\x1a"}
    assert copies_after('SAVE "MINE"') == {}
    copies_after("1 CLS")
    assert copies_after('SAVE "KEPT1",A') == {"KEPT1.BAS": b"1 CLS\r\n\x1a"}
    assert sorted(copies_after("1 END")) == ["KEPT1.BAS", "KEPT2.BAS"]
    keeper.finish(Quit(0))
    assert [path.name for path in tmp_path.glob("KEPT*")] == ["KEPT1.BAS"]


def test_a_bare_line_number_ends_only_load(tmp_path, capfd):
    (tmp_path / "T.BAS").write_text("10 PRINT 1\n15\n20 PRINT 2\n")
    assert main(["T", "--keys", 'LOAD "T"{Enter}LIST{Enter}']) == 0
    printed, errors = capfd.readouterr()
    assert printed.startswith(" 1 \n 2 \n") and "a bare 15" in errors
    assert "Undefined line number" in printed and "20 PRINT" not in printed
