"""The options that make runs harder or easier."""

import pytest

from gauntlet.support import DISABLED, KO, Table
from lanista.campaign.heroes import new_hero
from lanista.campaign.state import Claim

FLAGS = [
    *("milestone-enemy", "slow-ramp", "milestone-heal"),
    *("disabled-double", "any-leech", "backup-hero"),
]


def having(name, value=True):
    return Table(options={f"option.{name}": value})


def win(table):
    table.fight().until("battle", "milestone")
    return table.do("go on").until("battle") if table.kind == "milestone" else table


def test_options_are_off_until_they_are_set_in_downtime_and_the_record_shows_them():
    """`option.detail`"""
    table = Table()
    assert "option." not in str(table.campaign)
    table.do("options")
    assert {f"set option.{it} true" for it in FLAGS} <= set(table.choices)
    table.do("set option.enemy-count 2", "done")
    assert "option.enemy-count" in str(table.campaign)
    assert len(table.start().setup["blue"]) == 4


@pytest.mark.parametrize(("tier", "more", "count"), [(1, 1, 3), (2, -1, 2), (1, -5, 1), (2, 7, 9)])
def test_generated_teams_are_larger_or_smaller_within_one_and_nine(tier, more, count):
    """`option.enemy-count`, `option.detail`"""
    table = having("enemy-count", more)
    table.team.cups = ["lyre"]
    assert len(table.start(f"run {tier}").setup["blue"]) == count


def test_a_cup_ignores_the_options():
    """`option.detail`"""
    table = having("enemy-count", 3)
    table.team.qualified, table.team.loose = [1], [table.team.spoil("weapon", "axe", 1)]
    assert len(table.start("cup lyre").setup["blue"]) == 2


def test_each_milestone_adds_an_enemy():
    """`option.milestone-enemy`"""
    table = Table(options={"option.milestone-enemy": True, "run.cap-length": 9}).start()
    assert [len(win(table).attempt.enemy.foes) for _ in range(6)] == [2, 2, 3, 3, 3, 4]


def test_a_slow_ramp_adds_cards_before_the_odd_battles_from_the_third():
    """`option.slow-ramp`, `option.detail`"""
    table = having("slow-ramp").start()
    assert [sum(win(table).attempt.enemy.stacks.values()) for _ in range(5)] == [0, 1, 1, 2, 2]


def test_each_hero_is_cured_of_one_type_at_a_milestone():
    """`option.milestone-heal`, `option.detail`"""
    table = having("milestone-heal").start()
    table.attempt.wins = 1
    table.fight(red_1={"injuries": ["bleed 5", "leg loss 1"]}, red_2={"injuries": ["bleed 1"]})
    assert table.fight().choices == ["cure human limbs", "cure human bleed"]
    assert table.do("cure human bleed").kind == "milestone"
    assert [(it.hurt.bleed, it.hurt.legs) for it in table.team.heroes] == [(0, 1), (0, 0)]


@pytest.mark.parametrize(("enemy", "tokens"), [(DISABLED, 2), (KO, 1), (KO | DISABLED, 1)])
def test_an_enemy_that_is_disabled_and_not_kod_pays_double(enemy, tokens):
    """`option.disabled-double`, `option.detail`"""
    assert having("disabled-double").start().fight(blue_1=enemy).attempt.tokens == tokens


def test_any_hero_of_the_roster_may_train_a_claim_once():
    """`option.any-leech`, `option.detail`"""
    table = having("any-leech")
    new_hero(table.team, "saur", "Player")
    table.team.claims = [Claim("human", "medic", 2)]
    table.do("jobs saur", "train saur medic N").until("downtime").do("jobs human")
    assert table.team.hero("saur").jobs[0].what == "medic"
    assert not [it for it in table.choices if it.startswith("train")]


def with_spoils(table, count):
    table.team.loose += [table.team.spoil("weapon", "axe", 1) for _ in range(count)]
    return table.do()


def test_one_backup_of_a_species_on_the_roster_costs_a_spoil_for_each_hero():
    """`option.backup-hero`, `option.backup-cost`"""
    assert "backup" not in with_spoils(Table(), 9).choices
    table = having("backup-hero")
    new_hero(table.team, "saur", "Player")
    assert "backup" not in with_spoils(table, 2).choices
    with_spoils(table, 7).do("backup")
    assert table.choices == ["species human", "species dverg", "species saur"]
    table.do("species dverg").until("downtime")
    assert [it.species for it in table.team.heroes] == ["human", "dverg", "saur", "dverg"]
    assert len(table.team.loose) == 6
    assert "backup" not in table.choices
