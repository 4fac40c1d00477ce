"""A campaign as a run of small decisions.

What is left to do is an agenda of named steps, so it can be saved at any decision. A step either
does its work, or returns a question and changes nothing; each answer is more steps.
"""

from __future__ import annotations

import hashlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Concatenate, ParamSpec

from lanista import _engine
from lanista.campaign.content import Content
from lanista.campaign.state import Argument, Attempt, Hero, Member, Pending, State, Team
from lanista.campaign.tables import AGAIN

_Arguments = ParamSpec("_Arguments")


@dataclass(frozen=True, slots=True)
class Choice:
    """One answer to a decision. `str(choice)` is its text."""

    text: str
    note: str = ""
    """What it costs or brings, where its text does not say."""

    @property
    def words(self) -> list[str]:
        return self.text.split(" ")

    def __str__(self) -> str:
        return self.text


class Ask:
    __slots__ = ("answers", "kind", "personal", "player", "prompt")

    def __init__(self, kind: str, prompt: str, player: str) -> None:
        self.kind, self.prompt, self.player = kind, prompt, player
        self.answers: dict[str, tuple[Sequence[Pending], str]] = {}
        self.personal: set[str] = set()

    def add(self, text: str, *steps: Pending, note: str = "", personal: bool = False) -> Ask:
        """Equal answers are merged. A personal one undoes or repeats, so no policy gets it."""
        if text not in self.answers or (text in self.personal and not personal):
            self.answers[text] = steps, note
            if personal:
                self.personal.add(text)
            else:
                self.personal.discard(text)
        return self


STEPS: dict[str, Callable[..., Ask | None]] = {}


def step(
    function: Callable[Concatenate[Play, _Arguments], Ask | None],
) -> Callable[_Arguments, Pending]:
    """Calling a step only names it, for `Play.then` or `Ask.add`. Saves hold it by that name."""
    name = function.__name__
    if STEPS.setdefault(name, function) is not function:
        raise RuntimeError(f"two steps are named {name}")

    def pending(*arguments: Any, **_: Any) -> Pending:
        return name, arguments

    return pending


class Play:
    """A state being changed, with its content and its dice."""

    def __init__(self, state: State, content: Content, agent: str = "greedy") -> None:
        self.state, self.content, self.agent = state, content, agent
        self.tables, self.cards = content.tables, content.cards
        self.match: _engine.Match | None = None
        """The battle that is being played by hand."""
        self.forced: list[int] = []
        """Rolls that come before the seeded ones."""
        self.battle_seconds = 0.0
        self.ask: Ask | None = None

    def then(self, *steps: Pending) -> None:
        """Puts steps ahead of all that is pending, to happen in the order given."""
        self.state.agenda.extend(reversed(steps))

    def settle(self) -> None:
        """Runs on to the next question that has more than one answer, or a warning to give."""
        agenda = self.state.agenda
        while True:
            name, arguments = pending = agenda.pop()
            self.ask = ask = STEPS[name](self, *arguments)
            if ask is not None and len(ask.answers) == 1 and ask.kind != "downtime":
                self.then(*next(iter(ask.answers.values()))[0])
            elif ask is not None:
                agenda.append(pending)
                return

    def answer(self, steps: Sequence[Pending]) -> None:
        self.state.agenda.pop()
        self.state.decisions += 1
        self.state.log = []
        self.then(*steps)
        self.settle()

    def end_attempt(self) -> None:
        """Gives up all that is pending in the attempt, and goes on with what follows it."""
        while self.state.agenda[-1] != attempt_over():
            self.state.agenda.pop()

    def tell(self, text: str, rule: str) -> None:
        self.state.log.append((text, rule))

    def roll(self, sides: int) -> int:
        if self.forced:
            return self.forced.pop(0)
        self.state.rolls += 1
        return draw(self.state.seed, "dice", self.state.rolls) % sides + 1

    def roll_on(self, die: Sequence[str]) -> str:
        while (result := die[self.roll(len(die)) - 1]) == AGAIN:
            pass
        return result

    @property
    def team(self) -> Team:
        return self.state.teams[0]

    @property
    def attempt(self) -> Attempt:
        assert self.state.attempt
        return self.state.attempt

    @property
    def host(self) -> Team:
        """The team whose options apply, and whose first player makes shared choices."""
        return self.state.teams[self.state.attempt.host if self.state.attempt else 0]

    def shared(self, kind: str, prompt: str) -> Ask:
        return Ask(kind, prompt, self.host.players[0])

    def setting(self, rule: str) -> Argument:
        return self.host.settings[rule]

    def hero(self, member: Member) -> Hero:
        return self.state.teams[member.team].hero(member.hero)

    def label(self, member: Member) -> str:
        """One word. The heroes of a team that has joined carry its number."""
        return f"{member.hero}@{member.team + 1}" if member.team else member.hero

    def party(self) -> list[tuple[int, Member, Hero]]:
        """Those who are still in the attempt, each with its place."""
        members = enumerate(self.attempt.party)
        return [(at, it, self.hero(it)) for at, it in members if not it.has_left]

    def players(self) -> list[str]:
        return [player for team in self.state.teams for player in team.players]


def draw(seed: int, stream: str, count: int) -> int:
    """64 random bits, the same on every machine: so many that a modulo has no bias to find."""
    digest = hashlib.blake2b(f"{seed} {stream} {count}".encode(), digest_size=8).digest()
    return int.from_bytes(digest, "little")


@step
def attempt_over(play: Play) -> None:
    """The mark that `Play.end_attempt` goes to."""


@step
def stop(play: Play) -> None:
    play.end_attempt()
