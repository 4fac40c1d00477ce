"""A match in lines of text, for pipes and screen readers."""

import sys
from collections.abc import Sequence

import lanista
from lanista_cli.output import read_line, say, say_numbered, say_page, wrapped
from lanista_cli.table import orders, seats, words
from lanista_cli.table.questions import Desk
from lanista_cli.table.rolling import Rolling
from lanista_cli.table.session import Session

_HELP = f"""Type an action, or its number. Or type:
  board        the board and the actions again
{orders.HELP}"""
_CLEAR = "\x1b[H\x1b[2J\x1b[3J"


class _Stop(Exception):
    pass


def _read(prompt: str) -> str:
    if (line := read_line(prompt)).lower() == "quit":
        raise _Stop
    return line


class Lines:
    def __init__(self, session: Session) -> None:
        self.session, self.game = session, session.match.game
        # How many lines of its log each reader has had, the last board drawn, and who is looking.
        self.told: dict[int | None, int] = {}
        self.board = ""
        self.reader: int | None = None

    def run(self) -> None:
        session = self.session
        say(f"{self.game.title}: {session.players}")
        if session.people:
            self.help()
        try:
            self.roll(session.opening())
            while (seat := session.match.seat) is not None:
                if seat in session.people:
                    self.let_person_play(seat)
                else:
                    self.roll(session.play(seats.choice(session.names[seat], session.match)))
        except _Stop:
            return
        self.tell(session.people[0] if len(session.people) == 1 else None)
        say(f"\n{session.match.view(session.people[0] if session.people else 0)}\n")
        for line in f"{words.ending(session.match)} (Seed {session.match.seed}.)".split("\n"):
            say(wrapped(line, ""))

    def help(self) -> None:
        for paragraph in self.game.primer.split("\n\n"):
            say(f"\n{wrapped(paragraph, '')}")
        say(f"\n{_HELP}")

    def tell(self, seat: int | None) -> None:
        """Prints what is new in the log."""
        log = self.session.match.log(seat)
        for event in log[self.told.get(seat, 0) :]:
            say(f"  {event}")
        self.told[seat] = len(log)
        # With nothing to hide, people at one terminal have read each other's lines.
        for other in (*self.session.people, None) if len(self.session.people) > 1 else ():
            if self.session.match.log(other) == log:
                self.told[other] = len(log)

    def roll(self, rolling: Rolling) -> None:
        told, people = 0, self.session.people
        if rolling.needed and len(people) == 1:
            self.tell(people[0])
        while needed := rolling.needed:
            for event in needed.events[told:]:
                say(f"  ({event})")
            told = len(needed.events)
            say(wrapped(f"{rolling.request} An empty line rolls for you.", ""))
            try:
                rolling.give(_read("dice> "))
            except lanista.LanistaError as refusal:
                say(f"No: {refusal}")

    def hand_over(self, seat: int) -> None:
        if self.session.is_secret_between(self.reader, seat):
            if sys.stdout.isatty():
                print(end=_CLEAR)
            say(f"\nHand the terminal to {self.game.seats[seat]}.")
            if sys.stdin.isatty():
                _read("Press Enter when nobody else is looking> ")
            self.board = ""
        self.reader = seat

    def let_person_play(self, seat: int) -> None:
        session, match = self.session, self.session.match
        session.autosave(say)
        self.hand_over(seat)
        self.tell(seat)
        view, actions = match.view(seat), match.legal_actions()
        self.show(view, actions)
        desk = Desk([self.game.id], self.game.explain, view)
        while session.match is match and seat in session.people:
            try:
                self.obey(_read(f"{self.game.seats[seat]}> "), desk, view, actions)
            except lanista.LanistaError as refusal:
                say(f"No: {refusal}")
                for line in desk.cited(refusal):
                    say(wrapped(line.strip(), "    "))

    def obey(
        self, line: str, desk: Desk, view: lanista.View, actions: Sequence[lanista.Action]
    ) -> None:
        numbered = {str(number): str(action) for number, action in enumerate(actions, 1)}
        word, _, rest = line.partition(" ")
        if line.lower() in ("", "help", "?"):
            self.help() if line else say(_HELP)
        elif line.lower() == "board":
            self.board = ""
            self.show(view, actions)
        elif line.lower() == "log":
            self.told[view.seat] = 0
            self.tell(view.seat)
        elif answer := desk.question(f"{word} {numbered.get(rest, rest)}"):
            say_page(answer().lines)
        elif outcome := orders.obey(self.session, line):
            say(outcome)
            self.told = {
                it: min(told, len(self.session.match.log(it))) for it, told in self.told.items()
            }
        elif line.isdigit() and line not in numbered:
            say(f"The actions are numbered from 1 to {len(actions)}.")
        else:
            self.roll(self.session.play(numbered.get(line, line.lower())))

    def show(self, view: lanista.View, actions: Sequence[lanista.Action]) -> None:
        if str(view) != self.board:
            self.board = str(view)
            say(f"\n{self.board}")
        say(f"\n{view.prompt}")
        say_numbered(captions(view, actions))


def captions(view: lanista.View, actions: Sequence[lanista.Action]) -> list[str]:
    odds = {it: words.short_odds(view, it) for it in words.attacks(actions)}
    return [words.caption(it, view) + f": {odds.get(it)}" * bool(odds.get(it)) for it in actions]
