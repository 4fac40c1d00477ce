"""Python agents: handing decisions over, other processes, failures and the examples."""

import json
import os
import random
import shlex
import subprocess
import sys
import threading

import numpy as np
import pytest

import lanista
from support import ROOT, run

GAME = lanista.load("wizard-duel")
GREEDY = lanista.make_agent("greedy")


def test_an_agent_that_hands_everything_over_is_the_built_in_one():
    def thinker(view, actions):
        world = view.sample()
        if not world.over and world.seat == view.seat:
            # Thinking with another agent, even for the other seat, moves nobody's choices.
            world.play(actions[0])
            if not world.over and world.seat != view.seat:
                GREEDY(world.view(world.seat), world.legal_actions())
        return lanista.make_agent("greedy")(view, actions)

    native = lanista.simulate(GAME, ["greedy"], 4, seed=7)
    assert lanista.simulate(GAME, [thinker, "greedy"], 4, seed=7).digest == native.digest


@pytest.mark.parametrize("name", ["random", "greedy", "mcts:16", "printed"])
def test_a_built_in_agent_picks_among_the_actions_that_it_is_given(name):
    match, agent = lanista.load("radiant-tactics").new_match(1), lanista.make_agent(name)
    for _ in range(30):
        view, actions = match.view(match.seat), match.legal_actions()
        best = agent(view, actions)
        others = [it for it in actions if it != best] or [best]
        assert agent(view, others) in others
        assert agent(view, [str(actions[-1])]) == actions[-1]
        match.play(best)
    for wrong, message in ([], "no actions"), (["fly"], "`fly` is not among"), (None, "no actions"):
        with pytest.raises(lanista.LanistaError, match=message):
            agent(match.view(match.seat), wrong)


def test_processes_give_the_results_of_one(tmp_path):
    def moody(view, actions):
        (tmp_path / f"pid-{os.getpid()}").touch()
        if np.random.random() < 0.1:
            return random.choice(actions)
        # The unused card must come along to the other process too.
        assert view.card("frost").kind == "discipline"
        return GREEDY(view, actions)

    game = lanista.load("wizard-duel", changes={"setup.disciplines": ["storm"]})
    one = lanista.simulate(game, [moody, "greedy"], 20, seed=3, out=tmp_path / "one")
    assert [it.name for it in tmp_path.glob("pid-*")] == [f"pid-{os.getpid()}"]
    three = lanista.simulate(game, [moody, "greedy"], 20, 3, jobs=3, out=tmp_path / "three")
    assert len(list(tmp_path.glob("pid-*"))) > 1
    assert one == three
    tables = [(tmp_path / it / "matches-00000.parquet").read_bytes() for it in ("one", "three")]
    assert tables[0] == tables[1]


def test_a_run_leaves_the_callers_generators_alone():
    before = random.getstate(), np.random.get_state()[1].tolist()
    lanista.simulate(GAME, [lambda view, actions: random.choice(actions)], 2)
    assert (random.getstate(), np.random.get_state()[1].tolist()) == before


def test_a_script_needs_no_main_guard(tmp_path):
    script = tmp_path / "script.py"
    script.write_text(
        "import lanista\n"
        "def last(view, actions): return actions[-1]\n"
        "print(lanista.simulate(lanista.load('wizard-duel'), [last, 'random'], 6, jobs=2).digest)"
    )
    done = subprocess.run([sys.executable, script], capture_output=True, text=True)
    here = lanista.simulate(GAME, [lambda view, actions: actions[-1], "random"], 6)
    assert (done.stdout, done.stderr) == (here.digest + "\n", "")


def test_a_file_agent_imports_its_neighbours_in_every_process(tmp_path):
    (tmp_path / "bots").mkdir()
    (tmp_path / "bots/habits.py").write_text("from random import choice")
    (tmp_path / "bots/bot.py").write_text("import habits\ndef bot(v, a): return habits.choice(a)")
    arguments = [
        "simulate",
        "wizard-duel",
        "-n",
        "8",
        "--agents",
        "bots/bot.py:bot,random",
        "--json",
        "--jobs",
    ]
    one, two = (json.loads(run(*arguments, jobs, cwd=tmp_path).stdout) for jobs in (1, 2))
    assert one["digest"] == two["digest"]


@pytest.mark.parametrize("jobs", [1, 2])
@pytest.mark.parametrize("fault", ["raises", "cheats"])
def test_the_first_failure_names_its_seed_and_saves_its_match(fault, jobs, tmp_path):
    def fragile(view, actions):
        if view.seat == 1 and view.round == 2:
            return "discipline fire" if fault == "cheats" else {}["missing"]
        return GREEDY(view, actions)

    with pytest.raises(lanista.AgentError, match=r"fragile .* in match 1 of seed 8") as caught:
        lanista.simulate(GAME, [fragile, "greedy"], 30, seed=8, jobs=jobs, out=tmp_path)
    assert str(caught.value.replay) in str(caught.value)
    assert (", in fragile)" in str(caught.value)) == (fault == "raises")
    assert json.loads((tmp_path / "manifest.json").read_text())["summary"]["matches"] == 1
    lanista.load_replay(caught.value.replay).verify()
    stopped = lanista.load_match(caught.value.replay)
    assert (stopped.seed, stopped.seat, stopped.view(1).round) == (8, 1, 2)


@pytest.mark.parametrize("command", ["simulate", "tournament", "play"])
def test_a_command_says_where_a_failed_match_is(command, tmp_path):
    (tmp_path / "bad.py").write_text("def bad(view, actions):\n    raise SystemExit('no more')")
    arguments = command, "wizard-duel", "--agents", "bad.py:bad,greedy", "--seed", 4
    done = run(
        *arguments, cwd=tmp_path, env=dict.fromkeys(("TMPDIR", "XDG_DATA_HOME"), str(tmp_path))
    )
    (saved,) = tmp_path.glob(
        "lanista/matches/*" if command == "play" else "lanista-*/failed*.jsonl"
    )
    assert done.returncode == 2
    assert all(part in done.stderr for part in ("seed 4", "no more", str(saved)))
    assert command == "play" or "bad.py, line 2" in done.stderr
    assert lanista.load_match(saved).seed == 4


def test_an_agent_that_cannot_travel_or_kills_its_process_is_reported():
    lock = threading.Lock()
    with pytest.raises(lanista.AgentError, match=r"cannot go to another process .*one job"):
        lanista.simulate(GAME, [lambda view, actions: lock and actions[0]], 2, jobs=2)
    with pytest.raises(
        lanista.AgentError, match="a process died in match 0 or a later one of seed 6"
    ):
        lanista.simulate(GAME, [lambda view, actions: os._exit(1)], 2, seed=6, jobs=2)


@pytest.mark.parametrize("name", ["drafter", "finisher", "lookahead"])
def test_an_example_runs_as_it_says_and_plays_its_own_way(name):
    lines = (ROOT / f"examples/{name}.py").read_text().splitlines()
    command = shlex.split(next(line for line in lines if line.startswith("lanista ")))[1:]
    done = run(*command, "-n", 4, "--json", cwd=ROOT)
    assert done.returncode == 0, done.stderr
    command[command.index("--agents") + 1] = "greedy,greedy"
    own, plain = (
        json.loads(it.stdout)["matchups"][0] for it in (done, run(*command, "-n", 4, "--json"))
    )
    assert own["digest"] != plain["digest"]
