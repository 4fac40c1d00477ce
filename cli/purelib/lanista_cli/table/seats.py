"""Who sits where: people, agents, and the levels that stand for agents."""

import random
from collections.abc import Sequence
from functools import cache

import lanista

HUMAN = "human"
LEVELS = {"easy": "greedy", "normal": "greedy", "hard": "mcts:4000"}
_SLIP = 0.3
"""The share of its decisions in which `easy` overlooks its best action."""


def seated(game: lanista.Game, names: Sequence[str]) -> list[str]:
    """A name for each seat, from one for each seat or team, or one for all."""
    seats = len(game.seats)
    if not names:
        return [HUMAN] + ["greedy"] * (seats - 1)
    if len(names) == seats:
        return list(names)
    if len(names) in (1, len(set(game.teams))):
        return [names[team % len(names)] for team in game.teams]
    raise lanista.LanistaError(f"--agents: this match has {seats} seats, not {len(names)}")


def is_script(name: str) -> bool:
    return ".py" in name


@cache
def _script(name: str) -> lanista.Agent:
    return lanista.make_agent(name)


def check(name: str) -> None:
    if name == HUMAN or name in LEVELS:
        return
    try:
        _script(name) if is_script(name) else lanista.make_agent(name)
    except lanista.AgentError as error:
        others = "" if ":" in name else f" (a seat also takes {HUMAN}, {', '.join(LEVELS)})"
        raise lanista.AgentError(f"{error}{others}") from None


def choice(name: str, match: lanista.Match) -> str:
    """An agent's dice depend on the decision alone, so it plays alike after an undo or a resume."""
    seed = random.Random(f"{match.seed} {match.decisions}").getrandbits(32)
    view, actions = match.view(match.seat or 0), match.legal_actions()
    try:
        agent = (
            _script(name) if is_script(name) else lanista.make_agent(LEVELS.get(name, name), seed)
        )
        action = agent(view, actions)
        if name == "easy" and len(actions) > 1 and random.Random(seed).random() < _SLIP:
            action = agent(view, [it for it in actions if it != action])
        match.copy().play(action)
    except (Exception, SystemExit) as cause:
        why = f"{type(cause).__name__}: {cause}"
        raise lanista.AgentError(
            f"agent {name} failed in the match of seed {match.seed}: {why}"
        ) from cause
    return str(action)
