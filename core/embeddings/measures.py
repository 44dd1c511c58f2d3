"""Measures of vector quality that need no answer key, so they work on anyone's corpus."""

from dataclasses import replace
from itertools import combinations

import numpy as np

from ..corpus.stream import TokenStream
from .queries import nearest
from .vectors import WordVectors

TWIN_MARK = 0xF0000  # twins are named by private-use characters, so they share no n-gram
MOST_TWINS = 100
FEWEST_TWINS = 20
RARE = 5  # occurrences
COMMONEST = 30  # words such as "the", which go with everything and make poor tests
NEAR = 10  # neighbours compared


def plant_twins(
    stream: TokenStream, occurrences: int, rng: np.random.Generator
) -> tuple[TokenStream, dict[str, str]]:
    """Rename a few occurrences of some frequent words. Returns the text and {twin: original}.

    A twin is a rare word whose right answer is known: it means just what its original means.
    """
    by_count = np.argsort(-stream.counts, kind="stable")[COMMONEST:]
    frequent = by_count[stream.counts[by_count] >= 8 * occurrences]
    if len(frequent) < FEWEST_TWINS:
        return stream, {}
    ids, twins = stream.ids.copy(), {}
    for number, token in enumerate(rng.permutation(frequent)[:MOST_TWINS].tolist()):
        places = rng.choice(np.flatnonzero(stream.ids == token), occurrences, replace=False)
        ids[places] = len(stream.vocabulary) + number
        twins[chr(TWIN_MARK + number)] = stream.vocabulary[token]
    return replace(stream, vocabulary=(*stream.vocabulary, *twins), ids=ids), twins


def without_twins(space: WordVectors, twins: dict[str, str]) -> WordVectors:
    rows = [row for row, word in enumerate(space.words) if word not in twins]
    return WordVectors(tuple(space.words[r] for r in rows), space.vectors[rows], space.counts[rows])


def twins_found(space: WordVectors, twins: dict[str, str]) -> float:
    """The share of twins that have their original among their ten nearest real words."""
    planted = [space.index[twin] for twin in twins]
    found = [
        original in (n.word for n in nearest(space, space.vector(twin), NEAR, without=planted))
        for twin, original in twins.items()
    ]
    return float(np.mean(found))


def agreement(runs: list[list[set[str]]]) -> tuple[float, ...]:
    """For each pair of runs, the mean share of a word's neighbours that both of them list."""
    return tuple(
        float(np.mean([len(a & b) / len(a) for a, b in zip(first, second, strict=True)]))
        for first, second in combinations(runs, 2)
    )
