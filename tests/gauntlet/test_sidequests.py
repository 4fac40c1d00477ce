"""The Grudge Match and its stand-ins, the PvP Duel, and the Character Swap."""

import pytest

import lanista.campaign
from gauntlet.support import KO, Table
from lanista.campaign.state import Hero, Job


def unlocked(name, tier=1, **arguments):
    table = Table(**arguments)
    table.team.sidequests = [(name, tier)]
    return table.do()


def begin(table, dice=()):
    """Sends every hero that can go, and returns the rules that are cited on the way."""
    name, tier = table.team.sidequests[0]
    table.start(f"sidequest {name} {tier}", dice)
    return {it.rule for it in table.campaign.news()}


def rival(tmp_path, table, change):
    """Meets a team of a Human with a Sword and a Saur with a Dagger, once that is changed."""
    picks = "weapon human sword", "species saur", "weapon saur dagger"
    other = Table(*picks, path=tmp_path / "rivals.json", name="Rivals")
    change(other.team)
    other.campaign.save()
    other.campaign.close()
    table.campaign.meet(tmp_path / "rivals.json")
    return tmp_path / "rivals.json"


def locks(table):
    return {it["name"]: it["locked"] for it in table.campaign.record()["heroes"]}


def test_a_grudge_match_is_for_points_in_town_against_as_many_enemies_of_the_next_tier():
    """`sidequest.grudge-match`, `sidequest.grudge-detail`"""
    table = unlocked("tactical-battle").do("sidequest tactical-battle 1", "add dverg", "done")
    setup = table.until("battle", dice=[1, 1, 1]).setup
    assert (setup["map"], setup["objective"], setup["overtime"]) == ("town", "points", False)
    assert [(it["card"], it["gear"], it["armor"]) for it in setup["blue"]] == [
        ("human-refugee", ["axe(A)"], 5)
    ]
    assert "sidequest.missing" not in {it.rule for it in table.campaign.news()}


def test_the_tier_of_the_unlock_limits_the_party_and_enemies_are_of_tier_5_at_most():
    """`sidequest.grudge-detail`"""
    table = unlocked("tactical-battle")
    table.team.cups = ["lyre"]
    table.team.heroes.append(Hero("saur", "saur", "Player"))
    begin(table)
    assert (len(table.setup["red"]), len(table.setup["blue"])) == (2, 2)
    table = unlocked("tactical-battle", 5)
    begin(table, dice=[5, 5, 1])
    assert [(it["gear"], it["armor"]) for it in table.setup["blue"]] == [
        (["x4 crossbow(M)"], 12)
    ] * 2


def test_a_win_brings_a_free_roll_and_tokens_to_spend_at_once_at_the_enemies_tier():
    """`sidequest.grudge-detail`"""
    table = unlocked("tactical-battle")
    begin(table)
    table.fight(blue_1=KO, blue_2=KO, dice=[9, 1]).do("take armor 2 armor-4")
    assert (table.team.tokens, table.choices) == (2, ["finish", "roll 1", "roll 2"])
    sheet = table.do("finish").campaign.record()
    assert (sheet["loose"], sheet["tokens"], sheet["time"]) == (["armor-4/2"], 0, 0)


@pytest.mark.parametrize("result", ["lost", "drawn"])
def test_any_other_result_pays_only_tokens_and_uses_up_the_try(result):
    """`sidequest.grudge-detail`"""
    table = unlocked("tactical-battle")
    begin(table)
    table.fight(result, blue_1=KO)
    assert (table.kind, table.team.tokens, table.team.loose) == ("lottery", 1, [])
    assert not any(it.startswith("sidequest") for it in table.do("finish", "wait").choices)


def test_a_sidequest_needs_an_unlock_and_a_free_hero_and_locks_those_who_go_for_one_cycle():
    """`sidequest.lock`"""
    assert not any(it.startswith("sidequest") for it in Table().choices)
    table = unlocked("tactical-battle")
    table.team.sidequests *= 2
    table.do("sidequest tactical-battle 1", "add dverg", "done").until("battle").fight("lost")
    assert (table.kind, locks(table)) == ("downtime", {"human": 0, "dverg": 1})
    table.team.hero("human").jobs = [Job("away", 1)]
    assert "sidequest tactical-battle 1" not in table.do().choices
    assert "sidequest tactical-battle 1" in table.do("wait").choices
    assert locks(table) == {"human": 0, "dverg": 0}


