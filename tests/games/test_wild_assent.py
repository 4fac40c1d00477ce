"""Geometry against independent checks, and what else a single case cannot show."""

import heapq
import itertools
import json
import random
from collections import Counter
from functools import cache

import pytest
from shapely import LineString, Point, box

import lanista
from lanista._engine import Faulty
from lanista.cases import cases_in
from lanista.content.pack import pack
from lanista.match import Match
from support import TESTS, finish

FIELDS = list(itertools.product(range(10), repeat=2))
WAYS = {"north": (0, 1), "east": (1, 0), "south": (0, -1), "west": (-1, 0)}
KINDS = ("partial-cover", "full-cover", "spinning-blades", "pit")
CARDS = {
    kind: cards
    for file in pack("wild-assent").cards
    for kind, cards in file.data.items()
    if kind != "skill"
}
SKILLS = {
    id: it for file in pack("wild-assent").cards for id, it in file.data.get("skill", {}).items()
}


def name(field):
    return f"{'abcdefghij'[field[0]]}{field[1] + 1}"


def placed(game, red, blue, obstacles):
    """A match at the start of the first activation, on a game that is compiled only once."""
    position = {"phase": "activations", "red": red, "blue": blue, "obstacles": obstacles}
    start = game._engine.read_position(json.dumps(position))
    return Match(game, game._engine.seeded_match(start, 0, 0), 0, 0)


@cache
def contacts(east, north):
    """By shapely: the fields that a line to this offset crosses, and the corners it grazes."""
    line, crossed, grazed = LineString([(0, 0), (east, north)]), set(), {}
    for x, y in itertools.product(range(-9, 10), repeat=2):
        touch = line.intersection(box(x - 0.5, y - 0.5, x + 0.5, y + 0.5))
        if isinstance(touch, Point):
            grazed[x, y] = touch
        elif not touch.is_empty and (x, y) not in [(0, 0), (east, north)]:
            crossed.add((x, y))
    return crossed, grazed


def blocking(start, end, blockers, option):
    crossed, grazed = contacts(end[0] - start[0], end[1] - start[1])
    offsets = {(x - start[0], y - start[1]): (x, y) for x, y in blockers}
    corners = Counter(grazed[offset] for offset in offsets if offset in grazed)
    needed = {"never": 3, "both": 2, "any": 1}[option]
    return {
        name(field)
        for offset, field in offsets.items()
        if offset in crossed or (offset in grazed and corners[grazed[offset]] >= needed)
    }


@pytest.mark.parametrize("option", ["never", "any"])
def test_each_blocker_stops_just_the_lines_that_shapely_says(option):
    """`sight.line`, `sight.corner`: every pair of fields, with a blocker on every field."""
    game = lanista.load("wild-assent", options={"sight.corner": option})
    # One blocker does not depend on another here, so a board can hold them all at once.
    red, blue = (0, 0), (9, 9)
    walls = {"full-cover": [name(field) for field in FIELDS if field not in (red, blue)]}
    view = placed(game, {"koralt": {"at": name(red)}}, {"yerra": {"at": name(blue)}}, walls).view(0)
    for start, end in itertools.permutations(FIELDS, 2):
        assert set(view.blockers(name(start), name(end))) == blocking(start, end, FIELDS, option)


@pytest.mark.parametrize("option", ["never", "both", "any"])
def test_sight_on_crowded_boards_agrees_with_shapely(option):
    """`sight.arc`, `sight.gladiators-block`, `sight.low-obstacles`, `blades.as-cover`"""
    game, rng = lanista.load("wild-assent", options={"sight.corner": option}), random.Random(1)
    for _ in range(300):
        viewer, ally, enemy, *rest = rng.sample(FIELDS, 23)
        way, obstacles = (
            rng.choice(list(WAYS)),
            dict(zip(KINDS, [rest[at::4] for at in range(4)], strict=True)),
        )
        red = {"koralt": {"at": name(viewer), "facing": way}, "phoenix": {"at": name(ally)}}
        named = {kind: list(map(name, fields)) for kind, fields in obstacles.items()}
        match = placed(game, red, {"yerra": {"at": name(enemy)}}, named)
        blockers = [ally, enemy, *obstacles["full-cover"], *obstacles["spinning-blades"]]
        (ax, ay), expected = WAYS[way], set()
        for field in FIELDS:
            dx, dy = field[0] - viewer[0], field[1] - viewer[1]
            ahead, aside = dx * ax + dy * ay, abs(dx * ay - dy * ax)
            if ahead >= max(aside, 1) and not blocking(viewer, field, blockers, option):
                expected.add(name(field))
        assert set(match.sight("koralt")) == expected


