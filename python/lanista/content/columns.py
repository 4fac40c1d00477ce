"""Which field each column of a sheet holds."""

from __future__ import annotations

import re

from lanista import _engine
from lanista.content.origin import Report, Table
from lanista.content.sheets import Row, Sheet
from lanista.content.spelling import fold, plurals, words
from lanista.content.values import types_of

ABOUT = ("name", "source", "ours", "notes")
"""The fields that every card has. None of them changes play."""

_REMARKS = {"note", "comment", "remark", "description", "flavor", "flavour", "todo"}


def headings(kind: str, schema: Table) -> dict[str, str]:
    """The field that each folded heading stands for."""
    fields = schema["properties"]
    found = {fold(it): "name" for it in ("card", "card name", kind, f"{kind} name")}
    found |= {fold(it): "id" for it in ("id", "card id", f"{kind} id")}
    for field in (it for it in fields if types_of(fields[it]) == ["array"] or it == "notes"):
        stems = (field.removesuffix("s"), field.removesuffix("es"), field.removesuffix("ies") + "y")
        found |= {fold(it): field for it in stems if fold(field) in plurals(it)}
    return found | {fold(field): field for field in fields}


def columns_of(
    sheet: Sheet, header: Row, rows: list[Row], kind: str, schema: Table, report: Report
) -> dict[str, list[int]]:
    """The columns of each field. A list may have several, such as `ability 1` and `ability 2`."""
    known, fields = headings(kind, schema), schema["properties"] | {"id": {}}
    titles = {at: str(cell) for at, cell in header.cells.items()}
    columns: dict[str, list[int]] = {}
    filled = {at for row in rows for at in row.cells}
    strays = sorted(filled - titles.keys())
    # A field's own name comes before another word for it.
    for at in sorted(titles, key=lambda at: fold(titles[at]) not in map(fold, fields)):
        folded = "" if titles[at].startswith("#") else fold(titles[at])
        field = known.get(folded) or known.get(folded.rstrip("0123456789"), "")
        if types_of(fields.get(field, {})) == ["array"]:
            columns[field] = sorted([*columns.get(field, []), at])
        elif folded in known and field not in columns:
            columns[field] = [at]
        elif folded == fold(field) and field not in ("", "notes"):
            report.fault(sheet.at(header.number, at), f"this is a second column for `{field}`")
        elif folded and folded != "kind":
            strays.append(at)
    for at in (it for it in strays if it in filled):
        if at not in titles:
            if at < header.width or not header.width:
                report.doubt(sheet.at(None, at), "this column has no heading, so it is left out")
            continue
        place, title = sheet.at(header.number, at), titles[at]
        meant, why = _meant(title, known), f"a {kind} has no field `{title}`"
        quiet = "If it is a column of notes, begin its heading with #"
        if meant and meant not in columns:
            report.fault(place, f"{why}; did you mean `{meant}`? {quiet}")
            # Lest every row be said to lack it.
            columns[meant] = [at]
        elif not is_remark(title):
            like = f", though it looks like `{meant}`" if meant else ""
            free = ", ".join(it for it in fields if it not in (*columns, *ABOUT, "id"))
            rename = f"These have no column: {free}. " if free and not meant else ""
            report.doubt(place, f"{why}, so this column is left out{like}. {rename}{quiet}")
    for at, title in titles.items():
        field = known.get(fold(title.lstrip("#")), "") if title.startswith("#") else ""
        if at in filled and field in schema.get("required", ()) and field not in columns:
            why = f"a heading that begins with # is a note; for `{field}`, leave the # out"
            report.doubt(sheet.at(header.number, at), why)
    return columns


def is_remark(title: str) -> bool:
    return title.startswith("#") or any(it.removesuffix("s") in _REMARKS for it in words(title))


def _meant(title: str, known: dict[str, str]) -> str | None:
    """The field that `Helth`, `Range (cm)` or `Ability description` may stand for."""
    kept = [it for it in words(re.sub(r"[(\[].*", "", title)) if not is_remark(it) and it != "text"]
    field = known.get(_engine.nearest(fold(" ".join(kept)), list(known)) or "")
    return None if field in ("name", "id") and is_remark(title) else field
