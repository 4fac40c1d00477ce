"""The edges of `lanista.rl`: imports, bad input, opponents, copies and saved states."""

import copy
import pickle
import subprocess
import sys

import numpy as np
import pyspiel
import pytest

import lanista
from lanista import rl
from rl.scripts import openspiel_states, script_of, told
from support import GAMES, TESTS, observed, variant

DUEL = variant("wizard-duel:default")
ENVIRONMENTS = [rl.pettingzoo_env, rl.gymnasium_env]


def python(code, stdin=b""):
    done = subprocess.run([sys.executable, "-c", code], input=stdin, capture_output=True)
    assert done.returncode == 0, done.stderr.decode()
    return done.stdout.decode()


def test_nothing_is_imported_until_it_is_needed_and_a_missing_extra_is_named():
    python("""
import sys, lanista
assert not {"numpy", "lanista.rl"} & set(sys.modules)
sys.modules.update(gymnasium=None, pettingzoo=None, pyspiel=None)
game = lanista.load("wizard-duel")
lanista.rl.VectorEnv(game, 2).reset()
for name in ("gymnasium_env", "pettingzoo_env", "openspiel_game"):
    try:
        getattr(lanista.rl, name)(game)
    except lanista.LanistaError as error:
        assert 'pip install ".[rl]"' in str(error)
    else:
        raise AssertionError(name)
""")


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: rl.layout("wizard-duel"), "game must be one from lanista.load"),
        (lambda: rl.pettingzoo_env("wizard-duel"), "game must be"),
        (lambda: rl.gymnasium_env("wizard-duel"), "game must be"),
        (lambda: rl.openspiel_game("wizard-duel"), "game must be"),
        (lambda: rl.VectorEnv("wizard-duel", 1), "game must be"),
        (lambda: rl.observe(DUEL.new_match(1)), "view must be"),
        (lambda: rl.action_mask(None), "view must be"),
        (lambda: rl.VectorEnv(DUEL, 0), "size must be"),
        (lambda: rl.VectorEnv(DUEL, 1, jobs=0), "jobs must be"),
        (lambda: rl.VectorEnv(DUEL, 1, "gredy"), "greedy"),
        (lambda: rl.VectorEnv(DUEL, 1, "printed"), "prints no AI"),
        (lambda: rl.VectorEnv(DUEL, 1, lambda view, actions: actions[0]), "must be built in"),
        (lambda: rl.VectorEnv(DUEL, 1, team=0), "needs an opponent"),
        (lambda: rl.VectorEnv(DUEL, 1, "random", team=2), "team must be"),
        (lambda: rl.VectorEnv(DUEL, 1).reset(-1), "seed must be"),
        (lambda: rl.VectorEnv(DUEL, 1).step([0]), "call reset"),
        (lambda: rl.gymnasium_env(DUEL, "gredy"), "greedy"),
        (lambda: rl.gymnasium_env(DUEL, "printed", team=1).reset(), "prints no AI"),
        (lambda: rl.gymnasium_env(DUEL, team=2), "team must be"),
        (lambda: rl.gymnasium_env(DUEL, illegal="rase"), "raise"),
        (lambda: rl.gymnasium_env(DUEL, render_mode="rgb_array"), "no render mode"),
        (lambda: rl.gymnasium_env(DUEL).reset(seed=-1), "seed must be"),
        (lambda: rl.gymnasium_env(DUEL).step(0), "call reset"),
        (lambda: rl.gymnasium_env(DUEL).action_masks(), "call reset"),
        (lambda: rl.pettingzoo_env(DUEL).reset(seed="1"), "seed must be"),
        (lambda: rl.pettingzoo_env(DUEL).step(0), "call reset"),
        (lambda: rl.pettingzoo_env(DUEL).action_space("red"), "no agent `red`"),
        (lambda: rl.openspiel_game(DUEL).make_py_observer(None, {"a": 1}), "no parameters"),
    ],
)
def test_bad_input_is_named(call, message):
    with pytest.raises(lanista.LanistaError, match=message):
        call()


@pytest.mark.parametrize("make", ENVIRONMENTS)
def test_what_is_no_action_id_is_refused_in_every_mode(make):
    env = make(DUEL)
    env.reset(seed=1, options={"unknown": 1})
    before = env.match.decisions
    for bad in (
        -1,
        rl.layout(DUEL)["action_count"],
        2**70,
        1.0,
        True,
        None,
        "pass",
        np.ones(2, int),
    ):
        with pytest.raises(lanista.IllegalAction):
            env.step(bad)
    assert env.match.decisions == before
    env.step(np.array(env.match.legal_actions()[0].id))
    assert env.match.decisions > before


