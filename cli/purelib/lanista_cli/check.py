from pathlib import Path
from typing import Annotated

import typer

import lanista
from lanista_cli.output import say


def check(
    cases: Annotated[list[Path], typer.Argument(metavar="CASE...", help="Files or folders.")],
    show: Annotated[bool, typer.Option("--show", help="Print every case's log.")] = False,
) -> None:
    """Run rule cases. Exits 1 if one does not hold."""
    results = [result for path in cases for result in lanista.check(path)]
    for result in results:
        if result.failure or show:
            say(f"{'FAILED' if result.failure else 'ok'} {result.place}: {result.name}")
            for event in result.log:
                say(f"    {event} [{event.rule}]")
        if result.failure:
            say(f"  {result.failure}")
    failed = sum(result.failure is not None for result in results)
    say(f"{len(results) - failed} passed, {failed} failed")
    if failed:
        raise typer.Exit(1)
