"""Each adapter plays the very match that the plain API does, with the same legal actions."""

import numpy as np
import pytest

import lanista
from lanista import rl
from rl.scripts import ADAPTERS, Script, each_adapter, ids_in, openspiel_states, script_of, wayward
from support import GAMES, VARIANTS, decisions, variant


def assert_agrees(through, script):
    seen, end = through(script)
    assert len(seen) == len(script.seen)
    for at, (ours, plain) in enumerate(zip(seen, script.seen, strict=True)):
        assert ours.ids, at
        assert (ours.seat, ours.ids) == (plain.seat, plain.ids), at
        assert ours.observation == plain.observation, at
    assert end.rewards == {seat: script.reward(seat) for seat in end.rewards}
    assert end.capped in (None, script.match.result.ending == "capped")
    return end


@pytest.mark.parametrize("name", VARIANTS)
def test_seats_observations_masks_and_rewards_agree_and_other_ids_are_refused(name):
    for through in ADAPTERS.values():
        assert_agrees(through, script_of(name))


@each_adapter
def test_a_team_wins_or_loses_together(through):
    script = script_of("wild-assent:teams")
    rewards = assert_agrees(through, script).rewards
    by_team = {(script.game.teams[seat], reward) for seat, reward in rewards.items()}
    assert len(script.game.seats) == 4
    assert by_team in ({(0, 1), (1, -1)}, {(0, -1), (1, 1)})


@each_adapter
def test_a_cap_is_truncated_and_gives_no_reward(through):
    script = Script(lanista.load("wizard-duel", options={"end.turn-cap": 1}), wayward(1))
    assert script.match.result.ending == "capped"
    assert assert_agrees(through, script).rewards == {0: 0, 1: 0}


@each_adapter
def test_a_match_starts_from_its_games_position(through, tmp_path):
    (file := tmp_path / "position.toml").write_text(
        '[position]\nred = { discipline = "storm", wizard.at = "d1" }\n'
        'blue = { discipline = "stone", wizard.at = "d8" }\n'
    )
    script = Script(lanista.load("wizard-duel", position=file), wayward(1))
    assert not str(script.actions[0]).startswith("discipline")
    assert_agrees(through, script)


@pytest.mark.parametrize("game", GAMES)
def test_openspiels_texts_are_the_actions_own(game):
    script = script_of(f"{game}:default")
    for state, actions in zip(openspiel_states(script), script.listed[:100], strict=False):
        texts = {it: state.action_to_string(it) for it in state.legal_actions()}
        assert texts == {action.id: str(action) for action in actions}


@pytest.mark.parametrize("name", [*(f"{game}:default" for game in GAMES), "ophidian:four-players"])
def test_any_seats_view_gives_what_an_environment_gives_that_seat(name):
    env, match = rl.pettingzoo_env(variant(name)), variant(name).new_match(2)
    env.reset(seed=2)
    for _, action in zip(range(150), decisions(match), strict=False):
        for seat, agent in enumerate(env.agents):
            view, given = match.view(seat), env.observe(agent)
            legal = sorted(it.id for it in match.legal_actions()) if seat == match.seat else []
            assert np.array_equal(rl.observe(view), given["observation"])
            assert ids_in(rl.action_mask(view)) == ids_in(given["action_mask"]) == legal
        env.step(action.id)
