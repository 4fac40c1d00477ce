"""A card for someone who has not learnt the ability language."""

from __future__ import annotations

import json
from collections.abc import Iterator
from dataclasses import replace

from lanista import _engine
from lanista.content.columns import ABOUT
from lanista.content.names import texts_in
from lanista.content.origin import Origin, Table
from lanista.content.spec import Spec
from lanista.content.values import LANGUAGE, has_a_line_each

_PARTS = {
    "trigger": "When ({text}): {help}",
    "cost": "Price or limit ({text}): {help}",
    "effect": "Effect ({text}): {help}",
    "duration": "  Lasting ({text}): {help}",
    "only if": "Only {text}.",
    "while": "Only {text}.",
    "optional": "Its owner can decline all of it.",
    "may": "Its owner can decline this:",
    "choose": "Its owner must {text}, who is then `chosen`.",
    "roll": "Now {text}; the result is `rolled`.",
    "if": "Only {text}:",
    "else": "Otherwise:",
    "row": "On a roll of {rolls}:",
}
"""How each kind of part reads. The other kinds are terms, which are explained once."""
_BLOCKS = ("may", "branch", "else", "row")


def explain(spec: Spec, card: str, name: str) -> str:
    kind = spec.kinds[card]
    fields, schema = spec.data["cards"][kind][card], spec.pack.engine["schema"]["cards"][kind]
    lines, terms = [f"{name} ({kind} {card})", *_sources(spec, card, fields)], dict[str, str]()
    if "notes" in fields:
        lines.append(f"Notes: {fields['notes']}")
    plain = {
        field: it
        for field, it in schema["properties"].items()
        if field in fields and field not in ABOUT and it.get("x-form") not in ("ability", "cells")
    }
    lines += [""] * bool(plain)
    for field, inner in plain.items():
        first, *rest = _shown(fields[field], inner).split("\n")
        width = max(map(len, plain)) + 2
        lines += [f"  {field:<{width}}{first}", *(f"  {'':<{width}}{it}" for it in rest)]
    lines += _abilities(spec, card, "", terms)
    # Some cards keep their abilities on others, as a Creature does on its Skills.
    for holder, key, field, _ in texts_in(fields, schema, ()):
        if "x-names" in field and holder[key] in spec.kinds:
            label = f"From its {spec.kinds[holder[key]]} {holder[key]}, "
            lines += _abilities(spec, holder[key], label, terms)
    if terms:
        lines += ["", "Terms", *(f"  {term}: {meaning}" for term, meaning in terms.items())]
    return "\n".join(lines)


def _sources(spec: Spec, card: str, fields: Table) -> Iterator[str]:
    ours = f", but for our {', '.join(fields['ours'])}" if fields.get("ours") else ""
    yield f"Source: {fields.get('source', 'original')}{ours}"
    places: dict[str, list[str]] = {}
    for field in fields:
        origin = spec.origins.of(("cards", spec.kinds[card], card, field))
        fault = replace(Origin(origin.source, origin.keys[:-1]).fault(""), column=None, field="")
        is_ours = fault.file.startswith(str(spec.pack.folder))
        place = "the starter pack" if is_ours else str(fault)
        places.setdefault(place, []).append(field)
    for place, given in places.items():
        yield f"From: {place}" + f" ({', '.join(given)})" * (len(places) > 1)


def _shown(value: object, schema: Table) -> str:
    if isinstance(value, list):
        items = (it if isinstance(it, str) else json.dumps(it, ensure_ascii=False) for it in value)
        return ("\n" if has_a_line_each(schema) else ", ").join(items) or "none"
    return str(value).lower() if isinstance(value, bool) else str(value).strip()


def _abilities(spec: Spec, card: str, label: str, terms: dict[str, str]) -> Iterator[str]:
    kind = spec.kinds[card]
    fields, schema = spec.data["cards"][kind][card], spec.pack.engine["schema"]["cards"][kind]
    for holder, key, field, keys in texts_in(fields, schema, ()):
        if (form := field.get("x-form")) in LANGUAGE:
            lines = list(_in_words(spec.pack.game, form, holder[key], terms))
            if form in ("ability", "cells"):
                number = f" {key + 1}" if isinstance(holder, list) and len(holder) > 1 else ""
                name = "ability" if keys[0] == "abilities" else keys[0]
                yield from ("", f"{label}{name}{number}: {holder[key]}", *lines)


def _in_words(game: str, form: str, text: str, terms: dict[str, str]) -> Iterator[str]:
    blocks: list[int] = []
    for part in json.loads(_engine.glosses(game, form, text)):
        start, end, kind = part["span"]["start"], part["span"]["end"], part["kind"]
        words = " ".join(text.encode()[start:end].decode().split())
        blocks = [it for it in blocks if it > start]
        if kind in _PARTS:
            depth = 1 + len(blocks) - (kind == "if")
            given = {"text": words.removesuffix(" then"), "rolls": words.partition(":")[0]}
            yield "  " * depth + _PARTS[kind].format(help=part["help"], **given).removesuffix(": ")
        elif part["help"]:
            terms.setdefault(words.lower(), part["help"])
        blocks += [end] * (kind in _BLOCKS)
