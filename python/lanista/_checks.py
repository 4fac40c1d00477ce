"""Checks on the arguments of the public functions."""

import operator
from collections.abc import Iterable
from typing import SupportsIndex

from lanista import _engine
from lanista.errors import LanistaError

MAX_SEED = 2**64 - 1


def whole(name: str, value: object, least: int, most: int) -> int:
    """`value` as an int, which a NumPy integer is and a bool is not."""
    if isinstance(value, SupportsIndex) and not isinstance(value, bool):
        number = operator.index(value)
        if least <= number <= most:
            return number
    raise LanistaError(f"{name} must be a whole number from {least} to {most}, not {value!r}")


def unknown(what: str, name: object, known: Iterable[str]) -> str:
    """Says that there is no such thing, and what was probably meant."""
    return f"there is no {what} `{name}`; {_engine.advice(str(name), list(known))}"
