"""The order of a downtime, the vault and the library."""

import pytest

from gauntlet.support import KO, Table
from lanista.campaign.state import Claim


def names(spoils):
    return [str(it) for it in spoils]


def test_tokens_are_spent_first_the_rest_in_any_order_and_the_formation_last():
    """`downtime.order`, `downtime.loose`"""
    table = Table().start().fight("lost", blue_1=KO, red_1={"injuries": ["bleed 1"]})
    table.until("lottery").do("roll 1", dice=[9, 7])
    table.do("loadout human", "wear human armor-4/1", "done")
    table.do("jobs human", "recover human minor")
    table.do("loadout human", "unequip human armor-4/1", "done", "storage", "buy vault")
    assert (table.team.vault_slots, table.team.time) == (1, 1)
    assert table.do("run 1").kind == "cell"


@pytest.mark.parametrize("leaving", ["wait", "run 1"])
def test_what_is_loose_is_lost_after_a_warning_and_what_is_equipped_or_stored_is_kept(leaving):
    """`downtime.loose`, `vault.on-person`"""
    table = Table()
    team, hero = table.team, table.team.hero("human")
    team.vault_slots = 2
    team.vault = [team.spoil("weapon", it, 1) for it in ("dagger", "mace")]
    team.loose = [team.spoil("weapon", "sword", 1), team.spoil("spell", "mend", 1)]
    team.claims = [Claim("human", "merc", 2)]
    hero.armor, hero.items = team.spoil("armor", "armor-2", 1), [team.spoil("item", "cat-eye")]
    assert table.do(leaving).kind == "warning"
    assert all(it in table.campaign.decision.prompt for it in ("sword/1", "mend/1", "merc"))
    assert (table.do("back").kind, len(team.loose), team.time) == ("downtime", 2, 0)
    if leaving == "wait":
        table.do("wait", "go on", "give vault mace/1")
    else:
        table.start().fight("lost").until("downtime")
    assert (team.loose, team.claims, names(team.vault)[0]) == ([], [], "dagger/1")
    assert names(hero.gear) == ["axe", "armor-2/1", "cat-eye"]


@pytest.mark.parametrize("store", ["vault", "library"])
def test_slot_n_costs_n_so_that_all_twenty_cost_210(store):
    """`vault.slots`, `library.slots`"""
    table = Table()
    team = table.team
    team.loose = [team.spoil("spell", "mend", 1) for _ in range(210 + 21)]
    table.do("storage")
    for slot in range(1, 21):
        before = len(team.loose)
        table.do(f"buy {store}")
        assert (getattr(team, f"{store}_slots"), before - len(team.loose)) == (slot, slot)
    assert len(team.loose) == 21
    assert f"buy {store}" not in table.choices


@pytest.mark.parametrize(
    ("store", "others"),
    [
        ("vault", {"pay loose armor-20/5", "pay vault sword/1"}),
        ("library", {"pay claim merc/1 human"}),
    ],
)
def test_any_spoil_pays_for_the_vault_and_discoveries_and_cards_for_the_library(store, others):
    """`vault.payment`"""
    table = Table()
    team = table.team
    team.vault_slots = team.library_slots = 1
    team.vault, team.library = [team.spoil("weapon", "sword", 1)], [team.spoil("spell", "mend", 1)]
    team.loose = [
        team.spoil("armor", "armor-20", 5),
        team.spoil("technique", "onslaught", 5),
        team.spoil("recipe", "masterwork", 1),
    ]
    team.claims = [Claim("human", "merc", 1)]
    discoveries = {"pay loose onslaught/5", "pay loose recipe-masterwork/1", "pay library mend/1"}
    assert set(table.do("storage", f"buy {store}").choices) == discoveries | others
    assert table.do("pay loose onslaught/5").kind == "payment"
    assert "done" not in table.choices
    table.do("pay library mend/1")
    assert (getattr(team, f"{store}_slots"), team.library) == (2, [])


@pytest.mark.parametrize("store", ["vault", "library"])
def test_a_slot_cannot_be_paid_for_in_part(store):
    """`vault.payment`"""
    table = Table()
    team = table.team
    team.vault_slots = team.library_slots = 2
    team.loose = [team.spoil("spell", "pyroblast", 5) for _ in range(2)]
    assert f"buy {store}" not in table.do("storage").choices


def test_the_library_holds_a_discovery_in_each_slot_and_the_vault_a_thing():
    """`library.holds`, `vault.on-person`"""
    table = Table()
    team = table.team
    team.library_slots = 3
    found = [
        ("spell", "mend"),
        ("technique", "heavy-blows"),
        ("recipe", "cat-eye"),
        ("spell", "rot"),
    ]
    found += [("weapon", "axe"), ("armor", "armor-1")]
    team.loose = [team.spoil(*it, 1) for it in found]
    assert "store axe/1" not in table.do("storage").choices
    team.vault_slots = 1
    table.do("store mend/1", "store heavy-blows/1", "store recipe-cat-eye/1")
    assert "store rot/1" not in table.choices
    assert "store armor-1/1" not in table.do("store axe/1").choices
    assert names(team.library) == ["mend/1", "heavy-blows/1", "recipe-cat-eye/1"]
    assert names(team.vault) == ["axe/1"]


def test_heroes_attune_only_what_is_stored_share_it_and_keep_it_when_it_goes():
    """`library.needed`, `library.shared`"""
    table = Table()
    team = table.team
    for hero in team.heroes:
        hero.classes = {"geomancer": 1}
    team.library_slots, team.loose = 1, [team.spoil("spell", "rot", 2)]
    assert "attune human rot" not in table.do("jobs human").choices
    table.do("done", "storage", "store rot/2", "done")
    table.do("jobs human", "attune human rot", "done", "jobs dverg", "attune dverg rot", "done")
    assert names(team.library) == ["rot/2"]
    table.do("wait", "wait")
    assert (team.library, [hero.attuned for hero in team.heroes]) == ([], [["rot"], ["rot"]])


def test_a_recipe_must_be_stored_to_be_crafted_from():
    """`library.needed`"""
    table = Table()
    team = table.team
    team.hero("human").classes = {"alchemist": 1}
    team.library_slots, team.loose = 1, [team.spoil("recipe", "cat-eye", 1)]
    assert "craft human cat-eye" not in table.do("jobs human").choices
    table.do("done", "storage", "store recipe-cat-eye/1", "done", "jobs human")
    assert "craft human cat-eye" in table.choices


def test_a_duplicate_can_be_stored_and_paid_with_but_not_attuned_again():
    """`library.duplicates`"""
    table = Table()
    team, hero = table.team, table.team.hero("human")
    hero.classes = {"psycher": 1}
    team.library_slots = 2
    team.loose = [team.spoil("spell", "psychic-slash", 1) for _ in range(2)]
    table.do("storage", "store psychic-slash/1", "store psychic-slash/1", "done")
    table.do("loadout human", "attune human psychic-slash")
    assert "attune human psychic-slash" not in table.choices
    table.do("done", "storage", "buy vault")
    assert (names(team.library), team.vault_slots) == (["psychic-slash/1"], 1)
