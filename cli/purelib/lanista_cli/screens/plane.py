"""Paints a table with no grid. Shapes and bases are to scale, in the dots of Braille characters."""

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise

from rich.style import Style

from lanista_cli.screens.canvas import Canvas, Scene, Spot, Terms, colour_of, ink, point_name

Point = tuple[float, float]
Cell = tuple[int, int]

_BITS = ((0x01, 0x02, 0x04, 0x40), (0x08, 0x10, 0x20, 0x80))
"""Of a character's dots, by column and row. They are about as far apart across as down."""
ZOOMS = 3
"""Each but the first halves what is shown."""
_NUDGES = [(right, down) for down in (0, -1, 1, -2, 2) for right in (0, 1, -1, 2, -2)]


def paint(scene: Scene, terms: Terms) -> Canvas:
    return _Painter(scene, terms).paint()


def point_in(name: str) -> Point | None:
    """The inverse of `point_name`."""
    x, comma, y = name.partition(",")
    return (float(x), float(y)) if comma else None


def _rim_of(corners: Sequence[Point], radius: float) -> list[Point]:
    """Round a convex shape, anticlockwise: at each bearing, its farthest corner plus its radius."""
    ways = [(math.cos(at * math.tau / 48), math.sin(at * math.tau / 48)) for at in range(49)]
    farthest = (max(corners, key=lambda it: it[0] * x + it[1] * y) for x, y in ways)
    return [
        (it[0] + radius * x, it[1] + radius * y) for it, (x, y) in zip(farthest, ways, strict=True)
    ]


def _span(rim: Sequence[Point], y: float) -> Point:
    """Where a line across enters and leaves a convex shape."""
    xs = [
        a[0] + (b[0] - a[0]) * (y - a[1]) / (b[1] - a[1])
        for a, b in pairwise(rim)
        if (a[1] <= y) != (b[1] <= y)
    ]
    return min(xs, default=math.inf), max(xs, default=-math.inf)


