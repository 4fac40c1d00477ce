"""The flags that commands share."""

import re
from importlib.util import find_spec
from pathlib import Path
from typing import Annotated

import typer

import lanista

AGENTS = "random, greedy, mcts, mcts:SIMULATIONS, printed or FILE.py:FUNCTION"

GameId = Annotated[str, typer.Argument(metavar="GAME", help="One of `lanista games`.")]
Json = Annotated[bool, typer.Option("--json", help="Print JSON.")]
Plain = Annotated[
    bool, typer.Option("--plain", help="Lines of text, as when there is no terminal.")
]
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
Agents = Annotated[
    list[str] | None,
    typer.Option(metavar="A,B", help=f"{AGENTS}. They take turns in the seats. [default: greedy]"),
]
Margin = Annotated[float, typer.Option(metavar="POINTS", help="How far from even is still fair.")]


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


def span(text: str) -> tuple[str, range | None]:
    """Reads `NAME`, `NAME=LOW..HIGH` and `NAME=LOW..HIGH:STEP`."""
    name, equals, values = (it.strip() for it in text.partition("="))
    found = re.fullmatch(r"(-?\d{1,6}) *\.\. *(-?\d{1,6})(?::([1-9]\d{0,5}))?", values)
    if equals and not (found and int(found[1]) <= int(found[2])):
        raise lanista.LanistaError(
            f"{text}: write it as CARD.FIELD=LOW..HIGH, such as {name}=8..16"
        )
    return name, found and range(int(found[1]), int(found[2]) + 1, int(found[3] or 1))


def writable(path: Path | None, suffix: str) -> None:
    """Refuses at once what would else fail, or overwrite another kind of file, after a long run."""
    if path and not path.absolute().parent.is_dir():
        raise lanista.LanistaError(f"cannot write {path}: there is no folder {path.parent}")
    if path and (path.is_dir() or not path.suffix.lower().startswith(suffix[:4])):
        raise lanista.LanistaError(f"cannot write {path}: give the name of a {suffix} file")


def drawable(path: Path | None, suffix: str) -> None:
    """For a file with a chart in it."""
    writable(path, suffix)
    if path and not all(map(find_spec, ("altair", "vl_convert"))):
        raise lanista.LanistaError(
            f'{path} needs the `lab` extra; run `pip install ".[lab]"` in lanista\'s folder'
        )


def names(given: list[str] | None, *default: str) -> list[str]:
    """From a flag that takes a list with commas, and may be repeated."""
    return [name.strip() for text in given or default for name in text.split(",")]