def slow_reach(start, facing, speed, movement, obstacles, others):
    """Dijkstra's search over fields and facings, a step at a time, as the rules put it."""
    occupied = {*others, *(field for kind in KINDS[:3] for field in obstacles[kind])}
    flies, costs, queue = movement == "flight", {}, [(0, start, facing)]
    while queue:
        cost, field, way = heapq.heappop(queue)
        if cost > speed or (field, way) in costs:
            continue
        costs[field, way] = cost
        if field in obstacles["pit"] and not flies:
            continue
        for other in WAYS:
            heapq.heappush(queue, (cost + 1, field, other))
        x, y = WAYS[way]
        steps = [(x, y), (y, -x), (-y, x)] + [(x + y, y - x), (x - y, y + x)] * (
            movement == "swift"
        )
        for dx, dy in steps:
            near, far = ((field[0] + dx * it, field[1] + dy * it) for it in (1, 2))
            if near in FIELDS and (flies or near not in occupied):
                heapq.heappush(queue, (cost + 1, near, way))
            if near in obstacles["partial-cover"] and far in FIELDS and far not in occupied:
                heapq.heappush(queue, (cost + 3, far, way))
    return {(name(field), way) for field, way in costs if field not in occupied}


@pytest.mark.parametrize("movement", ["normal", "swift", "flight"])
@pytest.mark.parametrize("speed", [1, 2, 3, 4, 5, 7, 10])
def test_reach_and_the_moves_on_offer_agree_with_a_slow_search(movement, speed):
    """`move.budget`, `move.directions`, `move.rotate`, `move.swift`, `move.flight`, `cover.hop`"""
    game = lanista.load("wild-assent", changes={"koralt.speed": speed, "koralt.movement": movement})
    rng = random.Random(speed)
    for _ in range(40):
        start, ally, enemy, *rest = rng.sample(FIELDS, rng.choice([11, 19, 35]))
        way, obstacles = (
            rng.choice(list(WAYS)),
            dict(zip(KINDS, [rest[at::4] for at in range(4)], strict=True)),
        )
        red = {"koralt": {"at": name(start), "facing": way}, "phoenix": {"at": name(ally)}}
        named = {kind: list(map(name, fields)) for kind, fields in obstacles.items()}
        match = placed(game, red, {"yerra": {"at": name(enemy)}}, named)
        expected = slow_reach(start, way, speed, movement, obstacles, [ally, enemy])
        assert {
            (field, it) for field, ways in match.reach("koralt").items() for it in ways
        } == expected

        offered = {(name(start), way)}
        for action in filter(
            lambda it: str(it).startswith(("move", "face")), match.legal_actions()
        ):
            moved = match.copy()
            moved.play(action)
            figure = moved.view(0).to_dict()["red"]["koralt"]
            asked = moved.view(0).prompt.startswith("Which way") if moved.seat == 0 else False
            ways = (
                [str(it).split()[1] for it in moved.legal_actions()]
                if asked
                else [figure["facing"]]
            )
            offered |= {(figure["at"], it) for it in ways}
        assert offered == expected


def test_reach_counts_the_statuses_that_wait_for_the_next_activation():
    game = lanista.load("wild-assent")
    blue = {
        "yerra": {"at": "j10"},
        "phoenix": {"at": "e5", "statuses": ["immobilize"]},
        "shellback": {"at": "c8", "statuses": ["fatigue"]},
    }
    match = placed(game, {"koralt": {"at": "a1"}}, blue, {})
    assert match.reach("phoenix") == {"e5": ["west"]}
    # Speed 3, 1 more for Yerra's Skill, and 2 less for Fatigue.
    assert ("a8" in match.reach("shellback"), "c5" in match.reach("shellback")) == (True, False)
    with pytest.raises(lanista.LanistaError, match="did you mean `blue-phoenix`"):
        match.reach("blue-phenix")


