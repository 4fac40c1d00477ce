"""Places where two or three of the campaign's rules meet."""

import shutil

import pytest

import lanista.campaign
from gauntlet.milestones import (
    ARENA,
    BATTLE,
    CUPS,
    DILEMMA,
    INTERFERENCE,
    LUCK,
    at_milestone,
    coop,
    draw,
    win_three,
)
from gauntlet.support import DISABLED, KO, Table
from lanista.campaign.state import Claim, Hero, Job
from lanista.errors import LanistaError


def sheet(table, name):
    return next(it for it in table.campaign.record()["heroes"] if it["name"] == name)


def locked(table, *names):
    return [sheet(table, name)["locked"] for name in names]


def offered(table, start):
    return [it.removeprefix(start) for it in table.choices if it.startswith(start)]


def saved(tmp_path, name, *picks, **arguments):
    return Table(*picks, path=tmp_path / f"{name}.json", name=name, players=[name], **arguments)


def put_away(table):
    table.do().campaign.save()
    table.campaign.close()
    return table.campaign.path


def with_backup():
    """A Human, a Dverg and a second Dverg."""
    table = Table(options={"option.backup-hero": True})
    table.team.loose = [table.team.spoil("weapon", "dagger", 1) for _ in range(2)]
    return table.do("backup", "species dverg", "weapon dverg-2 axe")


def nursing(own_vigor=0):
    """Ann's Medic tends Bo's Dverg, who needs 1T for a KO and 3T for Vigor, less 1T: 3T."""
    table = coop("Ann", "Bo")
    human, dverg = table.team.heroes
    human.classes, human.vigor = {"medic": 1}, own_vigor
    dverg.hurt.ko, dverg.vigor, table.team.tokens = True, 3, 5
    table.do("jobs dverg", "recover dverg ko", "recover dverg stats", "done", "jobs human")
    return table.do(*["recover human stats"] * bool(own_vigor), "tend human medic dverg")


@pytest.mark.parametrize("name", ["Ann.json", "Ann.json.bak", "copy.json"])
def test_a_team_cannot_meet_itself_or_a_copy_of_itself(tmp_path, name):
    """`sidequest.pvp`"""
    table = saved(tmp_path, "Ann")
    shutil.copy(table.campaign.path, tmp_path / "copy.json")
    with table.campaign, pytest.raises(LanistaError, match="cannot meet itself"):
        table.campaign.meet(tmp_path / name)
    assert table.play.state.acquaintances == []


def test_a_team_meets_another_of_the_same_name(tmp_path):
    table = Table()
    table.campaign.meet(put_away(Table(path=tmp_path / "other.json", seed=2)))
    assert len(table.play.state.acquaintances) == 1


def test_a_duel_is_with_a_rival_at_full_health(tmp_path):
    """`sidequest.pvp`"""
    rival, table = saved(tmp_path, "Bo"), Table()
    human = rival.team.hero("human")
    human.hurt.bleed, human.vigor, human.hands[0].broken = 2, 1, True
    table.campaign.meet(put_away(rival))
    table.team.sidequests = [("pvp-duel", 1)]
    unit = table.start("sidequest pvp-duel 1").setup["blue"][0]
    assert (unit["gear"], unit["conditions"], unit.get("toughness")) == (["axe"], [], None)


def test_a_swap_cannot_turn_a_backup_into_one_more_species():
    """`option.backup-hero`, `sidequest.swap`"""
    table = with_backup()
    table.team.sidequests = [("character-swap", 1)]
    table.do("sidequest character-swap 1")
    # Without one Dverg the roster still has its 2 species. Without the Human it has 1.
    assert offered(table, "swap dverg-2 for fresh ") == ["dverg"]
    assert offered(table, "swap dverg for fresh ") == ["dverg"]
    assert "saur" in offered(table, "swap human for fresh ")


def test_picking_again_cannot_turn_a_backup_into_one_more_species():
    """`option.backup-hero`, `team.re-pick-scope`"""
    table = with_backup()
    table.team.may_repick = True
    table.do("re-pick")
    while table.kind != "downtime":
        table.do(table.choices[-1])
    assert len({hero.species for hero in table.team.heroes}) == 2


