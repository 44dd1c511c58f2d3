"""The panel beside the tree that shows the counts behind an n-gram's probability."""

import math
from collections.abc import Sequence

from ...decoding.notation import written
from ...errors import Message
from ...lm.ngram_evidence import Evidence
from .texts import Captions, Speller

LABELS = {
    "context": Message("After"),
    "followed": Message("it came"),
    "adds": Message("which adds"),
    "smoothing": Message(
        "In a shorter context, Kneser-Ney smoothing counts each different preceding token once."
    ),
    "anything": Message("anything"),
    "start": Message("sentence start"),
    "times": Message("{count} of {total} {total:time|times}"),
    "never": Message("context never seen"),
    "followers": Message("Commonest after"),
    "close": Message("Close"),
}


def record(
    evidence: Evidence, speller: Speller, node: Sequence[int], step: float, captions: Captions
) -> dict[str, object]:
    """`step` is the probability on the node, which token healing may have raised."""
    model = speller.model

    def context(tokens: Sequence[int]) -> list[str | None]:
        return [None if token == model.end_id else model.label(token) for token in tokens]

    notes = [_status(evidence)]
    if not math.isclose(step, evidence.probability, rel_tol=1e-6):
        healed = Message(
            "Among the tokens that can finish the prompt, that becomes {step}.", step=written(step)
        )
        notes.append(healed)
    title = Message(
        "Why {probability} for “{token}”?",
        probability=written(step),
        token=model.label(evidence.token),
    )
    return {
        "node": list(node),
        "title": captions.add(title),
        "terms": [
            {
                "context": context(term.context),
                "count": term.count,
                "total": term.total,
                "share": written(term.share),
            }
            for term in evidence.terms
        ],
        "probability": written(evidence.probability),
        "notes": [captions.add(note) for note in notes],
        "known": context(evidence.known.context),
        "followers": [(model.label(token), count) for token, count in evidence.followers],
        "lines": evidence.lines,
    }


def _status(evidence: Evidence) -> Message:
    whole = evidence.terms[0]
    if not whole.context:
        return Message("An n-gram of order 1 reads no context: it only counts each token.")
    if not evidence.backed_off:
        return Message(
            "No back-off: the corpus has this n-gram. Its count is lowered by {discount}, and "
            "what that frees goes to shorter contexts.",
            discount=f"{evidence.discount:.2f}",
        )
    if whole.total:
        return Message(
            "Backed off: the token never followed the whole context, so all of its probability "
            "comes from shorter ones."
        )
    return Message("Backed off: the corpus never has the whole context, so shorter ones decide.")
