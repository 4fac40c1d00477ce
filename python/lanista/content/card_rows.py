"""What each row of a sheet says of its card."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from lanista.content.columns import ABOUT
from lanista.content.names import Names
from lanista.content.origin import Keys, Origin, Report, Table
from lanista.content.sheets import Cells, Row, Sheet
from lanista.content.spelling import as_code, slug, words
from lanista.content.values import items_in, read

_SUMS = ("total", "totals", "subtotal", "grand-total", "average")
_NAME = {"type": "string", "x-form": "prose"}


class Entry(NamedTuple):
    kind: str
    id: str
    fields: object
    origin: Origin


def id_of(text: str, kind: str, names: Names, is_name: bool = False) -> str:
    """A well-made id is itself. Any other text is the card that it names, or else makes an id."""
    if not is_name and text.replace("-", "") == "".join(words(text)):
        return text
    found = names.find(text, [kind])
    return found[1] if found else slug(text) or text


class CardRows:
    """The rows of one kind of card."""

    def __init__(self, sheet: Sheet, kind: str, schema: Table, columns: dict[str, list[int]]):
        self._sheet, self._kind, self._schema, self._columns = sheet, kind, schema, columns
        self._places: dict[Keys, int] = {(field,): at[0] for field, at in columns.items()}
        self._places[()] = (columns.get("id") or columns["name"])[0]
        self._is_whole = schema["properties"].keys() - ABOUT <= columns.keys()

    def entries(self, rows: list[Row], names: Names, report: Report) -> Iterator[Entry]:
        kept = []
        for row in rows:
            if not (card := self._id(row, names, report)):
                continue
            beneath = names.cards.get(self._kind, {}).get(card)
            is_typed_out = row.cells.get(self._places[()]) == card and "id" in self._columns
            if card in _SUMS and beneath is None and not is_typed_out and row in rows[-3:]:
                report.doubt(self._sheet.at(row.number), "this is left out as a row of sums")
                continue
            fields, places = self._fields(row)
            origin = Origin(Cells(self._sheet, row.number, places, 2), (self._kind, card))
            optional = (beneath or {}).keys() - {*ABOUT, *self._schema.get("required", ())}
            kept += [origin / it for it in self._columns if it in optional and it not in fields]
            yield Entry(self._kind, card, fields, origin)
        if kept:
            others = f", as do {len(kept) - 1} more" * (len(kept) > 1)
            why = f"this empty cell keeps the card's value{others}; write - to take a value away"
            report.doubt(kept[0], why)

    def _id(self, row: Row, names: Names, report: Report) -> str | None:
        for field in ("id", "name"):
            if (at := self._columns.get(field, [-1])[0]) in row.cells:
                place = self._sheet.at(row.number, at)
                if not isinstance(text := read(row.cells[at], _NAME, place, report), str):
                    return None
                card = id_of(text, self._kind, names, field == "name")
                if why := self._doubt_of(card, text, row, names):
                    report.doubt(place, why)
                return card
        read_here = (at for it, ats in self._columns.items() if it != "notes" for at in ats)
        # A spare row may have boxes that are not ticked.
        if any(str(row.cells.get(at, False)).lower() != "false" for at in read_here):
            why = "this row has no id or name. If it is no card, begin it with #"
            report.fault(self._sheet.at(row.number, self._places[()]), why)
        return None

    def _doubt_of(self, card: str, text: str, row: Row, names: Names) -> str | None:
        """A row may change a card that it meant to add, or add one that it meant to change."""
        beneath = names.cards.get(self._kind, {}).get(card)
        if beneath is not None:
            is_other = set(text) & set("+*") and text != beneath.get("name")
            return (
                f"`{text}` changes `{card}`; give a new card an id of its own" if is_other else None
            )
        name = row.cells.get(self._columns.get("name", [-1])[0])
        if card.isdecimal() and name and (other := names.find(str(name), [self._kind])):
            return f"this adds a card; to change `{other[1]}`, give that as its id"
        return None

    def _fields(self, row: Row) -> tuple[Table, dict[Keys, int]]:
        """`None` takes a value away."""
        fields: Table = {}
        places = self._places
        for field, schema in self._schema["properties"].items():
            cells = {at: row.cells[at] for at in self._columns.get(field, ()) if at in row.cells}
            is_prose = schema.get("x-form") == "prose"
            given = {at: it for at, it in cells.items() if is_prose or as_code(str(it)) != "-"}
            if given and len(self._columns[field]) > 1:
                items = [(at, it) for at, cell in given.items() for it in items_in(cell, schema)]
                places = places | {(field, str(item)): at for item, (at, _) in enumerate(items)}
                fields[field] = [it for _, it in items]
            elif given:
                (cell,) = given.values()
                fields[field] = str(cell) if field == "notes" else cell
            elif cells or (self._is_whole and field in self._columns):
                fields[field] = None
        return fields, places
