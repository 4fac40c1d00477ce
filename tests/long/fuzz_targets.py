"""What is fuzzed. Each target has `seeds` and `run`, which may raise only a `LanistaError`."""

import itertools
import json
import random
import sys
import tempfile
import zlib
from contextlib import suppress
from functools import cache
from pathlib import Path

import tomli_w

import lanista
from edits import as_typed
from lanista import _engine, _replay_file, campaign
from lanista.campaign import saves
from lanista.content.diagnosis import for_the_engine
from lanista.content.pack import pack
from lanista.content.values import LANGUAGE
from support import GAMES, TESTS, VARIANTS, decisions, variant

_SCRATCH = tempfile.TemporaryDirectory()
SCRATCH = Path(_SCRATCH.name)


def _text(data):
    return data.decode(errors="surrogateescape")


def _json(data):
    try:
        return json.loads(data)
    except (ValueError, RecursionError):
        return None


def _look_at(match):
    view = match.view(match.seat or 0)._view
    return view.scene(), view.survey(), view.prompt(), view.ratings(), _engine.observation(view)


def _play_on(match, data, count):
    """Looking takes far longer than reading, so only some inputs get it."""
    seed = zlib.crc32(data)
    if seed % 8 == 0:
        _look_at(match)
    list(itertools.islice(decisions(match, seed), count))


def _moments(name, count):
    """Of a match, one for each question that it asks and a few more."""
    match, seen = variant(name).new_match(1), set()
    greedy, rng = lanista.make_agent("greedy"), random.Random(1)
    while not match.over and match.decisions < count:
        view, actions = match.view(match.seat), match.legal_actions()
        if view.question not in seen or rng.random() < 0.01:
            seen.add(view.question)
            yield match.copy()
        match.play(greedy(view, actions) if rng.random() < 0.7 else rng.choice(actions))


class Abilities:
    """Two bytes pick a field of a card, and the rest is its text."""

    def __init__(self):
        self.fields = [
            (game, card, field, form, value)
            for game in GAMES
            for file in pack(game).cards
            for kind, cards in file.data.items()
            for card, fields in cards.items()
            for field, value in fields.items()
            if (form := self._form(game, kind, field))
        ]

    @staticmethod
    def _form(game, kind, field):
        schema = pack(game).engine["schema"]["cards"][kind]["properties"][field]
        return (form := schema.get("x-form")) in LANGUAGE and form

    def seeds(self):
        for at, (*_, value) in enumerate(self.fields):
            for text in value if isinstance(value, list) else [value]:
                yield at.to_bytes(2) + str(text).encode()

    def run(self, data):
        game, card, field, form, value = self.fields[int.from_bytes(data[:2]) % len(self.fields)]
        text = data[2:].decode(errors="replace")
        try:
            _engine.glosses(game, form, text)
        except _engine.Faulty:
            # Loading takes a thousand times as long as parsing.
            if zlib.crc32(data) % 500:
                return
        changed = [text] if isinstance(value, list) else text
        loaded = lanista.load(game, changes={f"{card}.{field}": changed})
        loaded.explain(card)
        _play_on(loaded.new_match(1), data, 100)


class Actions:
    """Two bytes pick a variant and a moment of a match, and the rest is typed there."""

    @staticmethod
    @cache
    def moments(number):
        return list(_moments(VARIANTS[number], 150))

    def seeds(self):
        for number in range(len(VARIANTS)):
            for at, match in enumerate(self.moments(number)):
                for action in {it.verb: it for it in match.legal_actions()}.values():
                    yield bytes([number, at]) + str(action).encode()

    def run(self, data):
        number, at = data[:2].ljust(2)
        moments = self.moments(number % len(VARIANTS))
        before = moments[at % len(moments)]
        match = before.copy()
        try:
            match.play(_text(data[2:]))
        except lanista.IllegalAction:
            assert match.decisions == before.decisions
            if zlib.crc32(data) % 20 == 0:
                match.view(match.seat).why_not(_text(data[2:]))
        else:
            assert match.decisions == before.decisions + 1
            if zlib.crc32(data) % 5 == 0:
                _play_on(match, data, 5)


