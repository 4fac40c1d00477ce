"""Action text that names the attacker."""

import pytest

import lanista

POSITION = """
setup.arena = "yard"
cards.arena.yard.diameter = 30
cards.model.dummy = { base = 25.4, mov = 5, atk = 1, def = 0, arm = 0, tree = "1", vitality = "12" }
[cards.model.cat]
type = "beast"
base = 25.4
mov = 4
atk = 1
def = 0
arm = 0
tree = "2"
vitality = "12"

[position]
first-attack-made = true
red = { favor = 1, dummy.at = [-1, 0] }
blue = { favor = 0, dummy.at = [1, 0] }
hazards.cat.at = [0, 0]
"""


def test_an_incited_hazards_attack_cannot_be_given_to_another_model(tmp_path):
    (file := tmp_path / "position.toml").write_text(POSITION)
    match = lanista.load("arena-rex", position=file).new_match(1)
    match.play("tactic incite")
    with pytest.raises(lanista.IllegalAction, match="not the one to attack now"):
        match.play("attack blue-dummy with red-dummy")
