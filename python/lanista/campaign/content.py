"""The tables and battle cards that a campaign is played with, compiled once."""

from __future__ import annotations

import copy
import json
from collections.abc import Iterable
from dataclasses import astuple, dataclass, field
from functools import cached_property, lru_cache

from pydantic import ValidationError

from lanista import _engine
from lanista._files import PathLike
from lanista.campaign import table_checks
from lanista.campaign.table_files import TableFiles, lay, starter_tables
from lanista.campaign.tables import BATTLES, Cup, Tables
from lanista.content.files import paths_in
from lanista.content.names import Names
from lanista.content.origin import Origin, Report, Table, error_of
from lanista.content.pack import pack
from lanista.content.spec import Spec, over
from lanista.errors import ContentError
from lanista.game import Game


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

    @cached_property
    def game(self) -> Game:
        """With the cards of the battles, for reading them."""
        return Game(self._spec)

    def game_of(self, setup: Table) -> Game:
        """The game that the views of a battle belong to. The latest is kept."""
        if (key := json.dumps(setup)) not in self._viewed:
            spec = copy.copy(self._spec)
            spec.data = spec.data | {"setup": json.loads(key)}
            self._viewed = {key: Game(spec)}
        return self._viewed[key]


def read(content: PathLike | Iterable[PathLike], options: Table, replace: bool = False) -> Content:
    """A file holds tables, cards for the battles, or both. `replace` is for the tables alone."""
    if not ((paths := paths_in(content)) or options or replace):
        return restore(Changes())
    spec, starter = (Spec.starter(pack(BATTLES)) for _ in range(2))
    spec.lay_options(options, Origin("options"))
    files = TableFiles({} if replace else starter_tables(), spec.report)
    for path in paths:
        files.in_this_folder = {}
        spec.lay_content(path, files.sieve)
    if replace and not files.laid and not spec.report.faults:
        raise ContentError("there are no tables to replace the campaign's with")
    files.respell(Names(spec.data["cards"]))
    changes, origin = Changes(files.laid, {}, options, replace), Origin(files.origins)
    table_checks.check(changes.laid_tables(), spec.data["cards"], origin, spec.report)
    spec.compile()
    for kind, cards in spec.data["cards"].items():
        beneath = starter.data["cards"].get(kind, {})
        for card in (it for it in cards if cards[it] != beneath.get(it)):
            changes.cards.setdefault(kind, {})[card] = over(beneath.get(card, {}), cards[card])
    return _checked(changes, spec, origin)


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
        raise error_of(table_checks.faults_in(error, origin)) from None


def _checked(changes: Changes, spec: Spec, origin: Origin) -> Content:
    content = Content(changes, origin, spec)
    tables = content.tables
    report = Report()
    table_checks.check_names(changes.laid_tables(), tables, content.cards, origin, report)
    report.conclude()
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
                report.fault(place / "units", str(error))
    report.conclude()
    return content
