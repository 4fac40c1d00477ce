"""Did my change fix it: the same rosters and dice, before and after."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np
import polars as pl

from lanista._checks import MAX_SEED, whole
from lanista._files import PathLike
from lanista.agent import Agent
from lanista.errors import LanistaError
from lanista.game import Game, checked_game
from lanista.lab.deals import Deals, play_deals, whole_deals
from lanista.lab.estimates import Array, Estimate, Mean, Regression, stand_out
from lanista.lab.experiment import Experiment, lineup
from lanista.lab.fixture import Fixture
from lanista.lab.frames import Report, points
from lanista.lab.run import Progress
from lanista.lab.subjects import Subject, changed_cards
from lanista.lab.summary import Summary, Z, blind_spots

_MEASURES = {"first": 100, "rounds": 1, "drawn": 100, "capped": 100}
"""Each with its unit."""
_WORDS = {
    "first": "The score of going first",
    "rounds": "The length of a match",
    "drawn": "The rate of draws",
    "capped": "The rate of capped matches",
}
_MOVED = {
    "what": pl.String,
    "is_card": pl.Boolean,
    **dict.fromkeys(("difference", "low", "high"), pl.Float64),
    "moved": pl.Boolean,
}


@dataclass(frozen=True, kw_only=True, eq=False)
class Comparison(Report):
    """Differences are in percentage points, and scores in percent."""

    game: str
    findings: list[str]
    """In plain words."""
    changed: list[str]
    """The cards and options that differ."""
    subject: str
    """Whose score is measured."""
    difference: float
    low: float
    high: float
    before: Estimate
    after: Estimate
    margin: float
    verdict: str
    """`fair`, `strong` or `weak` if the interval of `after` is wholly within, above or below the
    margin round an even score. Else `unmeasured`."""
    more_matches: int | None
    """About how many more would settle an `unmeasured` one, if its score is as it seems."""
    others: pl.DataFrame
    """What else might have moved: `what`, `is_card`, `difference`, `low`, `high`, `moved`."""
    base_summary: Summary
    summary: Summary


class _Pairing:
    """Keeps a few numbers of each deal of the base, and sets the changed game's against them."""

    def __init__(self, subject: Subject, changed: Fixture) -> None:
        self._subject, self._kept = subject, list[Array]()
        self._recruits = [
            replace(it, group=None) if it.id in subject.cards else it for it in changed.recruits
        ]
        self._regression = Regression(self._recruits)
        self._changes = {name: Mean() for name in _MEASURES}
        self.before, self.after, self.difference = Mean(), Mean(), Mean()

    def _numbers(self, deals: Deals) -> Array:
        turns = len(deals.rows) // len(deals.scores)
        # Only ever compared within this process.
        rosters = [hash(str(row.get("rosters"))) % 2**52 for row in deals.rows[::turns]]
        measures = (getattr(deals, name) for name in _MEASURES)
        return np.column_stack([rosters, self._subject.scores(deals), *measures, deals.scores])

    def add_base(self, deals: Deals) -> None:
        self.before.add(self._subject.scores(deals))
        self._kept.append(self._numbers(deals))

    def add_changed(self, deals: Deals) -> None:
        self.after.add(self._subject.scores(deals))
        changes = self._numbers(deals) - self._kept.pop(0)
        for mean, column in zip(
            [self.difference, *self._changes.values()], changes.T[1:], strict=False
        ):
            mean.add(column)
        if self._recruits and (alike := changes[:, 0] == 0).any():
            self._regression.add(deals.rosters[alike], changes[alike, 2 + len(_MEASURES) :])

    def others(self) -> pl.DataFrame:
        """They are corrected together, since among so many some would move by chance."""
        measures = [self._changes[name].change(unit) for name, unit in _MEASURES.items()]
        found = [
            (name, False, it.value, (it.high - it.value) / Z)
            for name, it in zip(_MEASURES, measures, strict=True)
        ]
        for card, effect, error in zip(self._recruits, *self._regression.effects(), strict=True):
            if card.id not in self._subject.cards and np.isfinite(error):
                found.append((card.id, True, float(effect), float(error)))
        moved = stand_out(*(np.array([it[at] for it in found]) for at in (2, 3))).tolist()
        rows = [
            (what, is_card, it, it - Z * error, it + Z * error, has)
            for (what, is_card, it, error), has in zip(found, moved, strict=True)
        ]
        return pl.DataFrame(rows, _MOVED, orient="row")


