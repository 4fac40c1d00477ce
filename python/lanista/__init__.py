"""A fast rules engine and playtesting lab for tabletop arena games.

>>> import lanista
>>> game = lanista.load("wizard-duel")
>>> lanista.simulate(game, ["greedy", "random"], matches=100, seed=1).matches
100

The names exported here and from `lanista.campaign` and `lanista.rl` are the public surface. Every
other module and name is private.
"""

from typing import TYPE_CHECKING as _TYPE_CHECKING

from lanista._engine import VERSION as _VERSION
from lanista._engine import Action
from lanista.agent import Agent, make_agent
from lanista.analysis import Analysis, RankedAction, analyse
from lanista.cases import CaseResult, check
from lanista.errors import (
    AgentError,
    ContentError,
    ContentWarning,
    DiceNeeded,
    Fault,
    IllegalAction,
    Interrupted,
    LanistaError,
    ReplayError,
    ReplayMismatch,
    SaveError,
    UnreadableAction,
)
from lanista.game import Game, games, load
from lanista.lab.simulation import play_again, simulate
from lanista.lab.summary import Summary
from lanista.lab.tournament import Matchup, Rating, Tournament, tournament
from lanista.match import Event, Match, Result
from lanista.reference import Rule, rules
from lanista.replay import Replay, SeatReplay, Step, load_match, load_replay
from lanista.reviewing import Mistake, Review, review
from lanista.view import View
from lanista.view_types import Card, Player, Terrain, Unit

__version__: str = _VERSION

__all__ = [
    "Action",
    "Agent",
    "AgentError",
    "Analysis",
    "Balance",
    "Card",
    "CaseResult",
    "Comparison",
    "ContentError",
    "ContentWarning",
    "DiceNeeded",
    "Estimate",
    "Event",
    "Fault",
    "Game",
    "IllegalAction",
    "Interrupted",
    "LanistaError",
    "Match",
    "Matchup",
    "Mistake",
    "Odds",
    "Player",
    "RankedAction",
    "Rating",
    "Replay",
    "ReplayError",
    "ReplayMismatch",
    "Result",
    "Review",
    "Rule",
    "SaveError",
    "SeatReplay",
    "Step",
    "Summary",
    "Sweep",
    "Terrain",
    "Tournament",
    "Tuning",
    "Unit",
    "UnreadableAction",
    "View",
    "analyse",
    "balance",
    "check",
    "compare",
    "games",
    "load",
    "load_match",
    "load_replay",
    "make_agent",
    "odds",
    "play_again",
    "review",
    "rules",
    "simulate",
    "sweep",
    "tournament",
    "tune",
]

_LAB = {
    "Balance": "balancing",
    "balance": "balancing",
    "Comparison": "comparison",
    "compare": "comparison",
    "Estimate": "estimates",
    "Odds": "chances",
    "odds": "chances",
    "Sweep": "tuning",
    "Tuning": "tuning",
    "sweep": "tuning",
    "tune": "tuning",
}

if _TYPE_CHECKING:
    from lanista import rl as rl
    from lanista.lab.balancing import Balance, balance
    from lanista.lab.chances import Odds, odds
    from lanista.lab.comparison import Comparison, compare
    from lanista.lab.estimates import Estimate
    from lanista.lab.tuning import Sweep, Tuning, sweep, tune
else:

    def __getattr__(name: str) -> object:
        """`lanista.rl` and the lab are imported on first use, since they need NumPy and Polars."""
        if name == "rl":
            return __import__("lanista.rl").rl
        if name in _LAB:
            return getattr(__import__(f"lanista.lab.{_LAB[name]}", fromlist=[name]), name)
        raise AttributeError(f"module 'lanista' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return [*globals(), *_LAB]
