"""A campaign in progress."""

from __future__ import annotations

import json
import os
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, Self, TypeAlias

from lanista import _engine
from lanista._checks import MAX_SEED, unknown, whole
from lanista._files import MISFITS, PathLike, as_path, write_page
from lanista.agent import built_in
from lanista.campaign import battle, guests, record, roster, saves, trials
from lanista.campaign import content as contents
from lanista.campaign.content import Content
from lanista.campaign.downtime import begin_downtime
from lanista.campaign.flow import Ask, Choice, Play
from lanista.campaign.state import State, Team
from lanista.campaign.tables import BATTLES
from lanista.content import campaign_settings as settings
from lanista.content.pack import pack
from lanista.errors import AgentError, ContentError, IllegalAction, LanistaError, SaveError
from lanista.match import Event, refusal
from lanista.render.text import printable
from lanista.view import View

_MOST_LETTERS = 60


class Decision:
    """What a campaign asks, and all that a player may know. It holds no die yet to be rolled.

    It is good until it is answered.
    """

    __slots__ = ("_play", "kind", "player", "prompt")

    def __init__(self, play: Play, ask: Ask) -> None:
        self._play = play
        self.kind, self.player, self.prompt = ask.kind, ask.player, printable(ask.prompt)

    @property
    def battle(self) -> View | None:
        """The deciding side's view, in a battle that is played by hand."""
        play = self._play
        if self.kind != "command" or not play.state.battle:
            return None
        match = battle.match_of(play)
        return View(match.view(match.seat or 0), play.content.game_of(play.state.battle.setup))

    def record(self) -> dict[str, Any]:
        return record.record(self._play)


Policy: TypeAlias = Callable[[Decision, Sequence[Choice]], Choice | str]
"""Given a decision and its choices, returns one of them or its text."""


