"""The engine's faults, each given its place in a file and its caret."""

from __future__ import annotations

import json
from dataclasses import replace
from typing import Any

from lanista import _engine
from lanista.content.origin import Keys, Origins, Table
from lanista.errors import Fault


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


def placed(found: Table, content: Table, origins: Origins) -> Fault:
    fault, span = origins.of(found["path"]).fault(found["message"]), found["span"]
    text = value_at(content, found["path"])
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
