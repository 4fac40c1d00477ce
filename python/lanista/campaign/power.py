"""Power Levels, by the book's rules of thumb. They forbid nothing (`bp.advisory`)."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from statistics import fmean
from typing import TypeVar

from lanista.campaign import heroes
from lanista.campaign.flow import Play
from lanista.campaign.state import LEVELS, MASTER, Hero, Spoil

_Row = TypeVar("_Row")


def power_level(play: Play, points: int) -> int:
    """`bp.brackets`"""
    return max(sum(points >= least for least in play.tables.power.brackets) - 1, 0)


def stock_attack(play: Play, hero: Hero, weapon: Spoil) -> tuple[int, int]:
    """Its attacks and level with a weapon, from the best source (`ramp.better-means`)."""
    bonus = weapon.enchantment == "masterwork"
    sources = [(1, int(bonus))]
    for name, level in hero.classes.items():
        card = play.content.mastery(name)
        if "attacks" not in card:
            continue
        times, _, letter = card["attacks"][level - 1].rpartition(" ")
        attacks, grade = int(times[1:] or 1), LEVELS.index(letter.upper())
        if card.get("crafted"):
            sources += [(attacks, grade)] * (weapon.enchantment not in ("", "ougi"))
        elif weapon.card in heroes.trained_weapons(play, hero, name):
            sources.append((attacks, min(grade + bonus, MASTER)))
    return max(sources)


def armor_value(play: Play, hero: Hero) -> int:
    worn = play.cards["gear"][hero.armor.card]["armor"] if hero.armor else 0
    return int(max(worn, heroes.card_of(play, hero).get("armor", 0)))


def _row(table: Mapping[int, _Row], armor: int) -> _Row:
    return table[max([least for least in table if least <= armor] or [min(table)])]


def hero_level(play: Play, hero: Hero) -> float:
    tables, armor = play.tables.power, armor_value(play, hero)
    weapons = [it for it in heroes.held_gear(play, hero) if it.kind == "weapon"]
    level = max((stock_attack(play, hero, it)[1] for it in weapons), default=0)
    has_jutsu = any(
        play.cards["special"].get(it, {}).get("needs", "").startswith("fighter")
        for it in hero.attuned
    )
    column = max(level - 1, 0) + (level == MASTER and has_jutsu)
    kinds = {play.cards["gear"][it.card]["kind"] for it in hero.hands if it.kind == "offhand"}
    classes = {f"{name}-{at}" for name, top in hero.classes.items() for at in range(1, top + 1)}
    if "instrument" not in kinds:
        classes = {it for it in classes if not it.startswith("bard-")}
    has = {*hero.attuned, *classes, *(kinds & {"banner"} if hero.level("guard") else ())}
    abilities = [
        it for key, it in _row(tables.abilities, armor).items() if has.issuperset(key.split("+"))
    ]
    return max([_row(tables.weapons, armor)[column], *abilities])


def party_level(play: Play, party: Sequence[Hero]) -> float:
    return fmean(hero_level(play, hero) for hero in party) if party else 0.0
