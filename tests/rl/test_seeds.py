"""The same seed repeats, and every other seed and every later match differs."""

import random

import numpy as np
import pytest

import lanista
from lanista import rl
from support import GAMES, lively, variant

STEPS = 300
each_game = pytest.mark.parametrize("game", GAMES)


def pick(mask, rng):
    return rng.choice(np.flatnonzero(mask))


def pettingzoo_trace(env, seed):
    env.reset(seed=seed)
    trace, rng = [], random.Random(1)
    for _ in env.agent_iter(STEPS):
        given, _, terminated, truncated, _ = env.last()
        trace.append(hash(given["observation"].tobytes()))
        env.step(None if terminated or truncated else pick(given["action_mask"], rng))
    return tuple(trace)


def gymnasium_trace(env, seed):
    trace, rng, over = [env.reset(seed=seed)[0]], random.Random(1), False
    while len(trace) < STEPS and not over:
        observation, _, terminated, truncated, _ = env.step(pick(env.action_masks(), rng))
        trace.append(observation)
        over = terminated or truncated
    return tuple(hash(it.tobytes()) for it in trace)


def vector_trace(env, seed):
    step, trace, rng = env.reset(seed), [], random.Random(1)
    for _ in range(STEPS):
        step = env.step([pick(mask, rng) for mask in step.masks])
        trace.append(hash(step.observations.tobytes()))
    return tuple(trace)


@each_game
@pytest.mark.parametrize(
    ("make", "trace"),
    [
        (rl.pettingzoo_env, pettingzoo_trace),
        (rl.gymnasium_env, gymnasium_trace),
        (lambda game: rl.VectorEnv(game, 1), vector_trace),
        (lambda game: rl.VectorEnv(game, 1, "random"), vector_trace),
    ],
    ids=["pettingzoo", "gymnasium", "vector", "vector-opponent"],
)
def test_seeds_repeat_and_differ(game, make, trace):
    env, fresh = make(variant(lively(game))), make(variant(lively(game)))
    # With no seed, the others go on from their last one, and a vector draws one at random.
    seeds = (0, 2, 3, 1) if trace is vector_trace else (0, None, None, 1)
    traces = [trace(env, seed) for seed in seeds]
    assert len(set(traces)) == 4
    assert trace(env, 0) == trace(fresh, np.int64(0)) == traces[0]
    assert trace(fresh, seeds[1]) == traces[1]


def test_environments_that_are_never_given_a_seed_differ():
    game = variant("ophidian:default")
    for make, trace in [
        (rl.pettingzoo_env, pettingzoo_trace),
        (rl.gymnasium_env, gymnasium_trace),
        (lambda game: rl.VectorEnv(game, 1), vector_trace),
    ]:
        assert trace(make(game), None) != trace(make(game), None)


@each_game
def test_openspiel_has_no_dice_but_its_chance_nodes(game):
    def play(seed):
        state = rl.openspiel_game(variant(f"{game}:default")).new_initial_state()
        dice, choices = random.Random(seed), random.Random(1)
        while state.move_number() < 300 and not state.is_terminal():
            rng = dice if state.is_chance_node() else choices
            state.apply_action(rng.choice(state.legal_actions()))
        return str(state)

    assert play(0) == play(0) != play(1)


def test_the_rows_of_a_vector_play_the_matches_of_a_run_each_once():
    game, size = lanista.load("ophidian"), 3
    env, rng = rl.VectorEnv(game, size), random.Random(1)
    step, numbers, starts = env.reset(7), list(range(size)), {}
    fresh = [True] * size
    while min(numbers) < 2 * size:
        for row in np.flatnonzero(fresh):
            match = game.new_match(7, number=numbers[row])
            assert np.array_equal(step.observations[row], rl.observe(match.view(match.seat)))
            starts[numbers[row]] = step.observations[row].tobytes()
        step = env.step([pick(mask, rng) for mask in step.masks])
        fresh = step.terminated | step.truncated
        numbers = [number + size * int(ended) for number, ended in zip(numbers, fresh, strict=True)]
    assert len(set(starts.values())) == len(starts) >= 2 * size
