"""`compare`, `sweep` and `tune`."""

import json
import xml.etree.ElementTree as ET

import polars as pl
import pytest

import lanista
from support import TESTS, run

DUEL = lanista.load("wizard-duel")


def twins(health):
    """Stone is made a copy of Storm, so the two are fair when Storm's Health is 15."""
    same = {
        "stone.spell": "forked-bolt",
        "stone.minion": "spark",
        "stone.abilities": [],
        "storm.abilities": [],
    }
    return lanista.load(
        "wizard-duel",
        setup={"disciplines": ["storm", "stone"]},
        changes=same | {"storm.health": health},
    )


def test_no_change_is_no_difference():
    result = lanista.compare(DUEL, DUEL, matches=200)
    assert result.low < result.difference == 0 < result.high
    assert (result.changed, result.summary.digest) == ([], result.base_summary.digest)
    assert not result.others["moved"].any()


def test_a_change_that_mends_a_card(tmp_path):
    result = lanista.compare(twins(40), twins(15), matches=600, out=tmp_path)
    assert (result.changed, result.after.value, result.verdict) == (["storm"], 50, "fair")
    rows = pl.read_parquet(tmp_path / "base/*.parquet").to_dicts()
    points = sum(
        it["rosters"].index(["storm"]) in it["winners"] if it["winners"] else 0.5 for it in rows
    )
    assert result.before.value == pytest.approx(points / 6)
    assert result.low < result.difference == pytest.approx(50 - points / 6)
    assert result.high < -30
    assert result.others.filter(what="rounds")["moved"].item()
    assert lanista.compare(twins(15), twins(40), matches=100).verdict == "strong"
    assert lanista.compare(twins(15), twins(4), matches=100).verdict == "weak"


def test_too_few_matches_say_how_many_more():
    result = lanista.compare(twins(40), twins(15), matches=20)
    assert result.verdict == "unmeasured"
    assert lanista.compare(twins(40), twins(15), matches=20 + result.more_matches).verdict == "fair"


@pytest.mark.parametrize(
    ("game", "change", "subject"),
    [
        ("wizard-duel", {"forked-bolt.range": 1}, "a side that fields Storm"),
        ("wizard-duel", {"arcane-rocket.range": 1}, "the side that goes first"),
        (
            "wild-assent",
            {"gore.abilities": ["on special: heal self 1"]},
            "a side that fields Horned Golem",
        ),
        (
            "wild-assent",
            {"death-mark.abilities": ["on special: heal self 1"]},
            "a side that fields Death Mark",
        ),
        ("arena-rex", {"lioness-ii.atk": 1}, "a side that fields Lioness"),
        ("ophidian", {"scrap-runner-2.life": 1}, "a side that fields Scrap Runner"),
        ("radiant-tactics", {"sniper.dodge": 1}, "a side that fields Sniper"),
    ],
)
def test_the_subject_is_whoever_brings_the_changed_card(game, change, subject, tmp_path):
    result = lanista.compare(
        lanista.load(game), lanista.load(game, changes=change), matches=4, out=tmp_path
    )
    assert result.subject == subject
    before, after = (
        pl.read_parquet(tmp_path / it / "*.parquet")["rosters"] for it in ("base", "changed")
    )
    assert before.equals(after)


def test_the_command_takes_new_cards_options_and_positions(tmp_path):
    (cards := tmp_path / "new.toml").write_text(
        "discipline.titan = { move = 4, skill = 9, defence = 9, health = 40, "
        'spell = "rockfall", minion = "cairn" }'
    )

    def compared(*flags):
        return json.loads(run("compare", "wizard-duel", "-n", 100, "--json", *flags).stdout)

    assert compared("--content", cards)["low"] > 20
    nerf = compared("--content", cards, "--set", "titan.skill=0", "--set", "titan.defence=0")
    assert (nerf["changed"], nerf["high"] < 0) == (["titan"], True)
    capped = compared("--option", "end.turn-cap=1", "--from", TESTS / "frozen/toml-v1/case.toml")
    assert (capped["changed"], capped["subject"]) == (["end.turn-cap"], "the side of red")


