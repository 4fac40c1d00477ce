"""Entering a cup, its matches and formats, its rewards, and the Final Champions."""

import pytest

from gauntlet.support import DISABLED, KO, Table
from lanista.campaign.state import Claim, Hero, Job

CUPS = ["lyre", "wand", "cuirass", "banner", "final"]
BLEEDING = {"injuries": ["bleed 2"]}


def ready(cup="lyre", **options):
    """A team that has just what it needs to enter the cup."""
    table, tier = Table(options=options), CUPS.index(cup) + 1
    team = table.team
    team.cups, team.qualified = CUPS[: tier - 1], [tier]
    for species in ["gobold", "saur", "unicorn", "necrotic"][: tier - 1]:
        team.heroes.append(Hero(species, species, "Player"))
    team.vault_slots, team.vault = 1, [team.spoil("weapon", "dagger", tier)]
    return table.do()


def entered(cup="lyre", **options):
    return ready(cup, **options).start(f"cup {cup}")


def fallen(table, side):
    return {f"{side}_{at + 1}": KO for at in range(len(table.setup[side]))}


def rout(table, **units):
    return table.fight(**fallen(table, "blue"), **units)


def wipe(table):
    return table.fight("lost", **fallen(table, "red"))


def win_cup(table):
    while table.kind == "battle":
        rout(table)
    return table


def attempts(table):
    return [it for it in table.do().choices if it.startswith(("run", "cup"))]


def opponents(table):
    return table.attempt.enemy.name


def test_each_attempt_is_followed_by_a_downtime_that_offers_the_next():
    """`campaign.loop`"""
    table = ready().start("run 1").fight("lost")
    assert (table.kind, table.campaign.time, table.play.state.attempt) == ("downtime", 1, None)
    table.start("cup lyre")
    assert table.choices == ["auto", "by hand"]
    wipe(wipe(table))
    assert (table.kind, table.campaign.time, attempts(table)) == ("downtime", 2, ["run 1"])


def test_tiers_and_cups_alternate_up_to_the_champions_whose_defeat_wins_the_campaign():
    """`campaign.ladder`, `campaign.win`, `cup.qualify`"""
    table = Table()
    team = table.team
    team.vault_slots = 1
    for tier, cup in enumerate(CUPS, 1):
        team.vault = [team.spoil("weapon", "dagger", 5)]
        assert attempts(table)[-1] == f"run {tier}"
        table.start(f"run {tier}")
        table.fight().until("battle").fight().until("battle").fight().do("stop")
        assert attempts(table)[-2:] == [f"run {tier}", f"cup {cup}"]
        assert not table.campaign.won
        win_cup(table.start(f"cup {cup}"))
        if cup == "final":
            assert "campaign.win" in [it.rule for it in table.campaign.news()]
        table.until("downtime")
    assert table.campaign.won


def test_three_wins_must_come_in_one_run_however_it_ends_and_then_stand_for_good():
    """`cup.qualify`, `cup.numbers`"""
    table = ready()
    table.team.qualified = []
    for _ in range(2):
        table.start().fight().until("battle").fight().until("battle").fight("lost")
        assert attempts(table) == ["run 1"]
    table.start().fight().until("battle").fight().until("battle").fight().do("go on")
    table.until("battle").fight("lost")
    assert attempts(table) == ["run 1", "cup lyre"]
    table.start().fight("lost")
    assert attempts(table) == ["run 1", "cup lyre"]


def test_wins_at_a_lower_tier_do_not_qualify_for_a_higher_cup():
    """`cup.qualify`"""
    table = ready("wand")
    table.team.qualified = []
    table.start("run 1").fight().until("battle").fight().until("battle").fight().do("stop")
    assert "cup wand" not in attempts(table)


@pytest.mark.parametrize(("cup", "size"), list(zip(CUPS, [2, 3, 4, 5, 6], strict=True)))
def test_a_cup_needs_its_full_number_of_heroes_unlocked_and_on_their_feet(cup, size):
    """`cup.full-team`, `cup.numbers`"""
    table = ready(cup)
    hero = table.team.hero("dverg")
    hero.jobs = [Job("away", 1)]
    assert f"cup {cup}" not in attempts(table)
    hero.jobs, hero.hurt.ko = [], True
    assert f"cup {cup}" not in attempts(table)
    hero.hurt.ko, hero.hurt.legs = False, 2
    table.team.heroes.append(Hero("human-2", "human", "Player"))
    table.do(f"cup {cup}")
    for _ in range(size):
        assert table.kind == "party"
        assert "done" not in table.choices
        table.do(table.choices[0])
    assert len(table.until("battle").setup["red"]) == size


