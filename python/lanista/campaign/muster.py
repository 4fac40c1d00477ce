"""The setup of a battle, from the party, the enemy and the events in force."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from lanista.campaign import foes, heroes, picks
from lanista.campaign.flow import Play
from lanista.campaign.state import CELLS, Hero, Injuries, Squad
from lanista.campaign.tables import Lasting
from lanista.content.origin import Table

_POTION_STACKS = {
    "skill-potion": "advantage",
    "alert-potion": "poise",
    "fury-potion": "fury",
    "rage-potion": "rage",
}
_CONGEL = 3
_MOST_BUFFS = 10


def in_force(play: Play) -> list[Lasting]:
    """The oldest first."""
    return [play.tables.milestones.effects[it.event] for it in play.attempt.effects]


def placed(play: Play) -> list[int]:
    """The places in the party of the heroes who take the field (`run.ko-deploy`)."""
    return [at for at, _, hero in play.party() if not hero.hurt.ko]


def _summons(play: Play, keeper: int, count: int, free: list[str], key: str) -> list[Table]:
    return [
        {"card": play.tables.summon, "at": free.pop(0), key: keeper}
        for _ in range(min(count, len(free)))
    ]


def heroes_side(play: Play, places: Sequence[int]) -> list[Table]:
    attempt, has_items = play.attempt, not any(it.no_items for it in in_force(play))
    members = [attempt.party[at] for at in places]
    party = [play.hero(member) for member in members]
    # event.chants-detail: dealt one at a time, in roster order.
    order = sorted(
        members, key=lambda it: (it.team, play.state.teams[it.team].heroes.index(play.hero(it)))
    )
    chanted = attempt.wins * sum(it.chants for it in in_force(play)) if attempt.chant else 0
    units = []
    for member, hero in zip(members, party, strict=True):
        stacks = {attempt.chant: len(range(order.index(member), chanted, len(order)))}
        # event.potion-detail
        if member.potion == "congel-potion":
            hero = replace(hero, hurt=replace(hero.hurt, bleed=max(hero.hurt.bleed - _CONGEL, 0)))
        elif name := _POTION_STACKS.get(member.potion):
            stacks[name] = stacks.get(name, 0) + 2
        stacks["toxin"] = bool(member.potion) and not _is_tolerant(hero, party)
        unit: Table = {**heroes.unit_of(play, hero, has_items), "at": member.cell}
        unit["conditions"] += [
            f"{name} {min(int(count), _MOST_BUFFS)}" for name, count in stacks.items() if count
        ]
        unit["granted"] += ["cat-eyed"] * (member.potion == "cat-eye")
        units.append(unit)
    # run.rest: a KO'd hero's cell stays empty.
    free = [
        cell for cell in CELLS if all(it.cell != cell for it in attempt.party if not it.has_left)
    ]
    for number, hero in enumerate(party, 1):
        units += _summons(play, number, hero.summons - hero.lost_summons, free, "kept-by")
    return units


def _is_tolerant(hero: Hero, party: Sequence[Hero]) -> bool:
    return hero.level("alchemist") > 0 or any(it.level("alchemist") >= 2 for it in party)


def turncoat(play: Play) -> Hero | None:
    """The hero who fights for the enemy, as it would be well and trained (`event.offer-detail`)."""
    member = play.attempt.turncoat
    if member is None:
        return None
    hero = heroes.fitted_copy(play, heroes.projected(play.hero(member)))
    hero.hurt, hero.vigor = play.attempt.turncoat_hurt, 0
    for spoil in hero.gear:
        spoil.broken, spoil.lost_armor = False, 0
    held = [*heroes.held_gear(play, hero), *hero.items]
    for at in hero.hurt.broken:
        held[at].broken = True
    if hero.armor and heroes.wears_armor(play, replace(hero, hurt=Injuries())):
        hero.armor.lost_armor = hero.hurt.lost_armor
    return hero


def enemy_side(play: Play, squad: Squad) -> list[Table]:
    """Its foes that are not KO'd, then any turncoat, then its summons."""
    cells, free = foes.place(play, squad.formation, [foe.unit for foe in squad.foes])
    standing = [(foe, cell) for foe, cell in zip(squad.foes, cells, strict=True) if not foe.hurt.ko]
    units = [picks.unit_of(play, squad, foe) | {"at": cell} for foe, cell in standing]
    hero = turncoat(play) if squad is play.attempt.enemy else None
    if hero and free and not hero.hurt.ko:
        units.append(heroes.unit_of(play, hero) | {"at": free.pop(0)})
    for number, (foe, _) in enumerate(standing, 1):
        if count := picks.picks_of(play, picks.stacks_for(play, squad, foe)).count("skeleton"):
            return units + _summons(play, number, count, free, "summoned-by")
    return units


def terms(play: Play) -> Table:
    """What the events in force, and exhaustion, make of a battle (`event.karma-detail`)."""
    attempt, effects = play.attempt, in_force(play)
    return {
        "map": "gauntlet",
        "chooser": "red",
        "overtime": attempt.kind == "run",
        "exhaustion": max(min(attempt.exhaustion - attempt.series.foe_exhaustion, 99), -99),
        "granted": [it.granted for it in effects if it.granted],
        "zone": next((it.zone for it in reversed(effects) if it.zone), "standard"),
        "objective": next((it.objective for it in effects if it.objective), "capture"),
    }
