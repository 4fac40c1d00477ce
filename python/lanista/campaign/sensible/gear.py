"""Which spoils are rolled for, taken up and staked."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from lanista.campaign import heroes
from lanista.campaign.flow import Play
from lanista.campaign.sensible import builds
from lanista.campaign.sensible.wishes import Offer, asked_team, subject
from lanista.campaign.state import Hero, Spoil, Team

_PORTABLE = ("weapon", "offhand")
"""What an item slot keeps through a wait, with no vault to pay for."""


def _suits(play: Play, team: Team, hero: Hero, suit: Spoil) -> bool:
    dressed = replace(hero, armor=suit)
    if builds.wants_armor(play, team):
        return not heroes.is_overloaded(play, dressed)
    bare = replace(hero, armor=None)
    return heroes.weight_class(play, dressed) == heroes.weight_class(play, bare)


def _gain(play: Play, team: Team, hero: Hero, suit: Spoil) -> int:
    natural = heroes.card_of(play, hero).get("armor", 0)
    gain = play.cards["gear"][suit.card]["armor"] - max(builds.armor_of(play, hero), natural)
    return int(gain) if gain > 0 and _suits(play, team, hero, suit) else 0


def _armor_changes(play: Play, team: Team, hero: Hero) -> Iterator[str]:
    if hero.armor and not _suits(play, team, hero, hero.armor):
        yield f"unequip {hero.name} {hero.armor}"
    suits = [it for it in (*team.loose, *team.vault) if it.kind == "armor"]
    for suit in sorted(suits, key=lambda it: -play.cards["gear"][it.card]["armor"]):
        gain = _gain(play, team, hero, suit)
        if gain and all(_gain(play, team, it, suit) <= gain for it in team.heroes):
            yield f"wear {hero.name} {suit}" + f" for {hero.armor}" * bool(hero.armor)


def changes(play: Play, hero: Hero) -> Iterator[str]:
    """To its loadout."""
    team, name = play.team, hero.name
    # Burst rows grow with mastery, and an untrained hand has to take the lowest of its dice.
    if hero.burst != (hero.level("merc") >= 2):
        yield f"back {name} {'precision' if hero.burst else 'burst'}"
    yield from _armor_changes(play, team, hero)
    held = next((it for it in hero.hands if it.kind == "weapon"), None)
    for spoil in (it for it in team.loose if it.kind == "weapon"):
        if held is None:
            yield f"hold {name} {spoil}"
        elif spoil.card == held.card and spoil.enchantment == "masterwork" and not held.enchantment:
            yield f"hold {name} {spoil} for {held}"
    tier = heroes.highest_tier(play, team)
    if not any(it.tier >= tier for other in team.heroes for it in other.items):
        if len(hero.items) < heroes.slots(play, hero):
            antes = (it for it in team.loose if it.tier >= tier and it.kind in _PORTABLE)
            yield from (f"carry {name} {it}" for it in antes)
    yield from (
        f"unequip {name} {it}" for it in hero.items if 0 < it.tier < tier and it.kind in _PORTABLE
    )


def loadout(play: Play, offer: Offer) -> Iterator[str]:
    name = subject(offer)
    for hero in play.team.heroes:
        if hero.name == name:
            yield from changes(play, hero)


def _lacks_ante(play: Play, team: Team) -> bool:
    tier = heroes.highest_tier(play, team)
    kept = (*team.loose, *(it for hero in team.heroes for it in hero.items))
    return not any(it.tier >= tier and it.kind in _PORTABLE for it in kept)


def lottery(play: Play, offer: Offer) -> Iterator[str]:
    """Tokens do not outlast the downtime, so any that could buy something of use are spent."""
    team = asked_team(play)
    tier = heroes.highest_tier(play, team)
    if _lacks_ante(play, team):
        yield f"roll {tier}"
    if builds.wants_armor(play, team):
        yield from (f"roll {it}" for it in (min(tier, play.attempt.tier), tier - 1))


def loot(play: Play, offer: Offer) -> Iterator[str]:
    team = asked_team(play)
    _, kind, tier, card, *_ = next(iter(offer)).split(" ")
    is_ante = _lacks_ante(play, team) and int(tier) >= heroes.highest_tier(play, team)
    if is_ante and kind in _PORTABLE and card != "recipe":
        return
    if kind == "armor" and builds.wants_armor(play, team):
        if not any(_gain(play, team, it, Spoil(0, "armor", card)) for it in team.heroes):
            yield "reroll spoil"
    elif is_ante or builds.wants_armor(play, team):
        yield "reroll type"


def ante(play: Play, offer: Offer) -> Iterator[str]:
    team = asked_team(play)
    yield from (f"stake loose {it}" for it in team.loose)
    yield from (f"stake {hero.name} {it}" for hero in team.heroes for it in hero.items)
