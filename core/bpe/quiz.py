"""Guess the next merge: questions drawn from the recorded steps."""

from dataclasses import dataclass

import numpy as np

from .by_hand import Pair
from .training import TrainedTokenizer

OPTIONS = 4
EARLY_STEPS = 60  # later, the leaders' counts are too close for anyone to reason about


@dataclass(frozen=True)
class Question:
    step: int  # how many merges have been made
    options: tuple[Pair, ...]  # shuffled
    answer: int  # an index into `options`
    tied: tuple[int, ...]  # the other options that have the winner's count


def questions(tokenizer: TrainedTokenizer, *, seed: int = 0, count: int = 8) -> list[Question]:
    """In order of step. Steps with a clear winner are the likeliest to be asked."""
    generator = np.random.default_rng(seed)
    leaders = tokenizer.history.leaders[: min(len(tokenizer.pairs), EARLY_STEPS)]
    steps = np.flatnonzero(leaders[:, 1, 2])  # a question needs a rival
    if not len(steps):
        return []
    margins = 1.01 - leaders[steps, 1, 2] / leaders[steps, 0, 2]
    asked = generator.choice(steps, min(count, len(steps)), False, margins / margins.sum())
    return [_question(step, leaders[step].tolist(), generator) for step in sorted(asked.tolist())]


def _question(step: int, leaders: list[list[int]], generator: np.random.Generator) -> Question:
    winner, runner_up, *others = (Pair(*row) for row in leaders if row[2])
    pairs = [winner, runner_up, *others[2 - OPTIONS :]]
    options = tuple(pairs[index] for index in generator.permutation(len(pairs)))
    tied = [i for i, pair in enumerate(options) if pair != winner and pair.times == winner.times]
    return Question(step, options, options.index(winner), tuple(tied))