def test_injuries_from_a_sidequest_stay_until_they_are_recovered_in_downtime():
    """`sidequest.injuries`"""
    table = unlocked("tactical-battle")
    begin(table)
    table.fight("lost", red_1=KO | {"injuries": ["bleed 2"], "broken": ["axe"]}, blue_1=KO)

    def hurt():
        hero = table.campaign.record()["heroes"][0]
        return hero["ko"], hero["bleed"], hero["broken"]

    table.do("finish", "wait")
    assert hurt() == (True, 2, ["axe"])
    table.do("jobs human", "recover human ko", "recover human minor").until("downtime")
    table.do("wait", "wait")
    assert hurt() == (False, 0, [])


@pytest.mark.parametrize(
    "name", ["journey-survival", "overworld-battle", "mini-dungeon", "city-espionage", "pvp-duel"]
)
def test_a_sidequest_with_no_rules_or_no_rival_is_played_as_the_grudge_match(name):
    """`sidequest.missing`, `sidequest.pvp`"""
    table, grudge = unlocked(name), unlocked("tactical-battle")
    assert table.campaign.record()["sidequests"] == [{"name": name, "tier": 1}]
    assert "sidequest.missing" in begin(table) - begin(grudge)
    assert table.setup == grudge.setup


def test_a_data_file_can_replace_a_stand_in(tmp_path):
    """`sidequest.missing`"""
    (tmp_path / "house.toml").write_text(
        'game = "gauntlet"\n'
        'sidequests.mini-dungeon = { map = "arena", objective = "knockout", stand-in = false }\n'
    )
    table = unlocked("mini-dungeon", content=tmp_path / "house.toml")
    assert "sidequest.missing" not in begin(table)
    assert (table.setup["map"], table.setup["objective"]) == ("arena", "knockout")
    table.fight("lost")


@pytest.mark.parametrize(("armored", "is_a_match"), [(1, True), (2, False)])
def test_a_duel_is_with_a_copy_of_a_team_within_half_a_power_level(tmp_path, armored, is_a_match):
    """`sidequest.pvp`, `sidequest.grudge-match`"""

    def put_on_armor(team):
        for hero in team.heroes[:armored]:
            hero.armor = team.spoil("armor", "armor-8", 2)

    table = unlocked("pvp-duel")
    path = rival(tmp_path, table, put_on_armor)
    before = path.read_bytes()
    assert ("sidequest.missing" not in begin(table)) == is_a_match
    rivals = [("human", "sword", 8), ("saur", "dagger", 4)]
    met = [(it.get("name"), it["gear"][0], it["armor"]) for it in table.setup["blue"]]
    assert (met == rivals, table.setup["map"]) == (is_a_match, "town")
    table.fight(blue_1=KO, blue_2=KO).until("downtime")
    assert path.read_bytes() == before


def test_a_swap_brings_a_fresh_hero_of_a_free_species_and_leaves_the_old_gear_loose():
    """`sidequest.swap`"""
    table = unlocked("character-swap").do("sidequest character-swap 1")
    assert {it.split()[-1] for it in table.choices if it.startswith("swap dverg")} == {
        *("dverg", "gobold", "necrotic", "unicorn", "saur")
    }
    sheet = table.do("swap dverg for fresh saur", "weapon saur axe").campaign.record()
    assert (locks(table), sheet["loose"]) == ({"human": 0, "saur": 1}, ["mace"])
    assert (table.kind, sheet["sidequests"]) == ("downtime", [])


@pytest.mark.parametrize(("level", "fits"), [(2, True), (3, False)])
def test_a_swap_imports_only_a_hero_who_fits_the_cap_and_the_roster(tmp_path, level, fits):
    """`sidequest.swap`"""

    def train(team):
        team.cups, team.hero("saur").classes = ["lyre"], {"medic": level}

    table = unlocked("character-swap")
    path = rival(tmp_path, table, train)
    table.do("sidequest character-swap 1")
    assert "swap human for human of 1" in table.choices
    assert "swap dverg for human of 1" not in table.choices
    assert ("swap dverg for saur of 1" in table.choices) == fits
    if fits:
        sheet = table.do("swap dverg for saur of 1").campaign.record()
        assert (locks(table), sheet["loose"]) == ({"human": 0, "saur": 1}, ["mace"])
        assert sheet["heroes"][1]["classes"] == {"medic": "A"}
        assert len(lanista.campaign.look(path).record()["heroes"]) == 2
