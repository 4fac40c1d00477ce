"""The schema of the campaign's tables."""

from __future__ import annotations

import re
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, WithJsonSchema

BATTLES = "radiant-tactics"
AGAIN = "again"
_MOST_SIDES = 100


def rolls_of(key: str) -> range:
    """Those that a key of a die table stands for. Any other key has none."""
    rolls = re.fullmatch(r"([0-9]{1,3})(?:-([0-9]{1,3}))?", key)
    low, high = (int(rolls[1]), int(rolls[2] or rolls[1])) if rolls else (0, 0)
    return range(low, high + 1) if low >= 1 and high <= _MOST_SIDES else range(0)


def _rising(numbers: list[int]) -> list[int]:
    if numbers != sorted(numbers):
        raise ValueError(f"these must rise, and {numbers} do not; write 1000 with no comma")
    return numbers


def _faces(table: object) -> list[object]:
    """A die table as its result for each face. A later entry replaces an earlier one's faces."""
    if not isinstance(table, dict):
        raise ValueError('expected a table of rolls, such as { 1-2 = "axe", 3 = "mace" }')
    faces: dict[int, object] = {}
    for key, result in table.items():
        if not rolls_of(key):
            raise ValueError(f"`{key}` is no roll or range of rolls from 1 to {_MOST_SIDES}")
        faces |= dict.fromkeys(rolls_of(key), result)
    if missing := [roll for roll in range(1, max(faces, default=1) + 1) if roll not in faces]:
        raise ValueError(f"there is no result for a roll of {missing[0]}")
    if all(result == AGAIN for result in faces.values()):
        raise ValueError("every roll would be rolled again")
    return [faces[roll] for roll in sorted(faces)]


_DIE = {"type": "object", "additionalProperties": {"type": "string"}, "x-form": "die"}
Die = Annotated[tuple[str, ...], BeforeValidator(_faces), WithJsonSchema(_DIE)]
_PROSE = Field(json_schema_extra={"x-form": "prose"})
Prose = Annotated[str, _PROSE]
Points = Annotated[int, Field(ge=0, le=1_000_000)]
Level = Annotated[float, Field(ge=0, le=99)]
Number = Annotated[int, Field(ge=0, le=99)]
Price = Annotated[int, Field(ge=1, le=99)]
Size = Annotated[int, Field(ge=1, le=9)]
Slots = Annotated[int, Field(ge=0, le=9)]
Attack = Annotated[str, Field(pattern=r"^x[1-9] [UNAM]$")]


class Model(BaseModel):
    model_config = ConfigDict(
        extra="forbid", frozen=True, alias_generator=lambda name: name.replace("_", "-")
    )


class Tier(Model):
    size: Size
    level: Literal["U", "N", "A", "M"] | None = None
    """That of a rolled weapon. With none, the enemies are standard cards."""
    armor: Number = 0
    attack: Attack | None = None


class Foes(Model):
    species: Die
    weapon: Die
    role: Die
    formation: Die


class Given(Model):
    banner: str
    melee_style: str
    ranged_style: str


class Ramp(Model):
    type: Die
    classes: dict[str, Die]
    song: Die
    boosts: list[str]
    picks: dict[str, tuple[list[str], list[str], list[str]]]
    given: Given


class Prices(Model):
    reroll_units: Price
    reroll_formation: Price
    reroll_card: Price
    same_card: Price
    cure: Price
    leech: Price
    change_loot: Price
    reroll_event: Price


class Runes(Model):
    effect: Die
    melee: Die
    ranged: Die
    recipe: Die


class Loot(Model):
    type: Die
    spoils: dict[
        Literal["spell", "alchemy", "technique", "weapon", "armor", "offhand"], dict[int, Die]
    ]


class Lasting(Model):
    battles: Price = 3
    granted: str | None = None
    zone: Literal["whole", "front"] | None = None
    objective: Literal["knockout"] | None = None
    chants: bool = False
    cards: Number = 0
    no_items: bool = False


class Milestones(Model):
    type: Die
    events: dict[str, Die]
    effects: dict[str, Lasting]
    potion: Die
    most_staked: Number


class Sidequest(Model):
    kind: Literal["battle", "pvp", "swap"] = "battle"
    map: str = "gauntlet"
    objective: Literal["capture", "knockout", "points"] = "capture"
    stand_in: bool = False


class CupTeam(Model):
    name: Prose
    formation: str
    units: Annotated[list[dict[str, Any]], Field(min_length=1, max_length=9)]
    """As in a battle's setup, each with an optional `count`."""


class Cup(Model):
    name: Prose
    bp: Points
    pl: Prose
    armor: Number = 0
    attack: Attack | None = None
    granted: list[str] = []
    cap: Number
    classes: list[str] = []
    prizes: Annotated[list[str], _PROSE] = []
    teams: Annotated[list[CupTeam], Field(min_length=1)]


class Power(Model):
    brackets: Annotated[list[Points], Field(min_length=1), AfterValidator(_rising)]
    weapons: Annotated[dict[int, tuple[Level, Level, Level, Level]], Field(min_length=1)]
    abilities: Annotated[dict[int, dict[str, Level]], Field(min_length=1)]


class Tables(Model):
    starting_weapons: Annotated[list[str], Field(min_length=1)]
    mastery_cap: Number
    most_slots: Number
    item_slots: Annotated[dict[Literal["light", "medium", "heavy"], Slots], Field(min_length=3)]
    training_time: tuple[Price, Price, Price]
    extra_slots: dict[str, Annotated[int, Field(ge=0, le=3)]]
    monsters: dict[str, Points]
    stand_in_monster: str
    summon: str
    species: dict[str, str]
    tiers: dict[int, Tier]
    foes: Foes
    ramp: Ramp
    schools: dict[str, dict[str, list[str]]]
    prices: Prices
    runes: Runes
    loot: Loot
    milestones: Milestones
    sidequests: dict[str, Sidequest]
    cups: dict[str, Cup]
    power: Power
