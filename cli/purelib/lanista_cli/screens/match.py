"""The screen that a match is played on."""

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.widgets import Footer

import lanista
from lanista_cli.screens.app import Lanista
from lanista_cli.screens.chooser import Answer
from lanista_cli.screens.dialogs import DiceDialog, HandOver, Welcome
from lanista_cli.screens.lane import Lane
from lanista_cli.screens.picking import KEYS, PickingScreen
from lanista_cli.table import orders, seats, words
from lanista_cli.table.questions import Desk, Page
from lanista_cli.table.rolling import Rolling
from lanista_cli.table.session import Session


class MatchScreen(PickingScreen):
    app: Lanista

    def __init__(self, session: Session, welcomes: bool = True) -> None:
        super().__init__(("undo", "save", "seat", "log", "review"))
        self.session, self.game, self._welcomes = session, session.match.game, welcomes
        self.agent_lane, self.save_lane = Lane(self), Lane(self)
        self.reader: int | None = None
        """The person whose view is on show."""
        self._read: dict[int | None, int] = {}
        """How long each one's log was at their last decision."""

    def compose(self) -> ComposeResult:
        yield self.heading
        yield Horizontal(self.table, Vertical(self.chooser, self.sides, id="aside"))
        yield Footer(compact=True)

    def on_mount(self) -> None:
        self.app.sessions.append(self.session)

        def begin(names: list[str] | None) -> None:
            self.session.names = names or self.session.names
            self._roll(self.session.opening())

        if self._welcomes:
            self.app.push_screen(Welcome(self.game, self.session.names), begin)
        else:
            begin(None)

    def desk(self) -> Desk:
        return Desk([self.game.id], self.game, self.view)

    def _roll(self, rolling: Rolling, may_go_back: bool = False) -> None:
        if rolling.needed:
            self.app.push_screen(DiceDialog(rolling, may_go_back), lambda _: self.go_on())
        else:
            self.go_on()

    def go_on(self) -> None:
        """Shows the match as it now is, and lets whoever is next decide."""
        session, match, seat = self.session, self.session.match, self.session.match.seat
        self.agent_lane.drop()
        if seat is not None and seat in session.people:
            last, self.reader = self.reader, seat
            if session.is_secret_between(last, seat):
                self._save()
                self.app.push_screen(HandOver(self.game.seats[seat]), lambda _: self.go_on())
                return
        elif self.reader not in session.people:
            self.reader = session.people[0] if len(session.people) == 1 else None
        if seat is None or seat in session.people or self.app.pace:
            self._save()
            self._show()
        else:
            self.chooser.offer("")
        if seat is not None and seat not in session.people:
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
        match, names, seat = self.session.match, self.session.names, self.session.match.seat
        # Until the first person takes the terminal, no person's hand may be on show.
        agents = [at for at in range(len(names)) if at not in self.session.people]
        reader = self.reader if self.reader is not None else (agents or [0])[0]
        view, log = match.view(reader), match.log(reader)
        answers = self.lay_out(view, match.legal_actions() if seat == self.reader else ())
        scene = self.table.board.scene
        assert scene
        you = f"You are {scene['sides'][reader]['title']}. " * (self.reader is not None)
        self.heading.update(f"{you}{scene['title']}")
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
            # Naming the seat could tell that it holds a Response.
            self.chooser.offer("Waiting for the agent…")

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
            self.notify(outcome, markup=False, timeout=3)
            self.go_on()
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
