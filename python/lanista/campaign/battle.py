"""A battle: played by hand or left to an agent, and then read back into the campaign."""

from __future__ import annotations

import json
import re
import time
from collections.abc import Sequence

from lanista import _engine
from lanista.campaign import heroes, muster
from lanista.campaign.flow import Ask, Play, draw, step
from lanista.campaign.foes import card_id
from lanista.campaign.state import Battle, Hero, Injuries, Outcome
from lanista.content.origin import Table

ENEMY_AGENT = "printed"
CHANTS = ("rage", "fury", "advantage", "poise")


def begin(play: Play, setup: Table, sides: Sequence[Sequence[int]], lasts: bool = True) -> None:
    play.state.battles += 1
    play.state.battle = Battle(setup, play.state.battles, [list(it) for it in sides], lasts)
    play.then(choose_commander())


@step
def prepare(play: Play, only: int) -> Ask | None:
    """A battle for the whole party, or if `only` is not negative for the hero in that place."""
    if play.attempt.wins and any(it.chants for it in muster.in_force(play)):
        ask = play.shared("chant", f"The fans chant for {play.attempt.wins} stacks. Of what?")
        for name in CHANTS:
            ask.add(f"chant {name}", fight(only, name, ""))
        return ask
    play.then(fight(only, "", ""))
    return None


@step
def fight(play: Play, only: int, chant: str, sidequest: str) -> None:
    play.attempt.chant = chant
    places, setup = muster.placed(play) if only < 0 else [only], muster.terms(play)
    if quest := play.tables.sidequests.get(sidequest):
        setup |= {"map": quest.map, "objective": quest.objective}
    setup |= {
        "red": muster.heroes_side(play, places),
        "blue": muster.enemy_side(play, play.attempt.opponents),
    }
    begin(play, setup, [places, []])


@step
def choose_commander(play: Play) -> Ask:
    ask = play.shared("battle", "Leave this battle to an agent, or play it by hand?")
    return ask.add("auto", play_on(True)).add("by hand", play_on(False))


def match_of(play: Play) -> _engine.Match:
    """The battle in progress, which is started or taken up from the save if need be."""
    battle = play.state.battle
    assert battle
    if play.match is None:
        game = play.content.stage(battle.setup)
        if battle.position is None:
            play.match = game.seeded_match(None, play.state.seed, battle.number)
        else:
            position = game.read_position(json.dumps(battle.position))
            play.match = game.resumed_match(position, bytes.fromhex(battle.generator))
    return play.match


def put_away(play: Play) -> None:
    """Writes a battle that is played by hand into the state, for a save."""
    if play.match and (battle := play.state.battle):
        battle.position, battle.generator = (
            json.loads(play.match.position()),
            play.match.generator().hex(),
        )


@step
def play_on(play: Play, is_auto: bool, action: str = "") -> None:
    """Plays the action if there is one, then lets the agents play until a person must decide."""
    battle, is_new = play.state.battle, play.match is None and not action
    assert battle
    match = match_of(play)
    first = 0 if is_new and battle.position is None else match.decisions + 1
    if action:
        match.play(action)
    own = play.agent if is_auto else None
    # The agents' dice depend on the decision, so that they need no saving.
    battle.decisions += 1
    number, began = draw(battle.number, "agents", battle.decisions), time.perf_counter()
    match.play_on([own, own if battle.sides[1] else ENEMY_AGENT], play.state.seed, number)
    play.battle_seconds += time.perf_counter() - began
    for entry in [] if is_auto else json.loads(match.entries(first, False)):
        play.state.log += [(line["text"], line["rule"]) for line in entry["events"]]
    if match.seat is not None:
        play.then(command())
        return
    result, position = json.loads(match.result() or ""), json.loads(match.position())
    play.match = play.state.battle = None
    conclude(play, battle, result["winners"], position)


@step
def command(play: Play) -> Ask:
    battle, match = play.state.battle, match_of(play)
    assert battle
    seat = match.seat or 0
    prompt, places = match.view(seat).prompt(), battle.sides[seat]
    # coop.who-decides
    named = re.search(rf"\b{('red', 'blue')[seat]}-(\d+)", prompt)
    is_a_hero = named and int(named[1]) <= len(places)
    owner = (
        places[int(named[1]) - 1] if named and is_a_hero else places[0] if battle.sides[1] else None
    )
    ask = Ask(
        "command",
        prompt,
        play.host.players[0] if owner is None else play.hero(play.attempt.party[owner]).player,
    )
    for action in map(str, match.legal_actions()):
        ask.add(action, play_on(False, action))
    return ask.add("auto", play_on(True), note="leave the rest to an agent")


