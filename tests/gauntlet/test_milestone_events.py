"""The milestone generator, and the Arena, Interference, Sidequest and Luck events."""

import json

import pytest

from gauntlet.milestones import (
    ARENA,
    BATTLE,
    DILEMMA,
    INTERFERENCE,
    LUCK,
    SIDEQUEST,
    at_milestone,
    coop,
    draw,
    win_three,
)
from gauntlet.support import KO, Table
from lanista.campaign.state import Hero, Injuries

EVENTS = {
    (1, 2): "battle: cup-preview cup-preview bully-champion duelist duelist monster rematch"
    " ladder-trolls ladder-trolls regional-politics",
    (3, 4): "arena: volcano marsh marsh blackout wide-plain blessed blessed toxic underground"
    " underground",
    (5,): "dilemma: throw-match throw-match double-or-nothing better-offer better-offer potion"
    " only-one drop-out drop-out mvp",
    (6, 7): "interference: fan-chants fan-chants daemonic kami living-divine ancient maeoric"
    " superfan superfan superfan",
    (8,): "sidequest: tactical-battle tactical-battle tactical-battle journey-survival"
    " overworld-battle pvp-duel mini-dungeon city-espionage character-swap character-swap",
    (9, 10): "luck: lightning-knockout ringers ringers stop-thief stacked stacked crowd-favorite"
    " support-staff karma karma",
}


def test_an_event_is_offered_free_at_a_milestone_and_nowhere_else():
    """`milestone.optional`, `milestone.when`"""
    table = Table(options={"run.opt-out-when": "any-win"}).start()
    for _ in range(2):
        assert table.fight().until("milestone").choices == ["go on", "stop"]
        table.until("battle")
    assert table.fight().until("milestone").choices == ["stop", "go on", "draw event"]
    table.do("draw event", dice=[ARENA, 1])
    assert (table.attempt.tokens, table.until("battle").setup["granted"]) == (0, ["volcano"])
    assert at_milestone().do("go on").kind == "card"


def test_a_drawn_event_binds_unless_a_token_rolls_it_again():
    """`milestone.when`, `milestone.reroll-type`, `milestone.reroll-event`"""
    table = at_milestone(tokens=3).do("draw event", dice=[ARENA, 1])
    assert table.choices == ["accept arena volcano", "reroll type", "reroll event"]
    table.do("reroll event", dice=[4])
    assert (table.choices[0], table.attempt.tokens) == ("accept arena blackout", 2)
    table.do("reroll type", dice=[INTERFERENCE, 4])
    assert (table.choices[0], table.attempt.tokens) == ("accept interference kami", 1)
    table.do("reroll event", dice=[8]).until("battle")
    assert (table.setup["granted"], table.attempt.tokens) == (["superfan"], 0)


def test_two_dice_give_the_type_and_the_event():
    """`milestone.type`"""
    table = at_milestone(coop("Ann", "Bo"), tier=2, tokens=200).do("draw event")
    table.team.heroes.append(Hero("saur", "saur", "Ann"))
    for faces, row in EVENTS.items():
        kind, events = row.split(": ")
        for face in faces:
            rolled = [table.do("reroll type", dice=[face, it]).choices[0] for it in range(1, 11)]
            assert rolled == [f"accept {kind} {it}" for it in events.split()]


@pytest.mark.parametrize(
    ("dice", "event"),
    [
        ([BATTLE, 7, 6], "battle monster"),
        ([DILEMMA, 7, 6], "dilemma potion"),
        ([DILEMMA, 4, 5, 10], "dilemma mvp"),
    ],
)
def test_an_event_that_cannot_happen_has_its_die_rolled_again_free(dice, event):
    """`milestone.impossible`"""
    table = at_milestone().do("draw event", dice=dice)
    assert (table.choices[0], table.attempt.tokens) == (f"accept {event}", 10)