def test_three_players_can_pick_their_shared_species_again():
    """`team.re-pick-scope`, `coop.central-limit`"""
    table = coop("Ann", "Bo", "Cy")
    table.team.may_repick = True
    table.do("re-pick", "weapon human axe", "species saur", "weapon saur axe")
    # Human and Saur are the 2 species, so the second Dverg cannot stay.
    assert offered(table, "species ") == ["human", "saur"]


def test_picking_again_keeps_a_human_who_was_swapped_in():
    """`team.re-pick-scope`, `sidequest.swap`"""
    table = Table()
    table.team.sidequests, table.team.may_repick = [("character-swap", 1)], True
    table.do("sidequest character-swap 1", "swap human for fresh human", "weapon human axe")
    table.do("re-pick", "weapon human mace", "species saur", "weapon saur axe")
    assert [hero.species for hero in table.team.heroes] == ["human", "saur"]


@pytest.mark.parametrize("own_vigor", [0, 2, 3])
def test_a_carer_is_bought_off_one_cycle_at_a_time(own_vigor):
    """`coop.lock-price`, `lock.carer-detail`"""
    table = nursing(own_vigor)
    assert locked(table, "human", "dverg") == [3, 3]
    # 3T - 1T - 1T, for that hero only.
    table.do("buy-off human token", "buy-off human token")
    assert (locked(table, "human", "dverg"), table.team.tokens) == ([1, 3], 3)


def test_a_patient_who_is_bought_off_frees_its_carer_as_early():
    """`coop.lock-price`, `lock.carer`"""
    table = nursing().do("done", "jobs dverg", "buy-off dverg token")
    assert locked(table, "human", "dverg") == [2, 2]


def test_a_carers_own_training_waits_for_its_patient():
    """`lock.queue`, `lock.carer-detail`"""
    table = nursing()
    table.team.claims = [Claim("human", "medic", 2)]
    # 3T of care, then 2T from novice to advanced.
    table.do("train human medic A")
    assert sheet(table, "human")["jobs"] == ["care (3T)", "train medic A (2T)"]


def test_a_debt_comes_out_of_a_sidequests_tokens():
    """`coop.pay-later`, `sidequest.grudge-detail`"""
    table = coop("Ann", "Bo")
    table.team.sidequests, table.team.debts = [("tactical-battle", 1)], {"Bo": 3}
    table.start("sidequest tactical-battle 1").fight("lost", blue_1=KO, blue_2=KO)
    # 2 tokens, 1 each. Bo's goes to the debt: 3 - 1.
    assert (table.kind, table.team.tokens, table.team.debts) == ("lottery", 1, {"Bo": 2})


def test_drained_toughness_ends_with_a_battle_that_its_hero_sits_out():
    """`injury.rest-clears`, `run.ko-deploy`"""
    table = Table().start().fight(red_2=KO | {"drained": -2}, blue_1=KO)
    table.until("battle").fight().do("pay dverg ko").until("battle")
    assert table.setup["red"][1]["drained"] == 0


def test_a_cup_enemys_drained_toughness_ends_while_it_is_kod():
    """`injury.rest-clears`, `cup.match`"""
    table = Table()
    table.team.qualified, table.team.loose = [1], [table.team.spoil("weapon", "dagger", 1)]
    table.start("cup lyre").fight(blue_1=KO | {"drained": -2}).fight()
    assert table.attempt.enemy.foes[0].hurt.drained == 0


def test_staking_what_a_lost_arm_held_leaves_the_other_hand_its_weapon():
    """`cup.ante-detail`, `injury.carry`"""
    table = Table()
    human, table.team.qualified = table.team.hero("human"), [1]
    human.hands.insert(0, table.team.spoil("weapon", "dagger", 1))
    human.hurt.arms, human.hurt.dropped = 1, 0
    assert table.start("cup lyre").setup["red"][0]["gear"] == ["axe"]


def test_the_thief_takes_the_ougi_of_a_weapon_in_a_slot():
    """`event.stop-thief`, `loot.weapon-table`"""
    table = at_milestone()
    human, dverg = table.team.heroes
    human.items = [table.team.spoil("weapon", "axe", 5, "ougi")]
    dverg.hands = [table.team.spoil("weapon", "mace", 5, "ougi")]
    red = draw(table, LUCK, 4).until("battle").setup["red"]
    assert [unit["granted"] for unit in red] == [[], ["onslaught"]]


