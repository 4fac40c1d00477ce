"""Hands, armor, weight, slots and proficiency."""

import json

import pytest

from gauntlet.support import Table
from lanista.errors import ContentError

LIMITS = {
    "human": (5, 12, 18),
    "necrotic": (1, 8, 10),
    "gobold": (2, 9, 12),
    "unicorn": (4, 11, 16),
    "dverg": (6, 13, 20),
    "saur": (7, 14, 22),
}


def pair(species, **arguments):
    return Table("weapon human axe", f"species {species}", f"weapon {species} mace", **arguments)


def fitted(classes=(), armor=0, hands=("axe",), name="human", table=None, **fields):
    """Gear in the hands is written `CARD` or `CARD ENCHANTMENT`."""
    table = table or Table()
    team, hero = table.team, table.team.hero(name)
    hero.classes, hero.hands = dict(classes), []
    hero.armor = team.spoil("armor", f"armor-{armor}") if armor else None
    for card, _, enchantment in (it.partition(" ") for it in hands):
        kind = "weapon" if card in table.play.cards["weapon"] else "offhand"
        hero.hands.append(team.spoil(kind, card, 0, enchantment))
    for field, value in fields.items():
        setattr(hero, field, value)
    return table.do()


def sheet(table, *keys, name="human"):
    hero = next(it for it in table.campaign.record()["heroes"] if it["name"] == name)
    return tuple(hero[key] for key in keys)


def unit(table, label="red-1"):
    """As the engine has it."""
    return json.loads(table.play.match.position())[label]


def fielded(table, label="red-1"):
    return unit(table.start(dice=[5, 1, 5, 1, 1]).do("by hand"), label)


def activated(table):
    fielded(table)
    return table.do("go first", "activate red-1")


def offered(table, *found):
    table.team.loose = [table.team.spoil(*it) for it in found]
    verbs = ("hold", "wear", "carry")
    return {it for it in table.do("loadout human").choices if it.startswith(verbs)}


def attunable(table, *cards):
    team, spells = table.team, table.play.cards["spell"]
    team.library = [team.spoil("spell" if it in spells else "technique", it, 1) for it in cards]
    choices = table.do("loadout human").choices + table.do("done", "jobs human").choices
    return {it.split()[2] for it in choices if it.startswith("attune")}


def test_a_hero_has_two_hands_one_suit_and_its_item_slots():
    """`equip.slots`, `equip.natural-armor`"""
    table = fitted(armor=1, hands=["axe", "dagger"])
    table.team.hero("human").items = [table.team.spoil("item", "cat-eye") for _ in range(4)]
    assert offered(table, ("weapon", "mace"), ("armor", "armor-2"), ("item", "cat-eye")) == {
        "hold human mace for axe",
        "hold human mace for dagger",
        "carry human mace",
        "wear human armor-2 for armor-1",
        "carry human cat-eye",
    }
    assert "carry human mace" not in table.do("carry human cat-eye").choices


@pytest.mark.parametrize("weapon", ["longspear", "greathammer", "shortbow", "crossbow"])
def test_a_two_handed_weapon_fills_both_hands(weapon):
    """`equip.two-handed`"""
    table = fitted(hands=["axe", "dagger"])
    assert offered(table, ("weapon", weapon)) == {
        f"hold human {weapon} for axe dagger",
        f"carry human {weapon}",
    }
    table.do(f"hold human {weapon} for axe dagger")
    assert "hold human axe" not in table.choices
    assert f"hold human axe for {weapon}" in table.choices


def test_worn_armor_and_a_held_shield_set_the_defences_and_a_carried_shield_does_not():
    """`equip.defences`, `equip.weight`"""
    table = fitted(armor=3, hands=["axe", "shield-4"])
    table.team.hero("human").items = [table.team.spoil("offhand", "shield-10")]
    assert sheet(table, "weight") == (10,)
    hero = fielded(table)
    assert (hero["armor"], hero["block"]) == (3, 4)


def test_two_shields_both_weigh_and_the_higher_blocks():
    """`equip.natural-armor`"""
    table = fitted(hands=["shield-4", "shield-6"])
    assert (sheet(table, "weight"), fielded(table)["block"]) == ((10,), 6)


