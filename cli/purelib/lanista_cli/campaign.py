"""The campaign's commands. Its package is imported only when one of them runs."""

from __future__ import annotations

import re
import shlex
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

import lanista
from lanista_cli import flags
from lanista_cli.output import complain, count, has_terminal, progress_bar, say, say_json, say_rows

if TYPE_CHECKING:
    from lanista.campaign import Rate, Report

app = typer.Typer(
    help="The Arena Gauntlet, a solo or co-op campaign of Radiant Tactics.",
    no_args_is_help=True,
    rich_markup_mode=None,
)

Save = Annotated[
    str | None,
    typer.Argument(
        metavar="[SAVE]",
        help="A team's name, or a path. [default: the newest in the data folder]",
    ),
]
Agent = Annotated[str, typer.Option(help="Plays the battles that are left to an agent.")]
Others = list[str] | None


def _path(save: str) -> Path:
    """A path has a folder or a suffix in it. Anything else names a save in the data folder."""
    if (
        Path(save).name != save
        or save.endswith(".json")
        or (len(save) < 256 and Path(save).is_file())
    ):
        return Path(save)
    return _named(save)


def _named(team: str) -> Path:
    from lanista import campaign

    name = "-".join(re.findall(r"[^\W_]+", team.lower()))[:60]
    return campaign.folder() / f"{name or 'team'}.json"


def _saved(save: str | None) -> Path:
    from lanista import campaign

    saves = sorted(campaign.folder().glob("*.json"), key=lambda it: it.stat().st_mtime_ns)
    if save is None and not saves:
        raise lanista.LanistaError(
            "there is no campaign yet: start one with `lanista campaign new`"
        )
    path = saves[-1] if save is None else _path(save)
    if not path.exists() and path.parent == campaign.folder():
        names = ", ".join(it.stem for it in saves) or "none"
        raise lanista.LanistaError(
            f"there is no campaign `{save}`; those in {path.parent} are: {names}"
        )
    return path


@app.command()
def new(
    save: Annotated[
        str | None, typer.Argument(metavar="[SAVE]", help="The team's name, or a path to save at.")
    ] = None,
    name: Annotated[str | None, typer.Option(help="The team's name, if SAVE is a path.")] = None,
    players: Annotated[
        list[str] | None, typer.Option(metavar="A,B", help="Up to six, who share the team.")
    ] = None,
    seed: Annotated[int | None, typer.Option(help="For the dice. [default: random]")] = None,
    content: flags.Content = None,
    replace: flags.Replace = False,
    options: flags.Options = None,
) -> None:
    """Found a team, and save it."""
    from lanista import campaign

    if save is None:
        names = (f"Team {number}" for number in range(1, 10**6))
        save = name = name or next(it for it in names if not _named(it).exists())
    path = _named(save) if save == name else _path(save)
    if path.parent == campaign.folder():
        path.parent.mkdir(parents=True, exist_ok=True)
    name = name or (path.stem if path == Path(save) else save)
    people = flags.names(players) or [name]
    given = flags.pairs(options, "--option", "RULE=VALUE")
    campaign.new(
        path,
        name=name,
        players=people,
        seed=seed,
        content=content or (),
        replace=replace,
        options=given,
    ).close()
    say(f"{name} is saved in {path}.")
    say(
        f"Play with: lanista campaign play {shlex.quote(save if path == Path(save) else path.stem)}"
    )


@app.command()
def play(
    save: Save = None,
    agent: Agent = "greedy",
    policy: Annotated[
        str | None,
        typer.Option(help="Let sensible, random or FILE.py:FUNCTION play on to the end."),
    ] = None,
    guests: Annotated[
        Others,
        typer.Option(
            "--with", metavar="SAVE", help="Another team joins the next attempt. May be repeated."
        ),
    ] = None,
    others: Annotated[
        Others,
        typer.Option(
            "--meet", metavar="SAVE", help="Copy another team, for sidequests. May be repeated."
        ),
    ] = None,
    plain: flags.Plain = False,
) -> None:
    """Carry on where you stopped. Every decision is saved."""
    from lanista import campaign

    chosen = policy and campaign.make_policy(policy)
    with campaign.load(_saved(save), agent=agent) as team:
        for other in others or []:
            team.meet(_saved(other))
        for guest in guests or []:
            team.join(_saved(guest))
        if chosen:
            team.run(chosen)
            say(str(team))
            return
        if has_terminal() and not plain:
            from lanista_cli.screens.app import run
            from lanista_cli.screens.campaign import CampaignScreen

            run(lambda: CampaignScreen(team))
        else:
            from lanista_cli.campaign_play import Sitting

            Sitting(team).run()
        complain(f"Carry on with: lanista campaign play {shlex.quote(str(team.path))}")


@app.command()
def show(
    save: Save = None,
    as_json: flags.Json = False,
    html: Annotated[Path | None, typer.Option(metavar="OUT", help="Write a page to print.")] = None,
) -> None:
    """Show the record sheet."""
    from lanista import campaign

    team = campaign.look(_saved(save))
    if html:
        team.write_page(html)
        complain(f"Wrote {html}.")
    if as_json:
        say_json(team.record())
    elif not html:
        say(str(team))


@app.command()
def simulate(
    campaigns: Annotated[int, typer.Option("-n", "--campaigns", help="How many.")] = 20,
    policy: Annotated[str, typer.Option(help="sensible, random or FILE.py:FUNCTION.")] = "sensible",
    agent: Agent = "greedy",
    seed: Annotated[int, typer.Option(help="The same seed gives the same results.")] = 0,
    jobs: Annotated[int | None, typer.Option(help="Processes. [default: one a core]")] = None,
    content: flags.Content = None,
    replace: flags.Replace = False,
    options: flags.Options = None,
    as_json: flags.Json = False,
) -> None:
    """Play many campaigns by a policy, and report where they stall."""
    from lanista import campaign

    given = flags.pairs(options, "--option", "RULE=VALUE")
    with progress_bar(campaigns, "campaigns") as progress:
        report = campaign.simulate(
            policy,
            campaigns,
            seed,
            jobs,
            content=content or (),
            replace=replace,
            options=given,
            agent=agent,
            progress=progress,
        )
    if as_json:
        say_json(asdict(report))
    else:
        _report(report)


def _report(report: Report) -> None:
    from lanista.campaign import Rate

    def row(name: str, rate: Rate) -> list[str]:
        low, high = rate.interval
        figures = (
            [f"{rate.won / rate.tried:.1%}", f"{low:.1%} to {high:.1%}"] if rate.tried else ["", ""]
        )
        return [name, f"{rate.tried:,}", f"{rate.won:,}", *figures]

    say(f"gauntlet: {count(report.campaigns, 'campaign')} by {report.policy}, seed {report.seed}\n")
    rows = [
        ["", "Tried", "Won", "Rate", "95% interval"],
        row("Campaigns", Rate(report.campaigns, report.won)),
    ]
    for title, rates in (("By second species", report.species), ("Cup entries", report.cups)):
        rows += [[title, "", "", "", ""], *(row(f"  {name}", it) for name, it in rates.items())]
    say_rows(rows)
    say()
    stages = (
        [f"Tier {it.tier}", str(it.reached), str(it.stalled), f"{it.cycles:.1f}"]
        for it in report.tiers
    )
    say_rows([["", "Reached", "Stalled", "Mean time cycles"], *stages])
    say(f"\nAn average campaign has {report.battles / report.campaigns:,.0f} battles.")
    say(f"Digest {report.digest}")
    complain(f"Took {report.seconds:.1f} s.")
