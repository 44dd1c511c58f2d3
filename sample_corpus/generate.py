"""Write the little worlds and their analogies: `python sample_corpus/generate.py`.

A grammar has topics, and a topic is a grid of words. A word's sentences take some phrases from
its row (king and queen both wear a crown) and some from its column (king and man are both "he").
So a word's contexts are the sum of a row's and a column's, and every rectangle in the grid is an
analogy that can be learned from context alone.
"""

import random
import re
import tomllib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import combinations, permutations
from pathlib import Path

FOLDER = Path(__file__).parent
SEED = 1
SENTENCES_PER_PARAGRAPH = 4
DRAWS_PER_SENTENCE = 5  # spare draws, since a repeated sentence is thrown away

Phrases = Mapping[str, str]  # a slot's name -> its choices, parted by "|" or by line ends


@dataclass(frozen=True)
class Topic:
    name: str
    sentences_per_word: int
    phrases: Phrases
    rows: Mapping[str, Phrases]  # keyed by the row's words: "king queen"; synonyms: "sofa/couch"
    columns: Mapping[str, Phrases]


def read_grammar(language: str) -> list[Topic]:
    grammar = tomllib.loads((FOLDER / f"grammar_{language}.toml").read_text("utf-8"))
    shared = grammar.pop("shared")
    return [
        Topic(
            name,
            topic["sentences_per_word"],
            shared | topic["phrases"],
            topic["rows"],
            topic.get("columns", {"only": {}}),
        )
        for name, topic in grammar.items()
    ]


def expand(slot: str, phrases: Phrases, rng: random.Random) -> str:
    """Pick one of the slot's choices, and fill the {slots} in it the same way."""
    choice = rng.choice(re.split(r"[|\n]", phrases[slot].strip()))
    return re.sub(r"\{(\w+)\}", lambda inner: expand(inner[1], phrases, rng), choice)


def polish(sentence: str) -> str:
    """'a owl hooted.' -> 'An owl hooted.'"""
    sentence = re.sub(r"\b([Aa]) (?=[aeiouAEIO])", r"\1n ", sentence)
    return re.sub(r'^"?[a-z]', lambda start: start[0].upper(), sentence)


def sentences(topic: Topic, rng: random.Random) -> Iterator[str]:
    """Distinct sentences about each word of the grid in turn."""
    for cells, row in topic.rows.items():
        for cell, column in zip(cells.split(), topic.columns.values(), strict=True):
            for word in cell.split("/"):
                phrases = {**topic.phrases, **column, **row, "word": word}
                draws = range(topic.sentences_per_word * DRAWS_PER_SENTENCE)
                distinct = dict.fromkeys(polish(expand("sentence", phrases, rng)) for _ in draws)
                yield from list(distinct)[: topic.sentences_per_word]


def world(language: str) -> str:
    """One paragraph a line, each on one topic."""
    rng = random.Random(SEED)
    space = "" if language == "zh" else " "
    paragraphs = []
    for topic in read_grammar(language):
        pool = list(sentences(topic, rng))
        rng.shuffle(pool)
        for start in range(0, len(pool), SENTENCES_PER_PARAGRAPH):
            paragraphs.append(space.join(pool[start : start + SENTENCES_PER_PARAGRAPH]))
    rng.shuffle(paragraphs)
    return "\n\n".join(paragraphs) + "\n"


def analogies(language: str) -> str:
    """Every rectangle of every grid, in the format of word2vec's questions-words.txt."""
    lines = []
    for topic in read_grammar(language):
        grid = [cells.lower().split() for cells in topic.rows]
        if len(topic.columns) > 1:
            lines.append(f": {topic.name}")
        for left, right in combinations(range(len(topic.columns)), 2):
            for upper, lower in permutations(grid, 2):
                lines.append(f"{upper[left]} {upper[right]} {lower[left]} {lower[right]}")
    return "\n".join(lines) + "\n"


if __name__ == "__main__":
    for code in ("en", "zh"):
        (FOLDER / f"world_{code}.txt").write_text(world(code), "utf-8", newline="\n")
        (FOLDER / f"analogies_{code}.txt").write_text(analogies(code), "utf-8", newline="\n")