def compare(
    base: Game,
    changed: Game,
    agents: Sequence[str | Agent] = ("greedy",),
    matches: int = 4000,
    seed: int = 0,
    jobs: int | None = None,
    *,
    margin: float = 5,
    out: PathLike | None = None,
    replays: PathLike | None = None,
    ray: str | None = None,
    progress: Progress | None = None,
) -> Comparison:
    """Plays `matches` matches of each game, on the same seeds and random rosters.

    One side fields a changed card, or one that brings it along, and the other does not. The other
    arguments are those of `simulate`; `out` and `replays` get the folders `base` and `changed`.
    """
    base, changed, margin = checked_game(base), checked_game(changed), points("margin", margin)
    if (base.id, base.teams, base._position is None) != (
        changed.id,
        changed.teams,
        changed._position is None,
    ):
        raise LanistaError(
            "both must be the same game with the same seats, and both or neither from a position"
        )
    matches, cards = whole_deals(base, matches), changed_cards(base, changed)
    after = Fixture(changed, lineup(base, agents), whole("seed", seed, 0, MAX_SEED))
    subject = Subject.of(after, cards)
    before, after = subject.staged(replace(after, game=base)), subject.staged(after)
    pairing = _Pairing(subject, after)
    with Experiment(jobs, out, replays, ray, progress) as experiment:
        base_summary = play_deals(experiment, before, matches, "base", pairing.add_base)
        summary = play_deals(experiment, after, matches, "changed", pairing.add_changed)
    difference, score = pairing.difference.change(100), pairing.after.percent()
    verdict, more = _verdict(score, 100 / after.teams, margin, matches)
    if verdict == "fair" and blind_spots(summary):
        verdict = "unmeasured"
    result = Comparison(
        game=base.id,
        findings=[],
        changed=cards
        + [it for it in base.cards if it not in changed.cards]
        + [key for key, it in changed.options.items() if base.options[key] != it]
        + ["setup"] * (base._spec.data["setup"] != changed._spec.data["setup"]),
        subject=subject.words(changed),
        difference=difference.value,
        low=max(difference.low, -100),
        high=min(difference.high, 100),
        before=pairing.before.percent(),
        after=score,
        margin=margin,
        verdict=verdict,
        more_matches=more,
        others=pairing.others(),
        base_summary=base_summary,
        summary=summary,
    )
    return replace(result, findings=list(_findings(result, changed, subject, before)))


def _verdict(score: Estimate, even: float, margin: float, matches: int) -> tuple[str, int | None]:
    if even - margin <= score.low and score.high <= even + margin:
        return "fair", None
    if score.low > even + margin or score.high < even - margin:
        return "strong" if score.value > even else "weak", None
    # A score on the very edge could take for ever, and one far off may be so by chance.
    room = max(min(abs(margin - abs(score.value - even)), margin), 1)
    more = max(matches * (((score.high - score.low) / 2 / room) ** 2 - 1), matches / 10, 10)
    step = 10 ** (int(math.log10(more)) - 1)
    return "unmeasured", math.ceil(more / step) * step


def _findings(result: Comparison, game: Game, subject: Subject, before: Fixture) -> Iterator[str]:
    changed = [*result.changed[:8], *(["others"] if result.changed[8:] else [])]
    yield f"Changed: {', '.join(changed) or 'nothing'}."
    if not result.changed:
        yield "The two games are the same, so more matches will tell nothing. Was the file saved?"
    if sum(it in game.cards for it in result.changed) > 1 and len(subject.cards) > 1:
        yield (
            "One score covers all these cards, so a strong one and a weak one can cancel out. "
            "Change one at a time, or run `balance`."
        )
    if not (subject.cards or subject.is_fixed) and any(it in game.cards for it in result.changed):
        yield "No random roster has the change to itself."
    if not subject.is_drawn_in(before):
        yield "The card is new to the rosters, so the score before is that of any roster."
    sure = "" if result.low > 0 or result.high < 0 else ", which may be chance"
    yield (
        f"The score of {result.subject} goes from {result.before.value:.1f}% to "
        f"{result.after.value:.1f}%: {result.difference:+.1f} points "
        f"({result.low:+.1f} to {result.high:+.1f}){sure}."
    )
    band = f"within {result.margin:g} points of even"
    if result.more_matches:
        how = (
            f"to tell whether that is {band} would take about {result.more_matches:,} more matches"
        )
    else:
        how = (
            band
            if result.verdict in ("fair", "unmeasured")
            else f"too {result.verdict} to be {band}"
        )
    yield f"Now {result.after.low:.1f}% to {result.after.high:.1f}%: {how}."
    yield from blind_spots(result.summary)
    moved = result.others.filter("moved")
    for what, is_card, difference, low, high, _ in moved.rows():
        name = f"Beside or against it, {game.cards[what].name}" if is_card else _WORDS[what]
        unit = "points" if is_card or _MEASURES[what] > 1 else "rounds"
        yield f"{name} moved by {difference:+.2f} {unit} ({low:+.2f} to {high:+.2f})."
    if moved.is_empty():
        yield "Nothing else is shown to have moved."
