"""Reads the view and the parts of actions: it always attacks whoever is nearest to falling.

lanista tournament arena-rex --agents examples/finisher.py:finisher,greedy,random
"""

from collections.abc import Sequence

import lanista

greedy = lanista.make_agent("greedy")


def finisher(view: lanista.View, actions: Sequence[lanista.Action]) -> lanista.Action | str:
    health = {enemy.id: enemy.health for enemy in view.enemies}
    attacks = [it for it in actions if it.verb == "attack" and it.target in health]
    if not attacks:
        return greedy(view, actions)
    weakest = min(view.unit(attack.target).health for attack in attacks)
    # A built-in agent chooses among whichever actions it is given.
    return greedy(view, [it for it in attacks if view.unit(it.target).health == weakest])
