"""Home's picture: one sentence at every stage of the trail, each stage a link to its page."""

from collections.abc import Mapping
from dataclasses import asdict
from typing import Any

from ...errors import Message
from ..picture import Picture
from ..record import pack

_LABELS = {
    "text": Message("Text"),
    "text_note": Message("one sentence, word by word"),
    "merges": Message("Tokens"),
    "merges_note": Message("pieces and ids after {count} {count:merge|merges}"),
    "word_end": Message("</w> marks the end of a word"),
    "embeddings": Message("Vectors"),
    "embeddings_note": Message("{count} numbers, and the nearest word"),
    "language_model": Message("Language model"),
    "language_model_note": Message("each word's chance, from {count}-word counts"),
    "search": Message("Generated text"),
    "search_note": Message("the model carries on"),
    "awaited": Message("not ready yet"),
    "failed": Message("not possible: the message below says why"),
    "searched": Message("beam search"),
    "sampled": Message("sampling"),
    "rare": Message("no vector"),
    "unknown": Message("never seen"),
    "cosine": Message("The nearest word, at cosine {cosine}"),
    "far": Message(
        "The nearest word, at cosine {cosine}. One of the two is rare, so it may be chance."
    ),
    "likeliest": Message("The model's first guess here: {word}"),
}


def picture(
    stages: Mapping[str, object], links: Mapping[str, str], *, failed: bool = False
) -> Picture:
    """`stages` holds the results of `core.stages` that are ready; `links` has addresses by page.

    failed: the other stages will not come.
    """
    record = {name: _plain(result) for name, result in stages.items()}
    return Picture("trail", pack(record | {"links": links, "failed": failed}), labels=_LABELS)


def _plain(result: Any) -> object:
    if isinstance(result, list):
        return [_plain(item) for item in result]
    return asdict(result) if hasattr(result, "__dataclass_fields__") else result
