"""Menus where there is more to offer than fits, or little to tell the entries apart."""

import math
import random

from games.arena_rex_support import EPS, HERO, Scene, menu, rounded, scene, tried


def test_the_cap_leaves_an_entry_for_every_reachable_enemy():
    """`menu.engage`: in this melee there are more than 40 candidates, and blue-n3 is far down."""
    rng, cast = (
        random.Random(57),
        {HERO: {"at": (0, 0), "mov": 7, "tree": "push > push", "base": 30}},
    )
    for name in [f"blue-n{i}" for i in range(8)] + [f"red-p{i}" for i in range(7)]:
        while True:
            at = rounded((rng.uniform(-7, 7), rng.uniform(-7, 7)))
            if all(math.dist(at, it["at"]) > 1.25 for it in cast.values()):
                break
        cast[name] = {"at": at, "base": 30}
    it = Scene(cast)
    match = it.after("move")
    assert "blue-n3" in tried(match, "to 3.94351,-5.12173").targets(HERO)
    assert min(it.gap(at, "blue-n3") for _, at in menu(match)) <= 1 + EPS


def test_close_and_flee_mean_something_when_an_enemy_displaces():
    """Every spot is as near the Titan as any other, so the pikeman to the west should decide."""
    it = scene({"type": "titan", "base": 76.2}, (0.4, 4.9), {"red-pikeman": {"at": (-5, 4)}})
    found = dict(menu(it.after("move", "to 0,4")))
    assert found["close"][0] < -1.5
    assert found["flee"][0] > 1.5
