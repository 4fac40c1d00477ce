"""A TOML file, and the line on which each of its values stands."""

from __future__ import annotations

import tomllib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, TypeAlias

from lanista._checks import unknown
from lanista._files import read_text
from lanista.errors import ContentError

Table: TypeAlias = dict[str, Any]
Keys: TypeAlias = tuple[str, ...]

FORMAT = 1
"""The version of content, setup, position and case files. A file may state it as `format`."""


class Document:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.text = read_text(path, ContentError)
        try:
            self.data: Table = tomllib.loads(self.text)
        except (ValueError, RecursionError) as cause:
            raise ContentError(f"{path}: this is not valid TOML: {cause}") from None
        version = self.data.pop("format", FORMAT)
        if str(version) != str(FORMAT):
            raise ContentError(
                f"{path}: this is format {version!r}, and this lanista reads format {FORMAT}"
            )

    @cached_property
    def lines(self) -> dict[Keys, int]:
        """The first line of each key. `tomllib` gives none, so it is fed a statement at a time."""
        lines: dict[Keys, int] = {}
        items: dict[Keys, int] = {}
        table: Keys = ()
        for first, statement, parsed in _statements(self.text):
            if statement.lstrip().startswith("["):
                table = _header_keys(parsed, items)
                for end in range(len(table)):
                    lines.setdefault(table[: end + 1], first)
                continue
            for keys, value in _walk(parsed, table):
                found = statement.find(value) if isinstance(value, str) and len(value) > 1 else 0
                lines.setdefault(keys, first + statement.count("\n", 0, max(found, 0)))
        return lines


def _statements(text: str) -> Iterator[tuple[int, str, Table]]:
    lines, first = text.split("\n"), 0
    for last, line in enumerate(lines):
        # A statement of several lines can end only where a list or a long string does.
        if last > first and not any(mark in line for mark in ("]", "}", '"""', "'''")):
            continue
        statement = "\n".join(lines[first : last + 1])
        try:
            yield first + 1, statement, tomllib.loads(statement)
        except tomllib.TOMLDecodeError:
            continue
        first = last + 1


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


@dataclass(frozen=True)
class Origin:
    """Where a value came from: some keys of a document, or of an argument with this name."""

    source: Document | str
    keys: Keys = ()

    def __truediv__(self, key: object) -> Origin:
        return Origin(self.source, (*self.keys, str(key)))

    def __str__(self) -> str:
        place = self.source
        if isinstance(place, Document):
            prefixes = (self.keys[:end] for end in range(len(self.keys), 0, -1))
            line = next((place.lines[keys] for keys in prefixes if keys in place.lines), None)
            place = f"{place.path}:{line}" if line else str(place.path)
        return f"{place}: {'.'.join(self.keys)}" if self.keys else place

    def error(self, message: str) -> ContentError:
        return ContentError(f"{self}: {message}")

    def table(self, value: object, keys: Iterable[str] | None = None) -> Table:
        """`value`, if it is a table with none but these keys."""
        if not isinstance(value, dict):
            raise self.error(f"expected a table, not {value!r}")
        known = list(value if keys is None else keys)
        for key in value.keys() - known:
            raise (self / key).error(unknown("key", key, known))
        return value
