"""What a change changes, and whose score tells of it."""

from __future__ import annotations

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace

from lanista.content.names import texts_in
from lanista.content.origin import Origin, Table
from lanista.content.values import LANGUAGE
from lanista.errors import LanistaError
from lanista.game import Game
from lanista.lab.deals import Deals, play_deals
from lanista.lab.estimates import Array, Estimate, Mean
from lanista.lab.experiment import Experiment
from lanista.lab.fixture import Fixture
from lanista.lab.summary import blind_spots

_WORD = re.compile(r"[\w-]+")
_PROSE = ("name", "notes", "source", "ours")


def with_changes(game: Game, changes: Mapping[str, object]) -> Game:
    """Each key is a card's field, a key of the setup or an option."""
    spec = game._spec.reopened()
    for target, value in changes.items():
        if target in game.options:
            spec.lay_options({target: value}, Origin(f"the option {target}={value}"))
        else:
            spec.change(target, value)
    return Game(spec)


def changed_cards(base: Game, changed: Game) -> list[str]:
    """Those that are new or play otherwise. A default that is spelt out is no change."""

    def fields(game: Game, card: str) -> Table:
        return {
            key: it for key, it in game.cards[card].fields.items() if key not in _PROSE and it != ()
        }

    return [
        it
        for it in changed.cards
        if it not in base.cards or fields(base, it) != fields(changed, it)
    ]


def _named_by(game: Game) -> dict[str, set[str]]:
    """For each card, the others that it names. A word of the ability language names none."""
    engine, named = game._spec.pack.engine, {}
    language = {word for it in engine["vocabulary"] for word in _WORD.findall(it["pattern"])}
    for kind, cards in game._spec.data["cards"].items():
        for card, fields in cards.items():
            words = set()
            for holder, key, schema, keys in texts_in(fields, engine["schema"]["cards"][kind], ()):
                found = set(_WORD.findall(holder[key].lower())) if keys[0] not in _PROSE else set()
                words |= found - language if schema.get("x-form") in LANGUAGE else found
            named[card] = {word for word in words if word in game.cards}
    return named


def parts_of(game: Game, recruits: Collection[str]) -> dict[str, set[str]]:
    """Each recruit, with itself and all that it brings along: its Skills, spells or Levels."""
    named, spec = _named_by(game), game._spec
    for kind, field in spec.pack.about.get("belongs-to", {}).items():
        for card, fields in spec.data["cards"].get(kind, {}).items():
            named[fields[field]].add(card)
    parts = {card: {card} for card in recruits}
    for card, found in parts.items():
        waiting = [card]
        while waiting:
            new = {it for it in named[waiting.pop()] if it not in found and it not in parts}
            found |= new
            waiting += new
    return parts


@dataclass(frozen=True)
class Subject:
    """A side that fields one of `cards`, against rosters with none. Without any cards, it is the
    side that goes first; or from a position, the first seat's."""

    cards: tuple[str, ...]
    is_fixed: bool

    @classmethod
    def of(cls, fixture: Fixture, changed: Collection[str]) -> Subject:
        if fixture.game._position is not None:
            return cls((), True)
        recruits = [it.id for it in replace(fixture, draw=()).recruits]
        parts = parts_of(fixture.game, set(recruits))
        cards = tuple(it for it in recruits if not parts[it].isdisjoint(changed))
        try:
            replace(fixture, draw=cards).staging(0)
        except LanistaError:
            # Either every roster has one of them, or none can.
            return cls((), False)
        return cls(cards, False)

    def staged(self, fixture: Fixture) -> Fixture:
        return fixture if self.is_fixed else replace(fixture, draw=self.cards)

    def scores(self, deals: Deals) -> Array:
        return (
            deals.scores[:, 0] if self.cards else deals.first_seat if self.is_fixed else deals.first
        )

    def is_drawn_in(self, staged: Fixture) -> bool:
        return not self.cards or any(it.id in self.cards for it in staged.recruits)

    def measure(
        self, experiment: Experiment, fixture: Fixture, matches: int, place: str
    ) -> tuple[Estimate, list[str]]:
        """Its score in percent, and any reasons not to trust an even one."""
        staged = self.staged(fixture)
        if not self.is_drawn_in(staged):
            raise LanistaError(f"with the value {place}, no random roster has {self.cards[0]}")
        mean = Mean()
        summary = play_deals(
            experiment, staged, matches, place, lambda it: mean.add(self.scores(it))
        )
        return mean.percent(), blind_spots(summary)

    def words(self, game: Game) -> str:
        if self.cards:
            names = [game.cards[it].name for it in self.cards]
            more = [f"one of {len(names) - 3} others"] if len(names) > 4 else names[3:]
            return "a side that fields " + " or ".join(names[:3] + more)
        return f"the side of {game.seats[0]}" if self.is_fixed else "the side that goes first"
