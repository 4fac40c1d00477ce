"""Digests of all that the engine says in some seeded matches. `make playthroughs` rewrites them.

They prove no rule: they show that something has changed, and what. A change for speed or tidiness
must leave them alone.
"""

import hashlib
import itertools
import json
import random
import zlib
from collections import defaultdict
from pathlib import Path

import lanista
from lanista import _engine, rl
from lanista.content.pack import pack
from lanista.lab.fixture import Fixture
from lanista.lab.run import Run
from playthroughs import trials
from support import GAMES, VARIANTS, parts, variant
from variations import variation

VARIATIONS = 6
DECISIONS = {"random": 30_000, "greedy": 8_000, "printed": 2_000}
"""About how many each agent makes in a batch."""
LONGEST = 400
"""The most decisions of a match that is looked at closely."""


def file_of(game):
    return Path(__file__).parent / f"{game}.json"


def _answer(ask, *arguments):
    try:
        return ask(*arguments)
    except lanista.LanistaError as error:
        return str(error)


def _endings(game, agent, decisions):
    """The last positions of whole matches, in which the least difference shows."""
    for number in itertools.count():
        match = game.new_match(1, number=number)._match
        match.play_on([agent] * len(game.seats), 1, number)
        yield match.decisions, match.position(), match.result()
        if (decisions := decisions - match.decisions - 1) < 0:
            return


def _typed(game, decisions):
    """An action that is given as text is read and checked, as one from the list need not be."""
    rng, greedy = random.Random(1), lanista.make_agent("greedy")
    for seed in itertools.count():
        match = game.new_match(seed)
        while not match.over and (decisions := decisions - 1) > 0:
            actions = match.legal_actions()
            match.copy().play(str(other := rng.choice(actions)))
            match.play(
                str(other if rng.random() < 0.3 else greedy(match.view(match.seat), actions))
            )
        yield match._match.position()
        if decisions <= 0:
            return


def _batches(game):
    yield "typed", list(_typed(game, 2000))
    for agent, decisions in DECISIONS.items():
        yield agent, _answer(list, _endings(game, agent, decisions))
    rivals = ("greedy", *["random"] * (len(set(game.teams)) - 1))
    drawn = Fixture(game, rivals, 1, paired=True, draw=())
    yield "rosters", (drawn.recruits, _answer(drawn._draw.staging, 0))
    yield "rosters", _answer(lambda: Run(drawn).play(8, 1, False, lambda _: None).digest)


def _seen(view):
    yield "positions", view._view.position()
    yield "scenes", view._view.scene()
    yield "surveys", view._view.survey()
    yield "observations", zlib.crc32(rl.observe(view))
    yield "weighings", (view._view.weigh(), view._view.turn())


def _asked(match, view, earlier, rng):
    actions = match.legal_actions()
    some = rng.sample(actions, min(len(actions), 6))
    yield "actions", [*map(str, actions), *((it.id, it.note, parts(it)) for it in some)]
    yield "prompts", view.prompt
    yield "ratings", view._view.ratings()
    for text in rng.sample(earlier, min(len(earlier), 6)):
        yield "refusals", _answer(match.copy().play, text)
    earlier += map(str, some)
    for words in (str(it).split() for it in some[:3]):
        # Mostly with a word from the same place in another text, so that it can be read.
        at, other = rng.randrange(len(words)), rng.choice(earlier).split()
        words[at] = other[at if at < len(other) and rng.random() < 0.5 else -1]
        yield "refusals", _answer(match.copy().play, " ".join(words))
    copy, number = match.copy(), rng.choice(actions).id + rng.randint(-9, 9)
    yield "ids", _engine.play_id(copy._match, max(number, 0)) and copy._match.position()


def _studied(match, view, rng):
    """What takes too long to ask at every decision."""
    names = [unit.id for unit in view.units] or ["nobody"]
    one, other = rng.choices(names, k=2)
    for ask in (view.reach, view.sight, view.targets):
        yield "queries", _answer(ask, one)
    for ask in (view.distance, view.blockers):
        yield "queries", _answer(ask, one, other)
    yield "samples", view.sample(1)._match.position()
    saved = match.game._engine.read_position(match._match.position())
    yield "saves", match.game._engine.seeded_match(saved, 0, 0).position()
    yield "saves", match.game._engine.facts(saved)


def _searched(match, view):
    analysis = lanista.analyse(view, 30, 1)
    yield "searches", [(str(it.action), it.win_chance) for it in analysis.actions]
    best = str(analysis.actions[0].action)
    yield "odds", match._match.odds(best, [], 0)


def _closely(game, seed):
    rng, greedy = random.Random(seed), lanista.make_agent("greedy", seed)
    match, earlier = game.new_match(seed), []
    while not match.over and match.decisions < LONGEST:
        view, actions = match.view(match.seat), match.legal_actions()
        yield from _asked(match, view, earlier, rng)
        yield from _seen(match.view(rng.choice([match.seat, rng.randrange(len(game.seats))])))
        if rng.random() < 1 / 6:
            yield from _studied(match, view, rng)
        if rng.random() < 1 / 60:
            yield from _searched(match, view)
        match.play(str(rng.choice(actions) if rng.random() < 1 / 4 else greedy(view, actions)))
    yield from _seen(match.view(0))
    yield "prompts", match.view(0).prompt
    yield "logs", (match._match.entries(0, False), match._match.result())


def _digests(facts):
    hashes = defaultdict(hashlib.sha256)
    for aspect, fact in facts:
        hashes[aspect].update(repr(fact).encode())
    return {aspect: it.hexdigest()[:8] for aspect, it in sorted(hashes.items())}


def _played(game, seed):
    yield from _batches(game)
    yield from _closely(game, seed)


def _described(game):
    yield "schema", pack(game).engine
    loaded = lanista.load(game)
    yield "layout", _engine.layout(loaded._engine)
    # An explanation ends with the paths of the card's files.
    cards = [loaded.explain(card) for card in loaded.cards]
    yield "cards", [line for text in cards for line in text.splitlines() if ".toml" not in line]


_OTHERS = {
    "description": _described,
    "abilities": trials.abilities,
    "content": trials.content,
    "positions": trials.positions,
}


def names(game):
    own = (name.partition(":")[2] for name in VARIANTS if name.startswith(f"{game}:"))
    return [*sorted(own, key="stress".__ne__), *_OTHERS, *map(str, range(VARIATIONS))]


def record(game, name):
    """`name` is a variant, the number of a random variation, or one of `_OTHERS`."""
    if name in _OTHERS:
        return _digests(_OTHERS[name](game))
    if not name.isdigit():
        return _digests(_played(variant(f"{game}:{name}"), zlib.crc32(name.encode())))
    return _digests(_played(variation(game, int(name))[0], int(name)))


if __name__ == "__main__":
    for game in GAMES:
        lines = (f'  "{name}": {json.dumps(record(game, name))}' for name in names(game))
        file_of(game).write_text("{\n" + ",\n".join(lines) + "\n}\n")
