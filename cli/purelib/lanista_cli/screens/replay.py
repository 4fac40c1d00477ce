"""The screen that a replay is watched on."""

from collections.abc import Sequence
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical
from textual.screen import Screen
from textual.widgets import Footer, OptionList, Static

import lanista
from lanista_cli.screens.dialogs import PageDialog
from lanista_cli.screens.lane import Lane
from lanista_cli.screens.match import MatchScreen
from lanista_cli.screens.sides import Sides
from lanista_cli.screens.table import Log, Table
from lanista_cli.screens.timeline import Timeline
from lanista_cli.table import seats, words
from lanista_cli.table.questions import Desk, Page, cards
from lanista_cli.table.session import Session

_HELP = """\
  ← →        a step back or on; Home and End go all the way
  PgUp PgDn  a round back or on
  Space      play, or pause
  s          see it as each seat did, and then with every secret
  a          chart the chance to win, and list the costliest decisions; ↑ ↓ go to them
  t          take over from here, in a new file
  c, z, F9   the cards, zoom, and light or dark
  q          leave
Click the line above the keys to jump, and point at a piece to read about it."""


class ReplayScreen(Screen[None]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left", "step(-1)", "Back", priority=True),
        Binding("right", "step(1)", "On", priority=True),
        Binding("pageup", "round(-1)", show=False, priority=True),
        Binding("pagedown", "round(1)", "Round", priority=True),
        Binding("home", "step(-1000000)", show=False, priority=True),
        Binding("end", "step(1000000)", show=False, priority=True),
        Binding("up", "mistake(-1)", show=False),
        Binding("down", "mistake(1)", show=False),
        Binding("space", "play", "Play"),
        Binding("s", "seat", "Seat"),
        Binding("a", "analyse", "Analyse"),
        Binding("t", "take_over", "Take over"),
        Binding("c", "cards", show=False),
        Binding("z,f7", "zoom", show=False),
        Binding("f1,question_mark", "help", "Help"),
        Binding("q,escape", "leave", "Leave"),
    ]

    def __init__(
        self, replay: lanista.Replay, seat: int | None = None, analyses: bool = False
    ) -> None:
        super().__init__()
        self.replay, self._analyses, self.lane = replay, analyses, Lane(self)
        self.heading, self.about = (
            Static(id="heading", markup=False),
            Static(id="about", markup=False),
        )
        self.table, self.sides, self.timeline = Table(), Sides(), Timeline(len(replay.steps))
        self.mistakes = OptionList(compact=True)
        self.table.board.can_focus = self.mistakes.can_focus = False
        self.review: lanista.Review | None = None
        self.at = 0
        """Among the steps of whoever is looking."""
        self._look_as(seat)

    def _look_as(self, seat: int | None) -> None:
        self.seat = seat
        self.seen = self.replay if seat is None else self.replay.seen_by(seat)
        steps = enumerate(self.replay.steps)
        self.ends = [at - 1 for at, it in steps if at and seat in (None, it.seat)] + [
            len(self.replay.steps) - 1
        ]
        """The step of the whole replay at which each of those ends."""

    def compose(self) -> ComposeResult:
        yield self.heading
        yield Horizontal(self.table, Vertical(self.about, self.mistakes, self.sides, id="aside"))
        yield from (self.timeline, Footer(compact=True))

    def on_mount(self) -> None:
        self._timer = self.set_interval(0.5, self._tick, pause=True)
        self._is_playing = False
        self.go_to(0)
        if self._analyses:
            self.action_analyse()

    def go_to(self, at: int) -> None:
        self.at = min(max(at, 0), len(self.ends) - 1)
        scene, steps, names = self.seen.scene(self.at), self.seen.steps, self.replay.seats
        who = "every secret" if self.seat is None else f"as {names[self.seat]} saw it"
        self.heading.update(f"Step {self.at} of {len(self.ends) - 1}, {who}. {scene['title']}")
        self.table.board.show(scene, seat=self.seat or 0)
        self.table.say("")
        self.sides.show(scene)
        log = [event for step in steps[: self.at + 1] for event in step.events]
        self.table.events.show(log, len(steps[self.at].events))
        lines = [
            f"{when}: {names[step.seat]}, {words.rounded(step.action or '')}"
            for when, step in zip(("Last", "Next"), steps[self.at :], strict=False)
            if step.seat is not None
        ]
        if self.review:
            chance = self.review.chances[self.ends[self.at]]
            lines.append(f"{names[self.review.seat]} has {chance:.0%} to win.")
        self.about.update("\n".join(lines))
        self.timeline.show(self.ends[self.at], self.review)

    def _go_to_step(self, step: int) -> None:
        """To the first that has seen this step of the whole replay."""
        self.go_to(sum(end < step for end in self.ends))

    def on_timeline_sought(self, event: Timeline.Sought) -> None:
        self._go_to_step(event.step)

    def action_step(self, steps: int) -> None:
        self.go_to(self.at + steps)

    def action_round(self, way: int) -> None:
        """To where a round begins."""
        at = self.at + way
        while (
            0 < at < len(self.ends) - 1
            and self.seen.scene(at)["round"] == self.seen.scene(at - 1)["round"]
        ):
            at += way
        self.go_to(at)

    def action_play(self) -> None:
        self._is_playing = not self._is_playing
        self._timer.resume() if self._is_playing else self._timer.pause()

    def _tick(self) -> None:
        if self.at + 1 < len(self.ends) and self.app.screen is self:
            self.action_step(1)
        elif self._is_playing:
            self.action_play()

    def action_seat(self) -> None:
        step, seat = self.ends[self.at], 0 if self.seat is None else self.seat + 1
        self._look_as(seat if seat < len(self.replay.seats) else None)
        self._go_to_step(step)

    def action_analyse(self) -> None:
        seat, total = self.seat, len(self.replay.steps)

        def progress(done: int) -> None:
            if not self.is_running:
                raise lanista.LanistaError("nobody is waiting for the review")
            if done % 10 == 0:
                self.call_later(self._list, [f"Analysing: step {done} of {total}…"])

        self._list(["Analysing…"])
        self.review = None
        self.lane.run(
            lambda: lanista.review(self.replay, seat, progress=progress),
            self._reviewed,
            self._refuse,
        )

    def _list(self, lines: Sequence[str]) -> None:
        self.mistakes.set_options([Text(it) for it in lines])

    def _reviewed(self, review: lanista.Review) -> None:
        self.review = review
        self.mistakes.border_title = "Costliest, luck apart: ↑ ↓"
        self._list(words.verdict(review, self.replay.seats))
        self.go_to(self.at)

    def action_mistake(self, way: int) -> None:
        self.mistakes.action_cursor_down() if way > 0 else self.mistakes.action_cursor_up()

    def on_option_list_option_highlighted(self, event: OptionList.OptionHighlighted) -> None:
        """Shows the table as it was when that decision was made."""
        if self.review and event.option_index < len(self.review.mistakes):
            mistake = self.review.mistakes[event.option_index]
            self._go_to_step(mistake.step - 1)
            self.table.say(f"Better: {words.rounded(str(mistake.better))}. Press t to try it.")

    def action_take_over(self) -> None:
        try:
            match = self.replay.resume(self.ends[self.at])
        except lanista.LanistaError as error:
            self._refuse(error)
            return
        # A file never names code to run.
        before = self.replay.agents or ["normal"] * len(self.replay.seats)
        names = [it if it in (seats.HUMAN, *seats.LEVELS) else "normal" for it in before]
        if seats.HUMAN not in names or self.seat is not None:
            names[(match.seat or 0) if self.seat is None else self.seat] = seats.HUMAN
        self.app.switch_screen(MatchScreen(Session(match, names, earlier=self.replay)))

    def _refuse(self, error: Exception) -> None:
        if not isinstance(error, lanista.LanistaError):
            raise error
        if not self.review:
            self._list([])
        self.app.push_screen(PageDialog(Page("No", str(error).split("\n"))))

    def on_log_cited(self, event: Log.Cited) -> None:
        answer = Desk([self.replay.game]).question(f"rule {event.rule}")
        assert answer
        try:
            self.app.push_screen(PageDialog(answer()))
        except lanista.LanistaError as error:
            self._refuse(error)

    def action_cards(self) -> None:
        self.app.push_screen(PageDialog(cards(self.seen.scene(self.at))))

    def action_zoom(self) -> None:
        self.table.board.zoom()

    def action_help(self) -> None:
        self.app.push_screen(PageDialog(Page("Keys", _HELP.split("\n"))))

    def action_leave(self) -> None:
        self.dismiss() if len(self.app.screen_stack) > 2 else self.app.exit()
