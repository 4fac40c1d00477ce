"""The enemies of a run, and where they stand."""

import json

import pytest

from gauntlet.support import DISABLED, KO, Table
from lanista.campaign.battle import match_of

CUPS = ["lyre", "wand", "cuirass", "banner"]
HUMAN, DVERG = "human-refugee", "dverg-tainted-blood"
ROLES = {
    "defender": (1, 2),
    "melee-carry": (3, 4),
    "sniper": (5,),
    "support": (6,),
    "assault": (7, 8),
    "disruptor": (9, 10),
    "fighter": (11, 12),
    "skirmisher": (13, 14),
    "assassin": (15,),
    "area-control": (16, 17),
    "juggernaut": (18, 19),
    "artillery": (20,),
}
GRIDS = [
    *("ACB/EDF/...", "ACE/.D./.BF", ".A./BEC/FD.", "AC./BD./EF.", ".CA/.DB/.FE"),
    *("B.C/.E./AFD", "A.B/C.D/E.F", ".../CAE/DBF", "AEC/.../DFB", ".A./CBD/E.F"),
]
CELLS = [f"{row}-{it}" for row in ("front", "middle", "back") for it in ("left", "centre", "right")]
MEDIC = [8, 3]


def run(tier, dice=(), more=0):
    table = Table(options={"option.enemy-count": more})
    table.team.cups = CUPS[: tier - 1]
    return table.start(f"run {tier}", dice=dice)


def enemies(table, key):
    return [it[key] for it in table.setup["blue"]]


def roles(*names):
    return [ROLES[name][0] for name in names]


@pytest.mark.parametrize(("tier", "count"), [(1, 2), (2, 3), (3, 4), (4, 5), (5, 6)])
def test_even_one_hero_meets_the_full_count_of_its_tier(tier, count):
    """`foe.count`, `foe.short-party`"""
    table = Table()
    table.team.cups = CUPS
    table.do(f"run {tier}", "add human", "done").until("battle")
    assert (len(table.setup["red"]), len(table.setup["blue"])) == (1, count)


@pytest.mark.parametrize("tier", [1, 2])
def test_each_low_enemy_rolls_its_species_and_then_its_weapon(tier):
    """`foe.species`, `foe.weapon`, `foe.dice-order`"""
    cards, gear = [], []
    for faces in (range(1, 6), range(6, 11)):
        table = run(tier, [it for face in faces for it in (face, 11 - face)], more=4 - tier)
        cards += [it.split("-")[0] for it in enemies(table, "card")]
        gear += [it.partition("(")[0] for (it,) in enemies(table, "gear")]
    pairs = [it for it in ("human", "necrotic", "dverg", "unicorn") for _ in range(2)]
    assert cards == [*pairs, "saur", "gobold"]
    assert gear[::-1] == [
        *("axe", "axe", "dagger", "mace", "longspear"),
        *("sword", "greathammer", "javelin", "crossbow", "shortbow"),
    ]


def test_each_high_enemy_rolls_its_role():
    """`foe.role`"""
    rolled = [it for low in (1, 6, 11, 16) for it in enemies(run(4, range(low, low + 5)), "card")]
    assert rolled == [name for name, faces in ROLES.items() for _ in faces]


@pytest.mark.parametrize(("tier", "level", "armor"), [(1, "U", [0, 4]), (2, "A", [5, 9])])
def test_starting_cards_are_scaled_by_their_tier(tier, level, armor):
    """`foe.tier-1`, `foe.tier-2`"""
    table = run(tier, [1, 1, 9, 4])
    assert enemies(table, "card")[:2] == [HUMAN, "saur-hard-luck"]
    assert enemies(table, "gear")[:2] == [[f"axe({level})"], [f"mace({level})"]]
    assert enemies(table, "armor")[:2] == armor


@pytest.mark.parametrize(("tier", "bonus"), [(3, 0), (4, 8)])
def test_standard_cards_keep_their_attacks_below_tier_5(tier, bonus):
    """`foe.tier-3`, `foe.tier-4`"""
    table = run(tier, roles("sniper", "disruptor"))
    assert enemies(table, "armor")[:2] == [bonus, 11 + bonus]
    assert enemies(table, "gear")[:2] == [["crossbow(M)"], ["x2 greathammer(A)"]]


def test_at_tier_5_the_main_weapon_strikes_four_times_at_master():
    """`foe.tier-5`, `foe.x4`"""
    table = run(5, roles("defender", "assassin", "disruptor", "fighter", "support", "artillery"))
    assert enemies(table, "armor") == [28, 12, 23, 19, 12, 12]
    assert enemies(table, "gear") == [
        ["x4 mace(M)", "shield"],
        ["x4 dagger(M)", "dagger(A)"],
        ["x4 greathammer(M)"],
        ["x4 claw(M)", "claw(A)", "bite(A)"],
        ["shield", "battle-standard"],
        [],
    ]


