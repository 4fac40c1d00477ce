"""`balance`, on real matches."""

import json
from collections import Counter

import polars as pl
import pytest

import lanista
from support import GAMES, VARIANTS, run, variant

DUEL = lanista.load("wizard-duel")


def plain_gear(folder, **changes):
    """Wild Assent with thirty items that do nothing."""
    items = [f"item-{at}" for at in range(30)]
    (path := folder / "gear.toml").write_text(
        "".join(f'equipment.{it}.type = "x"\n' for it in items)
    )
    cards = lanista.load("wild-assent").cards.values()
    assents = [it.id for it in cards if it.kind == "assent"]
    pool = [*items, *assents, *(it.id for it in cards if it.kind == "creature")]
    setup = {"troupes": [], "pool": pool, "layout": "crossroads"}
    changes |= {f"{it}.slots": ["any", "any"] for it in assents}
    return lanista.load("wild-assent", content=path, setup=setup, changes=changes)


def test_cards_that_do_nothing_have_intervals_that_cover_0(tmp_path):
    game = plain_gear(tmp_path)
    reports = [lanista.balance(game, matches=600, seed=seed, jobs=1, margin=0) for seed in range(7)]
    items = pl.concat(it.cards for it in reports).filter(group="Equipment")
    assert len(items) == 210
    assert 0.91 <= ((items["low"] < 0) & (items["high"] > 0)).mean() <= 0.995
    assert items["verdict"].is_in(["strong", "weak"]).sum() <= 1


def test_a_planted_card_is_found_and_its_passenger_is_not(tmp_path):
    """Only Koralt can take his Skill cards, which are made to do nothing."""
    skills = lanista.load("wild-assent").cards["koralt"].fields["skill-cards"]
    blank = {f"{it}.abilities": ["self gets +0 speed"] for it in skills}
    game = plain_gear(tmp_path, **blank, **{"koralt.health": 99, "koralt.damage": 6})
    result = lanista.balance(game, matches=800, jobs=1, out=tmp_path / "out")
    cards = {it["id"]: it for it in result.cards.to_dicts()}
    assert cards["koralt"]["verdict"] == "strong"
    assert "Koralt" in result.findings[0]
    rows = pl.read_parquet(tmp_path / "out/*.parquet").to_dicts()
    for passenger in skills:
        won = [
            team in it["winners"]
            for it in rows
            for team in (0, 1)
            if passenger in it["rosters"][team] and "koralt" not in it["rosters"][1 - team]
        ]
        assert sum(won) > 0.7 * len(won)
        assert cards[passenger]["verdict"] != "strong"


@pytest.mark.parametrize("name", VARIANTS)
def test_drawn_rosters_pass_the_loaders_checks_and_play_alike_from_python(name, tmp_path):
    """A Python agent's matches are compiled from content, and the others' are not."""
    game, greedy, frames = variant(name), lanista.make_agent("greedy"), []
    for place, agent in {"rust": "greedy", "python": lambda *asked: greedy(*asked)}.items():
        lanista.balance(game, [agent], 2, seed=3, jobs=1, out=tmp_path / place)
        frames.append(pl.read_parquet(tmp_path / place / "*.parquet"))
    assert frames[0].equals(frames[1])
    first, second, *_ = frames[0]["rosters"].to_list()
    assert second == first[-1:] + first[:-1]


@pytest.mark.parametrize("game", GAMES)
def test_every_card_is_drawn_and_no_result_depends_on_the_threads(game):
    one, three = (lanista.balance(lanista.load(game), matches=300, jobs=it) for it in (1, 3))
    assert one.summary == three.summary
    assert one.cards.equals(three.cards)
    assert one.cards["fielded"].min() > 0
    assert (one.cards["low"] <= one.cards["effect"]).all()
    assert one.lengths["matches"].sum() == sum(one.summary.endings.values()) == 300


def test_the_counts_are_those_of_the_rows(tmp_path):
    result = lanista.balance(DUEL, matches=200, out=tmp_path)
    rows, points, met = pl.read_parquet(tmp_path / "*.parquet").to_dicts(), Counter(), Counter()
    for row in rows:
        for team in 0, 1:
            pair = row["rosters"][team][0], row["rosters"][1 - team][0]
            met[pair] += 1
            points[pair] += team in row["winners"] if row["winners"] else 0.5
    assert len(result.matchups) > 20
    for card, against, score, matches in result.matchups.rows():
        assert (score, matches) == pytest.approx(
            (100 * points[card, against] / met[card, against], met[card, against])
        )
    first = sum(it["first"] == it["winners"] if it["winners"] else 0.5 for it in rows)
    assert result.first.value == pytest.approx(first / 2)
    storm = result.cards.filter(id="storm").row(0, named=True)
    assert storm["fielded"] == sum(["storm"] in it["rosters"] for it in rows)
    used, usable = (sum("forked-bolt" in it[key] for it in rows) for key in ("used", "usable"))
    assert storm["use_rate"] == pytest.approx(100 * used / usable)


def test_a_card_that_is_never_used_is_unmeasured():
    greedy = lanista.make_agent("greedy")

    def shy(view, actions):
        return greedy(view, [it for it in actions if str(it) != "spell icebind"])

    game = lanista.load(
        "wizard-duel", setup={"disciplines": ["frost", "stone"]}, changes={"frost.health": 1}
    )
    cards = lanista.balance(game, [shy], 100).cards
    assert cards.select("id", "verdict", "unused").rows() == [
        ("stone", "strong", []),
        ("frost", "unmeasured", ["icebind"]),
    ]


def test_matches_with_no_winner_make_no_card_fair():
    result = lanista.balance(lanista.load("wizard-duel", options={"end.turn-cap": 1}), matches=600)
    assert result.summary.capped == 600
    assert set(result.cards["verdict"]) == {"unmeasured"}
    assert "no winner" in result.findings[-1]


def test_a_second_agent_can_turn_a_finding_round():
    def saboteur(view, actions):
        is_giant = any(it.max_health == 60 for it in view.friends)
        return "end turn" if is_giant and "end turn" in actions else greedy(view, actions)

    greedy = lanista.make_agent("greedy")
    game = lanista.load(
        "wizard-duel", setup={"disciplines": ["storm", "stone"]}, changes={"storm.health": 60}
    )
    result = lanista.balance(game, matches=200, check_with=saboteur, check_matches=10)
    assert result.checks["changes_sign"].to_list() == [True, True]
    assert any("other way round" in it for it in result.findings)


def test_the_command_gives_finite_json_for_a_single_match():
    done = run("balance", "wild-assent", "-n", 1, "--json")
    result = json.loads(done.stdout, parse_constant=pytest.fail)
    assert result["summary"]["matches"] == 2
    assert {(it["low"], it["high"], it["verdict"]) for it in result["cards"]} == {
        (-100, 100, "unmeasured")
    }
