"""That `printed` follows the rulebook's enemy AI, and that `greedy` plays well."""

import re

import pytest

import lanista
from support import finish

GAME = "radiant-tactics"


def dummy(at, card="dverg-tainted-blood", **keys):
    """Acts last. The Dverg has move 3 and no armor, and is no Pariah."""
    return {"card": card, "at": at, "class": "heavy", **keys}


def enemy(at, *gear, **keys):
    """Acts first, with move 4 and 5 focus."""
    return {"card": "human-refugee", "at": at, "gear": list(gear), **keys}


def battle(red, blue, first="blue", **keys):
    return lanista.load(GAME, setup={"first": first, "red": red, "blue": blue, **keys})


def step_of(match, agent="printed"):
    """Plays Blue's step of the light phase, and returns what Blue chose in it."""
    choose, chosen = lanista.make_agent(agent), []
    while not match.over:
        view = match.view(match.seat)
        now = view.to_dict()
        if (now["turn"], now["phase"], now["step"]) != (1, "light", "blue"):
            break
        action = choose(view, match.legal_actions())
        chosen += [str(action)] * (match.seat == 1)
        match.play(action)
    return chosen


def step(red, blue, agent="printed", seed=0):
    return step_of(battle(red, blue).new_match(seed), agent)


def first(verb, actions):
    return next((action for action in actions if action.split()[0] == verb), None)


def test_enemies_activate_from_the_top_row_down_and_left_to_right():
    """`ai.order`, `map.bookwise`. The last to go is not asked for."""
    blue = [enemy(at) for at in ("a4", "c6", "b5", "a6")]
    order = [action for action in step([dummy("b1")], blue) if action.startswith("activate")]
    assert order == ["activate blue-4", "activate blue-2", "activate blue-3"]


def test_it_attacks_the_nearest_foe_and_the_first_bookwise_of_equals():
    """`ai.nearest`"""
    blue = [enemy("b5", "crossbow")]
    assert step([dummy("a3"), dummy("b3"), dummy("c3")], blue)[0] == "attack red-2"
    assert step([dummy("c3"), dummy("a3")], blue)[0] == "attack red-2"
    assert step([dummy("b2"), dummy("c3")], blue)[0] == "attack red-2"


def test_a_human_is_preferred_only_in_a_tie():
    """`unit.pariah`"""
    blue, human = [enemy("b5", "crossbow")], dummy("c3", "human-refugee")
    assert step([dummy("a3"), human], blue)[0] == "attack red-2"
    assert step([dummy("b3"), human], blue)[0] == "attack red-1"


def test_of_equally_cheap_tiles_it_takes_the_first_bookwise():
    """`ai.tile`: a4 and b3 are both one step from b4 and beside a3."""
    assert step([dummy("a3")], [enemy("b4", "axe")])[:2] == ["move a4", "attack red-1"]
    assert step([dummy("c3")], [enemy("b4", "axe")])[:2] == ["move c4", "attack red-1"]


def test_it_charges_only_when_the_engage_check_would_fail():
    """`ai.plan`: one step leaves 3 of its move, enough for a Dverg and not for a Human."""
    blue = [enemy("b5", "axe")]
    assert step([dummy("b3")], blue)[:2] == ["move b4", "attack red-1"]
    assert step([dummy("b3", "human-refugee")], blue)[:2] == ["charge red-1", "tile b4"]


def test_it_passes_over_a_foe_that_no_charge_could_catch():
    """`ai.plan`: 4 move and a roll of 3, less a step, is short of move 7."""
    blue, unicorn = [enemy("b5", "axe")], dummy("b3", "unicorn-heretic")
    assert step([unicorn, dummy("a3")], blue)[0] == "charge red-2"
    assert step([unicorn], blue) == ["move b4", "end"]


def test_a_shooter_moves_only_to_gain_a_target_and_never_after_attacking():
    """`ai.plan`: it stays outside the zone, too."""
    assert step([dummy("b1")], [enemy("a6", "crossbow")]) == [
        "attack red-1",
        "pick arm-loss",
        "end",
    ]
    moved = step([dummy("c1")], [enemy("a6", "crossbow")])
    assert moved == ["move b6", "attack red-1", "pick arm-loss", "end"]


def bat_plays(red, dice):
    """What a bat on b6 chooses with each of these results of its d10."""
    game, plays = battle(red, [{"card": "vampire-bat", "at": "b6"}]), {}
    for seed in range(200):
        match = game.new_match(seed)
        rolled = next(event.text for event in match.log() if event.rule == "ai.card")
        die = int(re.search(r"rolls (\d+)", rolled)[1])
        if die in dice and die not in plays:
            plays[die] = step_of(match)
    assert sorted(plays) == sorted(dice)
    return list(plays.values())


# Red-1 is the nearest, red-2 has the least armor, and red-3 has no ally beside it.
BAT_FOOD = [
    dummy("a4", armor=5, move=1),
    dummy("a3", armor=1, move=1),
    dummy("c3", armor=5, move=1),
]


