"""Reinforcement learning: PettingZoo, Gymnasium and OpenSpiel adapters, and many matches in step.

>>> import lanista
>>> env = lanista.rl.VectorEnv(lanista.load("wizard-duel"), 8)
>>> step = env.reset(seed=1)
>>> env.step(step.masks.argmax(axis=1)).rewards.shape
(8,)

The adapters need the `rl` extra. The rest needs only NumPy.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Literal

from lanista._extras import need
from lanista.agent import Agent
from lanista.game import Game
from lanista.rl.tensors import action_mask, layout, observe
from lanista.rl.vector import VectorEnv, VectorStep

if TYPE_CHECKING:
    from lanista.rl.gymnasium_adapter import GymnasiumEnv
    from lanista.rl.openspiel_adapter import OpenSpielGame
    from lanista.rl.pettingzoo_adapter import PettingZooEnv

__all__ = [
    "VectorEnv",
    "VectorStep",
    "action_mask",
    "gymnasium_env",
    "layout",
    "observe",
    "openspiel_game",
    "pettingzoo_env",
]

RenderMode = Literal["ansi", "human"]


def pettingzoo_env(game: Game, *, render_mode: RenderMode | None = None) -> PettingZooEnv:
    """A PettingZoo `AECEnv` whose agents are the seats: `player_0`, `player_1` and so on."""
    need("rl", "pettingzoo")
    from lanista.rl.pettingzoo_adapter import PettingZooEnv

    return PettingZooEnv(game, render_mode)


def gymnasium_env(
    game: Game,
    opponent: str | Agent = "random",
    *,
    team: int | None = None,
    illegal: Literal["lose", "raise"] = "lose",
    render_mode: RenderMode | None = None,
) -> GymnasiumEnv:
    """A Gymnasium `Env` with `action_masks()`, in which the learner plays every seat of one team.

    `opponent` is any agent, and plays all the other seats. With no `team`, one is drawn for each
    episode. An action that the mask forbids loses the episode, or with `illegal="raise"` raises
    `IllegalAction` and changes nothing.
    """
    need("rl", "gymnasium")
    from lanista.rl.gymnasium_adapter import GymnasiumEnv

    return GymnasiumEnv(game, opponent, team, illegal, render_mode)


def openspiel_game(game: Game) -> OpenSpielGame:
    """A `pyspiel.Game` with explicit chance nodes, whose players are the seats."""
    need("rl", "pyspiel")
    from lanista.rl.openspiel_adapter import OpenSpielGame

    return OpenSpielGame(game)
