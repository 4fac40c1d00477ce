"""New heroes, and the choices that finish a training."""

from __future__ import annotations

import zlib
from collections.abc import Iterator

from lanista.campaign.flow import Play
from lanista.campaign.sensible import builds
from lanista.campaign.sensible.wishes import Offer, subject


def species(play: Play, offer: Offer) -> Iterator[str]:
    """The first companion goes by the team's name, so that a report covers every species."""
    team = play.team
    if len(team.heroes) == 1:
        number = team.name.rpartition(" ")[2]
        turn = int(number) if number.isdecimal() else zlib.crc32(ascii(team.name).encode())
        yield list(offer)[turn % len(offer)]
    yield from (f"species {it}" for it in builds.RECRUITS)


def weapon(play: Play, offer: Offer) -> Iterator[str]:
    yield from (f"weapon {subject(offer)} {it}" for it in builds.WEAPONS)


def school(play: Play, offer: Offer) -> Iterator[str]:
    """One that covers the weapon in its hands."""
    name = subject(offer)
    owners = (hero for team in play.state.teams for hero in team.heroes if hero.name == name)
    for card in (*(it.card for hero in owners for it in hero.hands), *builds.WEAPONS):
        for text in offer:
            _, _, mastery, school = text.split(" ")
            if card in play.tables.schools.get(mastery, {}).get(school, [school]):
                yield text


def first_pick(play: Play, offer: Offer) -> Iterator[str]:
    yield f"attune {subject(offer)} heavy-blows"
