"""Files as people save them, and what comes of loading them."""

import csv
import io
import warnings

import openpyxl
import pytest

import lanista


def cards(game="wizard-duel", **layers):
    """Every card's fields. A warning fails the test, unless it is expected."""
    with warnings.catch_warnings(action="error"):
        return fields_of(lanista.load(game, **layers))


def fields_of(game):
    return {
        card.id: {key: it.strip() if isinstance(it, str) else it for key, it in card.fields.items()}
        for card in game.cards.values()
    }


def faults(game="wizard-duel", **layers):
    with pytest.raises(lanista.ContentError) as error:
        lanista.load(game, **layers)
    return error.value.faults


def saved(path, text, encoding="utf-8"):
    path.write_bytes(text.encode(encoding))
    return path


def as_csv(rows, **dialect):
    file = io.StringIO()
    csv.writer(file, **{"lineterminator": "\n"} | dialect).writerows(rows)
    return file.getvalue()


def workbook(path, **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(path)
    return path


def edit(path, sheet, card, field, value):
    """Changes one cell of an export, in whichever format, as its own library would."""
    if path.suffix == ".xlsx":
        book = openpyxl.load_workbook(path)
        header, *rows = book[sheet].iter_rows()
        row = next(it for it in rows if it[0].value == card)
        row[[it.value for it in header].index(field)].value = value
        book.save(path)
    elif (file := path / f"{sheet}.csv").exists():
        header, *rows = csv.reader(io.StringIO(file.read_bytes().decode("utf-8-sig")))
        next(it for it in rows if it[0] == card)[header.index(field)] = value
        saved(file, as_csv([header, *rows]))
    else:
        before, after = (file := path / f"{sheet}.toml").read_text().split(f"[{sheet}.{card}]\n")
        start = f"\n{after}".index(f"\n{field} = ")
        line = f"{field} = {'' if value is None else value!r}"
        file.write_text(
            f"{before}[{sheet}.{card}]\n{after[:start]}{line}{after[after.index(chr(10), start) :]}"
        )
