"""Opening, checking and resuming saved matches."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import pairwise, zip_longest
from pathlib import Path

from lanista import _engine, _replay_file
from lanista._checks import whole
from lanista._files import PathLike, as_path
from lanista.content.origin import Table
from lanista.errors import IllegalAction, ReplayError, ReplayMismatch
from lanista.game import Game, restore_game
from lanista.match import Event, Match, Result, events_from, result_from, resume
from lanista.render import text


@dataclass(frozen=True)
class Step:
    """One action and what came of it. The first step of a replay has no seat or action."""

    seat: int | None
    action: str | None
    dice: tuple[int, ...]
    events: tuple[Event, ...]


class SeatReplay:
    """A match as one seat saw it. Make one with `Replay.seen_by`.

    Each step after the first is a decision of that seat, with all that it saw before its next.
    It has no dice, and does not show who else was asked.
    """

    def __init__(self, entries: list[Table], seat: int) -> None:
        starts = [at for at, entry in enumerate(entries) if at == 0 or entry["seat"] == seat]
        runs = [entries[start:end] for start, end in pairwise([*starts, len(entries)])]
        self.steps: tuple[Step, ...] = tuple(
            Step(
                run[0]["seat"],
                run[0]["action"],
                (),
                tuple(event for entry in run for event in events_from(entry, seat)),
            )
            for run in runs
        )
        self._scenes = [text.seen_by(run[-1]["scene"], seat) for run in runs]

    def board(self, step: int = -1) -> str:
        """The table after a step, as text."""
        return text.draw(self._scenes[whole("step", step, -len(self.steps), len(self.steps) - 1)])


def load_replay(path: PathLike) -> Replay:
    """Opens a saved match. No rule is run, so it opens whatever has changed since."""
    return Replay(as_path(path, ReplayError))


def load_match(path: PathLike) -> Match:
    """Resumes a saved match, with the cards that it had and the dice that it would have rolled."""
    return load_replay(path).resume()


class Replay:
    """A saved match, finished or not. Make one with `lanista.load_replay`."""

    def __init__(self, path: Path) -> None:
        self._path = path
        with self._trusting():
            self._recording = header, entries, end = _replay_file.read(path)
            self.game: str = header["game"]
            self.seed: int = header["seed"]
            self.seats: tuple[str, ...] = tuple(header["seats"])
            self.agents: tuple[str, ...] = tuple(header["agents"])
            """Who sat in each seat, if that was recorded."""
            self.steps: tuple[Step, ...] = tuple(
                Step(it["seat"], it["action"], tuple(it["dice"]), tuple(events_from(it)))
                for it in entries
            )
            self.result: Result | None = end["result"] and result_from(end["result"])

    @contextmanager
    def _trusting(self) -> Iterator[None]:
        """A file with a good checksum has the right shape, unless another program wrote it."""
        try:
            yield
        except (LookupError, TypeError, ValueError, AttributeError, OverflowError) as cause:
            raise ReplayError(f"{self._path}: this replay is malformed ({cause!r})") from None

    def board(self, step: int = -1) -> str:
        """The table after a step, as text."""
        entries = self._recording.entries
        step = whole("step", step, -len(entries), len(entries) - 1)
        with self._trusting():
            return text.draw(entries[step]["scene"])

    def seen_by(self, seat: int) -> SeatReplay:
        """As much of the match as one seat may know."""
        seat = whole("seat", seat, 0, len(self.seats) - 1)
        with self._trusting():
            return SeatReplay(self._recording.entries, seat)

    def _game(self) -> Game:
        with self._trusting():
            return restore_game(self._recording.header, str(self._path))

    def resume(self) -> Match:
        game = self._game()
        try:
            with self._trusting():
                return resume(game, self._recording)
        except _engine.Faulty as error:
            raise ReplayError(f"{self._path}: cannot resume: {game._spec.explain(error)}") from None

    def verify(self) -> None:
        """Plays it again from the seed. Raises `ReplayMismatch` at the first difference."""
        game, (header, entries, end) = self._game(), self._recording
        with self._trusting():
            match = game.new_match(self.seed, number=header["match"])
            refusal = None
            for step in self.steps[1:]:
                try:
                    match.play(str(step.action))
                except IllegalAction as error:
                    refusal = error
                    break
            now = match._recording()
            for number, (old, new) in enumerate(zip_longest(entries, now.entries)):
                if old != new:
                    where = f"step {number}" + (f" (`{old['action']}`)" if number else "")
                    self._differ(game, where, _difference(old, new) if new else str(refusal))
            if recorded := _difference({key: end[key] for key in now.end}, now.end):
                self._differ(game, "the end", recorded)

    def _differ(self, game: Game, where: str, how: str) -> None:
        then, now = self._recording.header["rules_revision"], game._stored()["rules_revision"]
        note = (
            f"; it was made under rules revision {then}, and this is {now}" if then != now else ""
        )
        raise ReplayMismatch(f"{self._path}: differs at {where}: {how}{note}")

    def __repr__(self) -> str:
        return f"<Replay of {self.game}, {len(self.steps) - 1} decisions>"


def _difference(old: Table, new: Table) -> str:
    """Names the first value that differs; empty if none does."""

    def leaves(old: object, new: object, keys: str) -> Iterator[str]:
        if isinstance(old, dict) and isinstance(new, dict):
            for key in old | new:
                yield from leaves(old.get(key), new.get(key), f"{keys}.{key}")
        elif isinstance(old, list) and isinstance(new, list) and keys != ".dice":
            for at, pair in enumerate(zip_longest(old, new)):
                yield from leaves(*pair, f"{keys}.{at}")
        elif old != new:
            yield f"the replay has {keys[1:]} = {old!r}, and the rules give {new!r}"

    return next(leaves(old, new, ""), "")
