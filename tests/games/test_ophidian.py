"""Secrets, deck lists and the starter set: what a single case cannot show."""

import itertools
import json
import pickle
import re
from collections import Counter

import polars as pl
import pytest

import lanista
from lanista.content.pack import pack
from support import TESTS, parts, run, typed

RED, BLUE, GREEN = range(3)
DISCIPLINES = ("biogen", "mystic", "summoner", "psionic", "warrior", "tech")
GLADIATORS, FACES, STRATEGIES, DECKS = (
    {id: it for file in pack("ophidian").cards for id, it in file.data.get(kind, {}).items()}
    for kind in ("gladiator", "face", "strategy", "deck")
)
WARRIORS = ["Pit Rat", "Shield Maiden", "Red Maw", "Iron Warlord"]
TOOLS = {
    "peek": "choose opponent; look at the hand of chosen",
    "scry": "look at the top 1",
    "spy": "choose opponent; look at the top 1 of chosen",
    "expose": "choose opponent; chosen reveals the hand",
    "flip": "choose opponent; chosen reveals the top 1",
    "pluck": "choose opponent; fetch 1 minion from hand of chosen to discard pile",
    "force": "choose opponent; chosen discards 1",
}


def starters(*names):
    return [f"{name}-starter" for name in names]


def disciplines(card):
    return [it.split()[0] for it in card.get("requires") or card["disciplines"]]


def titles(discipline):
    cards = (id for id, it in STRATEGIES.items() if disciplines(it)[0] == discipline)
    return [id.replace("-", " ") for id in cards]


def offered(match):
    return [str(action) for action in match.legal_actions()]


def sight(match, seat):
    view = match.view(seat)
    actions = match.legal_actions() if match.seat == seat else ()
    menu = [(str(it), it.id, it.note, parts(it)) for it in actions]
    return view.to_dict(), str(view), view.cards(), view.prompt, menu, typed(view)


def replayed(match, seat, file):
    match.save(file)
    replay = lanista.load_replay(file).seen_by(seat)
    return replay.steps, [replay.board(at) for at in range(len(replay.steps))]


def discreet(match):
    """Never shows a card, and picks alike whatever it holds."""
    verbs = ("skip", "keep", "promote", "end", "attack", "advance", "pass", "place", "choose")
    actions = offered(match)
    return next((it for verb in verbs for it in actions if it.startswith(verb)), actions[0])


class Record:
    """A match past a Breather or two, with all that each seat got. `keeper` shows no card."""

    def __init__(self, game, keeper):
        self.match = match = game.new_match(1)
        self.given, self.asked = [[] for _ in game.seats], []
        agents = [lanista.make_agent("greedy", seat) for seat in range(len(game.seats))]
        while True:
            seat, actions = match.seat, match.legal_actions()
            action = discreet(match) if seat == keeper else agents[seat](match.view(seat), actions)
            self.given[seat].append((seen := sight(match, seat), str(action)))
            self.asked.append(seat)
            if seat != keeper and seen[0]["wave"] == (3 if len(game.seats) == 2 else 2):
                break
            match.play(action)


def twins(folder, players, keeper, options=None):
    """Two matches in which the keeper has one team, and no other card in common."""
    usable = ["Raw Recruit", "Vat Clone", "24 Dodge", *titles("warrior") * 3]
    useless = ["Temple Novice", "Sleeper Agent", *titles("psionic") * 2, *titles("tech") * 3]
    # These opponents have nothing that looks at a hand, or Discards from it.
    decks = starters("mystic", "summoner", "warrior")[: players - 1]
    decks.insert(keeper, "secret")
    given = {"setup": {"decks": decks}, "changes": {"dodge.deck-max": 24}, "options": options}
    for cards in (usable, useless):
        (folder / "secret.txt").write_text("\n".join([*WARRIORS, *cards]))
        yield Record(lanista.load("ophidian", content=folder / "secret.txt", **given), keeper)


