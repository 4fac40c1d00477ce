"""Typed views, the parts of actions and sampled matches, in every game."""

import copy
import dataclasses
import itertools
import pickle
import re
from functools import cache

import pytest

import lanista
from support import (
    GAMES,
    ROOT,
    VARIANTS,
    decisions,
    finish,
    lively,
    observed,
    parts,
    typed,
    variant,
)


@cache
def moments(name):
    """Copies of a random match: as each kind of action first comes up, and at every 20th."""
    match, found, asked = variant(name).new_match(1), [], set()
    for number, action in enumerate(itertools.islice(decisions(match), 400)):
        kind = action.verb, len(match.legal_actions()) > 2
        if kind not in asked or number % 20 == 0:
            asked.add(kind)
            found.append(match.copy())
    return found


def views(name):
    return (match.view(match.seat) for match in moments(name))


def cell_at(at):
    return f"{'abcdefghijkl'[at[0]]}{at[1] + 1}"


@pytest.mark.parametrize("name", VARIANTS)
def test_parts_tell_actions_apart_and_name_real_things(name):
    for match in moments(name):
        view, actions = match.view(match.seat), match.legal_actions()
        assert len(set(map(parts, actions))) == len(actions), list(actions)
        for action in actions:
            words = str(action).split()
            assert "-".join(words).startswith(action.verb)
            named = {unit.id for unit in view.units} & set(words)
            assert named <= {action.unit, action.target}
            for unit in filter(None, (action.unit, action.target)):
                assert view.unit(unit).id == unit
            if action.card:
                assert view.card(action.card).id == action.card
            if action.cell:
                assert action.cell == cell_at(action.at) == words[-1]
                assert all(0 <= at < most for at, most in zip(action.at, view.size, strict=True))
            elif action.at:
                assert action.at == tuple(map(float, words[1].split(",")))
            assert action.direction in (None, words[-1])


def duel_units(position):
    for side in ("red", "blue"):
        for key in ("wizard", "minion-1", "minion-2", "minion-3"):
            if it := position[side][key]:
                yield f"{side}-{key}", {"cell": it["at"], "health": it["health"]}


def assent_units(position):
    for side in ("red", "blue"):
        for key, it in position[side].items():
            if it["at"]:
                facts = {"cell": it["at"], "health": it["health"], "facing": it["facing"]}
                yield f"{side}-{key}", facts | {"cards": (*it["skills"], *it["equipment"])}


def rex_units(position):
    for side, group in [("red", "red"), ("blue", "blue"), ("hazard", "hazards")]:
        for key, it in position[group].items():
            if isinstance(it, dict) and it["at"]:
                facts = {"at": tuple(it["at"]), "stage": it["stage"]}
                yield f"{side}-{key}", facts | {"wounds": it["marked"]}


def ophidian_units(position):
    for side in {"red", "blue", "green", "gold"} & set(position):
        for key, it in position[side]["play"].items():
            facts = {"max_health": it["life"] or 0, "level": it["level"] or 0}
            if it["field"]:
                facts |= {"wounds": it["wounds"], "attack": it["attack"] or 0}
            yield f"{side}-{key}", facts


def radiant_units(position):
    for key, it in position.items():
        if re.fullmatch(r"(red|blue)-\d+", key) and it["status"] == "standing":
            same = ("card", "toughness", "armor", "block", "dodge", "will", "move", "focus")
            yield key, {"cell": it["at"], "kind": it["class"]} | {name: it[name] for name in same}


POSITIONS = {
    "wizard-duel": ("turn", duel_units, ["favor"]),
    "wild-assent": ("round", assent_units, []),
    "arena-rex": ("turn", rex_units, ["favor"]),
    "ophidian": ("wave", ophidian_units, ["resources", "cheer", "vp"]),
    "radiant-tactics": ("turn", radiant_units, []),
}


@pytest.mark.parametrize("name", VARIANTS)
def test_the_typed_view_agrees_with_the_position(name):
    round_key, units_in, counters = POSITIONS[variant(name).id]
    for view in views(name):
        position = view.to_dict()
        expected = dict(units_in(position))
        assert sorted(unit.id for unit in view.units if unit.in_play) == sorted(expected)
        for id, facts in expected.items():
            unit = view.unit(id)
            fields = {it.name: getattr(unit, it.name) for it in dataclasses.fields(unit)}
            fields |= {**unit.stats, "wounds": unit.max_health - unit.health}
            assert {key: fields[key] for key in facts} == facts, id
            assert unit.cell is None or unit.cell == cell_at(unit.at)
        assert view.phase == "setup" or view.round == position[round_key]
        for player, counter in itertools.product(view.players, counters):
            assert player.counters[counter] == position[player.name][counter]
        assert view.hand == tuple(position.get(view.player.name, {}).get("hand", ()))


@pytest.mark.parametrize("name", VARIANTS)
def test_a_view_names_real_cards_and_tells_friends_from_enemies(name):
    game = variant(name)
    for match in moments(name)[::3]:
        for seat, team in enumerate(game.teams):
            view = match.view(seat)
            assert (view.question is not None) == (seat == match.seat)
            assert (view.team, view.player.name) == (team, game.seats[seat])
            assert all(game.teams[unit.seat] == team for unit in view.friends)
            assert all(game.teams[unit.seat] != team for unit in view.enemies)
            fighters = {it for it in view.units if it.in_play and it.kind != "pump"}
            assert {*view.friends, *view.enemies} == {it for it in fighters if it.seat is not None}
        piles = [pile for holder in (view, *view.players) for pile in holder.piles.values()]
        piles += [(unit.card, *unit.cards) for unit in view.units]
        for card in set(itertools.chain(*piles)) - {None}:
            assert view.card(card).id == card


