"""Writes an Excel workbook that is pleasant to type cards into."""

from __future__ import annotations

import io
from typing import Any

from openpyxl import Workbook
from openpyxl.styles import Alignment, Font, PatternFill
from openpyxl.worksheet.datavalidation import DataValidation

from lanista.content import limits
from lanista.content.card_sheets import CHOICES, GUIDE
from lanista.content.export import Bundle, Page, escaped
from lanista.content.origin import Table
from lanista.content.sheets import letters
from lanista.content.values import types_of

_BOLD, _FIXED = Font(name="Calibri", size=11, bold=True), Font(name="Courier New", size=11)
_SHADE = PatternFill("solid", fgColor="DDE3EA")
_WRAPPED = Alignment(vertical="top", wrap_text=True)
_TEXT = "@"
"""The format in which a spreadsheet leaves 1-2 and +1 as they are typed."""
_LETTER, _LINE, _TALLEST = 1.1, 15, 409
_LONGEST_LIST = 255
"""Of a drop-down that holds its own choices. A longer one points at a hidden sheet."""


def workbook(bundle: Bundle) -> bytes:
    book: Any = Workbook()
    book.remove(book.active)
    book.properties.creator = "lanista"
    # This would mark every formula's saved value as stale.
    book.calculation.fullCalcOnLoad = False
    for page in bundle.pages:
        _add_page(book, page)
    _add_guide(book.create_sheet(GUIDE, len(bundle.pages)), bundle.guide)
    for sheet in book.worksheets:
        _fit_rows(sheet)
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def _fit_rows(sheet: Any) -> None:
    """LibreOffice would show only the first line of a cell."""
    for number, row in enumerate(sheet.iter_rows(), 1):
        most = 1
        for cell in (it for it in row if isinstance(it.value, str) and it.alignment.wrap_text):
            width = sheet.column_dimensions[cell.column_letter].width / _LETTER
            most = max(most, sum(len(it) // int(width + 1) + 1 for it in cell.value.split("\n")))
        if most > 1:
            sheet.row_dimensions[number].height = min(most * _LINE, _TALLEST)


def _put(sheet: Any, row: int, column: int, value: object) -> Any:
    cell = sheet.cell(row, column + 1)
    cell.alignment = _WRAPPED
    if isinstance(value, str):
        text = escaped(value.strip()).encode(errors="replace").decode()
        # Left to itself, openpyxl makes a formula of =... and an error of #N/A.
        cell.value, cell.data_type = text.replace("\ufffe", "").replace("\uffff", ""), "s"
        cell.number_format = _TEXT
    else:
        cell.value = value
    return cell


def _add_page(book: Any, page: Page) -> None:
    sheet = book.create_sheet(page.name, len(book.worksheets) - (CHOICES in book))
    sheet.freeze_panes = "B2"
    for at, (title, schema) in enumerate(page.columns.items()):
        header, column = _put(sheet, 1, at, title), sheet.column_dimensions[letters(at)]
        header.font, header.fill = _BOLD, _SHADE
        is_text, longest = types_of(schema) in (["string"], ["array"]), len(title)
        for number, row in enumerate(page.rows, 2):
            if row[at] is not None:
                cell = _put(sheet, number, at, row[at])
                longest = max(longest, *map(len, str(row[at]).split("\n")))
                if schema.get("x-form") == "lines":
                    cell.font = _FIXED
        column.width, column.alignment = min(max(longest * _LETTER + 2, 14 * is_text), 70), _WRAPPED
        column.number_format = _TEXT if is_text else "General"
        if rule := _rule(book, schema):
            rule.add(f"{letters(at)}2:{letters(at)}{limits.ROWS + 1}")
            sheet.add_data_validation(rule)


def _rule(book: Any, schema: Table) -> Any:
    """A drop-down, or the range of a number."""
    types, kinds = types_of(schema), schema.get("x-names", ())
    choices = ["TRUE", "FALSE"] if types == ["boolean"] else [*filter(None, schema.get("enum", ()))]
    if choices:
        listed = f'"{",".join(choices)}"'
        source = listed if len(listed) <= _LONGEST_LIST else _hidden(book, choices)
        return DataValidation("list", source, allow_blank=True, showErrorMessage=True)
    if types == ["string"] and len(kinds) == 1:
        # Another file may hold the card, so this only offers.
        return DataValidation("list", f"'{kinds[0]}'!$A$2:$A${limits.ROWS + 1}", allow_blank=True)
    if types == ["integer"] and "maximum" in schema:
        low, high = schema["minimum"], schema["maximum"]
        why = f"This is a whole number from {low} to {high}."
        return DataValidation(
            "whole", low, high, allow_blank=True, showErrorMessage=True, error=why
        )
    return None


def _hidden(book: Any, choices: list[str]) -> str:
    sheet = book[CHOICES] if CHOICES in book else book.create_sheet(CHOICES)
    sheet.sheet_state, at = "hidden", sheet.max_column if sheet["A1"].value else 0
    for row, choice in enumerate(choices, 1):
        _put(sheet, row, at, choice)
    return f"{CHOICES}!${letters(at)}$1:${letters(at)}${len(choices)}"


def _add_guide(sheet: Any, rows: list[list[str]]) -> None:
    for at, width in enumerate((18, 56, 40, 100)):
        sheet.column_dimensions[letters(at)].width = width
    for number, row in enumerate(rows, 1):
        for at, text in enumerate(row):
            cell = _put(sheet, number, at, text or None)
            if len(row) == 1:
                cell.font, cell.alignment = _BOLD, Alignment()
            elif len(row) == 2 and at:
                cell.alignment = Alignment(vertical="top")
