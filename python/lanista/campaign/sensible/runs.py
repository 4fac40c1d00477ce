"""A run: steering the enemy's cards, leeching them, mending the party, and when to stop."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from lanista.campaign import heroes, injuries
from lanista.campaign.flow import Play
from lanista.campaign.run import MILESTONE
from lanista.campaign.sensible import builds
from lanista.campaign.sensible.wishes import Offer

_CURES = ("ko", "limbs", "bleed", "items")
"""The most urgent first. Lost armor is not worth a token to heroes who wear next to none."""
_ANTE_MARGIN = 3
"""Tokens over the price of a roll, to re-roll it into something that can be carried."""
_INSTRUMENT_COST = 13
"""About the tokens that it takes to roll one."""


class _Pupil(NamedTuple):
    level: int
    wanted: int
    label: str


def _pupils(play: Play) -> dict[str, list[_Pupil]]:
    """By class, those of the party who want more of it, the least trained first."""
    found: dict[str, list[_Pupil]] = {}
    for _, member, hero in play.party():
        team = play.state.teams[member.team]
        for name, wanted in builds.goal(play, team, hero).items():
            if (level := builds.expected_level(team, hero, name)) < wanted:
                found.setdefault(name, []).append(_Pupil(level, wanted, play.label(member)))
    return {name: sorted(pupils, key=lambda it: it.level) for name, pupils in found.items()}


def _sought(play: Play) -> dict[str, int]:
    """The stacks that the enemy should hold, each with its height."""
    return {name: it[0].wanted for name, it in _pupils(play).items() if name in builds.LEECHED}


def _loot_fund(play: Play) -> int:
    """The tokens that the lottery will need before the next cup."""
    team = play.host
    ante = 0 if builds.antes(play, team) else play.attempt.tier + _ANTE_MARGIN
    return ante + _INSTRUMENT_COST * builds.instruments_missing(play, team)


def _is_done(play: Play) -> bool:
    """Whether the run has given all that the team came for."""
    attempt, team = play.attempt, play.host
    if not builds.is_trained(play, team) and _sought(play):
        return False
    return attempt.tier < heroes.highest_tier(play, team) or attempt.tokens >= _loot_fund(play)


def _is_ending(play: Play) -> bool:
    """Whether no battle follows the one just fought."""
    attempt = play.attempt
    longest = int(play.setting("run.cap-length")) * attempt.tier
    if not attempt.outcome.won or attempt.wins >= longest:
        return True
    return attempt.wins % MILESTONE == 0 and _is_done(play)


def milestone(play: Play, offer: Offer) -> Iterator[str]:
    party = play.party()
    is_spent = 2 * sum(hero.hurt.is_defeated for _, _, hero in party) >= len(party)
    is_qualified = play.attempt.tier in play.host.qualified
    yield "stop" if is_qualified and (is_spent or _is_done(play)) else "go on"


def card(play: Play, offer: Offer) -> Iterator[str]:
    attempt, accept = play.attempt, next(iter(offer))
    drawn, stacks = accept.partition(" ")[2], attempt.enemy.stacks
    sought = [name for name, level in _sought(play).items() if stacks.get(name, 0) < level]
    if not sought or drawn in sought:
        return
    spare = attempt.tokens - (_loot_fund(play) if builds.is_trained(play, play.host) else 0)
    if begun := [name for name in sought if name in stacks]:
        # A sure card costs less than rolling for it, so it is saved up for.
        if spare >= play.tables.prices.same_card:
            yield f"same {begun[0]}"
    elif spare > 0:
        kinds = (it for it in play.tables.ramp.classes.values() if drawn in it)
        is_near = any(name in classes for classes in kinds for name in sought)
        yield "reroll class" if is_near else "reroll type"


def changeup(play: Play, offer: Offer) -> Iterator[str]:
    """Rolling the cards again is a free chance at those that are sought."""
    stacks = play.attempt.enemy.stacks
    yield "keep" if any(name in stacks for name in _sought(play)) else "reroll mastery"


def leech(play: Play, offer: Offer) -> Iterator[str]:
    stacks, pupils = play.attempt.opponents.stacks, _pupils(play)
    for name in (it for it in builds.SHOOTER if it in stacks):
        for level, wanted, label in pupils.get(name, ()):
            # Claims do not add up, so a stack is left to grow while it can.
            if stacks[name] >= wanted or (stacks[name] > level and _is_ending(play)):
                yield f"claim {name} {label}"


def recovery(play: Play, offer: Offer) -> Iterator[str]:
    for care in (" ko", " arm", " leg", " bleed"):
        yield from (it for it in offer if it.startswith("medic ") and it.endswith(care))
    yield from (it for it in offer if it.startswith("smith "))
    # Downtime mends everything for no tokens.
    if play.attempt.kind != "run" or _is_ending(play):
        return
    party = [(play.label(member), injuries.injuries(hero)) for _, member, hero in play.party()]
    for kind in _CURES:
        for label in (label for label, hurts in party if kind in hurts):
            yield from (f"pay {label} {kind}", f"pay party {kind}")
    yield from (f"vigor {label}" for label, _ in party)