@pytest.mark.parametrize(
    ("kind", "face", "term", "value"),
    [
        (ARENA, 1, "granted", ["volcano"]),
        (ARENA, 2, "granted", ["marsh"]),
        (ARENA, 4, "granted", ["blackout"]),
        (ARENA, 5, "zone", "whole"),
        (ARENA, 6, "granted", ["blessed-arena"]),
        (ARENA, 8, "granted", ["toxic-arena"]),
        (ARENA, 9, "zone", "front"),
        (INTERFERENCE, 3, "granted", ["daemonic-interference"]),
        (INTERFERENCE, 4, "granted", ["bears-vengeance"]),
        (INTERFERENCE, 5, "granted", ["bless-and-smite"]),
        (INTERFERENCE, 6, "granted", ["ancient-interference"]),
        (INTERFERENCE, 7, "granted", ["maeoric-interference"]),
        (INTERFERENCE, 8, "granted", ["superfan"]),
    ],
)
def test_an_arena_or_interference_is_over_both_sides_for_three_battles(kind, face, term, value):
    """`milestone.three-battles`, `event.volcano`, `event.marsh`, `event.blackout`,
    `event.wide-plain`, `event.blessed`, `event.toxic`, `event.underground`, `event.daemonic`,
    `event.kami`, `event.living-divine`, `event.ancient`, `event.maeoric`, `event.superfan`
    """
    table, usual = draw(at_milestone(), kind, face), {"granted": [], "zone": "standard"}
    setups = [*win_three(table), table.do("go on").until("battle").setup]
    terms = [{key: it[key] for key in usual} for it in setups]
    assert terms == [usual | {term: value}] * 3 + [usual]


def dummy(cell):
    return {"card": "human-refugee", "at": cell, "toughness": 0, "dodge": 0, "will": 0}


def restaged(table, red, blue):
    """The battle that is about to be fought, with other units."""
    setup = table.setup | {"red": red, "blue": blue, "overtime": False}
    return table.play.content.stage(setup).seeded_match(None, 1, 1)


def pass_until(match, is_reached):
    while not is_reached(position := json.loads(match.position())):
        actions = [str(it) for it in match.legal_actions()]
        match.play("end" if "end" in actions else actions[0])
    return position


def idle(table, red, blue):
    """The winners if one unit a side stands in these rows, and nobody does anything."""
    match = restaged(table, [dummy(f"{red}-left")], [dummy(f"{blue}-left")])
    pass_until(match, lambda _: match.seat is None)
    return json.loads(match.result())["winners"]


def test_underground_only_the_front_rows_capture_and_on_the_wide_plain_every_row():
    """`event.underground-detail`, `event.wide-plain`"""
    usual = at_milestone().do("go on").until("battle")
    assert (idle(usual, "front", "middle"), idle(usual, "front", "back")) == ([], [0])
    below = draw(at_milestone(), ARENA, 9).until("battle")
    assert (idle(below, "front", "middle"), idle(below, "middle", "front")) == ([0], [1])
    assert idle(draw(at_milestone(), ARENA, 5).until("battle"), "front", "back") == []


def test_each_card_belongs_to_one_people():
    """`event.peoples`"""
    peoples = {
        "human": "human-refugee sniper artillery human-bard-guard",
        "dverg": "dverg-tainted-blood defender juggernaut dverg-champion",
        "fay": "necrotic-threnod area-control assassin psy-warlock",
        "were": "saur-hard-luck gobold fighter skirmisher melee-carry support saur-ranger"
        " gobold-blastmaster-sniper",
        "centaur": "unicorn-heretic disruptor assault unicorn-cleric",
    }
    units = Table().play.cards["unit"]
    for people, names in peoples.items():
        tagged = {name for name, it in units.items() if people in it.get("tags", [])}
        assert tagged - {"auos"} == set(names.split())


def test_a_summon_that_the_ancients_keep_off_the_field_is_not_lost():
    """`event.ancient`"""
    table = at_milestone()
    human = table.team.hero("human")
    human.classes, human.summons = {"summoner": 1}, 1
    table.attempt.enemy.stacks = {"summoner": 1}
    draw(table, INTERFERENCE, 6).until("battle").do("auto")
    assert table.kind != "downtime"
    assert human.lost_summons == 0


