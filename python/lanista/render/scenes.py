"""A stored scene, made ready for any renderer."""

import re
from typing import Any

from lanista.render.text import Scene, printable

COLOURS = ("red", "blue", "green", "yellow", "purple", "orange")


def for_drawing(scene: Scene) -> Scene:
    """A copy with no control characters, and with `sides`: each seat's title, colour and lines."""
    copy: Scene = {"round": 0} | _harmless(scene)
    panels = [it for it in copy["panels"] if not it["reference"] and not it.get("secret")]
    own = {it["seat"]: it for it in reversed(panels) if it["seat"] is not None}
    copy["sides"] = [
        {"title": it["title"], "colour": _colour(it), "lines": it["lines"]}
        for _, it in sorted(own.items())
    ]
    return copy


def _colour(panel: Scene) -> str:
    """A side that is called by a colour has that colour."""
    words = re.findall("[a-z]+", panel["title"].lower())
    return next((it for it in words if it in COLOURS), COLOURS[int(panel["seat"])])


def _harmless(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _harmless(inner) for key, inner in value.items()}
    if isinstance(value, list):
        return [_harmless(inner) for inner in value]
    return printable(value) if isinstance(value, str) else value
