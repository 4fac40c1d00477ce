from __future__ import annotations

from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

import lanista
from lanista_cli import flags, runs
from lanista_cli.output import experiment, say, say_findings, say_json


@runs.with_flags
def compare(
    run: runs.Run,
    game: flags.GameId,
    matches: Annotated[
        int, typer.Option("-n", "--matches", help="How many matches before, and after.")
    ] = 4000,
    base: Annotated[
        list[Path] | None,
        typer.Option(metavar="PATH", help="The cards before the change. May be repeated."),
    ] = None,
    margin: flags.Margin = 5,
    agents: flags.Agents = None,
) -> None:
    """Test a change against the game as it was.

    The change is --set and --option, and --content is in both games. With neither of those, or with
    --base, the content is part of the change.
    """
    changed = replace(run, content=run.content or base).load(game)
    before = base or (run.content if run.changes or run.options else None)
    is_alone = run.replace and bool(before)
    loaded = flags.load(game, before, is_alone, run.setup, None, None, run.position)
    with experiment(2 * matches, run.out) as progress:
        result = lanista.compare(
            loaded,
            changed,
            flags.names(agents, "greedy"),
            matches,
            margin=margin,
            progress=progress,
            **run.arguments,
        )
    if run.as_json:
        return say_json(result.to_dict())
    say(f"{result.game}: {result.summary.matches:,} matches before and after, seed {run.seed}\n")
    return say_findings(result.findings)
