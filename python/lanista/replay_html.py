"""Gathers what the page of a replay shows."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

from lanista._files import write_page
from lanista.content.pack import pack
from lanista.errors import LanistaError
from lanista.reference import rules
from lanista.render import replay_page

if TYPE_CHECKING:
    from lanista.replay import Replay
    from lanista.reviewing import Review


def write(replay: Replay, path: Path, seat: int | None, review: Review | None) -> None:
    seen = replay if seat is None else replay.seen_by(seat)
    frames = [
        replay_page.Frame(
            seen.scene(at),
            "" if step.seat is None else f"{replay.seats[step.seat]}: {step.action}",
            [(event.text, event.rule) for event in step.events],
        )
        for at, step in enumerate(seen.steps)
    ]
    cited = {rule for frame in frames for _, rule in frame.events}
    players = [f"{name}: {agent}" for name, agent in zip(replay.seats, replay.agents, strict=False)]
    # The seed would give every draw away.
    about = [*players, f"seed {replay.seed}" if seat is None else f"as {replay.seats[seat]} saw it"]
    page = replay_page.page(
        pack(replay.game).title,
        "; ".join(about),
        frames,
        {rule.id: rule.text for rule in rules(replay.game) if rule.id in cited},
        _analysis(replay, seat, review) if review else None,
    )
    write_page(path, page, replay_page.MARK, "the page of a replay")


def _analysis(replay: Replay, seat: int | None, review: Review) -> replay_page.Analysis:
    if len(review.chances) != len(replay.steps) or seat not in (None, review.seat):
        raise LanistaError("this review is of another replay, or for another seat")
    steps = enumerate(replay.steps)
    ends = [at - 1 for at, step in steps if at and seat in (None, step.seat)] + [-1]
    return replay_page.Analysis(
        f"The chance that {replay.seats[review.seat]} wins",
        [review.chances[at] for at in ends],
        [
            (ends.index(it.step - 1), f"{replay.seats[it.seat]}, {it}")
            for it in review.mistakes
            if seat in (None, it.seat)
        ],
    )
