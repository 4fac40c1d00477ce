"""Lays cards, a setup, options and a position over a game's starter pack, and compiles them."""

from __future__ import annotations

import json
from collections.abc import Iterable, Mapping
from functools import cache
from pathlib import Path

from lanista import _engine
from lanista._checks import unknown
from lanista._files import as_path
from lanista.content import limits, values
from lanista.content.card_files import CardFiles, Sieve, check_game
from lanista.content.card_rows import Entry
from lanista.content.diagnosis import Diagnosis, compiled
from lanista.content.document import Document
from lanista.content.faults import faults_of, placed, value_at
from lanista.content.names import Names, resolve
from lanista.content.origin import Keys, Origin, Origins, Report, Table, error_of
from lanista.content.pack import Pack
from lanista.content.spelling import fold, kebab
from lanista.errors import ContentError

SITUATION_KEYS = ("game", "cards", "setup", "options", "position")
"""What a position file holds."""
CASE_KEYS = ("name", "rules", "dice", "actions", "expect", "refused")
"""What a case adds to that. A case can serve as a position file."""


def over(beneath: Table, card: Table) -> Table:
    """The layer that makes one card of another: empty text takes away what it lacks."""
    return card | {field: "" for field in beneath if field not in card}


class Spec:
    """All that a game is compiled from. Each value laid replaces the one before.

    Faults gather in `report`, and `compile` raises them all.
    """

    def __init__(self, pack: Pack) -> None:
        self.pack, self.report = pack, Report()
        self.data: Table = {"cards": {}, "setup": {}, "options": {}}
        self.kinds: dict[str, str] = {}
        """The kind of each card."""
        self.origins = Origins(pack.game)
        self._is_typed = False
        """Whether what is laid is a person's. What lanista ships or stored is taken as it is."""
        self._typed: dict[Keys, Table] = {}
        """The cards and other parts that a person's values went into, each with its schema."""
        self._faulty: set[Keys] = set()

    @classmethod
    def starter(cls, pack: Pack, has_cards: bool = True) -> Spec:
        spec, laid = cls(pack), _laid_starter(pack, has_cards)
        # It is plain data, and this is several times as quick as a deep copy.
        spec.data, spec.kinds = json.loads(json.dumps(laid.data)), dict(laid.kinds)
        spec.origins.update(laid.origins)
        spec._is_typed = True
        return spec

    def reopened(self) -> Spec:
        """A copy of one that has been compiled, for more of a person's values to be laid on."""
        spec = Spec(self.pack)
        spec.lay_situation(self.data, Origin("the content"))
        spec._is_typed = True
        return spec

    def _lay(self, keys: Keys, value: object, origin: Origin) -> None:
        """Tables merge key by key. Empty text takes a value away."""
        parent = self.data
        for key in keys[:-1]:
            parent = parent.setdefault(key, {})
        if isinstance(value, Mapping):
            if not isinstance(parent.get(keys[-1]), dict):
                parent[keys[-1]] = {}
                self.origins[keys] = origin
            for key, inner in value.items():
                self._lay((*keys, str(key)), inner, origin / key)
        elif value is None or (isinstance(value, str) and not value):
            if parent.pop(keys[-1], None) is not None:
                self.origins[keys] = origin
        else:
            parent[keys[-1]] = values.plain(value)
            self.origins[keys] = origin

    def _lay_part(self, keys: Keys, table: object, schema: Table, origin: Origin) -> None:
        """A card, the setup or the options."""
        if self._is_typed:
            before = len(self.report.faults)
            table, self._typed[keys] = values.read(table, schema, origin, self.report), schema
            if len(self.report.faults) > before:
                self._faulty.add(keys)
        self._lay(keys, table, origin)

    def lay_content(self, place: Path, sieve: Sieve | None = None) -> None:
        with self.report.going_on(loses_cards=True):
            self._lay_entries(self._files().at(place, sieve))

    def lay_cards(self, kinds: object, origin: Origin) -> None:
        self._lay_entries(self._files().in_table(kinds, origin))

    def _files(self) -> CardFiles:
        return CardFiles(self.pack, self.data["cards"], self.report)

    def _lay_entries(self, entries: Iterable[Entry]) -> None:
        schemas = self.pack.engine["schema"]["cards"]
        for kind, card, fields, origin in entries:
            if not isinstance(fields, dict):
                self.report.fault(origin, f"expected a table, such as [{kind}.my-card]")
            elif self.kinds.setdefault(card, kind) != kind:
                self.report.fault(origin, f"a {self.kinds[card]} has this id already")
            elif len(self.kinds) > limits.CARDS:
                raise origin.error(f"a game may have at most {limits.CARDS:,} cards")
            else:
                self._lay_part(("cards", kind, card), fields, schemas[kind], origin)
                self.origins["cards", kind, card] = origin

    def lay_setup(self, setup: object, origin: Origin) -> None:
        """A table, the name of one of the pack's setups, or the path of a file."""
        if not isinstance(setup, Mapping):
            document = self._setup_file(setup, origin)
            setup, origin = document.data, Origin(document)
        check_game(self.pack, dict(setup), origin)
        fields = {key: value for key, value in setup.items() if key not in ("game", "description")}
        self._lay_part(("setup",), fields, self.pack.engine["schema"]["setup"], origin)

    def _setup_file(self, setup: object, origin: Origin) -> Document:
        if isinstance(setup, str) and kebab(setup) in self.pack.setups:
            return self.pack.setups[kebab(setup)]
        path = as_path(setup, ContentError)
        if isinstance(origin.source, Document):
            path = origin.source.path.parent / path
        if not path.suffix:
            raise origin.error(unknown("setup", setup, self.pack.setups))
        return Document(path)

    def lay_options(self, options: object, origin: Origin) -> None:
        """A rule id has a dot, so TOML reads one that is not in quotes as two keys."""
        schemas = self.pack.engine["schema"]["options"]["properties"]
        for key, value in origin.table(options).items():
            parts = value.items() if isinstance(value, dict) else [(None, value)]
            for part, inner in parts:
                name, place = (
                    (f"{key}.{part}", origin / key / part) if part else (key, origin / key)
                )
                if rule := next((it for it in schemas if fold(it) == fold(str(name))), None):
                    self._lay_part(("options", rule), inner, schemas[rule], place)
                else:
                    self.report.fault(place, unknown("option", name, schemas))

    def lay_situation(self, table: Table, origin: Origin) -> None:
        check_game(self.pack, table, origin)
        self.lay_cards(table.get("cards", {}), origin / "cards")
        self.lay_setup(table.get("setup", {}), origin / "setup")
        self.lay_options(table.get("options", {}), origin / "options")
        if table.get("position") == "":
            self.data.pop("position", None)
        elif "position" in table:
            place = origin / "position"
            position = place.table(table["position"])
            if self._is_typed and "pending" in map(fold, position):
                raise (place / "pending").error("only a save can stop in the middle of an action")
            self._lay(("position",), position, place)

    def change(self, target: str, value: object) -> None:
        """Sets `CARD.FIELD` or `setup.KEY`."""
        origin, schema = Origin(f"the change {target}={value}"), self.pack.engine["schema"]
        name, *fields = str(target).strip().split(".")
        if not fields:
            raise origin.error("name a card and its field, as in CARD.FIELD")
        keys: Keys
        if fold(name) == "setup":
            keys, schema = ("setup",), schema["setup"]
        elif found := Names(self.data["cards"]).find(name, self.data["cards"]):
            keys, schema = ("cards", *found), schema["cards"][found[0]]
        else:
            raise origin.error(unknown("card", name, self.kinds))
        field = next((it for it in schema["properties"] if fold(it) == fold(fields[0])), None)
        if not field:
            raise origin.error(unknown("field", fields[0], schema["properties"]))
        for inner in reversed(fields[1:]):
            value = {inner: value}
        self._typed[keys] = schema
        self._lay_part((*keys, field), value, schema["properties"][field], origin)

    def compile(self) -> tuple[_engine.Game, _engine.Position | None]:
        if not self._is_typed:
            try:
                return compiled(self.pack.game, self.data)
            except _engine.Faulty as error:
                raise self.explain(error) from None
        names = Names(self.data["cards"])
        for keys, schema in self._typed.items():
            if isinstance(part := value_at(self.data, keys), dict):
                resolve(part, schema, names)
        diagnosis = Diagnosis(self.pack, self.data, self.origins, self.report, self._faulty)
        made = diagnosis.compiled(self._typed, lambda: Spec.starter(self.pack).data)
        self._is_typed, self._typed = False, {}
        return made

    def explain(self, error: _engine.Faulty) -> ContentError:
        return error_of([placed(it, self.data, self.origins) for it in faults_of(error)])


@cache
def _laid_starter(pack: Pack, has_cards: bool) -> Spec:
    spec = Spec(pack)
    for document in pack.cards if has_cards else ():
        for kind, cards in document.data.items():
            spec._lay(("cards", kind), cards, Origin(document, (kind,)))
            spec.kinds |= dict.fromkeys(cards, kind)
    spec.lay_setup("default", Origin("setup"))
    return spec
