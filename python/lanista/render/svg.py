"""A scene as SVG. The floor and each piece are drawn apart, so that a page can move the pieces."""

import textwrap
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from html import escape
from typing import NamedTuple

from lanista.render.text import Scene

_INKS = {
    "red": "#b3261e",
    "blue": "#1d5fb4",
    "green": "#22733a",
    "yellow": "#8a6d00",
    "purple": "#7b3fa8",
    "orange": "#b25400",
}
_DARK, _SAND, _LINE = "#2b2822", "#f3ecdb", "#cdc2a6"
_GROUNDS = {
    "#": "#7d776b",
    "@(_": "#4a4640",
    "^X": "#e2a36b",
    "=+H": "#b9a37c",
    "~": "#a9cde4",
    ":*": "#f0dd9c",
    "123": "#ddd0b0",
}
"""By the first character of a mark's label."""
_TURNS = {"north": 0, "east": 90, "south": 180, "west": 270}
_CELL, _MARGIN, _WIDTH = 52, 24, 680
_FONT = 'font-family="system-ui,sans-serif" text-anchor="middle"'


class Piece(NamedTuple):
    id: str
    x: float
    y: float
    markup: str
    """Drawn about the origin."""


@dataclass
class Drawing:
    width: float
    height: float
    floor: list[str] = field(default_factory=list)
    pieces: list[Piece] = field(default_factory=list)

    @property
    def ground(self) -> str:
        back = f'<rect width="{self.width:g}" height="{self.height:g}" rx="6" fill="{_SAND}"/>'
        return back + "".join(self.floor)


def draw(scene: Scene) -> Drawing:
    return _BOARDS[scene["board"]["kind"]](scene)


def picture(scene: Scene) -> str:
    """A whole image, with the title above the board and each side's standing below."""
    drawing = draw(scene)
    lines = [f"{it['title']}: {'; '.join(it['lines'])}" for it in scene["sides"]]
    if key := {mark["label"]: mark["name"] for mark in scene["marks"]}:
        lines.append(", ".join(f"{label} {name}" for label, name in key.items()))
    width = max(drawing.width, 420)
    lines = [] if scene["board"]["kind"] == "rows" else lines
    lines = [part for line in lines for part in textwrap.wrap(line, int(width / 7))]
    height = drawing.height + 36 + 17 * len(lines)
    pieces = (
        f'<g transform="translate({it.x:g} {it.y:g})">{it.markup}</g>' for it in drawing.pieces
    )
    return "".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width:g} {height:g}" ',
            f'width="{width:g}" role="img" {_FONT}><title>{escape(scene["title"])}</title>',
            f'<rect width="100%" height="100%" rx="6" fill="{_SAND}"/>',
            _text(width / 2, 20, scene["title"], 15, weight="bold"),
            f'<g transform="translate({(width - drawing.width) / 2:g} 28)">',
            *(drawing.ground, *pieces, "</g>"),
            *(
                _text(width / 2, drawing.height + 42 + 17 * at, it, 12)
                for at, it in enumerate(lines)
            ),
            "</svg>",
        ]
    )


def _text(
    x: float, y: float, words: str, size: float, fill: str = _DARK, weight: str = "normal"
) -> str:
    style = f'font-size="{size:.3g}" fill="{fill}" font-weight="{weight}"'
    return f'<text x="{x:.1f}" y="{y:.1f}" {style}>{escape(words)}</text>'


def _ground(mark: Scene) -> str:
    return next((fill for labels, fill in _GROUNDS.items() if mark["label"][:1] in labels), _LINE)


def _mark_label(mark: Scene, x: float, y: float) -> str:
    return _text(x, y + 4, mark["label"], 12, _SAND if mark["label"][:1] in "#@(_" else "#6b6350")


def _paint(scene: Scene, token: Scene) -> tuple[str, str, str]:
    """Its fill, its edge and its writing. Sides are solid and hollow by turns."""
    if token["seat"] is None:
        return _LINE, _DARK, _DARK
    colour = scene["sides"][token["seat"]]["colour"]
    ink = _INKS[colour]
    return ("#fff", ink, ink) if list(_INKS).index(colour) % 2 else (ink, ink, "#fff")