@pytest.mark.parametrize(
    ("classes", "armor", "shield", "weight"),
    [
        ({}, 4, "shield-6", 14),
        ({"merc": 3}, 4, "shield-4", 12),
        ({"defender": 1}, 18, "shield-10", 18),
        ({"trooper": 1}, 12, "shield-4", 12),
        ({"trooper": 1}, 13, "shield-4", 26),
        ({"trooper": 3}, 5, "shield-6", 11),
        ({"smith": 1}, 2, "shield-6", 10),
        ({"smith": 1}, 2, "shield-6 flame-block", 4),
        ({}, 2, "shield-6 flame-block", 10),
    ],
)
def test_proficiency_halves_armors_weight_and_cancels_a_shields(classes, armor, shield, weight):
    """`equip.weight`, `equip.armor-untrained`, `equip.shield-trained`, `equip.proficiency`"""
    assert sheet(fitted(classes, armor, ["axe", shield]), "weight") == (weight,)


def test_a_loadout_may_reach_the_heavy_limit_but_not_pass_it():
    """`equip.limit`"""
    table = fitted()
    assert offered(table, ("armor", "armor-9"), ("armor", "armor-10")) == {"wear human armor-9"}
    held = offered(fitted(armor=7), ("offhand", "shield-4"), ("offhand", "shield-6"))
    assert "hold human shield-4" in held
    assert not any(it.startswith("hold human shield-6") for it in held)


@pytest.mark.parametrize("species", LIMITS)
def test_each_species_has_its_own_inclusive_limits(species):
    """`equip.brackets`, `equip.class`, `equip.focus`"""
    table = Table() if species == "human" else pair(species)
    light, medium, _ = LIMITS[species]
    assert sheet(table, "limits", name=species) == (list(LIMITS[species]),)
    for armor, expected in [
        (light, ("light", 5)),
        (light + 1, ("medium", 3)),
        (medium, ("medium", 3)),
        (medium + 1, ("heavy", 2)),
    ]:
        fitted({"defender": 1}, armor, name=species, table=table)
        assert sheet(table, "class", "slots", name=species) == expected


@pytest.mark.parametrize(
    ("armor", "expected"), [(2, ("light", 5)), (3, ("medium", 3)), (7, ("heavy", 2))]
)
def test_weight_gives_the_phase_and_focus_in_battle_whatever_the_damage(armor, expected):
    """`equip.class`, `equip.focus`, `equip.brackets`"""
    table = fitted(armor=armor)
    table.team.hero("human").armor.lost_armor = 2
    hero = fielded(table)
    assert (hero["class"], hero["focus"]) == expected


@pytest.mark.parametrize(
    ("species", "switch", "armor", "expected"),
    [
        ("necrotic", "weight", 0, ("light", 5)),
        ("unicorn", "weight", 0, ("light", 5)),
        ("necrotic", "printed", 0, ("heavy", 2)),
        ("unicorn", "printed", 0, ("medium", 3)),
        ("unicorn", "printed", 6, ("heavy", 2)),
    ],
)
def test_heroes_follow_weight_unless_their_printed_class_is_a_floor(
    species, switch, armor, expected
):
    """`equip.printed-class`"""
    table = pair(species, options={} if switch == "weight" else {"equip.printed-class": switch})
    fitted(armor=armor, name=species, table=table).start(dice=[3, 1, 7, 1, 1]).do("by hand")
    assert (unit(table, "red-2")["class"], unit(table, "red-2")["focus"]) == expected
    assert [unit(table, it)["class"] for it in ("blue-1", "blue-2")] == ["heavy", "medium"]


@pytest.mark.parametrize(("worn", "weight", "armor"), [(0, 0, 4), (3, 6, 4), (5, 10, 5)])
def test_a_saurs_scales_weigh_nothing_and_do_not_add_to_a_suit(worn, weight, armor):
    """`equip.natural-armor`"""
    table = fitted(armor=worn, name="saur", table=pair("saur"))
    assert sheet(table, "weight", name="saur") == (weight,)
    assert fielded(table, "red-2")["armor"] == armor


def test_a_hero_who_grows_heavier_sheds_items_and_spells_until_they_fit():
    """`equip.shrink`, `equip.spell-slots`"""
    table = fitted({"geomancer": 1}, attuned=["rot", "mirage", "entangle"])
    team, hero = table.team, table.team.hero("human")
    hero.items = [team.spoil("item", it) for it in ["cat-eye"] * 3 + ["fury-potion"] * 2]
    offered(table, ("armor", "armor-3"))
    table.do("wear human armor-3")
    assert set(table.choices) == {"unequip human cat-eye", "unequip human fury-potion"}
    table.do("unequip human cat-eye", "unequip human cat-eye", "forget human mirage")
    assert table.do("forget human rot").kind == "loadout"
    assert (len(hero.items), hero.attuned, len(team.loose)) == (3, ["entangle"], 2)


