"""Runs one of the listings in programs/ for a number of rounds, and times the whole process.

Each listing starts with `1 ROUNDS=1`, and writes a result that the rounds do not change.
"""

import subprocess
import sys
import tempfile
import threading
import time
from pathlib import Path

PROGRAMS = sorted((Path(__file__).parent / "programs").glob("*.BAS"))
LONGEST = 90


def gwbasic(engine):
    options = ["--display", "none", "--speed", "max", "--engine", engine]
    return [sys.executable, "-m", "gwbasic", "RUN.BAS", *options]


def chosen(parser, names):
    known = {path.stem: path for path in PROGRAMS}
    if unknown := [name for name in names if name.upper() not in known]:
        parser.error(f"there is no program {unknown[0]}; choose from {', '.join(known)}")
    return [known[name.upper()] for name in names] or PROGRAMS


def timed(command, program, rounds):
    """The seconds, and the words of the result; none if the run failed."""
    with tempfile.TemporaryDirectory() as folder:
        text = program.read_text().replace("ROUNDS=1\n", f"ROUNDS={rounds}\n", 1)
        Path(folder, "RUN.BAS").write_text(text, newline="\r\n")
        nowhere = subprocess.DEVNULL
        began = time.perf_counter()
        # The input stays open, since some interpreters stop when it ends.
        with subprocess.Popen(
            command, cwd=folder, stdin=subprocess.PIPE, stdout=nowhere, stderr=nowhere
        ) as process:
            alarm = threading.Timer(LONGEST, process.kill)
            alarm.start()
            process.wait()
            alarm.cancel()
        seconds = time.perf_counter() - began
        result = Path(folder, "RESULT.TXT")
        return seconds, result.read_bytes().strip(b"\x1a").split() if result.exists() else []


def round_time(command, program, span):
    """The seconds of one round, start-up aside, and the result. None if there is no result."""
    start_up = min(timed(command, program, 0)[0] for _ in range(2))
    rounds = 1
    while True:
        seconds, result = timed(command, program, rounds)
        if not result:
            return None
        if seconds - start_up >= span:
            return (seconds - start_up) / rounds, result
        rounds *= 2 if seconds - start_up > span / 2 else 4