def _labels(entries: Sequence[str]) -> list[str]:
    """What a battle calls each piece of gear: `axe`, then `axe-2`."""
    cards = [card_id(entry) for entry in entries]
    counts = (cards[:at].count(card) for at, card in enumerate(cards))
    return [
        f"{card}-{count + 1}" if count else card for card, count in zip(cards, counts, strict=True)
    ]


def injuries_of(unit: Table, after: Table) -> Injuries:
    """`injury.carry`. Drained Toughness lasts through one more battle (`injury.rest-clears`)."""
    stacks = {
        text.rpartition(" ")[0]: int(text.rpartition(" ")[2])
        for text in after["injuries"]
        if text[-1].isdigit()
    }
    labels = (
        _labels([*unit["gear"], *unit.get("slots", [])])
        if after["broken"] or after["dropped"]
        else []
    )
    return Injuries(
        ko=after["status"] != "standing",
        bleed=stacks.get("bleed", 0),
        arms=stacks.get("arm loss", 0),
        legs=stacks.get("leg loss", 0),
        lost_armor=stacks.get("destroy armor", 0),
        drained=max(min(after["drained"] - unit["drained"], 99), -99),
        broken=[at for at, label in enumerate(labels) if label in after["broken"]],
        dropped=next(
            (at for at, it in enumerate(labels[: len(unit["gear"])]) if it in after["dropped"]),
            None,
        ),
    )


def wound(play: Play, hero: Hero, hurt: Injuries) -> None:
    """Armor loss and breakage go on the item (`injury.gear`)."""
    carried, natural = [*heroes.held_gear(play, hero), *hero.items], hurt.lost_armor
    if hero.armor and heroes.wears_armor(play, hero):
        hero.armor.lost_armor, natural = hurt.lost_armor, hero.hurt.lost_armor
    for at in hurt.broken:
        carried[at].broken = True
    hero.hurt = Injuries(
        hurt.ko, hurt.bleed, hurt.arms, hurt.legs, natural, hurt.drained, [], hurt.dropped
    )


def _verdict(outcome: Outcome) -> str:
    if outcome.won:
        return "won" if outcome.routed else "won on the count"
    if outcome.wiped:
        return "lost in a wipe"
    return "drawn" if outcome.is_draw else "lost on the count"


def _fallen(side: Sequence[Hero], after: Sequence[Injuries]) -> int:
    """How many began the battle fit, and ended it defeated."""
    pairs = zip(side, after, strict=True)
    return sum(hurt.is_defeated and not hero.hurt.is_defeated for hero, hurt in pairs)


def conclude(play: Play, battle: Battle, winners: list[int], position: Table) -> None:
    attempt, setup = play.attempt, battle.setup
    red, blue = (
        [
            injuries_of(unit, position[f"{side}-{number}"])
            for number, unit in enumerate(setup[side], 1)
            if "gear" in unit
        ]
        for side in ("red", "blue")
    )
    party, rivals = ([play.hero(attempt.party[at]) for at in side] for side in battle.sides)
    standing = [] if battle.sides[1] else [foe for foe in attempt.opponents.foes if not foe.hurt.ko]
    own = blue[: len(standing)] if standing else blue
    # token.count, option.disabled-double
    double = (
        sum(it.is_disabled and not it.ko for it in own)
        if play.setting("option.disabled-double")
        else 0
    )
    attempt.outcome = outcome = Outcome(
        won=winners == [0],
        is_draw=not winners,
        wiped=all(it.is_defeated for it in red),
        routed=all(it.is_defeated for it in own),
        foes_defeated=_fallen(rivals, own) if rivals else sum(it.is_defeated for it in own),
        heroes_defeated=_fallen(party, red),
    )
    outcome.tokens = outcome.foes_defeated + double
    play.tell(
        f"The battle is {_verdict(outcome)}. Enemies defeated: {outcome.foes_defeated}.",
        "run.battle",
    )
    if not battle.lasts:
        return
    attempt.treatments = []
    # injury.rest-clears: it runs out for those who sat this battle out as well.
    for member in attempt.party:
        play.hero(member).hurt.drained = 0
    for foe in attempt.opponents.foes:
        foe.hurt.drained = 0
    for at, hero, hurt in zip(battle.sides[0], party, red, strict=True):
        wound(play, hero, hurt)
        attempt.party[at].potion = ""
    for number, unit in enumerate(setup["red"], 1):
        if "kept-by" in unit and position[f"red-{number}"]["status"] == "ko":
            keeper = party[unit["kept-by"] - 1]
            keeper.lost_summons += keeper.level("summoner") < 3
    # foe.fresh: only a cup's teams keep their wounds.
    for foe, hurt in zip(standing, own, strict=True) if attempt.kind == "cup" else ():
        foe.hurt = hurt
    if len(blue) > len(own):
        attempt.turncoat_hurt = blue[-1]
        outcome.tokens += outcome.heroes_defeated
