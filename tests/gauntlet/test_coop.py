"""Several players, with one team between them or a team each."""

import pytest

import lanista.campaign
from gauntlet.support import KO, Table
from lanista.campaign.state import Hero, Job
from lanista.errors import LanistaError

NAMES = ["Ann", "Bo", "Cy", "Di", "Ed", "Flo", "Gil"]


def central(count, **arguments):
    """Ann's Human, then a Dverg for each other player."""
    table = Table("weapon human axe", players=NAMES[:count], **arguments)
    while table.kind != "downtime":
        table.do("species dverg" if table.kind == "species" else table.choices[0])
    return table


@pytest.fixture
def pair(tmp_path):
    """Ann's team and Bo's, each with a save."""
    tables = [Table(path=tmp_path / f"{it}.json", name=it, players=[it]) for it in NAMES[:2]]
    yield tables
    for table in tables:
        table.campaign.close()


def join(host, guest):
    guest.do().campaign.save()
    guest.campaign.close()
    host.do().campaign.join(guest.campaign.path)
    return host


def back_home(host, guest):
    host.campaign.save()
    return lanista.campaign.look(guest.campaign.path)


def qualify(table, tier=1):
    table.team.qualified.append(tier)
    table.team.vault_slots, table.team.vault = 1, [table.team.spoil("weapon", "dagger", tier)]


def rout(table):
    return table.fight(**{f"blue_{at + 1}": KO for at in range(len(table.setup["blue"]))})


def asked(table):
    return table.kind, table.campaign.decision.player


def test_a_campaign_has_one_to_six_players(tmp_path):
    """`coop.players`"""
    for count in (0, 7):
        with pytest.raises(LanistaError, match="1 to 6 players"):
            lanista.campaign.new(players=NAMES[:count])
    guest = Table(path=tmp_path / "guest.json", players=["Gil"])
    guest.campaign.close()
    with central(6, path=tmp_path / "host.json").campaign as host:
        assert host.record()["players"] == NAMES[:6]
        with pytest.raises(LanistaError, match="at most 6 players"):
            host.join(tmp_path / "guest.json")


def test_each_player_of_one_team_has_a_hero_and_meets_an_enemy_of_its_own():
    """`coop.central`, `coop.oversize`, `coop.party`"""
    table = central(4)
    assert [it["player"] for it in table.campaign.record()["heroes"]] == NAMES[:4]
    table.do("run 1")
    while table.kind == "party":
        assert "done" not in table.choices
        table.do(table.choices[0])
    table.until("battle")
    assert (len(table.setup["red"]), len(table.setup["blue"])) == (4, 4)


def test_no_attempt_leaves_a_player_out_but_it_may_bring_another_hero():
    """`coop.party`, `coop.pay-later`"""
    table = central(2)
    table.team.hero("dverg").jobs = [Job("away", 2)]
    assert "run 1" not in table.do().choices
    table.team.heroes.append(Hero("dverg-2", "dverg", "Bo"))
    assert [it["name"] for it in table.start().setup["red"]] == ["human", "dverg-2"]


def test_an_oversize_party_meets_a_cup_teams_list_again_from_the_top():
    """`coop.party`, `coop.oversize`"""
    table = central(5)
    qualify(table)
    dverg, human = "dverg-tainted-blood", "human-refugee"
    table.start("cup lyre")
    assert [it["card"] for it in table.setup["blue"]] == [dverg, human, dverg, human, dverg]
    assert len(rout(table).setup["red"]) == 5


def test_one_team_has_two_species_and_one_more_for_each_cup_with_human_among_them():
    """`coop.central-species`, `coop.central-limit`"""
    table = Table("weapon human axe", "species saur", "weapon saur axe", players=NAMES[:3])
    assert table.choices == ["species human", "species saur"]
    table.do("species saur", "weapon saur-2 axe")

    def retraining(name):
        choices = table.do(f"jobs {name}").choices
        table.until("downtime")
        return {it.split()[-1] for it in choices if it.startswith(f"reset {name} as")}

    assert (retraining("human"), retraining("saur")) == (set(), {"human"})
    table.team.cups = ["lyre"]
    assert retraining("saur") == {"human", "gobold", "dverg", "necrotic", "unicorn"}
    assert retraining("human") == set()
    table.team.hero("saur").classes = {"medic": 1}
    table.do("jobs saur", "reset saur as unicorn", "done")
    assert table.campaign.record()["heroes"][1]["locked"] == 1
    hero = table.do("wait").campaign.record()["heroes"][1]
    assert (hero["card"], hero["classes"], hero["locked"]) == ("unicorn-heretic", {}, 0)


