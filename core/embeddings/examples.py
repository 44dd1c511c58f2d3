"""From a token stream to training examples: centre words, their windows, and noise words."""

from typing import NamedTuple

import numpy as np

from ..arrays import Floats, Ids, Longs
from ..compiled import compiled
from ..corpus.stream import TokenStream
from ..errors import UserError

NOISE_POWER = 0.75
NOISE_SLOTS_PER_WORD = 8
PASSAGE_WORDS = 64  # the text is shuffled in passages of whole sentences, about this long
LONGEST_SENTENCE = 1000  # a longer one is read in parts; none of it is dropped


class Text(NamedTuple):
    """The corpus without its rare words. Words are numbered by falling count."""

    words: Ids
    sentences: Longs  # sentence i is words[sentences[i] : sentences[i + 1]]
    passages: Longs  # passage i is sentences passages[i] up to passages[i + 1]
    keep: Floats  # by word: the chance that an occurrence is trained on
    noise: Ids  # words, each repeated in proportion to count ** 0.75


class Examples(NamedTuple):
    """The window of centres[i] is centres[first[i] : last[i]], without i itself."""

    centres: Ids
    first: Ids
    last: Ids


def frequent_tokens(stream: TokenStream, min_count: int) -> Longs:
    """The ids of the tokens that get a vector, most frequent first."""
    by_count = np.argsort(-stream.counts, kind="stable")
    kept = by_count[: np.count_nonzero(stream.counts >= min_count)]
    if np.count_nonzero(stream.counts) < 2:
        raise UserError("Vectors need at least two different words. Use a longer text.")
    if len(kept) < 2:
        raise UserError(
            "Fewer than two words occur {min_count:,} times or more. "
            "Lower the minimum count (min_count), or use a longer text.",
            min_count=min_count,
        )
    return kept


def prepare_text(stream: TokenStream, tokens: Longs, subsample: float) -> Text:
    number = np.full(len(stream.vocabulary), -1, np.int32)
    number[tokens] = np.arange(len(tokens))
    words = number[stream.ids]
    known = words >= 0
    bounds = stream.bounds - np.searchsorted(np.flatnonzero(~known), stream.bounds)
    if np.diff(bounds).max() < 2:
        raise UserError(
            "No sentence holds two words that are frequent enough, so no word has a context. "
            "Use running text, or lower the minimum count (min_count)."
        )
    sentences = _cut_long_sentences(bounds)
    starts = np.flatnonzero(np.diff(sentences[:-1] // PASSAGE_WORDS, prepend=-1))
    passages = np.append(starts, len(sentences) - 1)
    counts = stream.counts[tokens]
    return Text(
        words[known], sentences, passages, keep_chances(counts, subsample), noise_table(counts)
    )


def _cut_long_sentences(bounds: Longs) -> Longs:
    cuts = np.arange(0, bounds[-1], LONGEST_SENTENCE)
    after = np.searchsorted(bounds, cuts, "right")
    too_long = bounds[after] - bounds[after - 1] > LONGEST_SENTENCE
    return np.insert(bounds, after[too_long], cuts[too_long])


def keep_chances(counts: Longs, subsample: float) -> Floats:
    """word2vec's subsampling. A word of average frequency is never skipped."""
    excess = counts / counts.sum() / max(subsample, 1 / len(counts))
    return np.asarray(np.minimum((np.sqrt(excess) + 1) / excess, 1), np.float32)


def noise_table(counts: Longs) -> Ids:
    """A uniform draw from this table is a draw from count ** 0.75."""
    mass = np.cumsum(counts**NOISE_POWER)
    slots = max(NOISE_SLOTS_PER_WORD * len(counts), 4096)
    return np.asarray(np.searchsorted(mass, (np.arange(slots) + 0.5) * mass[-1] / slots), np.int32)


@compiled
def next_random(state: int) -> int:
    """A linear congruential generator, as in word2vec. Only its high bits are used."""
    # Unsigned, because the compiler takes a signed overflow to be impossible.
    product = np.uint64(state) * np.uint64(6364136223846793005)
    return int(np.int64(product + np.uint64(1442695040888963407)))


@compiled
def below(state: int, limit: int) -> int:
    """A whole number from 0 to limit - 1."""
    return ((state >> 33) & 0x7FFFFFFF) * limit >> 31


@compiled
def draw_windows(text: Text, passages: Longs, window: int, state: int, examples: Examples) -> int:
    """Fill in centres and windows from these passages, and return how many there are.

    Each window reaches 1 to `window` words each way, so that near words count more.
    """
    count = 0
    for i in range(len(passages)):
        for sentence in range(text.passages[passages[i]], text.passages[passages[i] + 1]):
            start = count
            for position in range(text.sentences[sentence], text.sentences[sentence + 1]):
                state = next_random(state)
                word = text.words[position]
                examples.centres[count] = word
                count += below(state, 65536) < text.keep[word] * 65536
            if count == start + 1:
                count = start  # a word alone has no context
            for centre in range(start, count):
                state = next_random(state)
                reach = 1 + below(state, window)
                examples.first[centre] = max(centre - reach, start)
                examples.last[centre] = min(centre + reach + 1, count)
    return count


@compiled
def draw_noise(table: Ids, state: int, noise: Ids) -> None:
    for i in range(len(noise)):
        state = next_random(state)
        noise[i] = table[below(state, len(table))]
