"""Downtime: what is mended and trained, and which attempt comes next."""

from __future__ import annotations

from collections.abc import Iterator

from lanista.campaign import heroes, injuries
from lanista.campaign.flow import Play
from lanista.campaign.party import available
from lanista.campaign.sensible import builds, gear
from lanista.campaign.sensible.wishes import Offer, subject
from lanista.campaign.state import LEVELS, Hero

_CELLS = (
    "middle-centre",
    "middle-left",
    "middle-right",
    "front-centre",
    "front-left",
    "front-right",
)
"""Only the front and middle rows count for the capture."""


def _work(play: Play, hero: Hero) -> Iterator[str]:
    """The jobs that it should queue."""
    team, queued = play.team, {job.kind for job in hero.jobs}
    is_hurt = any(it != "ko" for it in injuries.injuries(hero))
    for kind, is_due in (("ko", hero.hurt.ko), ("stats", hero.vigor), ("minor", is_hurt)):
        if is_due and kind not in queued:
            yield f"recover {hero.name} {kind}"
    classes = hero.classes | {job.what: job.level for job in hero.jobs if job.kind == "train"}
    taught = builds.taught(play, team)
    for name, wanted in builds.goal(play, team, hero).items():
        most = wanted if name in taught else min(wanted, builds.expected_level(team, hero, name))
        for level in range(most, classes.get(name, 0), -1):
            if heroes.fits_cap(play, team, classes | {name: level}):
                yield f"train {hero.name} {name} {LEVELS[level]}"


def jobs(play: Play, offer: Offer) -> Iterator[str]:
    name = subject(offer)
    for hero in play.team.heroes:
        if hero.name == name:
            yield from _work(play, hero)


def downtime(play: Play, offer: Offer) -> Iterator[str]:
    team = play.team
    for hero in team.heroes:
        if any(gear.changes(play, hero)):
            yield f"loadout {hero.name}"
    for hero in team.heroes:
        if any(_work(play, hero)):
            yield f"jobs {hero.name}"
    # With nothing in store a wait is free, and it costs no battle. It would send guests home.
    if any(hero.jobs for hero in team.heroes) and len(play.state.teams) == 1:
        yield "wait"
    tier = heroes.highest_tier(play, team)
    is_ready = builds.is_impatient(play, team) or (
        builds.is_trained(play, team) and not builds.instruments_missing(play, team)
    )
    if is_ready and builds.antes(play, team):
        yield f"cup {play.content.cup_names[tier - 1]}"
    strength = builds.team_strength(team)
    for lower in range(tier, 0, -1):
        if is_ready or strength >= builds.RUN_STRENGTH.get(lower, 0):
            yield f"run {lower}"


def party(play: Play, offer: Offer) -> Iterator[str]:
    """The strongest, but a run has a place for the shooter with the most to learn."""
    fit = [(member, hero) for member, hero in available(play, "cup") if not hero.hurt.is_defeated]
    fit.sort(key=lambda it: -max(it[1].level("merc"), it[1].level("bard")))
    if play.attempt.kind == "run":
        pupils = [it for it, hero in fit if not builds.is_bard(play.state.teams[it.team], hero)]
        fit.sort(key=lambda it: it[0] not in pupils[-1:])
    yield from (f"add {play.label(member)}" for member, _ in fit)


def cell(play: Play, offer: Offer) -> Iterator[str]:
    name = subject(offer)
    yield from (f"place {name} {it}" for it in _CELLS)
