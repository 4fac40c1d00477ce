"""Export, edit and load again, in every game and format."""

import json
import shutil
import subprocess
import tomllib

import jsonschema
import openpyxl
import pytest

import lanista
from content.support import cards, edit, faults, fields_of
from lanista import campaign
from lanista.content.pack import pack
from support import GAMES, TESTS, variant

FORMATS = ["xlsx", "csv", "toml"]
EDITS = {
    "arena-rex": ("model", "gilded-blade", "atk", 1),
    "ophidian": ("gladiator", "pit-rat", "life", 1),
    "radiant-tactics": ("unit", "sniper", "dodge", 19),
    "wild-assent": ("creature", "horned-golem", "health", 2),
    "wizard-duel": ("spell", "arcane-rocket", "range", 2),
}
ATTACKS = [
    '=HYPERLINK("http://x","y")',
    "+1",
    "-2+3",
    "@SUM(A1)",
    "'=1",
    "#N/A",
    "\x1b[31m[bold]<b>\x9b",
    'a, "b"; c\td\nÉowyn\u2019s 魔 🜂',
    "007",
    "TRUE",
]


def exported(game, folder, format):
    path = folder / ("cards.xlsx" if format == "xlsx" else "cards")
    game.export(path, format=format)
    return path


def digest(game, **layers):
    return lanista.simulate(lanista.load(game, **layers), matches=20, seed=1, jobs=1).digest


@pytest.mark.parametrize("format", FORMATS)
@pytest.mark.parametrize("game", GAMES)
def test_an_export_plays_as_the_starter_pack_until_a_number_is_edited(game, format, tmp_path):
    path, starter = exported(lanista.load(game), tmp_path, format), digest(game)
    assert cards(game, content=path) == cards(game, content=path, replace=True) == cards(game)
    assert digest(game, content=path) == digest(game, content=path, replace=True) == starter
    _, card, field, value = EDITS[game]
    edit(path, *EDITS[game])
    assert digest(game, content=path) == digest(game, changes={f"{card}.{field}": value}) != starter


@pytest.mark.parametrize("format", FORMATS)
@pytest.mark.parametrize("game", GAMES)
def test_cards_that_use_the_whole_vocabulary_come_back(game, format, tmp_path):
    stress = variant(f"{game}:stress")
    assert cards(game, content=exported(stress, tmp_path, format)) == fields_of(stress)


@pytest.mark.parametrize("format", FORMATS)
def test_what_was_taken_away_stays_away(format, tmp_path):
    changes = {"storm.abilities": "", "sand-pit.terrain": []}
    path = exported(lanista.load("wizard-duel", changes=changes), tmp_path, format)
    assert cards(content=path) == cards(changes=changes) != cards()
    edit(path, "spell", "forked-bolt", "effect", None)
    assert cards(content=path)["forked-bolt"]["effect"] is None


def test_a_deleted_row_is_gone_only_in_place_of_the_starter_pack(tmp_path):
    path = exported(lanista.load("wizard-duel"), tmp_path, "csv")
    header, first, *rest = (path / "discipline.csv").read_text("utf-8-sig").splitlines(True)
    (path / "discipline.csv").write_text("".join([header, *reversed(rest)]))
    game = lanista.load("wizard-duel", content=path, replace=True)
    assert cards(content=path).keys() - game.cards.keys() == {first.split(",")[0]}
    offered = [str(it) for it in game.new_match(1).legal_actions()]
    assert offered == [f"discipline {it.split(',')[0]}" for it in reversed(rest)]
    from lanista.rl import game_string

    again = game_string.decode(game.id, game_string.encode(game))
    assert [str(it) for it in again.new_match(1).legal_actions()] == offered
    (path / "arena.csv").unlink()
    assert "there is no arena `sand-pit`" in str(faults(content=path, replace=True)[0])


@pytest.mark.parametrize("format", FORMATS)
def test_names_stay_text(format, tmp_path):
    changes = {f"{card}.name": it for card, it in zip(cards(), ATTACKS, strict=False)}
    path = exported(lanista.load("wizard-duel", changes=changes), tmp_path, format)
    assert [it["name"] for it in cards(content=path).values() if it["name"]] == ATTACKS
    if format == "xlsx":
        rows = (row for sheet in openpyxl.load_workbook(path) for row in sheet.iter_rows())
        assert {cell.data_type for row in rows for cell in row} <= {"s", "n", "b"}
        return
    text = "".join(file.read_text("utf-8-sig") for file in path.iterdir())
    assert not {"\x1b", "\x9b"} & set(text)
    if format == "csv":
        assert not [it for it in "=+-@" if f",{it}" in text or f',"{it}' in text]


