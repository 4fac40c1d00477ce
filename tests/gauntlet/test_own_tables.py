"""Tables and cards that a user lays over the campaign's."""

import pytest

import lanista
from gauntlet.support import Table
from lanista import campaign


def laid(tmp_path, text):
    (tmp_path / "own.toml").write_text(text)
    return tmp_path / "own.toml"


def test_a_row_of_a_die_table_replaces_only_its_rolls(tmp_path):
    own = laid(tmp_path, 'game = "gauntlet"\nfoes.species = { 2 = "saur" }')
    table = Table(content=own).start(dice=[1, 1, 2, 1, 1])
    assert [it["card"] for it in table.setup["blue"]] == ["human-refugee", "saur-hard-luck"]


def test_cards_for_the_battles_reach_the_heroes(tmp_path):
    table = Table(content=laid(tmp_path, "unit.human-refugee.limits = [1, 2, 3]"))
    assert table.campaign.record()["heroes"][0]["limits"] == [1, 2, 3]


def test_tables_that_do_not_name_the_campaign_are_told_to(tmp_path):
    with pytest.raises(lanista.ContentError, match='begins with game = "gauntlet"'):
        campaign.new(content=laid(tmp_path, "prices.cure = 2"))


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("prices.kure = 2", r"own\.toml.*prices\.kure: unknown key `kure`; did you mean `cure`"),
        ("prices.cure = -1", r"own\.toml.*prices\.cure"),
        ('starting-weapons = ["ax"]', r"own\.toml.*did you mean `axe`"),
        ('foes.species = { 12 = "saur" }', r"own\.toml.*foes\.species"),
        ('foes.weapon = { 1-10 = "again" }', r"own\.toml.*foes\.weapon"),
        ('loot.spoils.armor.1 = { 1 = "armr-4" }', r"own\.toml.*`armr-4`"),
        ('starting-weapons = ["again"]', "no weapon `again`"),
        ('summon = "again"', "no unit `again`"),
        ('ramp.picks.merc = [["fireball lockd"], [], []]', r"own\.toml.*ramp\.picks\.merc"),
        (
            'cups.lyre.teams = [{ name = "x", formation = "t", units = ['
            '{ card = "gobold", count = 2, at = "front-centre" }] }]',
            r"own\.toml.*cups\.lyre.*taken",
        ),
        ("tiers.7 = { size = 3 }", r"own\.toml.*one tier for each cup"),
        ('cups.lyre.teams = [{ units = [{ card = "orc" }] }]', r"own\.toml.*cups\.lyre"),
    ],
)
def test_a_fault_is_named_with_its_place(tmp_path, text, said):
    with pytest.raises(lanista.ContentError, match=said):
        campaign.new(content=laid(tmp_path, f'game = "gauntlet"\n{text}'))