def test_the_ante_is_any_owned_spoil_of_the_cups_tier_or_higher():
    """`cup.ante`, `cup.ante-detail`"""
    table = ready("wand")
    team = table.team
    team.vault = [team.spoil("weapon", "dagger", 1)]
    team.claims = [Claim("human", "merc", 3)]
    assert "cup wand" not in attempts(table)
    team.vault_slots, team.library_slots = 2, 1
    team.vault.append(team.spoil("weapon", "mace", 2))
    team.library = [team.spoil("spell", "mend", 3)]
    team.loose = [team.spoil("weapon", "sword", 2)]
    team.hero("human").hands = [team.spoil("weapon", "axe", 2)]
    table.do("cup wand").until("ante")
    assert set(table.choices) == {
        "stake loose sword/2",
        "stake vault mace/2",
        "stake library mend/3",
        "stake human axe/2",
    }
    assert table.do("stake human axe/2").setup["red"][0]["gear"] == []
    sheet = win_cup(table).until("downtime").campaign.record()
    assert (sheet["loose"], sheet["heroes"][0]["hands"]) == (["axe/2"], [])


def test_a_lost_cup_forfeits_the_ante_and_brings_nothing():
    """`cup.ante`"""
    sheet = wipe(wipe(entered())).campaign.record()
    assert (sheet["vault"], sheet["loose"], sheet["cups"], sheet["tier"]) == ([], [], [], 1)
    assert len(sheet["heroes"]) == 2


def test_a_cup_that_is_won_again_gives_back_the_ante_and_nothing_else():
    """`cup.ante-detail`"""
    table = ready()
    table.team.cups = ["lyre"]
    assert table.start("cup lyre").team.vault == []
    assert win_cup(table).kind == "downtime"
    sheet = table.campaign.record()
    assert (sheet["cups"], sheet["loose"], len(sheet["heroes"])) == (["lyre"], ["dagger/1"], 2)


def test_a_cups_teams_gain_no_mastery_and_yield_neither_tokens_nor_claims():
    """`cup.presets`, `cup.no-spoils`"""
    table = entered(**{"cup.order": "hard"})
    for _ in range(4):
        before = table.setup["blue"]
        assert table.fight().setup["blue"] == before
        assert {it for unit in before for it in unit["masteries"]} == {"bard(N)"}
        assert table.attempt.tokens == 0
        assert rout(table).kind in ("battle", "species")
    assert table.do("species saur", "weapon saur axe").kind == "downtime"
    assert (table.team.tokens, table.team.claims) == (0, [])


def test_a_match_goes_on_with_both_sides_wounds_until_one_is_all_defeated():
    """`cup.knockout`, `cup.match`"""
    table = entered()
    cells = [it["at"] for it in table.setup["red"]]
    table.fight(red_1=BLEEDING, blue_1={"injuries": ["bleed 1", "destroy armor 2"]})
    assert [(it["at"], it["conditions"]) for it in table.setup["red"]] == [
        (cells[0], ["bleed 2"]),
        (cells[1], []),
    ]
    assert table.setup["blue"][0]["conditions"] == ["bleed 1", "destroy armor 2"]
    table.fight("lost", blue_1=KO, red_1=KO)
    assert [it["name"] for it in table.setup["red"]] == ["dverg"]
    assert [(it["card"], it["at"]) for it in table.setup["blue"]] == [
        ("human-refugee", "back-centre")
    ]
    assert opponents(table.fight("drawn")) == "Counter-Punch"
    assert opponents(table.fight(blue_1=DISABLED)) == "Stun-Lock"
    assert table.campaign.record()["attempt"]["wins"] == 1


def test_a_match_in_which_both_sides_fall_together_is_lost():
    """`cup.match`"""
    table = entered().fight().fight()
    table.fight("drawn", red_1=KO, red_2=KO, blue_1=KO, blue_2=KO)
    assert (opponents(table), table.campaign.record()["attempt"]["wins"]) == ("Stun-Lock", 0)


