"""Agents: the built-in ones by name, and Python functions."""

from __future__ import annotations

import importlib.util
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TypeAlias

from lanista import _engine
from lanista._checks import MAX_SEED, unknown, whole
from lanista._engine import Action
from lanista.errors import AgentError
from lanista.match import View

Agent: TypeAlias = Callable[[View, Sequence[Action]], Action | str]
"""Given its seat's view and the legal actions, returns one of them or its text."""


def make_agent(name: str, seed: int = 0) -> Agent:
    """A built-in agent such as `greedy`, or the function that `file.py:name` names."""
    found = resolve(name)
    return BuiltIn(found, whole("seed", seed, 0, MAX_SEED), 0) if isinstance(found, str) else found


class BuiltIn:
    """Chooses just as it does in match `number` of a run with this seed."""

    def __init__(self, name: str, seed: int, number: int) -> None:
        self.__name__ = name
        self._stream = seed, number
        self._seats: dict[int, _engine.Agent] = {}

    def __call__(self, view: View, actions: Sequence[Action]) -> Action:
        if view.seat not in self._seats:
            self._seats[view.seat] = _engine.Agent(self.__name__, *self._stream, view.seat)
        return self._seats[view.seat].choose(view._view)


def resolve(agent: object) -> str | Agent:
    """The name of a built-in agent, or a function."""
    if callable(agent):
        return agent
    if not isinstance(agent, str):
        raise AgentError(f"an agent is a name or a function, not {agent!r}")
    if agent in _engine.agent_names():
        return agent
    if agent == "human":
        raise AgentError("`human` can only take a seat in `lanista play`")
    path, colon, name = agent.rpartition(":")
    if colon and path.endswith(".py"):
        return _from_file(Path(path), name)
    raise AgentError(unknown("agent", agent, [*_engine.agent_names(), "FILE.py:FUNCTION"]))


def name_of(agent: str | Agent) -> str:
    return agent if isinstance(agent, str) else getattr(agent, "__name__", type(agent).__name__)


def _from_file(path: Path, name: str) -> Agent:
    spec = importlib.util.spec_from_file_location(f"lanista_agent_{path.stem}", path)
    if not (spec and spec.loader):
        raise AgentError(f"{path} is not a Python file")
    module = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
    try:
        spec.loader.exec_module(module)
    except Exception as cause:
        raise AgentError(f"cannot load {path}: {type(cause).__name__}: {cause}") from cause
    functions: dict[str, Agent] = {key: it for key, it in vars(module).items() if callable(it)}
    if name not in functions:
        raise AgentError(f"{path}: {unknown('function', name, functions)}")
    return functions[name]
