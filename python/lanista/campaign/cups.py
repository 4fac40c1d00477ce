"""The cups and the Final Champions."""

from __future__ import annotations

import re

from lanista.campaign import foes, injuries, tokens
from lanista.campaign.battle import fight
from lanista.campaign.flow import Ask, Play, step
from lanista.campaign.loot import lottery
from lanista.campaign.roster import choose_species
from lanista.campaign.spellwork import shed
from lanista.campaign.state import LEVELS, Foe, Spoil, Team

MOST_BATTLES = 10


def antes(team: Team, tier: int) -> list[tuple[str, Spoil]]:
    """What it could stake, each with where it is (`cup.ante-detail`)."""
    places = [("loose", team.loose), ("vault", team.vault), ("library", team.library)]
    places += [(hero.name, hero.gear) for hero in team.heroes]
    return [(place, spoil) for place, spoils in places for spoil in spoils if spoil.tier >= tier]


def contenders(play: Play, tier: int) -> list[int]:
    """The teams for which it is the next cup (`coop.progress`)."""
    return [at for at, team in enumerate(play.state.teams) if len(team.cups) + 1 == tier]


@step
def choose_ante(play: Play, team: int, tier: int) -> Ask:
    own = play.state.teams[team]
    ask = Ask(
        "ante", f"What does {own.name} stake on the {play.content.cup(tier).name}?", own.players[0]
    )
    for place, spoil in antes(own, tier):
        ask.add(
            f"stake {place} {spoil}",
            stake(team, spoil.number),
            *(shed(team, it.name) for it in own.heroes),
        )
    return ask


@step
def stake(play: Play, team: int, number: int) -> None:
    play.attempt.series.antes.append((team, play.state.teams[team].take(number)))


@step
def next_match(play: Play) -> None:
    """`cup.order`, `final.format`"""
    attempt, series, cup = play.attempt, play.attempt.series, play.content.cup(play.attempt.tier)
    if series.won >= _wins_needed(play) or series.lost > (play.setting("cup.order") != "hard"):
        return
    team = cup.teams[min(series.won + series.lost, len(cup.teams) - 1)]
    attempt.enemy = foes.cup_squad(play, cup, team, len(attempt.party))
    series.battles = series.lead = series.foe_exhaustion = 0
    play.tell(f"The next opponents are {foes.describe(play, attempt.enemy)}.", "cup.presets")
    play.then(fight(-1, "", ""), after_cup_battle())


def _wins_needed(play: Play) -> int:
    teams = len(play.content.cup(play.attempt.tier).teams)
    return teams if play.setting("cup.order") == "hard" else max(teams - 1, 1)


@step
def after_cup_battle(play: Play) -> None:
    """`cup.match`, `cup.exhaustion`"""
    attempt, series, outcome = play.attempt, play.attempt.series, play.attempt.outcome
    series.battles += 1
    series.lead += 1 if outcome.won else 0 if outcome.is_draw else -1
    series.foe_exhaustion += outcome.won
    attempt.exhaustion += not outcome.won
    is_decided = play.setting("cup.match") == "single" and not outcome.is_draw
    if not (outcome.wiped or outcome.routed or is_decided or series.battles == MOST_BATTLES):
        _enemy_medics(attempt.enemy.foes)
        play.then(injuries.recover(False), fight(-1, "", ""), after_cup_battle())
        return
    won = not outcome.wiped and (outcome.routed or series.lead > 0)
    series.won, series.lost = series.won + won, series.lost + (not won)
    series.assists += sum(foe.hurt.is_defeated for foe in attempt.enemy.foes)
    play.tell(
        f"The match is {'won' if won else 'lost'}: {series.won} won and {series.lost} lost so far.",
        "cup.match",
    )
    # cup.recovery
    if play.setting("cup.order") == "easy" or (play.setting("cup.order") == "medium" and not won):
        for _, _, hero in play.party():
            injuries.cure(hero, *injuries.TYPES)
        play.tell("The party recovers fully.", "cup.recovery")
    play.then(injuries.recover(False), next_match())


def _enemy_medics(team: list[Foe]) -> None:
    """KO first, then limbs, then bleed. One that has just been revived acts too."""
    urgency, acted = {"ko": 0, "arm": 1, "leg": 1, "bleed": 2}, set[int]()
    levels = [
        max(
            (
                LEVELS.index(found[1])
                for text in foe.unit.get("masteries", [])
                if (found := re.match(r"medic\((.)\)", text))
            ),
            default=0,
        )
        for foe in team
    ]
    while medics := [
        at for at, foe in enumerate(team) if levels[at] and not foe.hurt.ko and at not in acted
    ]:
        acted.add(medics[0])
        patients = [(worst[0], foe.hurt) for foe in team if (worst := injuries.treatable(foe.hurt))]
        for what, hurt in sorted(patients, key=lambda it: urgency[it[0]])[: levels[medics[0]]]:
            injuries.treat(hurt, what)


@step
def end_cup(play: Play) -> None:
    attempt, teams = play.attempt, play.state.teams
    name, cup, seekers = (
        play.content.cup_names[attempt.tier - 1],
        play.content.cup(attempt.tier),
        contenders(play, attempt.tier),
    )
    won = attempt.series.won >= _wins_needed(play)
    # coop.assist-detail
    veterans = [it for it in attempt.party if name in teams[it.team].cups]
    if veterans and seekers:
        tokens.pay_out(play, veterans, tokens.share_out(play, attempt.series.assists, veterans))
        play.then(*(lottery(at, attempt.tier) for at in sorted({it.team for it in veterans})))
    play.tell(f"{cup.name}: {'won' if won else 'lost'}.", "cup.order")
    for at, spoil in attempt.series.antes if won else ():
        teams[at].loose.append(spoil)
    for at in reversed(seekers):
        team = teams[at]
        team.cup_entries[name] = team.cup_entries.get(name, 0) + 1
        if not won:
            continue
        team.cups.append(name)
        if len(team.cups) == play.content.top_tier:
            play.tell(f"{team.name} wins the campaign.", "campaign.win")
        elif len(team.heroes) - team.has_backup < 2 + len(team.cups):
            player = min(
                team.players, key=lambda it: sum(hero.player == it for hero in team.heroes)
            )
            play.then(choose_species(at, player))
