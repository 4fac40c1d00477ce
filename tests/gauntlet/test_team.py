"""The first team, picking it again, and the heroes that cups add."""

import pytest

import lanista.campaign
from gauntlet.support import KO, Table
from lanista.campaign.state import Claim

WEAPONS = [
    "dagger",
    "axe",
    "mace",
    "longspear",
    "sword",
    "javelin",
    "greathammer",
    "shortbow",
    "crossbow",
]


def lose_a_run(table):
    return table.start().fight("lost").until("downtime")


def roster(table):
    return {hero["species"]: hero["hands"] for hero in table.campaign.record()["heroes"]}


def win_the_lyre_cup(table):
    table.team.qualified = [1]
    table.team.vault, table.team.vault_slots = [table.team.spoil("armor", "armor-1", 1)], 1
    table.start("cup lyre")
    for _ in range(3):
        table.until("battle").fight(blue_1=KO, blue_2=KO)
    return table


def test_a_team_is_a_human_and_one_of_five_species_each_with_one_of_nine_weapons():
    """`team.start-heroes`, `team.start-weapon`, `team.one-per-species`"""
    campaign = lanista.campaign.new(seed=1)
    for offered, choice in [
        ({f"weapon human {it}" for it in WEAPONS}, "weapon human crossbow"),
        (
            {f"species {it}" for it in ("gobold", "dverg", "necrotic", "unicorn", "saur")},
            "species unicorn",
        ),
        ({f"weapon unicorn {it}" for it in WEAPONS}, "weapon unicorn dagger"),
    ]:
        assert set(map(str, campaign.choices())) == offered
        campaign.play(choice)
    assert campaign.decision.kind == "downtime"
    assert [(it["card"], it["hands"]) for it in campaign.record()["heroes"]] == [
        ("human-refugee", ["crossbow"]),
        ("unicorn-heretic", ["dagger"]),
    ]


def test_a_new_team_has_tier_1_a_cap_of_2_and_nothing_else():
    """`team.start-state`"""
    table = Table()
    sheet = table.campaign.record()
    assert [it for it in table.choices if it.startswith(("run", "cup"))] == ["run 1"]
    assert (sheet["vault_slots"], sheet["library_slots"], sheet["loose"]) == (0, 0, [])
    for hero in sheet["heroes"]:
        assert (hero["mastery_cap"], hero["classes"], hero["armor"], hero["items"]) == (
            2,
            {},
            None,
            [],
        )


def test_picking_again_changes_the_species_and_both_weapons_and_keeps_spoils():
    """`team.re-pick`, `team.re-pick-scope`"""
    table = lose_a_run(Table())
    team, old = table.team, table.team.hero("dverg")
    old.armor, old.hurt.ko, old.vigor = team.spoil("armor", "armor-2", 1), True, 1
    team.loose.append(team.spoil("weapon", "sword", 1))
    table.do("re-pick", "weapon human javelin")
    assert "species human" not in table.choices
    table.do("species saur", "weapon saur dagger")
    assert roster(table) == {"human": ["javelin"], "saur": ["dagger"]}
    assert sorted(map(str, team.loose)) == ["armor-2/1", "sword/1"]
    assert (team.hero("saur").hurt.ko, team.hero("saur").vigor) == (False, 0)
    assert "re-pick" not in table.choices


def test_keeping_the_species_does_not_heal_the_hero():
    """`team.re-pick-scope`"""
    table = lose_a_run(Table())
    table.team.hero("dverg").hurt.bleed = 2
    table.do("re-pick", "weapon human axe", "species dverg", "weapon dverg sword")
    assert (roster(table)["dverg"], table.team.hero("dverg").hurt.bleed) == (["sword"], 2)


def test_a_replaced_heros_claims_only_buy_library_slots():
    """`team.re-pick-scope`"""
    table = lose_a_run(Table(options={"option.any-leech": True}))
    table.team.claims.append(Claim("dverg", "merc", 1))
    table.do("re-pick", "weapon human axe", "species saur", "weapon saur dagger")
    for name in ("human", "saur"):
        assert table.do(f"jobs {name}").kind == "downtime"
    assert table.do("storage", "buy library").team.library_slots == 1


@pytest.mark.parametrize("leave", [lose_a_run, lambda table: table.do("wait")])
def test_picking_again_is_only_for_the_downtime_after_the_first_run(leave):
    """`team.re-pick`, `team.re-pick-scope`"""
    table = Table()
    assert "re-pick" not in table.choices
    assert "re-pick" not in table.do("wait").choices
    assert "re-pick" in lose_a_run(table).choices
    assert "re-pick" not in leave(table).choices


def test_only_the_first_win_of_a_cup_adds_an_untrained_hero_of_a_new_species():
    """`team.new-hero`, `team.one-per-species`"""
    table = win_the_lyre_cup(Table()).until("species")
    assert set(table.choices) == {
        f"species {it}" for it in ("gobold", "necrotic", "unicorn", "saur")
    }
    assert set(table.do("species gobold").choices) == {f"weapon gobold {it}" for it in WEAPONS}
    hero = table.do("weapon gobold shortbow").team.hero("gobold")
    assert (list(map(str, hero.gear)), hero.classes) == (["shortbow"], {})
    table.team.loose.clear()
    assert len(win_the_lyre_cup(table).until("downtime").team.heroes) == 3


def test_starting_weapons_and_crafted_items_pay_for_no_slot_and_no_ante():
    """`team.starter-gear`"""
    table = Table()
    team = table.team
    team.qualified, team.hero("human").classes = [1], {"alchemist": 1}
    team.library, team.library_slots = [team.spoil("recipe", "fury-potion", 1)], 1
    table.do("jobs human", "craft human fury-potion")
    team.library.clear()
    table.do("done", "wait", "loadout human", "unequip human axe", "done")
    assert list(map(str, team.loose)) == ["fury-potion", "axe"]
    assert "cup lyre" not in table.choices
    assert "buy vault" not in table.do("storage").choices
    team.loose.append(team.spoil("weapon", "axe", 1))
    assert "cup lyre" in table.do().choices
    assert "buy vault" in table.do("storage").choices
