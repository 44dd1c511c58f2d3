"""The race: verdicts on three common claims, the measurements, and the neighbours themselves."""

from statistics import fmean

from ...embeddings.options import METHOD_NAMES
from ...embeddings.race import Measurements, Race
from ...errors import Message
from ...locales import tr
from ..picture import Picture
from ..record import pack

OUTCOMES = {
    "holds": Message("✓ True here"),
    "fails": Message("✗ The opposite here"),
    "unclear": Message("? This corpus cannot tell"),
}
MEASURES = {  # a field of Measurements: its title, what it means, and how it is written
    "seconds": (Message("Training time"), Message("processor time; less is better"), "{:.2f} s"),
    "agreement": (Message("Steadiness"), Message("neighbours that two seeds share"), "{:.0%}"),
    "twins_found": (Message("Rare words"), Message("rare second names traced back"), "{:.0%}"),
    "analogies": (Message("Analogies"), Message("built into this sample, and solved"), "{:.0%}"),
}
WORDS_LISTED = 3


def picture(race: Race) -> Picture:
    """In the current language."""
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
        "methods": [METHOD_NAMES[method] for method in race.methods],
        "measures": [
            _measure(race, name) for name in MEASURES if getattr(race.methods["cbow"], name)
        ],
        "neighbours": [
            _neighbours(race, tr("Neighbours of frequent words"), race.frequent),
            _neighbours(race, tr("Neighbours of rare words"), race.rare),
        ],
    }
    return Picture("race", pack(record))


def _measure(race: Race, name: str) -> dict[str, object]:
    title, meaning, form = MEASURES[name]
    runs = [getattr(measured, name) for measured in race.methods.values()]
    return {
        "title": tr(title),
        "meaning": tr(meaning),
        "full": max(map(max, runs)) if name == "seconds" else 1,
        "bars": [{"runs": r, "mean": fmean(r), "text": form.format(fmean(r))} for r in runs],
    }


def _neighbours(race: Race, title: str, probes: dict[str, int]) -> dict[str, object]:
    def listed(measured: Measurements, word: str) -> tuple[str, ...]:
        return measured.neighbours[word][:3]

    words = list(probes)[:: -(-len(probes) // WORDS_LISTED)]
    rows = [
        (w, probes[w], [listed(measured, w) for measured in race.methods.values()]) for w in words
    ]
    return {"title": title, "rows": rows}