def _about(token: Scene) -> str:
    left, most = token["health"]
    facts = [f"{token['name']} ({token['id']})", f"Health {left}/{most}", *token["notes"]]
    return f"<title>{escape('; '.join(facts))}</title>"


def _bar(token: Scene, width: float, y: float) -> str:
    left, most = token["health"]
    share = min(max(left / most, 0), 1) if most else 0
    start = f'<rect x="{-width / 2:.1f}" y="{y:.1f}" height="4" '
    return (
        f'{start}width="{width:.1f}" fill="{_DARK}"/>'
        f'{start}width="{width * share:.1f}" fill="#5fd068" stroke="{_DARK}" stroke-width=".6"/>'
    ) * bool(most)


def _disc(scene: Scene, token: Scene, radius: float) -> str:
    fill, edge, writing = _paint(scene, token)
    parts = [_about(token)]
    if facing := token.get("facing"):
        arrow = f"M-8,{2 - radius:g}L0,{-radius - 8:g}L8,{2 - radius:g}z"
        parts.append(f'<path d="{arrow}" fill="{_DARK}" transform="rotate({_TURNS[facing]})"/>')
    parts.append(f'<circle r="{radius - 1:.1f}" fill="{fill}" stroke="{edge}" stroke-width="2"/>')
    size = min(12, radius * 0.9)
    parts.append(_text(0, size / 4, token["label"], size, writing, "bold"))
    return "".join([*parts, _bar(token, radius * 1.3, size / 2)])


def _grid(scene: Scene) -> Drawing:
    columns, rows = scene["board"]["columns"], scene["board"]["rows"]
    drawing = Drawing(columns * _CELL + 2 * _MARGIN, rows * _CELL + 2 * _MARGIN)

    def centre(column: float, row: float) -> tuple[float, float]:
        return _MARGIN + (column + 0.5) * _CELL, _MARGIN + (rows - row - 0.5) * _CELL

    for mark in scene["marks"]:
        x, y = centre(*mark["at"])
        square = f'x="{x - _CELL / 2:g}" y="{y - _CELL / 2:g}" width="{_CELL}" height="{_CELL}"'
        title = f"<title>{escape(mark['name'])}</title>"
        drawing.floor += [f'<rect {square} fill="{_ground(mark)}">{title}</rect>']
        drawing.floor += [_mark_label(mark, x, y)]
    lines = [f"M{_MARGIN + at * _CELL},{_MARGIN}v{rows * _CELL}" for at in range(columns + 1)]
    lines += [f"M{_MARGIN},{_MARGIN + at * _CELL}h{columns * _CELL}" for at in range(rows + 1)]
    drawing.floor.append(f'<path d="{"".join(lines)}" stroke="{_LINE}"/>')
    drawing.floor += [_text(*centre(at, -0.82), chr(ord("a") + at), 12) for at in range(columns)]
    drawing.floor += [_text(*centre(-0.72, at - 0.08), str(at + 1), 12) for at in range(rows)]
    drawing.pieces = [
        Piece(it["id"], *centre(*it["at"]), _disc(scene, it, 19)) for it in scene["tokens"]
    ]
    return drawing


def _plane(scene: Scene) -> Drawing:
    rim, inch = scene["board"]["rim"], scene["board"]["inch"]
    wide, tall = (max(abs(it[axis]) for it in rim["corners"]) + rim["radius"] for axis in (0, 1))
    scale = (_WIDTH / 2 - _MARGIN) / max(wide, tall)
    drawing = Drawing(round(2 * (wide * scale + _MARGIN)), round(2 * (tall * scale + _MARGIN)))

    def spot(x: int, y: int) -> tuple[float, float]:
        return round(drawing.width / 2 + x * scale, 1), round(drawing.height / 2 - y * scale, 1)

    def shape(outline: Scene, fill: str, title: str, grown: float = 0) -> str:
        """A shape is all within its radius of its corners, which is what a round pen draws."""
        points = "L".join("{},{}".format(*spot(*it)) for it in outline["corners"])
        pen = f'stroke-width="{2 * (outline["radius"] * scale + grown):.1f}" stroke="{fill}"'
        pen += ' stroke-linejoin="round" stroke-linecap="round"'
        return f'<path d="M{points}z" fill="{fill}" {pen}><title>{escape(title)}</title></path>'

    drawing.floor += [shape(rim, "#7d776b", "rim", 3), shape(rim, "#faf5e6", "floor")]
    for mark in scene["marks"]:
        drawing.floor += [shape(mark["outline"], _ground(mark), mark["name"])]
        drawing.floor += [_mark_label(mark, *spot(*mark["at"]))]
    ruler, y = 5 * inch * scale, drawing.height - 10
    drawing.floor += [f'<path d="M10,{y - 4}v4h{ruler:.1f}v-4" fill="none" stroke="{_DARK}"/>']
    drawing.floor += [_text(10 + ruler / 2, y - 5, "5 inches", 11)]
    drawing.pieces = [
        Piece(it["id"], *spot(*it["at"]), _disc(scene, it, it["radius"] * scale))
        for it in sorted(scene["tokens"], key=lambda it: -it["radius"])
    ]
    return drawing