class DeckLists:
    """The engine is given only one deck's cards, since compiling them takes most of the time."""

    def __init__(self):
        self.data = lanista.load("ophidian", setup={"decks": ["tech-starter"] * 2})._stored()
        self.deck = self.data["cards"]["deck"]["tech-starter"]

    def seeds(self):
        yield self.deck["list"].encode()
        yield b"My deck\nTeam:\nIron Warlord\n\nDeck (50)\n3x Parry # why\nGreat Axe x2 // so\n"

    def run(self, data):
        if zlib.crc32(data) % 40 == 0:
            (file := SCRATCH / "mine.txt").write_bytes(data)
            lanista.load("ophidian", content=file, setup={"decks": ["mine", "tech-starter"]})
        decks = {"tech-starter": self.deck | {"list": data.decode(errors="replace")}}
        given = self.data | {"cards": self.data["cards"] | {"deck": decks}}
        with suppress(_engine.Faulty):
            engine = _engine.Game("ophidian", for_the_engine(given))
            list(itertools.islice(decisions(engine.seeded_match(None, 1, 0)), 30))


class Positions:
    """A variant's name and a position. What is not JSON is read as a position file."""

    def seeds(self):
        for name in VARIANTS:
            for position in filter(None, map(as_typed, _moments(name, 300))):
                yield json.dumps({"variant": name, "position": position}).encode()
        yield (TESTS / "frozen/toml-v1/case.toml").read_bytes()

    def run(self, data):
        given, file = _json(data), SCRATCH / "position.toml"
        if not isinstance(given, dict):
            file.write_bytes(data)
            _play_on(lanista.load("wizard-duel", position=file).new_match(1), data, 10)
            return
        name, position = given.get("variant"), given.get("position")
        if name not in VARIANTS or not isinstance(position, dict) or "pending" in position:
            return
        game = variant(name)
        try:
            state = game._engine.read_position(json.dumps(position))
        except _engine.Faulty:
            # A file takes much longer, for the sake of its message.
            with suppress(TypeError, UnicodeError):
                if zlib.crc32(data) % 100 == 0:
                    file.write_text(tomli_w.dumps({"position": _without_nulls(position)}))
                    lanista.load(game.id, position=file)
        else:
            _play_on(lanista.Match(game, game._engine.seeded_match(state, 1, 0), 1, 0), data, 6)


def _without_nulls(value):
    if not isinstance(value, dict):
        return value
    return {key: _without_nulls(it) for key, it in value.items() if it is not None}


class Replays:
    """A list of lines, which is given a good checksum. Anything else is the file as it stands."""

    def seeds(self):
        for game in GAMES:
            for moment in itertools.islice(_moments(f"{game}:default", 60), 2, None, 3):
                moment.save(file := SCRATCH / "seed.jsonl")
                header, *entries, end = map(json.loads, file.read_bytes().splitlines())
                yield json.dumps([header, *entries[:4], end]).encode()
            yield file.read_bytes()

    def run(self, data):
        lines, file = _json(data), SCRATCH / "match.jsonl"
        if isinstance(lines, list) and lines and isinstance(lines[-1], dict):
            with suppress(UnicodeError):
                lines[-1].pop("checksum", None)
                lines[-1]["checksum"] = _replay_file._checksum(lines)
                data = "\n".join(map(_replay_file._dump, lines)).encode()
        file.write_bytes(data)
        replay = lanista.load_replay(file)
        repr(replay), replay.board(), replay._repr_svg_(), replay.seen_by(0).board()
        if zlib.crc32(data) % 10 == 0:
            replay.write_html(SCRATCH / "match.html")
            with suppress(lanista.ReplayMismatch):
                replay.verify()
        _look_at(replay.resume())


class Saves:
    """A campaign's save, which is given a good checksum if it is JSON."""

    def seeds(self):
        return (it.read_bytes() for it in sorted(TESTS.glob("frozen/campaign-v*/save-*.json")))

    def run(self, data):
        save, file = _json(data), SCRATCH / "team.json"
        if isinstance(save, dict):
            body = {key: save.get(key) for key in ("content", "state")}
            data = json.dumps(save | {"checksum": saves._checksum(body)}).encode()
        file.write_bytes(data)
        team = campaign.look(file)
        str(team), team.decision.prompt, team.choices(), team.news(), team.won


TARGETS = {
    "abilities": Abilities,
    "actions": Actions,
    "deck-lists": DeckLists,
    "positions": Positions,
    "replays": Replays,
    "saves": Saves,
}

if __name__ == "__main__":
    # With a target and a file, it runs that input. With a folder, it writes the seeds there.
    target, path = TARGETS[sys.argv[1]](), Path(sys.argv[2])
    if path.is_file():
        target.run(path.read_bytes())
    else:
        path.mkdir(parents=True, exist_ok=True)
        seeds = list(target.seeds())
        # Each is run first, out of the time that there is.
        for number, seed in enumerate(random.Random(1).sample(seeds, min(len(seeds), 200))):
            (path / f"seed-{number}").write_bytes(seed)
