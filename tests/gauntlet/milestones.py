"""Runs that stand at a milestone, for the tests of its events."""

from gauntlet.support import Table

CUPS = ["lyre", "wand", "cuirass", "banner"]
BATTLE, ARENA, DILEMMA, INTERFERENCE, SIDEQUEST, LUCK = 1, 3, 5, 6, 8, 9


def at_milestone(table=None, tier=1, tokens=10):
    """Three battles into a run that may last for thirty at least."""
    table = table or Table()
    table.team.cups = CUPS[: tier - 1]
    table.team.settings["run.cap-length"] = 30
    table.start(f"run {tier}").attempt.wins = 2
    table.fight().until("milestone").attempt.tokens = tokens
    return table.do()


def draw(table, kind, face, dice=()):
    """Draws and accepts the event of these two rolls. `dice` are the event's own."""
    table.do("draw event", dice=[kind, face])
    return table.do(table.choices[0], dice=dice)


def win_three(table):
    """The setups of the battles up to the next milestone."""
    setups = []
    for _ in range(3):
        setups.append(table.until("battle").setup)
        table.fight()
    table.until("milestone")
    return setups


def coop(*players):
    """A Human, a Dverg and perhaps a second Dverg, one for each player."""
    picks = ["weapon human axe", "species dverg", "weapon dverg mace"]
    return Table(
        *picks, *["species dverg", "weapon dverg-2 axe"] * (len(players) - 2), players=players
    )


def cards(table):
    return [unit["card"] for unit in table.setup["blue"]]
