from dataclasses import asdict
from typing import Annotated

import typer

import lanista
from lanista_cli import flags
from lanista_cli.output import say, say_json, wrapped


def rules(
    game: flags.GameId,
    rule: Annotated[
        str | None,
        typer.Argument(metavar="[ID]", help="A rule's id, or the part before its dot."),
    ] = None,
    as_json: flags.Json = False,
) -> None:
    """Look up a game's rules, rulings and options."""
    found = lanista.rules(game, rule)
    if as_json:
        say_json([asdict(it) for it in found])
    else:
        show(found)


def show(found: list[lanista.Rule]) -> None:
    for rule in found:
        say(f"{rule.id} ({rule.source})\n{wrapped(rule.text, '    ')}")
