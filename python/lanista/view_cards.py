"""A game's cards, as any seat may read them."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING
from weakref import WeakKeyDictionary

from lanista.content.origin import Table
from lanista.view_types import Card, Named

if TYPE_CHECKING:
    from lanista.game import Game

_ABILITY_FIELDS = ("effect", "ability", "abilities")

_cards: WeakKeyDictionary[Game, Mapping[str, Card]] = WeakKeyDictionary()


def list_kind(game: Game) -> str | None:
    """The kind of card that holds a player's secret list of other cards, if the game has one."""
    kind: str | None = game._spec.pack.about.get("list", [None])[0]
    return kind


def cards_of(game: Game) -> Mapping[str, Card]:
    if game not in _cards:
        _cards[game] = every_card(game, but=list_kind(game))
    return _cards[game]


def every_card(game: Game, but: str | None = None) -> Mapping[str, Card]:
    schemas = game._spec.pack.engine["schema"]["cards"]
    cards = {
        card: _card(card, kind, given, schemas[kind])
        for kind, of_kind in game._spec.data["cards"].items()
        if kind != but
        for card, given in of_kind.items()
    }
    return Named("card", cards)


def _card(card: str, kind: str, given: Table, schema: Table) -> Card:
    fields = {name: given.get(name, it.get("default")) for name, it in schema["properties"].items()}
    name = fields["name"] or " ".join(word[:1].upper() + word[1:] for word in card.split("-"))
    abilities: list[str] = []
    for field in _ABILITY_FIELDS:
        texts = fields.get(field) or []
        abilities += [texts] if isinstance(texts, str) else texts
    frozen = Named("field", {field: _frozen(value) for field, value in fields.items()})
    return Card(card, kind, name, frozen, tuple(abilities))


def _frozen(value: object) -> object:
    if isinstance(value, dict):
        return Named("key", {key: _frozen(inner) for key, inner in value.items()})
    return tuple(map(_frozen, value)) if isinstance(value, list) else value
