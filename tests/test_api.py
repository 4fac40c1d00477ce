"""The library, as a programmer meets it."""

import doctest
import json
import pickle
import random
from collections.abc import Sequence
from dataclasses import replace

import polars as pl
import pytest

import lanista
from support import TESTS, finish

GAME = lanista.load("wizard-duel")


def first_action(view, actions):
    return actions[0]


def test_the_example_in_the_package_docstring_runs():
    results = doctest.testmod(lanista)
    assert (results.failed, results.attempted) == (0, 3)


def test_legal_actions_are_a_sequence():
    actions = GAME.new_match(1).legal_actions()
    listed = list(actions)
    assert isinstance(actions, Sequence)
    assert actions == listed == GAME.new_match(2).legal_actions()
    assert (actions[-1], actions[1:3], list(reversed(actions))) == (
        listed[5],
        listed[1:3],
        listed[::-1],
    )
    assert actions.index("discipline frost") == actions.index(actions[2]) == 2
    assert (actions.count(actions[0]), "end turn" in actions, 3 in actions) == (1, False, False)
    assert set(random.sample(actions, 6)) == set(listed)
    with pytest.raises(IndexError):
        actions[6]


def test_a_refusal_names_its_rule_and_survives_a_pickle():
    match = GAME.new_match(1)
    with pytest.raises(lanista.IllegalAction, match=r"\(choice\.discipline\)") as refusal:
        match.play("end turn")
    assert pickle.loads(pickle.dumps(refusal.value)).rule == "choice.discipline"
    with pytest.raises(lanista.UnreadableAction, match="did you mean `storm`"):
        match.play("discipline strom")


def test_a_view_is_of_one_moment_and_a_copy_is_independent():
    match = GAME.new_match(1)
    view, copy = match.view(0), match.copy()
    finish(match)
    assert view.to_dict()["phase"] == "set-up"
    assert (copy.decisions, copy.result, match.seat, list(match.legal_actions())) == (
        0,
        None,
        None,
        [],
    )
    assert finish(copy).log() == match.log()


def test_matches_without_a_seed_differ():
    assert len({GAME.new_match().seed for _ in range(5)}) > 1


def test_agents_take_turns_in_the_seats_and_see_only_their_own():
    seats = []

    def noting(view, actions):
        if view.to_dict()["blue"]["discipline"] is None:
            seats.append((view.seat, view.to_dict()["red"]["discipline"]))
        return str(actions[-1])

    summary = lanista.simulate(GAME, [noting, "greedy"], 4)
    assert seats == [(0, None), (1, None), (0, None), (1, None)]
    assert (summary.agents, summary.wins, summary.seat_wins) == (
        ["noting", "greedy"],
        [0, 4],
        [2, 2],
    )


def test_random_is_uniform_over_the_legal_actions():
    match, agent = GAME.new_match(1), lanista.make_agent("random")
    picks = [agent(match.view(0), match.legal_actions()) for _ in range(6000)]
    # With 5 degrees of freedom, chi-squared passes 20.5 once in 1,000.
    assert sum((picks.count(it) - 1000) ** 2 / 1000 for it in match.legal_actions()) < 20.5


@pytest.mark.parametrize(
    ("agent", "message"),
    [
        (lambda view, actions: 1 / 0, "failed in match 0 of seed 9: ZeroDivisionError"),
        (lambda view, actions: "end turn", "wrongly in match 0 of seed 9: cannot `end turn`"),
        (lambda view, actions: None, "give one of the legal actions"),
        ("greddy", "did you mean `greedy`"),
        ("human", "lanista play"),
        ("nowhere.py:agent", "cannot load nowhere.py"),
        (7, "a name or a function"),
    ],
)
def test_a_bad_agent_is_named(agent, message):
    with pytest.raises(lanista.AgentError, match=message):
        lanista.simulate(GAME, [agent, "random"], 2, seed=9)


