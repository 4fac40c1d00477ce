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
from lanista.lab.simulation import simulate
from lanista.lab.summary import Summary
from lanista.lab.tournament import Matchup, Rating, Tournament, tournament
from lanista.match import Event, Match, Result
from lanista.reference import Rule, rules
from lanista.replay import Replay, SeatReplay, Step, load_match, load_replay
from lanista.view import View
from lanista.view_types import Card, Player, Terrain, Unit

__version__: str = _VERSION

__all__ = [
    "Action",
    "Agent",
    "AgentError",
    "Analysis",
    "Card",
    "CaseResult",
    "ContentError",
    "ContentWarning",
    "Event",
    "Fault",
    "Game",
    "IllegalAction",
    "Interrupted",
    "LanistaError",
    "Match",
    "Matchup",
    "Player",
    "RankedAction",
    "Rating",
    "Replay",
    "ReplayError",
    "ReplayMismatch",
    "Result",
    "Rule",
    "SaveError",
    "SeatReplay",
    "Step",
    "Summary",
    "Terrain",
    "Tournament",
    "Unit",
    "UnreadableAction",
    "View",
    "analyse",
    "check",
    "games",
    "load",
    "load_match",
    "load_replay",
    "make_agent",
    "rules",
    "simulate",
    "tournament",
]

if _TYPE_CHECKING:
    from lanista import rl as rl
else:

    def __getattr__(name: str) -> object:
        """`lanista.rl` is imported on first use, since it needs NumPy."""
        if name == "rl":
            return __import__("lanista.rl").rl
        raise AttributeError(f"module 'lanista' has no attribute {name!r}")