def test_a_hero_who_came_disabled_is_no_ones_tally_in_a_bout():
    """`event.only-one-detail`"""
    table = coop("Ann", "Bo")
    table.team.heroes.append(Hero("dverg-2", "dverg", "Bo"))
    at_milestone(table, tier=2).team.hero("dverg-2").hurt.legs = 2
    # A draw in which nobody falls: 0 wins and 0 units each, so the d20s decide.
    draw(table, DILEMMA, 7).fight("drawn", dice=[1, 20])
    assert table.attempt.victor == "Bo"


def test_each_team_of_a_run_has_its_own_mvp(tmp_path):
    """`event.mvp-detail`, `token.pool`"""
    host, guest = saved(tmp_path, "Ann"), saved(tmp_path, "Bo")
    host.team.mvp = guest.team.mvp = "human"
    with host.campaign:
        host.campaign.join(put_away(guest))
        host.do("run 1", "add human", "add human@2").until("battle").attempt.tokens = 6
        host.fight("lost").until("trade")
        # 6 / 2 each, and as much again.
        assert [team.tokens for team in host.play.state.teams] == [6, 6]


def test_a_guests_hero_keeps_the_slots_that_its_own_team_gives_it(tmp_path):
    """`equip.printed-class`, `coop.who-decides`"""
    host = saved(tmp_path, "Ann", options={"equip.printed-class": "printed"})
    guest = saved(tmp_path, "Bo", "weapon human axe", "species necrotic", "weapon necrotic axe")
    # Light by weight, with 5 slots. By its card it would be Heavy, with 2.
    guest.team.hero("necrotic").items = [guest.team.spoil("item", "fury-potion") for _ in range(3)]
    with host.campaign:
        host.campaign.join(put_away(guest))
        host.do("run 1", "add human", "add necrotic@2").until("battle")
        assert host.setup["red"][1]["class"] == "light"
        host.fight()


def test_waiting_warns_of_nothing_that_a_guest_keeps(tmp_path):
    """`downtime.loose`"""
    host, guest = saved(tmp_path, "Ann"), saved(tmp_path, "Bo")
    guest.team.loose = [guest.team.spoil("weapon", "dagger", 1)]
    with host.campaign:
        host.campaign.join(put_away(guest))
        assert (host.do("wait").kind, host.team.time) == ("downtime", 1)
    assert lanista.campaign.look(guest.campaign.path).record()["loose"] == ["dagger/1"]


def test_a_turncoat_comes_home_without_what_its_lost_arm_held():
    """`event.offer-detail`, `injury.carry`"""
    table = Table()
    hands = [table.team.spoil("weapon", card) for card in ("axe", "mace")]
    table.team.heroes.append(Hero("gobold", "gobold", "Player", hands, jobs=[Job("away", 9)]))
    draw(at_milestone(table), DILEMMA, 4).do("send gobold").until("battle")
    table.fight("lost", blue_3={"injuries": ["arm loss 1"], "dropped": ["axe"]}).until("downtime")
    hurt = table.team.hero("gobold").hurt
    assert (hurt.arms, hurt.dropped) == (1, 0)


def test_a_wipe_halves_only_the_tokens_that_came_after_a_bet():
    """`event.bet-detail`, `run.wipe`, `option.disabled-double`"""
    table = at_milestone(Table(options={"option.disabled-double": True}))
    draw(table, DILEMMA, 3).do("bet").until("battle")
    # The 10 are forfeit. 2 + 1 earned, less half rounded down: 2.
    table.fight("lost", red_1=KO, red_2=DISABLED, blue_1=DISABLED, blue_2=KO).until("lottery")
    assert table.team.tokens == 2


def test_a_bet_is_paid_at_a_milestone_that_is_also_the_cap():
    """`event.bet-detail`, `run.cap-length`"""
    table = at_milestone()
    table.team.settings["run.cap-length"] = 6
    draw(table, DILEMMA, 3).do("bet")
    for _ in range(3):
        table.until("battle").fight()
    assert table.until("lottery").team.tokens == 20


def test_a_thrown_match_counts_toward_the_mvps_share():
    """`event.throw-match`, `event.mvp-detail`"""
    table = Table()
    table.team.mvp = "dverg"
    draw(at_milestone(table), DILEMMA, 1).until("battle").fight("lost").until("lottery")
    # 10 + 3 wins = 13, and 13 // 2 = 6 more.
    assert table.team.tokens == 19


