"""A policy that plays the campaign as a careful player would.

It is a function of the state alone: it keeps nothing, changes nothing, and never looks at the dice.
"""

from collections.abc import Sequence

from lanista.campaign.flow import Choice
from lanista.campaign.sensible import camp, gear, recruits, runs
from lanista.campaign.sensible.wishes import Wishes
from lanista.campaign.session import Decision

_WISHES: dict[str, Wishes] = {
    "species": recruits.species,
    "weapon": recruits.weapon,
    "school": recruits.school,
    "first-pick": recruits.first_pick,
    "downtime": camp.downtime,
    "jobs": camp.jobs,
    "party": camp.party,
    "cell": camp.cell,
    "loadout": gear.loadout,
    "lottery": gear.lottery,
    "loot": gear.loot,
    "ante": gear.ante,
    "card": runs.card,
    "changeup": runs.changeup,
    "leech": runs.leech,
    "recovery": runs.recovery,
    "milestone": runs.milestone,
    "command": lambda play, offer: iter(["auto"]),
}
"""For any other kind the first choice is the safe one: it fights, accepts, declines or is done."""


def sensible(decision: Decision, choices: Sequence[Choice]) -> Choice:
    if wishes := _WISHES.get(decision.kind):
        offer = {choice.text: choice for choice in choices}
        for text in wishes(decision._play, offer):
            if text in offer:
                return offer[text]
    return choices[0]
