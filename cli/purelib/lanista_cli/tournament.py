import math
from dataclasses import asdict
from typing import Annotated

import typer

import lanista
from lanista_cli import flags, runs
from lanista_cli.output import complain, count, progress_bar, say, say_json, say_rows

_FIELD = "random,greedy,mcts:25"


@runs.with_flags
def tournament(
    run: runs.Run,
    game: flags.GameId,
    matches: Annotated[
        int, typer.Option("-n", "--matches", help="How many matches between each two agents.")
    ] = 100,
    agents: Annotated[
        list[str] | None,
        typer.Option(metavar="A,B,C", help=f"Two or more of {flags.AGENTS}. [default: {_FIELD}]"),
    ] = None,
) -> None:
    """Play every agent against every other, and rate them."""
    loaded = run.load(game)
    names = flags.names(agents, _FIELD)
    try:
        with progress_bar(
            math.comb(len(names), 2) * (matches + matches % 2), "matches"
        ) as progress:
            result = lanista.tournament(loaded, names, matches, progress=progress, **run.arguments)
    except lanista.Interrupted as interrupt:
        summary = interrupt.summary
        meeting = " against ".join(summary.agents)
        complain(f"Stopped after {count(summary.matches, 'match', 'matches')} of {meeting}.")
        raise typer.Exit(130) from None
    if run.as_json:
        say_json(asdict(result))
    else:
        _report(result)


def _report(result: lanista.Tournament) -> None:
    say(f"{result.game}: {result.matches:,} matches between each two agents, seed {result.seed}\n")
    ratings = (
        [it.agent, f"{it.rating:+z.0f}", f"{it.low:+z.0f} to {it.high:+z.0f}"]
        for it in result.ratings
    )
    say_rows([["Rating", "Elo", "95% interval"], *ratings])

    order = [result.agents.index(it.agent) for it in result.ratings]
    matrix = [["Score against", *(result.agents[column] for column in order)]]
    for row in order:
        scores = (result.matrix[row][column] for column in order)
        matrix.append([result.agents[row], *("-" if it is None else f"{it:.1%}" for it in scores)])
    say()
    say_rows(matrix)

    matchups = [["Matchup", "Won", "Lost", "Drawn", "Capped", "Score", "95% interval"]]
    for it in result.matchups:
        counts = (f"{times:,}" for times in (it.wins, it.losses, it.draws, it.capped))
        score = f"{it.score:.1%}", f"{it.low:.1%} to {it.high:.1%}"
        matchups.append([f"{it.agent} v {it.opponent}", *counts, *score])
    say()
    say_rows(matchups)
    say("\nA drawn or capped match is half a point to each.")
    complain(f"Took {result.seconds:.2f} s.")
