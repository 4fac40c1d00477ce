"""The rule reference of each game."""

from dataclasses import dataclass
from typing import Literal

from lanista._checks import unknown
from lanista.content import campaign_settings as settings
from lanista.content.origin import Table
from lanista.content.pack import CAMPAIGN, Pack, pack
from lanista.errors import LanistaError


@dataclass(frozen=True)
class Rule:
    id: str
    text: str
    source: Literal["printed", "ruling"]
    """`printed` if the rulebook says so, or `ruling` where it is silent or unclear."""


def rules(game: str, rule: str | None = None) -> list[Rule]:
    """A game's rules, in order: all, the one with this id, or a chapter such as `move`.

    The campaign's are under `gauntlet`.
    """
    if game == CAMPAIGN:
        found, options = Pack(game), {it: settings.describe(it) for it in settings.SETTINGS}
    else:
        found = pack(game)
        schemas = found.engine["schema"]["options"]["properties"]
        options = {key: _describe(schema) for key, schema in schemas.items()}
    every = [
        Rule(key, f"{text} Option {key}: {options[key]}." if key in options else text, source)
        for key, entry in found.rules.items()
        for source, text in entry.items()
    ]
    if rule is None:
        return every
    if wanted := [it for it in every if rule in (it.id, it.id.partition(".")[0])]:
        return wanted
    chapters = dict.fromkeys(it.id.partition(".")[0] for it in every)
    raise LanistaError(unknown("rule", rule, found.rules if "." in str(rule) else chapters))


def _describe(schema: Table) -> str:
    numbers = f"{schema['minimum']} to {schema['maximum']}" if "minimum" in schema else "text"
    values = " or ".join(schema.get("enum", [])) or numbers
    return f"{values} (default {schema['default']})"
