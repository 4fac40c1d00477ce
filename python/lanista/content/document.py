"""A TOML file, and the line on which each of its values stands."""

from __future__ import annotations

import re
import tomllib
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import Any

from lanista.content import typed_toml
from lanista.content.encoding import read_typed
from lanista.content.origin import Keys, Origin, Table, error_of
from lanista.content.spelling import fold, kebab
from lanista.errors import Fault

FORMAT = 1
"""The version of content, setup, position and case files. A file may state it as `format`."""


class Document:
    def __init__(self, path: Path, is_ours: bool = False) -> None:
        """The files that ship with lanista need no mending, and are read at every start."""
        self.path, origin = path, Origin(str(path))
        self.text = path.read_text("utf-8") if is_ours else typed_toml.mended(read_typed(path))
        try:
            parsed = tomllib.loads(self.text) if is_ours else typed_toml.parse(self.text)
        except ValueError as cause:
            raise error_of([self._invalid(origin, str(cause))]) from None
        self.data: Table = {kebab(key): value for key, value in parsed.items()}
        if len(self.data) < len(parsed):
            key = next(
                it for it in parsed if self.data[kebab(it)] is not parsed[it] or it != kebab(it)
            )
            raise Origin(self, (key,)).error("this is given twice, in two spellings")
        version = self.data.pop("format", FORMAT)
        if str(version) not in (str(FORMAT), f"{FORMAT}.0"):
            raise origin.error(
                f"this is format {version!r}, and this lanista reads format {FORMAT}"
            )

    def _invalid(self, origin: Origin, why: str) -> Fault:
        fault = origin.fault(f"this is not valid TOML: {why}")
        if not (at := re.search(r"\(at line (\d+), column (\d+)\)", why)):
            return fault
        line, column = self.text.split("\n")[int(at[1]) - 1], int(at[2]) - 1
        start = max(column - 80, 0)
        excerpt = f"{line[start : column + 80]}\n{' ' * (column - start)}^"
        return replace(fault, line=int(at[1]), excerpt=excerpt)

    def place(self, keys: Keys) -> Fault:
        folded = tuple(map(fold, keys))
        prefixes = (folded[:end] for end in range(len(keys), 0, -1))
        line = next((self.lines[it] for it in prefixes if it in self.lines), None)
        return Fault(file=str(self.path), line=line)

    @cached_property
    def lines(self) -> dict[Keys, int]:
        """Each folded key's first line. `tomllib` gives none, so it gets a statement at a time."""
        lines: dict[Keys, int] = {}
        items: dict[Keys, int] = {}
        table: Keys = ()
        for first, statement in typed_toml.statements(self.text):
            parsed, start, line = tomllib.loads(statement), 0, first
            if statement.lstrip().startswith("["):
                table = _header_keys(parsed, items)
                for end in range(len(table)):
                    lines.setdefault(tuple(map(fold, table[: end + 1])), first)
                continue
            for keys, value in _walk(parsed, table):
                is_findable = isinstance(value, str) and len(value) > 1 and "\n" not in value
                if is_findable and (found := statement.find(str(value), start)) >= 0:
                    start, line = found + 1, line + statement.count("\n", start, found)
                lines.setdefault(tuple(map(fold, keys)), line)
        return lines


def _header_keys(header: Any, items: dict[Keys, int]) -> Keys:
    """The keys of a table header. `items` holds the last index of each array of tables."""
    keys: Keys = ()
    while isinstance(header, dict) and header:
        ((key, header),) = header.items()
        keys += (key,)
        if isinstance(header, list):
            items[keys] = items.get(keys, -1) + 1
        if keys in items:
            keys += (str(items[keys]),)
    return keys


def _walk(value: object, keys: Keys) -> Iterator[tuple[Keys, object]]:
    yield keys, value
    if isinstance(value, dict | list):
        for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _walk(inner, (*keys, str(key)))
