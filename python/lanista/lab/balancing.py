"""What is too strong: each card's effect on winning, from matches between random rosters."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

import polars as pl

from lanista._checks import MAX_SEED, fresh_seed, whole
from lanista._files import PathLike
from lanista.agent import Agent, name_of
from lanista.errors import LanistaError
from lanista.game import Game, checked_game
from lanista.lab.census import Census
from lanista.lab.deals import play_deals, whole_deals
from lanista.lab.estimates import Estimate
from lanista.lab.experiment import Experiment, lineup
from lanista.lab.fixture import Fixture
from lanista.lab.frames import Report, points
from lanista.lab.run import Progress
from lanista.lab.subjects import Subject
from lanista.lab.summary import Summary, blind_spots

MOST_CHECKED = 4
_MOST_NAMED = 8
_CHECKS = {
    "id": pl.String,
    "agent": pl.String,
    **dict.fromkeys(("edge", "low", "high"), pl.Float64),
    "changes_sign": pl.Boolean,
}


@dataclass(frozen=True, kw_only=True, eq=False)
class Balance(Report):
    """Effects are in percentage points, and scores and rates in percent."""

    game: str
    margin: float
    findings: list[str]
    """In plain words."""
    cards: pl.DataFrame
    """The strongest first: `id`, `name`, `group`, `effect`, `low`, `high`, `verdict`, the matches
    that it was `fielded` in, its `use_rate`, and those of its parts that went `unused`."""
    checks: pl.DataFrame
    """The outliers under the second agent: `id`, `agent`, `edge`, `low`, `high`, `changes_sign`."""
    matchups: pl.DataFrame
    """For the leading cards: `card`, `against`, `score`, `matches`."""
    lengths: pl.DataFrame
    """`rounds`, and the `matches` that lasted so long."""
    first: Estimate
    """The score of the side that had the first turn."""
    first_seat: Estimate
    summary: Summary
    _fixture: Fixture = field(repr=False)
    _examples: dict[tuple[str, bool], int] = field(repr=False)

    def write_html(self, path: PathLike) -> None:
        """One page that needs no network. It needs the `lab` extra."""
        from lanista.lab.page import write_page

        write_page(self, path)


def balance(
    game: Game,
    agents: Sequence[str | Agent] = ("greedy",),
    matches: int = 10_000,
    seed: int = 0,
    jobs: int | None = None,
    *,
    margin: float = 5,
    check_with: str | Agent | None = None,
    check_matches: int = 100,
    out: PathLike | None = None,
    replays: PathLike | None = None,
    ray: str | None = None,
    progress: Progress | None = None,
) -> Balance:
    """Plays random legal rosters, each from every seat on the same dice, and measures every card.

    A card is fair if its whole interval is within `margin` points of 0. With `check_with`, that
    agent plays `check_matches` on a fresh seed for each of the four worst cards. The other
    arguments are those of `simulate`.
    """
    game, margin = checked_game(game), points("margin", margin)
    matches, check_matches = (
        whole_deals(game, matches),
        whole_deals(game, check_matches, "check_matches"),
    )
    if game._position is not None:
        raise LanistaError(
            "a position has its cards in place, so no rosters can be drawn; use `compare` on it"
        )
    fixture = Fixture(game, lineup(game, agents), whole("seed", seed, 0, MAX_SEED), draw=())
    checker = check_with and Fixture(game, lineup(game, [check_with]), fresh_seed(fixture.seed))
    if checker:
        checker.new_run()
    census = Census(fixture)
    with Experiment(jobs, out, replays, ray, progress) as experiment:
        summary = play_deals(experiment, fixture, matches, "", census.add)
        cards = census.cards(margin, not blind_spots(summary))
        checks = list(_checks(experiment, checker, cards, check_matches)) if checker else []
    result = Balance(
        game=game.id,
        margin=margin,
        findings=[],
        cards=cards,
        checks=pl.DataFrame(checks, _CHECKS, orient="row"),
        matchups=census.matchups(),
        lengths=pl.DataFrame(sorted(census.lengths.items()), ["rounds", "matches"], orient="row"),
        first=census.first.percent(),
        first_seat=census.first_seat.percent(),
        summary=summary,
        _fixture=fixture,
        _examples=census.examples,
    )
    return replace(result, findings=[*_card_findings(result), *_match_findings(result)])


def _checks(
    experiment: Experiment, checker: Fixture, cards: pl.DataFrame, matches: int
) -> Iterator[tuple[object, ...]]:
    outliers = cards.filter(pl.col("verdict").is_in(["strong", "weak"]))
    worst = outliers.sort(pl.col("effect").abs(), descending=True, maintain_order=True).head(
        MOST_CHECKED
    )
    for card, effect in worst.select("id", "effect").iter_rows():
        score, _ = Subject((card,), False).measure(experiment, checker, matches, f"check-{card}")
        edge, low, high = (it - 100 / checker.teams for it in (score.value, score.low, score.high))
        yield card, name_of(checker.agents[0]), edge, low, high, edge * effect < 0


def _listed(names: Sequence[str]) -> str:
    more = [f"and {len(names) - _MOST_NAMED} more"] if len(names) > _MOST_NAMED else []
    return ", ".join([*names[:_MOST_NAMED], *more])


def _card_findings(result: Balance) -> Iterator[str]:
    cards, margin, names = result.cards, f"{result.margin:g} points", result._fixture.game.cards
    for verdict in ("strong", "weak"):
        found = cards.filter(verdict=verdict).sort("effect", descending=verdict == "strong")
        named = [
            f"{name} ({effect:+.1f})" for name, effect in found.select("name", "effect").rows()
        ]
        yield (
            f"Too {verdict}, in points of win chance: {_listed(named)}."
            if named
            else f"No card is shown to be too {verdict}."
        )
    fair = cards.filter(verdict="fair")
    yield f"Shown to be within {margin} of fair: {len(fair)} of {len(cards)} cards."
    unsettled = cards.filter(verdict="unmeasured").with_columns(
        reach=(pl.col("high") - pl.col("low")) / 2
    )
    if len(rare := unsettled.filter(pl.col("reach") == 100)):
        yield f"No verdict on {len(rare)}, which too few matches told apart from the others."
    if len(vague := unsettled.filter(pl.col("reach") < 100)):
        yield (
            f"No verdict on {len(vague)}, whose effects are known to about "
            f"{vague.select(pl.median('reach')).item():.1f} points either way; four times the "
            "matches would halve that. Among many cards, one interval that misses 0 may be chance."
        )
    if unused := sorted({names[it].name for parts in cards["unused"] for it in parts}):
        yield f"On offer but never used, perhaps by the agent's fault: {_listed(unused)}."
    for it in result.checks.iter_rows(named=True):
        is_clear = it["low"] > 0 or it["high"] < 0
        flip = f" That {'is' if is_clear else 'may be'} the other way round." * it["changes_sign"]
        yield (
            f"Under {it['agent']}, on fresh seeds, a side with {names[it['id']].name} is "
            f"{it['edge']:+.1f} points from even ({it['low']:+.1f} to {it['high']:+.1f}).{flip}"
        )


def _match_findings(result: Balance) -> Iterator[str]:
    summary, even = result.summary, 100 / result._fixture.teams
    for who, it in (
        ("Going first", result.first),
        (f"The {summary.seats[0]} seat", result.first_seat),
    ):
        verdict = (
            "an advantage" if it.low > even else "a handicap" if it.high < even else "no clear edge"
        )
        yield f"{who} scores {it.value:.1f}% ({it.low:.1f} to {it.high:.1f}): {verdict}."
    yield (
        f"A match lasts {summary.rounds / summary.matches:.1f} rounds on average; "
        f"{summary.draws / summary.matches:.1%} are drawn, "
        f"and {summary.capped / summary.matches:.1%} are capped by a limit."
    )
    yield from blind_spots(summary)
    for card, times in summary.loops.items():
        yield f"The abilities of {card} looped, and capped {times:,} of the matches."
