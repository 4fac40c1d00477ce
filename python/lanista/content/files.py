"""Finds the files of content, and opens each by its kind."""

from __future__ import annotations

from collections.abc import Container, Iterable
from pathlib import Path
from typing import NamedTuple

from lanista._files import PathLike, as_path
from lanista.content.document import Document
from lanista.content.encoding import read_typed
from lanista.content.origin import Origin
from lanista.content.sheets import Sheet, read_delimited, separator_of
from lanista.errors import ContentError

_IN_A_FOLDER = (".toml", ".xlsx", ".xlsm", ".csv", ".tsv", ".txt")
_ASIDE = (".", "~$", "#", "readme", "license", "notes.txt")
_UNREAD = (".xls", ".xlsb", ".ods", ".fods", ".numbers", ".gsheet")


class PlainList(NamedTuple):
    """A text file that is no table."""

    path: Path
    text: str


def paths_in(content: PathLike | Iterable[PathLike]) -> list[Path]:
    """The argument `content`, which is one path or several."""
    if isinstance(content, str) or not isinstance(content, Iterable):
        content = [content] if content else []
    return [as_path(path, ContentError) for path in content]


def files_in(place: Path) -> list[Path]:
    """The file itself, or a folder's by name, without notes and spreadsheets' lock files."""
    if not place.is_dir():
        return [place]
    try:
        paths = sorted(it for it in place.iterdir() if not it.name.lower().startswith(_ASIDE))
    except OSError as cause:
        raise Origin(str(place)).error(str(cause.strerror)) from None
    if files := [it for it in paths if it.suffix.lower() in _IN_A_FOLDER + _UNREAD]:
        return files
    raise Origin(str(place)).error("this folder has no .toml, .xlsx or .csv file")


def opened(path: Path, headings: Container[str]) -> Document | list[Sheet] | PlainList:
    """`headings` are the folded words by which a header, and so the separator, is known."""
    suffix = path.suffix.lower()
    if suffix in _UNREAD:
        raise Origin(str(path)).error(f"lanista does not read {suffix}; save it as .xlsx or .csv")
    if suffix in (".xlsx", ".xlsm"):
        from lanista.content.workbook import read_workbook

        return read_workbook(path)
    if suffix not in (".csv", ".tsv", ".txt"):
        return Document(path)
    text = read_typed(path)
    # Excel's "Unicode Text" is a table in a .txt file.
    if suffix == ".txt" and separator_of(text, headings)[0] < 2:
        return PlainList(path, text)
    return [read_delimited(path, text, headings)]
