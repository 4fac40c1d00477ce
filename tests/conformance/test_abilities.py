"""Abilities made at random from each game's vocabulary are refused at load, or they play."""

import pytest

import lanista
from support import GAMES, decisions
from variations import Writer, abilities_by_kind


@pytest.mark.parametrize("game", GAMES)
def test_random_abilities_never_break_a_match(game, tmp_path):
    writer = Writer(game, 0)
    own = {
        f"{card}.abilities": abilities
        for cards in abilities_by_kind(game).values()
        for card, abilities in cards.items()
    }
    changes, accepted, least = {}, 0, 20
    for attempt in range(800):
        if attempt >= 8 * least and accepted > least:
            break
        # A card keeps its own, since another of its fields may need them.
        key = writer.rng.choice(list(own))
        trial = changes | {key: [*own[key], *changes.get(key, [])[-1:], writer.ability()]}
        try:
            loaded = lanista.load(game, changes=trial)
        except lanista.ContentError:
            continue
        changes, accepted = trial, accepted + 1
        assert lanista.simulate(loaded, ["random", "greedy"], 4, attempt, jobs=1).matches == 4
        if accepted % 20 == 0:
            match = loaded.new_match(attempt)
            list(decisions(match))
            match.save(tmp_path / "match.jsonl")
            assert lanista.load_match(tmp_path / "match.jsonl").result == match.result
    assert accepted > least
