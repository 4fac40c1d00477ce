"""Playing many matches between the same agents, and one of them again."""

from __future__ import annotations

import json
import warnings
from collections.abc import Sequence

from lanista._checks import MAX_SEED, whole
from lanista._files import PathLike, as_path
from lanista.agent import Agent, built_in
from lanista.errors import AgentError, ContentWarning, LanistaError, ReplayMismatch
from lanista.game import Game, checked_game, restore_game
from lanista.lab.experiment import Experiment, lineup, resolve_all
from lanista.lab.fixture import Fixture
from lanista.lab.referee import Referee
from lanista.lab.results import Stored
from lanista.lab.run import MAX_MATCHES, Progress
from lanista.lab.summary import Summary
from lanista.replay import Replay, load_replay


def simulate(
    game: Game,
    agents: Sequence[str | Agent] = ("greedy",),
    matches: int = 1000,
    seed: int = 0,
    jobs: int | None = None,
    *,
    out: PathLike | None = None,
    replays: PathLike | None = None,
    ray: str | None = None,
    progress: Progress | None = None,
) -> Summary:
    """Plays `matches` matches. The result depends on the seed, and never on `jobs` or `ray`.

    Give an agent for each team or each seat, or one for all; they take turns in the seats.
    `jobs` is the number of threads, or of processes with a Python agent or `replays`. By default
    it is one a core, except that an agent given as a function stays in this process.

    `out` is a folder for a row per match. If it holds the start of this run, the run goes on from
    there. `replays` is one for a replay of each. `ray` is `local`, or the address of a cluster.
    `progress` is called now and then with the matches so far. Ctrl-C raises `Interrupted`.
    """
    game, matches = checked_game(game), whole("matches", matches, 1, MAX_MATCHES)
    fixture = Fixture(game, lineup(game, agents), whole("seed", seed, 0, MAX_SEED))
    _warn_if_benched(game)
    with Experiment(jobs, out, replays, ray, progress) as experiment:
        return experiment.run(fixture, matches)


def _warn_if_benched(game: Game) -> None:
    files = game._spec.pack.cards
    starter = {card for file in files for cards in file.data.values() for card in cards}
    new = [card for card in game._spec.kinds if card not in starter]
    if new and set(new).isdisjoint(game._facts["cards_in_use"]):
        why = f"this setup uses none of the new cards, such as `{new[0]}`"
        advice = "name them in it, or try `balance`, which draws rosters from every card"
        warnings.warn(f"{why}; {advice}", ContentWarning, stacklevel=3)


def play_again(
    results: PathLike, number: int, path: PathLike, agents: Sequence[str | Agent] | None = None
) -> Replay:
    """Plays match `number` of the run in the folder `results` again, and saves it at `path`.

    A folder never names code to run, so give all of the run's `agents` if any is a Python one.
    Raises `ReplayMismatch` if the match does not end as its row says.
    """
    stored = Stored(results)
    if not stored.summary.matches:
        raise LanistaError(f"{stored.folder} holds no match yet")
    number, names = whole("match", number, 0, stored.summary.matches - 1), stored.summary.agents
    with stored.trusting():
        game, draw = restore_game(stored.manifest, str(stored.folder)), stored.manifest.get("draw")
        try:
            given = resolve_all(agents) if agents else tuple(map(built_in, names))
        except AgentError:
            if agents:
                raise
            raise AgentError(
                f"this run had a Python agent, so give its agents ({', '.join(names)}) again, "
                "with a Python one as FILE.py:FUNCTION"
            ) from None
        if len(given) not in (1, len(names)):
            raise AgentError(f"this run had {len(names)} agents, not {len(given)}")
        given *= len(names) // len(given)
        paired, focus = stored.manifest.get("paired", False), None if draw is None else tuple(draw)
        referee = Referee(Fixture(game, given, stored.summary.seed, paired, draw=focus))
        then = json.loads("".join(stored.rows(number)))
    match, row = referee.played_alone(number)
    for key in ("ending", "winners", "rounds", "decisions"):
        if row[key] != then[key]:
            how = f"its row has {key} = {then[key]}, and these agents and rules give {row[key]}"
            raise ReplayMismatch(f"{stored.folder}: match {number} differs: {how}")
    match.save(as_path(path), agents=referee.names_in(row))
    return load_replay(path)
