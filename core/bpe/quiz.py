"""Guess the next merge: questions that can be worked out from the words shown with them."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from . import textbook
from .by_hand import Pair
from .training import TrainedTokenizer
from .word_table import Word, WordTable

OPTIONS = 4
WORDS_AN_OPTION = 3
EARLY_STEPS = 60  # later, the leaders' counts are too close for anyone to reason about


@dataclass(frozen=True)
class Question:
    step: int  # how many merges have been made
    options: tuple[Pair, ...]  # shuffled, each with its count in the whole corpus
    answer: int  # an index into `options`
    words: tuple[Word, ...]  # the commonest that hold each option
    in_words: tuple[int, ...]  # each option's count in those words alone


def questions(
    tokenizer: TrainedTokenizer, table: WordTable, *, seed: int = 0, count: int = 8
) -> list[Question]:
    """In order of step. A clear winner that is no punctuation is the likeliest to be asked."""
    generator = np.random.default_rng(seed)
    steps = range(min(len(tokenizer.pairs), EARLY_STEPS))
    fair = [one for step in steps if (one := _question(tokenizer, table, step, generator))]
    if not fair:
        return []
    counts = tokenizer.history.leaders[[question.step for question in fair], :2, 2]
    made = [tokenizer.decode([tokenizer.merges[question.step].token]) for question in fair]
    margins = 1 - counts[:, 1] / counts[:, 0]
    weights = margins * [1 if token.strip().isalpha() else 0.02 for token in made]
    asked = generator.choice(len(fair), min(count, len(fair)), False, weights / weights.sum())
    return [fair[index] for index in sorted(asked.tolist())]


def score(asked: Sequence[Question], guesses: Sequence[int | None]) -> tuple[int, int]:
    """How many guesses are right, and how many were made."""
    right = sum(one.answer == guess for one, guess in zip(asked, guesses, strict=True))
    return right, sum(guess is not None for guess in guesses)


def _question(
    tokenizer: TrainedTokenizer, table: WordTable, step: int, generator: np.random.Generator
) -> Question | None:
    """None unless the winner leads alone, both in the corpus and in the words that are shown."""
    winner, *rivals = (Pair(*row) for row in tokenizer.history.leaders[step].tolist() if row[2])
    if not rivals or rivals[0].times == winner.times:
        return None
    table = table.merged(tokenizer, step)
    holders = {pair: table.holding(*pair[:2])[:WORDS_AN_OPTION] for pair in (winner, *rivals)}
    rivals = [pair for pair in rivals if holders[pair]]
    pairs = [winner, *rivals[:1], *rivals[1:][2 - OPTIONS :]]  # the runner-up, and weaker ones
    words = table.rows(row for pair in pairs for row in holders[pair])
    shown = textbook.count_pairs({tuple(word.tokens): word.times for word in words})
    if not rivals or any(shown[pair[:2]] >= shown[winner[:2]] for pair in pairs[1:]):
        return None
    options = tuple(pairs[index] for index in generator.permutation(len(pairs)))
    in_words = tuple(shown[pair[:2]] for pair in options)
    return Question(step, options, options.index(winner), tuple(words), in_words)
