from pathlib import Path
from typing import Annotated

import typer

import lanista
from lanista_cli import flags
from lanista_cli.output import complain, count, say


def replay(
    file: Annotated[
        Path, typer.Argument(metavar="FILE", help="A saved match, or a folder from --out.")
    ],
    verify: Annotated[
        bool, typer.Option("--verify", help="Rerun the rules. Exits 1 at the first difference.")
    ] = False,
    plain: Annotated[bool, typer.Option("--plain", help="Print it as lines of text.")] = False,
    seat: Annotated[
        str | None, typer.Option(metavar="NAME", help="Show only what this seat could know.")
    ] = None,
    number: Annotated[
        int | None,
        typer.Option(
            "--match", metavar="N", help="Play this match of the folder again, and save it there."
        ),
    ] = None,
    agents: Annotated[
        str | None, typer.Option(metavar="A,B", help="The folder's agents, if any is a Python one.")
    ] = None,
) -> None:
    """Show a saved match, or check it against the rules."""
    if number is not None:
        path = file / f"match-{number:06}.jsonl"
        saved = lanista.play_again(file, number, path, flags.names(agents) if agents else None)
        complain(f"Wrote {path}.")
    elif any(file.glob("manifest.json")) or any(file.glob("*/manifest.json")):
        raise lanista.LanistaError(f"{file} holds a run of matches; say which with --match N")
    else:
        saved = lanista.load_replay(file)
    if plain or not verify:
        _show(saved, seat)
    if verify:
        try:
            saved.verify()
        except lanista.ReplayMismatch as mismatch:
            complain(str(mismatch))
            raise typer.Exit(1) from None
        say(f"Verified: the rules give the same {count(len(saved.steps) - 1, 'decision')}.")


def _show(saved: lanista.Replay, name: str | None) -> None:
    if name is not None and name not in saved.seats:
        raise lanista.LanistaError(f"--seat: the seats are {', '.join(saved.seats)}, not {name}")
    seen = saved if name is None else saved.seen_by(saved.seats.index(name))
    players = [f"{seat}: {agent}" for seat, agent in zip(saved.seats, saved.agents, strict=False)]
    # The seed would give every draw away.
    say(", ".join([saved.game, f"seen by {name}" if name else f"seed {saved.seed}", *players]))
    # The board is drawn when the next decision is another seat's, if it has changed.
    shown = ""
    for number, step in enumerate(seen.steps):
        if step.seat is not None:
            say(f"{saved.seats[step.seat]}> {step.action}")
        for event in step.events:
            say(f"  {event}")
        is_last = number + 1 == len(seen.steps)
        if name or is_last or seen.steps[number + 1].seat != step.seat:
            board = seen.board(number)
            if board != shown:
                say(f"\n{board}\n")
            shown = board
    if saved.result is None:
        say("The match is not over. Carry on with: lanista play GAME --resume FILE")
