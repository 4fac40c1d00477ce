"""Sets up the enemies that a user's content can bring, so that a fault shows before any save."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import product

from lanista.campaign import foes, muster
from lanista.campaign.content import Content
from lanista.campaign.flow import Play
from lanista.campaign.state import MASTER, Attempt, Foe, Squad, State, Team
from lanista.campaign.tables import AGAIN
from lanista.content import campaign_settings as settings
from lanista.content.origin import Origin
from lanista.errors import ContentError


def try_enemies(content: Content) -> None:
    play = Play(State(0, [Team("", [""], settings.read({}))]), content)
    play.state.attempt = Attempt("run", 1)
    hero = {"card": next(iter(content.tables.species.values()))}
    for place, squad in _squads(play):
        try:
            blue = muster.enemy_side(play, squad)
            content.stage({"map": "gauntlet", "red": [hero], "blue": blue})
        except ContentError as error:
            raise place.error(str(error)) from None


def _squads(play: Play) -> Iterator[tuple[Origin, Squad]]:
    """Every cup's teams, and every role with each class mastered."""
    tables, origin = play.tables, play.content.origin
    for name, cup in tables.cups.items():
        for at, team in enumerate(cup.teams):
            yield origin / "cups" / name / "teams" / at, foes.cup_squad(play, cup, team)
    formation, song = (play.roll_on(it) for it in (tables.foes.formation, tables.ramp.song))
    for name, role in product(tables.ramp.picks, sorted(set(tables.foes.role) - {AGAIN})):
        squad = Squad("", formation, [Foe({"card": role})], {name: MASTER}, song)
        yield origin / "ramp" / "picks" / name, squad
