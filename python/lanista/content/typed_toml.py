"""TOML as people type it: mended where a word processor has been at it, and held to a depth."""

import re
import tomllib
from collections.abc import Iterator

from lanista.content import limits
from lanista.content.origin import Table
from lanista.content.spelling import SPACES

_QUOTED = (
    r'"{3}(?:[^"\\]|\\[\s\S]|"(?!""))*+(?:"{3,5}|\\?\Z)'
    r"|'{3}(?:[^']|'(?!''))*+(?:'{3,5}|\Z)"
    r'|"(?:[^"\\\n]|\\.)*+"'
    r"|'[^'\n]*+'"
    r"|#.*"
)
"""A string or a comment, inside which no sign means anything."""
_MENDABLE = re.compile(
    rf"(?P<sound>{_QUOTED})"
    r'|[\u201c\u201d\u201e"](?P<double>[^\u201c\u201d\u201e"\n]*+)[\u201c\u201d"]'
    r"|\u2018(?P<single>[^\u2018\n]*?)\u2019(?= *(?:[,\]}#.=]|$))"
    r"|(?P<truth>\b(?:True|TRUE|False|FALSE)\b)(?! *[=.])"
    rf"|[{SPACES}\u200b\ufeff]",
    re.MULTILINE,
)
_SIGNS = re.compile(rf"{_QUOTED}|[\[\]{{}}.,=\n]")


def mended(text: str) -> str:
    """Valid TOML comes back with the same meaning, and every value stays on its line."""

    def mend(found: re.Match[str]) -> str:
        quoted = found["double"] if found["single"] is None else found["single"].replace('"', r"\"")
        if quoted is not None:
            return f'"{quoted}"'
        return found["sound"] or (found["truth"] or " ").lower()

    return _MENDABLE.sub(mend, text)


def parse(text: str) -> Table:
    """Raises `ValueError`. Depth comes first, since `tomllib` takes minutes over a deep key."""
    depth = dots = 0
    for sign in _SIGNS.finditer(text):
        depth += (sign[0] in "[{") - (sign[0] in "]}")
        dots = 0 if sign[0] in ",=\n" else dots + (sign[0] == ".")
        if depth + dots > limits.DEPTH:
            line, column = (
                text.count("\n", 0, sign.start()) + 1,
                sign.start() - text.rfind("\n", 0, sign.start()),
            )
            raise ValueError(
                f"it may nest at most {limits.DEPTH} deep (at line {line}, column {column})"
            )
    return tomllib.loads(text)


def statements(text: str) -> Iterator[tuple[int, str]]:
    """Each statement of a valid document, with its first line."""
    depth, start, line = 0, 0, 1
    for sign in _SIGNS.finditer(text + "\n"):
        depth += (sign[0] in "[{") - (sign[0] in "]}")
        if sign[0] == "\n" and depth == 0:
            statement, start = text[start : sign.start()], sign.end()
            yield line, statement
            line += statement.count("\n") + 1


def inline(text: str) -> object:
    """The one value that `text` is, or `None`."""
    try:
        table = parse(f"value = {mended(text)}") if text.startswith(("[", "{")) else {}
    except ValueError:
        return None
    return table["value"] if len(table) == 1 else None
