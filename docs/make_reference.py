"""Writes each game's reference and its RL layout from the engine's own tables: `make docs`."""

from itertools import groupby, product
from pathlib import Path
from typing import Any

import lanista
from lanista.content.columns import ABOUT
from lanista.content.guide import values_of
from lanista.content.pack import pack

FOLDER = Path(__file__).parent / "games"


def _table(header: list[str], rows: list[list[str]]) -> str:
    lines = [header, ["---"] * len(header), *rows]
    cells = ([" ".join(cell.split()).replace("|", r"\|") for cell in line] for line in lines)
    return "\n".join(f"| {' | '.join(line)} |" for line in cells)


def _fields(schema: dict[str, Any]) -> str:
    rows = [
        [
            f"`{name}`",
            values_of(field) + (", needed" if name in schema.get("required", []) else ""),
            field.get("description", ""),
        ]
        for name, field in schema["properties"].items()
        if name not in ABOUT
    ]
    return _table(["Key", "Value", "Meaning"], rows)


def page(game: str) -> str:
    schema, vocabulary = pack(game).engine["schema"], pack(game).engine["vocabulary"]
    parts = [
        f"# {pack(game).about['title']}: cards and vocabulary",
        "`make docs` writes this page. See [content](../content.md) for the files and "
        "[abilities](../abilities.md) for the grammar.",
        "## Cards",
    ]
    for kind, card in schema["cards"].items():
        parts += [f"### `[{kind}.ID]`", card["description"], _fields(card)]
    parts += ["## Setup", _fields(schema["setup"]), "## Options", _fields(schema["options"])]
    parts.append("## Vocabulary")
    for kind, entries in groupby(vocabulary, lambda entry: str(entry["kind"])):
        rows = [[f"`{entry['pattern']}`", entry["help"]] for entry in entries]
        parts += [f"### {kind.title()}s", _table(["Phrase", "Meaning"], rows)]
    return "\n\n".join(parts) + "\n"


def layout_page(game: str) -> str:
    layout = lanista.rl.layout(lanista.load(game))
    actions = [
        [f"`{block['name']}`", str(block["start"]), str(block["size"]), block["about"]]
        for block in layout["actions"]
    ]
    parts = [
        f"# {pack(game).about['title']}: observation and action layout",
        "`make docs` writes this page. See [reinforcement learning](../rl.md#layouts) for how to "
        "read it.",
        f"Version {layout['version']}: {layout['size']:,} values and "
        f"{layout['action_count']:,} action ids.",
        "## Actions",
        _table(["Block", "First id", "Ids", "Meaning"], actions),
        "## Observation",
    ]
    for block in layout["observation"]:
        parts += [
            f"### `{block['name']}`",
            f"From {block['start']}, with the shape `{block['shape']}`. {block['about']}",
            ", ".join(f"`{feature}`" for feature in block["features"]),
        ]
    return "\n\n".join(parts) + "\n"


PAGES = {"reference": page, "layout": layout_page}

if __name__ == "__main__":
    for game, (kind, write) in product(lanista.games(), PAGES.items()):
        (FOLDER / f"{game}-{kind}.md").write_text(write(game), encoding="utf-8")
