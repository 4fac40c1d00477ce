"""A match with its players, its file, and its way back."""

import shlex
import shutil
import tempfile
import threading
import time
from collections.abc import Callable, Sequence
from pathlib import Path

import platformdirs

import lanista
from lanista_cli.table import seats
from lanista_cli.table.rolling import Rolling


class Session:
    """Its match is replaced and never changed, so other threads may think about it or save it."""

    def __init__(
        self,
        match: lanista.Match,
        names: Sequence[str],
        file: Path | None = None,
        *,
        asks_dice: bool = False,
        earlier: lanista.Replay | None = None,
    ) -> None:
        """`earlier` is the replay that the match was taken up from."""
        for name in names:
            seats.check(name)
        self.match, self.names, self.file = match, list(names), file
        self.asks_dice, self._earlier = asks_dice, earlier
        self._before: list[lanista.Match] = []
        self._start, self._lock = match, threading.RLock()
        self._saved: tuple[object, ...] = ()

    @property
    def people(self) -> list[int]:
        return [seat for seat, name in enumerate(self.names) if name == seats.HUMAN]

    @property
    def players(self) -> str:
        return ", ".join(map(" is ".join, zip(self.match.game.seats, self.names, strict=True)))

    def opening(self) -> Rolling:
        """The rolls before the first decision."""

        def begin(rolled: list[int]) -> None:
            if self.asks_dice and not self._earlier:
                self.match = self.match.game.new_match(self.match.seed, dice=rolled)

        return Rolling(begin)

    def play(self, action: str) -> Rolling:
        """The action is played once the rolling needs no more dice, which may be at once."""
        before = self.match

        def attempt(rolled: list[int]) -> None:
            after = before.copy()
            after.play(action, dice=rolled if self.asks_dice else None)
            self._before.append(before)
            self.match = after

        return Rolling(attempt)

    def undo(self) -> None:
        """Goes back to the last decision that a person made."""
        for at in reversed(range(len(self._before))):
            if self._before[at].seat in self.people:
                self.match = self._before[at]
                del self._before[at:]
                return
        done = (self._before[0] if self._before else self.match).decisions
        steps = self._earlier.steps[: done + 1] if self._earlier else ()
        own = [at for at, step in enumerate(steps) if step.seat in self.people]
        if not (self._earlier and own):
            raise lanista.LanistaError("there is nothing to undo")
        self.match, self._before = self._earlier.resume(own[-1] - 1), []

    def seat(self, seat: str, name: str) -> None:
        if seat not in self.match.game.seats:
            raise lanista.LanistaError(f"the seats are {', '.join(self.match.game.seats)}")
        seats.check(name)
        self.names[self.match.game.seats.index(seat)] = name

    def is_secret_between(self, last: int | None, seat: int) -> bool:
        """Whether the person who has been looking must look away before `seat` is shown."""
        if last == seat or (last is None and len(self.people) < 2):
            return False
        has_hand = any(it.get("secret") for it in self.match.view(seat).scene()["panels"])
        return has_hand or (
            last is not None and self.match.log(last)[-1:] != self.match.log(seat)[-1:]
        )

    def save(self, file: Path | None = None) -> None:
        """In `file` from now on. With none at all, a person's match goes in the data folder."""
        with self._lock:
            match, names = self.match, tuple(self.names)
            if not (file := file or self.file):
                if not (self.people and match is not self._start and match.decisions):
                    return
                file = _new_file(match.game.id)
            if self._saved != (match, names, file):
                match.save(file, agents=names)
                self._saved, self.file = (match, names, file), file

    def autosave(self, warn: Callable[[str], object]) -> None:
        """A full disk does not stop the match. It is tried again at the next decision."""
        try:
            self.save()
        except (lanista.LanistaError, OSError) as error:
            warn(f"Not saved: {error}. Try `save FILE`.")

    def keep(self) -> Path:
        """Saves it even if nobody has asked, in a temporary folder if need be."""
        try:
            self.save(self.file or _new_file(self.match.game.id))
        except (lanista.LanistaError, OSError):
            self.save(Path(tempfile.mkdtemp(prefix="lanista-")) / "match.jsonl")
        assert self.file
        return self.file

    def close(self) -> str:
        """Saves it a last time, and says how to go on."""
        trouble = ""
        try:
            self.save()
        except (lanista.LanistaError, OSError) as error:
            trouble = f"warning: {error}\n"
            self.keep()
        if not self.file:
            return ""
        file = shlex.quote(str(self.file))
        if self.match.over:
            return f"{trouble}Saved. See how it went with: lanista replay {file} --analyse"
        dice = " --dice ask" * self.asks_dice
        command = f"lanista play {self.match.game.id} --resume {file}{dice}"
        return f"{trouble}Saved. Carry on with: {command}"


def set_aside(file: Path) -> Path | None:
    """Copies a person's match that is about to be replaced into the data folder."""
    try:
        replay = lanista.load_replay(file)
    except lanista.LanistaError:
        return None
    if seats.HUMAN not in replay.agents or len(replay.steps) == 1:
        return None
    return Path(shutil.copyfile(file, _new_file("replaced")))


def _new_file(name: str) -> Path:
    folder = platformdirs.user_data_path("lanista") / "matches"
    folder.mkdir(parents=True, exist_ok=True)
    stem, number = f"{name}-{time.strftime('%Y%m%d-%H%M%S')}", 1
    while True:
        path = folder / f"{stem}{f'-{number}' * (number > 1)}.jsonl"
        try:
            path.touch(exist_ok=False)
        except FileExistsError:
            number += 1
        else:
            return path
