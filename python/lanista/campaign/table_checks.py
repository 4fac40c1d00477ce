"""Finds the faults in the campaign's tables: values that do not fit, and names of nothing."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from pydantic import ValidationError

from lanista._checks import unknown
from lanista.campaign.table_files import starter_tables
from lanista.campaign.tables import AGAIN, Tables
from lanista.content.faults import value_at
from lanista.content.names import texts_in
from lanista.content.origin import Origin, Report, Table
from lanista.errors import Fault

PICK_WORDS = ("ougi", "phased", "heavier", "full-armor", "banner", "song", "masterwork", "skeleton")
ENCHANTING_WORDS = ("masterwork", "ougi", "random-rune", "chosen-rune")
SCRIPTED_EVENTS = (
    *("cup-preview", "bully-champion", "duelist", "monster", "rematch", "ladder-trolls"),
    *("regional-politics", "throw-match", "double-or-nothing", "better-offer", "potion"),
    *("only-one", "drop-out", "mvp", "stacked", "crowd-favorite", "support-staff", "karma"),
)


_PLAIN_WORDS = {
    "missing": "this is missing",
    "extra_forbidden": "there is no such key",
    "string_pattern_mismatch": "expected attacks and a level, such as x4 M",
    "too_long": "this has {actual_length} items, and the most is {max_length}",
    "too_short": "this has {actual_length} items, and the least is {min_length}",
}


def faults_in(error: ValidationError, origin: Origin) -> list[Fault]:
    return [
        Origin(origin.source, tuple(map(str, it["loc"]))).fault(
            _PLAIN_WORDS.get(it["type"], "").format(**it.get("ctx", {}))
            or it["msg"].removeprefix("Value error, ")
        )
        for it in error.errors()
    ]


def check(laid: Table, cards: Table, origin: Origin, report: Report) -> None:
    """The starter's table stands in for a faulty one while the names in the others are checked."""
    told = tuple(fault.field for fault in report.faults if fault.field)
    try:
        tables = Tables.model_validate(laid)
    except ValidationError as error:
        report.faults += (it for it in faults_in(error, origin) if not it.field.startswith(told))
        faulty = {str(it["loc"][0]) for it in error.errors()}
        # Other tables name the entries of these.
        if faulty & {"species", "tiers", "cups", "schools", "sidequests"}:
            return
        laid = {key: it for key, it in laid.items() if key not in faulty}
        laid |= {key: it for key, it in starter_tables().items() if key in faulty}
        tables = Tables.model_validate(laid)
    if not report.is_partial:
        check_names(laid, tables, cards, origin, report)


def check_names(laid: Table, tables: Tables, cards: Table, origin: Origin, report: Report) -> None:
    if sorted(tables.tiers) != list(range(1, len(tables.cups) + 1)) or not tables.cups:
        report.fault(origin / "tiers", "there is one tier for each cup, numbered from 1")
        return
    if len(tables.species) <= len(tables.cups):
        report.fault(origin / "species", "there must be one more species than there are cups")
    told = {fault.field for fault in report.faults}
    for dotted, what, names, known in _references(tables, cards):
        keys = tuple(dotted.split("."))
        # Only a die table is a tuple.
        allowed = {*known, *[AGAIN] * isinstance(names, tuple)}
        for name in (it for it in dict.fromkeys(names) if it not in allowed):
            table = value_at(laid, keys)
            texts = texts_in({"": table}, {}, ())
            rows = [at[1:] for holder, key, _, at in texts if holder[key] == name]
            rows += [(name,)] * (isinstance(table, dict) and name in table)
            for row in (it for it in rows or [()] if ".".join(keys + it) not in told):
                report.fault(Origin(origin.source, keys + row), unknown(what, name, known))


