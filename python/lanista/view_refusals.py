"""Finding the rule that forbids something, by trying it in a sampled world."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from lanista._engine import Action
from lanista.errors import IllegalAction, LanistaError, UnreadableAction
from lanista.render.text import printable
from lanista.view_cards import cards_of

if TYPE_CHECKING:
    from lanista.view import View

_CELL = re.compile(r"[a-z]\d{1,2}")
_POINT = re.compile(r"-?[\d.]+,-?[\d.]+")


def why_not(view: View, what: str) -> list[IllegalAction]:
    if view.question is None:
        raise LanistaError("this seat has nothing to decide now")
    name, world = " ".join(printable(str(what)).lower().split()), view.sample(0)
    actions = world.legal_actions()
    kind = None if name in actions else _kind(view, name)
    texts = [name] if kind is None else list(_likewise(actions, kind, name))
    if kind and (view.question == "act" or not texts):
        texts += [it.format(name) for it in view._game._spec.pack.about["tries"].get(kind, ())]
    refusals, is_read = [], False
    for text in dict.fromkeys(texts):
        try:
            world.copy().play(text)
        except UnreadableAction as refusal:
            if kind is None:
                return [refusal]
            continue
        except IllegalAction as refusal:
            refusals.append(refusal)
        is_read = True
    return refusals if is_read else [IllegalAction(f"nothing that is asked now concerns {name}")]


def _kind(view: View, name: str) -> str | None:
    if any(unit.id == name for unit in view.units):
        return "unit"
    if _CELL.fullmatch(name) or _POINT.fullmatch(name):
        return "place"
    return "card" if name in cards_of(view._game) else None


def _likewise(actions: Sequence[Action], kind: str, name: str) -> Iterator[str]:
    """For each verb that is aimed at such a thing, that verb aimed at this one."""
    verbs = set()
    for action in actions:
        words = str(action).split()
        own = {
            "unit": (action.target, action.unit),
            "place": (action.cell, *filter(_POINT.fullmatch, words[1:2])),
            "card": (action.card,),
        }[kind]
        if action.verb not in verbs and (aim := next((it for it in own if it in words), None)):
            verbs.add(action.verb)
            yield " ".join(name if word == aim else word for word in words)
