"""The milestone events that are a battle of their own."""

import pytest

from gauntlet.milestones import ARENA, BATTLE, at_milestone, cards, draw, win_three
from gauntlet.support import KO, Table
from lanista.campaign.state import Claim

PREVIEW, BULLY, DUEL, MONSTER, REMATCH, TROLLS, POLITICS = 1, 3, 4, 6, 7, 8, 10
CHAMPIONS = [
    "psy-warlock",
    "human-bard-guard",
    "unicorn-cleric",
    "dverg-champion",
    "gobold-blastmaster-sniper",
    "saur-ranger",
]
WIPE = {"red_1": KO, "red_2": KO}


def challenge(face, dice=(), **arguments):
    return draw(at_milestone(**arguments), BATTLE, face, dice)


def loose(table):
    return [str(it) for it in table.team.loose]


def test_an_extra_battle_pays_and_injures_but_is_no_win_and_has_no_stacks_to_leech():
    """`milestone.special-battle`"""
    table = at_milestone()
    table.attempt.enemy.stacks = {"trooper": 2}
    assert draw(table, BATTLE, POLITICS).kind == "battle"
    assert [it["masteries"] for it in table.setup["blue"]] == [[], []]
    table.fight(blue_1=KO, red_1=KO)
    assert (table.choices, table.attempt.tokens) == (["done", "pay human ko"], 11)
    assert (table.do("done").kind, table.attempt.wins) == ("changeup", 3)
    assert table.attempt.enemy.stacks == {"trooper": 2}
    win_three(table)
    assert table.attempt.wins == 6


def test_an_extra_battle_is_fought_under_the_effects_that_still_run():
    """`milestone.special-battle`"""
    table = Table()
    table.team.has_karma = True
    win_three(draw(at_milestone(table), ARENA, 1))
    assert draw(table, BATTLE, TROLLS).setup["granted"] == ["volcano"]


@pytest.mark.parametrize("face", [BULLY, MONSTER, TROLLS, POLITICS])
@pytest.mark.parametrize(("units", "left"), [({}, 11), (WIPE, 6)])
def test_losing_an_extra_battle_ends_the_run_without_its_prize(face, units, left):
    """`milestone.special-battle`"""
    table = challenge(face).fight("lost", blue_1=KO, **units).until("lottery")
    assert (table.team.tokens, table.team.bullies, loose(table)) == (left, 1, [])


@pytest.mark.parametrize(("tokens", "most"), [(2, 2), (10, 4)])
def test_a_preview_stakes_from_nothing_to_four_tokens(tokens, most):
    """`event.cup-preview`, `event.preview-detail`"""
    assert challenge(PREVIEW, tokens=tokens).choices == [f"stake {it}" for it in range(most + 1)]


@pytest.mark.parametrize(
    ("tier", "dice", "team"),
    [
        (1, [4], ["gobold", "gobold", "human-refugee"]),
        (2, [2], ["defender", "defender", "artillery"]),
        (5, [], CHAMPIONS),
    ],
)
def test_a_preview_meets_a_team_of_the_cup_above(tier, dice, team):
    """`event.cup-preview`, `event.preview-detail`"""
    assert cards(challenge(PREVIEW, tier=tier).do("stake 0", dice=dice)) == team


@pytest.mark.parametrize(
    ("stake", "result", "units", "left"),
    [(3, "won", {}, 13), (3, "lost", {}, 9), (4, "lost", {}, 8), (4, "lost", WIPE, 4)],
)
def test_a_stake_is_doubled_or_halved_before_any_wipe_loss(stake, result, units, left):
    """`event.cup-preview`, `event.preview-detail`"""
    table = challenge(PREVIEW).do(f"stake {stake}").fight(result, **units).until("card", "lottery")
    assert (table.attempt if result == "won" else table.team).tokens == left


def test_each_win_over_the_champions_adds_one_even_in_a_later_run():
    """`event.bully-champion`, `event.bully-detail`"""
    table = challenge(BULLY, [4])
    assert cards(table) == ["dverg-champion"]
    assert table.fight().kind == "card"
    table.until("battle").fight("lost").until("downtime")
    assert cards(challenge(BULLY, [6, 6, 1], table=table)) == ["saur-ranger", "psy-warlock"]


def test_beating_all_six_champions_gives_a_tier_5_roll_and_starts_the_count_again():
    """`event.bully-champion`, `event.bully-detail`"""
    table = Table()
    table.team.bullies = 5
    assert challenge(BULLY, table=table).fight().kind == "card"
    win_three(table)
    assert cards(draw(table, BATTLE, BULLY, range(1, 7))) == CHAMPIONS
    kinds = ["spell", "alchemy", "technique", "weapon", "armor", "offhand"]
    assert table.fight().choices == [f"prize {it}" for it in kinds]
    table.do("prize armor", "take armor 5 armor-20", dice=[10])
    assert (loose(table), table.attempt.tokens, table.team.bullies) == (["armor-20/5"], 10, 1)


def duel(**arguments):
    """The Dverg against a Human with an Axe who is a master Trooper."""
    return challenge(DUEL, **arguments).do("send dverg", dice=[1, 1, 1, 1, 3])


