"""Time cycles, and the recoveries, care, attunements and crafts that take them."""

import pytest

from gauntlet.support import KO, Table
from lanista.campaign.state import Claim, Injuries


def locked(table):
    return [hero["locked"] for hero in table.campaign.record()["heroes"]]


def jobs(table, name, *choices):
    table.do(f"jobs {name}", *choices)
    return table.do("done") if table.kind == "jobs" else table


def offered(table, name, verb):
    choices = {it for it in table.do(f"jobs {name}").choices if it.startswith(f"{verb} ")}
    if table.kind == "jobs":
        table.do("done")
    return choices


def wait(table):
    """With nothing stored, so that it costs nothing."""
    team = table.team
    library, team.library = team.library, []
    table.do("wait").until("downtime")
    team.library = library
    return table.do()


def stocked(classes, kind, *cards):
    table = Table()
    team = table.team
    team.hero("human").classes = classes
    team.library, team.library_slots = [team.spoil(kind, it, 1) for it in cards], len(cards)
    return table


def ward(classes, vigor=0, **hurt):
    """A Dverg of these classes, and a Human with these injuries."""
    table = Table()
    table.team.hero("dverg").classes = classes
    table.team.hero("human").hurt, table.team.hero("human").vigor = Injuries(**hurt), vigor
    return table


@pytest.mark.parametrize("result", ["won", "lost"])
@pytest.mark.parametrize("attempt", ["run 1", "cup lyre"])
def test_an_attempt_passes_one_cycle_at_its_end_however_it_goes(attempt, result):
    """`lock.cycle`, `lock.tick`"""
    table = Table()
    team = table.team
    team.qualified, team.hero("human").armor = [1], team.spoil("armor", "armor-1", 1)
    table.start(attempt)
    fallen = {"blue_1": KO, "blue_2": KO} if result == "won" else {"red_1": KO, "red_2": KO}
    while table.kind == "battle":
        assert team.time == 0
        table.fight(result, **fallen).until("battle", "downtime")
    assert team.time == 1


def test_a_locked_hero_sits_out_runs_and_cups_until_its_time_has_passed():
    """`lock.unavailable`, `lock.cycle`"""
    table = ward({}, vigor=2)
    table.team.qualified, table.team.hero("dverg").armor = (
        [1],
        table.team.spoil("armor", "armor-1", 1),
    )
    jobs(table, "human", "recover human stats")
    for owed in (2, 1):
        assert (locked(table), "cup lyre" in table.choices) == ([owed, 0], False)
        assert [it["name"] for it in table.start().setup["red"]] == ["dverg"]
        table.fight("lost").until("downtime")
    assert "cup lyre" in table.choices
    assert [it["name"] for it in table.start().setup["red"]] == ["human", "dverg"]


def test_a_wait_costs_a_stored_item_of_the_teams_choice_and_is_free_with_none():
    """`lock.wait`, `lock.wait-free`, `lock.tick`"""
    table = stocked({}, "spell", "mend")
    team = table.team
    team.vault, team.vault_slots = [team.spoil("weapon", "sword", 1)], 1
    team.loose = [team.spoil("weapon", "dagger", 1)]
    for hero in team.heroes:
        hero.vigor = 3
        jobs(table, hero.name, f"recover {hero.name} stats")
    assert set(table.do("wait", "go on").choices) == {"give vault sword/1", "give library mend/1"}
    table.do("give library mend/1")
    assert (len(team.vault), team.library, locked(table)) == (1, [], [2, 2])
    assert (table.do("wait").team.vault, locked(table)) == ([], [1, 1])
    assert (table.do("wait").team.time, locked(table)) == (3, [0, 0])
    assert (team.vault_slots, team.library_slots, len(team.hero("human").hands)) == (1, 1, 1)


