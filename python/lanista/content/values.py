"""Reads what a person typed as the type that a JSON Schema wants there."""

from __future__ import annotations

import datetime
import json
import math
import re
from collections.abc import Mapping
from decimal import Decimal

from lanista import _engine
from lanista.content import limits, typed_toml
from lanista.content.origin import Origin, Report, Table
from lanista.content.sheets import Unsure
from lanista.content.spelling import as_code, as_prose, fold, kebab

LANGUAGE = ("ability", "cells", "condition", "group", "amount")
"""The values of `x-form` that the ability language reads."""

_NUMBER = re.compile(r"[+-]?([0-9]{1,40}([.,][0-9]{0,40})?|[.,][0-9]{1,40})([eE][+-]?[0-9]{1,2})?")
_THOUSANDS = re.compile(r"[+-]?[1-9][0-9]{0,2}[.,]000")
_MONTH = "(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
_DATE = re.compile(rf"\d+([-/.])\d+\1\d\d.*|\d+[-. ]+{_MONTH}\b.*|{_MONTH}[- ]\d+", re.IGNORECASE)
_YES = ("true", "yes", "y", "x", "1", "wahr", "vrai", "verdadero", "vero", "\u2713", "\u2714")
_NO = ("false", "no", "n", "0", "falsch", "faux", "falso")
"""A spreadsheet saves CSV with the words of its own language."""


class _Refused(Exception):
    pass


def types_of(schema: Table) -> list[str]:
    types = schema.get("type", [])
    return [types] if isinstance(types, str) else [it for it in types if it != "null"]


def items_of(schema: Table) -> Table:
    """What a list says of its text holds for each item."""
    marks = {key: it for key, it in schema.items() if key.startswith("x-")}
    return dict(schema.get("items", {})) | marks


def schema_at(schema: Table, key: object) -> Table:
    """That of one field or item. It is empty if there is no such thing."""
    if "array" in types_of(schema):
        return items_of(schema)
    return schema.get("properties", {}).get(key) or schema.get("additionalProperties") or {}


def has_a_line_each(schema: Table) -> bool:
    """Whether the items of this list may hold commas."""
    is_nested = bool({"array", "object"} & set(types_of(items_of(schema))))
    return is_nested or schema.get("x-form") in (*LANGUAGE, "lines", "prose")


def date_fault(value: object) -> str | None:
    """Why this will not do for a number or a range, if it is a date."""
    is_date = isinstance(value, datetime.date | datetime.time | datetime.timedelta)
    if is_date or (isinstance(value, str) and _DATE.fullmatch(value)):
        return (
            f"this is the date or time {str(value).removesuffix(' 00:00:00')}. A spreadsheet makes "
            "one of a range such as 1-2: format the cell as text, and type it again"
        )
    return None


def read(value: object, schema: Table, origin: Origin, report: Report) -> object:
    """A faulty value is reported, and comes back as it was. So does empty text, unreported."""
    if value is None or (isinstance(value, str) and not value):
        return value
    try:
        if isinstance(value, Unsure):
            raise _Refused(value.why)
        if isinstance(value, str) and len(value) > limits.TEXT:
            raise _Refused(f"a value may have at most {limits.TEXT:,} characters")
        types = types_of(schema)
        if "object" in types:
            return _table(value, schema, origin, report)
        if "array" in types and isinstance(value, Mapping):
            raise _Refused("expected a list, not a table")
        if "array" in types:
            each, items = items_of(schema), enumerate(items_in(value, schema))
            return [read(it, each, origin / at, report) for at, it in items]
        return _single(value, schema, types) if types else value
    except _Refused as refusal:
        report.fault(origin, str(refusal))
        return value


def _table(value: object, schema: Table, origin: Origin, report: Report) -> Table:
    given = typed_toml.inline(value.strip()) if isinstance(value, str) else value
    if not isinstance(given, Mapping):
        raise _Refused(f"expected a table, as in {{ key = 1 }}, not {_shown(value)}")
    fields, table = schema.get("properties", {}), {}
    for typed, inner in given.items():
        key = key_in(schema, str(typed))
        if key in table:
            report.fault(origin / typed, "this is given twice, in two spellings")
        if fields and key not in fields:
            report.fault(origin / key, f"unknown key `{key}`; {_engine.advice(key, list(fields))}")
        table[key] = read(inner, schema_at(schema, key), origin / key, report)
    return table


def key_in(schema: Table, text: str) -> str:
    """One of a table's fields. If it has none, a name of the user's own or rolls of a die."""
    if fields := schema.get("properties"):
        return (
            text if text in fields else next((it for it in fields if fold(it) == fold(text)), text)
        )
    rolls = re.fullmatch(r"([0-9]+)(?:\.0+| *(?:-|to|\.\.) *([0-9]+))?", as_code(text).lower())
    return "-".join(it.lstrip("0") or "0" for it in rolls.groups() if it) if rolls else kebab(text)


