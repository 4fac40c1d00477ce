"""Loading content: overlays, changes, options, and faults that name their place."""

import pickle

import pytest

import lanista
from lanista.content.pack import pack
from support import GAMES


def digest(**layers):
    return lanista.simulate(lanista.load("wizard-duel", **layers), matches=100).digest


def write(folder, text, name="cards.toml", encoding="utf-8"):
    (folder / name).write_bytes(text.encode(encoding))
    return folder / name


def test_a_file_a_change_and_a_change_as_text_do_the_same(tmp_path):
    file = write(tmp_path, "[spell.arcane-rocket]\nrange = 3\n")
    digests = {
        digest(content=[file]),
        digest(content=str(tmp_path)),
        digest(changes={"arcane-rocket.range": 3}),
        digest(changes={"arcane-rocket.range": " 3"}),
        digest(changes={"arcane-rocket.range": 3.0}),
    }
    assert len(digests) == 1
    assert digest() not in digests


def test_later_layers_win_and_leave_the_starter_pack_alone(tmp_path):
    starter, short = digest(), write(tmp_path, "spell.arcane-rocket.range = 3", "1.toml")
    write(tmp_path, "spell.arcane-rocket.range = 6", "2.toml")
    with pytest.warns(lanista.ContentWarning, match=r"2\.toml:1: .* the value in .*1\.toml"):
        assert digest(content=tmp_path) == starter
    assert digest(content=short, changes={"arcane-rocket.range": 6}) == starter
    assert digest(content=short) != starter == digest()


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_files_from_windows_read_the_same(tmp_path, encoding):
    file = write(tmp_path, "[spell.arcane-rocket]\r\nrange = 3\r\n", encoding=encoding)
    assert digest(content=file) == digest(changes={"arcane-rocket.range": 3})


def test_a_new_discipline_is_on_offer_under_an_id_in_any_script(tmp_path):
    stats = "move = 4\nskill = 4\ndefence = 4\nhealth = 9\nspell = 'hurl'\nminion = 'hound'"
    game = lanista.load("wizard-duel", content=write(tmp_path, f'[discipline."火-é"]\n{stats}'))
    assert "discipline 火-é" in game.new_match(1).legal_actions()


def test_lists_and_setup_keys_can_be_changed_as_text():
    changes = {
        "sand-pit.terrain": '["d4", "e5"]',
        "storm.abilities": "on start phase, may: gain 1 favor",
        "setup.red.discipline": "storm",
    }
    view = lanista.load("wizard-duel", changes=changes).new_match(1).view(1)
    assert view.to_dict()["terrain"] == ["d4", "e5"]
    assert view.to_dict()["red"]["discipline"] == "storm"
    assert "Ability: on start phase, may: gain 1 favor" in view.cards()


def test_a_setup_file_gives_only_what_differs(tmp_path):
    assert digest(setup=write(tmp_path, 'arena = "quarry"')) == digest(setup="quarry") != digest()


def test_an_option_takes_effect_and_is_reported():
    game = lanista.load("wizard-duel", options={"end.turn-cap": "2"})
    summary = lanista.simulate(game, ["random"], 20)
    assert game.options["end.turn-cap"] == 2
    assert (summary.capped, summary.rounds) == (20, 40)


