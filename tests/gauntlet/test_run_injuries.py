"""Injuries from one battle of a run to the next, and their cures."""

import json

import pytest

from gauntlet.support import KO, Table
from lanista.campaign.battle import match_of
from lanista.campaign.heroes import new_hero

TWO_AXES_IN_FRONT = [1, 1, 1, 1, 1]
TYPES = ["ko", "limbs", "bleed", "armor", "items"]
WRECKED = KO | {
    "injuries": ["bleed 5", "arm loss 1", "leg loss 1", "destroy armor 3"],
    "broken": ["axe"],
}
MEDIC = [8, 3]


def run(tokens=0, wins=0, options=None, **classes):
    """The Human wears Armor 6, and the Dverg has these classes."""
    table = Table(options=options)
    table.team.hero("human").armor = table.team.spoil("armor", "armor-6", 2)
    table.team.hero("dverg").classes = classes
    table.start(dice=TWO_AXES_IN_FRONT)
    table.attempt.tokens, table.attempt.wins = tokens, wins
    return table


def hurt(*injuries, **more):
    return {"injuries": list(injuries), **more}


def wounds(table, name="human"):
    hero = table.team.hero(name)
    return {
        "ko": hero.hurt.ko,
        "limbs": hero.hurt.arms + hero.hurt.legs,
        "bleed": hero.hurt.bleed,
        "armor": hero.armor.lost_armor if hero.armor else hero.hurt.lost_armor,
        "items": sum(it.broken for it in hero.gear),
    }


ALL = {"ko": True, "limbs": 2, "bleed": 5, "armor": 3, "items": 1}


def in_battle(table, *keys):
    unit = json.loads(match_of(table.play).position())["red-1"]
    table.play.match = None
    return [unit[key] for key in keys]


def offers(table, word):
    return [it for it in table.choices if it.startswith(word)]


def win_with(table, red):
    """Has the engine end the third turn, with the first hero so and one enemy out of the zone."""
    fought = table.play.state.battle
    fought.generator, table.play.match = match_of(table.play).generator().hex(), None
    fought.position = {"turn": 3, "phase": "heavy", "red-1": red, "blue-1": {"at": "a6"}}
    table.do("auto", dice=MEDIC)
    assert table.attempt.wins == 1
    return table


def test_five_injuries_pass_to_the_next_battle():
    """`injury.carry`"""
    table = run().fight(red_1=WRECKED | {"status": "standing"})
    injuries, broken, armor = in_battle(table, "injuries", "broken", "armor")
    assert (sorted(injuries), broken, armor) == (sorted(WRECKED["injuries"]), ["axe"], 3)
    table.fight(red_1=KO)
    assert [it["name"] for it in table.setup["red"]] == ["dverg"]
    assert wounds(table) == ALL


def test_other_conditions_end_with_the_battle_and_what_was_used_is_back():
    """`injury.rest-clears`, `injury.weapon-stat-loss`"""
    table = Table()
    table.team.hero("human").items = [table.team.spoil("item", "fury-potion", 1)]
    table.start(dice=TWO_AXES_IN_FRONT)
    conditions = ["rage 2", "toxin 1", "toughness loss 1", "will loss 1", "leg loss 1"]
    win_with(table, {"conditions": conditions, "spent": ["fury-potion"]})
    after = in_battle(table, "conditions", "injuries", "spent", "toughness", "will")
    assert after == [["leg loss 1"], ["leg loss 1"], [], 9, 9]
    assert table.setup["red"][0]["slots"] == ["fury-potion"]


def test_drained_toughness_lasts_through_one_more_battle():
    """`injury.rest-clears`"""
    table = run().fight(red_1={"drained": 2})
    assert in_battle(table, "toughness") == [11]
    assert in_battle(table.fight(), "toughness") == [9]


@pytest.mark.parametrize("kind", TYPES)
def test_a_token_cures_all_of_one_type_for_one_hero(kind):
    """`injury.paid`, `injury.paid-scope`, `injury.ko-only`"""
    table = run(2).fight(red_1=WRECKED, red_2=hurt("bleed 2", "leg loss 1"))
    table.do(f"pay human {kind}")
    assert (wounds(table), table.attempt.tokens) == (ALL | {kind: 0}, 1)
    assert [wounds(table, "dverg")[it] for it in ("bleed", "limbs")] == [2, 1]


def test_a_switch_makes_the_token_cure_the_whole_party():
    """`injury.paid-scope`"""
    table = run(2, options={"injury.paid-scope": "party"})
    table.fight(red_1=WRECKED, red_2=hurt("bleed 2")).do("pay party bleed")
    assert (wounds(table), wounds(table, "dverg")["bleed"]) == (ALL | {"bleed": 0}, 0)
    assert table.attempt.tokens == 1


def test_a_ko_that_is_paid_for_costs_no_stats():
    """`injury.paid-ko`"""
    table = run(1).fight(red_1=KO).do("pay human ko")
    assert in_battle(table, "toughness", "dodge", "will") == [9, 9, 9]


def test_heroic_vigor_raises_a_hero_for_nothing_but_stats():
    """`injury.vigor`, `injury.ko-only`"""
    table = run(1, wins=2).fight(red_1=WRECKED)
    assert offers(table, "vigor") == ["vigor human"]
    assert (wounds(table.do("vigor human")), table.attempt.tokens) == (ALL | {"ko": False}, 1)
    table.do("done", "go on").until("battle")
    assert [table.setup["red"][0][it] for it in ("toughness", "dodge", "will")] == [7, 7, 7]


