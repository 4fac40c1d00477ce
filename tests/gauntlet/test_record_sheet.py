"""The record sheet, and the Power Levels that it shows."""

import pytest

import lanista.campaign
from gauntlet.support import KO, Table
from lanista.campaign import power
from lanista.campaign.state import Injuries, Job


def rows(table, title):
    """One block of the sheet as it is printed."""
    blocks = (it.splitlines() for it in str(table.campaign).split("\n\n"))
    return {it[:15].strip(): it[15:] for it in next(it for it in blocks if it[0] == title)[1:]}


def test_the_sheet_shows_the_team_and_all_twenty_slots_of_each_store(tmp_path):
    """`record.team`, `record.size`"""
    table = Table(name="Ferrets", players=["Ann"])
    team = table.team
    team.vault_slots = team.library_slots = 20
    team.vault = [team.spoil("armor", f"armor-{it}", 1) for it in range(1, 21)]
    team.library = [team.spoil("spell", it, 2) for it in ["mend"] * 19 + ["heal"]]
    shown = rows(table, "Ferrets")
    assert shown["Players"] == "Ann"
    assert shown["Vault (20)"].split(", ") == [f"armor-{it}/1" for it in range(1, 21)]
    assert shown["Library (20)"].split(", ") == ["mend/2"] * 19 + ["heal/2"]
    table.campaign.write_page(tmp_path / "sheet.html")
    page = (tmp_path / "sheet.html").read_text()
    assert all(it in page for it in ("Ferrets", *shown.values()))


def test_the_sheet_shows_progress_and_what_is_left_over():
    """`record.size`"""
    table = Table(name="Ferrets")
    team = table.team
    team.time, team.cups, team.qualified = 7, ["lyre"], [1, 2]
    team.sidequests, team.debts = [("pvp-duel", 1)], {"Player": 3}
    team.has_karma, team.free_rerolls, team.mvp, team.bullies = True, 1, "dverg", 4
    shown = rows(table, "Ferrets")
    assert (shown["Time"], shown["Cups won"], shown["Debts"]) == ("7T", "lyre", "Player 3")
    assert shown["Standing"].startswith("tier 2 is open")
    assert shown["Next cup"] == "Wand Cup (PL 1, BP 140): qualified"
    assert shown["Sidequests"] == "pvp-duel (tier 1)"
    assert shown["Events"] == "karma, free event re-rolls 1, mvp dverg, champions next time 4"


def test_the_sheet_shows_all_about_a_hero():
    """`record.hero`, `record.size`"""
    table = Table()
    team, hero = table.team, table.team.hero("human")
    team.cups = ["lyre", "wand", "cuirass"]
    hero.classes = dict.fromkeys(["medic", "smith", "thief", "acrobat", "bard", "psycher"], 1)
    hero.attuned, hero.vigor = ["psychic-shield"], 2
    hero.hurt = Injuries(ko=True, bleed=3, arms=1, legs=2)
    hero.jobs = [Job("ko", 1), Job("stats", 2)]
    hero.armor = team.spoil("armor", "armor-2", 1)
    hero.armor.lost_armor, hero.hands[0].broken = 1, True
    hero.hands.append(team.spoil("offhand", "lyre", 1))
    hero.items = [team.spoil("item", "fury-potion"), team.spoil("item", "cat-eye")]
    expected = {
        "Card": "human-refugee, played by Player",
        "Available": "in 3T: ko (1T), stats (2T)",
        "Injuries": "KO, bleed 3, arms lost 1, legs lost 2, armor lost 1, stat loss 4, broken axe",
        "Mastery": "medic N, smith N, thief N, acrobat N, bard N, psycher N; cap 6",
        "Attuned": "psychic-shield",
        "Hands": "axe+broken, lyre/1",
        "Armor": "armor-2+lost-1/1",
        "Items": "fury-potion, cat-eye",
    }
    assert rows(table, "human").items() >= expected.items()
    assert rows(table, "dverg")["Available"] == "yes"