@pytest.mark.parametrize(
    "call",
    [
        lambda: lanista.load("chess"),
        lambda: lanista.load(["wizard-duel"]),
        lambda: lanista.rules("wizard-duel", "move.sideways"),
        lambda: GAME.new_match(-1),
        lambda: GAME.new_match(2**64),
        lambda: GAME.new_match("1"),
        lambda: GAME.new_match(1).view(2),
        lambda: GAME.new_match(1).view(None),
        lambda: GAME.new_match(1).save(None),
        lambda: GAME.new_match(1).save(TESTS),
        lambda: GAME.new_match(1).save(TESTS / "no" / "such" / "folder"),
        lambda: lanista.load_replay(TESTS),
        lambda: lanista.simulate("wizard-duel"),
        lambda: lanista.simulate(GAME, []),
        lambda: lanista.simulate(GAME, ["random"] * 3),
        lambda: lanista.simulate(GAME, matches=0),
        lambda: lanista.simulate(GAME, jobs=0),
        lambda: lanista.simulate(GAME, out=__file__),
    ],
)
def test_bad_arguments_raise_a_lanista_error(call):
    with pytest.raises(lanista.LanistaError):
        call()


@pytest.mark.parametrize("agent", ["random", first_action])
def test_an_interrupt_carries_the_totals_so_far(agent):
    def progress(done):
        if done >= 5:
            raise KeyboardInterrupt

    with pytest.raises(lanista.Interrupted) as interrupt:
        lanista.simulate(GAME, [agent], 10**9, progress=progress)
    partial = interrupt.value.summary
    assert partial == lanista.simulate(GAME, [agent], partial.matches)


@pytest.mark.parametrize(
    ("count", "matches", "interval"),
    # Worked from Wilson's formula with z = 1.96.
    [(20, 20, (0.8389, 1)), (0, 20, (0, 0.1611)), (50, 100, (0.4038, 0.5962)), (1, 1, (0.2065, 1))],
)
def test_intervals_are_wilsons(count, matches, interval):
    summary = replace(lanista.simulate(GAME, matches=1), matches=matches)
    assert summary.interval(count) == pytest.approx(interval, abs=1e-4)


def test_results_have_a_row_for_each_match_and_are_never_overwritten(tmp_path):
    summary = lanista.simulate(GAME, ["random"], 33_000, out=tmp_path)
    rows = pl.read_parquet(tmp_path / "*.parquet")
    assert rows["match"].to_list() == list(range(33_000))
    assert rows["decisions"].sum() == summary.decisions
    assert (rows["ending"] == "capped").sum() == summary.capped
    assert rows["agents"][:2].to_list() == [[0, 1], [1, 0]]
    with pytest.raises(lanista.LanistaError, match="another run"):
        lanista.simulate(GAME, matches=1, out=tmp_path)
    assert (
        json.loads((tmp_path / "manifest.json").read_text())["summary"]["digest"] == summary.digest
    )


def test_new_results_have_every_key_and_column_of_the_frozen_ones(tmp_path):
    lanista.simulate(GAME, matches=2, out=tmp_path)
    old, new = (
        json.loads((it / "manifest.json").read_text())
        for it in (TESTS / "frozen/results-v1", tmp_path)
    )
    assert old.keys() <= new.keys()
    assert old["summary"].keys() <= new["summary"].keys()
    columns = pl.read_parquet_schema(TESTS / "frozen/results-v1" / old["parts"][0])
    assert columns.items() <= pl.read_parquet_schema(tmp_path / new["parts"][0]).items()


def test_frozen_content_setups_and_positions_load():
    folder = TESTS / "frozen/toml-v1"
    game = lanista.load("wizard-duel", content=folder / "cards.toml", setup=folder / "setup.toml")
    assert "Ember Wizard" in str(finish(game.new_match(1)).view(0))
    assert [result.failure for result in lanista.check(folder / "case.toml")] == [None]
    assert lanista.load("wizard-duel", position=folder / "case.toml").new_match(1).seat == 0
