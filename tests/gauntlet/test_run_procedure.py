"""A run: who goes, how its battles are decided, what comes between them, and how it ends."""

import json

import pytest

from gauntlet.support import DISABLED, KO, Table
from lanista.campaign import battle
from lanista.campaign.heroes import new_hero
from lanista.campaign.state import Job

CUPS = ["lyre", "wand", "cuirass", "banner"]
TWO_AXES_IN_FRONT = [1, 1, 1, 1, 1]
TROOPER = [1, 3]


def full_roster(cups=4):
    table = Table()
    table.team.cups = CUPS[:cups]
    for species in ("gobold", "necrotic", "unicorn", "saur"):
        new_hero(table.team, species, "Player")
    return table.do()


def attempts(table):
    return [it for it in table.do().choices if it.startswith("run")]


def cells(table):
    return {it.get("name", it["card"]): it["at"] for it in table.setup["red"]}


def take_up(table, **position):
    """Plays the battle by hand from the last phase of a turn, in which no light unit acts."""
    fought = table.play.state.battle
    fought.generator = battle.match_of(table.play).generator().hex()
    fought.position, table.play.match = {"phase": "heavy"} | position, None
    return table.do("by hand")


def told(table):
    return [it.text for it in table.campaign.news()]


@pytest.mark.parametrize("cups", range(5))
def test_a_run_is_at_any_tier_that_is_open(cups):
    """`run.tier-open`"""
    assert attempts(full_roster(cups)) == [f"run {tier}" for tier in range(1, cups + 2)]


@pytest.mark.parametrize(("tier", "most"), [(1, 2), (2, 3), (3, 4), (4, 5), (5, 6)])
def test_a_party_has_from_one_hero_to_the_size_of_its_tier(tier, most):
    """`run.party-size`"""
    table = full_roster().do(f"run {tier}")
    assert "done" not in table.choices
    assert "done" in table.do("add human").choices
    assert len(full_roster().start(f"run {tier}").setup["red"]) == most


def test_a_veteran_is_as_strong_at_a_lower_tier():
    """`run.lower-tier`"""
    table = full_roster()
    human = table.team.hero("human")
    human.classes = {"defender": 3, "medic": 3, "thief": 3}
    human.armor = table.team.spoil("armor", "armor-18", 5)
    first, _ = table.start("run 1").setup["red"]
    assert (first["armor"], first["masteries"]) == (18, ["defender(M)", "medic(M)", "thief(M)"])


def test_a_locked_hero_stays_behind_and_a_hurt_one_may_go_alone():
    """`run.who-may-go`"""
    table = Table()
    table.team.hero("dverg").jobs.append(Job("train", 1, "medic", 1))
    human = table.team.hero("human")
    human.hurt.bleed, human.hands[0].broken = 2, True
    (unit,) = table.start().setup["red"]
    assert (unit["name"], unit["gear"], unit["conditions"]) == (
        "human",
        ["axe broken"],
        ["bleed 2"],
    )


def test_every_battle_opens_in_the_formation_and_gear_that_the_run_began_with():
    """`run.formation`, `run.loadout-fixed`"""
    table = Table()
    table.team.vault_slots, table.team.vault = 1, [table.team.spoil("weapon", "sword", 1)]
    table.do("run 1", "add human", "add dverg", "place human back-right")
    assert "place dverg back-right" not in table.choices
    table.do("place dverg middle-left")
    offered = set()
    for _ in range(4):
        assert cells(table) == {"human": "back-right", "dverg": "middle-left"}
        assert [it["gear"] for it in table.setup["red"]] == [["axe"], ["mace"]]
        table.fight(blue_1=KO, red_1={"injuries": ["bleed 1"]})
        while table.kind != "battle":
            offered |= {it.split()[0] for it in table.choices}
            table.do("go on" if table.kind == "milestone" else table.choices[0])
    assert not offered & {"place", "loadout", "hold", "wear", "carry", "unequip", "attune", "jobs"}


def test_the_players_choose_who_goes_first_and_cannot_give_up():
    """`run.battle`, `run.no-concede`"""
    table = Table().start(dice=TWO_AXES_IN_FRONT)
    assert table.choices == ["auto", "by hand"]
    assert table.do("by hand").choices == ["go first", "go second", "auto"]
    assert table.do("go first").choices == ["activate red-1", "activate red-2", "auto"]


