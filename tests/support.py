"""What the tests share."""

import os
import random
import subprocess
import sys
from functools import cache
from pathlib import Path

import lanista

TESTS = Path(__file__).parent
ROOT = TESTS.parent
GAMES = lanista.games()
TEST_SETUPS = {
    f"{path.parents[1].name}:{path.stem}": path
    for path in sorted(TESTS.glob("conformance/*/setups/*.toml"))
    if path.parents[1].name in GAMES
}
VARIANTS = [
    *(f"{game}:{name}" for game in GAMES for name in [*lanista.load(game).setups, "stress"]),
    *TEST_SETUPS,
]
SOAK = bool(os.environ.get("LANISTA_SOAK"))
"""Whether a match is saved at every decision, as in `make soak-conformance`."""
COMMAND = [sys.executable, "-m", "lanista_cli"]


@cache
def variant(name):
    """A game with one of its setups, or with the content that uses all of its vocabulary."""
    game, setup = name.split(":")
    if setup == "stress":
        return lanista.load(game, content=TESTS / "conformance" / game / "stress.toml")
    return lanista.load(game, setup=TEST_SETUPS.get(name, setup))


def lively(game):
    """With a setup in which random play soon comes to dice."""
    return f"{game}:{'duellum' if game == 'arena-rex' else 'default'}"


def decisions(match, seed=0):
    """Plays at random to the end, yielding each action just before it is played."""
    rng = random.Random(seed)
    while not match.over:
        action = rng.choice(match.legal_actions())
        yield action
        match.play(action)


def finish(match, agent="greedy"):
    choose = lanista.make_agent(agent)
    while not match.over:
        match.play(choose(match.view(match.seat), match.legal_actions()))
    return match


def observed(match):
    """All that can be seen of a match from outside."""
    views = [match.view(seat) for seat in range(len(match.game.seats))]
    return (
        (match.seat, match.decisions, match.result),
        [(str(action), action.id) for action in match.legal_actions()],
        [(view.to_dict(), view._view.scene(), view.prompt) for view in views],
    )


def typed(view):
    """All that a view gives by type."""
    return (
        (view.question, view.round, view.phase, view.size, view.counters, view.piles, view.terrain),
        (view.players, view.units, view.acting, view.attacker, view.defender, view.hand),
    )


def parts(action):
    names = ("verb", "unit", "target", "card", "cell", "at", "direction", "number", "choices")
    return tuple(getattr(action, name) for name in names)


def run(*arguments, stdin="", cwd=None, env=None):
    done = subprocess.run(
        [*COMMAND, *map(str, arguments)],
        input=stdin,
        cwd=cwd,
        env=os.environ | (env or {}),
        capture_output=True,
        encoding="utf-8",
        timeout=120,
    )
    assert "Traceback" not in done.stderr
    assert "panicked" not in done.stderr
    return done
