"""Rows and columns, from a workbook or from delimited text."""

from __future__ import annotations

import csv
import io
import re
from collections.abc import Container, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from lanista.content import limits
from lanista.content.origin import Keys, Origin, Report
from lanista.content.spelling import as_prose, fold
from lanista.errors import Fault

ERRORS = re.compile(r"#(N/A|(DIV/0|NULL|NUM|REF|VALUE|SPILL|CALC)!|NAME\?)$|Err:5\d\d$")
"""What a spreadsheet shows for a formula that failed."""
RISKY = re.compile(rf"'*([=+\-@\t\r\uff1d\uff0b\uff0d\uff20]|{ERRORS.pattern})")
"""Text that is written after an apostrophe in a CSV file, lest a spreadsheet act on it."""
HEADER_ROWS = 50
"""How far down a header is looked for, among the rows that are not empty."""


@dataclass(frozen=True)
class Unsure:
    """A cell whose value cannot be known."""

    text: str
    why: str

    def __str__(self) -> str:
        return self.text


class Row(NamedTuple):
    number: int
    cells: dict[int, object]
    """Those that are not empty, by column from 0."""
    width: int
    """In delimited text, how many values the line has. Else 0."""


@dataclass
class Sheet:
    path: Path
    name: str | None
    """`None` unless it is in a workbook."""
    rows: list[Row] = field(default_factory=list)
    is_taken: bool = False
    """Whether it has been read as something other than cards."""

    def at(self, row: int | None = None, column: int | None = None) -> Origin:
        return Origin(Cells(self, row, {} if column is None else {(): column}))

    def headed(self, headings: Container[str], needed: Container[str]) -> Row | None:
        """The first row with the most folded `headings`, of those with one that is `needed`."""
        best, most = None, 0
        for row in self.rows[:HEADER_ROWS]:
            found = {it for cell in row.cells.values() if (it := fold(str(cell))) in headings}
            if len(found) > most and any(it in needed for it in found):
                best, most = row, len(found)
        return best

    def is_a_table(self) -> bool:
        return sum(len(row.cells) > 1 for row in self.rows) > 1

    def below(self, header: Row, headings: Container[str], report: Report) -> list[Row]:
        """The rows under a header, but for comments and the header repeated."""
        # The row just above may name groups of columns.
        above = self.rows.index(header) - 1
        for at, row in enumerate(self.rows):
            is_header = len(row.cells) > 1 and all(
                isinstance(it, str) and fold(it) in headings for it in row.cells.values()
            )
            if is_header and at != above and row.cells != header.cells:
                why = f"this is a header, and so is row {header.number}; give each its own sheet"
                raise self.at(row.number).error(why)
        first = min(header.cells)
        # In a column of notes or numbers, #1 is no comment.
        is_field = fold(str(header.cells[first])) in headings and "note" not in fold(
            str(header.cells[first])
        )
        mark = re.compile("#" if is_field else r"#(\s|$)")
        rows = [it for it in self.rows if it.number > header.number and it.cells != header.cells]
        rows = [it for it in rows if not _is_marked(it.cells.get(first), mark)]
        is_even = any(row.width == header.width for row in rows)
        for row in (it for it in rows if it.width > header.width):
            why = (
                f"this row has {row.width} values and the header {header.width}; "
                "a value that holds the separator goes in double quotes"
            )
            if max(row.cells) >= header.width:
                report.fault(self.at(row.number), why)
            elif is_even:
                report.doubt(self.at(row.number), why)
        return rows


def _is_marked(cell: object, mark: re.Pattern[str]) -> bool:
    return isinstance(cell, str) and bool(mark.match(cell))


class Cells(NamedTuple):
    """A row as a source. `columns` is by keys, without the first `skipped` of them."""

    sheet: Sheet
    row: int | None
    columns: Mapping[Keys, int]
    skipped: int = 0

    def place(self, keys: Keys) -> Fault:
        keys = keys[self.skipped :]
        prefixes = (keys[:end] for end in range(len(keys), -1, -1))
        column = next((self.columns[it] for it in prefixes if it in self.columns), None)
        name = None if column is None else letters(column)
        return Fault(file=str(self.sheet.path), sheet=self.sheet.name, row=self.row, column=name)


