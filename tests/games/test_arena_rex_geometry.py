"""Moves, pushes and shifts against shapely, in random arenas and along random matches."""

import itertools
import json
import math
import random
import re
import tomllib
from collections import Counter
from functools import cache
from importlib.resources import files

import pytest
from shapely import Point

import lanista
from games.arena_rex_support import (
    EPS,
    HERO,
    SLACK,
    Scene,
    Solid,
    berth,
    clearance,
    crowd,
    ground,
    line,
    models,
    point,
    polar,
    shortest,
    tried,
    walked,
    written,
)

SEEDS = range(14)
MATCHES = range(1)
CARDS = {"model": {}, "stage": {}, "arena": {}}
for file in (files("lanista") / "packs/arena-rex/cards").iterdir():
    for kind, cards in tomllib.loads(file.read_text(encoding="utf-8")).items():
        CARDS.get(kind, {}).update(cards)


def near(rng, at, most):
    return point(written(polar(at, most * rng.random() ** 0.5, rng.uniform(0, math.tau))))


def check_path(path, things, radius, allowance):
    assert path.length <= allowance + EPS + 1e-4, path
    for it in things:
        slack = SLACK + (EPS if it.hazard == "chain" else 0)
        assert it.gap(path) - radius >= (EPS - 1e-4 if berth(it) else -slack), (path, it)


def rise(path, centre):
    """How far the distance to a point ever gets above its lowest so far."""
    points, target = list(path.coords), Point(centre)
    lowest, worst = math.dist(points[0], centre), 0
    for start, end in itertools.pairwise(points):
        lowest = min(lowest, line(start, end).distance(target))
        worst = max(worst, math.dist(end, centre) - lowest)
    return worst


def test_a_free_destination_is_accepted_just_when_a_short_enough_path_leads_there():
    """`geo.pathfinding`, `geo.any-destination`, `move.distance`, `move.blocked`, `geo.shapes`"""
    seen = Counter()
    for seed in SEEDS:
        scene, rng = crowd(seed), random.Random(seed)
        start, radius, things = scene.at(HERO), scene.radius(HERO), scene.around(HERO)
        match, mov = scene.after("move"), scene.models[HERO]["mov"]
        goals = [near(rng, start, mov + 0.3) for _ in range(150)]
        bounds = zip(shortest(scene, goals, -0.015), shortest(scene, goals, 0.01), strict=True)
        for goal, (least, most) in zip(goals, bounds, strict=True):
            if after := tried(match, f"to {written(goal)}"):
                path = walked(after.log(), start)
                check_path(path, things, radius, mov)
                assert math.dist(models(after)[HERO]["at"], goal) < 1e-4
                assert least <= path.length + 1e-3, (seed, goal)
                seen["round" if len(path.coords) > 2 else "straight"] += 1
            else:
                assert most > mov, (seed, goal)
                seen["too far round"] += math.dist(start, goal) < mov < least < math.inf
    assert min(seen[it] for it in ("straight", "round", "too far round")) > 5, seen


def test_waypoints_are_checked_as_given():
    """`geo.path`, `geo.edge`, `geo.hazard-touch`, `geo.chain`"""
    seen = Counter()
    for seed in SEEDS:
        scene, rng = crowd(seed), random.Random(seed)
        match, mov, things = scene.after("move"), scene.models[HERO]["mov"], scene.around(HERO)
        for _ in range(80):
            points = [scene.at(HERO)]
            for _ in range(rng.randint(2, 4)):
                points.append(near(rng, points[-1], rng.choice([0.5, 2.5])))
            path, via = line(*points), " ".join(map(written, points[1:-1]))
            after = tried(match, f"to {written(points[-1])} via {via}")
            seen[bool(after)] += 1
            if after:
                check_path(path, things, scene.radius(HERO), mov)
                assert walked(after.log(), points[0]).hausdorff_distance(path) < 1e-4
                assert models(after)[HERO] == models(match)[HERO] | {
                    "at": pytest.approx(points[-1], abs=1e-4)
                }
            else:
                is_clear = clearance(things, scene.radius(HERO), path) > 1e-4
                assert not is_clear or path.length > mov + EPS - 1e-3, (seed, path)
    assert min(seen[True], seen[False]) > 30, seen


