"""The engine's faults: those that are only a spelling, those that it misses, and carets."""

from __future__ import annotations

import json
import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any, TypeVar

from lanista import _engine
from lanista._checks import unknown
from lanista.content.names import Names, joined, texts_in
from lanista.content.origin import Keys, Table
from lanista.content.spelling import as_code, fold, kebab
from lanista.content.values import LANGUAGE
from lanista.errors import Fault

Made = TypeVar("Made")


def faults_of(error: _engine.Faulty) -> list[Table]:
    """Each has a `path`, a `message`, and a `span` of bytes or `None`."""
    return [it | {"path": tuple(it["path"])} for it in json.loads(str(error))]


def value_at(data: Any, path: Keys) -> Any:
    for key in path:
        if isinstance(data, list) and key.isdecimal() and int(key) < len(data):
            data = data[int(key)]
        else:
            data = data.get(key) if isinstance(data, dict) else None
    return data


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


def each_alone(game: str, card: Table, schema: Table, keys: Keys, names: Names) -> Iterator[Table]:
    """The faults that a field has by itself, since the engine may leave a card at its first."""
    for holder, key, field, path in texts_in(card, schema, keys):
        text, kinds = holder[key], field.get("x-names")
        if field.get("x-form") in LANGUAGE:
            try:
                _engine.glosses(game, field["x-form"], text.encode(errors="replace").decode())
            except _engine.Faulty as error:
                yield faults_of(error)[0] | {"path": path}
        elif kinds and text not in field.get("x-words", ()) and not names.find(text, kinds):
            known = [card for kind in kinds for card in names.cards.get(kind, ())]
            yield {"path": path, "message": unknown(" or ".join(kinds), text, known), "span": None}


def with_caret(fault: Fault, text: object, span: Table | None) -> Fault:
    if not span or span["end"] == 0:
        return fault
    data = str(text).encode(errors="replace")
    before, word = (
        data[start:stop].decode(errors="ignore")
        for start, stop in [(0, span["start"]), (span["start"], span["end"])]
    )
    # Of a text with several lines, only the one at fault is shown.
    *above, before = before.split("\n")
    lines, number = str(text).split("\n"), len(above) + 1
    excerpt = f"{lines[len(above)]}\n{' ' * len(before)}{'^' * max(len(word), 1)}"
    if len(lines) > 1 and not (fault.line or fault.row):
        return replace(fault, line=number, excerpt=excerpt)
    where = f" (line {number})" if len(lines) > 1 else ""
    return replace(fault, message=fault.message + where, excerpt=excerpt)
