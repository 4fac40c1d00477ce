"""The loot lottery and the spoil tables."""

import pytest

from gauntlet.support import Table

CUPS = ["lyre", "wand", "cuirass", "banner"]
SPELLS = """firebolt mend blessed-bolts psychic-shield stalagmite vine-leash psychic-slash
rangers-blessing psychic-armor lightning-strike mirage necro-cackle rot ward fire-shield power-shot
entangle heal summon-skeleton corpse-explosion guiding-shot barrier fire-ray fireball raise-dead
wild-growth heavy-fog corroding-strike blinding-shards drain-life pyroblast"""
RECIPES = """congel-potion skill-potion alert-potion fury-potion rage-potion grit-potion cat-eye
congel-potion skill-potion wyvern-venom dedurus-poison fury-potion hunter-elixir
expulsion-grenade"""
TECHNIQUES = """ekkenis-militia zilant-guard mithos-mercs arena-security artus-tribe oni-bandits
heavy-blows finesse-strikes naturalist battle-formation planted-stance shield-wall firing-line
onslaught shockwave wheel echoing-slice sunder vice vault pin snipe improvise"""
OFFHANDS = """shield-4 shield-4 lyre flute drum horn firebolt-wand necro-cackle-wand shield-6
battle-standard skjold insectoid-head shield-8 shield-10"""
WEAPONS = "dagger axe mace longspear sword javelin greathammer shortbow crossbow"
RANGED = ("javelin", "shortbow", "crossbow")
EFFECTS = ["heavy", "splash", "sunder", "concussive", "soothing", "flame", "flash"]
TRIGGERS = ["incision", "volley", "snipe", "slash", "block"]
TIERS, FACES = range(1, 6), range(1, 11)


def lottery(tier=1, tokens=999):
    table = Table()
    table.team.cups = CUPS[: tier - 1]
    table.start(f"run {tier}").attempt.tokens = tokens
    return table.fight("lost")


def take(table, dice=()):
    return table.do(table.choices[0], dice=dice)


def drop(table, tier, kind, face, rune=()):
    take(table.do(f"roll {tier}", dice=[kind, face]), rune)
    if table.kind == "rune":
        return table.choices
    spoil = table.team.loose.pop()
    assert spoil.tier == tier
    return spoil.kind, spoil.card, spoil.enchantment


def test_the_lottery_comes_straight_after_the_run_and_before_the_downtime():
    """`loot.when`"""
    table = lottery(tokens=3)
    assert (table.kind, table.team.tokens) == ("lottery", 3)
    assert table.do("finish").kind == "downtime"


@pytest.mark.parametrize(
    ("tier", "prices"),
    [(1, [1, 4]), (3, [1, 2, 3, 8]), (4, [1, 2, 3, 4, 10]), (5, [1, 2, 3, 4, 5])],
)
def test_a_roll_costs_its_tier_and_one_above_the_run_double_that(tier, prices):
    """`loot.cost`, `loot.tier-higher`, `loot.higher-cost`"""
    table = lottery(tier)
    assert table.choices == ["finish", *(f"roll {it}" for it in range(1, len(prices) + 1))]
    for wanted, price in enumerate(prices, 1):
        before = table.team.tokens
        drop(table, wanted, 9, 1)
        assert before - table.team.tokens == price


def test_only_rolls_that_can_be_paid_for_are_offered():
    """`loot.cost`, `loot.higher-cost`"""
    assert lottery(3, tokens=2).choices == ["finish", "roll 1", "roll 2"]
    assert "roll 2" not in lottery(tokens=3).choices
    assert "roll 2" in lottery(tokens=4).choices


def test_the_first_die_gives_the_type_and_the_second_the_spoil():
    """`loot.dice`, `loot.type`"""
    table = lottery()
    for face in FACES:
        take(table.do("roll 1", dice=[face, 3]))
    assert [(it.kind, it.card, it.is_discovery) for it in table.team.loose] == [
        *[("spell", "blessed-bolts", True)] * 2,
        ("recipe", "alert-potion", True),
        *[("technique", "mithos-mercs", True)] * 2,
        *[("weapon", "mace", False)] * 3,
        ("armor", "armor-2", False),
        ("offhand", "lyre", False),
    ]


def test_a_roll_is_changed_for_a_token_a_time_until_none_is_left():
    """`loot.reroll-type`, `loot.reroll-spoil`, `loot.no-limit`"""
    table = lottery(tokens=5).do("roll 1", dice=[9, 1])
    for choice, dice, offer, left in [
        ("reroll spoil", [10], "take armor 1 armor-5", 3),
        ("reroll type", [1, 2], "take spell 1 mend", 2),
        ("reroll type", [10, 3], "take offhand 1 lyre", 1),
    ]:
        table.do(choice, dice=dice)
        assert (table.choices, table.team.tokens) == ([offer, "reroll type", "reroll spoil"], left)
    table.do("reroll spoil", dice=[5])
    assert (table.kind, [str(it) for it in table.team.loose]) == ("downtime", ["drum/1"])


