"""The statistics, on made-up results whose truth is known."""

import numpy as np
import pytest

from lanista.lab.estimates import Mean, Regression, stand_out
from lanista.lab.fixture import Recruit
from lanista.lab.summary import Z


def fitted(truth, deals, rng, teams=2, held=4, blocks=1):
    """Each roster has `held` cards, which add their effects to its chance against the others'."""
    regression = Regression([Recruit(str(at), "all", 1) for at in range(len(truth))])
    for _ in range(blocks):
        rosters = (rng.random((deals, teams, len(truth))).argsort(axis=2) < held).astype(float)
        own = rosters @ truth / 100
        chances = 1 / teams + own - (own.sum(axis=1, keepdims=True) - own) / (teams - 1)
        # One roster wins every match of a deal, as if the dice alone decided.
        regression.add(rosters, rng.multinomial(1, chances).astype(float))
    return regression.effects()


def test_sixty_identical_cards_raise_a_false_alarm_in_about_one_report_in_twenty():
    rng = np.random.default_rng(1)
    alarms = [stand_out(*fitted(np.zeros(60), 500, rng)).any() for _ in range(300)]
    assert 0.01 <= np.mean(alarms) <= 0.08


@pytest.mark.parametrize(("teams", "blocks"), [(2, 1), (2, 4), (3, 1)])
def test_intervals_cover_the_truth(teams, blocks):
    rng, truth = np.random.default_rng(2), np.linspace(-4, 4, 12)
    runs = [fitted(truth, 400 // blocks, rng, teams, blocks=blocks) for _ in range(150)]
    assert (
        0.935 <= np.mean([abs(effects - truth) <= Z * errors for effects, errors in runs]) <= 0.975
    )
    assert np.mean([effects for effects, _ in runs], axis=0) == pytest.approx(truth, abs=1)


def test_a_passenger_is_told_from_the_card_that_it_rides_with():
    """Card 0 is worth 20 points more than the others, and card 1 is beside it nine times in ten."""
    rng = np.random.default_rng(3)
    order = rng.random((4000, 2, 40))
    order[:, :, 1] = np.where(rng.random((4000, 2)) < 0.9, order[:, :, 0], order[:, :, 1])
    rosters = (order.argsort(axis=2).argsort(axis=2) < 8).astype(float)
    won = rng.random(4000) < 0.5 + 0.2 * (rosters[:, 0, 0] - rosters[:, 1, 0])
    assert won[rosters[:, 0, 1] > rosters[:, 1, 1]].mean() > 0.6
    regression = Regression([Recruit(str(at), "all", 1) for at in range(40)])
    regression.add(rosters, np.column_stack([won, ~won]).astype(float))
    assert stand_out(*regression.effects())[:2].tolist() == [True, False]


def test_an_effect_is_from_what_a_card_of_its_cost_should_give():
    """The big card takes the room of two small ones. It wins 70% against the first two."""
    regression = Regression([Recruit("big", "all", 2), *(Recruit(it, "all", 1) for it in "ab")])
    rosters = np.tile([[1.0, 0, 0], [0, 1, 1]], (10, 1, 1))
    regression.add(rosters, np.tile([0.7, 0.3], (10, 1)))
    effects, errors = regression.effects()
    # big - (a + b) = 20 and 2 big + a + b = 0. Nothing tells a from b.
    assert effects[0] == pytest.approx(20 / 3)
    assert np.isfinite(errors).tolist() == [True, False, False]


def test_holms_correction():
    """Of three, the least p must be under 0.0167, the next under 0.025, the last under 0.05."""
    ones = np.ones(3)
    assert stand_out(np.array([2.0, -2.3, 2.4]), ones).tolist() == [True, True, True]
    assert stand_out(np.array([2.0, -2.2, 2.4]), ones).tolist() == [False, False, True]
    assert stand_out(np.array([2.3, 2.3, 2.3]), ones).tolist() == [False, False, False]


@pytest.mark.parametrize("value", [0.0, 0.5, 1.0])
@pytest.mark.parametrize("count", [1, 20])
def test_results_that_are_all_alike_have_some_doubt(value, count):
    mean = Mean()
    mean.add(np.full(count, value))
    for it in mean.percent(), mean.change(100):
        assert it.low <= it.value == 100 * value <= it.high
        assert 5 < it.high - it.low < 1000
