"""Loading a game."""

from __future__ import annotations

import json
import os
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

from lanista import _engine
from lanista._checks import MAX_SEED, unknown, whole
from lanista._files import PathLike, as_path
from lanista.content.document import Document
from lanista.content.files import paths_in
from lanista.content.names import Names
from lanista.content.origin import Origin, Table
from lanista.content.pack import pack
from lanista.content.spec import CASE_KEYS, SITUATION_KEYS, Spec
from lanista.errors import ContentError, LanistaError
from lanista.match import Match, misroll, rolls
from lanista.view_cards import every_card
from lanista.view_types import Card


def games() -> list[str]:
    """The ids of the games."""
    return _engine.game_ids()


def load(
    game: str,
    *,
    content: PathLike | Iterable[PathLike] = (),
    setup: PathLike | Mapping[str, object] | None = None,
    options: Mapping[str, object] | None = None,
    changes: Mapping[str, object] | None = None,
    position: PathLike | None = None,
    replace: bool = False,
) -> Game:
    """Compiles a game. Each of these is laid over the starter pack and the ones before it:

    - `content`: workbooks, CSV or TOML files of cards, or folders of them, laid over by id and
      field. With `replace`, they stand in place of the starter pack's cards.
    - `position`: a position file, which every match then starts from.
    - `setup`: the name of a setup, the path of a file, or its keys.
    - `options`: switches by rule id, such as `{"end.turn-cap": 20}`.
    - `changes`: single values, such as `{"hurl.range": 4}` or `{"setup.arena": "quarry"}`.

    A `ContentError` has every fault that was found. What is only doubtful is a `ContentWarning`.
    """
    spec, paths = Spec.starter(pack(game), has_cards=not replace), paths_in(content)
    if replace and not paths:
        raise ContentError("there is no content to replace the starter pack with")
    for path in paths:
        spec.lay_content(path)
    if position is not None:
        with spec.report.going_on(loses_cards=True):
            document = Document(as_path(position, ContentError))
            origin = Origin(document)
            table = origin.table(document.data, (*SITUATION_KEYS, *CASE_KEYS))
            if "position" not in table:
                raise origin.error("there is no [position] table")
            spec.lay_situation(table, origin)
    if setup is not None:
        with spec.report.going_on(loses_cards=True):
            spec.lay_setup(setup, Origin("setup"))
    spec.lay_options(_as_dict(options), Origin("options"))
    for target, value in Origin("changes").table(_as_dict(changes)).items():
        with spec.report.going_on():
            spec.change(target, value)
    try:
        return Game(spec)
    except ContentError as error:
        if not (replace and "there are none" in str(error)):
            raise
        advice = "Replacing takes away all the starter cards, even arenas: start from an export."
        raise ContentError(f"{error}\n{advice}", error.faults) from None


def _as_dict(value: object) -> object:
    return dict(value) if isinstance(value, Mapping) else {} if value is None else value


class Game:
    """Compiled content, setup and options. It never changes; make one with `lanista.load`."""

    def __init__(self, spec: Spec) -> None:
        self._spec = spec
        self._engine, self._position = spec.compile()
        self._facts: Table = json.loads(self._engine.facts(self._position))

    @property
    def id(self) -> str:
        return self._spec.pack.game

    @property
    def title(self) -> str:
        return self._spec.pack.title

    @property
    def primer(self) -> str:
        """How to play, in a few paragraphs."""
        return str(self._spec.pack.about["primer"]).strip()

    @property
    def seats(self) -> tuple[str, ...]:
        """The name of each seat."""
        return tuple(self._facts["seats"])

    @property
    def teams(self) -> tuple[int, ...]:
        """The team of each seat."""
        return tuple(self._facts["teams"])

    @property
    def options(self) -> dict[str, str | int]:
        """The value of every option, by rule id."""
        return dict(self._facts["options"])

    @property
    def setups(self) -> dict[str, str]:
        """The setups that ship with this game, each with its description."""
        return {name: setup.data["description"] for name, setup in self._spec.pack.setups.items()}

    @cached_property
    def cards(self) -> Mapping[str, Card]:
        """Every card by id, whether a match uses it or not."""
        return every_card(self)

    def explain(self, card: str) -> str:
        """A card, by its id or name, with its abilities in plain words and where it came from."""
        from lanista.content.explain import explain

        found = self._card_named(card)
        return explain(self._spec, found.id, found.name)

    def _card_named(self, name: str) -> Card:
        """By its id or its name, in any case or spacing."""
        cards = self._spec.data["cards"]
        if not (found := Names(cards).find(str(name), cards)):
            raise LanistaError(unknown("card", name, self.cards))
        return self.cards[found[1]]

    def export(
        self, path: PathLike, *, format: str | None = None, overwrite: bool = False
    ) -> list[Path]:
        """Writes the cards for editing, and returns the files.

        `format` is `xlsx` or `schema` for one file, or `csv` or `toml` for a folder. Left out, it
        is `xlsx` for a `.xlsx` path, `schema` for `.json`, and else `toml`.
        """
        from lanista.content import export, export_cards

        return export.export(export_cards.bundle(self._spec), path, format, overwrite)

    def new_match(
        self, seed: int | None = None, *, number: int = 0, dice: Sequence[int] | None = None
    ) -> Match:
        """A match at its first decision. With no seed, one is drawn at random.

        It has the dice of match `number` in `simulate(..., seed=seed)`. `dice` are the rolls
        before the first decision, as in `Match.play`.
        """
        seed = int.from_bytes(os.urandom(4)) if seed is None else whole("seed", seed, 0, MAX_SEED)
        number = whole("number", number, 0, MAX_SEED)
        match = self._engine.seeded_match(self._position, seed, number)
        try:
            match = match if dice is None else match.begun_by_hand(rolls(dice))
        except _engine.Misrolled as cause:
            raise misroll(cause) from None
        return Match(self, match, seed, number)

    def _stored(self, every_card: bool = False) -> Table:
        """All that is needed to compile this game again, whatever becomes of the starter pack.

        Cards that no match can use are left out, unless `every_card` is wanted.
        """
        data, used = self._spec.data, set(self._facts["cards_in_use"])
        return {
            "game": self.id,
            "rules_revision": self._spec.pack.engine["rules_revision"],
            "seats": self.seats,
            "setup": data["setup"],
            "options": self.options,
            "position": data.get("position"),
            "cards": {
                kind: {card: fields for card, fields in cards.items() if every_card or card in used}
                for kind, cards in data["cards"].items()
            },
        }

    def __reduce__(self) -> tuple[Any, ...]:
        return restore_game, (self._stored(every_card=True), "a pickled game")

    def __repr__(self) -> str:
        return f"<Game {self.id}>"


def checked_game(game: object) -> Game:
    if not isinstance(game, Game):
        raise LanistaError(f"game must be one from lanista.load(), not {game!r}")
    return game


def restore_game(stored: Table, name: str) -> Game:
    """The inverse of `Game._stored`. `name` says where it was kept."""
    spec = Spec(pack(stored["game"]))
    spec.lay_situation({key: stored[key] for key in SITUATION_KEYS if stored[key]}, Origin(name))
    return Game(spec)
