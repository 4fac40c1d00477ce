"""Turns the rows of a run into arrays, a block of whole deals at a time."""

from __future__ import annotations

import json
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from lanista._checks import whole
from lanista.content.origin import Table
from lanista.game import Game
from lanista.lab.estimates import Array
from lanista.lab.experiment import Experiment
from lanista.lab.fixture import Fixture
from lanista.lab.run import MAX_MATCHES
from lanista.lab.summary import Summary

_BLOCK = 1024
"""It is fixed, so that no estimate depends on how the rows arrived."""


@dataclass(frozen=True)
class Deals:
    """A match that nobody won is shared alike."""

    rows: list[Table]
    rosters: Array
    """A count by deal, roster and recruit."""
    scores: Array
    """By deal and roster. With no random rosters, a roster is a team."""
    first: Array
    """By deal, as are the rest: the score of the side that had the first turn."""
    first_seat: Array
    rounds: Array
    drawn: Array
    capped: Array


def whole_deals(game: Game, matches: object, name: str = "matches") -> int:
    """Rounded up, so that each roster plays from each seat."""
    count = whole(name, matches, 1, MAX_MATCHES)
    return count + -count % len(set(game.teams))


def play_deals(
    experiment: Experiment,
    fixture: Fixture,
    matches: int,
    place: str,
    take: Callable[[Deals], object],
) -> Summary:
    size, waiting = _BLOCK * _turns(fixture), list[Table]()

    def note(rows: str) -> None:
        for line in rows.splitlines():
            waiting.append(json.loads(line))
            if len(waiting) == size:
                take(_deals(fixture, waiting.copy()))
                waiting.clear()

    summary = experiment.run(fixture, matches, place, note)
    if waiting:
        take(_deals(fixture, waiting))
    return summary


def _turns(fixture: Fixture) -> int:
    return 1 if fixture.draw is None else fixture.teams


def _deals(fixture: Fixture, rows: list[Table]) -> Deals:
    team_of, teams, turns = fixture.game.teams, fixture.teams, _turns(fixture)
    shares = np.full((len(rows), teams), 1 / teams)
    for share, row in zip(shares, rows, strict=True):
        if row["winners"]:
            share[:] = 0
            share[team_of[row["winners"][0]]] = 1
    columns = {it.id: at for at, it in enumerate(fixture.recruits)}
    rosters = np.zeros((len(rows) // turns, teams, len(columns)))
    for deal, row in zip(rosters, rows[::turns], strict=True):
        for counts, cards in zip(deal, row.get("rosters", ()), strict=False):
            for card in cards:
                counts[columns[card]] += 1

    def by_deal(values: list[float]) -> Array:
        return np.asarray(np.array(values, float).reshape(-1, turns).mean(axis=1))

    firsts = zip(shares, (row["first"] for row in rows), strict=True)
    return Deals(
        rows=rows,
        rosters=rosters,
        # In each match of a deal, every roster has moved on by one team.
        scores=np.mean([np.roll(shares[turn::turns], -turn, 1) for turn in range(turns)], axis=0),
        first=by_deal([it[team_of[seats[0]]] if seats else 1 / teams for it, seats in firsts]),
        first_seat=by_deal(shares[:, team_of[0]].tolist()),
        rounds=by_deal([row["rounds"] for row in rows]),
        drawn=by_deal([row["ending"] == "drawn" for row in rows]),
        capped=by_deal([row["ending"] == "capped" for row in rows]),
    )
