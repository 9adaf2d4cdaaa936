"""What `--export-web` puts in a page, and what it says. No browser is needed."""

import base64
import io
import json
import re
import subprocess
import sys
import zipfile
from datetime import datetime
from pathlib import Path

import pytest

from gwbasic.cli import main
from gwbasic.devices.readings import Readings
from gwbasic.session.replay import Replay
from gwbasic.tools import web_page


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def export(monkeypatch, capfd):
    """Gives the user's files in the page, and what was printed."""
    monkeypatch.setattr(web_page, "_interpreter", list)

    def run(*words):
        assert main([*words, "--export-web", "p.html"]) == 0
        names = [name.removeprefix("disks/") for name in archive().namelist()]
        return sorted(name for name in names if name[-1] != "/"), "".join(capfd.readouterr())

    return run


def write(files):
    for name, text in files.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text(text)


def settings():
    return json.loads(
        re.search('id="settings">(.*?)</script>', Path("p.html").read_text("utf-8"))[1]
    )


def archive():
    return zipfile.ZipFile(io.BytesIO(base64.b64decode(settings()["archive"])))


def test_the_page_is_small_and_holds_all_that_it_imports():
    assert main(["LIFE", "--export-web", "p.html"]) == 0
    assert Path("p.html").stat().st_size < 2_000_000
    assert not any("/lsp/" in name for name in archive().namelist())
    archive().extractall()
    script = (
        "import gwbasic, gwbasic.cli.browser, gwbasic.debug.engine\n"
        "from gwbasic.frontends.debugger.panel import colours, controller\n"
        "print(gwbasic.Interpreter.__module__, gwbasic.__file__)"
    )
    alone = [sys.executable, "-S", "-E", "-B", "-c", script]
    assert str(Path("app/gwbasic")) in subprocess.check_output(alone, cwd="app", text=True)


@pytest.mark.parametrize(
    ("listing", "taken"),
    [
        ('OPEN "a.dat" FOR INPUT AS 1', ["A.DAT"]),
        ('OPEN "I",1,"SUB\\C.DAT"', ["sub/c.dat"]),
        ('IF X THEN CHAIN "NEXT"', ["B.DAT", "NEXT.BAS"]),
        ('BLOAD "NEXT"', ["B.DAT", "NEXT.BAS"]),
        ('OPEN "NEXT" FOR OUTPUT AS 1', []),
        ('F$="A.DAT":OPEN "I",1,F$', ["A.DAT"]),
        ('DEFSTR F:F="A.DAT":OPEN "I",1,F', ["A.DAT"]),
        ('READ F$:RUN F$:DATA 1, "A.DAT",NEXT', ["A.DAT", "B.DAT", "NEXT.BAS"]),
        ('SHELL "SORT <A.DAT >NEW.DAT"', ["A.DAT"]),
        ('F$="A.DAT":OPEN "I",N,"B.DAT":CLOSE N', ["B.DAT"]),
        ('PRINT "A.DAT":INPUT "B.DAT";F$:OPEN "I",1,F$:REM "NEXT.BAS"', []),
        ('OPEN "I",1,".env":OPEN "I",2,".git\\config":OPEN "I",3,"..\\A.DAT"', []),
    ],
)
def test_it_takes_the_files_that_the_listing_names(export, listing, taken):
    write(dict.fromkeys(["A.DAT", "B.DAT", "sub/c.dat", ".env", ".git/config"], "data"))
    write({"T.BAS": f"10 {listing}", "NEXT.BAS": '10 KILL "B.DAT":RUN "T"', "t.toml": ""})
    names, printed = export("T")
    wanted = sorted([*taken, "T.BAS", "t.toml"])
    assert names == [f"C/{name}" for name in wanted]
    assert sorted(re.findall(r"included (\S+)", printed.replace("\\", "/"))) == wanted


def test_a_file_on_drive_a_goes_along_after_a_run_has_changed_it(export):
    write({"T.BAS": '10 OPEN "A:TOP.DAT" FOR APPEND AS 1:PRINT #1,"mine"', "TOP.DAT": "shipped"})
    assert main(["T", "--display", "none"]) == 0
    export("T")
    assert archive().read("disks/C/TOP.DAT") == b"shipped"


def test_a_mount_goes_whole_but_for_dot_files_and_links_out(export):
    write(dict.fromkeys(["d/A.DAT", "d/sub/B.DAT", "d/.key", "d/.git/config", "SECRET"], "data"))
    Path("d/OUT").symlink_to(Path("SECRET").absolute())
    Path("d/KEY").symlink_to(".key")
    assert export("--mount", "A=d")[0] == ["A/A.DAT", "A/sub/B.DAT"]


def test_an_archive_loses_its_dot_files(export):
    with zipfile.ZipFile("game.zip", "w") as packed:
        packed.writestr("G.BAS", "10 END")
        packed.writestr(".env", "secret")
    assert export("game.zip")[0] == ["C/game.zip"]
    assert zipfile.ZipFile(archive().open("disks/C/game.zip")).namelist() == ["G.BAS"]


def test_a_playground_takes_nothing_unasked(export):
    write({"T.BAS": "10 END"})
    assert export()[0] == []
    assert "LIFE" in settings()["programs"]


def test_what_needs_the_host_is_named(export):
    write({"T.BAS": '10 OPEN "com1:300" AS 1\n20 CALL X\n30 A=USR1(2)\n40 RUN "L"+N$\n50 \'CALL X'})
    printed = export("T", "--record", "t.gif")[1]
    assert "T.BAS names a serial port in 10;" in printed
    assert "T.BAS calls machine code in 20, 30;" in printed
    assert "T.BAS works out a file's name in 40; --mount" in printed
    assert "--record needs the host" in printed


def test_options_go_along(export):
    write({"T.BAS": "10 END"})
    export("T", "one", "/D", "--speed", "500", "--keys", "-1{Enter}", "--pyodide", "py/pyodide.mjs")
    assert {"--speed=500", "--keys=-1{Enter}", "/D", "one"} <= set(settings()["arguments"])
    assert settings()["pyodide"] == "py/"


def test_markup_stays_text(export):
    write({"<b>{{script}}.BAS": "10 END"})
    export("<b>{{script}}.BAS", "--keys", "</script><!--")
    page = Path("p.html").read_text("utf-8")
    assert "<title>&lt;b&gt;{{script}}.BAS</title>" in page
    assert page.count("</script>") == 2 and "<!--" not in page


@pytest.mark.parametrize(
    ("words", "reason"),
    [
        (["GONE", "--export-web", "p.html"], "no such file"),
        ([".T.BAS", "--export-web", "p.html"], "starts with a dot"),
        (["--export-web", "T.BAS"], "is a program"),
        (["T", "--export-web", "p.html", "--pyodide", "javascript:1"], "not an http(s) address"),
        (["T", "--pyodide", "py/"], "goes with --export-web"),
    ],
)
def test_a_wrong_call_changes_nothing(capfd, words, reason):
    files = {"T.BAS": "10 END", ".T.BAS": "10 END", "p.html": "the old page"}
    write(files)
    assert main(words) == 2
    assert reason in capfd.readouterr().err
    assert {path.name: path.read_text() for path in Path().iterdir()} == files


def test_an_option_that_is_left_out_is_named_once(export):
    write({"T.BAS": "10 END"})
    Replay(datetime(1987, 6, 5), True, Readings()).save(Path("r.json"))
    assert export("T", "--replay", "r.json")[1].count("--replay needs the host") == 1
