"""Writes the campaign's tables for editing."""

from __future__ import annotations

import itertools
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from lanista._files import PathLike
from lanista.campaign import content as contents
from lanista.campaign.table_schema import schema
from lanista.campaign.table_sheets import TOP
from lanista.campaign.tables import rolls_of
from lanista.content import export as exports
from lanista.content.export import Bundle, Page, cell_of
from lanista.content.origin import Keys, Table
from lanista.content.pack import CAMPAIGN
from lanista.content.values import schema_at

_COLUMNS: dict[str, Table] = {"table": {"type": "string"}, "key": {"type": "string"}, "value": {}}
_GUIDE = [
    ["The Arena Gauntlet: how to fill in this workbook"],
    ["A row", "gives one value: its table, its key there, and the value. Add rows to add keys."],
    ["A die table", "has rolls for keys, such as 3 or 1 to 2. The result `again` is rolled again."],
    ["A list", "has commas between its items. A team's units have a line each, as in a setup."],
    [
        "A dash",
        "takes a value away. A deleted row leaves the starter's, unless you give --replace.",
    ],
    ["Your own notes", "go in a row, column or sheet whose name begins with #."],
    ["Cards", "such as units, weapons and spells are in: lanista content export radiant-tactics"],
    ["To check it", f"lanista content check {CAMPAIGN} FILE.xlsx"],
    ["To play it", "lanista campaign new --content FILE.xlsx"],
    [],
    ["The sheets"],
    [
        TOP,
        "Starting weapons, caps, item slots, training times, and monsters by Balance Points.",
    ],
    ["species", "The unit card of each species. Teams start with the first."],
    ["tiers", "For each tier, the size of a squad, and the level, armor and attack of its foes."],
    ["foes", "The die tables that make a squad."],
    [
        "ramp",
        "The die tables of mastery cards, and what an enemy picks at novice, advanced and master.",
    ],
    ["schools", "The weapons of each Fighter's school and Trooper's training."],
    ["prices", "What each re-roll and service costs, in tokens."],
    ["runes", "The die tables for a rune's effect and trigger."],
    ["milestones", "The die tables of events, and what the lasting ones do."],
    ["sidequests", "The map and objective of each."],
    [
        "power",
        "The Balance Points of each Power Level, and the levels of weapons and abilities by armor.",
    ],
    ["loot", "The die table of types, and a spoil table for each type and tier."],
    ["cups", "The cups in order, each with its teams, which are numbered from 1."],
]


def export(
    path: PathLike,
    *,
    format: str | None = None,
    content: PathLike | Iterable[PathLike] = (),
    replace: bool = False,
    overwrite: bool = False,
) -> list[Path]:
    """Writes the tables, with any `content` laid over them, as `Game.export` writes cards."""
    tables = _without_overlaps(contents.read(content, {}, replace).changes.laid_tables(), schema())
    sheets = [it[0] for it in _GUIDE[_GUIDE.index(["The sheets"]) + 2 :]]
    groups = {TOP: {key: it for key, it in tables.items() if key not in sheets}}
    groups |= {key: {key: tables[key]} for key in sheets}
    pages = [Page(name, _COLUMNS, list(_rows(it, schema(), ()))) for name, it in groups.items()]
    bundle = Bundle(CAMPAIGN, pages, _GUIDE, groups, schema())
    return exports.export(bundle, path, format, overwrite)


def _without_overlaps(table: Table, part: Table) -> Table:
    """A layer's rolls may have been laid over a part of the starter's."""
    if part.get("x-form") != "die":
        return {
            key: _without_overlaps(it, schema_at(part, key)) if isinstance(it, dict) else it
            for key, it in table.items()
        }
    faces = {roll: key for key in table for roll in rolls_of(key)}
    runs = (
        (key, list(rolls)) for key, rolls in itertools.groupby(sorted(faces), faces.__getitem__)
    )
    return {"-".join(map(str, sorted({it[0], it[-1]}))): table[key] for key, it in runs}


def _rows(table: Table, part: Table, keys: Keys) -> Iterator[list[Any]]:
    if not table:
        yield [".".join(keys), None, None]
    for key, value in table.items():
        inner = schema_at(part, key)
        if isinstance(value, dict):
            yield from _rows(value, inner, (*keys, key))
        elif key == "teams":
            for number, team in enumerate(value, 1):
                yield from _rows(team, schema_at(inner, number), (*keys, key, str(number)))
        else:
            # A spreadsheet would make a date of 1-2.
            name = key.replace("-", " to ") if part.get("x-form") == "die" else key
            yield [".".join(keys) or TOP, name, cell_of(value, inner)]
