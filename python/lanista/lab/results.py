"""A folder with a row for each match, in Parquet parts, and a manifest of the run."""

import io
import json
from dataclasses import asdict

from lanista import _engine
from lanista._files import PathLike, fresh_folder, write_whole
from lanista.game import Game
from lanista.lab.summary import Summary

FORMAT = "lanista-results"
VERSION = 1


class Results:
    def __init__(self, path: PathLike, game: Game, *, paired: bool = False) -> None:
        self.folder = fresh_folder(path, "manifest.json")
        self._game, self._paired = game, paired
        self._parts: list[str] = []

    def add(self, rows: str, summary: Summary) -> None:
        """Writes `rows`, which are JSON Lines, and then a manifest that counts them."""
        if rows:
            name = f"matches-{len(self._parts):05}.parquet"
            write_whole(self.folder / name, _parquet(rows))
            self._parts.append(name)
        manifest = {"format": FORMAT, "version": VERSION, "lanista": _engine.VERSION}
        manifest |= {"parts": self._parts, "summary": asdict(summary), "paired": self._paired}
        manifest |= self._game._stored()
        write_whole(self.folder / "manifest.json", json.dumps(manifest, indent=2).encode())


def _parquet(rows: str) -> bytes:
    import polars as pl

    seats = pl.List(pl.UInt8)
    columns = {
        "match": pl.UInt64(),
        "agents": seats,
        "ending": pl.String(),
        "winners": seats,
        "first": seats,
        "rounds": pl.UInt16(),
        "decisions": pl.UInt32(),
        "rule": pl.String(),
        "card": pl.String(),
    }
    file = io.BytesIO()
    pl.read_ndjson(rows.encode(), schema=columns).write_parquet(file)
    return file.getvalue()