def test_no_view_tells_the_order_of_the_deck():
    """`match.hidden`, `setup.shuffle`: the same set-up, with other dice, draws other cards."""
    game = lanista.load("wild-assent", setup={"layout": "crossroads"})
    first_cards = {
        next(it.text for it in game.new_match(seed).log() if it.rule == "deck.draw")
        for seed in range(300)
    }
    assert len(first_cards) == 20
    match = finish(game.new_match(1))
    assert match.view(0).to_dict() == match.view(1).to_dict()


def test_the_starter_set_is_complete():
    sizes = Counter(creature["size"] for creature in CARDS["creature"].values())
    assert (sizes["large"] >= 4, sizes["medium"] >= 8) == (True, True)
    assert [len(CARDS[kind]) for kind in ("assent", "summon", "equipment")] == [4, 3, 30]
    assert (
        len({card for assent in CARDS["assent"].values() for card in assent["skill-cards"]}) == 20
    )
    assert len({item["type"] for item in CARDS["equipment"].values()}) == 5
    assert sum(len(CARDS[kind]) for kind in ("whim", "edict", "demand")) == 20


def test_each_starter_card_with_an_ability_has_a_case():
    cases = (
        case for file in TESTS.glob("cases/wild-assent/starter-*.toml") for case in cases_in(file)
    )
    shown = {case.name.partition(":")[0] for case in cases}
    cards = [
        *SKILLS,
        *(it for kind in ("summon", "equipment", "whim", "edict", "demand") for it in CARDS[kind]),
    ]
    assert [card for card in cards if card not in shown] == []


@pytest.mark.parametrize("troupe", CARDS["troupe"])
@pytest.mark.parametrize("layout", CARDS["layout"])
def test_every_troupe_plays_on_every_layout(troupe, layout):
    setup = {"troupes": [troupe, troupe]}
    if troupe.endswith("-band"):
        partner = "grave-band" if troupe == "iron-band" else "iron-band"
        setup = {"players": 4, "troupes": [troupe, troupe, partner, partner]}
    summary = lanista.simulate(
        lanista.load("wild-assent", setup=setup | {"layout": layout}), matches=20
    )
    assert sum(summary.wins) >= 18


@pytest.mark.parametrize("setup", ["draft", "teams", "teams-draft", "last-man-standing"])
def test_greedy_drafts_places_and_fights_on_the_other_setups(setup):
    game = lanista.load("wild-assent", setup=setup)
    against_random = lanista.simulate(game, ["greedy", "random"], 200)
    assert against_random.interval(against_random.wins[0])[0] >= 0.8
    mirror = lanista.simulate(game, ["greedy"], 600)
    assert mirror.interval(mirror.capped)[1] < 0.02


def test_a_save_keeps_the_cards_that_only_its_position_needs(tmp_path):
    (tmp_path / "position.toml").write_text("""
        position.red.amalia = { at = "a1", tokens.charge = 2, equipment = ["longbow"] }
        position.blue = { yerra.at = "j1", streamcaller.at = "j2", waterbound-3.at = "j3" }
    """)
    match = finish(lanista.load("wild-assent", position=tmp_path / "position.toml").new_match(1))
    match.save(tmp_path / "match.jsonl")
    lanista.load_replay(tmp_path / "match.jsonl").verify()
    assert lanista.load_match(tmp_path / "match.jsonl").result == match.result


@pytest.mark.parametrize(
    ("key", "value", "rule"),
    [
        ("owed", [0], "keyword.free-activation"),
        ("fell", [7], "unit.troupe"),
        ("ledger", [{"unit": 0, "key": {"blow": 0}, "value": 1}], "attack.total"),
        ("ledger", [{"unit": 0, "key": "healing", "value": 1}], "momentum.heal"),
        ("ledger", [{"unit": 0, "key": {"uses": [0, "match"]}, "value": -1}], "unique-tokens"),
        ("marks", [{"unit": 0, "at": "a1", "biting": ["stun"], "fresh": []}], "status.expiry"),
    ],
)
def test_a_saved_position_that_breaks_an_invariant_is_refused(key, value, rule, tmp_path):
    game = lanista.load("wild-assent")
    placed(game, {"koralt": {"at": "a1"}}, {"yerra": {"at": "j10"}}, {}).save(tmp_path / "m.jsonl")
    position = json.loads((tmp_path / "m.jsonl").read_text().splitlines()[-1])["position"]
    game._engine.read_position(json.dumps(position))
    position["pending"][key] = value
    with pytest.raises(Faulty, match=rule):
        game._engine.read_position(json.dumps(position))
