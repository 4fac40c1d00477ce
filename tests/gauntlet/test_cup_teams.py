"""The sixteen teams of the cups, and the Final Champions, as they take the field."""

import pytest

from gauntlet.support import KO, Table
from lanista.campaign.state import Hero

CUPS = ["lyre", "wand", "cuirass", "banner", "final"]
ROWS, COLUMNS = (
    {"f": "front", "m": "middle", "b": "back"},
    {"l": "left", "c": "centre", "r": "right"},
)


def units(card, cells, gear=None, spells="", classes=""):
    """One in each cell. Without `gear`, it has its card's."""
    return [
        (card, f"{ROWS[row]}-{COLUMNS[column]}", gear, set(spells.split()), set(classes.split()))
        for row, column in cells.split()
    ]


def human_bard(cell, instrument):
    return units("human-refugee", cell, ["javelin(N)", instrument], classes="bard(N)")


def bard(cell, instrument):
    return units("support", cell, ["shield", instrument], classes="bard(N)")


def guard(cell):
    return units("support", cell, classes="guard(N) medic(M)")


RANGER_SPELLS = "blessed-bolts rangers-blessing power-shot guiding-shot"
LYRE = {
    "Counter-Punch": units("dverg-tainted-blood", "fl", ["axe(N)", "shield-4"])
    + human_bard("bc", "drum"),
    "Stun-Lock": units("necrotic-threnod", "fc", ["mace(N)"] * 2) + human_bard("ml", "flute"),
    "Maul": units("saur-hard-luck", "fl", ["claw(N)", "claw(N)", "bite(N)"])
    + human_bard("ml", "horn"),
    "Woops 3": units("gobold", "fl fr", ["dagger(N)"] * 2) + human_bard("ml", "lyre"),
}
WAND = {
    "Ranger Patrol": units("area-control", "fc", spells="psychic-armor")
    + units("sniper", "ml mr", spells=RANGER_SPELLS),
    "Burn Counter": units("defender", "fl fr", spells="fire-shield fire-orbs")
    + units("artillery", "bl", spells="pyroblast fireball"),
    "Ally-KO": units("assassin", "fl", spells="necro-cackle")
    + units("skirmisher", "fc", spells="necro-cackle")
    + units("support", "bc", spells="corpse-explosion summon-skeleton"),
    "Paladin-Sidhe": units("fighter", "fl fr", spells="corroding-strike entangle stalagmite")
    + units("disruptor", "ml", spells="heal barrier"),
}
CUIRASS = {
    "Berserkers": units("melee-carry", "fl fr fc") + bard("mc", "horn"),
    "Dive & Smash": units("disruptor", "fl fr", spells="fire-orbs")
    + units("assassin", "ml mr", None, "psychic-slash psychic-armor", "thief(M) charge(N)"),
    "All-Rounders": bard("mc", "drum")
    + units("sniper", "ml mr", spells="corroding-strike")
    + units("defender", "fc", spells="fire-shield fire-slash"),
    "Spearlocks": units("juggernaut", "fl fc", None, "entangle", "channel(N)")
    + units("area-control", "ml mc", spells="fire-ray"),
}
BANNER = {
    "Underdeep Heavy Infantry": units("defender", "fl fr fc", ["x4 mace(M)", "shield"])
    + units("juggernaut", "mc ml", ["x4 greathammer(M)"])
    + guard("mr"),
    "Fay Attrition": units("area-control", "fc ml", ["x4 longspear(M)"])
    + units("assassin", "mr mc", ["x4 dagger(M)", "dagger(A)"], "summon-skeleton corpse-explosion")
    + guard("bc"),
    "Were Dirty Tricks": units("fighter", "fl fr fc mc", ["x4 claw(M)", "claw(A)", "bite(A)"])
    + units(
        "skirmisher", "ml", ["x4 javelin(M)"], "swap psychic-shield psychic-slash", "channel(N)"
    ),
    "Fleet-Centaur Alliance": units("assault", "fl fc", ["x4 mace(M)", "insectoid-head"])
    + units("disruptor", "fr", ["x4 greathammer(M)"])
    + units("sniper", "mc", ["x4 crossbow(M)"])
    + units("artillery", "bc", None, "fireball", "charge(N)"),
}
FINAL = {
    "The Final Champions": units("psy-warlock", "mr")
    + units("human-bard-guard", "ml")
    + units("unicorn-cleric", "bl")
    + units("dverg-champion", "fl")
    + units("gobold-blastmaster-sniper", "br")
    + units("saur-ranger", "fr")
}


@pytest.mark.parametrize(
    ("cup", "teams", "armor", "common"),
    [
        ("lyre", LYRE, 3, set()),
        ("wand", WAND, 0, set()),
        ("cuirass", CUIRASS, 8, set()),
        ("banner", BANNER, 12, {"heavy-blows"}),
        ("final", FINAL, 0, set()),
    ],
)
def test_each_cup_fields_its_own_teams_in_order_with_its_own_bonus(cup, teams, armor, common):
    """`cup.presets`, `cup.names`, `cup.lyre`, `cup.wand`, `cup.cuirass`, `cup.banner`,
    `cup.lyre-teams`, `cup.wand-teams`, `cup.cuirass-teams`, `cup.banner-teams`, `final.team`,
    `final.format`
    """
    table, tier = Table(options={"cup.order": "hard"}), CUPS.index(cup) + 1
    team = table.team
    team.cups, team.qualified = CUPS[: tier - 1], [tier]
    team.loose = [team.spoil("weapon", "dagger", tier)]
    for species in ["gobold", "saur", "unicorn", "necrotic"][: tier - 1]:
        team.heroes.append(Hero(species, species, "Player"))
    table.start(f"cup {cup}")
    for name, expected in teams.items():
        assert table.attempt.enemy.name == name
        for unit, (card, cell, gear, spells, classes) in zip(
            table.setup["blue"], expected, strict=True
        ):
            printed = table.play.cards["unit"][card]
            assert (unit["card"], unit["at"]) == (card, cell)
            assert unit["gear"] == (gear or printed.get("gear", []))
            assert unit["armor"] == printed.get("armor", 0) + armor
            assert (set(unit["granted"]), set(unit["masteries"])) == (spells | common, classes)
        table.fight(**{f"blue_{at + 1}": KO for at in range(len(expected))})
    assert team.cups[-1] == cup
