"""Past a limit, content is refused by name. `docs/limits.md` states each."""

import zipfile

import pytest

import lanista
from content.support import as_csv, cards, faults, saved, workbook
from support import GAMES

MANY = {
    "arena-rex": "centurion",
    "ophidian": "parry",
    "radiant-tactics": "sniper",
    "wild-assent": "horned-golem",
    "wizard-duel": "hurl",
}


@pytest.mark.parametrize(
    ("name", "text", "said"),
    [
        ("spell.csv", lambda: "x" * (16 * 2**20 + 1), "at most 16 MiB"),
        (
            "spell.csv",
            lambda: "id\n" + "hurl\n" * 20_000,
            "row 20001: a file may have at most 20,000",
        ),
        ("spell.csv", lambda: "id" + "," * 256 + "x", "at most 256 columns"),
        ("spell.csv", lambda: "id,notes\nhurl," + "x" * 32_768, "at most 32,767 characters"),
        ("spell.csv", lambda: "id,notes\nhurl," + "x" * 200_000, "at most 32,767 characters"),
        ("spell.csv", lambda: "id,effect\nhurl," + "heal self 1;" * 90, "at most 1000 bytes"),
        (
            "spell.csv",
            lambda: f"id,effect\nhurl,{'(' * 13}heal self 1{')' * 13}",
            "at most 12 deep",
        ),
        ("arena.csv", lambda: "id,terrain\nquarry," + "[" * 9000, "not a place on a board"),
        ("a.toml", lambda: f"spell.hurl.notes = '{'x' * 32_768}'", "at most 32,767 characters"),
        ("a.toml", lambda: "a." * 500_000 + "a = 1", "at most 24 deep"),
        ("a.toml", lambda: f"spell.hurl.range = 0x{'f' * 5000}", "from 0 to 30"),
        ("a.toml", lambda: f"spell.hurl.range = {'9' * 5000}", "not valid TOML"),
        ("a.toml", lambda: f"spell.hurl.damage = {2**32 + 1}", "at most 99"),
        ("a.toml", lambda: "".join(f"[spell.s{it}]\n" for it in range(20_000)), "20,000 cards"),
    ],
    ids=lambda it: it if isinstance(it, str) else "",
)
def test_past_a_limit(name, text, said, tmp_path):
    assert said in "\n".join(map(str, faults(content=saved(tmp_path / name, text()))))


def rewritten(path, change):
    with zipfile.ZipFile(path) as book:
        parts = {name: book.read(name) for name in book.namelist()}
    parts["xl/worksheets/sheet1.xml"] = change(parts["xl/worksheets/sheet1.xml"])
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as book:
        for name, data in parts.items():
            book.writestr(name, data)
    return path


LAUGHS = b'<!DOCTYPE a [<!ENTITY e0 "ha">%b]>' % b"".join(
    b'<!ENTITY e%d "%b">' % (it + 1, b"&e%d;" % it * 10) for it in range(10)
)


@pytest.mark.parametrize(
    ("change", "said"),
    [
        (lambda xml: xml + b" " * 64 * 2**20, "unpack to at most 64 MiB"),
        (lambda xml: xml.replace(b'<row r="2"', b'<row r="999999999999"'), "ends at row 1,048,576"),
        (lambda xml: LAUGHS + xml.replace(b"<v>2</v>", b"<v>&e10;</v>"), "cannot be read"),
    ],
)
def test_a_workbook_that_is_built_to_be_large(change, said, tmp_path):
    path = workbook(tmp_path / "a.xlsx", spell=[["id", "range"], ["hurl", 2]])
    assert said in faults(content=rewritten(path, change))[0].message


def test_a_sheet_that_misstates_its_size_is_read_whole(tmp_path):
    path = workbook(tmp_path / "a.xlsx", spell=[["id", "range"], ["hurl", 2]])
    rewritten(path, lambda xml: xml.replace(b'ref="A1:B2"', b'ref="A1"'))
    assert cards(content=path)["hurl"]["range"] == 2


def test_a_deck_list_has_a_limit(tmp_path):
    (fault,) = faults("ophidian", content=saved(tmp_path / "a.txt", "Parry\n" * 1001))
    assert "at most 1000 lines" in fault.message


@pytest.mark.parametrize("game", GAMES)
def test_a_large_pool_leaves_a_match_as_it_was(game, tmp_path):
    starter = lanista.load(game)
    card = starter.cards[MANY[game]]
    fields = {
        key: "\n".join(map(str, it)) if isinstance(it, tuple) else it
        for key, it in card.fields.items()
    }
    rows = [["id", *fields], *([f"zz-{number}", *fields.values()] for number in range(3000))]
    large = lanista.load(game, content=saved(tmp_path / f"{card.kind}.csv", as_csv(rows)))
    assert len(large.cards) == len(starter.cards) + 3000
    assert lanista.simulate(large, matches=4).digest == lanista.simulate(starter, matches=4).digest
