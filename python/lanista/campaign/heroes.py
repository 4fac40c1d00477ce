"""What follows from a hero's gear and training: its weight, its slots, and its unit in a battle."""

from __future__ import annotations

from collections.abc import Iterable
from copy import deepcopy
from typing import Literal

from lanista.campaign.flow import Play
from lanista.campaign.state import LEVELS, Hero, Injuries, Spoil, Team
from lanista.content.origin import Table

WeightClass = Literal["light", "medium", "heavy"]
CLASSES: tuple[WeightClass, ...] = ("light", "medium", "heavy")
VIGOR_LOSS = 2
_TROOPER_SHIELD = 4


def card_of(play: Play, hero: Hero) -> Table:
    return play.cards["unit"][play.tables.species[hero.species]]


def hands_for(play: Play, card: str) -> int:
    if card in play.cards["weapon"]:
        return int(play.cards["weapon"][card].get("hands", 1))
    return play.cards["gear"][card]["kind"] not in (
        "armor",
        "potion",
        "poison",
        "elixir",
        "grenade",
    )


def weight(play: Play, hero: Hero) -> int:
    """`equip.weight`, `equip.proficiency`"""
    gear, total = play.cards["gear"], 0
    if hero.level("defender"):
        return gear[hero.armor.card]["armor"] if hero.armor else 0
    if hero.armor:
        value = gear[hero.armor.card]["armor"]
        is_trained = hero.level("trooper") and value <= card_of(play, hero)["limits"][1]
        total = value if is_trained else 2 * value
    for held in hero.hands:
        block = gear[held.card].get("block", 0) if held.kind == "offhand" else 0
        is_light = hero.level("trooper") and block <= _TROOPER_SHIELD
        total += 0 if is_light or (hero.level("smith") and held.enchantment) else block
    return int(total)


def is_overloaded(play: Play, hero: Hero) -> bool:
    return weight(play, hero) > int(card_of(play, hero)["limits"][2])


def weight_class(play: Play, hero: Hero) -> WeightClass:
    """`equip.class`, `equip.printed-class`"""
    card, load = card_of(play, hero), weight(play, hero)
    by_weight = sum(load > limit for limit in card["limits"][:2])
    # Not the host's option: a guest's loadout was made under that of its own team.
    team = next((it for it in play.state.teams if hero.player in it.players), play.team)
    is_floor = team.settings["equip.printed-class"] == "printed"
    printed = CLASSES.index(card["class"]) if is_floor else 0
    return CLASSES[max(by_weight, printed)]


def _base_slots(play: Play, hero: Hero) -> int:
    worn = (*hero.hands, *([hero.armor] if hero.armor else []))
    extra = sum(play.tables.extra_slots.get(it.card, 0) for it in worn)
    return min(play.tables.item_slots[weight_class(play, hero)] + extra, 12)


def slots(play: Play, hero: Hero) -> int:
    """For items, and as many for spells (`equip.focus`, `equip.extra-slot`)."""
    return _base_slots(play, hero) + (hero.level("defender") >= 2)


def permitting(play: Play, hero: Hero, spell: str) -> list[str]:
    """The hero's classes that let it equip a spell (`equip.spell-trees`)."""
    fields, classes = play.cards["spell"][spell], []
    family = play.cards["tree"][fields["tree"]]["family"] if "tree" in fields else None
    for name in hero.classes:
        card = play.content.mastery(name)
        is_open = family in card.get("open", []) or fields.get("tree") in hero.trees.get(name, [])
        if (
            is_open
            and card.get("attunes", True)
            and fields["type"] in card.get("types", [fields["type"]])
        ):
            classes.append(name)
    return classes


def spell_slots_used(play: Play, hero: Hero, attuned: Iterable[str]) -> int | None:
    """With its locks and summons. `None` if its classes do not allow all of these."""
    used, contracts, kinds = hero.summons, set(), set()
    for card in attuned:
        if spell := play.cards["spell"].get(card):
            classes = {it: play.content.mastery(it) for it in permitting(play, hero, card)}
            terms = {it.get("contract", False) for it in classes.values()}
            is_compact = any(
                own.get("compact") and LEVELS[hero.level(it)] == "M" for it, own in classes.items()
            )
            is_contract = True in terms and spell["tree"] not in contracts
            if hero.locks.get(card) != "infused":
                if not is_contract and False not in terms:
                    return None
                contracts |= {spell["tree"]} if is_contract else set()
            size = min(spell["cost"], 1) if is_compact else spell["cost"]
            used += 1 if is_contract or card in hero.locks else size
            continue
        special = play.cards["special"][card]
        name, _, level = special.get("needs", "(U)").rstrip(")").partition("(")
        if hero.level(name) < LEVELS.index(level.upper()) or special.get("one-of", card) in kinds:
            return None
        kinds.add(special.get("one-of", card))
        used += special.get("lock", 0)
    return used


def can_hold(play: Play, hero: Hero, attuned: Iterable[str]) -> bool:
    used = spell_slots_used(play, hero, attuned)
    return used is not None and used <= slots(play, hero)


def projected(hero: Hero) -> Hero:
    """As its queued training, resets and attunements will leave it (`lock.queue`)."""
    if not any(job.kind in ("train", "reset", "attune") for job in hero.jobs):
        return hero
    later = deepcopy(hero)
    for job in hero.jobs:
        if job.kind == "reset":
            forget_training(later)
            later.species = job.what or later.species
        elif job.kind == "train":
            later.classes[job.what] = job.level
        elif job.kind == "attune":
            later.attuned += [
                pick for pick in job.picks if ":" not in pick and pick not in later.attuned
            ]
    return later


