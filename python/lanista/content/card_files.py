"""The cards in users' files, whatever their format."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TypeAlias

from lanista._checks import unknown
from lanista.content.card_rows import Entry, id_of
from lanista.content.card_sheets import CardSheets
from lanista.content.document import Document
from lanista.content.files import PlainList, files_in, opened
from lanista.content.names import Names
from lanista.content.origin import Origin, Report, Table
from lanista.content.pack import Pack
from lanista.content.sheets import Sheet
from lanista.content.spelling import fold, plurals

Opened: TypeAlias = Document | list[Sheet] | PlainList
Sieve: TypeAlias = Callable[[Opened], Opened | None]
"""Takes out of a file what is not cards, and gives back what is left."""


def check_game(pack: Pack, table: Table, origin: Origin) -> None:
    for key, game in table.items():
        if fold(str(key)) == "game" and fold(str(game)) not in (fold(pack.game), fold(pack.title)):
            raise (origin / key).error(f"this is for {game}, not {pack.game}")


class CardFiles:
    def __init__(self, pack: Pack, cards: dict[str, Table], report: Report) -> None:
        """`cards` are those beneath, to which the caller adds each entry as it comes."""
        self._pack, self._cards, self._report = pack, cards, report
        self._schemas: dict[str, Table] = pack.engine["schema"]["cards"]

    def at(self, place: Path, sieve: Sieve | None) -> Iterator[Entry]:
        """Those of a file, or of a folder's files in order of name."""
        earlier: dict[str, Entry] = {}
        is_empty = True
        for path in files_in(place):
            with self._report.going_on(loses_cards=True):
                names = Names(self._cards)
                sheets = CardSheets(self._pack, names, self._report)
                file: Opened | None = opened(path, sheets.headings | {"table", "key", "value"})
                if isinstance(file, PlainList) and path != place and "list" not in self._pack.about:
                    continue
                if sieve and file:
                    file = sieve(file)
                for entry in self._once(self._in_file(file, sheets, names)):
                    self._doubt_a_clash(entry, earlier.get(entry.id))
                    earlier[entry.id], is_empty = entry, False
                    yield entry
        if is_empty and not sieve and not self._report.faults:
            self._report.doubt(Origin(str(place)), "there are no cards in it")

    def _in_file(self, file: Opened | None, sheets: CardSheets, names: Names) -> Iterator[Entry]:
        if isinstance(file, Document):
            yield from self._in_table(file.data, Origin(file), names)
        elif isinstance(file, PlainList):
            origin = Origin(str(file.path))
            if "list" not in self._pack.about:
                raise origin.error("there is no header: a row with `id` or `name`, and the fields")
            kind, field = self._pack.about["list"]
            yield Entry(kind, id_of(file.path.stem, kind, names), {field: file.text}, origin)
        elif file:
            yield from sheets.entries(file)

    def in_table(self, kinds: object, origin: Origin) -> Iterator[Entry]:
        """Those of a table by kind and then by id."""
        return self._once(self._in_table(kinds, origin, Names(self._cards)))

    def _in_table(self, kinds: object, origin: Origin, names: Names) -> Iterator[Entry]:
        tables = origin.table(kinds)
        check_game(self._pack, tables, origin)
        for key, cards in tables.items():
            if key == "game":
                continue
            kind = next((it for it in self._schemas if fold(key) in plurals(it)), None)
            if kind and isinstance(cards, dict):
                for text, fields in cards.items():
                    yield Entry(kind, id_of(text, kind, names), fields, origin / key / text)
                continue
            why = unknown("kind of card", key, self._schemas)
            why = f"give each card a table, such as [{kind}.my-card]" if kind else why
            if key in self._pack.engine["schema"]["setup"]["properties"] or key == "position":
                why += ". A setup is given with --setup, and a position with --from"
            self._report.fault(origin / key, why)
            self._report.is_partial = True

    def _once(self, entries: Iterator[Entry]) -> Iterator[Entry]:
        first: dict[str, Entry] = {}
        for entry in entries:
            if (other := first.setdefault(entry.id, entry)) is entry:
                yield entry
            else:
                where = other.origin.fault("")
                place = f"line {where.line}" if where.line else f"row {where.row}"
                place = f"sheet {where.sheet}, {place}" if where.sheet else place
                self._report.fault(entry.origin, f"this id is a duplicate: {place} has it too")

    def _doubt_a_clash(self, entry: Entry, earlier: Entry | None) -> None:
        """Between two files of a folder, such as `spell.csv` and `spell (1).csv`."""
        if earlier and isinstance(earlier.fields, dict) and isinstance(entry.fields, dict):
            for field, value in entry.fields.items():
                if str(earlier.fields.get(field, value)) != str(value):
                    other = (earlier.origin / field).fault("").file
                    self._report.doubt(entry.origin / field, f"this replaces the value in {other}")
