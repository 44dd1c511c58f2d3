"""Training replayed: the leading pairs, a sentence, the vocabulary and the compression."""

import numpy as np

from ...arrays import Longs
from ...bpe import TrainedTokenizer
from ...bpe.alphabet import cut
from ...bpe.milestones import milestones
from ...bpe.occurrences import Occurrences
from ...bpe.trace import spans_by_merge, trace_encoding
from ...bpe.vocabulary import matching_tokens
from ...corpus.opening import opening_sentence
from ...errors import Message
from ..picture import Picture
from ..record import pack
from . import token_words

SYMBOLS_LISTED = 60  # TOKENS_LISTED in merges.js

_LABELS = token_words.LABELS | {
    "start": Message("Before any merge"),
    "press_play": Message("Press play, or step with the arrow keys."),
    "merge": Message("Merge {step}"),
    "leaders": Message("Most frequent pairs of neighbouring tokens"),
    "wins": Message("The top pair wins by {margin}."),
    "only": Message("This is the only pair left."),
    "tie": Message(
        "Pairs marked “=” are tied. The one with the lowest ids, {left} + {right}, wins."
    ),
    "no_merges": Message("There is no merge to show."),
    "preview": Message("Your sentence"),
    "count": Message("{count} {count:token|tokens}"),
    "vocabulary": Message("Vocabulary: {count}, newest first"),
    "symbols": Message("Vocabulary: {count}, common symbols first"),
    "compression": Message("Characters per token: {ratio}"),
    "axis": Message("merges (log scale)"),
    "made_by": Message("id {token}, made by merge {step}"),
    "symbol": Message("id {token}, a starting symbol"),
    "merge_of": Message("{run}: merge {step}"),
    "only_in": Message("Only in {run}: {count} {count:token|tokens}"),
}


def picture(
    tokenizer: TrainedTokenizer,
    *,
    text: str | None = None,
    against: TrainedTokenizer | None = None,
    found: Occurrences | None = None,
    with_milestones: bool = True,
) -> Picture:
    """Step k shows `text`, by default a sentence of the corpus, after k merges.

    against: run A, drawn beside this one, which is then B.
    found: the words of a clicked token.
    """
    text = opening_sentence(tokenizer.excerpt) if text is None else text
    runs = [tokenizer] if against is None else [against, tokenizer]
    records = [_run(run, text) for run in runs]
    if against is not None:
        records[0] |= {"name": "A", "matches": matching_tokens(against, tokenizer)}
        records[1] |= {"name": "B", "matches": matching_tokens(tokenizer, against)}
    return Picture(
        "merges",
        pack({"runs": records, "found": token_words.record(tokenizer, found)}),
        last_step=max(len(run.merges) for run in runs),
        opens=0 if against is None else "last",
        labels=_LABELS,
        milestones=milestones(tokenizer) if with_milestones else (),
        seconds=1.3,
    )


def _run(tokenizer: TrainedTokenizer, text: str) -> dict[str, object]:
    trace, history = trace_encoding(tokenizer, text), tokenizer.history
    narrow = np.min_scalar_type(tokenizer.vocabulary_size)
    return {
        "labels": tokenizer.labels,
        "symbols": len(tokenizer.alphabet),
        "commonSymbols": _common_symbols(tokenizer).astype(narrow),
        "lefts": history.leaders[:, :, 0].astype(narrow),
        "rights": history.leaders[:, :, 1].astype(narrow),
        "counts": history.leaders[:, :, 2],
        "ratios": (tokenizer.characters / history.sizes).astype(np.float32),
        "characters": trace.characters,
        "pieceStarts": trace.piece_starts,
        "spans": spans_by_merge(tokenizer, trace),
    }


def _common_symbols(tokenizer: TrainedTokenizer) -> Longs:
    """By frequency in the excerpt. Ids go by code point, which says nothing about the text."""
    pieces = cut(tokenizer.excerpt, tokenizer.unit)
    symbols = tokenizer.alphabet.symbols(pieces)
    weights = np.repeat(pieces.counts, np.diff(symbols.offsets))
    counts = np.bincount(symbols.ids, weights, minlength=len(tokenizer.alphabet))
    return np.argsort(-counts, kind="stable")[:SYMBOLS_LISTED]
