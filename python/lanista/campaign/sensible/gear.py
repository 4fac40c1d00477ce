"""Which spoils are rolled for, taken up and staked."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from lanista.campaign import heroes
from lanista.campaign.flow import Play
from lanista.campaign.sensible import builds
from lanista.campaign.sensible.wishes import Offer, asked_team, subject
from lanista.campaign.state import MASTER, Hero, Spoil, Team

_PORTABLE = ("weapon", "offhand")
"""What an item slot keeps through a wait. A vault would have to be paid for, and so would waits."""
_HUNTING_TIER = 3


def _instead_of(spoils: list[Spoil]) -> str:
    return f" for {' '.join(map(str, spoils))}" * bool(spoils)


def _is_playing(hero: Hero) -> bool:
    return any(it.card in builds.INSTRUMENTS for it in hero.hands)


def _needs_instrument(hero: Hero) -> bool:
    return hero.level("bard") > hero.level("merc") and not _is_playing(hero)


def _armor_changes(play: Play, team: Team, hero: Hero) -> Iterator[str]:
    """Only what does not slow it: shooting first saves more wounds than any suit."""
    worn, cards = [hero.armor] if hero.armor else [], play.cards["gear"]
    for suit in (it for it in team.loose if it.kind == "armor"):
        is_better = all(cards[suit.card]["armor"] > cards[it.card]["armor"] for it in worn)
        dressed = replace(hero, armor=suit)
        if is_better and heroes.weight_class(play, dressed) == heroes.weight_class(play, hero):
            yield f"wear {hero.name} {suit}{_instead_of(worn)}"


def _hand_changes(team: Team, hero: Hero) -> Iterator[str]:
    spare = (*team.loose, *team.vault)
    if _needs_instrument(hero):
        for card in builds.INSTRUMENTS:
            for spoil in (it for it in spare if it.card == card):
                yield f"hold {hero.name} {spoil}"
                yield f"hold {hero.name} {spoil}{_instead_of(hero.hands[-1:])}"
    elif card := builds.weapon_wanted(team, hero):
        for spoil in (it for it in spare if it.card == card):
            for given_up in ([], *([it] for it in hero.hands), hero.hands):
                yield f"hold {hero.name} {spoil}{_instead_of(given_up)}"
    if not hero.hands:
        yield from (f"hold {hero.name} {it}" for it in spare if it.kind == "weapon")


def _slot_changes(play: Play, team: Team, hero: Hero) -> Iterator[str]:
    """Slots keep the next ante, and instruments until there are Bards to play them."""
    tier, is_awaited = heroes.highest_tier(play, team), any(map(_needs_instrument, team.heroes))
    for spoil in hero.items:
        if is_awaited if spoil.card in builds.INSTRUMENTS else spoil.tier < tier:
            yield f"unequip {hero.name} {spoil}"
    if not team.loose or len(hero.items) >= heroes.slots(play, hero):
        return
    has_ante = any(it not in team.loose for it in builds.antes(play, team))
    for spoil in (it for it in team.loose if it.kind in _PORTABLE):
        if spoil.card in builds.INSTRUMENTS:
            yield from [f"carry {hero.name} {spoil}"] * (not is_awaited)
        elif spoil.tier >= tier and not has_ante:
            yield f"carry {hero.name} {spoil}"


def changes(play: Play, hero: Hero) -> Iterator[str]:
    """To its loadout."""
    # A Burst row has all its cells only for a master. Until then it is better to pick.
    if hero.burst != (hero.level("merc") >= MASTER):
        yield f"back {hero.name} {'precision' if hero.burst else 'burst'}"
    yield from _armor_changes(play, play.team, hero)
    yield from _hand_changes(play.team, hero)
    yield from _slot_changes(play, play.team, hero)


def loadout(play: Play, offer: Offer) -> Iterator[str]:
    name = subject(offer)
    for hero in play.team.heroes:
        if hero.name == name:
            yield from changes(play, hero)


def _lacks_ante(play: Play, team: Team) -> bool:
    return not any(it.kind in _PORTABLE for it in builds.antes(play, team))


def _weapons_wanted(team: Team) -> set[str]:
    """There are none unless a team was begun by someone else, or under other tables."""
    cards = {builds.weapon_wanted(team, hero) for hero in team.heroes}
    return cards - {"", *(it.card for it in team.loose)}


def lottery(play: Play, offer: Offer) -> Iterator[str]:
    """Tokens do not outlast the downtime, so any that could buy something of use are spent."""
    team = asked_team(play)
    if _lacks_ante(play, team):
        yield f"roll {heroes.highest_tier(play, team)}"
    if _weapons_wanted(team):
        yield "roll 1"
    if builds.instruments_wanted(team):
        # Re-rolls cost the same at any tier, and stepping down makes more of its rolls a find.
        yield from (f"roll {tier}" for tier in range(min(play.attempt.tier, _HUNTING_TIER), 0, -1))


def _lies_below(play: Play, tier: int, card: str, wanted: tuple[str, ...]) -> bool:
    """Whether stepping down from this offhand comes to one of those."""
    if not (dice := play.tables.loot.spoils.get("offhand")):
        return False
    faces = [at for at, it in enumerate(dice[tier]) if it == card][:1]
    cells = (it for lower in range(1, tier) for at in faces for it in dice[lower][at : at + 1])
    return any(it in wanted for it in cells)


def loot(play: Play, offer: Offer) -> Iterator[str]:
    team = asked_team(play)
    _, kind, tier, card, *_ = next(iter(offer)).split(" ")
    wanted, weapons = builds.instruments_wanted(team), _weapons_wanted(team)
    is_ante = _lacks_ante(play, team) and int(tier) >= heroes.highest_tier(play, team)
    if card in wanted or card in weapons:
        return
    if weapons and not is_ante:
        yield "reroll spoil" if kind == "weapon" else "reroll type"
    if kind == "offhand" and _lies_below(play, int(tier), card, wanted) and not is_ante:
        yield "step down"
    if is_ante:
        if kind not in _PORTABLE:
            yield "reroll type"
        elif card == "recipe" or card in builds.INSTRUMENTS:
            yield "reroll spoil"
    elif wanted:
        yield "reroll spoil" if kind == "offhand" else "reroll type"


def ante(play: Play, offer: Offer) -> Iterator[str]:
    for spoil in builds.antes(play, asked_team(play)):
        yield from (text for text in offer if text.endswith(f" {spoil}"))
