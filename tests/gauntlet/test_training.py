"""Training: its sources, its time, its cap, what it gives, and undoing it."""

import json

import pytest

from gauntlet.support import Table
from lanista.campaign.state import Claim

CUPS = ["lyre", "wand", "cuirass", "banner"]
TREES = {"fire", "necromancy", "living-divine", "healing"}


def pupil(claims=(), classes=(), cups=0, **arguments):
    table = Table(**arguments)
    table.team.cups, table.team.hero("human").classes = CUPS[:cups], dict(classes)
    table.team.claims = [Claim("human", *it) for it in dict(claims).items()]
    return table.do("jobs human")


def courses(table):
    return {it.removeprefix("train human ") for it in table.choices if it.startswith("train")}


def human(table):
    return table.campaign.record()["heroes"][0]


def last_words(table):
    return {it.split()[-1] for it in table.choices}


def graduate(table, course):
    """Up to the first choice that finishes it."""
    table.do(f"train human {course}", "done")
    for _ in range(human(table)["locked"]):
        table.do("wait")
        if table.kind == "warning":
            table.do("go on")
    return table


def unit(table):
    return json.loads(table.play.match.position())["red-1"]


def fielded(table):
    return unit(table.start(dice=[5, 1, 5, 1, 1]).do("by hand"))


@pytest.mark.parametrize(
    ("cups", "opened"),
    [
        (0, []),
        (1, ["bard"]),
        (2, ["bard", "charge", "channel", "enchant"]),
        (3, ["bard", "charge", "channel", "enchant", "defender"]),
        (4, ["bard", "charge", "channel", "enchant", "defender", "guard"]),
    ],
)
def test_a_hero_trains_what_it_has_leeched_or_to_any_level_what_a_cup_has_opened(cups, opened):
    """`train.sources`, `train.cup-classes`"""
    free = {f"{name} {level}" for name in opened for level in "NAM"}
    assert courses(pupil({"thief": 1}, cups=cups)) == {"thief N"} | free


@pytest.mark.parametrize("mastery", ["thief", "bard"])
@pytest.mark.parametrize(
    ("start", "goal", "time"),
    [(0, "N", 1), (0, "A", 3), (0, "M", 6), (1, "A", 2), (1, "M", 5), (2, "M", 3)],
)
def test_the_three_levels_take_one_two_and_three_cycles(mastery, start, goal, time):
    """`train.time`, `train.cup-classes`"""
    table = pupil({"thief": 3}, {mastery: start} if start else {}, cups=1)
    assert human(table.do(f"train human {mastery} {goal}"))["locked"] == time


@pytest.mark.parametrize(("cups", "cap"), [(0, 2), (1, 4), (2, 4), (3, 6), (4, 9)])
def test_training_stops_at_the_cap_that_the_cups_have_raised(cups, cap):
    """`train.cap`, `train.cup-classes`"""
    others = ["merc", "acrobat", "medic", "smith", "priest", "zealot", "hacker", "trooper"]
    table = pupil({"thief": 3}, dict.fromkeys(others[: cap - 1], 1), cups)
    assert {it for it in courses(table) if "thief" in it} == {"thief N"}
    assert not courses(table.do("train human thief N"))


@pytest.mark.parametrize(
    ("cups", "levels"),
    [(0, "NN"), (0, "A"), (1, "MN"), (1, "AA"), (1, "ANN"), (1, "NNNN"), (4, "MMM")],
)
def test_the_cap_counts_levels_with_those_that_are_queued(cups, levels):
    """`train.cap-points`"""
    names = ["thief", "acrobat", "medic", "smith", "merc"]
    table = pupil(dict.fromkeys(names, 3), cups=cups)
    table.do(*(f"train human {name} {level}" for name, level in zip(names, levels, strict=False)))
    assert not courses(table)


def test_the_cap_can_count_classes_at_any_level():
    """`train.cap-points`"""
    table = pupil({"thief": 3, "acrobat": 3, "medic": 1}, options={"train.cap-points": "classes"})
    assert not courses(table.do("train human thief M", "train human acrobat M"))


def test_a_refugee_who_trains_fighter_gains_a_school_a_jutsu_and_a_novices_attack():
    """`train.update`, `library.first-pick`"""
    table = graduate(pupil({"fighter": 1}), "fighter N")
    assert (last_words(table), human(table)["attack"]) == ({"artus-tribe", "oni-bandits"}, "axe(U)")
    table.do("school human fighter oni-bandits")
    assert last_words(table) == {"heavy-blows", "finesse-strikes", "naturalist", "skip"}
    sheet = human(table.do("attune human heavy-blows"))
    assert (sheet["attuned"], sheet["class"], sheet["slots"]) == (["heavy-blows"], "light", 5)
    assert (sheet["attack"], sheet["locked"]) == ("axe(N)", 0)
    table.do("loadout human", "unequip human axe", "done")
    hero = fielded(table)
    assert (hero["weapons"], hero["move"]) == (["martial-arts(N)"], 4)


