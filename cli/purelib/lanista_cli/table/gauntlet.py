"""What both ways of playing the campaign share."""

from collections.abc import Callable

import lanista
from lanista import campaign
from lanista_cli.table import questions

BATTLES = "radiant-tactics"
PRIMER = """\
You lead a team of heroes up five tiers of the arena. Win each tier's cup, and at last beat the \
Final Champions.

A run is a string of battles against enemies who grow stronger. Three wins in one run qualify you \
for that tier's cup. Each enemy that you defeat earns a token. Tokens pay for cures, for claims on \
the enemy's training, and for rolls in the loot lottery.

Between runs is downtime, counted in time cycles (T). Equip heroes under `loadout`, and heal and \
train them under `jobs`. Loot that is neither carried nor stored is lost.

Any battle can be left to an agent (`auto`) or played `by hand`."""
HELP = f"""\
  show         the record sheet
  log          what has happened in this sitting
  policy       let the sensible policy play to the next downtime
  help         how to play
  quit         stop here; all is saved
In a battle, and `rule` and `card` at any time:
{questions.HELP}"""


def primer(team: campaign.Campaign) -> str:
    """Of the battle, while one is fought by hand."""
    return lanista.load(BATTLES).primer if team.decision.battle else PRIMER


def desk(team: campaign.Campaign) -> questions.Desk:
    battle, books = team.decision.battle, ["gauntlet", BATTLES]
    caveat = "The campaign's enemies follow the book's own AI, so they may answer otherwise."
    return questions.Desk(books[::-1] if battle else books, team.explain, battle, caveat)


def leave_to_policy(team: campaign.Campaign, stop: Callable[[], bool] = lambda: False) -> bool:
    """False if it had nothing to do."""
    time, before = team.time, team.decisions
    team.run(
        campaign.make_policy("sensible"),
        until=lambda: stop() or (team.time > time and team.decision.kind == "downtime"),
    )
    return team.decisions > before