@pytest.mark.parametrize(
    ("won", "drawn", "lost", "taken"), [(5, 1, 4, 1), (5, 0, 5, 0), (1, 9, 0, 1), (4, 1, 5, 0)]
)
def test_after_ten_battles_the_party_takes_a_match_only_if_it_won_more(won, drawn, lost, taken):
    """`cup.match`"""
    table = entered()
    for result in ["won"] * won + ["drawn"] * drawn + ["lost"] * lost:
        assert opponents(table) == "Counter-Punch"
        table.fight(result)
    assert (opponents(table), table.campaign.record()["attempt"]["wins"]) == ("Stun-Lock", taken)


def test_with_single_battles_capture_decides_a_match_and_a_draw_is_fought_again():
    """`cup.match`"""
    table = entered(**{"cup.match": "single"})
    assert opponents(table.fight("drawn")) == "Counter-Punch"
    assert opponents(table.fight()) == "Stun-Lock"
    assert opponents(table.fight("lost")) == "Maul"
    assert table.campaign.record()["attempt"]["wins"] == 1


def test_the_party_keeps_its_exhaustion_for_the_cup_and_the_enemy_for_the_match():
    """`cup.exhaustion`, `cup.knockout`, `cup.recovery`"""
    table = entered(**{"cup.order": "easy"})
    assert (table.setup["exhaustion"], table.setup["overtime"]) == (0, False)
    results = ["lost", "drawn", "won", "won", "won"]
    assert [table.fight(it).setup["exhaustion"] for it in results] == [1, 2, 1, 0, -1]
    assert rout(table).setup["exhaustion"] == 2
    assert wipe(table).setup["exhaustion"] == 3


def test_only_medics_and_smiths_treat_the_party_between_battles():
    """`cup.carers`, `cup.recovery`"""
    table = entered()
    table.team.hero("dverg").classes = {"medic": 1, "smith": 1}
    table.attempt.tokens = 5
    table.fight().fight().fight(red_1=KO | {"broken": ["axe"]})
    assert table.choices == ["done", "medic dverg human ko", "smith dverg human axe"]
    table.do("medic dverg human ko", "smith dverg human axe")
    assert table.setup["red"][0]["gear"] == ["axe"]
    rout(table, red_1=BLEEDING).do("medic dverg human bleed")
    assert (opponents(table), table.setup["red"][0]["conditions"]) == ("Stun-Lock", [])


def test_an_enemy_medic_treats_kos_then_limbs_then_bleed_while_it_stands():
    """`cup.recovery`"""
    table = entered("banner")
    table.fight(
        blue_1=BLEEDING,
        blue_2=BLEEDING,
        blue_3={"injuries": ["leg loss 1"]},
        blue_4=KO,
        blue_5=KO,
    )
    assert [it["conditions"] for it in table.setup["blue"]] == [["bleed 2"]] * 2 + [[]] * 4
    table.fight(blue_5=KO, blue_6=KO)
    assert [it["conditions"] for it in table.setup["blue"]] == [["bleed 2"]] * 2 + [[]] * 2


@pytest.mark.parametrize(
    ("options", "matches", "is_won"),
    [
        ({"cup.order": "hard"}, "WWWW", True),
        ({"cup.order": "hard"}, "WWWL", False),
        ({"cup.order": "hard"}, "L", False),
        *(
            (options, matches, is_won)
            for options in ({}, {"cup.order": "easy"})
            for matches, is_won in [("WWW", True), ("LWWW", True), ("WLWL", False), ("LL", False)]
        ),
    ],
)
def test_teams_come_in_order_until_the_cup_is_decided(options, matches, is_won):
    """`cup.hard`, `cup.medium`, `cup.easy`, `cup.order`"""
    table = entered(**options)
    for name, result in zip(
        ["Counter-Punch", "Stun-Lock", "Maul", "Woops 3"], matches, strict=False
    ):
        assert opponents(table) == name
        (rout if result == "W" else wipe)(table)
    assert table.kind == ("species" if is_won else "downtime")
    assert table.team.cups == ["lyre"] * is_won


