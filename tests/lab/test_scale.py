"""Runs that are killed and resumed, played again, or played on Ray."""

import json
import shutil
import subprocess
import sys
import time
from pathlib import Path

import polars as pl
import pytest

import lanista
from lanista.lab import results
from support import COMMAND, TESTS, run

DUEL = lanista.load("wizard-duel")


def rows_in(folder):
    return pl.read_parquet(folder / "*.parquet")


def test_a_killed_run_goes_on_with_every_match_once(tmp_path):
    flags = ["balance", "wizard-duel", "--agents", "random", "--json", "-n"]
    with subprocess.Popen([*COMMAND, *flags, str(10**9), "--out", tmp_path]) as process:
        try:
            while not (tmp_path / "matches-00000.parquet").exists():
                assert process.poll() is None
                time.sleep(0.02)
            assert "another run is writing" in run(*flags, 10**9, "--out", tmp_path).stderr
        finally:
            process.kill()
    matches = json.loads((tmp_path / "manifest.json").read_text())["summary"]["matches"] + 1000
    resumed = json.loads(run(*flags, matches, "--out", tmp_path).stdout)
    whole = lanista.balance(DUEL, ["random"], matches)
    assert resumed["summary"]["digest"] == whole.summary.digest
    assert [it["effect"] for it in resumed["cards"]] == pytest.approx(
        whole.cards["effect"].to_list()
    )
    assert rows_in(tmp_path)["match"].to_list() == list(range(matches))


def test_a_part_that_the_manifest_never_listed_is_played_again(tmp_path):
    lanista.simulate(DUEL, matches=10, out=tmp_path)
    manifest = (tmp_path / "manifest.json").read_bytes()
    lanista.simulate(DUEL, matches=30, out=tmp_path)
    (tmp_path / "manifest.json").write_bytes(manifest)
    played = []
    assert lanista.simulate(
        DUEL, matches=20, out=tmp_path, progress=played.append
    ) == lanista.simulate(DUEL, matches=20)
    assert min(played) > 10
    assert rows_in(tmp_path)["match"].to_list() == list(range(20))


def test_only_the_same_run_goes_on(tmp_path):
    agent = tmp_path / "mine.py"
    agent.write_text("def mine(view, actions): return actions[0]")
    terms = {
        "game": DUEL,
        "agents": [f"{agent}:mine", "greedy"],
        "matches": 4,
        "out": tmp_path / "out",
    }
    lanista.simulate(**terms)
    before = {it: it.read_bytes() for it in terms["out"].iterdir()}
    others = {
        "seed": 1,
        "agents": ["greedy"],
        "matches": 3,
        "game": lanista.load("wizard-duel", changes={"hurl.range": 4}),
    }
    for key, value in others.items():
        with pytest.raises(lanista.LanistaError, match="give a new folder"):
            lanista.simulate(**terms | {key: value})
    agent.write_text("def mine(view, actions): return actions[-1]")
    with pytest.raises(lanista.LanistaError, match="a Python agent has changed"):
        lanista.simulate(**terms)
    assert {it: it.read_bytes() for it in terms["out"].iterdir()} == before


def test_an_edit_deep_in_a_function_is_seen(tmp_path):
    lanista.simulate(
        DUEL, [lambda view, actions: max(actions, key=lambda it: it.id)], 2, out=tmp_path
    )
    with pytest.raises(lanista.LanistaError, match="a Python agent has changed"):
        lanista.simulate(
            DUEL, [lambda view, actions: max(actions, key=lambda it: -it.id)], 4, out=tmp_path
        )


@pytest.mark.parametrize("file", ["manifest.json", "matches-00000.parquet"])
def test_a_cut_file_is_refused(file, tmp_path):
    lanista.simulate(DUEL, matches=4, out=tmp_path)
    (tmp_path / file).write_bytes((tmp_path / file).read_bytes()[:-20])
    with pytest.raises(lanista.LanistaError, match=file):
        lanista.simulate(DUEL, matches=8, out=tmp_path)


@pytest.mark.parametrize("game", lanista.games())
def test_any_match_of_a_folder_can_be_played_again(game, tmp_path):
    lanista.balance(lanista.load(game), ["greedy", "random"], 4, 9, out=tmp_path)
    row = rows_in(tmp_path).row(3, named=True)
    replay = lanista.play_again(tmp_path, 3, tmp_path / "again.jsonl")
    replay.verify()
    assert (list(replay.result.winners), len(replay.steps) - 1) == (
        row["winners"],
        row["decisions"],
    )
    with pytest.raises(lanista.ReplayMismatch, match="match 3 differs"):
        lanista.play_again(tmp_path, 3, tmp_path / "other.jsonl", ["greedy"])


def test_a_folder_never_names_code_to_run(tmp_path):
    def last(view, actions):
        return actions[-1]

    lanista.tournament(DUEL, [last, "greedy"], 2, out=tmp_path)
    with pytest.raises(lanista.AgentError, match=r"give its agents \(last, greedy\)"):
        lanista.play_again(tmp_path / "1-2", 1, tmp_path / "again.jsonl")
    assert lanista.play_again(
        tmp_path / "1-2", 1, tmp_path / "again.jsonl", [last, "greedy"]
    ).agents == ("greedy", "last")


@pytest.mark.parametrize("name", ["results-v1", "results-v1-rosters"])
def test_frozen_results_open_whole(name):
    stored = results.Stored(TESTS / "frozen" / name)
    assert len("".join(stored.rows()).splitlines()) == stored.summary.matches > 0


@pytest.mark.parametrize("where", ["local", "cluster"])
def test_ray_gives_the_digest_of_threads_and_keeps_to_loopback(where, tmp_path):
    script = shutil.copy(Path(__file__).with_name("on_ray.py"), tmp_path)
    done = subprocess.run(
        [sys.executable, script, where], capture_output=True, text=True, timeout=400
    )
    assert done.returncode == 0, done.stderr


@pytest.mark.parametrize("address", ["", "nowhere", "127.0.0.1:99999"])
def test_a_bad_address_is_refused(address):
    with pytest.raises(lanista.LanistaError, match="HOST:PORT"):
        lanista.simulate(DUEL, ray=address)
