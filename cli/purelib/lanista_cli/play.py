import contextlib
import signal
import sys
from collections.abc import Sequence
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

import lanista
from lanista_cli import flags
from lanista_cli.output import complain, has_terminal


class Dice(StrEnum):
    SEEDED = "seeded"
    ASK = "ask"


def play(
    game: Annotated[
        str | None,
        typer.Argument(metavar="[GAME]", help="One of `lanista games`. --resume needs none."),
    ] = None,
    agents: Annotated[
        list[str] | None,
        typer.Option(
            metavar="A,B",
            help=f"One a seat: human, easy, normal, hard, {flags.AGENTS}. [default: human,greedy]",
        ),
    ] = None,
    seed: Annotated[int | None, typer.Option(help="For the dice. [default: random]")] = None,
    dice: Annotated[
        Dice, typer.Option(help="`ask` takes the rolls from a real table.")
    ] = Dice.SEEDED,
    save: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Keep the match here. [default: in the data folder]"),
    ] = None,
    resume: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Carry on with a saved match, in its file.")
    ] = None,
    step: Annotated[
        int | None,
        typer.Option("--at", metavar="STEP", help="With --resume: take over there, in a new file."),
    ] = None,
    plain: flags.Plain = False,
    content: flags.Content = None,
    replace: flags.Replace = False,
    setup: flags.Setup = None,
    options: flags.Options = None,
    changes: flags.Changes = None,
    position: flags.Position = None,
) -> None:
    """Play a match against an agent or a friend."""
    from lanista_cli.table import seats
    from lanista_cli.table.session import Session, set_aside

    names, saved = flags.names(agents), None
    if resume:
        if content or replace or setup or options or changes or position or seed is not None:
            raise lanista.LanistaError(
                "a resumed match keeps its own seed, cards, setup and options"
            )
        saved = lanista.load_replay(resume)
        if game not in (None, saved.game):
            raise lanista.LanistaError(f"{resume} is a match of {saved.game}, not {game}")
        match = saved.resume(-1 if step is None else step)
        names = names or _safe_to_reuse(saved.agents)
    elif step is not None:
        raise lanista.LanistaError("--at is a step of a saved match: give that with --resume FILE")
    elif game is None:
        raise lanista.LanistaError(f"say which game: {', '.join(lanista.games())}")
    else:
        loaded = flags.load(game, content, replace, setup, options, changes, position)
        match = loaded.new_match(seed)
    file = save or (resume if step is None else None)
    names = seats.seated(match.game, names)
    session = Session(match, names, file, asks_dice=dice == Dice.ASK, earlier=saved)
    is_carried_on = save and resume and step is None and save.resolve() == resume.resolve()
    if save and not is_carried_on and (copy := set_aside(save)):
        complain(f"{save} held another match, which is now in {copy}")
    session.save()
    if has_terminal() and not plain:
        from lanista_cli.screens.app import run
        from lanista_cli.screens.match import MatchScreen

        run(lambda: MatchScreen(session, welcomes=not resume))
        return
    from lanista_cli.play_lines import Lines

    for name in ("SIGHUP", "SIGTERM"):
        if number := getattr(signal, name, None):
            signal.signal(number, lambda number, _: sys.exit(128 + number))
    try:
        Lines(session).run()
    except lanista.AgentError:
        session.keep()
        raise
    finally:
        if farewell := session.close():
            with contextlib.suppress(OSError):
                complain(farewell)


def _safe_to_reuse(names: Sequence[str]) -> list[str]:
    """Opening a file never runs code that the file names."""
    from lanista_cli.table.seats import is_script

    if scripts := [name for name in names if is_script(name)]:
        raise lanista.LanistaError(f"this match was played by {scripts[0]}; say --agents again")
    return list(names)
