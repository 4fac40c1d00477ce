"""Whatever is in a cell or a key, loading succeeds or gives a `ContentError` with its place."""

import csv
import io
import random
import re

import pytest

import lanista
from content.support import as_csv, saved
from lanista import campaign
from support import GAMES

JUNK = [
    *("", "-", "0", "-1", "300", "65539", "1e99", "2,5", "nan", "x", "TRUE", "=A1", "#REF!", "1-2"),
    *("[", "[]", "[[]]", "[1, 'a', {}]", "{", "{}", "{ a = [1] }", "'", '""', "\0", "é\n;\n|", "."),
    *(
        "(",
        "self",
        "on",
        "id",
        "kind",
        "again",
        "x2 (M)",
        "a.b.c",
        "cups.lyre.teams",
        "²",
        "1 to 0",
    ),
]
pytestmark = pytest.mark.filterwarnings("ignore::lanista.ContentWarning")


def loads(game, path):
    try:
        if game == "gauntlet":
            return campaign.new(content=path)
        return lanista.load(game, content=path)
    except lanista.ContentError as error:
        assert error.faults, error  # noqa: PT017
        return None


@pytest.mark.parametrize("format", ["csv", "toml"])
@pytest.mark.parametrize("game", [*GAMES, "gauntlet"])
def test_junk_in_an_export(game, format, tmp_path):
    export = campaign.export if game == "gauntlet" else lanista.load(game).export
    files = [it for it in export(tmp_path / "all", format=format) if it.suffix != ".json"]
    rng, refused = random.Random(1), 0
    for _ in range(20):
        file = rng.choice(files)
        text = file.read_bytes().decode("utf-8-sig")
        if format == "csv":
            rows = list(csv.reader(io.StringIO(text)))
            for row in rng.choices(rows, k=2):
                row[rng.randrange(len(row))] = rng.choice(JUNK)
            text = as_csv(rows)
        else:
            start, end = rng.choice(list(re.finditer(r"(?m)(?<== )[^\[\n]+$|^[\w-]+", text))).span()
            junk = rng.choice(JUNK)
            text = text[:start] + rng.choice([junk, f"'{junk}'"]) + text[end:]
        refused += loads(game, saved(tmp_path / file.name, text)) is None
    assert refused
