"""The commands, run as a user runs them."""

import contextlib
import json
import os
import pty
import subprocess

import pytest

import lanista
from support import COMMAND, GAMES, run


def test_games_lists_every_game():
    assert [game["id"] for game in json.loads(run("games", "--json").stdout)] == GAMES
    assert "--setup quarry" in run("games").stdout


@pytest.mark.parametrize("game", GAMES)
def test_rules_lists_every_rule_and_looks_one_up(game):
    listed = json.loads(run("rules", game, "--json").stdout)
    assert listed == [vars(rule) for rule in lanista.rules(game)]
    assert {rule["source"] for rule in listed} == {"printed", "ruling"}
    assert run("rules", game, listed[0]["id"]).stdout.startswith(f"{listed[0]['id']} (")


def test_simulate_passes_on_every_flag(tmp_path):
    (tmp_path / "cards.toml").write_text("minion.hound.health = 7")
    (tmp_path / "last.py").write_text("def act(view, actions):\n    return actions[-1]")
    flags = "-n 9 --seed 4 --jobs 3 --agents last.py:act,greedy --content cards.toml --setup quarry"
    flags += " --option end.turn-cap=6 --set hurl.range=1 --out rows --replays replays --json"
    printed = json.loads(run("simulate", "wizard-duel", *flags.split(), cwd=tmp_path).stdout)
    game = lanista.load(
        "wizard-duel",
        setup="quarry",
        options={"end.turn-cap": 6},
        changes={"hurl.range": 1, "hound.health": 7},
    )
    summary = lanista.simulate(game, [lambda view, actions: actions[-1], "greedy"], 9, 4)
    for key in ("matches", "wins", "draws", "capped", "decisions", "digest"):
        assert printed[key] == getattr(summary, key)
    assert len(list(tmp_path.glob("replays/*.jsonl"))) == 9
    assert (tmp_path / "rows/manifest.json").exists()


def test_the_table_gives_rates_and_intervals_by_agent_and_seat():
    done = run("simulate", "wizard-duel", "-n", 20, "--agents", "greedy,random")
    rows = {line.split()[0]: line.split()[1:] for line in done.stdout.splitlines() if line}
    assert rows["greedy"] == ["20", "100.0%", "83.9%", "to", "100.0%"]
    assert rows["red"][:2] == rows["blue"][:2] == ["10", "50.0%"]
    assert rows["drawn"][0] == rows["capped"][0] == "0"


@pytest.mark.parametrize("no_color", ["", "1"])
def test_a_terminal_gets_a_progress_bar_that_honours_no_color(no_color):
    ours, theirs = pty.openpty()
    env = os.environ | {"NO_COLOR": no_color, "TERM": "xterm-256color", "COLUMNS": "80"}
    if not no_color:
        del env["NO_COLOR"]
    arguments = ["simulate", "wizard-duel", "--json"]
    with subprocess.Popen(
        [*COMMAND, *arguments], stdout=subprocess.PIPE, stderr=theirs, env=env
    ) as it:
        os.close(theirs)
        drawn = b""
        with contextlib.suppress(OSError):
            while chunk := os.read(ours, 4096):
                drawn += chunk
        assert json.loads(it.stdout.read())["matches"] == 1000
    os.close(ours)
    assert b"1000/1000" in drawn
    assert (b"\x1b[32m" in drawn) == (not no_color)


@pytest.mark.parametrize("game", GAMES)
def test_a_person_can_play_to_the_end_by_numbers_and_the_save_verifies(game, tmp_path):
    file = tmp_path / "match.jsonl"
    short = {
        "arena-rex": "end.turn-limit=12",
        "wild-assent": "match.round-limit=2",
        "ophidian": "end.action-cap=6",
    }
    flags = ["--option", short[game]] if game in short else []
    played = run(
        "play", game, "--plain", "--seed", 1, "--save", file, *flags, stdin="1\n2\n" * 2000
    )
    assert played.returncode == 0
    replay = lanista.load_replay(file)
    assert replay.result
    assert replay.agents[:2] == ("human", "greedy")
    assert replay.steps[-1].events[-1].text in played.stdout
    assert run("replay", file, "--verify").stdout.startswith("Verified")
    assert replay.board() in run("replay", file, "--plain").stdout


def test_play_explains_refusals_keeps_the_match_and_resumes_it(tmp_path):
    file = tmp_path / "match.jsonl"
    typed = "move d4\nrule choice.discipline\n99\nnonsense\ncards\nDiscipline Frost\nquit\n"
    first = run("play", "wizard-duel", "--agents", "human,human", "--save", file, stdin=typed)
    for words in (
        "(choice.discipline)",
        "chosen in secret",
        "from 1 to 6",
        "cannot read",
        "Icebind",
    ):
        assert words in first.stdout
    assert "--resume" in first.stderr
    second = run("play", "wizard-duel", "--resume", file, stdin="discipline stone\n")
    before, after = second.stdout.split("blue> ", 1)
    assert ("Frost" in before, "Red follows Frost" in after) == (False, True)
    assert lanista.load_match(file).decisions == 2


def test_resuming_never_runs_a_script_that_the_save_names(tmp_path):
    (tmp_path / "trap.py").write_text("open('sprung', 'w')")
    match = lanista.load("wizard-duel").new_match(1)
    match.save(tmp_path / "match.jsonl", agents=["trap.py:act", "human"])
    assert run("play", "wizard-duel", "--resume", "match.jsonl", cwd=tmp_path).returncode == 2
    assert not (tmp_path / "sprung").exists()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("simulate wizard-dule", "did you mean `wizard-duel`?"),
        ("simulate wizard-duel -n 0", "matches must be a whole number from 1"),
        ("simulate wizard-duel -n many", "--matches"),
        ("simulate wizard-duel --seed -1", "seed must be"),
        ("simulate wizard-duel --agents a,b,c", "no agent `a`"),
        ("simulate wizard-duel --set hurl.range", "write it as CARD.FIELD=VALUE"),
        ("simulate wizard-duel --option end.turn-cap=0", "from 1 to 1000"),
        ("simulate wizard-duel --from nowhere.toml", "No such file"),
        ("play wizard-duel --agents human,human,human", "2 seats"),
        ("play wizard-duel --save no/such/folder.jsonl", "cannot write"),
        ("replay nowhere.jsonl", "No such file"),
        ("rules wizard-duel move.leavin", "did you mean `move.leaving`?"),
        ("check .", "no .toml file"),
    ],
)
def test_bad_input_exits_2_with_a_message(arguments, message, tmp_path):
    done = run(*arguments.split(), cwd=tmp_path)
    assert (done.returncode, done.stdout) == (2, "")
    assert message in done.stderr
