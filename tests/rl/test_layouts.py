"""A trained model depends on a layout, so none may change without its version."""

import hashlib
import json
import math

import pytest

from lanista import rl
from support import GAMES, TESTS, VARIANTS, variant

FROZEN = TESTS / "frozen/layouts.json"


def digest(layout):
    """Of all but its prose."""
    blocks = [*layout["observation"], *layout["actions"]]
    plain = [{key: it for key, it in block.items() if key != "about"} for block in blocks]
    return hashlib.sha256(json.dumps(plain, sort_keys=True).encode()).hexdigest()[:16]


@pytest.mark.parametrize("game", GAMES)
def test_a_layout_changes_only_with_its_version(game):
    layout, frozen = rl.layout(variant(f"{game}:default")), json.loads(FROZEN.read_text())[game]
    version = str(layout["version"])
    assert version in frozen, f'add "{version}": "{digest(layout)}" to {FROZEN.name}'
    assert frozen[version] == digest(layout), "raise the game's LAYOUT_VERSION"


def test_a_games_layout_is_the_same_for_every_setup_and_content():
    for name in VARIANTS:
        assert rl.layout(variant(name)) == rl.layout(variant(f"{name.split(':')[0]}:default"))


@pytest.mark.parametrize("game", GAMES)
def test_a_layout_accounts_for_every_value_and_id(game):
    loaded = variant(f"{game}:default")
    layout, view = rl.layout(loaded), loaded.new_match(1).view(0)
    values = sum(math.prod(block["shape"]) for block in layout["observation"])
    ids = sum(block["size"] for block in layout["actions"])
    assert rl.observe(view).shape == (layout["size"],) == (values,)
    assert rl.action_mask(view).shape == (layout["action_count"],) == (ids,)
