"""Prints the speed of random play driven from Python, on one core, beside OpenSpiel's.

The first table is the plain loop of `legal_actions` and `play`. The second is the vector
environment, beside OpenSpiel's loop with an observation and a mask at each decision. Both sides'
times include choosing the actions.
"""

import itertools
import random
from importlib.metadata import version

import numpy as np
import pyspiel

import lanista
from timing import Table, Work, arguments

ROWS = 256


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


def loop(game: lanista.Game) -> Work:
    seeds, choice = itertools.count(), random.Random(1).choice

    def work() -> tuple[float, float]:
        match = game.new_match(next(seeds))
        while not match.over:
            match.play(choice(match.legal_actions()))
        return 1, match.decisions

    return work


def vector(game: lanista.Game) -> Work:
    env, rng = lanista.rl.VectorEnv(game, ROWS, jobs=1), np.random.default_rng(1)
    step = env.reset(seed=1)
    row_starts = np.arange(ROWS + 1) * step.masks.shape[1]

    def work() -> tuple[float, float]:
        nonlocal step
        legal = np.flatnonzero(step.masks)
        bounds = np.searchsorted(legal, row_starts)
        step = env.step(legal[rng.integers(bounds[:-1], bounds[1:])] - row_starts[:-1])
        return len(step.final_observations), ROWS

    # All rows start together, so the first steps are all of the opening.
    finished = 0.0
    while finished < ROWS / 2:
        finished += work()[0]
    return work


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
