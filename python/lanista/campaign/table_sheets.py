"""Reads sheets that have a row for each value of the campaign's tables."""

from __future__ import annotations

import itertools
from typing import Any

from lanista.campaign.table_schema import schema
from lanista.content import limits, values
from lanista.content.columns import is_remark
from lanista.content.faults import value_at
from lanista.content.origin import Keys, Origin, Origins, Report, Table
from lanista.content.sheets import Cells, Row, Sheet, Unsure
from lanista.content.spelling import as_code, fold

HEADINGS = ("table", "key", "value")
TOP = "campaign"
"""In the `table` column, what is in no table."""
_LEFT_OUT = "this column is left out. If it holds notes, begin its heading with #"


class TableSheets:
    """The rows of one file's sheets, as nested tables."""

    def __init__(self, beneath: Table, report: Report) -> None:
        self.origins, self._beneath, self._report = Origins(""), beneath, report
        self._values: dict[Keys, object] = {}

    def add(self, sheet: Sheet, header: Row) -> None:
        titles = [(fold(str(cell)), at) for at, cell in header.cells.items()]
        if sorted(it for it, _ in titles if it in HEADINGS) != sorted(HEADINGS):
            raise sheet.at(header.number).error("`table`, `key` and `value` have one column each")
        columns = [dict(titles)[it] for it in HEADINGS]
        rows, table = sheet.below(header, HEADINGS, self._report), TOP
        for at in {at for row in rows for at in row.cells} - {*columns}:
            if not is_remark(str(header.cells.get(at, ""))):
                self._report.doubt(sheet.at(header.number, at), _LEFT_OUT)
        above = {row.number: other for other, row in itertools.pairwise(sheet.rows)}
        for row in rows:
            own, key, value = (row.cells.get(at) for at in columns)
            # An empty cell stands for the table above it, even if that row is a comment.
            if own is None and str(above[row.number].cells.get(columns[0])).startswith("#"):
                table = str(above[row.number].cells[columns[0]]).lstrip("# ")
            table = table if own is None else str(own).rstrip(".")
            if key is None and value is None:
                if own is not None:
                    self._values.setdefault(keys := _keys(table.split(".")), {})
                    self.origins.setdefault(keys, Origin(Cells(sheet, row.number, {})))
                continue
            place = Origin(Cells(sheet, row.number, {(): columns[2]}))
            why = key.why if isinstance(key, Unsure) else values.date_fault(key)
            if why or key is None:
                self._report.fault(sheet.at(row.number, columns[1]), why or "this row has no key")
            elif value is None:
                self._report.fault(place, "this row has no value; write - to take one away")
            else:
                self._put(_keys([*table.split("."), str(key)]), value, place)

    def _put(self, keys: Keys, value: object, place: Origin) -> None:
        if keys in self._values:
            first = self.origins.of(keys).fault("").row
            self._report.fault(place, f"this key is a duplicate: row {first} has it too")
            return
        self._values[keys] = "" if as_code(str(value)) == "-" else value
        for end in range(1, len(keys)):
            self.origins.setdefault(keys[:end], place)
        self.origins[keys] = place

    def tables(self) -> Table:
        tables: Table = {}
        for keys, value in self._values.items():
            holder: Any = tables
            for key in keys[:-1]:
                holder = holder.setdefault(key, {}) if isinstance(holder, dict) else None
            if isinstance(holder, dict) and keys and keys[-1] not in holder:
                holder[keys[-1]] = value
            elif value != {}:
                self._report.fault(self.origins.of(keys), "another row gives this table too")
        return dict(self._with_lists(tables, schema(), ()))

    def _with_lists(self, value: Any, part: Table, keys: Keys) -> Any:
        """Where a list belongs, its items were given by number, and lie over those beneath."""
        if not isinstance(value, dict):
            return value
        value = {
            key: self._with_lists(it, values.schema_at(part, key), (*keys, key))
            for key, it in value.items()
        }
        if "array" not in values.types_of(part):
            return value
        items = {str(at): it for at, it in enumerate(value_at(self._beneath, keys) or ())}
        for key, item in value.items():
            is_merged = isinstance(item, dict) and isinstance(items.get(key), dict)
            items[key] = items[key] | item if is_merged else item
        numbers = [str(at) for at in range(len(items))]
        if items.keys() != set(numbers):
            why = "the items of a list are numbered from 1, with none left out"
            self._report.fault(Origin(self.origins, keys), why)
            return list(items.values())
        return [items[at] for at in numbers if items[at] != ""]


def _keys(texts: list[str]) -> Keys:
    """As the schema spells them. People count the items of a list from 1."""
    keys, part = [], schema()
    for text in texts[fold(texts[0]) in (TOP, "") :]:
        key = values.key_in(part, text)
        is_item = "array" in values.types_of(part) and key.isdecimal() and len(key) < 6
        keys.append(str(int(key) - 1) if is_item else key)
        part = values.schema_at(part, key)
    return tuple(keys[: limits.DEPTH])
