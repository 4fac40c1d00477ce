"""`odds`, against icepool's arithmetic and against played matches."""

import itertools
import json
from collections import Counter

import pytest
from icepool import Die, Reroll, d6, d20

import lanista
from support import run


def chances(result, key=lambda it: it["damage"]):
    found = Counter()
    for outcome in result.outcomes.to_dicts():
        found[key(outcome)] += outcome["probability"]
    return found


def same(found, die):
    return found == pytest.approx(
        {it: float(die.probability(it)) for it in die.outcomes() if die.quantity(it)}, abs=1e-12
    )


@pytest.mark.parametrize("dice", [0, 3, 8])
def test_wild_assent(dice):
    """Four faces of six add 1 to the Golem's 3, and the other Golem's Defense takes 5."""
    game = lanista.load("wild-assent", changes={"horned-golem.dice": dice})
    result = lanista.odds(game, "horned-golem", "Horned Golem")
    assert result.exact
    assert same(chances(result), (dice @ Die({0: 2, 1: 4}) + 3 - 5).clip(0))
    pushed = chances(result, lambda it: "blue-horned-golem is moved" in it["effects"])
    assert pushed[True] == pytest.approx(1 - (5 / 6) ** dice)


def test_the_wizard_duel_where_a_tie_is_rolled_until_it_breaks():
    """An explosion doubles the Damage, or turns it on the caster."""
    result = lanista.odds(
        lanista.load("wizard-duel", changes={"stone.defence": 5}), "arcane-rocket", "stone"
    )
    damage = (d6 + 1) // 2 + 1
    explosion = (d6 - d6).map(lambda lead: 2 * damage if lead > 0 else 0 if lead else Reroll)
    assert result.exact
    assert same(
        chances(result),
        (d6 + 4 - d6 - 5).map(lambda lead: damage if lead > 0 else 0 if lead else explosion),
    )


def test_arena_rex():
    """Each net success, on a 4 or more, takes the next box. Armor takes 1 from their sum."""
    changes = {
        "pikeman.tree": "1 > 2 > 3 > 4",
        "pikeman.atk": 7,
        "sapper.def": 3,
        "sapper.arm": 1,
        "sapper.vitality": "20",
    }
    result = lanista.odds(
        lanista.load("arena-rex", changes=changes), "pikeman", "sapper", choose=["skip"]
    )
    net = (7 @ (d6 >= 4) - 3 @ (d6 >= 4)).clip(0, 4)
    assert result.exact
    assert same(chances(result), net.map(lambda boxes: max(sum(range(boxes + 1)) - 1, 0)))
    assert "At the question `power`, red answers `skip`." in result.assumptions


def test_radiant_tactics(tmp_path):
    """In either of two attacks, a wound lands if the d20s are over Toughness, Armor and Dodge."""
    (path := tmp_path / "cards.toml").write_text("""
        weapon.awl.picks = ["inflict mortal wound"]
        condition.mortal-wound.saves = ["toughness", "armor", "dodge"]
        [unit.fencer]
        class = "light"
        move = 1
        focus = 0
        toughness = 0
        dodge = 0
        will = 0
        gear = ["x2 awl(N)"]
    """)
    result = lanista.odds(
        lanista.load("radiant-tactics", content=path), "fencer", "fighter", choose=["defend"]
    )
    lands = (d20 > 10) & (d20 > 7) & (d20 > 11)
    assert result.exact
    assert same(chances(result, lambda it: it["defeated"]), lands | lands)


def test_a_stage_that_ends_has_lost_all_its_health():
    """The first box would fill the track, and takes one net success of 2 dice against none."""
    changes = {
        "pikeman.tree": "5",
        "pikeman.atk": 2,
        "lioness.def": 0,
        "lioness.vitality": "3, stage",
    }
    result = lanista.odds(
        lanista.load("arena-rex", changes=changes), "pikeman", "lioness", choose="Skip"
    )
    found = chances(
        result,
        lambda it: (it["damage"], it["defeated"], "blue-lioness enters Stage 2" in it["effects"]),
    )
    assert found == {(0, False, False): 1 / 4, (3, False, True): 3 / 4}


def test_an_attack_that_ends_the_match_says_who_wins():
    """It wins 15 rolls of 36, and half of the 6 ties."""
    result = lanista.odds(
        lanista.load("wizard-duel", changes={"stone.health": 2}), "arcane-rocket", "stone"
    )
    found = chances(result, lambda it: (it["defeated"], "red wins" in it["effects"]))
    assert found == pytest.approx({(True, True): 0.5, (False, False): 0.5})


