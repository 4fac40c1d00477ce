"""The slips that a programmer makes in the first hour."""

import copy
import json
from functools import partial

import numpy as np
import pytest

import lanista
from support import TESTS, run

GAME = lanista.load("wizard-duel")


def pick(view, actions, at):
    return actions[at]


class Picker:
    def __init__(self, at):
        self.weights, self.own = np.array([at]), self

    def __call__(self, view, actions):
        return actions[int(self.weights[0])]


@pytest.mark.parametrize(
    "make",
    [lambda at: lambda view, actions: actions[at], lambda at: partial(pick, at=at), Picker],
    ids=["closure", "partial", "instance"],
)
def test_a_run_is_not_finished_by_the_same_agent_with_other_numbers(make, tmp_path):
    lanista.simulate(GAME, [make(0), "random"], 2, out=tmp_path)
    assert lanista.simulate(GAME, [make(0), "random"], 3, out=tmp_path).matches == 3
    with pytest.raises(lanista.LanistaError, match="a Python agent has changed"):
        lanista.simulate(GAME, [make(-1), "random"], 4, out=tmp_path)


def test_a_folder_with_no_match_in_it_serves_the_mended_agent(tmp_path):
    with pytest.raises(lanista.AgentError, match="it returned None"):
        lanista.simulate(GAME, [lambda view, actions: None], 2, out=tmp_path)
    assert lanista.simulate(GAME, [partial(pick, at=0)], 2, out=tmp_path).matches == 2


def test_an_action_equals_its_text_and_can_be_copied():
    match = GAME.new_match(1)
    first, second = match.legal_actions()[:2]
    assert (first == "discipline storm", second == "discipline storm", first == 0) == (1, 0, 0)
    assert {"discipline storm": 1}[first] == 1
    view, action = copy.deepcopy((match.view(0), first))
    assert (view.question, action) == (match.view(0).question, first)


def test_the_board_takes_units_and_says_what_else_it_takes():
    view = (
        lanista.load("wizard-duel", position=TESTS / "frozen/toml-v1/case.toml")
        .new_match(1)
        .view(0)
    )
    own, other = view.friends[0], view.enemies[0]
    assert view.distance(own, other) == view.distance(own.id, other.id) > 0
    assert view.unit(own) == own
    with pytest.raises(lanista.LanistaError, match="the name of a unit or a place, not"):
        view.distance(own.at, other.at)


def test_a_vector_environment_takes_a_built_in_agent_that_is_made_already():
    steps = [
        lanista.rl.VectorEnv(GAME, 2, it).reset(seed=1).observations
        for it in ("greedy", lanista.make_agent("greedy"))
    ]
    assert np.array_equal(*steps)


def test_agents_add_up_over_flags_and_namesakes_keep_their_files(tmp_path):
    for name in ("old", "new"):
        (tmp_path / f"{name}.py").write_text("bot = lambda _, it: it[0]\nclass Bot: ...")
    flags = ["--agents", "old.py:bot", "--agents", "new.py:bot", "-n", 2, "--json"]
    done = run("simulate", "wizard-duel", *flags, cwd=tmp_path)
    assert json.loads(done.stdout)["agents"] == ["old.py:bot", "new.py:bot"]
    with pytest.raises(lanista.AgentError, match="is a class"):
        lanista.make_agent(f"{tmp_path}/old.py:Bot")
