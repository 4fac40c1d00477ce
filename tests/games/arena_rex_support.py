"""Arenas built for a test, and their geometry by shapely. Lengths are inches."""

import json
import math
import random
import re
import tempfile
from dataclasses import dataclass, field
from functools import cache, cached_property
from pathlib import Path

import numpy as np
import pytest
import shapely
from shapely import LineString, MultiPoint, Point, Polygon

import lanista

EPS = 0.01
SLACK = 0.0012  # the 25 micrometres of overlap that are allowed, and a little for rounding
HERO, FOE = "red-hero", "blue-foe"
CARD = {"base": 25.4, "mov": 5, "atk": 30, "def": 0, "arm": 0, "tree": "1", "vitality": 50}
HAZARDS = ("plain", "wounding", "lethal")


def point(text):
    return tuple(map(float, text.split(",")))


def written(at):
    return f"{at[0]:.5f},{at[1]:.5f}"


def polar(at, length, angle):
    return at[0] + length * math.cos(angle), at[1] + length * math.sin(angle)


def line(*points):
    return LineString(points) if len(set(points)) > 1 else Point(points[0])


@dataclass(frozen=True)
class Solid:
    """All that is within `radius` of `core`. Gaps are exact, since no curve is drawn."""

    core: shapely.Geometry
    radius: float
    hazard: str | None = None

    def gap(self, shape):
        return self.core.distance(shape) - self.radius

    def grown(self, by, outer):
        """A polygon that lies outside the true curve, or inside it."""
        radius = (self.radius + by) / (math.cos(math.pi / 40) if outer else 1)
        return self.core.buffer(radius, quad_segs=16)


@dataclass(frozen=True)
class Fence:
    """A convex area that a base must keep inside: the rim, or the reach of a chain."""

    core: shapely.Geometry
    radius: float
    hazard: str

    def gap(self, shape):
        if self.radius:
            return self.radius - max(self.core.distance(Point(it)) for it in shape.coords)
        return min(
            self.core.exterior.distance(it) * (1 if self.core.covers(it) else -1)
            for it in map(Point, shape.coords)
        )

    def shrunk(self, by):
        return self.core.buffer(self.radius - by, quad_segs=64)


def terrain(piece):
    core = MultiPoint(piece.get("points") or [piece["at"]]).convex_hull
    hazard = piece["hazard"].replace("drop", "lethal")
    return Solid(core, piece.get("diameter", piece.get("width", 0)) / 2, hazard)


def ground(arena):
    """The rim, and then the terrain."""
    hazard = arena.get("rim", "plain").replace("drop", "lethal")
    core = Polygon(arena["corners"]) if "corners" in arena else Point(0, 0)
    rim = Fence(core, arena.get("diameter", 0) / 2, hazard)
    return [rim, *map(terrain, arena.get("terrain", []))]


def berth(thing):
    """The gap that a model must keep from it when it walks."""
    return EPS if thing.hazard == "lethal" else 0


def inline(value):
    if isinstance(value, dict):
        return "{" + ", ".join(f"{key} = {inline(it)}" for key, it in value.items()) + "}"
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(inline, value))}]"
    return json.dumps(value)


@dataclass
class Scene:
    """The start of the hero's activation. Each model has a card of its own."""

    models: dict
    arena: dict = field(default_factory=lambda: {"diameter": 40})
    position: dict = field(default_factory=dict)

    def toml(self):
        cards, arena = {"scout": CARD | {"base": 5}}, dict(self.arena)
        position = {"activating": HERO, "reacted": True, "first-attack-made": True}
        position |= {"red": {"favor": 0}, "blue": {"favor": 0}} | self.position
        for name, model in self.models.items():
            side, card = name.split("-", 1)
            state = {key: model[key] for key in ("at", "fatigue") if key in model}
            cards[card] = CARD | {key: it for key, it in model.items() if key not in state}
            if side == "hazard":
                arena["living"] = [{"model": card, "at": model["at"]}]
            else:
                position[side][card] = state
        content = {"model": cards, "arena": {"test": arena}}
        content["cohort"] = {"scouts": {"models": ["scout"]}}
        setup = {"arena": "test", "cohorts": ["scouts", "scouts"]}
        file = {"game": "arena-rex", "setup": setup, "cards": content, "position": position}
        return "".join(f"{key} = {inline(it)}\n" for key, it in file.items())

    @cached_property
    def game(self):
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "position.toml")
            path.write_text(self.toml())
            return lanista.load("arena-rex", position=path)

    def after(self, *actions):
        match = self.game.new_match(seed=1)
        for action in actions:
            match.play(action)
        return match

    def at(self, name):
        return tuple(self.models[name]["at"])

    def radius(self, name):
        return (CARD | self.models[name])["base"] / 50.8

    def base(self, name):
        return Solid(Point(self.at(name)), self.radius(name))

    def gap(self, at, other):
        """From the hero, if it stood there."""
        return self.base(other).gap(Point(at)) - self.radius(HERO)

    def around(self, name):
        """All that can stop a model."""
        things = ground(self.arena) + [self.base(it) for it in self.models if it != name]
        for chain in self.position.get("chains", []):
            if name in (ends := {chain["model"], chain["to"]}):
                other = self.base((ends - {name}).pop())
                reach = other.radius + chain["length"] + 2 * self.radius(name)
                things.append(Fence(other.core, reach, "chain"))
        return things


