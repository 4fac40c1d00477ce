"""Downtime, and the attempt or wait that ends it (`campaign.loop`)."""

from __future__ import annotations

from lanista.campaign import (
    cups,
    heroes,
    injuries,
    jobs,
    party,
    roster,
    run,
    sidequests,
    storage,
)
from lanista.campaign.flow import Ask, Play, attempt_over, step
from lanista.campaign.loadout import loadout
from lanista.campaign.state import Argument, Attempt, Downtime, Pending, Team
from lanista.content import campaign_settings as settings

_POLICY_VISITS = 2
"""How often a policy may open each part of a downtime."""


@step
def begin_downtime(play: Play) -> None:
    team = play.team
    team.downtime = Downtime(
        carers=[hero.name for hero in team.heroes if not hero.jobs and not hero.hurt.ko]
    )
    # token.expire, coop.lock-price
    team.tokens *= team.is_coop
    for hero in team.heroes:
        hero.lost_summons = 0
        injuries.rest(play, hero)
    play.then(downtime())


@step
def downtime(play: Play) -> Ask:
    """`downtime.loose`"""
    team, again = play.team, downtime()
    ask = play.shared("downtime", f"Downtime, after {team.time}T.")
    parts: list[tuple[str, Pending]] = [("storage", storage.storage())]
    for hero in team.heroes:
        parts += [
            (f"loadout {hero.name}", loadout(hero.name)),
            (f"jobs {hero.name}", jobs.jobs(hero.name)),
        ]
    _add_attempts(play, ask)
    ask.add("wait", warn(True), choose_fee(), end_downtime(), *_after_attempt(1), note="1T")
    # A team that others have joined keeps to what it had when they did.
    if len(play.state.teams) == 1:
        for name, tier in team.sidequests:
            if sidequests.can_begin(play, name, tier):
                ask.add(f"sidequest {name} {tier}", sidequests.begin_sidequest(name, tier), again)
    for text, part in parts:
        ask.add(
            text,
            visit(text),
            part,
            again,
            personal=team.downtime.seen.count(text) >= _POLICY_VISITS,
        )
    if team.may_repick:
        ask.add("re-pick", roster.repick(), again, note="the starting species and weapons")
    if (
        team.settings["option.backup-hero"]
        and not team.has_backup
        and storage.funds(team, "hero") >= len(team.heroes)
    ):
        steps = storage.pay("hero", len(team.heroes)), take_backup(), roster.choose_backup()
        ask.add("backup", *steps, again, note=f"{len(team.heroes)} spoils")
    return ask.add("options", options(), again, personal=True)


@step
def visit(play: Play, text: str) -> None:
    play.team.downtime.seen.append(text)


@step
def take_backup(play: Play) -> None:
    play.team.has_backup = True


def _add_attempts(play: Play, ask: Ask) -> None:
    """The host is the first team with the tier or cup open (`coop.guest`, `coop.who-decides`)."""
    teams = list(enumerate(play.state.teams))
    for tier in range(1, play.content.top_tier + 1):
        opened = [(at, team) for at, team in teams if heroes.highest_tier(play, team) >= tier]
        if opened and party.can_field(play, "run", tier):
            steps = (
                open_attempt("run", tier, opened[0][0]),
                party.choose_party(),
                end_downtime(),
                run.begin_run(),
            )
            ask.add(
                f"run {tier}",
                warn(),
                *steps,
                attempt_over(),
                run.end_run(),
                *_after_attempt(len(teams)),
            )
        host = next((at for at, team in opened if tier in team.qualified), None)
        payers = [] if host is None else cups.contenders(play, tier) or [host]
        if (
            host is not None
            and all(cups.antes(teams[at][1], tier) for at in payers)
            and party.can_field(play, "cup", tier)
        ):
            antes = (cups.choose_ante(at, tier) for at in payers)
            entry = (
                open_attempt("cup", tier, host),
                party.choose_party(),
                *antes,
                end_downtime(),
                cups.next_match(),
            )
            name = play.content.cup_names[tier - 1]
            ask.add(f"cup {name}", warn(), *entry, cups.end_cup(), *_after_attempt(len(teams)))


def _after_attempt(teams: int) -> list[Pending]:
    """`lock.cycle`, `coop.progress`"""
    return [*map(jobs.pass_time, range(teams)), close_attempt(), begin_downtime()]


def _lost(team: Team) -> list[str]:
    return [
        *map(str, team.loose),
        *(f"{it.cards} {it.mastery} cards" for it in team.claims if it.cards),
    ]


@step
def warn(play: Play, is_waiting: bool = False) -> Ask | None:
    """A wait sends the teams that have joined back as they came."""
    lost = [it for team in ([play.team] if is_waiting else play.state.teams) for it in _lost(team)]
    if not lost:
        return None
    ask = play.shared("warning", f"These are lost when the downtime ends: {', '.join(lost)}.")
    return ask.add("go on").add("back", go_back(), personal=True)


@step
def go_back(play: Play) -> None:
    play.state.agenda.clear()
    play.then(downtime())


@step
def choose_fee(play: Play) -> Ask | None:
    """`lock.wait`, `lock.wait-free`"""
    ask = play.shared("fee", "What is given up to wait?")
    for place, spoil in storage.unequipped(play.team):
        if place != "loose":
            ask.add(f"give {place} {spoil}", storage.give_up(0, spoil.number))
    return ask if ask.answers else None


@step
def open_attempt(play: Play, kind: str, tier: int, host: int) -> None:
    play.state.attempt = Attempt("cup" if kind == "cup" else "run", tier, host)
    for team in play.state.teams:
        team.is_coop = len(play.players()) > 1


@step
def end_downtime(play: Play) -> None:
    """`downtime.loose`, `leech.expire`"""
    for team in play.state.teams if play.state.attempt else [play.team]:
        if lost := _lost(team):
            play.tell(f"{team.name} leaves behind: {', '.join(lost)}.", "downtime.loose")
        team.loose, team.claims, team.tokens = [], [], 0
        team.may_repick = None if team.may_repick is None else False
        tier = heroes.highest_tier(play, team)
        team.tier_time += [0] * (tier - len(team.tier_time))
        team.tier_time[tier - 1] += 1


@step
def close_attempt(play: Play) -> None:
    """Teams that had joined are ready to go back to their own saves."""
    state = play.state
    guests = [visit for visit in state.visits if visit.team is None]
    for guest, team in zip(guests, state.teams[1:], strict=True):
        guest.team = team
    state.attempt, state.teams = None, state.teams[:1]


@step
def options(play: Play) -> Ask:
    """`option.detail`"""
    team = play.team
    ask = play.shared("options", "Change a difficulty option, or the cups' format?").add("done")
    for rule, (_, values) in settings.SETTINGS.items():
        for value in values if rule.startswith("option.") or rule == "cup.order" else ():
            if value != team.settings[rule]:
                ask.add(f"set {rule} {settings.word(value)}", set_option(rule, value), options())
    return ask


@step
def set_option(play: Play, rule: str, value: Argument) -> None:
    play.team.settings[rule] = value
