"""Where and how the runs of one experiment are played, and where they are kept."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from contextlib import ExitStack
from dataclasses import replace
from typing import Self

from lanista._checks import checked_jobs
from lanista._files import PathLike, as_path, fresh_folder, made_folder
from lanista.agent import Agent, resolve
from lanista.errors import AgentError, LanistaError
from lanista.game import Game
from lanista.lab.fixture import Fixture
from lanista.lab.results import Results
from lanista.lab.run import Progress, Run
from lanista.lab.summary import Summary


class Experiment(ExitStack):
    """Its arguments are those of `simulate`. Progress counts the matches of all its runs."""

    def __init__(
        self,
        jobs: int | None,
        out: PathLike | None,
        replays: PathLike | None,
        ray: str | None,
        progress: Progress | None,
    ) -> None:
        super().__init__()
        self._jobs, self._ray, self._progress, self._done = checked_jobs(jobs), ray, progress, 0
        self._out, self._replays = (None if it is None else as_path(it) for it in (out, replays))
        if ray is not None and replays is not None:
            raise LanistaError(
                "Ray's workers cannot write replays here; keep the results with `out`, "
                "from which any match can be played again"
            )

    def __enter__(self) -> Self:
        if self._ray is not None:
            from lanista.lab.cluster import connected

            self.enter_context(connected(str(self._ray), self._jobs))
        return self

    def run(
        self,
        fixture: Fixture,
        matches: int,
        place: str = "",
        on_rows: Callable[[str], object] | None = None,
    ) -> Summary:
        """`place` is the run's own folder inside those for results and replays."""
        # An agent that cannot play this game is refused before any folder is made.
        fixture.new_run()
        results = Results(self._out / place, fixture, matches) if self._out else None
        if self._replays:
            folder, resumes = self._replays / place, results and results.earlier
            folder = made_folder(folder) if resumes else fresh_folder(folder, "match-*.jsonl")
            fixture = replace(fixture, replays=folder)
        before, self._done = self._done, self._done + matches

        def progress(done: int) -> None:
            if self._progress:
                self._progress(before + done)

        return Run(fixture, results, on_rows).play(
            matches, self._jobs, self._ray is not None, progress
        )


def resolve_all(agents: object) -> tuple[str | Agent, ...]:
    if isinstance(agents, str) or not isinstance(agents, Iterable):
        agents = [agents]
    return tuple(resolve(agent) for agent in agents)


def lineup(game: Game, agents: object) -> tuple[str | Agent, ...]:
    given, teams, seats = resolve_all(agents), len(set(game.teams)), len(game.seats)
    if len(given) not in (1, teams, seats):
        counts = " or ".join(map(str, sorted({1, teams, seats})))
        raise AgentError(f"this setup of {game.id} takes {counts} agents, not {len(given)}")
    return given * teams if len(given) == 1 else given
