"""Prints each game's speed on one core, and its ratio to a yardstick timed in the same run.

The yardstick is OpenSpiel's C++ random playouts of breakthrough.
"""

import itertools
import random
import statistics
from importlib.metadata import version

import pyspiel

import lanista
from timing import SLICE_SECONDS, Table, Work, arguments
from workloads import matches_in, playouts

ROLLOUTS = 50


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


def sliced(game: lanista.Game, agent: str) -> Work:
    return playouts(game, agent, max(matches_in(SLICE_SECONDS / 4, game, agent), 1))


def main() -> None:
    given = arguments(__doc__)
    table = Table("agents", yardstick(), given.pairs)
    for game, agent in itertools.product(given.games, ["random", "greedy"]):
        table.row(game, agent, sliced(lanista.load(game), agent))
    table.peer_row("random")
    print(f"The yardstick is breakthrough in OpenSpiel {version('open_spiel')}: a different game.")


if __name__ == "__main__":
    main()
