"""The mastery cards that the enemy gains in a run, and what they make of it."""

import json

import pytest

from gauntlet.support import KO, Table
from lanista.campaign.battle import match_of

CLASSES = {
    (1, 2, 3, 4): "fighter fighter trooper trooper merc merc defender defender guard bard",
    (5, 6, 7): "priest psycher zealot hacker sorcerer geomancer summoner enchant charge channel",
    (8, 9, 10): "alchemist alchemist medic medic smith smith thief thief acrobat acrobat",
}
AXE_AND_CROSSBOW = [1, 1, 1, 9, 1]
MERC, MEDIC, THIEF = [1, 5], [8, 3], [8, 7]


def at_a_card(tokens, dice, **stacks):
    table = Table().start(dice=AXE_AND_CROSSBOW)
    table.attempt.tokens, table.attempt.enemy.stacks = tokens, stacks
    return table.fight(dice=dice)


def against(dice=AXE_AND_CROSSBOW, tier=1, options=None, **stacks):
    """At the second battle of a run, whose enemy holds just these cards."""
    table = Table(options=options)
    table.team.cups = ["lyre", "wand"][: tier - 1]
    table.start(f"run {tier}", dice=dice).fight(blue_1=KO).until("enemy")
    table.attempt.enemy.stacks, table.attempt.enemy.song = stacks, "horn"
    return table.do("fight")


def enemies(table, key):
    return [it[key] for it in table.setup["blue"]]


def in_battle(table, unit, key):
    return json.loads(match_of(table.play).position())[unit][key]


def attack_of(table, unit):
    """As its card shows it in the battle."""
    cards = table.do("by hand").campaign.decision.battle.cards()
    return cards.partition(f"{unit} ")[2].partition("Holds: ")[2].splitlines()[0]


def test_the_enemy_gains_a_card_before_each_battle_but_the_first():
    """`ramp.card`, `ramp.levels`, `ramp.rows`"""
    table = Table().start(dice=AXE_AND_CROSSBOW)
    assert enemies(table, "masteries") == [[], []]
    assert enemies(table.fight(dice=MERC), "masteries") == [["merc(N)"]] * 2
    assert enemies(table.fight(dice=MERC), "masteries") == [["merc(A)"]] * 2
    table.fight().do("go on", dice=AXE_AND_CROSSBOW).do("keep", dice=MERC)
    assert enemies(table, "masteries") == [["merc(M)"]] * 2


def test_two_dice_give_the_type_and_the_class():
    """`ramp.type`, `ramp.arms`, `ramp.magic`, `ramp.expertise`"""
    table = at_a_card(101, MERC)
    for faces, names in CLASSES.items():
        for first in faces:
            for second, name in enumerate(names.split(), 1):
                assert table.do("reroll type", dice=[first, second]).choices[0] == f"accept {name}"


def test_a_token_rolls_both_dice_again_or_only_the_class():
    """`ramp.reroll-type`, `ramp.reroll-class`, `ramp.spend-timing`"""
    table = at_a_card(2, MERC)
    assert table.choices == ["accept merc", "reroll type", "reroll class"]
    assert table.do("reroll type", dice=MEDIC).choices[0] == "accept medic"
    assert table.attempt.tokens == 1
    table.do("reroll class", dice=[7])
    assert (table.kind, table.attempt.tokens) == ("battle", 0)
    assert table.attempt.enemy.stacks == {"thief": 1}


def test_four_tokens_add_to_a_held_class_below_master_in_place_of_the_roll():
    """`ramp.same-card`, `ramp.spend-timing`"""
    assert "same medic" not in at_a_card(3, MERC, medic=1).choices
    table = at_a_card(4, MERC, medic=1, thief=2, trooper=3)
    assert table.choices[3:] == ["same medic", "same thief"]
    assert table.do("same thief").attempt.tokens == 0
    assert table.attempt.enemy.stacks == {"medic": 1, "thief": 3, "trooper": 3}


def test_a_class_at_master_is_rolled_again_with_both_dice_for_nothing():
    """`ramp.fourth-card`"""
    table = at_a_card(1, [*MERC, *MERC, *MEDIC], merc=3)
    assert (table.choices[0], table.attempt.tokens) == ("accept medic", 1)


