"""What each hero is to become, and how far the team is from it.

The numbers were tuned by simulating campaigns with the default tables and options.
"""

from __future__ import annotations

from lanista.campaign import heroes
from lanista.campaign.flow import Play
from lanista.campaign.state import Hero, Team

WEAPONS = ("crossbow", "longspear", "greathammer")
"""The best first. A Crossbow attacks from where it stands, so it never loses attacks to a charge."""
RECRUITS = ("saur", "dverg", "unicorn", "gobold", "necrotic")
TRAINING = (("merc", 3), ("fighter", 1), ("defender", 1), ("medic", 1))
"""The order in which the mastery cap is spent. One level of Fighter brings Heavy Blows."""
ARMORED_TIERS = (4,)
"""Where the enemy survives the first volley. Elsewhere it is better to be light, and shoot first."""
CUP_STRENGTH = {1: 1.0, 2: 2.0, 3: 2.8, 4: 3.0, 5: 3.0}
"""The mean `strength` at which each cup is worth its ante."""
RUN_STRENGTH = {2: 0.0, 3: 1.5, 4: 2.4, 5: 2.4}
"""Below it, a tier ends runs too soon to learn from, and the one below is farmed."""
CUP_ARMOR = 9
"""The mean armor for the cup of an armored tier."""
PATIENCE = 60
"""The time cycles at one tier after which the team makes do with what it has."""


def goal(play: Play, team: Team) -> dict[str, int]:
    """The classes that every hero wants under the present cap."""
    room, classes = heroes.mastery_cap(play, team), {}
    is_by_class = team.settings["train.cap-points"] == "classes"
    for name, level in TRAINING:
        if room > 0:
            classes[name] = level if is_by_class else min(level, room)
            room -= 1 if is_by_class else level
    return classes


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


def mean_strength(team: Team) -> float:
    return sum(strength(team, hero) for hero in team.heroes) / len(team.heroes)


def is_impatient(play: Play, team: Team) -> bool:
    tier = heroes.highest_tier(play, team)
    return sum(team.tier_time[tier - 1 : tier]) >= PATIENCE


def is_trained(play: Play, team: Team) -> bool:
    """Enough for its next cup."""
    least = CUP_STRENGTH.get(heroes.highest_tier(play, team), 0)
    return mean_strength(team) >= least or is_impatient(play, team)


def wants_armor(play: Play, team: Team) -> bool:
    return heroes.highest_tier(play, team) in ARMORED_TIERS


def armor_of(play: Play, hero: Hero) -> int:
    return int(play.cards["gear"][hero.armor.card]["armor"]) if hero.armor else 0


def is_armored(play: Play, team: Team) -> bool:
    """Enough for its next cup."""
    if not wants_armor(play, team) or is_impatient(play, team):
        return True
    return sum(armor_of(play, hero) for hero in team.heroes) >= CUP_ARMOR * len(team.heroes)


def has_ante(play: Play, team: Team) -> bool:
    """One that can be staked without weakening a hero."""
    tier = heroes.highest_tier(play, team)
    spare = (*team.loose, *team.vault, *(it for hero in team.heroes for it in hero.items))
    return any(it.tier >= tier for it in spare)
