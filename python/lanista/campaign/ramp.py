"""The mastery generator, and the changeup."""

from lanista.campaign.flow import Ask, Play, step
from lanista.campaign.foes import describe, foe_count, roll_foes, roll_squad
from lanista.campaign.picks import picks_of
from lanista.campaign.state import MASTER, Squad

_LEVEL_NAMES = ("untrained", "novice", "advanced", "master")


def has_room(play: Play, squad: Squad) -> bool:
    ramp = play.tables.ramp
    classes = (name for kind in ramp.type if kind in ramp.classes for name in ramp.classes[kind])
    return any(squad.stacks.get(name, 0) < MASTER for name in classes if name != "again")


def roll_class(play: Play, squad: Squad, kind: str = "") -> tuple[str, str]:
    """A type and a class that is not at master. `kind` keeps the type (`ramp.fourth-card`)."""
    while True:
        kind = kind or play.roll_on(play.tables.ramp.type)
        name = play.roll_on(play.tables.ramp.classes[kind])
        if squad.stacks.get(name, 0) < MASTER:
            return kind, name
        kind = ""


def add_card(play: Play, squad: Squad, name: str) -> None:
    squad.stacks[name] = level = squad.stacks.get(name, 0) + 1
    play.tell(f"The enemy gains a card: {name} ({_LEVEL_NAMES[level]}).", "ramp.card")
    if level == 1 and "song" in picks_of(play, {name: MASTER}):
        squad.song = play.roll_on(play.tables.ramp.song)
        play.tell(f"Its song is that of the {squad.song}.", "ramp.bard-song")


@step
def spend(play: Play, tokens: int) -> None:
    play.attempt.tokens -= tokens


@step
def new_card(play: Play, kind: str) -> None:
    if has_room(play, play.attempt.enemy):
        play.then(review_card(*roll_class(play, play.attempt.enemy, kind)))


@step
def review_card(play: Play, kind: str, name: str) -> Ask:
    """`ramp.spend-timing`"""
    attempt, prices = play.attempt, play.tables.prices
    ask = play.shared(
        "card",
        f"The enemy's new mastery card is {name} ({kind}). You have {attempt.tokens} tokens.",
    )
    ask.add(f"accept {name}", gain_card(name))
    if attempt.tokens >= (price := prices.reroll_card):
        ask.add("reroll type", spend(price), new_card(""), note=f"{price} token")
        ask.add("reroll class", spend(price), new_card(kind), note=f"{price} token")
    for held, level in attempt.enemy.stacks.items():
        if level < MASTER and attempt.tokens >= (price := prices.same_card):
            ask.add(f"same {held}", spend(price), gain_card(held), note=f"{price} tokens")
    return ask


@step
def gain_card(play: Play, name: str) -> None:
    add_card(play, play.attempt.enemy, name)


@step
def ramp_up(play: Play) -> None:
    """Before each later battle of a run (`ramp.card`, `option.slow-ramp`, `event.ringers`)."""
    attempt, effects = play.attempt, play.tables.milestones.effects
    usual = attempt.wins % 2 == 0 if play.setting("option.slow-ramp") else 1
    play.then(*[new_card("")] * (usual + sum(effects[it.event].cards for it in attempt.effects)))


def _count(play: Play) -> int:
    attempt = play.attempt
    milestones = attempt.wins // 3 if play.setting("option.milestone-enemy") else 0
    return foe_count(play, attempt.tier, attempt.extra_foes + milestones)


@step
def new_enemy(play: Play) -> None:
    """`foe.changeup`. It keeps its cards, unless the players then roll them again."""
    enemy, rolled = play.attempt.enemy, roll_squad(play, play.attempt.tier, _count(play))
    enemy.foes, enemy.formation = rolled.foes, rolled.formation
    play.tell(
        f"The enemy is {describe(play, enemy)}.",
        "foe.changeup" if play.attempt.wins else "foe.count",
    )
    if enemy.stacks:
        play.then(review_mastery())


@step
def review_mastery(play: Play) -> Ask:
    ask = play.shared(
        "changeup", "Does the new enemy keep the mastery cards, or roll as many again?"
    )
    return ask.add("keep").add("reroll mastery", reroll_mastery())


@step
def reroll_mastery(play: Play) -> None:
    """`ramp.changeup-count`"""
    enemy = play.attempt.enemy
    cards, enemy.stacks = sum(enemy.stacks.values()), {}
    for _ in range(cards):
        add_card(play, enemy, roll_class(play, enemy)[1])


@step
def review_enemy(play: Play) -> Ask:
    attempt, prices = play.attempt, play.tables.prices
    prompt = (
        f"Battle {attempt.wins + 1} is against {describe(play, attempt.enemy)}. "
        f"You have {attempt.tokens} tokens."
    )
    ask = play.shared("enemy", prompt).add("fight")
    for what, price in (("units", prices.reroll_units), ("formation", prices.reroll_formation)):
        if attempt.tokens >= price:
            ask.add(
                f"reroll {what}",
                spend(price),
                reroll_enemy(what),
                review_enemy(),
                note=f"{price} token",
            )
    return ask


@step
def reroll_enemy(play: Play, what: str) -> None:
    """`foe.reroll-scope`"""
    enemy = play.attempt.enemy
    if what == "units":
        enemy.foes = roll_foes(play, play.attempt.tier, len(enemy.foes))
    else:
        enemy.formation = play.roll_on(play.tables.foes.formation)
    play.tell(f"The enemy is now {describe(play, enemy)}.", f"foe.reroll-{what}")
