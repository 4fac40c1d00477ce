"""Random edits that leave a value JSON. Changed bytes would seldom get past the first check."""

import json
from contextlib import suppress
from functools import reduce
from operator import getitem

from lanista import _engine

_ODD = [None, True, False, 0, 1, -1, 7, 255, 256, 65535, 2**31, 2**64, 0.5, 1e300, "", "x", [], {}]


def _places(value):
    """Each container and key under a value."""
    for key in value if isinstance(value, dict) else range(len(value)):
        yield value, key
        if isinstance(value[key], dict | list):
            yield from _places(value[key])


def copied(value):
    return json.loads(json.dumps(value))


def edit(value, rng, mutate_text, donors=None):
    """Changes one thing in a table or list that is not empty. New parts come from `donors`."""
    own = list(_places(value))
    every = list(_places(donors)) if donors else own
    # Else nearly all edits would fall in the largest part.
    _, top = rng.choice([it for it in own if it[0] is value])
    is_nested = isinstance(value[top], dict | list) and value[top] and rng.random() < 0.8
    holder, key = rng.choice(list(_places(value[top]))) if is_nested else (value, top)
    old, way = holder[key], rng.random()
    if way < 0.12:
        del holder[key]
    elif way < 0.24 and isinstance(holder, list):
        holder += copied([old] * rng.choice([1, 1, 3, 70]))
    elif way < 0.24:
        # A key that a table like it has.
        kin = [(it, at) for it, at in every if isinstance(it, dict) and key in it]
        donor, extra = rng.choice([it for it in kin if it[1] not in holder] or [(holder, key)])
        holder[extra] = copied(donor[extra])
    elif way < 0.3:
        holder[key] = copied(rng.choice(_ODD))
    elif way < 0.55 and isinstance(old, str):
        holder[key] = mutate_text(old)
    elif way < 0.7 and isinstance(old, int | float):
        number = rng.choice([0, old + rng.randint(-3, 3)])
        holder[key] = not old if isinstance(old, bool) else number
    else:
        alike = [it[at] for it, at in every if at == key and it[at] != old]
        alike = alike or [it[at] for it, at in every if type(it[at]) is type(old)]
        holder[key] = copied(rng.choice(alike or _ODD))


def as_typed(match):
    """Its position, less each key that only a save may have. `None` if too little is left."""
    position = json.loads(match._match.position())
    del position["pending"]
    with suppress(LookupError, TypeError):
        while True:
            try:
                match.game._engine.read_position(json.dumps(position))
            except _engine.Faulty as error:
                _, *keys = json.loads(str(error))[0]["path"]
                del reduce(getitem, keys[:-1], position)[keys[-1]]
            else:
                return position
    return None
