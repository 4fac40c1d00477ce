"""The odds of an attack's results, from the engine's own rules."""

from __future__ import annotations

import json
import re
import tomllib
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NoReturn

import polars as pl

from lanista._checks import MAX_SEED, whole
from lanista.content.origin import Origin, Table
from lanista.errors import LanistaError
from lanista.game import Game, checked_game
from lanista.lab.frames import Report
from lanista.match import Match

_OUTCOMES: dict[str, Any] = {
    "probability": pl.Float64,
    "damage": pl.Int64,
    "defeated": pl.Boolean,
    "effects": pl.List(pl.String),
}
_MOST_ANSWERS = 5
_BOOKKEEPING = {"moved", "acted", "attacked", "activated", "engaged"}
"""Statuses that say only that the attack was made."""


@dataclass(frozen=True, kw_only=True, eq=False)
class Odds(Report):
    game: str
    action: str
    defender: str | None
    """The id of the unit that `damage` and `defeated` are about."""
    exact: bool
    samples: int | None
    """How many times it was played, if it had too many ways to fall to be worked out."""
    assumptions: list[str]
    outcomes: pl.DataFrame
    """`probability`, the Health that the defender loses as `damage`, `defeated`, and all other
    `effects` in words."""


def odds(
    source: Game | Match,
    attacker: str | None = None,
    defender: str | None = None,
    *,
    action: str | None = None,
    choose: Sequence[str] = (),
    seed: int = 0,
) -> Odds:
    """The distribution of what an attack leads to, up to the next choice of what to do.

    Give a game and two cards, or else an `action` for a match or for a game that has a position.
    A choice on the way is the first text in `choose` that is legal, or else what `greedy` prefers.
    `seed` matters only if it has to sample.
    """
    seed, assumptions, target = whole("seed", seed, 0, MAX_SEED), [], None
    given = [choose] if isinstance(choose, str) else choose or ()
    choose = wanted = [" ".join(str(it).lower().split()) for it in given]
    if attacker is not None or defender is not None:
        if attacker is None or defender is None:
            raise LanistaError("name both the attacker and the defender")
        match, terms = _staged(checked_game(source), attacker, defender)
        action, choose = action or terms["action"], [*choose, *terms.get("choose", ())]
        assumptions, target = [terms["note"]], terms["defender"]
    elif isinstance(source, Match) and action:
        match = source
    elif action and checked_game(source)._position is not None:
        match = checked_game(source).new_match(seed)
    else:
        raise LanistaError("name an attacker and a defender, or give a position and an action")
    match.copy().play(action)
    if not (reckoned := match._match.odds(str(action), choose, seed)):
        raise LanistaError(f"`{action}` is only part of something; odds begin with the attack")
    found = json.loads(reckoned)
    before = {it["id"]: it for it in found["before"]}
    aimed = next((it.target for it in match.legal_actions() if str(it) == found["action"]), None)
    teams = match.game.teams
    foes = {
        unit: it
        for unit, it in before.items()
        if it["seat"] is None or teams[it["seat"]] != teams[match.seat or 0]
    }
    target = target or aimed or _most_hurt(foes, found["outcomes"])
    chances: dict[tuple[int, bool, tuple[str, ...]], float] = defaultdict(float)
    for changes, probability in found["outcomes"]:
        units, winners = changes["units"], changes["winners"]
        # One whose fall ends the match may be left on the table.
        for unit in units if winners is not None else ():
            unit["in_play"] = unit.get("in_play") and unit["health"] > 0
        hit = next((it for it in units if it["id"] == target), None)
        damage, defeated = (
            (_loss(before[hit["id"]], hit), not hit.get("in_play")) if hit else (0, False)
        )
        effects = [
            it for unit in units for it in _effects(before.get(unit["id"]), unit, unit is hit)
        ]
        if winners is not None:
            effects += [f"{match.game.seats[it]} wins" for it in winners] or ["nobody wins"]
        chances[damage, defeated, tuple(effects)] += probability
    answers = {answer for *_, given in found["choices"] for answer in given}
    assumptions += _choices(match.game, found["choices"], choose)
    assumptions += [f"Nobody came to answer `{it}`." for it in wanted if it not in answers]
    rows = [
        (it, damage, defeated, list(effects))
        for (damage, defeated, effects), it in sorted(chances.items())
    ]
    return Odds(
        game=match.game.id,
        action=found["action"],
        defender=target,
        exact=found["samples"] is None,
        samples=found["samples"],
        assumptions=assumptions,
        outcomes=pl.DataFrame(rows, _OUTCOMES, orient="row"),
    )


