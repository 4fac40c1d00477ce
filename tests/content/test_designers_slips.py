"""The slips that a designer makes in the first hour."""

import pytest

import lanista
from support import run

HEADER = "Name,Size,Speed,Health,Range,Damage,Dice,Damage type"
BOAR = "Thorn Boar,large,4,14,melee,3,3,physical"


def sheet(folder, *lines):
    (file := folder / "creatures.csv").write_text("\n".join(lines))
    return file


@pytest.mark.parametrize(
    ("lines", "words"),
    [
        (["Name,Speed", "Horned Golem,3"], "Every card is as in the starter pack"),
        (["Name,Speed", "Phoenix,1"], "keeps the starter's value"),
        ([f"{HEADER},Plating", f"{BOAR},2"], "These have no column: movement, pdef"),
        ([HEADER.replace("Dice", "# Dice"), BOAR], "for `dice`, leave the # out"),
        ([HEADER, BOAR, "last edited Tuesday"], "If this row is no card, begin it with #"),
    ],
)
def test_check_says_what_became_of_a_sheet(tmp_path, lines, words):
    done = run("content", "check", "wild-assent", sheet(tmp_path, *lines))
    assert words in done.stdout + done.stderr


def test_simulating_says_so_if_no_new_card_plays(tmp_path):
    game = lanista.load("wild-assent", content=sheet(tmp_path, HEADER, BOAR))
    with pytest.warns(lanista.ContentWarning, match="none of the new cards, such as `thorn-boar`"):
        lanista.simulate(game, matches=1)


def test_replacing_with_too_little_says_what_was_taken_away(tmp_path):
    with pytest.raises(lanista.ContentError, match="start from an export"):
        lanista.load("wild-assent", content=sheet(tmp_path, HEADER, BOAR), replace=True)


@pytest.mark.parametrize(
    ("changes", "words"),
    [({}, "Was the file saved?"), ({"storm.health": 9, "stone.health": 20}, "can cancel out")],
)
def test_a_comparison_says_when_its_score_means_little(changes, words):
    games = lanista.load("wizard-duel"), lanista.load("wizard-duel", changes=changes)
    assert words in " ".join(lanista.compare(*games, matches=20).findings)
