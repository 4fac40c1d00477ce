"""The campaign's switches and difficulty options, each named by the id of its rule."""

import re
from collections.abc import Mapping
from typing import TypeAlias

from lanista.errors import ContentError

Value: TypeAlias = bool | int | str
Values: TypeAlias = tuple[Value, ...] | range

SETTINGS: dict[str, tuple[Value, Values]] = {
    "campaign.bounded": (500, range(1, 100_001)),
    "run.cap-length": (6, range(3, 101)),
    "run.opt-out-when": ("milestones", ("milestones", "any-win")),
    "ramp.rows": ("shared", ("shared", "split")),
    "injury.paid-scope": ("hero", ("hero", "party")),
    "equip.printed-class": ("weight", ("weight", "printed")),
    "train.cap-points": ("levels", ("levels", "classes")),
    "cup.match": ("series", ("series", "single")),
    "cup.order": ("medium", ("easy", "medium", "hard")),
    "option.enemy-count": (0, range(-5, 8)),
    "option.milestone-enemy": (False, (False, True)),
    "option.slow-ramp": (False, (False, True)),
    "option.milestone-heal": (False, (False, True)),
    "option.disabled-double": (False, (False, True)),
    "option.any-leech": (False, (False, True)),
    "option.backup-hero": (False, (False, True)),
}
"""Each with its default and its values."""


def word(value: Value) -> str:
    return str(value).lower()


def describe(rule: str) -> str:
    default, values = SETTINGS[rule]
    if isinstance(values, range):
        return f"{values[0]} to {values[-1]} (default {default})"
    return f"{' or '.join(map(word, values))} (default {word(default)})"


def read(given: Mapping[str, object]) -> dict[str, Value]:
    """Every setting, with those that are given as values or as their text."""
    settings = {rule: default for rule, (default, _) in SETTINGS.items()}
    for rule, value in given.items():
        text, values = str(value).strip().lower(), SETTINGS[rule][1]
        if isinstance(values, range):
            found = [int(text)] if re.fullmatch(r"[+-]?[0-9]{1,9}", text) else []
            fitting: list[Value] = [it for it in found if it in values]
        else:
            fitting = [it for it in values if word(it) == text]
        if not fitting:
            raise ContentError(f"the option {rule} is {describe(rule)}, not {value!r}")
        settings[rule] = fitting[0]
    return settings
