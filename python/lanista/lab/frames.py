"""What the lab's results share."""

from __future__ import annotations

import dataclasses
import math
from numbers import Real
from typing import Any

import polars as pl

from lanista.errors import LanistaError


class Report:
    def to_dict(self) -> dict[str, Any]:
        """As the command's `--json` prints it, with each data frame as a list of rows."""
        assert dataclasses.is_dataclass(self)
        names = (it.name for it in dataclasses.fields(self) if not it.name.startswith("_"))
        return {name: _plain(getattr(self, name)) for name in names}


def _plain(value: Any) -> Any:
    if isinstance(value, pl.DataFrame):
        return value.to_dicts()
    if dataclasses.is_dataclass(value) and not isinstance(value, type):
        return dataclasses.asdict(value)
    return value


def points(name: str, value: Any) -> float:
    if (
        isinstance(value, bool)
        or not isinstance(value, Real)
        or math.isnan(value)
        or not 0 <= float(value) <= 100
    ):
        raise LanistaError(f"{name} must be a number from 0 to 100, not {value!r}")
    return float(value)
