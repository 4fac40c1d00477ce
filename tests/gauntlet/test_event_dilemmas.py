"""The milestone events that put a choice to the players."""

import pytest

from gauntlet.milestones import DILEMMA, at_milestone, coop, draw, win_three
from gauntlet.support import DISABLED, KO, Table
from lanista.campaign.state import Claim, Hero, Injuries, Job

THROW, BET, OFFER, POTION, ONLY_ONE, DROP_OUT, MVP = 1, 3, 4, 6, 7, 8, 10
WIPE = {"red_1": KO, "red_2": KO}


def dilemma(face, table=None, **arguments):
    return draw(at_milestone(table, **arguments), DILEMMA, face)


def purse(table):
    """The team's tokens, once the run is over."""
    return table.until("lottery", "downtime").team.tokens


@pytest.mark.parametrize(("units", "left"), [({}, 13), (WIPE, 8)])
def test_a_thrown_match_ends_the_run_and_pays_a_token_a_win_after_any_wipe_loss(units, left):
    """`event.throw-match`, `event.throw-detail`"""
    assert purse(dilemma(THROW).until("battle").fight("lost", **units)) == left


def test_only_the_very_next_battle_can_be_thrown():
    """`event.throw-match`"""
    assert purse(dilemma(THROW).until("battle").fight().until("battle").fight("lost")) == 10


def test_a_bet_sets_the_whole_pool_aside_and_pays_double_before_the_milestones_recovery():
    """`event.double-or-nothing`, `event.bet-detail`"""
    table = dilemma(BET).do("bet")
    assert (table.kind, table.attempt.tokens) == ("battle", 0)
    table.fight(blue_1=KO).until("battle").fight().until("battle")
    assert table.attempt.tokens == 1
    assert (table.fight(red_1=KO).kind, table.attempt.tokens) == ("recovery", 21)
    win_three(table.until("milestone").do("go on"))
    assert table.attempt.tokens == 21


@pytest.mark.parametrize(("choice", "left"), [("bet", 1), ("decline", 11)])
def test_a_bet_is_optional_and_a_loss_forfeits_it(choice, left):
    """`event.double-or-nothing`, `event.bet-detail`"""
    assert purse(dilemma(BET).do(choice).until("battle").fight("lost", blue_1=KO)) == left


def test_stopping_early_forfeits_a_bet():
    """`event.bet-detail`"""
    table = dilemma(BET, Table(options={"run.opt-out-when": "any-win"})).do("bet")
    assert purse(table.fight(blue_1=KO).until("milestone").do("stop")) == 1


def with_offer():
    """A Gobold at home, hurt and locked in training, is wanted by an enemy of Troopers."""
    table = at_milestone()
    gobold = Hero("gobold", "gobold", "Player", [table.team.spoil("weapon", "dagger")], vigor=1)
    gobold.hurt, gobold.hands[0].broken = Injuries(bleed=1), True
    gobold.jobs = [Job("train", 3, "thief", 2)]
    table.team.heroes.append(gobold)
    table.attempt.enemy.stacks = {"trooper": 1}
    return draw(table, DILEMMA, OFFER), gobold


def names(setup):
    return [it["name"] for it in setup["blue"] if "name" in it]


def test_a_locked_hero_may_join_the_enemy_healthy_and_trained_until_the_next_changeup():
    """`event.better-offer`, `event.offer-detail`"""
    table, gobold = with_offer()
    assert table.choices == ["decline", "send gobold"]
    setups = win_three(table.do("send gobold"))
    assert [names(it) for it in setups] == [["gobold"]] * 3
    _, _, unit = setups[0]["blue"]
    assert (unit["masteries"], unit["gear"], unit["conditions"]) == (["thief(A)"], ["dagger"], [])
    assert "toughness" not in unit
    assert names(table.do("go on").until("battle").setup) == []
    assert (gobold.classes, gobold.hurt.bleed, gobold.hands[0].broken) == ({}, 1, True)
    assert names(with_offer()[0].do("decline").until("battle").setup) == []


def test_a_turncoat_earns_for_heroes_newly_defeated_yields_nothing_and_keeps_its_injuries():
    """`event.better-offer`, `event.offer-detail`"""
    table, gobold = with_offer()
    table.do("send gobold").until("battle").fight(red_1=DISABLED, blue_3={"injuries": ["bleed 2"]})
    assert table.until("battle").setup["blue"][2]["conditions"] == ["bleed 2"]
    assert table.attempt.tokens == 11
    assert names(table.fight(blue_3=KO).until("battle").setup) == []
    assert purse(table.fight("lost")) == 11
    assert (gobold.hurt.ko, gobold.hurt.bleed) == (True, 3)


@pytest.mark.parametrize(
    ("dice", "conditions", "granted"),
    [
        ([1], ["bleed 1"], []),
        ([2], ["bleed 4", "advantage 2"], []),
        ([3], ["bleed 4", "poise 2"], []),
        ([4], ["bleed 4", "fury 2"], []),
        ([5], ["bleed 4"], []),
        ([8, 9, 10, 6], ["bleed 4", "rage 2"], []),
        ([7], ["bleed 4"], ["cat-eyed"]),
    ],
)
def test_a_hero_starts_one_battle_under_a_random_potion_and_its_toxin(dice, conditions, granted):
    """`event.potion`, `event.potion-detail`"""
    table = dilemma(POTION)
    table.team.hero("dverg").hurt.bleed = 4
    human, dverg = table.do("drink dverg", dice=dice).until("battle").setup["red"]
    assert (dverg["conditions"], dverg["granted"]) == ([*conditions, "toxin 1"], granted)
    assert human["conditions"] == []
    dverg = table.fight().until("battle").setup["red"][1]
    assert (dverg["conditions"], dverg["granted"]) == (conditions[:1], [])


