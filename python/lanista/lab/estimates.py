"""Means and regressions over deals, in constant memory. The matches of a deal share their dice and
rosters, so the deal is the unit."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import NormalDist
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from lanista.lab.fixture import Recruit
from lanista.lab.summary import Z, share_interval

Array: TypeAlias = NDArray[np.float64]
LEVEL = 0.05


@dataclass(frozen=True)
class Estimate:
    """A value with its 95% interval."""

    value: float
    low: float
    high: float


class Mean:
    def __init__(self) -> None:
        self.count, self._sum, self._squares = 0, 0.0, 0.0

    def add(self, values: Array) -> None:
        self.count += len(values)
        self._sum += float(values.sum())
        self._squares += float(values @ values)

    def percent(self) -> Estimate:
        """Of shares."""
        low, high = share_interval(self.count, self._sum, self._squares)
        return Estimate(100 * self._sum / self.count, 100 * low, 100 * high)

    def change(self, unit: float = 1) -> Estimate:
        """Of differences. It counts one more each way, so that a few alike do not look certain."""
        mean = self._sum / self.count
        spread = max(self._squares - self._sum * mean, 0) + 2 * 0.5**2
        reach = Z * math.sqrt(spread / max(self.count - 1, 1) / self.count)
        return Estimate(unit * mean, unit * (mean - reach), unit * (mean + reach))


class Regression:
    """Least squares of a roster's score on its cards, less those of the rosters that it met.

    A roster has a fixed room for each group, so an effect can only be told from the group's mean:
    each group's effects, times their costs, are held to add up to 0. Errors are by a sandwich
    over deals (HC3). Each block's residuals are from the fit so far, so no block is kept.
    """

    def __init__(self, recruits: Sequence[Recruit]) -> None:
        size = len(recruits)
        groups = dict.fromkeys(it.group for it in recruits if it.group)
        costs = [[it.cost * (it.group == group) for it in recruits] for group in groups]
        self._costs = np.array(costs, float).reshape(len(groups), size)
        self._products, self._meat = np.zeros((size, size)), np.zeros((size, size))
        self._moments, self._bread, self._is_known = (
            np.zeros(size),
            np.zeros((size, size)),
            np.zeros(size, bool),
        )
        self.contrasts = np.zeros(size)
        """The deals in which the rosters differed in the card."""

    def add(self, rosters: Array, scores: Array) -> None:
        """`rosters` has a count by deal, roster and card, and `scores` one by deal and roster."""
        teams = scores.shape[1]
        # A deal's scores add up to the same, so they hold one fact fewer than there are teams.
        contrasts = np.linalg.qr(np.eye(teams)[:, 1:] - 1 / teams)[0].T
        apart = rosters - rosters[:, :1]
        cards, results = contrasts @ apart * teams / (teams - 1), scores @ contrasts.T
        flat = cards.reshape(-1, cards.shape[2])
        self.contrasts += apart.any(axis=1).sum(axis=0)
        self._products += flat.T @ flat
        self._moments += flat.T @ results.ravel()
        self._fit()
        leverage = ((cards @ self._bread) * cards).sum(axis=2).clip(max=0.99)
        surprises = (results - cards @ (self._bread @ self._moments)) / (1 - leverage)
        pulls = (cards * surprises[:, :, None]).sum(axis=1)
        self._meat += pulls.T @ pulls

    def _fit(self) -> None:
        held = self._costs * (self.contrasts > 0)
        free = np.eye(len(self.contrasts)) - np.linalg.pinv(held) @ held
        products = free @ self._products @ free
        self._bread = np.linalg.pinv(products, rcond=1e-10, hermitian=True)
        told = np.einsum("ij,ji->i", self._bread, products)
        self._is_known = (told > 1e-6) & (abs(told - free.diagonal()) < 1e-6)

    def effects(self) -> tuple[Array, Array]:
        """In points, with standard errors, which are infinite where the deals tell nothing."""
        variances = np.einsum("ij,ji->i", self._bread @ self._meat, self._bread).clip(0)
        # As in `Mean.change`, or a card that won each of a few deals would look certain.
        errors = np.sqrt(variances + 0.5 / self.contrasts.clip(1) ** 2)
        effects = np.where(self._is_known, self._bread @ self._moments, 0)
        return 100 * effects, np.where(self._is_known, 100 * errors, np.inf)


def stand_out(effects: Array, errors: Array) -> NDArray[np.bool_]:
    """Which differ from 0, with a 5% chance of any false alarm among them all, by Holm's method."""
    tested, found = np.flatnonzero(np.isfinite(errors)), np.zeros(len(effects), bool)
    sizes = abs(effects[tested] / errors[tested])
    for rank, at in enumerate(np.argsort(-sizes)):
        if 2 * NormalDist().cdf(-sizes[at]) > LEVEL / (len(tested) - rank):
            break
        found[tested[at]] = True
    return found
