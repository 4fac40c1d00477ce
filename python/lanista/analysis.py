"""What a search makes of a view."""

from dataclasses import dataclass

from lanista._checks import MAX_SEED, MAX_SIMULATIONS, whole
from lanista._engine import Action
from lanista.view import View, checked_view


@dataclass(frozen=True)
class RankedAction:
    action: Action
    win_chance: float
    """If it is played."""
    simulations: int
    """Poor actions get few, and their chances are rough."""


@dataclass(frozen=True)
class Analysis:
    win_chance: float
    """An estimate from 0 to 1, for the seat's team. A match that nobody wins is shared alike."""
    actions: tuple[RankedAction, ...]
    """Every legal action, the best first. Empty unless the seat is to decide."""
    simulations: int


def analyse(view: View, simulations: int = 2000, seed: int = 0) -> Analysis:
    """Searches as `mcts` does, from the view alone. Each action gets at least one simulation."""
    budget = whole("simulations", simulations, 1, MAX_SIMULATIONS)
    seed = whole("seed", seed, 0, MAX_SEED)
    chance, spent, ranked = checked_view(view)._view.analyse(budget, seed)
    return Analysis(chance, tuple(RankedAction(*it) for it in ranked), spent)