def test_training_never_makes_an_attack_worse():
    """`train.update`"""
    table = pupil({"trooper": 1}, {"merc": 2}, cups=1)
    table.team.hero("human").schools = {"merc": "axe"}
    graduate(table, "trooper N").do("school human trooper ekkenis-militia")
    assert human(table)["attack"] == "x2 axe(A)"


def test_a_merc_picks_a_weapon_only_when_it_first_trains():
    """`library.first-pick`, `train.update`"""
    table = graduate(pupil({"merc": 1}), "merc N")
    assert {"axe", "crossbow", "greathammer"} <= last_words(table)
    assert human(table.do("school human merc axe"))["attack"] == "axe(N)"
    table.team.claims = [Claim("human", "merc", 2)]
    graduate(table.do("jobs human"), "merc A")
    assert (table.kind, human(table)["attack"]) == ("downtime", "x2 axe(A)")


@pytest.mark.parametrize(
    ("mastery", "spells"),
    [
        ("priest", {"rangers-blessing", "blessed-bolts"}),
        ("psycher", {"psychic-armor", "psychic-shield", "psychic-slash"}),
        ("geomancer", {"stalagmite", "vine-leash", "lightning-strike", "mirage"}),
    ],
)
def test_a_new_caster_attunes_one_spell_of_one_focus_with_no_discovery(mastery, spells):
    """`library.first-pick`"""
    table = graduate(pupil({mastery: 1}), f"{mastery} N")
    if mastery == "priest":
        table.do("tree human priest living-divine")
    assert last_words(table) == spells | {"skip"}
    table.do(f"attune human {min(spells)}")
    assert (table.kind, human(table)["attuned"]) == ("downtime", [min(spells)])


@pytest.mark.parametrize(
    ("course", "count"),
    [("priest A", 1), ("priest M", 3), ("summoner N", 1), ("summoner M", 3), ("zealot M", 1)],
)
def test_a_caster_takes_one_of_four_trees_and_a_master_priest_or_summoner_three(course, count):
    """`equip.spell-trees`"""
    table, left = graduate(pupil({course.split()[0]: 3}, cups=1), course), set(TREES)
    for _ in range(count):
        assert (table.kind, last_words(table)) == ("tree", left)
        left.remove(table.choices[0].split()[-1])
        table.do(table.choices[0])
    assert table.kind != "tree"


def test_another_training_needs_its_discovery_and_an_attunement():
    """`library.first-pick`"""
    table = graduate(pupil({"trooper": 1}), "trooper N")
    assert last_words(table) == {
        "ekkenis-militia",
        "zilant-guard",
        "mithos-mercs",
        "arena-security",
    }
    table.do("school human trooper zilant-guard", "jobs human")
    assert not any(it.startswith("attune") for it in table.choices)
    table.team.library = [table.team.spoil("technique", "ekkenis-militia", 1)]
    table.do("attune human trooper:ekkenis-militia", "done")
    assert (human(table)["attack"], human(table)["locked"]) == ("axe(U)", 1)
    assert human(table.do("wait"))["attack"] == "axe(N)"


@pytest.mark.parametrize(("level", "cost"), [("N", 4), ("M", 2)])
def test_root_hack_iii_takes_the_place_of_root_hack_and_its_surcharge(level, cost):
    """`train.replace`"""
    table = graduate(pupil({"hacker": 3}, cups=1), f"hacker {level}")
    table.team.hero("human").hands.append(table.team.spoil("offhand", "firebolt-wand"))
    fielded(table)
    table.do("go first", "activate red-1", "cast fire-shield")
    assert unit(table)["focus"] == 5 - cost


def test_a_reset_takes_a_cycle_and_erases_every_class_and_attunement():
    """`train.reset`, `train.reset-detail`"""
    table = pupil(classes={"fighter": 1, "priest": 1})
    hero = table.team.hero("human")
    hero.schools, hero.trees = {"fighter": "oni-bandits"}, {"priest": ["fire"]}
    hero.attuned = ["heavy-blows", "firebolt"]
    assert table.do().choices == ["done", "reset human"]
    assert (human(table.do("reset human"))["locked"], len(hero.classes)) == (1, 2)
    sheet = human(table.do("wait"))
    assert not any(sheet[it] for it in ("classes", "schools", "trees", "attuned", "locked"))
    assert sheet["attack"] == "axe(U)"
    assert not courses(table.do("jobs human"))


@pytest.mark.parametrize(
    ("armor", "after", "loose"),
    [
        (5, ("armor-5", "medium"), []),
        (9, ("armor-9", "heavy"), []),
        (10, (None, "light"), ["armor-10"]),
    ],
)
def test_after_a_reset_armor_weighs_double_and_comes_loose_if_too_heavy(armor, after, loose):
    """`train.reset-detail`"""
    table = pupil(classes={"defender": 1})
    table.team.hero("human").armor = table.team.spoil("armor", f"armor-{armor}")
    sheet = human(table.do("reset human", "wait"))
    assert ((sheet["armor"], sheet["class"]), list(map(str, table.team.loose))) == (after, loose)
