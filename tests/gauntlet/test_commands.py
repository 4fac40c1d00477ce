"""The campaign's commands, run as a user runs them."""

import json

import pytest

from lanista import campaign
from support import run

FOUNDING = "weapon human axe\nspecies dverg\n3\n"


@pytest.fixture
def command(tmp_path):
    env = {"XDG_DATA_HOME": str(tmp_path / "data"), "HOME": str(tmp_path)}
    return lambda *words, **more: run("campaign", *words, cwd=tmp_path, env=env, **more)


def test_a_team_is_founded_in_the_data_folder_and_played_over_sittings(command, tmp_path):
    assert "there is no campaign yet" in command("play").stderr
    command("new", "The Ferrets", "--seed", 3)
    [path] = tmp_path.rglob("the-ferrets.json")
    assert path.parts[-3:-1] == ("lanista", "campaigns")
    assert "Downtime, after 0T" in command("play", stdin=FOUNDING).stdout
    second = command("play", "the ferrets", stdin="wiat\n99\nrule cup.ante\nwait\nquit\n").stdout
    for said in ("did you mean `wait`", "numbered from 1 to", "cup.ante (", "after 1T"):
        assert said in second
    sheet = json.loads(command("show", "--json").stdout)
    assert sheet == campaign.look(path).record()
    assert [it["hands"] for it in sheet["heroes"]] == [["axe"], ["mace"]]
    assert "those in" in command("show", "stoats").stderr


def test_a_battle_is_played_by_hand_and_taken_up_again(command, tmp_path):
    command("new", "./team.json", "--seed", 3)
    party = "run 1\nadd human\nadd dverg\n1\n1\nby hand\n"
    first = command("play", "team.json", stdin=f"{FOUNDING}{party}1\ncards\nattack blue-9\n")
    assert "No: " in first.stdout
    assert campaign.look(tmp_path / "team.json").decision.kind == "command"
    assert "The battle is" in command("play", "team.json", stdin="auto\n").stdout


def test_a_policy_in_a_file_plays_on(command, tmp_path):
    (tmp_path / "mine.py").write_text("def last(decision, choices):\n    return choices[-1]")
    command("new", "team.json", "--option", "campaign.bounded=3", "--players", "Ann,Bo")
    done = command("play", "team.json", "--policy", "mine.py:last")
    assert "Ann, Bo" in done.stdout
    assert campaign.look(tmp_path / "team.json").time == 3


def test_the_page_keeps_names_as_text_and_replaces_only_a_page(command, tmp_path):
    command("new", "team.json", "--name", "<b>Ré\x1b[2J")
    for _ in range(2):
        assert command("show", "team.json", "--html", "sheet.html").returncode == 0
    assert "&lt;b&gt;Ré" in (tmp_path / "sheet.html").read_text()
    assert "\x1b" not in command("show", "team.json").stdout
    assert "is not a record sheet" in command("show", "team.json", "--html", "team.json").stderr


def test_simulate_reports_campaigns_tiers_cups_and_species(command):
    flags = ["-n", 2, "--policy", "random", "--seed", 5, "--jobs", 1]
    flags += ["--option", "campaign.bounded=4"]
    report = campaign.simulate("random", 2, 5, options={"campaign.bounded": 4})
    assert json.loads(command("simulate", *flags, "--json").stdout)["digest"] == report.digest
    rows = [line.split() for line in command("simulate", *flags).stdout.splitlines()]
    assert ["Campaigns", "2", "0", "0.0%", "0.0%", "to", "65.8%"] in rows
    assert ["Tier", "1", "2", "2", "4.0"] in rows
    assert {"lyre", "banner", "saur"} <= {row[0] for row in rows if row}


@pytest.mark.parametrize(
    ("words", "said"),
    [
        ("new a.json --option cup.ordre=easy", "did you mean `cup.order`"),
        ("new a.json --option cup.order=long", "easy or medium or hard"),
        ("new a.json --players a,b,c,d,e,f,g", "from 1 to 6 players"),
        ("new a.json --seed -1", "seed"),
        ("play nowhere/a.json", "there is no such save"),
        ("simulate --policy sensibel", "did you mean `sensible`"),
        ("simulate --agent gready", "did you mean `greedy`"),
        ("simulate -n 0", "campaigns"),
    ],
)
def test_bad_input_is_refused_with_its_cause(command, tmp_path, words, said):
    done = command(*words.split())
    assert done.returncode != 0
    assert said in done.stderr
    assert not (tmp_path / "a.json").exists()
