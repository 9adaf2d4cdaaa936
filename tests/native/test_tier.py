"""When regions are compiled, what happens where they cannot be, and who can look inside."""

import os
import signal
import subprocess
import sys

import pytest
from basic import PROGRAMS, Bounded
from debugging import Debugged
from engines import Run

from gwbasic import Interpreter, Stop
from gwbasic.native import backend, tier, unit_cache
from gwbasic.native import region_cache as compiled
from gwbasic.native.backend import Job
from gwbasic.native.translate.trees import RegionUnit
from gwbasic.native.worker import Worker
from gwbasic.runtime import stops

ENDLESS = "10 FOR I=1 TO 100:S=(S+I*I) MOD 1000:NEXT:GOTO 10"


@pytest.fixture
def impatient(monkeypatch):
    """Whatever is seen running is hot."""
    monkeypatch.setattr(tier, "_HEAT", 0)
    monkeypatch.setattr(tier, "_BEFORE_LOADING", 0)


def compilers(run):
    regions = run.session.tier._regions
    return [worker._process for worker, _ in regions._jobs.values()] if regions else []


def settle(run):
    """Run until the compiler's process has ended, and a little more."""
    run.advance(5000)
    run.advance(5000)
    for process in compilers(run):
        process.wait()
    run.advance(5000)
    run.advance(5000)


def matches_the_tree_walker(run, source=ENDLESS):
    tree = Run(source, "tree")
    tree.advance(run.machine.control.executed)
    return tree.state() == run.state()


def test_a_hot_loop_is_compiled_in_the_background(impatient):
    run = Run(ENDLESS, "auto")
    settle(run)
    assert run.session.tier.executed > 4900
    assert matches_the_tree_walker(run)


def test_a_draft_runs_until_the_best_code_replaces_it(impatient):
    run = Run(ENDLESS, "auto")
    run.advance(5000)
    (process,) = compilers(run)
    process.wait()
    regions, functions = run.session.tier._regions, []
    for _ in range(2):
        regions.collect()
        (region,) = regions.regions
        functions.append(region._function)
        before = regions.executed
        run.machine.run(5000)
        assert regions.executed - before > 4900
    assert functions[0] is not functions[1] and not regions.is_compiling
    assert matches_the_tree_walker(run)


def test_without_a_second_process_it_is_compiled_here(impatient, monkeypatch):
    monkeypatch.setattr(sys, "executable", "")
    run = Run(ENDLESS, "auto")
    settle(run)
    assert run.session.tier.executed > 4900


def test_closing_ends_the_compiler(impatient):
    run = Run(ENDLESS, "auto")
    run.advance(5000)
    (process,) = compilers(run)
    run.session.close()
    assert process.poll() is not None


def test_a_paced_program_is_not_compiled(impatient):
    class Paced(Bounded):
        is_paced = True

    run = Run(ENDLESS, "auto", Paced())
    settle(run)
    assert run.session.tier._regions is None


def test_statements_that_run_once_are_not_hot(impatient):
    run = Run("\n".join(f"A=A+{n}" for n in range(300)), "auto")
    while run.session.running:
        run.advance(20)
    assert run.session.tier._regions is None


def test_a_compiler_that_fails_says_why(impatient, monkeypatch):
    monkeypatch.setattr(RegionUnit, "text", lambda unit: "nonsense")
    host = Bounded()
    run = Run(ENDLESS, "auto", host)
    settle(run)
    assert "nonsense" in host.notices[0] and "nonsense" in str(run.session.tier.obstacle)
    assert matches_the_tree_walker(run)


def test_a_failure_of_the_compiler_is_told_without_its_traceback(impatient, monkeypatch, tmp_path):
    (tmp_path / "faulty.py").write_text("import queue\nraise queue.Full('of faults')")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(Worker, "give", lambda w, _, give=Worker.give: give(w, Job("", ["faulty"])))
    run = Run(ENDLESS, "auto")
    settle(run)
    assert str(run.session.tier.obstacle) == "queue.Full: of faults"


def test_a_hot_error_handler_is_compiled_with_its_loop(impatient):
    source = (
        "ON ERROR GOTO 40:DIM A(9)\nFOR I=0 TO 10:A(I)=1:N=N+1:NEXT\nGOTO 20\nE=E+1:RESUME NEXT"
    )
    run = Run(source, "auto")
    settle(run)
    before = run.session.tier.executed
    run.advance(10_000)
    assert run.session.tier.executed - before > 9_900 and matches_the_tree_walker(run, source)


@pytest.mark.parametrize("engine", ["auto", "native"])
@pytest.mark.parametrize("trouble", ["no llvmlite", "no executable memory"])
def test_the_tree_walker_can_run_alone(impatient, monkeypatch, engine, trouble):
    def forbid():
        raise PermissionError("executable memory is forbidden")

    if trouble == "no llvmlite":
        monkeypatch.setattr(compiled, "find_spec", lambda name: None)
    else:
        monkeypatch.setattr(backend.llvm(), "check_jit_execution", forbid)
    host = Bounded()
    run = Run(ENDLESS, engine, host)
    settle(run)
    assert run.session.tier.obstacle and not run.session.tier.executed
    assert len(host.notices) == (engine == "native")
    assert matches_the_tree_walker(run)


