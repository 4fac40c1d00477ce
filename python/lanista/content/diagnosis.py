"""Finds all the faults in a person's content, though the engine may stop at the first."""

from __future__ import annotations

import copy
import json
from collections.abc import Callable, Iterator
from functools import partial, reduce
from typing import TypeAlias

from lanista import _engine
from lanista._checks import unknown
from lanista.content.faults import faults_of, placed, value_at
from lanista.content.names import Names, texts_in
from lanista.content.origin import Keys, Origins, Report, Table, error_of
from lanista.content.pack import Pack
from lanista.content.respelling import respelling
from lanista.content.values import LANGUAGE, schema_at, types_of

Compiled: TypeAlias = tuple[_engine.Game, _engine.Position | None]

_MOST_ROUNDS = 12


def for_the_engine(data: Table) -> str:
    """All that a game is compiled from. A position is read afterwards."""
    return json.dumps({key: data[key] for key in ("cards", "setup", "options")})


def compiled(game: str, data: Table) -> Compiled:
    made = _engine.Game(game, for_the_engine(data))
    return made, made.read_position(json.dumps(data["position"])) if "position" in data else None


class Diagnosis:
    def __init__(
        self, pack: Pack, data: Table, origins: Origins, report: Report, faulty: set[Keys]
    ) -> None:
        """`faulty` are the cards and other parts of `data` that `report` has a fault of already."""
        self._pack, self._data, self._origins = pack, data, origins
        self._report, self._faulty = report, faulty

    def compiled(self, typed: dict[Keys, Table], starter: Callable[[], Table]) -> Compiled:
        """`typed` are the parts that a person gave, each with its schema."""
        cards = {keys: it for keys, it in typed.items() if keys[0] == "cards" and len(keys) == 3}
        for keys, schema in cards.items():
            self._check_needed(keys, schema)
        made, first = self._attempt(self._data)
        if not made or self._report.faults:
            # Of a part that has a fault already, the engine only says the same or what follows.
            found = [it for it in first if not self._faulty & set(_prefixes(it["path"]))]
            names = Names(self._data["cards"])
            more = list(self._behind(first, starter()))
            for keys, schema in cards.items():
                more += _each_alone(
                    self._pack.game, value_at(self._data, keys), schema, keys, names
                )
            # The first word on each value stands.
            new = {it["path"]: it for it in reversed(more)}
            said = {it["path"] for it in found}
            self._add([*found, *(it for path, it in new.items() if path not in said)])
        self._report.conclude()
        if not made:
            raise error_of([placed(it, self._data, self._origins) for it in first])
        return made

    def _attempt(self, data: Table) -> tuple[Compiled | None, list[Table]]:
        try:
            return respelling(data, partial(compiled, self._pack.game, data)), []
        except _engine.Faulty as error:
            return None, faults_of(error)

    def _check_needed(self, keys: Keys, schema: Table) -> None:
        _, kind, card = keys
        cards, needed = self._data["cards"][kind], schema.get("required", ())
        if not (missing := [it for it in needed if it not in cards[card]]):
            return
        why = f"`{'`, `'.join(missing)}` {'is' if len(missing) == 1 else 'are'} missing"
        # Advice takes a pass over the pool, so a flood of faults goes without.
        is_stranger = len(missing) > len(needed) / 2 and len(self._faulty) < 100
        if is_stranger and (near := _engine.nearest(card, [it for it in cards if it != card])):
            why += f". This is a new card; did you mean `{near}`?"
        elif len(missing) == len(needed) > 1 and self._origins.of(keys).fault("").row:
            why += ". If this row is no card, begin it with #"
        origin = self._origins.of(keys)
        self._report.fault(origin / missing[0] if len(missing) == 1 else origin, why)
        self._faulty.add(keys)

    def _behind(self, found: list[Table], starter: Table) -> Iterator[Table]:
        """The faults that show once sound values stand in for the faulty ones.

        A stand-in may cause faults of its own, so only those in a single value of the user's count.
        """
        data, mended = copy.deepcopy(self._data), set[Keys]()
        for _ in range(_MOST_ROUNDS):
            for fault in found:
                path = fault["path"]
                value, beneath = (value_at(it, path) for it in (self._data, starter))
                is_single = isinstance(value, str | int | float) and "\n" not in str(value)
                if is_single and value != beneath and not mended & set(_prefixes(path)):
                    yield fault
            if not [it for it in found if self._mend(data, it["path"], starter, mended)]:
                return
            if found[0]["path"][:1] != ("position",):
                data.pop("position", None)
            found = self._attempt(data)[1]

    def _mend(self, data: Table, path: Keys, starter: Table, mended: set[Keys]) -> bool:
        """Replaces or drops the innermost field on the path, unless other fields depend on it."""
        fields = (it for it in _prefixes(path) if isinstance(value_at(data, it[:-1]), dict))
        keys = max(fields, key=len, default=())
        holder = value_at(data, keys[:-1])
        if (
            len(keys) < (4 if path[:1] == ("cards",) else 2)
            or keys[-1] not in holder
            or keys in mended
        ):
            return False
        schemas, top = self._pack.engine["schema"], 3 if keys[0] == "cards" else 1
        table = reduce(schema_at, keys[top:-1], value_at(schemas, keys[: min(top, 2)]) or {})
        field, is_needed = schema_at(table, keys[-1]), keys[-1] in table.get("required", ())
        is_switch = (
            "enum" in field or types_of(field) == ["boolean"] or field.get("x-form") == "group"
        )
        if top == 3 and (is_switch or (is_needed and "x-names" in field)):
            return False
        others = (value_at(starter, keys[:2]) or {}).values() if top == 3 and is_needed else ()
        examples = (value_at(starter, keys), *(it.get(keys[-1]) for it in others))
        stand_in = field.get("maximum", next((it for it in examples if it is not None), None))
        if stand_in is None:
            del holder[keys[-1]]
        else:
            holder[keys[-1]] = copy.deepcopy(stand_in)
        mended.add(keys)
        return True

    def _add(self, found: list[Table]) -> None:
        told = {(it.file, it.sheet, it.field) for it in self._report.faults}
        for fault in found:
            it = placed(fault, self._data, self._origins)
            is_unsure = self._report.is_partial and it.message.startswith("there is no ")
            if not is_unsure and (it.file, it.sheet, it.field) not in told:
                self._report.faults.append(it)


def _prefixes(path: Keys) -> list[Keys]:
    return [path[:end] for end in range(1, len(path) + 1)]


def _each_alone(game: str, card: Table, schema: Table, keys: Keys, names: Names) -> Iterator[Table]:
    """The faults that a field has by itself, since the engine may leave a card at its first."""
    for holder, key, field, path in texts_in(card, schema, keys):
        text, kinds = holder[key], field.get("x-names")
        if field.get("x-form") in LANGUAGE:
            try:
                _engine.glosses(game, field["x-form"], text.encode(errors="replace").decode())
            except _engine.Faulty as error:
                yield faults_of(error)[0] | {"path": path}
        elif kinds and text not in field.get("x-words", ()) and not names.find(text, kinds):
            known = [card for kind in kinds for card in names.cards.get(kind, ())]
            yield {"path": path, "message": unknown(" or ".join(kinds), text, known), "span": None}
