"""Paints rows of cards. Whoever is looking sits at the bottom, with their hand below."""

import re
import textwrap
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from rich.cells import cell_len, set_cell_size
from rich.style import Style

from lanista_cli.screens.canvas import Canvas, Scene, Spot, Terms, colour_of, ink

_INDENT = 8
_FIGURE = re.compile(r"\b([A-Z][a-z]+) (\d+)")


class _Card(NamedTuple):
    name: str
    lines: list[str]
    colour: str


def paint(scene: Scene, terms: Terms) -> Canvas:
    """With as many lines to a card as there is room for."""
    for lines in (5, 4, 3, 2, 1):
        if (canvas := _Painter(scene, terms, lines).paint()).height <= terms.height:
            break
    return canvas


def key(scene: Scene) -> str:
    """To the letters on a cramped card."""
    names = (
        name for it in scene["tokens"] for note in it["notes"] for name, _ in _FIGURE.findall(note)
    )
    return ", ".join(
        ["left/most Health", *(f"{it[0]} {it}" for it in dict.fromkeys(names)), "+ more to read"]
    )


def _brief(note: str) -> str:
    """`Level 1, 3 VP, Attack 2` as `L1 A2`, and any other of several words as `+`."""
    if figures := _FIGURE.findall(note):
        return " ".join(name[0] + number for name, number in figures)
    return note if " " not in note else "+"


class _Painter:
    def __init__(self, scene: Scene, terms: Terms, lines: int) -> None:
        self.scene, self.terms, self.lines = scene, terms, lines
        self.canvas, self.faint = Canvas(terms.width), ink(terms.is_dark, "faint")
        most = max(Counter((it["seat"], it["at"][1]) for it in scene["tokens"]).values(), default=1)
        self.width = min(max((terms.width - _INDENT) // most - 1, 17), 24)

    def paint(self) -> Canvas:
        rows = list(enumerate(self.scene["board"]["rows"]))
        for seat in range(len(self.scene["sides"])):
            if seat != self.terms.seat:
                self.heading(seat)
                self.hand(seat)
                for row, name in rows:
                    self.row(seat, row, name)
                self.canvas.write(0, self.canvas.height, "─" * self.terms.width, self.faint)
        for row, name in reversed(rows):
            self.row(self.terms.seat, row, name)
        self.heading(self.terms.seat)
        self.hand(self.terms.seat)
        return self.canvas

    def heading(self, seat: int) -> None:
        side = self.scene["sides"][seat]
        style = ink(self.terms.is_dark, side["colour"], bold=True)
        self.canvas.write(0, self.canvas.height, f"{side['title']}: {side['lines'][0]}", style)

    def hand(self, seat: int) -> None:
        for panel in self.scene["panels"]:
            if panel.get("secret") and panel["seat"] == seat:
                for pile, _, cards in (line.partition(": ") for line in panel["lines"]):
                    if pile == "hand":
                        self.flow("Hand", [_Card(it, [it], "text") for it in cards.split(", ")])

    def row(self, seat: int, row: int, name: str) -> None:
        tokens = [it for it in self.scene["tokens"] if (it["seat"], it["at"][1]) == (seat, row)]
        self.flow(name.split()[0], [self.card(it) for it in tokens])

    def card(self, token: Scene) -> _Card:
        title = token["name"].removeprefix(f"{self.scene['sides'][token['seat']]['title']}-")
        health = "{}/{}".format(*token["health"])
        brief = " ".join([health, *dict.fromkeys(map(_brief, token["notes"]))])
        lines = [f"{title} {brief}"]
        if self.lines > 1:
            facts = f"Health {health}; {'; '.join(token['notes'])}" if self.lines > 3 else brief
            wrapped = textwrap.wrap(
                facts, self.width - 1, max_lines=self.lines - 1, placeholder="+"
            )
            lines = [title, *wrapped, *[""] * self.lines][: self.lines]
            lines = [set_cell_size(f" {it}", self.width) for it in lines]
        return _Card(token["id"], lines, colour_of(self.scene, token))

    def flow(self, heading: str, cards: Sequence[_Card]) -> None:
        canvas, indent = self.canvas, _INDENT if self.lines > 1 else 2
        x, y = max(len(heading) + 1, indent), canvas.height
        canvas.write(0, y, heading, self.faint)
        for name, lines, colour in cards:
            is_offered = name in self.terms.offered
            first = "•" + lines[0].removeprefix(" ") if is_offered else lines[0]
            if x + cell_len(first) > canvas.width:
                x, y = indent, canvas.height
            style = ink(self.terms.is_dark, colour, "offered" if is_offered else "shade")
            title = style + Style(bold=len(lines) > 1, underline=name == self.terms.acting)
            for at, line in enumerate([first, *lines[1:]]):
                canvas.write(x, y + at, line, style if at else title, Spot((name,), x, y))
            x += cell_len(first) + 1
