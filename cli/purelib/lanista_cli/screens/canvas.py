"""A board in characters, which knows what lies under each of them."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cache
from typing import Any, NamedTuple

from rich.cells import cell_len
from rich.segment import Segment
from rich.style import Style
from textual.strip import Strip

Scene = dict[str, Any]

_INKS = {
    "red": ("#ff8f85", "#b3261e"),
    "blue": ("#8ab8ff", "#1d5fb4"),
    "green": ("#7fd694", "#22733a"),
    "yellow": ("#e6cb5c", "#7d6200"),
    "purple": ("#cfa3f0", "#7b3fa8"),
    "orange": ("#ffb169", "#a34c00"),
    "text": ("#e0e0e0", "#1f1f1f"),
    "faint": ("#9a9a9a", "#666666"),
    "floor": ("#24221e", "#f3ecdb"),
    "shade": ("#2f2c26", "#e7dec6"),
    "terrain": ("#524b3d", "#c9bd9e"),
    "offered": ("#1f5231", "#b5e3bd"),
}
"""In a dark theme, and in a light one."""


@cache
def ink(is_dark: bool, colour: str, on: str | None = None, bold: bool = False) -> Style:
    fore, back = (name and _INKS[name][not is_dark] for name in (colour, on))
    return Style(color=fore, bgcolor=back, bold=bold or None)


def colour_of(scene: Scene, token: Scene) -> str:
    return "text" if token["seat"] is None else str(scene["sides"][token["seat"]]["colour"])


def point_name(x: float, y: float) -> str:
    return f"{round(x, 2) + 0:g},{round(y, 2) + 0:g}"


class Spot(NamedTuple):
    """Something that can be pointed at."""

    names: tuple[str, ...]
    """What actions may call it: a unit's id, and then its place."""
    x: int
    y: int


@dataclass(frozen=True)
class Terms:
    """What a painter is given besides the scene."""

    width: int
    height: int
    """It may take more, and the board then scrolls."""
    is_dark: bool = True
    offered: frozenset[str] = frozenset()
    """The names of what can be picked."""
    acting: str | None = None
    seat: int = 0
    """Who is looking."""
    zoom: int = 0
    centre: tuple[float, float] | None = None
    """Of a zoom, in inches."""


@dataclass
class Canvas:
    width: int
    height: int = 0
    cells: dict[tuple[int, int], tuple[str, Style]] = field(default_factory=dict)
    spots: dict[tuple[int, int], Spot] = field(default_factory=dict)

    def write(self, x: int, y: int, text: str, style: Style, spot: Spot | None = None) -> None:
        for letter in text:
            # The second half of a wide character is empty.
            parts = [letter, ""][: cell_len(letter)]
            if y >= 0 and 0 <= x <= self.width - len(parts):
                for at, part in enumerate(parts):
                    self.cells[x + at, y] = part, style
                    self.spots |= {(x + at, y): spot} if spot else {}
            x += len(parts)
        self.height = max(self.height, y + 1)

    def named(self, names: Iterable[str]) -> Spot | None:
        """The spot of the first of these that has one."""
        spots = dict.fromkeys(self.spots.values())
        return next((spot for name in names for spot in spots if name in spot.names), None)

    def beside(self, start: Spot, right: int, down: int) -> Spot:
        """The nearest spot that way, or `start` if there is none."""

        def effort(spot: Spot) -> tuple[bool, int]:
            x, y = spot.x - start.x, 2 * (spot.y - start.y)
            along, across = x * right + y * down, abs(x * down + y * right)
            return along <= 0, along + 3 * across

        best = min(dict.fromkeys(self.spots.values()), key=effort)
        return start if effort(best)[0] else best

    def strip(self, y: int, cursor: Spot | None) -> Strip:
        segments = []
        for x in range(self.width):
            letter, style = self.cells.get((x, y), (" ", Style.null()))
            if cursor and self.spots.get((x, y)) == cursor:
                style += Style(reverse=True)
            segments.append(Segment(letter, style))
        return Strip(segments, self.width).simplify()
