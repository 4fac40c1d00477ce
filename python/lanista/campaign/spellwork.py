"""Attunements that change at once: forgetting, a Priest's or Psycher's spells, and locked slots."""

from __future__ import annotations

from dataclasses import replace

from lanista.campaign import heroes
from lanista.campaign.flow import Ask, Play, step
from lanista.campaign.state import Hero, Pending, Team

FREE_CASTERS = ("priest", "psycher")


def is_free_spell(play: Play, hero: Hero, card: str) -> bool:
    """`lock.attune-detail`"""
    return card in play.cards["spell"] and any(
        it in FREE_CASTERS for it in heroes.permitting(play, hero, card)
    )


def attunable(play: Play, team: Team, hero: Hero) -> list[str]:
    """The library's spells and specials that it could add (`library.needed`)."""
    cards = dict.fromkeys(it.card for it in team.library if it.kind != "recipe")
    real = (it for it in cards if it in play.cards["spell"] or it in play.cards["special"])
    return [
        it
        for it in real
        if it not in hero.attuned and heroes.can_hold(play, hero, [*hero.attuned, it])
    ]


def add_free_changes(
    play: Play, ask: Ask, team: int, hero: Hero, name: str, again: Pending, are_personal: bool
) -> None:
    if not any(hero.level(it) for it in FREE_CASTERS):
        return
    own = play.state.teams[team]
    for card in attunable(play, own, hero):
        if is_free_spell(play, hero, card):
            is_undoing = f"forget {hero.name} {card}" in own.downtime.seen
            ask.add(
                f"attune {name} {card}",
                attune_now(team, hero.name, card),
                again,
                note="no time",
                personal=are_personal or is_undoing,
            )
    for card in hero.attuned if are_personal else ():
        if is_free_spell(play, hero, card):
            ask.add(f"forget {name} {card}", forget(team, hero.name, card), again, personal=True)


@step
def attune_now(play: Play, team: int, name: str, card: str) -> None:
    play.state.teams[team].hero(name).attuned.append(card)
    play.state.teams[team].downtime.seen.append(f"attune {name} {card}")
    play.tell(f"{name} attunes {card}.", "lock.attune-detail")


@step
def forget(play: Play, team: int, name: str, card: str) -> None:
    hero = play.state.teams[team].hero(name)
    hero.attuned.remove(card)
    hero.locks.pop(card, None)
    play.state.teams[team].downtime.seen.append(f"forget {name} {card}")


def _lock_kinds(play: Play, hero: Hero, card: str) -> list[str]:
    spell, zealot = play.cards["spell"][card], hero.level("zealot")
    is_assault = any("cast:" in text for text in spell.get("abilities", []))
    needs = 1 if is_assault else 2 if spell["type"] == "aura" else 3
    return ["locked"] * (zealot >= needs) + ["infused"] * (hero.level("sorcerer") >= 2)


def add_locks(play: Play, ask: Ask, team: int, hero: Hero, name: str, again: Pending) -> None:
    """They can change between any two battles (`equip.locked-slot`)."""
    if not (hero.level("zealot") or hero.level("sorcerer")):
        return
    for card in (it for it in hero.attuned if it in play.cards["spell"]):
        for kind in [""] if card in hero.locks else _lock_kinds(play, hero, card):
            locks = {spell: it for spell, it in (hero.locks | {card: kind}).items() if it}
            if heroes.can_hold(play, replace(hero, locks=locks), hero.attuned):
                verb = {"": "unlock", "locked": "lock", "infused": "infuse"}[kind]
                ask.add(
                    f"{verb} {name} {card}",
                    set_lock(team, hero.name, card, kind),
                    again,
                    personal=not kind,
                )


@step
def set_lock(play: Play, team: int, name: str, card: str, kind: str) -> None:
    locks = play.state.teams[team].hero(name).locks
    locks.pop(card, None)
    if kind:
        locks[card] = kind


@step
def shed(play: Play, team: int, name: str) -> Ask | None:
    """What no longer fits its slots must go (`equip.shrink`)."""
    hero = play.state.teams[team].hero(name)
    slots, again = heroes.slots(play, hero), shed(team, name)
    ask = Ask("shed", f"{name} has only {slots} slots now. What goes?", hero.player)
    if len(hero.items) > slots:
        for item in hero.items:
            ask.add(f"unequip {name} {item}", loosen(team, item.number), again)
    elif not heroes.can_hold(play, hero, hero.attuned):
        for card in hero.attuned:
            ask.add(f"forget {name} {card}", forget(team, name, card), again)
        if hero.summons:
            ask.add(
                f"summons {name} {hero.summons - 1}",
                keep_summons(team, name, hero.summons - 1),
                again,
            )
    return ask if ask.answers else None


@step
def loosen(play: Play, team: int, number: int) -> None:
    own = play.state.teams[team]
    own.loose.append(own.take(number))


@step
def keep_summons(play: Play, team: int, name: str, count: int) -> None:
    hero = play.state.teams[team].hero(name)
    hero.summons, hero.lost_summons = count, min(hero.lost_summons, count)
    play.state.teams[team].downtime.seen.append(f"summons {name}")
