"""Inputs that have tripped up other tools. Each is run for real, and says what came of it."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from ..errors import Message, UserError
from ..projection import project
from . import WordVectors, train_embeddings
from .export import word2vec_text
from .queries import neighbours

ONE_LINE = "filler " * 10_000 + "x y " * 50
COLOURS = "red green blue. blue green red. "


@dataclass(frozen=True)
class HardCase:
    given: Message
    trap: Message
    run: Callable[[], Message]


def _long_line() -> Message:
    trained = train_embeddings(ONE_LINE, epochs=5)
    before, after = np.linalg.norm(trained.film.frames[[0, -1], trained.index["x"]], axis=1)
    return Message(
        "x was trained: its vector grew from length {before:.2f} to {after:.2f}.",
        before=float(before),
        after=float(after),
    )


def _too_few_words() -> Message:
    trained = train_embeddings("red green blue", min_count=5)
    return Message("{count:,} words got a vector.", count=len(trained.words))


def _no_known_ngram() -> Message:
    [nearest] = neighbours(train_embeddings(COLOURS, method="fasttext"), "xyzzy", 1)
    return Message("Nearest to “{word}”", word=nearest.word)


def _long_run() -> Message:
    losses = train_embeddings(COLOURS * 50_000, method="fasttext", dim=16, epochs=20).losses
    return Message(
        "The loss was {first:.4f} at the start and is still measured at the end: {last:.4f}.",
        first=float(losses[0]),
        last=float(losses[-1]),
    )


def _spaces() -> Message:
    space = WordVectors((" ", "\n", "\xa0"), np.eye(3, dtype=np.float32), np.ones(3, np.int64))
    rows = word2vec_text(space).decode().splitlines()[1:]
    return Message("Each row keeps its name and its numbers: {rows}", rows=" | ".join(rows))


def _map_of(vectors: list[list[float]]) -> Message:
    mapped = project(vectors, method="tsne", perplexity=30)
    return mapped.notice or Message("{count:,} words were mapped.", count=len(mapped.points))


HARD_CASES = {
    "line": HardCase(
        Message("10,000 filler words and then “x y” 50 times, all on one line."),
        Message("A trainer that cuts long sentences short never reaches x, and does not say so."),
        _long_line,
    ),
    "few": HardCase(
        Message("The text “red green blue”, with a minimum count of 5."),
        Message("No word is left, and the error that follows seldom names the setting to blame."),
        _too_few_words,
    ),
    "unseen": HardCase(
        Message("fastText learns three colours, and is asked for the neighbours of “xyzzy”."),
        Message("Every n-gram hashes to some bucket, so an answer could be made up out of noise."),
        _no_known_ngram,
    ),
    "loss": HardCase(
        Message("fastText reads six million words."),
        Message("A running total in 32-bit floats stops growing, and the loss then reads as zero."),
        _long_run,
    ),
    "spaces": HardCase(
        Message("A space, a line end and a no-break space are exported as word2vec text."),
        Message("The format splits at whitespace, so such tokens would shift their rows."),
        _spaces,
    ),
    "five": HardCase(
        Message("t-SNE maps five words at perplexity 30."),
        Message("Each word is asked to keep 30 neighbours close, but has only four."),
        lambda: _map_of(np.eye(5).tolist()),
    ),
    "same": HardCase(
        Message("t-SNE maps ten copies of one vector."),
        Message("Every distance is zero, and there is nothing to scale the map by."),
        lambda: _map_of([[1.0, 2.0]] * 10),
    ),
}


def outcome(code: str) -> Message:
    """The case's result, or the refusal that a user would see."""
    try:
        return HARD_CASES[code].run()
    except UserError as error:
        return error.message
