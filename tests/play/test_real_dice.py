"""Matches on dice that people roll."""

import random

import pytest

import lanista
from lanista_cli.table.rolling import Rolling
from support import VARIANTS, run, variant


def rolled(attempt, rng, calls):
    dice = []
    while True:
        try:
            return attempt(dice), dice
        except lanista.DiceNeeded as needed:
            calls.append(needed)
            dice += [rng.randint(1, needed.sides) for _ in range(needed.count)]


@pytest.mark.parametrize("name", [it for it in VARIANTS if it.endswith(("default", "stress"))])
def test_every_die_is_asked_for_with_its_purpose_and_the_replay_has_them(name, tmp_path):
    game, rng, calls, greedy = variant(name), random.Random(1), [], lanista.make_agent("greedy")
    match, first = rolled(lambda dice: game.new_match(1, dice=dice), rng, calls)
    given, path = [first], tmp_path / "match.jsonl"
    while not match.over and match.decisions < 150:
        action = greedy(match.view(match.seat), match.legal_actions())
        given.append(rolled(lambda dice, it=action: match.play(it, dice=dice), rng, calls)[1])
    assert calls
    assert all(it.purpose and len(it.faces) in (0, it.sides) for it in calls)
    match.save(path)
    replay = lanista.load_replay(path)
    for step, dice in zip(replay.steps, given, strict=True):
        among = iter(step.dice)
        assert all(die in among for die in dice)
    replay.verify()
    assert (
        replay.resume(len(given) // 2).log()
        == match.log()[: len(replay.resume(len(given) // 2).log())]
    )


def test_dice_that_will_not_do_change_nothing():
    match = lanista.load("wizard-duel").new_match(1)
    match.play("discipline storm")
    with pytest.raises(lanista.DiceNeeded, match="roll 1 D6 for a roll-off") as short:
        match.play("discipline stone", dice=[3])
    assert short.value.events[-1].text == "Blue follows Stone."
    with pytest.raises(lanista.DiceNeeded, match="roll 2 D6") as tie:
        match.play("discipline stone", dice=[3, 3])
    assert "Red 3, Blue 3" in tie.value.events[-1].text
    for dice, message in [
        ([7, 1], "cannot show 7"),
        ([6, 1, 2], "1 more"),
        ([0], "from 1"),
        ("61", "a list"),
    ]:
        with pytest.raises(lanista.LanistaError, match=message):
            match.play("discipline stone", dice=dice)
    assert match.decisions == 1
    match.play("discipline stone", dice=[6, 1])
    assert "Red is Player 1." in map(str, match.log())


def test_faces_can_be_given_by_name():
    game, matches = lanista.load("wild-assent", setup="quick"), []
    rolling = Rolling(lambda dice: matches.append(game.new_match(1, dice=dice)))
    while not rolling.needed.purpose.endswith("Momentum"):
        rolling.give("")
    count = rolling.needed.count
    with pytest.raises(lanista.LanistaError, match="no face"):
        rolling.give("d")
    rolling.give("heal, " * count)
    assert matches[0].view(0).counters["healing-dice"] == count


def test_the_command_asks_for_them(tmp_path):
    typed = "discipline storm\n9\n1 6\nquit\n"
    done = run("play", "wizard-duel", "--dice", "ask", "--save", tmp_path / "m.jsonl", stdin=typed)
    assert all(it in done.stdout for it in ("Roll 2 D6 for a roll-off", "no face", "Red 1, Blue 6"))
    assert "--dice ask" in done.stderr