class _Painter:
    def __init__(self, scene: Scene, terms: Terms) -> None:
        self.scene, self.terms, self.inch = scene, terms, scene["board"]["inch"]
        self.canvas, self.height = Canvas(terms.width), max(terms.height - 1, 4)
        self.rim = self.outline(scene["board"]["rim"])
        self.points = {name: it for name in sorted(terms.offered) if (it := point_in(name))}
        self.centre, self.scale = self.frame()
        self.grounds: dict[Cell, str] = {}

    def inches(self, point: Sequence[int]) -> Point:
        return point[0] / self.inch, point[1] / self.inch

    def outline(self, shape: Scene) -> list[Point]:
        return _rim_of([self.inches(it) for it in shape["corners"]], shape["radius"] / self.inch)

    def frame(self) -> tuple[Point, float]:
        """The centre of what is shown, and the dots to an inch. Unzoomed, it is the whole table."""
        xs, ys = zip(*self.rim, strict=True)
        wide, tall = max(xs) - min(xs), max(ys) - min(ys)
        scale = min((2 * self.terms.width - 2) / wide, (4 * self.height - 2) / tall)
        middle = (max(xs) + min(xs)) / 2, (max(ys) + min(ys)) / 2
        return (self.terms.zoom and self.terms.centre) or middle, scale * 2**self.terms.zoom

    def dot(self, point: Point) -> Cell:
        x, y = ((point[axis] - self.centre[axis]) * self.scale for axis in (0, 1))
        return math.floor(self.terms.width + x), math.floor(2 * self.height - y)

    def cell(self, point: Point) -> Cell:
        x, y = self.dot(point)
        return x // 2, y // 4

    def point(self, x: float, y: float) -> Point:
        """At the middle of a character."""
        across, up = 2 * x + 1 - self.terms.width, 2 * self.height - 4 * y - 2
        return self.centre[0] + across / self.scale, self.centre[1] + up / self.scale

    def inside(self, rim: Sequence[Point]) -> Iterator[Cell]:
        for y in range(self.height):
            low, high = _span(rim, self.point(0, y)[1])
            if low <= high:
                yield from (
                    (x, y) for x in range(self.terms.width) if low <= self.point(x, y)[0] <= high
                )

    def put(
        self,
        cell: Cell,
        text: str,
        colour: str,
        spot: Spot | None = None,
        style: Style | None = None,
    ) -> None:
        if 0 <= cell[1] < self.height:
            is_offered = spot and not self.terms.offered.isdisjoint(spot.names)
            ground = "offered" if is_offered else self.grounds.get(cell)
            self.canvas.write(*cell, text, ink(self.terms.is_dark, colour, ground) + style, spot)

    def stipple(self, dots: Iterator[Cell], colour: str, spot: Spot | None = None) -> None:
        bits: dict[Cell, int] = {}
        for x, y in dots:
            bits[x // 2, y // 4] = bits.get((x // 2, y // 4), 0) | _BITS[x % 2][y % 4]
        for cell, pattern in bits.items():
            self.put(cell, chr(0x2800 + pattern), colour, spot)

    def edge(self, rim: Sequence[Point]) -> Iterator[Cell]:
        for a, b in pairwise(rim):
            steps = math.ceil(math.dist(a, b) * self.scale) + 1
            for at in range(steps):
                yield self.dot(
                    (a[0] + (b[0] - a[0]) * at / steps, a[1] + (b[1] - a[1]) * at / steps)
                )

    def base(self, token: Scene) -> Iterator[Cell]:
        (x, y), radius = (
            self.dot(self.inches(token["at"])),
            token["radius"] / self.inch * self.scale,
        )
        near = range(-math.ceil(radius), math.ceil(radius) + 1)
        return ((x + dx, y + dy) for dx in near for dy in near if math.hypot(dx, dy) <= radius)

    def paint(self) -> Canvas:
        for cell in self.inside(self.rim):
            self.grounds[cell] = "floor"
            x, y = self.point(*cell)
            self.put(cell, " ", "text", Spot((point_name(round(x, 1), round(y, 1)),), *cell))
        self.stipple(self.edge(self.rim), "faint")
        for mark in self.scene["marks"]:
            rim = self.outline(mark["outline"])
            self.stipple(self.edge(rim), "faint")
            for cell in (*self.inside(rim), self.cell(self.inches(mark["at"]))):
                self.grounds[cell] = "shade" if mark["label"] == ":" else "terrain"
                self.put(cell, mark["label"], "text")
        self.pieces()
        inches = next((it for it in (10, 5, 2) if it * self.scale < self.terms.width / 2), 1)
        ruler = "├" + "─" * max(round(inches * self.scale / 2) - 1, 0) + "┤"
        self.canvas.write(0, self.height, f'{ruler} {inches}"', ink(self.terms.is_dark, "faint"))
        return self.canvas

    def pieces(self) -> None:
        """A label or an offered point that would hide another takes the nearest free place."""
        taken: set[Cell] = set()

        def free(point: Point, size: int) -> Cell:
            x, y = self.dot(point)
            near = [((x - size + 1) // 2 + right, y // 4 + down) for right, down in _NUDGES]
            x, y = next(
                (it for it in near if taken.isdisjoint((it[0] + at, it[1]) for at in range(size))),
                near[0],
            )
            taken.update((x + at, y) for at in range(size))
            return x, y

        tokens = sorted(self.scene["tokens"], key=lambda it: -it["radius"])
        spots = [Spot((it["id"],), *free(self.inches(it["at"]), len(it["label"]))) for it in tokens]
        for token, spot in zip(tokens, spots, strict=True):
            self.stipple(self.base(token), colour_of(self.scene, token), spot)
        crowds: dict[Cell, list[str]] = {}
        for name, point in self.points.items():
            cell = self.cell(point)
            crowds.setdefault(cell if cell in crowds else free(point, 1), []).append(name)
        for cell, names in crowds.items():
            self.put(cell, "•", "text", Spot(tuple(names), *cell))
        for token, spot in zip(tokens, spots, strict=True):
            style = Style(bold=True, underline=token["id"] == self.terms.acting or None)
            self.put((spot.x, spot.y), token["label"], colour_of(self.scene, token), spot, style)