def test_each_player_is_offered_one_potion_which_waits_for_its_heros_next_battle():
    """`event.potion`, `event.potion-detail`"""
    assert dilemma(POTION).do("drink human").kind == "card"
    table = dilemma(POTION, coop("Ann", "Bo"))
    table.team.hero("dverg").hurt.ko = True
    assert (table.campaign.decision.player, table.choices) == ("Ann", ["decline", "drink human"])
    assert table.do("decline").campaign.decision.player == "Bo"
    table.do("drink dverg", dice=[4]).until("battle").fight().do("pay dverg ko").until("battle")
    assert [it["conditions"] for it in table.setup["red"]] == [[], ["fury 2", "toxin 1"]]


def test_every_player_fights_every_other_with_no_lasting_injury_and_the_run_ends():
    """`event.only-one`, `event.only-one-detail`"""
    table = at_milestone(coop("Ann", "Bo", "Cy"), tokens=9)
    table.team.hero("human").hurt.bleed = 2
    draw(table, DILEMMA, ONLY_ONE)
    assert table.setup["red"][0]["conditions"] == ["bleed 2"]
    for pair in (["human", "dverg"], ["human", "dverg-2"], ["dverg", "dverg-2"]):
        assert [it["name"] for side in ("red", "blue") for it in table.setup[side]] == pair
        table.fight(blue_1=KO)
    assert (table.kind, table.team.tokens) == ("lottery", 12)
    assert [it.hurt for it in table.team.heroes] == [Injuries(bleed=2), Injuries(), Injuries()]


@pytest.mark.parametrize(
    ("result", "units", "dice", "victor"),
    [
        ("won", {}, [], "Ann"),
        ("lost", {"blue_1": DISABLED}, [], "Bo"),
        ("drawn", {"red_1": DISABLED}, [], "Bo"),
        ("drawn", {"blue_1": DISABLED}, [], "Ann"),
        ("drawn", {}, [7, 7, 3, 20], "Bo"),
    ],
)
def test_the_one_is_ranked_by_wins_then_units_defeated_then_a_d20(result, units, dice, victor):
    """`event.only-one-detail`"""
    table = dilemma(ONLY_ONE, coop("Ann", "Bo")).fight(result, dice, **units)
    assert (table.attempt.victor, table.team.tokens) == (victor, 15)


def test_a_hero_who_drops_out_is_cured_of_all_but_stat_loss_and_keeps_its_claims():
    """`event.drop-out`, `event.drop-detail`"""
    table = dilemma(DROP_OUT)
    human, dverg = table.team.heroes
    human.armor = table.team.spoil("armor", "armor-3")
    human.hurt, human.vigor = Injuries(ko=True, bleed=3, arms=1, legs=1), 1
    human.armor.lost_armor, human.hands[0].broken, dverg.hurt.bleed = 2, True, 1
    table.team.claims = [Claim("human", "merc", 1)]
    table.do("leave human", "stay dverg").until("battle")
    assert (human.hurt, human.vigor, dverg.hurt.bleed) == (Injuries(), 1, 1)
    assert [str(it) for it in human.gear] == ["axe", "armor-3"]
    assert ([it["name"] for it in table.setup["red"]], len(table.attempt.enemy.foes)) == (
        ["dverg"],
        2,
    )
    assert purse(table.fight("lost")) == 10
    assert table.team.claims == [Claim("human", "merc", 1)]


def test_a_run_that_all_leave_ends_with_every_token():
    """`event.drop-detail`"""
    table = dilemma(DROP_OUT).do("leave human", "leave dverg")
    assert (table.kind, table.team.tokens) == ("lottery", 10)


def lose_a_run_with_seven_tokens(table):
    table.until("downtime").start().attempt.tokens = 7
    return purse(table.fight("lost"))


def test_the_mvp_has_an_extra_share_of_the_next_run_only():
    """`event.mvp`, `event.mvp-detail`"""
    table = dilemma(MVP).do("vote dverg").until("battle").fight("lost")
    assert purse(table) == 10
    assert [lose_a_run_with_seven_tokens(table) for _ in range(2)] == [10, 7]


def test_an_mvp_who_misses_the_next_run_has_nothing():
    """`event.mvp-detail`"""
    table = dilemma(MVP).do("vote dverg").until("battle").fight("lost").until("downtime")
    table.team.hero("dverg").jobs = [Job("away", 1)]
    assert [lose_a_run_with_seven_tokens(table) for _ in range(2)] == [7, 7]


def test_the_most_votes_elect_the_mvp_and_a_d20_breaks_a_tie():
    """`event.mvp-detail`"""
    table = dilemma(MVP, coop("Ann", "Bo", "Cy"))
    assert table.do("vote human", "vote dverg", "vote dverg").team.mvp == "dverg"
    for dice, elected in (([20, 3], "human"), ([3, 20], "dverg")):
        table = dilemma(MVP, coop("Ann", "Bo"))
        assert table.do("vote human", "vote dverg", dice=dice).team.mvp == elected
