"""A view in numbers, and what each number stands for."""

from __future__ import annotations

import json
from typing import TypedDict

import numpy as np
from numpy.typing import NDArray

from lanista import _engine
from lanista.game import Game, checked_game
from lanista.view import View, checked_view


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
    described: Layout = json.loads(_engine.layout(checked_game(game)._engine))
    return described


def observe(view: View) -> NDArray[np.float32]:
    """The observation that every environment gives this seat at this moment."""
    return _engine.observation(checked_view(view)._view)


def action_mask(view: View) -> NDArray[np.bool_]:
    """True at the `id` of each legal action. All false unless this seat is to decide."""
    return _engine.mask(checked_view(view)._view)