def test_a_duelist_meets_one_master_of_the_next_tier_and_may_claim_its_class():
    """`event.duelist`, `event.duelist-detail`"""
    table = duel()
    (hero,), (foe,) = table.setup["red"], table.setup["blue"]
    assert hero["name"] == "dverg"
    assert (foe["gear"], foe["armor"], foe["masteries"]) == (["axe(A)"], 5, ["trooper(M)"])
    assert table.fight(blue_1=KO).choices == ["pass", "claim trooper dverg"]
    table.do("claim trooper dverg")
    assert (table.team.claims, table.attempt.tokens) == ([Claim("dverg", "trooper", 3)], 10)
    assert table.until("battle").setup["exhaustion"] == 0


def test_a_duel_won_on_capture_alone_still_gives_the_claim():
    """`event.duelist`"""
    assert duel().fight().do("claim trooper dverg").attempt.tokens == 9


def test_a_duelist_at_tier_5_is_of_tier_5():
    """`event.duelist-detail`"""
    (foe,) = challenge(DUEL, tier=5).do("send human", dice=[3, 1, 8, 3]).setup["blue"]
    assert foe["card"] == "melee-carry"
    assert (foe["gear"][0][:2], foe["gear"][0][-3:]) == ("x4", "(M)")


def test_a_lost_duel_is_no_wipe_but_exhausts_the_party_for_the_rest_of_the_run():
    """`event.duelist`, `event.duelist-detail`"""
    table = duel().fight("lost", red_1=KO).do("done")
    assert (table.kind, table.attempt.tokens) == ("card", 10)
    setups = [*win_three(table), table.do("go on").until("battle").setup]
    assert [it["exhaustion"] for it in setups] == [1] * 4
    assert duel().fight("lost", blue_1=KO).kind == "card"


def test_bats_stand_in_for_a_monster_and_a_win_gives_a_roll_at_once():
    """`event.monster`, `event.monster-detail`"""
    table = challenge(MONSTER, tier=2)
    armor = table.play.cards["unit"]["vampire-bat"].get("armor", 0) + 5
    assert [(it["card"], it["armor"]) for it in table.setup["blue"]] == [("vampire-bat", armor)] * 3
    table.fight(dice=[9, 1])
    assert (table.choices[0], table.attempt.tokens) == ("take armor 2 armor-4", 10)
    table.do("reroll spoil", "take armor 2 armor-8", dice=[10])
    assert (table.kind, table.attempt.tokens) == ("card", 9)
    assert loose(table.until("battle").fight("lost").until("downtime")) == ["armor-8/2"]


def test_a_loaded_monster_is_the_one_nearest_to_the_cup_above(tmp_path):
    """`event.monster-detail`"""
    rules = tmp_path / "monsters.toml"
    rules.write_text('game = "gauntlet"\nmonsters = { gobold = 60, sniper = 150, fighter = 200 }\n')
    assert cards(challenge(MONSTER, table=Table(content=rules), tier=2)) == ["sniper"]


@pytest.mark.parametrize(
    ("result", "units", "left"), [("won", {}, 7), ("lost", {}, 4), ("lost", WIPE, 4)]
)
def test_a_rematch_is_with_the_cup_that_opened_the_tier_and_a_loss_halves_once(result, units, left):
    """`event.rematch`, `event.rematch-detail`"""
    table = challenge(REMATCH, [3], tier=3, tokens=7)
    assert cards(table) == ["assassin", "skirmisher", "support"]
    table.fight(result, **units).until("card", "lottery")
    assert (table.attempt if result == "won" else table.team).tokens == left


@pytest.mark.parametrize(("tier", "die", "count"), [(1, 2, 4), (2, 2, 5), (4, 2, 6), (5, 1, 6)])
def test_trolls_are_as_many_as_a_tier_d2_higher_has_up_to_the_fifth(tier, die, count):
    """`event.ladder-trolls`, `event.trolls-detail`"""
    assert cards(challenge(TROLLS, [die, *[5] * count], tier=tier)) == ["sniper"] * count


def test_trolls_have_the_modifiers_of_their_tier_but_do_not_raise_the_loot():
    """`event.ladder-trolls`, `event.trolls-detail`"""
    table = challenge(TROLLS, [1] * 7)
    assert [(it["gear"], it["armor"]) for it in table.setup["blue"]] == [(["axe(A)"], 5)] * 3
    assert table.fight("lost").choices == ["finish", "roll 1", "roll 2"]


def test_a_faction_shares_one_species_or_role_and_is_shown_as_a_stand_in():
    """`event.regional-politics`, `event.politics-detail`"""
    table = challenge(POLITICS, [10, 1, 3, 4], tier=2)
    assert [(it["card"], it["gear"]) for it in table.setup["blue"]] == [
        ("gobold", [f"{it}(A)"]) for it in ("axe", "dagger", "mace")
    ]
    assert any("stand-in" in text for text, _ in table.play.state.log)
    assert cards(challenge(POLITICS, [15, 1], tier=3)) == ["assassin"] * 4