def test_no_card_is_added_once_every_class_is_at_master():
    """`ramp.fourth-card`"""
    every = {name: 3 for names in CLASSES.values() for name in names.split()}
    table = Table().start(dice=AXE_AND_CROSSBOW)
    table.attempt.enemy.stacks, table.attempt.enemy.song = dict(every), "horn"
    assert table.fight().attempt.enemy.stacks == every
    assert table.fight().kind == "battle"


@pytest.mark.parametrize(
    ("choice", "dice", "held"),
    [
        ("keep", [], {"merc": 2, "smith": 1}),
        ("reroll mastery", MEDIC * 2 + MERC, {"medic": 2, "merc": 1}),
    ],
)
def test_a_changeup_keeps_the_cards_or_rolls_as_many_before_the_new_one(choice, dice, held):
    """`ramp.changeup`, `ramp.changeup-count`"""
    table = Table().start()
    table.attempt.wins, table.attempt.tokens = 2, 5
    table.attempt.enemy.stacks = {"merc": 2, "smith": 1}
    table.fight().do("go on", dice=AXE_AND_CROSSBOW).do(choice, dice=[*dice, *THIEF])
    assert (table.attempt.enemy.stacks, table.attempt.tokens) == (held, 5)
    assert table.choices[0] == "accept thief"


@pytest.mark.parametrize(
    ("faces", "instrument"),
    [((1, 5), "horn"), ((6, 10), "flute"), ((11, 15), "lyre"), ((16, 20), "drum")],
)
def test_a_bard_rolls_once_for_rage_advantage_poise_or_fury(faces, instrument):
    """`ramp.bard-song`"""
    for face in faces:
        table = at_a_card(0, [1, 10, face])
        assert enemies(table, "slots") == [[instrument]] * 2
    assert enemies(table.fight(dice=[1, 10]), "slots") == [[instrument]] * 2


@pytest.mark.parametrize(
    ("name", "picks"),
    [
        ("fighter", [["heavy-blows"], ["planted-stance"], ["sunder"]]),
        ("trooper", [[], ["battle-formation"], []]),
        ("bard", [[], ["crescendo"], []]),
        ("priest", [["blessed-bolts"], ["ward"], ["heal"]]),
        ("psycher", [["psychic-shield"], ["swap"], ["psychic-armor"]]),
        ("zealot", [["fire-slash"], ["burning-guard"], ["barrier locked"]]),
        ("hacker", [["firebolt"], ["pyroblast"], ["fireball"]]),
        ("sorcerer", [["stalagmite"], ["mend"], ["necro-cackle"]]),
        ("geomancer", [["entangle"], ["corroding-strike"], ["fire-orbs"]]),
        ("summoner", [["corpse-explosion"], [], ["raise-dead"]]),
        ("alchemist", [["hunter-elixir", "fury-potion"], ["wyvern-venom"], ["expulsion-grenade"]]),
        ("medic", [[], [], []]),
        ("smith", [[], ["concussive-strike"], ["splash-strike"]]),
        ("thief", [[], [], []]),
        ("acrobat", [["lasting-dedurus"], [], []]),
    ],
)
def test_an_enemy_has_its_class_and_its_picks_up_to_its_level(name, picks):
    """`ramp.picks`, `ramp.abilities`"""
    for level, letter in enumerate("NAM", 1):
        table = against(**{name: level})
        unit = table.setup["blue"][0]
        assert unit["masteries"] == [f"{name}({letter})"]
        assert unit["granted"] + unit["gear"][1:] == [it for own in picks[:level] for it in own]
        table.fight()


def test_a_merc_fights_in_the_style_of_its_weapon_and_a_smiths_is_masterwork():
    """`ramp.picks`"""
    table = against(merc=1, smith=1)
    assert enemies(table, "stock") == ["power", "rapid-fire"]
    assert enemies(table, "gear") == [["axe(U) masterwork"], ["crossbow(U) masterwork"]]


