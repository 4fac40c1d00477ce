"""Playing many matches between the same agents."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from lanista._checks import MAX_SEED, checked_jobs, whole
from lanista._files import PathLike, fresh_folder
from lanista.agent import Agent, resolve
from lanista.errors import AgentError
from lanista.game import Game, checked_game
from lanista.lab.referee import Fixture
from lanista.lab.results import Results
from lanista.lab.run import MAX_MATCHES, Progress, Run
from lanista.lab.summary import Summary


def simulate(
    game: Game,
    agents: Sequence[str | Agent] = ("greedy",),
    matches: int = 1000,
    seed: int = 0,
    jobs: int | None = None,
    *,
    out: PathLike | None = None,
    replays: PathLike | None = None,
    progress: Progress | None = None,
) -> Summary:
    """Plays `matches` matches. The result depends on the seed, and never on `jobs`.

    Give an agent for each team or each seat, or one for all; they take turns in the seats.
    `jobs` is the number of threads, or of processes with a Python agent or `replays`. By default
    it is one a core, except that an agent given as a function stays in this process.

    `out` is a folder for a row per match, and `replays` one for a replay of each. `progress` is
    called now and then with the number of matches so far. Ctrl-C raises `Interrupted`.
    """
    game, jobs = checked_game(game), checked_jobs(jobs)
    matches, seed = whole("matches", matches, 1, MAX_MATCHES), whole("seed", seed, 0, MAX_SEED)
    lineup = _lineup(game, agents)
    folder = None if replays is None else fresh_folder(replays, "match-*.jsonl")
    results = None if out is None else Results(out, game)
    return Run(Fixture(game, lineup, seed, replays=folder), results).play(matches, jobs, progress)


def resolve_all(agents: object) -> tuple[str | Agent, ...]:
    if isinstance(agents, str) or not isinstance(agents, Iterable):
        agents = [agents]
    return tuple(resolve(agent) for agent in agents)


def _lineup(game: Game, agents: object) -> tuple[str | Agent, ...]:
    lineup, teams, seats = resolve_all(agents), len(set(game.teams)), len(game.seats)
    if len(lineup) not in (1, teams, seats):
        counts = " or ".join(map(str, sorted({1, teams, seats})))
        raise AgentError(f"this setup of {game.id} takes {counts} agents, not {len(lineup)}")
    return lineup * teams if len(lineup) == 1 else lineup
