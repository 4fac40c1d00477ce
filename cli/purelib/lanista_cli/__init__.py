"""The `lanista` command. It uses only the public API of the library."""

import os
import sys
import warnings
from typing import Annotated

import typer

import lanista
from lanista_cli import (
    balance,
    campaign,
    check,
    compare,
    content,
    games,
    odds,
    play,
    replay,
    rules,
    simulate,
    sweep,
    tournament,
    tune,
)
from lanista_cli.output import complain

app = typer.Typer(
    help="A fast rules engine and playtesting lab for tabletop arena games.",
    epilog="Try: lanista simulate GAME, with a GAME from: lanista games",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)
for command in (
    games.games,
    simulate.simulate,
    tournament.tournament,
    balance.balance,
    compare.compare,
    sweep.sweep,
    tune.tune,
    odds.odds,
    play.play,
    replay.replay,
    rules.rules,
    check.check,
):
    app.command()(command)
app.add_typer(content.app, name="content")
app.add_typer(campaign.app, name="campaign")


def _show_version(wanted: bool) -> None:
    if wanted:
        print(f"lanista {lanista.__version__}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Show the version.")
    ] = False,
) -> None:
    pass


def main() -> None:
    """Exits 2 for bad input and 3 for a fault of ours. LANISTA_DEBUG=1 shows tracebacks."""
    for stream in (sys.stdin, sys.stdout):
        if reconfigure := getattr(stream, "reconfigure", None):
            reconfigure(errors="replace")
    warnings.showwarning = lambda message, *_, **__: complain(f"warning: {message}")
    try:
        app(prog_name="lanista")
    except Exception as error:
        if os.environ.get("LANISTA_DEBUG"):
            raise
        if isinstance(error, lanista.LanistaError | OSError):
            complain(f"error: {error}")
            sys.exit(2)
        complain(f"error: a bug in lanista: {error!r}. Set LANISTA_DEBUG=1 to see where.")
        sys.exit(3)