@pytest.mark.parametrize("game", GAMES)
def test_a_view_is_read_only_and_suggests_names(game):
    view = list(views(f"{game}:default"))[-1]
    unit, before = view.units[0], copy.deepcopy(typed(view))
    card = view.card(unit.card)
    for holder, field in [(view, "round"), (unit, "health"), (view.player, "seat"), (card, "id")]:
        with pytest.raises(AttributeError):
            setattr(holder, field, 1)
    for table in (view.counters, view.piles, view.player.counters, unit.stats, card.fields):
        with pytest.raises(TypeError):
            table["new"] = 1
    # Only what cannot change has a hash.
    assert hash((typed(view), card)) == hash((before, copy.deepcopy(card)))

    stat = max(unit.stats, key=len)
    for find, right in [(view.unit, unit.id), (view.card, card.id), (unit.stats.__getitem__, stat)]:
        with pytest.raises(lanista.LanistaError, match=f"^there is no .* did you mean `{right}`"):
            find(f"{right}x")
        for junk in (None, 3, [], "\ud800"):
            with pytest.raises(lanista.LanistaError, match="there is no"):
                find(junk)
    assert (unit.statuses.get("nothing", 0), "nothing" in unit.statuses) == (0, False)


@pytest.mark.parametrize("name", VARIANTS)
def test_a_sample_gives_back_the_view_and_takes_its_actions(name):
    for number, match in enumerate(moments(name)):
        seat = match.seat if number % 2 else number // 2 % len(match.game.seats)
        view = match.view(seat)
        world = view.sample()
        assert (world.seat, world.decisions, world.log()) == (match.seat, 0, [])
        assert (typed(world.view(seat)), world.view(seat).prompt) == (typed(view), view.prompt)
        if seat == match.seat:
            assert world.legal_actions() == match.legal_actions()
            world.play(match.legal_actions()[-1])


def story(match):
    """What comes of playing on for a while."""
    list(itertools.islice(decisions(match), 250))
    return tuple(match.log())


@pytest.mark.parametrize("game", GAMES)
def test_samples_vary_repeat_and_leave_the_real_dice_alone(game):
    match = moments(lively(game))[6].copy()
    untouched, view, again = match.copy(), match.view(match.seat), match.view(match.seat)
    stories = [story(view.sample()) for _ in range(3)]
    assert len(set(stories)) == 3
    assert [story(again.sample()) for _ in range(3)] == stories
    assert story(view.sample(5)) == story(view.sample(5)) != story(view.sample(6))
    assert story(match) == story(untouched)
    for seed in (-1, 2**64, "1", 1.5):
        with pytest.raises(lanista.LanistaError, match="seed must be"):
            view.sample(seed)


def test_a_sample_owes_nothing_to_the_real_seed():
    game = variant("wizard-duel:default")
    one, other = (game.new_match(seed).view(0).sample() for seed in (1, 2))
    assert (one.seed, story(one)) == (other.seed, story(other))
    assert story(game.new_match(1).view(0).sample(1)) != story(game.new_match(1))


@pytest.mark.parametrize("game", GAMES)
def test_a_sample_is_copied_pickled_and_played_out_but_not_saved(game, tmp_path):
    world = list(views(f"{game}:default"))[-1].sample()
    world.play(world.legal_actions()[0])
    twins = [world, world.copy(), pickle.loads(pickle.dumps(world))]
    for twin in twins:
        with pytest.raises(lanista.LanistaError, match="a sampled match cannot be saved"):
            twin.save(tmp_path / "world.jsonl")
    ends = [observed(finish(twin, "random")) for twin in twins]
    assert world.over
    assert ends[0] == ends[1] == ends[2]
    assert world.view(0).sample().result == world.result


@cache
def documented():
    """The names in each game's table in the docs, by row."""
    sections = re.split(r"^### ", (ROOT / "docs/views.md").read_text(), flags=re.MULTILINE)[1:]
    rows = re.compile(r"^\| (\w[\w ]*) \| (.*) \|$", re.MULTILINE)
    return {
        section.split("\n")[0]: {
            row: set(re.findall("`(.*?)`", names)) for row, names in rows.findall(section)
        }
        for section in sections
    }


@pytest.mark.parametrize("game", GAMES)
def test_the_docs_list_every_name(game):
    """Random play meets only some questions and verbs, so those are read from the source."""
    folder = ROOT / "rust/games" / game / "src/notation"
    survey, verbs = ((folder / file).read_text() for file in ("survey.rs", "parts.rs"))
    names = {
        "Questions": set(re.findall(r'Question::.* => "(.*)",', survey)),
        "Verbs": set(re.findall(r'Parts::new\("(.*?)"\)', verbs)),
    }
    seen = [view for name in VARIANTS if name.startswith(game) for view in views(name)]
    assert {view.question for view in seen} <= names["Questions"]
    tables = {
        "Stats": [unit.stats for view in seen for unit in view.units],
        "Player counters": [view.player.counters for view in seen],
        "Player piles": [view.player.piles for view in seen],
        "Shared counters": [view.counters for view in seen],
        "Shared piles": [view.piles for view in seen],
    }
    for row, mappings in tables.items():
        (names[row],) = set(map(frozenset, mappings))
    rows = documented()[variant(f"{game}:default").title]
    assert {row: rows.get(row, set()) for row in names} == names
    assert {view.phase for view in seen} <= rows["Phases"]
    assert {unit.kind for view in seen for unit in view.units} <= rows["Kinds of unit"]
    kinds = {re.sub(r"\d+", "N", it.kind) for view in seen for it in view.terrain}
    assert kinds <= rows.get("Terrain", set())
