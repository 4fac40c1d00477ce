"""Games made at random: a setup, switches, and abilities written from the vocabulary."""

import random
import re
import warnings

import lanista
from lanista import _engine
from lanista.content.diagnosis import for_the_engine
from lanista.content.pack import pack
from support import TEST_SETUPS, TESTS, variant


class Writer:
    def __init__(self, game, seed):
        self.game, self.rng = game, random.Random(seed)
        self.entries = pack(game).engine["vocabulary"]
        cards = variant(f"{game}:stress")._spec.data["cards"]
        known = (card.get("abilities", []) for kind in cards.values() for card in kind.values())
        self.known = [text.partition(": ") for texts in known for text in texts if ": " in text]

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
        plain = [it for it in "".join(words[:1]).split(", ") if re.fullmatch(r"[\w' -]+", it)]
        return choice(plain or {"number": "0123"}.get(name, ["mark"]))

    def clause(self):
        effect = f"{self.phrase('effect')} {self.rng.choice(['', '', self.phrase('duration')])}"
        openings = ["", "", "", "may ", f"if {self.slot('group', 1)} then "]
        return self.rng.choice([*openings, f"choose {self.slot('group', 1)}; "]) + effect

    def ability(self):
        openers = [self.phrase("trigger"), *self.rng.choice([[], [], [self.phrase("cost")]])]
        head = self.rng.choice([", ".join(openers) + ": "] * 4 + [""])
        body = "; ".join(self.clause() for _ in range(self.rng.choice([1, 1, 2])))
        # Few that are wholly new make sense, so most take a half from a card.
        old_head, old_body = self.rng.choice(self.known)[0] + ": ", self.rng.choice(self.known)[2]
        text = self.rng.choice([head, old_head]) + self.rng.choice([body, old_body])
        try:
            _engine.glosses(self.game, "ability", text)
        except _engine.Faulty:
            return self.ability()
        return text


def abilities_by_kind(game):
    """Of each starter card that has any."""
    found = {}
    for file in pack(game).cards:
        for kind, cards in file.data.items():
            for card in (it for it in cards if cards[it].get("abilities")):
                found.setdefault(kind, {})[card] = cards[card]["abilities"]
    return found


def _switches(game, rng):
    for rule, schema in pack(game).engine["schema"]["options"]["properties"].items():
        if "enum" in schema:
            yield rule, rng.choice(schema["enum"])
        elif "minimum" in schema and rng.random() < 0.1:
            yield rule, rng.randint(schema["minimum"], schema["default"])


def with_abilities(game, kind, abilities):
    """Its data, in which each of these cards has these."""
    cards = game._spec.data["cards"]
    changed = {card: cards[kind][card] | {"abilities": it} for card, it in abilities.items()}
    return game._spec.data | {"cards": cards | {kind: cards[kind] | changed}}


def _compiles(game, kind, abilities):
    """Most do not, and the engine says so far sooner than `load`."""
    try:
        return bool(_engine.Game(game.id, for_the_engine(with_abilities(game, kind, abilities))))
    except _engine.Faulty:
        return False


def variation(game, seed):
    """A game with up to four new abilities, and the arguments that loaded it."""
    writer = Writer(game, seed)
    rng, by_kind = writer.rng, abilities_by_kind(game)
    setups = [*pack(game).setups, *(it for name, it in TEST_SETUPS.items() if game in name)]
    arguments = {
        "setup": rng.choice(setups),
        "content": [TESTS / "conformance" / game / "stress.toml"] * (rng.random() < 0.5),
        "options": dict(_switches(game, rng)),
        "changes": {},
    }
    try:
        loaded = lanista.load(game, **arguments)
    except lanista.ContentError:
        arguments["setup"] = "default"  # The stress cards do not suit every setup.
        loaded = lanista.load(game, **arguments)
    wanted = rng.randint(0, 4)
    for _ in range(20 * wanted):
        kind, cards = rng.choice(list(by_kind.items()))
        # Several cards get it, so that random rosters often have it.
        holders, text = rng.sample(list(cards), 1 + len(cards) // 4), writer.ability()
        if not _compiles(loaded, kind, {it: [*cards[it][:2], text] for it in holders}):
            continue
        given = {f"{card}.abilities": [*cards[card][:2], text] for card in holders}
        trial = arguments | {"changes": arguments["changes"] | given}
        try:
            with warnings.catch_warnings(action="ignore"):
                loaded, arguments = lanista.load(game, **trial), trial
        except lanista.ContentError:
            continue
        if not (wanted := wanted - 1):
            break
    return loaded, arguments