def test_every_menu_entry_is_reached_by_a_lawful_path():
    """`geo.path`, `geo.overlap`: entries hug what is in the way, as random points seldom do."""
    for seed in SEEDS:
        scene = crowd(seed)
        match, mov, things = scene.after("move"), scene.models[HERO]["mov"], scene.around(HERO)
        for action in match.legal_actions():
            path = walked(tried(match, action).log(), scene.at(HERO))
            check_path(path, things, scene.radius(HERO), mov)


@cache
def bully(seed):
    """A crowd whose hero can push or shift any enemy from where it stands."""
    scene = crowd(seed)
    abilities = ["action: choose enemy; shift chosen 3", "self ignores push resistance"]
    hero = scene.models[HERO] | {"range": 12, "tree": "push", "abilities": abilities}
    return Scene(scene.models | {HERO: hero}, scene.arena, scene.position)


class Ray:
    """The line on which a model is driven directly away from the hero."""

    def __init__(self, scene, name):
        self.start, self.radius, self.things = (
            scene.at(name),
            scene.radius(name),
            scene.around(name),
        )
        self.angle = math.atan2(*(self.start[it] - scene.at(HERO)[it] for it in (1, 0)))

    def at(self, length):
        return polar(self.start, length, self.angle)

    def gap(self, thing, start, end):
        return thing.gap(line(self.at(start), self.at(end))) - self.radius

    def run(self, things, most, gap):
        """How far it goes before it is nearer than `gap` to any of these."""
        for thing in things:
            if self.gap(thing, 0, most) < gap:
                low = 0
                while most - low > 1e-5:
                    middle = (low + most) / 2
                    low, most = (
                        (low, middle) if self.gap(thing, 0, middle) < gap else (middle, most)
                    )
        return most

    def push(self, error):
        """How far a push goes and what it hits, if every gap is out by `error`."""
        run = self.run(self.things, 1, error)
        hit = set()
        for it in self.things:
            if it.hazard == "lethal":
                is_hit = self.gap(it, 0, run) <= EPS + error
            elif it.hazard == "chain":
                is_hit = self.run([it], 1, error) < min(run + 1e-4, 1)
            else:
                is_ahead = self.gap(it, run + 0.1, run + 0.1) < error
                is_hit = is_ahead and self.gap(it, run, run) <= EPS + error
            hit |= {it.hazard} if is_hit else set()
        return run, hit

    def check(self, at, least, most):
        length = math.dist(at, self.start)
        assert math.dist(at, self.at(length)) < 5e-4
        assert least - 5e-4 <= length <= most + 5e-4


def test_a_push_stops_at_the_first_thing_in_its_way_and_suffers_it():
    """`push.direction`, `geo.push-stop`, `geo.pushed-into`, `hazard.plain`, `hazard.wounding`,
    `hazard.lethal`, `chain.push`"""
    seen = Counter()
    for seed in SEEDS:
        scene = bully(seed)
        for name in scene.after().targets(HERO):
            ray = Ray(scene, name)
            (least, hit), (most, surely_hit) = ray.push(SLACK), ray.push(-SLACK)
            if hit != surely_hit:
                continue
            before, after = models(scene.after()), models(scene.after(f"attack {name}", "skip"))
            pushed = after.pop(name)
            seen.update(hit or ["nothing"])
            assert all(it["at"] == before[other]["at"] for other, it in after.items())
            assert (pushed["state"] == "defeated") == ("lethal" in hit), (seed, name)
            if "lethal" not in hit:
                ray.check(pushed["at"], least, most)
                is_tired = bool(hit & {"plain", "wounding", "chain"})
                assert pushed["fatigue"] == ("fatigued" if is_tired else "ready"), (seed, name)
                # The box's own damage comes after the follow-up.
                assert pushed["marked"] == 3 * ("wounding" in hit), (seed, name)
    assert seen.keys() >= {"nothing", None, "plain", "wounding", "lethal", "chain"}, seen


