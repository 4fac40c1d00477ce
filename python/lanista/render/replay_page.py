"""A replay as one page that needs nothing else."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

from lanista.render import svg
from lanista.render.text import Scene, printable, rounded

MARK = '<meta name="generator" content="lanista replay">'


class Frame(NamedTuple):
    scene: Scene
    decision: str
    events: Sequence[tuple[str, str]]
    """Each with the id of its rule."""


class Analysis(NamedTuple):
    title: str
    chances: Sequence[float]
    mistakes: Sequence[tuple[int, str]]
    """Each with the frame that it was made in."""


def page(
    title: str,
    about: str,
    frames: Sequence[Frame],
    rules: dict[str, str],
    analysis: Analysis | None,
) -> str:
    import jinja2

    # Most of a frame is as it was in the one before, so each value is sent once.
    known: dict[str, int] = {}

    def shared(value: object) -> int:
        return known.setdefault(json.dumps(value), len(known))

    def packed(frame: Frame) -> dict[str, Any]:
        drawing, scene = svg.draw(frame.scene), frame.scene
        return {
            "title": scene["title"],
            "round": scene["round"],
            "decision": rounded(printable(frame.decision)),
            "events": [[shared(rounded(text)), shared(rule)] for text, rule in frame.events],
            "box": shared(f"0 0 {drawing.width:g} {drawing.height:g}"),
            "floor": shared(drawing.ground),
            "key": shared(
                ", ".join(dict.fromkeys(f"{it['label']} {it['name']}" for it in scene["marks"]))
            ),
            "pieces": [shared([it.id, it.x, it.y, shared(it.markup)]) for it in drawing.pieces],
            "sides": [
                shared([name, [shared(it) for it in lines]]) for name, lines in _sides(scene)
            ],
            "cards": shared(
                [
                    shared([it["title"], [shared(line) for line in it["lines"]]])
                    for it in scene["panels"]
                    if it["reference"]
                ]
            ),
        }

    data = {
        "frames": [packed(frame) for frame in frames],
        "shared": [json.loads(it) for it in known],
        "rules": rules,
        "chances": analysis and [round(it, 3) for it in analysis.chances],
    }
    template = (Path(__file__).parent / "replay.html").read_text(encoding="utf-8")
    environment = jinja2.Environment(autoescape=True, trim_blocks=True)
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    return environment.from_string(template).render(
        title=title, about=printable(about), data=data, analysis=analysis
    )


def _sides(scene: Scene) -> list[tuple[str, list[str]]]:
    def piece(token: Scene) -> str:
        left, most = token["health"]
        return "; ".join([f"{token['label']} {token['name']} {left}/{most}", *token["notes"]])

    return [
        (
            panel["title"],
            panel["lines"]
            + [
                piece(it)
                for it in scene["tokens"]
                if it["seat"] == panel["seat"] and not panel.get("secret")
            ],
        )
        for panel in scene["panels"]
        if not panel["reference"]
    ]
