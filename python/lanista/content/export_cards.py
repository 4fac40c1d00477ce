"""A game's cards, in the shapes that an export writes."""

from __future__ import annotations

from lanista.content.columns import ABOUT
from lanista.content.export import Bundle, Page, cell_of
from lanista.content.guide import guide
from lanista.content.origin import Table
from lanista.content.spec import Spec, over


def bundle(spec: Spec) -> Bundle:
    schemas, starter = spec.pack.engine["schema"], Spec.starter(spec.pack).data["cards"]
    cards = {kind: spec.data["cards"].get(kind, {}) for kind in schemas["cards"]}
    tables = {
        kind: {kind: {it: over(starter.get(kind, {}).get(it, {}), own[it]) for it in own}}
        for kind, own in cards.items()
    }
    files = {
        kind: {"type": "object", "description": it["description"], "additionalProperties": it}
        for kind, it in schemas["cards"].items()
    }
    about = {"game": {"const": spec.pack.game}, "description": {"type": "string"}}
    setup = schemas["setup"] | {"properties": about | schemas["setup"]["properties"]}
    schema = {"type": "object", "properties": files, "additionalProperties": False}
    pages = [_page(kind, schemas["cards"][kind], own) for kind, own in cards.items()]
    return Bundle(
        spec.pack.game, pages, guide(spec.pack), tables, schema | {"$defs": {"setup": setup}}
    )


def _page(kind: str, schema: Table, cards: dict[str, Table]) -> Page:
    own = (it for it in schema["properties"] if it not in ABOUT)
    fields = {it: schema["properties"][it] for it in ("name", *own, *ABOUT)}
    rows: list[list[object]] = [
        [card, *(cell_of(given.get(name), field) for name, field in fields.items())]
        for card, given in cards.items()
    ]
    return Page(kind, {"id": {"type": "string"}} | fields, rows)