def items_in(value: object, schema: Table) -> list[object]:
    """The items of a list, which may be written as text."""
    if not isinstance(value, str):
        return list(value) if isinstance(value, list | tuple) else [value]
    inner = types_of(items_of(schema))
    if isinstance(items := typed_toml.inline(value.strip()), list):
        return items if "array" not in inner or all(type(it) is list for it in items) else [items]
    if schema.get("x-form") == "ability":
        # An ability goes on after a line that plainly has not ended.
        value = re.sub(r"(?<=[:;,]) *\n", " ", value)
    if has_a_line_each(schema):
        return [line.strip() for line in value.split("\n") if line.strip()]
    text = as_code(value).removeprefix("[").removesuffix("]")
    # Among semicolons, a comma in a number is a decimal one.
    signs = "[;\n]" if inner == ["number"] and ";" in text else "[,;|\n]"
    signs += "| " * (inner == ["integer"])
    return [it.strip() for it in re.split(signs, text) if it.strip()]


def _single(value: object, schema: Table, types: list[str]) -> object:
    form = schema.get("x-form")
    if isinstance(value, str) and form == "prose":
        return as_prose(value if "\n" in value.strip() else value.strip())
    if isinstance(value, str):
        value = as_code(value)
        if len(value) > 1 and value[0] == value[-1] and value[0] in "\"'":
            value = value[1:-1].strip()
        if value.startswith("=") and form != "lines":
            raise _Refused(f"the formula {value[:60]} was never calculated; save its value")
        if not value:
            return value
    is_numeric = "integer" in types or "number" in types
    if (is_numeric or not isinstance(value, str)) and (why := date_fault(value)):
        raise _Refused(why)
    if form == "amount" and re.fullmatch("[0-9]+ *- *[0-9]+", str(value)):
        raise _Refused(f"{value} would be a subtraction; for a range, write dice such as d3+3")
    if "boolean" in types:
        if (word := str(value).lower().removesuffix(".0")) not in (*_YES, *_NO):
            raise _Refused(f"expected true or false, not {_shown(value)}")
        return word in _YES
    number = (
        _number(value, "integer" in types) if is_numeric or not isinstance(value, str) else None
    )
    if "string" not in types:
        return _within(number, value, schema, types)
    if number is not None and is_numeric:
        return number
    if number is None and not isinstance(value, str):
        if form == "prose" and isinstance(value, bool):
            return str(value)
        raise _Refused(f"expected {'a number or ' * is_numeric}text, not {_shown(value)}")
    return _text(str(value if number is None else number), schema)


def _number(value: object, is_whole: bool) -> int | float | None:
    if isinstance(value, str) and _NUMBER.fullmatch(value):
        if is_whole and _THOUSANDS.fullmatch(value):
            raise _Refused(f"{value} could be {value[:-4]} or {value[:-4]}000; write the one meant")
        exact = Decimal(value.replace(",", "."))
        value = int(exact) if exact == int(exact) else float(exact)
    if isinstance(value, float):
        value = None if not math.isfinite(value) else int(value) if value.is_integer() else value
    if isinstance(value, float):
        return value
    number = None if isinstance(value, bool) else getattr(value, "__index__", lambda: None)()
    return number if number is None or abs(number) < 2**63 else None


def _within(number: float | None, value: object, schema: Table, types: list[str]) -> float:
    low, high = schema.get("minimum", -math.inf), schema.get("maximum", math.inf)
    if number is not None and low <= number <= high and ("number" in types or type(number) is int):
        return number
    what = "a number" if "number" in types else "a whole number"
    bounds = f" from {low} to {high}" if math.isfinite(high - low) else ""
    raise _Refused(f"expected {what}{bounds}, not {_shown(value if number is None else number)}")


def _text(text: str, schema: Table) -> str:
    if choices := [it for it in schema.get("enum", ()) if it]:
        if found := next((it for it in choices if fold(it) == fold(text)), None):
            return str(found)
        raise _Refused(f"unknown value `{text}`; {_engine.advice(text, choices)}")
    if schema.get("x-form") in LANGUAGE:
        return text.replace("\n", " ").removesuffix(".")
    return kebab(text) if schema.get("x-form") == "word" else text


def _shown(value: object) -> str:
    if isinstance(value, Mapping | list | tuple):
        return "a table" if isinstance(value, Mapping) else "a list"
    value = plain(value)
    if isinstance(value, str):
        return json.dumps(value[:80] + "..." * (len(value) > 80), ensure_ascii=False)
    return f"`{json.dumps(value)}`"


def plain(value: object) -> object:
    """A copy that JSON can hold. What it cannot becomes text, for the engine to refuse by name."""
    if isinstance(value, bool | str):
        return value
    if isinstance(value, Mapping):
        return {str(key): plain(inner) for key, inner in value.items()}
    if isinstance(value, list | tuple):
        return [plain(inner) for inner in value]
    if (number := _number(value, False)) is not None:
        return number
    return f"{Decimal(value):.3e}" if isinstance(value, int) else str(value)
