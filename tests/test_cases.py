"""The rule cases, and the strictness that makes them worth having."""

import pytest

import lanista
from lanista.cases import cases_in
from support import GAMES, TESTS, run

FILES = sorted(TESTS.glob("cases/**/*.toml"))
CASES = {
    f"{file.parent.name}/{file.stem}: {it.name}": it for file in FILES for it in cases_in(file)
}

SOUND = {
    "game": '"wizard-duel"',
    "rules": '["roll.win"]',
    "dice": "[5, 2, 1]",
    "actions": '["activate red-wizard", "red: target blue-wizard"]',
    "expect": "{ blue.wizard.health = 13, blue.minion-1 = 'none' }",
    "position.spell": '"arcane-rocket"',
    "position.red": '{ discipline = "stone", wizard.at = "a1" }',
    "position.blue": '{ discipline = "stone", wizard.at = "a4" }',
}


def write_case(folder, **changes):
    file = folder / "case.toml"
    file.write_text("".join(f"{key} = {value}\n" for key, value in (SOUND | changes).items()))
    return file


@pytest.mark.parametrize("name", CASES)
def test_case(name):
    result = CASES[name].run()
    assert result.failure is None, "\n".join([result.place, *map(str, result.log), result.failure])


def test_no_two_cases_in_a_file_share_a_name():
    assert len(CASES) == sum(len(cases_in(file)) for file in FILES)


@pytest.mark.parametrize("game", GAMES)
def test_every_rule_is_named_by_a_case_or_a_test(game):
    files = [
        *TESTS.glob(f"cases/{game}/*.toml"),
        *TESTS.glob(f"games/*{game.replace('-', '_')}*.py"),
    ]
    text = "".join(file.read_text() for file in files)
    quoted = [
        rule.id for rule in lanista.rules(game) if f'"{rule.id}"' in text or f"`{rule.id}`" in text
    ]
    assert quoted == [rule.id for rule in lanista.rules(game)]


def test_check_exits_0_for_a_case_that_holds(tmp_path):
    done = run("check", write_case(tmp_path))
    assert (done.returncode, done.stdout) == (0, "1 passed, 0 failed\n")


@pytest.mark.parametrize(
    ("changes", "why"),
    [
        ({"dice": "[5, 2, 1, 4]"}, "never rolled: [4]"),
        ({"dice": "[5, 2]"}, "ran out: the rules ask for a D6"),
        ({"dice": "[5, 2, 7]"}, "7 is not a result of a D6"),
        ({"actions": '["activate red-wizard", "target blue-wizard", "act"]'}, "activate.allowance"),
        ({"actions": '["blue: activate red-wizard"]'}, 'seat to be "blue"'),
        ({"actions": '[{ refuse = "activate red-wizard" }]'}, "but it is legal"),
        ({"actions": '[{ refuse = "move a2", rule = "move.terrain" }]'}, "refusal by move.terrain"),
        ({"actions": '[{ refuse = "mvoe a2" }]'}, "cannot read"),
        ({"expect": "{ blue.wizard.health = 12 }"}, "to be 12, but it is 13"),
        ({"expect": "{ blue.wizard.helth = 13 }"}, "did you mean `health`"),
        ({"expect": "{ bleu = 'none' }"}, "did you mean `blue`"),
        ({"expect": "{ legal = ['finish'] }"}, "expected legal"),
        ({"expect": "{ allows = ['move h8'] }"}, "`move h8` is not legal"),
        ({"expect": "{ cites = ['damage.health', 'roll.win'] }"}, "out of order"),
        ({"expect": "{ log = ['explosion'] }"}, "lacks 'explosion'"),
        ({"expect": "{ result.ending = 'won' }"}, 'but it is "none"'),
        ({"refused": "'arena.size'"}, "expected the content to be refused"),
    ],
)
def test_a_case_fails_for_anything_spare_missing_or_wrong(tmp_path, changes, why):
    (result,) = lanista.check(write_case(tmp_path, **changes))
    assert why in result.failure


def test_check_exits_1_for_a_case_that_fails_and_shows_its_log(tmp_path):
    done = run("check", write_case(tmp_path, dice="[2, 5]"))
    assert done.returncode == 1
    assert "a miss. [resolve.miss]" in done.stdout


@pytest.mark.parametrize(
    ("changes", "why"),
    [
        ({"expcet": "1"}, "case.toml:9: expcet: there is no key `expcet`; did you mean `expect`?"),
        ({"rules": '["roll.wins"]'}, "did you mean `roll.win`?"),
        ({"dice": '["five"]'}, "case.toml:3: dice: expected a list"),
        ({"dice": "[-1]"}, "no die has such a result"),
        ({"game": "3"}, "there is no game `3`"),
        ({"position.turns": "2"}, "did you mean `turn`?"),
    ],
)
def test_check_exits_2_for_a_case_that_cannot_be_read(tmp_path, changes, why):
    done = run("check", write_case(tmp_path, **changes))
    assert done.returncode == 2
    assert why in done.stderr
