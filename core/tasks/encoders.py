"""The four tasks that read a text once and put a small head on its vectors."""

from typing import Any

import numpy as np

from ..bpe.foreign import foreign_label
from ..errors import UserError
from ..hub import Loaded
from .records import SHOWN_DIMENSIONS, Answer, Entities, Reading, Relevance
from .spans import TaggedToken, merge_spans

MOST_TOKENS = 96


def classify(loaded: Loaded, *texts: str) -> Answer:
    """Class probabilities for one text, or for two read as one (entailment)."""
    return run_encoder(loaded, _tokenize(loaded, texts))


def score_relevance(loaded: Loaded, question: str, passage: str) -> Relevance:
    """Regression is a head with one output and no softmax."""
    answer = run_encoder(loaded, _tokenize(loaded, (question, passage)))
    return Relevance(answer.reading, float(answer.logits[0]))


def find_entities(loaded: Loaded, text: str) -> Entities:
    """The same head on every token's vector, then the labels joined into spans."""
    encoding = _tokenize(loaded, (text,))
    answer = run_encoder(loaded, encoding)
    tags = tuple(answer.labels[label] for label in answer.logits.argmax(axis=1))
    tagged = {
        place: TaggedToken(tags[place], word, *encoding.token_to_chars(place))
        for place, word in enumerate(encoding.word_ids())
        if word is not None  # [CLS] and [SEP] are in no word
    }
    loss = float(answer.losses.min(axis=1)[list(tagged)].mean())
    return Entities(text, answer, tags, tuple(merge_spans(tagged.values())), loss)


def check_length(tokens: int) -> None:
    if tokens == 0:
        raise UserError("There is nothing to read. Type a sentence in each box.")
    if tokens > MOST_TOKENS:
        raise UserError(
            "This text is {count:,} tokens long, and the diagram has room for {most}. Shorten it.",
            count=tokens,
            most=MOST_TOKENS,
        )


def _tokenize(loaded: Loaded, texts: tuple[str, ...]) -> Any:
    for text in texts:
        check_length(len(loaded.tokenizer.tokenize(text.strip())))
    encoding = loaded.tokenizer(*texts, return_tensors="pt")
    check_length(len(encoding.tokens()))
    return encoding


def run_encoder(loaded: Loaded, encoding: Any) -> Answer:
    """Tokens → vectors → head, in one forward pass."""
    output = loaded.model(**encoding, output_hidden_states=True)
    vectors = output.hidden_states[-1][0].numpy()  # (n, d)
    logits = output.logits[0].numpy()  # (labels,) or (n, labels)

    ids = tuple(encoding["input_ids"][0].tolist())
    tokens = tuple(foreign_label(loaded.tokenizer.backend_tokenizer, token) for token in ids)
    reading = Reading(tokens, ids, vectors[:, :SHOWN_DIMENSIONS].copy(), vectors.shape[1])
    names = loaded.model.config.id2label
    labels = tuple(names[label] for label in range(len(names)))
    return Answer(reading, labels, logits.astype(np.float64))
