"""Sheets as people really save them give the same cards as clean ones, or say why not."""

import csv
import datetime
import unicodedata

import openpyxl
import pytest
import xlsxwriter

import lanista
from content.support import as_csv, cards, faults, saved, workbook

HEADER = ["id", "name", "base", "mov", "atk", "def", "arm", "range", "tree", "vitality"]
HEADER += ["ludus", "type", "unique", "abilities"]
ABILITY = "on self wins an attack, pay 1 favor: self gets -1 def this turn"
ROWS = [
    ["rétiaire", "Rétiaire d\u2019or", 30, 5, 6, 2, 1, 1.5, "2 > 3", "12, favor 4"],
    ["old-bear", "Old Bear", 50, 4, 7, 1, 2, 2, "3 > push", 14],
]
ROWS[0] += ["legio-xiii", "gladiator", True, f"taunt\n{ABILITY}"]
ROWS[1] += ["", "titan-beast", False, ""]
TABLE = [HEADER, *ROWS]


def with_cell(field, value, row=0):
    rows = [list(it) for it in ROWS]
    rows[row][HEADER.index(field)] = value
    return [HEADER, *rows]


def own(path):
    loaded = cards("arena-rex", content=path)
    return [loaded[row[0]] for row in ROWS]


@pytest.fixture(scope="module")
def clean(tmp_path_factory):
    return own(saved(tmp_path_factory.mktemp("clean") / "model.csv", as_csv(TABLE)))


def test_the_clean_file_says_what_was_typed(clean):
    first, second = clean
    assert [first[it] for it in HEADER[1:-1]] == ROWS[0][1:-1]
    assert first["abilities"] == ("taunt", ABILITY)
    assert (second["ludus"], second["abilities"], second["vitality"]) == (None, (), 14)


MESSY = {
    "title-rows": [["My models"], ["Name:", "second try"], [], *TABLE],
    "empty-rows": [HEADER, [], ROWS[0], ["", " "], ROWS[1], [""] * 14],
    "empty-column": [["", *it] for it in TABLE],
    "header-again": [HEADER, ROWS[0], HEADER, ROWS[1]],
    "comment-row": [HEADER, ["# Beasts", "are below"], *ROWS],
    "notes-columns": [[*HEADER, "Designer comments", "# art"], *([*it, "x", 1] for it in ROWS)],
    "hash-in-notes": [
        ["Notes on it", *HEADER],
        ["#1 pick", *ROWS[0]],
        ["# cut", "x"],
        ["", *ROWS[1]],
    ],
    "spare-boxes": [*TABLE, [""] * 12 + [False]],
    "header-case": [[f" {it.upper()} " for it in HEADER], *ROWS],
    "column-order": [it[::-1] for it in TABLE],
    "id-spacing": with_cell("id", "Old  Bear", 1),
    "id-from-name": with_cell("id", "", 1),
    "id-decomposed": with_cell("id", unicodedata.normalize("NFD", "Rétiaire")),
    "reference": with_cell("ludus", "Legio XIII"),
    "choice": with_cell("type", "Titan_Beast", 1),
    "point-zero": with_cell("mov", "5.0"),
    "float": with_cell("mov", 5.0),
    "comma-zero": with_cell("vitality", "14,0", 1),
    "decimal-comma": with_cell("range", "1,5"),
    "wide-digits": with_cell("base", "\uff13\uff10"),
    "yes": with_cell("unique", "Yes"),
    "dash": with_cell("abilities", "\u2014", 1),
    "no-break-spaces": with_cell("name", "\u00a0Old\u00a0Bear\u200b", 1),
    "typeset": with_cell("abilities", f"\u201ctaunt\u201d\n{ABILITY.replace('-', chr(0x2212))}."),
    "wrapped": with_cell("abilities", "taunt\r\n" + ABILITY.replace(": ", ":\n")),
    "toml-list": with_cell("abilities", f'["taunt", \u201c{ABILITY}\u201d]'),
    "numbered": [
        [*HEADER[:-1], "Ability 1", "Ability 2"],
        [*ROWS[0][:-1], "taunt", ABILITY],
        [*ROWS[1], ""],
    ],
}


@pytest.mark.parametrize("way", MESSY)
def test_a_messy_table_reads_as_the_clean_one(way, clean, tmp_path):
    assert own(saved(tmp_path / "model.csv", as_csv(MESSY[way]))) == clean
    assert own(workbook(tmp_path / "a.xlsx", Models=MESSY[way], Ideas=[["Soon"]])) == clean


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("separator", ",;\t")
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
def test_any_encoding_separator_and_line_end(encoding, separator, end, clean, tmp_path):
    text = as_csv([["Models; a, b\tc"], *with_cell("range", "1,5")], delimiter=separator)
    assert own(saved(tmp_path / "model.csv", text.replace("\n", end), encoding)) == clean


@pytest.mark.parametrize("name", ["MODELS.CSV", "arena-rex - Models (2).tsv", "model.txt"])
def test_a_file_is_known_by_its_name(name, clean, tmp_path):
    assert own(saved(tmp_path / name, as_csv(TABLE, quoting=csv.QUOTE_ALL))) == clean


