from dataclasses import asdict
from typing import Annotated

import typer

import lanista
from lanista_cli import flags, runs
from lanista_cli.output import complain, count, progress_bar, say, say_json, say_rows


@runs.with_flags
def simulate(
    run: runs.Run,
    game: flags.GameId,
    matches: Annotated[int, typer.Option("-n", "--matches", help="How many matches.")] = 1000,
    agents: flags.Agents = None,
) -> None:
    """Play many matches between agents, and report who wins."""
    loaded = run.load(game)
    try:
        with progress_bar(matches, "matches") as progress:
            lineup = flags.names(agents, "greedy")
            summary = lanista.simulate(loaded, lineup, matches, progress=progress, **run.arguments)
    except lanista.Interrupted as interrupt:
        summary = interrupt.summary
        complain(f"Stopped after {summary.matches:,} of {count(matches, 'match', 'matches')}.")
    if run.as_json:
        say_json(asdict(summary))
    elif summary.matches:
        _report(summary)
    if summary.matches < matches:
        raise typer.Exit(130)


def _report(summary: lanista.Summary) -> None:
    def row(name: str, times: int) -> list[str]:
        low, high = summary.interval(times)
        return [name, f"{times:,}", f"{times / summary.matches:.1%}", f"{low:.1%} to {high:.1%}"]

    names = summary.agents
    if len(set(names)) < len(names):
        names = [f"{name} ({number})" for number, name in enumerate(names, 1)]
    sections = {
        "Wins by agent": zip(names, summary.wins, strict=True),
        "Wins by seat": [
            *zip(summary.seats, summary.seat_wins, strict=True),
            ("whoever went first", summary.first_wins),
        ],
        "No winner": [("drawn", summary.draws), ("capped", summary.capped)],
    }
    rows = [["", "Matches", "Rate", "95% interval"]]
    for title, entries in sections.items():
        rows += [[title, "", "", ""], *(row(f"  {name}", times) for name, times in entries)]

    matches = summary.matches
    say(f"{summary.game}: {count(matches, 'match', 'matches')}, seed {summary.seed}\n")
    say_rows(rows)
    say(
        f"\nAn average match has {summary.rounds / matches:.1f} rounds "
        f"and {summary.decisions / matches:.0f} decisions."
    )
    for card, times in summary.loops.items():
        say(f"The abilities of {card} looped, and capped {count(times, 'match', 'matches')}.")
    say(f"Digest {summary.digest}")
    rate = matches / summary.seconds
    complain(f"Took {summary.seconds:.2f} s: {rate:,.{2 if rate < 10 else 0}f} matches a second.")
