"""What a run of matches is played with."""

from __future__ import annotations

import copy
import json
from dataclasses import dataclass, fields
from functools import cached_property
from pathlib import Path
from typing import Any

from lanista import _engine
from lanista.agent import Agent
from lanista.content.diagnosis import for_the_engine
from lanista.content.origin import Table
from lanista.game import Game


@dataclass(frozen=True)
class Recruit:
    """A card that a random roster can have."""

    id: str
    group: str | None
    """It takes the place of others of its group. With none, it comes on top of the rest."""
    cost: int


@dataclass(frozen=True)
class Staging:
    """One match of a run, ready to be played from Python."""

    game: Game
    rosters: list[list[str]] | None = None
    uses: list[str] | None = None
    """The verbs that put a card to use, if that is to be noted."""


@dataclass(frozen=True)
class Fixture:
    """All that a match of a run depends on, but its number. It can be sent to another process."""

    game: Game
    agents: tuple[str | Agent, ...]
    seed: int
    paired: bool = False
    """Whether two agents play each deal of the dice twice, with their seats swapped."""
    replays: Path | None = None
    draw: tuple[str, ...] | None = None
    """Unless `None`, rosters are drawn at random, and each deal is played once for each team. If
    it names cards, the deal's first roster has one of them and the others have none."""

    @property
    def names(self) -> list[str] | None:
        """Of the agents, if Rust can play the whole run by itself."""
        names = [agent for agent in self.agents if isinstance(agent, str)]
        return names if len(names) == len(self.agents) and not self.replays else None

    @property
    def teams(self) -> int:
        return len(set(self.game.teams))

    @cached_property
    def _draw(self) -> _engine.Draw | None:
        if self.draw is None:
            return None
        spec = for_the_engine(self.game._spec.data)
        return _engine.Draw(self.game.id, spec, self.draw, self.seed)

    @cached_property
    def recruits(self) -> list[Recruit]:
        return [Recruit(**it) for it in json.loads(self._draw.recruits())] if self._draw else []

    def new_run(self, keep_rows: bool = False) -> _engine.Run:
        game, places = self.game, self.teams if self.paired else len(self.agents)
        run = _engine.Run(
            game._engine, game._position, self._draw, places, self.paired, self.seed, keep_rows
        )
        for name in (agent for agent in self.agents if isinstance(agent, str)):
            run.check_agent(name)
        return run

    def staging(self, number: int) -> Staging:
        if not self._draw:
            return Staging(self.game)
        drawn, spec = json.loads(self._draw.staging(number)), copy.copy(self.game._spec)
        spec.data = _merged(spec.data, drawn["layer"])
        return Staging(Game(spec), drawn["rosters"], drawn["uses"])

    def __reduce__(self) -> tuple[Any, ...]:
        return Fixture, tuple(getattr(self, field.name) for field in fields(self))


def _merged(under: Table, over: Table) -> Table:
    return under | {
        key: _merged(under.get(key, {}), it) if isinstance(it, dict) else it
        for key, it in over.items()
    }
