"""How a match went: the chance to win at each step, and the decisions that cost the most."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from lanista._checks import MAX_SEED, MAX_SIMULATIONS, cores, whole
from lanista._engine import Action
from lanista.analysis import analyse
from lanista.errors import LanistaError
from lanista.render.text import rounded
from lanista.replay import Replay

if TYPE_CHECKING:
    from lanista.match import Match

_CHART_WORLDS = 40
_SUSPECTS, _MOST_MISTAKES, _LEAST_COST = 16, 5, 0.01


@dataclass(frozen=True)
class Mistake:
    step: int
    """Its place in `Replay.steps`."""
    round: int
    seat: int
    action: str
    better: Action
    cost: float
    """How much more chance to win, out of 1, the better action would have given."""

    def __str__(self) -> str:
        when = f"round {self.round}" if self.round else "set-up"
        unit = self.better.unit
        who = f", {unit}" if unit and unit not in str(self.better) else ""
        better = f"`{self.better}`" + f" ({self.better.note})" * bool(self.better.note)
        return rounded(
            f"{when}{who}: `{self.action}` cost {self.cost:.0%} in win chance; {better} was better"
        )


@dataclass(frozen=True)
class Review:
    seat: int
    chances: tuple[float, ...]
    """That the seat's team wins, by what it knew after each step."""
    mistakes: tuple[Mistake, ...]
    """Up to five that cost 0.01 or more, the costliest first."""


def review(
    replay: Replay,
    seat: int | None = None,
    simulations: int = 200,
    seed: int = 0,
    *,
    progress: Callable[[int], object] | None = None,
) -> Review:
    """Judges the decisions of `seat`, or else of the people who played, or else of every seat.

    A decision is judged by what its seat could know, and not by how the dice then fell. `progress`
    is told how many steps are done.
    """
    from concurrent.futures import ThreadPoolExecutor

    if not isinstance(replay, Replay):
        raise LanistaError(f"replay must be one from lanista.load_replay(), not {replay!r}")
    budget = whole("simulations", simulations, 1, MAX_SIMULATIONS)
    seed, seats = whole("seed", seed, 0, MAX_SEED), range(len(replay.seats))
    people = [at for at, agent in enumerate(replay.agents) if agent == "human"]
    judged = people or list(seats) if seat is None else [whole("seat", seat, 0, seats[-1])]
    matches = replay._matches(len(replay.steps) - 1)

    def look(at: int) -> tuple[float, Mistake | None]:
        match = matches[at]
        (chance,) = match.view(judged[0])._view.compare([], _CHART_WORLDS, seed)
        is_judged = at + 1 < len(matches) and match.seat in judged
        played = str(replay.steps[at + 1].action) if is_judged else None
        return chance, _suspect(match, played, budget, seed) if played else None

    def confirm(suspect: Mistake) -> Mistake:
        """The worst of many flatters itself, so it is tried again in other worlds."""
        view = matches[suspect.step - 1].view(suspect.seat)._view
        played, better = view.compare([suspect.action, str(suspect.better)], 2 * budget, seed ^ 1)
        return replace(suspect, cost=better - played)

    pool, chances, suspects = ThreadPoolExecutor(cores()), [], []
    try:
        for chance, suspect in pool.map(look, range(len(matches))):
            chances.append(chance)
            suspects += [suspect] if suspect else []
            if progress:
                progress(len(chances))
        confirmed = _costliest(list(pool.map(confirm, _costliest(suspects)[:_SUSPECTS])))
    finally:
        pool.shutdown(wait=False, cancel_futures=True)
    mistakes = [it for it in confirmed if it.cost >= _LEAST_COST][:_MOST_MISTAKES]
    return Review(judged[0], tuple(chances), tuple(mistakes))


def _costliest(mistakes: list[Mistake]) -> list[Mistake]:
    return sorted(mistakes, key=lambda it: -it.cost)


def _suspect(match: Match, played: str, budget: int, seed: int) -> Mistake | None:
    view = match.view(match.seat or 0)
    best = analyse(view, budget, seed).actions[0].action
    if str(best) == played:
        return None
    own, better = view._view.compare([played, str(best)], max(budget // 8, 1), seed ^ 2)
    return Mistake(match.decisions + 1, view.round, view.seat, played, best, better - own)
