"""Radiant Tactics: the cards against a second reading of the book, and squads built at random."""

import itertools
import re
import tomllib
from pathlib import Path

import pytest

import lanista
from games.radiant_tactics_support import CARDS, GAME, random_setup
from support import decisions, observed

READING = tomllib.loads((Path(__file__).parent / "radiant_tactics_tables.toml").read_text())
WORDS = {
    r"^(?:if (.*) then|while (.*):) ": lambda gate: f"{gate[1] or gate[2]}: ",
    r"attack advantage is at least ": "+",
    r"\ban opportunity": "aoo",
    r"flanking or pincering|flanking": "flank",
    r"pincering": "pincer",
    r"a counterattack": "counter",
    r"a charge": "charge",
    r"from stealth": "stealth",
    r"target is in clear line": "direct los",
    r"inflict (\d) destroy armor": r"destroy armor \1",
    r"inflict destroy armor": "destroy armor 1",
    r"inflict |gain ": "",
    r"halve": "half",
    r"forbid": "no",
    r"double the first effect": "x2",
}


def as_read(line):
    """A line of the pack in the notation of the second reading."""
    line = line.strip()
    for pattern, words in WORDS.items():
        line = re.sub(pattern, words, line)
    return line


@pytest.mark.parametrize("card", READING["weapon"])
def test_a_weapon_has_the_printed_backs(card):
    """`weapon.burst-tables`"""
    ours, printed = CARDS["weapon"][card], READING["weapon"][card]
    assert (ours.get("hands", 1), ours.get("ranged", False)) == (
        printed["hands"],
        printed["ranged"],
    )
    assert sorted(map(as_read, ours["picks"] + ours.get("bonuses", []))) == sorted(
        printed["precision"]
    )
    # A pincer satisfies "on flank" anyway.
    rows = [[cell.replace("flank or pincer", "flank") for cell in row] for row in printed["burst"]]
    assert [list(map(as_read, row.split("|"))) for row in ours["burst"]] == rows


@pytest.mark.parametrize("card", READING["unit"])
def test_a_unit_has_the_printed_numbers_and_attack(card):
    """`unit.cards`"""
    ours, printed = CARDS["unit"][card], READING["unit"][card]
    weapons = [
        re.match(r"(x\d )?[a-z]+\(.\)", entry)[0]
        for entry in ours.get("gear", [])
        if re.search(r"\(.\)", entry)
    ]
    found = {"armor": 0, "block": 0, "charge": ours.get("charge-dice"), "weapons": weapons} | ours
    assert {key: found[key] for key in printed} == printed
    restored = {"will": "will", "limits": "limits", "charge-dice": "charge"}
    unprinted = {field for field, key in restored.items() if field in ours and key not in printed}
    assert unprinted <= set(ours.get("ours", []))


@pytest.mark.parametrize(
    ("kind", "count"),
    [("unit", 26), ("rune", 7), ("mastery", 21), ("formation", 10), ("condition", 0), ("style", 0)],
)
def test_only_what_the_book_prints_is_marked_printed(kind, count):
    assert sum(it.get("source") == "printed" for it in CARDS[kind].values()) == count


def test_the_second_reading_and_the_trees_are_whole():
    assert (len(READING["unit"]), len(READING["weapon"])) == (26, 11)
    assert sum("tree" in spell for spell in CARDS["spell"].values()) == 31


@pytest.mark.parametrize("seed", range(100, 130))
def test_squads_built_at_random_play_save_and_replay(seed, tmp_path):
    game, file = lanista.load(GAME, setup=random_setup(seed)), tmp_path / "match.jsonl"
    summary = lanista.simulate(game, ["random"], 20, seed, jobs=1)
    thinking = lanista.simulate(game, ["greedy", "printed"], 2, seed, jobs=1)
    assert summary.loops == thinking.loops == {}
    match = game.new_match(seed)
    list(itertools.islice(decisions(match), 40))
    match.save(file)
    assert observed(lanista.load_match(file)) == observed(match)
    lanista.load_replay(file).verify()


def test_a_unit_is_shown_as_having_acted_only_once_its_activation_is_over(tmp_path):
    file = tmp_path / "position.toml"
    file.write_text(f'game = "{GAME}"\nposition.active = "red-3"\n')
    match = lanista.load(GAME, position=file).new_match(1)

    def has_acted():
        tokens = match.view(0).scene()["tokens"]
        return [token["id"] for token in tokens if "has acted" in token["notes"]]

    assert has_acted() == []
    match.play("end")
    assert has_acted() == ["red-3"]