def test_a_spoil_or_a_token_held_back_from_the_lottery_buys_off_one_cycle_of_one_hero():
    """`coop.pay-now`, `coop.lock-price`"""
    table = central(2).start().fight("lost", blue_1=KO, blue_2=KO).do("finish")
    team = table.team
    team.loose = [team.spoil("weapon", "dagger", 1)]
    for hero in team.heroes:
        hero.jobs = [Job("train", 3, "medic", 2)]

    def state():
        return [it["locked"] for it in table.campaign.record()["heroes"]], team.tokens

    table.do("jobs dverg", "buy-off dverg token")
    assert state() == ([3, 2], 1)
    table.do("buy-off dverg spoil")
    assert (state(), team.loose) == (([3, 1], 1), [])
    assert "buy-off dverg spoil" not in table.choices
    table.do("buy-off dverg token")
    assert (state(), team.hero("dverg").classes) == (([3, 0], 0), {"medic": 2})


def test_a_lone_player_cannot_buy_off_a_lock():
    """`coop.lock-price`"""
    table = Table()
    table.team.loose = [table.team.spoil("weapon", "dagger", 1)]
    table.team.hero("human").jobs = [Job("away", 1)]
    assert not any(it.startswith("buy-off") for it in table.do("jobs human").choices)


def test_a_debt_comes_out_of_that_players_next_shares_before_the_lottery():
    """`coop.pay-later`, `coop.lock-price`"""
    table = central(2)
    table.team.hero("dverg").jobs = [Job("away", 2)]
    table.do("jobs dverg", "buy-off dverg later", "buy-off dverg later").until("downtime")
    assert table.campaign.record()["debts"] == {"Bo": 2}
    table.start().fight("lost", blue_1=KO, blue_2=KO)
    assert (table.kind, table.team.tokens, table.team.debts) == ("lottery", 1, {"Bo": 1})


def test_a_guest_plays_the_hosts_tier_and_takes_home_time_loot_and_the_qualification(pair):
    """`coop.distributed`, `coop.guest`, `coop.progress`"""
    ann, bo = pair
    ann.team.cups = ["lyre"]
    join(ann, bo).do("run 2", "add human", "add dverg@2", "done").until("battle")
    assert [it["name"] for it in ann.setup["red"]] == ["human", "dverg"]
    ann.fight().until("battle").fight().until("battle")
    ann.fight(blue_1=KO, blue_2=KO, red_2={"injuries": ["bleed 2"]}).until("milestone")
    ann.attempt.tokens = 4
    ann.do("stop", "done")
    assert asked(ann) == ("lottery", "Ann")
    assert asked(ann.do("finish")) == ("lottery", "Bo")
    assert ann.choices == ["finish", "roll 1", "roll 2"]
    ann.do("roll 2", dice=[9, 1]).until("downtime")
    own, guest = ann.campaign.record(), back_home(ann, bo).record()
    assert [(it["time"], it["qualified"]) for it in (own, guest)] == [(1, [2])] * 2
    assert (own["loose"], guest["loose"], guest["tier"]) == ([], ["armor-4/2"], 1)
    assert [it["bleed"] for sheet in (own, guest) for it in sheet["heroes"]] == [0, 0, 0, 2]


def test_the_first_player_with_the_tier_open_hosts_and_each_owner_places_its_hero(pair):
    """`coop.who-decides`, `coop.guest`"""
    ann, bo = pair
    bo.team.cups = ["lyre"]
    bo.team.settings["option.enemy-count"] = 2
    assert asked(join(ann, bo).do("run 2")) == ("party", "Bo")
    assert asked(ann.do("add human", "add human@2", "done")) == ("cell", "Ann")
    assert asked(ann.do("place human front-left")) == ("cell", "Bo")
    assert asked(ann.until("battle")) == ("battle", "Bo")
    assert len(ann.setup["blue"]) == 5
    ann.fight().until("battle").fight().until("battle").fight()
    ann.do("draw event", dice=[9, 9]).until("battle").fight("lost").until("downtime")
    assert (ann.team.has_karma, back_home(ann, bo).record()["leftovers"]) == (
        False,
        {"karma": True},
    )


