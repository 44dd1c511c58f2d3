"""Measures of vector quality that need no answer key, so they work on anyone's corpus."""

from dataclasses import replace
from itertools import combinations

import numpy as np

from ..corpus.stream import TokenStream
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


def split_in_two(
    stream: TokenStream, rng: np.random.Generator
) -> tuple[TokenStream, dict[str, str]]:
    """Give each word seen 20 to 200 times a twin, which takes a random half of its places."""
    tokens = np.flatnonzero((stream.counts >= 20) & (stream.counts <= 200))
    twin_ids = np.arange(len(stream.vocabulary), dtype=np.int32)
    twin_ids[tokens] = len(stream.vocabulary) + np.arange(len(tokens))
    ids = np.where(rng.random(len(stream.ids)) < 0.5, twin_ids[stream.ids], stream.ids)
    twins = {chr(TWIN_MARK + n): stream.vocabulary[t] for n, t in enumerate(tokens.tolist())}
    return replace(stream, vocabulary=(*stream.vocabulary, *twins), ids=ids), twins


def twin_score(space: WordVectors, twins: dict[str, str]) -> float:
    """After `split_in_two`: the share of names that have their twin among their ten nearest."""
    pairs = [pair for pair in twins.items() if all(name in space.index for name in pair)]
    rows = np.array([[space.index[name] for name in pair] for pair in pairs])
    nearest, _ = space.nearest_table(rows.ravel(), NEAR)
    found = (nearest == rows[:, ::-1].reshape(-1, 1)).any(axis=1)
    return int(found.sum()) / (2 * len(twins))  # a name with no vector is a miss


def without_twins(space: WordVectors, twins: dict[str, str]) -> WordVectors:
    rows = [row for row, word in enumerate(space.words) if word not in twins]
    return WordVectors(tuple(space.words[r] for r in rows), space.vectors[rows], space.counts[rows])


def twins_found(space: WordVectors, twins: dict[str, str]) -> float:
    """The share of twins that have their original among their ten nearest real words."""
    planted = [space.index[twin] for twin in twins]
    found = [
        original in (n.word for n in space.nearest_to(space.vector(twin), NEAR, without=planted))
        for twin, original in twins.items()
    ]
    return float(np.mean(found))


def agreement(runs: list[list[set[str]]]) -> tuple[float, ...]:
    """For each pair of runs, the mean share of a word's neighbours that both of them list."""
    return tuple(
        float(np.mean([len(a & b) / len(a) for a, b in zip(first, second, strict=True)]))
        for first, second in combinations(runs, 2)
    )
