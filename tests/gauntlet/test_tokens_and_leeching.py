"""Gauntlet Tokens, and the mastery cards that heroes claim from the enemy."""

import pytest

from gauntlet.support import DISABLED, KO, Table
from lanista.campaign.state import Claim

SUMMONER = [5, 7]


def against(tokens=0, **stacks):
    table = Table().start()
    table.attempt.tokens, table.attempt.enemy.stacks = tokens, stacks
    return table


def with_claim(name, cards):
    table = against(**{name: cards}).fight("lost", blue_1=KO)
    return table.do(f"claim {name} human").until("downtime")


def training(table, hero):
    """What a hero could begin, as `merc N`."""
    table.do(f"jobs {hero}")
    offered = [it.split(" ", 2)[2] for it in table.choices if it.startswith("train")]
    table.until("downtime")
    return offered


@pytest.fixture
def together(tmp_path):
    """Ann's Human and Dverg and Bo's Human, at the first battle of a run."""
    Table(path=tmp_path / "bo.json", players=["Bo"]).campaign.close()
    table = Table(path=tmp_path / "ann.json", players=["Ann"])
    with table.campaign:
        table.team.cups = ["lyre"]
        table.campaign.join(tmp_path / "bo.json")
        yield table.do("run 2", "add human", "add dverg", "add human@2").until("battle")


def purses(table):
    return [it.tokens for it in table.play.state.teams]


@pytest.mark.parametrize("result", ["won", "lost"])
@pytest.mark.parametrize(
    ("first", "second", "tokens"),
    [(KO, DISABLED, 2), (KO | DISABLED, {"injuries": ["arm loss 1", "leg loss 1", "bleed 5"]}, 1)],
)
def test_each_defeated_enemy_pays_one_token_whoever_wins(result, first, second, tokens):
    """`token.earn`, `token.count`"""
    table = against().fight(result, blue_1=first, blue_2=second)
    assert table.attempt.tokens + table.team.tokens == tokens


def test_a_summon_pays_nothing_and_allows_no_claim():
    """`token.count`, `leech.claim`"""
    table = against(1).fight(dice=SUMMONER).until("battle").fight("lost", blue_3=KO)
    assert (table.kind, table.team.tokens) == ("lottery", 1)


@pytest.mark.parametrize(("before", "after"), [(7, 4), (8, 4), (1, 1)])
def test_the_half_that_is_lost_is_rounded_down(before, after):
    """`token.halving`"""
    assert against(before).fight("lost", red_1=KO, red_2=KO).attempt.tokens == after


def test_one_teams_tokens_stay_one_pool_and_need_no_roll_off():
    """`token.pool`"""
    table = against(5)
    rolls = table.play.state.rolls
    assert (table.fight("lost").team.tokens, table.play.state.rolls) == (5, rolls)


@pytest.mark.parametrize(
    ("tokens", "dice", "shares"),
    [
        (6, [], [4, 2]),
        (7, [3, 9, 15], [4, 3]),
        (7, [15, 2, 15, 12, 4], [5, 2]),
        (7, [15, 2, 15, 4, 12], [4, 3]),
        (8, [20, 1, 10], [5, 3]),
    ],
)
def test_teams_split_by_hero_and_roll_off_for_the_rest(together, tokens, dice, shares):
    """`token.split`, `token.pool`"""
    together.attempt.tokens = tokens
    assert purses(together.fight("lost", dice=dice)) == shares


def test_a_token_or_a_spoil_changes_teams_only_if_both_agree(together):
    """`token.trade`"""
    together.attempt.tokens = 3
    together.fight("lost").do("give token from 1 to 2", "agree")
    assert together.campaign.decision.player == "Bo"
    assert purses(together.do("refuse")) == [2, 1]
    assert purses(together.do("give token from 1 to 2", "refuse")) == [2, 1]
    assert purses(together.do("give token from 1 to 2", "agree", "agree")) == [1, 2]
    together.do("done", "roll 1", dice=[9, 7]).until("trade")
    together.do("give armor-4/1 from 1 to 2", "agree", "agree")
    assert [list(map(str, it.loose)) for it in together.play.state.teams] == [[], ["armor-4/1"]]


