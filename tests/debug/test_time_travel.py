"""Going back gives the very state that was there, and debugging changes no output."""

import math
import os
import re

import pytest
from basic import run
from debugging import Debugged, observe, started
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from gwbasic.debug import goals
from gwbasic.debug.events import Reason

EXAMPLES = int(os.environ.get("GWBASIC_TEST_EXAMPLES", "40"))

SETUP = """\
10 DIM A(9),S$(5),M%(3,3),G%(40):DEF FNF(Q)=Q*RND+X
20 ON ERROR GOTO 900:ON TIMER(1) GOSUB 910:ON KEY(1) GOSUB 920:KEY(1) ON:TIMER ON
30 SCREEN {screen}
40 FOR I=1 TO 4
"""
ENDING = """
800 NEXT I:PRINT X;T$;E;V;PEEK(0)
810 END
900 E=E+ERR:RESUME NEXT
910 V=V+1:PRINT "tick";:RETURN
920 V=V+100:RETURN
930 FOR K=1 TO 2:X=X+K:NEXT:RETURN
940 DATA 3,1,4,one,5,9
"""
STATEMENTS = (
    "X=RND*100",
    "RANDOMIZE TIMER",
    "X=FNF(I)",
    "D#=D#/3+X",
    'INPUT "n";N:X=X+N',
    "LINE INPUT T$",
    "K$=INKEY$:T$=RIGHT$(T$+K$,20)",
    "T$=INPUT$(1)",
    "T=TIMER:T$=TIME$",
    "S$(I)=T$+STR$(X):SWAP S$(0),S$(I)",
    'MID$(T$,1)="zz":F=FRE("")',
    "A(INT(RND*12))=X",
    "M%(I-1,1)=M%(I-1,1)+I",
    "ERASE A:DIM A(I+8)",
    "U(I)=X",
    "READ R",
    "RESTORE",
    "ERROR 77",
    "X=1/0",
    "GOSUB 930",
    "W=0:WHILE W<2:W=W+1:WEND",
    "IF RND<.5 THEN X=X+1 ELSE PRINT X",
    "PRINT X,T$",
    'PRINT USING "##.#";X;',
    "LOCATE 24,1:PRINT STRING$(50,65+I)",
    "COLOR I+1",
    "CLS",
    "SCREEN ,,I MOD 2,(I+1) MOD 2",
    "PCOPY 0,1",
    "SCREEN 7",
    "WIDTH 40",
    "PALETTE I,INT(RND*16)",
    "PSET(RND*99,I),I:LINE -STEP(9,9),2",
    "CIRCLE(50,50),9*I:PAINT(50,50)",
    'DRAW "A1 R5 D5"',
    "GET(0,0)-(7,7),G%:PUT(I,9),G%",
    "VIEW(I,I)-(90,90)",
    "DEF SEG=&HB800:POKE I*2,64+I",
    "DEF SEG=&HA000:POKE I,255",
    "DEF SEG=&H3000:POKE 0,PEEK(0)+1",
    "DEF SEG:POKE VARPTR(I),0:POKE VARPTR(M%(0,0)),I",
    "DEF SEG=0:X=PEEK(&H46C)",
    "SOUND 440,20:SOUND 500,1",
    'PLAY "MB CDE":X=PLAY(0)',
    "KEY(1) STOP",
    "KEY(1) ON",
    "DEFINT Z:Z=X MOD 7",
    "TRON",
)
KEYS = ("7{Enter}", "x{Enter}", "{F1}", "{Idle 2}", "12{Backspace}{Enter}")


@st.composite
def programs(draw):
    body = draw(st.lists(st.sampled_from(STATEMENTS), min_size=4, max_size=14))
    lines = "\n".join(f"{100 + 10 * n} {text}" for n, text in enumerate(body))
    keys = "".join(draw(st.lists(st.sampled_from(KEYS), max_size=12))) + "5{Enter}" * 120
    screen = draw(st.sampled_from((0, 1, 7, 9)))
    return SETUP.format(screen=screen) + lines + ENDING, keys


def walk(debugged, most):
    """The state at each moment, as the program is stepped for the first time."""
    states = {0: observe(debugged.machine)}
    for _ in range(most):
        if (
            debugged.debugger.forward(goals.AnyStatement(debugged.machine)).reason
            is not Reason.STEP
        ):
            break
        states[debugged.timeline.now] = observe(debugged.machine)
    return states


options = settings(
    max_examples=EXAMPLES, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)


