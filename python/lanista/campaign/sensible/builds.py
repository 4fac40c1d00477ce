"""What each hero is to become, and how far the team is from it.

The numbers were tuned by simulating campaigns with the default tables and options.
"""

from __future__ import annotations

from collections.abc import Iterator

from lanista.campaign import heroes
from lanista.campaign.flow import Play
from lanista.campaign.state import Hero, Spoil, Team

WEAPONS = ("crossbow", "longspear", "greathammer")
"""The best first. A Crossbow never has to charge, which would cost it all attacks but one."""
RECRUITS = ("saur", "dverg", "unicorn", "gobold", "necrotic")
SHOOTER = {"merc": 3, "fighter": 1, "medic": 1}
"""The order in which the mastery cap is spent. One level of Fighter brings Heavy Blows."""
BARD = {"bard": 3, "medic": 1}
LEECHED = ("merc", "fighter")
"""The classes that are worth steering for. A Medic is claimed only if it happens to come."""
BARD_PLACES = (3, 4)
"""In the roster. A cup teaches Bard for time alone, where every shooter costs battles."""
INSTRUMENTS = ("horn", "drum")
"""The Horn's rage is what gets a volley through the later cups' armor."""
CUP_STRENGTH = {1: 2.0, 2: 6.0, 3: 9.0, 4: 10.5, 5: 10.5}
"""The team's `strength` at which each cup is worth its ante."""
CUP_BAND = {4: 2}
"""The instruments that it needs as well."""
RUN_STRENGTH = {3: 4.0, 4: 7.0, 5: 7.0}
"""Below it, a tier ends runs too soon to learn from, and the one below is farmed."""
PATIENCE = 50
"""The time cycles at one tier after which its cup is tried between runs, ready or not."""


def taught(play: Play, team: Team) -> list[str]:
    """The classes that need no claim."""
    return [name for cup in team.cups for name in play.tables.cups[cup].classes]


def is_bard(team: Team, hero: Hero) -> bool:
    """Or is to be. A hero that someone else has trained keeps its calling."""
    if "bard" in hero.classes or "merc" in hero.classes:
        return hero.level("bard") > hero.level("merc")
    return any(it is hero and at in BARD_PLACES for at, it in enumerate(team.heroes))


def goal(play: Play, team: Team, hero: Hero) -> dict[str, int]:
    """The classes that it wants, as far as the cap has room beside those that it has."""
    order = BARD if is_bard(team, hero) else SHOOTER
    classes, wanted = dict(hero.classes), {}
    for name, most in order.items():
        for level in range(most, hero.level(name), -1):
            if heroes.fits_cap(play, team, classes | {name: level}):
                classes[name] = wanted[name] = level
                break
    return wanted


def expected_level(team: Team, hero: Hero, name: str) -> int:
    """Once its queued training is done, and its claims are trained too."""
    level = hero.classes.get(name, 0)
    for job in hero.jobs:
        if job.kind == "train" and job.what == name:
            level = max(level, job.level)
    for claim in team.claims:
        if claim.hero == hero.name and claim.mastery == name:
            level = max(level, claim.cards)
    return level


def strength(team: Team, hero: Hero) -> float:
    """About its attacks in a turn."""
    return expected_level(team, hero, "merc") + 0.5 * bool(expected_level(team, hero, "fighter"))


def team_strength(team: Team) -> float:
    return sum(strength(team, hero) for hero in team.heroes)


def is_impatient(play: Play, team: Team) -> bool:
    tier = heroes.highest_tier(play, team)
    return sum(team.tier_time[tier - 1 : tier]) >= PATIENCE


def is_trained(play: Play, team: Team) -> bool:
    """Enough for its next cup."""
    return team_strength(team) >= CUP_STRENGTH.get(heroes.highest_tier(play, team), 0)


def belongings(team: Team) -> Iterator[Spoil]:
    yield from team.loose
    yield from team.vault
    for hero in team.heroes:
        yield from hero.hands
        yield from hero.items


def weapon_wanted(team: Team, hero: Hero) -> str:
    """The one that its MERC training is or will be for, if it is a shooter who holds none."""
    card = hero.schools.get("merc", WEAPONS[0])
    return "" if any(it.card == card for it in hero.hands) or is_bard(team, hero) else card


def band(team: Team) -> list[str]:
    return [it.card for it in belongings(team) if it.card in INSTRUMENTS]


def instruments_wanted(team: Team) -> tuple[str, ...]:
    """Any of them would be of use, now or when the Bards join."""
    owned, size = band(team), max(CUP_BAND.values())
    if INSTRUMENTS[0] not in owned:
        return INSTRUMENTS if len(owned) < size - 1 else INSTRUMENTS[:1]
    return INSTRUMENTS if len(owned) < size else ()


def instruments_missing(play: Play, team: Team) -> int:
    """For its next cup."""
    needed, owned = CUP_BAND.get(heroes.highest_tier(play, team), 0), band(team)
    return needed and max(needed - len(owned), INSTRUMENTS[0] not in owned)


def antes(play: Play, team: Team) -> list[Spoil]:
    """What could be staked on its next cup without weakening it."""
    tier = heroes.highest_tier(play, team)
    spare = (*team.loose, *team.vault, *(it for hero in team.heroes for it in hero.items))
    return [it for it in spare if it.tier >= tier and it.card not in INSTRUMENTS]
