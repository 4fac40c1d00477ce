"""Stored files, for every registered game."""

import itertools
import json
import signal
import subprocess
import sys

import pytest

import lanista
from lanista.content.pack import pack
from support import GAMES, TESTS, decisions, finish, run

ODD = 'O\'Hara, "the [bold]{x}" <b>\n\u2028\x1b[31m魔導士 مبارز \\ 🜂'


@pytest.mark.parametrize("game", GAMES)
def test_every_cut_of_a_replay_is_refused(game, tmp_path):
    match, file = lanista.load(game).new_match(1), tmp_path / "match.jsonl"
    list(itertools.islice(decisions(match), 4))
    match.save(file)
    whole = file.read_bytes().rstrip()
    ends = {at + step for at, byte in enumerate(whole) if byte == 10 for step in (-1, 0, 1, 2)}
    for size in sorted({*range(0, len(whole), 7), *range(len(whole) - 100, len(whole)), *ends}):
        file.write_bytes(whole[:size])
        with pytest.raises(lanista.ReplayError, match="incomplete"):
            lanista.load_replay(file)


@pytest.mark.parametrize("game", GAMES)
def test_odd_names_round_trip_and_cannot_steer_a_terminal(game, tmp_path):
    cards = [card for file in pack(game).cards for kind in file.data.values() for card in kind]
    odd = lanista.load(game, changes={f"{card}.name": ODD for card in cards})
    match, file = finish(odd.new_match(1)), tmp_path / 'a, "b" [c] 名.jsonl'
    match.save(file, agents=[ODD] * len(odd.seats))
    header = json.loads(file.read_bytes().split(b"\n")[0])
    assert {card["name"] for kind in header["cards"].values() for card in kind.values()} == {ODD}
    assert lanista.load_replay(file).agents[0] == ODD
    assert lanista.load_match(file).log() == match.log()
    shown = run("replay", file, "--plain", "--verify")
    assert shown.returncode == 0
    assert "[bold]{x}" in shown.stdout
    assert "魔導士" in shown.stdout
    assert "\x1b" not in shown.stdout


@pytest.mark.parametrize("game", GAMES)
def test_a_kill_in_the_middle_of_a_save_leaves_the_last_good_one(game, tmp_path):
    file = tmp_path / "match.jsonl"
    lanista.load(game).new_match(1).save(file)
    # Writing past the limit on file size kills the process, with half of the bytes written.
    script = f"""
import lanista, resource, signal
match = lanista.load_match({str(file)!r})
match.play(match.legal_actions()[0])
signal.signal(signal.SIGXFSZ, signal.SIG_DFL)
resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
resource.setrlimit(resource.RLIMIT_FSIZE, (2000, 2000))
match.save({str(file)!r})
"""
    assert subprocess.run([sys.executable, "-c", script]).returncode == -signal.SIGXFSZ
    assert lanista.load_match(file).decisions == 0


@pytest.mark.parametrize("game", GAMES)
def test_frozen_saves_open_and_play_on(game):
    files = sorted(TESTS.glob(f"frozen/replay-v*/{game}-*.jsonl"))
    assert files
    for file in files:
        replay = lanista.load_replay(file)
        assert len(replay.steps) == len(file.read_bytes().splitlines()) - 2
        assert all(replay.board(step) for step in range(len(replay.steps)))
        match = replay.resume()
        assert (match.decisions, match.result) == (len(replay.steps) - 1, replay.result)
        assert finish(match).result


@pytest.mark.parametrize("game", GAMES)
def test_a_change_to_what_a_replay_would_hold_needs_a_new_rules_revision(game):
    revision = pack(game).engine["rules_revision"]
    files = TESTS.glob(f"frozen/replay-v*/{game}-*.jsonl")
    current = [it for it in files if f'"rules_revision":{revision},'.encode() in it.read_bytes()]
    assert current, "freeze a replay of the new revision beside the old ones"
    for file in current:
        lanista.load_replay(file).verify()