def _card(scene: Scene, token: Scene, width: float) -> str:
    fill, edge, writing = _paint(scene, token)
    letters, (left, most) = max(int(width / 5.8), 4), token["health"]
    name = token["name"].removeprefix(f"{scene['sides'][token['seat']]['title']}-")
    notes = textwrap.wrap("; ".join(token["notes"]), letters, max_lines=3, placeholder="…")
    return "".join(
        [
            _about(token),
            f'<rect x="{-width / 2:.1f}" y="-39" width="{width:.1f}" height="78" rx="6" ',
            f'fill="{fill}" stroke="{edge}" stroke-width="2"/>',
            _text(0, -25, name, min(12, 1.6 * width / max(len(name), 1)), writing, "bold"),
            _text(0, -12, f"{token['label']} {left}/{most}", 11, writing),
            _bar(token, width * 0.7, -8),
            *(_text(0, 8 + 12 * at, line, 10, writing) for at, line in enumerate(notes)),
        ]
    )


def _seat_lines(scene: Scene, seat: int) -> Iterator[str]:
    side = scene["sides"][seat]
    secrets = [it for it in scene["panels"] if it.get("secret") and not it["reference"]]
    yield f"{side['title']}: {'; '.join(side['lines'])}"
    yield from (it["lines"][0] for it in secrets if it["seat"] == seat and it["lines"])


def _rows(scene: Scene) -> Drawing:
    """The first seat is at the bottom, and the others face it."""
    names, seats, tall, left = scene["board"]["rows"], len(scene["sides"]), 86, 28
    band = len(names) * tall + 52
    drawing = Drawing(_WIDTH + 60, seats * band + 8)
    room = drawing.width - left - 8
    for seat in range(seats):
        top = (seats - 1 - seat) * band + 4
        lines = [it for line in _seat_lines(scene, seat) for it in textwrap.wrap(line, 115)][:3]
        first = top + 14 + (0 if seat else len(names) * tall)
        drawing.floor += [
            _text(drawing.width / 2, first + 15 * at, it, 12) for at, it in enumerate(lines)
        ]
        for row, name in enumerate(names):
            y = top + (50 + row * tall if seat else (len(names) - 1 - row) * tall) + tall / 2
            strip = (
                f'x="4" y="{y - tall / 2 + 1:g}" width="{drawing.width - 8:g}" height="{tall - 2}"'
            )
            drawing.floor += [f'<rect {strip} rx="4" fill="{("#e9e0c8", "#dfd3b2")[row % 2]}"/>']
            drawing.floor += [
                f'<g transform="translate(18 {y:g})rotate(-90)">{_text(0, 0, name, 11)}</g>'
            ]
            tokens = [it for it in scene["tokens"] if (it["seat"], it["at"][1]) == (seat, row)]
            pitch = min(138, room / max(len(tokens), 1))
            drawing.pieces += [
                Piece(it["id"], round(left + (at + 0.5) * pitch, 1), y, _card(scene, it, pitch - 6))
                for at, it in enumerate(tokens)
            ]
    return drawing


_BOARDS: dict[str, Callable[[Scene], Drawing]] = {"grid": _grid, "plane": _plane, "rows": _rows}
