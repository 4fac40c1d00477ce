from __future__ import annotations

from pathlib import Path
from typing import Annotated

import typer

import lanista
from lanista_cli import flags
from lanista_cli.output import experiment, say, say_findings, say_json


def compare(
    game: flags.GameId,
    matches: Annotated[
        int, typer.Option("-n", "--matches", help="How many matches before, and after.")
    ] = 4000,
    base: Annotated[
        list[Path] | None,
        typer.Option(metavar="PATH", help="The cards before the change. May be repeated."),
    ] = None,
    margin: flags.Margin = 5,
    agents: flags.Agents = "greedy",
    seed: flags.Seed = 0,
    jobs: flags.Jobs = None,
    content: flags.Content = None,
    replace: flags.Replace = False,
    setup: flags.Setup = None,
    options: flags.Options = None,
    changes: flags.Changes = None,
    position: flags.Position = None,
    out: flags.Out = None,
    replays: flags.Replays = None,
    ray: flags.Ray = None,
    as_json: flags.Json = False,
) -> None:
    """Test a change against the game as it was.

    The change is --set and --option, and --content is in both games. With neither of those, or with
    --base, the content is part of the change.
    """
    changed = flags.load(game, content or base, replace, setup, options, changes, position)
    before = base or (content if changes or options else None)
    loaded = flags.load(game, before, replace and bool(before), setup, None, None, position)
    with experiment(2 * matches, out) as progress:
        result = lanista.compare(
            loaded,
            changed,
            flags.names(agents),
            matches,
            seed,
            jobs,
            margin=margin,
            out=out,
            replays=replays,
            ray=ray,
            progress=progress,
        )
    if as_json:
        return say_json(result.to_dict())
    say(f"{result.game}: {result.summary.matches:,} matches before and after, seed {seed}\n")
    return say_findings(result.findings)
