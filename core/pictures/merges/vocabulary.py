"""The tokens that a search finds, and one token's family tree and words."""

from functools import partial

from ...bpe import TrainedTokenizer
from ...bpe.occurrences import WordIndex, occurrences
from ...bpe.vocabulary import Family, family_tree, find_tokens
from ...errors import Message
from ..picture import Picture
from ..record import pack
from . import token_words

SHOWN = 300

_LABELS = token_words.LABELS | {
    "found": Message("Tokens found: {count}"),
    "first": Message("Tokens: the first {shown} of {count}"),
    "none": Message("No token holds that. Try fewer letters, or a larger vocabulary."),
    "family": Message("How token {token} was built"),
    "merge": Message("Merge {step}"),
    "id": Message("id {id}"),
    "count": Message("Its two parts stood side by side {count} {count:time|times}."),
    "symbol": Message("A starting symbol: no merge made it."),
}


def vocabulary_picture(
    tokenizer: TrainedTokenizer, index: WordIndex, *, query: str = "", token: int | None = None
) -> Picture:
    """With no token chosen, it opens on the best match, or else on a long part of words."""
    matches, first = find_tokens(tokenizer, query), len(tokenizer.alphabet)
    shown = matches[:SHOWN]
    if token is None and shown:
        token = shown[0] if query.strip() else max(shown, key=partial(_interest, tokenizer))

    def node(family: Family) -> dict[str, object]:
        rank = family.token - first
        return {
            "token": family.token,
            "label": tokenizer.labels[family.token],
            "step": max(rank + 1, 0),
            "count": tokenizer.merges[rank].count if rank >= 0 else 0,
            "parts": [node(part) for part in family.parts],
        }

    record: dict[str, object] = {
        "query": query,
        "matches": len(matches),
        "tokens": [(match, tokenizer.labels[match]) for match in shown],
    }
    if token is not None:
        record["family"] = node(family_tree(tokenizer, token))
        record["found"] = token_words.record(tokenizer, occurrences(tokenizer, index, token))
    return Picture("vocabulary", pack(record), labels=_LABELS)


def _interest(tokenizer: TrainedTokenizer, token: int) -> tuple[bool, int]:
    """A long token has a tree worth a look, and one with no word edge occurs in many words."""
    return b" " not in tokenizer.spell(token), int(tokenizer.lengths[token])