def test_a_pickled_game_keeps_its_changes():
    game = lanista.load("wizard-duel", setup="quarry", changes={"hound.health": 9})
    copy = pickle.loads(pickle.dumps(game))
    assert lanista.simulate(copy, matches=50) == lanista.simulate(game, matches=50)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (
            "[spell.hurl]\n\nrnge = 4",
            ":3: spell.hurl.rnge: unknown key `rnge`; did you mean `range`?",
        ),
        ("[spell.hurl]\nrange = 256", ":2: spell.hurl.range: expected a whole number from 0 to 30"),
        ("[spell.hurl]\nrange = -1", "from 0 to 30, not `-1`"),
        ("[spell.hurl]\nrange = nan", 'from 0 to 30, not "nan"'),
        ("[spell.hurl]\nrange = 2026-01-02", "this is the date or time 2026-01-02"),
        (f"[spell.hurl]\nrange = {10**40}", "from 0 to 30"),
        ("[spell.zap]\ndamage = 1", ":1: spell.zap: `range` is missing"),
        ("[spel.zap]", ":1: spel: there is no kind of card `spel`; did you mean `spell`?"),
        ("[[spell]]\nid = 'zap'", "give each card a table"),
        (f"[spell.{'z' * 65}]", "an id is up to 64 lower-case letters"),
        ("[minion.hurl]", "a spell has this id already"),
        ("[discipline.storm]\nminion = 'sprak'", ":2: discipline.storm.minion: there is no minion"),
        (
            "[minion.hound]\nabilities = [\n 'flight',\n 'flihgt',\n]",
            ":4: minion.hound.abilities.1",
        ),
        ("[minion.hound]\nabilities = { a = 1 }", "expected a list"),
        (f"[minion.hound]\nabilities = {['flight'] * 5}", "at most 4 abilities"),
        ("[arena.sand-pit]\nterrain = ['z9']", "`z9` is not a place on a board"),
        ("[spell.hurl]\neffect = 'target cannot move'", "say how long this lasts"),
        ("[spell.ward]\neffect = 'heal self 1; damage target 1'", "resolve.together"),
        ("[spell.ward]\neffect = 'heal self damage dealt'", "`on self deals damage:`"),
        ("[spell.ward]\neffect = 'remove enemy wizard'", "only a Minion"),
        ("[spell.ward]\neffect = 'heal chosen 1'", "`choose` somebody first"),
        (f"[spell.blight]\neffect = '{'target flies for good;' * 6}'", "too many statuses"),
        ("[spell.hurl\nrange = 4", "not valid TOML"),
        ("a = " + "[" * 5000, "it may nest at most 24 deep"),
        ("\n", "this file is empty"),
        ("format = 2", "this is format 2"),
        ("game = 'chess'", "this is for chess, not wizard-duel"),
    ],
    ids=lambda value: value[:40],
)
def test_a_fault_names_its_place_and_cause(tmp_path, text, message):
    with pytest.raises(lanista.ContentError, match=r"cards\.toml") as error:
        lanista.load("wizard-duel", content=write(tmp_path, text))
    assert message in str(error.value)


def test_every_faulty_card_is_reported_and_the_caret_counts_characters(tmp_path):
    text = "spell.hurl.effect = 'tag target as écueil for ever'\nminion.hound.health = 0"
    with pytest.raises(lanista.ContentError) as error:
        lanista.load("wizard-duel", content=write(tmp_path, text))
    first, ability, caret, second = str(error.value).split("\n")
    assert (":1: spell.hurl.effect" in first, ":2: minion.hound.health" in second) == (True, True)
    assert (caret.index("^"), caret.strip()) == (ability.index("ever"), "^^^^")


@pytest.mark.parametrize(
    ("layers", "message"),
    [
        ({"changes": {"hurll.range": 1}}, "hurll.range=1: there is no card `hurll`; did you mean"),
        ({"changes": {"hurl.rang": 1}}, "did you mean `range`?"),
        ({"changes": {"hurl": 1}}, "as in CARD.FIELD"),
        (
            {"changes": {"hurl.range": "far"}},
            "hurl.range=far: expected a whole number from 0 to 30",
        ),
        ({"changes": ["hurl.range"]}, "expected a table"),
        ({"options": {"sight.corners": "x"}}, "did you mean `sight.corner`?"),
        ({"options": {"sight.corner": "x"}}, "two-block, any-blocks"),
        ({"options": {"sight.corner": True}}, "sight.corner: expected text"),
        ({"setup": "quary"}, "did you mean `quarry`?"),
        ({"setup": {"arena": "moon"}}, "there is no arena `moon`"),
        ({"content": "nowhere.toml"}, "nowhere.toml: No such file"),
        ({"content": 7}, "7 is not a path"),
        ({"position": "nowhere.toml"}, "nowhere.toml: No such file"),
    ],
)
def test_a_bad_argument_is_named(layers, message):
    with pytest.raises(lanista.ContentError) as error:
        lanista.load("wizard-duel", **layers)
    assert message in str(error.value)


@pytest.mark.parametrize("game", GAMES)
def test_every_starter_card_says_where_it_comes_from(game):
    for file in pack(game).cards:
        for cards in file.data.values():
            for card in cards.values():
                assert card["source"] in ("printed", "original")
                assert set(card.get("ours", [])) <= set(card)


@pytest.mark.parametrize("game", GAMES)
def test_every_option_is_named_by_a_rule_that_tells_its_values(game):
    for option, default in lanista.load(game).options.items():
        (rule,) = lanista.rules(game, option)
        assert f"(default {default})" in rule.text