def test_by_default_an_action_that_the_mask_forbids_loses_the_episode():
    env = rl.gymnasium_env(DUEL)
    env.reset(seed=1)
    *_, reward, terminated, truncated, info = env.step(env.action_masks().argmin())
    assert (reward, terminated, truncated, info["illegal_action"]) == (-1, True, False, True)
    with pytest.raises(lanista.LanistaError, match="the episode is over"):
        env.step(env.action_masks().argmax())


def test_the_learner_gets_every_team_unless_it_names_one():
    game = variant("ophidian:three-players")
    for team, seats in [(None, {0, 1, 2}), (2, {2})]:
        env = rl.gymnasium_env(game, team=team)
        assert {env.reset(seed=seed)[1]["seat"] for seed in range(20)} == seats


def test_an_opponent_may_be_in_a_file_and_is_named_if_it_fails(tmp_path):
    (file := tmp_path / "bot.py").write_text(
        "def frosty(view, actions): return 'discipline frost'\n"
    )
    env = rl.gymnasium_env(DUEL, f"{file}:frosty", team=1)
    env.reset(seed=1)
    assert env.match.view(0).to_dict()["red"]["discipline"] == "frost"

    def play_on():
        while True:
            env.step(env.action_masks().argmax())

    with pytest.raises(lanista.AgentError, match=f"frosty failed .* seed {env.match.seed}"):
        play_on()
    with pytest.raises(lanista.LanistaError, match="call reset"):
        env.step(0)


@pytest.mark.parametrize("make", [*ENVIRONMENTS, lambda game: rl.VectorEnv(game, 2)])
def test_a_position_that_asks_the_learner_nothing_is_refused(make):
    game = lanista.load("wild-assent", position=TESTS / "conformance/wild-assent/loop.toml")
    assert game.new_match(1).over
    with pytest.raises(lanista.LanistaError, match="before the learner had anything to decide"):
        make(game).reset(seed=1)


@pytest.mark.parametrize("make", ENVIRONMENTS)
def test_rendering_draws_what_the_deciding_seat_sees(make, capsys):
    game = variant("ophidian:default")
    drawn, printed = make(game, render_mode="ansi"), make(game, render_mode="human")
    for env in (drawn, printed):
        env.reset(seed=1)
    board = str(drawn.match.view(drawn.match.seat))
    assert (drawn.render(), capsys.readouterr().out) == (board, board + "\n")


@pytest.mark.parametrize("make", ENVIRONMENTS)
def test_a_pickled_or_copied_environment_plays_on_alike(make):
    def play(env):
        for _ in range(30):
            env.step(env.match.legal_actions()[-1].id)
        return observed(env.match)

    env = make(DUEL)
    env.reset(seed=1)
    play(env)
    pickled, copied = pickle.loads(pickle.dumps(env)), copy.deepcopy(env)
    assert play(env) == play(pickled) == play(copied)


@pytest.mark.parametrize("game", GAMES)
def test_an_openspiel_state_survives_a_copy_or_a_save_even_in_mid_roll(game):
    seen = 0
    for at, state in enumerate(openspiel_states(script_of(f"{game}:stress"))):
        if state.is_terminal() or at % 5:
            continue
        child = state.child(state.legal_actions()[-1])
        if at % 100 and (seen > 1 or not child.is_chance_node()):
            continue
        seen += child.is_chance_node()
        for twin in (child.clone(), copy.deepcopy(child), pickle.loads(pickle.dumps(child))):
            assert (twin.history(), told(twin, 1)) == (child.history(), told(child, 1))
            for action in child.legal_actions()[:1]:
                assert str(twin.child(action)) == str(child.child(action))
    assert seen


def test_an_openspiel_state_of_changed_content_loads_in_another_process():
    changed = lanista.load("wizard-duel", setup="quarry", changes={"hound.health": 9})
    state = rl.openspiel_game(changed).new_initial_state()
    while state.move_number() < 40:
        state.apply_action(state.legal_actions()[-1])
    code = (
        "import pickle, sys; state = pickle.load(sys.stdin.buffer)\n"
        "print(state.get_game(), state, state.observation_tensor(0), sep='\\n')"
    )
    lines = [str(state.get_game()), str(state), str(state.observation_tensor(0))]
    assert python(code, pickle.dumps(state)).splitlines() == lines
    assert lines[0] != str(rl.openspiel_game(DUEL)) == str(pyspiel.load_game("lanista_wizard_duel"))


def test_openspiels_chance_nodes_refuse_what_cannot_be_rolled():
    state = rl.openspiel_game(variant("ophidian:default")).new_initial_state()
    outcomes = state.chance_outcomes()
    assert outcomes == [(it, 1 / len(outcomes)) for it in range(len(outcomes))]
    for bad in (len(outcomes), 255, 256, -2):
        with pytest.raises(lanista.IllegalAction):
            state.apply_action(bad)
    with pytest.raises(lanista.LanistaError, match="chance node"):
        state.resample_from_infostate(0, lambda: 0.5)
    assert state.history() == []
