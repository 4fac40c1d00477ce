"""Results go to standard output, and everything else to standard error."""

import json
import shutil
import sys
import textwrap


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


def wrapped(text: str, indent: str) -> str:
    return textwrap.fill(
        text, width(), initial_indent=indent, subsequent_indent=indent, break_on_hyphens=False
    )


def count(number: int, one: str, many: str = "") -> str:
    return f"{number:,} {one if number == 1 else many or one + 's'}"