def _references(
    it: Tables, cards: Table
) -> Iterator[tuple[str, str, Iterable[str], Iterable[str]]]:
    """Each list of names in the tables: its keys, what it names, the names, and those known."""
    units, weapons, gear = cards["unit"], cards["weapon"], cards["gear"]
    classes = [card.removesuffix("-mastery") for card in cards["mastery"]]
    schools = [school for own in it.schools.values() for school in own]

    def gear_of(*kinds: str) -> list[str]:
        return [card for card, fields in gear.items() if fields.get("kind") in kinds]

    yield "starting-weapons", "weapon", it.starting_weapons, weapons
    yield "species", "unit", it.species.values(), units
    yield "monsters", "unit", [*it.monsters, it.stand_in_monster, it.summon], units
    yield "extra-slots", "gear", it.extra_slots, gear
    yield "foes.species", "species", it.foes.species, it.species
    yield "foes.weapon", "weapon", it.foes.weapon, weapons
    yield "foes.role", "unit", it.foes.role, units
    yield "foes.formation", "formation", it.foes.formation, cards["formation"]
    yield "ramp.type", "type", it.ramp.type, it.ramp.classes
    yield "ramp.song", "instrument", it.ramp.song, gear_of("instrument")
    yield "ramp.given", "banner", [it.ramp.given.banner], gear_of("banner")
    yield (
        "ramp.given",
        "style",
        [it.ramp.given.melee_style, it.ramp.given.ranged_style],
        cards["style"],
    )
    yield "ramp.picks", "class", [*it.ramp.picks, *it.ramp.boosts], classes
    yield "schools", "class", it.schools, classes
    yield (
        "runes.effect",
        "rune",
        it.runes.effect,
        [rune.removesuffix("-rune") for rune in cards["rune"]],
    )
    triggers = [
        "block",
        *(str(style["rune"]) for style in cards["style"].values() if "rune" in style),
    ]
    yield "runes", "trigger", [*it.runes.melee, *it.runes.ranged, *it.runes.recipe], triggers
    yield "loot.type", "type", it.loot.type, it.loot.spoils
    yield "milestones.type", "type", it.milestones.type, it.milestones.events
    yield "milestones.potion", "potion", it.milestones.potion, gear_of("potion")
    effects = it.milestones.effects
    yield (
        "milestones.effects",
        "special",
        [one.granted for one in effects.values() if one.granted],
        cards["special"],
    )
    yield "sidequests", "map", [quest.map for quest in it.sidequests.values()], cards["map"]
    for name, die in it.ramp.classes.items():
        yield f"ramp.classes.{name}", "class", die, classes
    for name, levels in it.ramp.picks.items():
        picks = [pick.partition(" ")[0] for level in levels for pick in level]
        yield (
            f"ramp.picks.{name}",
            "pick",
            picks,
            [*PICK_WORDS, *cards["spell"], *cards["special"], *gear],
        )
    for name, own in it.schools.items():
        yield (
            f"schools.{name}",
            "weapon",
            [one for school in own.values() for one in school],
            weapons,
        )
    for name, die in it.milestones.events.items():
        yield (
            f"milestones.events.{name}",
            "event",
            die,
            [*SCRIPTED_EVENTS, *effects, *it.sidequests],
        )
    for name, cup in it.cups.items():
        granted = [one.split()[0].lower() for one in cup.granted if one.split()]
        yield (
            f"cups.{name}.granted",
            "spell or special",
            granted,
            [*cards["spell"], *cards["special"]],
        )
        yield f"cups.{name}.classes", "class", cup.classes, classes
        yield (
            f"cups.{name}.teams",
            "formation",
            [team.formation for team in cup.teams],
            cards["formation"],
        )
    spoils = {
        "spell": list(cards["spell"]),
        "alchemy": gear_of("potion", "poison", "elixir", "grenade"),
        "technique": [*cards["special"], *schools],
        "weapon": [
            *(f"{card} {word}".strip() for card in weapons for word in ("", *ENCHANTING_WORDS)),
            *(f"recipe {word}" for word in ENCHANTING_WORDS if word != "ougi"),
        ],
        "armor": gear_of("armor"),
        "offhand": gear_of("shield", "banner", "trophy", "instrument", "artifact"),
    }
    for kind, dice in it.loot.spoils.items():
        yield f"loot.spoils.{kind}", "table for tier", map(str, it.tiers), list(map(str, dice))
        for tier, die in dice.items():
            yield f"loot.spoils.{kind}.{tier}", kind, die, spoils[kind]
