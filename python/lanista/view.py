"""What a seat can see of a match."""

from __future__ import annotations

import hashlib
import json
from abc import ABC, abstractmethod
from typing import TYPE_CHECKING, Any

from lanista import _engine
from lanista._checks import MAX_SEED, whole
from lanista.content.document import Table
from lanista.render import text

if TYPE_CHECKING:
    from lanista.game import Game
    from lanista.match import Match


class Geometry(ABC):
    """Questions about the board. Pieces and places go by their names in actions."""

    __slots__ = ()

    @abstractmethod
    def _any_view(self) -> _engine.View: ...

    def _query(self, kind: str, *names: str) -> Any:
        names = tuple(text.printable(str(name)).strip().lower() for name in names)
        return json.loads(self._any_view().query(kind, names))

    def reach(self, piece: str) -> dict[str, list[str]]:
        """Where a piece could move if it activated now, each with the ways it could face there.

        On a table with no grid these are the points of its menu, each with its name there.
        """
        return dict(self._query("reach", piece))

    def sight(self, piece: str) -> list[str]:
        """The places that a piece can see, at any range."""
        return list(self._query("sight", piece))

    def targets(self, piece: str) -> list[str]:
        """What a piece could aim its ordinary attack at, from where it stands."""
        return list(self._query("targets", piece))

    def distance(self, start: str, end: str) -> float:
        """How far apart two pieces or places are, as the game measures it."""
        distance: float = self._query("distance", start, end)
        return distance

    def blockers(self, start: str, end: str) -> dict[str, str]:
        """The places that block the line between two pieces or places, each with what is there."""
        return dict(self._query("blockers", start, end))


class View(Geometry):
    """What one seat may know at one moment. It holds no secret of the others, and no seed."""

    __slots__ = ("_game", "_samples", "_view")

    def __init__(self, view: _engine.View, game: Game) -> None:
        self._view, self._game, self._samples = view, game, 0

    @property
    def seat(self) -> int:
        return self._view.seat

    @property
    def prompt(self) -> str:
        """What this seat is asked, or how the match ended. Empty while another seat decides."""
        return "\n".join(map(text.printable, self._view.prompt().split("\n")))

    def to_dict(self) -> dict[str, Any]:
        """The game as the keys of a position file. What is hidden or absent is `None`."""
        position: Table = json.loads(self._view.position())
        del position["pending"]
        return position

    def cards(self) -> str:
        """The text of the cards in play."""
        return text.reference(json.loads(self._view.scene()))

    def sample(self, seed: int | None = None) -> Match:
        """A match that could lie behind this view, to look ahead in.

        What this seat cannot see is dealt at random. The match has dice of its own and no past.
        With no seed each call gives another, and the same ones whenever the program is run.
        """
        from lanista.view_worlds import World, known_to

        if seed is None:
            self._samples += 1
            known = f"{self._samples} {self.seat} {self._view.position()}"
            seed = int.from_bytes(hashlib.blake2b(known.encode(), digest_size=8).digest())
        seed = whole("seed", seed, 0, MAX_SEED)
        return World(known_to(self._game, self.seat), self._view.sample(seed), seed, 0)

    def _any_view(self) -> _engine.View:
        return self._view

    def __str__(self) -> str:
        return text.draw(json.loads(self._view.scene()))

    def __repr__(self) -> str:
        return f"<View of seat {self.seat}>"
