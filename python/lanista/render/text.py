"""A scene as plain text, for terminals, pipes and screen readers."""

import re
from collections.abc import Callable
from typing import Any

from lanista.render import plane

Scene = dict[str, Any]

_ARROWS = {"north": "^", "east": ">", "south": "v", "west": "<"}
_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff]")


def printable(text: str) -> str:
    """Text with each control character made a space, so that no card can steer a terminal."""
    return _CONTROLS.sub(" ", text)


def rounded(text: str) -> str:
    """Points on a table are exact, and too long to read."""
    return re.sub(r"-?\d+\.\d{3,}", lambda it: f"{round(float(it[0]), 1) + 0:g}", text)


def draw(scene: Scene) -> str:
    """The board, then each side with its pieces."""
    board = scene["board"]
    lines = [scene["title"], *_BOARDS[board["kind"]](scene)]
    if key := {mark["label"]: mark["name"] for mark in scene["marks"]}:
        lines.append("   " + ", ".join(f"{label} {name}" for label, name in key.items()))
    for panel in scene["panels"]:
        if panel.get("secret") and not panel["reference"]:
            lines += [f"{panel['title']}:", *(f"  {line}" for line in panel["lines"])]
        elif not panel["reference"]:
            lines.append(f"{panel['title']}: {'; '.join(panel['lines'])}")
            lines += [_token(it, board) for it in scene["tokens"] if it["seat"] == panel["seat"]]
    return "\n".join(map(printable, lines))


def seen_by(scene: Scene, seat: int) -> Scene:
    """The scene without the other seats' secrets."""
    panels = [it for it in scene["panels"] if not it.get("secret") or it["seat"] == seat]
    return scene | {"panels": panels}


def reference(scene: Scene) -> str:
    """The panels that are for looking things up."""
    lines: list[str] = []
    for panel in scene["panels"]:
        if panel["reference"]:
            lines += [panel["title"], *(f"  {line}" for line in panel["lines"])]
    return "\n".join(map(printable, lines))


def _letter(column: int) -> str:
    return chr(ord("a") + column)


def _label(piece: Scene) -> str:
    return f"{piece['label']}{_ARROWS.get(piece.get('facing', ''), '')}"


def _grid(scene: Scene) -> list[str]:
    columns, rows = range(scene["board"]["columns"]), range(scene["board"]["rows"])
    labels = {tuple(it["at"]): _label(it) for it in (*scene["marks"], *scene["tokens"])}
    width = max([3, *map(len, labels.values())]) + 1
    lines = [
        f"{row + 1:>2} "
        + "".join(f"{labels.get((column, row), '.'):^{width}}" for column in columns)
        for row in reversed(rows)
    ]
    lines.append("   " + "".join(f"{_letter(column):^{width}}" for column in columns))
    return [line.rstrip() for line in lines]


def _token(token: Scene, board: Scene) -> str:
    (x, y), (left, most) = token["at"], token["health"]
    match board["kind"]:
        case "grid":
            place = f"on {_letter(x)}{y + 1}"
        case "plane":
            place = plane.place(board, x, y)
        case _:
            place = f"in the {board['rows'][y]}"
    facts = [f"{token['name']} {place}, Health {left}/{most}", *token["notes"]]
    return f"  {_label(token):<3} {'; '.join(facts)}"


_BOARDS: dict[str, Callable[[Scene], list[str]]] = {
    "grid": _grid,
    "plane": plane.draw,
    # The list of pieces says all that there is to say of rows.
    "rows": lambda scene: [],
}
