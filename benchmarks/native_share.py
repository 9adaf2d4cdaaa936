"""Runs a sample of real listings with scripted keys, and shows what is not native.

For each that computes for over a second, it gives the share of statements that ran as native code
with no help from Python. With --rank it profiles instead, and lists the Python that took the time.
"""

import argparse
import cProfile
import multiprocessing
import random
import shutil
import sys
import tempfile
import time
from collections import Counter
from itertools import cycle, islice
from pathlib import Path

from gwbasic.devices.host import Host
from gwbasic.errors import EndOfInput, LoadError, Quit
from gwbasic.runtime.stops import StopReason
from gwbasic.session.session import Session

KEYS = ["1{Enter}", "Y{Enter}", "5{Enter}", " ", "100{Enter}", "N{Enter}", "2{Enter}", "3,4{Enter}"]
MOST_ANSWERS = 40
SLICE = 10_000


class Player(Host):
    def __init__(self):
        self.session = None
        #: The seconds of slices that have left the variables as they never were before.
        #: The others only wait, as a loop does that polls the mouse.
        self.computed = 0.0
        self.answers = islice(cycle(KEYS), MOST_ANSWERS)

    def wait_for_key(self):
        if (answer := next(self.answers, None)) is None:
            raise EndOfInput
        self.session.type(answer)

    def idle(self):
        """As the command does for looks that come quickly."""
        self.session.machine.devices.keyboard.free_looks = 99


def values(session):
    return hash(tuple(variable.value for variable in session.machine.variables.scalars.values()))


def play(session, player, seconds):
    began, seen = time.process_time(), set()
    while session.running and (start := time.process_time()) - began < seconds:
        seen.add(values(session))
        stop = session.advance(SLICE * (1 + 50 * bool(session.tier.executed)))
        if session.machine.devices.clock.due:  # It waits for its music.
            pass
        elif values(session) not in seen:
            player.computed += time.process_time() - start
        elif stop is StopReason.PAUSED:
            player.wait_for_key()
        if stop is StopReason.WAITING:
            session.wait()


def outside(profile):
    """The seconds in each function that the machine's loop or native code calls."""
    seconds = Counter()
    for entry in profile.getstats():
        name = getattr(entry.code, "co_qualname", entry.code)
        if name in ("Machine._run", "<built-in method native>"):
            for call in entry.calls or ():
                if hasattr(code := call.code, "co_qualname"):
                    seconds[f"{Path(code.co_filename).stem}: {code.co_qualname}"] += call.totaltime
    return seconds


def measure(job):
    path, seconds, rank = job
    if rank:
        sys.executable = ""  # With no second process, the program waits for the compiler.
    player, profile = Player(), cProfile.Profile()
    with tempfile.TemporaryDirectory() as folder:
        copy = Path(shutil.copy(path, folder))
        session = player.session = Session(player, folder=Path(folder))
        try:
            session.load(copy)
            session.start()
            play(session, player, seconds)
            if rank and session.running:
                profile.runcall(play, session, player, seconds / 4)
        except LoadError:
            return None
        except (EndOfInput, Quit):
            pass
        finally:
            session.close()
    share = session.tier.executed / max(session.machine.control.executed, 1)
    return path, player.computed, share, outside(profile), session.tier.obstacle


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="such as a copy of robhagemans/hoard-of-gwbasic")
    parser.add_argument("--count", type=int, default=300, help="how many listings to run")
    parser.add_argument("--seconds", type=float, default=4, help="the longest that each may run")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--rank", action="store_true")
    options = parser.parse_args()
    paths = sorted(p for p in options.folder.rglob("*") if p.suffix.lower() in (".bas", ".asc"))
    random.Random(options.seed).shuffle(paths)
    jobs = ((path, options.seconds, options.rank) for path in paths if path.is_file())
    shares, ranking = [], Counter()
    with multiprocessing.Pool(1, maxtasksperchild=1) as pool:
        results = filter(None, (pool.apply(measure, [job]) for job in jobs))
        for path, computed, share, seconds, obstacle in islice(results, options.count):
            if computed > 1 or obstacle:
                shares.append(share)
                ranking += seconds
                worst = [f"{name} {time:.2f}" for name, time in seconds.most_common(2)]
                name = path.relative_to(options.folder)
                print(f"{share:6.1%} {computed:4.1f} s  {name}", obstacle or "", *worst, flush=True)
    good = sum(share >= 0.9 for share in shares)
    print(f"{good} of the {len(shares)} that compute for over a second are 90% native")
    for name, seconds in ranking.most_common(25):
        print(f"{seconds:6.2f} s  {name}")


if __name__ == "__main__":
    main()