def test_a_workbook_is_ready_to_type_in(tmp_path):
    book = openpyxl.load_workbook(exported(lanista.load("radiant-tactics"), tmp_path, "xlsx"))
    engine = pack("radiant-tactics").engine
    shown = [sheet.title for sheet in book if sheet.sheet_state == "visible"]
    assert shown == [*engine["schema"]["cards"], "guide"]

    def drop_down(sheet, field):
        cell = next(it for it in book[sheet][1] if it.value == field).offset(500)
        (rule,) = (it for it in book[sheet].data_validations.dataValidation if cell in it)
        return rule.formula1

    assert book["unit"].freeze_panes == "B2"
    assert drop_down("unit", "class") == '"light,medium,heavy"'
    assert drop_down("spell", "tree").startswith("'tree'!$A$2")
    sheet, cells = drop_down("condition", "becomes").split("!")
    assert "mortal wound" in [cell.value for (cell,) in book[sheet][cells]]
    guide = {cell for row in book["guide"].values for cell in row}
    assert guide >= {it["pattern"] for it in engine["vocabulary"]}
    assert guide >= {it for kind in engine["schema"]["cards"].values() for it in kind["properties"]}


@pytest.mark.parametrize("format", [*FORMATS, "schema"])
def test_an_export_overwrites_only_when_asked(format, tmp_path):
    path = tmp_path / {"xlsx": "a.xlsx", "schema": "a.json"}.get(format, "a")
    *others, last = lanista.load("wizard-duel").export(path, format=format)
    for file in others:
        file.unlink()
    last.write_text("mine")
    with pytest.raises(lanista.LanistaError, match="--force"):
        lanista.load("wizard-duel").export(path, format=format)
    assert (last.read_text(), any(it.exists() for it in others)) == ("mine", False)
    lanista.load("wizard-duel").export(path, format=format, overwrite=True)
    assert last.read_bytes() != b"mine"


@pytest.mark.parametrize(
    ("name", "format"), [("a.csv", None), ("a.xlsx", "csv"), ("a", "xlsx"), ("a", "xls")]
)
def test_a_name_that_does_not_fit_the_format_is_refused(name, format, tmp_path):
    with pytest.raises(lanista.LanistaError, match="xlsx"):
        lanista.load("wizard-duel").export(tmp_path / name, format=format)
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("game", [*GAMES, "gauntlet"])
def test_the_json_schema_takes_the_export_and_refuses_a_slip(game, tmp_path):
    export = campaign.export if game == "gauntlet" else lanista.load(game).export
    *files, last = export(tmp_path)
    schema = json.loads(last.read_text())
    jsonschema.Draft202012Validator.check_schema(schema)
    validator = jsonschema.Draft202012Validator(schema)
    for file in files:
        validator.validate(tomllib.loads(file.read_text()))
    if game == "gauntlet":
        layers = [
            {"prices": {key: value}} for key, value in [("cure", 2), ("kure", 2), ("cure", 0)]
        ]
    else:
        kind, card, field, value = EDITS[game]
        layers = [{kind: {card: it}} for it in ({field: value}, {"hp": 1}, {field: [1]})]
        for setup in pack(game).setups.values():
            jsonschema.validate(setup.data, schema["$defs"]["setup"])
    assert [validator.is_valid(it) for it in layers] == [True, False, False]


@pytest.mark.skipif(not shutil.which("soffice"), reason="LibreOffice is not installed")
def test_a_workbook_that_libreoffice_has_saved_loads_the_same(tmp_path):
    changes = {f"{card}.name": it for card, it in zip(cards(), ATTACKS, strict=False)}
    games = {game: lanista.load(game) for game in GAMES}
    games["wizard-duel"] = lanista.load("wizard-duel", changes=changes)
    files = [game.export(tmp_path / f"{name}.xlsx")[0] for name, game in games.items()]
    files += campaign.export(tmp_path / "gauntlet.xlsx")
    edit(tmp_path / "wizard-duel.xlsx", "spell", "arcane-rocket", "range", "=2*3")
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    command = ["soffice", profile, "--headless", "--convert-to", "xlsx", "--outdir", "again"]
    subprocess.run([*command, *files], cwd=tmp_path, check=True, capture_output=True, timeout=300)
    for name, game in games.items():
        assert cards(name, content=tmp_path / f"again/{name}.xlsx", replace=True) == fields_of(game)
    campaign.export(tmp_path / "starter")
    for file in campaign.export(
        tmp_path / "own", content=tmp_path / "again/gauntlet.xlsx", replace=True
    ):
        assert file.read_text() == (tmp_path / "starter" / file.name).read_text()


@pytest.mark.parametrize("name", ["cards.xlsx", "saved-by-libreoffice.xlsx", "csv"])
def test_frozen_sheets_load(name):
    """Each has the whole of Forked Bolt with its effect cleared, and a new Discipline."""
    loaded = cards(content=TESTS / "frozen/sheets-v1" / name)
    assert (loaded["forked-bolt"]["effect"], loaded["forked-bolt"]["range"]) == (None, 5)
    assert loaded["ember"]["name"] == "=Ember"
    assert loaded["ember"]["abilities"] == ("flight", "on self is hit: damage attacker 1")
