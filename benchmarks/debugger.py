"""What the debugger costs: python benchmarks/debugger.py [--rounds N] [--engine ENGINE]

Each figure is the least processor time of several rounds, in which the ways of running take turns.
"""

import argparse
import os
import tempfile
import time
import tracemalloc
from pathlib import Path

from gwbasic.debug import goals
from gwbasic.debug.background_history import BackgroundHistory
from gwbasic.debug.engine import Debugger
from gwbasic.debug.timeline import Timeline
from gwbasic.frontends.displays import open_view
from gwbasic.frontends.frontend import Frontend
from gwbasic.frontends.pacing import MAX
from gwbasic.frontends.stopper import Stopper

LIFE = (Path(__file__).parent.parent / "programs" / "LIFE.BAS").read_bytes()
#: Each listing, its keys, and a line in its inner loop.
PROGRAMS = {
    "life": (LIFE, "2{Enter}A{Space}S{Space}S{Space}{Esc}{Idle 150}{Esc}", 270),
    "arithmetic": (b"10 FOR I=1 TO 600000\n20 X=X+I/3\n30 NEXT", "", 20),
    "polling": (b"10 FOR I=1 TO 100000\n20 A$=INKEY$:T=TIMER\n30 NEXT", "", 20),
    "printing": (b'10 FOR I=1 TO 50000\n20 PRINT I;"x"\n30 NEXT', "", 20),
    "drawing": (
        b"10 SCREEN 9:FOR I=1 TO 20000\n20 LINE(RND*640,RND*350)-STEP(30,20),I AND 15\n30 NEXT",
        "",
        20,
    ),
    "file": (b'10 OPEN "O",1,"OUT":FOR I=1 TO 100000\n20 PRINT #1,I\n30 NEXT:CLOSE', "", 20),
}


def started(source, keys, folder, engine, window=False):
    frontend = Frontend(Stopper(), folder=folder, engine=engine)
    session = frontend.session
    if window:
        open_view(frontend, "window", MAX)
    else:
        session.machine.devices.console.echo = bytearray().extend
    session.interactive = False
    session.load_bytes(source, "BENCH.BAS")
    session.type(keys)
    session.start()
    return session


def plain(session, line):
    session.drive()


def background(session, line):
    BackgroundHistory(session).drive()


def history(session, line):
    Debugger(Timeline(session)).forward()


def condition(session, line):
    debugger = Debugger(Timeline(session))
    debugger.set_breakpoint(line, "NEVER=1")
    debugger.forward()


def watch(session, line):
    debugger = Debugger(Timeline(session))
    debugger.watches.append(debugger.make_watch("NEVER"))
    debugger.forward()


def timed(action, *arguments):
    began = time.process_time()
    action(*arguments)
    return time.process_time() - began


def compare(ways, folder, engine, rounds, window=False):
    print(
        f"{'window' if window else 'no display':12}{'plain, s':>10}"
        + "".join(f"{way.__name__:>11}" for way in ways[1:])
    )
    for name, (source, keys, line) in PROGRAMS.items():
        times = [
            [timed(way, started(source, keys, folder, engine, window), line) for way in ways]
            for _ in range(rounds)
        ]
        base, *others = map(min, zip(*times, strict=True))
        print(f"{name:12}{base:10.3f}" + "".join(f"{other / base:10.2f}x" for other in others))


def go_back(folder, engine):
    source, keys, _ = PROGRAMS["life"]
    debugger = Debugger(Timeline(started(source, keys, folder, engine)))
    debugger.forward()
    timeline = debugger.timeline
    print(f"life: {timeline.now:,} statements of history in {timeline.history.size / 2**20:.1f} MB")
    steps = [timed(debugger.backward, goals.AnyLine(debugger.machine)) for _ in range(50)]
    print(f"a step back: {1000 * sum(steps) / 50:.1f} ms, and {1000 * max(steps):.0f} ms at worst")
    whole = timed(debugger.last_change, debugger.make_watch("D"))
    print(f"a search back through all of it: {whole:.1f} s")


def fill(folder):
    """Check the history's own account of its size against Python's."""
    source = b"10 SCREEN 9:DIM A(9000)\n20 FOR I=1 TO 3000:PSET(I/5,9):FOR J%=1 TO 500:NEXT:NEXT"
    timeline = Timeline(started(source, "", folder, "tree"))
    debugger = Debugger(timeline)
    timeline.interval, timeline.session.host.slice_size = 0, lambda: 2000
    tracemalloc.start()
    debugger.forward()
    history, held = timeline.history, tracemalloc.get_traced_memory()[0]
    print(
        f"a full history: {history.size / 2**20:.0f} MB counted, {held / 2**20:.0f} MB held, "
        f"{timeline.now - history.floor:,} statements in reach"
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--engine", choices=("tree", "auto", "native"), default="tree")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        setting = Path(scratch), options.engine, options.rounds
        compare((plain, history, condition, watch), *setting)
        os.environ["SDL_VIDEODRIVER"] = "dummy"
        compare((plain, background), *setting, window=True)
        go_back(Path(scratch), options.engine)
        fill(Path(scratch))


if __name__ == "__main__":
    main()
