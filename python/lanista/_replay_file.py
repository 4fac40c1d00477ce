"""The replay format: JSON Lines, with a header, an entry for each action, and an end mark."""

import codecs
import hashlib
import json
from collections.abc import Iterable
from pathlib import Path
from typing import Any, NamedTuple

from lanista import _engine
from lanista._files import read_text, write_whole
from lanista.content.origin import Table
from lanista.errors import LanistaError, ReplayError

FORMAT = "lanista-replay"
VERSION = 1
_OPENING = f'{{"format":"{FORMAT}"'


class Recording(NamedTuple):
    header: Table
    entries: list[Table]
    """Each with its whole scene. A file holds only the changes."""
    end: Table


def _dump(line: Table) -> str:
    return json.dumps(line, ensure_ascii=False, separators=(",", ":"))


def _checksum(lines: Iterable[Table]) -> str:
    """Of the values and not the bytes, so that other line ends do not spoil a file."""
    return hashlib.sha256("\n".join(map(_dump, lines)).encode()).hexdigest()


def _changes(old: Any, new: Any) -> Any:
    """Changed keys of a table, or indices of a list of the same length; else `[new]`."""
    if isinstance(old, dict) and isinstance(new, dict) and old.keys() == new.keys():
        return {key: _changes(old[key], new[key]) for key in new if old[key] != new[key]}
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        return {str(at): _changes(old[at], new[at]) for at in range(len(new)) if old[at] != new[at]}
    return [new]


def _changed(old: Any, changes: Any) -> Any:
    if isinstance(changes, list):
        return changes[0]
    new = old.copy()
    for key, inner in changes.items():
        at = int(key) if isinstance(old, list) else key
        new[at] = _changed(old[at], inner)
    return new


def write(path: Path, recording: Recording) -> None:
    if not _may_replace(path):
        raise LanistaError(f"{path} is not a replay, so it was left alone; give another path")
    lines = [{"format": FORMAT, "version": VERSION, "lanista": _engine.VERSION} | recording.header]
    scene = None
    for entry in recording.entries:
        lines.append(entry | {"scene": _changes(scene, entry["scene"])})
        scene = entry["scene"]
    lines.append({"end": True} | recording.end)
    lines[-1] |= {"checksum": _checksum(lines)}
    write_whole(path, "".join(f"{_dump(line)}\n" for line in lines).encode())


def _may_replace(path: Path) -> bool:
    try:
        if not path.is_file():
            return True
        with path.open("rb") as file:
            opening = file.read(100).removeprefix(codecs.BOM_UTF8)
            return _OPENING.encode().startswith(opening[: len(_OPENING)])
    except OSError as cause:
        raise LanistaError(f"cannot write {path}: {cause.strerror}") from None


def read(path: Path) -> Recording:
    if path.suffix == ".parquet":
        raise ReplayError(f"{path} holds results; give its folder, and the number of a match")
    text = read_text(path, ReplayError).strip()
    if FORMAT not in text[:100]:
        cut = _OPENING.startswith(text)
        raise ReplayError(f"{path}: this is {'an incomplete' if cut else 'not a'} lanista replay")
    texts = [(number, line) for number, line in enumerate(text.split("\n"), 1) if line.strip()]
    lines: list[Table] = []
    for number, line in texts:
        try:
            lines.append(dict(json.loads(line)))
        except (ValueError, TypeError, RecursionError):
            state = "incomplete" if number == texts[-1][0] else "damaged"
            raise ReplayError(f"{path}:{number}: this replay is {state}") from None
        if lines[0].get("version") != VERSION:
            raise ReplayError(
                f"{path}: this replay has format version {lines[0].get('version')}, and this "
                f"lanista reads version {VERSION}; a later lanista may open it"
            )
    if len(lines) < 3 or not lines[-1].get("end"):
        raise ReplayError(f"{path}: this replay is incomplete: it has no end mark")
    if lines[-1].pop("checksum", None) != _checksum(lines):
        raise ReplayError(f"{path}: this replay is damaged or was edited: its checksum is wrong")
    header, *entries, end = lines
    scene = None
    for entry in entries:
        entry["scene"] = scene = _changed(scene, entry["scene"])
    return Recording(header, entries, end)