def test_the_bats_die_picks_its_target_and_plan():
    """`ai.card`, `ai.bat`, `ai.bat-terms`: worked example 3."""
    for play in bat_plays(BAT_FOOD, [1, 4]):
        assert play[:2] == ["charge red-3", "tile c4"]
    for play in bat_plays(BAT_FOOD, [5, 8]):
        assert play[:2] == ["move a5", "attack red-1"]
        # No tile is more than 3 from every foe, and b6 is the first that is 3.
        assert first("move", play[2:]) == "move b6"
    for play in bat_plays(BAT_FOOD, [9, 10]):
        assert play[:2] == ["move b3", "attack red-2"]
        assert first("move", play[2:]) is None


def test_the_bat_passes_the_nearest_foe_for_one_that_it_can_flank():
    """`ai.bat-terms`: the Human on a4 acts first, and engages red-2."""
    blue = [enemy("a6", "axe", move=9), {"card": "vampire-bat", "at": "c5"}]
    game, seen = battle([dummy("c4", move=1), dummy("a3", move=1)], blue), set()
    for seed in range(20):
        match = game.new_match(seed)
        play = step_of(match)
        rolled = next(event.text for event in match.log() if event.rule == "ai.card")
        if 5 <= int(re.search(r"rolls (\d+)", rolled)[1]) <= 8:
            seen.add(tuple(it for it in play if it.split()[0] == "attack"))
    assert seen == {("attack red-2", "attack red-2")}


@pytest.mark.parametrize(
    ("weapon", "target", "pick"),
    [
        ("axe(N)", {"armor": 5}, "arm-loss"),
        ("axe(N)", {"conditions": ["leg loss 1"]}, "leg-loss"),
        ("axe(N)", {"conditions": ["arm loss 2"]}, "leg-loss"),
        ("axe(N)", {"armor": 20}, "destroy-armor"),
        ("axe(N)", {"armor": 20, "dodge": 20}, "arm-loss"),
        ("greathammer(N)", {}, "arm-loss"),
        ("greathammer(N)", {"armor": 20}, "knockdown"),
        ("shortbow(N)", {}, "leg-loss"),
        ("shortbow(N)", {"conditions": ["leg loss 2"]}, "bleed"),
        ("claw(N)", {}, "bleed"),
    ],
)
def test_it_picks_the_most_damaging_effect_that_can_land_and_change_something(weapon, target, pick):
    """`ai.precision`, `ai.ranking`"""
    red = [dummy("b3", **target), dummy("a1")]
    assert first("pick", step(red, [enemy("b4", weapon)])) == f"pick {pick}"


def test_it_takes_a_gated_line_once_it_has_the_advantage():
    """`ai.precision`"""
    for stacks, pick in ((5, "bleed"), (6, "mortal-wound")):
        blue = [enemy("b4", "bite(N)", conditions=[f"advantage {stacks}"])]
        assert first("pick", step([dummy("b3")], blue)) == f"pick {pick}"


def test_with_burst_it_takes_the_highest_die():
    """`ai.burst`"""
    game = battle([dummy("b3")], [enemy("b4", "axe(N)", back="burst", conditions=["advantage 5"])])
    for seed in range(5):
        match = game.new_match(seed)
        match.play("attack red-1")
        rows = [int(str(action).split()[1]) for action in match.legal_actions()]
        assert step_of(match)[0] == f"row {max(rows)}"


@pytest.mark.parametrize("attack", [["attack blue-1"], ["charge blue-1", "tile b3"]])
def test_it_reacts_with_full_defence(attack):
    """`ai.reaction`"""
    match = battle([enemy("b3", "axe")], [enemy("b4", "axe")], "red").new_match(0)
    for action in attack:
        match.play(action)
    assert "counter toughness" in map(str, match.legal_actions())
    assert str(lanista.make_agent("printed")(match.view(1), match.legal_actions())) == "defend"


def test_it_shoots_into_combat():
    """`ai.friendly-fire`: the nearest foe is engaged with its ally, and another is free."""
    match = battle([dummy("a4"), dummy("c1")], [enemy("a5", "axe"), enemy("b4", "crossbow")])
    match = match.new_match(0)
    assert [it for it in step_of(match) if it.startswith("attack")] == ["attack red-1"] * 2
    assert any(event.rule == "target.friendly-fire" for event in match.log())


def test_a_game_that_prints_no_ai_refuses_it():
    with pytest.raises(lanista.LanistaError, match="prints no AI"):
        lanista.simulate(lanista.load("wizard-duel"), ["printed"], 1)


def test_it_uses_its_printed_phased_attack_and_channel():
    """`ai.abilities`"""
    assert step([dummy("b3")], [{"card": "sniper", "at": "b5"}])[1] == "style rapid-fire"
    artillery = {"card": "artillery", "at": "b5"}
    assert step([dummy("b3")], [artillery])[:2] == ["cast fire-ray", "form channelled"]


