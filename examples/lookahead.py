"""Looks ahead without cheating: it plays each Discipline out in worlds sampled from its view.

lanista tournament wizard-duel --agents examples/lookahead.py:lookahead,greedy
"""

from collections.abc import Sequence

import lanista

greedy = lanista.make_agent("greedy")


def lookahead(view: lanista.View, actions: Sequence[lanista.Action]) -> lanista.Action | str:
    if view.question != "discipline":
        return greedy(view, actions)
    worlds = [view.sample() for _ in range(10)]
    return max(actions, key=lambda it: sum(wins(view.seat, it, world.copy()) for world in worlds))


def wins(seat: int, action: lanista.Action, world: lanista.Match) -> bool:
    world.play(action)
    while (deciding := world.seat) is not None:
        world.play(greedy(world.view(deciding), world.legal_actions()))
    return world.result is not None and seat in world.result.winners
