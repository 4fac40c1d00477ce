"""The built-in policies, and those in users' files."""

from __future__ import annotations

from collections.abc import Sequence
from typing import cast

from lanista._checks import MAX_SEED, unknown, whole
from lanista.agent import resolve
from lanista.campaign.flow import Choice, draw
from lanista.campaign.sensible import sensible
from lanista.campaign.session import Decision, Policy
from lanista.errors import AgentError

NAMES = ("sensible", "random")


def make_policy(name: str, seed: int = 0) -> Policy:
    """`sensible`, `random`, or the function that `file.py:name` names.

    The built-in ones keep nothing between decisions, so either can take over a save at any point.
    """
    seed = whole("seed", seed, 0, MAX_SEED)

    def random(decision: Decision, choices: Sequence[Choice]) -> Choice:
        return choices[draw(seed, "policy", decision._play.state.decisions) % len(choices)]

    if name in NAMES:
        return sensible if name == "sensible" else random
    if isinstance(name, str) and ".py:" in name:
        return cast(Policy, resolve(name))
    raise AgentError(unknown("policy", name, [*NAMES, "FILE.py:FUNCTION"]))
