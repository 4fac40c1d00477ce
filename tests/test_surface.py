"""What programs and stored files rely on, and who may import what."""

import ast
import importlib
import re
import tomllib

import lanista
from support import GAMES, ROOT
from surface import facts, promised


def test_nothing_public_goes_away_or_arrives_unnoticed():
    now = facts()
    assert sorted(promised() - now) == [], "a release promised these"
    assert sorted(now - promised()) == [], "make these private, or promise them: `make surface`"


def test_the_commands_use_only_the_public_library():
    used = set()
    for file in (ROOT / "cli").rglob("*.py"):
        for node in ast.walk(ast.parse(file.read_text())):
            if isinstance(node, ast.ImportFrom) and node.module.split(".")[0] == "lanista":
                used |= {(node.module, it.name) for it in node.names}
            elif isinstance(node, ast.Attribute):
                owner = ast.unparse(node.value)
                if owner == "lanista":
                    used.add((owner, node.attr))
                elif owner not in ("self", "super()", "os"):
                    assert not re.match("_[a-z]", node.attr), f"{file.name}:{node.lineno}"
    public = {("lanista", "campaign"), ("lanista", "__version__")}
    for module in (lanista, importlib.import_module("lanista.campaign")):
        public |= {(module.__name__, name) for name in module.__all__}
    assert len(used) > 20
    assert used - public == set()


def test_crates_depend_one_way_and_no_game_on_another():
    games = {f"lanista-{game}" for game in GAMES}
    allowed = dict.fromkeys([*games, "lanista-agents"], frozenset({"lanista-core"})) | {
        "lanista-core": set(),
        "lanista-games": {"lanista-core", *games},
        "lanista-bindings": {"lanista-core", "lanista-agents", "lanista-games"},
    }
    manifests = [tomllib.loads(it.read_text()) for it in ROOT.glob("rust/**/Cargo.toml")]
    assert allowed == {
        it["package"]["name"]: {name for name in it["dependencies"] if name.startswith("lanista")}
        for it in manifests
    }


def test_shared_code_names_no_game():
    names = re.compile("|".join(game.replace("-", ".?") for game in GAMES), re.IGNORECASE)
    files = [
        *(it for it in ROOT.glob("rust/*/src/**/*.rs") if "games" not in it.parts),
        *(it for it in ROOT.glob("python/**/*.py") if "campaign" not in it.parts),
    ]
    lines = (line for file in files for line in file.read_text().splitlines())
    assert [line for line in lines if names.search(line) and not line.startswith(">>>")] == []