def letters(column: int) -> str:
    return (letters(column // 26 - 1) if column >= 26 else "") + chr(ord("A") + column % 26)


class Filler:
    """Fills the sheets of one file, within the limits."""

    def __init__(self) -> None:
        self._rows = self._size = 0

    def add(self, sheet: Sheet, number: int, values: Mapping[int, object], span: int) -> None:
        """`span` counts the row's empty cells too, which cost little but not nothing."""
        cells = {}
        self._size += span // 16
        for column, value in values.items():
            # A workbook can name one long text in a million cells.
            size = len(value) if isinstance(value, str) else 0
            self._size += size + 1
            if size > limits.TEXT:
                why = f"a cell may have at most {limits.TEXT:,} characters"
                raise sheet.at(number, column).error(why)
            value = _unescaped(value) if isinstance(value, str) else value
            if value is not None and value != "":
                cells[column] = value
        if self._size > limits.FILE_BYTES:
            why = f"a file may have at most {limits.FILE_BYTES:,} cells and characters in all"
            raise sheet.at(number).error(why)
        if not cells:
            return
        self._rows += 1
        if self._rows > limits.ROWS:
            raise sheet.at(number).error(f"a file may have at most {limits.ROWS:,} rows")
        if max(cells) >= limits.COLUMNS:
            raise sheet.at(number).error(f"a sheet may have at most {limits.COLUMNS} columns")
        sheet.rows.append(Row(number, cells, 0 if sheet.name else span))


def _unescaped(text: str) -> str:
    """A workbook cannot hold a control character, and writes `_x001B_` for it."""
    if "_x0" in text:
        text = re.sub("_x(00[015789][0-9A-Fa-f])_", lambda it: chr(int(it[1], 16)), text)
    return as_prose(text).replace("\r\n", "\n").strip()


def separator_of(text: str, headings: Container[str]) -> tuple[int, str]:
    """The most folded `headings` on a line near the top, and the separator that gives them."""
    top = [line for line in text[:100_000].split("\n") if line.strip(",;\t ")][:HEADER_ROWS]

    def score(sign: str) -> int:
        found = ({fold(it) for it in line.split(sign)} for line in top)
        return max((sum(it in headings for it in cells) for cells in found), default=0)

    return max(((score(sign), sign) for sign in ",;\t"), key=lambda it: it[0])


def read_delimited(path: Path, text: str, headings: Container[str]) -> Sheet:
    sheet, filler, sign = Sheet(path, None), Filler(), separator_of(text, headings)[1]
    lines = io.StringIO(_requoted(text, sign))
    number = 0
    try:
        reader = csv.reader(lines, delimiter=sign, skipinitialspace=True, strict=True)
        for number, values in enumerate(reader, 1):
            if values:
                filler.add(sheet, number, dict(enumerate(map(_value, values))), len(values))
    except csv.Error as cause:
        why = "a value that opens with a double quote must end with one, and double any inside it"
        why = (
            f"a cell may have at most {limits.TEXT:,} characters" if "limit" in str(cause) else why
        )
        raise sheet.at(number + 1).error(why) from None
    return sheet


def _requoted(text: str, sign: str) -> str:
    """With no space after a closing quote, and curly quotes round a separator made straight."""
    straight, curly = (
        r'("(?:[^"]++|"")*+")',
        rf'\u201c([^"\u201c\u201d\n{sign}]*+{sign}[^"\u201c\u201d\n]*+)\u201d',
    )
    cell = re.compile(rf"(?:^|(?<={sign})) *+(?:{straight}|{curly}) *+(?={sign}|$)", re.MULTILINE)
    return cell.sub(lambda it: it[1] or f'"{it[2]}"', text)


def _value(text: str) -> object:
    if ERRORS.match(text):
        return failed(text)
    return text[1:] if text.startswith("'") and RISKY.match(text) else text


def failed(text: str) -> Unsure:
    return Unsure(text, f"this cell shows the spreadsheet's error {text}")
