"""The tables and battle cards that a campaign is played with, compiled once."""

from __future__ import annotations

import copy
import json
from collections.abc import Iterable, Iterator
from dataclasses import astuple, dataclass, field
from functools import lru_cache

from pydantic import ValidationError

from lanista import _engine
from lanista._checks import unknown
from lanista._files import PathLike
from lanista.campaign.table_files import TableFiles, lay, starter_tables
from lanista.campaign.tables import AGAIN, BATTLES, Cup, Tables
from lanista.content.faults import value_at
from lanista.content.files import paths_in
from lanista.content.names import Names, texts_in
from lanista.content.origin import Origin, Report, Table, error_of
from lanista.content.pack import pack
from lanista.content.spec import Spec, over
from lanista.errors import ContentError
from lanista.game import Game

PICK_WORDS = ("ougi", "phased", "heavier", "full-armor", "banner", "song", "masterwork", "skeleton")
ENCHANTING_WORDS = ("masterwork", "ougi", "random-rune", "chosen-rune")
SCRIPTED_EVENTS = (
    *("cup-preview", "bully-champion", "duelist", "monster", "rematch", "ladder-trolls"),
    *("regional-politics", "throw-match", "double-or-nothing", "better-offer", "potion"),
    *("only-one", "drop-out", "mvp", "stacked", "crowd-favorite", "support-staff", "karma"),
)


@dataclass(slots=True)
class Changes:
    """What a campaign's content lays over the starter packs. Its save holds this."""

    tables: Table = field(default_factory=dict)
    cards: Table = field(default_factory=dict)
    options: Table = field(default_factory=dict)
    """Those of the battles."""
    replace: bool = False
    """Whether the tables stand in place of the starter's."""

    def laid_tables(self) -> Table:
        return lay({} if self.replace else starter_tables(), self.tables)


class Content:
    def __init__(self, changes: Changes, origin: Origin, spec: Spec) -> None:
        self.changes, self.tables, self.origin = changes, _tables(changes, origin), origin
        self.cards: dict[str, dict[str, Table]] = spec.data["cards"]
        self.battles: _engine.Game = spec.compile()[0]
        self._spec, self._viewed = spec, dict[str, Game]()

        self.cup_names = list(self.tables.cups)
        self.top_tier = len(self.cup_names)

    def cup(self, tier: int) -> Cup:
        return self.tables.cups[self.cup_names[tier - 1]]

    def mastery(self, name: str) -> Table:
        return self.cards["mastery"][f"{name}-mastery"]

    def stage(self, setup: Table) -> _engine.Game:
        try:
            return self.battles.restaged(json.dumps(setup))
        except _engine.Faulty as error:
            faults = (f"{'.'.join(it['path'])}: {it['message']}" for it in json.loads(str(error)))
            raise ContentError(f"this battle cannot be set up: {'; '.join(faults)}") from None

    def game_of(self, setup: Table) -> Game:
        """The game that the views of a battle belong to. The latest is kept."""
        if (key := json.dumps(setup)) not in self._viewed:
            spec = copy.copy(self._spec)
            spec.data = spec.data | {"setup": json.loads(key)}
            self._viewed = {key: Game(spec)}
        return self._viewed[key]


def read(content: PathLike | Iterable[PathLike], options: Table, replace: bool = False) -> Content:
    """A file holds tables, cards for the battles, or both. `replace` is for the tables alone."""
    spec, starter = (Spec.starter(pack(BATTLES)) for _ in range(2))
    spec.lay_options(options, Origin("options"))
    files = TableFiles(spec.report)
    for path in paths_in(content):
        spec.lay_content(path, files.sieve)
    if replace and not files.laid and not spec.report.faults:
        raise ContentError("there are no tables to replace the campaign's with")
    files.respell(Names(spec.data["cards"]))
    changes, origin = Changes(files.laid, {}, options, replace), Origin(files.origins)
    told = {fault.field for fault in spec.report.faults if fault.field}
    try:
        _tables(changes, origin)
    except ContentError as error:
        spec.report.faults += (it for it in error.faults if not it.field.startswith(tuple(told)))
    spec.compile()
    for kind, cards in spec.data["cards"].items():
        beneath = starter.data["cards"].get(kind, {})
        for card in (it for it in cards if cards[it] != beneath.get(it)):
            changes.cards.setdefault(kind, {})[card] = over(beneath.get(card, {}), cards[card])
    return restore(changes) if changes == Changes() else _checked(changes, spec, origin)