@pytest.mark.parametrize(
    ("stacks", "classes", "armor"),
    [
        ({"defender": 1}, ["medium", "heavy", "heavy", "heavy"], [12, 16, 20, 10]),
        ({"smith": 2}, ["light", "medium", "heavy", "medium"], [5, 11, 20, 8]),
        ({"smith": 1}, ["light", "medium", "heavy", "medium"], [0, 6, 16, 0]),
    ],
)
def test_a_defender_or_a_smith_raises_armor_to_the_limit_of_a_class(stacks, classes, armor):
    """`ramp.pick-gaps`"""
    sniper, assault, defender, assassin = 5, 7, 1, 15
    table = against([sniper, assault, defender, assassin], 3, **stacks)
    assert [in_battle(table, f"blue-{it}", "class") for it in range(1, 5)] == classes
    assert enemies(table, "armor") == armor


def test_a_guards_banner_goes_to_those_who_keep_a_weapon():
    """`ramp.pick-gaps`"""
    defender, assassin, juggernaut, artillery = 1, 15, 18, 20
    assert enemies(against([defender, assassin, juggernaut, artillery], 3, guard=1), "gear") == [
        ["mace(U)", "battle-standard"],
        ["dagger(A)", "battle-standard"],
        ["greathammer(A)"],
        [],
    ]
    assert enemies(against(guard=1), "gear")[0] == ["axe(U)", "battle-standard"]


@pytest.mark.parametrize("level", [1, 2, 3])
def test_a_summoner_gives_the_whole_team_a_skeleton_for_each_level(level):
    """`ramp.pick-gaps`"""
    table = against(summoner=level)
    assert enemies(table, "card")[2:] == ["skeleton"] * level
    assert len(set(enemies(table, "at"))) == 2 + level


def test_picks_need_no_slots():
    """`ramp.no-slots`"""
    necrotic = [3, 1, 3, 1, 1]
    table = against(necrotic, priest=3, hacker=3, alchemist=3)
    unit = table.setup["blue"][0]
    assert (len(unit["granted"]), len(unit["gear"])) == (6, 5)
    assert [in_battle(table, "blue-1", it) for it in ("focus-cap", "class")] == [2, "heavy"]


@pytest.mark.parametrize(
    ("role", "stacks", "attack"),
    [
        (18, {"trooper": 3}, "Greathammer(M)"),
        (18, {"trooper": 1}, "Greathammer(A)"),
        (9, {"trooper": 3}, "x2 Greathammer(A)"),
        (5, {"merc": 2}, "x2 Crossbow(A)"),
        (9, {"merc": 3}, "x3 Greathammer(M)"),
    ],
)
def test_more_attacks_are_better_and_then_a_higher_level(role, stacks, attack):
    """`ramp.better-attack`, `ramp.better-means`, `ramp.abilities`"""
    assert attack_of(against([role], 3, **stacks), "B1") == attack


def test_a_hero_picks_between_its_classes_attacks_in_the_same_way():
    """`ramp.better-means`"""
    table = Table()
    human = table.team.hero("human")
    human.classes = {"trooper": 3, "merc": 2}
    human.schools = {"trooper": "ekkenis-militia", "merc": "axe"}
    assert attack_of(table.start(), "R1") == "x2 Axe(A)"


def test_a_switch_gives_arms_to_the_front_and_the_rest_to_the_back():
    """`ramp.rows`"""
    given = {"options": {"ramp.rows": "split"}, "merc": 1, "priest": 1, "thief": 1}
    assert enemies(against(**given), "masteries") == [["merc(N)"], ["priest(N)", "thief(N)"]]
    for weapon in (1, 9):
        table = against([1, weapon, 1, weapon, 1], **given)
        assert enemies(table, "masteries") == [["merc(N)", "priest(N)", "thief(N)"]] * 2


@pytest.mark.parametrize(
    ("stacks", "masteries"),
    [
        ({"thief": 2, "charge": 1, "medic": 1}, ["thief(M)", "medic(N)"]),
        ({"thief": 2, "enchant": 1, "medic": 1, "channel": 2}, ["thief(M)", "medic(M)"]),
        ({"thief": 1, "charge": 1, "priest": 1}, ["thief(N)", "charge(N)", "priest(N)"]),
    ],
)
def test_with_no_caster_a_boost_lifts_the_oldest_stack_in_battle_only(stacks, masteries):
    """`ramp.spell-boost`"""
    table = against(**stacks)
    assert enemies(table, "masteries") == [masteries] * 2
    table.fight("lost", blue_1=KO)
    assert {it.split()[1] for it in table.choices[1:]} == set(stacks)
    assert table.do("claim thief human").team.claims[0].cards == stacks["thief"]
