"""A hash of a Python agent, so that a run which one began is not finished by another."""

import hashlib
from contextlib import suppress
from functools import partial
from types import CodeType, FunctionType, MethodType, ModuleType
from typing import Any

from lanista.agent import Agent, BuiltIn, Scripted

_DEEPEST = 8


def fingerprint(agent: str | Agent) -> str | None:
    """Of its file, or of its code and the values that it holds. Globals are not followed."""
    if isinstance(agent, str):
        return None
    if isinstance(agent, Scripted):
        return hashlib.sha256(agent._path.read_bytes()).hexdigest()
    return hashlib.sha256(repr(_plain(agent, _DEEPEST, set())).encode()).hexdigest()


def _plain(value: Any, depth: int, within: set[int]) -> object:
    """As much of a value as is written the same in every process."""
    if value is None or isinstance(value, str | bytes | int | float):
        return value
    if not depth or id(value) in within:
        return None
    parts = [_plain(part, depth - 1, within | {id(value)}) for part in _parts(value)]
    return sorted(map(repr, parts)) if isinstance(value, set | frozenset) else parts


def _parts(value: Any) -> list[Any]:
    if isinstance(value, tuple | list | set | frozenset):
        return list(value)
    if isinstance(value, dict):
        return [*value, *value.values()]
    if isinstance(value, CodeType):
        return [value.co_code, *value.co_names, *value.co_consts]
    if isinstance(value, FunctionType):
        held = []
        for cell in value.__closure__ or ():
            with suppress(ValueError):  # It has no value yet.
                held.append(cell.cell_contents)
        return [value.__code__, value.__defaults__, value.__kwdefaults__, *held]
    if isinstance(value, MethodType):
        return [value.__func__, value.__self__]
    if isinstance(value, partial):
        return [value.func, value.args, value.keywords]
    if isinstance(value, BuiltIn):
        return [value.__name__, value._seed]
    if isinstance(value, ModuleType | type):
        return [value.__name__]
    if hasattr(type(value), "tolist"):
        return [repr(value.tolist())]
    # A game or a match fills caches as it is used.
    own = {} if type(value).__module__.startswith("lanista.") else getattr(value, "__dict__", {})
    return [type(value).__name__, vars(type(value)).get("__call__"), own]
