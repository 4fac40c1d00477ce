"""A run: steering the enemy's cards, leeching them, mending the party, and when to stop."""

from __future__ import annotations

from collections.abc import Iterator

from lanista.campaign import heroes, injuries
from lanista.campaign.flow import Play
from lanista.campaign.run import MILESTONE
from lanista.campaign.sensible import builds
from lanista.campaign.sensible.wishes import Offer
from lanista.campaign.state import Hero

_LEECHED = ("merc", "fighter")
"""The classes that are worth tokens. Others are claimed if they happen to come."""
_DANGEROUS = ("defender", "merc", "smith", "fighter", "guard", "summoner")
"""Stacks that are claimed only to take them from the enemy."""
_RESERVE = 1
"""Tokens that steering leaves for cures."""
_SPARE = 6
_ANTE_MARGIN = 3
"""Tokens over the price of a roll, to re-roll it into something that can be carried."""
_ARMOR_FUND = 40


def _pupils(play: Play, name: str) -> list[tuple[int, int, str]]:
    """Those of the party who want more of a class, the least trained first: level, goal and label."""
    found = []
    for _, member, hero in play.party():
        team = play.state.teams[member.team]
        level, wanted = (
            builds.expected_level(team, hero, name),
            builds.goal(play, team).get(name, 0),
        )
        if level < wanted:
            found.append((level, wanted, play.label(member)))
    return sorted(found, key=lambda it: it[0])


def _sought(play: Play) -> dict[str, int]:
    """The stacks that the enemy should hold, each with its height."""
    return {name: pupils[0][1] for name in _LEECHED if (pupils := _pupils(play, name))}


def _ante_cost(play: Play) -> int:
    return 0 if builds.has_ante(play, play.host) else play.attempt.tier + _ANTE_MARGIN


def _is_done(play: Play) -> bool:
    """Whether the run has given all that the team came for."""
    attempt, team = play.attempt, play.host
    if not builds.is_trained(play, team) and _sought(play):
        return False
    if attempt.tier < heroes.highest_tier(play, team):
        return True
    return attempt.tokens >= _ante_cost(play) + _ARMOR_FUND * (not builds.is_armored(play, team))


def _is_ending(play: Play) -> bool:
    """Whether no battle follows the one just fought."""
    attempt = play.attempt
    if (
        not attempt.outcome.won
        or attempt.wins >= int(play.setting("run.cap-length")) * attempt.tier
    ):
        return True
    return attempt.wins % MILESTONE == 0 and _is_done(play)


def milestone(play: Play, offer: Offer) -> Iterator[str]:
    is_spent = 2 * sum(hero.hurt.is_defeated for _, _, hero in play.party()) >= len(play.party())
    is_qualified = play.attempt.tier in play.host.qualified
    yield "stop" if is_spent or (is_qualified and _is_done(play)) else "go on"


def card(play: Play, offer: Offer) -> Iterator[str]:
    attempt, prices = play.attempt, play.tables.prices
    accept = next(iter(offer))
    drawn, stacks = accept.partition(" ")[2], attempt.enemy.stacks
    sought = [name for name, level in _sought(play).items() if stacks.get(name, 0) < level]
    if drawn in sought:
        yield accept
    if sought and attempt.tokens > _RESERVE:
        if attempt.tokens >= prices.same_card + _RESERVE:
            yield from (f"same {name}" for name in sought)
        kinds = (it for it in play.tables.ramp.classes.values() if drawn in it)
        is_near = any(name in classes for classes in kinds for name in sought)
        yield "reroll class" if is_near else "reroll type"
    if drawn in _DANGEROUS and attempt.tokens > _RESERVE:
        yield "reroll type"


def changeup(play: Play, offer: Offer) -> Iterator[str]:
    stacks = play.attempt.enemy.stacks
    yield "keep" if any(name in stacks for name in _sought(play)) else "reroll mastery"


def leech(play: Play, offer: Offer) -> Iterator[str]:
    attempt, is_ending = play.attempt, _is_ending(play)
    stacks = (attempt.rivals or attempt.enemy).stacks
    for name in builds.goal(play, play.host):
        for level, wanted, label in _pupils(play, name) if name in stacks else ():
            # Claims do not add up, so a stack is left to grow while it can.
            if stacks[name] >= wanted or (is_ending and stacks[name] > level):
                yield f"claim {name} {label}"
    if not is_ending:
        sought, label = _sought(play), play.label(play.party()[0][1])
        yield from (f"claim {name} {label}" for name in _DANGEROUS if name not in sought)


def _cures(hero: Hero) -> list[str]:
    """Those that are worth a token."""
    return [it for it in injuries.injuries(hero) if it != "armor"]


def recovery(play: Play, offer: Offer) -> Iterator[str]:
    for care in (" ko", " arm", " leg", " bleed"):
        yield from (it for it in offer if it.startswith("medic ") and it.endswith(care))
    yield from (it for it in offer if it.startswith("smith "))
    # Downtime mends everything for no tokens.
    if play.attempt.kind != "run" or _is_ending(play):
        return
    party = [(play.label(member), _cures(hero)) for _, member, hero in play.party()]
    for kind in injuries.TYPES:
        for label, cures in party:
            if kind in cures:
                yield from (f"pay {label} {kind}", f"pay party {kind}")
    yield from (f"vigor {label}" for label, _ in party)
