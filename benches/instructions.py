"""Counts the instructions that each kind of work takes, and compares them with the saved counts.

Counts repeat closely however busy the machine is. They do depend on the compiler, the Python and
the build's flags, so to judge a change, run this with --save before making it.
It exits 1 if any count has risen by more than 2%. It needs valgrind.
"""

import argparse
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import lanista
from timing import Work
from workloads import loop, playouts, searches, vector, views

SAVED = Path(__file__).with_suffix(".json")
TOLERANCE = 0.02
DECISIONS = {"random": 60_000, "greedy": 6_000}
MARKER = "getppid"
"""Nothing else calls this function of the C library, so valgrind can cut its count there."""
ENVIRONMENT = {
    "PYTHONHASHSEED": "0",
    "OPENBLAS_NUM_THREADS": "1",
    # valgrind would count a string instruction once for each byte.
    "GLIBC_TUNABLES": "glibc.cpu.x86_rep_movsb_threshold=0x7fffffff"
    ":glibc.cpu.x86_rep_stosb_threshold=0x7fffffff",
}


def repeated(work: Work, least: int) -> Work:
    def again() -> tuple[float, float]:
        done = 0.0
        while done < least:
            done += work()[1]
        return 0, done

    return again


def works(game: lanista.Game) -> Iterator[tuple[str, Work]]:
    for agent, decisions in DECISIONS.items():
        trial = lanista.simulate(game, [agent], 2, jobs=1)
        yield agent, playouts(game, agent, max(2 * decisions // trial.decisions, 2))
    yield "mcts", searches(views(game, 4))
    yield "loop", repeated(loop(game), 5_000)
    yield "vector", repeated(vector(game, 8), 2_000)


def run_marked(name: str) -> None:
    for label, work in works(lanista.load(name)):
        os.getppid()
        done = work()[1]
        os.getppid()
        print(name, label, done)


def counted(name: str) -> dict[str, int]:
    """Each game has a process of its own, so that no other leaves its mark on the heap."""
    with tempfile.TemporaryDirectory() as folder:
        tool = ["valgrind", "-q", "--tool=callgrind", f"--dump-before={MARKER}"]
        program = [sys.executable, __file__, "--marked", name]
        words = [*tool, f"--callgrind-out-file={folder}/part", *program]
        output = subprocess.check_output(words, env=os.environ | ENVIRONMENT, text=True)
        counts = {}
        for number, line in enumerate(output.splitlines(), 1):
            key, done = line.rsplit(maxsplit=1)
            part = Path(folder, f"part.{2 * number}").read_text()
            counts[key] = round(int(re.findall(r"^totals: (\d+)", part, re.M)[0]) / float(done))
        return counts


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", default=lanista.games())
    parser.add_argument("--save", action="store_true", help="keep these counts to compare with")
    parser.add_argument("--marked", help=argparse.SUPPRESS)
    given = parser.parse_args()
    if given.marked:
        run_marked(given.marked)
        return
    if not shutil.which("valgrind"):
        sys.exit("this needs valgrind")
    saved = json.loads(SAVED.read_text())
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        counts = {key: n for part in pool.map(counted, given.games) for key, n in part.items()}
    changes = {key: count / saved[key] - 1 for key, count in counts.items() if key in saved}
    print(f"{'instructions a decision or simulation':<40}{'change':>8}")
    for key, count in counts.items():
        print(f"{key:<28}{count:>12,}" + (f"{changes[key]:>+8.1%}" if key in changes else ""))
    if given.save:
        SAVED.write_text(json.dumps(saved | counts, indent=2) + "\n")
    elif slower := [key for key, change in changes.items() if change > TOLERANCE]:
        sys.exit(f"slower by more than {TOLERANCE:.0%}: {', '.join(slower)}")


if __name__ == "__main__":
    main()
