"""That the greedy agent plays the whole game, and not just its attacks."""

from collections import Counter

import pytest

import lanista
from support import finish


def test_greedy_uses_each_reaction_and_favor_and_pushes_enemies_into_pits():
    game, cited = lanista.load("arena-rex"), Counter()
    for seed in range(20):
        cited.update({event.rule for event in finish(game.new_match(seed)).log()})
    reactions = ("react.move", "react.opportunity-trigger", "react.counter-roll", "react.assist")
    assert [rule for rule in (*reactions, "favor.die", "power.cost") if cited[rule] < 5] == []
    # Nobody walks into a pit, so each of these is a push.
    assert cited["hazard.lethal"] >= 5


@pytest.mark.parametrize("setup", lanista.load("arena-rex").setups)
def test_greedy_beats_random_in_every_scenario(setup):
    summary = lanista.simulate(lanista.load("arena-rex", setup=setup), ["greedy", "random"], 60)
    assert summary.interval(summary.wins[0])[0] >= 0.8