@options
@given(
    program=programs(),
    real_time=st.booleans(),
    interval=st.sampled_from((0, math.inf)),
    steps=st.integers(20, 120),
    k=st.integers(1, 8),
    leaps=st.lists(st.integers(0, 120), min_size=3, max_size=3),
)
def test_n_steps_forward_and_k_back_are_n_minus_k_steps(
    program, real_time, interval, steps, k, leaps
):
    debugged = Debugged(*program, **({"clock": None} if real_time else {}))
    debugged.timeline.interval = interval
    states = walk(debugged, steps)
    n = max(states)
    debugged.debugger.go_to(n)
    for back in range(1, k + 1):
        debugged("backi")
        assert observe(debugged.machine) == states[n - back]
    for moment in (leap % (n + 1) for leap in leaps):
        debugged.debugger.go_to(moment)
        assert observe(debugged.machine) == states[moment]
    if not real_time:
        session, _ = started(*program)
        while left := moment - session.machine.control.executed:
            session.run_slice(left)
            session.machine.devices.clock.hurry()
        if moment >= session.machine.traps.due:
            session.machine.traps.poll()
        assert observe(session.machine) == states[moment]


MOVES = (
    *("step", "next 3", "stepi 7", "until 800", "continue", "back", "back 9", "previous 2"),
    *("backi 30", "rewind", "break 110 if RND<2 AND TIMER>0", "clear", "watch X", "unwatch"),
    *("print RND;TIMER;FRE(T$);PEEK(1050);INP(96);T$+T$", "vars", "where"),
)


@options
@given(programs(), st.lists(st.sampled_from(MOVES), max_size=12))
def test_a_debugged_run_prints_what_a_plain_run_prints(program, moves):
    session, printed = started(*program)
    session.interactive = False
    session.drive()
    debugged = Debugged(*program)
    debugged(*moves, "clear", "unwatch", "continue")
    assert debugged.output == printed.replace(b"\r\n", b"\n").decode("cp437")
    assert observe(debugged.machine) == observe(session.machine)


def test_looking_at_the_keyboard_does_not_hasten_a_trap():
    source = "10 ON KEY(1) GOSUB 30:KEY(1) ON\n20 FOR I=1 TO 99:NEXT:END\n30 PRINT I:RETURN"
    debugged = Debugged(source, "{F1}")
    debugged("stepi 5", "print INP(96)", "continue")
    assert debugged.output == run(source, "{F1}").output != ""


#: These depend on how many statements have run, or on which lines.
COUNTED = ("TIMER", "&H46C", "TRON", "PLAY", "SOUND", "KEY(")
WALK = (*MOVES[:10], "stepi 30")


def harmless_edit(debugged, choose, may_count):
    """Unless edits `may_count`, they add no statement that runs."""
    lines = {line.number: line.text.decode() for line in debugged.debugger.edits.lines}
    number = choose(sorted(lines))
    body = lines[number].partition(" ")[2]
    spare = choose([2, 7, 850, *([number + 1] if may_count else [])])
    edits = [f"{number}  {body}", f"{spare} REM"]
    edits += [str(spare)] * (spare in lines)
    edits += [f"{number} LCOPY:{body}"] * may_count
    return choose(edits)


def outcome(machine):
    """What is left at the end, less the numbers of statements."""
    state = observe(machine)
    stack = [frame.kind for frame in machine.control.stack]
    return state | {
        "moment": stack,
        "stack": 0,
        "reading": (machine.data.next, machine.random.seed),
    }


@settings(options, max_examples=EXAMPLES // 3)
@given(programs(), st.booleans(), st.randoms(use_true_random=True))
def test_steps_back_and_harmless_edits_end_as_a_plain_run(
    tmp_path, monkeypatch, program, may_count, random
):
    monkeypatch.chdir(tmp_path)
    source, keys = "1 GOTO 10\n" + program[0], program[1]
    if may_count:
        source = re.sub(r":ON TIMER.*", "", source)
        source = "\n".join(ln for ln in source.split("\n") if not any(w in ln for w in COUNTED))
    session, _ = started(source, keys)
    session.interactive = False
    session.drive()
    debugged = Debugged(source, keys)
    for _ in range(12):
        debugged(random.choice(WALK))
        if random.random() < 0.5:
            debugged(harmless_edit(debugged, random.choice, may_count))
    debugged("continue")
    assert outcome(debugged.machine) == outcome(session.machine)


@pytest.mark.parametrize("engine", ["tree", "native"])
def test_a_replay_prints_nothing_however_an_engine_gathers_its_output(engine):
    debugged = Debugged('10 FOR I=1 TO 3\n20 PRINT I:PRINT "-";\n30 NEXT', engine=engine)
    debugged("stepi 6", "rewind", "continue")
    assert debugged.output == " 1 \n- 2 \n- 3 \n-"


def test_the_statements_of_these_programs_are_good_basic():
    for text in STATEMENTS:
        # A spare 5 would be an error at the prompt, which ON ERROR traps as the original's does.
        keys = "5{Enter}" * 4 if "INPUT " in text else "????"
        result = run(SETUP.format(screen=7) + f'100 T$="abc":{text}' + ENDING, keys)
        fails = text in ("ERROR 77", "X=1/0", "READ R", "A(INT(RND*12))=X")
        assert fails or not result.machine.variables.scalar("E").value, text
