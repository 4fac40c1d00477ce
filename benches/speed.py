"""Prints each game's speed on one core, and its ratio to a yardstick timed in the same run.

The yardstick is OpenSpiel's C++ random playouts of breakthrough. A machine's speed drifts, so
short slices of each alternate, and the ratio is the median over pairs of neighbouring slices.
"""

import argparse
import itertools
import random
import statistics
import time
from collections.abc import Callable
from importlib.metadata import version

import pyspiel

import lanista

SLICE_SECONDS = 0.2
ROLLOUTS = 50

Work = Callable[[], tuple[float, float]]
"""Plays some matches, and returns how many, and how many decisions they had."""


def yardstick() -> Work:
    game, rng = pyspiel.load_game("breakthrough"), random.Random(1)

    def length() -> int:
        state = game.new_initial_state()
        while actions := state.legal_actions():
            state.apply_action(rng.choice(actions))
        return int(state.move_number())

    decisions = statistics.fmean(length() for _ in range(2000))
    # A search of one simulation is nothing but its rollouts, which run wholly in C++.
    evaluator = pyspiel.RandomRolloutEvaluator(ROLLOUTS, 1)
    bot = pyspiel.MCTSBot(game, evaluator, 2.0, 1, 1000, False, 1, False)

    def work() -> tuple[float, float]:
        bot.mcts_search(game.new_initial_state())
        return ROLLOUTS, ROLLOUTS * decisions

    return work


def playouts(game: lanista.Game, agent: str) -> Work:
    trial = lanista.simulate(game, [agent], 100, jobs=1)
    matches, seeds = (
        max(int(trial.matches / trial.seconds * SLICE_SECONDS / 4), 1),
        itertools.count(),
    )

    def work() -> tuple[float, float]:
        summary = lanista.simulate(game, [agent], matches, next(seeds), jobs=1)
        return summary.matches, summary.decisions

    return work


def rates(work: Work) -> tuple[float, float]:
    """Matches and decisions a second of this process's CPU time, over one slice."""
    matches = decisions = 0.0
    began = time.process_time()
    while (spent := time.process_time() - began) < SLICE_SECONDS:
        done = work()
        matches, decisions = matches + done[0], decisions + done[1]
    return matches / spent, decisions / spent


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", default=lanista.games())
    parser.add_argument("--pairs", type=int, default=15, help="slices of each side, for each row")
    arguments = parser.parse_args()

    peer, peer_rates = yardstick(), []
    print(f"{'game':<16}{'agents':<8}{'matches/s':>11}{'decisions/s':>13}{'ratio':>8}  quartiles")
    for game, agent in itertools.product(arguments.games, ["random", "greedy"]):
        work = playouts(lanista.load(game), agent)
        pairs = [(rates(work), rates(peer)) for _ in range(max(arguments.pairs, 2))]
        peer_rates += [theirs for _, theirs in pairs]
        matches, decisions = (statistics.median(ours[at] for ours, _ in pairs) for at in (0, 1))
        low, ratio, high = statistics.quantiles(ours[1] / theirs[1] for ours, theirs in pairs)
        print(
            f"{game:<16}{agent:<8}{matches:>11,.0f}{decisions:>13,.0f}{ratio:>7.2f}x"
            f"  {low:.2f} to {high:.2f}"
        )
    matches, decisions = map(statistics.median, zip(*peer_rates, strict=True))
    print(f"{'yardstick':<16}{'random':<8}{matches:>11,.0f}{decisions:>13,.0f}{1:>7.2f}x")
    print(f"The yardstick is breakthrough in OpenSpiel {version('open_spiel')}: a different game.")


if __name__ == "__main__":
    main()
