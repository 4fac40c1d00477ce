"""A view in numbers, and what each number stands for."""

from __future__ import annotations

import json
from typing import TypedDict

import numpy as np
from numpy.typing import NDArray

from lanista import _engine
from lanista.errors import LanistaError
from lanista.game import Game
from lanista.view import View

_MOST_SAMPLES = 1000


class ObservationBlock(TypedDict):
    name: str
    about: str
    start: int
    shape: list[int]
    features: list[str]


class ActionBlock(TypedDict):
    name: str
    about: str
    start: int
    size: int


class Layout(TypedDict):
    version: int
    size: int
    observation: list[ObservationBlock]
    action_count: int
    actions: list[ActionBlock]


def layout(game: Game) -> Layout:
    """What each value of an observation and each action id stands for, with the layout's `version`.

    It is the same for every setup, option and content of a game.
    """
    if not isinstance(game, Game):
        raise LanistaError(f"game must be one from lanista.load(), not {game!r}")
    described: Layout = json.loads(_engine.layout(game._engine))
    return described


def observe(view: View) -> NDArray[np.float32]:
    """The observation that every environment gives this seat at this moment."""
    return _engine.observation(_match_behind(view), view.seat)


def action_mask(view: View) -> NDArray[np.bool_]:
    """True at the `id` of each legal action. All false unless this seat is to decide."""
    return _engine.mask(_match_behind(view), view.seat)


def _match_behind(view: View) -> _engine.Match:
    """Any match that gives this view, since they all give the same numbers."""
    if not isinstance(view, View):
        raise LanistaError(f"view must be one from match.view(seat), not {view!r}")
    seen, seat = view._view, view.seat
    for seed in range(_MOST_SAMPLES):
        match = seen.sample(seed)
        # A sample runs on past another seat's decision if its secrets leave that seat no choice.
        if (match.seat == seat and seen.prompt()) or match.view(seat).position() == seen.position():
            return match
    raise LanistaError("no match fits this view; this is a bug in lanista")
