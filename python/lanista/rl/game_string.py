"""A loaded game as one word, so that OpenSpiel can write it down and load it in any process."""

from __future__ import annotations

import base64
import json
import zlib
from functools import lru_cache

from lanista.content.origin import Table
from lanista.content.pack import pack
from lanista.content.spec import Spec
from lanista.errors import LanistaError
from lanista.game import Game, restore_game

_WHOLE = "whole"


def encode(game: Game) -> str:
    """How it differs from the starter pack's default: empty if it does not."""
    starter, own = Spec.starter(pack(game.id)).data, game._spec.data
    changes = _changes(starter, own)
    # A patch cannot put cards in another order, and a draft offers them in theirs.
    patched = _changed(starter, changes)["cards"]
    if any(list(cards) != list(patched[kind]) for kind, cards in own["cards"].items()):
        changes = {_WHOLE: own}
    if not changes:
        return ""
    # Base 32 has none of the marks that OpenSpiel's game strings give a meaning to.
    return base64.b32encode(zlib.compress(json.dumps(changes).encode())).decode().rstrip("=")


@lru_cache(maxsize=16)
def decode(game: str, word: str) -> Game:
    data = Spec.starter(pack(game)).data
    if word:
        try:
            changes = json.loads(zlib.decompress(base64.b32decode(word + "=" * (-len(word) % 8))))
        except (ValueError, zlib.error):
            changes = None
        if not isinstance(changes, dict):
            raise LanistaError("`changes` must come from the string of an `openspiel_game`")
        data = changes.get(_WHOLE) or _changed(data, changes)
    keys = ("cards", "setup", "options", "position")
    return restore_game({"game": game} | {key: data.get(key) for key in keys}, "the game string")


def _changes(old: Table, new: Table) -> Table:
    """A JSON merge patch."""
    changes: Table = {key: None for key in old if key not in new}
    for key, value in new.items():
        if key not in old or old[key] != value:
            are_tables = isinstance(value, dict) and isinstance(old.get(key), dict)
            changes[key] = _changes(old[key], value) if are_tables else value
    return changes


def _changed(old: Table, changes: Table) -> Table:
    new = dict(old)
    for key, value in changes.items():
        are_tables = isinstance(value, dict) and isinstance(old.get(key), dict)
        new[key] = _changed(old[key], value) if are_tables else value
    return {key: value for key, value in new.items() if value is not None}