def test_stepping_down_reads_the_same_dice_a_tier_lower_as_far_as_tier_1():
    """`loot.tier-lower`, `loot.lower-detail`"""
    table = lottery(3, tokens=10).do("roll 3", dice=[9, 5])
    assert table.do("step down").choices[0] == "take armor 2 armor-6"
    assert table.do("reroll spoil", dice=[9]).choices[0] == "take armor 2 armor-8"
    assert table.do("reroll type", dice=[1, 2]).choices[0] == "take spell 2 psychic-slash"
    assert table.do("step down").choices == ["take spell 1 mend", "reroll type", "reroll spoil"]
    assert (take(table).team.tokens, str(table.team.loose[0])) == (3, "mend/1")


def test_a_roll_above_the_run_can_step_down_but_is_never_rolled_again():
    """`loot.tier-higher`, `loot.lower-detail`"""
    table = lottery(2).do("roll 3", dice=[9, 1])
    assert table.choices == ["take armor 3 armor-8", "step down"]
    assert table.do("step down").choices == ["take armor 2 armor-4", "step down"]


@pytest.mark.parametrize(
    ("die", "kind", "ladder", "length"),
    [
        (1, "spell", SPELLS, 31),
        (3, "recipe", RECIPES, 14),
        (4, "technique", TECHNIQUES, 23),
        (10, "offhand", OFFHANDS, 14),
    ],
    ids=["spell", "alchemy", "technique", "offhand"],
)
def test_each_tier_is_a_window_of_ten_on_its_ladder(die, kind, ladder, length):
    """`loot.tables`, `loot.spell-ladder`, `loot.alchemy-ladder`, `loot.technique-ladder`,
    `loot.offhand-ladder`
    """
    table, entries = lottery(5), ladder.split()
    assert len(entries) == length
    for tier in TIERS:
        window = entries[(tier - 1) * (length - 10) // 4 :][:10]
        assert [drop(table, tier, die, it) for it in FACES] == [(kind, it, "") for it in window]


def test_armor_is_the_base_of_its_tier_and_half_the_die():
    """`loot.armor-table`"""
    table = lottery(5)
    for tier, base in enumerate([0, 3, 7, 11, 15], 1):
        for face in FACES:
            kind, card, _ = drop(table, tier, 9, face)
            assert (kind, table.play.cards["gear"][card]["armor"]) == (
                "armor",
                base + (face + 1) // 2,
            )


def test_weapons_are_plain_then_masterwork_then_runed_and_at_last_grant_their_ougi():
    """`loot.weapon-table`, `loot.random-rune`"""
    table = lottery(5)
    for face, weapon in enumerate(WEAPONS.split(), 1):
        triggers = ["volley", "snipe"] if weapon in RANGED else ["incision", "slash"]
        assert drop(table, 1, 6, face) == ("weapon", weapon, "")
        assert drop(table, 2, 6, face) == ("weapon", weapon, "masterwork")
        for die, trigger in enumerate(triggers, 1):
            assert drop(table, 3, 6, face, [6, die]) == ("weapon", weapon, f"flame-{trigger}")
        assert drop(table, 4, 6, face) == [f"rune {a}-{b}" for a in EFFECTS for b in triggers]
        table.do(f"rune flash-{triggers[1]}")
        assert str(table.team.loose.pop()) == f"{weapon}+flash-{triggers[1]}/4"
        assert drop(table, 5, 6, face) == ("weapon", weapon, "ougi")


def test_a_ten_on_the_weapon_table_is_a_recipe():
    """`loot.weapon-table`"""
    table = lottery(5)
    assert drop(table, 1, 6, 10) == ("recipe", "masterwork", "")
    for tier in (2, 3):
        assert drop(table, tier, 6, 10, [2, 9]) == ("recipe", "splash-block", "")
    for tier in (4, 5):
        assert drop(table, tier, 6, 10) == [f"rune {a}-{b}" for a in EFFECTS for b in TRIGGERS]
        assert str(table.do("rune heavy-snipe").team.loose.pop()) == f"recipe-heavy-snipe/{tier}"


def test_a_random_rune_is_rolled_in_printed_order_once_the_spoil_is_taken():
    """`loot.random-rune`"""
    table = lottery(2)
    for face, effect in enumerate(EFFECTS, 1):
        assert drop(table, 2, 6, 10, [8, 9, 10, face, 1])[1] == f"{effect}-incision"
    for face in FACES:
        assert drop(table, 2, 6, 10, [1, face])[1] == f"heavy-{TRIGGERS[(face - 1) // 2]}"


def test_an_owner_can_overwrite_one_cell(tmp_path):
    """`loot.tables`"""
    rules = tmp_path / "house.toml"
    rules.write_text('game = "gauntlet"\nloot.spoils.armor.1 = { 9 = "armor-8" }\n')
    table = Table(content=rules).start()
    table.attempt.tokens = 9
    table.fight("lost")
    assert [drop(table, 1, 9, it)[1] for it in (8, 9, 10)] == ["armor-4", "armor-8", "armor-5"]
