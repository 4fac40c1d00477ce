"""The campaign's tables in users' files: TOML, or sheets of `table`, `key` and `value`."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from functools import cache, reduce
from typing import Any

from lanista import _engine
from lanista._checks import unknown
from lanista.campaign.table_schema import schema
from lanista.campaign.table_sheets import HEADINGS, TableSheets
from lanista.campaign.tables import rolls_of
from lanista.content import values
from lanista.content.card_files import Opened
from lanista.content.document import Document
from lanista.content.faults import value_at
from lanista.content.names import Names, joined, resolve, texts_in
from lanista.content.origin import Keys, Origin, Origins, Report, Table
from lanista.content.pack import CAMPAIGN, Pack
from lanista.content.spelling import fold, slug

PACK = Pack(CAMPAIGN)


@cache
def starter_tables() -> Table:
    tables: Table = {}
    for name in ("tables", "loot", "cups"):
        tables |= Document(PACK.folder / f"{name}.toml", is_ours=True).data
    return tables


def lay(under: Table, over: Mapping[str, Any], keeps_empty: bool = False) -> Table:
    """Tables merge key by key, and rolls that are laid come last. Empty text takes a key away."""
    laid = dict(under)
    for key, value in over.items():
        if isinstance(value, Mapping):
            laid[key] = lay(
                laid[key] if isinstance(laid.get(key), dict) else {}, value, keeps_empty
            )
            continue
        if value == "" or (key[:1].isdigit() and isinstance(value, str)):
            laid.pop(key, None)
        if value != "" or keeps_empty:
            laid[key] = value
    return laid


class TableFiles:
    """Takes the tables out of each file that it is shown, and leaves the cards."""

    def __init__(self, beneath: Table, report: Report) -> None:
        self.laid: Table = {}
        self.in_this_folder: Table = {}
        self._beneath = beneath
        self.origins, self._report = Origins("the campaign's tables"), report

    def sieve(self, file: Opened) -> Opened | None:
        if isinstance(file, Document):
            return self._sieve_toml(file)
        if not isinstance(file, list):
            return file
        given = TableSheets(lay(self._beneath, self.laid), self._report)
        for sheet in file:
            header = sheet.headed(HEADINGS, HEADINGS)
            if header and len({fold(str(it)) for it in header.cells.values()} & {*HEADINGS}) > 1:
                given.add(sheet, header)
                sheet.is_taken = True
        self._add(given.tables(), Origin(given.origins))
        return file

    def _sieve_toml(self, document: Document) -> Document | None:
        data, origin = dict(document.data), Origin(document)
        if fold(str(data.pop("game", ""))) == CAMPAIGN:
            self._add(data, origin)
            return None
        if own := [key for key in data if key in starter_tables()]:
            why = f'a file of the campaign\'s tables begins with game = "{CAMPAIGN}"'
            raise (origin / own[0]).error(why)
        return document

    def _add(self, given: Table, origin: Origin) -> None:
        tables: Any = values.plain(values.read(given, schema(), origin, self._report))
        beneath = lay(self._beneath, self.laid)
        for keys, value, inner in _walk(tables, schema(), ()):
            if why := self._doubt_of(keys, value, tables, beneath):
                self._report.doubt(Origin(origin.source, keys), why)
            self.origins[keys] = Origin(origin.source, keys)
            if inner.get("x-form") == "die" and isinstance(value, dict):
                self._check_rolls(value, self.origins[keys])
        self.laid = lay(self.laid, tables, keeps_empty=True)
        self.in_this_folder = lay(self.in_this_folder, tables)

    def _doubt_of(self, keys: Keys, value: object, tables: Table, beneath: Table) -> str | None:
        others, key = value_at(beneath, keys[:-1]), keys[-1]
        if not isinstance(others, dict) or isinstance(value_at(tables, keys[:-1]), list):
            return None
        if not isinstance(value, dict) and value_at(self.in_this_folder, keys) not in (None, value):
            return f"this replaces the value in {self.origins.place(keys).file}"
        part = reduce(values.schema_at, keys[:-1], schema())
        if key in others or "properties" in part:
            return None
        if value == "":
            return f"this takes nothing away, since {unknown('key', key, others)}"
        untouched = [it for it in others if it not in value_at(tables, keys[:-1])]
        near = None if key[:1].isdigit() else _engine.nearest(key, untouched)
        return near and f"this adds a new entry; did you mean `{near}`?"

    def _check_rolls(self, die: Table, origin: Origin) -> None:
        """Over another layer's rolls, later ones win. In one file, an overlap is a slip."""
        first: dict[int, str] = {}
        for key in (key for key, result in die.items() if result != ""):
            others = {first.setdefault(roll, key) for roll in rolls_of(key)} - {key}
            for other in sorted(others):
                self._report.fault(origin / key, f"these rolls overlap those of {other}")

    def respell(self, names: Names) -> None:
        """Puts each name as the tables and cards have it."""
        texts = (holder[key] for holder, key, *_ in texts_in(starter_tables(), schema(), ()))
        keys = (it[-1] for it, *_ in _walk(lay(starter_tables(), self.laid), schema(), ()))
        known = {fold(it): it for it in (*texts, *keys) if it == slug(it) and len(it) > 1}
        resolve(self.laid, schema(), names)
        for holder, key, field, _ in texts_in(self.laid, schema(), ()):
            if "pattern" in field:
                holder[key] = " ".join(holder[key].upper().split()).replace("X", "x")
            elif "enum" not in field and field.get("x-form") != "prose":
                text = holder[key] if "(" in holder[key] else holder[key].lower()
                holder[key] = joined(text, lambda it: names.spelt(it) or known.get(fold(it)))


def _walk(value: Any, part: Table, keys: Keys) -> Iterator[tuple[Keys, Any, Table]]:
    if isinstance(value, dict | list):
        for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
            found = (*keys, str(key)), inner, values.schema_at(part, key)
            yield found
            yield from _walk(inner, found[2], found[0])
