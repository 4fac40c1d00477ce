"""Fits the weights of a game's `standing.rs`, by which a search judges an unfinished match.

It is a logistic regression of who won on how things stood as turns began, in matches of `greedy`
with some blunders, half of them on the default setup. Each weight keeps the sign that it has: a
search would exploit one that chance had turned round. Give a new one 1 or -1.
"""

import argparse
import random

import numpy as np
from numpy.typing import NDArray

import lanista

BLUNDER_RATE = 1 / 12
KEPT = 1 / 3
"""Of a match's turns, since those that follow each other are much alike."""
RIDGE = 20
DOUBLING = 65_536 / np.log(2)

Array = NDArray[np.float64]


def examples(game: lanista.Game, seed: int) -> list[list[float]]:
    """For some turns of one match, seat 0's points and then its lead in each amount."""
    rng, greedy, match = (
        random.Random(seed),
        lanista.make_agent("greedy", seed),
        game.new_match(seed),
    )
    blunders_until, turn, leads = rng.randrange(400), 0, []
    while (seat := match.seat) is not None:
        view, actions = match.view(seat), match.legal_actions()
        if turn != (turn := view._view.turn()) and rng.random() < KEPT:
            own, other = (match.view(it)._view.weigh() for it in (0, 1))
            leads += [[one[2] - two[2] for one, two in zip(own, other, strict=True)]] * bool(own)
        blunders = match.decisions < blunders_until and rng.random() < BLUNDER_RATE
        match.play(rng.choice(actions) if blunders else greedy(view, actions))
    winners = match.result.winners if match.result else ()
    return [[float(0 in winners) if winners else 0.5, *lead] for lead in leads]


def fit(leads: Array, points: Array, signs: Array) -> Array:
    """Newton's method, a weight at a time, with each kept to its side of 0."""
    scales = np.sqrt((leads**2).mean(axis=0)).clip(1e-9) * signs
    leads, weights = leads / scales, np.zeros(len(signs))
    for _ in range(10):
        chances = 1 / (1 + np.exp(-leads @ weights))
        curvature = (leads.T * chances * (1 - chances)) @ leads + RIDGE * np.eye(len(signs))
        target = curvature @ weights + leads.T @ (points - chances) - RIDGE * weights
        for at in list(range(len(signs))) * 2000:
            step = (target[at] - curvature[at] @ weights) / curvature[at, at]
            weights[at] = max(weights[at] + step, 0)
    return np.asarray(weights / scales)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game")
    parser.add_argument("--matches", type=int, default=8000)
    arguments = parser.parse_args()
    default = lanista.load(arguments.game)
    setups = [lanista.load(arguments.game, setup=name) for name in default.setups]
    games = [game for it in setups if max(it.teams) == 1 for game in (default, it)]
    rows = [
        row for seed in range(arguments.matches) for row in examples(games[seed % len(games)], seed)
    ]
    match = default.new_match(0)
    while not (terms := match.view(0)._view.weigh()):
        match.play(match.legal_actions()[0])
    data, signs = np.array(rows), np.array([np.copysign(1, weight) for _, weight, _ in terms])
    weights = fit(data[:, 1:], data[:, 0], signs)
    chances = 1 / (1 + np.exp(-data[:, 1:] @ weights))
    print(f"{len(rows):,} turns, with a Brier score of {((chances - data[:, 0]) ** 2).mean():.3f}")
    for (name, old, _), new, lead in zip(terms, weights, data[:, 1:].T, strict=True):
        print(f"{name:<36}{old:>12,}{round(new * DOUBLING) if lead.any() else old:>12,}")


if __name__ == "__main__":
    main()
