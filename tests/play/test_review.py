"""Reviews, refusals and pictures."""

from xml.etree import ElementTree

import pytest
from piloting import ODD_NAME, until

import lanista
from support import GAMES, finish, run

ONE_BLOW = """
game = "wizard-duel"
[position]
phase = "action"
spell = "arcane-rocket"
activating = "red-wizard"
red = { discipline = "storm", wizard = { at = "a1", health = 1 } }
blue = { discipline = "stone", wizard = { at = "d1", health = 1 } }
"""


def test_a_review_blames_the_decision_and_not_the_dice(tmp_path):
    """Either Wizard falls to one hit. Red can strike first, and then hits unless it rolls badly."""
    (position := tmp_path / "position.toml").write_text(ONE_BLOW)
    game, path = (
        lanista.load(
            "wizard-duel", position=position, changes={"storm.skill": 7, "arcane-rocket.damage": 1}
        ),
        tmp_path / "m.jsonl",
    )

    def reviewed(action, dice):
        match = game.new_match(1)
        match.play(action, dice=dice)
        match.save(path, agents=["human", "greedy"])
        return lanista.review(lanista.load_replay(path))

    unlucky, idle = reviewed("target blue-wizard", [1, 6]), reviewed("finish", None)
    assert unlucky.chances[0] > 0.8 > unlucky.chances[1]
    assert unlucky.mistakes == ()
    (mistake,) = idle.mistakes
    assert (mistake.step, mistake.seat, mistake.action) == (1, 0, "finish")
    assert mistake.cost > 0.15
    shown = run("replay", path, "--analyse").stdout
    assert f"`finish` cost {mistake.cost:.0%}" in shown
    assert reviewed("target blue-wizard", [5, 1, 1]).chances[1] == 1


@pytest.mark.parametrize("game", GAMES)
def test_why_not_agrees_with_the_rules(game):
    match = until(game, lambda it: it.verb in ("attack", "target") and not it.cell)
    view, rules = match.view(0), {it.id for it in lanista.rules(game)}
    assert not any(view.why_not(str(action)) for action in match.legal_actions())
    refusals = [it for unit in view.friends + view.enemies for it in view.why_not(unit.id)]
    assert refusals
    for refusal in refusals:
        assert refusal.rule in rules
        with pytest.raises(lanista.IllegalAction) as again:
            match.play(str(refusal).split("`")[1])
        assert again.value.rule == refusal.rule
    assert isinstance(view.why_not("dance")[0], lanista.UnreadableAction)


@pytest.mark.parametrize("game", GAMES)
def test_a_match_draws_itself_with_each_piece_and_no_secret(game):
    match = until(game, lambda it: it.verb in ("attack", "target"))
    words = "\n".join(ElementTree.fromstring(match._repr_svg_()).itertext())
    assert all(
        f"({it['id']}); Health {it['health'][0]}/" in words
        for it in match.view(0).scene()["tokens"]
    )
    assert words.count("hand:") == bool(match.view(0).hand)


def test_a_picture_shows_a_name_as_typed(tmp_path):
    match = finish(
        lanista.load(
            "wizard-duel",
            changes={
                f"{it}.name": ODD_NAME
                for it in ("storm", "stone", "frost", "mirror", "plague", "carnival")
            },
        ).new_match(1)
    )
    match.save(tmp_path / "m.jsonl")
    for drawn in (match, lanista.load_replay(tmp_path / "m.jsonl")):
        assert ODD_NAME in "".join(ElementTree.fromstring(drawn._repr_svg_()).itertext())
