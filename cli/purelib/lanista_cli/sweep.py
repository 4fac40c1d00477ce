from __future__ import annotations

from pathlib import Path
from typing import Annotated

import typer

import lanista
from lanista_cli import flags, runs
from lanista_cli.output import complain, experiment, say, say_findings, say_json, say_rows, width


@runs.with_flags
def sweep(
    run: runs.Run,
    game: flags.GameId,
    number: Annotated[
        str, typer.Argument(metavar="CARD.FIELD[=LOW..HIGH[:STEP]]", help="Or an option's rule.")
    ],
    matches: Annotated[
        int, typer.Option("-n", "--matches", help="How many matches at each value.")
    ] = 1000,
    svg: Annotated[
        Path | None, typer.Option(metavar="OUT", help="Write the plot as a picture.")
    ] = None,
    agents: flags.Agents = None,
) -> None:
    """Plot a card's score over a range of one of its numbers."""
    loaded = run.load(game)
    name, values = flags.span(number)
    flags.drawable(svg, ".svg")
    with experiment(matches * len(values) if values else None, run.out) as progress:
        result = lanista.sweep(
            loaded,
            name,
            values,
            flags.names(agents, "greedy"),
            matches,
            progress=progress,
            **run.arguments,
        )
    if run.as_json:
        say_json(result.to_dict())
    else:
        _plot(result)
    if svg:
        result.write_svg(svg)
        complain(f"Wrote {svg}.")


def _plot(result: lanista.Sweep) -> None:
    scores, size = result.scores.rows(), max(width() - 40, 10)
    least, most = (
        min(result.even, *(it[2] for it in scores)),
        max(result.even, *(it[3] for it in scores)),
    )

    def column(score: float) -> int:
        return round((score - least) / (most - least) * (size - 1))

    rows = [
        [
            "Value",
            "Score",
            "95% interval",
            f"{least:.0f}%".ljust(size - 4) + f"{most:.0f}%".rjust(4),
        ]
    ]
    for value, score, low, high in scores:
        line = ["-" if column(low) <= at <= column(high) else " " for at in range(size)]
        line[column(result.even)] = "|"
        line[column(score)] = "o"
        label = f"{value}{' (now)' if value == result.now else ''}"
        rows.append([label, f"{score:.1f}%", f"{low:.1f} to {high:.1f}", "".join(line)])
    say_findings([f"{result.game}: the score of {result.subject}, by {result.number}"])
    say()
    say_rows(rows)
    nearest = min(scores, key=lambda it: abs(it[1] - result.even))
    is_met = min(it[2] for it in scores) <= result.even <= max(it[3] for it in scores)
    verdict = (
        f"The nearest to it is {nearest[0]}." if is_met else "No value in this range reaches it."
    )
    say(f"\nThe upright line is an even score. {verdict}")
    say_findings(result.warnings)
