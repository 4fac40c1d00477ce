"""A table with no grid as a map in characters. It is a sketch: the figures beside it are exact."""

import math
from collections.abc import Sequence
from itertools import pairwise
from typing import Any

Scene = dict[str, Any]

_ROWS = 21
_FLOOR = "."


def place(board: Scene, x: int, y: int) -> str:
    return "at " + ",".join(f"{round(part / board['inch'], 2) + 0:g}" for part in (x, y))


def _to_side(a: Sequence[int], b: Sequence[int], x: float, y: float) -> float:
    dx, dy = b[0] - a[0], b[1] - a[1]
    part = min(max(((x - a[0]) * dx + (y - a[1]) * dy) / (dx * dx + dy * dy or 1), 0), 1)
    return math.hypot(a[0] + part * dx - x, a[1] + part * dy - y)


def _gap(outline: Scene, x: float, y: float) -> float:
    """How far outside an outline a point is. The corners of a polygon run anticlockwise."""
    sides = list(pairwise([*outline["corners"], outline["corners"][0]]))
    is_inside = len(sides) > 2 and all(
        (b[0] - a[0]) * (y - a[1]) >= (b[1] - a[1]) * (x - a[0]) for a, b in sides
    )
    radius: int = outline["radius"]
    return (0 if is_inside else min(_to_side(a, b, x, y) for a, b in sides)) - radius


def draw(scene: Scene) -> list[str]:
    """A character is twice as tall as it is wide. The axes are marked in inches."""
    rim, inch = scene["board"]["rim"], scene["board"]["inch"]
    width, height = (max(abs(it[axis]) for it in rim["corners"]) + rim["radius"] for axis in (0, 1))
    tall = math.ceil(max(height, width * 0.6) / (_ROWS // 2) / inch * 2) * inch / 2
    wide, top = tall / 2, round(height / tall)
    side = round(width / wide)

    def floor(row: int, column: int) -> str:
        x, y = column * wide, row * tall
        if _gap(rim, x, y) > wide / 2:
            return " "
        marks = (
            it["label"] for it in scene["marks"][::-1] if _gap(it["outline"], x, y) <= wide / 3
        )
        return next(marks, _FLOOR if column % 2 == 0 else " ")

    rows = {
        row: [floor(row, column) for column in range(-side, side + 2)]
        for row in range(top, -top - 1, -1)
    }
    taken: set[tuple[int, int]] = set()
    for token in scene["tokens"]:
        row, column = round(token["at"][1] / tall), round(token["at"][0] / wide - 0.5) + side
        size = len(token["label"])
        # A label that would hide another takes the nearest free place.
        near = [(row + up, column + right) for up in (0, 1, -1) for right in (0, 1, -1, 2, -2)]
        for row, column in near:
            cells = {(row, column + at) for at in range(size)}
            if row in rows and 0 <= column <= 2 * side + 2 - size and not cells & taken:
                rows[row][column : column + size] = token["label"]
                taken |= cells
                break
    lines = [
        f"{f'{row * tall / inch:g}' if row % 2 == 0 else '':>5} {''.join(cells)}".rstrip()
        for row, cells in rows.items()
    ]
    ticks = range(-(side // 8) * 8, side + 1, 8)
    axis = "".join(f"{column * wide / inch:^8g}" for column in ticks)
    return [*lines, (" " * (side + ticks[0] + 3) + axis).rstrip()]
