"""Battles of Radiant Tactics with squads that are put together at random.

Run as a script, it writes the setups that the conformance suites play.
"""

import json
import random
from pathlib import Path

import lanista
from lanista.content.pack import pack

GAME = "radiant-tactics"
CARDS = {}
for file in pack(GAME).cards:
    for kind, cards in file.data.items():
        CARDS.setdefault(kind, {}).update(cards)
TRIGGERS = ["block", *(style["rune"] for style in CARDS["style"].values() if "rune" in style)]
HANDHELD = ["shield", "banner", "trophy", "instrument", "artifact"]
INJURIES = ["bleed 2", "arm loss", "leg loss", "destroy armor 2", "rage 2", "fury 1", "poise 2"]


def some(rng, things, most):
    return rng.sample(list(things), rng.randint(0, most))


def gear_of(*kinds):
    return [card for card, fields in CARDS["gear"].items() if fields["kind"] in kinds]


def weapon(rng, hands, attacks=(1,)):
    card = rng.choice([it for it, its in CARDS["weapon"].items() if its.get("hands", 1) in hands])
    rune = f"{rng.choice(list(CARDS['rune'])).removesuffix('-rune')}-{rng.choice(TRIGGERS)}"
    extra = rng.choice(["", "", "", "masterwork", "lost-tech", rune])
    return f"x{rng.choice(attacks)} {card}({rng.choice('UNAM')}) {extra}".strip()


def mastery(rng, card):
    fields, level = CARDS["mastery"][card], rng.randrange(3)
    trees = [it for it, its in CARDS["tree"].items() if its["family"] == fields.get("family")]
    picked = rng.sample(trees, min(len(trees), fields.get("trees", [0] * 3)[level]))
    return " ".join([f"{card.removesuffix('-mastery')}({'NAM'[level]})", *picked])


def unit(rng):
    held = [
        weapon(rng, [1], [1, 1, 2, 3]),
        rng.choice([weapon(rng, [1]), *[rng.choice(gear_of(*HANDHELD))] * 2]),
    ]
    spare = [*gear_of("potion", "poison", "elixir", "grenade", "artifact"), "javelin", "dagger"]
    specials = [it for it, its in CARDS["special"].items() if "needs" in its or rng.random() < 0.3]
    return {
        "card": rng.choice(list(CARDS["unit"])),
        "focus": rng.randint(3, 6),
        "back": rng.choice(["precision", "burst"]),
        "gear": rng.choice([held, held, held[:1], held[1:], [weapon(rng, [2], [1, 2, 4])]])
        + some(rng, [weapon(rng, [0]), rng.choice(gear_of("armor"))], 2),
        "slots": some(rng, spare, 3),
        "masteries": [mastery(rng, card) for card in some(rng, CARDS["mastery"], 6)],
        "granted": some(rng, CARDS["spell"], 4) + some(rng, specials, 3),
        "equips": some(rng, HANDHELD[1:], 4),
        "tags": some(rng, ["companion", "machine", "plant", "skeletal"], 1),
        "conditions": some(rng, INJURIES, 1),
    }


def random_setup(seed, sizes=(1, 6)):
    rng = random.Random(seed)
    arena = rng.choice(["gauntlet", "gauntlet", "gauntlet", "arena", "town"])
    setup = {
        "map": arena,
        "objective": "points" if arena == "town" else rng.choice(["capture"] * 5 + ["knockout"]),
        "exhaustion": rng.choice([0, 0, 1, -2]),
    }
    for side in ("red", "blue"):
        setup[f"{side}-formation"] = rng.choice(list(CARDS["formation"]))
        setup[side] = [unit(rng) for _ in range(rng.randint(*sizes))]
        setup[side][-1]["reserve"] = len(setup[side]) > 2 and rng.random() < 0.2
    return setup


def as_toml(setup):
    lines = [f"{key} = {json.dumps(it)}" for key, it in setup.items() if key not in ("red", "blue")]
    for side in ("red", "blue"):
        for member in setup[side]:
            lines += [
                "",
                f"[[{side}]]",
                *(f"{k} = {json.dumps(v)}" for k, v in member.items() if v),
            ]
    return "\n".join(lines) + "\n"


if __name__ == "__main__":
    for seed in (1, 2):
        setup = random_setup(seed, sizes=(6, 6))
        lanista.load(GAME, setup=setup)
        path = Path(__file__).parents[1] / "conformance" / GAME / "setups" / f"loadouts-{seed}.toml"
        path.parent.mkdir(exist_ok=True)
        path.write_text(f"# Written by tests/games/{Path(__file__).name}.\n{as_toml(setup)}")
