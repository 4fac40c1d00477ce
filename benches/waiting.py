"""Prints two ratios of time on the clock: what a second job gains, and how long commands take to
start. Nothing else should be running.
"""

import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import lanista
from timing import arguments
from workloads import matches_in, playouts

RUN_SECONDS = 0.6


def seconds(work: Callable[[], object]) -> float:
    began = time.perf_counter()
    work()
    return time.perf_counter() - began


def row(label: str, one: Callable[[], object], other: Callable[[], object], pairs: int) -> None:
    ratios = [seconds(one) / seconds(other) for _ in range(max(pairs, 2))]
    low, ratio, high = statistics.quantiles(ratios)
    print(f"{label:<40}{ratio:>6.2f}x  {low:.2f} to {high:.2f}", flush=True)


def command(*words: str | Path) -> Callable[[], object]:
    return partial(subprocess.run, words, check=True, capture_output=True)


def main() -> None:
    given = arguments(__doc__, pairs=9)
    print(f"{'one job over two, under greedy':<40}{'ratio':>7}  quartiles")
    for name in given.games:
        game = lanista.load(name)
        matches = max(matches_in(RUN_SECONDS, game, "greedy"), 2)
        one, two = (playouts(game, "greedy", matches, jobs) for jobs in (1, 2))
        row(name, one, two, given.pairs)

    print(f"{'over importing typer and rich.console':<40}{'ratio':>7}  quartiles")
    imports = command(sys.executable, "-c", "import typer, rich.console")
    program = Path(sys.executable).with_name("lanista")
    for words in [["--help"], *(["simulate", name, "-n", "1"] for name in given.games)]:
        row(" ".join(["lanista", *words]), command(program, *words), imports, given.pairs)


if __name__ == "__main__":
    main()
