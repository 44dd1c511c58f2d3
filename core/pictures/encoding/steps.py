"""The encoder's linked list and heap, one pop at a time."""

from ...bpe import Tokenizer, TrainedTokenizer
from ...bpe.occurrences import Occurrences
from ...bpe.trace import trace_encoding
from ...corpus.opening import opening_sentence
from ...errors import Message, UserError
from ..merges import token_words
from ..picture import Picture
from ..record import pack

FULL_HEAP = 5  # entries: enough for a third level

_LABELS = token_words.LABELS | {
    "text": Message("The text, with the ids of finished words"),
    "list": Message("Linked list: each token knows its two neighbours"),
    "heap": Message("Min-heap: the lowest rank is always on top"),
    "entries": Message("{count} {count:entry|entries}"),
    "top": Message("top {shown} of {count}"),
    "empty": Message("The heap is empty, so this word is finished."),
    "place": Message("rank {rank} at {position}"),
    "linked": Message("Link the symbols"),
    "linked_why": Message(
        "Every pair of neighbours that has a merge rule goes on the heap, with its position. "
        "Rank 1 is the rule that was learned first."
    ),
    "merged": Message("Pop and merge"),
    "stale": Message("Pop and drop: the entry is stale"),
    "left_absorbed": Message("Its left token has since been merged into the token before it."),
    "pair_changed": Message("It is no longer the same pair. Position {position} now holds:"),
    "neighbours": Message("New neighbour pairs"),
    "pushed": Message("pushed with rank {rank}"),
    "no_rule": Message("no rule"),
    "ids": Message("Token ids"),
    "decoded": Message("Decoded again"),
}


def picture(
    tokenizer: Tokenizer, *, text: str | None = None, found: Occurrences | None = None
) -> Picture:
    """Encode `text`, by default a sentence of the corpus. The last step shows the result.

    found: the words of a clicked token.
    """
    trained = tokenizer if isinstance(tokenizer, TrainedTokenizer) else None
    if text is None:
        text = opening_sentence(trained.excerpt) if trained else ""
    trace = trace_encoding(tokenizer, text)
    if not trace.steps:
        raise UserError("There is nothing to encode. Type a word or a sentence.")
    used = {span.token for span in trace.spans}
    used.update(token for step in trace.steps for entry in step.heap for token in entry[2:])
    record = {
        "labels": {token: tokenizer.labels[token] for token in used},
        "characters": trace.characters,
        "pieceStarts": trace.piece_starts,
        "spans": trace.spans,
        "steps": [vars(step) for step in trace.steps],
        "ids": trace.ids,
        "decoded": tokenizer.decode(trace.ids),
        "hasCorpus": trained is not None,
        "found": token_words.record(tokenizer, found),
    }
    sizes = [min(step.heap_size, FULL_HEAP) for step in trace.steps]
    return Picture(
        "encoding",
        pack(record),
        last_step=len(trace.steps),
        opens=sizes.index(max(sizes)),
        labels=_LABELS,
        seconds=1.8,
    )
