"""What each column and phrase means, from the engine's own tables."""

from __future__ import annotations

from lanista.content.columns import ABOUT
from lanista.content.origin import Table
from lanista.content.pack import Pack
from lanista.content.values import has_a_line_each, items_of, types_of

_SHEETS = {
    "A row": "is a card. An id that the starter pack has changes that card, and a new id adds one.",
    "An id": "is lower-case words with hyphens. Leave it empty, and it is made from the name.",
    "An empty cell": "means none. Once you delete a column it means unchanged, and - means none.",
    "A list": "has commas between its items, but abilities have a line each.",
    "A new line": "in a cell is Alt+Enter in Excel, and Ctrl+Enter in LibreOffice.",
    "Your own notes": "go in a row, column or sheet whose name begins with #.",
    "A deleted row": "leaves the starter's card in the game, unless you give --replace.",
}
_GRAMMAR = {
    "TRIGGER: EFFECT; EFFECT": "Happens at that moment. With no trigger, it holds all the time.",
    "TRIGGER if TEST, may, COST: EFFECT": "A condition, a choice and prices come before the colon.",
    "while TEST: EFFECT": "Holds for as long as the test does.",
    "EFFECT DURATION": "How long a change lasts.",
    "choose FILTERS; EFFECT": "Its owner picks one, who is then `chosen`.",
    "if TEST then EFFECT else EFFECT": "A test is one from below, or filters: `target is enemy`.",
    "may EFFECT": "Its owner can decline.",
    "{who}": "A name such as `self`, or `each` or `random` and filters: `each enemy within 2`.",
    "{amount}": "A number, dice, a counter, `1 per FILTERS`, or a sum of them.",
    "{change}": "An amount after + or -.",
    "[words]": "In a phrase below, these may be left out.",
}


def values_of(field: Table) -> str:
    """What may stand in a field, in a few words."""
    types = types_of(field)
    if types == ["array"]:
        each = values_of(items_of(field))
        return "list" if each in ("text", "list", "table") else f"list, each {each}"
    if "minimum" in field:
        return f"{field['minimum']} to {field['maximum']}"
    if words := [f"`{word}`" for word in field.get("enum", []) if word]:
        return f"one of {', '.join(words)}"
    if "x-names" in field:
        return f"the id of one {' or '.join(field['x-names'])}"
    names = {"integer": "number", "string": "text", "object": "table", "boolean": "true or false"}
    return " or ".join(names.get(it, it) for it in types)


def guide(pack: Pack) -> list[list[str]]:
    rows = [[f"{pack.title}: how to fill in this workbook"]]
    rows += [list(it) for it in _SHEETS.items()]
    rows += [["To check it", f"lanista content check {pack.game} FILE.xlsx"]]
    rows += [["To play it", f"lanista simulate {pack.game} --content FILE.xlsx"]]
    schemas = pack.engine["schema"]["cards"]
    rows += [[], ["Columns of every sheet"], *_columns("", next(iter(schemas.values())), True)]
    for kind, schema in schemas.items():
        rows += [[], [f"Sheet {kind}. {schema['description']}"], *_columns(kind, schema, False)]
    rows += [[], ["The grammar of abilities"]]
    rows += [["grammar", shape, "", meaning] for shape, meaning in _GRAMMAR.items()]
    rows += [[], ["The vocabulary of abilities"]]
    return rows + [[it["kind"], it["pattern"], "", it["help"]] for it in pack.engine["vocabulary"]]


def _columns(kind: str, schema: Table, common: bool) -> list[list[str]]:
    rows = []
    for name, field in schema["properties"].items():
        if (name in ABOUT) == common:
            lines = ", a line each" * (types_of(field) == ["array"] and has_a_line_each(field))
            needed = "; needed" * (name in schema.get("required", ()))
            meaning = " ".join(field.get("description", "").split())
            rows.append([kind, name, values_of(field).replace("`", "") + lines + needed, meaning])
    return rows
