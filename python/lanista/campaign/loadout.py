"""Changing a hero's gear, which takes no time (`lock.equip-free`)."""

from __future__ import annotations

from dataclasses import replace

from lanista.campaign import heroes, spellwork
from lanista.campaign.flow import Ask, Play, step
from lanista.campaign.state import Hero, Spoil
from lanista.campaign.storage import is_moved


def _ways(play: Play, hero: Hero, spoil: Spoil) -> list[tuple[str, list[Spoil]]]:
    """Each way to take it up: its verb, and what is put down (`equip.slots`, `equip.limit`)."""
    if spoil.kind == "armor":
        is_light_enough = not heroes.is_overloaded(play, replace(hero, armor=spoil))
        return [("wear", [hero.armor] if hero.armor else [])] * is_light_enough
    ways: list[tuple[str, list[Spoil]]] = [("carry", [])] * (
        len(hero.items) < heroes.slots(play, hero)
    )
    if spoil.kind == "item":
        return ways
    for given_up in ([], *([it] for it in hero.hands), hero.hands):
        hands = [*(it for it in hero.hands if it not in given_up), spoil]
        is_needless = len(given_up) == 2 and any(verb == "hold" for verb, _ in ways)
        fits = sum(heroes.hands_for(play, it.card) for it in hands) <= 2 and len(hands) <= 2
        if fits and not is_needless and not heroes.is_overloaded(play, replace(hero, hands=hands)):
            ways.append(("hold", list(given_up)))
    return ways


@step
def loadout(play: Play, name: str) -> Ask:
    team, hero, again = play.team, play.team.hero(name), loadout(name)
    weight, slots = heroes.weight(play, hero), heroes.slots(play, hero)
    prompt = (
        f"{name} has {', '.join(map(str, hero.gear)) or 'nothing'}: "
        f"weight {weight}, {heroes.weight_class(play, hero)}, {slots} slots."
    )
    ask, fit = Ask("loadout", prompt, hero.player).add("done"), spellwork.shed(0, name)
    for spoil in (it for it in (*team.loose, *team.vault) if not it.is_discovery):
        is_undoing = f"equipped {name} {spoil.number}" in team.downtime.seen
        for verb, given_up in _ways(play, hero, spoil):
            text = f"{verb} {name} {spoil}" + f" for {' '.join(map(str, given_up))}" * bool(
                given_up
            )
            put_down = (unequip(name, it.number) for it in given_up)
            ask.add(
                text, *put_down, equip(name, spoil.number, verb), fit, again, personal=is_undoing
            )
    for spoil in hero.gear:
        ask.add(
            f"unequip {name} {spoil}",
            unequip(name, spoil.number),
            fit,
            again,
            personal=is_moved(team, spoil),
        )
    for card in hero.attuned:
        is_undoing = f"attune {name} {card}" in team.downtime.seen
        ask.add(
            f"forget {name} {card}", spellwork.forget(0, name, card), again, personal=is_undoing
        )
    spellwork.add_free_changes(play, ask, 0, hero, name, again, are_personal=False)
    spellwork.add_locks(play, ask, 0, hero, name, again)
    for count in range(slots + 1 if hero.level("summoner") else 0):
        if count != hero.summons and heroes.can_hold(
            play, replace(hero, summons=count), hero.attuned
        ):
            is_undoing = f"summons {name}" in team.downtime.seen
            ask.add(
                f"summons {name} {count}",
                spellwork.keep_summons(0, name, count),
                again,
                personal=is_undoing,
            )
    back = "precision" if hero.burst else "burst"
    return ask.add(
        f"back {name} {back}", turn_over(name), again, personal=f"back {name}" in team.downtime.seen
    )


@step
def equip(play: Play, name: str, number: int, verb: str) -> None:
    team, hero = play.team, play.team.hero(name)
    spoil = team.take(number)
    if verb == "wear":
        hero.armor = spoil
    else:
        (hero.hands if verb == "hold" else hero.items).append(spoil)
    hero.hurt.dropped = None
    team.downtime.seen += [f"equipped {name} {number}", f"moved {number}"]


@step
def unequip(play: Play, name: str, number: int) -> None:
    team = play.team
    team.loose.append(team.take(number))
    team.downtime.seen.append(f"equipped {name} {number}")


@step
def turn_over(play: Play, name: str) -> None:
    play.team.hero(name).burst ^= True
    play.team.downtime.seen.append(f"back {name}")
