"""Mends the spelling of words that the engine has refused."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import TypeVar

from lanista import _engine
from lanista.content.faults import faults_of, value_at
from lanista.content.names import Names, joined
from lanista.content.origin import Keys, Table
from lanista.content.spelling import as_code, fold, kebab

Made = TypeVar("Made")


def respelling(data: Table, attempt: Callable[[], Made]) -> Made:
    """Tries again for as long as the engine refuses a word of `data` that has another spelling.

    This serves positions and short notations, which no schema describes. It changes nothing that
    the engine would take as it stands.
    """
    tried: set[tuple[Keys, object]] = set()
    while True:
        try:
            return attempt()
        except _engine.Faulty as error:
            names = Names(data["cards"])
            respelt = [
                _respell(data, it, names, tried) for it in faults_of(error) if not it["span"]
            ]
            if not any(respelt):
                raise


def _respell(data: Table, fault: Table, names: Names, tried: set[tuple[Keys, object]]) -> bool:
    path, quoted = fault["path"], re.findall("`([^`]*)`", fault["message"])
    holder, value = value_at(data, path[:-1]), value_at(data, path)
    if value is None or not path:
        return False
    key = path[-1]
    if isinstance(holder, dict) and path[0] == "position":
        for other in [*(it for it in quoted if fold(it) == fold(key)), kebab(key)]:
            if other not in holder and (path, other) not in tried:
                tried.add((path, other))
                renamed = {other if it == key else it: inner for it, inner in holder.items()}
                holder.clear()
                holder.update(renamed)
                return True
    if not isinstance(value, str) or "\n" in value:
        return False
    text = as_code(value)
    others: list[object] = [*(it for it in quoted if fold(it) == fold(text)), text]
    if any(word and word.lower() in text.lower() for word in quoted):
        others += [joined(text, names.spelt), text.lower()]
    if re.fullmatch(r"-?[0-9]{1,9}(\.0)?", text) and fault["message"].startswith("expected"):
        others.append(int(float(text)))
    tried.add((path, value))
    for spelling in (it for it in others if (path, it) not in tried):
        holder[int(key) if isinstance(holder, list) else key] = spelling
        return True
    return False
