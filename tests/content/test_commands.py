"""`lanista content`."""

import json

import pytest

import lanista
from content.support import faults, saved, workbook
from lanista.content.pack import pack
from support import GAMES, run, variant


def test_check_lists_every_fault_of_every_file_in_order(tmp_path):
    workbook(
        tmp_path / "a.xlsx",
        creature=[
            ["id", "speed", "health", "size", "skills", "Ability 1", "Ability 2"],
            [
                "horned-golem",
                31,
                "lots",
                "lareg",
                "gore, goer",
                "flihgt",
                "on special: heal slef 1",
            ],
            ["gryphon", 4, 9, "large", "gore", "flight", "on special: knockback targt"],
        ],
        skill=[["id", "abilities"], ["gore", "on specal: knockback target"]],
    )
    saved(tmp_path / "b.toml", "\n[whim.rain-of-stones]\neffect = 'damage each creature'\nx = 1")
    saved(tmp_path / "c.csv", "")
    arguments = ("content", "check", "wild-assent", "a.xlsx", "b.toml")
    found = json.loads(run(*arguments, "--json", cwd=tmp_path).stdout)["faults"]
    assert [(it["sheet"], it["row"], it["column"], it["line"]) for it in found] == [
        *(("creature", 2, column, None) for column in "BCDEFG"),
        ("creature", 3, "G", None),
        ("skill", 2, "B", None),
        *((None, None, None, line) for line in (3, 4)),
    ]
    done = run(*arguments, "c.csv", cwd=tmp_path)
    assert done.returncode == 2
    assert "c.csv: this file is empty" in done.stdout
    assert (
        "a.xlsx, sheet creature, row 3, column G: creature.gryphon.abilities.1: "
        "`targt` does not fit here; did you mean `target`?\n"
        "    on special: knockback targt\n"
        "                          ^^^^^\n"
    ) in done.stdout


def test_check_shows_more_faults_than_an_error_does(tmp_path):
    path = saved(tmp_path / "spell.csv", "id,range\n" + "".join(f"s{it},99\n" for it in range(70)))
    assert run("content", "check", "wizard-duel", path).stdout.count("not `99`") == 70
    assert "and 20 more faults" in run("simulate", "wizard-duel", "--content", path).stderr


def test_check_says_what_sound_content_does(tmp_path):
    path = saved(tmp_path / "spell.csv", "id,range,damage,art\nhurl,1,1,a\nzap,2,2,b")
    done = run("content", "check", "wizard-duel", path)
    assert (done.returncode, done.stdout) == (0, "No faults.\nNew (1): zap\nChanged (1): hurl\n")
    assert done.stderr.startswith(f"warning: {path}, row 1, column D: a spell has no field `art`")


@pytest.mark.parametrize("game", ["ophidian", "gauntlet"])
def test_export_then_check(game, tmp_path):
    arguments = ("content", "export", game, "my cards", "--format", "csv")
    assert [run(*arguments, *it, cwd=tmp_path).returncode for it in ([], [], ["--force"])] == [
        0,
        2,
        0,
    ]
    done = run("content", "check", game, "my cards", "--replace", cwd=tmp_path)
    assert (done.returncode, done.stderr, "Changed" in done.stdout) == (0, "", False)


def test_no_escape_code_reaches_a_terminal(tmp_path):
    odd = "\x1b]0;x\x07\x9b[bold]"
    good = saved(tmp_path / "spell.csv", f"id,name,notes,{odd}\nhurl,{odd},{odd},1")
    bad = saved(tmp_path / "minion.csv", f"id,effect,move\nhound,{odd},{odd}")
    shown = run("content", "show", "wizard-duel", "hurl", "--content", good)
    for text in (shown.stdout, shown.stderr, "".join(map(str, faults(content=bad)))):
        assert "[bold]" in text
        assert not set(text) & {"\x1b", "\x07", "\x9b"}


def test_show_gives_the_source_and_each_part_of_an_ability(tmp_path):
    ability = (
        "on start phase if damaged, pay 1 favor: roll d6 (1-3: may heal self 2 | 4-6: gain 1 favor)"
    )
    path = saved(tmp_path / "a.toml", f"\ndiscipline.storm.abilities = ['{ability}']")
    text = lanista.load("wizard-duel", content=path).explain("Storm")
    meaning = {it["pattern"]: it["help"] for it in pack("wizard-duel").engine["vocabulary"]}
    assert "Source: original\nFrom: the starter pack (" in text
    assert f"From: {path}:2 (abilities)" in text
    assert f"\n  damaged: {meaning['damaged']}" in text
    assert (
        f"""ability: {ability}
  When (on start phase): {meaning["on start phase"]}
  Only if damaged.
  Price or limit (pay 1 favor): {meaning["pay {number} favor"]}
  Now roll d6; the result is `rolled`.
  On a roll of 1-3:
    Its owner can decline this:
      Effect (heal self 2): {meaning["heal {who} {amount}"]}
  On a roll of 4-6:
    Effect (gain 1 favor): """
        in text
    )


@pytest.mark.parametrize("game", GAMES)
def test_every_card_can_be_shown(game):
    loaded = variant(f"{game}:stress")
    for card in loaded.cards.values():
        text = loaded.explain(card.id)
        assert text.startswith(f"{card.name} ({card.kind} {card.id})\nSource: ")
        assert all(f": {ability}\n  " in text for ability in card.abilities)


def test_show_lists_the_cards_and_advises_on_an_unknown_one():
    assert "\nminion\n    " in "\n" + run("content", "show", "wizard-duel").stdout
    done = run("content", "show", "wizard-duel", "hurll")
    assert (done.returncode, "did you mean `hurl`?" in done.stderr) == (2, True)
