"""Results go to standard output, and everything else to standard error."""

import json
import os
import shutil
import sys
import textwrap
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import typer


def _harmless(text: str) -> str:
    """Users' text can reach any message, and must not steer the terminal."""
    return "".join(it if it.isprintable() or it == "\n" else " " for it in text)


def say(text: str = "") -> None:
    print(_harmless(text), flush=True)


def complain(text: str) -> None:
    print(_harmless(text), file=sys.stderr, flush=True)


def say_json(value: object) -> None:
    print(json.dumps(value, indent=2), flush=True)


def width() -> int:
    return max(min(shutil.get_terminal_size().columns, 100), 40)


def wrapped(text: str, indent: str, hanging: str = "") -> str:
    later = indent + hanging
    return textwrap.fill(
        text, width(), initial_indent=indent, subsequent_indent=later, break_on_hyphens=False
    )


def count(number: int, one: str, many: str = "") -> str:
    return f"{number:,} {one if number == 1 else many or one + 's'}"


def say_rows(rows: Sequence[Sequence[str]]) -> None:
    """A table, with its first column to the left and the others to the right."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for name, *cells in rows:
        padded = (cell.rjust(size) for cell, size in zip(cells, widths[1:], strict=True))
        say("   ".join([name.ljust(widths[0]), *padded]).rstrip())


def say_findings(findings: Sequence[str]) -> None:
    for finding in findings:
        say(wrapped(finding, "", "  "))


def say_numbered(captions: Sequence[str]) -> None:
    """In columns, of which a long caption takes several."""
    cells = [f"{number:>3}. {caption}" for number, caption in enumerate(captions, 1)]
    size, line = sorted(map(len, cells))[len(cells) * 3 // 4] + 1, ""
    for cell in cells:
        if line and len(line) + len(cell) > width():
            say(line.rstrip())
            line = ""
        line += cell.ljust((len(cell) // size + 1) * size)
    say(line.rstrip())


def say_page(lines: Sequence[str]) -> None:
    for line in lines:
        say(wrapped(line.strip(), line[: len(line) - len(line.lstrip())]))


def has_terminal() -> bool:
    """Whether there is one that can show a full screen."""
    is_dumb = os.environ.get("TERM") == "dumb"
    return not is_dumb and all(it and it.isatty() for it in (sys.stdin, sys.stdout, sys.stderr))


def read_line(prompt: str) -> str:
    """`exit` and the end of the input are `quit`."""
    try:
        line = input(_harmless(prompt))
    except EOFError:
        say()
        return "quit"
    if not sys.stdin.isatty():
        say(line)
    return "quit" if line.strip().lower() == "exit" else line.strip()


@contextmanager
def progress_bar(total: int | None, things: str) -> Iterator[Callable[[int], None] | None]:
    if not sys.stderr.isatty():
        yield None
        return
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn

    columns = BarColumn(), MofNCompleteColumn(), things, TimeRemainingColumn()
    console = Console(stderr=True)
    with Progress(*columns, console=console, transient=True, redirect_stdout=False) as bar:
        task = bar.add_task("", total=total)
        yield lambda done: bar.update(task, completed=done)


@contextmanager
def experiment(total: int | None, out: Path | None) -> Iterator[Callable[[int], None] | None]:
    """A progress bar. A stopped run gives no findings, since stopping at will would bias them."""
    try:
        with progress_bar(total, "matches") as progress:
            yield progress
    except KeyboardInterrupt:
        complain(
            "Stopped. "
            + (
                "The same command goes on from here."
                if out
                else "With --out, a run can go on later."
            )
        )
        raise typer.Exit(130) from None
