"""The campaign's tables as a JSON Schema."""

from functools import cache

from lanista.campaign.tables import BATTLES, Tables
from lanista.content.origin import Table
from lanista.content.pack import pack


@cache
def schema() -> Table:
    """In the shape that the engine's schemas have: no references, choices of type or tuples."""
    whole = Tables.model_json_schema()
    unit = pack(BATTLES).engine["schema"]["setup"]["properties"]["red"]["items"]
    count = {"count": {"type": "integer", "minimum": 1, "maximum": 9}}
    units = whole["$defs"]["CupTeam"]["properties"]["units"]
    units["items"] = unit | {"properties": unit["properties"] | count}

    def flat(part: Table) -> Table:
        named = whole["$defs"].get(part.get("$ref", "").rpartition("/")[2], {})
        part = part | named | part.get("anyOf", [{}])[0]
        if "prefixItems" in part:
            part["items"] = part["prefixItems"][0]
        for key in ("items", "additionalProperties"):
            if isinstance(part.get(key), dict):
                part[key] = flat(part[key])
        if "properties" in part:
            part["properties"] = {name: flat(it) for name, it in part["properties"].items()}
        dropped = ("$ref", "$defs", "anyOf", "prefixItems", "title", "minProperties")
        return {key: it for key, it in part.items() if key not in dropped}

    return flat(whole)
