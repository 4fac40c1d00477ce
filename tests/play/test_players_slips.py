"""What a player types in the first hour."""

import lanista
import lanista.campaign
from lanista_cli.table import words
from lanista_cli.table.questions import Desk
from support import run


def test_a_rule_is_found_by_whole_words_and_a_phrase_by_its_longest():
    desk = Desk(["wizard-duel"])
    assert "sight" in desk.question("rule line of sight")().lines[0]
    assert "abilities" in " ".join(it.text for it in lanista.rules("wizard-duel"))
    assert all("tie" in it.lower().replace("abilities", "") for it in rules_with(desk, "tie"))


def rules_with(desk, word):
    lines = desk.question(f"rule {word}")().lines
    assert lines
    return [" ".join(pair) for pair in zip(lines[::2], lines[1::2], strict=True)]


def test_a_target_on_ones_own_side_is_marked(tmp_path):
    (file := tmp_path / "near.toml").write_text("""
        [position]
        spell = "arcane-rocket"
        red = { discipline = "stone", wizard.at = "a1", minion-1.at = "b1" }
        blue = { discipline = "stone", wizard.at = "a4" }
    """)
    match = lanista.load("wizard-duel", position=file).new_match(1)
    match.play("activate red-wizard")
    marked = {
        it.target: words.caption(it, match.view(0)).endswith("on your side")
        for it in match.legal_actions()
        if it.verb == "target"
    }
    assert (marked["red-minion-1"], marked["blue-wizard"]) == (True, False)


def test_a_save_resumes_with_no_game_named_and_exit_leaves(tmp_path):
    lanista.load("wizard-duel").new_match(1).save(file := tmp_path / "match.jsonl")
    done = run("play", "--resume", file, stdin="exit\n1\n")
    assert (done.returncode, lanista.load_match(file).decisions) == (0, 0)
    assert "No:" not in done.stdout
    assert "say which game" in run("play").stderr


def test_a_campaigns_first_battle_by_hand_says_how_to_fight(tmp_path):
    with lanista.campaign.new(file := tmp_path / "team.json", seed=1) as team:
        team.run(lanista.campaign.make_policy("sensible"), lambda: team.decision.kind == "battle")
    shown = " ".join(run("campaign", "play", file, stdin="by hand\nlog\n").stdout.split())
    assert "Nobody has hit points" in shown
    assert "No:" not in shown