def restore(changes: Changes) -> Content:
    return _restore(json.dumps(astuple(changes)))


@lru_cache(maxsize=4)
def _restore(text: str) -> Content:
    changes, spec = Changes(*json.loads(text)), Spec.starter(pack(BATTLES))
    spec.lay_cards(changes.cards, Origin("its cards"))
    spec.lay_options(changes.options, Origin("its options"))
    return _checked(changes, spec, Origin("its tables"))


def _tables(changes: Changes, origin: Origin) -> Tables:
    try:
        return Tables.model_validate(changes.laid_tables())
    except ValidationError as error:
        faults = [
            Origin(origin.source, tuple(map(str, it["loc"]))).fault(
                it["msg"].removeprefix("Value error, ").replace("Field required", "this is missing")
            )
            for it in error.errors()
        ]
        raise error_of(faults) from None


def _check_names(content: Content) -> None:
    report, laid = Report(), content.changes.laid_tables()
    for dotted, what, names, known in _references(content):
        keys = tuple(dotted.split("."))
        # Only a die table is a tuple.
        allowed = {*known, *[AGAIN] * isinstance(names, tuple)}
        for name in (it for it in dict.fromkeys(names) if it not in allowed):
            texts = texts_in({"": value_at(laid, keys)}, {}, ())
            rows = [at[1:] for holder, key, _, at in texts if name in (holder[key], key)]
            for row in rows or [()]:
                origin = Origin(content.origin.source, keys + row)
                report.fault(origin, unknown(what, name, known))
    report.conclude()


def _checked(changes: Changes, spec: Spec, origin: Origin) -> Content:
    content = Content(changes, origin, spec)
    tables = content.tables
    if sorted(tables.tiers) != list(range(1, content.top_tier + 1)) or not tables.cups:
        raise (origin / "tiers").error("there is one tier for each cup, numbered from 1")
    if len(tables.species) < max(content.top_tier + 1, 2):
        raise (origin / "species").error("there must be one more species than there are cups")
    _check_names(content)
    for name, card in tables.species.items():
        if len(content.cards["unit"][card].get("limits", [])) != 3:
            raise (origin / "species" / name).error(f"{card} needs its three weight `limits`")
        for entry in content.cards["unit"][card].get("gear", []):
            if entry not in content.cards["weapon"]:
                raise (origin / "species" / name).error(
                    f"{card} has `{entry}`, but a species' `gear` is only natural weapons, by id"
                )
    report = Report()
    for name, cup in tables.cups.items():
        for at, team in enumerate(cup.teams):
            place = origin / "cups" / name / "teams" / at
            counts = [unit.get("count", 1) for unit in team.units]
            if not all(type(it) is int and it > 0 for it in counts) or sum(counts) > 9:
                raise place.error("a team has from 1 to 9 units, each with a `count` of 1 or more")
            # Only so that its cards are known to exist. `trials` sets it up as it will be met.
            units = [{k: v for k, v in unit.items() if k != "count"} for unit in team.units]
            try:
                content.stage(
                    {"map": "gauntlet", "red": units, "blue": units, "granted": cup.granted}
                )
            except ContentError as error:
                report.fault(place / "units", str(error))
    report.conclude()
    return content


def _references(content: Content) -> Iterator[tuple[str, str, Iterable[str], Iterable[str]]]:
    """Each list of names in the tables: its keys, what it names, the names, and those known."""
    it, cards = content.tables, content.cards
    units, weapons, gear = cards["unit"], cards["weapon"], cards["gear"]
    classes = [card.removesuffix("-mastery") for card in cards["mastery"]]
    schools = [school for own in it.schools.values() for school in own]

    def gear_of(*kinds: str) -> list[str]:
        return [card for card, fields in gear.items() if fields["kind"] in kinds]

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
    triggers = ["block", *(style["rune"] for style in cards["style"].values() if "rune" in style)]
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
