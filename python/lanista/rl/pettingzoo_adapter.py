"""A match as a PettingZoo `AECEnv`."""

from __future__ import annotations

import os
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv

from lanista import _engine
from lanista._checks import MAX_SEED, unknown, whole
from lanista.errors import IllegalAction, LanistaError
from lanista.game import Game
from lanista.match import Match
from lanista.rl import episodes
from lanista.rl.tensors import layout


class PettingZooEnv(AECEnv):  # type: ignore[misc]
    """The agent selected is the seat that must decide, whoever's turn it is."""

    agents: list[str]
    agent_selection: str

    def __init__(self, game: Game, render_mode: str | None) -> None:
        super().__init__()
        described = layout(game)
        self._game, self._action_count = game, described["action_count"]
        self._match: Match | None = None
        self._seed, self._number = int.from_bytes(os.urandom(8)), 0
        self.render_mode = episodes.checked_render_mode(render_mode)
        self.metadata = {
            "name": f"lanista_{game.id.replace('-', '_')}_v{described['version']}",
            "render_modes": list(episodes.RENDER_MODES),
            "is_parallelizable": False,
        }
        self.possible_agents = [f"player_{seat}" for seat in range(len(game.seats))]
        self.agents = []
        self.action_spaces: dict[str, spaces.Space[Any]] = {
            agent: spaces.Discrete(self._action_count) for agent in self.possible_agents
        }
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(-1, 1, (described["size"],), np.float32),
                action_mask=spaces.Box(0, 1, (self._action_count,), np.int8),
            )
            for agent in self.possible_agents
        }

    @property
    def match(self) -> Match:
        """A copy of this episode's match, secrets and all, to save or to look into."""
        return episodes.begun(self._match).copy()

    def observation_space(self, agent: str) -> spaces.Dict:
        return self.observation_spaces[self._known(agent)]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[self._known(agent)]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Starts `game.new_match(seed)`, or with no seed the next match of the last seed."""
        if seed is not None:
            self._seed, self._number = whole("seed", seed, 0, MAX_SEED), 0
        for _ in episodes.attempts():
            match = self._game.new_match(self._seed, number=self._number)
            self._number += 1
            if (seat := match.seat) is not None:
                self._match, self.agent_selection = match, self.possible_agents[seat]
                break
        self.agents = self.possible_agents.copy()
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._show()

    def observe(self, agent: str) -> dict[str, NDArray[Any]]:
        view = episodes.begun(self._match)._match.view(self._seat(agent))
        return {
            "observation": _engine.observation(view),
            "action_mask": _engine.mask(view).view(np.int8),
        }

    def step(self, action: int | np.integer[Any] | None) -> None:
        """Plays an action id, or else raises `IllegalAction` and changes nothing."""
        match = episodes.begun(self._match)
        if match.over:
            self._retire(action)
            return
        if not _engine.play_id(match._match, episodes.checked_id(action, self._action_count)):
            raise IllegalAction(f"the mask of {self.agent_selection} forbids action {action}")
        if (seat := match.seat) is not None:
            self.agent_selection = self.possible_agents[seat]
        else:
            capped = episodes.is_capped(match)
            self.rewards = dict(zip(self.agents, _engine.seat_rewards(match._match), strict=True))
            self.terminations = dict.fromkeys(self.agents, not capped)
            self.truncations = dict.fromkeys(self.agents, capped)
            self._accumulate_rewards()
        self._show()

    def render(self) -> str | None:
        """The board as the selected agent sees it."""
        match = episodes.begun(self._match)
        return episodes.render(match, self._seat(self.agent_selection), self.render_mode)

    def close(self) -> None:
        """There is nothing to release."""

    def _retire(self, action: object) -> None:
        if not self.agents:
            raise LanistaError("the episode is over; call reset()")
        if action is not None:
            raise IllegalAction(f"the match is over, so the only action is None, not {action!r}")
        self._was_dead_step(None)

    def _show(self) -> None:
        if self.render_mode == "human":
            self.render()

    def _known(self, agent: str) -> str:
        if agent not in self.possible_agents:
            raise LanistaError(unknown("agent", agent, self.possible_agents))
        return agent

    def _seat(self, agent: str) -> int:
        return self.possible_agents.index(self._known(agent))
