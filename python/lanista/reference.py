"""The rule reference of each game."""

from dataclasses import dataclass
from typing import Literal

from lanista._checks import unknown
from lanista.content.document import Table
from lanista.content.pack import pack
from lanista.errors import LanistaError


@dataclass(frozen=True)
class Rule:
    id: str
    text: str
    source: Literal["printed", "ruling"]
    """`printed` if the rulebook says so, or `ruling` where it is silent or unclear."""


def rules(game: str, rule: str | None = None) -> list[Rule]:
    """A game's rules, in order: all, the one with this id, or a chapter such as `move`."""
    found = pack(game)
    options = found.engine["schema"]["options"]["properties"]
    every = [
        Rule(key, text + _option_text(key, options.get(key)), source)
        for key, entry in found.rules.items()
        for source, text in entry.items()
    ]
    if rule is None:
        return every
    if wanted := [it for it in every if rule in (it.id, it.id.partition(".")[0])]:
        return wanted
    chapters = dict.fromkeys(it.id.partition(".")[0] for it in every)
    raise LanistaError(unknown("rule", rule, found.rules if "." in str(rule) else chapters))


def _option_text(rule: str, schema: Table | None) -> str:
    if schema is None:
        return ""
    numbers = f"{schema['minimum']} to {schema['maximum']}" if "minimum" in schema else "text"
    values = " or ".join(schema.get("enum", [])) or numbers
    return f" Option {rule}: {values} (default {schema['default']})."