def test_it_casts_its_costliest_spell_but_no_area_that_catches_as_many_allies():
    """`ai.abilities`: every 2x2 over a1 covers the ally on b2."""
    caster = enemy("a4", "crossbow", granted=["firebolt", "fireball"])
    assert step([dummy("a1")], [caster])[0] == "cast fireball"
    cornered = [dummy("a2"), dummy("c6")]
    allies = [dummy("a1"), dummy("a3")]
    assert step(cornered, [caster, *allies])[0] == "cast firebolt"


def test_it_casts_no_buff_that_is_already_up():
    """`ai.abilities`"""
    game = battle([dummy("b1", dodge=20)], [enemy("b6", "crossbow", granted=["ward"])])
    log = [event.text for event in finish(game.new_match(0), "printed").log()]
    assert sum("casts Ward" in line for line in log) == 1


@pytest.mark.parametrize("spell", ["vine-leash", "heavy-fog", "raise-dead"])
def test_it_casts_no_spell_that_would_change_nothing(spell):
    """`ai.abilities`: the foe is beside it already, and nobody has fallen."""
    red = [dummy("b3", gear=["axe"])]
    assert step(red, [enemy("b4", "axe", granted=[spell])])[0] == "attack red-1"


def test_it_heals_three_bleed_and_not_two():
    """`ai.abilities`"""
    for bleed, action in ((3, "cast heal"), (2, "attack red-1")):
        blue = [
            enemy("b5", "crossbow", granted=["heal"]),
            dummy("a5", conditions=[f"bleed {bleed}"]),
        ]
        assert step([dummy("b2")], blue)[0] == action


def test_it_sings_drinks_and_pays_for_assaults():
    """`ai.abilities`"""
    keys = {"slots": ["rage-potion", "congel-potion"], "granted": ["corroding-strike"]}
    bard = enemy("b4", "axe", "drum", masteries=["bard(N)"], **keys)
    assert step([dummy("b3")], [bard])[:4] == [
        "use drum-inspire",
        "use rage-potion",
        "attack red-1",
        "use corroding-strike",
    ]


def test_it_hides_only_when_that_costs_no_attack():
    """`ai.abilities`: its ally on b4 screens it."""
    for level, action in (("N", "attack red-1"), ("A", "use slip-away"), ("M", "use vanish")):
        thief = enemy("b5", "crossbow", masteries=[f"thief({level})"])
        assert step([dummy("a2")], [thief, dummy("b4")])[0] == action


def test_it_takes_every_optional_attack():
    """`ai.abilities`: with Armor 20 against it, it gains rage, which earns Stance Dance."""
    play = step([dummy("b3", armor=20)], [enemy("b4", "sword(A)")])
    assert play[:4] == ["attack red-1", "two-handed", "pick rage", "use stance-dance"]


def test_greedy_enters_the_zone_for_the_count():
    match = battle([dummy("a1", move=0)], [enemy("c6")]).new_match(0)
    agents = [lanista.make_agent(name) for name in ("printed", "greedy")]
    while not match.over:
        match.play(agents[match.seat](match.view(match.seat), match.legal_actions()))
    assert (match.result.winners, match.result.rounds) == ((1,), 3)


def test_greedy_takes_the_arm_that_holds_a_weapon_and_the_leg_that_disables():
    blue = [enemy("b4", "axe(N)")]
    armed = dummy("b3", gear=["x3 greathammer(M)"])
    assert first("pick", step([armed], blue, "greedy")) == "pick arm-loss"
    lame = dummy("b3", conditions=["leg loss 1"])
    assert first("pick", step([lame], blue, "greedy")) == "pick leg-loss"


def test_greedy_drops_a_defence_that_could_not_have_saved_it():
    match = battle([enemy("b3", "axe")], [enemy("b4", "axe")], "red").new_match(0)
    match.play("attack blue-1")
    action = lanista.make_agent("greedy")(match.view(1), match.legal_actions())
    assert str(action) == "counter toughness"


def test_greedy_judges_a_spell_by_its_text():
    setup = {
        "first": "blue",
        "red": [dummy("b3")],
        "blue": [enemy("b5", granted=["firebolt", "rot"])],
    }
    for card in ("firebolt", "rot"):
        changes = {"rot.affects": "target is foe", "rot.attack": "inflict will loss"}
        changes[f"{card}.attack"] = "inflict mortal wound; allow only armor"
        match = lanista.load(GAME, setup=setup, changes=changes).new_match(0)
        assert first("cast", step_of(match, "greedy")) == f"cast {card}"


@pytest.mark.parametrize("setup", lanista.load(GAME).setups)
def test_greedy_beats_random_and_printed_in_every_setup(setup):
    game = lanista.load(GAME, setup=setup)
    for rival, least in (("random", 0.8), ("printed", 0.5)):
        summary = lanista.simulate(game, ["greedy", rival], 20, jobs=1)
        assert summary.interval(summary.wins[0])[0] >= least


@pytest.mark.parametrize("setup", ["default", "tier-1"])
def test_few_of_greedys_own_matches_are_capped(setup):
    assert lanista.simulate(lanista.load(GAME, setup=setup), ["greedy"], 150, jobs=1).capped < 3