def test_a_spoiled_cache_is_replaced(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    versions = iter([b"first", b"second"])

    def load():
        return unit_cache.fetch("unit", str(tmp_path), lambda: next(versions))

    assert load() == load() == b"first"
    (path,) = tmp_path.glob("gwbasic/native-*/unit")
    path.write_bytes(path.read_bytes()[:-1])
    assert load() == b"second"


def test_a_breakpoint_stops_a_native_loop():
    run = Run("10 FOR I=1 TO 1000\n20 S=S+I\n30 NEXT", "native")
    run.advance(201)

    def wrap(pc, step):
        def halt():
            raise stops.Halt(stops.StopReason.BREAKPOINT)

        return halt if pc == 3 else step

    run.machine.code.wrappers.append(wrap)
    run.machine.code.rewrap()
    assert run.advance(500) is stops.StopReason.BREAKPOINT
    assert run.machine.control.executed == 202 and run.session.tier.executed >= 200
    assert run.machine.variables.scalar("S").value == 101 * 102 / 2


def test_the_debugger_steps_back_through_a_native_loop():
    d = Debugged("10 FOR I=1 TO 90000\n20 S=S+2\n30 NEXT\n40 PRINT S", engine="native")
    d("break 40", "continue")
    assert d.session.tier.executed > 179_000
    assert d.lines("back", 3) == [30, 20, 30]
    assert d("print I;S") == "89999  179998"
    d("continue", "continue")
    assert d.output == " 180000 \n"


def test_native_readings_of_the_host_are_replayed():
    source = """
        10 ON KEY(1) GOSUB 50:KEY(1) ON:T=TIMER
        20 N#=N#+1:S#=S#+TIMER+LEN(INKEY$):IF ABS(TIMER-T)<.1 OR N#<99 THEN 20
        30 PRINT
        40 END
        50 RETURN
        """
    d = Debugged(source, engine="native", clock=None)
    d.machine.devices.keyboard.free_looks = 50
    d("break 30", "continue")
    first = d("print N#;S#")
    assert d.session.tier.executed > 50
    for _ in range(9):
        d("back")
    assert d("print N#;S#") != first
    d("continue")
    assert d("print N#;S#") == first


def test_a_snapshot_is_restored_under_a_native_loop():
    source = "10 DIM A(9)\n20 FOR I=0 TO 9:A(I)=A(I)+RND:GOSUB 30:NEXT:GOTO 20\n30 N=N+1:RETURN"
    run = Run(source, "native")
    run.advance(333)
    snapshot = run.machine.save()
    run.advance(1000)
    run.machine.restore(snapshot)
    run.advance(500)
    assert matches_the_tree_walker(run, source)


def test_the_api_sees_and_sets_true_values(impatient, monkeypatch):
    monkeypatch.setattr(sys, "executable", "")
    interpreter = Interpreter("10 WHILE N>=0:N=N+1:WEND\n20 PRINT N")
    assert interpreter.run(max_statements=200_001) is Stop.PAUSED
    assert interpreter._session.tier.executed > 0
    assert interpreter["N"] == 100_000
    interpreter["N"] = -5
    assert interpreter.run() is Stop.ENDED
    assert interpreter.output == "-4 \n"


def test_life_is_the_same_on_both_engines():
    runs = [Run((PROGRAMS / "LIFE.BAS").read_bytes(), engine) for engine in ("tree", "native")]
    for run in runs:
        run.session.type("1{Enter}90{Enter}")
        run.advance(60_000)
    assert runs[0].state() == runs[1].state()
    assert runs[1].session.tier.executed > 59_000


def command(tmp_path, source, *options):
    (tmp_path / "T.BAS").write_text(source)
    return [sys.executable, *options, "-m", "gwbasic", "T.BAS", "--display", "none"]


def test_a_short_program_loads_no_more_of_the_tier(tmp_path):
    arguments = command(tmp_path, "10 FOR I=1 TO 100:NEXT", "-X", "importtime")
    imports = subprocess.run(arguments, cwd=tmp_path, capture_output=True, text=True).stderr
    assert "gwbasic.native.tier" in imports
    assert "llvmlite" not in imports and "native.region" not in imports


def test_the_timeout_stops_a_native_loop(tmp_path):
    arguments = [*command(tmp_path, "10 GOTO 10"), "--engine", "native", "--timeout", "1"]
    assert subprocess.run(arguments, cwd=tmp_path, capture_output=True).returncode == 124


@pytest.mark.skipif(os.name == "nt", reason="signals")
def test_an_interrupt_stops_a_native_loop(tmp_path):
    arguments = [*command(tmp_path, '10 PRINT "in"\n20 GOTO 20'), "--engine", "native"]
    with subprocess.Popen(arguments, cwd=tmp_path, stdout=subprocess.PIPE) as child:
        assert child.stdout.readline() == b"in\n"
        child.send_signal(signal.SIGINT)
        assert child.wait() == 130