def test_typed_quotes_and_spaces(tmp_path):
    text = (
        'id , abilities\nhound , \u201con start phase, may: gain 1 favor\u201d\nspark, "flight" \n'
    )
    loaded = cards(content=saved(tmp_path / "minion.csv", text))
    assert loaded["hound"]["abilities"] == ("on start phase, may: gain 1 favor",)
    assert loaded["spark"]["abilities"] == ("flight",)


def test_defence_is_defense(tmp_path):
    wizard = saved(tmp_path / "a.csv", "Name,Defense\nStorm,9")
    assert cards(content=wizard)["storm"]["defence"] == 9
    gladiator = saved(tmp_path / "b.csv", "Name,Defence\nPit Rat,9")
    assert cards("ophidian", content=gladiator)["pit-rat"]["defense"] == 9


@pytest.mark.parametrize(("name", "kind"), [("cards.csv", ""), ("spells.csv", "Minion")])
def test_a_sheet_may_mix_kinds(name, kind, tmp_path):
    text = f"id,kind,range,damage,health\nhurl,,2,3,\nhound,{kind},1,2,9\nzap,Spell,3,1,"
    game = lanista.load("wizard-duel", content=saved(tmp_path / name, text))
    found = [
        (game.cards[it].kind, game.cards[it].fields["range"]) for it in ("hurl", "hound", "zap")
    ]
    assert found == [("spell", 2), ("minion", 1), ("spell", 3)]


def test_a_cell_merged_down_holds_for_each_row(tmp_path):
    book = openpyxl.load_workbook(workbook(tmp_path / "a.xlsx", model=TABLE))
    book["model"].merge_cells("K2:K3")
    book.save(tmp_path / "a.xlsx")
    assert [it["ludus"] for it in own(tmp_path / "a.xlsx")] == ["legio-xiii"] * 2


def with_formulas(path, *cells):
    """XlsxWriter saves the value that it is given with a formula, and else 0."""
    with xlsxwriter.Workbook(path) as book:
        sheet = book.add_worksheet("spell")
        sheet.write_row(0, 0, ["id", "range", "damage"])
        sheet.write(1, 0, "hurl")
        for column, (formula, value) in enumerate(cells, 1):
            sheet.write_formula(1, column, formula, None, value)
    return path


def test_a_formula_gives_its_saved_value(tmp_path):
    path = with_formulas(tmp_path / "a.xlsx", ("=0.3/0.1", 0.3 / 0.1), ('="d3+"&2', "d3+2"))
    assert [cards(content=path)["hurl"][it] for it in ("range", "damage")] == [3, "d3+2"]


def test_a_formula_that_was_never_calculated_is_refused(tmp_path):
    for path in (
        with_formulas(tmp_path / "zero.xlsx", ("=1+2", 0), ("=2", 2)),
        workbook(tmp_path / "none.xlsx", spell=[["id", "range"], ["hurl", "=1+2"]]),
        saved(tmp_path / "spell.csv", "id,range\nhurl,=1+2"),
    ):
        (fault,) = faults(content=path)
        assert (fault.row, fault.column) == (2, "B")
        assert "the formula =1+2 was never calculated" in fault.message


@pytest.mark.parametrize(
    ("rows", "row", "column", "said"),
    [
        (with_cell("vitality", datetime.datetime(2026, 1, 2)), 2, "J", "date or time 2026-01-02."),
        (with_cell("mov", "02-Jan"), 2, "D", "format the cell as text"),
        (with_cell("mov", "1/2/2026"), 2, "D", "format the cell as text"),
        (with_cell("mov", "1,000"), 2, "D", "could be 1 or 1000"),
        (with_cell("mov", 2.5), 2, "D", "expected a whole number"),
        (with_cell("mov", 2**32 + 5), 2, "D", "not `4294967301`"),
        (with_cell("mov", "3\u00b2"), 2, "D", "expected a whole number"),
        (with_cell("mov", ""), 2, "D", "`mov` is missing"),
        (with_cell("range", "NaN"), 2, "H", 'expected a number, not "NaN"'),
        (with_cell("name", "#REF!"), 2, "B", "the spreadsheet's error #REF!"),
        (with_cell("unique", "maybe"), 2, "M", "expected true or false"),
        (with_cell("type", "beest"), 2, "L", "did you mean `beast`?"),
        (with_cell("ludus", "legio-xii"), 2, "K", "did you mean `legio-xiii`?"),
        ([*TABLE, ["Old Bear", *ROWS[1][1:]]], 4, "A", "row 3 has it too"),
        ([*TABLE, ["", "", "mm", "inches"]], 4, "A", "no id or name"),
        ([["id", "mov"], ["centurian", 3]], 2, "A", "did you mean `centurion`?"),
        ([[it.replace("vitality", "Vitalty") for it in HEADER], *ROWS], 1, "J", "`vitality`?"),
        ([[it.replace("range", "Range (cm)") for it in HEADER], *ROWS], 1, "H", "`range`?"),
        ([[*HEADER, "MOV"], *([*it, 1] for it in ROWS)], 1, "O", "a second column for `mov`"),
        ([["name", "mov"], ["hyena", 6], [], *TABLE], 1, None, "and so is row 4"),
        ([[*HEADER[:-1], "Ability description"], *ROWS], 1, "N", "did you mean `abilities`?"),
        (ROWS, None, None, "there is no header"),
    ],
    ids=lambda it: it if isinstance(it, str) else "",
)
def test_what_is_ambiguous_is_refused_at_its_cell(rows, row, column, said, tmp_path):
    for path in (
        saved(tmp_path / "model.csv", as_csv(rows)),
        workbook(tmp_path / "a.xlsx", model=rows),
    ):
        (fault,) = faults("arena-rex", content=path)
        assert (fault.file, fault.row, fault.column) == (str(path), row, column)
        assert fault.sheet == ("model" if path.suffix == ".xlsx" else None)
        assert said in fault.message


