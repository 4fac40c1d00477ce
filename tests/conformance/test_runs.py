"""Runs of many matches, for every registered game."""

import json
import signal
import subprocess
import time
from collections import Counter

import pytest

import lanista
from lanista.content.pack import pack
from support import COMMAND, GAMES, TESTS, VARIANTS, decisions, finish, observed, run, variant


def mixed(name):
    """An agent for each team."""
    return ["greedy"] + ["random"] * (len(set(variant(name).teams)) - 1)


@pytest.mark.parametrize("name", VARIANTS)
def test_results_are_the_same_for_1_2_and_7_jobs(name):
    one, two, seven = (
        lanista.simulate(variant(name), mixed(name), 21, seed=0, jobs=jobs) for jobs in (1, 2, 7)
    )
    assert one == two == seven
    assert sum(one.wins) + one.draws + one.capped == one.matches == 21


@pytest.mark.parametrize("game", GAMES)
def test_a_fresh_process_gives_the_same_digest_and_another_seed_does_not(game):
    here = [lanista.simulate(lanista.load(game), ["random"], 40, seed).digest for seed in (0, 1)]
    arguments = ["simulate", game, "-n", 40, "--agents", "random", "--seed", 0, "--json"]
    assert json.loads(run(*arguments).stdout)["digest"] == here[0] != here[1]


@pytest.mark.parametrize("name", VARIANTS)
def test_matches_played_from_python_are_those_played_in_rust(name, tmp_path):
    native = lanista.simulate(variant(name), mixed(name), 2, seed=5)
    assert lanista.simulate(variant(name), mixed(name), 2, 5, replays=tmp_path) == native
    replays = [lanista.load_replay(path) for path in sorted(tmp_path.iterdir())]
    assert sum(len(replay.steps) - 1 for replay in replays) == native.decisions
    assert [replay.agents[0] for replay in replays] == mixed(name)[:2]
    for replay in replays:
        replay.verify()


@pytest.mark.parametrize("game", GAMES)
def test_each_match_of_a_run_has_its_own_dice(game):
    loaded = lanista.load(game)
    logs = {tuple(finish(loaded.new_match(0, number=number)).log()) for number in range(20)}
    assert len(logs) == 20


@pytest.mark.parametrize("game", GAMES)
def test_thinking_between_moves_changes_nothing(game):
    plain, pondered = (lanista.load(game).new_match(4) for _ in range(2))
    for number, action in enumerate(decisions(plain)):
        if number % 20 == 0:
            finish(pondered.copy())
        pondered.play(str(action))
    assert (observed(pondered), pondered.log()) == (observed(plain), plain.log())


@pytest.mark.parametrize("game", GAMES)
def test_a_looping_card_caps_the_match_and_is_named(game):
    looping = lanista.load(game, position=TESTS / "conformance" / game / "loop.toml")
    summary = lanista.simulate(looping, ["random"], 10)
    assert (summary.capped, summary.draws, summary.loops) == (10, 0, {"looper": 10})
    match = finish(looping.new_match(1), "random")
    assert (match.result.ending, match.result.card) == ("capped", "looper")
    assert "Looper" in match.log()[-1].text


@pytest.mark.parametrize("game", GAMES)
def test_greedy_beats_random_and_finishes_its_own_matches(game):
    loaded = lanista.load(game)
    against_random = lanista.simulate(loaded, ["greedy", "random"], 500)
    assert against_random.interval(against_random.wins[0])[0] >= 0.8
    mirror = lanista.simulate(loaded, ["greedy"], 600)
    assert mirror.interval(mirror.capped)[1] < 0.02


@pytest.mark.parametrize("game", GAMES)
def test_greedy_uses_every_card_that_it_is_often_offered(game):
    cards = {card for file in pack(game).cards for kind in file.data.values() for card in kind}
    greedy, usable, used = lanista.make_agent("greedy"), Counter(), Counter()

    def counting(view, actions):
        action = greedy(view, actions)
        usable.update(cards & {word for offered in actions for word in str(offered).split()})
        used.update(str(action).split())
        return action

    lanista.simulate(lanista.load(game), [counting], 200)
    assert usable
    assert [card for card, times in usable.items() if times >= 50 and not used[card]] == []


def test_ctrl_c_while_rows_are_written_waits_for_them(tmp_path):
    script = """
import os, signal, sys, lanista
from lanista.lab import results
signal.signal(signal.SIGINT, signal.default_int_handler)
parquet = results._parquet
results._parquet = lambda rows: os.kill(os.getpid(), signal.SIGINT) or parquet(rows)
try:
    lanista.simulate(lanista.load("wizard-duel"), ["random"], 5, jobs=1, out=sys.argv[1])
except lanista.Interrupted as stop:
    print(stop.summary.matches)
"""
    done = subprocess.run([COMMAND[0], "-c", script, tmp_path], capture_output=True, text=True)
    assert done.stdout == "5\n"
    assert (tmp_path / "matches-00000.parquet").exists()


@pytest.mark.parametrize("game", GAMES)
def test_ctrl_c_reports_the_matches_that_were_finished(game, tmp_path):
    arguments = ["simulate", game, "-n", str(10**10), "--agents", "random", "--json", "--out"]
    with subprocess.Popen(
        [*COMMAND, *arguments, tmp_path],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        try:
            while not (tmp_path / "manifest.json").exists():
                assert process.poll() is None
                time.sleep(0.05)
            time.sleep(2)
            process.send_signal(signal.SIGINT)
            output, errors = process.communicate(timeout=60)
        finally:
            process.kill()
    partial = json.loads(output)
    assert process.returncode == 130
    assert f"Stopped after {partial['matches']:,} of" in errors
    whole = lanista.simulate(lanista.load(game), ["random"], partial["matches"])
    assert partial["digest"] == whole.digest
