"""A round robin between agents."""

from __future__ import annotations

import itertools
import json
import time
from collections.abc import Sequence
from dataclasses import dataclass, field

from lanista._checks import MAX_SEED, whole
from lanista._files import PathLike
from lanista.agent import Agent, names_of
from lanista.errors import AgentError
from lanista.game import Game, checked_game
from lanista.lab.experiment import Experiment, resolve_all
from lanista.lab.fixture import Fixture
from lanista.lab.run import Progress
from lanista.lab.summary import Summary

MAX_AGENTS = 64
MAX_MATCHES = 10**7


@dataclass(frozen=True, kw_only=True)
class Matchup:
    """How one agent fared against another."""

    agent: str
    opponent: str
    wins: int
    losses: int
    draws: int
    capped: int
    score: float
    """Its share of the points. A drawn or capped match is half a point to each."""
    low: float
    high: float
    """The 95% interval of the score."""
    digest: str


@dataclass(frozen=True, kw_only=True)
class Rating:
    agent: str
    rating: float
    """In Elo points from the mean of the field: a lead of 400 is odds of ten to one."""
    low: float
    high: float
    """Its 95% interval."""


@dataclass(frozen=True, kw_only=True)
class Tournament:
    game: str
    agents: list[str]
    """In the order given. Those that share a name are numbered."""
    seed: int
    matches: int
    """In each matchup."""
    matrix: list[list[float | None]]
    """The score of the row's agent against the column's, and `None` against itself."""
    matchups: list[Matchup]
    """Each two agents once."""
    ratings: list[Rating]
    """The best first."""
    seconds: float = field(compare=False)


def tournament(
    game: Game,
    agents: Sequence[str | Agent] = ("random", "greedy", "mcts:25"),
    matches: int = 100,
    seed: int = 0,
    jobs: int | None = None,
    *,
    out: PathLike | None = None,
    replays: PathLike | None = None,
    ray: str | None = None,
    progress: Progress | None = None,
) -> Tournament:
    """Every two agents play `matches` matches, rounded up to pairs: the same dice from both seats.

    With more than two teams, the two agents take alternate teams. The other arguments are those of
    `simulate`; `out` and `replays` get a folder for each matchup, such as `1-2`.
    """
    import numpy as np

    from lanista.lab.ratings import ratings, score_interval

    game, began = checked_game(game), time.perf_counter()
    matches, seed = whole("matches", matches, 1, MAX_MATCHES), whole("seed", seed, 0, MAX_SEED)
    matches, entrants = matches + matches % 2, resolve_all(agents)
    if not 2 <= len(entrants) <= MAX_AGENTS:
        raise AgentError(f"a tournament takes 2 to {MAX_AGENTS} agents, not {len(entrants)}")
    # An agent that cannot play this game is refused before the others have played.
    Fixture(game, entrants, seed, paired=True).new_run()
    names, scores = _distinct(names_of(entrants)), {}
    matchups: list[Matchup] = []
    matrix: list[list[float | None]] = [[None] * len(names) for _ in names]
    with Experiment(jobs, out, replays, ray, progress) as experiment:
        meetings = {
            (one, other): _meet(
                experiment,
                Fixture(game, (entrants[one], entrants[other]), seed, True),
                matches,
                f"{one + 1}-{other + 1}",
            )
            for one, other in itertools.combinations(range(len(names)), 2)
        }
    for (one, other), (summary, halves) in meetings.items():
        scores[one, other] = np.frombuffer(halves, np.uint8).reshape(-1, 2).sum(axis=1) / 4
        score, (low, high) = sum(halves) / (2 * matches), score_interval(scores[one, other])
        matrix[one][other], matrix[other][one] = score, (2 * matches - sum(halves)) / (2 * matches)
        matchups.append(
            Matchup(
                agent=names[one],
                opponent=names[other],
                wins=summary.wins[0],
                losses=summary.wins[1],
                draws=summary.draws,
                capped=summary.capped,
                score=score,
                low=low,
                high=high,
                digest=summary.digest,
            )
        )
    rated = [
        Rating(agent=name, rating=rating, low=low, high=high)
        for name, (rating, low, high) in zip(names, ratings(len(names), scores), strict=True)
    ]
    return Tournament(
        game=game.id,
        agents=names,
        seed=seed,
        matches=matches,
        matrix=matrix,
        matchups=matchups,
        ratings=sorted(rated, key=lambda it: -it.rating),
        seconds=time.perf_counter() - began,
    )


def _meet(
    experiment: Experiment, fixture: Fixture, matches: int, place: str
) -> tuple[Summary, bytearray]:
    """The totals of one matchup, and the first agent's half points in each match."""
    halves = bytearray()

    def note(rows: str) -> None:
        for row in map(json.loads, rows.splitlines()):
            halves.append(2 * (row["agents"][row["winners"][0]] == 0) if row["winners"] else 1)

    return experiment.run(fixture, matches, place, note), halves


def _distinct(names: list[str]) -> list[str]:
    return [f"{it} ({at})" if names.count(it) > 1 else it for at, it in enumerate(names, 1)]