def random_piece(rng, number):
    at, kind = polar((0, 0), 6 * rng.random() ** 0.5, rng.uniform(0, 7)), rng.randrange(3)
    piece = {"id": f"piece-{number}", "hazard": rng.choice(HAZARDS)}
    if kind == 0:
        return piece | {"at": rounded(at), "diameter": rng.choice([0.3, 1, 1.5, 2.5])}
    if kind == 1:
        ends = [at, polar(at, rng.uniform(1, 4), rng.uniform(0, 7))]
        return piece | {"points": list(map(rounded, ends)), "width": rng.choice([0.1, 0.5, 1])}
    return piece | {"points": corners(rng, at, rng.uniform(0.5, 1.5), rng.randint(3, 6))}


def rounded(at):
    return round(at[0], 3), round(at[1], 3)


def corners(rng, at, radius, count):
    turn = rng.uniform(0, 7)
    angles = [turn + (it + rng.uniform(0, 0.4)) * math.tau / count for it in range(count)]
    return [rounded(polar(at, radius, angle)) for angle in angles]


@cache
def crowd(seed):
    """A small, full arena. Half of the models are all but touching something."""
    rng = random.Random(seed)
    arena = {"diameter": 16} if seed % 2 else {"corners": corners(rng, (0, 0), 9, 5 + seed % 7)}
    arena["rim"] = rng.choice([*HAZARDS, "inert"])
    arena["terrain"] = [random_piece(rng, it) for it in range(rng.randint(3, 7))]
    scene = Scene({}, arena)
    for name in [HERO, "red-a", "red-b", *(f"blue-{it}" for it in "cdefgh")]:
        things, most = scene.around(None), rng.choice([0.03, 0.03, 0.8, 9])
        while True:
            base = rng.choice([20, 25.4, 30, 30, 40, 50, 80])
            at = rounded((rng.uniform(-8, 8), rng.uniform(-8, 8)))
            spot = Point(at)
            gaps = (it.gap(spot) - berth(it) - base / 50.8 for it in things)
            if all(gap > 0.004 for gap in gaps) and any(
                it.gap(spot) - base / 50.8 < most for it in things
            ):
                break
        scene.models[name] = {"at": at, "base": base, "mov": rng.randint(3, 7)}
    scene.models[HERO] |= {"range": rng.choice([0.5, 1, 1, 2]), "tree": "push > push"}
    pairs = [(HERO, "red-a"), ("blue-c", "blue-d")][seed % 3 > 0 :]
    scene.position["chains"] = []
    for one, other in pairs:
        gap = scene.base(one).gap(Point(scene.at(other))) - scene.radius(other)
        length = round(gap + rng.uniform(0.1, 3 if one == HERO else 0.8), 2)
        scene.position["chains"].append({"model": one, "to": other, "length": length})
    return scene


def clearance(things, radius, path):
    """By how much a base on this path clears everything; less than 0 if it does not."""
    return min(it.gap(path) - radius - berth(it) for it in things)