def test_one_cycle_cures_every_minor_injury_but_not_stat_loss():
    """`lock.minor`"""
    table = ward({}, vigor=1, bleed=7, arms=1, legs=2)
    hero = table.team.hero("human")
    hero.armor = table.team.spoil("armor", "armor-4", 1)
    hero.armor.lost_armor, hero.hands[0].broken = 3, True
    assert (locked(jobs(table, "human", "recover human minor")), hero.hurt.bleed) == ([1, 0], 7)
    wait(table)
    assert (hero.hurt, hero.vigor, list(map(str, hero.gear))) == (
        Injuries(),
        1,
        ["axe", "armor-4/1"],
    )


@pytest.mark.parametrize("vigor", [0, 1, 3])
def test_a_ko_takes_one_cycle_and_each_use_of_vigor_one_more(vigor):
    """`lock.ko`, `lock.ko-cost`"""
    table = ward({}, vigor, ko=True)
    hero = table.team.hero("human")
    jobs(table, "human", "recover human ko", *["recover human stats"] * bool(vigor))
    for owed in range(1 + vigor, 0, -1):
        assert locked(table) == [owed, 0]
        wait(table)
    assert (hero.hurt.ko, hero.vigor, locked(table)) == (False, 0, [0, 0])


def test_jobs_run_in_turn_recoveries_first_and_each_takes_effect_at_its_end():
    """`lock.queue`"""
    table = ward({}, vigor=2, ko=True, bleed=1)
    hero = table.team.hero("human")
    table.team.claims = [Claim("human", "thief", 1), Claim("human", "acrobat", 1)]
    assert table.do("jobs human").choices == ["done", "recover human ko"]
    table.do("recover human ko", "train human acrobat N", "recover human minor")
    table.do("train human thief N", "recover human stats")
    assert table.choices == ["done", "reset human"]
    table.do("done")
    for expected in [
        (2, 1, []),
        (2, 1, []),
        (0, 1, []),
        (0, 0, []),
        (0, 0, ["acrobat"]),
        (0, 0, ["acrobat", "thief"]),
    ]:
        wait(table)
        assert (hero.hurt.ko, hero.vigor, hero.hurt.bleed, list(hero.classes)) == (False, *expected)


def test_nobody_recovers_unless_told_to():
    """`lock.queue`"""
    table = wait(ward({}, vigor=1, ko=True, bleed=1))
    hero = table.team.hero("human")
    assert (hero.hurt, hero.vigor, locked(table)) == (Injuries(ko=True, bleed=1), 1, [0, 0])


def test_a_job_is_checked_against_what_the_jobs_before_it_will_have_done():
    """`lock.queue`"""
    table = stocked({}, "spell", "rot")
    table.team.claims = [Claim("human", "geomancer", 1)]
    assert not offered(table, "human", "attune")
    jobs(table, "human", "train human geomancer N")
    assert offered(table, "human", "attune") == {"attune human rot"}
    assert not offered(jobs(table, "human", "reset human"), "human", "attune")


@pytest.mark.parametrize(
    ("carer", "hurt", "recoveries", "left"),
    [
        ("medic", {"ko": True}, ["ko"], 0),
        ("medic", {"vigor": 3}, ["stats"], 2),
        ("medic", {"ko": True, "vigor": 2}, ["ko", "stats"], 2),
        ("medic", {"bleed": 9, "arms": 2}, ["minor"], 0),
        ("medic", {"ko": True, "vigor": 1, "legs": 1}, ["ko", "stats", "minor"], 1),
        ("medic", {"bleed": 1, "lost_armor": 1}, ["minor"], 1),
        ("smith", {"lost_armor": 2}, ["minor"], 0),
        ("smith", {"lost_armor": 2, "bleed": 1}, ["minor"], 1),
        ("smith", {"ko": True, "lost_armor": 2}, ["ko", "minor"], 1),
    ],
)
def test_a_carer_shortens_recoveries_of_its_kind_and_stays_for_the_rest(
    carer, hurt, recoveries, left
):
    """`lock.carer`, `lock.carer-detail`"""
    table = ward({carer: 1}, **hurt)
    jobs(table, "human", *(f"recover human {it}" for it in recoveries))
    assert locked(jobs(table, "dverg", f"tend dverg {carer} human")) == [left, left]
    for _ in range(left):
        wait(table)
    hero = table.team.hero("human")
    assert (hero.hurt, hero.vigor, locked(table)) == (Injuries(), 0, [0, 0])


