"""The points that agents are offered, what a seat may know, and what a replay keeps."""

import itertools
import json
import math
import random
import re
from collections import Counter

import pytest
from shapely import Point

import lanista
from games.arena_rex_support import (
    EPS,
    FOE,
    HERO,
    about,
    check_entries,
    crowd,
    disc,
    ground,
    menu,
    models,
    offered,
    point,
    polar,
    scene,
    shortest,
    throng,
    tried,
    written,
)
from support import decisions, finish, typed

SEEDS = range(14)
MATCHES = range(1)
SETUPS = list(lanista.load("arena-rex").setups)
COMPASS = ["east", "north-east", "north", "north-west", "west", "south-west", "south", "south-east"]


def test_a_menu_in_a_crowd_is_legal_and_depends_on_the_position_alone():
    """`menu.contract`"""
    for seed in SEEDS:
        match, other = crowd(seed).after("move"), crowd(seed).game.new_match(seed=99)
        assert str(match.legal_actions()[0]) == "stay"
        check_entries(match)
        reach = {point(at): names[0] for at, names in other.reach(HERO).items()}
        assert {at: name for name, at in menu(match)}.items() <= reach.items()
        other.play("move")
        assert menu(other) == menu(match)


@pytest.mark.parametrize("setup", SETUPS)
def test_every_menu_of_a_match_is_legal_and_within_its_cap(setup):
    """`menu.contract`"""
    game = lanista.load("arena-rex", setup=setup, options={"end.turn-limit": 50})
    caps = {"may follow up": 8, "^Place ": 12, "^Deploy ": 9, "may (move|Reposition)": 40}
    for seed in MATCHES:
        match = game.new_match(seed)
        for _ in decisions(match, seed):
            prompt, actions = match.view(match.seat).prompt, match.legal_actions()
            for words, cap in caps.items():
                if re.search(words, prompt):
                    assert 0 < len(actions) <= cap, prompt
                    assert all(tried(match, str(it)) for it in actions), (seed, prompt)


def test_if_an_enemy_can_be_brought_into_range_some_entry_does_it():
    """`menu.engage`"""
    reached = 0
    for seed in SEEDS:
        it = crowd(seed)
        hero, enemies = it.models[HERO], [name for name in it.models if name.startswith("blue")]
        points = [it.at(HERO), *(at for _, at in menu(it.after("move")))]
        goals = [
            (name, polar(it.at(name), it.radius(name) + it.radius(HERO) + gap, turn / 15))
            for name in enemies
            for gap in (hero["range"] - 0.02, hero["range"] / 2)
            for turn in range(95)
        ]
        lengths = shortest(it, [at for _, at in goals], 0.02)
        pairs = zip(goals, lengths, strict=True)
        for name in {name for (name, _), length in pairs if length <= hero["mov"] - 0.02}:
            assert min(it.gap(at, name) for at in points) <= hero["range"] + EPS, (seed, name)
            reached += 1
    assert reached > 10


def test_touch_and_tip_are_the_nearest_points_in_contact_and_in_range():
    """`menu.engage`"""
    assert offered(f"touch {FOE}") == about((0, 3))
    assert offered(f"tip {FOE}") == about((0, 2))
    assert offered(f"tip {FOE}", foe=(0, 7)) == about((0, 5))
    assert offered(f"touch {FOE}", foe=(0, 7)) == offered(f"tip {FOE}", foe=(0, 7.1)) == []
    lion = {"hazard-lion": {"at": (-4, 0), "type": "beast"}}
    assert offered("touch hazard-lion", others=lion) == about((-3, 0))


def test_reach_steps_out_of_the_shorter_range_and_stays_in_the_longer():
    """`menu.engage`"""
    [at] = offered(f"reach {FOE}", {"range": 2}, (0, 1.5))
    assert 1 + EPS < math.dist(at, (0, 1.5)) - 1 <= 2 + EPS
    assert offered(f"reach {FOE}", foe=(0, 1.5)) == []


