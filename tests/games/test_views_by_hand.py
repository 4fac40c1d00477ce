"""Typed views and the parts of actions, against values worked out from the cards."""

import pytest

import lanista
from support import parts


@pytest.fixture
def start(tmp_path):
    def start(game, text):
        (tmp_path / "position.toml").write_text(text)
        return lanista.load(game, position=tmp_path / "position.toml").new_match(1)

    return start


def said(match, text):
    """The parts that the legal action with this text has."""
    actions = match.legal_actions()
    return [part for part in parts(actions[actions.index(text)]) if part not in (None, ())]


def test_a_wizard_duel(start):
    text = """
        [position]
        turn = 3
        spell = "forked-bolt"
        activating = "red-wizard"
        terrain = ["c2"]
        red = { discipline = "storm", favor = 2, wizard = { at = "a2", health = 9 } }
        blue = { discipline = "stone", wizard.at = "a5", minion-1.at = "d4" }
    """
    match = start("wizard-duel", text)
    view = match.view(0)
    assert (view.question, view.round, view.phase, view.size) == ("act", 3, "action", (8, 8))
    assert (view.player.counters, view.piles) == ({"favor": 2}, {"spell": ("forked-bolt",)})
    assert view.friends == (view.acting,) == (view.unit("red-wizard"),)
    assert (view.acting.at, view.acting.health, view.acting.max_health) == ((0, 1), 9, 16)
    assert [(it.kind, it.card) for it in view.enemies] == [("wizard", "stone"), ("minion", "cairn")]
    assert view.unit("blue-minion-1").stats == {"move": 2, "skill": 3, "defence": 4}
    assert (view.unit("blue-minion-2").in_play, view.unit("blue-minion-2").at) == (False, None)
    assert [(it.kind, it.cell, it.at) for it in view.terrain] == [("terrain", "c2", (2, 1))]
    assert said(match, "move b3") == ["move", "red-wizard", "b3", (1, 2)]
    aimed = ["target", "red-wizard", "blue-wizard", "forked-bolt"]
    assert said(match, "target blue-wizard") == aimed
    match.play("move b3")
    assert (view.acting.cell, match.view(0).acting.cell) == ("a2", "b3")
    assert match.view(0).acting.statuses == {"activated": 1, "moved": 1}


def test_a_card_has_its_changes_and_its_defaults():
    game = lanista.load("wild-assent", changes={"horned-golem.health": 14})
    view = game.new_match(1).view(0)
    golem, whim = view.card("horned-golem"), view.card("rain-of-stones")
    assert (golem.kind, golem.name, golem.abilities) == ("creature", "Horned Golem", ())
    assert [golem.fields[it] for it in ("health", "movement", "skills")] == [
        14,
        "normal",
        ("gore",),
    ]
    assert whim.abilities == ("damage each creature 1",)
    assert view.card("soul-feast").abilities == ("on creature is slain: heal self 2",)


def test_wild_assent(start):
    text = """
        setup.deck = []
        cards.creature.horned-golem = { speed = 3, pdef = 5, mdef = 0, damage = 3, dice = 3 }
        [position]
        red-team = "away"
        activating = "red-horned-golem"
        obstacles.partial-cover = ["d4"]
        red.koralt = { at = "a1", activated = true, equipment = ["longbow"] }
        blue.gurantev = { at = "f5", health = 7 }
        [position.red.horned-golem]
        at = "e5"
        facing = "east"
        momentum = ["speed"]
        statuses = ["bleed"]
    """
    match = start("wild-assent", text)
    view = match.view(1)
    golem = view.acting
    assert (view.question, match.view(0).question, golem.seat) == ("act", None, 1)
    assert (golem.id, golem.kind, golem.facing) == ("red-horned-golem", "creature", "east")
    # A Speed die adds 1 to Speed, and the cover beside it 1 to each defense.
    assert [golem.stats[it] for it in ("speed", "pdef", "mdef", "dice")] == [4, 6, 1, 3]
    assert {"bleed", "speed-die"} <= set(golem.statuses)
    assert view.unit("red-koralt").cards == ("longbow",)
    assert [(it.id, it.health) for it in view.enemies] == [("blue-gurantev", 7)]
    assert said(match, "attack blue-gurantev") == ["attack", golem.id, "blue-gurantev"]


def test_a_wild_assent_pick_goes_to_its_player():
    match = lanista.load("wild-assent", setup="draft").new_match(1)
    seat, pick = match.seat, match.legal_actions()[1]
    assert (match.view(seat).question, match.view(seat).round) == ("draft", 0)
    assert str(pick) == f"{pick.verb} {pick.card}"
    match.play(pick)
    assert match.view(1 - seat).players[seat].piles["picks"] == (pick.card,)


