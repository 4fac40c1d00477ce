"""The loot lottery."""

from __future__ import annotations

from lanista.campaign.flow import Ask, Play, step
from lanista.campaign.state import SpoilKind
from lanista.campaign.tables import AGAIN

POOL = -1
"""In place of a team: the run's tokens pay, and the host has the spoil."""
_KINDS: dict[str, SpoilKind] = {
    "spell": "spell",
    "alchemy": "recipe",
    "technique": "technique",
    "weapon": "weapon",
    "armor": "armor",
    "offhand": "offhand",
}


def _tokens(play: Play, team: int) -> int:
    return play.attempt.tokens if team == POOL else play.state.teams[team].tokens


def _ask(play: Play, team: int, kind: str, prompt: str) -> Ask:
    return Ask(kind, prompt, (play.host if team == POOL else play.state.teams[team]).players[0])


@step
def pay_tokens(play: Play, team: int, tokens: int) -> None:
    (play.attempt if team == POOL else play.state.teams[team]).tokens -= tokens


@step
def lottery(play: Play, team: int, tier: int) -> Ask:
    """`loot.cost`, `loot.higher-cost`"""
    tokens = _tokens(play, team)
    ask = _ask(play, team, "lottery", f"The loot lottery: you have {tokens} tokens.").add("finish")
    for wanted in range(1, min(tier + 1, play.content.top_tier) + 1):
        price = 2 * wanted if wanted > tier else wanted
        if tokens >= price:
            roll = roll_loot(team, wanted, "", wanted <= tier)
            ask.add(
                f"roll {wanted}",
                pay_tokens(team, price),
                roll,
                lottery(team, tier),
                note=f"{price} token{'s' * (price > 1)}",
            )
    return ask


@step
def roll_loot(play: Play, team: int, tier: int, kind: str, can_reroll: bool) -> None:
    """`loot.dice`. `kind` keeps the type."""
    kind = kind or play.roll_on(play.tables.loot.type)
    die = _table(play, kind, tier)
    while die[(roll := play.roll(len(die))) - 1] == AGAIN:
        pass
    play.then(review_loot(team, tier, kind, roll, can_reroll))


def _table(play: Play, kind: str, tier: int) -> tuple[str, ...]:
    return next(dice for name, dice in play.tables.loot.spoils.items() if name == kind)[tier]


@step
def review_loot(play: Play, team: int, tier: int, kind: str, roll: int, can_reroll: bool) -> Ask:
    """`loot.lower-detail`"""
    cell, tokens, price = (
        _table(play, kind, tier)[roll - 1],
        _tokens(play, team),
        play.tables.prices.change_loot,
    )
    ask = _ask(
        play, team, "loot", f"Tier {tier} {kind}, roll {roll}: {cell}. You have {tokens} tokens."
    )
    ask.add(f"take {kind} {tier} {cell}", take_loot(team, tier, kind, cell))
    pay, note = pay_tokens(team, price), f"{price} token"
    if tokens >= price and can_reroll:
        ask.add("reroll type", pay, roll_loot(team, tier, "", True), note=note)
        ask.add("reroll spoil", pay, roll_loot(team, tier, kind, True), note=note)
    lower = _table(play, kind, tier - 1)[roll - 1 : roll] if tier > 1 else []
    if tokens >= price and lower not in ([], [AGAIN]):
        ask.add(
            "step down",
            pay,
            review_loot(team, tier - 1, kind, roll, can_reroll),
            note=f"{note}: {lower[0]}",
        )
    return ask


@step
def take_loot(play: Play, team: int, tier: int, kind: str, cell: str) -> Ask | None:
    """`loot.random-rune`"""
    (card, _, enchantment), runes = cell.partition(" "), play.tables.runes
    if not enchantment.endswith("-rune"):
        play.then(gain_spoil(team, tier, kind, card, enchantment))
        return None
    is_ranged = play.cards["weapon"].get(card, {}).get("ranged")
    triggers = runes.recipe if card == "recipe" else runes.ranged if is_ranged else runes.melee
    if enchantment == "random-rune":
        play.then(
            gain_spoil(
                team, tier, kind, card, f"{play.roll_on(runes.effect)}-{play.roll_on(triggers)}"
            )
        )
        return None
    ask = _ask(play, team, "rune", f"Which rune does the {card} have?")
    for rune in (
        f"{effect}-{trigger}"
        for effect in runes.effect
        for trigger in triggers
        if AGAIN not in (effect, trigger)
    ):
        ask.add(f"rune {rune}", gain_spoil(team, tier, kind, card, rune))
    return ask


@step
def gain_spoil(play: Play, team: int, tier: int, kind: str, card: str, enchantment: str) -> None:
    own = play.host if team == POOL else play.state.teams[team]
    if card == "recipe":
        own.loose.append(own.spoil("recipe", enchantment, tier))
    else:
        own.loose.append(own.spoil(_KINDS[kind], card, tier, enchantment))
    play.tell(f"{own.name} gains {own.loose[-1]}.", "loot.dice")
