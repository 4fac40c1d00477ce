"""The tables and battle cards that a campaign is played with, compiled once."""

from __future__ import annotations

import copy
import json
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from lanista import _engine
from lanista._checks import unknown
from lanista._files import PathLike, as_path
from lanista.campaign.tables import AGAIN, Cup, Tables
from lanista.content.document import Document, Origin, Table
from lanista.content.pack import CAMPAIGN, Pack, pack
from lanista.content.spec import Spec
from lanista.errors import ContentError
from lanista.game import Game

BATTLES = "radiant-tactics"
PACK = Pack(CAMPAIGN)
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


class Content:
    def __init__(self, changes: Changes, origin: Origin, spec: Spec) -> None:
        self.changes, self.tables, self.origin = changes, _tables(changes.tables, origin), origin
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


def _lay(under: Table, over: Mapping[str, Any]) -> Table:
    """Tables merge key by key, and what is laid comes last."""
    laid = dict(under)
    for key, value in over.items():
        if isinstance(value, Mapping) and isinstance(laid.get(key), dict):
            laid[key] = _lay(laid[key], value)
        elif key[:1].isdigit() and isinstance(value, str):
            laid.pop(key, None)
            laid[key] = value
        else:
            laid[key] = value
    return laid


@cache
def _starter_tables() -> Table:
    tables: Table = {}
    for name in ("tables", "loot", "cups"):
        tables |= Document(PACK.folder / f"{name}.toml").data
    return tables


def read(content: PathLike | Iterable[PathLike], options: Table) -> Content:
    """Files that say `game = "gauntlet"` are tables, and any others are cards for the battles."""
    if isinstance(content, str) or not isinstance(content, Iterable):
        content = [content] if content else []
    changes, spec = Changes(options=options), Spec.starter(pack(BATTLES))
    spec.lay_options(options, Origin("options"))
    origin = Origin("tables")
    for document in map(Document, _files(content)):
        data = {key: value for key, value in document.data.items() if key != "game"}
        game = document.data.get("game")
        if game != CAMPAIGN and (own := [key for key in data if key in _starter_tables()]):
            raise (Origin(document) / own[0]).error(
                f'a file of the campaign\'s tables begins with game = "{CAMPAIGN}"'
            )
        if game == CAMPAIGN:
            changes.tables, origin = _lay(changes.tables, data), Origin(document)
            _tables(changes.tables, origin)
        else:
            spec.lay_cards(document.data, Origin(document))
            changes.cards = _lay(changes.cards, data)
    return restore(changes) if changes == Changes() else _checked(changes, spec, origin)


def _files(content: Iterable[PathLike]) -> Iterator[Path]:
    for place in (as_path(path, ContentError) for path in content):
        paths = sorted(place.glob("*.toml")) if place.is_dir() else [place]
        if not paths:
            raise ContentError(f"{place}: this folder has no .toml file")
        yield from paths


def restore(changes: Changes) -> Content:
    return _restore(json.dumps([changes.tables, changes.cards, changes.options]))


@lru_cache(maxsize=4)
def _restore(text: str) -> Content:
    changes, spec = Changes(*json.loads(text)), Spec.starter(pack(BATTLES))
    spec.lay_cards(changes.cards, Origin("its cards"))
    spec.lay_options(changes.options, Origin("its options"))
    return _checked(changes, spec, Origin("its tables"))


def _tables(changes: Table, origin: Origin) -> Tables:
    try:
        return Tables.model_validate(_lay(_starter_tables(), changes))
    except ValidationError as error:
        faults = (
            f"{Origin(origin.source, tuple(map(str, it['loc'])))}: "
            + it["msg"]
            .removeprefix("Value error, ")
            .replace("Extra inputs are not permitted", "there is no such key")
            for it in error.errors()
        )
        raise ContentError("\n".join(faults)) from None


def _checked(changes: Changes, spec: Spec, origin: Origin) -> Content:
    content = Content(changes, origin, spec)
    tables = content.tables
    if sorted(tables.tiers) != list(range(1, content.top_tier + 1)):
        raise (origin / "tiers").error("there is one tier for each cup, numbered from 1")
    if len(tables.species) < max(content.top_tier + 1, 2):
        raise (origin / "species").error("there must be one more species than there are cups")
    for keys, what, names, known in _references(content):
        # Only a die table is a tuple.
        may_repeat = isinstance(names, tuple)
        if missing := [it for it in names if it not in known and not (may_repeat and it == AGAIN)]:
            raise Origin(origin.source, tuple(keys.split("."))).error(
                unknown(what, missing[0], known)
            )
    for name, card in tables.species.items():
        if len(content.cards["unit"][card].get("limits", [])) != 3:
            raise (origin / "species" / name).error(f"{card} needs its three weight `limits`")
        for entry in content.cards["unit"][card].get("gear", []):
            if entry not in content.cards["weapon"]:
                raise (origin / "species" / name).error(
                    f"{card} has `{entry}`, but a species' `gear` is only natural weapons, by id"
                )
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
                raise place.error(str(error)) from None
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
