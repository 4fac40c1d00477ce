"""The campaign's tables in workbooks and CSV."""

import datetime

import pytest

import lanista
from content.support import saved, workbook
from gauntlet.support import Table
from lanista import campaign
from lanista.campaign import content
from support import TESTS

HEADER = ["Table", "Key", "Value"]


def tables(path=(), replace=False):
    return content.read(path, {}, replace).tables


@pytest.mark.parametrize("format", ["xlsx", "csv", "toml"])
def test_an_export_gives_the_same_tables(format, tmp_path):
    path = tmp_path / ("tables.xlsx" if format == "xlsx" else "tables")
    campaign.export(path, format=format)
    for replace in (False, True):
        assert tables(path, replace).model_dump_json() == tables().model_dump_json()


def test_an_edited_row_changes_the_campaign(tmp_path):
    campaign.export(tmp_path, format="csv")
    text = (tmp_path / "foes.csv").read_text("utf-8-sig")
    saved(tmp_path / "foes.csv", text.replace("1 to 2,human", "1 to 2,saur"))
    table = Table(content=tmp_path).start(dice=[1, 1, 2, 1, 1])
    assert [it["card"] for it in table.setup["blue"]] == ["saur-hard-luck"] * 2


def test_messy_rows_beside_cards(tmp_path):
    rows = [
        ["House rules"],
        [*HEADER, "# Why"],
        ["Prices", "Reroll Units", "2.0", "too cheap"],
        [None, "CURE", 3],
        ["Foes.Weapon", "1 \u2013 10", "Martial Arts"],
        ["campaign", "Starting Weapons", "Axe; Long Spear"],
        ["species", "Sea Elf", "Sea Elf"],
        ["tiers.2", "armor", "-"],
    ]
    elf = {"name": "Sea Elf", "class": "light", "limits": "5, 12, 18"}
    elf |= dict.fromkeys(["move", "focus", "toughness", "dodge", "will"], 5)
    path = workbook(tmp_path / "a.xlsx", rules=rows, units=[[*elf], [*elf.values()]], ideas=[["x"]])
    own = tables(path)
    assert (own.prices.reroll_units, own.prices.cure, own.tiers[2].armor) == (2, 3, 0)
    assert (own.foes.weapon, own.starting_weapons) == (("martial-arts",) * 10, ["axe", "longspear"])
    assert own.species["sea-elf"] == "sea-elf"
    campaign.new(tmp_path / "save.json", content=path).close()
    campaign.export(tmp_path / "again", content=path, format="csv")
    assert "foes.weapon,1 to 10,martial-arts" in (tmp_path / "again/foes.csv").read_text()
    path.unlink()
    assert campaign.look(tmp_path / "save.json")._play.tables == own


def test_in_place_of_the_starter_tables_a_die_can_shrink_and_a_save_keeps_that(tmp_path):
    campaign.export(tmp_path / "own", format="csv")
    file = tmp_path / "own/foes.csv"
    saved(file, file.read_text("utf-8-sig").replace("foes.species,10,gobold\n", ""))
    assert len(tables(tmp_path / "own").foes.species) == 10
    campaign.new(tmp_path / "save.json", content=tmp_path / "own", replace=True).close()
    assert len(campaign.look(tmp_path / "save.json")._play.tables.foes.species) == 9
    file.unlink()
    with pytest.raises(lanista.ContentError, match="foes: this is missing"):
        tables(tmp_path / "own", replace=True)


@pytest.mark.parametrize(
    ("rows", "found"),
    [
        (
            [
                ["prices", "cure", 0],
                ["prices", "kure", 1],
                ["prices", "cure", 2],
                ["prices", "leech", None],
                ["foes.role", datetime.date(2026, 1, 2), "sniper"],
                ["foes.weapon", "1 to 3", "axe"],
                ["foes.weapon", 3, "mace"],
                ["cups.lyre.teams.9", "name", "Second"],
            ],
            {
                2: "from 1 to 99",
                3: "`cure`?",
                4: "row 2 has it",
                5: "no value",
                6: "date",
                8: "overlap",
                9: "numbered from 1",
            },
        ),
        (
            [["foes.weapon", 3, "mace"], ["foes.weapon", 4, "ax"], ["foes.role", 5, "snipr"]],
            {3: "did you mean `axe`?", 4: "did you mean `sniper`?"},
        ),
    ],
)
def test_every_fault_is_given_with_its_row(rows, found, tmp_path):
    with pytest.raises(lanista.ContentError) as error:
        campaign.new(content=workbook(tmp_path / "a.xlsx", own=[HEADER, *rows]))
    assert {(it.sheet, it.row) for it in error.value.faults} == {("own", row) for row in found}
    for row, said in found.items():
        assert any(said in it.message for it in error.value.faults if it.row == row)


def test_frozen_sheets_load():
    own = tables(TESTS / "frozen/sheets-v1/tables.csv")
    assert (own.prices.cure, own.foes.species[:3], own.mastery_cap) == (
        2,
        ("saur", "saur", "necrotic"),
        3,
    )
    assert own.cups["lyre"].teams[0].units == [{"card": "gobold", "count": 2}]


def test_a_team_is_changed_or_taken_away_by_its_number(tmp_path):
    rows = [HEADER, ["cups.lyre.teams.2", "name", "Second"], ["cups.lyre.teams", 3, "-"]]
    own, starter = (
        it.cups["lyre"].teams for it in (tables(workbook(tmp_path / "a.xlsx", a=rows)), tables())
    )
    assert own == [starter[0], starter[1].model_copy(update={"name": "Second"}), starter[3]]


def test_a_row_under_a_comment_is_in_that_table(tmp_path):
    text = "table,key,value\ntiers.2,size,4\n#tiers.1,size,3\n,armor,9\ntiers.05,attack,X3 m"
    tiers = tables(saved(tmp_path / "a.csv", text)).tiers
    assert (tiers[1].armor, tiers[2].armor, tiers[5].attack, tiers[5].armor) == (9, 5, "x3 M", 12)


@pytest.mark.parametrize(
    ("row", "said"),
    [
        ("sidequests.mini-dungon,map,arena", "did you mean `mini-dungeon`"),
        ("foes.species,2,-", "takes nothing away"),
        ("prices,leech,2,3", "column D: this column is left out"),
        ("prices,cure,3", r"b\.csv, row 2.* replaces the value in .*a\.csv"),
    ],
)
def test_a_likely_slip_is_told(row, said, tmp_path):
    saved(tmp_path / "a.csv", "table,key,value\nprices,cure,2")
    saved(tmp_path / "b.csv", f"table,key,value,new value\n{row}")
    with pytest.warns(lanista.ContentWarning, match=said):
        tables(tmp_path)


def test_a_bad_number_does_not_hide_a_bad_name(tmp_path):
    with pytest.raises(lanista.ContentError) as error:
        tables(saved(tmp_path / "a.csv", "table,key,value\nprices,cure,0\nfoes.weapon,3,dager"))
    assert [it.row for it in error.value.faults] == [2, 3]
