"""Writes a balance report as one page, and a sweep as one picture."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

import jinja2
import polars as pl
from markupsafe import Markup

from lanista import _engine
from lanista._extras import need
from lanista._files import PathLike, as_path, write_whole
from lanista.content.origin import Table
from lanista.game import load
from lanista.lab.referee import Referee
from lanista.lab.subjects import changed_cards
from lanista.reference import rules
from lanista.render.text import printable

if TYPE_CHECKING:
    from lanista.lab.balancing import Balance
    from lanista.lab.tuning import Sweep

_MOST_IN_A_CHART = 150


def write_sweep(sweep: Sweep, path: PathLike) -> None:
    need("lab", "altair", "vl_convert")
    from lanista.lab import charts

    picture = charts.sweep(sweep.scores, sweep.number, printable(sweep.subject), sweep.even)
    write_whole(as_path(path), picture.encode())


def write_page(result: Balance, path: PathLike) -> None:
    need("lab", "altair", "vl_convert")
    from lanista.lab import charts

    game, shared = result._fixture.game, Counter(result.cards["name"])
    labels = {
        card: printable(name if shared[name] == 1 else f"{name} ({card})")
        for card, name in result.cards.select("id", "name").rows()
    }
    cards = result.cards.with_columns(label=pl.col("id").replace(labels))
    charted = cards.filter(pl.col("high") - pl.col("low") < 200)
    if len(charted) > _MOST_IN_A_CHART:
        charted = pl.concat(
            [charted.head(_MOST_IN_A_CHART // 2), charted.tail(_MOST_IN_A_CHART // 2)]
        )
    every_rule, even = {it.id: it for it in rules(game.id)}, 100 / result._fixture.teams
    environment = jinja2.Environment(autoescape=True, trim_blocks=True, finalize=_harmless)
    page = environment.from_string(
        (Path(__file__).parent / "page.html").read_text(encoding="utf-8")
    ).render(
        title=game.title,
        result=result,
        summary=result.summary,
        version=_engine.VERSION,
        cards=cards.to_dicts(),
        charted=len(charted),
        effects=len(charted) and Markup(charts.effects(charted, result.margin)),
        matchups=len(result.matchups) and Markup(charts.matchups(result.matchups, labels, even)),
        lengths=Markup(charts.lengths(result.lengths)),
        examples=list(_examples(result, labels)),
        rules=every_rule,
        options=game.options,
        setup=game._spec.data["setup"],
        sources=Counter(game.cards[it].fields["source"] or "original" for it in labels),
        own=changed_cards(load(game.id), game),
    )
    write_whole(as_path(path), page.encode())


def _harmless(value: object) -> object:
    return value if isinstance(value, Markup) else "\n".join(map(printable, str(value).split("\n")))


def _examples(result: Balance, labels: dict[str, str]) -> Iterator[Table]:
    """A win of the strongest card and a loss of the weakest, or else the first match."""
    strongest, weakest = result.cards["id"][0], result.cards["id"][-1]
    wanted = {
        (strongest, True): f"{labels[strongest]} wins",
        (weakest, False): f"{labels[weakest]} loses",
    }
    found = {
        result._examples[key]: title for key, title in wanted.items() if key in result._examples
    }
    referee = Referee(result._fixture)
    for number, title in (found or {0: "The first match"}).items():
        match, row = referee.played_alone(number)
        seats, teams = match.game.seats, match.game.teams
        yield {
            "title": title,
            "number": number,
            "rosters": {
                seats[teams.index(team)]: [labels[it] for it in cards]
                for team, cards in enumerate(row["rosters"])
            },
            "log": "\n".join(map(str, match.log())),
            "board": str(match.view(0)),
        }
