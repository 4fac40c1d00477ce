"""The public surface, a fact a line. `make surface` adds new ones to those that are promised."""

import dataclasses
import inspect
import json
import re
import tempfile
from contextlib import chdir
from pathlib import Path

import typer.main
from typer.testing import CliRunner

import lanista
import lanista.campaign
import lanista.rl
from lanista.content.pack import pack
from lanista_cli import app
from support import GAMES, TESTS, decisions

PROMISED = TESTS / "frozen/surface.txt"
_MADE_BY_USERS = {"VectorEnv"}
"""Every other class is made by a function, and its constructor is private."""
_JSON = [
    "games",
    "rules wizard-duel",
    "simulate wizard-duel -n 2",
    "tournament wizard-duel --agents random,greedy -n 2",
    "balance wizard-duel -n 400 --set storm.health=60 --check-with greedy --check-matches 4",
    "compare wizard-duel --set hound.health=5 -n 20",
    "sweep wizard-duel hound.health=3..4 -n 20",
    "tune wizard-duel hound.health=3..4 -n 20 --trials 2",
    "odds wild-assent horned-golem phoenix",
    "content check wizard-duel faulty.toml",
    f"campaign show {TESTS}/frozen/campaign-v1/save-downtime.json",
    f"campaign show {TESTS}/frozen/campaign-v1/save-milestone.json",
    "campaign simulate -n 1 --jobs 1 --option campaign.bounded=3",
]
_KEYED_BY_DATA = {"classes", "cups", "endings", "party", "schools", "setups", "species", "stacks"}


def _call(name, function):
    yield name
    for at, it in enumerate(inspect.signature(function).parameters.values()):
        default = "" if it.default is it.empty else f"={it.default!r}"
        place = "keyword" if it.kind is it.KEYWORD_ONLY else at
        if it.name != "self":
            yield f"{name}({place}: {it.name}{default})"


def _class(name, kind):
    yield from _call(name, kind) if kind.__name__ in _MADE_BY_USERS else [name]
    own = [it for it in kind.__mro__ if it.__module__.startswith("lanista")]
    if issubclass(kind, BaseException):
        yield from (f"{name} is a {it.__name__}" for it in kind.__mro__[1:-2])
    members = {key for it in own for key in (*vars(it), *inspect.get_annotations(it))}
    for it in own:
        if inspect.isfunction(vars(it).get("__init__")) and not dataclasses.is_dataclass(it):
            members |= set(re.findall(r"self\.(\w+)", inspect.getsource(it.__init__)))
    for key in (it for it in members if not it.startswith("_")):
        member = getattr(kind, key, None)
        is_method = inspect.isfunction(member)
        yield from _call(f"{name}.{key}", member) if is_method else [f"{name}.{key}"]


def _library():
    for module in (lanista, lanista.campaign, lanista.rl):
        for key in module.__all__:
            name, value = f"{module.__name__}.{key}", getattr(module, key)
            if inspect.isclass(value):
                yield from _class(name, value)
            else:
                yield from _call(name, value) if inspect.isfunction(value) else [name]


def _commands(name, command):
    yield name
    arguments = [it for it in command.params if it.param_type_name == "argument"]
    yield from (f"{name} takes argument {at}" for at in range(1, len(arguments) + 1))
    for option in (it for it in command.params if it not in arguments):
        default = f" (default {option.default})" if option.default else ""
        yield from (f"{name} {flag}{default}" for flag in option.opts)
    yield from (f"{name} needs {it.name}" for it in command.params if it.required)
    for key, inner in getattr(command, "commands", {}).items():
        yield from _commands(f"{name} {key}", inner)


def _keys(name, value, is_data=False):
    if isinstance(value, list):
        for item in value:
            yield from _keys(f"{name}[]", item)
    elif isinstance(value, dict):
        for key, inner in value.items():
            yield (path := f"{name}.{'*' if is_data else key}")
            yield from _keys(path, inner, key in _KEYED_BY_DATA)


def _printed():
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        Path("faulty.toml").write_text("spell.hurl.range = 'far'")
        for line in _JSON:
            done = CliRunner().invoke(app, [*line.split(), "--json"], catch_exceptions=False)
            name = " ".join(line.split()[: 1 + line.startswith(("content", "campaign"))])
            yield from _keys(f"lanista {name} --json: ", json.loads(done.stdout))


def _fields(name, schema):
    for key, inner in schema.get("properties", {}).items():
        yield f"{name}.{key}"
        yield from (f"{name}.{key} = {it}" for it in inner.get("enum", ()))
        yield from _fields(f"{name}.{key}", inner)
    yield from (f"{name} needs {key}" for key in schema.get("required", ()))


def _game(game):
    """What users' content, positions and agents may name."""
    engine, loaded = pack(game).engine, lanista.load(game)
    for kind, schema in engine["schema"]["cards"].items():
        yield from _fields(f"{game}: {kind}", schema)
    for part in ("setup", "options"):
        yield from _fields(f"{game}: {part}", engine["schema"][part])
    yield from (f"{game}: {it['kind']} `{it['pattern']}`" for it in engine["vocabulary"])
    yield from (f"{game}: --setup {it}" for it in loaded.setups)
    yield from (f"{game}: card {it}" for it in loaded.cards)
    match = loaded.new_match(1)
    next(decisions(match))
    yield from (f"{game}: position.{key}" for key in match.view(0).to_dict())
    yield from _keys("scene", match.view(0).scene())


def facts():
    found = {*_library(), *_commands("lanista", typer.main.get_command(app)), *_printed()}
    found |= {fact for game in GAMES for fact in _game(game)}
    books = [*GAMES, "gauntlet"]
    return found | {f"{book}: rule {it.id}" for book in books for it in lanista.rules(book)}


def promised():
    return set(PROMISED.read_text(encoding="utf-8").splitlines())


if __name__ == "__main__":
    PROMISED.write_text("".join(f"{it}\n" for it in sorted(promised() | facts())), "utf-8")