def test_every_team_that_seeks_a_cup_pays_an_ante_and_has_its_rewards(pair):
    """`coop.progress`, `coop.guest`, `coop.assist-detail`"""
    ann, bo = pair
    qualify(ann)
    join(ann, bo)
    assert "cup lyre" not in ann.choices
    guest = ann.play.state.teams[1]
    guest.vault_slots, guest.vault = 1, [guest.spoil("weapon", "sword", 1)]
    ann.start("cup lyre")
    assert ann.team.vault == guest.vault == []
    assert asked(rout(rout(rout(ann)))) == ("species", "Ann")
    assert asked(ann.do("species saur", "weapon saur axe")) == ("species", "Bo")
    assert ann.do("species gobold", "weapon gobold axe").kind == "downtime"
    sheets = ann.campaign.record(), back_home(ann, bo).record()
    assert [(it["cups"], it["loose"], it["time"], len(it["heroes"])) for it in sheets] == [
        (["lyre"], ["dagger/1"], 1, 3),
        (["lyre"], ["sword/1"], 1, 3),
    ]


def test_a_veteran_stakes_nothing_and_earns_a_token_for_each_enemy_of_a_cup_that_is_won(pair):
    """`coop.assist`, `coop.assist-detail`, `coop.progress`"""
    ann, bo = pair
    qualify(ann)
    bo.team.cups = ["lyre"]
    rout(rout(rout(join(ann, bo).start("cup lyre")))).until("lottery")
    assert (asked(ann), [it.tokens for it in ann.play.state.teams]) == (("lottery", "Bo"), [0, 6])
    assert [(it.text, it.note) for it in ann.campaign.choices()[1:]] == [
        ("roll 1", "1 token"),
        ("roll 2", "4 tokens"),
    ]
    guest = back_home(ann.do("finish"), bo).record()
    assert (guest["cups"], len(guest["heroes"]), ann.team.cups) == (["lyre"], 2, ["lyre"])


def test_a_veteran_is_paid_in_a_lost_cup_for_those_who_are_down_as_each_match_ends(pair):
    """`coop.assist-detail`"""
    ann, bo = pair
    qualify(ann)
    bo.team.cups = ["lyre"]
    join(ann, bo).start("cup lyre").fight(blue_1=KO).fight().fight("lost", red_1=KO, red_2=KO)
    ann.fight("lost", red_1=KO, red_2=KO, blue_2=KO)
    assert (asked(ann), [it.tokens for it in ann.play.state.teams]) == (("lottery", "Bo"), [0, 2])


def test_veterans_earn_nothing_if_no_team_is_there_for_the_reward(pair):
    """`coop.assist-detail`"""
    ann, bo = pair
    qualify(ann)
    ann.team.cups, bo.team.cups = ["lyre"], ["lyre"]
    assert rout(rout(rout(join(ann, bo).start("cup lyre")))).kind == "downtime"
    assert (ann.team.tokens, back_home(ann, bo).record()["tokens"]) == (0, 0)


def test_a_team_that_joined_and_only_waited_cannot_buy_off_locks(pair):
    """`coop.lock-price`"""
    host, guest = pair
    guest.team.heroes[0].jobs.append(Job("away", 3))
    join(host, guest).do("wait").until("downtime")
    alone = back_home(host, guest)
    alone.play("jobs human")
    assert not [it for it in alone.choices() if it.words[0] == "buy-off"]


def test_heroic_vigor_needs_the_consent_of_the_heros_owner():
    """`coop.who-decides`"""
    table = central(2).start()
    for _ in range(2):
        table.fight().until("battle")
    table.fight(red_2=KO).until("recovery").do("vigor dverg")
    assert (table.kind, table.campaign.decision.player) == ("agree", "Bo")
    assert table.do("refuse").team.heroes[1].hurt.ko
    assert not table.do("vigor dverg", "agree").team.heroes[1].hurt.ko
