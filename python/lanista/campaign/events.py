"""The milestone generator, and the events that need no battle or choice."""

from __future__ import annotations

from lanista.campaign.challenges import CHALLENGES
from lanista.campaign.dilemmas import DILEMMAS, outsiders, party_players
from lanista.campaign.flow import Ask, Play, step
from lanista.campaign.injuries import cure, cure_one
from lanista.campaign.ramp import spend
from lanista.campaign.state import Effect
from lanista.campaign.table_files import PACK
from lanista.campaign.tables import AGAIN


def _is_possible(play: Play, event: str) -> bool:
    """`milestone.impossible`"""
    match event:
        case "rematch":
            return play.attempt.tier > 1
        case "only-one":
            return len(party_players(play)) > 1
        case "better-offer":
            return bool(outsiders(play))
    return event != AGAIN


@step
def roll_event(play: Play, kind: str) -> None:
    """`kind` keeps the type."""
    milestones = play.tables.milestones
    kind = kind or play.roll_on(milestones.type)
    if not any(_is_possible(play, event) for event in milestones.events[kind]):
        play.tell(f"No {kind} event can happen now.", "milestone.impossible")
        return
    while not _is_possible(play, event := play.roll_on(milestones.events[kind])):
        pass
    play.then(review_event(kind, event))


@step
def review_event(play: Play, kind: str, event: str) -> Ask:
    attempt, price = play.attempt, play.tables.prices.reroll_event
    ask = play.shared("event", f"The event is {event} ({kind}). You have {attempt.tokens} tokens.")
    ask.add(f"accept {kind} {event}", begin_event(event))
    is_free = play.host.free_rerolls > 0
    if is_free or attempt.tokens >= price:
        pay, note = (use_free_reroll(), "free") if is_free else (spend(price), f"{price} token")
        ask.add("reroll type", pay, roll_event(""), note=note)
        ask.add("reroll event", pay, roll_event(kind), note=note)
    return ask


@step
def use_free_reroll(play: Play) -> None:
    play.host.free_rerolls -= 1


@step
def begin_event(play: Play, event: str) -> None:
    attempt, host = play.attempt, play.host
    if event in play.tables.sidequests:
        host.sidequests.append((event, attempt.tier))
        play.tell(f"A sidequest is unlocked: {event}.", "event.sidequest")
        return
    is_printed = f"event.{event}" in PACK.rules
    play.tell(f"The event is {event}.", f"event.{event}" if is_printed else "milestone.when")
    if lasting := play.tables.milestones.effects.get(event):
        is_stretched = attempt.has_karma and lasting.battles > 1
        attempt.effects.append(Effect(event, None if is_stretched else lasting.battles))
    elif scripted := CHALLENGES.get(event) or DILEMMAS.get(event):
        play.then(scripted())
    elif event == "stacked":
        attempt.extra_foes += 1
    elif event == "crowd-favorite":
        host.free_rerolls += 1
    elif event == "karma":
        host.has_karma = True
    elif event == "support-staff":
        for _, _, hero in play.party():
            cure(hero, "armor")
        play.then(*(cure_one(at) for at, _, _ in play.party()))


def count_down(play: Play) -> None:
    """After one of the run's own battles (`milestone.three-battles`)."""
    effects = play.attempt.effects
    for effect in effects:
        effect.battles = effect.battles and effect.battles - 1
    effects[:] = [effect for effect in effects if effect.battles != 0]
