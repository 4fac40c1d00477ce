"""The cards in the sheets of one file: which kind each row is, and what it says."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from lanista import _engine
from lanista._checks import unknown
from lanista.content.columns import ABOUT, columns_of, headings
from lanista.content.names import Names
from lanista.content.origin import Keys, Origin, Report, Table
from lanista.content.sheets import Cells, Row, Sheet
from lanista.content.spelling import as_code, fold, plurals, slug, words
from lanista.content.values import items_in, read

GUIDE, CHOICES = "guide", "choices"
"""The sheets of an exported workbook that hold no cards."""

_SUMS = ("total", "totals", "subtotal", "grand-total", "sum", "average", "mean")
_ASIDE = "If it holds no cards, begin its name with #"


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


class CardSheets:
    def __init__(self, schemas: dict[str, Table], names: Names, report: Report) -> None:
        self._schemas, self._names, self._report = schemas, names, report
        self._headings = {kind: headings(kind, schema) for kind, schema in schemas.items()}
        self.headings = {it for known in self._headings.values() for it in known}
        self._naming = {
            it
            for known in self._headings.values()
            for it, field in known.items()
            if field in ("id", "name")
        }

    def entries(self, sheets: list[Sheet]) -> Iterator[Entry]:
        sheets = [it for it in sheets if it.name not in (GUIDE, CHOICES) and it.rows]
        headers = [sheet.headed(self.headings, self._naming) for sheet in sheets]
        kinds = [self._named_kind(*pair) for pair in zip(sheets, headers, strict=True)]
        for sheet, header, kind in zip(sheets, headers, kinds, strict=True):
            with self._report.going_on(loses_cards=True):
                if kind or (header and not any(kinds) and (len(sheets) == 1 or self._fits(header))):
                    yield from self._in_sheet(sheet, header, kind)
                elif header and self._fits(header):
                    self._leave_out(sheet)
                elif not any(headers) and not any(kinds):
                    yield from self._in_sheet(sheet, header, kind)

    def _fits(self, header: Row) -> dict[str, int]:
        """For each kind, how many of its own fields the header has, if any."""
        folded = {fold(str(cell)) for cell in header.cells.values()}
        fields = {
            kind: {known[it] for it in folded & known.keys()} - {"id", *ABOUT}
            for kind, known in self._headings.items()
        }
        return {kind: len(it) for kind, it in fields.items() if it}

    def _named_kind(self, sheet: Sheet, header: Row | None) -> str | None:
        """`Creatures` is one, and so is `my creatures (2)` if its columns fit no other better."""
        parts, fits = words(sheet.name or sheet.path.stem), self._fits(header) if header else {}
        ends = range(len(parts) + 1)
        runs = {fold(" ".join(parts[at:end])) for end in ends for at in range(end)}
        named = [kind for kind in self._schemas if runs & plurals(kind)]
        exact = [kind for kind in named if fold(" ".join(parts)) in plurals(kind)]
        best = max(named, key=lambda it: (fits.get(it, 0), it in exact), default=None)
        if exact or (header and fits.get(best or "", 0) == max(fits.values(), default=0)):
            return best
        return None

    def _leave_out(self, sheet: Sheet) -> None:
        why = unknown("kind of card", sheet.name, self._schemas)
        if _engine.nearest(str(sheet.name).removesuffix("s"), list(self._schemas)):
            raise sheet.at().error(f"{why} {_ASIDE}")
        self._report.doubt(sheet.at(), f"this sheet is left out, since {why}. {_ASIDE}")

    def _in_sheet(self, sheet: Sheet, header: Row | None, kind: str | None) -> Iterator[Entry]:
        if not header:
            raise sheet.at().error("there is no header: a row with `id` or `name`, and the fields")
        rows = sheet.below(header, self._report)
        groups = {kind: rows} if kind else self._by_kind(sheet, header, rows)
        for kind, rows in groups.items():
            columns = columns_of(sheet, header, rows, kind, self._schemas[kind], self._report)
            if not columns.keys() & {"id", "name"}:
                raise sheet.at(header.number).error(f"a {kind} needs an `id` or `name` column")
            yield from _Rows(sheet, kind, self._schemas[kind], columns).entries(
                rows, self._names, self._report
            )

    def _by_kind(self, sheet: Sheet, header: Row, rows: list[Row]) -> dict[str, list[Row]]:
        """A row's kind is in its `kind` column, or is that of the card that it changes."""
        titles = {fold(str(cell)): at for at, cell in header.cells.items()}
        naming = [titles[it] for it in ("id", "cardid", "name", "cardname", "card") if it in titles]
        kinds = {it: kind for kind in self._schemas for it in plurals(kind)}
        groups: dict[str, list[Row]] = {}
        guess = None
        for row in rows:
            name = next((str(row.cells[at]) for at in naming if at in row.cells), "")
            known = self._names.find(name, self._schemas)
            kind = kinds.get(fold(str(row.cells.get(titles.get("kind", -1), ""))))
            if not kind and not known:
                kind = guess = guess or self._guess(sheet, header)
            groups.setdefault(kind or (known[0] if known else ""), []).append(row)
        return groups

    def _guess(self, sheet: Sheet, header: Row) -> str:
        fits, folded = self._fits(header), {fold(str(cell)) for cell in header.cells.values()}
        best = [kind for kind, count in fits.items() if count == max(fits.values())]
        whole = [
            kind
            for kind in best
            if {*self._schemas[kind].get("required", ())}
            <= {*map(self._headings[kind].get, folded)}
        ]
        advice = f"name the {'sheet' if sheet.name else 'file'} for the kind of its cards"
        if len(best := whole or best) != 1:
            raise sheet.at().error(f"{advice}: one of {', '.join(best or self._schemas)}")
        self._report.doubt(sheet.at(), f"by its columns, each new card is a {best[0]}; {advice}")
        return best[0]


class _Rows:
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
            if card in _SUMS and beneath is None and row in rows[-3:]:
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
                place, schema = (
                    self._sheet.at(row.number, at),
                    {"type": "string", "x-form": "prose"},
                )
                if isinstance(text := read(row.cells[at], schema, place, report), str):
                    return id_of(text, self._kind, names, field == "name")
                return None
        read_here = (at for it, ats in self._columns.items() if it != "notes" for at in ats)
        if any(at in row.cells for at in read_here):
            why = "this row has no id or name. If it is no card, begin it with #"
            report.fault(self._sheet.at(row.number, self._places[()]), why)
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
