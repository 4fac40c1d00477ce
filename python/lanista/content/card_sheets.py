"""The cards in the sheets of one file: which kind of card each sheet and row holds."""

from __future__ import annotations

from collections.abc import Iterator

from lanista import _engine
from lanista._checks import unknown
from lanista.content.card_rows import CardRows, Entry, id_of
from lanista.content.columns import ABOUT, columns_of, headings
from lanista.content.names import Names
from lanista.content.origin import Report, Table
from lanista.content.pack import Pack
from lanista.content.sheets import Row, Sheet
from lanista.content.spelling import fold, plurals, words

GUIDE, CHOICES = "guide", "choices"
"""The sheets of an exported workbook that hold no cards."""

COUNTS = ("count", "copies", "qty", "quantity", "number", "amount")
"""The headings by which a sheet is known as a list of cards, such as a deck."""

_ASIDE = "If it holds no cards, begin its name with #"


class CardSheets:
    def __init__(self, pack: Pack, names: Names, report: Report) -> None:
        schemas: dict[str, Table] = pack.engine["schema"]["cards"]
        self._schemas, self._names, self._report = schemas, names, report
        self._list = pack.about.get("list")
        self._headings = {kind: headings(kind, schema) for kind, schema in schemas.items()}
        self.headings = {it for known in self._headings.values() for it in known}
        self.headings |= {*COUNTS} if self._list else set()
        self._naming = {
            it
            for known in self._headings.values()
            for it, field in known.items()
            if field in ("id", "name")
        }

    def entries(self, sheets: list[Sheet]) -> Iterator[Entry]:
        sheets = [it for it in sheets if it.name not in (GUIDE, CHOICES) and it.rows]
        is_alone, sheets = len(sheets) == 1, [it for it in sheets if not it.is_taken]
        headers = [sheet.headed(self.headings, self._naming) for sheet in sheets]
        kinds = [self._named_kind(*pair) for pair in zip(sheets, headers, strict=True)]
        for sheet, header, kind in zip(sheets, headers, kinds, strict=True):
            with self._report.going_on(loses_cards=True):
                fits = header and self._fits(header)
                if header and not fits and (listed := self._as_a_list(sheet, header, kind)):
                    yield listed
                elif kind or is_alone or (fits and not any(kinds)):
                    yield from self._in_sheet(sheet, header, kind)
                elif sheet.is_a_table():
                    self._leave_out(sheet, bool(fits))

    def _as_a_list(self, sheet: Sheet, header: Row, kind: str | None) -> Entry | None:
        """Columns of counts and names, in a game that has lists. Each row becomes that line."""
        titles = [(fold(str(cell)), at) for at, cell in header.cells.items()]
        count = next((at for title, at in titles if title in COUNTS), None)
        if not self._list or count is None or kind not in (None, self._list[0]):
            return None
        name = next(at for title, at in titles if title in self._naming)
        lines = {
            row.number: " ".join(f"{row.cells.get(count, '')} {row.cells.get(name, '')}".split())
            for row in sheet.below(header, self.headings, self._report)
        }
        text = "\n".join(lines.get(at + 1, "") for at in range(min(max(lines, default=1), 2000)))
        card = id_of(sheet.name or sheet.path.stem, self._list[0], self._names)
        return Entry(self._list[0], card, {self._list[1]: text + "\n"}, sheet.at())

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
        # As in `edicts and whims`.
        is_tie = sum(fits.get(it, 0) == fits.get(best or "", 0) for it in named) > 1
        if exact or (
            not is_tie and header and fits.get(best or "", 0) == max(fits.values(), default=0)
        ):
            return best
        return None

    def _leave_out(self, sheet: Sheet, has_cards: bool) -> None:
        why = unknown("kind of card", sheet.name, self._schemas)
        if not has_cards:
            why = "its header is not one that lanista knows"
        elif _engine.nearest(str(sheet.name).removesuffix("s"), list(self._schemas)):
            raise sheet.at().error(f"{why} {_ASIDE}")
        self._report.doubt(sheet.at(), f"this sheet is left out, since {why}. {_ASIDE}")

    def _in_sheet(self, sheet: Sheet, header: Row | None, named: str | None) -> Iterator[Entry]:
        if not header:
            raise sheet.at().error("there is no header: a row with `id` or `name`, and the fields")
        below = sheet.below(header, self.headings, self._report)
        for kind, rows in self._by_kind(sheet, header, below, named).items():
            columns = columns_of(sheet, header, rows, kind, self._schemas[kind], self._report)
            if not columns.keys() & {"id", "name"}:
                raise sheet.at(header.number).error(f"a {kind} needs an `id` or `name` column")
            yield from CardRows(sheet, kind, self._schemas[kind], columns).entries(
                rows, self._names, self._report
            )

    def _by_kind(
        self, sheet: Sheet, header: Row, rows: list[Row], named: str | None
    ) -> dict[str, list[Row]]:
        """A row's kind is in its `kind` column, the sheet's name, or the card that it changes."""
        titles = {fold(str(cell)): at for at, cell in header.cells.items()}
        naming = [titles[it] for it in ("id", "cardid", "name", "cardname", "card") if it in titles]
        kinds = {it: kind for kind in self._schemas for it in plurals(kind)}
        groups: dict[str, list[Row]] = {}
        guess, column = None, titles.get("kind", -1)
        for row in rows:
            said = str(row.cells.get(column, ""))
            if not (kind := kinds.get(fold(said), named)):
                name = next((str(row.cells[at]) for at in naming if at in row.cells), "")
                kind, _ = self._names.find(name, self._schemas) or (None, None)
            if not kind:
                kind = guess = guess or self._guess(sheet, header)
            if said and fold(said) not in kinds and "kind" not in self._headings[kind]:
                why = f"`{said}` is no kind of card, so its rows are each read as a {kind}"
                self._report.doubt(sheet.at(header.number, column), why)
            groups.setdefault(kind, []).append(row)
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
