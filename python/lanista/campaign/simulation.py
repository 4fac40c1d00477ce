"""Playing many campaigns, to see whether they can be won and where they stall."""

from __future__ import annotations

import hashlib
import time
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import partial

from lanista._checks import MAX_SEED, checked_jobs, cores, whole
from lanista._files import PathLike
from lanista.agent import built_in
from lanista.campaign import content as contents
from lanista.campaign import session
from lanista.campaign.content import Changes
from lanista.campaign.flow import draw
from lanista.campaign.policies import make_policy
from lanista.campaign.session import Campaign, Policy
from lanista.campaign.state import Argument, Team
from lanista.lab.summary import wilson

MAX_CAMPAIGNS = 10**6


@dataclass(frozen=True)
class Rate:
    tried: int
    won: int

    @property
    def interval(self) -> tuple[float, float]:
        """The 95% Wilson interval for the rate of winning."""
        return wilson(self.won, self.tried)


@dataclass(frozen=True)
class Stage:
    """A tier, from when it opens until the cup above it is won."""

    tier: int
    reached: int
    """Campaigns that opened it."""
    stalled: int
    """Those of them that were still there when their time was up."""
    cycles: float
    """The mean time cycles that those who reached it spent there."""


@dataclass(frozen=True, kw_only=True)
class Report:
    policy: str
    seed: int
    campaigns: int
    won: int
    unfinished: int
    tiers: list[Stage]
    cups: dict[str, Rate]
    """Entries, by teams that had not yet won it."""
    species: dict[str, Rate]
    """Campaigns, by the species of the Human's first companion."""
    battles: int
    decisions: int
    digest: str
    """A hash of every campaign's result and length, in order."""
    seconds: float = field(compare=False)


@dataclass(frozen=True)
class _Played:
    team: Team
    battles: int
    decisions: int


def _play_one(
    changes: Changes,
    settings: dict[str, Argument],
    policy: str | Policy,
    agent: str,
    seed: int,
    number: int,
) -> _Played:
    own_seed = draw(seed, "campaign", number)
    play = session.begin(
        contents.restore(changes),
        Team(f"Team {number}", ["Policy"], dict(settings)),
        own_seed,
        agent,
    )
    Campaign(play, None).run(policy if callable(policy) else make_policy(policy, own_seed))
    return _Played(play.team, play.state.battles, play.state.decisions)


def _play_all(play: Callable[[int], _Played], campaigns: int, jobs: int) -> Iterator[_Played]:
    if jobs == 1:
        yield from map(play, range(campaigns))
        return
    from lanista.lab.processes import executor

    pool = executor(jobs)
    try:
        yield from pool.map(play, range(campaigns))
    finally:
        pool.shutdown(kill_workers=True)


def simulate(
    policy: str | Policy = "sensible",
    campaigns: int = 20,
    seed: int = 0,
    jobs: int | None = 1,
    *,
    content: PathLike | Iterable[PathLike] = (),
    replace: bool = False,
    options: Mapping[str, object] | None = None,
    agent: str = "greedy",
    progress: Callable[[int], object] | None = None,
) -> Report:
    """Plays solo campaigns until each is won or its time is up. The result never depends on `jobs`.

    `jobs` is the number of processes, or `None` for one a core. A policy that is a function runs
    in this one.
    """
    campaigns, seed = (
        whole("campaigns", campaigns, 1, MAX_CAMPAIGNS),
        whole("seed", seed, 0, MAX_SEED),
    )
    jobs = checked_jobs(jobs) or cores()
    if not callable(policy):
        make_policy(policy)
    compiled, settings = session.prepare(content, options, replace)
    play = partial(_play_one, compiled.changes, settings, policy, built_in(agent), seed)
    began, played = time.perf_counter(), []
    for one in _play_all(play, campaigns, 1 if callable(policy) else min(jobs, campaigns)):
        played.append(one)
        if progress:
            progress(len(played))
    teams, cups = [it.team for it in played], compiled.cup_names
    winners = [team for team in teams if len(team.cups) == len(cups)]
    results = [(it.team.cups, it.team.time, it.battles, it.decisions) for it in played]
    return Report(
        policy=policy if isinstance(policy, str) else getattr(policy, "__name__", "policy"),
        seed=seed,
        campaigns=campaigns,
        won=len(winners),
        unfinished=campaigns - len(winners),
        tiers=[_stage(tier, teams) for tier in range(1, len(cups) + 1)],
        cups={
            it: Rate(
                sum(team.cup_entries.get(it, 0) for team in teams),
                sum(it in team.cups for team in teams),
            )
            for it in cups
        },
        species={
            it: Rate(*(sum(team.first_species == it for team in some) for some in (teams, winners)))
            for it in list(compiled.tables.species)[1:]
        },
        battles=sum(it.battles for it in played),
        decisions=sum(it.decisions for it in played),
        digest=hashlib.sha256(repr(results).encode()).hexdigest()[:16],
        seconds=time.perf_counter() - began,
    )


def _stage(tier: int, teams: list[Team]) -> Stage:
    there = [team for team in teams if len(team.cups) + 1 >= tier]
    cycles = sum(sum(team.tier_time[tier - 1 : tier]) for team in there)
    return Stage(
        tier,
        len(there),
        sum(len(team.cups) < tier for team in there),
        round(cycles / max(len(there), 1), 1),
    )
