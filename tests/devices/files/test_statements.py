"""What the file statements leave on the host, and what they do beyond the original."""

import errno
import os
import random

import pytest
from basic import error, output, run

from gwbasic.devices.disks import hostfiles
from gwbasic.devices.files import items
from gwbasic.devices.files.sequential import InputFile
from gwbasic.errors import BasicError, Error

READ_ALL = 'OPEN "I",1,"F":WHILE NOT EOF(1):INPUT#1,A$,N:PRINT A$;N:WEND:PRINT LOF(1):CLOSE'
APPEND = 'OPEN "A",1,"F":WRITE#1,"c",3:CLOSE'


def test_the_bytes_of_a_text_file(tmp_path):
    run(f'OPEN "O",1,"f":PRINT#1,"a";1:CLOSE:{APPEND}', folder=tmp_path)
    assert (tmp_path / "F").read_bytes() == b'a 1 \r\n"c",3\r\n\x1a'


@pytest.mark.parametrize(
    "look",
    ["", 'OPEN "I",2,"F":PRINT LOF(2)', 'OPEN "R",2,"F":PRINT LOF(2)', "PRINT LOF(1)"],
)
def test_output_leaves_nothing_of_the_old_text(tmp_path, look):
    (tmp_path / "F").write_bytes(b"old text " * 2000)
    assert output(f'OPEN "O",1,"F":{look}:PRINT#1,"a":CLOSE', folder=tmp_path) in ("", " 0 \n")
    assert (tmp_path / "F").read_bytes() == b"a\r\n\x1a"


def test_files_left_open_by_an_error_are_finished(tmp_path):
    source = 'OPEN "O",1,"T":PRINT#1,"a":OPEN "R",2,"R",2:PRINT#2,"bc";:PUT 2,2:ERROR 5'
    assert run(source, folder=tmp_path).status == 1
    assert (tmp_path / "T").read_bytes() == b"a\r\n\x1a"
    assert (tmp_path / "R").read_bytes() == b"\0\0bc"


@pytest.mark.parametrize("line_end", [b"\r\n", b"\n"])
def test_line_feeds_alone_end_lines_too(tmp_path, line_end):
    (tmp_path / "f").write_bytes(line_end.join([b"a,1", b"b", b"2", b""]))
    assert output(READ_ALL, folder=tmp_path) == "a 1 \nb 2 \n 11 \n"
    assert output(f"{APPEND}:{READ_ALL}", folder=tmp_path).startswith("a 1 \nb 2 \nc 3 \n")


def test_line_feeds_in_binary_data_stay(tmp_path):
    (tmp_path / "F").write_bytes(b"\0\n\1")
    assert output('OPEN "I",1,"F":PRINT LOF(1);ASC(MID$(INPUT$(3,1),2))', folder=tmp_path) == (
        " 3  10 \n"
    )


def test_short_cuts_read_as_the_rules_do(tmp_path):
    class Unhurried(InputFile):
        def take(self, pattern):
            return None

        def plain_bytes(self, stops, most):
            return b""

    def everything(file, readers):
        found = []
        with pytest.raises(BasicError):
            while True:
                found.append(readers[len(found) % len(readers)](file))
        return found

    rng, path = random.Random(1), tmp_path / "F"
    pieces = [b"a", b"1", b" ", b" ", b",", b'"', b"\r\n", b"\r", b"\n", b"\0", b"b" * 253]
    for _ in range(500):
        data = b"".join(rng.choices(pieces, k=12))
        readers = rng.choices([items.read_line, items.read_string, items.read_number], k=3)
        assert everything(InputFile(path, data), readers) == everything(
            Unhurried(path, data), readers
        )


@pytest.mark.parametrize("records", [900, 12_000])
def test_records_all_over_a_large_file_are_kept(tmp_path, records):
    source = f"""
        DIM V%({records}):OPEN "R",1,"F",100:FIELD 1,98 AS A$,2 AS B$
        FOR I=1 TO 600:R=INT(RND*{records})+1:GET 1,R:BAD=BAD-(CVI(B$)<>V%(R))
        LSET B$=MKI$(I):PUT 1,R:V%(R)=I:IF I MOD 97=0 THEN L=LOF(1)
        NEXT:CLOSE:PRINT BAD
        """
    result = run(source, folder=tmp_path)
    data = (tmp_path / "F").read_bytes().ljust(100 * records, b"\0")
    stored = [int.from_bytes(data[at : at + 2], "little") for at in range(98, len(data), 100)]
    assert result.output == " 0 \n"
    assert stored == list(result.machine.variables.arrays["V%"].data[1:])


