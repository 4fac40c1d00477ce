"""Playing many matches: in Rust on every core, or from Python for agents and replays."""

from __future__ import annotations

import json
import os
import signal
import time
import traceback
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from lanista import _engine
from lanista._checks import MAX_SEED, whole
from lanista._files import PathLike, fresh_folder
from lanista.agent import Agent, BuiltIn, name_of, resolve
from lanista.errors import AgentError, IllegalAction, Interrupted, LanistaError
from lanista.game import Game
from lanista.lab.results import Results
from lanista.lab.summary import Summary
from lanista.match import Match

MAX_MATCHES = 10**12
MAX_JOBS = 1024
_CHUNK = 2**15
"""The most matches whose records are held at once."""


def simulate(
    game: Game,
    agents: Sequence[str | Agent] = ("greedy",),
    matches: int = 1000,
    seed: int = 0,
    jobs: int | None = None,
    *,
    out: PathLike | None = None,
    replays: PathLike | None = None,
    progress: Callable[[int], object] | None = None,
) -> Summary:
    """Plays `matches` matches. The result depends on the seed, and never on `jobs`.

    Give an agent for each team or each seat, or one for all; they take turns in the seats.
    `jobs` is the number of threads, by default one a core. With a Python agent or `replays`,
    matches are played one at a time in the calling thread.

    `out` is a folder for a row per match, and `replays` one for a replay of each. `progress` is
    called now and then with the number of matches so far. Ctrl-C raises `Interrupted`.
    """
    if not isinstance(game, Game):
        raise LanistaError(f"game must be one from lanista.load(), not {game!r}")
    matches, seed = whole("matches", matches, 1, MAX_MATCHES), whole("seed", seed, 0, MAX_SEED)
    jobs = cores() if jobs is None else whole("jobs", jobs, 1, MAX_JOBS)
    run = _Run(game, _lineup(game, agents), seed, keep_rows=out is not None)
    run.replays = None if replays is None else fresh_folder(replays, "match-*.jsonl")
    results = None if out is None else Results(out, game)
    try:
        # A long chunk of a slow game must not leave the folder with no sign of the run.
        if results:
            results.add("", run.summary())
        while (left := matches - run.engine.matches) > 0:
            try:
                run.play(min(left, _CHUNK), jobs, progress or (lambda done: None))
            finally:
                if results:
                    with _ctrl_c_held_back():
                        results.add(run.engine.take_rows(), run.summary())
    except KeyboardInterrupt:
        raise Interrupted(run.summary()) from None
    return run.summary()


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


def cores() -> int:
    usable = getattr(os, "sched_getaffinity", None)
    return len(usable(0)) if usable else os.cpu_count() or 1


def _lineup(game: Game, agents: object) -> list[str | Agent]:
    if isinstance(agents, str) or not isinstance(agents, Iterable):
        agents = [agents]
    lineup = [resolve(agent) for agent in agents]
    teams, seats = len(set(game.teams)), len(game.seats)
    if len(lineup) not in (1, teams, seats):
        counts = " or ".join(map(str, sorted({1, teams, seats})))
        raise AgentError(f"this setup of {game.id} takes {counts} agents, not {len(lineup)}")
    return lineup * teams if len(lineup) == 1 else lineup


class _Run:
    def __init__(self, game: Game, agents: list[str | Agent], seed: int, keep_rows: bool) -> None:
        self.game, self.agents, self.seed = game, agents, seed
        self.engine = _engine.Run(game._engine, game._position, len(agents), seed, keep_rows)
        self.replays: Path | None = None
        self._began = time.perf_counter()

    def summary(self) -> Summary:
        return Summary(
            game=self.game.id,
            agents=[name_of(agent) for agent in self.agents],
            seats=list(self.game.seats),
            seed=self.seed,
            seconds=time.perf_counter() - self._began,
            **json.loads(self.engine.totals()),
        )

    def play(self, count: int, jobs: int, progress: Callable[[int], object]) -> None:
        names = [agent for agent in self.agents if isinstance(agent, str)]
        if len(names) == len(self.agents) and not self.replays:
            self.engine.play(names, count, min(jobs, count), progress)
            progress(self.engine.matches)
            return
        for _ in range(count):
            self._play_here(self.engine.matches)
            progress(self.engine.matches)

    def _play_here(self, number: int) -> None:
        match = self.game.new_match(self.seed, number=number)
        seated = [
            self.agents[self.engine.agent_in(number, it)] for it in range(len(self.game.seats))
        ]
        agents = [BuiltIn(it, self.seed, number) if isinstance(it, str) else it for it in seated]
        while (seat := match.seat) is not None:
            _ask(agents[seat], match, seat, f"in match {number} of seed {self.seed}")
        if self.replays:
            match.save(self.replays / f"match-{number:06}.jsonl", agents=list(map(name_of, seated)))
        self.engine.add(match._match)


def _ask(agent: Agent, match: Match, seat: int, where: str) -> None:
    try:
        action = agent(match.view(seat), match.legal_actions())
    except Exception as cause:
        last = traceback.extract_tb(cause.__traceback__)[-1]
        what = f"{type(cause).__name__}: {cause} ({last.filename}:{last.lineno})"
        raise AgentError(f"agent {name_of(agent)} failed {where}: {what}") from cause
    try:
        match.play(action)
    except IllegalAction as refusal:
        raise AgentError(f"agent {name_of(agent)} answered wrongly {where}: {refusal}") from refusal
