from __future__ import annotations

import re
from collections import defaultdict
from typing import Annotated

import typer

import lanista
from lanista_cli import flags
from lanista_cli.output import say, say_findings, say_json, say_rows


def odds(
    game: flags.GameId,
    attacker: Annotated[str | None, typer.Argument(metavar="[ATTACKER]", help="A card.")] = None,
    defender: Annotated[str | None, typer.Argument(metavar="[DEFENDER]", help="Another.")] = None,
    position: flags.Position = None,
    action: Annotated[
        str | None, typer.Option(metavar="TEXT", help="The action, as in `lanista play`.")
    ] = None,
    choose: Annotated[
        list[str] | None,
        typer.Option(metavar="TEXT", help="Answer so wherever it is legal. May be repeated."),
    ] = None,
    seed: Annotated[int, typer.Option(help="For odds that have to be sampled.")] = 0,
    content: flags.Content = None,
    replace: flags.Replace = False,
    setup: flags.Setup = None,
    options: flags.Options = None,
    changes: flags.Changes = None,
    as_json: flags.Json = False,
) -> None:
    """Give the odds of an attack, between two cards or from a position."""
    loaded = flags.load(game, content, replace, setup, options, changes, position)
    result = lanista.odds(loaded, attacker, defender, action=action, choose=choose or (), seed=seed)
    if as_json:
        say_json(result.to_dict())
    else:
        _report(result)


def _percent(chance: float) -> str:
    return "<0.01%" if chance < 0.00005 else f"{chance:.2%}"


def _report(result: lanista.Odds) -> None:
    damages, others = defaultdict[int, float](float), defaultdict[str, float](float)
    for chance, damage, defeated, effects in result.outcomes.rows():
        damages[damage] += chance
        for effect in [f"{result.defender} is defeated"] * defeated + effects:
            # A status is counted at any number of stacks.
            others[re.sub(r" [\d.]+$", "", effect)] += chance
    how = (
        "exact"
        if result.exact
        else f"sampled {result.samples:,} times, since the dice can fall in too many ways"
    )
    say_findings([f"{result.game}: `{result.action}`, {how}"])
    if result.defender:
        rows = [["Health lost", "Chance", "At least", ""]]
        for damage, chance in damages.items():
            at_least = sum(it for more, it in damages.items() if more >= damage)
            rows.append(
                [
                    str(damage),
                    _percent(chance),
                    _percent(at_least),
                    ("#" * round(30 * chance)).ljust(30),
                ]
            )
        say()
        say_rows(rows)
        say(f"On average {result.defender} loses {sum(it * damages[it] for it in damages):.2f}.")
    if others:
        say()
        say_rows(
            [
                ["Also", "Chance"],
                *([it, _percent(others[it])] for it in sorted(others, key=lambda it: -others[it])),
            ]
        )
    say()
    say_findings(result.assumptions)