@pytest.mark.parametrize(("players", "keeper"), [(2, 0), (2, 1), (3, 1), (4, 2)])
def test_one_seats_secrets_change_nothing_that_the_others_get(players, keeper, tmp_path):
    """`info.hidden`, `info.silent-skips`: its hand, Deck, bottom and Stack, in every phase."""
    one, other = twins(tmp_path, players, keeper)
    file, questions = tmp_path / "match.jsonl", set()
    for seat in set(range(players)) - {keeper}:
        for first, second in zip(one.given[seat], other.given[seat], strict=True):
            assert first == second
            position, _, _, prompt, *_ = first[0]
            questions |= {position["phase"], re.match(r"\w+", prompt)[0]}
        assert one.match.log(seat) == other.match.log(seat)
        assert replayed(one.match, seat, file) == replayed(other.match, seat, file)
    assert {"setup", "wave", "Regenerate", "Maintain", "Promote", "Which"} <= questions

    # The same comparisons do tell the matches apart wherever the secrets belong.
    assert one.asked.count(keeper) > other.asked.count(keeper)
    assert one.match.log() != other.match.log()
    assert one.match.log(keeper) != other.match.log(keeper)
    own = [it.given[keeper][0][0] for it in (one, other)]
    assert [own[0][at] != own[1][at] for at in (0, 1, 4, 5)] == [True] * 4
    steps, boards = zip(*(replayed(it.match, keeper, file) for it in (one, other)), strict=True)
    assert (steps[0] != steps[1], boards[0] != boards[1]) == (True, True)


def test_a_sample_leads_back_to_no_secret(tmp_path):
    """`info.hidden`: not by its cards, its game, its pickle, or a sample of its own."""
    one, other = (it.match.view(RED).sample() for it in twins(tmp_path, 2, BLUE))
    assert one.view(BLUE).hand == other.view(BLUE).hand != ()
    assert pickle.dumps(one) == pickle.dumps(other)
    for world in (one, one.view(BLUE).sample()):
        fresh = world.game.new_match(1)
        decks = [fresh.view(seat).player.piles for seat in (RED, BLUE)]
        assert len({tuple(sorted(it["unseen"] + it["hand"])) for it in decks}) == 1
    with pytest.raises(lanista.LanistaError, match="there is no card `mystic-starter`"):
        one.view(RED).card("mystic-starter")


def test_a_live_seat_is_asked_just_as_often_whatever_it_holds(tmp_path):
    """`info.live-play`: and the other seat is asked no more than before."""
    one, other = twins(tmp_path, 2, BLUE, options={"info.live-play": "blue"})
    plain = next(twins(tmp_path, 2, BLUE))
    assert one.asked == other.asked
    assert one.asked.count(BLUE) > plain.asked.count(BLUE)
    assert one.given[RED] == plain.given[RED]
    assert one.match.log(RED) == plain.match.log(RED)


@pytest.fixture
def placed(tmp_path):
    """Starts three players with a Gladiator each, and with `keys` laid over that."""

    def start(keys, *actions, options=None):
        card = '[strategy.{}]\ntype = "quick-hit"\nsign = "positive"\ncost = 0\neffect = "{}"\n'
        card += 'requires = ["universal"]\n'
        (tmp_path / "tools.toml").write_text("".join(card.format(*it) for it in TOOLS.items()))
        base = {f"{seat}.play.pit-rat.field": "action" for seat in ("red", "blue", "green")}
        lines = [f"position.{key} = {json.dumps(value)}" for key, value in (base | keys).items()]
        (tmp_path / "position.toml").write_text("\n".join(lines))
        match = lanista.load(
            "ophidian",
            content=tmp_path / "tools.toml",
            setup={"decks": starters("warrior", "warrior", "warrior")},
            position=tmp_path / "position.toml",
            options=options,
        ).new_match(1)
        for action in actions:
            match.play(action)
        return match

    return start


