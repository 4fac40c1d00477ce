"""Checks on the arguments of the public functions."""

import operator
import os
from collections.abc import Iterable
from typing import SupportsIndex

from lanista import _engine
from lanista.errors import LanistaError

MAX_SEED = 2**64 - 1
MAX_SIMULATIONS = 10**6
MAX_JOBS = 1024


def whole(name: str, value: object, least: int, most: int) -> int:
    """`value` as an int, which a NumPy integer is and a bool is not."""
    if isinstance(value, SupportsIndex) and not isinstance(value, bool):
        number = operator.index(value)
        if least <= number <= most:
            return number
    raise LanistaError(f"{name} must be a whole number from {least} to {most}, not {value!r}")


def fresh_seed(seed: int) -> int:
    """For confirming what was found with `seed`. It is far from any that a person would try."""
    return seed ^ 2**62


def unknown(what: str, name: object, known: Iterable[str]) -> str:
    """Says that there is no such thing, and what was probably meant."""
    return f"there is no {what} `{name}`; {_engine.advice(str(name), list(known))}"


def cores() -> int:
    usable = getattr(os, "sched_getaffinity", None)
    return len(usable(0)) if usable else os.cpu_count() or 1


def checked_jobs(jobs: object) -> int | None:
    return None if jobs is None else whole("jobs", jobs, 1, MAX_JOBS)