def test_bonus_armor_comes_last_and_changes_no_weight_class():
    """`foe.bonus-armor`"""
    table = run(5, roles("sniper", "defender"))
    assert json.loads(match_of(table.play).position())["blue-1"]["class"] == "light"
    table = run(5, roles("sniper", "defender")).fight(dice=[1, 7])
    assert enemies(table, "armor")[:2] == [12 + 12, 20 + 12]
    assert enemies(table, "class")[:2] == ["medium", "heavy"]


def test_the_same_team_returns_whole_until_every_third_battle_changes_it_for_nothing():
    """`foe.fresh`, `foe.changeup`"""
    table = run(1, [5, 1, 5, 1, 1])
    table.attempt.wins = 3
    for _ in range(2):
        table.fight(blue_1=KO, blue_2=DISABLED | {"broken": ["axe"]}).until("battle")
        assert enemies(table, "card")[:2] == [DVERG, DVERG]
        assert [it["conditions"] for it in table.setup["blue"][:2]] == [[], []]
        assert "broken" not in str(table.setup["blue"])
    table = run(1, [5, 1, 5, 1, 1])
    table.attempt.wins, table.attempt.tokens = 2, 1
    table.fight().do("go on", dice=[1, 4, 1, 4, 8, *MEDIC]).until("battle")
    assert (enemies(table, "card"), table.attempt.tokens) == ([HUMAN, HUMAN], 1)
    assert enemies(table, "at") == ["middle-centre", "back-centre"]


def test_a_token_rolls_the_units_or_the_formation_again_as_often_as_it_is_paid():
    """`foe.reroll-units`, `foe.reroll-formation`, `foe.reroll-scope`"""
    table = run(1, [5, 1, 5, 1, 1])
    table.attempt.tokens = 4
    table.fight(dice=MEDIC).do("accept medic")
    enemy = table.attempt.enemy
    table.do("reroll units", dice=[9, 3, 9, 3]).do("reroll units", dice=[1, 4, 1, 6])
    assert (table.attempt.tokens, enemy.formation) == (2, "front-line")
    table.do("reroll formation", dice=[2]).do("reroll formation", dice=[8])
    assert (table.kind, table.attempt.tokens, enemy.stacks) == ("battle", 0, {"medic": 1})
    assert enemies(table, "gear") == [["mace(U)"], ["sword(U)"]]
    assert enemies(table, "at") == ["middle-centre", "back-centre"]


@pytest.mark.parametrize(("die", "grid"), list(enumerate(GRIDS, 1)))
def test_a_team_takes_the_first_letters_of_the_formation_that_it_rolls(die, grid):
    """`formation.roll`, `formation.grids`, `formation.letters`, `formation.placing`"""
    letters = grid.replace("/", "")
    for count in range(1, 7):
        places = sorted(map(letters.index, "ABCDEF"[:count]), key=lambda at: at // 3)
        table = run(1, [1, 1] * count + [die], more=count - 2)
        assert enemies(table, "at") == [CELLS[at] for at in places]


def test_roles_go_forward_or_behind_each_in_the_order_rolled():
    """`formation.front-priority`, `formation.back-priority`, `formation.placing`"""
    front = ["defender", "melee-carry", "assault", "disruptor", "fighter", "juggernaut"]
    back = ["sniper", "support", "skirmisher", "assassin", "area-control", "artillery"]
    for at in (0, 3):
        table = run(5, [*roles(*back[at : at + 3], *front[at : at + 3]), 1])
        assert enemies(table, "at") == [
            *("middle-centre", "middle-left", "middle-right"),
            *("front-left", "front-right", "front-centre"),
        ]


@pytest.mark.parametrize("weapon", range(2, 11))
def test_a_javelin_or_a_bow_sends_a_low_enemy_behind(weapon):
    """`formation.placing`"""
    first, _ = enemies(run(1, [1, weapon, 1, 1, 2]), "at")
    assert first == ("back-centre" if weapon >= 8 else "front-left")


@pytest.mark.parametrize(
    ("count", "places"), [(7, [0, 2, 1, 3, 5, 6, 8]), (9, [0, 2, 1, 3, 5, 4, 6, 8, 7])]
)
def test_enemies_past_the_sixth_add_the_unlettered_cells_from_the_front(count, places):
    """`formation.overflow`"""
    table = run(1, [1, 1] * count + [7], more=count - 2)
    assert enemies(table, "at") == [CELLS[at] for at in places]
