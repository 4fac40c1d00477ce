"""The milestone events that are a battle of their own (`milestone.special-battle`)."""

from __future__ import annotations

from collections.abc import Callable

from lanista.campaign import foes, ramp, tokens
from lanista.campaign.battle import prepare
from lanista.campaign.flow import Ask, Play, step, stop
from lanista.campaign.injuries import recover
from lanista.campaign.loot import POOL, roll_loot
from lanista.campaign.state import MASTER, Foe, Pending, Squad


def _meet(play: Play, squad: Squad, event: str, amount: int = 0, only: int = -1) -> None:
    play.attempt.rivals = squad
    play.tell(f"The opponents are {foes.describe(play, squad)}.", f"event.{event}")
    play.then(prepare(only), settle_challenge(event, amount), leave_challenge())


def _team_of_cup(play: Play, tier: int) -> Squad:
    cup = play.content.cup(tier)
    team = cup.teams[play.roll(len(cup.teams)) - 1 if len(cup.teams) > 1 else 0]
    party = len(play.attempt.party)
    return foes.cup_squad(
        play, cup, team, party * (party > play.tables.tiers[play.attempt.tier].size)
    )


@step
def cup_preview(play: Play) -> Ask:
    ask = play.shared("stake", "How many tokens do you stake on the preview?")
    for stake in range(min(play.tables.milestones.most_staked, play.attempt.tokens) + 1):
        ask.add(f"stake {stake}", fight_preview(stake))
    return ask


@step
def fight_preview(play: Play, stake: int) -> None:
    _meet(play, _team_of_cup(play, play.attempt.tier), "cup-preview", stake)


@step
def bully_champion(play: Play) -> None:
    """`event.bully-detail`"""
    cup = play.content.cup(play.content.top_tier)
    squad, drawn = foes.cup_squad(play, cup, cup.teams[0]), list[int]()
    while len(drawn) < min(play.host.bullies, len(squad.foes)):
        drawn += {play.roll(len(squad.foes)) - 1} - set(drawn)
    is_whole = len(drawn) == len(squad.foes)
    squad.name, squad.foes = "Champions", [squad.foes[at] for at in drawn]
    _meet(play, squad, "bully-champion", is_whole)


@step
def duelist(play: Play) -> Ask:
    ask = play.shared("duelist", "Who fights the duel?")
    for at, member, hero in play.party():
        if not hero.hurt.is_defeated:
            ask.add(f"send {play.label(member)}", fight_duel(at))
    return ask


@step
def fight_duel(play: Play, place: int) -> None:
    """`event.duelist-detail`"""
    squad = foes.roll_squad(play, min(play.attempt.tier + 1, play.content.top_tier), 1, "A duelist")
    name = ramp.roll_class(play, squad)[1]
    for _ in range(MASTER):
        ramp.add_card(play, squad, name)
    _meet(play, squad, "duelist", place, place)


@step
def monster(play: Play) -> None:
    """`event.monster-detail`"""
    tier, tables = play.attempt.tier, play.tables
    if tables.monsters:
        beasts = [
            Foe(
                {
                    "card": min(
                        tables.monsters,
                        key=lambda it: abs(tables.monsters[it] - play.content.cup(tier).bp),
                    )
                }
            )
        ]
    else:
        count = foes.foe_count(play, tier)
        beasts = [
            Foe({"card": tables.stand_in_monster}, tables.tiers[tier].armor) for _ in range(count)
        ]
    _meet(play, Squad("Monsters", play.roll_on(tables.foes.formation), beasts), "monster")


@step
def rematch(play: Play) -> None:
    _meet(play, _team_of_cup(play, play.attempt.tier - 1), "rematch")


@step
def ladder_trolls(play: Play) -> None:
    tier = min(play.attempt.tier + play.roll(2), play.content.top_tier)
    _meet(
        play,
        foes.roll_squad(play, tier, foes.foe_count(play, tier), f"Trolls of tier {tier}"),
        "ladder-trolls",
    )


@step
def regional_politics(play: Play) -> None:
    tier, name = play.attempt.tier, "A faction (a stand-in: the book prints none)"
    _meet(
        play,
        foes.roll_squad(play, tier, foes.foe_count(play, tier), name, are_alike=True),
        "regional-politics",
    )


@step
def settle_challenge(play: Play, event: str, amount: int) -> None:
    """`amount` is the stake, whether the Champions were all there, or the duelist's place."""
    attempt, won = play.attempt, play.attempt.outcome.won
    after: list[Pending] = []
    tokens.earn(play)
    if event == "cup-preview":
        attempt.tokens += amount if won else -(amount // 2)
        play.tell(f"The stake is settled, leaving {attempt.tokens} tokens.", "event.preview-detail")
    if event == "duelist":
        attempt.exhaustion += not won
        play.then(recover(False), *[tokens.leech(amount)] * won)
        return
    if not won and (attempt.outcome.wiped or event == "rematch"):
        tokens.lose_half(play, "event.rematch" if event == "rematch" else "run.wipe")
    if not won:
        play.tell("The run is over.", "milestone.special-battle")
        after = [stop()]
    elif event == "monster":
        after = [roll_loot(POOL, attempt.tier, "", True)]
    elif event == "bully-champion":
        play.host.bullies = 1 if amount else play.host.bullies + 1
        after = [choose_trophy()] * amount
    play.then(recover(False), *after)


@step
def choose_trophy(play: Play) -> Ask:
    ask = play.shared("prize", "All the Champions are beaten. What type of spoil is the prize?")
    for kind in play.tables.loot.spoils:
        ask.add(f"prize {kind}", roll_loot(POOL, play.content.top_tier, kind, True))
    return ask


@step
def leave_challenge(play: Play) -> None:
    play.attempt.rivals = None


CHALLENGES: dict[str, Callable[[], Pending]] = {
    "cup-preview": cup_preview,
    "bully-champion": bully_champion,
    "duelist": duelist,
    "monster": monster,
    "rematch": rematch,
    "ladder-trolls": ladder_trolls,
    "regional-politics": regional_politics,
}