def test_nothing_is_fair_where_cards_cannot_tell():
    short = lanista.load("wizard-duel", options={"end.turn-cap": 2})
    changed = lanista.load("wizard-duel", options={"end.turn-cap": 2}, changes={"storm.health": 20})
    assert lanista.compare(short, changed, matches=200).verdict == "unmeasured"
    assert not lanista.tune(short, "storm.health", matches=100, trials=1).confirmed
    uneven = lanista.balance(DUEL, ["random", "greedy"], 400)
    assert "fair" not in uneven.cards["verdict"]
    assert "single agent" in uneven.findings[-1]


def test_a_verb_is_not_the_card_of_its_name(tmp_path):
    (path := tmp_path / "cards.toml").write_text(
        'spell.splash = { range = 3, damage = 1 }\ndiscipline.frost.spell = "splash"'
    )
    games = (
        lanista.load("wizard-duel", content=path, changes={"splash.range": it}) for it in (3, 1)
    )
    assert lanista.compare(*games, matches=2).subject == "a side that fields Frost"


def test_a_value_that_takes_the_card_out_of_the_rosters_is_refused():
    with pytest.raises(lanista.LanistaError, match="no random roster has assassin"):
        lanista.sweep(lanista.load("radiant-tactics"), "assassin.bp", [1000])


def test_a_sweep_rises_through_an_even_score(tmp_path):
    result = lanista.sweep(twins(20), "Storm.Health", [5, 15, 30], matches=100)
    low, even, high = result.scores["score"]
    assert low + 20 < even == 50 < high - 20
    assert (result.number, result.now) == ("storm.health", 20)
    result.write_svg(tmp_path / "plot.svg")
    assert "storm.health" in ET.parse(tmp_path / "plot.svg").getroot().itertext()


def test_tuning_finds_the_fair_value_and_its_overlay_loads(tmp_path):
    result = lanista.tune(
        twins(22), {"storm.health": (12, 22)}, matches=200, trials=25, out=tmp_path / "out"
    )
    assert (result.values, result.confirmed) == ({"storm.health": 15}, True)
    seeds = [
        json.loads((tmp_path / "out" / it / "manifest.json").read_text())["summary"]["seed"]
        for it in ("trial_15/1", "confirmation_15/1")
    ]
    assert seeds[0] != seeds[1]
    (path := tmp_path / "tuned.toml").write_text(result.overlay.replace("15", "16"))
    assert lanista.load("wizard-duel", content=path).cards["storm"].fields["health"] == 16
    assert not lanista.tune(twins(22), {"storm.health": (21, 22)}, matches=100, trials=2).confirmed


@pytest.mark.parametrize(
    ("call", "said"),
    [
        (lambda: lanista.sweep(DUEL, "strom.health"), "storm"),
        (lambda: lanista.sweep(DUEL, "storm.helth"), "health"),
        (lambda: lanista.sweep(DUEL, "storm.spell"), "not a whole number"),
        (lambda: lanista.sweep(DUEL, "storm.health", [0]), "storm.health=0"),
        (lambda: lanista.sweep(DUEL, "storm.health", []), "from 1 to"),
        (lambda: lanista.tune(DUEL, {"storm.health": (9, 3)}), "greatest"),
        (lambda: lanista.tune(DUEL, {"storm.health": (9, 300)}), "storm.health=300"),
        (lambda: lanista.tune(DUEL, []), "name a number"),
        (lambda: lanista.compare(DUEL, lanista.load("ophidian")), "same game"),
        (lambda: lanista.balance(DUEL, margin=float("nan")), "margin"),
    ],
)
def test_bad_arguments_are_refused_before_any_match(call, said):
    with pytest.raises(lanista.LanistaError, match=said):
        call()