def test_many_files_and_long_records_need_no_switches():
    source = """
        FOR N=1 TO 20:OPEN "R",N,"F"+HEX$(N),1000:NEXT
        FIELD 20,250 AS A$,250 AS B$:LSET B$="far":PUT 20,3:LSET B$="":GET 20,3
        PRINT LEFT$(B$,3);LOF(20)
        """
    assert output(source) == "far 3000 \n"


def test_two_numbers_see_each_other_s_records():
    source = """
        OPEN "R",1,"F",1:OPEN "R",2,"F",1:FIELD 1,1 AS A$:FIELD 2,1 AS B$
        LSET A$="x":PUT 1,1:PRINT LOF(2):GET 2,1:PRINT B$
        """
    assert output(source) == " 1 \nx\n"


@pytest.mark.parametrize(
    ("statement", "number"),
    [
        ("GET 2,2", Error.PERMISSION_DENIED),
        ("PUT 2,3", Error.PERMISSION_DENIED),
        ("LOCK 2", Error.PERMISSION_DENIED),
        ("UNLOCK 1,2", Error.PERMISSION_DENIED),
        ("GET 1,2:GET 2,1:PUT 2,4", 0),
        ("UNLOCK 1,2 TO 3:GET 2,2", 0),
        ("CLOSE 1:GET 2,2", 0),
    ],
)
def test_locks(statement, number):
    assert error(statement, 'OPEN "F" AS 1:OPEN "F" AS 2:PUT 1,4:LOCK 1,2 TO 3') == number


@pytest.mark.parametrize(
    ("first", "second", "number"),
    [
        ("SHARED", "SHARED", 0),
        ("SHARED", "", Error.PERMISSION_DENIED),
        ("LOCK WRITE", "ACCESS READ SHARED", 0),
        ("LOCK WRITE", "ACCESS WRITE SHARED", Error.PERMISSION_DENIED),
        ("SHARED", "LOCK READ", Error.PERMISSION_DENIED),
    ],
)
def test_sharing(first, second, number):
    assert error(f'OPEN "F" {second} AS 2', f'OPEN "F" {first} AS 1') == number


def test_a_full_disk_can_be_trapped_and_loses_nothing(tmp_path, monkeypatch):
    class FullOnce(hostfiles.FileIO):
        room = 3

        def write(self, data):
            room, self.room = self.room, 0 if self.room == 3 else 100
            if not room:
                raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
            return super().write(data[:room])

    monkeypatch.setattr(hostfiles, "FileIO", FullOnce)
    source = 'ON ERROR GOTO 20:OPEN "O",1,"F":PRINT#1,"abcdef":N=LOF(1):END\nPRINT ERR:RESUME NEXT'
    assert output(source, folder=tmp_path) == " 61 \n"
    assert (tmp_path / "F").read_bytes() == b"abcdef\r\n\x1a"


@pytest.mark.parametrize("device", ["SCRN:", "cons:", "CON"])
def test_the_screen_as_a_file(device):
    assert output(f'OPEN "O",1,"{device}":PRINT "a";:PRINT#1,"b",1') == "ab             1 \n"


def test_the_screen_file_has_a_width_of_its_own():
    assert output('OPEN "O",1,"SCRN:":WIDTH#1,3:PRINT#1,"abcdefg"') == "abc\ndef\ng\n"


def test_the_keyboard_as_a_file():
    source = 'OPEN "I",1,"KYBD:":INPUT#1,A,B$:PRINT A;B$;INPUT$(1,1);EOF(1)'
    assert output(source, "1 two{Enter}x{Ctrl+Z}").startswith(" 1 twox-1 \n")


def test_the_end_of_standard_input():
    assert output('WHILE NOT EOF(0):PRINT INPUT$(1);:WEND:PRINT "."', "ab") == "ab.\n"


def test_every_way_to_the_printer(tmp_path):
    source = """
        LPRINT "a",USING "#";LPOS(0)/5
        OPEN "O",1,"LPT1:":WRITE#1,"b":OPEN "O",2,"PRN":PRINT#2,"c"
        """
    run(source, folder=tmp_path)
    assert (tmp_path / "PRINT1.TXT").read_bytes() == b'a             3\r\n"b"\r\nc\r\n'


def test_files_lists_in_columns(tmp_path):
    for name in ("a.bas", "long name.text", "B"):
        (tmp_path / name).touch()
    assert output("FILES", folder=tmp_path).splitlines()[:3] == [
        "C:\\",
        "        .   <DIR>         ..  <DIR> A       .BAS      B                ",
        "LONGNA~1.TEX      ",
    ]


def test_a_put_past_the_end_writes_its_gap_over_text_that_is_closed_first(tmp_path):
    run('OPEN "O",1,"F":PRINT#1,"ab":OPEN "R",2,"F",4:PUT 2,3:CLOSE 1,2', folder=tmp_path)
    assert (tmp_path / "F").read_bytes() == bytes(12)
