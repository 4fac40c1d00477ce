"""The screen that a match is played on."""

import time

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.widgets import Footer

import lanista
from lanista_cli.screens.chooser import Answer
from lanista_cli.screens.dialogs import DiceDialog, HandOver, Welcome
from lanista_cli.screens.lane import Lane
from lanista_cli.screens.picking import KEYS, PickingScreen
from lanista_cli.table import orders, seats, words
from lanista_cli.table.questions import Desk, Page
from lanista_cli.table.rolling import Rolling
from lanista_cli.table.session import Session

_WAITING = "Waiting for the agent…"
"""Naming its seat could tell that it holds a Response."""


class MatchScreen(PickingScreen):
    CAN_UNDO = True

    def __init__(self, session: Session, welcomes: bool = True) -> None:
        super().__init__(("seat", "review"))
        self.session, self.game, self._welcomes = session, session.match.game, welcomes
        self.agent_lane, self.save_lane = Lane(self), Lane(self)
        self.reader: int | None = None
        """The person whose view is on show."""
        self._asked_at = 0.0
        self._read: dict[int | None, int] = {}
        """How long each one's log was at their last decision."""

    def compose(self) -> ComposeResult:
        yield self.heading
        yield Horizontal(self.table, Vertical(self.chooser, self.sides, id="aside"))
        yield Footer(compact=True)

    def on_mount(self) -> None:
        self.app.sessions.append(self.session)
        self.set_interval(1, self._show_waiting)

        def begin(names: list[str] | None) -> None:
            self.session.names = names or self.session.names
            self._roll(self.session.opening())

        if self._welcomes:
            self.app.push_screen(Welcome(self.game, self.session.names), begin)
        else:
            begin(None)

    def desk(self) -> Desk:
        return Desk([self.game.id], self.game.explain, self.view)

    def _roll(self, rolling: Rolling, may_go_back: bool = False) -> None:
        if rolling.needed:
            self.app.push_screen(DiceDialog(rolling, may_go_back), lambda _: self.go_on())
        else:
            self.go_on()

    def go_on(self) -> None:
        """Shows the match as it now is, and lets whoever is next decide."""
        session, match, seat = self.session, self.session.match, self.session.match.seat
        self.agent_lane.drop()
        last = self.reader
        self.reader = next(
            (it for it in (seat, last, *session.people) if it in session.people), None
        )
        if self.reader is not None and session.is_secret_between(last, self.reader):
            self._save()
            self.desk_lane.drop()
            self.chooser.offer("")
            cover = HandOver(self.game.seats[self.reader], 2 * self.app.pace)
            self.app.push_screen(cover, lambda _: self.go_on())
            return
        if seat is None or seat in session.people or self.app.pace:
            self._save()
            self._show()
        else:
            self.chooser.offer("")
        if seat is not None and seat not in session.people:
            self._asked_at = time.monotonic()
            self.agent_lane.run(
                lambda: seats.choice(session.names[seat], match),
                self._agent_chose,
                self._agent_failed,
            )

    def _save(self) -> None:
        def warn(trouble: str) -> None:
            self.call_later(self.notify, trouble, severity="error", markup=False)

        # Saving reads the whole match, so an agent's decisions are saved with the next person's.
        if self.session.match.seat in (None, *self.session.people) or self.chooser.answers:
            self.save_lane.run(lambda: self.session.autosave(warn))

    def _show(self) -> None:
        match, seat = self.session.match, self.session.match.seat
        reader = self.reader or 0
        view, log = match.view(reader), match.log(reader)
        answers = self.lay_out(view, match.legal_actions() if seat == self.reader else ())
        scene = self.table.board.scene
        assert scene
        you = f"You are {scene['sides'][reader]['title']}. " * (self.reader is not None)
        self.heading.update(you + (view.prompt if match.over else scene["title"]))
        self.table.events.show(log, len(log) - self._read.get(self.reader, 0))
        if seat is None:
            ends = [
                Answer("review", "review: see where it turned"),
                Answer("undo", "undo"),
                Answer("quit", "quit"),
            ]
            self.chooser.offer(words.ending(match), ends)
        elif seat == self.reader:
            self.chooser.offer(words.rounded(view.prompt), answers)
        else:
            self.chooser.offer(_WAITING)

    def _show_waiting(self) -> None:
        if self.agent_lane.is_busy and (seconds := int(time.monotonic() - self._asked_at)):
            self.chooser.prompt.update(f"{_WAITING} {seconds} s")

    def _agent_chose(self, action: str) -> None:
        match = self.session.match

        def play() -> None:
            if match is self.session.match and match.seat not in self.session.people:
                if self.is_current and self.app.screen is self:
                    self._roll(self.session.play(action))
                else:
                    self.set_timer(0.2, play)

        self.set_timer(self.app.pace, play) if self.app.pace else play()

    def _agent_failed(self, error: Exception) -> None:
        self.session.keep()
        raise error

    def obey(self, line: str) -> None:
        session, match = self.session, self.session.match
        if line.lower() in ("help", "?"):
            self.show_page(
                Page("How to play", f"{self.game.primer}\n\n{KEYS}\n{orders.HELP}".split("\n"))
            )
        elif line.lower() == "log" and self.view:
            self.show_page(
                Page("The log", [words.rounded(it.text) for it in match.log(self.view.seat)])
            )
        elif line.lower() == "review":
            self._review()
        elif outcome := orders.obey(session, line):
            self.go_on()
            self.set_timer(0.05, lambda: self.say(outcome))
        elif match.seat not in session.people:
            raise lanista.LanistaError(
                "the match is over" if match.over else "it is not your turn yet"
            )
        else:
            read = len(match.log(self.reader))
            rolling = session.play(line.lower())
            self._read[self.reader] = read
            self._roll(rolling, may_go_back=True)

    def _review(self) -> None:
        from lanista_cli.screens.replay import ReplayScreen

        if not self.session.match.over:
            raise lanista.LanistaError("a match is reviewed once it is over")
        self.app.push_screen(ReplayScreen(lanista.load_replay(self.session.keep()), analyses=True))