def test_a_debt_is_taken_from_the_victors_doubled_share():
    """`event.only-one-detail`, `coop.lock-price`"""
    table = at_milestone(coop("Ann", "Bo"))
    table.team.debts = {"Bo": 7}
    draw(table, DILEMMA, 7).fight("lost").until("lottery")
    # Ann has 5, and Bo 5 x 2 - 7.
    assert (table.team.tokens, table.team.debts["Bo"]) == (8, 0)


def test_ringers_add_their_card_to_a_slow_ramp():
    """`event.luck-detail`, `option.slow-ramp`"""
    table = draw(at_milestone(Table(options={"option.slow-ramp": True})), LUCK, 2)
    held = []
    for _ in range(3):
        held.append(sum(table.until("battle").attempt.enemy.stacks.values()))
        table.fight()
    # Battles 4, 5 and 6 bring 0 + 1, 1 + 1 and 0 + 1.
    assert held == [1, 3, 4]


def test_stacked_and_both_options_add_up():
    """`event.stacked`, `option.milestone-enemy`, `option.enemy-count`"""
    table = Table(options={"option.milestone-enemy": True, "option.enemy-count": -1})
    draw(at_milestone(table), LUCK, 5).until("battle")
    # 2 - 1 + 1 + 1
    assert len(table.attempt.enemy.foes) == 3


def test_an_oversize_party_that_loses_a_hero_meets_as_many():
    """`event.drop-detail`, `coop.oversize`"""
    table = draw(at_milestone(coop("Ann", "Bo", "Cy")), DILEMMA, 8)
    table.do("stay human", "leave dverg", "stay dverg-2").until("battle")
    assert (len(table.setup["red"]), len(table.attempt.enemy.foes)) == (2, 3)


def test_the_chants_pass_over_a_kod_hero():
    """`event.chants-detail`, `run.ko-deploy`"""
    table = at_milestone()
    table.team.hero("human").hurt.ko = True
    draw(table, INTERFERENCE, 1).until("chant").do("chant poise")
    assert [unit["conditions"] for unit in table.setup["red"]] == [["poise 3"]]


def test_a_lost_duel_by_the_last_fit_hero_ends_the_run_with_every_token():
    """`event.duelist-detail`, `run.ko-deploy`"""
    table = at_milestone()
    table.team.hero("dverg").hurt.legs = 2
    draw(table, BATTLE, 4).fight("lost", red_1=KO).until("lottery")
    assert table.team.tokens == 10


def test_a_lost_rematch_halves_what_it_has_just_earned_too():
    """`event.rematch-detail`, `token.halving`"""
    table = draw(at_milestone(tier=2), BATTLE, 7, dice=[1])
    # 10 + 1 = 11, less 5.
    assert table.fight("lost", blue_1=KO).until("lottery").team.tokens == 6


def test_with_karma_the_newest_zone_stands_to_the_end():
    """`event.karma-detail`"""
    table = Table()
    table.team.has_karma = True
    win_three(draw(at_milestone(table), ARENA, 9))
    win_three(draw(table, ARENA, 5))
    assert table.do("go on").until("battle").setup["zone"] == "whole"


def test_a_medic_raised_by_vigor_raises_the_next_hero_for_nothing():
    """`injury.carers`, `injury.vigor`"""
    table = Table()
    table.team.cups = CUPS[:1]
    table.team.heroes.append(Hero("saur", "saur", "Player", classes={"medic": 1}))
    table.start("run 2").attempt.wins = 2
    table.fight(red_2=KO, red_3=KO).do("vigor saur", "medic saur dverg ko")
    assert [(it.hurt.ko, it.vigor) for it in table.team.heroes[1:]] == [(False, 0), (False, 1)]


def test_a_reset_that_is_queued_frees_the_whole_cap_for_a_claim():
    """`train.reset`, `train.cap-points`, `lock.queue`"""
    table = Table()
    table.team.hero("human").classes = {"thief": 2}
    table.team.claims = [Claim("human", "merc", 3)]
    assert offered(table.do("jobs human"), "train human ") == []
    # The cap of 2 stops at advanced: 1T to reset, then 1T + 2T.
    assert offered(table.do("reset human"), "train human ") == ["merc N", "merc A"]
    assert locked(table.do("train human merc A"), "human") == [4]