class Campaign:
    """A run of decisions, from `new` or `load`. One that has a single choice is taken for you."""

    def __init__(self, play: Play, file: saves.SaveFile | None) -> None:
        self._play, self._file, self._is_closed = play, file, False
        self._is_torn = False
        play.settle()

    @property
    def _ask(self) -> Ask:
        if away := self._play.state.away:
            return self._play.shared("away", guests.absence(away)).add(
                "leave", guests.leave(), note="if that save is lost: none of it will count"
            )
        assert self._play.ask
        return self._play.ask

    @property
    def path(self) -> Path | None:
        return self._file.path if self._file else None

    @property
    def won(self) -> bool:
        """Whether the Final Champions are beaten. It can still be played on."""
        return len(self._play.team.cups) == self._play.content.top_tier

    @property
    def time(self) -> int:
        """The time cycles that have passed."""
        return self._play.team.time

    @property
    def decisions(self) -> int:
        return self._play.state.decisions

    @property
    def decision(self) -> Decision:
        return Decision(self._play, self._ask)

    def choices(self) -> list[Choice]:
        return [Choice(text, note) for text, (_, note) in self._ask.answers.items()]

    def news(self) -> list[Event]:
        """What has happened since the last decision."""
        return [Event(printable(text), rule) for text, rule in self._play.state.log]

    def record(self) -> dict[str, Any]:
        """The record sheet."""
        return record.record(self._play)

    def explain(self, name: str) -> str:
        """A card, a spoil, or the card of a species or a class, as `Game.explain` gives it."""
        content, word = self._play.content, re.split("[+/@(]", str(name).lower())[0]
        is_class = f"{word}-mastery" in content.cards["mastery"]
        card = content.tables.species.get(word, f"{word}-mastery" if is_class else word)
        return content.game.explain(card)

    def write_page(self, path: PathLike) -> None:
        """Writes the record sheet as one HTML page to print. It replaces only another such page."""
        write_page(as_path(path), record.as_page(self.record()), record.PAGE_MARK, "a record sheet")

    def play(self, choice: Choice | str) -> None:
        """Takes a choice or its text and saves, or else raises `IllegalAction` and changes nothing.

        If it raises `SaveError`, the choice has been taken, and `save` can be tried again.
        """
        text = str(choice)
        self._check_playable(may_be_away=text == "leave")
        if text not in self._ask.answers:
            text = self._understand(" ".join(text.lower().split()))
        self._is_torn = True
        self._play.answer(self._ask.answers[text][0])
        self._is_torn = False
        if self._file:
            self.save()

    def _check_playable(self, may_be_away: bool = False) -> None:
        if self._is_closed:
            raise SaveError(f"{self.path} is closed: load it again to play on")
        if self._is_torn:
            raise SaveError("the last decision was cut short: load the save again to play on")
        if (away := self._play.state.away) and not may_be_away:
            raise SaveError(guests.absence(away))

    def _understand(self, text: str) -> str:
        """Letter case does not matter. In a battle the rules read a short form, or say why not."""
        if found := [answer for answer in self._ask.answers if answer.lower() == text]:
            return found[0]
        if self._ask.kind == "command":
            trial = battle.match_of(self._play).copy()
            try:
                trial.play(text)
            except (_engine.Illegal, _engine.Unreadable) as cause:
                raise refusal(text, cause) from None
            return str(json.loads(trial.entries(trial.decisions, False))[-1]["action"])
        raise IllegalAction(unknown("choice", printable(text)[:80], self._ask.answers))

    def run(self, policy: Policy, until: Callable[[], bool] | None = None) -> None:
        """Lets a policy decide until the campaign is won, its time limit is up, or `until` says so.

        A policy is not offered the choices that undo others, so that it cannot go round for ever.
        """
        self._check_playable()
        limit = int(self._play.team.settings["campaign.bounded"])
        while not (until and until()) and not (
            self._ask.kind == "downtime" and (self.won or self.time >= limit)
        ):
            ask = self._ask
            choices = [
                Choice(text, note)
                for text, (_, note) in ask.answers.items()
                if text not in ask.personal
            ]
            self.play(choices[0] if len(choices) == 1 else self._consult(policy, choices))

    def _consult(self, policy: Policy, choices: list[Choice]) -> str:
        where = f"at decision {self.decisions + 1} of seed {self._play.state.seed}"
        try:
            answer = str(policy(self.decision, choices))
        except Exception as cause:
            raise AgentError(
                f"the policy failed {where}: {type(cause).__name__}: {cause}"
            ) from cause
        if answer not in self._ask.answers or answer in self._ask.personal:
            raise AgentError(
                f"the policy answered wrongly {where}: "
                f"{unknown('choice', answer[:80], map(str, choices))}"
            )
        return answer

    def save(self) -> None:
        """Every decision does this, so it is needed only to try again after a `SaveError`."""
        if self._file is None or self._is_closed:
            raise SaveError("this campaign has no save that is open")
        self._check_playable(may_be_away=True)
        play = self._play
        battle.put_away(play)
        self._file.write(play.state, play.content)
        if guests.reconcile(play, self._file.path):
            play.settle()
            self._file.write(play.state, play.content)

    def join(self, path: PathLike) -> None:
        """Brings the team of another save into the next attempt, for distributed co-op."""
        self._check_playable()
        if self._file is None:
            raise SaveError("only a campaign that has a save can be joined")
        guests.invite(self._play, self._file.path, _existing(path))
        self._play.settle()
        self.save()

    def meet(self, path: PathLike) -> None:
        """Takes a copy of another save's team, for the PvP Duel and Character Swap sidequests."""
        self._check_playable()
        if self._ask.kind != "downtime":
            raise LanistaError("teams meet at the main menu of a downtime")
        state, other = self._play.state, saves.read(_existing(path))[0]
        own, team = self._play.team, other.teams[0]
        # Not by path, since a save's backup or copy holds the same team.
        if (other.seed, team.name, team.players) == (state.seed, own.name, own.players):
            raise LanistaError(f"{path}: a team cannot meet itself")
        try:
            saves.check_team(team, self._play.content)
        except ContentError as error:
            raise SaveError(f"{path}: {error}") from None
        state.acquaintances = [
            it for it in state.acquaintances if (it.name, it.players) != (team.name, team.players)
        ] + [team]
        if self._file:
            self.save()

    def close(self) -> None:
        """Lets another process open the save."""
        if self._file:
            self._file.close()
            self._is_closed = True

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def __str__(self) -> str:
        return record.as_text(self.record())

    def __repr__(self) -> str:
        return f"<Campaign of {self._play.team.name!r} after {self.time}T>"


