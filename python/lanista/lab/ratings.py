"""Scores and ratings from paired matches. The unit is the pair: both have the same dice."""

from collections.abc import Mapping
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from lanista.lab.summary import Z, share_interval

Scores: TypeAlias = NDArray[np.float64]
"""For each pair of matches, the first agent's share of its two points."""

_ELO = 400 / np.log(10)


def score_interval(scores: Scores) -> tuple[float, float]:
    return share_interval(len(scores), float(scores.sum()), float(scores @ scores))


def ratings(agents: int, scores: Mapping[tuple[int, int], Scores]) -> list[tuple[float, ...]]:
    """Each agent's Bradley-Terry rating in Elo points from the mean, and its 95% interval.

    Each matchup counts half a pair more won and half a pair more lost, which keeps a clean sweep
    finite. All matchups play the same deals, so the errors are taken deal by deal.
    """
    sides = np.zeros((len(scores), agents))
    for row, (one, other) in enumerate(scores):
        sides[row, one], sides[row, other] = 1, -1
    shares = np.column_stack(list(scores.values()))
    weight, won = len(shares) + 1, shares.sum(axis=0) + 0.5
    strengths = np.zeros(agents)
    # Newton's method. The pseudo-inverse holds the mean at 0, and short steps cannot overshoot.
    for _ in range(200):
        expected = 1 / (1 + np.exp(-sides @ strengths))
        curvature = (sides.T * weight * expected * (1 - expected)) @ sides
        inverse = np.linalg.pinv(curvature, rcond=1e-12, hermitian=True)
        step = inverse @ sides.T @ (won - weight * expected)
        strengths += step / max(np.abs(step).max(), 1)
        if np.abs(step).max() < 1e-9:
            break
    surprises = (shares - expected) @ sides
    added = (sides.T * (expected**2 + (1 - expected) ** 2) / 2) @ sides
    errors = np.sqrt(np.diag(inverse @ (surprises.T @ surprises + added) @ inverse))
    return [
        tuple(round(float(_ELO * (strength + way * Z * error)), 1) + 0 for way in (0, -1, 1))
        for strength, error in zip(strengths, errors, strict=True)
    ]
