"""Every error that a user can cause is a `LanistaError`."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from pathlib import Path

    from lanista.lab.summary import Summary


class LanistaError(Exception):
    """Bad input. The message names the place and the cause."""


class ContentError(LanistaError):
    """Faults in cards, a setup, options, a position or a case."""


class IllegalAction(LanistaError):
    """An action that the rules forbid. The match is unchanged."""

    def __init__(self, message: str, rule: str | None = None) -> None:
        super().__init__(message)
        self.rule = rule
        """The id of the rule that forbids it."""


class UnreadableAction(IllegalAction):
    """Text that is no action of this game at all. Its `rule` is `None`."""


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
