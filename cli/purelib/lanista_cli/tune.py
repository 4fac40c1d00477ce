from __future__ import annotations

from pathlib import Path
from typing import Annotated

import typer

import lanista
from lanista_cli import flags, runs
from lanista_cli.output import complain, experiment, say, say_findings, say_json, say_rows


@runs.with_flags
def tune(
    run: runs.Run,
    game: flags.GameId,
    numbers: Annotated[
        list[str],
        typer.Argument(metavar="CARD.FIELD[=LOW..HIGH]...", help="The numbers to search."),
    ],
    matches: Annotated[
        int, typer.Option("-n", "--matches", help="How many matches for each card in a trial.")
    ] = 1000,
    target: Annotated[
        float | None, typer.Option(metavar="PERCENT", help="The score to aim at. [default: even]")
    ] = None,
    trials: Annotated[int, typer.Option(help="How many sets of values to try.")] = 30,
    margin: flags.Margin = 5,
    overlay: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Write the values as a new TOML file, for --content."),
    ] = None,
    agents: flags.Agents = None,
) -> None:
    """Search for the numbers that make cards fair."""
    loaded = run.load(game)
    spans = dict(map(flags.span, numbers))
    if any(it and it.step != 1 for it in spans.values()):
        raise lanista.LanistaError("tune tries any whole number in a range, so give no :STEP")
    if overlay and overlay.exists():
        raise lanista.LanistaError(f"{overlay} exists; give a new name for the overlay")
    if len(spans) < len(numbers):
        raise lanista.LanistaError("a number is given twice")
    flags.writable(overlay, ".toml")
    ranges = {name: (it[0], it[-1]) if it else None for name, it in spans.items()}
    with experiment(None, run.out) as progress:
        result = lanista.tune(
            loaded,
            ranges,
            flags.names(agents, "greedy"),
            matches,
            target=target,
            trials=trials,
            margin=margin,
            progress=progress,
            **run.arguments,
        )
    if run.as_json:
        say_json(result.to_dict())
    else:
        _report(result)
    if overlay:
        with overlay.open("x", encoding="utf-8") as file:
            file.write(result.overlay)
        complain(f"Wrote {overlay}. Use it with --content.")
    elif not run.as_json:
        say(f"\nAs content, which --overlay FILE would write:\n\n{result.overlay.rstrip()}")


def _report(result: lanista.Tuning) -> None:
    say(f"{result.game}: the best of {len(result.trials)} sets of values\n")
    values = (
        [key, "" if result.before[key] is None else str(result.before[key]), str(it)]
        for key, it in result.values.items()
    )
    say_rows([["Number", "Was", "Best"], *values])
    say()
    band = f"within {result.margin:g} points of {result.target:.4g}%"
    say_findings(
        [
            *(
                f"On fresh seeds, {who} scores {score:.1f}% ({low:.1f} to {high:.1f})."
                for who, score, low, high in result.scores.rows()
            ),
            f"Confirmed {band}."
            if result.confirmed
            else f"Not confirmed {band}. Try wider ranges, other numbers or more matches.",
            *result.warnings,
        ]
    )
