"""A match played through the plain API, and then again through each adapter."""

import json
import random
from dataclasses import dataclass, field
from functools import cache

import numpy as np
import pytest

import lanista
from lanista import rl
from support import variant


@dataclass
class Seen:
    """What an adapter gives at one decision."""

    seat: int
    observation: bytes
    ids: list[int]
    others: dict = field(default_factory=dict, compare=False)
    """By seat, all else that it would tell each of them now."""


@dataclass
class End:
    rewards: dict[int, float]
    capped: bool | None


def ids_in(mask):
    return np.flatnonzero(mask).tolist()


def wayward(seed):
    """Mostly greedy, so that matches are short and somebody wins."""
    rng, greedy = random.Random(seed), lanista.make_agent("greedy", seed)
    return lambda view, actions: (
        rng.choice(actions) if rng.random() < 0.3 else greedy(view, actions)
    )


class Script:
    """A match with the dice that the Gymnasium adapter draws from `seed`, to its end or `until`."""

    def __init__(self, game, agent, seed=1, until=lambda match: False):
        probe = rl.gymnasium_env(game, team=game.teams[game.new_match(1).seat])
        probe.reset(seed=seed)
        self.game, self.gymnasium_seed, self.seed = game, seed, probe.match.seed
        self.match = match = game.new_match(self.seed)
        self.seen, self.actions, self.listed = [], [], []
        while not (match.over or until(match)):
            view, actions = match.view(match.seat), match.legal_actions()
            ids = sorted(action.id for action in actions)
            self.seen.append(Seen(match.seat, rl.observe(view).tobytes(), ids))
            self.listed.append(actions)
            self.actions.append(actions[actions.index(agent(view, actions))])
            match.play(self.actions[-1])

    def forbidden(self, at):
        """Now and then, some ids that are not legal at a decision: near legal ones, and stale."""
        if at % 8:
            return []
        ids, count = self.seen[at].ids, action_count(self.game.id)
        near = {ids[0] - 1, ids[-1] + 1, self.actions[at - 1].id, at * 7919 % count}
        return sorted(it for it in near - set(ids) if 0 <= it < count)

    def reward(self, seat):
        teams, result = self.game.teams, self.match.result
        if result.ending != "won":
            return 0
        return 1 if teams[seat] in {teams[winner] for winner in result.winners} else -1


@cache
def action_count(game):
    return rl.layout(lanista.load(game))["action_count"]


@cache
def script_of(name):
    return Script(variant(name), wayward(1))


def refused(step, ids):
    for action in ids:
        with pytest.raises(lanista.IllegalAction):
            step(action)


def through_pettingzoo(script, watch=False):
    env, seen = rl.pettingzoo_env(script.game), []
    env.reset(seed=script.seed)
    for at, action in enumerate(script.actions):
        refused(env.step, script.forbidden(at))
        given, *rest = env.last()
        assert rest == [0, False, False, {}]
        seat = env.possible_agents.index(env.agent_selection)
        seen.append(Seen(seat, given["observation"].tobytes(), ids_in(given["action_mask"])))
        for other, agent in enumerate(env.agents if watch else ()):
            seen[-1].others[other] = [it.tobytes() for it in env.observe(agent).values()]
        env.step(action.id)
    if not script.match.over:
        return seen, None
    rewards, endings = {}, set()
    for agent in env.agent_iter():
        given, rewards[env.possible_agents.index(agent)], terminated, truncated, _ = env.last()
        assert not given["action_mask"].any()
        endings.add((terminated, truncated))
        env.step(None)
    ((terminated, truncated),) = endings
    assert terminated != truncated
    return seen, End(rewards, truncated)


class OutOfScript(BaseException):
    """Stops an opponent where a script that was cut short ends."""


