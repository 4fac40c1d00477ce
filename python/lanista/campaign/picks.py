"""What mastery cards make of an enemy."""

from __future__ import annotations

from lanista.campaign.flow import Play
from lanista.campaign.foes import card_id, gear_of, is_back, main_weapon
from lanista.campaign.heroes import CLASSES, conditions, hands_for, ougi_for
from lanista.campaign.state import LEVELS, MASTER, Foe, Squad
from lanista.content.origin import Table


def stacks_in_battle(play: Play, stacks: dict[str, int]) -> dict[str, int]:
    """`ramp.spell-boost`"""
    ramp = play.tables.ramp
    casters = set(ramp.classes.get("magic", ())) - set(ramp.boosts)
    if casters & stacks.keys():
        return stacks
    lifted = {name: level for name, level in stacks.items() if name not in ramp.boosts}
    for _ in range(sum(stacks.get(name, 0) for name in ramp.boosts)):
        if oldest := next((name for name, level in lifted.items() if level < MASTER), None):
            lifted[oldest] += 1
    return lifted


def stacks_for(play: Play, squad: Squad, foe: Foe) -> dict[str, int]:
    """`ramp.rows`"""
    stacks = stacks_in_battle(play, squad.stacks)
    lines = (
        {is_back(play, it.unit) for it in squad.foes}
        if play.setting("ramp.rows") == "split"
        else ()
    )
    if len(lines) < 2:
        return stacks
    arms, is_front = play.tables.ramp.classes.get("arms", ()), not is_back(play, foe.unit)
    return {name: level for name, level in stacks.items() if (name in arms) == is_front}


def picks_of(play: Play, stacks: dict[str, int]) -> list[str]:
    """In the table's order, so that a heavier class comes before the armor that fills it."""
    table = play.tables.ramp.picks
    return [
        pick
        for name, levels in table.items()
        for level in levels[: stacks.get(name, 0)]
        for pick in level
    ]


def _with_banner(play: Play, gear: list[str]) -> list[str]:
    """If it still has a weapon after giving up one hand (`ramp.pick-gaps`)."""
    banner = play.tables.ramp.given.banner
    handy = [at for at, it in enumerate(gear) if hands_for(play, card_id(it))]
    is_full = sum(hands_for(play, card_id(gear[at])) for at in handy) > 1
    kept = [it for at, it in enumerate(gear) if not (is_full and at == handy[-1])]
    is_armed = any(card_id(it) in play.cards["weapon"] for it in kept)
    return [*kept, banner] if is_armed and banner not in map(card_id, gear) else gear


def unit_of(play: Play, squad: Squad, foe: Foe) -> Table:
    """As a setup has it. Its picks ignore slots, proficiency and weight (`ramp.no-slots`)."""
    card, stacks, given = (
        play.cards["unit"][foe.unit["card"]],
        stacks_for(play, squad, foe),
        play.tables.ramp.given,
    )
    unit, gear = dict(foe.unit), gear_of(play, foe.unit)
    armor, weight = (
        int((card | unit).get("armor", 0)),
        CLASSES.index(unit.get("class", card["class"])),
    )
    granted, items = list(unit.get("granted", [])), []
    for pick in picks_of(play, stacks):
        if pick == "ougi":
            granted += ougi_for(play, map(card_id, gear))
        elif pick == "phased" and (weapon := main_weapon(play, unit)):
            unit["stock"] = given.ranged_style if weapon.get("ranged") else given.melee_style
        elif pick == "heavier":
            weight = min(weight + 1, len(CLASSES) - 1)
            unit["class"] = CLASSES[weight]
        elif pick == "full-armor":
            armor = max([armor, *card.get("limits", [])[weight : weight + 1]])
        elif pick == "banner":
            gear = _with_banner(play, gear)
        elif pick == "song":
            unit["slots"] = [*unit.get("slots", []), squad.song]
        elif pick == "masterwork":
            gear = [
                f"{it} masterwork" if card_id(it) in play.cards["weapon"] else it for it in gear
            ]
        elif pick in play.cards["gear"]:
            items.append(pick)
        elif pick not in ("phased", "skeleton"):
            granted.append(pick)
    hurt = foe.hurt
    for at in hurt.broken:
        gear[at] += " broken"
    if hurt.arms == 1 and hurt.dropped is not None:
        gear[hurt.dropped] += " dropped"
    return unit | {
        "armor": min(armor + foe.bonus_armor, 99),
        "gear": gear + items,
        "granted": granted,
        "masteries": [
            *unit.get("masteries", []),
            *(f"{name}({LEVELS[level]})" for name, level in stacks.items()),
        ],
        "conditions": conditions(hurt, hurt.lost_armor),
        "drained": hurt.drained,
    }