@pytest.mark.parametrize(
    ("name", "text", "said"),
    [
        (
            "spell.csv",
            "id,range,Hit Points\nhurl,2,3",
            "column C: a spell has no field `Hit Points`",
        ),
        ("spell.csv", "id,range,rnge\nhurl,2,3", "though it looks like `range`"),
        ("spell.csv", "id,range,\nhurl,2,3", "column C: this column has no heading"),
        ("spell.csv", "id,range,damage\nhurl,2,", "row 2, column C: .* keeps the card's value"),
        ("spell.csv", "id,range,damage\nhurl,2,2\nTotal,2,2", "row 3: .* a row of sums"),
        ("spell.csv", "id,range\nward,1,\nhurl,2", "row 2: this row has 3 values"),
        ("spell.csv", "name,range\nHurl+,2", "`Hurl\\+` changes `hurl`"),
        ("new.csv", "id,columns,rows,range\nmoon,8,8,\nhurl,,,2", "each new card is a.* arena"),
    ],
)
def test_what_is_left_out_or_guessed_is_told(name, text, said, tmp_path):
    with pytest.warns(lanista.ContentWarning, match=said) as told:
        game = lanista.load("wizard-duel", content=saved(tmp_path / name, text))
    assert [it.filename for it in told] == [__file__]
    assert (game.cards["hurl"].fields["range"], "total" in game.cards) == (2, False)
    assert game.cards["hurl"].fields["damage"] is not None


def test_a_sheet_that_names_no_kind_is_told_of(tmp_path):
    rows = [["id", "range"], ["hurl", 2]]
    with pytest.warns(lanista.ContentWarning, match="sheet Old: this sheet is left out"):
        lanista.load("wizard-duel", content=workbook(tmp_path / "a.xlsx", spell=rows, Old=rows))
    with pytest.warns(lanista.ContentWarning, match="sheet Pets: this sheet is left out"):
        lanista.load(
            "wizard-duel",
            content=workbook(tmp_path / "a.xlsx", spell=rows, Pets=[["Nmae", "Move"], ["a", 1]]),
        )
    assert cards(content=workbook(tmp_path / "b.xlsx", spell=rows, **{"# spell": rows}))
    (fault,) = faults(content=workbook(tmp_path / "c.xlsx", spell=rows, Minoins=rows))
    assert "did you mean `minion`?" in fault.message


@pytest.mark.parametrize(
    ("name", "data", "said"),
    [
        ("spell.csv", b"id,effect\nhurl,pay 1 favor, once per turn: x", "goes in double quotes"),
        ("spell.csv", b'id,notes\nhurl,"open\nward,fine', "row 2: a value that opens with a"),
        ("spell.csv", b"id,damage\nhurl,4-6", "would be a subtraction"),
        ("spell.csv", b"\n", "this file is empty"),
        ("spell.csv", bytes(range(256)), "save it as UTF-8"),
        ("cards.csv", b"id,move\nzap,3", "name the file for the kind of its cards"),
        ("cards.xlsx", b"id,range\nhurl,3", "cannot be read as a workbook"),
        ("cards.ods", b"PK", "save it as .xlsx or .csv"),
    ],
)
def test_a_file_that_cannot_be_read_says_why(name, data, said, tmp_path):
    (tmp_path / name).write_bytes(data)
    assert said in str(faults(content=tmp_path / name)[0])


def test_every_cut_of_a_workbook_is_refused(tmp_path):
    whole = workbook(tmp_path / "a.xlsx", model=TABLE).read_bytes()
    for size in range(1, len(whole), 97):
        (tmp_path / "a.xlsx").write_bytes(whole[:size])
        assert "workbook" in faults("arena-rex", content=tmp_path / "a.xlsx")[0].message


def test_a_folder_is_read_without_its_lock_files(clean, tmp_path):
    workbook(tmp_path / "a.xlsx", model=TABLE)
    for name in ("~$a.xlsx", "._a.xlsx", "README.txt"):
        saved(tmp_path / name, "junk")
    assert own(tmp_path) == clean
