"""Cards, setups, deck lists, positions and cases, as people type them."""

import re

import pytest

import lanista
from content.support import cards, faults, saved, workbook

SETUP = """game = "radiant-tactics"
red-formation = "front-line"
overtime = true
[[red]]
card = "human-refugee"
name = "Zoé"
armor = 3
at = "front-left"
gear = ["martial-arts(N)", "shield-4"]
"""
POSITION = """game = "wizard-duel"
[position]
active = "blue"
red = { discipline = "frost", wizard = { at = "d4", health = 5 }, minion-1 = { at = "e5" } }
blue = { discipline = "storm", favor = 2, wizard = { at = "d7", health = 6 } }
"""
CASE = """game = "wizard-duel"
name = "Léaving"
rules = ["move.leaving"]
actions = ["activate red-wizard", { refuse = "move e4", rule = "move.models" }, "red: move d2"]
expect = { red = { wizard = { at = "d2", health = 13 } } }
[position]
phase = "action"
red = { discipline = "storm", wizard = { at = "d4", health = 15 }, minion-1 = { at = "a1" } }
blue = { discipline = "storm", wizard = { at = "d5" }, minion-1 = { at = "e4" } }
"""
CARDS = """[discipline.ember-lord]
name = "Zoé"
move = 4
skill = 4
defence = 4
health = 14
spell = "arcane-rocket"
minion = "spark"
source = "printed"
"""
KINDS = {
    "cards": (CARDS, lambda it: cards(content=it)),
    "setup": (
        SETUP,
        lambda it: lanista.load("radiant-tactics", setup=it).new_match(1).view(0).cards(),
    ),
    "position": (
        POSITION,
        lambda it: lanista.load("wizard-duel", position=it).new_match(1).view(0).to_dict(),
    ),
    "case": (CASE, lambda it: [(case.failure, case.log) for case in lanista.check(it)]),
}


def respelt(text):
    return text.replace("defence", "defense").replace("armor", "armour").replace("favor", "favour")


WAYS = {
    "windows": lambda text: text.replace("\n", "\r\n").encode("cp1252"),
    "mac": lambda text: text.replace("\n", "\r").encode(),
    "fenced": lambda text: f"```toml\n{text}```\n".encode(),
    "utf-16": lambda text: text.encode("utf-16"),
    "curly": lambda text: re.sub('"(.*?)"', "\u201c\\1\u201d", text).encode("cp1252"),
    "curly-single": lambda text: re.sub('"(.*?)"', "\u2018\\1\u2019", text).encode(),
    "no-break": lambda text: text.replace(" ", "\u00a0").encode("utf-8-sig"),
    "point-zero": lambda text: re.sub(r"= (\d+)", r"= \1.0", text).encode(),
    "keys": lambda text: re.sub(
        r"([\w-]+) =", lambda it: it[0].title().replace("-", "_"), text
    ).encode(),
    "tables": lambda text: re.sub(r"(?m)^\[.*", lambda it: it[0].upper(), text).encode(),
    "values": lambda text: re.sub(
        "= .*", lambda it: re.sub('"[^"]*"|true', lambda word: word[0].title(), it[0]), text
    ).encode(),
    "spacing": lambda text: re.sub(
        r'"[a-z]+-\w+(\(N\))?"', lambda it: it[0].replace("-", " "), text
    ).encode(),
    "spelling": lambda text: respelt(text).encode(),
}


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize("kind", KINDS)
def test_a_messy_file_reads_as_the_clean_one(kind, way, tmp_path):
    text, result = KINDS[kind]
    (tmp_path / "messy.toml").write_bytes(WAYS[way](text))
    assert result(tmp_path / "messy.toml") == result(saved(tmp_path / "clean.toml", text))


def test_the_clean_case_holds(tmp_path):
    assert lanista.check(saved(tmp_path / "a.toml", CASE))[0].failure is None
    assert lanista.check(saved(tmp_path / "a.toml", CASE.replace('at = "d2"', 'at = "D3"')))[
        0
    ].failure


