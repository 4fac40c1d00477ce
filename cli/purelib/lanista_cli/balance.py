from __future__ import annotations

from pathlib import Path
from typing import Annotated

import typer

import lanista
from lanista_cli import flags, runs
from lanista_cli.output import complain, experiment, say, say_findings, say_json, say_rows, width


@runs.with_flags
def balance(
    run: runs.Run,
    game: flags.GameId,
    matches: Annotated[int, typer.Option("-n", "--matches", help="How many matches.")] = 10_000,
    html: Annotated[
        Path | None, typer.Option(metavar="OUT", help="Write the report as one page.")
    ] = None,
    margin: flags.Margin = 5,
    check_with: Annotated[
        str | None, typer.Option(metavar="AGENT", help="Try the worst cards again with this agent.")
    ] = None,
    check_matches: Annotated[
        int, typer.Option(metavar="N", help="How many matches for each of those.")
    ] = 100,
    agents: flags.Agents = None,
) -> None:
    """Find the cards that are too strong or too weak."""
    loaded = run.load(game)
    flags.drawable(html, ".html")
    with experiment(None if check_with else matches, run.out) as progress:
        result = lanista.balance(
            loaded,
            flags.names(agents, "greedy"),
            matches,
            margin=margin,
            check_with=check_with,
            check_matches=check_matches,
            progress=progress,
            **run.arguments,
        )
    if run.as_json:
        say_json(result.to_dict())
    else:
        _report(result)
    if html:
        result.write_html(html)
        complain(f"Wrote {html}.")


def _report(result: lanista.Balance) -> None:
    summary = result.summary
    agents = " and ".join(dict.fromkeys(summary.agents))
    say(
        f"{result.game}: {summary.matches:,} matches of random rosters "
        f"under {agents}, seed {summary.seed}\n"
    )
    rows = [["Card", "Effect", "95% interval", "Verdict", "Matches", "Used"]]
    for it in result.cards.iter_rows(named=True):
        used = "" if it["use_rate"] is None else f"{it['use_rate']:.0f}%"
        interval = f"{it['low']:+z.1f} to {it['high']:+z.1f}"
        rows.append(
            [it["id"], f"{it['effect']:+z.1f}", interval, it["verdict"], f"{it['fielded']:,}", used]
        )
    say_rows(rows)

    scores = {(card, against): f"{score:.0f}" for card, against, score, _ in result.matchups.rows()}
    leaders = [it for it in result.cards["id"] if it in result.matchups["card"]]
    matrix = [["Score against", *map(str, range(1, len(leaders) + 1))]]
    for at, card in enumerate(leaders, 1):
        matrix.append([f"{at:>2} {card}", *(scores.get((card, it), "-") for it in leaders)])
    if leaders and max(len(row[0]) for row in matrix) + 6 * len(leaders) <= width():
        say()
        say_rows(matrix)

    say()
    say_rows(
        [["Ended by", "Matches"], *([rule, f"{it:,}"] for rule, it in summary.endings.items())]
    )
    say()
    say_findings(result.findings)
    say(f"Digest {summary.digest}")
