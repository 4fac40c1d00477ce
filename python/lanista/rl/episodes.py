"""What the environments that play one ordinary match at a time share."""

from __future__ import annotations

from collections.abc import Iterator

from lanista._checks import unknown, whole
from lanista.errors import IllegalAction, LanistaError
from lanista.game import Game
from lanista.match import Match

RENDER_MODES = ["ansi", "human"]
_MOST_SKIPPED = 100


def attempts() -> Iterator[int]:
    """Counts tries at an episode, since a match may end before it asks the learner anything."""
    yield from range(_MOST_SKIPPED)
    raise LanistaError(
        f"{_MOST_SKIPPED} matches in a row ended before the learner had anything to decide"
    )


def begun(match: Match | None) -> Match:
    if match is None:
        raise LanistaError("call reset() first")
    return match


def is_capped(match: Match) -> bool:
    return (result := match.result) is not None and result.ending == "capped"


def checked_team(game: Game, team: object) -> int | None:
    return None if team is None else whole("team", team, 0, max(game.teams))


def checked_id(action: object, count: int) -> int:
    try:
        return whole("an action", action, 0, count - 1)
    except LanistaError as refusal:
        raise IllegalAction(str(refusal)) from None
    except TypeError:  # An array has `__index__`, whatever it holds.
        raise IllegalAction(f"an action must be one whole number, not {action!r}") from None


def checked_render_mode(mode: str | None) -> str | None:
    if mode is not None and mode not in RENDER_MODES:
        raise LanistaError(unknown("render mode", mode, RENDER_MODES))
    return mode


def render(match: Match, seat: int, mode: str | None) -> str | None:
    """The board as `seat` sees it, returned or printed."""
    if mode == "human":
        print(match.view(seat))
    return str(match.view(seat)) if mode == "ansi" else None