PUSHER = {"tree": "push > push", "mov": 8}


@pytest.mark.parametrize(
    "setting",
    [
        {"arena": {"terrain": [disc("lethal", (2.5, 4))]}},
        {"arena": {"terrain": [disc("wounding", (2.5, 4))]}},
        {"arena": {"terrain": [disc("plain", (2.5, 4))]}},
        {"others": {"hazard-lion": {"at": (5.5, 4), "type": "beast"}}},
        {"others": {"red-pal": {"at": (2.5, 4)}}},
        {"arena": {"zones": [{"at": (-1, 4), "diameter": 4}]}},
        {
            "others": {"blue-mate": {"at": (-4, 4)}},
            "chains": [{"model": FOE, "to": "blue-mate", "length": 4}],
        },
    ],
    ids=["lethal", "wounding", "plain", "living", "friend", "zone", "chain"],
)
def test_a_shove_stands_where_its_pushes_do_harm(setting):
    """`menu.shove`: each harm lies between 1" and 2" of pushing to the east."""
    assert offered(f"shove {FOE}", PUSHER, **setting) == about((-1, 4))
    assert offered(f"shove {FOE}", PUSHER | {"tree": "2 > 2"}, **setting) == []


def test_a_shove_counts_the_pushes_of_the_tree_and_the_free_one():
    """`menu.shove`"""
    pit = {"terrain": [disc("lethal", (3.5, 4))]}
    assert offered(f"shove {FOE}", PUSHER, arena=pit) == []
    spent = {"at": (0, 4), "fatigue": "exhausted"}
    assert offered(f"shove {FOE}", PUSHER, spent, arena=pit) == about((-1, 4))


def test_the_two_worst_shoves_are_offered_in_order():
    """`menu.shove`"""
    pieces = [disc("plain", (0, 1.2)), disc("wounding", (-2.8, 4)), disc("lethal", (2.9, 4))]
    entries = menu(scene(PUSHER, arena={"terrain": pieces}).after("move"))
    assert [at for name, at in entries if name.startswith("shove")] == about((-1, 4), (1, 4))


def test_double_has_two_enemies_in_range():
    """`menu.support`"""
    [at] = offered("double", foe=(-1.5, 4), others={"blue-mate": {"at": (1.5, 4)}})
    assert max(math.dist(at, (-1.5, 4)), math.dist(at, (1.5, 4))) <= 2 + EPS
    assert offered("double", foe=(-2.1, 4), others={"blue-mate": {"at": (2.1, 4)}}) == []


def test_guard_is_in_range_of_a_friend_and_backstop_is_behind_its_enemy():
    """`menu.support`"""
    pal = {"red-pal": {"at": (-2, 3)}}
    [at] = offered("guard red-pal", foe=(0, 3), others=pal)
    assert math.dist(at, (-2, 3)) <= 2 + EPS
    [(x, y)] = offered(f"backstop {FOE}", foe=(0, 3), others=pal)
    assert 1 <= x <= 2
    assert y == pytest.approx(3, abs=0.005)
    assert offered(f"backstop {FOE}", foe=(0.5, 3), others=pal) == []


def test_mount_touches_the_riders_own_mount():
    """`menu.support`"""
    horse = {"red-horse": {"at": (-4, 0), "type": "beast", "base": 50.8}}
    assert offered("mount", {"mount": "horse"}, others=horse) == about((-2.5, 0))
    assert offered("mount", others=horse) == []


def test_lead_takes_a_beast_nearer_to_an_enemy_than_to_any_friend():
    """`menu.support`"""
    pal = {"red-pal": {"at": (1.5, 5.5)}}
    [at] = offered("lead", {"type": "beast"}, (0, 7.5), pal)
    assert math.dist(at, (0, 7.5)) < math.dist(at, (1.5, 5.5))
    assert offered("lead", (), (0, 7.5), pal) == []


