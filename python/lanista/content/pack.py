"""What ships with each game: starter cards, setups and the rule reference."""

import json
from functools import cache, cached_property
from pathlib import Path

from lanista import _engine
from lanista._checks import unknown
from lanista.content.document import Document
from lanista.content.origin import Table
from lanista.errors import LanistaError

CAMPAIGN = "gauntlet"
"""The one pack that is no game of the engine's."""
_PACKS = Path(__file__).parent.parent / "packs"


class Pack:
    def __init__(self, game: str) -> None:
        self.game = game
        self.folder = _PACKS / game

    @cached_property
    def about(self) -> Table:
        return Document(self.folder / "pack.toml", is_ours=True).data

    @property
    def title(self) -> str:
        return str(self.about["title"])

    @cached_property
    def engine(self) -> Table:
        """The engine's `rules_revision`, `schema` and `vocabulary`."""
        description: Table = json.loads(_engine.describe(self.game))
        return description

    @cached_property
    def cards(self) -> list[Document]:
        return [Document(path, is_ours=True) for path in sorted(self.folder.glob("cards/*.toml"))]

    @cached_property
    def setups(self) -> dict[str, Document]:
        paths = sorted(self.folder.glob("setups/*.toml"), key=lambda it: (it.stem != "default", it))
        return {path.stem: Document(path, is_ours=True) for path in paths}

    @cached_property
    def rules(self) -> Table:
        """Each rule's id, with its text under `printed` or `ruling`."""
        return Document(self.folder / "rules.toml", is_ours=True).data


_pack = cache(Pack)


def pack(game: object) -> Pack:
    if not isinstance(game, str) or game not in _engine.game_ids():
        raise LanistaError(unknown("game", game, _engine.game_ids()))
    return _pack(game)