def _staged(game: Game, attacker: str, defender: str) -> tuple[Match, Table]:
    """The pack's `odds.toml.jinja` is a position for any two cards, with the attack to make."""
    import jinja2

    def refuse(why: str) -> NoReturn:
        raise LanistaError(why)

    if game._position is not None:
        raise LanistaError("give either two cards or a position, and not both")
    spec = game._spec.reopened()
    named = {"attacker": game._card_named(attacker), "defender": game._card_named(defender)}
    template = jinja2.Template((spec.pack.folder / "odds.toml.jinja").read_text(encoding="utf-8"))
    table = tomllib.loads(
        template.render(
            named, setup=spec.data["setup"], cards=list(game.cards.values()), refuse=refuse
        )
    )
    spec.lay_situation(table, Origin("the position for these odds"))
    return Game(spec).new_match(0), table["odds"]


def _loss(before: Table, after: Table) -> int:
    """Of the Stage that it was in, if it has several."""
    is_left = after.get("in_play") and (after["stage"] or [0])[0] == (before["stage"] or [0])[0]
    return int(before["health"] - (after["health"] if is_left else 0)) if before["in_play"] else 0


def _most_hurt(before: Table, outcomes: list[tuple[Table, float]]) -> str | None:
    losses: dict[str, float] = defaultdict(float)
    for changes, probability in outcomes:
        for unit in (it for it in changes["units"] if it["id"] in before):
            losses[unit["id"]] += probability * _loss(before[unit["id"]], unit)
    return max((it for it in losses if losses[it] > 0), key=losses.__getitem__, default=None)


def _effects(before: Table | None, after: Table, is_defender: bool) -> Iterator[str]:
    unit = after["id"]
    if not (before and before["in_play"]):
        yield from [f"{unit} comes into play"] * bool(after.get("in_play"))
        return
    if not after.get("in_play"):
        yield from [f"{unit} is defeated"] * (not is_defender)
        return
    if (loss := _loss(before, after)) and not is_defender:
        yield f"{unit} {'loses' if loss > 0 else 'regains'} {abs(loss)} Health"
    if before["stage"] and after["stage"][0] != before["stage"][0]:
        stage, boxes = after["stage"]
        yield f"{unit} enters Stage {stage}"
        if marked := boxes - after["health"]:
            yield f"{unit} loses {marked} Health of that Stage"
    if after["place"] != before["place"]:
        yield f"{unit} is moved"
    for status in sorted((before["statuses"] | after["statuses"]).keys() - _BOOKKEEPING):
        if change := after["statuses"].get(status, 0) - before["statuses"].get(status, 0):
            count = f" {abs(change):g}" * (abs(change) != 1)
            yield f"{unit} {'gains' if change > 0 else 'loses'} {status}{count}"


def _choices(
    game: Game, choices: list[tuple[int, str, list[str]]], preferred: Sequence[str]
) -> Iterator[str]:
    for seat, question, answers in choices:
        # A point on the table says little, and there can be hundreds.
        texts = list(dict.fromkeys(re.sub(r"^to -?[\d.]+,.*", "to a point", it) for it in answers))
        shown = " or ".join(
            [f"`{it}`" for it in texts[:_MOST_ANSWERS]] + ["others"] * (len(texts) > _MOST_ANSWERS)
        )
        how = "" if set(answers) <= set(preferred) else ", as greedy prefers"
        yield f"At the question `{question}`, {game.seats[seat]} answers {shown}{how}."
    if not choices:
        yield "Nobody has a choice to make on the way."
