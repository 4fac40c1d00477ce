import csv
import io
import shlex
import tempfile
import warnings
from collections.abc import Mapping
from dataclasses import asdict
from itertools import groupby
from pathlib import Path
from typing import Annotated

import typer

import lanista
from lanista_cli import flags
from lanista_cli.output import complain, count, say, say_json, wrapped

app = typer.Typer(help="Export, check and read cards.", no_args_is_help=True, rich_markup_mode=None)

CAMPAIGN = "gauntlet"
GameId = Annotated[
    str,
    typer.Argument(metavar="GAME", help=f"One of `lanista games`, or {CAMPAIGN} for its tables."),
]


@app.command()
def export(
    game: GameId,
    out: Annotated[Path, typer.Argument(help="A .xlsx file, a folder, or a .json schema.")],
    format: Annotated[
        str | None, typer.Option(help="xlsx, csv, toml or schema. [default: by OUT; toml]")
    ] = None,
    force: Annotated[bool, typer.Option("--force", help="Overwrite what is there.")] = False,
    content: flags.Content = None,
    replace: flags.Replace = False,
    setup: flags.Setup = None,
    changes: flags.Changes = None,
) -> None:
    """Write the cards to a workbook, or to a folder of CSV or TOML."""
    if game == CAMPAIGN:
        from lanista import campaign

        _refuse_for_the_campaign(setup, changes)
        files = campaign.export(
            out, format=format, content=content or (), replace=replace, overwrite=force
        )
    else:
        loaded = flags.load(game, content, replace, setup, None, changes, None)
        files = loaded.export(out, format=format, overwrite=force)
    say(f"Wrote {out}" + (f", with {count(len(files), 'file')}." if files != [out] else "."))
    if out.suffix.lower() != ".json":
        say(f"After editing, run: lanista content check {game} {shlex.quote(str(out))}")


@app.command()
def check(
    game: GameId,
    paths: Annotated[list[Path], typer.Argument(metavar="PATH...", help="Files or folders.")],
    replace: flags.Replace = False,
    setup: flags.Setup = None,
    options: flags.Options = None,
    position: flags.Position = None,
    as_json: flags.Json = False,
) -> None:
    """List every fault in some content. Exits 2 if there is one."""
    try:
        found = _checked(game, paths, replace, setup, options, position)
    except lanista.ContentError as error:
        if not error.faults:
            raise
        if as_json:
            say_json({"faults": [asdict(fault) for fault in error.faults]})
        else:
            say("\n".join(map(str, error.faults)))
        complain(f"error: {count(len(error.faults), 'fault')}")
        raise typer.Exit(2) from None
    if as_json:
        say_json({"faults": []})
    else:
        say(f"No faults.{found}")


def _checked(
    game: str,
    paths: list[Path],
    replace: bool,
    setup: flags.Setup,
    options: flags.Options,
    position: flags.Position,
) -> str:
    """What the content does to the starter pack, so that a sheet which was missed shows."""
    if game == CAMPAIGN:
        from lanista import campaign

        _refuse_for_the_campaign(setup, position)
        given = flags.pairs(options, "--option", "RULE=VALUE")
        campaign.new(content=paths, replace=replace, options=given)
        with warnings.catch_warnings(action="ignore"):
            own, usual = _table_rows(paths, replace), _table_rows([], False)
        return _changes(own, usual, "Every table is as in the starter pack.")
    cards = flags.load(game, paths, replace, setup, options, None, position).cards
    starter = lanista.load(game).cards
    found = _changes(_fields(cards), _fields(starter), "Every card is as in the starter pack.")
    if "\nChanged" in found and not replace:
        complain("A changed card keeps the starter's value in each field that you do not give.")
    return found


def _changes(own: Mapping[str, object], starter: Mapping[str, object], if_none: str) -> str:
    groups = {
        "New": [it for it in own if it not in starter],
        "Changed": [it for it in own if it in starter and own[it] != starter[it]],
        "Gone": [it for it in starter if it not in own],
    }
    lines = (
        f"\n{name} ({len(ids):,}): {', '.join(ids[:12])}{', ...' * (len(ids) > 12)}"
        for name, ids in groups.items()
        if ids
    )
    return "".join(lines) or f" {if_none}"


def _fields(cards: Mapping[str, lanista.Card]) -> dict[str, object]:
    """A cell has no line end after its last line."""
    return {
        card.id: [
            it.strip() if isinstance(it, str) else it
            for it in {**card.fields, "name": card.name}.values()
        ]
        for card in cards.values()
    }


def _table_rows(paths: list[Path], replace: bool) -> dict[str, object]:
    from lanista import campaign

    with tempfile.TemporaryDirectory() as folder:
        files = campaign.export(folder, format="csv", content=paths, replace=replace)
        rows = (row for it in files for row in csv.reader(io.StringIO(it.read_text("utf-8-sig"))))
        return {f"{table}.{key}": value for table, key, value in rows if key}


def _refuse_for_the_campaign(*given: object) -> None:
    if any(given):
        raise lanista.LanistaError("--setup, --set and --from are for a game, and not the campaign")


@app.command()
def show(
    game: flags.GameId,
    cards: Annotated[
        list[str] | None, typer.Argument(metavar="[CARD]...", help="Ids or names.")
    ] = None,
    content: flags.Content = None,
    replace: flags.Replace = False,
    setup: flags.Setup = None,
    changes: flags.Changes = None,
) -> None:
    """Print cards with their abilities in plain words, or list them all."""
    # The campaign's cards are those of its battles.
    game = "radiant-tactics" if game == CAMPAIGN else game
    loaded = flags.load(game, content, replace, setup, None, changes, None)
    for line in "\n\n".join(map(loaded.explain, cards or ())).splitlines():
        indent = line[: len(line) - len(line.lstrip())]
        say(wrapped(line.lstrip(), indent, "    "))
    if not cards:
        for kind, of_kind in groupby(loaded.cards.values(), lambda card: card.kind):
            say(f"{kind}\n{wrapped(', '.join(card.id for card in of_kind), '    ')}")
