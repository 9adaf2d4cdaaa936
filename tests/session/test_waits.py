"""A wait leaves its statement. However the keys trickle in, the run is the same."""

import pytest
from basic import CLOCK, ENGINE, Bounded, numbered, run

from gwbasic.devices.input.keys import BREAK, parse_keys
from gwbasic.devices.sound.speaker import STOP
from gwbasic.devices.video.render import screen_text
from gwbasic.runtime.stops import StopReason
from gwbasic.session.session import Session


class Worker(Bounded):
    """A host that cannot block."""

    def wants_prompt(self):
        return True

    def wait_for_key(self):
        raise AssertionError("it blocked")

    def sleep(self, seconds):
        raise AssertionError("it blocked")


def start(source, folder):
    session, printed = Session(Worker(), folder=folder, clock=CLOCK, engine=ENGINE), bytearray()
    session.machine.devices.console.echo = printed.extend
    session.load_bytes(numbered(source), "T.BAS")
    session.start()
    return session, printed


def until_it_waits(session):
    while session.advance(1000) is not StopReason.WAITING:
        pass
    assert session.advance(1000) is StopReason.WAITING


READ_BACK = ':CLOSE:OPEN "I",1,"F":LINE INPUT #1,L$:PRINT L$'


@pytest.mark.parametrize(
    ("source", "keys"),
    [
        ('TRON\nINPUT "Two";A,B$:PRINT A;B$', "x{Enter}12,ac{Left}{Ins}b{Enter}"),
        ('LINE INPUT "Say ";A$(RND*9):PRINT RND', "hello{Enter}"),
        ("RANDOMIZE:PRINT RND", "x{Enter}12{Enter}"),
        ('PRINT "a";RND,TAB(30)INPUT$(2);1/0;POS(0);INPUT$(1);RND', "xyz"),
        ('PRINT USING "a## b& c&";RND*9;INPUT$(2);INPUT$(1):WRITE RND,INPUT$(1)', "wxyz"),
        ("A$=INKEY$+INPUT$(1)+INKEY$+INPUT$(1):PRINT A$", "{Idle 1}a{Idle 1}b"),
        ('DEF FNK$=INPUT$(2)\nPRINT "a";RND;FNK$;FNK$;RND', "wxyz"),
        ("DEF FNK=RND+ASC(INPUT$(1))\nPRINT FNK;FNK", "ab"),
        ('OPEN "O",1,"F":PRINT #1,"a";INPUT$(2);"b"' + READ_BACK, "xy"),
        ('OPEN "O",1,"F":PRINT #1,"abc":CLOSE:OPEN "I",1,"F":?INPUT$(1,1)+INPUT$(2)', "xy"),
        ('OPEN "KYBD:" FOR INPUT AS 1:?"e";EOF(1):INPUT #1,A,B$:?A;B$', '12  "b" {Enter}'),
        ('FOR I=1 TO VAL(INPUT$(1)):IF INPUT$(1)="a" THEN PRINT I\nNEXT', "3aba"),
        ("END", "AUTO{Enter}{Enter}?1{Enter}{Ctrl+C}EDIT 20{Enter}{End}2{Enter}RUN{Enter}"),
    ],
)
def test_keys_one_at_a_time_give_the_same_run(source, keys, tmp_path):
    whole = run(source, keys + "X=1{Enter}")
    session, printed = start(source, tmp_path)
    for key in parse_keys(keys.replace("{Idle 1}", "") + "X=1{Enter}"):
        until_it_waits(session)
        session.machine.devices.keyboard.typed.append(key)
    until_it_waits(session)
    assert printed.replace(b"\r\n", b"\n").decode("cp437") == whole.output + "Ok\n"
    assert session.machine.control.executed == whole.machine.control.executed


def test_a_sound_waits_in_its_statement_and_break_ends_it(tmp_path):
    session, printed = start('10 SOUND 440,9000:PLAY "MLO2AB":END\n20 PRINT RND', tmp_path)
    devices, tones = session.machine.devices, []
    devices.speaker.listener = tones.append
    until_it_waits(session)
    assert devices.clock.owed() > 400
    assert [tone.frequency for tone in tones] == [440, 440]
    devices.keyboard.push(BREAK)
    assert session.advance(1) is StopReason.BROKEN
    assert (printed, devices.clock.owed(), tones[-1]) == (b"Break in 10\r\n", 0, STOP)


def test_a_wait_that_is_skipped_repeats_nothing():
    assert run("FOR I=1 TO 3:SOUND 99+RND,9:NEXT:?RND").output == run("X=RND+RND+RND:?RND").output


def test_no_trap_fires_within_a_half_typed_answer(tmp_path):
    source = '10 ON KEY(1) GOSUB 30:KEY(1) ON:INPUT A$:PRINT A$\n20 END\n30 PRINT "key":RETURN'
    session, _ = start(source, tmp_path)
    for key in parse_keys("a{F1}b{Enter}"):
        until_it_waits(session)
        session.machine.devices.keyboard.push(key)
    until_it_waits(session)
    assert screen_text(session.machine.devices.display).startswith("? ab\nkey\nab\n")


def test_a_wait_for_the_clock_that_has_run_out_needs_no_key():
    session = Session(Bounded(), engine=ENGINE)
    session.load_bytes(b"10 SOUND 99,90:SOUND 99,90:GOTO 10", "T.BAS")
    session.start()
    for _ in range(3):
        assert session.advance(99).name == "WAITING"
        session.machine.devices.clock.hurry()
        session.wait()
    assert not session.machine.devices.keyboard.ended
