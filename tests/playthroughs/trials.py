"""Hundreds of small changes to content and positions, each refused or else played for a moment.

They go straight to the engine, since a person's faults take long to put into words.
"""

import json
import random
import re

import lanista
from edits import as_typed, copied, edit
from lanista import _engine
from lanista.content.diagnosis import for_the_engine
from support import VARIANTS, variant
from variations import Writer, abilities_by_kind, with_abilities

TRIALS = 250


def _bases(game):
    return [variant(name) for name in VARIANTS if name.startswith(f"{game}:")]


def _reworded(rng, texts):
    """Changes a number, drops a word, or takes one from elsewhere."""

    def reword(text):
        words = text.split(" ")
        at = rng.randrange(len(words))
        if re.search(r"\d", text) and rng.random() < 0.6:
            number = rng.choice(list(re.finditer(r"\d+", text)))
            new = rng.choice([0, 1, int(number[0]) + 1, max(int(number[0]) - 1, 0), 40])
            return f"{text[: number.start()]}{new}{text[number.end() :]}"
        words[at : at + 1] = rng.choice([[], [rng.choice(re.findall(r"[\w-]+", texts))]])
        return " ".join(words)

    return reword


def _played(engine, position, seed):
    match = engine.seeded_match(position, seed, 0)
    rng, said = random.Random(seed), [match.position()]
    while not match.over and match.decisions < (8 if position else 150):
        match.play(rng.choice(match.legal_actions()))
    said += [match.entries(0, False), match.position()]
    if not match.over:
        view = match.view(match.seat)
        said += [view.ratings(), view.scene(), view.survey(), _engine.observation(view).tobytes()]
    return said


def _tried(game, data, seed):
    try:
        engine = _engine.Game(game, for_the_engine(data))
    except _engine.Faulty as error:
        return "faults", str(error)
    return "matches", _played(engine, None, seed)


def content(game):
    rng, bases = random.Random(1), _bases(game)
    for seed in range(TRIALS):
        base = rng.choice(bases)
        data, used = base._spec.data, base._facts["cards_in_use"]
        if rng.random() < 0.25:
            setup, donors = copied(data["setup"]), [it._spec.data["setup"] for it in bases]
            edit(setup, rng, _reworded(rng, json.dumps(donors)), donors)
            yield _tried(game, data | {"setup": setup}, seed)
            continue
        kind = rng.choice([it for it, cards in data["cards"].items() if cards.keys() & used])
        donors = data["cards"][kind]
        name = rng.choice([it for it in donors if it in used])
        card = {key: it for key, it in copied(donors[name]).items() if key != "source"}
        if card:
            edit(card, rng, _reworded(rng, json.dumps(donors)), donors)
        cards = data["cards"] | {kind: donors | {name: card | {"source": "original"}}}
        yield _tried(game, data | {"cards": cards}, seed)


def abilities(game):
    writer, base, by_kind = Writer(game, 1), variant(f"{game}:default"), abilities_by_kind(game)
    used = base._facts["cards_in_use"]
    kinds = [kind for kind, cards in by_kind.items() if cards.keys() & used]
    for seed in range(TRIALS):
        kind, text = writer.rng.choice(kinds), writer.ability()
        given = {it: [*own[:2], text] for it, own in by_kind[kind].items() if it in used}
        yield _tried(game, with_abilities(base, kind, given), seed)


def positions(game):
    rng, greedy = random.Random(1), lanista.make_agent("greedy")
    for base in (bases := _bases(game)):
        match, seen = base.new_match(1), []
        while not match.over and match.decisions < 400:
            if match.decisions % 30 == 5:
                seen += filter(None, [as_typed(match)])
            match.play(greedy(match.view(match.seat), match.legal_actions()))
        donors = seen[:: 1 + len(seen) // 4]
        reword = _reworded(rng, json.dumps(donors))
        for seed in range(2 * TRIALS // len(bases) if seen else 0):
            position = copied(rng.choice(seen))
            edit(position, rng, reword, donors)
            try:
                state = base._engine.read_position(json.dumps(position))
            except _engine.Faulty as error:
                yield "faults", str(error)
            else:
                yield "matches", _played(base._engine, state, seed)
