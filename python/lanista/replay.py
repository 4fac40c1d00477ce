"""Opening, checking and resuming saved matches."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import pairwise, zip_longest
from pathlib import Path
from typing import TYPE_CHECKING, Any

from lanista import _engine, _replay_file
from lanista._checks import whole
from lanista._files import MISFITS, PathLike, as_path
from lanista.content.origin import Table
from lanista.errors import LanistaError, ReplayError, ReplayMismatch
from lanista.game import Game, restore_game
from lanista.match import Event, Match, Result, events_from, result_from, resume
from lanista.render import scenes, shapes, text

if TYPE_CHECKING:
    from lanista.reviewing import Review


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
        return text.draw(self._scenes[_place(step, self.steps)])

    def scene(self, step: int = -1) -> dict[str, Any]:
        """The table after a step, as `View.scene` gives it."""
        return scenes.for_drawing(self._scenes[_place(step, self.steps)])


def _place(step: int, steps: tuple[Step, ...]) -> int:
    return whole("step", step, -len(steps), len(steps) - 1) % len(steps)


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
            shapes.check([entry["scene"] for entry in entries])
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
        except MISFITS as cause:
            raise ReplayError(f"{self._path}: this replay is malformed ({cause!r})") from None

    def board(self, step: int = -1) -> str:
        """The table after a step, as text."""
        with self._trusting():
            return text.draw(self._recording.entries[_place(step, self.steps)]["scene"])

    def scene(self, step: int = -1) -> dict[str, Any]:
        """The table after a step, as `View.scene` gives it, with every seat's secrets."""
        with self._trusting():
            return scenes.for_drawing(self._recording.entries[_place(step, self.steps)]["scene"])

    def write_html(
        self, path: PathLike, *, seat: int | None = None, review: Review | None = None
    ) -> None:
        """Writes one page that plays the match. With `seat`, it holds only what that seat knew.

        It replaces another such page, but no other kind of file.
        """
        from lanista import replay_html

        with self._trusting():
            replay_html.write(self, as_path(path), seat, review)

    def seen_by(self, seat: int) -> SeatReplay:
        """As much of the match as one seat may know."""
        seat = whole("seat", seat, 0, len(self.seats) - 1)
        with self._trusting():
            return SeatReplay(self._recording.entries, seat)

    def _game(self) -> Game:
        with self._trusting():
            return restore_game(self._recording.header, str(self._path))

    def resume(self, step: int = -1) -> Match:
        """The match after a step, to play on from, with the dice that it would have rolled.

        Any step but the last is reached by playing it again, which can raise `ReplayMismatch`.
        """
        if (step := _place(step, self.steps)) + 1 < len(self.steps):
            return self._matches(step)[-1]
        game = self._game()
        try:
            with self._trusting():
                return resume(game, self._recording)
        except _engine.Faulty as error:
            raise ReplayError(f"{self._path}: cannot resume: {game._spec.explain(error)}") from None

    def verify(self) -> None:
        """Plays it again from the seed. Raises `ReplayMismatch` at the first difference."""
        match, end = self._matches(len(self.steps) - 1, has_scenes=True)[-1], self._recording.end
        with self._trusting():
            now = match._end()
            if recorded := _difference({key: end[key] for key in now}, now):
                self._differ(match.game, "the end", recorded)

    def _matches(self, last: int, has_scenes: bool = False) -> list[Match]:
        """The match after each step up to `last`, if the rules still give what was recorded."""
        game, (header, entries, _) = self._game(), self._recording
        with self._trusting():
            first = entries[0].get("by_hand")
            matches = [game.new_match(self.seed, number=header["match"], dice=first)]
            refusal = None
            for entry in entries[1 : last + 1]:
                try:
                    (match := matches[-1].copy()).play(entry["action"], dice=entry.get("by_hand"))
                except LanistaError as error:
                    refusal = str(error)
                    break
                matches.append(match)
            now = matches[-1]._entries(has_scenes)
            for number, old in enumerate(entries[: last + 1]):
                new = _as_recorded(now[number], old) if number < len(now) else None
                if how := _difference(old, new) if new else refusal:
                    where = f"step {number}" + (f" (`{old['action']}`)" if number else "")
                    self._differ(game, where, how)
        return matches

    def _differ(self, game: Game, where: str, how: str) -> None:
        then, now = self._recording.header["rules_revision"], game._stored()["rules_revision"]
        note = (
            f"; it was made under rules revision {then}, and this is {now}" if then != now else ""
        )
        raise ReplayMismatch(f"{self._path}: differs at {where}: {how}{note}")

    def _repr_svg_(self) -> str:
        from lanista.render import svg

        with self._trusting():
            return svg.picture(self.scene())

    def __repr__(self) -> str:
        return f"<Replay of {self.game}, {len(self.steps) - 1} decisions>"


def _as_recorded(new: Table, old: Table) -> Table:
    """An entry without the parts of its scene that the recording does not have."""
    scene = new.get("scene") or old["scene"]
    return new | {"scene": {key: scene.get(key) for key in old["scene"]}}


def _difference(old: Table, new: Table) -> str:
    """Names the first value that differs; empty if none does."""

    def leaves(old: object, new: object, keys: str) -> Iterator[str]:
        if old == new:
            return
        if isinstance(old, dict) and isinstance(new, dict):
            for key in old | new:
                yield from leaves(old.get(key), new.get(key), f"{keys}.{key}")
        elif isinstance(old, list) and isinstance(new, list) and keys != ".dice":
            for at, pair in enumerate(zip_longest(old, new)):
                yield from leaves(*pair, f"{keys}.{at}")
        else:
            yield f"the replay has {keys[1:]} = {old!r}, and the rules give {new!r}"

    return next(leaves(old, new, ""), "")