def test_each_use_of_vigor_adds_up_and_no_token_undoes_it():
    """`injury.vigor-stacks`, `injury.paid-scope`"""
    table = run(3, wins=2)
    table.team.hero("human").vigor = 1
    assert table.fight(red_1=KO).do("vigor human").kind == "milestone"
    table.do("go on").until("battle").fight(red_1=KO).do("pay human ko").until("battle")
    assert in_battle(table, "toughness", "dodge", "will") == [5, 5, 5]


def test_stats_stop_at_zero_but_every_use_of_vigor_is_counted():
    """`injury.vigor-floor`"""
    table = run(wins=2)
    table.team.hero("human").vigor = 5
    table.fight(red_1=KO).do("vigor human", "go on").until("battle")
    assert [table.setup["red"][0][it] for it in ("toughness", "dodge", "will")] == [0, 0, 0]
    assert table.team.hero("human").vigor == 6


@pytest.mark.parametrize(("wins", "result"), [(0, "won"), (3, "won"), (2, "lost"), (3, "lost")])
def test_vigor_is_offered_only_at_a_milestone(wins, result):
    """`injury.vigor`, `injury.vigor-floor`"""
    assert run(1, wins).fight(result, red_1=KO).choices == ["done", "pay human ko"]


@pytest.mark.parametrize(
    ("what", "left"),
    [("bleed", {"bleed": 2}), ("arm", {"limbs": 1}), ("leg", {"limbs": 1}), ("ko", {"ko": False})],
)
def test_a_medic_treats_a_unit_once_for_three_bleed_a_limb_or_a_ko(what, left):
    """`injury.medic`, `injury.ko-only`"""
    table = run(1, medic=3).fight(red_1=WRECKED).do(f"medic dverg human {what}")
    assert (wounds(table), offers(table, "medic")) == (ALL | left, [])
    assert table.attempt.tokens == 1


@pytest.mark.parametrize("level", [1, 2, 3])
def test_a_medic_treats_as_many_units_as_its_level_after_each_battle(level):
    """`injury.medic`, `injury.carers`"""
    table = Table()
    table.team.cups, table.team.hero("human").classes = ["lyre", "wand"], {"medic": level}
    for species in ("gobold", "saur"):
        new_hero(table.team, species, "Player")
    table.start("run 3")
    for _ in range(2):
        table.fight(**{f"red_{it}": hurt("bleed 1") for it in range(1, 5)})
        assert table.choices[1] == "medic human human bleed"
        while table.kind == "recovery":
            table.do(table.choices[1])
        assert sum(it.hurt.bleed for it in table.team.heroes) == 4 - level


@pytest.mark.parametrize(("level", "lost"), [(1, 5), (2, 3), (3, 2)])
def test_a_smith_makes_as_many_repairs_of_a_d4_as_its_level(level, lost):
    """`injury.smith`, `injury.carers`"""
    table = run(1, smith=level).fight(red_1=hurt("destroy armor 6"))
    for die in [1, 2, 1][:level]:
        table.do("smith dverg human armor", dice=[die])
    assert (wounds(table)["armor"], offers(table, "smith")) == (lost, [])


def test_a_smiths_repair_may_mend_one_broken_item():
    """`injury.smith`"""
    table = run(1, smith=1).fight(red_1=WRECKED, red_2={"broken": ["mace"]})
    table.do("smith dverg dverg mace")
    assert (wounds(table), wounds(table, "dverg")["items"], offers(table, "smith")) == (ALL, 0, [])


def test_a_carer_must_be_on_its_feet_and_in_the_party():
    """`injury.carers`"""
    table = run(2, medic=1, smith=1)
    new_hero(table.team, "saur", "Player").classes = {"medic": 1, "smith": 1}
    table.fight(red_1=hurt("bleed 1", broken=["axe"]), red_2=KO)
    assert offers(table, ("medic", "smith")) == []
    table.do("pay dverg ko")
    assert offers(table, ("medic", "smith")) == ["medic dverg human bleed", "smith dverg human axe"]


@pytest.mark.parametrize(("level", "mends"), [(1, False), (2, True), (3, True)])
def test_an_advanced_defender_mends_its_armor_at_milestones_and_in_downtime(level, mends):
    """`injury.defender`, `run.rest`"""
    table = run(wins=1)
    table.team.hero("human").classes = {"defender": level}
    assert wounds(table.fight(red_1=hurt("destroy armor 6")))["armor"] == 6
    assert wounds(table.fight(dice=[3] * mends))["armor"] == (3 if mends else 6)
    assert wounds(table.do("stop", dice=[2] * mends))["armor"] == (1 if mends else 6)


def test_damage_stays_on_gear_that_changes_hands():
    """`injury.gear`"""
    table = run().fight("lost", red_1=hurt("destroy armor 3", broken=["axe"]))
    table.do("loadout human", "unequip human armor-6+lost-3/2", "unequip human axe+broken", "done")
    table.do("loadout dverg", "wear dverg armor-6+lost-3/2", "hold dverg axe+broken", "done")
    human, dverg = table.start().setup["red"]
    assert (human["conditions"], dverg["conditions"]) == ([], ["destroy armor 3"])
    assert dverg["gear"] == ["mace", "axe broken"]


def test_the_loss_of_natural_armor_stays_on_the_hero():
    """`injury.gear`"""
    table = Table("weapon human axe", "species saur", "weapon saur mace").start()
    table.fight("lost", red_2=hurt("destroy armor 3"))
    assert table.start().setup["red"][1]["conditions"] == ["destroy armor 3"]
