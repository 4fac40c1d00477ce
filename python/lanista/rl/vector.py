"""Many matches in step, on native threads."""

from __future__ import annotations

import os
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import ArrayLike, NDArray

from lanista import _engine
from lanista._checks import MAX_SEED, checked_jobs, cores, whole
from lanista.agent import BuiltIn, resolve
from lanista.errors import AgentError, IllegalAction, LanistaError
from lanista.game import Game
from lanista.rl.episodes import checked_team
from lanista.rl.tensors import layout

if TYPE_CHECKING:
    from lanista._engine import _Results

MAX_SIZE = 2**16


@dataclass(frozen=True, slots=True, eq=False)
class VectorStep:
    """New arrays, with a row for each match. Where a match has just ended, the first three are for
    the first decision of the next one, and the others for the one that ended.
    """

    observations: NDArray[np.float32]
    """What the seat that is to decide sees."""
    masks: NDArray[np.bool_]
    """True at the id of each of its legal actions."""
    seats: NDArray[np.int64]
    """The seat that is to decide."""
    rewards: NDArray[np.float32]
    """For the seat that has just acted: 1 if its team has won, -1 if another has, and else 0."""
    seat_rewards: NDArray[np.float32]
    """The same, with a column for each seat."""
    terminated: NDArray[np.bool_]
    """The match was won or drawn."""
    truncated: NDArray[np.bool_]
    """The match was capped."""
    final_observations: NDArray[np.float32]
    """What that seat saw at the end: a row for each match that has ended, in order."""


class VectorEnv:
    """`size` matches that take one decision each at every step, and start again as they end.

    With no `opponent` the learner plays every seat. Against a built-in agent it plays the seats of
    `team`, or with no `team` it moves round the teams from row to row and from match to match.
    `jobs` is the number of threads, by default one a core; no result depends on it.
    """

    def __init__(
        self,
        game: Game,
        size: int,
        opponent: str | None = None,
        *,
        team: int | None = None,
        jobs: int | None = None,
    ) -> None:
        described = layout(game)
        self._size = whole("size", size, 1, MAX_SIZE)
        self._widths = described["size"], described["action_count"]
        jobs = checked_jobs(jobs) or cores()
        name = None if opponent is None else resolve(opponent)
        name = name.__name__ if isinstance(name, BuiltIn) else name
        if not (name is None or isinstance(name, str)):
            raise AgentError("a VectorEnv's opponent must be built in; gymnasium_env takes any")
        if name is None and team is not None:
            raise LanistaError("team needs an opponent, since without one the learner plays all")
        team = checked_team(game, team)
        self._vector = _engine.Vector(game._engine, game._position, self._size, name, team, jobs)

    @property
    def size(self) -> int:
        return self._size

    def reset(self, seed: int | None = None) -> VectorStep:
        """Starts every row again. With no seed, one is drawn at random.

        Row `i` plays the matches `game.new_match(seed, number=n)` for n = i, i + size and so on.
        """
        seed = int.from_bytes(os.urandom(8)) if seed is None else whole("seed", seed, 0, MAX_SEED)
        outputs = self._outputs()
        return self._step(*outputs, self._vector.reset(seed, *outputs))

    def step(self, actions: ArrayLike) -> VectorStep:
        """Plays an action id in each row, or else raises `IllegalAction` and changes no row."""
        ids, outputs = self._ids(actions), self._outputs()
        try:
            results = self._vector.step(np.array(ids, np.int64), *outputs)
        except _engine.Illegal as refusal:
            row = refusal.args[0]
            raise IllegalAction(f"row {row}: the mask forbids action {ids[row]}") from None
        return self._step(*outputs, results)

    def _ids(self, actions: ArrayLike) -> NDArray[np.int64]:
        wanted = f"actions must be {self._size} whole numbers, in an array of shape ({self._size},)"
        try:
            ids = np.asarray(actions)
        except (TypeError, ValueError) as cause:
            raise IllegalAction(f"{wanted}: {cause}") from cause
        if ids.shape != (self._size,) or ids.dtype.kind not in "iu":
            raise IllegalAction(f"{wanted}, not {ids.dtype} of shape {ids.shape}")
        return ids

    def _outputs(self) -> tuple[NDArray[np.float32], NDArray[np.uint8]]:
        """Left unset, so that each thread clears a row just before it writes there."""
        values, actions = self._widths
        return np.empty((self._size, values), np.float32), np.empty((self._size, actions), np.uint8)

    def _step(
        self, observations: NDArray[np.float32], masks: NDArray[np.uint8], results: _Results
    ) -> VectorStep:
        seats, rewards, seat_rewards, terminated, truncated, final = results
        return VectorStep(
            observations,
            masks.view(np.bool_),
            seats,
            rewards,
            seat_rewards.reshape(self._size, -1),
            terminated,
            truncated,
            final.reshape(-1, self._widths[0]),
        )

    def __repr__(self) -> str:
        return f"<VectorEnv of {self._size} matches>"
