import pytest

from core.tasks.spans import TaggedToken, merge_spans


@pytest.mark.parametrize(
    ("tags", "words", "expected"),
    [
        ("B-LOC I-LOC O", [0, 1, 2], [("LOC", 0, 2)]),
        ("B-LOC B-LOC", [0, 1], [("LOC", 0, 1), ("LOC", 1, 2)]),
        ("B-PER I-LOC", [0, 1], [("PER", 0, 1), ("LOC", 1, 2)]),
        ("B-PER O I-PER", [0, 1, 2], [("PER", 0, 1), ("PER", 2, 3)]),
        ("B-PER B-PER O I-PER", [0, 0, 0, 1], [("PER", 0, 4)]),
        ("O B-ORG", [0, 0], []),
    ],
)
def test_tags_merge_into_spans_of_whole_words(tags, words, expected):
    tokens = [TaggedToken(tag, words[at], at, at + 1) for at, tag in enumerate(tags.split())]
    assert [(span.kind, span.start, span.end) for span in merge_spans(tokens)] == expected