def test_advance_heads_for_the_three_nearest_enemies_that_are_out_of_reach():
    """`menu.position`"""
    spots = {"blue-b": (-6, 8), "blue-c": (-9.6, -7.2), "blue-d": (5, -12), "blue-e": (9, 12)}
    entries = menu(scene(others={name: {"at": at} for name, at in spots.items()}).after("move"))
    found = {name: at for name, at in entries if name.startswith("advance")}
    assert list(found) == ["advance blue-b", "advance blue-c", "advance blue-d"]
    assert list(found.values()) == about((-3, 4), (-4, -3), (25 / 13, -60 / 13))


def test_standoff_disengage_flee_and_safe_keep_their_distances():
    """`menu.position`"""
    # The foe threatens MOV 5 and range 1, and the two radii make 1 more.
    assert offered("standoff", foe=(0, 10)) == about((0, 2.95))
    assert offered("standoff", foe=(0, 4)) == about((0, -3.05))
    [at] = offered("disengage", foe=(0, 1))
    assert at == pytest.approx((0, -1.035), abs=0.025)
    assert offered("disengage") == []
    assert offered("flee", foe=(1.2, 1.6)) == about((-3, -4), within=0.07)
    for hazard, expected in {"lethal": [(4, -3)], "wounding": [(4, -3)], "plain": []}.items():
        found = offered("safe", arena={"terrain": [disc(hazard, (-2, 1.5))]})
        assert found == about(*expected, within=0.07)


def test_zone_entries_stand_just_inside_and_at_the_centre_or_head_there():
    """`menu.position`"""

    def zone(name, at):
        return offered(f"zone 1 {name}", arena={"zones": [{"at": at, "diameter": 3}]})

    assert zone("edge", (-4, 0)) == about((-2.03, 0), within=0.03)
    assert zone("centre", (-4, 0)) == about((-4, 0))
    assert zone("centre", (-6, 0)) == about((-5, 0))
    assert zone("edge", (-8, -6)) == about((-4, -3))


def test_only_a_model_that_displaces_is_offered_a_trample():
    """`menu.position`"""
    [at] = offered(f"trample {FOE}", {"type": "titan", "base": 76.2})
    assert math.dist(at, (0, 4)) < 2 - EPS
    assert offered(f"trample {FOE}", {"base": 76.2}) == []


def test_compass_points_go_the_full_move_unless_they_are_blocked():
    """`menu.position`"""
    it = scene(foe=(16, 6), arena={"terrain": [disc("plain", (0, 3))]})
    found = dict(menu(it.after("move")))
    expected = [polar((0, 0), 2 if at == 2 else 5, at * math.pi / 4) for at in range(8)]
    assert [found[name] for name in COMPASS] == about(*expected)


def test_each_tags_best_comes_before_any_second_best_up_to_forty():
    """`menu.cap`"""
    match, counts, keys = throng().after("move"), Counter(), []
    order = ["touch", "tip", "shove", "double", "guard", "backstop", "mount", "lead", "advance"]
    order += ["standoff", "disengage", "flee", "safe", "zone", "trample", "compass"]
    for name, _ in menu(match):
        tag = "compass" if name in COMPASS else name.split()[0]
        keys.append((counts[tag], order.index(tag)))
        counts[tag] += 1
    assert len(match.legal_actions()) == 40
    # Later rounds have gaps, where an entry was dropped as all but the same as another.
    assert keys[:9] == sorted(keys[:9])
    assert counts.keys() >= {"tip", "touch", "double", "standoff", "compass"}


def test_a_reposition_and_a_move_reaction_have_sixteen_entries():
    """`menu.cap`"""
    match = throng({"tree": "reposition", "range": 4}).after("attack blue-n0", "skip")
    assert len(match.legal_actions()) == 16
    match = throng(reacted=False).after("move", "stay", "react move blue-n0")
    assert len(match.legal_actions()) == 16