@pytest.mark.parametrize(("turn", "wins"), [(3, 1), (2, 0)])
def test_capture_weight_decides_a_battle_after_its_third_turn(turn, wins):
    """`run.battle`"""
    table = Table().start(dice=TWO_AXES_IN_FRONT)
    take_up(table, turn=turn, **{"blue-1": {"at": "a6"}})
    assert (table.attempt.wins, table.kind) == (wins, "battle" if wins else "command")


def test_the_side_with_less_capture_weight_loses():
    """`run.battle`, `run.loss`"""
    table = Table().start(dice=TWO_AXES_IN_FRONT)
    assert take_up(table, turn=3, **{"red-1": {"at": "a1"}}).kind == "downtime"


@pytest.mark.parametrize("turn", [3, 4, 19])
def test_a_level_count_is_fought_on_or_taken_as_a_loss(turn):
    """`run.draw`, `run.overtime`"""
    tables = [take_up(Table().start(dice=TWO_AXES_IN_FRONT), turn=turn) for _ in range(2)]
    assert sorted(tables[0].choices) == ["auto", "draw", "fight on"]
    assert tables[0].do("draw").kind == "downtime"
    assert json.loads(tables[1].do("fight on").play.match.position())["turn"] == turn + 1


def test_a_draw_after_turn_20_is_a_loss():
    """`run.overtime`"""
    assert take_up(Table().start(dice=TWO_AXES_IN_FRONT), turn=20).kind == "downtime"


def test_the_steps_after_a_third_win_come_in_order():
    """`run.between`, `run.sequence`"""
    table = Table().start()
    table.attempt.wins, table.attempt.enemy.stacks = 2, {"merc": 1}
    table.fight(blue_1=KO, blue_2=KO, red_1=KO)
    assert (table.kind, table.attempt.tokens) == ("recovery", 2)
    assert table.do("done").kind == "leech"
    assert table.do("pass").kind == "milestone"
    assert table.do("draw event", dice=[3, 2]).kind == "event"
    assert table.do("accept arena marsh", dice=TWO_AXES_IN_FRONT).kind == "changeup"
    assert table.do("keep", dice=TROOPER).kind == "card"
    assert table.do("accept trooper").kind == "enemy"
    assert table.do("fight").kind == "battle"


def test_a_wipe_is_paid_for_before_the_last_recovery():
    """`run.sequence`"""
    table = Table().start()
    table.attempt.tokens = 5
    table.fight("lost", red_1=KO, red_2=KO, blue_1=KO)
    assert (table.kind, table.attempt.tokens) == ("recovery", 3)


def test_the_players_may_stop_at_a_milestone_only_and_keep_every_token():
    """`run.opt-out`, `run.opt-out-when`"""
    table = Table().start()
    for _ in range(2):
        assert table.fight(blue_1=KO).until("battle", "milestone").kind == "battle"
    table.fight(blue_1=KO).until("milestone")
    assert table.choices == ["stop", "go on", "draw event"]
    assert (table.do("stop").kind, table.team.tokens) == ("lottery", 3)


def test_a_switch_lets_them_stop_after_any_win():
    """`run.opt-out-when`"""
    table = Table(options={"run.opt-out-when": "any-win"}).start().fight(blue_1=KO)
    assert sorted(table.choices) == ["go on", "stop"]
    assert (table.do("stop").kind, table.team.tokens) == ("lottery", 1)


@pytest.mark.parametrize(
    ("tier", "options", "cap"),
    [(1, {}, 6), (2, {}, 12), (5, {}, 30), (2, {"run.cap-length": 4}, 8)],
)
def test_a_run_ends_at_its_cap_with_every_token_and_no_event(tier, options, cap):
    """`run.cap`, `run.cap-length`"""
    table = Table(options=options)
    table.team.cups = CUPS[: tier - 1]
    table.start(f"run {tier}").attempt.wins = cap - 2
    table.fight(blue_1=KO).do(*["go on"] * (cap % 3 == 1)).until("battle")
    table.attempt.enemy.stacks = {}
    assert (table.fight(blue_1=KO).kind, table.team.tokens) == ("lottery", 2)