@pytest.mark.parametrize(("level", "slots"), [(1, 5), (2, 6), (3, 6)])
def test_an_advanced_defender_has_one_more_slot(level, slots):
    """`equip.extra-slot`"""
    table = fitted({"defender": level})
    assert (sheet(table, "slots"), fielded(table)["focus"]) == ((slots,), slots)


@pytest.mark.parametrize(
    ("armor", "attuned", "fitting"),
    [
        (0, ["rot"], {"mirage", "entangle", "heavy-fog", "heavy-blows"}),
        (0, ["wild-growth"], {"mirage", "entangle", "heavy-blows"}),
        (3, ["rot"], {"mirage", "heavy-blows"}),
        (3, ["rot", "naturalist"], set()),
    ],
)
def test_spells_fill_their_cost_in_slots_that_items_do_not_use(armor, attuned, fitting):
    """`equip.spell-slots`, `equip.spell-size`"""
    table = fitted({"geomancer": 1, "fighter": 1}, armor, attuned=attuned)
    table.team.hero("human").items = [table.team.spoil("item", "cat-eye") for _ in range(3)]
    assert attunable(table, "mirage", "entangle", "heavy-fog", "heavy-blows") == fitting


@pytest.mark.parametrize(("level", "fitting"), [(2, set()), (3, {"wild-growth"})])
def test_a_master_geomancers_spells_fill_one_slot_each(level, fitting):
    """`equip.spell-size`"""
    # Two spells that cost 3 and 2 fill all 5 slots, or for a master 2 of them.
    table = fitted({"geomancer": level}, attuned=["heavy-fog", "entangle"])
    assert attunable(table, "wild-growth") == fitting


def test_a_summoners_contract_fills_one_slot_whatever_it_costs():
    """`equip.spell-size`"""
    table = fitted({"summoner": 1}, armor=7, trees={"summoner": ["fire"]})
    assert attunable(table, "pyroblast") == {"pyroblast"}


@pytest.mark.parametrize(
    ("mastery", "tree", "spells"),
    [
        ("merc", None, set()),
        ("priest", "fire", {"firebolt", "fire-shield"}),
        ("priest", "healing", {"mend"}),
        ("zealot", "fire", {"fire-shield"}),
        ("summoner", "necromancy", {"raise-dead"}),
        ("psycher", None, {"psychic-slash"}),
        ("geomancer", None, {"rot"}),
        ("hacker", None, set()),
        ("sorcerer", "fire", set()),
    ],
)
def test_a_class_attunes_only_the_spells_of_its_tree(mastery, tree, spells):
    """`equip.spell-mastery`, `equip.spell-trees`"""
    table = fitted({mastery: 2}, trees={mastery: [tree]} if tree else {})
    known = ["firebolt", "fire-shield", "mend", "raise-dead", "psychic-slash", "rot", "power-shot"]
    assert attunable(table, *known) == spells


def test_each_locked_slot_takes_one_from_the_focus_cap():
    """`equip.locked-slot`"""
    assert fielded(fitted({"fighter": 1}, attuned=["heavy-blows", "naturalist"]))["focus"] == 3


def test_a_lock_changes_between_battles_and_not_in_one():
    """`equip.locked-slot`"""
    table = fitted({"zealot": 2}, trees={"zealot": ["healing"]}, attuned=["barrier"])
    table.do("loadout human", "lock human barrier", "done").start()
    assert table.setup["red"][0]["spells"] == ["barrier locked"]
    table.fight().do("unlock human barrier").until("battle").do("by hand")
    assert unit(table)["focus"] == 5
    table = fitted({"zealot": 2}, trees={"zealot": ["healing"]}, attuned=["barrier"])
    activated(table.do("loadout human", "lock human barrier", "done"))
    assert unit(table)["focus"] == 4
    assert not any("lock" in it for it in table.choices)