def known(match, seat, folder):
    return sight(match, seat), match.log(seat), replayed(match, seat, folder / "match.jsonl")


def assert_only_blue_can_tell(one, other, folder):
    same = [known(one, seat, folder) == known(other, seat, folder) for seat in range(3)]
    assert same == [True, False, True]


ATTACK = ("attack with red-pit-rat", "choose blue-pit-rat")


def test_a_declined_response_looks_like_an_unplayable_card(placed, tmp_path):
    """`info.silent-skips`: in views, logs and replays, and in the dice that follow."""
    one, other = (placed({"blue.hand": [card]}, *ATTACK) for card in ("dodge", "emp"))
    assert (one.seat, offered(one)) == (BLUE, ["play dodge", "skip"])
    assert (one.view(RED).prompt, one.view(GREEN).prompt) == ("", "")
    one.play("skip")
    assert_only_blue_can_tell(one, other, tmp_path)

    printed = []
    for match in (one, other):
        while match.view(RED).to_dict()["wave"] == 1:
            match.play("pass" if "pass" in offered(match) else discreet(match))
        match.save(tmp_path / "match.jsonl")
        shown = [run("replay", tmp_path / "match.jsonl", "--seat", it) for it in ("red", "blue")]
        assert [it.returncode for it in shown] == [0, 0]
        printed.append([it.stdout for it in shown])
    assert one.view(RED).to_dict()["red"]["hand"]
    assert_only_blue_can_tell(one, other, tmp_path)
    assert [first == second for first, second in zip(*printed, strict=True)] == [True, False]


def test_a_forced_discard_looks_like_a_chosen_one(placed, tmp_path):
    """`info.silent-skips`, `info.chooser`: red picks the player, and that player the card."""
    chosen, forced = (
        placed({"red.hand": ["force"], "blue.hand": hand}, "play force", "choose blue")
        for hand in (["emp", "imp"], ["emp", "emp"])
    )
    assert (chosen.seat, offered(chosen)) == (BLUE, ["discard emp", "discard imp"])
    chosen.play("discard emp")
    assert chosen.decisions == forced.decisions + 1
    assert_only_blue_can_tell(chosen, forced, tmp_path)


@pytest.mark.parametrize("live", ["none", "green", "blue", "all"])
def test_a_forced_pass_looks_like_a_chosen_one(live, placed, tmp_path):
    """`info.silent-skips`, `info.live-play`"""
    # Set and in Support, the Gladiator leaves blue only its hand.
    stuck = {
        "momentum": "blue",
        "blue.play.pit-rat.field": "support",
        "blue.play.pit-rat.set": True,
    }
    chosen, forced = (
        placed(stuck | {"blue.hand": [card]}, options={"info.live-play": live})
        for card in ("hired-thug", "emp")
    )
    assert offered(chosen) == ["play hired-thug", "pass"]
    chosen.play("pass")
    assert (forced.seat == BLUE) == (live in ("blue", "all"))
    if forced.seat == BLUE:
        assert offered(forced) == ["pass"]
        forced.play("pass")
    assert_only_blue_can_tell(chosen, forced, tmp_path)


def test_an_effect_on_a_hidden_hand_is_offered_and_may_find_nothing(placed, tmp_path):
    """`info.blind-options`, `info.chooser`: red picks from the hand of blue."""
    finds, misses = (
        placed({"red.hand": ["pluck"], "blue.hand": hand, "green.hand": ["imp"]})
        for hand in (["imp", "wisp"], ["emp", "hex"])
    )
    for action in ("play pluck", "choose blue"):
        assert_only_blue_can_tell(finds, misses, tmp_path)
        finds.play(action)
        misses.play(action)
    assert (finds.seat, offered(finds)) == (RED, ["take imp", "take wisp", "skip"])
    assert "pass" in offered(misses)
    finds.play("skip")
    assert known(finds, GREEN, tmp_path) == known(misses, GREEN, tmp_path)