@pytest.mark.parametrize(
    ("is_ko", "before", "after", "left"),
    [(True, "ko", ["stats", "minor"], 3), (False, "minor", ["stats"], 2)],
)
def test_care_covers_recoveries_that_are_queued_after_it(is_ko, before, after, left):
    """`lock.carer`, `lock.carer-detail`"""
    table = ward({"medic": 1}, vigor=3, ko=is_ko, bleed=2)
    jobs(table, "human", f"recover human {before}")
    jobs(table, "dverg", "tend dverg medic human")
    assert locked(jobs(table, "human", *(f"recover human {it}" for it in after))) == [left, left]


def test_a_smith_mends_a_broken_item_for_nothing_and_a_medic_cannot():
    """`lock.carer`, `lock.carer-detail`"""
    table = ward({"medic": 1, "smith": 1})
    axe = table.team.hero("human").hands[0]
    axe.broken = True
    jobs(table, "human", "recover human minor")
    assert offered(table, "dverg", "tend") == {"tend dverg smith human"}
    assert (locked(jobs(table, "dverg", "tend dverg smith human")), axe.broken) == ([0, 0], False)


def test_a_medic_treats_itself_and_others_for_the_longest_recovery_and_two_do_not_stack():
    """`lock.carer-detail`"""
    table = ward({"medic": 1}, vigor=4)
    table.team.hero("human").classes, table.team.hero("dverg").vigor = {"medic": 2}, 2
    jobs(table, "human", "recover human stats")
    jobs(table, "dverg", "recover dverg stats", "tend dverg medic dverg", "tend dverg medic human")
    assert locked(table) == [3, 3]
    assert not offered(table, "human", "tend")
    assert not offered(wait(table), "human", "tend")


@pytest.mark.parametrize("hindrance", ["ko", "locked"])
def test_a_carer_must_have_begun_the_downtime_unlocked_and_on_its_feet(hindrance):
    """`lock.carer-detail`"""
    table = ward({"medic": 1}, vigor=2)
    medic = table.team.hero("dverg")
    if hindrance == "ko":
        medic.hurt.ko = True
        jobs(wait(table), "dverg", "recover dverg ko")
    else:
        medic.vigor = 2
        wait(jobs(table, "dverg", "recover dverg stats"))
    assert not offered(jobs(table, "human", "recover human stats"), "dverg", "tend")


@pytest.mark.parametrize("is_locked", [False, True])
def test_gear_changes_at_once_even_on_a_locked_hero(is_locked):
    """`lock.equip-free`, `lock.attune-detail`"""
    table = ward({}, vigor=1)
    team = table.team
    if is_locked:
        jobs(table, "human", "recover human stats")
    found = [
        ("weapon", "sword"),
        ("offhand", "shield-4"),
        ("armor", "armor-1"),
        ("item", "cat-eye"),
    ]
    team.loose = [team.spoil(*it) for it in found]
    table.do("loadout human", "hold human sword for axe", "hold human shield-4")
    table.do("wear human armor-1", "carry human cat-eye", "done")
    assert [it.card for it in team.hero("human").gear] == [card for _, card in found]
    assert (locked(table), team.time) == ([int(is_locked), 0], 0)


@pytest.mark.parametrize(
    ("classes", "kind", "cards"),
    [
        ({"geomancer": 1}, "spell", ["rot", "mirage"]),
        ({"fighter": 1}, "technique", ["heavy-blows", "naturalist"]),
        ({"trooper": 2}, "technique", ["shield-wall"]),
    ],
)
def test_one_cycle_attunes_a_whole_list_and_forgetting_is_free(classes, kind, cards):
    """`lock.attune`, `lock.attune-detail`"""
    table = stocked(classes, kind, *cards)
    hero = table.team.hero("human")
    assert not any(it.startswith("attune") for it in table.do("loadout human").choices)
    jobs(table.do("done"), "human", *(f"attune human {it}" for it in cards))
    assert (locked(table), hero.attuned) == ([1, 0], [])
    wait(table)
    assert hero.attuned == cards
    table.do("loadout human", f"forget human {cards[0]}")
    assert (locked(table), hero.attuned) == ([0, 0], cards[1:])


