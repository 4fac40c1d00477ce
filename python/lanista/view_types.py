"""The read-only things that a view is made of."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any, TypeAlias, TypeVar

from lanista._checks import unknown
from lanista.content.origin import Table
from lanista.errors import LanistaError

Value = TypeVar("Value")
Pile: TypeAlias = tuple[str | None, ...]
"""Card ids. One that the seat cannot see is `None`."""


class UnknownName(LanistaError, KeyError):
    """Also a `KeyError`, so that a mapping which raises it behaves as any other."""

    __str__ = LanistaError.__str__


class Named(Mapping[str, Value]):
    """A read-only mapping that says what a missing name was probably meant to be."""

    __slots__ = ("_values", "_what")

    def __init__(self, what: str, values: Mapping[str, Value]) -> None:
        self._what, self._values = what, values

    def __getitem__(self, name: str) -> Value:
        if name not in self:
            raise UnknownName(unknown(self._what, name, self._values))
        return self._values[name]

    def __contains__(self, name: object) -> bool:
        return isinstance(name, str) and name in self._values

    def get(self, name: str, default: Any = None) -> Any:
        return self._values[name] if name in self else default

    def __iter__(self) -> Iterator[str]:
        return iter(self._values)

    def __len__(self) -> int:
        return len(self._values)

    def __hash__(self) -> int:
        return hash(frozenset(self._values.items()))

    def __repr__(self) -> str:
        return repr(self._values)


@dataclass(frozen=True, slots=True)
class Unit:
    """A model, Gladiator or card on the table, as it is at one moment."""

    id: str
    """What actions and the questions about the board call it."""
    name: str
    kind: str
    """Such as `wizard`, `summon` or `beast`."""
    card: str
    """The id of its card."""
    seat: int | None
    """Who controls it. `None` if it is nobody's."""
    team: int | None
    in_play: bool
    """False while it waits to come on, and once it has fallen."""
    cell: str | None
    """Where it stands on a grid, such as `e5`."""
    at: tuple[float, float] | None
    """Column and row from 0, or inches from the centre. `None` unless it stands on a board."""
    facing: str | None
    radius: float | None
    """Of its base in inches, on a table with no grid."""
    health: int
    max_health: int
    stats: Mapping[str, float]
    """As they are now, with every modifier. All the units of a game have the same names here."""
    statuses: Mapping[str, int]
    """Only those that it has, each with its amount, or 1."""
    cards: Pile
    """Those that it carries, or that are attached to it."""
    host: str | None
    """The id of the unit that it is attached to, or rides."""


@dataclass(frozen=True, slots=True)
class Player:
    """What one seat has, apart from its units."""

    seat: int
    name: str
    team: int
    counters: Mapping[str, int]
    """Such as `favor` or `cheer`."""
    piles: Mapping[str, Pile]
    """Card ids, with `None` for each that the view's seat cannot see."""
    statuses: Mapping[str, int]
    """Only those that it has, each with its amount, or 1."""


@dataclass(frozen=True, slots=True)
class Terrain:
    """One cell of a grid, or one shape on a table. A cell may be of several kinds."""

    id: str
    """Its cell, or the name of the shape."""
    kind: str
    cell: str | None
    at: tuple[float, float]
    """Column and row from 0, or its centre in inches."""
    corners: tuple[tuple[float, float], ...]
    """A shape is all that lies within `radius` of the point, line or polygon that these make."""
    radius: float | None


@dataclass(frozen=True, slots=True)
class Card:
    """A card as the loaded content has it, with any changes."""

    id: str
    kind: str
    """The table that it is written in, such as `creature` or `spell`."""
    name: str
    fields: Mapping[str, Any]
    """By their names in content files, with the default or `None` for one that is left out."""
    abilities: tuple[str, ...]
    """The text of its effect and of its own abilities."""


@dataclass(frozen=True, slots=True)
class Survey:
    """All that a view reads from the engine in one go."""

    question: str | None
    round: int
    phase: str
    size: tuple[int, int] | None
    acting: Unit | None
    attacker: Unit | None
    defender: Unit | None
    counters: Mapping[str, int]
    piles: Mapping[str, Pile]
    players: tuple[Player, ...]
    units: Mapping[str, Unit]
    terrain: tuple[Terrain, ...]


def survey_from(data: Table, seats: tuple[str, ...], teams: tuple[int, ...]) -> Survey:
    units = {unit["id"]: _unit(unit, teams) for unit in data["units"]}
    return Survey(
        question=data["question"],
        round=data["round"],
        phase=data["phase"],
        size=data["size"] and tuple(data["size"]),
        acting=units.get(data["acting"]),
        attacker=units.get(data["attacker"]),
        defender=units.get(data["defender"]),
        counters=Named("shared counter", data["counters"]),
        piles=_piles("shared pile", data["piles"]),
        players=tuple(
            Player(
                seat=seat,
                name=seats[seat],
                team=teams[seat],
                counters=Named("counter", player["counters"]),
                piles=_piles("pile", player["piles"]),
                statuses=Named("status", player["statuses"]),
            )
            for seat, player in enumerate(data["players"])
        ),
        units=Named("unit", units),
        terrain=tuple(map(_terrain, data["terrain"])),
    )


def _piles(what: str, piles: Table) -> Mapping[str, Pile]:
    return Named(what, {name: tuple(cards) for name, cards in piles.items()})


def _unit(data: Table, teams: tuple[int, ...]) -> Unit:
    place, seat = data["place"], data["seat"]
    return Unit(
        id=data["id"],
        name=data["name"],
        kind=data["kind"],
        card=data["card"],
        seat=seat,
        team=None if seat is None else teams[seat],
        in_play=data["in_play"],
        cell=place and place.get("cell"),
        at=place and tuple(place["at"]),
        facing=data["facing"],
        radius=data["radius"],
        health=data["health"],
        max_health=data["max_health"],
        stats=Named("stat", data["stats"]),
        statuses=Named("status", data["statuses"]),
        cards=tuple(data["cards"]),
        host=data["host"],
    )


def _terrain(data: Table) -> Terrain:
    return Terrain(
        id=data["id"],
        kind=data["kind"],
        cell=data["place"].get("cell"),
        at=tuple(data["place"]["at"]),
        corners=tuple(map(tuple, data["corners"])),
        radius=data["radius"],
    )
