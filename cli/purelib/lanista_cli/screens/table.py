"""The board, with a read-out of what is pointed at, and the log."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass

from rich.style import Style
from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.containers import Vertical, VerticalScroll
from textual.message import Message
from textual.widgets import Static

import lanista
from lanista_cli.screens import rows
from lanista_cli.screens.board import Board
from lanista_cli.screens.canvas import Scene, Spot
from lanista_cli.table.questions import standing
from lanista_cli.table.words import rounded

_LOG_LINES = 60


def _key(scene: Scene) -> str:
    if scene["board"]["kind"] == "rows":
        return rows.key(scene)
    return ", ".join(dict.fromkeys(f"{it['label']} {it['name']}" for it in scene["marks"]))


class Log(VerticalScroll, can_focus=False):
    """The latest events. A click on one asks for its rule."""

    @dataclass
    class Cited(Message):
        rule: str

    def compose(self) -> ComposeResult:
        yield Static()

    def on_mount(self) -> None:
        self.border_title = "Log: click a line for its rule"

    def show(self, log: Sequence[lanista.Event], fresh: int) -> None:
        """The last `fresh` of them stand out."""
        lines = [
            Text(rounded(event.text), Style(dim=at < len(log) - fresh, meta={"rule": event.rule}))
            for at, event in list(enumerate(log))[-_LOG_LINES:]
        ]
        self.query_one(Static).update(Text("\n").join(lines))
        self.anchor()

    def on_click(self, event: events.Click) -> None:
        if rule := event.style.meta.get("rule"):
            self.post_message(self.Cited(rule))


class Table(Vertical):
    def __init__(self) -> None:
        super().__init__()
        self.board, self.events = Board(), Log()
        self.readout = Static(id="readout", markup=False)
        self.view: lanista.View | None = None
        """It measures distances, where there is one."""

    def compose(self) -> ComposeResult:
        yield from (self.board, self.readout, self.events)

    def on_resize(self) -> None:
        width, height = self.content_size
        if width < 20 or height < 12:
            self.say("Too small: this needs 80 by 24.")
        self.board.paint(width=width, height=height - 3 - max(height // 4, 4))

    def on_board_pointed(self, event: Board.Pointed) -> None:
        self.say(self.about(event.spot))

    def say(self, words: str) -> None:
        """With nothing to say, it gives the key to the board."""
        self.readout.update(words or (_key(self.board.scene) if self.board.scene else ""))

    def about(self, spot: Spot) -> str:
        scene, name = self.board.scene, spot.names[0]
        assert scene
        token = next((it for it in scene["tokens"] if it["id"] == name), None)
        parts = [f"{token['label']} {standing(token)}" if token else name]
        if cell := re.fullmatch(r"([a-z])(\d+)", spot.names[-1]):
            at = [ord(cell[1]) - ord("a"), int(cell[2]) - 1]
            parts += [it["name"] for it in scene["marks"] if it["at"] == at]
        return "; ".join([*filter(None, [self._distance(name)]), *parts])

    def _distance(self, name: str) -> str:
        acting = self.view and self.view.acting
        if not (self.view and acting and acting.at) or name == acting.id:
            return ""
        if self.board.can_zoom and "," in name:
            inches = math.dist(acting.at, self.board.place_of(name) or acting.at)
            return f'{inches:.1f}" from {acting.id}'
        try:
            gap = self.view.distance(acting.id, name)
        except lanista.LanistaError:
            return ""
        return (
            f'a gap of {gap:.1f}" to {acting.id}'
            if self.board.can_zoom
            else f"{gap:g} from {acting.id}"
        )
