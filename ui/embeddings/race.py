"""The race: verdicts on three common claims, the measurements, and the neighbours themselves."""

from statistics import fmean

import streamlit as st

from core.embeddings.race import Race, Runner
from core.errors import Message
from core.locales import tr
from core.pictures.picture import Picture
from core.pictures.record import pack
from ui.embeddings.results import raced
from ui.embeddings.settings import METHOD
from ui.frame import player
from ui.frame.text import md
from ui.frame.workspace import Workspace

OUTCOMES = {
    "holds": Message("✓ True here"),
    "fails": Message("✗ The opposite here"),
    "unclear": Message("? This corpus cannot tell"),
}
MEASURES = {  # a field of Runner: its title, what it means, and how it is written
    "seconds": (Message("Training time"), Message("processor time; less is better"), "{:.2f} s"),
    "agreement": (Message("Steadiness"), Message("neighbours that two seeds share"), "{:.0%}"),
    "twins_found": (Message("Rare words"), Message("rare second names traced back"), "{:.0%}"),
    "analogies": (Message("Analogies"), Message("planted ones solved"), "{:.0%}"),
}
WORDS_LISTED = 3


def show(workspace: Workspace) -> None:
    race = raced(workspace)
    if race.stopped:
        return
    verdicts = [
        {
            "claim": tr(verdict.claim),
            "outcome": verdict.outcome,
            "answer": tr(OUTCOMES[verdict.outcome]),
            "evidence": tr(verdict.evidence),
        }
        for verdict in race.verdicts
    ]
    record = {
        "verdicts": verdicts,
        "methods": [METHOD.options[method] for method in race.runners],
        "measures": [
            _measure(race, name) for name in MEASURES if getattr(race.runners["cbow"], name)
        ],
        "neighbours": [
            _neighbours(race, tr("Neighbours of frequent words"), race.frequent),
            _neighbours(race, tr("Neighbours of rare words"), race.rare),
        ],
    }
    player.show(workspace, Picture("race", pack(record)))
    st.caption(
        md(
            "Three seeds each on {words:,} words; the ticks on a bar mark its single runs. "
            "A verdict needs a lead of a tenth, with no overlap between the runs.",
            words=race.words_read,
        )
    )


def _measure(race: Race, name: str) -> dict[str, object]:
    title, meaning, form = MEASURES[name]
    runs = [getattr(runner, name) for runner in race.runners.values()]
    return {
        "title": tr(title),
        "meaning": tr(meaning),
        "full": max(map(max, runs)) if name == "seconds" else 1,
        "bars": [{"runs": r, "mean": fmean(r), "text": form.format(fmean(r))} for r in runs],
    }


def _neighbours(race: Race, title: str, probes: dict[str, int]) -> dict[str, object]:
    def listed(runner: Runner, word: str) -> tuple[str, ...]:
        return runner.neighbours[word][:3]

    words = list(probes)[:: -(-len(probes) // WORDS_LISTED)]
    rows = [(w, probes[w], [listed(runner, w) for runner in race.runners.values()]) for w in words]
    return {"title": title, "rows": rows}
