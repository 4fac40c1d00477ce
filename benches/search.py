"""Prints the speed of `mcts` on one core, beside OpenSpiel's C++ MCTS on breakthrough.

Each side searches the same number of positions, spread evenly over whole matches.
"""

import random
import time
from importlib.metadata import version

import pyspiel

import lanista
from timing import Table, Work, arguments
from workloads import BUDGET, evenly, searches, views

POSITIONS = 24
MATCHES = 2


def yardstick() -> Work:
    game, rng, states = pyspiel.load_game("breakthrough"), random.Random(1), []
    for _ in range(MATCHES):
        state = game.new_initial_state()
        while not state.is_terminal():
            states.append(state.clone())
            state.apply_action(rng.choice(state.legal_actions()))
    evaluator = pyspiel.RandomRolloutEvaluator(1, 1)
    bot = pyspiel.MCTSBot(game, evaluator, 2.0, BUDGET, 1000, False, 1, False)
    chosen = evenly(states, POSITIONS)
    return lambda: (0, sum(bot.mcts_search(state).explore_count for state in chosen))


def matches_a_second(game: lanista.Game) -> float:
    began = time.process_time()
    lanista.simulate(game, [f"mcts:{BUDGET}"], MATCHES, 1, jobs=1)
    return MATCHES / (time.process_time() - began)


def main() -> None:
    given = arguments(__doc__, pairs=5)
    table = Table("agents", yardstick(), given.pairs, "simulations")
    for name in given.games:
        game = lanista.load(name)
        table.row(name, "mcts", searches(views(game, POSITIONS)), matches_a_second(game))
    table.peer_row("mcts")
    print(f"The yardstick is breakthrough in OpenSpiel {version('open_spiel')}: a different game.")


if __name__ == "__main__":
    main()