def test_a_claim_cannot_be_traded(together):
    """`leech.personal`"""
    together.attempt.tokens, together.attempt.enemy.stacks = 3, {"merc": 1}
    together.fight("lost", blue_1=KO).do("claim merc human@2")
    assert together.choices == ["done", "give token from 1 to 2", "give token from 2 to 1"]
    assert [len(it.claims) for it in together.play.state.teams] == [0, 1]


def test_tokens_that_are_not_spent_in_the_lottery_vanish():
    """`token.expire`"""
    table = against(5).fight("lost").do("finish")
    assert table.team.tokens == 0
    assert table.start().attempt.tokens == 0


def test_one_hero_claims_one_whole_stack_for_one_token():
    """`leech.claim`, `leech.cost`, `leech.clears`, `leech.once`, `leech.ko-eligible`"""
    table = against(merc=2, medic=1).fight(blue_1=KO, blue_2=KO, red_1=KO).do("done")
    claims = [f"claim {name} {hero}" for name in ("merc", "medic") for hero in ("human", "dverg")]
    assert table.choices == ["pass", *claims]
    table.do("claim merc human")
    assert (table.kind, table.attempt.tokens) == ("card", 1)
    assert table.team.claims == [Claim("human", "merc", 2)]
    assert table.attempt.enemy.stacks == {"medic": 1}


def test_there_is_no_claim_with_no_enemy_defeated_or_no_token_left():
    """`leech.claim`, `leech.once`"""
    assert against(3, merc=1).fight().kind == "card"
    table = against(merc=1).fight(blue_1=KO, red_1=KO).do("pay human ko")
    assert (table.kind, table.team.claims) == ("battle", [])


def test_a_claim_outlasts_a_wipe_and_does_nothing_until_it_is_trained():
    """`leech.once`, `leech.needs-training`"""
    table = against(medic=1).fight(blue_1=KO).do("claim medic human").until("battle")
    assert table.setup["red"][0]["masteries"] == []
    table.fight("lost", red_1=DISABLED, red_2=DISABLED).until("downtime")
    assert table.team.hero("human").classes == {}
    table.do("jobs human", "train human medic N").until("downtime").do("wait")
    assert table.team.hero("human").classes == {"medic": 1}


def test_only_the_hero_who_claimed_can_train():
    """`leech.personal`"""
    table = with_claim("medic", 2)
    assert (training(table, "human"), training(table, "dverg")) == (["medic N", "medic A"], [])


def test_a_hero_at_the_cap_may_claim_but_the_cards_only_buy_library_slots():
    """`leech.at-cap`, `leech.as-discovery`"""
    table = against(merc=3)
    table.team.hero("human").classes = {"thief": 2}
    table.fight("lost", blue_1=KO).do("claim merc human").until("downtime")
    assert training(table, "human") == []
    assert table.do("storage").choices == ["done", "buy library"]
    assert table.do("buy library", "buy library").team.library_slots == 2
    assert table.kind == "downtime"


def test_a_claim_reaches_the_level_of_its_own_cards_and_no_further():
    """`leech.level`"""
    table = with_claim("medic", 2)
    table.team.cups, table.team.hero("human").classes = ["lyre"], {"medic": 1}
    table.team.claims.append(Claim("human", "medic", 1))
    assert [it for it in training(table, "human") if "medic" in it] == ["medic A"]


def test_cards_that_training_leaves_over_pay_for_the_library_and_not_for_an_ante():
    """`leech.level`"""
    table = with_claim("medic", 3)
    table.team.qualified = [1]
    assert "cup lyre" not in table.do().choices
    table.do("jobs human", "train human medic A").until("downtime").do("storage", "buy library")
    assert (table.team.library_slots, sum(it.cards for it in table.team.claims)) == (1, 0)


@pytest.mark.parametrize("how", ["wait", "run 1"])
def test_unused_cards_are_lost_with_the_downtime(how):
    """`leech.expire`"""
    table = with_claim("medic", 2)
    table.team.library_slots = 2
    assert table.do("storage").kind == "downtime"
    assert (table.do(how, "go on") if how == "wait" else table.start(how)).team.claims == []
