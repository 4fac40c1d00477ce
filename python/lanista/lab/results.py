"""A folder with a row for each match, in Parquet parts, and a manifest of the run."""

import io
import json
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict
from pathlib import Path

from lanista import _engine
from lanista._files import MISFITS, PathLike, as_path, made_folder, read_text, write_whole
from lanista.agent import names_of
from lanista.content.origin import Table
from lanista.errors import LanistaError
from lanista.lab.fingerprint import fingerprint
from lanista.lab.fixture import Fixture
from lanista.lab.summary import Summary

FORMAT = "lanista-results"
VERSION = 1
MANIFEST = "manifest.json"


class Stored:
    """What a run has left in a folder."""

    def __init__(self, path: PathLike) -> None:
        self.folder = as_path(path)
        if not (self.folder / MANIFEST).exists():
            inner = (
                it.parent
                for pattern in ("*/", "*/*/")
                for it in self.folder.glob(pattern + MANIFEST)
            )
            if runs := sorted(map(str, inner)):
                raise LanistaError(
                    f"{self.folder} holds several runs; give one, such as {' or '.join(runs[:2])}"
                )
        text = read_text(self.folder / MANIFEST, LanistaError)
        with self.trusting():
            self.manifest: Table = json.loads(text)
            if self.manifest.get("format") != FORMAT:
                raise LanistaError(
                    f"{self.folder} holds {MANIFEST} from another run; give a new folder"
                )
            if self.manifest["version"] > VERSION:
                raise LanistaError(
                    f"{self.folder} was written by a later lanista; upgrade to open it"
                )
            self.parts = [Path(name).name for name in self.manifest["parts"]]
            self.summary = Summary(**self.manifest["summary"])
            if type(self.summary.matches) is not int or not self.summary.seconds >= 0:
                raise ValueError("summary")

    @contextmanager
    def trusting(self) -> Iterator[None]:
        try:
            yield
        except MISFITS as cause:
            raise LanistaError(f"{self.folder / MANIFEST} is damaged ({cause!r})") from None

    def rows(self, number: int | None = None) -> Iterator[str]:
        """As JSON Lines, a part at a time: all, or only that of one match."""
        import polars as pl

        for name in self.parts:
            try:
                part = pl.read_parquet(io.BytesIO((self.folder / name).read_bytes()))
                part = part.select(*_columns(self.manifest.get("draw") is not None))
                yield (part if number is None else part.filter(match=number)).write_ndjson()
            except (OSError, pl.exceptions.PolarsError, pl.exceptions.PanicException) as cause:
                raise LanistaError(f"cannot read {self.folder / name}: {cause}") from None


class Results:
    """The folder of a run in play. If it holds the start of this very run, that is kept."""

    def __init__(self, path: PathLike, fixture: Fixture, matches: int) -> None:
        self.folder, self._fixture, self._matches = made_folder(path), fixture, matches
        terms = {"lanista": _engine.VERSION, "paired": fixture.paired, "draw": fixture.draw}
        terms |= {"code": [fingerprint(agent) for agent in fixture.agents]}
        terms |= fixture.game._stored(every_card=fixture.draw is not None)
        self._terms: Table = json.loads(json.dumps(terms))
        self.earlier = self._checked()
        self._parts: list[str] = []

    def _checked(self) -> Stored | None:
        if not (self.folder / MANIFEST).exists():
            return None
        stored, fixture = Stored(self.folder), self._fixture
        if not stored.summary.matches:
            return None
        wanted = {"seed": fixture.seed, "agents": names_of(fixture.agents)}
        found = stored.manifest | asdict(stored.summary)
        for key, value in (wanted | self._terms).items():
            if found.get(key) != value:
                how = "a Python agent has changed since" if key == "code" else f"`{key}` differs"
                what = f"{self.folder} holds {MANIFEST} from another run: {how}"
                raise LanistaError(f"{what}; give a new folder")
        if (held := stored.summary.matches) > self._matches:
            raise LanistaError(
                f"{self.folder} holds {held:,} matches; ask for as many, or give a new folder"
            )
        return stored

    @contextmanager
    def claimed(self) -> Iterator[None]:
        """Keeps other processes out."""
        import filelock

        try:
            lock = filelock.FileLock(self.folder / ".lock").acquire(blocking=False)
        except filelock.Timeout:
            raise LanistaError(f"another run is writing to {self.folder}") from None
        except OSError as cause:
            raise LanistaError(f"cannot write to {self.folder}: {cause.strerror}") from None
        with lock:
            self.earlier = self._checked()
            self._parts = list(self.earlier.parts) if self.earlier else []
            yield

    def add(self, rows: str, summary: Summary) -> None:
        """Writes `rows`, which are JSON Lines, and then a manifest that counts them.

        A part that a killed run did not come to list is written over when that run goes on.
        """
        if rows:
            name = f"matches-{len(self._parts):05}.parquet"
            write_whole(self.folder / name, _parquet(rows))
            self._parts.append(name)
        manifest = {"format": FORMAT, "version": VERSION, "parts": self._parts}
        manifest |= {"summary": asdict(summary)} | self._terms
        write_whole(self.folder / MANIFEST, json.dumps(manifest, indent=2).encode())


def _columns(is_drawn: bool) -> Table:
    import polars as pl

    seats, cards = pl.List(pl.UInt8), pl.List(pl.String)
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
    drawn = {"rosters": pl.List(cards), "usable": cards, "used": cards}
    return columns | drawn if is_drawn else columns


def _parquet(rows: str) -> bytes:
    import polars as pl

    columns = _columns("rosters" in json.loads(rows[: rows.index("\n")]))
    file = io.BytesIO()
    pl.read_ndjson(rows.encode(), schema=columns).write_parquet(file)
    return file.getvalue()
