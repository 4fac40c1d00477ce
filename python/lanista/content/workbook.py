"""Reads an Excel workbook. No formula is worked out: its saved value is taken."""

from __future__ import annotations

import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import openpyxl
from openpyxl.cell.read_only import EMPTY_CELL
from openpyxl.utils import column_index_from_string

from lanista.content import limits
from lanista.content.encoding import read_whole
from lanista.content.origin import Origin
from lanista.content.sheets import Filler, Sheet, Unsure, failed
from lanista.errors import ContentError

_LAST_ROW = 2**20
_MOST_PARTS = 10_000
_FORMULA = re.compile(rb"<(?:\w+:)?f[ >/]")
_MERGE = re.compile(rb"<(?:\w+:)?mergeCell ref=.([A-Z]{1,3})(\d{1,7}):([A-Z]{1,3})(\d{1,7})")
_RECALCULATE = re.compile(rb"fullCalcOnLoad=.(1|true)")


def read_workbook(path: Path) -> list[Sheet]:
    data = read_whole(path)
    try:
        # It warns of every feature that it would drop in saving, and this only reads.
        with warnings.catch_warnings(action="ignore"):
            return _Book(path, data).sheets()
    except ContentError:
        raise
    except (
        Exception
    ) as cause:  # A damaged file can raise nearly anything, from zip, XML or openpyxl.
        why = "it is damaged, has a password, or is in another format; save it again as .xlsx"
        raise Origin(str(path)).error(f"this cannot be read as a workbook: {why}") from cause


class _Book:
    def __init__(self, path: Path, data: bytes) -> None:
        self._path, self._data, self._zip = path, data, zipfile.ZipFile(io.BytesIO(data))
        # `zipfile` reads no more of a part than the size that is declared here.
        parts = self._zip.infolist()
        if sum(it.file_size for it in parts) > limits.UNPACKED_BYTES or len(parts) > _MOST_PARTS:
            most = f"{limits.UNPACKED_BYTES // 2**20} MiB, in {_MOST_PARTS:,} parts"
            raise Origin(str(path)).error(f"a workbook may unpack to at most {most}")
        self._filler, self._formulas = Filler(), None
        # Some programs that cannot calculate save 0 for each formula, and ask Excel to do it.
        books = (it for it in parts if it.filename.endswith("workbook.xml"))
        self._is_stale = any(_RECALCULATE.search(self._zip.read(it)) for it in books)

    def _open(self, values: bool) -> Any:
        file = io.BytesIO(self._data)
        return openpyxl.load_workbook(file, read_only=True, data_only=values, keep_links=False)

    def sheets(self) -> list[Sheet]:
        return [self._sheet(it) for it in self._open(values=True).worksheets]

    def _sheet(self, page: Any) -> Sheet:
        # Read-only mode keeps memory flat, but has no word of merged cells.
        sheet, raw = Sheet(self._path, page.title), self._zip.read(page._worksheet_path)
        if page.title.startswith("#"):
            return sheet
        formulas = None
        if _FORMULA.search(raw):
            self._formulas = self._formulas or self._open(values=False)
            formulas = _rows(self._formulas[page.title])
        merges = _Merges(raw)
        for number, cells in enumerate(_rows(page), 1):
            written = next(formulas) if formulas else cells
            if number > _LAST_ROW:
                raise sheet.at(number).error(f"a sheet ends at row {_LAST_ROW:,}")
            if not cells:
                continue
            filled = [at for at, it in enumerate(written) if it is not EMPTY_CELL]
            values = {at: self._value(cells[at], written[at]) for at in filled}
            self._filler.add(sheet, number, merges.spread(number, values), len(cells))
        return sheet

    def _value(self, cell: Any, written: Any) -> object:
        value = cell.value
        is_unsaved = (value is None and cell.data_type == "n") or (value == 0 and self._is_stale)
        if written.data_type == "f" and is_unsaved:
            formula = str(getattr(written.value, "text", written.value))
            why = "was never calculated; recalculate the workbook in a spreadsheet and save it"
            return Unsure(formula, f"the formula {formula[:60]} {why}")
        if cell.data_type == "e":
            return failed(str(value))
        # A spreadsheet keeps 15 digits, and shows 2.9999999999999996 as 3.
        return float(f"{value:.15g}") if isinstance(value, float) else value


class _Merges:
    def __init__(self, raw: bytes) -> None:
        self._from: dict[int, list[tuple[int, int, int]]] = {}
        for left, top, right, bottom in _MERGE.findall(raw):
            first, last = (column_index_from_string(it.decode()) - 1 for it in (left, right))
            self._from.setdefault(int(top), []).append((first, last, int(bottom)))
        self._carried: dict[int, tuple[object, int]] = {}

    def spread(self, row: int, values: dict[int, object]) -> dict[int, object]:
        """A merged cell holds for each row with another value; a number, for each column too."""
        self._carried = {at: it for at, it in self._carried.items() if row <= it[1]}
        for first, last, bottom in self._from.get(row, ()):
            is_number = isinstance(value := values.get(first), int | float)
            for at in range(first, min(last if is_number else first, limits.COLUMNS) + 1):
                self._carried[at] = value, bottom
        if all(it is None for it in values.values()):
            return values
        return values | {at: value for at, (value, _) in self._carried.items()}


def _rows(page: Any) -> Iterator[tuple[Any, ...]]:
    """Some programs state a sheet's size wrongly, so it is not trusted."""
    page.reset_dimensions()
    yield from page.iter_rows()