def test_a_shift_stops_short_and_sets_nothing_off():
    """`geo.shift-stop`, `shift.stops-short`, `chain.shift`"""
    stopped = 0
    for seed in SEEDS:
        scene = bully(seed)
        for name in scene.after().targets(HERO):
            ray = Ray(scene, name)
            chains = [it for it in ray.things if it.hazard == "chain"]
            solids = [it for it in ray.things if it.hazard != "chain"]
            # What it would only graze may be called ahead or not.
            nearing = [it for it in solids if ray.gap(it, 0, 3) < ray.gap(it, 0, 0) - 1e-9]
            ahead = [it for it in solids if ray.gap(it, 0, 3) < -SLACK]
            least = ray.run(nearing, ray.run(chains, 3, SLACK), 2 * EPS + SLACK)
            most = ray.run(ahead, ray.run(chains, 3, -SLACK), 2 * EPS - SLACK)
            shifted = models(scene.after(f"use {HERO} 1", f"choose {name}"))[name]
            assert shifted == models(scene.after())[name] | {"at": shifted["at"]}, (seed, name)
            ray.check(shifted["at"], least, most)
            assert clearance(solids, ray.radius, Point(shifted["at"])) > -SLACK, (seed, name)
            stopped += 0.1 < most < 2.9
    assert stopped > 10


def test_a_follow_up_goes_toward_the_defender():
    """`push.follow-up`, `term.toward`, `geo.toward`"""
    seen = Counter()
    for seed in SEEDS:
        scene, rng = bully(seed), random.Random(seed)
        start, radius = scene.at(HERO), scene.radius(HERO)
        name = min(scene.after().targets(HERO), key=lambda it: scene.gap(start, it))
        match = scene.after(f"attack {name}", "skip")
        if not (centre := models(match)[name]["at"]):
            continue
        pushed = scene.models[name] | {"at": centre}
        things = Scene(scene.models | {name: pushed}, scene.arena, scene.position).around(HERO)
        goals = [near(rng, start, 1.1) for _ in range(40)]
        goals += [point(str(it).split()[1]) for it in list(match.legal_actions())[1:]]
        for goal in goals:
            straight = line(start, goal)
            if after := tried(match, f"to {written(goal)}"):
                path = walked(after.log()[len(match.log()) :], start)
                check_path(path, things, radius, 1)
                assert rise(path, centre) <= EPS + 2e-4, (seed, goal)
                seen["accepted"] += 1
            elif straight.length < 1 and clearance(things, radius, straight) > 1e-4:
                assert rise(straight, centre) > EPS - 2e-4, (seed, goal)
                seen["leads away"] += 1
    assert min(seen["accepted"], seen["leads away"]) > 20, seen


def card(name):
    return CARDS["model"][name.split("-", 1)[1].split("_")[0]]


def stage(name, model):
    first = card(name)
    return [first, *map(CARDS["stage"].get, first.get("stages", []))][model["stage"] - 1]


def radius_of(name):
    return card(name)["base"] / 50.8


def bodies(state):
    """Where each base stands. A mounted rider has none."""
    return {
        name: tuple(it["at"])
        for name, it in state.items()
        if it["at"] and not (it["mounted"] and "mount" in card(name))
    }


def can_cross(name, model, other):
    if "titan" in card(name).get("type", ""):
        return "titan" not in card(other).get("type", "")
    is_echelon = card(name).get("ludus") == card(other).get("ludus") == "legio-xiii"
    is_ghost = "self passes through models" in stage(name, model).get("abilities", [])
    return is_ghost or (is_echelon and name.split("-")[0] == other.split("-")[0])


