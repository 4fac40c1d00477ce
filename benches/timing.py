"""Times our work beside a peer's. A machine's speed drifts, so short slices of each alternate, and
a ratio is the median over pairs of neighbouring slices.
"""

import argparse
import statistics
import time
from collections.abc import Callable

import lanista

SLICE_SECONDS = 0.2

Work = Callable[[], tuple[float, float]]
"""Plays for a while, and returns how many matches it finished and how many decisions it made, or
how many simulations it ran.
"""


def arguments(description: str, pairs: int = 15) -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("games", nargs="*", default=lanista.games())
    parser.add_argument(
        "--pairs", type=int, default=pairs, help="slices of each side, for each row"
    )
    return parser.parse_args()


def rates(work: Work) -> tuple[float, float]:
    """Matches and decisions a second of this process's CPU time, over one slice."""
    matches = decisions = 0.0
    began = time.process_time()
    while (spent := time.process_time() - began) < SLICE_SECONDS:
        done = work()
        matches, decisions = matches + done[0], decisions + done[1]
    return matches / spent, decisions / spent


class Table:
    """Prints a row for each of our works, with its ratio to one peer, and last the peer's own."""

    def __init__(self, column: str, peer: Work, pairs: int, unit: str = "decisions") -> None:
        self._peer, self._pairs = peer, max(pairs, 2)
        self._peer_rates: list[tuple[float, float]] = []
        print(f"{'game':<16}{column:<8}{'matches/s':>11}{unit + '/s':>15}{'ratio':>8}  quartiles")

    def row(self, game: str, label: str, work: Work, matches: float | None = None) -> None:
        """`matches` is the rate to show, for work that finishes none."""
        pairs = [(rates(work), rates(self._peer)) for _ in range(self._pairs)]
        self._peer_rates += [theirs for _, theirs in pairs]
        low, ratio, high = statistics.quantiles(ours[1] / theirs[1] for ours, theirs in pairs)
        slices = [(matches or ours[0], ours[1]) for ours, _ in pairs]
        print(f"{_cells(game, label, slices, ratio)}  {low:.2f} to {high:.2f}", flush=True)

    def peer_row(self, label: str) -> None:
        print(_cells("yardstick", label, self._peer_rates, 1))


def _cells(game: str, label: str, slices: list[tuple[float, float]], ratio: float) -> str:
    matches, decisions = map(statistics.median, zip(*slices, strict=True))
    shown = f"{matches:,.{0 if matches >= 10 else 2}f}" if matches else ""
    return f"{game:<16}{label:<8}{shown:>11}{decisions:>15,.0f}{ratio:>7.2f}x"
