"""Writes content as a workbook, a folder of CSV or TOML, or a JSON Schema."""

from __future__ import annotations

import csv
import io
import json
import os
import re
from pathlib import Path
from typing import Any, NamedTuple

import tomli_w

from lanista._checks import unknown
from lanista._files import PathLike, as_path, write_whole
from lanista.content import values
from lanista.content.document import FORMAT
from lanista.content.origin import Origin, Report, Table
from lanista.content.sheets import RISKY
from lanista.errors import LanistaError

FORMATS = ("xlsx", "csv", "toml", "schema")
_SUFFIXES = {".xlsx": "xlsx", ".json": "schema"}
_SCHEMA_FILE = "schema.json"


class Page(NamedTuple):
    name: str
    columns: dict[str, Table]
    """Each heading, with the schema of what stands under it."""
    rows: list[list[object]]


class Bundle(NamedTuple):
    """The same content in each shape that it can be written in."""

    game: str
    pages: list[Page]
    guide: list[list[str]]
    """Rows that explain the pages. One with a single cell is a heading."""
    tables: dict[str, Table]
    """By the name of its TOML file."""
    schema: Table


def export(bundle: Bundle, path: PathLike, format: str | None, overwrite: bool) -> list[Path]:
    place = as_path(path)
    suffix = place.suffix.lower()
    format = format or _SUFFIXES.get(suffix, "toml")
    if format not in FORMATS:
        raise LanistaError(unknown("format", format, FORMATS))
    if _SUFFIXES.get(suffix, "") != (format if format in _SUFFIXES.values() else "") or (
        suffix in (".csv", ".toml", ".xls", ".ods")
    ):
        raise LanistaError(
            f"{place}: a workbook's name ends in .xlsx and a schema's in .json. "
            "CSV and TOML go in a folder, with a file for each kind of card"
        )
    files = _files(bundle, place, format)
    if not overwrite and (there := [it for it in files if os.path.lexists(it)]):
        raise LanistaError(
            f"{there[0]} is there already, so nothing was written. "
            "To replace it, give --force (in Python, overwrite=True)"
        )
    for file, data in files.items():
        try:
            file.parent.mkdir(parents=True, exist_ok=True)
        except OSError as cause:
            raise LanistaError(f"cannot make the folder {file.parent}: {cause.strerror}") from None
        write_whole(file, data)
    return list(files)


def _files(bundle: Bundle, place: Path, format: str) -> dict[Path, bytes]:
    if format == "xlsx":
        from lanista.content.export_workbook import workbook

        return {place: workbook(bundle)}
    if format == "csv":
        return {place / f"{page.name}.csv": _csv(page) for page in bundle.pages}
    if format == "schema":
        return {place: _schema(bundle)}
    files = {
        place / f"{name}.toml": _toml({"format": FORMAT, "game": bundle.game, **table})
        for name, table in bundle.tables.items()
    }
    return files | {place / _SCHEMA_FILE: _schema(bundle)}


def cell_of(value: object, schema: Table) -> object:
    """The plainest cell that reads back as this value."""
    if isinstance(value, list):
        between = "\n" if values.has_a_line_each(schema) else ", "
        text = between.join(it if isinstance(it, str) else _inline(it) for it in value)
        is_faithful = value and values.read(text, schema, Origin(""), Report()) == value
        return text if is_faithful else _inline(value)
    return _inline(value) if isinstance(value, dict) else value


def _inline(value: object) -> str:
    if isinstance(value, dict):
        return f"{{ {', '.join(f'{key} = {_inline(it)}' for key, it in value.items())} }}"
    if isinstance(value, list):
        return f"[{', '.join(map(_inline, value))}]"
    return json.dumps(value, ensure_ascii=False)


def escaped(text: str) -> str:
    """With control characters as a workbook writes them, so that no terminal acts on one."""
    return re.sub(r"[\0-\x08\x0b-\x1f\x7f-\x9f]", lambda it: f"_x{ord(it[0]):04X}_", text)


def _csv(page: Page) -> bytes:
    def text_of(cell: object) -> object:
        if isinstance(cell, str):
            text = escaped(cell.strip())
            # A dash alone is no formula.
            return f"'{text}" if RISKY.match(text) and text != "-" else text
        return str(cell).lower() if isinstance(cell, bool) else cell

    file = io.StringIO()
    csv.writer(file).writerows([page.columns, *(map(text_of, row) for row in page.rows)])
    # Without the byte order mark, Excel does not take it for UTF-8.
    return file.getvalue().encode("utf-8-sig", errors="replace")


def _toml(table: Table) -> bytes:
    text = f"#:schema {_SCHEMA_FILE}\n{tomli_w.dumps(table, multiline_strings=True, indent=2)}"
    return re.sub("[\x80-\x9f]", lambda it: f"\\u{ord(it[0]):04x}", text).encode(errors="replace")


def _schema(bundle: Bundle) -> bytes:
    about = {"format": {"const": FORMAT}, "game": {"const": bundle.game}}
    schema = bundle.schema | {"properties": about | bundle.schema["properties"]}
    head = {"$schema": "https://json-schema.org/draft/2020-12/schema", "title": bundle.game}
    return json.dumps(head | _for_a_layer(schema), indent=2).encode() + b"\n"


def _for_a_layer(schema: Table) -> Table:
    """A layer need give only what it changes, but the items of a list are whole."""
    layer: dict[str, Any] = {
        key: it for key, it in schema.items() if key not in ("$schema", "title", "required")
    }
    for key in layer.keys() & {"properties", "$defs"}:
        layer[key] = {name: _for_a_layer(it) for name, it in layer[key].items()}
    if isinstance(layer.get("additionalProperties"), dict):
        layer["additionalProperties"] = _for_a_layer(layer["additionalProperties"])
    return layer
