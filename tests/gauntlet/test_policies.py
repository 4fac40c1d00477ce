"""Policies, and many campaigns played by one."""

import doctest
import json
import pickle

import pytest

import lanista
from gauntlet.support import Table
from lanista import campaign
from lanista.campaign.content import Changes, restore
from lanista.content.campaign_settings import SETTINGS
from support import TESTS

SHORT = {"campaign.bounded": 12}


def test_the_example_in_the_package_docstring_runs():
    assert tuple(doctest.testmod(campaign)) == (0, 4)


def test_a_team_that_is_all_down_can_still_wait_and_recover():
    """`campaign.no-dead-end`"""
    table = Table()
    for hero in table.team.heroes:
        hero.hurt.ko = True
    assert "run 1" not in table.do().choices
    table.do("jobs human", "recover human ko").until("downtime")
    for _ in range(table.team.heroes[0].jobs[0].time):
        assert "run 1" not in table.choices
        table.do("wait").until("downtime")
    assert "run 1" in table.choices
    assert len(table.team.heroes) == 2


@pytest.mark.parametrize("pick", [0, -1])
def test_any_policy_gets_to_the_time_limit(pick):
    """`campaign.bounded`"""
    team = campaign.new(seed=1, options=SHORT)
    team.run(lambda decision, choices: choices[pick], until=lambda: team.decisions > 5000)
    assert (team.time, team.won) == (12, False)
    assert campaign.new().record()["options"]["campaign.bounded"] == 500


def test_a_policy_may_not_undo_its_choices_and_a_person_may():
    """`campaign.bounded`"""
    table = Table().do("loadout human", "unequip human axe")
    assert "hold human axe" in table.choices
    with pytest.raises(lanista.AgentError, match="answered wrongly at decision"):
        table.campaign.run(lambda decision, choices: "hold human axe")


def test_what_is_shown_does_not_depend_on_the_dice_to_come():
    """`campaign.hidden`"""

    def shown(table):
        decision = table.do().campaign.decision
        return decision.prompt, table.campaign.choices(), json.dumps(decision.record())

    table = Table().start()
    for _ in range(2):
        table.fight().until("battle")
    rolls = table.play.state.rolls
    before = shown(table.fight().until("milestone"))
    assert table.play.state.rolls == rolls
    table.play.state.seed += 1
    assert shown(table) == before
    assert "seed" not in before[2]
    assert table.do("go on").until("battle").play.state.rolls > rolls


def test_a_person_typing_a_policys_answers_plays_the_same_campaign():
    """`campaign.policy`"""
    sensible, answers = campaign.make_policy("sensible"), []
    automatic, by_hand = (campaign.new(seed=4, options=SHORT) for _ in range(2))
    while automatic.time < 8:
        before = automatic.decisions

        def noted(decision, choices):
            answers.append(str(sensible(decision, choices)))
            return answers[-1]

        answers.clear()
        listed = {str(it) for it in by_hand.choices()}
        automatic.run(noted, until=lambda before=before: automatic.decisions > before)
        assert set(answers) <= listed
        if answers:
            by_hand.play(answers[0].upper())
        else:
            by_hand.run(sensible, until=lambda before=before: by_hand.decisions > before)
        assert by_hand.record() == automatic.record()


@pytest.mark.parametrize("name", ["sensible", "random"])
def test_a_policy_takes_over_a_battle_that_a_person_began(name):
    """`campaign.policy`"""
    table = Table(options=SHORT).start().do("by hand")
    view = table.campaign.decision.battle
    assert view.prompt
    assert view.card(view.enemies[0].card).kind == "unit"
    assert pickle.loads(pickle.dumps(view.sample())).view(view.seat).units == view.units
    table.campaign.run(campaign.make_policy(name))
    assert table.campaign.time >= 12


def test_a_policy_that_raises_is_named_with_the_seed():
    with pytest.raises(lanista.AgentError, match="decision 1 of seed 9: ZeroDivisionError"):
        campaign.new(seed=9).run(lambda decision, choices: 1 / 0)


@pytest.mark.parametrize("players", [1, 3, 6])
@pytest.mark.parametrize("name", ["sensible", "random"])
def test_play_with_every_switch_turned_ends_and_cites_only_rules_that_exist(name, players):
    options = {rule: values[-1] for rule, (_, values) in SETTINGS.items()}
    options |= {"campaign.bounded": 30, "option.enemy-count": -1, "run.cap-length": 9}
    team = campaign.new(seed=players, players=list("abcdef"[:players]), options=options)
    cited = set()
    team.run(campaign.make_policy(name), until=lambda: cited.update(it.rule for it in team.news()))
    assert team.time >= 30
    known = {it.id for game in ("gauntlet", "radiant-tactics") for it in lanista.rules(game)}
    assert cited <= known


def test_the_sensible_policy_wins_campaigns_and_the_random_one_does_not():
    good, bad = (campaign.simulate(it, 4) for it in ("sensible", "random"))
    assert good.won >= 2
    assert good.cups[list(good.cups)[-1]].won == good.won
    assert bad.won == 0


def test_a_report_does_not_depend_on_the_jobs_and_adds_up():
    one, two = (campaign.simulate("random", 3, 7, jobs, options=SHORT) for jobs in (1, 2))
    assert one == two != campaign.simulate("random", 3, 8, options=SHORT)
    assert (one.won, one.unfinished, sum(it.stalled for it in one.tiers)) == (0, 3, 3)
    assert sum(it.tried for it in one.species.values()) == 3
    assert sum(it.cycles * it.reached for it in one.tiers) == pytest.approx(36, abs=0.3)


def test_battles_do_not_compile_the_content_again(monkeypatch):
    restore(Changes())
    monkeypatch.setattr("lanista.content.spec.Spec.compile", None)
    assert campaign.simulate("random", 1, options=SHORT).battles > 0


def test_every_rule_is_named_by_a_test():
    text = "".join(file.read_text() for file in TESTS.glob("gauntlet/test_*.py"))
    assert [it.id for it in lanista.rules("gauntlet") if f"`{it.id}`" not in text] == []