def through_gymnasium(script, watch=False):
    """Once for each team, with the script as the opponent."""
    seen, ends = {}, []
    for team in {script.game.teams[it.seat] for it in script.seen}:
        try:
            ends.append(_as_team(script, team, seen))
        except OutOfScript:
            assert not script.match.over
    if not ends:
        return [seen[at] for at in sorted(seen)], None
    (capped,) = {end.capped for end in ends}
    rewards = {seat: reward for end in ends for seat, reward in end.rewards.items()}
    return [seen[at] for at in sorted(seen)], End(rewards, capped)


def _as_team(script, team, seen):
    left = enumerate(script.actions)

    def take():
        for taken in left:
            return taken
        raise OutOfScript

    env = rl.gymnasium_env(script.game, lambda *_: str(take()[1]), team=team, illegal="raise")
    observation, info = env.reset(seed=script.gymnasium_seed)
    reward, terminated, truncated = 0, False, False
    while not (terminated or truncated):
        at, action = take()
        refused(env.step, script.forbidden(at))
        assert reward == 0
        assert np.array_equal(info["action_mask"], env.action_masks())
        seen[at] = Seen(info["seat"], observation.tobytes(), ids_in(env.action_masks()))
        seen[at].others[info["seat"]] = sorted(info)
        observation, reward, terminated, truncated, info = env.step(action.id)
    assert terminated != truncated
    assert np.array_equal(observation, rl.observe(script.match.view(info["seat"])))
    return End({info["seat"]: reward}, truncated)


def openspiel_states(script):
    """The state at each decision and after the last, with chance giving the match's own dice."""
    state = rl.openspiel_game(script.game).new_initial_state()
    entries = json.loads(script.match._match.entries(0, False))
    for entry, action in zip(entries, [None, *script.actions], strict=True):
        if action:
            state.apply_action(action.id)
        for die in entry["dice"]:
            assert state.is_chance_node()
            state.apply_action(die - 1)
        assert not state.is_chance_node()
        yield state


def told(state, seat):
    tensor = np.float32(state.observation_tensor(seat)).tobytes()
    strings = state.observation_string(seat), state.information_state_string(seat)
    return tensor, *strings, state.legal_actions(seat)


def through_openspiel(script, watch=False):
    seen, observer = [], rl.openspiel_game(script.game).make_py_observer()
    for at, state in enumerate(openspiel_states(script)):
        if at == len(script.actions):
            rewards = dict(enumerate(state.returns()))
            return seen, End(rewards, None) if state.is_terminal() else None
        refused(state.apply_action, script.forbidden(at))
        seat = state.current_player()
        observer.set_from(state, seat)
        seen.append(Seen(seat, observer.tensor.tobytes(), state.legal_actions()))
        for other in range(state.num_players() if watch else 0):
            seen[-1].others[other] = told(state, other)
    raise AssertionError("there is a state after the last action")


def through_vector(script, watch=False):
    env, seen = rl.VectorEnv(script.game, 1), []
    step = env.reset(script.seed)
    for at, action in enumerate(script.actions):
        refused(lambda action: env.step([action]), script.forbidden(at))
        assert not any([step.terminated[0], step.truncated[0], *step.seat_rewards[0]])
        seen.append(Seen(step.seats[0], step.observations[0].tobytes(), ids_in(step.masks[0])))
        step = env.step([action.id])
    if not script.match.over:
        return seen, None
    last = seen[-1].seat
    assert step.terminated[0] != step.truncated[0]
    assert step.rewards[0] == step.seat_rewards[0, last]
    assert np.array_equal(step.final_observations, [rl.observe(script.match.view(last))])
    return seen, End(dict(enumerate(step.seat_rewards[0])), step.truncated[0])


ADAPTERS = {
    "pettingzoo": through_pettingzoo,
    "gymnasium": through_gymnasium,
    "openspiel": through_openspiel,
    "vector": through_vector,
}
each_adapter = pytest.mark.parametrize("through", ADAPTERS.values(), ids=ADAPTERS)