@pytest.mark.parametrize("seat", [RED, BLUE, GREEN])
def test_a_sample_keeps_a_pick_from_a_hand_that_has_been_looked_at(seat, placed):
    """`info.hidden`: green does not know the cards, but knows that red does."""
    keys = {"red.hand": ["mind-probe"], "red.play.empath": {}, "blue.hand": ["imp", "wisp"]}
    view = placed(keys, "play mind-probe", "choose blue").view(seat)
    for world in (view.sample(seed) for seed in range(3)):
        cards = dict.fromkeys(world.view(BLUE).to_dict()["blue"]["hand"])
        assert (world.seat, offered(world)) == (RED, [*(f"take {it}" for it in cards), "skip"])
        assert world.view(seat).to_dict() == view.to_dict()


@pytest.mark.parametrize(
    ("tool", "pile", "seats"),
    [
        (None, "blue.hand", {BLUE}),
        (None, "blue.bottom", {BLUE}),
        (None, "blue.top", set()),
        (None, "blue.discard", {RED, BLUE, GREEN}),
        ("peek", "blue.hand", {RED, BLUE}),
        ("peek", "green.hand", {GREEN}),
        ("scry", "red.top", {RED}),
        ("spy", "blue.top", {RED}),
        ("expose", "blue.hand", {RED, BLUE, GREEN}),
        ("expose", "blue.top", set()),
        ("flip", "blue.top", {RED, BLUE, GREEN}),
        ("flip", "blue.hand", {BLUE}),
    ],
)
def test_looking_and_revealing_show_a_card_to_the_right_seats(tool, pile, seats, placed, tmp_path):
    """`info.hidden`: two cards change places, so that even the owner's list is the same."""
    owner, zone = pile.split(".")
    actions = [f"play {tool}", "choose blue"][: {None: 0, "scry": 1}.get(tool, 2)]
    base = {"red.hand": [tool or "peek"], "blue.top": ["imp"]}
    one, other = (
        placed(base | {pile: [card], f"{owner}.deck": [rest]}, *actions)
        for card, rest in itertools.permutations(["emp", "hex"])
    )
    for seat in range(3):
        assert one.view(seat).to_dict()[owner][zone] == ["emp" if seat in seats else None]
        assert (known(one, seat, tmp_path) != known(other, seat, tmp_path)) == (seat in seats)
        if tool and zone == "top":
            assert any("emp" in it.text.lower() for it in one.log(seat)) == (seat in seats)


def load_list(folder, data):
    (folder / "mine.txt").write_bytes(data)
    setup = {"decks": ["mine", "mystic-starter"]}
    return lanista.load("ophidian", content=folder / "mine.txt", setup=setup)


SAVED = {
    "bom": lambda text: "\ufeff" + text,
    "bom-before-a-card": lambda text: "\ufeff" + re.sub(r"(?m)^(Team|Reinf\w+|Deck)\n", "", text),
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "comments": lambda text: "# Mine\n// 3 Imp\n" + text.replace("\n", " # 3 Imp\n"),
    "slashes": lambda text: text.replace("\n", " // good\n"),
    "upper": str.upper,
    "lower": str.lower,
    "3x": lambda text: re.sub(r"(?m)^(\d) ", r"\1x ", text),
    "x3": lambda text: re.sub(r"(?m)^(\d) (.*)", r"\2 x\1", text),
    "a-line-a-copy": lambda text: re.sub(r"(?m)^(\d) (.*\n)", lambda it: it[2] * int(it[1]), text),
    "spaces": lambda text: text.replace(" ", " \t").replace("\n", "  \n\n  ").rstrip(),
}


@pytest.mark.parametrize("way", SAVED)
def test_a_deck_list_is_read_however_it_was_saved(way, tmp_path):
    game = load_list(tmp_path, SAVED[way](DECKS["warrior-starter"]["list"]).encode())
    assert sight(game.new_match(1), RED) == sight(lanista.load("ophidian").new_match(1), RED)


