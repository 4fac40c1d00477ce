"""Every error that a user can cause is a `LanistaError`."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from collections.abc import Iterable
    from pathlib import Path

    from lanista.lab.summary import Summary
    from lanista.match import Event


class LanistaError(Exception):
    """Bad input. The message names the place and the cause."""


@dataclass(frozen=True, kw_only=True)
class Fault:
    """One thing that is wrong with content, and where. `str` gives it as a message."""

    file: str
    """Its path, or the name of the argument that the value was given in."""
    sheet: str | None = None
    row: int | None = None
    column: str | None = None
    """Its letters, as a spreadsheet shows them."""
    line: int | None = None
    field: str = ""
    """Such as `spell.hurl.range`."""
    message: str = ""
    excerpt: str = ""
    """The text at fault, over a line of carets."""

    def __str__(self) -> str:
        parts = {"sheet": self.sheet, "row": self.row, "column": self.column}
        place = self.file + (f":{self.line}" if self.line else "")
        place += "".join(f", {name} {it}" for name, it in parts.items() if it)
        head = ": ".join(filter(None, (place, self.field, self.message)))
        lines = [head, *(f"    {it}" for it in self.excerpt.split("\n") if it)]
        # Users' text must not steer the terminal that this is printed on.
        return "\n".join("".join(it if it.isprintable() else " " for it in line) for line in lines)


class ContentError(LanistaError):
    """Faults in cards, a setup, options, a position or a case."""

    def __init__(self, message: str, faults: Iterable[Fault] = ()) -> None:
        super().__init__(message)
        self.faults = tuple(faults)
        """All that have a place. The message may show only the first fifty."""


class ContentWarning(UserWarning):
    """Content that was read, though perhaps not as it was meant."""


class IllegalAction(LanistaError):
    """An action that the rules forbid. The match is unchanged."""

    def __init__(self, message: str, rule: str | None = None) -> None:
        super().__init__(message)
        self.rule = rule
        """The id of the rule that forbids it."""


class UnreadableAction(IllegalAction):
    """Text that is no action of this game at all. Its `rule` is `None`."""


class DiceNeeded(LanistaError):
    """More dice must be rolled than were given. Nothing has changed: try again with them added."""

    sides: int
    count: int
    """How many like it come in a row. Others may follow, depending on what these show."""
    purpose: str
    """Such as `red-wizard's skill roll`."""
    faces: tuple[str, ...]
    """The name of each face from 1 on. Empty if they are plain numbers."""
    events: tuple[Event, ...]
    """What has happened up to this roll, as far as every seat may know."""


class AgentError(LanistaError):
    """An agent that cannot be found, that raises, or that answers illegally."""

    replay: Path | None = None
    """Where the match so far was saved, if the agent failed in one."""


class ReplayError(LanistaError):
    """A replay that cannot be read or resumed."""


class ReplayMismatch(ReplayError):
    """A replay that differs from what the rules give today."""


class SaveError(LanistaError):
    """A campaign's save that cannot be read or written. The file is left as it was."""


class Interrupted(KeyboardInterrupt):
    """Ctrl-C during `simulate`."""

    def __init__(self, summary: Summary) -> None:
        super().__init__(summary)
        self.summary = summary
        """The totals of the matches that were finished."""
