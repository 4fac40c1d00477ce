"""The libraries' own conformance suites, and their own bots."""

import numpy as np
import pyspiel
import pytest
from gymnasium.utils.env_checker import check_env
from open_spiel.python.algorithms import ismcts, mcts
from pettingzoo.test import api_test, seed_test

import lanista
from lanista import rl
from support import GAMES

SETUPS = [
    *((game, "default") for game in GAMES),
    ("ophidian", "three-players"),
    ("wild-assent", "teams-draft"),
]
SHORT = {"arena-rex": {"end.turn-limit": 25}, "wild-assent": {"match.round-limit": 3}}
"""Random play takes thousands of decisions to end these."""

pytestmark = pytest.mark.filterwarnings("error", "ignore:.*not having a spec")


@pytest.fixture(scope="module", params=SETUPS, ids=":".join)
def game(request):
    name, setup = request.param
    return lanista.load(name, setup=setup, options=SHORT.get(name))


@pytest.mark.filterwarnings("ignore:Action mask numpy array is all zeros")
def test_pettingzoos_api_test(game):
    """The mask is all zeros once the match is over."""
    api_test(rl.pettingzoo_env(game))


def test_pettingzoos_seed_test(game):
    seed_test(lambda: rl.pettingzoo_env(game), num_cycles=100)


def test_gymnasiums_check_env(game):
    check_env(rl.gymnasium_env(game))
    check_env(rl.gymnasium_env(game, "greedy", team=1, render_mode="ansi"))


def test_openspiels_random_sim_test(game):
    pyspiel.random_sim_test(rl.openspiel_game(game), num_sims=1, serialize=True, verbose=False)


def test_openspiels_is_mcts_bot_plays_ophidian_to_the_end():
    game, rng = rl.openspiel_game(lanista.load("ophidian")), np.random.RandomState(1)
    evaluator = mcts.RandomRolloutEvaluator(1, rng, max_length=10)
    bot = ismcts.ISMCTSBot(game, evaluator, 1.4, 4, random_state=rng)
    # Left to itself, it would call the same method with a sampler that has no seed.
    bot.set_resampler(lambda state, seat: state.resample_from_infostate(seat, rng.uniform))
    state, searches = game.new_initial_state(), 0
    while not state.is_terminal():
        is_its_turn = state.current_player() == 0
        state.apply_action(bot.step(state) if is_its_turn else rng.choice(state.legal_actions()))
        searches += is_its_turn
    assert searches > 20
    assert sorted(state.returns()) == [-1, 1]