def test_ophidian_has_no_dice():
    game = lanista.load("ophidian", changes={"red-maw.attack": 4, "pit-rat.defense": 1})
    (outcome,) = lanista.odds(game, "red-maw", "pit-rat").outcomes.to_dicts()
    assert (outcome["probability"], outcome["damage"]) == (1, 4)
    assert "red-red-maw loses 1 Health" in outcome["effects"]


@pytest.mark.parametrize(
    ("game", "kinds"),
    [
        ("wild-assent", ["assent", "creature"]),
        ("wizard-duel", ["discipline", "minion"]),
        ("arena-rex", ["model"]),
        ("ophidian", ["gladiator"]),
        ("radiant-tactics", ["unit"]),
    ],
)
def test_every_fighter_can_attack_the_next_unless_a_rule_forbids_it(game, kinds):
    loaded, refused = lanista.load(game), []
    cards = [it.id for it in loaded.cards.values() if it.kind in kinds]
    for attacker, defender in itertools.pairwise(cards):
        try:
            assert lanista.odds(loaded, attacker, defender).outcomes[
                "probability"
            ].sum() == pytest.approx(1)
        except lanista.IllegalAction as refusal:
            refused.append((attacker, refusal.rule))
    assert all(rule for _, rule in refused)
    assert len(refused) < len(cards) / 3, refused


def attacks(game):
    """Matches of `greedy` in their second round or later, each with an attack that is in doubt."""
    greedy = lanista.make_agent("greedy")
    for seed in range(100):
        match = game.new_match(seed)
        while not match.over:
            view = match.view(match.seat)
            action = greedy(view, match.legal_actions())
            is_attack = action.verb in ("attack", "target") and action.target
            if is_attack and view.question == "act" and view.round > 1:
                found = chances(lanista.odds(match, action=str(action)))
                if max(found.values()) < 0.9:
                    yield view, action, found
                    break
            match.play(action)


@pytest.mark.parametrize("game", ["wild-assent", "wizard-duel", "arena-rex", "radiant-tactics"])
def test_odds_agree_with_what_happens_in_matches(game):
    greedy = lanista.make_agent("greedy")
    for view, action, found in itertools.islice(attacks(lanista.load(game)), 2):
        seen, times = Counter(), 300
        for seed in range(times):
            world = view.sample(seed)
            world.play(str(action))
            while (
                not world.over
                and (now := world.view(world.seat)).question
                not in ("act", "activate", "ready", "clear-turn")
                and now.round == view.round
            ):
                world.play(greedy(now, world.legal_actions()))
            left = sum(
                it.health for it in world.view(0).units if it.id == action.target and it.in_play
            )
            seen[view.unit(action.target).health - left] += 1
        for damage in found | seen:
            error = (found[damage] * (1 - found[damage]) / times) ** 0.5
            assert abs(seen[damage] / times - found[damage]) <= 4 * error + 1 / times, (
                action,
                found,
                seen,
            )


def test_too_many_dice_are_sampled_and_said_to_be():
    done = run(
        "odds",
        "wild-assent",
        "horned-golem",
        "river-guardian",
        "--set",
        "horned-golem.dice=15",
        "--set",
        "river-guardian.health=99",
        "--json",
    )
    result = json.loads(done.stdout)
    assert (result["exact"], result["samples"]) == (False, 20_000)
    assert sum(it["probability"] * it["damage"] for it in result["outcomes"]) == pytest.approx(
        3 + 15 * 4 / 6 - 2, abs=0.06
    )


def test_odds_from_a_position_stop_before_the_round_goes_on(tmp_path):
    (path := tmp_path / "last.toml").write_text("""
        [position]
        activating = "blue-koralt"
        moved = true
        red.gurantev = { at = "c1", activated = true, statuses = ["bleed"] }
        blue.koralt.at = "d1"
    """)
    game = lanista.load(
        "wild-assent",
        position=path,
        changes={"gurantev.mdef": 0, "gurantev.skills": ["gore", "grave-chill"]},
    )
    result = lanista.odds(game, action="attack gurantev")
    assert (result.action, result.defender) == ("attack red-gurantev", "red-gurantev")
    assert same(chances(result), 3 @ Die({0: 2, 1: 4}) + 2)
    with pytest.raises(lanista.IllegalAction):
        lanista.odds(game, action="attack koralt")


@pytest.mark.parametrize(
    ("cards", "said"),
    [
        (("strom", "stone"), "storm"),
        (("sand-pit", "stone"), "a Discipline"),
        (("storm",), "both"),
        ((), "position"),
    ],
)
def test_what_is_no_attack_is_refused(cards, said):
    with pytest.raises(lanista.LanistaError, match=said):
        lanista.odds(lanista.load("wizard-duel"), *cards)