@pytest.mark.parametrize("result", ["lost", "drawn"])
def test_a_loss_ends_the_run_but_keeps_its_tokens_and_its_leech(result):
    """`run.loss`"""
    table = Table().start()
    table.attempt.tokens, table.attempt.enemy.stacks = 6, {"merc": 1}
    table.fight(result, blue_1=KO, red_1=KO).do("done", "claim merc dverg")
    assert (table.kind, table.team.tokens) == ("lottery", 6)


@pytest.mark.parametrize("second", [KO, DISABLED])
def test_a_wipe_costs_half_the_tokens_and_allows_no_leech(second):
    """`run.wipe`, `run.wipe-no-leech`"""
    table = Table().start()
    table.attempt.tokens, table.attempt.enemy.stacks = 7, {"merc": 1}
    table.fight("lost", red_1=KO, red_2=second, blue_1=KO).do("done")
    assert (table.kind, table.team.tokens) == ("lottery", 4)


def test_when_both_sides_fall_the_enemies_pay_and_then_it_is_a_wipe():
    """`run.double-wipe`"""
    table = Table().start()
    table.attempt.tokens, table.attempt.enemy.stacks = 4, {"merc": 1}
    table.fight("drawn", red_1=KO, red_2=KO, blue_1=KO, blue_2=KO).do("done")
    assert (table.kind, table.team.tokens) == ("lottery", 3)


def after_a_lost_duel():
    table = Table().start()
    table.attempt.wins = 2
    table.fight().do("draw event", dice=[1, 4]).until("battle")
    return table.fight("lost", dice=[*TWO_AXES_IN_FRONT, 8, 3]).until("battle")


def advantages(table):
    """Of the first attack of each side."""
    found = {}
    table.do("by hand", "go first", "activate red-1", "attack blue-1")
    while len(found) < 2:
        for words in (it.split() for it in told(table) if " strikes with " in it):
            level = int(words[-2]) if words[-1] == "advantage." else 0
            found.setdefault(words[0].partition("-")[0], level)
        table.do("defend" if "defend" in table.choices else table.choices[0])
    return found["red"], found["blue"]


def test_a_lost_battle_hinders_the_heroes_attacks_and_helps_the_enemys():
    """`run.exhaustion`"""
    red, blue = advantages(Table().start(dice=TWO_AXES_IN_FRONT))
    assert advantages(after_a_lost_duel()) == (red - 1, blue + 1)


def test_exhaustion_is_gone_by_the_next_run():
    """`run.exhaustion-clears`"""
    table = after_a_lost_duel()
    assert table.setup["exhaustion"] == 1
    assert table.fight("lost").until("downtime").start().setup["exhaustion"] == 0


def test_a_kod_hero_is_not_placed_and_a_disabled_one_is():
    """`run.ko-deploy`"""
    table = full_roster().start("run 2")
    before = cells(table)
    table.fight(red_1=KO, red_2=DISABLED).until("battle")
    assert cells(table) == {name: before[name] for name in ("dverg", "gobold")}


def test_a_party_needs_a_fit_hero_to_start():
    """`run.ko-deploy`"""
    table = Table()
    table.team.hero("human").hurt.legs = 2
    assert table.do("run 1", "add human").kind == "cell"
    assert [it.hero for it in table.attempt.party] == ["human", "dverg"]
    table = Table()
    for hero in table.team.heroes:
        hero.hurt.legs = 2
    assert attempts(table) == []


def test_a_run_with_no_fit_hero_left_ends_without_the_cost_of_a_wipe():
    """`run.ko-deploy`"""
    table = Table().start()
    table.attempt.wins, table.attempt.tokens = 2, 4
    table.fight(red_1=KO).do("done", "draw event", "accept dilemma drop-out", dice=[5, 8])
    table.do("stay human", "leave dverg")
    assert (table.kind, table.team.tokens) == ("lottery", 4)


@pytest.mark.parametrize(("level", "returns"), [(2, False), (3, True)])
def test_a_fallen_summon_returns_in_downtime_or_for_a_master_at_once(level, returns):
    """`run.rest`"""
    table = Table()
    human = table.team.hero("human")
    human.classes, human.summons = {"summoner": level}, 1
    assert len(set(cells(table.start()).values())) == 3
    table.attempt.wins = 2
    table.fight(red_3=KO).until("milestone").do("go on").until("battle")
    assert ("skeleton" in cells(table)) == returns
    assert "skeleton" in cells(table.fight("lost").until("downtime").start())
