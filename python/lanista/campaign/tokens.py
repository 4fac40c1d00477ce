"""Tokens and leeching: earning, losing, sharing out and trading."""

from __future__ import annotations

from collections.abc import Sequence

from lanista.campaign.flow import Ask, Play, step
from lanista.campaign.state import LEVELS, Claim, Member


def earn(play: Play) -> None:
    attempt = play.attempt
    attempt.tokens += attempt.outcome.tokens
    play.tell(f"Tokens earned: {attempt.outcome.tokens}, making {attempt.tokens}.", "token.earn")


def lose_half(play: Play, rule: str) -> None:
    """`token.halving`"""
    play.attempt.tokens -= play.attempt.tokens // 2
    play.tell(f"Half the tokens are lost, leaving {play.attempt.tokens}.", rule)


def roll_off(play: Play, entrants: Sequence[int], winners: int) -> list[int]:
    """Those with the highest d20s. A tie that matters is rolled again."""
    if winners in (0, len(entrants)):
        return list(entrants[:winners])
    rolls = {entrant: play.roll(20) for entrant in entrants}
    least = sorted(rolls.values())[-winners]
    above = [entrant for entrant, roll in rolls.items() if roll > least]
    return above + roll_off(
        play, [it for it, roll in rolls.items() if roll == least], winners - len(above)
    )


def share_out(play: Play, tokens: int, members: Sequence[Member]) -> list[int]:
    """Each hero's share. In one team they are only for reckoning, with no dice (`token.pool`)."""
    each, over = divmod(tokens, len(members))
    places = range(len(members))
    lucky = (
        roll_off(play, places, over)
        if len({it.team for it in members}) > 1
        else list(places[:over])
    )
    return [each + (at in lucky) for at in places]


def pay_out(play: Play, members: Sequence[Member], shares: Sequence[int]) -> None:
    """A player's debt comes out of its shares (`coop.lock-price`)."""
    for member, share in zip(members, shares, strict=True):
        team, player = play.state.teams[member.team], play.hero(member).player
        if repaid := min(team.debts.get(player, 0), share):
            team.debts[player] -= repaid
            play.tell(f"{player} repays {repaid} of a debt.", "coop.pay-later")
        team.tokens += share - repaid


@step
def leech(play: Play, only: int) -> Ask | None:
    """`leech.once`. If `only` is not negative, it is the duelist in that place who may claim."""
    attempt, price = play.attempt, play.tables.prices.leech
    # event.duelist: the winner may claim even from an enemy that still stands.
    is_earned = attempt.outcome.foes_defeated or only >= 0
    if attempt.outcome.wiped or not is_earned or attempt.tokens < price:
        return None
    ask = play.shared(
        "leech", f"Claim one of the enemy's stacks for {price} token? You have {attempt.tokens}."
    ).add("pass")
    for name, level in attempt.opponents.stacks.items():
        for at, member, _ in play.party():
            if only in (at, -1):
                ask.add(f"claim {name} {play.label(member)}", claim(name, at), note=LEVELS[level])
    return ask


@step
def claim(play: Play, name: str, place: int) -> None:
    member, cards = play.attempt.party[place], play.attempt.opponents.stacks.pop(name)
    play.attempt.tokens -= play.tables.prices.leech
    play.state.teams[member.team].claims.append(Claim(member.hero, name, cards))
    play.tell(f"{member.hero} claims {name} {LEVELS[cards]}.", "leech.claim")


@step
def trade(play: Play) -> Ask:
    """Between teams, and only by people (`token.trade`)."""
    teams = play.state.teams
    ask = play.shared("trade", "Does anything pass between the teams?").add("done")
    for giver, team in enumerate(teams):
        things = [("token", 0)] * bool(team.tokens) + [(str(it), it.number) for it in team.loose]
        for taker in set(range(len(teams))) - {giver}:
            for word, number in things:
                steps = agree(giver, giver, taker, word, number), trade()
                ask.add(f"give {word} from {giver + 1} to {taker + 1}", *steps, personal=True)
    return ask


@step
def agree(play: Play, asked: int, giver: int, taker: int, word: str, number: int) -> Ask:
    teams = play.state.teams
    prompt = (
        f"Does {teams[asked].name} agree that {word} goes "
        f"from {teams[giver].name} to {teams[taker].name}?"
    )
    then = (
        agree(taker, giver, taker, word, number)
        if asked == giver
        else hand_over(giver, taker, number)
    )
    return Ask("agree", prompt, teams[asked].players[0]).add("agree", then).add("refuse")


@step
def hand_over(play: Play, giver: int, taker: int, number: int) -> None:
    source, team = play.state.teams[giver], play.state.teams[taker]
    if number:
        spoil = source.take(number)
        team.spoils_made += 1
        spoil.number = team.spoils_made
        team.loose.append(spoil)
    else:
        source.tokens, team.tokens = source.tokens - 1, team.tokens + 1
