"""Many draws against the theory."""

from collections.abc import Mapping, Sequence

import plotly.graph_objects as go

from core.decoding.sampling import Tally
from core.locales import tr
from core.pictures.palette import BLUE, ORANGE, RED, visible
from ui.frame.theme import escape, figure


def tally_figure(
    tally: Tally, labels: Sequence[str], pinned: Mapping[str, int] | None
) -> go.Figure:
    """`pinned` holds how often run A drew each token, by label."""
    names = [escape(visible(label)) for label in labels] + [tr("all others")]
    places = list(range(len(names)))  # two tokens may look alike, so they cannot be categories
    drawn = go.Bar(x=places, y=tally.counts, name=tr("Drawn"), marker_color=BLUE, hoverinfo="y")
    theory = go.Scatter(
        x=places,
        y=tally.expected.round(1),
        name=tr("Expected, ± 2 standard deviations"),
        mode="markers",
        marker={"color": ORANGE, "symbol": "diamond", "size": 13},
        error_y={"array": (2 * tally.deviations).round(1), "thickness": 2.5, "width": 9},
        hoverinfo="y",
    )
    tops = (tally.expected + 2 * tally.deviations).clip(min=tally.counts)
    highest, run_a = tops.max(), []
    if pinned is not None:
        earlier = [pinned.get(label, 0) for label in labels]
        earlier.append(sum(pinned.values()) - sum(earlier))
        highest = max(highest, *earlier)
        drawn.update(name=f"B: {drawn.name}", width=0.5)
        bars = go.Bar(x=[place - 0.38 for place in places], y=earlier, width=0.22, hoverinfo="y")
        run_a = [bars.update(name=f"A: {tr('Drawn')}", marker_color=RED, marker_pattern_shape="/")]
    counts = go.Scatter(
        x=places,
        y=tops + tops.max() / 40,
        text=[f"{count:,}" for count in tally.counts],
        mode="text",
        textposition="top center",
        cliponaxis=False,
        showlegend=False,
        hoverinfo="skip",
    )
    return figure(
        *run_a,
        drawn,
        theory,
        counts,
        height=400,
        barmode="overlay",
        xaxis={"tickvals": places, "ticktext": names, "tickfont_size": 16},
        yaxis={"title_text": tr("Times drawn"), "range": [-0.03 * highest, 1.15 * highest]},
    )
