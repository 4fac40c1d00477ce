"""The shape that a stored scene must have, so that no renderer need doubt it."""

from typing import Any, TypeAlias

from lanista.render.text import Scene

Shape: TypeAlias = Any
"""A type; a range or set of values; `[item]` for any list; a tuple for a list of that length; or a
table, in which a key that ends with `?` may be absent or null."""

_LENGTH = range(-(2**31), 2**31)
_POINT = (_LENGTH, _LENGTH)
_OUTLINE = {"corners": [_POINT], "radius": range(2**31)}
_SEAT = range(6)
_SIDE = range(1, 27)


def _scene(board: Shape, place: Shape, mark: Shape, token: Shape) -> Shape:
    thing = {"name": str, "label": str, "at": place}
    piece = {"id": str, "seat?": _SEAT, "health": _POINT, "notes": [str]}
    panel = {"id": str, "title": str, "seat?": _SEAT, "reference": bool, "lines": [str]}
    return {
        "title": str,
        "round?": int,
        "board": board,
        "marks": [thing | mark],
        "tokens": [thing | piece | {"facing?": {"north", "east", "south", "west"}} | token],
        "panels": [panel | {"secret?": bool}],
    }


_SCENES = {
    "grid": _scene({"columns": _SIDE, "rows": _SIDE}, (range(26), range(26)), {}, {}),
    "rows": _scene({"rows": [str]}, (range(256), range(26)), {}, {}),
    "plane": _scene(
        {"inch": range(1000, 2**31), "rim": _OUTLINE},
        _POINT,
        {"outline": _OUTLINE},
        {"radius": range(2**31)},
    ),
}


def check(scenes: list[Scene]) -> None:
    """Raises `ValueError`, with the keys that lead to the first thing that is out of shape."""
    # Each scene shares most of its parts with the one before.
    seen: set[tuple[int, int]] = set()

    def fit(value: Any, shape: Shape, keys: str) -> None:
        if isinstance(shape, type):
            fits = type(value) is shape
        elif isinstance(shape, range | set):
            fits = type(value) is (int if isinstance(shape, range) else str) and value in shape
        elif (id(value), id(shape)) in seen:
            return
        elif isinstance(shape, dict):
            fits = isinstance(value, dict)
            for key, inner in shape.items() if fits else ():
                part = value.get(name := key.removesuffix("?"))
                if part is not None or name == key:
                    fit(part, inner, f"{keys}.{name}")
        else:
            fits = isinstance(value, list) and (isinstance(shape, list) or len(value) == len(shape))
            for at, item in enumerate(value) if fits else ():
                fit(item, shape[at % len(shape)], f"{keys}.{at}")
        if not fits:
            raise ValueError(keys)
        seen.add((id(value), id(shape)))

    for step, scene in enumerate(scenes):
        fit(scene, _SCENES[scene["board"]["kind"]], f"step {step}: scene")
