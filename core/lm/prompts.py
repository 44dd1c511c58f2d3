"""Prompts taken from the corpus, and the search for one on which greedy loses."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from ..corpus.stream import TokenStream
from ..corpus.words import join_words
from ..decoding.duel import Duel, duel
from ..decoding.endings import Endings, with_endings
from ..decoding.parts import part_of
from ..progress import OnProgress, keep_going
from .model import TextModel
from .ngram_text import sentences_of

CLEAR_RATIO = 1.5
SENTENCES_READ = 3000
PROMPT_WORDS = (2, 3)
LONGEST_OPENING = 60  # characters

Words = tuple[str, ...]


@dataclass(frozen=True)
class Losses:
    prompts: tuple[str, ...]  # the plainest lesson first
    tried: int
    stopped: bool = False


def corpus_prompts(words: TokenStream, *, count: int = 100, seed: int = 0) -> list[str]:
    """The commonest openings of a sample of sentences: where a model has most to go on."""
    openings = Counter(_openings(words, PROMPT_WORDS, seed))
    return [join_words(opening) for opening, _ in openings.most_common(count)]


def first_words(text: str) -> str:
    return join_words(next(iter(sentences_of(text)), [])[: max(PROMPT_WORDS)])


def prefixes_that_end_alike(words: TokenStream, *, shared: int = 2) -> tuple[str, str] | None:
    """Two openings with the same last `shared` words, and no other word in common."""
    by_ending: dict[Words, list[Words]] = {}
    for opening in dict.fromkeys(_openings(words, (shared + 2, shared + 3), seed=0)):
        by_ending.setdefault(opening[-shared:], []).append(opening)
    for first, *others in sorted(by_ending.values(), key=len, reverse=True):
        for second in others:
            if set(first[:-shared]).isdisjoint(second[:-shared]):
                return join_words(first), join_words(second)
    return None


def find_losses(
    model: TextModel,
    prompts: Sequence[str],
    *,
    steps: int,
    width: int,
    length_penalty: float = 0.0,
    endings: Endings = "finish",
    enough: int = 12,
    on_progress: OnProgress = keep_going,
) -> Losses:
    """Try the prompts in order, until greedy has clearly lost on `enough` of them."""
    appeal: dict[str, tuple[int, ...]] = {}
    searched = with_endings(model, endings)
    tried, stopped = 0, False
    while tried < len(prompts) and len(appeal) < enough:
        prompt = prompts[tried]
        done = max(tried / len(prompts), len(appeal) / enough)
        result = duel(
            searched,
            model.encode(prompt),
            steps,
            width=width,
            length_penalty=length_penalty,
            on_progress=part_of(on_progress, done, min(1 / len(prompts), 1 - done), 1),
        )
        if stopped := result.stopped:
            break
        tried += 1
        if not model.unknown(prompt) and clearly_loses(model, result):
            appeal[prompt] = (*_appeal(model, result), len(model.encode(prompt)))
    return Losses(tuple(sorted(appeal, key=appeal.__getitem__, reverse=True)), tried, stopped)


def clearly_loses(model: TextModel, result: Duel) -> bool:
    """Greedy and the beam part on two words, not on a comma, and the beam's text is likelier."""
    if result.parting is None or result.ratio < CLEAR_RATIO:
        return False
    fork = (path.tokens[result.parting - 1] for path in (result.beam.best, result.greedy))
    return all(_is_word(model.decode([token])) for token in fork)


def _appeal(model: TextModel, result: Duel) -> tuple[int, ...]:
    """A win teaches more if it is not just the shorter text, and if both texts are all words."""
    beam, greedy = result.beam.best.tokens, result.greedy.tokens
    words = {token for token in beam + greedy if _is_word(model.decode([token]))}
    return len(beam) >= len(greedy), len(words)


def _openings(words: TokenStream, lengths: Sequence[int], seed: int) -> Iterator[Words]:
    """The first words of a sample of sentences, with no punctuation among them."""
    sentences = np.random.default_rng(seed).permutation(words.sentence_count)[:SENTENCES_READ]
    for sentence in map(words.sentence, sentences):
        start = tuple(words.vocabulary[token] for token in sentence[: max(lengths)])
        for length in lengths:
            opening = start[:length]
            is_short = sum(map(len, opening)) <= LONGEST_OPENING
            if length < len(sentence) and is_short and all(map(_is_word, opening)):
                yield opening


def _is_word(text: str) -> bool:
    return any(character.isalpha() for character in text)
