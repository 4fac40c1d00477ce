"""Where a replay has got to. Once it is analysed, this is the chart of the chance to win."""

from dataclasses import dataclass

from rich.text import Text
from textual import events
from textual.message import Message
from textual.widget import Widget

import lanista

_BLOCKS, _AXIS = " ▁▂▃▄▅▆▇█", 5


class Timeline(Widget):
    @dataclass
    class Sought(Message):
        step: int

    def __init__(self, steps: int) -> None:
        super().__init__()
        self._last, self._step = steps - 1, 0
        self._review: lanista.Review | None = None

    def show(self, step: int, review: lanista.Review | None) -> None:
        self._step, self._review = step, review
        self.styles.height = 1 + (max(self.app.size.height // 12, 2) * 2 if review else 0)
        self.refresh()

    @property
    def _columns(self) -> int:
        return max(self.size.width - _AXIS - 1, 1)

    def _step_at(self, column: int) -> int:
        return round(min(max(column / self._columns, 0), 1) * self._last)

    def _column_of(self, step: int) -> int:
        return round(step / max(self._last, 1) * self._columns)

    def render(self) -> Text:
        track, rows = ["─"] * (self._columns + 1), self.size.height - 1
        lines = []
        if review := self._review:
            eighths = [
                round(review.chances[self._step_at(it)] * rows * 8) for it in range(len(track))
            ]
            labels = {rows // 2 - 1: "50%", rows - 1: "100%"}
            for row in reversed(range(rows)):
                bars = "".join(_BLOCKS[min(max(it - 8 * row, 0), 8)] for it in eighths)
                lines.append(
                    Text.assemble(
                        (
                            f"{labels.get(row, ''):>4}▔"[: _AXIS - (row not in labels)].ljust(
                                _AXIS
                            ),
                            "dim",
                        ),
                        bars,
                    )
                )
            for mistake in review.mistakes:
                track[self._column_of(mistake.step)] = "!"
        track[self._column_of(self._step)] = "▲"
        return Text("\n").join([*lines, Text(" " * _AXIS + "".join(track), "bold")])

    def on_click(self, event: events.Click) -> None:
        self.post_message(self.Sought(self._step_at(event.x - _AXIS)))
