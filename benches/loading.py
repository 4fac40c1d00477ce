"""Prints how the time and memory of loading grow from 300 cards to 3,000, in each format.

The cards are copies of the starter pack's, of every kind that a match can leave unused, and are
laid over it. Each load runs in a fresh process, which has loaded one such card before.
"""

import argparse
import itertools
import multiprocessing
import resource
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import tomli_w

import lanista

SIZES = (1, 300, 3000)
ALL_IN_USE = ("discipline", "whim", "edict", "demand", "condition", "face", "style")
"""A default setup offers every card of these kinds, or they cannot stand twice."""


def write(game: str, size: int, folder: Path) -> dict[str, Path]:
    starter = lanista.load(game)._spec.data["cards"]
    kinds = (kind for kind in starter if kind not in ALL_IN_USE)
    cards = itertools.cycle([(kind, card) for kind in kinds for card in starter[kind].values()])
    copies: dict[str, dict[str, object]] = {}
    for number, (kind, card) in zip(range(size), cards, strict=False):
        copies.setdefault(kind, {})[f"copy-{number}"] = card | {"name": f"Copy {number}"}
    (source := folder / f"{size}.toml").write_text(tomli_w.dumps(copies), encoding="utf-8")
    loaded = lanista.load(game, content=source)
    paths = {
        "xlsx": folder / f"{size}.xlsx",
        "csv": folder / f"{size}-csv",
        "toml": folder / str(size),
    }
    for format, path in paths.items():
        loaded.export(path, format=format)
    return paths


def cost(game: str, first: Path, path: Path) -> tuple[float, float]:
    """Seconds of CPU, the least of three, and the growth of peak memory in MB."""
    lanista.load(game, content=first)
    before, times = _peak(), []
    for _ in range(3):
        began = time.process_time()
        lanista.load(game, content=path)
        times.append(time.process_time() - began)
    return min(times), _peak() - before


def _peak() -> float:
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", default=lanista.games())
    print(f"{'game':<17}{'format':<7}{'300 cards':>17}{'3,000 cards':>19}   time   memory")
    # A process that is forked from a small server does not inherit this one's peak.
    context = multiprocessing.get_context("forkserver")
    with ProcessPoolExecutor(1, context, max_tasks_per_child=1) as pool:
        pool.submit(_peak).result()
        for game in parser.parse_args().games:
            with tempfile.TemporaryDirectory() as folder:
                one, *others = (write(game, size, Path(folder)) for size in SIZES)
                for format in one:
                    few, many = (
                        pool.submit(cost, game, one[format], it[format]).result() for it in others
                    )
                    both = "".join(
                        f"{seconds:>9.2f} s{megabytes:>5.0f} MB"
                        for seconds, megabytes in (few, many)
                    )
                    ratios = f"{many[0] / few[0]:>6.1f}x{many[1] / max(few[1], 0.1):>7.1f}x"
                    print(f"{game:<17}{format:<5}{both}{ratios}", flush=True)


if __name__ == "__main__":
    main()
