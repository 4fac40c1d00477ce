"""The flags that commands share."""

from pathlib import Path
from typing import Annotated

import typer

import lanista

AGENTS = "random, greedy, mcts, mcts:SIMULATIONS, printed or FILE.py:FUNCTION"

GameId = Annotated[str, typer.Argument(metavar="GAME", help="One of `lanista games`.")]
Json = Annotated[bool, typer.Option("--json", help="Print JSON.")]
Content = Annotated[
    list[Path] | None,
    typer.Option(metavar="PATH", help="Cards: .xlsx, .csv, .toml or a folder. May be repeated."),
]
Replace = Annotated[
    bool, typer.Option("--replace", help="Use the content in place of the starter pack.")
]
Setup = Annotated[
    str | None, typer.Option(metavar="NAME", help="A setup from `lanista games`, or a TOML file.")
]
Options = Annotated[
    list[str] | None,
    typer.Option("--option", metavar="RULE=VALUE", help="Set a rule's switch. May be repeated."),
]
Changes = Annotated[
    list[str] | None,
    typer.Option("--set", metavar="CARD.FIELD=VALUE", help="Change a card. May be repeated."),
]
Position = Annotated[
    Path | None, typer.Option("--from", metavar="POSITION", help="Start from a position file.")
]
Seed = Annotated[int, typer.Option(help="The same seed gives the same results.")]
Jobs = Annotated[int | None, typer.Option(help="Threads or processes. [default: one a core]")]
Out = Annotated[
    Path | None, typer.Option(metavar="DIR", help="Write a row for each match, as Parquet.")
]
Replays = Annotated[Path | None, typer.Option(metavar="DIR", help="Write a replay of each match.")]


def load(
    game: str,
    content: Content,
    replace: Replace,
    setup: Setup,
    options: Options,
    changes: Changes,
    position: Position,
) -> lanista.Game:
    return lanista.load(
        game,
        content=content or (),
        replace=replace,
        setup=setup,
        options=pairs(options, "--option", "RULE=VALUE"),
        changes=pairs(changes, "--set", "CARD.FIELD=VALUE"),
        position=position,
    )


def pairs(texts: list[str] | None, flag: str, form: str) -> dict[str, str]:
    found = {}
    for text in texts or []:
        key, equals, value = text.partition("=")
        if not equals:
            raise lanista.LanistaError(f"{flag} {text}: write it as {form}")
        found[key.strip()] = value
    return found


def names(agents: str) -> list[str]:
    return [name.strip() for name in agents.split(",")]
