"""Lays cards, a setup, options and a position over a game's starter pack, and compiles them."""

from __future__ import annotations

import json
import math
import re
import tomllib
from collections.abc import Mapping
from typing import Any

from lanista import _engine
from lanista._checks import unknown
from lanista._files import as_path, read_text
from lanista.content.document import Document, Keys, Origin, Table
from lanista.content.pack import Pack
from lanista.errors import ContentError

SITUATION_KEYS = ("game", "cards", "setup", "options", "position")
"""What a position file holds."""
CASE_KEYS = ("name", "rules", "dice", "actions", "expect", "refused")
"""What a case adds to that. A case can serve as a position file."""

_MOST_FAULTS_SHOWN = 50


class Spec:
    """All that a game is compiled from. Each value laid replaces the one before."""

    def __init__(self, pack: Pack) -> None:
        self.pack = pack
        self.data: Table = {"cards": {}, "setup": {}, "options": {}}
        self._origins: dict[Keys, Origin] = {}
        self._kinds: dict[str, str] = {}

    @classmethod
    def starter(cls, pack: Pack) -> Spec:
        spec = cls(pack)
        for document in pack.cards:
            spec.lay_cards(document.data, Origin(document))
        spec.lay_setup("default", Origin("setup"))
        return spec

    def _lay(self, keys: Keys, value: object, origin: Origin) -> None:
        """Tables merge key by key. Empty text takes a value away, as an empty cell would."""
        parent = self.data
        for key in keys[:-1]:
            parent = parent[key]
        if isinstance(value, Mapping):
            if not isinstance(parent.get(keys[-1]), dict):
                parent[keys[-1]] = {}
                self._origins[keys] = origin
            for key, inner in value.items():
                self._lay((*keys, str(key)), inner, origin / key)
        elif value is None or (isinstance(value, str) and not value):
            parent.pop(keys[-1], None)
        else:
            parent[keys[-1]] = _plain(value)
            self._origins[keys] = origin

    def check_game(self, table: Table, origin: Origin) -> None:
        if table.get("game", self.pack.game) != self.pack.game:
            raise (origin / "game").error(f"this is for {table['game']}, not {self.pack.game}")

    def lay_content(self, path: object) -> None:
        """A TOML file, or every one in a folder, by name; or a list, if the game has those."""
        place = as_path(path, ContentError)
        if place.suffix.lower() == ".txt" and "list" in self.pack.about:
            kind, field = self.pack.about["list"]
            card = "-".join(re.findall(r"[^\W_]+", place.stem.lower()))
            self.lay_cards({kind: {card: {}}}, Origin(str(place)))
            self._lay(
                ("cards", kind, card, field), read_text(place, ContentError), Origin(str(place))
            )
            return
        paths = sorted(place.glob("*.toml")) if place.is_dir() else [place]
        if not paths:
            raise ContentError(f"{place}: this folder has no .toml file")
        for document in map(Document, paths):
            if not document.text.strip():
                raise ContentError(f"{document.path}: this file is empty")
            self.lay_cards(document.data, Origin(document))

    def lay_cards(self, kinds: object, origin: Origin) -> None:
        known = self.pack.engine["schema"]["cards"]
        tables = origin.table(kinds)
        self.check_game(tables, origin)
        for kind, cards in tables.items():
            if kind == "game":
                continue
            if kind not in known:
                raise (origin / kind).error(unknown("kind of card", kind, known))
            if not isinstance(cards, dict):
                raise (origin / kind).error(f"give each card a table, such as [{kind}.my-card]")
            for card, fields in cards.items():
                if self._kinds.setdefault(card, kind) != kind:
                    raise (origin / kind / card).error(f"a {self._kinds[card]} has this id already")
                (origin / kind / card).table(fields)
            self._lay(("cards", kind), cards, origin / kind)

    def lay_setup(self, setup: object, origin: Origin) -> None:
        """A table, the name of one of the pack's setups, or the path of a file."""
        if not isinstance(setup, Mapping):
            document = self._setup_file(setup, origin)
            setup, origin = document.data, Origin(document)
        self.check_game(dict(setup), origin)
        fields = {key: value for key, value in setup.items() if key not in ("game", "description")}
        self._lay(("setup",), fields, origin)

    def _setup_file(self, setup: object, origin: Origin) -> Document:
        if isinstance(setup, str) and setup in self.pack.setups:
            return self.pack.setups[setup]
        path = as_path(setup, ContentError)
        if isinstance(origin.source, Document):
            path = origin.source.path.parent / path
        if not path.suffix:
            raise origin.error(unknown("setup", setup, self.pack.setups))
        return Document(path)

    def lay_options(self, options: object, origin: Origin) -> None:
        """A rule id has a dot, so TOML reads one that is not in quotes as two keys."""
        schema = self.pack.engine["schema"]["options"]
        for key, value in origin.table(options).items():
            parts = value.items() if isinstance(value, dict) else [(None, value)]
            for part, inner in parts:
                rule, place = (
                    (f"{key}.{part}", origin / key / part) if part else (key, origin / key)
                )
                if rule not in schema["properties"]:
                    raise place.error(unknown("option", rule, schema["properties"]))
                self._lay(("options", rule), _coerce(inner, schema, (rule,)), place)

    def lay_situation(self, table: Table, origin: Origin) -> None:
        self.check_game(table, origin)
        self.lay_cards(table.get("cards", {}), origin / "cards")
        self.lay_setup(table.get("setup", {}), origin / "setup")
        self.lay_options(table.get("options", {}), origin / "options")
        if table.get("position") == "":
            self.data.pop("position", None)
        elif "position" in table:
            place = origin / "position"
            self._lay(("position",), place.table(table["position"]), place)

    def change(self, target: str, value: object) -> None:
        """Sets `CARD.FIELD` or `setup.KEY`."""
        origin, schema = Origin(f"the change {target}={value}"), self.pack.engine["schema"]
        card, *fields = str(target).strip().split(".")
        if not fields:
            raise origin.error("name a card and its field, as in CARD.FIELD")
        keys: Keys
        if card == "setup":
            keys, schema = ("setup",), schema["setup"]
        elif card in self._kinds:
            keys, schema = ("cards", self._kinds[card], card), schema["cards"][self._kinds[card]]
        else:
            raise origin.error(unknown("card", card, self._kinds))
        if fields[0] not in schema["properties"]:
            raise origin.error(unknown("field", fields[0], schema["properties"]))
        value = _coerce(value, schema, tuple(fields))
        for field in reversed(fields):
            value = {field: value}
        self._lay(keys, value, origin)
        self._origins[(*keys, *fields)] = origin

    def compile(self) -> tuple[_engine.Game, _engine.Position | None]:
        parts = {key: self.data[key] for key in ("cards", "setup", "options")}
        try:
            game = _engine.Game(self.pack.game, json.dumps(parts))
            position = self.data.get("position")
            return game, None if position is None else game.read_position(json.dumps(position))
        except _engine.Faulty as error:
            raise self.explain(error) from None

    def explain(self, error: _engine.Faulty) -> ContentError:
        faults = [self._describe(fault) for fault in json.loads(str(error))]
        if len(faults) > _MOST_FAULTS_SHOWN:
            faults[_MOST_FAULTS_SHOWN:] = [f"and {len(faults) - _MOST_FAULTS_SHOWN} more faults"]
        return ContentError("\n".join(faults))

    def _describe(self, fault: Table) -> str:
        path = tuple(fault["path"])
        end = next((end for end in range(len(path), 0, -1) if path[:end] in self._origins), 0)
        origin = self._origins.get(path[:end], Origin(self.pack.game))
        message = f"{Origin(origin.source, origin.keys + path[end:])}: {fault['message']}"
        if not (span := fault["span"]) or span["end"] == 0:
            return message
        text: Any = self.data
        for key in path:
            text = text[int(key) if isinstance(text, list) else key]
        before, word = (
            str(text).encode()[start:stop].decode()
            for start, stop in [(0, span["start"]), (span["start"], span["end"])]
        )
        # Of a text with several lines, only the one at fault is shown.
        *above, before = before.split("\n")
        lines = str(text).split("\n")
        line = re.sub(r"\s", " ", lines[len(above)])
        where = f" (line {len(above) + 1})" if len(lines) > 1 else ""
        return f"{message}{where}\n    {line}\n    {' ' * len(before)}{'^' * max(len(word), 1)}"


def _plain(value: object) -> object:
    """As JSON can hold it. What it cannot becomes text, for the schema to refuse by name."""
    if isinstance(value, Mapping):
        return {str(key): _plain(inner) for key, inner in value.items()}
    if isinstance(value, list | tuple):
        return [_plain(inner) for inner in value]
    if isinstance(value, float) and math.isfinite(value):
        return int(value) if value.is_integer() else value
    if isinstance(value, bool | str):
        return value
    return value.__index__() if hasattr(value, "__index__") else str(value)


def _coerce(value: object, schema: Table, fields: Keys) -> object:
    """Reads text from a command line as the type that the schema wants there."""
    if not isinstance(value, str) or not (text := value.strip()):
        return value
    for field in fields:
        schema = schema.get("properties", {}).get(field, {})
    wanted = schema.get("type", "")
    if "integer" in wanted and re.fullmatch(r"[+-]?[0-9]{1,30}", text):
        return int(text)
    if "boolean" in wanted and text.lower() in ("true", "false"):
        return text.lower() == "true"
    if "array" in wanted:
        try:
            return tomllib.loads(f"list = {text}")["list"] if text.startswith("[") else [text]
        except (ValueError, RecursionError):
            return text
    return text