@pytest.mark.parametrize(
    ("mastery", "school", "weapons"),
    [
        ("fighter", "artus-tribe", {"dagger"}),
        ("fighter", "oni-bandits", {"dagger", "shortbow", "axe"}),
        ("trooper", "ekkenis-militia", {"axe", "shortbow"}),
        ("trooper", "zilant-guard", {"mace", "javelin"}),
        ("trooper", "mithos-mercs", {"sword", "crossbow", "longspear"}),
        ("trooper", "arena-security", {"dagger", "greathammer"}),
        ("merc", "mace", {"mace"}),
    ],
)
def test_a_school_trains_its_own_weapons_and_any_other_is_held_untrained(mastery, school, weapons):
    """`equip.schools`, `equip.weapon-untrained`, `equip.proficiency`"""
    table = fitted({mastery: 1}, hands=[], schools={mastery: school})
    every = [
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
    offered(table, *(("weapon", it) for it in every))
    for weapon in every:
        table.do(f"hold human {weapon}")
        assert sheet(table, "attack") == (f"{weapon}({'N' if weapon in weapons else 'U'})",)
        table.do(f"unequip human {weapon}")


def test_a_fighter_of_any_school_is_trained_in_its_natural_weapons():
    """`equip.proficiency`"""
    table = fitted(
        {"fighter": 1}, 0, ["mace"], "saur", pair("saur"), schools={"fighter": "oni-bandits"}
    )
    assert fielded(table, "red-2")["weapons"] == ["mace(U)", "claw(N)", "bite(N)"]


@pytest.mark.parametrize(
    ("classes", "weapon", "attack"),
    [
        ({"merc": 3}, "mace", "mace(U)"),
        ({}, "axe masterwork", "axe(N)"),
        ({"merc": 2}, "axe masterwork", "x2 axe(M)"),
        ({"merc": 3}, "axe masterwork", "x3 axe(M)"),
        ({"smith": 2}, "axe masterwork", "axe(N)"),
        ({"smith": 3}, "axe masterwork", "axe(A)"),
        ({"smith": 3}, "axe flame-slash", "axe(A)"),
    ],
)
def test_a_masterwork_is_one_level_higher_but_not_above_master_or_a_smiths(classes, weapon, attack):
    """`craft.masterwork`, `equip.proficiency`"""
    table = fitted(classes, hands=[weapon], schools={"merc": "axe"} if "merc" in classes else {})
    assert sheet(table, "attack") == (attack,)
    assert fielded(table)["weapons"][0].endswith(attack[-3:])


@pytest.mark.parametrize(
    ("mastery", "card", "action"),
    [("bard", "lyre", "use lyre-inspire"), ("hacker", "firebolt-wand", "cast firebolt")],
)
def test_anyone_holds_special_gear_but_only_its_class_can_use_it(mastery, card, action):
    """`equip.special`"""
    for classes in ({"thief": 1}, {mastery: 1}):
        table = fitted(classes)
        offered(table, ("offhand", card))
        activated(table.do(f"hold human {card}", "done"))
        assert any(it.startswith(action) for it in table.choices) == (mastery in classes)


@pytest.mark.parametrize(("mastery", "weight"), [("thief", 1), ("guard", 2)])
def test_a_banner_doubles_capture_weight_only_in_a_guards_hand(mastery, weight):
    """`equip.special`"""
    table = fitted({mastery: 1}, hands=["axe", "battle-standard"])
    fielded(table)
    assert unit(table, "red-2")["weight"] == weight


def test_auos_in_armor_6_is_medium_unless_he_is_proficient(tmp_path):
    """`equip.armor-untrained`, `equip.class`, `equip.focus`, `equip.defences`"""
    (tmp_path / "cards.toml").write_text(
        '[unit.duellist]\nclass = "light"\nmove = 5\nfocus = 5\ntoughness = 5\narmor = 0\n'
        "block = 0\ndodge = 15\nwill = 10\nlimits = [6, 13, 20]\n"
    )
    (tmp_path / "tables.toml").write_text('game = "gauntlet"\nspecies.human = "duellist"\n')
    table = Table(content=tmp_path)
    assert sheet(table, "class", "slots") == ("light", 5)
    assert sheet(fitted({"trooper": 1}, 6, table=table), "weight", "class") == (6, "light")
    offered(fitted(table=table), ("armor", "armor-6"))
    table.do("wear human armor-6", "done")
    assert sheet(table, "weight", "class", "slots") == (12, "medium", 3)
    hero = fielded(table)
    assert [hero[it] for it in ("armor", "move", "toughness", "dodge", "will")] == [6, 5, 5, 15, 10]


def test_a_species_whose_card_has_trained_gear_is_refused(tmp_path):
    (tmp_path / "tables.toml").write_text('game = "gauntlet"\nspecies.human = "auos"\n')
    with pytest.raises(ContentError, match=r"species\.human.*x2 sword"):
        Table(content=tmp_path)