def test_an_entry_is_dropped_if_a_near_one_comes_to_the_same():
    """`menu.cap`"""
    # North would end just where `touch` does.
    assert offered("north") == []
    # Contact is 0.2" from the tip of this short range. Only the foe's range can tell them apart.
    for reach, count in [(1, 1), (0.1, 2)]:
        it = scene({"range": 0.2}, {"at": (0, 4), "range": reach})
        assert sum(math.dist(at, (0, 2.9)) < 0.2 for _, at in menu(it.after("move"))) == count


def test_follow_ups_go_straight_keep_range_swing_and_aim():
    """`menu.follow-up`"""
    # The push leaves the foe at 0,2.5, and `aim` is on the line from the pit through it.
    it = scene(PUSHER, (0, 1.5), arena={"terrain": [disc("lethal", (0.7, 4.9))]})
    match = it.after(f"attack {FOE}", "skip")
    found = dict(menu(match))
    check_entries(match)
    assert str(match.legal_actions()[0]) == "stay"
    assert list(found) == ["straight", "keep", "swing left", "aim", "swing right"]
    assert [found["straight"], found["keep"]] == about((0, 1), (0, 0.5))
    # The widest swing ends on the tangent from the foe to the 1" circle round the hero.
    wide = math.sqrt(1 - 0.4**2)
    assert [found["swing left"], found["swing right"]] == about(
        (-wide, 0.4), (wide, 0.4), within=0.07
    )
    x, y = found["aim"]
    assert x / (y - 2.5) == pytest.approx(0.7 / 2.4, abs=0.005)
    assert it.gap((x, y - 1), FOE) <= 1 + EPS


def test_a_displaced_model_is_offered_spots_all_round_the_displacer():
    """`menu.placement`"""
    pit = {"terrain": [disc("lethal", (-6, 6.5))]}
    it = scene({"type": "titan", "base": 76.2}, (0.4, 4.9), arena=pit)
    match = it.after("move", "to 0,4")
    found = dict(menu(match))
    check_entries(match)
    assert all(math.dist(at, (0, 4)) == pytest.approx(2, abs=EPS) for at in found.values())
    expected = {name: at * math.pi / 4 for at, name in enumerate(COMPASS)}
    expected |= {"nearest": math.atan2(0.9, 0.4), "safe": math.atan2(-2.5, 6)}
    for name, angle in expected.items():
        # A compass spot gives way to an earlier entry in the same place.
        spots = found.values() if name in COMPASS and name not in found else [found[name]]
        assert min(math.dist(at, polar((0, 4), 2, angle)) for at in spots) < 0.25, name
    assert len(found) <= 12


def test_a_placed_enemy_is_offered_the_brink_and_the_spots_nearest_and_farthest():
    """`menu.placement`"""
    hero = {"abilities": ["action: place each enemy named foe up to 2 from self"]}
    mate = {"blue-mate": {"at": (9, 4)}, "blue-away": {"at": (13.5, 6)}}
    it = scene(hero, (0, 6), mate, {"terrain": [disc("lethal", (-2.3, 5.5))]})
    found = dict(menu(it.after(f"use {HERO} 1")))
    for name, toward in {"close": (9, 4), "flee": (-9, -4), "brink": (-2.3, 5.5)}.items():
        assert math.dist(found[name], polar((0, 0), 3, math.atan2(*toward[::-1]))) < 0.3, name


def test_a_deployment_offers_three_shapes_on_three_flanks():
    """`menu.placement`"""
    match = lanista.load("arena-rex", changes={"setup.arena": "bare-sand"}).new_match(seed=1)
    match.play("first red")
    found = {it.note: list(map(point, str(it).split()[1:])) for it in match.legal_actions()}
    check_entries(match)
    assert len(found) == 9
    for shape in ("line", "pairs", "spread"):
        flanks = [found[f"{shape} {flank}"] for flank in ("left", "middle", "right")]
        left, middle, right = (sum(x for x, _ in points) for points in flanks)
        assert left < middle < right
        assert all(len(points) == 5 for points in flanks)


