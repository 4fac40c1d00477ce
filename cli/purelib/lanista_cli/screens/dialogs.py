"""The screens that come over a match for a moment."""

import time
from collections.abc import Sequence
from typing import ClassVar

from rich.padding import Padding
from rich.table import Table
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical, VerticalScroll
from textual.screen import ModalScreen, Screen
from textual.widgets import Button, Input, Label, Select, Static

import lanista
from lanista_cli.table import seats
from lanista_cli.table.questions import Page
from lanista_cli.table.rolling import Rolling
from lanista_cli.table.words import rounded


def indented(lines: Sequence[str]) -> Table:
    """A line that wraps keeps its indent."""
    grid = Table.grid(expand=True)
    for line in lines:
        words = Text("".join(it if it.isprintable() else " " for it in line.lstrip()))
        grid.add_row(Padding(words, (0, 0, 0, len(line) - len(line.lstrip()))))
    return grid


class PageDialog(ModalScreen[None]):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape,enter,q", "dismiss", "Close")]

    def __init__(self, page: Page) -> None:
        super().__init__()
        self.page = page

    def compose(self) -> ComposeResult:
        with VerticalScroll(classes="dialog") as box:
            box.border_title, box.border_subtitle = Text(self.page.title), "↑↓ scroll, Esc closes"
            yield Static(indented(self.page.lines))

    def on_click(self) -> None:
        self.dismiss()


class Welcome(ModalScreen[list[str]]):
    """How to play, and who sits where."""

    AUTO_FOCUS = "Button"
    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape", "start", "Start")]

    def __init__(self, game: lanista.Game, names: Sequence[str]) -> None:
        super().__init__()
        self.game, self.names = game, names

    def compose(self) -> ComposeResult:
        with Vertical(classes="dialog") as box:
            box.border_title, box.border_subtitle = Text(self.game.title), "Tab moves, Enter starts"
            yield VerticalScroll(Static(self.game.primer, markup=False), id="primer")
            with Horizontal(id="seats"):
                for seat, name in zip(self.game.seats, self.names, strict=True):
                    # The levels are the names that a player knows the usual agents by.
                    known = {
                        name if name == "greedy" and it == "normal" else it: it
                        for it in (seats.HUMAN, *seats.LEVELS)
                    }
                    options = [(Text(label), it) for it, label in ({name: name} | known).items()]
                    yield Vertical(
                        Label(Text(seat)),
                        Select(options, value=name, allow_blank=False, compact=True),
                    )
                yield Button("Start", variant="primary", compact=True)

    def on_button_pressed(self) -> None:
        self.action_start()

    def action_start(self) -> None:
        self.dismiss([str(it.value) for it in self.query(Select)])


class HandOver(Screen[None]):
    """It covers everything."""

    def __init__(self, name: str, delay: float) -> None:
        """For `delay` seconds it takes no answer, so that a doubled key cannot lift it."""
        super().__init__()
        self.who, self._opens = name, time.monotonic() + delay

    def compose(self) -> ComposeResult:
        yield Label(Text(f"Hand the terminal to {self.who}."))
        yield Button(Text(f"Only {self.who} is looking"), variant="primary")

    def on_button_pressed(self) -> None:
        if time.monotonic() >= self._opens:
            self.dismiss()


class DiceDialog(ModalScreen[None]):
    AUTO_FOCUS = "Input"
    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape", "back", "Back")]

    def __init__(self, rolling: Rolling, may_go_back: bool) -> None:
        super().__init__()
        self.rolling, self.may_go_back = rolling, may_go_back

    def compose(self) -> ComposeResult:
        with Vertical(classes="dialog") as box:
            box.border_title = "Dice"
            box.border_subtitle = "Enter alone rolls for you" + "; Esc goes back" * self.may_go_back
            yield Static(markup=False)
            yield Input(placeholder="What they show, such as 3 5", compact=True)

    def on_mount(self) -> None:
        self._ask("")

    def _ask(self, trouble: str) -> None:
        assert self.rolling.needed
        told = [(f"{rounded(it.text)}\n", "dim") for it in self.rolling.needed.events[-6:]]
        self.query_one(Static).update(Text.assemble(*told, (self.rolling.request, "bold"), trouble))

    def on_input_submitted(self, event: Input.Submitted) -> None:
        if not self.rolling.needed:
            return
        try:
            self.rolling.give(event.value)
        except lanista.LanistaError as refusal:
            self._ask(f"\nNo: {refusal}.")
            event.input.select_all()
            return
        event.input.value = ""
        self._ask("") if self.rolling.needed else self.dismiss()

    def action_back(self) -> None:
        if self.may_go_back:
            self.dismiss()