def fitted_copy(play: Play, hero: Hero) -> Hero:
    """A copy with no summons, and no more than its slots hold."""
    hero = deepcopy(hero)
    hero.summons = hero.lost_summons = 0
    del hero.items[slots(play, hero) :]
    while not can_hold(play, hero, hero.attuned):
        hero.attuned.pop()
    return hero


def forget_training(hero: Hero) -> None:
    hero.classes, hero.schools, hero.trees, hero.attuned, hero.locks = {}, {}, {}, [], {}
    hero.summons = hero.lost_summons = 0


def mastery_cap(play: Play, team: Team) -> int:
    return max([play.tables.mastery_cap, *(play.tables.cups[name].cap for name in team.cups)])


def fits_cap(play: Play, team: Team, classes: dict[str, int]) -> bool:
    """`train.cap-points`"""
    counted = (
        len(classes) if team.settings["train.cap-points"] == "classes" else sum(classes.values())
    )
    return counted <= mastery_cap(play, team)


def trained_weapons(play: Play, hero: Hero, name: str) -> list[str]:
    """Those that a class covers; none for a class that names none."""
    if name not in hero.schools:
        return []
    school = play.tables.schools.get(name, {}).get(hero.schools[name], [hero.schools[name]])
    natural = [
        card for card, it in play.cards["weapon"].items() if it.get("natural") and name == "fighter"
    ]
    return list(dict.fromkeys([*school, *natural]))


def held_gear(play: Play, hero: Hero) -> list[Spoil]:
    """What it holds, weapons first, then the natural weapons that it has hands left for."""
    held = sorted(hero.hands, key=lambda it: it.kind != "weapon")
    free = 2 - sum(hands_for(play, it.card) for it in held)
    for card in card_of(play, hero).get("gear", []):
        if (needed := hands_for(play, card)) <= free:
            held.append(Spoil(0, "weapon", card))
            free -= needed
    if hero.level("fighter") and not any(it.kind == "weapon" for it in held):
        held.append(Spoil(0, "weapon", "martial-arts"))
    return held


def _entry(spoil: Spoil) -> str:
    enchantment = "" if spoil.enchantment == "ougi" else spoil.enchantment
    return " ".join(filter(None, (spoil.card, enchantment, "broken" * spoil.broken)))


def ougi_for(play: Play, weapons: Iterable[str]) -> list[str]:
    held = set(weapons)
    return [
        card
        for card, it in play.cards["special"].items()
        if held.intersection(it.get("weapons", ()))
    ]


def conditions(hurt: Injuries, lost_armor: int) -> list[str]:
    stacks = {
        "bleed": hurt.bleed,
        "arm loss": hurt.arms,
        "leg loss": hurt.legs,
        "destroy armor": lost_armor,
    }
    return [f"{name} {count}" for name, count in stacks.items() if count]


def wears_armor(play: Play, hero: Hero) -> bool:
    """Whether its suit is better than its natural armor, as they stand (`equip.natural-armor`)."""
    natural = card_of(play, hero).get("armor", 0) - hero.hurt.lost_armor
    suit = hero.armor
    return bool(
        suit and (play.cards["gear"][suit.card]["armor"] - suit.lost_armor > natural or not natural)
    )


def unit_of(play: Play, hero: Hero, has_items: bool = True) -> Table:
    """As a battle's setup has it."""
    card, held, hurt = card_of(play, hero), held_gear(play, hero), hero.hurt
    suit = hero.armor if wears_armor(play, hero) else None
    gear = [_entry(it) for it in held]
    if hurt.arms == 1 and hurt.dropped is not None and hurt.dropped < len(held):
        gear[hurt.dropped] += " dropped" * bool(hands_for(play, held[hurt.dropped].card))
    spells = [it for it in hero.attuned if it in play.cards["spell"]]
    items = hero.items if has_items else []
    unit = {
        "card": play.tables.species[hero.species],
        "name": hero.name,
        "class": weight_class(play, hero),
        "focus": _base_slots(play, hero),
        "armor": play.cards["gear"][suit.card]["armor"] if suit else card.get("armor", 0),
        "back": "burst" if hero.burst else "precision",
        "gear": gear,
        "slots": [_entry(it) for it in items],
        "masteries": [
            " ".join(
                [
                    f"{name}({LEVELS[level]})",
                    *trained_weapons(play, hero, name),
                    *hero.trees.get(name, []),
                ]
            )
            for name, level in hero.classes.items()
        ],
        "spells": [f"{it} {hero.locks.get(it, '')}".strip() for it in spells],
        "specials": [it for it in hero.attuned if it not in spells],
        "granted": ougi_for(play, (it.card for it in (*held, *items) if it.enchantment == "ougi")),
        "conditions": conditions(hurt, suit.lost_armor if suit else hurt.lost_armor),
        "drained": hurt.drained,
    }
    # injury.vigor-floor
    for stat in ("toughness", "dodge", "will") * bool(hero.vigor):
        unit[stat] = max(card[stat] - VIGOR_LOSS * hero.vigor, 0)
    return unit


def new_hero(team: Team, species: str, player: str) -> Hero:
    taken = {hero.name for hero in team.heroes}
    names = (species if number == 1 else f"{species}-{number}" for number in range(1, 99))
    team.heroes.append(Hero(next(name for name in names if name not in taken), species, player))
    return team.heroes[-1]


def highest_tier(play: Play, team: Team) -> int:
    return min(len(team.cups) + 1, play.content.top_tier)
