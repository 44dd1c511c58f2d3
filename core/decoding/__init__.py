"""From a model's next-token probabilities to a text: greedy, beam search and sampling."""

from core.decoding.beam import beam_search, greedy
from core.decoding.distribution import Distribution, next_distribution
from core.decoding.model import LanguageModel
from core.decoding.record import Fate, Hypothesis, Search
from core.decoding.sampling import Sample, sample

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
]
