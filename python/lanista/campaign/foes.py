"""The enemy generator, the cups' teams, and where enemies stand."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache

from lanista.campaign.flow import Play
from lanista.campaign.state import CELLS, Foe, Squad
from lanista.campaign.tables import Cup, CupTeam
from lanista.content.origin import Table

MOST_FOES = len(CELLS)


def card_id(entry: str) -> str:
    """Of an entry in a unit's gear, such as `x3 axe(M) masterwork`."""
    words = entry.replace("(", " (").split()
    return words[1] if words[0][0] == "x" and words[0][1:].isdigit() else words[0]


def gear_of(play: Play, unit: Table) -> list[str]:
    return list((unit if "gear" in unit else play.cards["unit"][unit["card"]]).get("gear", []))


def main_weapon(play: Play, unit: Table) -> Table | None:
    weapons = play.cards["weapon"]
    return next(
        (weapons[card] for card in map(card_id, gear_of(play, unit)) if card in weapons), None
    )


def is_back(play: Play, unit: Table) -> bool:
    """`formation.front-priority`, `formation.back-priority`"""
    line = unit.get("line") or play.cards["unit"][unit["card"]].get("line")
    return line == "back" if line else bool((main_weapon(play, unit) or {}).get("ranged"))


def _with_attack(play: Play, unit: Table, attack: str | None) -> Table:
    """`foe.x4`"""
    gear = gear_of(play, unit)
    main = next((at for at, it in enumerate(gear) if card_id(it) in play.cards["weapon"]), None)
    if attack is None or main is None:
        return unit
    times, level = attack.split()
    gear[main] = f"{times} {card_id(gear[main])}({level})"
    return unit | {"gear": gear}


def foe_of(play: Play, tier: int, card: str, weapon: str = "") -> Foe:
    scaling = play.tables.tiers[tier]
    unit: Table = (
        {"card": card, "gear": [f"{weapon}({scaling.level})"]} if weapon else {"card": card}
    )
    return Foe(_with_attack(play, unit, scaling.attack), scaling.armor)


def roll_foes(play: Play, tier: int, count: int, are_alike: bool = False) -> list[Foe]:
    """`foe.dice-order`. Those that are alike share a species or role (`event.politics-detail`)."""
    tables, foes, card = play.tables, [], ""
    is_starting = tables.tiers[tier].level is not None
    for _ in range(count):
        if not (are_alike and card):
            die = tables.foes.species if is_starting else tables.foes.role
            card = tables.species[play.roll_on(die)] if is_starting else play.roll_on(die)
        foes.append(
            foe_of(play, tier, card, play.roll_on(tables.foes.weapon) if is_starting else "")
        )
    return foes


def foe_count(play: Play, tier: int, more: int = 0) -> int:
    """`foe.count`, `coop.oversize`, `option.enemy-count`"""
    attempt, usual = play.attempt, play.tables.tiers[tier].size
    oversize = (
        len(attempt.party) if len(attempt.party) > play.tables.tiers[attempt.tier].size else 0
    )
    return min(
        max(max(usual, oversize) + int(play.setting("option.enemy-count")) + more, 1), MOST_FOES
    )


def roll_squad(play: Play, tier: int, count: int, name: str = "", are_alike: bool = False) -> Squad:
    foes = roll_foes(play, tier, count, are_alike)
    return Squad(name, play.roll_on(play.tables.foes.formation), foes)


def cup_squad(play: Play, cup: Cup, team: CupTeam, least: int = 0) -> Squad:
    """An oversize party meets the list again from the top (`coop.party`)."""
    units = [
        {key: value for key, value in unit.items() if key != "count"}
        for unit in team.units
        for _ in range(unit.get("count", 1))
    ]
    more = [units[at % len(units)] for at in range(min(least, MOST_FOES) - len(units))]
    units += [{key: value for key, value in unit.items() if key != "at"} for unit in more]
    granted = (unit | {"granted": [*unit.get("granted", []), *cup.granted]} for unit in units)
    return Squad(
        team.name,
        team.formation,
        [Foe(_with_attack(play, it, cup.attack), cup.armor) for it in granted],
    )


@cache
def _cell_order(grid: str) -> list[str]:
    """`formation.letters`, `formation.overflow`"""
    letters = grid.replace("/", "").upper()
    return sorted(
        CELLS, key=lambda cell: (letters[CELLS.index(cell)] == ".", letters[CELLS.index(cell)])
    )


def place(play: Play, formation: str, units: Sequence[Table]) -> tuple[list[str], list[str]]:
    """Each unit's cell, and the cells that are left in their order (`formation.placing`)."""
    cells = [unit.get("at", "") for unit in units]
    free = [it for it in _cell_order(play.cards["formation"][formation]["grid"]) if it not in cells]
    waiting = sorted(
        (at for at, cell in enumerate(cells) if not cell), key=lambda at: is_back(play, units[at])
    )
    used = sorted(free[: len(waiting)], key=lambda cell: CELLS.index(cell) // 3)
    for at, cell in zip(waiting, used, strict=True):
        cells[at] = cell
    return cells, free[len(waiting) :]


def describe(play: Play, squad: Squad) -> str:
    def name(foe: Foe) -> str:
        weapons = [it for it in foe.unit.get("gear", []) if card_id(it) in play.cards["weapon"]]
        return str(foe.unit["card"]) + f" with {' and '.join(weapons)}" * bool(weapons)

    stacks = ", ".join(f"{mastery} {'UNAM'[level]}" for mastery, level in squad.stacks.items())
    units = f"{', '.join(map(name, squad.foes))}, in {squad.formation} formation"
    return f"{squad.name}: " * bool(squad.name) + units + f"; mastery: {stacks}" * bool(stacks)
