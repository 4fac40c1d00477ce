"""Matches that are sampled from a view, and so must lead back to no secret."""

from __future__ import annotations

import copy
from collections.abc import Sequence
from typing import Any
from weakref import WeakKeyDictionary

from lanista._files import PathLike
from lanista._replay_file import Recording
from lanista.content.spec import Spec
from lanista.errors import LanistaError
from lanista.game import Game
from lanista.match import Match, resume
from lanista.view_cards import list_kind

_known: WeakKeyDictionary[Game, dict[int, Game]] = WeakKeyDictionary()


class World(Match):
    """A match that could lie behind a view. Its `game` is the one that the view's seat knows."""

    __slots__ = ()

    def save(self, path: PathLike, *, agents: Sequence[str] = ()) -> None:
        raise LanistaError("a sampled match cannot be saved, since it has no past to replay")

    def __reduce__(self) -> tuple[Any, ...]:
        return _resume_world, (self._game, self._recording())


def _resume_world(game: Game, recording: Recording) -> World:
    match = resume(game, recording)
    return World(game, match._match, match._seed, match._number, match._past)


def known_to(game: Game, seat: int) -> Game:
    """The game without the position that it starts from, and without the other seats' lists."""
    if game._position is None and list_kind(game) is None:
        return game
    games = _known.setdefault(game, {})
    if seat not in games:
        games[seat] = Game(_without_secrets(game, seat))
    return games[seat]


def _without_secrets(game: Game, seat: int) -> Spec:
    spec = copy.copy(game._spec)
    spec.data = {key: dict(spec.data[key]) for key in ("cards", "setup", "options")}
    if kind := list_kind(game):
        cards, setup = spec.data["cards"], spec.data["setup"]
        # Lists are dealt before the first decision, so the seat's own can stand in for the others.
        key = game._spec.pack.about["lists"]
        own = setup[key][seat]
        setup[key], cards[kind] = [own] * len(game.seats), {own: cards[kind][own]}
    return spec
