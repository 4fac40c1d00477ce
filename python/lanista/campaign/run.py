"""A run: battle after battle, to a loss, a stop or the cap."""

from __future__ import annotations

from lanista.campaign import events, injuries, ramp, tokens
from lanista.campaign.battle import prepare
from lanista.campaign.dilemmas import recall_turncoat
from lanista.campaign.flow import Ask, Play, step, stop
from lanista.campaign.loot import lottery

MILESTONE = 3


@step
def begin_run(play: Play) -> None:
    attempt, host = play.attempt, play.host
    attempt.has_karma, host.has_karma = host.has_karma, False
    attempt.mvp = ",".join(f"{at} {it.mvp}" for at, it in enumerate(play.state.teams) if it.mvp)
    for team in play.state.teams:
        team.mvp = ""
    play.tell(f"A run begins at tier {attempt.tier}.", "run.tier-open")
    play.then(ramp.new_enemy(), next_battle())


@step
def next_battle(play: Play) -> None:
    play.then(ramp.review_enemy(), prepare(-1), after_battle())


@step
def after_battle(play: Play) -> None:
    """`run.sequence`"""
    attempt, outcome = play.attempt, play.attempt.outcome
    tokens.earn(play)
    events.count_down(play)
    was_throwing, attempt.is_throwing = attempt.is_throwing, False
    if not outcome.won:
        if outcome.wiped:
            tokens.lose_half(play, "run.wipe")
        if was_throwing:
            attempt.tokens += attempt.wins
            play.tell(f"The thrown match pays {attempt.wins} tokens.", "event.throw-match")
        attempt.exhaustion += 1
        play.tell("The run is over.", "run.loss")
        play.then(injuries.recover(False), tokens.leech(-1), stop())
        return
    attempt.wins += 1
    is_milestone = attempt.wins % MILESTONE == 0
    play.then(injuries.recover(is_milestone), tokens.leech(-1), go_on())
    if is_milestone:
        _reach_milestone(play)


def _reach_milestone(play: Play) -> None:
    attempt = play.attempt
    for team in play.state.teams:
        if attempt.tier not in team.qualified:
            team.qualified.append(attempt.tier)
            play.tell(
                f"{team.name} qualifies for the {play.content.cup(attempt.tier).name}.",
                "cup.qualify",
            )
    if attempt.bet:
        attempt.tokens, attempt.bet = attempt.tokens + 2 * attempt.bet, 0
        play.tell(f"The bet is doubled, making {attempt.tokens} tokens.", "event.double-or-nothing")
    for _, _, hero in play.party():
        injuries.rest(play, hero)
    if play.setting("option.milestone-heal"):
        play.then(*(injuries.cure_one(at) for at, _, _ in play.party()))


@step
def go_on(play: Play) -> Ask | None:
    attempt = play.attempt
    if attempt.wins >= int(play.setting("run.cap-length")) * attempt.tier:
        play.tell("The run has reached its greatest length.", "run.cap")
        return None
    ask = play.shared(
        "milestone", f"{attempt.wins} battles are won, and you have {attempt.tokens} tokens."
    )
    if attempt.wins % MILESTONE:
        ask.add("go on", ramp.ramp_up(), next_battle())
        return ask.add("stop") if play.setting("run.opt-out-when") == "any-win" else ask
    return (
        ask.add("stop")
        .add("go on", changeup())
        .add("draw event", send_back(), events.roll_event(""), changeup(True))
    )


@step
def send_back(play: Play) -> None:
    recall_turncoat(play)


@step
def changeup(play: Play, after_event: bool = False) -> None:
    if not after_event:
        recall_turncoat(play)
    # run.ko-deploy, event.drop-detail
    if all(hero.hurt.is_defeated for _, _, hero in play.party()):
        play.tell("No hero is fit to go on.", "run.ko-deploy")
        return
    play.then(ramp.new_enemy(), ramp.ramp_up(), next_battle())


@step
def end_run(play: Play) -> None:
    """`token.split`, then `loot.when`"""
    attempt, teams = play.attempt, play.state.teams
    recall_turncoat(play)
    shares = tokens.share_out(play, attempt.tokens, attempt.party)
    for at, member in enumerate(attempt.party):
        shares[at] *= 2 if play.hero(member).player == attempt.victor else 1
        if f"{member.team} {member.hero}" in attempt.mvp.split(","):
            shares[at] += attempt.tokens // len(shares)
    tokens.pay_out(play, attempt.party, shares)
    attempt.tokens = 0
    for team in teams:
        team.may_repick = team.may_repick is None and not team.cups
    play.then(
        tokens.trade(), *(lottery(at, attempt.tier) for at in range(len(teams))), tokens.trade()
    )
