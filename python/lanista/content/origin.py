"""Where a value came from, and the faults that are found at such places."""

from __future__ import annotations

import sys
import warnings
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Protocol, TypeAlias

from lanista._checks import unknown
from lanista.content.spelling import fold
from lanista.errors import ContentError, ContentWarning, Fault

Table: TypeAlias = dict[str, Any]
Keys: TypeAlias = tuple[str, ...]

_MOST_SHOWN = 50
_OURS = str(Path(__file__).parents[1])


class Source(Protocol):
    def place(self, keys: Keys) -> Fault:
        """A fault that has only its place."""


@dataclass(frozen=True, slots=True)
class Origin:
    """Some keys of a source, or of the file or argument with this name."""

    source: Source | str
    keys: Keys = ()

    def __truediv__(self, key: object) -> Origin:
        return Origin(self.source, (*self.keys, str(key)))

    def __str__(self) -> str:
        return str(self.fault(""))

    def fault(self, message: str) -> Fault:
        source = self.source
        place = Fault(file=source) if isinstance(source, str) else source.place(self.keys)
        return replace(place, field=".".join(self.keys), message=message)

    def error(self, message: str) -> ContentError:
        return error_of([self.fault(message)])

    def table(self, value: object, keys: Iterable[str] | None = None) -> Table:
        """`value`, if it is a table with none but these keys, spelt as they are here."""
        if not isinstance(value, dict):
            raise self.error(f"expected a table, not {value!r}")
        if keys is None:
            return value
        known, table = {fold(key): key for key in keys}, {}
        for key, inner in value.items():
            if (name := known.get(fold(str(key)))) is None:
                raise (self / key).error(unknown("key", key, known.values()))
            if name in table:
                raise (self / key).error("this is given twice")
            table[name] = inner
        return table


class Origins(dict[Keys, Origin]):
    """Where each part of some layers came from. As a source, it finds the layer that is on top."""

    def __init__(self, elsewhere: str) -> None:
        self._elsewhere = Origin(elsewhere)

    def of(self, path: Keys) -> Origin:
        end = next((end for end in range(len(path), 0, -1) if path[:end] in self), 0)
        origin = self.get(path[:end], self._elsewhere)
        return Origin(origin.source, origin.keys + path[end:])

    def place(self, keys: Keys) -> Fault:
        return self.of(keys).fault("")


def error_of(faults: Sequence[Fault]) -> ContentError:
    lines = [str(fault) for fault in faults[:_MOST_SHOWN]]
    if more := len(faults) - len(lines):
        lines.append(f"and {more:,} more faults; `lanista content check` lists them all")
    return ContentError("\n".join(lines), faults)


class Report:
    """What has been found so far, so that all of it can be told at once."""

    def __init__(self) -> None:
        self.faults: list[Fault] = []
        self.is_partial = False
        """Whether some cards could not be read at all, so that one may only seem to be missing."""
        self._doubts: list[Fault] = []

    def fault(self, origin: Origin, message: str) -> None:
        self.faults.append(origin.fault(message))

    def doubt(self, origin: Origin, message: str) -> None:
        self._doubts.append(origin.fault(message))

    @contextmanager
    def going_on(self, loses_cards: bool = False) -> Iterator[None]:
        """Keeps the faults that stop this piece of work."""
        try:
            yield
        except ContentError as error:
            if not error.faults:
                raise
            self.faults += error.faults
            self.is_partial |= loses_cards

    def conclude(self) -> None:
        """Warns of the doubts, and raises the faults in the order of their files."""
        doubts, self._doubts = self._doubts, []
        for doubt in dict.fromkeys(doubts):
            warnings.warn(str(doubt), ContentWarning, stacklevel=_depth_of_caller())
        if self.faults:
            raise error_of(sorted(dict.fromkeys(self.faults), key=_reading_order))


def _reading_order(it: Fault) -> tuple[str, str, int, str]:
    return it.file, it.sheet or "", it.row or it.line or 0, (it.column or "").rjust(3)


def _depth_of_caller() -> int:
    """A warning points at the user's line, and not at one of ours."""
    frame, depth = sys._getframe(1), 1
    while frame.f_back and frame.f_code.co_filename.startswith(_OURS):
        frame, depth = frame.f_back, depth + 1
    return depth
