"""A game as OpenSpiel's `Game` and `State`. Importing this registers `lanista_GAME` for each."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
import pyspiel

from lanista import _engine
from lanista._checks import whole
from lanista.errors import IllegalAction, LanistaError
from lanista.game import Game, games
from lanista.rl import game_string
from lanista.rl.tensors import layout

MOST_SEATS = 6
MOST_RESULTS = 255
"""Of one die or one draw."""
MOST_DECISIONS = 10**8
"""Every match ends, but its caps count turns, so there is no tight bound on its decisions."""
_TERMINAL = int(pyspiel.PlayerId.TERMINAL)


def _game_type(game: str, is_zero_sum: bool) -> Any:
    kinds = pyspiel.GameType
    return kinds(
        short_name=f"lanista_{game.replace('-', '_')}",
        long_name=f"lanista: {game}",
        dynamics=kinds.Dynamics.SEQUENTIAL,
        chance_mode=kinds.ChanceMode.EXPLICIT_STOCHASTIC,
        information=kinds.Information.IMPERFECT_INFORMATION,
        utility=kinds.Utility.ZERO_SUM if is_zero_sum else kinds.Utility.GENERAL_SUM,
        reward_model=kinds.RewardModel.TERMINAL,
        max_num_players=MOST_SEATS,
        min_num_players=1,
        provides_information_state_string=True,
        provides_information_state_tensor=False,
        provides_observation_string=True,
        provides_observation_tensor=True,
        parameter_specification={"changes": ""},
    )


class OpenSpielGame(pyspiel.Game):  # type: ignore[misc]
    def __init__(self, game: Game) -> None:
        described, sizes = layout(game), list(Counter(game.teams).values())
        is_zero_sum = len(sizes) == 2 and sizes[0] == sizes[1]
        info = pyspiel.GameInfo(
            num_distinct_actions=described["action_count"],
            max_chance_outcomes=MOST_RESULTS,
            num_players=len(game.seats),
            min_utility=-1.0,
            max_utility=1.0,
            utility_sum=0.0 if is_zero_sum else None,
            max_game_length=MOST_DECISIONS,
        )
        changes = game_string.encode(game)
        parameters = {"changes": changes} if changes else {}
        super().__init__(_game_type(game.id, is_zero_sum), info, parameters)
        self._size = described["size"]
        self._root = _Place(game.id, changes, _engine.Node(game._engine, game._position))

    def new_initial_state(self) -> OpenSpielState:
        return OpenSpielState(self, self._root)

    def make_py_observer(self, iig_obs_type: Any = None, params: Any = None) -> _Observer:
        if isinstance(iig_obs_type, dict):  # Given no type, OpenSpiel passes the parameters first.
            iig_obs_type, params = None, iig_obs_type
        kind = iig_obs_type or pyspiel.IIGObservationType(perfect_recall=False)
        is_one_seats = kind.private_info == pyspiel.PrivateInfoType.SINGLE_PLAYER
        if params or not (kind.public_info and is_one_seats):
            raise LanistaError("an observer takes no parameters, and sees what one player sees")
        return _Observer(self.num_players(), None if kind.perfect_recall else self._size)

    def __reduce__(self) -> tuple[Any, ...]:
        return _load_game, (self._root.game, {"changes": self._root.changes})


@dataclass(frozen=True, slots=True)
class _Place:
    """All that a state holds. It never changes, so clones share it."""

    game: str
    changes: str
    node: _engine.Node

    def at(self, node: _engine.Node) -> _Place:
        return _Place(self.game, self.changes, node)

    def __deepcopy__(self, memo: object) -> _Place:
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        return _load_place, (self.game, self.changes, self.node.save())


class OpenSpielState(pyspiel.State):  # type: ignore[misc]
    def __init__(self, game: OpenSpielGame, place: _Place) -> None:
        super().__init__(game)
        self._place = place

    def current_player(self) -> int:
        return self._place.node.player

    def is_terminal(self) -> bool:
        return self._place.node.player == _TERMINAL

    def chance_outcomes(self) -> list[tuple[int, float]]:
        return self._place.node.outcomes()

    def returns(self) -> list[float]:
        return self._place.node.rewards()

    def resample_from_infostate(self, player: int, sampler: Callable[[], float]) -> OpenSpielState:
        """A state that `player` cannot tell from this one. Its `history()` starts here."""
        seat = whole("player", player, 0, self.num_players() - 1)
        node = self._place.node.resample(seat, int(sampler() * 2**53) % 2**64)
        return OpenSpielState(self.get_game(), self._place.at(node))

    def _legal_actions(self, player: int) -> list[int]:
        return self._place.node.legal()

    def _apply_action(self, action: int) -> None:
        if (child := self._place.node.child(action)) is None:
            raise IllegalAction(f"action {action} is not legal in this state")
        self._place = self._place.at(child)

    def _action_to_string(self, player: int, action: int) -> str:
        node = self._place.node
        return (node.text(action) if player == node.player else None) or f"action {action}"

    def __str__(self) -> str:
        """The whole state as JSON, secrets and all."""
        return self._place.node.save()

    def __deepcopy__(self, memo: object) -> Any:
        return self.clone()

    def __reduce__(self) -> tuple[Any, ...]:
        return _load_state, (self.get_game(), self.serialize())


class _Observer:
    """With no size it is for information states, which have no tensor."""

    def __init__(self, seats: int, size: int | None) -> None:
        self._last_seat = seats - 1
        self.tensor = None if size is None else np.zeros(size, np.float32)
        self.dict = {} if self.tensor is None else {"observation": self.tensor}

    def set_from(self, state: OpenSpielState, player: int) -> None:
        if self.tensor is not None:
            self.tensor[:] = state._place.node.tensor(whole("player", player, 0, self._last_seat))

    def string_from(self, state: OpenSpielState, player: int) -> str:
        node, seat = state._place.node, whole("player", player, 0, self._last_seat)
        seen = node.observation(seat)
        return f"{seen}\nrecall {node.recall(seat)}" if self.tensor is None else seen


def _load_game(game: str, parameters: dict[str, str]) -> OpenSpielGame:
    return OpenSpielGame(game_string.decode(game, parameters["changes"]))


def _load_place(game: str, changes: str, saved: str) -> _Place:
    loaded = game_string.decode(game, changes)
    return _Place(game, changes, _engine.Node(loaded._engine, loaded._position).load(saved))


def _load_state(game: OpenSpielGame, saved: str) -> Any:
    return game.deserialize_state(saved)


def _register(game: str) -> None:
    load = partial(_load_game, game)
    # OpenSpiel lets go of it after Python has shut down, and to free it then would abort.
    vars(load)["kept_alive_by"] = load
    pyspiel.register_game(_game_type(game, is_zero_sum=False), load)


for _game in games():
    _register(_game)
