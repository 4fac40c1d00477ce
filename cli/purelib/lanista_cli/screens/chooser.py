"""The question, its answers, and a line to type on. Typing narrows the answers."""

import re
import time
from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar

from rich.table import Table
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical, VerticalScroll
from textual.message import Message
from textual.widgets import Input, OptionList, Static


@dataclass
class Answer:
    text: str
    """What is played."""
    caption: str
    note: str = ""
    aims: tuple[str, ...] = ()
    """The names of what it picks on the board."""
    card: str | None = None

    @property
    def line(self) -> Table:
        """With a dash that shows where it begins, since it may wrap."""
        grid = Table.grid(padding=(0, 1))
        grid.add_column()
        grid.add_column(overflow="fold")
        grid.add_row(
            "-", Text.assemble(self.caption, (f"  {self.note}" * bool(self.note), "italic"))
        )
        return grid


class Chooser(Vertical):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up", "move(-1)", show=False),
        Binding("down", "move(1)", show=False),
        Binding("pageup", "move(-8)", show=False, priority=True),
        Binding("pagedown", "move(8)", show=False, priority=True),
    ]

    @dataclass
    class Pointed(Message):
        answer: Answer

    @dataclass
    class Chosen(Message):
        line: str
        """As typed, or the text of an answer."""
        answers: list[Answer]
        """Those that were on offer, which may no longer be."""

    def __init__(self, commands: Sequence[str]) -> None:
        """A line that opens with one of `commands` is never taken for the start of an answer."""
        super().__init__()
        self.prompt, self.options = Static(markup=False), OptionList(compact=True)
        self.input = Input(
            placeholder="Type, or ↑↓ Enter; Tab: board", compact=True, select_on_focus=False
        )
        self.options.can_focus = False
        self.answers: list[Answer] = []
        self.shown: list[Answer] = []
        self._commands, self._typed, self._is_picked = commands, "", False
        self._offered_at = 0.0
        self.delay = 0.0
        """For so many seconds after an offer, a bare Enter or a click counts as a doubled one."""

    def compose(self) -> ComposeResult:
        yield VerticalScroll(self.prompt, id="prompt", can_focus=False)
        yield from (self.options, self.input)

    def offer(self, prompt: str, answers: Sequence[Answer] = ()) -> None:
        self.prompt.update(prompt)
        self.answers, self._offered_at = list(answers), time.monotonic()
        self._sift()

    def narrow(self, answers: Sequence[Answer]) -> None:
        self.shown = list(answers)
        self.options.set_options([it.line for it in answers])
        self.options.highlighted = 0 if answers else None

    def annotate(self, answer: Answer, note: str) -> None:
        answer.note = note
        if answer in self.shown:
            self.options.replace_option_prompt_at_index(self.shown.index(answer), answer.line)

    def _sift(self) -> None:
        self._typed, self._is_picked = self.input.value, False
        words = self._typed.lower().split()
        starts = (
            []
            if words and words[0] in self._commands
            else [rf"\b{re.escape(it.lstrip('-'))}" for it in words]
        )
        found = [
            it
            for it in self.answers
            if all(re.search(start, f"{it.caption} {it.text}".lower()) for start in starts)
        ]
        self.narrow(sorted(found, key=lambda it: it.text.lower() != " ".join(words)))

    def widen(self) -> None:
        self.input.value = ""
        self._sift()

    def on_input_changed(self) -> None:
        if self.input.value != self._typed:
            self._sift()

    def action_move(self, steps: int) -> None:
        if self.shown:
            self._is_picked = True
            at = (self.options.highlighted or 0) + steps
            last = len(self.shown) - 1
            self.options.highlighted = (
                at % len(self.shown) if abs(steps) == 1 else min(max(at, 0), last)
            )

    def on_option_list_option_highlighted(self) -> None:
        if self.options.highlighted is not None:
            self.post_message(self.Pointed(self.shown[self.options.highlighted]))

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        if event.option in self.options.options and not self._is_too_soon():
            self._choose(self.shown[event.option_index].text)

    def on_input_submitted(self) -> None:
        """A whole word is never completed to another: `move a1` does not become `move a10`."""
        self.on_input_changed()
        typed, at = self.input.value.strip(), self.options.highlighted
        if not (typed or self._is_picked) and self._is_too_soon():
            return
        words = typed.lower().split()
        is_command = bool(words) and words[0] in self._commands
        is_cut = (
            at is not None
            and bool(words)
            and words[-1][-1].isdigit()
            and words[-1] not in self.shown[at].text.split()
        )
        if at is not None and (self._is_picked or not (is_command or is_cut)):
            self._choose(self.shown[at].text)
        elif typed:
            self._choose(typed)

    def _choose(self, line: str) -> None:
        if self.input.value:
            with self.prevent(OptionList.OptionHighlighted):
                self.widen()
        self.post_message(self.Chosen(line, self.answers))

    def _is_too_soon(self) -> bool:
        return time.monotonic() < self._offered_at + self.delay