def test_arena_rex(start):
    text = """
        setup.arena = "yard"
        cards.arena.yard.diameter = 30
        cards.arena.yard.terrain = [{ id = "pit", hazard = "lethal", at = [5, -5], diameter = 3 }]
        [cards.model.pawn]
        base = 25.4
        mov = 5
        atk = 3
        def = 1
        arm = 0
        tree = "1"
        vitality = "12"
        [position]
        activating = "red-pawn"
        red = { favor = 3, pawn.at = [0, 0.5] }
        blue = { favor = 0, pawn = { at = [1, 0.5], marked = 4, fatigue = "fatigued" } }
    """
    match = start("arena-rex", text)
    view = match.view(0)
    (foe,), (rim, pit) = view.enemies, view.terrain
    assert (foe.at, foe.cell, foe.radius, foe.health, foe.max_health) == (
        (1, 0.5),
        None,
        0.5,
        8,
        12,
    )
    assert [foe.stats[it] for it in ("mov", "atk", "range", "fatigue")] == [5, 3, 1, 1]
    assert (foe.statuses, view.player.counters["favor"]) == ({"fatigued": 1}, 3)
    assert (rim.kind, rim.radius) == ("plain-rim", 15)
    assert (pit.id, pit.kind, pit.corners, pit.radius) == ("pit", "lethal-hazard", ((5, -5),), 1.5)
    assert said(match, "attack blue-pawn") == ["attack", "red-pawn", "blue-pawn"]
    match.play("attack blue-pawn")
    view = match.view(match.seat)
    assert (view.attacker.id, view.defender.id) == ("red-pawn", "blue-pawn")


def test_ophidian(start):
    text = """
        cards.gladiator.hero = { vp = 2, life = 10, attack = 3, disciplines = ["universal"] }
        [cards.strategy.blade]
        type = "pump"
        sign = "positive"
        grants = ["self gets +2 attack"]
        [position]
        red.resources = 4
        red.hand = ["leech", "medic"]
        red.play.hero = { field = "action", wounds = 3 }
        red.play.blade.host = "red-hero"
        blue.hand = ["squire"]
        blue.play.hero.field = "support"
    """
    match = start("ophidian", text)
    view = match.view(0)
    (hero,), blade = view.friends, view.unit("red-blade")
    assert (hero.health, hero.stats["attack"], hero.cards) == (7, 5, ("blade",))
    assert (hero.statuses, hero.at) == ({"action-field": 1}, None)
    assert (blade.kind, blade.host) == ("pump", "red-hero")
    assert (view.hand, view.player.counters["resources"]) == (("leech", "medic"), 4)
    assert (view.players[1].piles["hand"], match.view(1).hand) == ((None,), ("squire",))
    assert "unseen" not in view.players[1].piles
    assert said(match, "attack with red-hero") == ["attack", "red-hero"]
    assert said(match, "play medic") == ["play", "medic"]

    worlds = [view.sample() for _ in range(8)]
    assert len({world.view(1).hand for world in worlds}) > 4
    # The position holds Blue's real hand, so a sample's game does not start from it.
    assert worlds[0].game.new_match(1).view(1).hand != ("squire",)


def test_radiant_tactics(start):
    text = """
        cards.unit.pawn = {class = "light", move = 4, focus = 5, toughness = 0, dodge = 0, will = 0}
        cards.weapon.knife.picks = ["inflict bleed"]
        setup.first = "red"
        setup.red = [{ card = "pawn", at = "b3", gear = ["knife(N)"] }]
        setup.blue = [{ card = "pawn", at = "b4", armor = 9, dodge = 11, gear = ["knife(N)"] }]
        position.active = "red-1"
        position.blue-1.conditions = ["bleed 2", "arm loss 1"]
    """
    match = start("radiant-tactics", text)
    view = match.view(0)
    (foe,) = view.enemies
    assert (view.question, view.phase, view.acting.stats["movement-left"]) == ("act", "light", 4)
    assert (foe.card, foe.cell, foe.health, foe.cards) == ("pawn", "b4", 3, ("knife",))
    assert (foe.stats["armor"], foe.statuses) == (9, {"bleed": 2, "arm-loss": 1})
    assert said(match, "move a3") == ["move", "red-1", "a3", (0, 2)]
    match.play("attack blue-1")
    view = match.view(1)
    assert (view.question, view.acting.id, view.attacker.id) == ("react", "blue-1", "red-1")
    assert said(match, "counter dodge") == ["counter", "blue-1", "red-1", ("dodge",)]
