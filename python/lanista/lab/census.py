"""All that `balance` counts, over the deals of one run."""

from __future__ import annotations

from collections import Counter
from typing import Any

import numpy as np
import polars as pl

from lanista.lab.deals import Deals
from lanista.lab.estimates import Mean, Regression, stand_out
from lanista.lab.fixture import Fixture
from lanista.lab.subjects import parts_of
from lanista.lab.summary import Z

_FEWEST = 20
"""Of the deals in which a card was fielded and somebody won, for a verdict on it."""
_MOST_IN_A_MATRIX = 32
_CARDS: dict[str, Any] = {
    **dict.fromkeys(("id", "name", "group"), pl.String),
    **dict.fromkeys(("effect", "low", "high"), pl.Float64),
    "verdict": pl.String,
    "fielded": pl.Int64,
    "use_rate": pl.Float64,
    "unused": pl.List(pl.String),
}


class Census:
    def __init__(self, fixture: Fixture) -> None:
        self._game, self._recruits = fixture.game, fixture.recruits
        size = len(self._recruits)
        self._regression = Regression(self._recruits)
        self._fielded, self._decisive = np.zeros(size), np.zeros(size)
        self._usable, self._used = Counter[tuple[str, str]](), Counter[tuple[str, str]]()
        self._parts = parts_of(self._game, {it.id for it in self._recruits})
        self._leaders = [
            at for at, it in enumerate(self._recruits) if it.group == self._recruits[0].group
        ][:_MOST_IN_A_MATRIX]
        self._meetings, self._points = np.zeros((2, len(self._leaders), len(self._leaders)))
        self.first, self.first_seat, self.lengths = Mean(), Mean(), Counter[int]()
        self.examples: dict[tuple[str, bool], int] = {}
        """By card and whether it won, the first such match in which one side alone had it."""

    def add(self, deals: Deals) -> None:
        teams, has = deals.scores.shape[1], deals.rosters > 0
        self._regression.add(deals.rosters, deals.scores)
        self._fielded += teams * has.any(axis=1).sum(axis=0)
        self._decisive += has[deals.drawn + deals.capped < 1 - 1e-9].max(axis=1).sum(axis=0)
        own = has[:, :, self._leaders].astype(float)
        others = own.sum(axis=1, keepdims=True) - own
        self._meetings += np.einsum("dra,drb->ab", own, others) * teams
        self._points += np.einsum("dra,drb->ab", own * deals.scores[:, :, None], others) * teams
        self.first.add(deals.first)
        self.first_seat.add(deals.first_seat)
        self.lengths.update(row["rounds"] for row in deals.rows)
        for row in (it for it in deals.rows if it["usable"] is not None):
            for card in {it for roster in row["rosters"] for it in roster}:
                for counts, key in (self._usable, "usable"), (self._used, "used"):
                    counts.update((card, it) for it in self._parts[card].intersection(row[key]))
            for team, cards in enumerate(row["rosters"] if row["winners"] else ()):
                won = team == self._game.teams[row["winners"][0]]
                for card in cards:
                    if sum(card in it for it in row["rosters"]) == 1:
                        self.examples.setdefault((card, won), row["match"])

    def cards(self, margin: float, can_be_fair: bool) -> pl.DataFrame:
        effects, errors = self._regression.effects()
        errors[self._decisive < _FEWEST] = np.inf
        rows = []
        for at, (card, differs) in enumerate(
            zip(self._recruits, stand_out(effects, errors), strict=True)
        ):
            reach = Z * errors[at]
            effect, low, high = np.clip(
                effects[at] + np.array([0, -reach, reach]), -100, 100
            ).tolist()
            offered = [it for it in sorted(self._parts[card.id]) if self._usable[card.id, it]]
            unused = [it for it in offered if not self._used[card.id, it]]
            if unused == offered != [] and not (differs and effect > 0):
                verdict = "unmeasured"
            elif -margin <= low and high <= margin and np.isfinite(reach) and can_be_fair:
                verdict = "fair"
            else:
                verdict = "unmeasured" if not differs else "strong" if effect > 0 else "weak"
            used, usable = (
                sum(counts[card.id, it] for it in offered) for counts in (self._used, self._usable)
            )
            name, rate = self._game.cards[card.id].name, 100 * used / usable if usable else None
            group = card.group or self._game.cards[card.id].kind
            rows.append(
                (
                    card.id,
                    name,
                    group,
                    effect,
                    low,
                    high,
                    verdict,
                    int(self._fielded[at]),
                    rate,
                    unused,
                )
            )
        return pl.DataFrame(rows, _CARDS, orient="row").sort(
            "effect", descending=True, maintain_order=True
        )

    def matchups(self) -> pl.DataFrame:
        ids = [self._recruits[at].id for at in self._leaders]
        rows = [
            (ids[one], ids[other], 100 * self._points[one, other] / matches, int(matches))
            for (one, other), matches in np.ndenumerate(self._meetings)
            if matches and one != other
        ]
        schema = {"card": pl.String, "against": pl.String, "score": pl.Float64, "matches": pl.Int64}
        return pl.DataFrame(rows, schema, orient="row")
