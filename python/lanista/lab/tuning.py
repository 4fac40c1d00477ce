"""What should the number be: the score over a range of one, and a search over several."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache

import polars as pl
import tomli_w

from lanista._checks import MAX_SEED, fresh_seed, unknown, whole
from lanista._extras import need
from lanista._files import PathLike
from lanista.agent import Agent
from lanista.content.spelling import fold
from lanista.errors import LanistaError
from lanista.game import Game, checked_game
from lanista.lab.deals import whole_deals
from lanista.lab.estimates import Estimate
from lanista.lab.experiment import Experiment, lineup
from lanista.lab.fixture import Fixture
from lanista.lab.frames import Report, points
from lanista.lab.run import Progress
from lanista.lab.subjects import Subject, with_changes

MAX_VALUES = 1000
MAX_TRIALS = 10_000
_MOST = 10**6


@dataclass(frozen=True)
class _Number:
    """A whole number on a card, or an option, which has no card."""

    card: str | None
    field: str
    now: int | None
    least: int
    most: int

    @property
    def key(self) -> str:
        return f"{self.card}.{self.field}" if self.card else self.field

    @classmethod
    def named(cls, game: Game, text: str) -> _Number:
        schemas = game._spec.pack.engine["schema"]
        if text in game.options:
            card, field, now = None, text, game.options[text]
            schema = schemas["options"]["properties"][text]
        else:
            name, dot, given = str(text).partition(".")
            if not dot:
                raise LanistaError(
                    f"`{text}`: name a number as CARD.FIELD, or an option by its rule"
                )
            found = game._card_named(name)
            card, fields = found.id, schemas["cards"][found.kind]["properties"]
            if not (field := next((it for it in fields if fold(it) == fold(given)), "")):
                raise LanistaError(f"{card}: {unknown('field', given, fields)}")
            if field in ("name", "notes"):
                raise LanistaError(f"{card}.{field} is no number")
            now, schema = found.fields[field], fields[field]
        value = int(now) if str(now).isdecimal() else None
        return cls(card, field, value, schema.get("minimum", 0), schema.get("maximum", _MOST))

    def around(self) -> range:
        """From half of what it is to half as much again, and at least 2 either way."""
        if self.now is None:
            raise LanistaError(f"{self.key} is not a whole number now, so give the range to try")
        reach = max(self.now // 2, 2)
        return range(max(self.now - reach, self.least), min(self.now + reach, self.most) + 1)


@dataclass(frozen=True, kw_only=True, eq=False)
class Sweep(Report):
    game: str
    number: str
    now: int | None
    """Its value in the game that was given."""
    subject: str
    """Whose score is measured."""
    even: float
    """The score of a fair side, in percent like the others."""
    scores: pl.DataFrame
    """`value`, `score`, `low`, `high`."""
    warnings: list[str]

    def write_svg(self, path: PathLike) -> None:
        """A plot. It needs the `lab` extra."""
        from lanista.lab.page import write_sweep

        write_sweep(self, path)


def sweep(
    game: Game,
    number: str,
    values: Iterable[int] | None = None,
    agents: Sequence[str | Agent] = ("greedy",),
    matches: int = 1000,
    seed: int = 0,
    jobs: int | None = None,
    *,
    out: PathLike | None = None,
    replays: PathLike | None = None,
    ray: str | None = None,
    progress: Progress | None = None,
) -> Sweep:
    """The score of a side that fields a card, at each value of `number`, such as `storm.health`.

    Every value has `matches` matches, on the same seeds and rosters. Left out, the values are
    up to 11 round the present one. The other arguments are those of `simulate`.
    """
    game, seed = checked_game(game), whole("seed", seed, 0, MAX_SEED)
    found, matches, players = (
        _Number.named(game, number),
        whole_deals(game, matches),
        lineup(game, agents),
    )
    if not isinstance(values, Iterable | None):
        raise LanistaError(f"values must be a list or a range, not {values!r}")
    if values is None:
        span = found.around()
        step = -(-len(span) // 10)
        values = [it for it in span if (it - (found.now or 0)) % step == 0]
    given = [
        whole("a value", it, -_MOST, _MOST)
        for it, _ in zip(values, range(MAX_VALUES + 1), strict=False)
    ]
    if not 1 <= len(given) <= MAX_VALUES:
        raise LanistaError(f"a sweep takes from 1 to {MAX_VALUES:,} values")
    warnings: dict[str, None] = {}
    games = {value: with_changes(game, {found.key: value}) for value in given}
    subject, rows = Subject.of(Fixture(game, players, seed), [found.card or ""]), []
    with Experiment(jobs, out, replays, ray, progress) as experiment:
        for value, changed in games.items():
            score, doubts = subject.measure(
                experiment, Fixture(changed, players, seed), matches, str(value)
            )
            warnings |= dict.fromkeys(doubts)
            rows.append((value, score.value, score.low, score.high))
    return Sweep(
        game=game.id,
        number=found.key,
        now=found.now,
        warnings=list(warnings),
        subject=subject.words(game),
        even=100 / len(set(game.teams)),
        scores=pl.DataFrame(rows, ["value", "score", "low", "high"], orient="row"),
    )


@dataclass(frozen=True, kw_only=True, eq=False)
class Tuning(Report):
    """Scores are in percent."""

    game: str
    target: float
    margin: float
    before: dict[str, int | None]
    values: dict[str, int]
    """The best that were found, as `changes` takes them."""
    scores: pl.DataFrame
    """With those values, on a fresh seed: `subject`, `score`, `low`, `high`."""
    confirmed: bool
    """Whether each of those intervals is within the margin of the target."""
    warnings: list[str]
    overlay: str
    """The values as a TOML file of content."""
    trials: pl.DataFrame
    """A column for each number, and the root mean square `miss` of the target."""


def tune(
    game: Game,
    numbers: Mapping[str, tuple[int, int] | None] | Iterable[str],
    agents: Sequence[str | Agent] = ("greedy",),
    matches: int = 1000,
    seed: int = 0,
    jobs: int | None = None,
    *,
    target: float | None = None,
    trials: int = 30,
    margin: float = 5,
    out: PathLike | None = None,
    replays: PathLike | None = None,
    ray: str | None = None,
    progress: Progress | None = None,
) -> Tuning:
    """Searches `numbers` for values at which a side that fields each card scores `target` percent.

    Each number is `CARD.FIELD`, with its least and greatest value, or else a range round the
    present one. The target is an even score if left out. A trial plays `matches` matches for
    each card, and the best is confirmed by four times as many on a fresh seed. It needs
    the `lab` extra.
    """
    game, seed, margin = (
        checked_game(game),
        whole("seed", seed, 0, MAX_SEED),
        points("margin", margin),
    )
    matches, players, trials = (
        whole_deals(game, matches),
        lineup(game, agents),
        whole("trials", trials, 1, MAX_TRIALS),
    )
    goal = 100 / len(set(game.teams)) if target is None else points("target", target)
    ranges = _ranges(game, numbers)
    need("lab", "optuna")
    import optuna

    fixture = Fixture(game, players, seed)
    subjects = list(dict.fromkeys(Subject.of(fixture, [it.card or ""]) for it in ranges))
    keys, tried = [it.key for it in ranges], list[tuple[float, ...]]()

    def scores(
        values: tuple[int, ...], seed: int, matches: int, place: str
    ) -> list[tuple[Estimate, list[str]]]:
        place = "_".join([place, *map(str, values)])
        changed = Fixture(with_changes(game, dict(zip(keys, values, strict=True))), players, seed)
        return [
            it.measure(experiment, changed, matches, f"{place}/{at}")
            for at, it in enumerate(subjects, 1)
        ]

    @cache
    def loss(values: tuple[int, ...]) -> float:
        found = scores(values, seed, matches, "trial")
        miss: float = (sum((it.value - goal) ** 2 for it, _ in found) / len(found)) ** 0.5
        tried.append((*values, miss))
        # Among values that do about as well, the nearest to the present ones are the best.
        moves = (
            abs(value - it.now) / len(span)
            for (it, span), value in zip(ranges.items(), values, strict=True)
            if it.now is not None
        )
        return miss + sum(moves)

    def objective(trial: optuna.Trial) -> float:
        return loss(
            tuple(trial.suggest_int(it.key, span[0], span[-1]) for it, span in ranges.items())
        )

    verbosity = optuna.logging.get_verbosity()
    with Experiment(jobs, out, replays, ray, progress) as experiment:
        experiment.callback(optuna.logging.set_verbosity, verbosity)
        optuna.logging.set_verbosity(optuna.logging.CRITICAL)
        study = optuna.create_study(sampler=optuna.samplers.TPESampler(seed=seed % 2**32))
        study.enqueue_trial({it.key: it.now for it, span in ranges.items() if it.now in span})
        study.optimize(objective, n_trials=trials)
        best = {key: int(study.best_params[key]) for key in keys}
        measured = scores(tuple(best.values()), fresh_seed(seed), 4 * matches, "confirmation")
    fresh = [score for score, _ in measured]
    warnings = list(dict.fromkeys(it for _, doubts in measured for it in doubts))
    overlay: dict[str, dict[str, dict[str, int]]] = {}
    for it in ranges:
        card = game.cards[it.card or ""]
        overlay.setdefault(card.kind, {}).setdefault(card.id, {})[it.field] = best[it.key]
    rows = [
        (subject.words(game), it.value, it.low, it.high)
        for subject, it in zip(subjects, fresh, strict=True)
    ]
    return Tuning(
        game=game.id,
        target=goal,
        margin=margin,
        before={it.key: it.now for it in ranges},
        values=best,
        scores=pl.DataFrame(rows, ["subject", "score", "low", "high"], orient="row"),
        warnings=warnings,
        confirmed=not warnings
        and all(goal - margin <= it.low and it.high <= goal + margin for it in fresh),
        overlay=tomli_w.dumps(overlay),
        trials=pl.DataFrame(tried, [*keys, "miss"], orient="row"),
    )


def _ranges(
    game: Game, numbers: Mapping[str, tuple[int, int] | None] | Iterable[str]
) -> dict[_Number, range]:
    given = (
        numbers
        if isinstance(numbers, Mapping)
        else dict.fromkeys([numbers] if isinstance(numbers, str) else numbers)
    )
    ranges = {}
    for text, bounds in given.items():
        number = _Number.named(game, text)
        if not number.card:
            raise LanistaError(f"{text} is an option, and only cards can be tuned; sweep it")
        if number in ranges:
            raise LanistaError(f"{number.key} is given twice")
        if bounds is None:
            ranges[number] = number.around()
        elif isinstance(bounds, tuple | list) and len(bounds) == 2:
            least = whole(f"the least {number.key}", bounds[0], -_MOST, _MOST)
            ranges[number] = range(
                least, whole(f"the greatest {number.key}", bounds[1], least, _MOST) + 1
            )
        else:
            raise LanistaError(f"{number.key} takes its least and greatest value, not {bounds!r}")
        # Values that a card cannot have are refused before any match is played.
        for value in (ranges[number][0], ranges[number][-1]):
            with_changes(game, {number.key: value})
    if not ranges:
        raise LanistaError("name a number to tune, as CARD.FIELD")
    return ranges