def restless(match, rng):
    """Yields before each decision. Greedy brings on fights, and the rest is played at random."""
    greedy = lanista.make_agent("greedy")
    while not match.over:
        yield
        actions = match.legal_actions()
        action = rng.choice([rng.choice(actions), greedy(match.view(match.seat), actions)])
        if str(action).startswith("to ") and rng.random() < 0.5:
            free = f"to {written(near(rng, point(str(action).split()[1]), 1))}"
            action = free if tried(match, free) else action
        match.play(action)


def check_moves(events, before, after, things, prompt):
    """Follows the lines of the log that one decision gave."""
    places = bodies(before)
    lasting = places.keys() & bodies(after).keys()
    way = []
    for text in (it["text"] for it in events):
        name = text.split()[0]
        if "goes by way of" in text:
            way.append(text)
        elif found := re.search(r" is placed at (\S+)\.$", text):
            places[name] = point(found[1])
        elif found := re.search(r' (is \w+|moves|follows up|Repositions) \S+" to (\S+)\.$', text):
            if name in places:
                path = walked([*way, text], places[name])
                is_driven, radius = found[1].startswith("is "), radius_of(name)
                others = [
                    Solid(Point(places[it]), radius_of(it))
                    for it in sorted(lasting - {name})
                    if is_driven or not can_cross(name, before[name], it)
                ]
                if is_driven:
                    assert min(it.gap(path) for it in things + others) > radius - SLACK, text
                    assert found[1] == "is shifted" or path.length <= 1 + 1e-4, text
                else:
                    is_chosen = [*way, text][0] == events[0]["text"]
                    asked = re.search(r'may \D+([\d.]+)"', prompt) if is_chosen else None
                    mov = max(stage(name, it[name])["mov"] for it in (before, after))
                    check_path(path, things + others, radius, float(asked[1]) if asked else mov)
                if found[1] == "follows up":
                    defender = re.search(r"toward (\S+)", prompt)[1]
                    assert rise(path, before[defender]["at"]) <= EPS + 2e-4, text
                yield found[1]
            places[name], way = point(found[2]), []


@pytest.mark.parametrize("setup", lanista.load("arena-rex").setups)
def test_bases_keep_apart_and_on_the_floor_all_through_a_match(setup, tmp_path):
    """`geo.overlap`, `geo.edge`, `geo.path`, `chain.length`"""
    game, moves = lanista.load("arena-rex", setup=setup, options={"end.turn-limit": 40}), 0
    for seed in MATCHES:
        match, states = game.new_match(seed), []
        for _ in restless(match, random.Random(seed)):
            view = match.view(match.seat)
            states.append((models(match), view.to_dict(), view.prompt))
        match.save(tmp_path / "match.jsonl")
        lines = (tmp_path / "match.jsonl").read_text(encoding="utf-8").splitlines()
        header, _, *entries, _ = map(json.loads, lines)
        floor, checked = ground(CARDS["arena"][header["setup"]["arena"]]), {}
        for (state, position, prompt), (after, *_), entry in zip(
            states, states[1:], entries, strict=False
        ):
            pillar = position["pillar"] and Solid(Point(position["pillar"]), 0.5, "plain")
            things = [*floor, pillar] if pillar else floor
            moves += len(list(check_moves(entry["events"], state, after, things, prompt)))
            places = bodies(state)
            if re.search(r"^Place |Displace", prompt):
                continue
            for name, at in places.items() - checked.items():
                others = [Solid(Point(places[it]), radius_of(it)) for it in places.keys() - {name}]
                gap = clearance(things + others, radius_of(name), Point(at))
                assert gap > -SLACK, (seed, name, prompt)
            checked = places
            for chain in position["chains"]:
                name, to = chain["model"], chain["to"]
                if name in places and (to in places or to == "pillar"):
                    anchor = Solid(Point(places[to]), radius_of(to)) if to in places else pillar
                    gap = anchor.gap(Point(places[name])) - radius_of(name)
                    assert gap <= chain["length"] + EPS + 1e-4, (seed, name)
    assert moves > 10