@pytest.mark.parametrize("ending", ["\n", "\r\n"])
def test_every_fault_of_a_deck_list_is_reported_at_once_with_its_line(ending, tmp_path):
    """`deck.three-copies`, `deck.no-gladiators`, `deck.minimum`, `team.ten-vp`"""
    lines = ["\ufeff# Mine", *WARRIORS[1:], "", "Deck", "4x Parry", "2 Graet Axe", "Pit Rat"]
    with pytest.raises(lanista.ContentError) as faults:
        load_list(tmp_path, ending.join(lines).encode())
    report = str(faults.value)
    for line, words in [
        (7, "deck.three-copies"),
        (8, "did you mean Great Axe"),
        (9, "deck.no-gladiators"),
    ]:
        assert re.search(rf"mine\.txt:{line}: .*{words}", report), report
    assert ("deck.minimum" in report, "team.ten-vp" in report) == (True, True)


def test_greedy_matches_end_in_each_kind_of_victory(tmp_path):
    """Nearly all are won on points, so it takes many."""
    pairs = [{"decks": starters(*pair)} for pair in itertools.combinations(DISCIPLINES, 2)]
    for at, setup in enumerate(pairs):
        lanista.simulate(lanista.load("ophidian", setup=setup), matches=200, out=tmp_path / str(at))
    endings = Counter(pl.read_parquet(tmp_path / "*/*.parquet")["rule"])
    assert {"win.annihilation", "win.riot", "win.points"} <= set(endings), endings


def test_the_starter_set_has_its_gladiators():
    starting = {id: it for id, it in GLADIATORS.items() if not it.get("reinforcement")}
    assert (len(starting), len(GLADIATORS)) == (24, 30)
    assert {(disciplines(it)[0], it["vp"]) for it in starting.values()} == set(
        itertools.product(DISCIPLINES, [1, 2, 3, 4])
    )
    for id in GLADIATORS:
        levels = sorted(face["level"] for face in FACES.values() if face["of"] == id)
        assert levels == ([2, 3, 4] if id in starting else [1])
    cards = starting.values()
    assert sum("legend" in it.get("keywords", []) for it in cards) == 2
    assert sum(it.get("rage") == 0 for it in cards) == 1
    assert sum(len(set(disciplines(it)) - {"universal"}) == 2 for it in cards) == 2
    assert sum("universal" in disciplines(it) for it in cards) == 1


def test_the_starter_set_has_its_strategy_cards_and_decks():
    cards = STRATEGIES.values()
    assert Counter(disciplines(it)[0] for it in cards) == dict.fromkeys(
        [*DISCIPLINES, "universal"], 12
    )
    shares = {"minion": 25, "pump": 35, "quick-hit": 40}
    shares |= {"positive": 40, "negative": 35, "variable": 10, "response": 15}
    counts = Counter(it[key] for it in cards for key in ("type", "sign"))
    assert {it: counts[it] * 100 / 84 for it in counts} == pytest.approx(shares, abs=5)
    assert sorted(DECKS) == sorted(starters(*DISCIPLINES))
    for name in DISCIPLINES:
        deck = Counter()
        for copies, title in re.findall(r"(?m)^(\d) (.*)", DECKS[f"{name}-starter"]["list"]):
            deck[disciplines(STRATEGIES[title.lower().replace(" ", "-")])[0]] += int(copies)
        assert deck == {name: 36, "universal": 14}


def test_each_starter_card_is_named_in_a_case():
    text = "".join(it.read_text("utf-8") for it in TESTS.glob("cases/ophidian/**/*.toml"))
    words = set(re.findall(r"[a-z0-9]+(?:-[a-z0-9]+)*", text))
    words |= {re.sub(r"^(red|blue|green|gold)-", "", it) for it in words}
    assert [id for id in [*GLADIATORS, *STRATEGIES] if id not in words] == []