def test_text_in_sound_quotes_is_left_alone(tmp_path):
    notes = "\u201cTrue\u201d # \u2018x\u2019 = [a.b]"
    path = saved(
        tmp_path / "a.toml", f'spell.hurl.notes = "{notes}"\nspell.ward.name = \u201cW\u201d'
    )
    assert [cards(content=path)[it] for it in ("hurl", "ward")] == [
        cards()["hurl"] | {"notes": notes},
        cards()["ward"] | {"name": "W"},
    ]


@pytest.mark.parametrize(
    ("text", "line", "said"),
    [
        ("[spell.hurl]\nrange = 1\n[spell.Hurl]\nrange = 2", 1, "this id is a duplicate"),
        ("[spell.hurl]\nrange = 1\nRange = 2", 2, "given twice"),
        ("spell.hurl.range = 1\nSpell.ward.range = 2", 1, "given twice"),
        ("[spell.hurl]\n\nrange = 2,5", 3, "not valid TOML"),
        ('arena = "quarry"', 1, "A setup is given with --setup"),
    ],
)
def test_what_is_ambiguous_is_refused(text, line, said, tmp_path):
    (fault,) = faults(content=saved(tmp_path / "a.toml", text))
    assert (fault.line, said in fault.message) == (line, True)


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16-le"])
def test_a_deck_list_from_a_word_processor(encoding, tmp_path):
    text = cards("ophidian")["warrior-starter"]["list"]
    messy = "# Zoé\u2019s\n" + text.replace(" ", "\u00a0")
    path = saved(tmp_path / "My Deck.TXT", messy, encoding)
    own = lanista.load("ophidian", content=path, setup={"decks": ["My Deck", "biogen-starter"]})
    starter = lanista.load("ophidian", setup={"decks": ["warrior-starter", "biogen-starter"]})
    assert lanista.simulate(own, matches=5).digest == lanista.simulate(starter, matches=5).digest


@pytest.mark.parametrize("line", ["{count}.0 {name}", "{name}\t{count}", "{count},{name}", "sheet"])
def test_a_deck_list_from_a_spreadsheet(line, tmp_path):
    text = cards("ophidian")["warrior-starter"]["list"]
    if line == "sheet":
        rows = re.findall(r"(?m)^(?:(\d) )?(.+)", text)
        workbook(
            tmp_path / "a.xlsx",
            Mine=[["Qty", "Card"], *([int(n) if n else None, it] for n, it in rows)],
        )
    else:
        text = re.sub(r"(?m)^(\d) (.+)", lambda it: line.format(count=it[1], name=it[2]), text)
        saved(tmp_path / "mine.txt", f"Regionals, second try\n{text}")
    own = lanista.load("ophidian", content=tmp_path, setup={"decks": ["mine", "biogen-starter"]})
    starter = lanista.load("ophidian", setup={"decks": ["warrior-starter", "biogen-starter"]})
    assert lanista.simulate(own, matches=5).digest == lanista.simulate(starter, matches=5).digest


@pytest.mark.parametrize(
    ("game", "layer", "text"),
    [
        ("wild-assent", "content", "[creature.gryphon]\nrange = 'meele'\nhealth = 'abc'"),
        ("arena-rex", "content", "[model.hyena]\ntree = '1 > > 2'\natk = 99"),
        (
            "radiant-tactics",
            "content",
            "[unit]\nsniper.charge-dice = '2x'\ndefender.gear = ['axee(N)']\nassault.move = 'abc'",
        ),
        (
            "radiant-tactics",
            "setup",
            "\nmap = 'moon'\nred-formation = 'ring'\nred = [{ card = 'orc' }]",
        ),
        (
            "wizard-duel",
            "position",
            "[position]\nphase = 'acton'\nred = { discipline = 'frost', wizard.at = 'z44' }\n"
            "blue = { discipline = 'frost', wizard.at = 'q99' }",
        ),
    ],
)
def test_one_fault_does_not_hide_another(game, layer, text, tmp_path):
    """Each line but the first has one."""
    found = faults(game, **{layer: saved(tmp_path / "a.toml", text)})
    assert [it.line for it in found] == list(range(2, text.count("\n") + 2))
