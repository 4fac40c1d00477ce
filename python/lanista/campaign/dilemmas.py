"""The milestone events that put a choice to the players."""

from __future__ import annotations

import itertools
from collections.abc import Callable

from lanista.campaign import battle, heroes, muster, tokens
from lanista.campaign.flow import Ask, Play, step, stop
from lanista.campaign.injuries import TYPES, cure
from lanista.campaign.state import Injuries, Member, Pending


def party_players(play: Play) -> list[str]:
    return list(dict.fromkeys(hero.player for _, _, hero in play.party()))


def outsiders(play: Play) -> list[Member]:
    party = {(it.team, it.hero) for it in play.attempt.party}
    roster = ((at, hero.name) for at, team in enumerate(play.state.teams) for hero in team.heroes)
    return [Member(*hero) for hero in roster if hero not in party]


@step
def throw_match(play: Play) -> None:
    play.attempt.is_throwing = True


@step
def double_or_nothing(play: Play) -> Ask:
    ask = play.shared(
        "bet", f"Set all {play.attempt.tokens} tokens aside, to be doubled at the next milestone?"
    )
    return ask.add("decline").add("bet", place_bet()) if play.attempt.tokens else ask.add("decline")


@step
def place_bet(play: Play) -> None:
    play.attempt.bet, play.attempt.tokens = play.attempt.tokens, 0


@step
def better_offer(play: Play) -> Ask:
    ask = play.shared("offer", "Does a hero of the roster fight for the enemy?").add("decline")
    for member in outsiders(play):
        ask.add(f"send {play.label(member)}", defect(member.team, member.hero))
    return ask


@step
def defect(play: Play, team: int, name: str) -> None:
    play.attempt.turncoat, play.attempt.turncoat_hurt = Member(team, name), Injuries()


def recall_turncoat(play: Play) -> None:
    """It adds its injuries to its record (`event.offer-detail`)."""
    attempt = play.attempt
    if attempt.turncoat is None:
        return
    hero, new = play.hero(attempt.turncoat), attempt.turncoat_hurt
    old, suit = hero.hurt, hero.armor if heroes.wears_armor(play, hero) else None
    most = (
        play.cards["gear"][suit.card]["armor"]
        if suit
        else heroes.card_of(play, hero).get("armor", 0)
    )
    total = Injuries(
        ko=old.ko or new.ko,
        bleed=min(old.bleed + new.bleed, play.cards["condition"]["bleed"].get("most", 1)),
        arms=min(old.arms + new.arms, 2),
        legs=min(old.legs + new.legs, 2),
        lost_armor=min((suit or old).lost_armor + new.lost_armor, most),
        broken=[
            at for at in new.broken if at < len(heroes.held_gear(play, hero)) + len(hero.items)
        ],
        dropped=old.dropped if old.arms else new.dropped,
    )
    battle.wound(play, hero, total)
    attempt.turncoat = None


@step
def potion(play: Play) -> None:
    play.then(*map(offer_potion, party_players(play)))


@step
def offer_potion(play: Play, player: str) -> Ask:
    ask = Ask("potion", "Does one of your heroes drink the unknown potion?", player).add("decline")
    for at, member, hero in play.party():
        if hero.player == player:
            ask.add(f"drink {play.label(member)}", drink(at))
    return ask


@step
def drink(play: Play, place: int) -> None:
    member = play.attempt.party[place]
    member.potion = play.roll_on(play.tables.milestones.potion)
    play.tell(f"{member.hero} begins the next battle under {member.potion}.", "event.potion-detail")


@step
def only_one(play: Play) -> None:
    """`event.only-one-detail`"""
    players = party_players(play)
    play.attempt.bouts = {player: [0, 0] for player in players}
    play.then(*itertools.starmap(bout, itertools.combinations(players, 2)), crown(), stop())


@step
def bout(play: Play, one: str, other: str) -> None:
    sides = [
        [at for at in muster.placed(play) if play.hero(play.attempt.party[at]).player == it]
        for it in (one, other)
    ]
    fit = [
        any(not play.hero(play.attempt.party[at]).hurt.is_defeated for at in side) for side in sides
    ]
    if not all(fit):
        for player, is_fit in zip((one, other), fit, strict=True):
            play.attempt.bouts[player][0] += is_fit
        return
    play.tell(f"{one} is Red, and {other} is Blue.", "event.only-one")
    setup = muster.terms(play) | {"chooser": None, "exhaustion": 0}
    play.then(score_bout(one, other))
    battle.begin(
        play,
        setup
        | {"red": muster.heroes_side(play, sides[0]), "blue": muster.heroes_side(play, sides[1])},
        sides,
        lasts=False,
    )


@step
def score_bout(play: Play, one: str, other: str) -> None:
    outcome, bouts = play.attempt.outcome, play.attempt.bouts
    bouts[one] = [bouts[one][0] + outcome.won, bouts[one][1] + outcome.foes_defeated]
    has_won = not outcome.won and not outcome.is_draw
    bouts[other] = [bouts[other][0] + has_won, bouts[other][1] + outcome.heroes_defeated]


@step
def crown(play: Play) -> None:
    players, scores = zip(*play.attempt.bouts.items(), strict=True)
    (best,) = tokens.roll_off(
        play, [at for at, score in enumerate(scores) if score == max(scores)], 1
    )
    play.attempt.victor = players[best]
    play.tell(f"{players[best]} wins, and has a double share. The run is over.", "event.only-one")


@step
def drop_out(play: Play) -> None:
    play.then(*(offer_exit(at) for at, _, _ in play.party()))


@step
def offer_exit(play: Play, place: int) -> Ask:
    member = play.attempt.party[place]
    ask = Ask(
        "drop-out", f"Does {member.hero} leave the run, and recover?", play.hero(member).player
    )
    return ask.add(f"stay {play.label(member)}").add(
        f"leave {play.label(member)}", leave_run(place)
    )


@step
def leave_run(play: Play, place: int) -> None:
    """`event.drop-detail`"""
    play.attempt.party[place].has_left = True
    cure(play.hero(play.attempt.party[place]), *TYPES)


@step
def mvp(play: Play) -> None:
    play.then(vote(""))


@step
def vote(play: Play, votes: str) -> Ask | None:
    """`votes` is a digit for each vote so far: the place of the hero (`event.mvp-detail`)."""
    players, party = party_players(play), play.party()
    if len(votes) < len(players):
        ask = Ask("mvp", "Who is the most valuable hero?", players[len(votes)])
        for at, member, _ in party:
            ask.add(f"vote {play.label(member)}", vote(f"{votes}{at}"))
        return ask
    most = max(map(votes.count, votes))
    (best,) = tokens.roll_off(play, [at for at, _, _ in party if votes.count(str(at)) == most], 1)
    member = play.attempt.party[best]
    play.state.teams[member.team].mvp = member.hero
    play.tell(f"{member.hero} will have a double share of the next run.", "event.mvp")
    return None


DILEMMAS: dict[str, Callable[[], Pending]] = {
    "throw-match": throw_match,
    "double-or-nothing": double_or_nothing,
    "better-offer": better_offer,
    "potion": potion,
    "only-one": only_one,
    "drop-out": drop_out,
    "mvp": mvp,
}
