"""The lab's charts, each as the text of an SVG."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

import altair as alt
import polars as pl
import vl_convert

_VERDICTS = ["strong", "weak", "fair", "unmeasured"]
_WIDTH = 520


def _svg(chart: Any) -> str:
    styled = chart.configure(font="sans-serif").configure_axis(
        labelFontSize=12, titleFontSize=12, labelLimit=200
    )
    # The data is all in the chart, so nothing may be fetched.
    return vl_convert.vegalite_to_svg(styled.to_dict(), allowed_base_urls=[])


def _chart(frame: pl.DataFrame) -> alt.Chart:
    return alt.Chart({"values": frame.to_dicts()})


def effects(cards: pl.DataFrame, margin: float) -> str:
    """`cards` has a `label` for each."""
    edge = max(cards.select(pl.max_horizontal(-pl.col("low"), "high").max()).item(), margin) * 1.05
    scale, title = alt.Scale(domain=[-edge, edge], nice=False), "Effect on winning, in points"
    colours = alt.Scale(domain=_VERDICTS, range=["#c0392b", "#2166ac", "#1b7837", "#777777"])
    shapes = alt.Scale(
        domain=_VERDICTS, range=["triangle-right", "triangle-left", "circle", "cross"]
    )
    base = _chart(cards).encode(
        y=alt.Y("label:N", sort=cards["label"].to_list(), title=None),
        color=alt.Color("verdict:N", scale=colours, title=None),
    )
    band = _chart(pl.DataFrame({"low": [-margin], "high": [margin]})).mark_rect(color="#e4efe1")
    layers = alt.layer(
        band.encode(x=alt.X("low:Q", scale=scale, title=title), x2="high:Q"),
        base.mark_rule(strokeWidth=2).encode(x=alt.X("low:Q", title=title), x2="high:Q"),
        base.mark_point(filled=True, size=90, opacity=1).encode(
            x=alt.X("effect:Q", title=title), shape=alt.Shape("verdict:N", scale=shapes, title=None)
        ),
    )
    return _svg(layers.properties(width=_WIDTH, height=alt.Step(18)))


def matchups(frame: pl.DataFrame, labels: Mapping[str, str], even: float) -> str:
    named = frame.with_columns(pl.col("card", "against").replace(labels))
    order = [it for it in labels.values() if it in named["card"]]
    base = _chart(named).encode(
        x=alt.X(
            "against:N", sort=order, title="Against a side with", axis=alt.Axis(labelAngle=-40)
        ),
        y=alt.Y("card:N", sort=order, title="Score of a side with"),
    )
    scale = alt.Scale(
        domain=[even - 30, even, even + 30],
        range=["#8fbfe0", "#f7f7f7", "#f0a080"],
        clamp=True,
        interpolate="rgb",
    )
    cells = base.mark_rect(stroke="white").encode(
        color=alt.Color("score:Q", scale=scale, legend=None)
    )
    text = base.mark_text(fontSize=11).encode(text=alt.Text("score:Q", format=".0f"))
    step = alt.Step(max(min(_WIDTH // len(order), 48), 22))
    return _svg(alt.layer(cells, text).properties(width=step, height=step))


def lengths(frame: pl.DataFrame) -> str:
    least, most = frame["rounds"][0], frame["rounds"][-1]
    step = (most - least) // 40 + 1
    bars = _chart(frame.with_columns(pl.col("rounds") // step * step)).mark_bar(color="#667788")
    rounds = alt.X(
        "rounds:O",
        scale=alt.Scale(domain=list(range(least // step * step, most + 1, step))),
        axis=alt.Axis(labelAngle=0, labelOverlap=True, labelSeparation=4),
        title="Rounds" if step == 1 else f"Rounds, in steps of {step}",
    )
    matches = alt.Y("sum(matches):Q", title="Matches")
    return _svg(bars.encode(x=rounds, y=matches).properties(width=_WIDTH, height=160))


def sweep(scores: pl.DataFrame, number: str, subject: str, even: float) -> str:
    base = _chart(scores).encode(
        x=alt.X("value:Q", title=number, axis=alt.Axis(tickMinStep=1), scale=alt.Scale(zero=False))
    )
    title = "Score, in percent"
    layers = alt.layer(
        base.mark_area(opacity=0.2).encode(
            y=alt.Y("low:Q", title=title, scale=alt.Scale(zero=False)), y2="high:Q"
        ),
        base.mark_line(point=True).encode(y=alt.Y("score:Q", title=title)),
        _chart(pl.DataFrame({"even": [even]}))
        .mark_rule(strokeDash=[4, 4])
        .encode(y=alt.Y("even:Q", title=title)),
    )
    return _svg(layers.properties(width=_WIDTH, height=300, title=f"The score of {subject}"))