@pytest.mark.parametrize(("caster", "spell"), [("priest", "mend"), ("psycher", "psychic-slash")])
def test_priests_and_psychers_change_their_own_spells_in_no_time(caster, spell):
    """`lock.attune-detail`"""
    table = stocked({caster: 1, "geomancer": 1}, "spell", spell, "rot")
    hero = table.team.hero("human")
    hero.trees = {"priest": ["healing"]} if caster == "priest" else {}
    table.do("loadout human", f"attune human {spell}")
    assert "attune human rot" not in table.choices
    assert (locked(table), hero.attuned) == ([0, 0], [spell])


@pytest.mark.parametrize(
    ("mastery", "crafts"),
    [
        ("alchemist", ["cat-eye"]),
        (
            "smith",
            [
                "masterwork on human axe",
                "flame-slash on human axe",
                "heavy-block on loose shield-4",
            ],
        ),
        ("enchant", ["flame-slash on human axe", "heavy-block on loose shield-4"]),
        ("medic", []),
    ],
)
def test_each_crafter_has_its_own_recipes_and_each_recipe_its_own_gear(mastery, crafts):
    """`craft.who`, `craft.one-enchant`"""
    table = stocked({mastery: 1}, "recipe", "cat-eye", "masterwork", "flame-slash", "heavy-block")
    team = table.team
    team.hero("dverg").hands = []
    team.loose = [team.spoil("offhand", "shield-4"), team.spoil("offhand", "lyre")]
    team.loose.append(team.spoil("armor", "armor-2"))
    assert offered(table, "human", "craft") == {f"craft human {it}" for it in crafts}


def test_an_alchemist_makes_one_item_a_cycle_and_keeps_the_recipe():
    """`craft.time`, `craft.who`"""
    table = stocked({"alchemist": 1}, "recipe", "cat-eye")
    jobs(table, "human", "craft human cat-eye", "craft human cat-eye")
    assert (locked(table), table.team.loose, len(table.team.library)) == ([2, 0], [], 1)
    assert (list(map(str, wait(table).team.loose)), locked(table)) == (["cat-eye"], [1, 0])


@pytest.mark.parametrize(
    ("old", "new"),
    [("masterwork", "flame-slash"), ("flame-slash", "masterwork"), ("ougi", "heavy-incision")],
)
def test_an_item_is_away_for_a_cycle_and_comes_back_loose_with_only_its_new_enchantment(old, new):
    """`craft.time`, `craft.one-enchant`, `craft.who`"""
    table = stocked({"smith": 1}, "recipe", new)
    team = table.team
    team.hero("dverg").hands = [team.spoil("weapon", "mace", 2, old)]
    jobs(table, "human", f"craft human {new} on dverg mace+{old}/2")
    assert (team.hero("dverg").hands, team.loose, locked(table)) == ([], [], [1, 0])
    table.start().fight("lost").until("downtime")
    assert (list(map(str, team.loose)), team.hero("dverg").hands) == ([f"mace+{new}/2"], [])


def test_any_of_seven_effects_joins_any_of_five_triggers():
    """`craft.runes`"""
    effects = ["heavy", "splash", "sunder", "concussive", "soothing", "flame", "flash"]
    bearers = {
        "incision": "axe",
        "volley": "shortbow",
        "snipe": "shortbow",
        "slash": "axe",
        "block": "shield-4",
    }
    table = Table()
    table.team.cups = ["lyre", "wand", "cuirass"]
    table.start("run 4").attempt.tokens = 4
    table.fight("lost").until("lottery").do("roll 4", dice=[6, 10])
    assert set(table.choices) == {f"rune {one}-{other}" for one in effects for other in bearers}
    for effect in effects:
        table = Table()
        table.team.hero("human").items = [
            table.team.spoil(
                "offhand" if trigger == "block" else "weapon", card, 3, f"{effect}-{trigger}"
            )
            for trigger, card in bearers.items()
        ]
        table.start().fight("lost")
