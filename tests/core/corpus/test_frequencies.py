import random
from collections import Counter

from core.corpus.frequencies import frequencies
from core.corpus.words import fold_words, split_words


def test_frequencies_agree_with_a_plain_count():
    rng = random.Random(0)
    words = ["".join(rng.choices("abcdefgh", k=rng.randint(1, 4))) for _ in range(9000)]
    expected = Counter(words)
    counted = frequencies(fold_words(split_words(", ".join(words).title())))
    assert (counted.total, counted.distinct) == (9000, len(expected))
    assert counted.once == list(expected.values()).count(1)
    falling = sorted(expected.values(), reverse=True)
    assert counted.counts.tolist() == [falling[rank - 1] for rank in counted.ranks]
    assert counted.counts.tolist() == [expected[word] for word in counted.words]
    assert (counted.ranks[0], counted.ranks[-1]) == (1, len(expected))
