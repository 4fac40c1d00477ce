"""A run of matches: in Rust threads where it can be, and else from Python."""

from __future__ import annotations

import json
import signal
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import TypeAlias

from lanista._checks import cores
from lanista.agent import BuiltIn, Scripted, names_of
from lanista.errors import Interrupted, LanistaError
from lanista.lab.fixture import Fixture
from lanista.lab.referee import Failure, Referee, shared_generators_kept
from lanista.lab.results import Results
from lanista.lab.summary import Summary

MAX_MATCHES = 10**12
_CHUNK = 2**15
"""The most matches whose records are held at once."""
_SAVE_SECONDS = 10
"""About how much work a killed run has to do again."""
_WORTH_A_PROCESS = 10
"""The fewest matches for which one is started unasked."""

Progress: TypeAlias = Callable[[int], object]


class Run:
    def __init__(
        self,
        fixture: Fixture,
        results: Results | None = None,
        on_rows: Callable[[str], object] | None = None,
    ) -> None:
        """`results` and `on_rows` are given a line of JSON for each match, a chunk at a time."""
        self._fixture, self._results = fixture, results
        self._on_rows = on_rows or (lambda rows: None)
        self._engine = fixture.new_run(keep_rows=bool(results or on_rows))
        self._began = time.perf_counter()

    def play(self, matches: int, jobs: int | None, on_ray: bool, progress: Progress) -> Summary:
        try:
            with ExitStack() as cleanup:
                if self._results:
                    cleanup.enter_context(self._results.claimed())
                    self._resume(self._results)
                if self._engine.matches < matches:
                    play = self._player(matches, jobs, on_ray, progress, cleanup)
                    self._play_in_chunks(play, matches, jobs or cores())
        except KeyboardInterrupt:
            raise Interrupted(self._summary()) from None
        except Failure as failure:
            folder = self._fixture.replays or (self._results and self._results.folder)
            raise failure.report(folder or None) from failure.__cause__
        return self._summary()

    def _resume(self, results: Results) -> None:
        if not (earlier := results.earlier):
            # A long chunk of a slow game must not leave the folder with no sign of the run.
            return self._hand_over_rows()
        for rows in earlier.rows():
            try:
                self._engine.add(rows)
            except LanistaError as cause:
                raise LanistaError(f"{results.folder} is damaged: {cause}") from None
            self._engine.take_rows()
            self._on_rows(rows)
        self._began -= earlier.summary.seconds
        if self._summary().digest != earlier.summary.digest:
            raise LanistaError(f"{results.folder} is damaged: its rows do not give its digest")
        return None

    def _play_in_chunks(self, play: Callable[[range], None], matches: int, jobs: int) -> None:
        most = _CHUNK if self._fixture.draw is None else _CHUNK // 4
        # Rows are written between chunks, so a slow run needs small ones.
        size = least = min(8 * jobs, most) if self._results else most
        handed, handed_at = self._engine.matches, time.perf_counter()
        try:
            while (done := self._engine.matches) < matches:
                numbers = range(done, min(matches, done + size, handed + most))
                began = time.perf_counter()
                play(numbers)
                now = time.perf_counter()
                size = max(int(len(numbers) * min(_SAVE_SECONDS / (now - began + 1e-9), 16)), least)
                if numbers.stop == handed + most or now - handed_at > _SAVE_SECONDS / 2:
                    self._hand_over_rows()
                    handed, handed_at = numbers.stop, now
        finally:
            self._hand_over_rows()

    def _player(
        self, matches: int, jobs: int | None, on_ray: bool, progress: Progress, cleanup: ExitStack
    ) -> Callable[[range], None]:
        fixture = self._fixture

        def count(played: Iterator[str]) -> None:
            for rows in played:
                self._engine.add(rows)
                progress(self._engine.matches)

        if on_ray:
            from lanista.lab.cluster import Cluster

            cluster = Cluster(fixture)
            cleanup.callback(cluster.close)
            return lambda numbers: count(cluster.play(numbers))
        if names := fixture.names:

            def in_rust(numbers: range) -> None:
                threads = min(jobs or cores(), len(numbers))
                self._engine.play(names, numbers.start, len(numbers), threads, progress)
                progress(self._engine.matches)

            return in_rust
        # A function may count or learn as it plays, so it leaves this process only when asked to.
        if not jobs and all(isinstance(it, str | BuiltIn | Scripted) for it in fixture.agents):
            jobs = min(cores(), matches // _WORTH_A_PROCESS)
        if jobs and min(jobs, matches) > 1:
            from lanista.lab.processes import Processes

            processes = Processes(fixture, min(jobs, matches))
            cleanup.callback(processes.close)
            return lambda numbers: count(processes.play(numbers))
        cleanup.enter_context(shared_generators_kept())
        referee = Referee(fixture)
        return lambda numbers: count(map(referee.play, numbers))

    def _hand_over_rows(self) -> None:
        with _ctrl_c_held_back():
            rows = self._engine.take_rows()
            if self._results:
                self._results.add(rows, self._summary())
            self._on_rows(rows)

    def _summary(self) -> Summary:
        game = self._fixture.game
        return Summary(
            game=game.id,
            agents=names_of(self._fixture.agents),
            seats=list(game.seats),
            seed=self._fixture.seed,
            seconds=time.perf_counter() - self._began,
            **json.loads(self._engine.totals()),
        )


@contextmanager
def _ctrl_c_held_back() -> Iterator[None]:
    """Or rows would be lost, and Polars would raise a second interrupt of its own."""
    mask = getattr(signal, "pthread_sigmask", None)
    before = mask(signal.SIG_BLOCK, [signal.SIGINT]) if mask else ()
    try:
        yield
    finally:
        if mask:
            mask(signal.SIG_SETMASK, before)
