"""The index of concepts. Each opens the card whose picture shows it."""

from core.errors import Message
from core.locales import chinese, language

CONCEPTS = {
    Message("corpus"): "home.zipf",
    Message("Zipf's law"): "home.zipf",
    Message("token"): "home.unseen",
    Message("byte pair encoding"): "merges.hug",
    Message("subword"): "merges.affixes",
    Message("byte-level tokenizer"): "merges.bytes",
    Message("held-out text"): "merges.held-out",
    Message("merge rank"): "encoding.highest",
    Message("doubly linked list"): "encoding.highest",
    Message("min-heap"): "encoding.stale",
    Message("one-hot vector"): "one_step.tomato",
    Message("cosine similarity"): "one_step.tomato",
    Message("skip-gram model"): "one_step.skipgram",
    Message("gradient descent"): "one_step.skipgram",
    Message("continuous bag of words"): "one_step.cbow",
    Message("negative sampling"): "one_step.negatives",
    Message("fastText's character n-grams"): "one_step.where",
    Message("word embedding"): "embeddings.film",
    Message("t-SNE and PCA"): "embeddings.tsne",
    Message("context window"): "embeddings.window",
    Message("distributional hypothesis"): "embeddings.books",
    Message("word analogy"): "embeddings.analogy",
    Message("unseen word"): "embeddings.misspelt",
    Message("n-gram model"): "home.context",
    Message("transformer model"): "language_model.learning",
    Message("contextual embedding"): "language_model.context",
    Message("attention head"): "language_model.heads",
    Message("bits per character"): "language_model.overtaking",
    Message("pretraining and end-to-end training"): "language_model.pretrained",
    Message("overfitting"): "language_model.overfitting",
    Message("weight tying"): "language_model.tying",
    Message("greedy search"): "search.like",
    Message("beam search"): "search.like",
    Message("length penalty"): "search.ending",
    Message("back-off"): "search.ngram",
    Message("ban on repeated n-grams"): "search.ban",
    Message("best-first search"): "search.optimum",
    Message("temperature"): "sampling.hot",
    Message("top-p sampling"): "sampling.nucleus",
    Message("min-p sampling"): "sampling.minp",
    Message("repetition penalty"): "sampling.penalty",
    Message("degeneration"): "sampling.compare",
    Message("text classification"): "tasks.few-labels",
    Message("regression"): "tasks.stars",
    Message("bag of words"): "tasks.stars",
    Message("named entity"): "tasks.entities",
    Message("entailment"): "tasks.contradiction",
    Message("machine translation"): "tasks.translation",
}


def index() -> list[tuple[str, str]]:
    """(term, card) in the order of the trail, each term in both languages, the visitor's first."""
    order = -1 if language.get() == "zh" else 1
    return [
        (" · ".join([term.template, chinese()[term.template]][::order]), card)
        for term, card in CONCEPTS.items()
    ]
