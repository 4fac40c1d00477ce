"""Actions, odds and endings, put for a player."""

import re
from collections import Counter
from collections.abc import Sequence

import lanista

_ATTACKS = {"attack", "charge", "target", "act", "cast", "use", "play"}
_AIMS = {"tile", "choose", "pick", "style", "with"}
"""Verbs that only settle how an attack is made."""


def rounded(text: str) -> str:
    """Points on a table are exact, and too long to read."""
    return re.sub(r"-?\d+\.\d{3,}", lambda it: f"{round(float(it[0]), 1) + 0:g}", text)


def caption(action: lanista.Action, view: lanista.View) -> str:
    """Its text, with its note, and with the name of a unit whose id does not give that."""
    text = rounded(str(action))
    if action.note:
        return f"{action.verb if text.count(',') > 2 else text} ({action.note})"
    named = next((it for it in (action.target, action.unit) if it in text.split()), None)
    name = next((unit.name for unit in view.units if unit.id == named), "")
    is_plain = all(word in text for word in re.findall(r"\w+", name.lower()))
    text = text if is_plain else f"{text} ({name})"
    return text + ", on your side" * is_friendly(action, view)


def is_friendly(action: lanista.Action, view: lanista.View) -> bool:
    """Whether it might be an attack, and is aimed at a friend."""
    return action.verb in ("attack", "target") and any(
        unit.id == action.target for unit in view.friends
    )


def attacks(actions: Sequence[lanista.Action]) -> list[lanista.Action]:
    """Those that may have odds."""
    return [it for it in actions if it.verb in _ATTACKS | _AIMS]


def odds_of(view: lanista.View, action: str) -> "lanista.Odds":
    """In a sampled world, so that they give no secret away."""
    return lanista.odds(view.sample(0), action=action)


def short_odds(view: lanista.View, action: lanista.Action) -> str:
    """Such as `hurts 72%, mean 2.1; defeats 10%`. Empty if it is aimed at no enemy."""
    try:
        odds = odds_of(view, str(action))
    except lanista.LanistaError:
        return ""
    enemies = {unit.id for unit in view.enemies}
    nothing = "no harm" * (action.verb == "attack")
    if odds.defender not in enemies:
        return nothing
    rows = list(odds.outcomes.iter_rows(named=True))
    effects: Counter[str] = Counter()
    for row in rows:
        own = (
            it.removeprefix(f"{odds.defender} ")
            for it in row["effects"]
            if it.startswith(f"{odds.defender} ")
        )
        for effect in {re.sub(r"^gains |^is | \d+$", "", it) for it in own}:
            effects[effect] += row["probability"]
    hurts = sum(it["probability"] for it in rows if it["damage"] > 0)
    mean = sum(it["probability"] * it["damage"] for it in rows)
    defeats = sum(it["probability"] for it in rows if it["defeated"])
    parts = [f"hurts {percent(hurts)}, mean {mean:.1f}"] * (hurts > 0)
    parts += [f"defeats {percent(defeats)}"] * (defeats > 0)
    parts += [f"{effect} {percent(chance)}" for effect, chance in effects.most_common(2)]
    if not parts:
        return nothing
    # With no target yet, the odds are for the one that greedy would pick.
    whom = f"on {odds.defender}: " * (action.target != odds.defender)
    return whom + "about " * (not odds.exact) + "; ".join(parts)


def percent(chance: float) -> str:
    """Only what is certain reads as 0% or 100%."""
    if 1e-9 < chance < 0.005:
        return "<1%"
    return ">99%" if 0.995 < chance < 1 - 1e-9 else f"{chance:.0%}"


def ending(match: lanista.Match) -> str:
    """Who won, and by which rule."""
    result = match.result
    assert result
    (rule,) = [it for it in lanista.rules(match.game.id) if it.id == result.rule]
    return f"{match.view(0).prompt}\n{rule.text} [{rule.id}]"


def verdict(review: lanista.Review, seats: Sequence[str]) -> list[str]:
    """The costliest decisions."""
    if not review.mistakes:
        return ["No decision cost 1% in win chance. The rest was dice, cards and the other side."]
    return [f"Step {it.step}, {seats[it.seat]}, {it}" for it in review.mistakes]
