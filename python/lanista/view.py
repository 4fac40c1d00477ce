"""What a seat can see of a match."""

from __future__ import annotations

import hashlib
import json
from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from lanista import _engine
from lanista._checks import MAX_SEED, whole
from lanista.content.origin import Table
from lanista.errors import IllegalAction, LanistaError
from lanista.render import scenes, text
from lanista.view_cards import cards_of
from lanista.view_types import Card, Pile, Player, Survey, Terrain, Unit, survey_from

if TYPE_CHECKING:
    from lanista.game import Game
    from lanista.match import Match


def _name(thing: object) -> str:
    if not isinstance(thing, str | Unit):
        raise LanistaError(f"give a unit, or the name of a unit or a place, not {thing!r}")
    return thing if isinstance(thing, str) else thing.id


class Geometry(ABC):
    """Questions about the board. Pieces and places go by their names in actions."""

    __slots__ = ()

    @abstractmethod
    def _any_view(self) -> _engine.View: ...

    def _query(self, kind: str, *things: str | Unit) -> Any:
        names = [text.printable(_name(it)).strip().lower() for it in things]
        return json.loads(self._any_view().query(kind, names))

    def reach(self, piece: str | Unit) -> dict[str, list[str]]:
        """Where a piece could move if it activated now, each with the ways it could face there.

        On a table with no grid these are the points of its menu, each with its name there.
        """
        return dict(self._query("reach", piece))

    def sight(self, piece: str | Unit) -> list[str]:
        """The places that a piece can see, at any range."""
        return list(self._query("sight", piece))

    def targets(self, piece: str | Unit) -> list[str]:
        """What a piece could aim its ordinary attack at, from where it stands."""
        return list(self._query("targets", piece))

    def distance(self, start: str | Unit, end: str | Unit) -> float:
        """How far apart two pieces or places are, as the game measures it."""
        distance: float = self._query("distance", start, end)
        return distance

    def blockers(self, start: str | Unit, end: str | Unit) -> dict[str, str]:
        """The places that block the line between two pieces or places, each with what is there."""
        return dict(self._query("blockers", start, end))


class View(Geometry):
    """What one seat may know at one moment. It holds no secret of the others, and no seed."""

    __slots__ = ("_game", "_samples", "_surveyed", "_view")

    def __init__(self, view: _engine.View, game: Game) -> None:
        self._view, self._game, self._samples = view, game, 0
        self._surveyed: Survey | None = None

    @property
    def _survey(self) -> Survey:
        if self._surveyed is None:
            data = json.loads(self._view.survey())
            self._surveyed = survey_from(data, self._game.seats, self._game.teams)
        return self._surveyed

    @property
    def seat(self) -> int:
        return self._view.seat

    @property
    def team(self) -> int:
        """This seat's team."""
        return self._game.teams[self.seat]

    @property
    def question(self) -> str | None:
        """The name of what this seat is asked, such as `draft`. `None` unless it is to decide."""
        return self._survey.question

    @property
    def prompt(self) -> str:
        """What this seat is asked, or how the match ended. Empty while another seat decides."""
        return "\n".join(map(text.printable, self._view.prompt().split("\n")))

    @property
    def round(self) -> int:
        """The round, turn or Wave, counted from 1. It is 0 during set-up."""
        return self._survey.round

    @property
    def phase(self) -> str:
        """The part of the round, or `setup`."""
        return self._survey.phase

    @property
    def counters(self) -> Mapping[str, int]:
        """The numbers that belong to no one player."""
        return self._survey.counters

    @property
    def piles(self) -> Mapping[str, Pile]:
        """The ids of the cards that belong to no one player."""
        return self._survey.piles

    @property
    def players(self) -> tuple[Player, ...]:
        """One for each seat."""
        return self._survey.players

    @property
    def player(self) -> Player:
        """This seat's."""
        return self.players[self.seat]

    @property
    def hand(self) -> tuple[str, ...]:
        """The ids of the cards in this seat's hand. Empty in a game that has no hands."""
        return tuple(card for card in self.player.piles.get("hand", ()) if card is not None)

    @property
    def units(self) -> tuple[Unit, ...]:
        """Every unit, whether it is `in_play`, waits to come on or has fallen."""
        return tuple(self._survey.units.values())

    @property
    def friends(self) -> tuple[Unit, ...]:
        """The units that fight for this seat's team now."""
        return tuple(unit for unit in self._fighters() if unit.team == self.team)

    @property
    def enemies(self) -> tuple[Unit, ...]:
        """The units that fight for another team now."""
        return tuple(unit for unit in self._fighters() if unit.team not in (self.team, None))

    @property
    def acting(self) -> Unit | None:
        """The unit that the decision is about, or else the one that is activating."""
        return self._survey.acting

    @property
    def attacker(self) -> Unit | None:
        """Who makes the attack that is under way, if one is."""
        return self._survey.attacker

    @property
    def defender(self) -> Unit | None:
        """Whom that attack is aimed at; of several, the first."""
        return self._survey.defender

    @property
    def size(self) -> tuple[int, int] | None:
        """The columns and rows of the grid, if the game has one."""
        return self._survey.size

    @property
    def terrain(self) -> tuple[Terrain, ...]:
        """The obstacles, hazards and zones on the board."""
        return self._survey.terrain

    def unit(self, id: str | Unit | None) -> Unit:
        """The unit that has this id. `None`, which an action's part may be, is refused."""
        return self._survey.units[id.id if isinstance(id, Unit) else str(id)]

    def card(self, id: str | None) -> Card:
        """Any card of the loaded content, in play or not. Deck lists are secret, and left out."""
        return cards_of(self._game)[str(id)]

    def to_dict(self) -> dict[str, Any]:
        """The game as the keys of a position file. What is hidden or absent is `None`."""
        position: Table = json.loads(self._view.position())
        del position["pending"]
        return position

    def cards(self) -> str:
        """The text of the cards in play."""
        return text.reference(json.loads(self._view.scene()))

    def scene(self) -> dict[str, Any]:
        """All that a renderer needs, with the keys that `docs/formats.md` lists."""
        return scenes.for_drawing(json.loads(self._view.scene()))

    def why_not(self, what: str) -> list[IllegalAction]:
        """What forbids an action, or each thing that might be done with a place, unit or card.

        It is empty if nothing does.
        """
        from lanista.view_refusals import why_not

        return why_not(self, what)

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

    def _fighters(self) -> list[Unit]:
        return [unit for unit in self.units if unit.in_play and unit.max_health > 0]

    def _any_view(self) -> _engine.View:
        return self._view

    def __deepcopy__(self, memo: object) -> View:
        return self

    def __str__(self) -> str:
        return text.draw(json.loads(self._view.scene()))

    def _repr_svg_(self) -> str:
        from lanista.render import svg

        return svg.picture(self.scene())

    def __repr__(self) -> str:
        return f"<View of seat {self.seat}>"


def checked_view(view: object) -> View:
    if not isinstance(view, View):
        raise LanistaError(f"view must be one from match.view(seat), not {view!r}")
    return view
