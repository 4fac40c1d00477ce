"""Prints the speed of random play driven from Python, on one core, beside OpenSpiel's.

The first table is the plain loop of `legal_actions` and `play`. The second is the vector
environment, beside OpenSpiel's loop with an observation and a mask at each decision. Both sides'
times include choosing the actions.
"""

import random
from importlib.metadata import version

import pyspiel

import lanista
from timing import Table, Work, arguments
from workloads import loop, vector


def yardstick(with_tensors: bool) -> Work:
    game, choice = pyspiel.load_game("breakthrough"), random.Random(1).choice

    def plain() -> tuple[float, float]:
        state = game.new_initial_state()
        while not state.is_terminal():
            state.apply_action(choice(state.legal_actions()))
        return 1, state.move_number()

    def observed() -> tuple[float, float]:
        state = game.new_initial_state()
        while not state.is_terminal():
            state.observation_tensor()
            state.legal_actions_mask()
            state.apply_action(choice(state.legal_actions()))
        return 1, state.move_number()

    return observed if with_tensors else plain


def main() -> None:
    given = arguments(__doc__)
    for label, ours in [("loop", loop), ("vector", vector)]:
        table = Table("work", yardstick(with_tensors=ours is vector), given.pairs)
        for game in given.games:
            table.row(game, label, ours(lanista.load(game)))
        table.peer_row("tensors" if ours is vector else "loop")
    print(f"The yardstick is breakthrough in OpenSpiel {version('open_spiel')}, from Python.")


if __name__ == "__main__":
    main()