def test_the_fans_chant_a_stack_for_each_win_dealt_in_roster_order():
    """`event.fan-chants`, `event.chants-detail`, `milestone.three-battles`"""
    table = at_milestone()
    table.attempt.party.reverse()
    draw(table, INTERFERENCE, 1).until("chant")
    assert table.choices == ["chant rage", "chant fury", "chant advantage", "chant poise"]

    def stacks(kind):
        table.until("chant").do(f"chant {kind}")
        assert not any(it["conditions"] for it in table.setup["blue"])
        return {it["name"]: it["conditions"] for it in table.setup["red"]}

    assert stacks("fury") == {"human": ["fury 2"], "dverg": ["fury 1"]}
    table.fight()
    assert stacks("poise") == {"human": ["poise 2"], "dverg": ["poise 2"]}
    table.fight(red_2=KO)
    assert stacks("rage") == {"dverg": ["rage 5"]}
    table.fight().until("milestone").do("go on")
    assert table.until("battle", "chant").setup["red"][0]["conditions"] == []


def test_a_sidequest_is_unlocked_for_the_downtime():
    """`event.sidequest`"""
    table = draw(at_milestone(tier=2), SIDEQUEST, 7).until("battle").fight("lost")
    quests = [it for it in table.until("downtime").choices if it.startswith("sidequest")]
    assert quests == ["sidequest mini-dungeon 2"]


@pytest.mark.parametrize("has_karma", [False, True])
def test_a_lightning_knockout_is_one_battle_even_with_karma(has_karma):
    """`event.lightning-knockout`, `event.karma-detail`"""
    table = Table()
    table.team.has_karma = has_karma
    setups = win_three(draw(at_milestone(table), LUCK, 1))
    assert [it["objective"] for it in setups] == ["knockout", "capture", "capture"]


@pytest.mark.parametrize(("is_slow", "held"), [(False, [2, 4, 6, 7]), (True, [1, 3, 4, 5])])
def test_ringers_add_a_card_to_the_usual_number_for_three_battles(is_slow, held):
    """`event.ringers`, `event.luck-detail`, `milestone.three-battles`"""
    table = draw(at_milestone(Table(options={"option.slow-ramp": is_slow})), LUCK, 2)
    counts = []
    for _ in range(4):
        counts.append(sum(table.until("battle").attempt.enemy.stacks.values()))
        if table.fight().until("milestone", "card", "enemy").kind == "milestone":
            table.do("go on")
    assert counts == held


def test_the_thief_empties_only_the_heroes_item_slots_for_three_battles():
    """`event.stop-thief`, `event.luck-detail`, `milestone.three-battles`"""
    table = at_milestone()
    human = table.team.hero("human")
    human.items = [table.team.spoil("item", "fury-potion")]
    human.armor = table.team.spoil("armor", "armor-1")
    human.classes, human.attuned = {"psycher": 1}, ["psychic-shield"]
    table.attempt.enemy.stacks = {"alchemist": 1}
    for setup in win_three(draw(table, LUCK, 4)):
        kept = [setup["red"][0][it] for it in ("slots", "gear", "armor", "spells")]
        assert kept == [[], ["axe"], 1, ["psychic-shield"]]
        assert "fury-potion" in setup["blue"][0]["gear"]
    assert table.do("go on").until("battle").setup["red"][0]["slots"] == ["fury-potion"]


@pytest.mark.parametrize(("tier", "counts"), [(1, [3, 4, 4]), (5, [7, 8, 9, 9, 9])])
def test_each_stacked_adds_an_enemy_for_the_rest_of_the_run_up_to_nine(tier, counts):
    """`event.stacked`, `event.luck-detail`"""
    table = at_milestone(tier=tier)
    for number, count in enumerate(counts, 1):
        if number < len(counts):
            draw(table, LUCK, 5)
        else:
            table.do("go on")
        assert [sum("gear" in it for it in s["blue"]) for s in win_three(table)] == [count] * 3
    table.do("stop").until("downtime").start(f"run {tier}")
    assert len(table.setup["blue"]) == tier + 1


