"""One team's side of a match as a Gymnasium `Env`."""

from __future__ import annotations

from typing import Any, TypeAlias

import gymnasium
import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from lanista import _engine
from lanista._checks import MAX_SEED, unknown, whole
from lanista.agent import Agent, BuiltIn, name_of, resolve
from lanista.errors import AgentError, IllegalAction, LanistaError
from lanista.game import Game
from lanista.match import Match
from lanista.rl import episodes
from lanista.rl.tensors import layout

Observation: TypeAlias = NDArray[np.float32]
ActionId: TypeAlias = int | np.integer[Any]

_ILLEGAL_MODES = ("lose", "raise")


class GymnasiumEnv(gymnasium.Env[Observation, ActionId]):
    """A step is one of the learner's decisions, and all of the opponent's up to its next."""

    def __init__(
        self,
        game: Game,
        opponent: str | Agent,
        team: int | None,
        illegal: str,
        render_mode: str | None,
    ) -> None:
        described = layout(game)
        if illegal not in _ILLEGAL_MODES:
            raise LanistaError(unknown("mode for illegal actions", illegal, _ILLEGAL_MODES))
        self._game, self._action_count, self._illegal = game, described["action_count"], illegal
        self._opponent, self._team = resolve(opponent), episodes.checked_team(game, team)
        self._match: Match | None = None
        self._seat, self._running = 0, False
        self.metadata = {"render_modes": list(episodes.RENDER_MODES), "render_fps": 1}
        self.render_mode = episodes.checked_render_mode(render_mode)
        self.observation_space = spaces.Box(-1, 1, (described["size"],), np.float32)
        self.action_space = spaces.Discrete(self._action_count)

    @property
    def match(self) -> Match:
        """A copy of this episode's match, secrets and all, to save or to look into."""
        return episodes.begun(self._match).copy()

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        super().reset(seed=None if seed is None else whole("seed", seed, 0, MAX_SEED))
        teams, self._running = self._game.teams, False
        for _ in episodes.attempts():
            drawn = int(self.np_random.integers(max(teams) + 1))
            team = drawn if self._team is None else self._team
            self._seats = {seat for seat, its in enumerate(teams) if its == team}
            self._match = self._game.new_match(int(self.np_random.integers(2**63)))
            if self._play_on(self._match):
                break
        self._running = True
        return self._seen()

    def step(self, action: ActionId) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        match = episodes.begun(self._match)
        if not self._running:
            raise LanistaError("the episode is over; call reset()")
        played = _engine.play_id(match._match, episodes.checked_id(action, self._action_count))
        if not played and self._illegal == "raise":
            raise IllegalAction(f"the mask forbids action {action}")
        # It stays so if the opponent raises, which leaves the match at none of our decisions.
        self._running = False
        self._running = played and self._play_on(match)
        observation, info = self._seen()
        if not played:
            return observation, -1.0, True, False, info | {"illegal_action": True}
        if self._running:
            return observation, 0.0, False, False, info
        capped = episodes.is_capped(match)
        return observation, _engine.seat_rewards(match._match)[self._seat], not capped, capped, info

    def action_masks(self) -> NDArray[np.bool_]:
        """True at the id of each legal action."""
        return _engine.mask(episodes.begun(self._match)._match.view(self._seat))

    def render(self) -> Any:
        """The board as the learner sees it."""
        return episodes.render(episodes.begun(self._match), self._seat, self.render_mode)

    def _play_on(self, match: Match) -> bool:
        """Lets the opponent play, and says whether the learner then has a decision."""
        while (seat := match.seat) is not None:
            if seat in self._seats:
                self._seat = seat
                return True
            opponent = self._opponent
            if isinstance(opponent, str):
                # A new stream for each decision leaves it nothing that a copy of us would lose.
                opponent = BuiltIn(opponent, match.seed, match.decisions)
            try:
                match.play(opponent(match.view(seat), match.legal_actions()))
            except Exception as cause:
                raise AgentError(
                    f"the opponent {name_of(opponent)} failed in the match of seed "
                    f"{match.seed}: {type(cause).__name__}: {cause}"
                ) from cause
        return False

    def _seen(self) -> tuple[Observation, dict[str, Any]]:
        if self.render_mode == "human":
            self.render()
        observation = _engine.observation(episodes.begun(self._match)._match.view(self._seat))
        return observation, {"seat": self._seat, "action_mask": self.action_masks().view(np.int8)}