def _existing(path: PathLike) -> Path:
    place = as_path(path, SaveError)
    if not place.is_file():
        raise SaveError(f"{place}: there is no such save")
    return place


def _name(what: str, text: object) -> str:
    if not isinstance(text, str) or not 0 < len(text.strip()) <= _MOST_LETTERS:
        raise LanistaError(f"{what} is text of 1 to {_MOST_LETTERS} characters, not {text!r}")
    return text.strip()


def prepare(
    content: PathLike | Iterable[PathLike], options: Mapping[str, object] | None, replace: bool
) -> tuple[Content, dict[str, Any]]:
    """Options are the campaign's own, or those of its battles."""
    if not isinstance(options, Mapping | None):
        raise LanistaError(f"options must be a mapping by rule id, not {options!r}")
    given, of_battles = dict(options or {}), pack(BATTLES).engine["schema"]["options"]["properties"]
    if strange := [
        rule for rule in given if rule not in settings.SETTINGS and rule not in of_battles
    ]:
        raise ContentError(unknown("option", strange[0], [*settings.SETTINGS, *of_battles]))
    own = settings.read(
        {rule: given.pop(rule) for rule in list(given) if rule in settings.SETTINGS}
    )
    compiled = contents.read(content, given, bool(replace))
    if compiled.changes.tables or compiled.changes.cards:
        trials.try_enemies(compiled)
    return compiled, own


def begin(content: Content, team: Team, seed: int, agent: str) -> Play:
    play = Play(State(seed, [team]), content, agent)
    play.then(roster.found_team(), begin_downtime())
    return play


def new(
    path: PathLike | None = None,
    *,
    name: str = "The Nobodies",
    players: Sequence[str] = ("Player",),
    seed: int | None = None,
    content: PathLike | Iterable[PathLike] = (),
    options: Mapping[str, object] | None = None,
    agent: str = "greedy",
    replace: bool = False,
) -> Campaign:
    """A new team at its first decision. With a `path` it is saved there after each one.

    Several `players` share it, as a central co-op campaign. `agent` plays the battles that are
    left to one. With `replace`, the tables in `content` stand in place of the starter's.
    """
    name = _name("a team's name", name)
    names = [
        _name("a player's name", it) for it in ([players] if isinstance(players, str) else players)
    ]
    if not 1 <= len(set(names)) == len(names) <= guests.MOST_PLAYERS:
        raise LanistaError(
            f"a team has from 1 to {guests.MOST_PLAYERS} players, each with a name of its own"
        )
    seed = int.from_bytes(os.urandom(4)) if seed is None else whole("seed", seed, 0, MAX_SEED)
    compiled, chosen = prepare(content, options, replace)
    play = begin(
        compiled,
        Team(name, names, chosen, len(names) > 1),
        seed,
        built_in(agent),
    )
    if path is None:
        return Campaign(play, None)
    return _opened(as_path(path, SaveError), lambda file: play, is_new=True)


def load(path: PathLike, *, agent: str = "greedy") -> Campaign:
    """Carries on with a save. No other process can open it until the campaign is closed."""
    built_in(agent)
    return _opened(_existing(path), lambda file: Play(*file.read(), agent), is_new=False)


def _opened(path: Path, make: Callable[[saves.SaveFile], Play], is_new: bool) -> Campaign:
    file = saves.SaveFile(path)
    try:
        if is_new and file.path.exists():
            raise SaveError(f"{path} is there already: give another name")
        campaign = _settled(make(file), file, path)
        if is_new or campaign._play.state.visits:
            campaign.save()
    except BaseException:
        file.close()
        raise
    return campaign


def _settled(play: Play, file: saves.SaveFile | None, path: Path) -> Campaign:
    """A save that cannot ask its question or show its record sheet is refused here and now."""
    try:
        campaign = Campaign(play, file)
        str(campaign)
    except (_engine.Faulty, ContentError) as error:
        raise SaveError(f"{path}: its battle cannot be taken up again: {error}") from None
    except MISFITS as error:
        raise SaveError(f"{path}: this save is damaged: its parts do not fit ({error!r})") from None
    return campaign


def look(path: PathLike) -> Campaign:
    """A copy of a save that is never written back, so it can be had while the save is in use."""
    place = _existing(path)
    return _settled(Play(*saves.read(place)), None, place)
