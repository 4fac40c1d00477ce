"""What only the vector environment does: threads, restarts and built-in opponents."""

import dataclasses
import os
import signal
import threading

import numpy as np
import pytest

import lanista
from lanista import rl
from lanista.agent import BuiltIn
from support import GAMES, variant

DUEL = lanista.load("wizard-duel", options={"end.turn-cap": 2})


def sampled(step, rng):
    return [rng.choice(np.flatnonzero(mask)) for mask in step.masks]


def contents(step):
    return [getattr(step, it.name).tobytes() for it in dataclasses.fields(step)]


@pytest.mark.parametrize("opponent", [None, "greedy"])
@pytest.mark.parametrize("game", [DUEL, *(variant(f"{it}:default") for it in GAMES)], ids=repr)
def test_no_result_depends_on_the_threads(game, opponent):
    envs, rng = (
        [rl.VectorEnv(game, 35, opponent, jobs=it) for it in (1, 2, 7)],
        np.random.default_rng(1),
    )
    steps = [env.reset(1) for env in envs]
    for _ in range(25):
        actions = sampled(steps[0], rng)
        steps = [env.step(actions) for env in envs]
        assert contents(steps[0]) == contents(steps[1]) == contents(steps[2])


@pytest.mark.parametrize(
    ("game", "team"),
    [(DUEL, None), (variant("wild-assent:teams"), 1), (variant("ophidian:three-players"), None)],
    ids=repr,
)
def test_against_an_opponent_each_row_plays_its_own_run_of_matches(game, team):
    size, teams, rng = 3, len(set(game.teams)), np.random.default_rng(1)

    def row(at):
        """The plain API's account of a row: it yields what the learner gets, and takes actions."""
        ended = None
        for count in range(1000):
            number, ours = at + count * size, (at + count) % teams if team is None else team
            match, opponent = game.new_match(5, number=number), BuiltIn("greedy", 5, number)
            while (seat := match.seat) is not None:
                view, actions = match.view(seat), match.legal_actions()
                if game.teams[seat] != ours:
                    match.play(opponent(view, actions))
                    continue
                chosen, ended, last = (yield view, ended), None, seat
                match.play(next(it for it in actions if it.id == chosen))
            ended = match.result, match.view(last)

    env, rows = rl.VectorEnv(game, size, "greedy", team=team), [row(at) for at in range(size)]
    step, expected, finished = env.reset(5), [next(it) for it in rows], 0
    while finished < 4:
        actions = sampled(step, rng)
        step, expected = (
            env.step(actions),
            [it.send(id) for it, id in zip(rows, actions, strict=True)],
        )
        finals = list(step.final_observations)
        for at, (view, ended) in enumerate(expected):
            assert step.seats[at] == view.seat
            assert np.array_equal(step.observations[at], rl.observe(view))
            assert np.array_equal(step.masks[at], rl.action_mask(view))
            flags = step.terminated[at], step.truncated[at], step.rewards[at]
            if not ended:
                assert flags == (False, False, 0)
                continue
            (result, last), finished = ended, finished + 1
            reward = 0 if not result.winners else 1 if last.seat in result.winners else -1
            assert flags == (result.ending != "capped", result.ending == "capped", reward)
            assert np.array_equal(finals.pop(0), rl.observe(last))
        assert not finals


def test_bad_actions_raise_and_change_no_row():
    env, twin = rl.VectorEnv(DUEL, 40), rl.VectorEnv(DUEL, 40)
    good = env.reset(1).masks.argmax(axis=1)
    forbidden, count = twin.reset(1).masks[-1].argmin(), rl.layout(DUEL)["action_count"]
    for last in (forbidden, -1, count, 2**32 + good[-1]):
        with pytest.raises(lanista.IllegalAction, match=f"row 39: the mask forbids action {last}"):
            env.step([*good[:-1], last])
    for bad in (
        good[1:],
        good[:, None],
        good * 1.0,
        good > 0,
        None,
        "pass",
        [[1], 2],
        [2**70] * 40,
    ):
        with pytest.raises(lanista.IllegalAction, match=r"must be 40 whole numbers"):
            env.step(bad)
    assert contents(env.step(np.repeat(good, 2)[::2])) == contents(
        twin.step(good.astype(np.uint16))
    )


def test_a_later_step_leaves_an_earlier_ones_arrays_alone():
    env = rl.VectorEnv(DUEL, 4)
    first = step = env.reset(1)
    before = contents(first)
    for _ in range(3):
        step = env.step(step.masks.argmax(axis=1))
    assert contents(first) == before != contents(step)


@pytest.mark.parametrize("jobs", [1, 2])
def test_ctrl_c_stops_a_long_call_and_then_a_reset_is_needed(jobs):
    """Another thread can send the signal in time only because the GIL is released."""
    env = rl.VectorEnv(variant("radiant-tactics:default"), 2**13, "greedy", team=1, jobs=jobs)
    timer = threading.Timer(0.1, os.kill, (os.getpid(), signal.SIGINT))
    before = signal.signal(signal.SIGINT, signal.default_int_handler)

    def reset():
        timer.start()
        env.reset(1)

    try:
        with pytest.raises(KeyboardInterrupt):
            reset()
    finally:
        timer.join()
        signal.signal(signal.SIGINT, before)
    with pytest.raises(lanista.LanistaError, match=r"call reset\(\)"):
        env.step(np.zeros(env.size, int))


@pytest.mark.filterwarnings("ignore:.*fork")
def test_a_forked_process_starts_threads_of_its_own():
    env = rl.VectorEnv(DUEL, 64, jobs=2)
    first = contents(env.reset(1))
    if not (child := os.fork()):
        try:
            signal.alarm(60)
            os._exit(contents(env.reset(1)) != first)
        finally:
            os._exit(2)
    assert os.waitpid(child, 0)[1] == 0