def test_the_saved_sheet_is_up_to_date_after_an_attempt_and_downtime_can_wait(tmp_path):
    """`record.when`"""
    table = Table(path=tmp_path / "team.json")
    table.start().fight("lost", red_1=KO, blue_1=KO).do("done", "roll 1", dice=[9, 7])
    table.campaign.close()
    with lanista.campaign.load(tmp_path / "team.json") as later:
        sheet = later.record()
        assert (sheet["time"], sheet["loose"], sheet["heroes"][0]["ko"]) == (1, ["armor-4/1"], True)
        later.play("jobs human")
        later.play("recover human ko")
        assert later.record()["heroes"][0]["locked"] == 1


def test_balance_points_fall_into_five_power_levels():
    """`bp.brackets`"""
    play, points = Table().play, [1, 59, 60, 143, 144, 249, 250, 569, 570, 5000]
    assert [power.power_level(play, it) for it in points] == [0, 0, 1, 1, 2, 2, 3, 3, 4, 4]


def level(table, armor, classes, attuned=(), offhand=None):
    """That of the Dverg, with an Axe."""
    team, hero = table.team, table.team.hero("dverg")
    hero.armor = team.spoil("armor", f"armor-{armor}") if armor else None
    hero.hands = [
        team.spoil("weapon", "axe"),
        *([team.spoil("offhand", offhand)] if offhand else []),
    ]
    hero.classes, hero.attuned = classes, list(attuned)
    hero.schools = {"merc": "axe", "fighter": "oni-bandits"}
    return table.campaign.record()["heroes"][1]["pl"]


@pytest.mark.parametrize(
    ("armors", "row"),
    [
        ([0, 5, 6, 7], [0, 0, 1, 1.5, 2]),
        ([8, 11, 12], [1, 1, 1.5, 2, 2.5]),
        ([13, 17, 18, 20], [1.5, 1.5, 1.5, 2, 3]),
    ],
)
def test_armor_and_weapon_level_give_a_power_level(armors, row):
    """`bp.weapon-table`, `bp.advisory`"""
    table = Table()
    for armor in armors:
        assert [
            level(table, armor, {}),
            level(table, armor, {"fighter": 1}, ["heavy-blows"]),
            level(table, armor, {"fighter": 2}, ["heavy-blows"]),
            level(table, armor, {"merc": 3, "fighter": 1}),
            level(table, armor, {"merc": 3, "fighter": 1}, ["heavy-blows"]),
        ] == row


@pytest.mark.parametrize(
    ("armor", "classes", "attuned", "offhand", "expected"),
    [
        (0, {"guard": 1}, [], "battle-standard", 1),
        (0, {"bard": 2}, [], "lyre", 1),
        (0, {"priest": 1}, ["barrier"], None, 2),
        (12, {"priest": 1}, ["summon-skeleton"], None, 2),
        (0, {"psycher": 1}, ["psychic-armor"], None, 2),
        (0, {"priest": 1, "channel": 1}, ["necro-cackle"], None, 2),
        (0, {"priest": 1}, ["necro-cackle", "mend", "fireball"], None, 0),
        (13, {"priest": 1}, ["fire-ray", "fireball"], None, 1.5),
        (13, {"bard": 2}, [], "lyre", 2),
        (17, {"priest": 1}, ["mend"], None, 2),
        (13, {"bard": 3}, [], "lyre", 3),
        (13, {"priest": 1, "channel": 1}, ["fire-ray"], None, 3),
        (20, {"priest": 1, "charge": 1}, ["fireball"], None, 3),
    ],
)
def test_armor_and_abilities_give_a_power_level_if_it_is_higher(
    armor, classes, attuned, offhand, expected
):
    """`bp.ability-table`, `bp.advisory`"""
    assert level(Table(), armor, classes, attuned, offhand) == expected


def test_a_teams_power_level_is_the_mean_and_bars_it_from_nothing():
    """`bp.advisory`"""
    table = Table()
    table.team.qualified, table.team.loose = [1], [table.team.spoil("weapon", "dagger", 1)]
    assert level(table, 13, {"merc": 3, "fighter": 1, "defender": 1}, ["heavy-blows"]) == 3
    assert table.campaign.record()["pl"] == 1.5
    assert "Lyre Cup (PL 0, BP 60)" in str(table.campaign)
    assert {"run 1", "cup lyre"} <= set(table.do().choices)