@pytest.mark.parametrize(
    ("options", "after_a_win", "after_a_defeat"),
    [({"cup.order": "hard"}, 2, 2), ({}, 2, 0), ({"cup.order": "easy"}, 0, 0)],
)
def test_the_format_says_after_which_matches_the_party_recovers(
    options, after_a_win, after_a_defeat
):
    """`cup.hard`, `cup.medium`, `cup.easy`, `cup.order`"""
    table = entered(**options)
    human = table.team.hero("human")
    table.fight(red_1=BLEEDING)
    assert human.hurt.bleed == 2
    rout(table)
    assert human.hurt.bleed == after_a_win
    table.fight("lost", red_1=KO | BLEEDING, red_2=KO)
    assert (human.hurt.bleed, human.hurt.ko) == (after_a_defeat, bool(after_a_defeat))


def test_full_recovery_after_the_last_match_clears_every_injury_but_not_stat_loss():
    """`cup.recovery`"""
    table = ready()
    human = table.team.hero("human")
    human.vigor, human.armor = 1, table.team.spoil("armor", "armor-2", 1)
    table.team.vault = []
    human.items = [table.team.spoil("item", "fury-potion", 1)]
    table.do("cup lyre").until("ante").do("stake human fury-potion/1")
    injuries = ["bleed 2", "arm loss 1", "leg loss 1", "destroy armor 2"]
    wipe(table).fight("lost", red_1=KO | {"injuries": injuries, "broken": ["axe"]}, red_2=KO)
    sheet = table.campaign.record()["heroes"][0]
    assert table.kind == "downtime"
    for key in ("ko", "bleed", "arms_lost", "legs_lost", "armor_lost", "broken"):
        assert not sheet[key]
    assert sheet["stat_loss"] == 2


@pytest.mark.parametrize(
    ("cup", "pl", "bp", "tier", "heroes", "cap", "classes"),
    [
        ("lyre", "0", 60, 2, 3, 4, "bard"),
        ("wand", "1", 140, 3, 4, 4, "bard charge channel enchant"),
        ("cuirass", "2", 200, 4, 5, 6, "bard charge channel enchant defender"),
        ("banner", "3", 400, 5, 6, 9, "bard charge channel enchant defender guard"),
    ],
)
def test_a_cup_brings_a_tier_a_hero_a_cap_and_training(cup, pl, bp, tier, heroes, cap, classes):
    """`cup.lyre`, `cup.wand`, `cup.cuirass`, `cup.banner`"""
    table = ready(cup)
    shown = table.campaign.record()["next_cup"]
    assert (shown["pl"], shown["bp"]) == (pl, bp)
    sheet = win_cup(table.start(f"cup {cup}")).until("downtime").campaign.record()
    assert (sheet["tier"], len(sheet["heroes"]), sheet["prizes"]) == (tier, heroes, [])
    assert {it["mastery_cap"] for it in sheet["heroes"]} == {cap}
    table.do("jobs human")
    assert {it.split()[2] for it in table.choices if it.startswith("train")} == set(classes.split())


@pytest.mark.parametrize("order", ["medium", "easy"])
def test_the_gentler_formats_forgive_one_defeat_by_the_champions(order):
    """`final.format`"""
    table = entered("final", **{"cup.order": order})
    first = table.setup
    wipe(table.fight(blue_1=KO, blue_2=BLEEDING))
    assert (table.setup["red"], table.setup["blue"]) == (first["red"], first["blue"])
    assert rout(table).kind == "downtime"
    assert table.campaign.won
    table = wipe(wipe(entered("final", **{"cup.order": order})))
    assert table.kind == "downtime"
    assert not table.campaign.won


@pytest.mark.parametrize(("ending", "is_won"), [(rout, True), (wipe, False)])
def test_on_hard_one_match_with_the_champions_decides(ending, is_won):
    """`final.format`, `campaign.win`"""
    table = ending(entered("final", **{"cup.order": "hard"}))
    assert (table.kind, table.campaign.won) == ("downtime", is_won)


def test_the_champions_other_prizes_are_noted_and_play_can_go_on():
    """`final.team`, `final.rewards`, `final.after`"""
    table = ready("final")
    shown = table.campaign.record()["next_cup"]
    assert (shown["pl"], shown["bp"]) == ("4+", 600)
    rout(table.start("cup final"))
    sheet = table.campaign.record()
    assert (sheet["won"], len(sheet["prizes"]), len(sheet["heroes"])) == (True, 3, 6)
    for prize in ("wargame scenario", "guild for up to two heroes and a squad", "MERC pool"):
        assert prize in str(table.campaign)
    table.start("run 5").fight("lost")
    assert table.kind == "downtime"
    assert table.campaign.won
