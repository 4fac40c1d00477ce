"""Overrides just the draft, and hands every other decision to a built-in agent.

lanista tournament wild-assent --setup draft --agents examples/drafter.py:drafter,greedy
"""

from collections.abc import Sequence

import lanista

greedy = lanista.make_agent("greedy")


def drafter(view: lanista.View, actions: Sequence[lanista.Action]) -> lanista.Action | str:
    if view.question == "draft":
        return max(actions, key=lambda pick: view.card(pick.card).fields.get("health", 0))
    return greedy(view, actions)
