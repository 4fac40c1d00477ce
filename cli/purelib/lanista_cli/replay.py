from pathlib import Path
from typing import Annotated

import typer

import lanista
from lanista_cli import flags
from lanista_cli.output import complain, count, has_terminal, progress_bar, say, wrapped


def replay(
    file: Annotated[
        Path, typer.Argument(metavar="FILE", help="A saved match, or a folder from --out.")
    ],
    verify: Annotated[
        bool, typer.Option("--verify", help="Rerun the rules. Exits 1 at the first difference.")
    ] = False,
    analyse: Annotated[
        bool,
        typer.Option(
            "--analyse", help="Chart the chance to win, and find the costliest decisions."
        ),
    ] = False,
    html: Annotated[
        Path | None, typer.Option(metavar="OUT", help="Write one page that plays it in a browser.")
    ] = None,
    plain: flags.Plain = False,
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
        list[str] | None,
        typer.Option(metavar="A,B", help="The folder's agents, if any is a Python one."),
    ] = None,
) -> None:
    """Watch a saved match, review it, or check it against the rules."""
    flags.writable(html, ".html")
    if number is not None:
        path = file / f"match-{number:06}.jsonl"
        saved = lanista.play_again(file, number, path, flags.names(agents))
        complain(f"Wrote {path}.")
    elif any(file.glob("manifest.json")) or any(file.glob("*/manifest.json")):
        raise lanista.LanistaError(f"{file} holds a run of matches; say which with --match N")
    else:
        saved = lanista.load_replay(file)
    if seat is not None and seat not in saved.seats:
        raise lanista.LanistaError(f"--seat: the seats are {', '.join(saved.seats)}, not {seat}")
    reader = None if seat is None else saved.seats.index(seat)
    if has_terminal() and not (plain or verify or html):
        from lanista_cli.screens.app import run
        from lanista_cli.screens.replay import ReplayScreen

        run(lambda: ReplayScreen(saved, reader, analyses=analyse))
        return
    review = _reviewed(saved, reader) if analyse else None
    if html:
        saved.write_html(html, seat=reader, review=review)
        complain(f"Wrote {html}.")
    if plain or not (verify or html or analyse):
        _show(saved, seat)
    if review and (plain or not html):
        _report(saved, review)
    if verify:
        try:
            saved.verify()
        except lanista.ReplayMismatch as mismatch:
            complain(str(mismatch))
            raise typer.Exit(1) from None
        say(f"Verified: the rules give the same {count(len(saved.steps) - 1, 'decision')}.")


def _reviewed(saved: lanista.Replay, seat: int | None) -> lanista.Review:
    with progress_bar(len(saved.steps), "steps") as progress:
        return lanista.review(saved, seat, progress=progress)


def _report(saved: lanista.Replay, review: lanista.Review) -> None:
    from lanista_cli.table.words import verdict

    say(f"The chance that {saved.seats[review.seat]} wins, as each round ends:")
    ends = {saved.scene(at)["round"]: chance for at, chance in enumerate(review.chances)}
    for number, chance in ends.items():
        name = f"round {number}" if number else "set-up"
        say(f"  {name:<10}{chance:>5.0%} {'#' * round(40 * chance)}".rstrip())
    say("\nThe costliest decisions, apart from luck:")
    for line in verdict(review, saved.seats):
        say(wrapped(line, "  ", "  "))


def _show(saved: lanista.Replay, name: str | None) -> None:
    seen = saved if name is None else saved.seen_by(saved.seats.index(name))
    players = [f"{seat}: {agent}" for seat, agent in zip(saved.seats, saved.agents, strict=False)]
    # The seed would give every draw away.
    say(", ".join([saved.game, f"seen by {name}" if name else f"seed {saved.seed}", *players]))
    # The board is drawn when the next decision is another seat's, if it has changed.
    shown = ""
    for number, step in enumerate(seen.steps):
        if step.seat is not None:
            say(f"{number}. " * (not name) + f"{saved.seats[step.seat]}> {step.action}")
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