@pytest.mark.parametrize(("choice", "dice"), [("reroll type", [ARENA, 4]), ("reroll event", [4])])
def test_a_crowd_favorite_keeps_one_free_reroll_until_it_is_used(choice, dice):
    """`event.crowd-favorite`, `event.luck-detail`"""
    table = draw(at_milestone(), LUCK, 7)
    win_three(table)
    win_three(draw(table, ARENA, 1))
    table.do("stop").until("downtime")
    at_milestone(table, tokens=1).do("draw event", dice=[ARENA, 1]).do(choice, dice=dice)
    assert (table.choices[0], table.attempt.tokens) == ("accept arena blackout", 1)
    assert table.do(choice, dice=dice).attempt.tokens == 0


def test_the_support_staff_restore_all_armor_and_cure_one_more_type_each():
    """`event.support-staff`"""
    table = at_milestone()
    human, dverg = table.team.heroes
    human.armor = table.team.spoil("armor", "armor-5")
    human.armor.lost_armor, human.hurt, dverg.hurt = 5, Injuries(bleed=4, legs=1), Injuries(ko=True)
    assert draw(table, LUCK, 8).choices == ["cure human limbs", "cure human bleed"]
    table.do("cure human bleed").until("battle")
    assert [it["conditions"] for it in table.setup["red"]] == [["leg loss 1"], []]
    assert table.attempt.tokens == 10


def test_karma_waits_for_the_next_run_and_makes_its_events_pile_up_to_its_end():
    """`event.karma`, `event.karma-detail`"""
    table = draw(at_milestone(), LUCK, 9)
    win_three(table)
    win_three(draw(table, ARENA, 1))
    assert table.do("go on").until("battle").setup["granted"] == []
    table.fight("lost").until("downtime")
    table.team.loose.append(table.team.spoil("weapon", "axe", 1))
    table.team.settings |= {"cup.order": "hard", "cup.match": "single"}
    at_milestone(table.start("cup lyre").fight("lost").until("downtime"))
    for face in (6, 9, 6):
        last = win_three(draw(table, ARENA, face))[-1]
    assert (last["granted"], last["zone"]) == (["blessed-arena"] * 2, "front")
    assert win_three(draw(table, ARENA, 5))[-1]["zone"] == "whole"
    at_milestone(table.do("stop").until("downtime"))
    assert win_three(draw(table, ARENA, 1))[-1]["granted"] == ["volcano"]
    assert table.do("go on").until("battle").setup["granted"] == []


def test_a_double_cast_is_paid_for_once_and_falls_twice_on_one_target():
    """`event.maeoric`, `event.spell-detail`"""
    caster = dummy("front-left") | {"granted": ["firebolt"]}
    table = draw(at_milestone(), INTERFERENCE, 7).until("battle")
    match = restaged(table, [caster], [dummy("front-left"), dummy("front-centre")])
    focus = pass_until(match, lambda it: it["active"] == "red-1")["red-1"]["focus"]
    match.play("cast firebolt")
    match.play("choose blue-1")
    after = json.loads(match.position())
    assert (after["red-1"]["focus"], after["blue-2"]["conditions"]) == (focus - 1, [])
    events = (line for it in json.loads(match.entries(0, False)) for line in it["events"])
    assert sum("burn" in it["text"] for it in events) == 2


def test_the_superfan_aims_by_capture_weight_at_the_most_units_of_a_side():
    """`event.superfan`, `event.spell-detail`"""
    red = [dummy("back-left"), dummy("front-right"), dummy("middle-right")]
    blue = [dummy(f"back-{it}") for it in ("left", "centre", "right")] + [dummy("front-left")]
    match = restaged(draw(at_milestone(), INTERFERENCE, 8).until("battle"), red, blue)
    position = pass_until(match, lambda it: it["turn"] == 3)
    units = [it for it in position if it.startswith(("red-", "blue-"))]
    assert [it for it in units if position[it]["conditions"]] == ["red-2", "red-3"]
