"""A match in progress."""

from __future__ import annotations

import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Literal

from lanista import _engine, _replay_file
from lanista._checks import whole
from lanista._engine import Action
from lanista._files import PathLike, as_path
from lanista.content.origin import Table
from lanista.errors import DiceNeeded, IllegalAction, LanistaError, UnreadableAction
from lanista.render import text
from lanista.view import Geometry
from lanista.view import View as View

if TYPE_CHECKING:
    from lanista.game import Game

Sequence.register(_engine.Actions)


@dataclass(frozen=True)
class Result:
    ending: Literal["won", "drawn", "capped"]
    """A cap is a limit on the length of a match, and not a draw by the rules."""
    winners: tuple[int, ...]
    """The seats that won."""
    rounds: int
    rule: str
    """The id of the rule that ended the match."""
    card: str | None
    """The card whose ability would not stop, if that is what capped it."""


def result_from(data: Table) -> Result:
    return Result(
        data["ending"], tuple(data["winners"]), data["rounds"], data["rule"], data["card"]
    )


@dataclass(frozen=True)
class Event:
    """One line of the log."""

    text: str
    rule: str
    """The id of the rule at work."""

    def __str__(self) -> str:
        return self.text


def events_from(entry: Table, seat: int | None = None) -> list[Event]:
    known = (line for line in entry["events"] if seat is None or seat in line.get("seats", [seat]))
    return [Event(text.printable(line["text"]), line["rule"]) for line in known]


class Match(Geometry):
    """A run of decisions. One that has a single option is taken for you, and is not counted."""

    __slots__ = ("_game", "_match", "_number", "_past", "_seed")

    def __init__(
        self, game: Game, match: _engine.Match, seed: int, number: int, past: Sequence[Table] = ()
    ) -> None:
        self._game, self._match, self._seed, self._number = game, match, seed, number
        # The entries from before it was last resumed, which are kept and never played again.
        self._past = past

    @property
    def game(self) -> Game:
        return self._game

    @property
    def seed(self) -> int:
        return self._seed

    @property
    def over(self) -> bool:
        return self._match.over

    @property
    def seat(self) -> int | None:
        """The seat that decides next, or `None` once the match is over."""
        return self._match.seat

    @property
    def decisions(self) -> int:
        """How many have been made."""
        return self._match.decisions + max(len(self._past) - 1, 0)

    @property
    def result(self) -> Result | None:
        result = self._match.result()
        return result_from(json.loads(result)) if result else None

    def legal_actions(self) -> Sequence[Action]:
        """In a fixed order; none once the match is over.

        Where any point on the table may be picked, these are a menu, and `play` takes others too.
        """
        return self._match.legal_actions()

    def play(self, action: Action | str, *, dice: Sequence[int] | None = None) -> None:
        """Plays an action or its text, or else raises `IllegalAction` and changes nothing.

        `dice` are rolls from a real table, for all that follows up to the next decision. With too
        few it raises `DiceNeeded`. Cards and other random picks still come from the seed.
        """
        try:
            if dice is None:
                self._match.play(action)
            else:
                self._match.play_by_hand(str(action), rolls(dice))
        except _engine.Misrolled as cause:
            raise misroll(cause) from None
        except (_engine.Illegal, _engine.Unreadable) as cause:
            raise refusal(action, cause) from None

    def view(self, seat: int) -> View:
        seat = whole("seat", seat, 0, len(self._game.seats) - 1)
        return View(self._match.view(seat), self._game)

    def log(self, seat: int | None = None) -> list[Event]:
        """All that has happened, or as much of it as `seat` may know."""
        seat = None if seat is None else self.view(seat).seat
        return [event for entry in self._entries(False) for event in events_from(entry, seat)]

    def copy(self) -> Match:
        """An independent match that will roll the same dice."""
        return type(self)(self._game, self._match.copy(), self._seed, self._number, self._past)

    def save(self, path: PathLike, *, agents: Sequence[str] = ()) -> None:
        """Writes a replay that can also be resumed. `agents` names who sits in each seat.

        It replaces another replay, but no other kind of file.
        """
        names = [str(agent) for agent in agents]
        if names and len(names) != len(self._game.seats):
            raise LanistaError(f"agents must name each of the {len(self._game.seats)} seats")
        _replay_file.write(as_path(path), self._recording(names))

    def _any_view(self) -> _engine.View:
        return self._match.view(self._match.seat or 0)

    def _entries(self, scenes: bool) -> list[Table]:
        return [*self._past, *json.loads(self._match.entries(1 if self._past else 0, scenes))]

    def _end(self) -> Table:
        return {
            "result": json.loads(self._match.result() or "null"),
            "position": json.loads(self._match.position()),
            "generator": self._match.generator().hex(),
        }

    def _recording(self, agents: Sequence[str] = ()) -> _replay_file.Recording:
        header = {"seed": self._seed, "match": self._number, "agents": agents}
        return _replay_file.Recording(
            header | self._game._stored(), self._entries(True), self._end()
        )

    def _repr_svg_(self) -> str:
        return self.view(self.seat or 0)._repr_svg_()

    def __copy__(self) -> Match:
        return self.copy()

    def __deepcopy__(self, memo: object) -> Match:
        return self.copy()

    def __reduce__(self) -> tuple[Any, ...]:
        return resume, (self._game, self._recording())

    def __repr__(self) -> str:
        stage = "over" if self.over else f"seat {self.seat} to decide"
        return f"<Match of {self._game.id} after {self.decisions} decisions, {stage}>"


def resume(game: Game, recording: _replay_file.Recording) -> Match:
    """Goes on from the saved position, so that the rules of today never rerun what is past."""
    header, entries, end = recording
    position = game._engine.read_position(json.dumps(end["position"]))
    match = game._engine.resumed_match(position, bytes.fromhex(end["generator"]))
    return Match(game, match, header["seed"], header["match"], entries)


def rolls(dice: Sequence[int]) -> list[int]:
    if isinstance(dice, str) or not isinstance(dice, Iterable):
        raise LanistaError(f"dice must be a list of whole numbers, not {dice!r}")
    return [whole("a die", die, 1, 255) for die in dice]


def misroll(cause: _engine.Misrolled) -> LanistaError:
    why = json.loads(cause.args[0])
    if why["fault"] == "impossible":
        return LanistaError(f"a D{why['sides']} cannot show {why['result']}")
    if why["fault"] == "too-many":
        return LanistaError(f"that is {why['spare']} more than the dice that are rolled")
    call, sides = why["call"], why["sides"]
    count, purpose = max(call["count"], 1), text.printable(call["purpose"])
    needed = DiceNeeded(f"roll {count} D{sides} for {purpose}")
    needed.sides, needed.count, needed.purpose = sides, count, purpose
    needed.faces = tuple(call["faces"])
    needed.events = tuple(
        events_from({"events": [it for it in why["events"] if "seats" not in it]})
    )
    return needed


def refusal(action: Action | str, cause: _engine.Illegal | _engine.Unreadable) -> LanistaError:
    if isinstance(cause, _engine.Unreadable):
        return UnreadableAction(f"cannot read {_shown(action)}: {str(cause)[:300]}")
    reason, rule = cause.args
    return IllegalAction(f"cannot {_shown(action)}: {reason} ({rule})", rule)


def _shown(action: object) -> str:
    return f"`{text.printable(str(action))[:80]}`"