def shortest(scene, goals, margin):
    """The hero's shortest path to each goal, on a visibility graph; infinite if over MOV + 1.

    Everything is `margin` larger. With more than 0 a length is never too short, and with less
    it is never too long.
    """
    start, radius, things = scene.at(HERO), scene.radius(HERO), scene.around(HERO)
    most = scene.models[HERO]["mov"] + 1
    free = Point(start).buffer(most + 1, quad_segs=4)
    for it in things:
        by = radius + berth(it) + margin
        free = free & it.shrunk(by) if isinstance(it, Fence) else free - it.grown(by, margin > 0)
    lengths, first = np.full(len(goals), np.inf), 0
    if not free.covers(Point(start)):  # it stands inside the margin, and steps out of it first
        step = shapely.shortest_line(Point(start), free)
        if step is None or clearance(things, radius, step) < 0:
            return lengths
        start, first = step.coords[1], step.length
    free = min(shapely.get_parts(free), key=Point(start).distance)
    bends = shapely.get_coordinates(free)
    points = np.array([start, *bends, *goals])
    free = free.buffer(1e-6, join_style="mitre")
    shapely.prepare(free)
    best, waiting = np.full(len(points), most + 0.0), np.arange(len(points)) <= len(bends)
    best[0], inside = first, shapely.intersects_xy(free, points)
    while best[here := np.where(waiting, best, np.inf).argmin()] < most and waiting[here]:
        waiting[here] = False
        offers = best[here] + np.hypot(*(points - points[here]).T)
        better = np.flatnonzero(inside & (offers < best - 1e-9))
        ends = np.stack([np.broadcast_to(points[here], (len(better), 2)), points[better]], axis=1)
        seen = better[shapely.covers(free, shapely.linestrings(ends))]
        best[seen] = offers[seen]
    return np.where(best < most, best, np.inf)[-len(goals) :]


def walked(events, start):
    """The path of the first move in these lines of the log."""
    points = [start]
    for text in map(str, events):
        if found := re.search(r"goes by way of (.*)\.$", text):
            points += map(point, found[1].split())
        elif found := re.search(r'" to (\S+)\.$', text):
            return line(*points, point(found[1]))
        elif "stays where it is" in text:
            return Point(start)
    raise AssertionError(f"nobody moved in {events}")


def tried(match, action):
    """A copy of the match after the action, or `None` if it is refused."""
    match = match.copy()
    try:
        match.play(action)
    except lanista.IllegalAction:
        return None
    return match


def models(match):
    """Every model's entry in the position, by its name in actions."""
    position = match.view(0).to_dict()
    return {
        f"{side.removesuffix('s')}-{key}": it
        for side in ("red", "blue", "hazards")
        for key, it in position[side].items()
        if isinstance(it, dict)
    }


def menu(match):
    """The entries after `stay`, each as its name and its point."""
    actions = [it for it in match.legal_actions() if str(it) != "stay"]
    return [(it.note.split(":")[0], point(str(it).split()[1])) for it in actions]


def scene(hero=(), foe=(0, 4), others=(), arena=(), **position):
    """1" bases with MOV 5: the hero at the centre, a foe, and a far-off bystander on each side."""
    cast = {HERO: {"at": (0, 0), **dict(hero)}, FOE: foe if isinstance(foe, dict) else {"at": foe}}
    cast |= {"red-far": {"at": (-19, 0)}, "blue-away": {"at": (19, 0)}} | dict(others)
    return Scene(cast, {"diameter": 40, **dict(arena)}, position)


def offered(name, *arguments, **keywords):
    """The points that the hero's Move offers under one name."""
    entries = menu(scene(*arguments, **keywords).after("move"))
    return [at for it, at in entries if it == name]


def about(*points, within=0.005):
    return [pytest.approx(it, abs=within) for it in points]


def disc(hazard, at):
    return {"id": hazard, "hazard": hazard, "at": at, "diameter": 1}


def throng(hero=(), **position):
    """Twelve enemies all round the hero, and each within its reach."""
    ring = {
        f"blue-n{it}": {"at": point(written(polar((0, 0), 4.5, it * 0.52)))} for it in range(12)
    }
    pals = {"red-pal": {"at": (1.5, 1.5)}, "red-mate": {"at": (-1.5, -1.5)}}
    return Scene({HERO: {"at": (0, 0), "mov": 7, **dict(hero)}} | ring | pals, position=position)


def check_entries(match):
    """Each entry, typed as a free point, does just what the entry does."""
    actions = match.legal_actions()
    assert "stay" not in list(map(str, actions))[1:]
    for action in actions:
        typed = tried(match, str(action))
        assert typed, (str(action), action.note)
        assert typed.view(0).to_dict() == tried(match, action).view(0).to_dict()
