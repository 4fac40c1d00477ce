"""What a single case cannot show."""

import itertools
import random
from collections import Counter

import pytest
from shapely import LineString, Point, box

import lanista
from support import finish, typed


def position_file(folder, text):
    file = folder / "position.toml"
    file.write_text(text)
    return file


def test_blue_learns_nothing_from_the_pick_of_red():
    """`choice.discipline`: Blue's view, log and agent are the same whatever Red picked."""
    game, seen_by_blue, seen_by_red = lanista.load("wizard-duel"), set(), set()
    for pick in game.new_match(1).legal_actions():
        match = game.new_match(1)
        match.play(pick)
        view, actions = match.view(1), match.legal_actions()
        choice = lanista.make_agent("greedy", seed=3)(view, actions)
        facts = view.to_dict(), str(view), view.cards(), view.prompt, match.log(1), match.decisions
        seen_by_blue.add(repr((facts, typed(view), typed(view.sample().view(0)), actions, choice)))
        seen_by_red.add(match.view(0).to_dict()["red"]["discipline"])
    assert (len(seen_by_blue), len(seen_by_red)) == (1, 6)


def test_nothing_is_hidden_after_the_picks():
    """`info.open`"""
    match = lanista.load("wizard-duel").new_match(1)
    match.play("discipline storm")
    match.play("discipline frost")
    greedy = lanista.make_agent("greedy")
    while not match.over:
        assert match.view(0).to_dict() == match.view(1).to_dict()
        match.play(greedy(match.view(match.seat), match.legal_actions()))
    assert match.log(0) == match.log(1) == match.log()


def test_a_name_and_a_backstory_show_and_change_nothing():
    """`setup.identity`"""
    identity = {"red": {"name": "The Grey Heron", "backstory": "Owes the crowd money."}}
    plain, named = lanista.load("wizard-duel"), lanista.load("wizard-duel", setup=identity)
    view = finish(named.new_match(1)).view(1)
    assert "The Grey Heron" in str(view)
    assert "Owes the crowd money." in view.cards()
    assert lanista.simulate(named, matches=50) == lanista.simulate(plain, matches=50)


def test_equal_stats_give_15_hits_3_doubles_3_reflections_and_15_misses_in_36(tmp_path):
    """`roll.opposed`, `explosion.tie`: every pair of dice, and each winner of an explosion."""
    header = """
        game = "wizard-duel"
        cards.spell.arcane-rocket.damage = 3
        position.spell = "arcane-rocket"
        position.red = { discipline = "stone", wizard.at = "a1" }
        position.blue = { discipline = "stone", wizard.at = "a4" }
        actions = ["activate red-wizard", "target blue-wizard"]
    """
    halves = Counter()
    for pair, roll_off in itertools.product(
        itertools.product(range(1, 7), repeat=2), [[2, 1], [1, 2]]
    ):
        dice = [*pair, *roll_off] if pair[0] == pair[1] else list(pair)
        (result,) = lanista.check(position_file(tmp_path, f"{header}dice = {dice}"))
        assert result.failure is None
        halves[next((it.text[:20] for it in result.log if it.rule == "damage.health"), "miss")] += 1
    assert halves == {
        "blue-wizard takes 3 ": 2 * 15,
        "blue-wizard takes 6 ": 2 * 3,
        "red-wizard takes 3 D": 2 * 3,
        "miss": 2 * 15,
    }


@pytest.mark.parametrize("option", ["two-block", "any-blocks"])
def test_sight_agrees_with_shapely(option, tmp_path):
    """`target.sight`, `sight.corner`: a summons of range 30 reaches all that is in sight."""
    rng, spaces = random.Random(1), list(itertools.product(range(12), repeat=2))

    def name(space):
        return f"{'abcdefghijkl'[space[0]]}{space[1] + 1}"

    def is_clear(line, squares):
        touches = [line.intersection(square) for square in squares if line.intersects(square)]
        corners = Counter(touch for touch in touches if isinstance(touch, Point))
        enough = 2 if option == "two-block" else 1
        return len(touches) == corners.total() and all(it < enough for it in corners.values())

    checked = 0
    while checked < 40:
        red, blue, *terrain = rng.sample(spaces, 24)
        text = f"""
            setup.arena = "grand-circus"
            cards.spell.conjure.range = 30
            options.sight.corner = "{option}"
            [position]
            spell = "conjure"
            activating = "red-wizard"
            terrain = {[name(space) for space in terrain]}
            red = {{ discipline = "stone", wizard.at = "{name(red)}" }}
            blue = {{ discipline = "stone", wizard.at = "{name(blue)}" }}
        """
        try:
            match = lanista.load("wizard-duel", position=position_file(tmp_path, text)).new_match(1)
        except lanista.ContentError as error:
            if "arena.legal-layout" in str(error):
                continue
            raise
        squares = [box(x - 0.5, y - 0.5, x + 0.5, y + 0.5) for x, y in terrain]
        empty = set(spaces) - {red, blue, *terrain}
        visible = {f"target {name(to)}" for to in empty if is_clear(LineString([red, to]), squares)}
        assert {it for it in map(str, match.legal_actions()) if "target" in it} == visible
        checked += 1


def test_a_match_answers_questions_about_the_board(tmp_path):
    text = """
        [position]
        spell = "arcane-rocket"
        terrain = ["a3", "c2"]
        red = { discipline = "stone", wizard.at = "a2", minion-1.at = "c1" }
        blue = { discipline = "stone", wizard.at = "a5", minion-1.at = "d4" }
    """
    match = lanista.load("wizard-duel", position=position_file(tmp_path, text)).new_match(1)
    assert set(match.reach("red-minion-1")) == {"a1", "b1", "b2", "d1", "d2", "e1"}
    assert match.targets("red-wizard") == ["red-minion-1", "blue-minion-1"]
    assert match.blockers("red-wizard", "blue-wizard") == {"a3": "terrain"}
    assert ("a3" in match.sight("RW"), "a4" in match.sight("RW")) == (True, False)
