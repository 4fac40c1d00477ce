"""Paints a grid, with cells as large as there is room for."""

from itertools import product

from rich.cells import cell_len
from rich.style import Style

from lanista_cli.screens.canvas import Canvas, Scene, Spot, Terms, colour_of, ink

ARROWS = {"north": "↑", "east": "→", "south": "↓", "west": "←"}


def label_of(token: Scene) -> str:
    return f"{token['label']}{ARROWS.get(token.get('facing', ''), '')}"


def paint(scene: Scene, terms: Terms) -> Canvas:
    columns, rows = scene["board"]["columns"], scene["board"]["rows"]
    tall = min(max((terms.height - 1) // rows, 1), 4)
    least = max([3, *(cell_len(label_of(it)) for it in scene["tokens"])])
    wide = max(min((terms.width - 3) // columns, 3 * tall + 3), least)
    tall = min(tall, wide // 2)
    canvas, faint = Canvas(max(terms.width, 3 + columns * wide)), ink(terms.is_dark, "faint")
    left, middle = (canvas.width - columns * wide + 3) // 2, (tall - 1) // 2
    marks, tokens = ({tuple(it["at"]): it for it in scene[kind]} for kind in ("marks", "tokens"))
    for column, row in product(range(columns), range(rows)):
        x, y = left + column * wide, (rows - 1 - row) * tall
        mark, token = marks.get((column, row)), tokens.get((column, row))
        letter, label = chr(ord("a") + column), mark["label"] if mark else ""
        spot = Spot(
            (*([token["id"]] if token else []), f"{letter}{row + 1}"), x + wide // 2, y + middle
        )
        dot = "•" * (not terms.offered.isdisjoint(spot.names))
        # A zone is open ground.
        ground = "terrain" if label not in ("", ":") else ("shade", "floor")[(column + row) % 2]
        plain = ink(terms.is_dark, "text" if mark or dot else "faint", "offered" if dot else ground)
        lines = [(label + dot or "·", plain)]
        if token:
            own = plain + ink(terms.is_dark, colour_of(scene, token))
            name, health = label_of(token), "{}/{}".format(*token["health"])
            lines = [
                (
                    name + dot * (cell_len(name) < wide),
                    own + Style(bold=True, underline=token["id"] == terms.acting),
                ),
                (health if len(health) < wide else str(token["health"][0]), own),
                (label, plain),
            ]
        for line in range(tall):
            canvas.write(x, y + line, " " * wide, plain, spot)
        for line, (text, style) in zip(range(middle, tall), lines, strict=False):
            canvas.write(x + (wide - cell_len(text)) // 2, y + line, text, style)
        canvas.write(left - 3, y + middle, f"{row + 1:>2}", faint)
        canvas.write(x + (wide - 1) // 2, rows * tall, letter, faint)
    return canvas
