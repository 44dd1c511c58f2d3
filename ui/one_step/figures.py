"""Distinct n-grams, words and BPE tokens as a corpus is read."""

import numpy as np
import plotly.graph_objects as go

from core.embeddings.textbook.growth import Growth
from core.locales import tr
from core.pictures.palette import BLUE, GREEN, ORANGE
from ui.frame import theme


def growth_figure(growth: Growth, vocabulary: int, shortest: int, longest: int) -> go.Figure:
    ngrams = tr("n-grams of {shortest} to {longest} characters", shortest=shortest, longest=longest)
    fixed = np.full(len(growth.words_read), vocabulary)
    curves = [
        (ngrams, growth.distinct_ngrams, BLUE, "solid"),
        (tr("whole words"), growth.distinct_words, GREEN, "dot"),
        (tr("BPE's vocabulary"), fixed, ORANGE, "dash"),
    ]
    traces = [
        go.Scatter(
            x=growth.words_read,
            y=counts,
            name=f"{name}: {counts[-1]:,}",
            mode="lines",
            line={"color": colour, "dash": dash, "width": 4},
            hovertemplate=f"{name}: %{{y:,}}<extra></extra>",
        )
        for name, counts, colour, dash in curves
    ]
    return theme.figure(
        *traces,
        height=440,
        hovermode="x unified",
        legend_font_size=17,
        xaxis_title=tr("words of your corpus read, in random order"),
        yaxis_title=tr("distinct pieces, each needing a row"),
        yaxis_rangemode="tozero",
    )
