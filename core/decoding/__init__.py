"""From a model's next-token probabilities to a text: greedy, beam search and sampling."""

from .beam import beam_search, greedy
from .distribution import Distribution, next_distribution
from .endings import with_endings
from .model import LanguageModel
from .record import Fate, Hypothesis, Search
from .sampling import Sample, sample

__all__ = [
    "Distribution",
    "Fate",
    "Hypothesis",
    "LanguageModel",
    "Sample",
    "Search",
    "beam_search",
    "greedy",
    "next_distribution",
    "sample",
    "with_endings",
]
