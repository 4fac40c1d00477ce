"""The pieces of work that more than one benchmark measures."""

import itertools
import random
from collections.abc import Sequence
from typing import TypeVar

import numpy as np

import lanista
from timing import Work

BUDGET = 400

T = TypeVar("T")


def evenly(items: Sequence[T], count: int) -> list[T]:
    return [items[(2 * at + 1) * len(items) // (2 * count)] for at in range(count)]


def views(game: lanista.Game, count: int) -> list[lanista.View]:
    """Decisions spread evenly over two `greedy` mirror matches."""
    found, greedy = [], lanista.make_agent("greedy", seed=1)
    for seed in range(2):
        match = game.new_match(seed)
        while match.seat is not None:
            found.append(match.view(match.seat))
            match.play(greedy(found[-1], match.legal_actions()))
    return evenly(found, count)


def searches(positions: Sequence[lanista.View]) -> Work:
    return lambda: (0, sum(lanista.analyse(view, BUDGET).simulations for view in positions))


def matches_in(seconds: float, game: lanista.Game, agent: str) -> int:
    """About how many one job plays in that time."""
    trial = lanista.simulate(game, [agent], 100, jobs=1)
    return int(trial.matches / trial.seconds * seconds)


def playouts(game: lanista.Game, agent: str, matches: int, jobs: int = 1) -> Work:
    seeds = itertools.count()

    def work() -> tuple[float, float]:
        summary = lanista.simulate(game, [agent], matches, next(seeds), jobs=jobs)
        return summary.matches, summary.decisions

    return work


def loop(game: lanista.Game) -> Work:
    seeds, choice = itertools.count(), random.Random(1).choice

    def work() -> tuple[float, float]:
        match = game.new_match(next(seeds))
        while not match.over:
            match.play(choice(match.legal_actions()))
        return 1, match.decisions

    return work


def vector(game: lanista.Game, rows: int = 256) -> Work:
    env, rng = lanista.rl.VectorEnv(game, rows, jobs=1), np.random.default_rng(1)
    step = env.reset(seed=1)
    row_starts = np.arange(rows + 1) * step.masks.shape[1]

    def work() -> tuple[float, float]:
        nonlocal step
        legal = np.flatnonzero(step.masks)
        bounds = np.searchsorted(legal, row_starts)
        step = env.step(legal[rng.integers(bounds[:-1], bounds[1:])] - row_starts[:-1])
        return len(step.final_observations), rows

    # All rows start together, so the first steps are all of the opening.
    finished = 0.0
    while finished < rows / 2:
        finished += work()[0]
    return work
