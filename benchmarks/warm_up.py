"""What the native tier costs or saves in whole runs that take the tree-walker so many seconds.

Each figure is the time with `--engine auto` over the time with `--engine tree`, best of several.
"""

import argparse

from timing import chosen, gwbasic, round_time, timed


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", help="the programs to time (default: all)")
    parser.add_argument(
        "--seconds", type=float, nargs="+", default=[0.1, 0.2, 0.4, 0.5, 0.6, 1, 3, 10]
    )
    parser.add_argument("--best-of", type=int, default=5, help="for runs of up to a second")
    options = parser.parse_args()
    programs = chosen(parser, options.names)
    print(f"{'seconds':12}" + "".join(f"{seconds:>8g}" for seconds in options.seconds))
    for program in programs:
        each, _ = round_time(gwbasic("tree"), program, 1)
        print(f"{program.stem:12}", end="")
        for seconds in options.seconds:
            rounds = max(1, round(seconds / each))
            pairs = [
                [timed(gwbasic(engine), program, rounds)[0] for engine in ("auto", "tree")]
                for _ in range(max(1, options.best_of) if seconds <= 1 else 1)
            ]
            auto, tree = map(min, zip(*pairs, strict=True))
            print(f"{auto / tree:8.2f}", end="", flush=True)
        print()


if __name__ == "__main__":
    main()
