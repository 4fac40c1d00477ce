"""Abilities made at random from each game's vocabulary are refused at load, or they play."""

import random
import re

import pytest

import lanista
from lanista.content.pack import pack
from support import GAMES, SOAK, decisions


class Writer:
    def __init__(self, game, seed):
        self.rng = random.Random(seed)
        self.entries = pack(game).engine["vocabulary"]

    def phrase(self, kind, depth=0):
        patterns = [entry["pattern"] for entry in self.entries if entry["kind"] == kind]
        pattern = self.rng.choice(
            [it for it in patterns if depth < 2 or "{group}" not in it] or [""]
        )
        pattern = re.sub(r"\[(.*?)\]", lambda part: self.rng.choice(["", "", part[1]]), pattern)
        return re.sub(r"\{(.*?)\}", lambda slot: self.slot(slot[1], depth + 1), pattern)

    def slot(self, name, depth):
        choice = self.rng.choice
        if name in ("who", "one", "group"):
            group = self.phrase("filter", depth)
            many = {"who": ["each", "random"], "one": ["random"], "group": [""]}[name]
            return f"{choice(many)} {group}"
        if name in ("amount", "change"):
            amount = choice(["0", "1", "2", "3", "99", "d6", self.phrase("counter", 2) or "1"])
            return amount if name == "amount" else choice("+-") + amount
        words = [entry["help"] for entry in self.entries if entry["pattern"] == f"{{{name}}}"]
        return choice(words[0].split(", ") if words else {"number": "0123"}.get(name, ["mark"]))

    def clause(self):
        effect = f"{self.phrase('effect')} {self.rng.choice(['', self.phrase('duration')])}"
        openings = ["", "", "", "may ", f"if {self.slot('group', 1)} then "]
        return self.rng.choice([*openings, f"choose {self.slot('group', 1)}; "]) + effect

    def ability(self):
        openers = [self.phrase("trigger"), *self.rng.choice([[], [], [self.phrase("cost")]])]
        head = self.rng.choice([", ".join(openers) + ": "] * 4 + [""])
        return head + "; ".join(self.clause() for _ in range(self.rng.choice([1, 1, 2])))


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("seed", range(20 if SOAK else 1))
def test_random_abilities_never_break_a_match(game, seed, tmp_path):
    writer, kinds = Writer(game, seed), pack(game).engine["schema"]["cards"]
    own = {
        f"{card}.abilities": fields.get("abilities", [])
        for file in pack(game).cards
        for kind, cards in file.data.items()
        if "abilities" in kinds[kind]["properties"]
        for card, fields in cards.items()
    }
    changes, accepted, least = {}, 0, 40 if SOAK else 20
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
