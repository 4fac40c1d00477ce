"""Runs the examples in the README and the docs, a page at a time, in an empty folder."""

import re
import runpy
import shlex
import subprocess
import sys

import pytest

import lanista
from lanista.content.pack import pack
from support import GAMES, ROOT, run

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]
BLOCK = re.compile(r"^```(\w+)(.*?)\n(.*?)^```", re.DOTALL | re.MULTILINE)


def name_of(page):
    return str(page.relative_to(ROOT))


@pytest.mark.parametrize("page", [it for it in PAGES if "```" in it.read_text()], ids=name_of)
def test_the_examples_run(page, tmp_path):
    script = ""
    for language, note, text in BLOCK.findall(page.read_text()):
        if title := re.search(r'title="(.*)"', note):
            (tmp_path / title[1]).write_text(text)
        elif language == "python":
            script += text
        elif language == "sh":
            for line in re.findall(r"^lanista (.*)", text, re.MULTILINE):
                done = run(*shlex.split(line, comments=True), cwd=tmp_path)
                assert done.returncode == 0, f"{line}\n{done.stdout}{done.stderr}"
        elif language == "console":
            command, expected = text.split("\n", 1)
            done = run(*shlex.split(command)[2:], cwd=tmp_path)
            assert expected in (done.stdout, done.stderr), done.stdout + done.stderr
        elif language == "ability":
            game = note.strip()
            cards = (
                it
                for file in pack(game).cards
                for kind, cards in file.data.items()
                if kind not in ("condition", "style")  # These take only some abilities.
                for it in cards.items()
            )
            holder, own = next((card, it["abilities"]) for card, it in cards if "abilities" in it)
            for ability in text.splitlines():
                lanista.load(game, changes={f"{holder}.abilities": [*own, ability]})
        else:
            assert language in ("text", "rust")
    subprocess.run([sys.executable, "-c", script], cwd=tmp_path, check=True)


@pytest.mark.parametrize("page", PAGES, ids=name_of)
def test_the_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https:)([^)#]+)", page.read_text())
    assert [target for target in targets if not (page.parent / target).exists()] == []


@pytest.mark.parametrize("game", GAMES)
def test_the_generated_pages_are_current(game):
    for kind, write in runpy.run_path(str(ROOT / "docs/make_reference.py"))["PAGES"].items():
        assert (ROOT / f"docs/games/{game}-{kind}.md").read_text() == write(game), "run `make docs`"