def test_both_players_can_read_every_card():
    """`card.open`"""
    foe = {"at": (0, 4), "atk": 9, "tree": "3 > fatigue", "abilities": ["self gets +2 follow-up"]}
    match = scene({"atk": 7, "tree": "push > 4", "vitality": "9, favor 2"}, foe).after()
    for seat in (0, 1):
        for words in ("ATK 7", "push > 4", "favor 2", "ATK 9", "3 > fatigue", "+2 follow-up"):
            assert words in match.view(seat).cards()


def test_either_player_can_measure_anything_in_the_middle_of_a_decision():
    """`measure.any-time`, `measure.gap`"""
    for seed in SEEDS[:8]:
        it = crowd(seed)
        match, (rim, *pieces) = it.after("move"), ground(it.arena)
        things = {f"piece-{at}": piece for at, piece in enumerate(pieces)} | {"rim": rim}
        things |= {name: it.base(name) for name in it.models}
        for seat, name, other in itertools.product((0, 1), it.models, things):
            gap = max(things[other].gap(Point(it.at(name))) - it.radius(name), 0)
            assert match.view(seat).distance(name, other) == pytest.approx(gap, abs=3e-4)
        assert match.distance("0,0", "3,4") == 5
        assert match.decisions == 1


@pytest.mark.parametrize("first", [0, 1])
def test_the_first_duelist_is_secret_until_the_second_is_picked(first):
    """`end.hidden`"""
    match = lanista.load("arena-rex", setup="duellum").new_match(seed=1)
    side, second, seen = match.game.seats[first], 1 - first, []
    match.play(f"first {side}")
    assert match.seat == first
    for pick in match.legal_actions():
        after = tried(match, pick)
        view, actions = after.view(second), after.legal_actions()
        choice = lanista.make_agent("greedy")(view, actions)
        known = (view.to_dict(), str(view), view.prompt, view.cards(), after.log(second))
        seen.append((after.seat, known, typed(view), list(map(str, actions)), str(choice)))
        assert str(pick) == f"choose {side}-{after.view(first).to_dict()[side]['duelist']}"
        after.play(choice)
        assert str(pick) == f"choose {side}-{after.view(second).to_dict()[side]['duelist']}"
    assert len(seen) > 1
    assert seen[0][0] == second
    assert all(it == seen[0] for it in seen)


def test_a_replay_stores_points_and_waypoints_and_never_an_entrys_name(tmp_path):
    """`geo.input`"""
    # 1.00002" is 25,400.508 micrometres, which rounds up; 1.00004" is the shortest way back.
    match = scene().after("move", "to 1.00002,-1.00002 via -1,0 0,-1", "move", f"touch {FOE}")
    match.save(path := tmp_path / "match.jsonl")
    entries = map(json.loads, path.read_text(encoding="utf-8").splitlines())
    _, free, _, named = (it["action"] for it in entries if it.get("action"))
    assert free == "to 1.00004,-1.00004 via -1,0 0,-1"
    assert point(named.split()[1]) == pytest.approx(models(match)[HERO]["at"], abs=1e-5)
    lanista.load_replay(path).verify()


@pytest.mark.parametrize("setup", ["munus", "vinculi"])
def test_a_match_of_free_points_verifies_and_resumes(setup, tmp_path):
    game = lanista.load("arena-rex", setup=setup, options={"end.turn-limit": 40})
    match, rng, free = game.new_match(seed=2), random.Random(2), Counter()
    while match.decisions < 120 and not match.over:
        action = rng.choice(match.legal_actions())
        if str(action).startswith("to "):
            at = point(str(action).split()[1])
            end, via = (written(polar(at, 0.4, rng.uniform(0, 7))) for _ in range(2))
            typed = rng.choice([f"to {end}", f"to {end} via {via}"])
            if tried(match, typed):
                action = typed
                free["via" in typed] += 1
        match.play(action)
    assert free[True] > 0 < free[False]
    match.save(path := tmp_path / "match.jsonl")
    lanista.load_replay(path).verify()
    assert finish(lanista.load_match(path)).log() == finish(match).log()
