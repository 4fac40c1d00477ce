"""The command in a real terminal, and in lines of text."""

import os
import pty
import re
import select
import signal
import subprocess
import time

import pytest

import lanista
from support import COMMAND, run


def shown(terminal, words):
    drawn, limit = b"", time.monotonic() + 60
    while words.encode() not in drawn:
        assert time.monotonic() < limit, drawn
        if select.select([terminal], [], [], 0.1)[0]:
            drawn += os.read(terminal, 65536)
    return drawn


@pytest.mark.parametrize(
    ("way", "flags"), [("closed", []), ("ctrl-c", []), ("terminated", []), ("closed", ["--plain"])]
)
def test_no_way_out_loses_the_match(way, flags, tmp_path):
    terminal, theirs = pty.openpty()
    env = os.environ | {"XDG_DATA_HOME": str(tmp_path), "TERM": "xterm-256color"}
    # Opening it in a new session makes it the controlling terminal, whose closing is a hang-up.
    command = ["sh", "-c", 'exec "$@" <"$0" >"$0" 2>&1', os.ttyname(theirs), *COMMAND]
    arguments = ["play", "wizard-duel", "--agents", "human,mcts:1000000", "--seed", "1", *flags]
    with subprocess.Popen([*command, *arguments], env=env, start_new_session=True) as game:
        try:
            if not flags:
                assert b"\x1b[?1049h" in shown(terminal, "Enter starts")
                os.write(terminal, b"\r")
            shown(terminal, "discipline frost")
            os.write(terminal, b"discipline frost\r")
            shown(terminal, "frost" if flags else "Waiting for the agent")
            time.sleep(0.3 * bool(flags))
            os.close(theirs)
            if way == "closed":
                os.close(terminal)
            else:
                os.write(terminal, b"\x03") if way == "ctrl-c" else game.send_signal(signal.SIGTERM)
                assert b"Traceback" not in shown(terminal, "Carry on with")
            game.wait(30)
        finally:
            game.kill()
    (file,) = tmp_path.glob("lanista/matches/*.jsonl")
    assert lanista.load_replay(file).steps[1].action == "discipline frost"


def test_lines_offer_odds_hints_reasons_undo_seats_and_taking_over(tmp_path):
    greedy, match = (
        lanista.make_agent("greedy"),
        lanista.load("wild-assent", setup="quick").new_match(1),
    )
    while not (match.seat == 0 and any(it.verb == "attack" for it in match.legal_actions())):
        match.play(greedy(match.view(match.seat), match.legal_actions()))
    match.save(file := tmp_path / "first.jsonl", agents=["human", "hard"])
    step, before = match.decisions, file.read_bytes()
    typed = "hint\nwhy j10\nseat away easy\nfinish\nundo\nundo\nsave Second.jsonl\nquit\n"
    done = run("play", "wild-assent", "--resume", file, "--at", step, stdin=typed, cwd=tmp_path)
    for words in (": hurts ", "Your chance to win", "Cannot `move j10`", "away is easy"):
        assert words in done.stdout
    saved = lanista.load_replay(tmp_path / "Second.jsonl")
    own = [at for at, it in enumerate(lanista.load_replay(file).steps) if it.seat == 0]
    assert (len(saved.steps), saved.agents) == (own[-1], ("human", "easy"))
    assert file.read_bytes() == before


def test_easy_is_weaker_than_normal_and_stronger_than_chance():
    from lanista_cli.table import seats

    def wins(names):
        count, game = 0, lanista.load("wizard-duel")
        for seed in range(40):
            match = game.new_match(seed)
            while not match.over:
                match.play(seats.choice(names[match.seat], match))
            count += match.result.winners == (0,)
        return count

    assert wins(["easy", "normal"]) < 14
    assert wins(["easy", "random"]) > 32


def test_a_label_in_capitals_is_a_unit_and_a_replaced_match_is_kept(tmp_path):
    file, env = tmp_path / "match.jsonl", {"XDG_DATA_HOME": str(tmp_path)}
    typed = "go first\ngap R3 B2\ngap red-3 blue-2\ngap red-3 b2\ncard R3\nquit\n"
    shown = run(
        "play",
        "radiant-tactics",
        "--agents",
        "human",
        "--seed",
        2,
        "--save",
        file,
        stdin=typed,
        env=env,
    ).stdout
    by_label, by_id, to_cell = re.findall(r"> gap .*\n(\d+)", shown)
    assert by_label == by_id != to_cell
    (rule,) = [it for it in lanista.rules("radiant-tactics") if it.id.endswith(".pariah")]
    assert rule.text in " ".join(shown.split())
    before = file.read_bytes()
    assert "held another match" in run("play", "wizard-duel", "--save", file, env=env).stderr
    assert [it.read_bytes() for it in tmp_path.glob("lanista/matches/*")] == [before]
