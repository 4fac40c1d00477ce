"""Finds the card that some words name, in any case or spacing."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from lanista.content.origin import Keys, Table
from lanista.content.spelling import fold
from lanista.content.values import schema_at

_LONGEST_NAME = 6
"""In words, for one that stands among others."""


class Names:
    """Of the cards as they are when it is first asked about each kind."""

    def __init__(self, cards: dict[str, Table]) -> None:
        self.cards, self._folded = cards, dict[str, dict[str, str | None]]()

    def find(self, text: str, kinds: Iterable[str]) -> tuple[str, str] | None:
        """The kind and id of the card with this id, or else with this name alone."""
        kinds = [kind for kind in kinds if kind in self.cards]
        for kind in kinds:
            if text in self.cards[kind]:
                return kind, text
        found = [(kind, card) for kind in kinds if (card := self._index(kind).get(fold(text)))]
        return min(found, key=lambda it: fold(it[1]) != fold(text), default=None)

    def _index(self, kind: str) -> dict[str, str | None]:
        if kind not in self._folded:
            cards = self.cards[kind]
            named = ((str(it["name"]), card) for card, it in cards.items() if "name" in it)
            self._folded[kind] = _unique(named) | _unique((card, card) for card in cards)
        return self._folded[kind]

    def spelt(self, words: str) -> str | None:
        """The id that these words are another spelling of."""
        found = self.find(words, self.cards)
        return found[1] if found and fold(found[1]) == fold(words) else None


def _unique(pairs: Iterable[tuple[str, str]]) -> dict[str, str | None]:
    """A spelling that two cards share names neither."""
    index: dict[str, str | None] = {}
    for text, card in pairs:
        index[fold(text)] = None if fold(text) in index else card
    return index


def joined(text: str, spelt: Callable[[str], str | None]) -> str:
    """`x2 Martial Arts (M)` as `x2 martial-arts (M)`: each longest run of words that is an id."""
    parts, at = re.split(r"(\s*[(),]\s*|\s+)", text), 0
    while at < len(parts):
        for end in range(min(at + 2 * _LONGEST_NAME - 1, len(parts)), at, -2):
            if all(gap.isspace() for gap in parts[at + 1 : end : 2]) and (
                card := spelt("".join(parts[at:end]))
            ):
                parts[at:end] = [card]
                break
        at += 2
    return "".join(parts)


def texts_in(holder: Any, schema: Table, keys: Keys) -> Iterator[tuple[Any, Any, Table, Keys]]:
    """Each text at any depth: what holds it, its key there, its schema, and all its keys."""
    for key, value in holder.items() if isinstance(holder, dict) else enumerate(holder):
        inner = schema_at(schema, key)
        if isinstance(value, str):
            yield holder, key, inner, (*keys, str(key))
        elif isinstance(value, dict | list):
            yield from texts_in(value, inner, (*keys, str(key)))


def resolve(table: Table, schema: Table, names: Names) -> None:
    """Puts its id wherever a field names a card in other words."""
    for holder, key, field, _ in texts_in(table, schema, ()):
        if "x-names" in field:
            text, others = holder[key], field.get("x-words", ())
            _, card = names.find(text, field["x-names"]) or ("", text)
            holder[key] = next((it for it in others if fold(it) == fold(text)), card)
