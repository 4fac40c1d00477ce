"""A run of matches: in Rust threads where it can be, and else from Python."""

from __future__ import annotations

import json
import signal
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import TypeAlias

from lanista import _engine
from lanista._checks import cores
from lanista.agent import BuiltIn, Scripted, name_of
from lanista.errors import Interrupted
from lanista.lab.referee import Failure, Fixture, Referee, shared_generators_kept
from lanista.lab.results import Results
from lanista.lab.summary import Summary

MAX_MATCHES = 10**12
_CHUNK = 2**15
"""The most matches whose records are held at once."""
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
        self._fixture, self._results, self._on_rows = fixture, results, on_rows
        self._engine = fixture.new_run(keep_rows=bool(results or on_rows))
        self._began = time.perf_counter()

    def play(self, matches: int, jobs: int | None, progress: Progress | None) -> Summary:
        try:
            # A long chunk of a slow game must not leave the folder with no sign of the run.
            self._hand_over_rows()
            with ExitStack() as cleanup:
                play = self._player(matches, jobs, progress or (lambda done: None), cleanup)
                while (done := self._engine.matches) < matches:
                    try:
                        play(range(done, min(matches, done + _CHUNK)))
                    finally:
                        self._hand_over_rows()
        except KeyboardInterrupt:
            raise Interrupted(self._summary()) from None
        except Failure as failure:
            folder = self._fixture.replays or (self._results and self._results.folder)
            raise failure.report(folder or None) from failure.__cause__
        return self._summary()

    def _player(
        self, matches: int, jobs: int | None, progress: Progress, cleanup: ExitStack
    ) -> Callable[[range], None]:
        fixture = self._fixture
        names = [agent for agent in fixture.agents if isinstance(agent, str)]

        def in_rust(numbers: range) -> None:
            self._engine.play(names, len(numbers), min(jobs or cores(), len(numbers)), progress)
            progress(self._engine.matches)

        def count(results: Iterator[_engine._Finished]) -> None:
            for finished in results:
                self._engine.add(finished)
                progress(self._engine.matches)

        if len(names) == len(fixture.agents) and not fixture.replays:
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
            if self._on_rows:
                self._on_rows(rows)

    def _summary(self) -> Summary:
        game = self._fixture.game
        return Summary(
            game=game.id,
            agents=[name_of(agent) for agent in self._fixture.agents],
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
