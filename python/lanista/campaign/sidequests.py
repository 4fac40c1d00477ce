"""Sidequests, which are begun in downtime."""

from __future__ import annotations

from lanista.campaign import foes, heroes, injuries, party, power, roster, tokens
from lanista.campaign.battle import fight
from lanista.campaign.flow import Ask, Play, step
from lanista.campaign.loot import lottery, roll_loot
from lanista.campaign.state import Attempt, Foe, Job, Squad

_PVP_MARGIN = 0.5


def can_begin(play: Play, name: str, tier: int) -> bool:
    if play.tables.sidequests[name].kind == "swap":
        return any(not hero.jobs for hero in play.team.heroes)
    return party.can_field(play, "sidequest", tier)


@step
def begin_sidequest(play: Play, name: str, tier: int) -> None:
    play.team.sidequests.remove((name, tier))
    if play.tables.sidequests[name].kind == "swap":
        play.then(choose_leaver())
        return
    play.state.attempt = Attempt("sidequest", tier)
    play.then(party.choose_party(), meet_grudge(name), end_sidequest(play.team.tokens))


def _acquainted_party(play: Play, size: int) -> Squad | None:
    """A copy of another team's heroes, if they are a match for ours (`sidequest.pvp`)."""
    level = power.party_level(play, [hero for _, _, hero in play.party()])
    for team in play.state.acquaintances:
        others = [heroes.fitted_copy(play, hero) for hero in team.heroes[:size]]
        for hero in others:
            injuries.cure(hero, *injuries.TYPES)
            hero.hurt.drained = hero.vigor = 0
        if len(others) == size and abs(power.party_level(play, others) - level) <= _PVP_MARGIN:
            units = [Foe(heroes.unit_of(play, hero)) for hero in others]
            return Squad(team.name, play.roll_on(play.tables.foes.formation), units)
    return None


@step
def meet_grudge(play: Play, name: str) -> None:
    """`sidequest.grudge-detail`, `sidequest.missing`"""
    attempt, quest = play.attempt, play.tables.sidequests[name]
    attempt.tier, size = min(attempt.tier + 1, play.content.top_tier), len(attempt.party)
    rivals = _acquainted_party(play, size) if quest.kind == "pvp" else None
    if quest.stand_in or (quest.kind == "pvp" and not rivals):
        play.tell(f"The Grudge Match stands in for {name}.", "sidequest.missing")
    attempt.enemy = rivals or foes.roll_squad(play, attempt.tier, size)
    play.tell(f"The opponents are {foes.describe(play, attempt.enemy)}.", "sidequest.grudge-match")
    play.then(fight(-1, "", name))


@step
def end_sidequest(play: Play, held_back: int) -> None:
    attempt, team = play.attempt, play.team
    for _, _, hero in play.party():
        hero.jobs.append(Job("away", 1))
    team.tokens, shares = 0, tokens.share_out(play, attempt.outcome.tokens, attempt.party)
    tokens.pay_out(play, attempt.party, shares)
    prize = [roll_loot(0, attempt.tier, "", True)] * attempt.outcome.won
    play.then(*prize, lottery(0, attempt.tier), close_sidequest(held_back))


@step
def close_sidequest(play: Play, held_back: int) -> None:
    play.state.attempt, play.team.tokens = None, held_back


@step
def choose_leaver(play: Play) -> Ask:
    """`sidequest.swap`"""
    team = play.team
    ask = play.shared("swap", "Who leaves the team, and who comes?")
    for hero in (hero for hero in team.heroes if not hero.jobs):
        allowed = [hero.species, *roster.open_species(play, team, hero)]
        for species in allowed:
            ask.add(
                f"swap {hero.name} for fresh {species}",
                roster.replace(hero.name, species),
                welcome(),
            )
        for at, other in enumerate(play.state.acquaintances):
            for newcomer in other.heroes:
                if newcomer.species in allowed and heroes.fits_cap(play, team, newcomer.classes):
                    text = f"swap {hero.name} for {newcomer.name} of {at + 1}"
                    ask.add(
                        text, import_hero(hero.name, at, newcomer.name), welcome(), note=other.name
                    )
    return ask


@step
def import_hero(play: Play, name: str, source: int, newcomer: str) -> None:
    team, old = play.team, play.team.hero(name)
    roster.retire(team, old)
    hero = heroes.fitted_copy(play, play.state.acquaintances[source].hero(newcomer))
    hero.name, hero.player, hero.jobs = (
        heroes.new_hero(team, hero.species, old.player).name,
        old.player,
        [],
    )
    team.heroes[-1] = hero
    for spoil in hero.gear:
        team.spoils_made += 1
        spoil.number = team.spoils_made
    play.tell(f"{hero.name} joins {team.name}.", "sidequest.swap")


@step
def welcome(play: Play) -> None:
    play.team.heroes[-1].jobs.append(Job("away", 1))
