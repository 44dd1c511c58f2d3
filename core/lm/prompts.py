"""Prompts taken from the corpus, and the choice of one that makes a page's point."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from ..corpus.stream import TokenStream
from ..corpus.words import join_words
from ..decoding.comparison import Comparison, compare_with_greedy
from ..decoding.endings import Endings, wants_to_end, with_endings
from ..decoding.parts import part_of
from ..decoding.scores import best_first
from ..progress import OnProgress, keep_going
from .healing import heal
from .model import TextModel
from .ngram_text import sentences_of

CLEAR_RATIO = 1.5
SENTENCES_READ = 3000
PROMPT_WORDS = (2, 3)
LONGEST_OPENING = 60  # characters
# Next-token probabilities on which temperature, top-k and top-p each make a visible change.
GRADED = (0.36, 0.18, 0.11, 0.07, 0.05, 0.04, 0.03, 0.02, 0.015, 0.01)

Words = tuple[str, ...]


@dataclass(frozen=True)
class BeamWins:
    prompts: tuple[str, ...]  # the clearest first
    tried: int
    stopped: bool = False


def corpus_prompts(words: TokenStream, *, count: int = 100, seed: int = 0) -> list[str]:
    """The commonest openings of a sample of sentences: where a model has most to go on."""
    openings = Counter(_openings(words, PROMPT_WORDS, seed))
    return [join_words(opening) for opening, _ in openings.most_common(count)]


def first_words(text: str, words: TokenStream) -> str:
    return join_words(next(iter(sentences_of(text, words)), [])[: max(PROMPT_WORDS)])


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


def find_beam_wins(
    model: TextModel,
    prompts: Sequence[str],
    *,
    steps: int,
    width: int,
    length_penalty: float = 0.0,
    no_repeat_ngram: int = 0,
    endings: Endings = "forbid",
    enough: int = 20,
    on_progress: OnProgress = keep_going,
) -> BeamWins:
    """Try the prompts in order, until the beam has clearly won on `enough` of them."""
    clarity: dict[str, tuple[int, ...]] = {}
    tried, stopped = 0, False
    while tried < len(prompts) and len(clarity) < enough:
        prompt = prompts[tried]
        done = max(tried / len(prompts), len(clarity) / enough)
        healed, prompt_ids = heal(model, prompt)
        result = compare_with_greedy(
            with_endings(healed, endings),
            prompt_ids,
            steps,
            width=width,
            length_penalty=length_penalty,
            no_repeat_ngram=no_repeat_ngram,
            on_progress=part_of(on_progress, done, min(1 / len(prompts), 1 - done), 1),
        )
        if stopped := result.stopped:
            break
        tried += 1
        if not model.unknown(prompt) and beam_clearly_wins(model, result):
            clarity[prompt] = _clarity(model, prompt_ids, result)
    return BeamWins(tuple(sorted(clarity, key=clarity.__getitem__, reverse=True)), tried, stopped)


def beam_clearly_wins(model: TextModel, result: Comparison) -> bool:
    """The two part on words, not on a comma, and the beam's text is likelier and no shorter."""
    is_shorter = len(result.beam.best.tokens) < len(result.greedy.tokens)
    if result.parting is None or result.ratio < CLEAR_RATIO or is_shorter:
        return False
    fork = (path.tokens[result.parting - 1] for path in (result.beam.best, result.greedy))
    return all(_is_word(model.decode([token])) for token in fork)


def sampling_prompt(model: TextModel, prompts: Sequence[str]) -> str:
    """The prompt whose next token best shows the filters: a favourite word, rivals and a tail."""

    def misfit(prompt: str) -> float:
        row = model.log_probs([model.encode(prompt)])[0]
        head = best_first(row, len(GRADED))
        probs = np.pad(np.exp(row[head]), (0, len(GRADED) - len(head)))
        signs = sum(not _is_word(model.decode([token])) for token in head[:4])
        return float(np.abs(np.sqrt(probs) - np.sqrt(GRADED)).sum()) + 0.2 * signs

    return min(prompts, key=misfit, default="")


def _clarity(model: TextModel, prompt_ids: Sequence[int], result: Comparison) -> tuple[int, ...]:
    """A win teaches more if neither text meets its sentence's end, and if both are all words."""
    texts = result.beam.best.tokens, result.greedy.tokens
    words = {token for text in texts for token in text if _is_word(model.decode([token]))}
    return not wants_to_end(model, prompt_ids, texts), len(words), len(prompt_ids)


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
