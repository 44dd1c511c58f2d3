"""Prompts taken from the corpus, and the search for one on which greedy loses."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from core.corpus.stream import TokenStream
from core.corpus.words import join_words
from core.decoding.duel import Duel, duel
from core.lm.model import TextModel
from core.progress import OnProgress, Progress, keep_going

CLEAR_RATIO = 1.5
SENTENCES_READ = 3000
PROMPT_WORDS = (2, 3)


@dataclass(frozen=True)
class Losses:
    prompts: tuple[str, ...]  # the plainest lesson first
    tried: int
    stopped: bool = False


def corpus_prompts(words: TokenStream, *, count: int = 100, seed: int = 0) -> list[str]:
    """The commonest openings of a sample of sentences: where a model has most to go on."""
    sentences = np.random.default_rng(seed).permutation(words.sentence_count)[:SENTENCES_READ]
    openings: Counter[tuple[str, ...]] = Counter()
    for sentence in map(words.sentence, sentences):
        start = [words.vocabulary[token] for token in sentence[: max(PROMPT_WORDS)]]
        openings.update(
            tuple(start[:length])
            for length in PROMPT_WORDS
            if length < len(sentence) and all(map(_is_word, start[:length]))
        )
    return [join_words(list(opening)) for opening, _ in openings.most_common(count)]


def find_losses(
    model: TextModel,
    prompts: Sequence[str],
    *,
    steps: int,
    width: int,
    length_penalty: float = 0.0,
    enough: int = 12,
    on_progress: OnProgress = keep_going,
) -> Losses:
    """Try the prompts in order, until greedy has clearly lost on `enough` of them."""
    appeal: dict[str, tuple[int, ...]] = {}
    tried, stopped = 0, False
    while tried < len(prompts) and len(appeal) < enough and not stopped:
        prompt = prompts[tried]
        tried += 1
        result = duel(
            model, model.encode(prompt), steps, width=width, length_penalty=length_penalty
        )
        if not model.unknown(prompt) and clearly_loses(model, result):
            appeal[prompt] = _appeal(model, result)
        stopped = bool(on_progress(Progress(max(tried / len(prompts), len(appeal) / enough))))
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


def _is_word(text: str) -> bool:
    return any(character.isalpha() for character in text)
