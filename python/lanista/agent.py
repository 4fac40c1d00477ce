"""Agents: the built-in ones by name, and Python functions."""

from __future__ import annotations

import importlib.util
import re
import sys
from collections.abc import Callable, Sequence
from contextvars import ContextVar
from pathlib import Path
from typing import Any, TypeAlias

from lanista import _engine
from lanista._checks import MAX_SEED, MAX_SIMULATIONS, unknown, whole
from lanista._engine import Action
from lanista.errors import AgentError
from lanista.view import View

Agent: TypeAlias = Callable[[View, Sequence[Action]], Action | str]
"""Given its seat's view and the legal actions, returns one of them or its text."""


def make_agent(name: str, seed: int = 0) -> Agent:
    """A built-in agent such as `greedy` or `mcts:1000`, or the function that `file.py:name` names.

    A built-in one picks among the actions that it is given, which may be fewer than the legal ones.
    In a run of matches its random choices come from the match, and not from those played before.
    """
    found = resolve(name)
    return BuiltIn(found, whole("seed", seed, 0, MAX_SEED), 0) if isinstance(found, str) else found


class Streams:
    """The built-in agents of one match, each with its random generator."""

    def __init__(self, seed: int, number: int) -> None:
        self._seed, self._number = seed, number
        self._agents: dict[tuple[str, int, int], _engine.Agent] = {}

    def agent(self, name: str, salt: int, seat: int) -> _engine.Agent:
        if (name, salt, seat) not in self._agents:
            made = _engine.Agent(name, self._seed ^ salt, self._number, seat)
            self._agents[name, salt, seat] = made
        return self._agents[name, salt, seat]


STREAMS: ContextVar[Streams | None] = ContextVar("streams", default=None)
"""In a run of matches, those of the seat that is being asked."""


class BuiltIn:
    """Outside a run, it chooses just as it does in match `number` of a run with this seed."""

    def __init__(self, name: str, seed: int, number: int) -> None:
        self.__name__, self._seed, self._number = name, seed, number
        self._own = Streams(0, number)

    def __call__(self, view: View, actions: Sequence[Action]) -> Action:
        if not isinstance(view, View):
            raise AgentError(f"{self.__name__} takes a view and the legal actions, not {view!r}")
        agent = (STREAMS.get() or self._own).agent(self.__name__, self._seed, view.seat)
        return agent.choose(view._view, actions)

    def __reduce__(self) -> tuple[Any, ...]:
        return BuiltIn, (self.__name__, self._seed, self._number)


class Scripted:
    """A function in a file. Another process loads the file for itself."""

    def __init__(self, path: Path, name: str) -> None:
        self.__name__, self._path = name, path.absolute()
        self._function = _from_file(path, name)

    def __call__(self, view: View, actions: Sequence[Action]) -> Action | str:
        return self._function(view, actions)

    def __reduce__(self) -> tuple[Any, ...]:
        return Scripted, (self._path, self.__name__)


def resolve(agent: object) -> str | Agent:
    """The name of a built-in agent, or a function."""
    if callable(agent):
        return agent
    if not isinstance(agent, str):
        raise AgentError(f"an agent is a name or a function, not {agent!r}")
    if agent == "human":
        raise AgentError("`human` can only take a seat in `lanista play`")
    path, colon, name = agent.rpartition(":")
    if colon and path.endswith(".py"):
        return Scripted(Path(path), name)
    if agent.endswith(".py"):
        raise AgentError(f"say which function of {agent} is the agent, as {agent}:FUNCTION")
    return built_in(agent, "FILE.py:FUNCTION")


def built_in(name: str, *others: str) -> str:
    """`name`, if the engine has such an agent. `others` are what else could have been meant."""
    if isinstance(name, str) and name.startswith("mcts:"):
        if re.fullmatch("mcts:[0-9]{1,9}", name) and 1 <= int(name[5:]) <= MAX_SIMULATIONS:
            return name
        raise AgentError(f"`{name}`: write mcts:SIMULATIONS, from 1 to {MAX_SIMULATIONS}")
    if name not in _engine.agent_names():
        raise AgentError(unknown("agent", name, [*_engine.agent_names(), *others]))
    return name


def name_of(agent: str | Agent) -> str:
    return agent if isinstance(agent, str) else getattr(agent, "__name__", type(agent).__name__)


def names_of(agents: Sequence[str | Agent]) -> list[str]:
    """Functions of one name from several files are told apart by their files."""
    scripts = [it for it in agents if isinstance(it, Scripted)]
    return [
        f"{it._path.name}:{it.__name__}"
        if isinstance(it, Scripted)
        and any(other.__name__ == it.__name__ and other._path != it._path for other in scripts)
        else name_of(it)
        for it in agents
    ]


def _from_file(path: Path, name: str) -> Agent:
    spec = importlib.util.spec_from_file_location(f"lanista_agent_{path.stem}", path)
    if not (spec and spec.loader):
        raise AgentError(f"{path} is not a Python file")
    # Like a script, it can import the files beside it.
    if (folder := str(path.absolute().parent)) not in sys.path:
        sys.path.append(folder)
    module = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
    try:
        spec.loader.exec_module(module)
    except (Exception, SystemExit) as cause:
        raise AgentError(f"cannot load {path}: {type(cause).__name__}: {cause}") from cause
    functions: dict[str, Agent] = {key: it for key, it in vars(module).items() if callable(it)}
    if name not in functions:
        raise AgentError(f"{path}: {unknown('function', name, functions)}")
    if isinstance(functions[name], type):
        raise AgentError(f"{path}: `{name}` is a class; name a function, or an instance of it")
    return functions[name]
