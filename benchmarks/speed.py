"""Times the listings in programs/ on both engines, and on other interpreters if they are named.

Compiling is counted, and start-up is not. A * marks a result that is not the tree-walker's, and
a - marks none at all.
"""

import argparse
import shlex
import shutil
import statistics
import sys
from pathlib import Path

from timing import chosen, gwbasic, round_time


def peer(text):
    name, _, line = text.partition("=")
    words = shlex.split(line)
    if not words or not (program := shutil.which(words[0])):
        raise argparse.ArgumentTypeError(f"{text!r} names no command that can be found")
    return name, [str(Path(program).absolute()), *words[1:]]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", help="the programs to time (default: all)")
    parser.add_argument("--span", type=float, default=3, help="the least seconds to time each for")
    parser.add_argument(
        "--peer",
        type=peer,
        action="append",
        default=[],
        metavar="NAME=COMMAND",
        help="another interpreter: a command that runs RUN.BAS in the current folder",
    )
    options = parser.parse_args()
    programs = chosen(parser, options.names)
    commands = {"gwbasic": gwbasic("auto"), "tree": gwbasic("tree"), **dict(options.peer)}
    ratios = {name: [] for name in commands if name != "gwbasic"}
    print(f"{'ms a round':12}" + "".join(f"{name:>14}" for name in commands))
    for program in programs:
        row = {name: round_time(run, program, options.span) for name, run in commands.items()}
        if not row["tree"] or not row["gwbasic"] or row["tree"][1] != row["gwbasic"][1]:
            sys.exit(f"{program.stem}: the two engines do not give the same result")
        cells = [
            f"{1000 * cell[0]:.4g}{' ' if cell[1] == row['tree'][1] else '*'}" if cell else "- "
            for cell in row.values()
        ]
        print(f"{program.stem:12}" + "".join(f"{cell:>14}" for cell in cells), flush=True)
        for name, found in ratios.items():
            if row[name]:
                found.append(row[name][0] / row["gwbasic"][0])
    for name, found in ratios.items():
        if found:
            mean, least = statistics.geometric_mean(found), min(found)
            print(f"{mean:,.1f} times as fast as {name} (geometric mean; at least {least:,.2f})")


if __name__ == "__main__":
    main()
