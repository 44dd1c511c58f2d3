"""The three methods on one corpus, several seeds each, and what that says of common claims."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from statistics import fmean
from typing import Literal

import numpy as np

from ..corpus.stream import TokenStream
from ..errors import Message
from ..progress import OnProgress, Progress, keep_going
from . import measures
from .examples import frequent_tokens
from .options import METHODS, Options
from .queries import solved
from .training import train_on_stream

SEEDS = 3
MOST_WORDS = 1_000_000  # words; a longer corpus races on its beginning
LITTLE_DATA = 200_000  # words; steadiness is judged on no more than this
PROBES = 100  # frequent words, and as many rare ones, whose neighbours are compared across seeds
FEWEST_QUESTIONS = 20
SHORTEST_TIME = 0.15  # seconds; a shorter run is mostly set-up
CLEAR_LEAD = 1.1  # a smaller ratio is no verdict, even if every seed agrees

Outcome = Literal["holds", "fails", "unclear"]


@dataclass(frozen=True)
class Measurements:
    """One method's results: a number for each seed, or pair of seeds. Empty if not measurable."""

    seconds: tuple[float, ...]
    agreement: tuple[float, ...]
    twins_found: tuple[float, ...]
    analogies: tuple[float, ...]
    neighbours: dict[str, tuple[str, ...]]  # of the probe words, under the first seed


@dataclass(frozen=True)
class Verdict:
    claim: Message
    outcome: Outcome
    evidence: Message


@dataclass(frozen=True, repr=False)
class Race:
    words_read: int
    frequent: dict[str, int]  # probe words, with their counts
    rare: dict[str, int]
    methods: dict[str, Measurements]
    verdicts: tuple[Verdict, ...]  # none if it was stopped
    stopped: bool = False

    def __repr__(self) -> str:
        return "<Race: {}>".format("; ".join(f"{v.claim}: {v.outcome}" for v in self.verdicts))


class _Stopped(Exception):
    pass


class _Runs:
    """Trains run after run, and reports them as one piece of work."""

    def __init__(self, options: Options, runs: int, on_progress: OnProgress) -> None:
        self.options, self.runs, self.on_progress = options, runs, on_progress
        self.done = 0

    def _report(self, progress: Progress) -> bool:
        if self.on_progress(Progress((self.done + progress.fraction) / self.runs)):
            raise _Stopped
        return False

    def measure(
        self, stream: TokenStream, method: str, questions: Sequence[Sequence[str]]
    ) -> Measurements:
        probes = [word for group in _probes(stream, self.options.min_count) for word in group]
        seconds, found, analogies, lists = [], [], [], []
        for seed in range(self.options.seed, self.options.seed + SEEDS):
            rare = max(measures.RARE, self.options.min_count)
            planted, twins = measures.plant_twins(stream, rare, np.random.default_rng(seed))
            options = replace(self.options, method=method, seed=seed)
            trained = train_on_stream(planted, options, on_progress=self._report)
            seconds.append(trained.seconds)
            self.done += 1

            space = measures.without_twins(trained, twins)
            lists.append(
                [[n.word for n in space.nearest(space.spelling(w), measures.NEAR)] for w in probes]
            )
            if twins:
                found.append(measures.twins_found(trained, twins))
            if len(answers := solved(space, questions)) >= FEWEST_QUESTIONS:
                analogies.append(fmean(answers.values()))
        # In a tiny vocabulary every word is everyone's neighbour, and agreement means nothing.
        enough_words = len(space.words) >= 5 * measures.NEAR
        agreement = (
            measures.agreement([list(map(set, run)) for run in lists]) if enough_words else ()
        )
        first = dict(zip(probes, map(tuple, lists[0]), strict=True))
        return Measurements(tuple(seconds), agreement, tuple(found), tuple(analogies), first)


def race(
    stream: TokenStream,
    options: Options,
    questions: Sequence[Sequence[str]] = (),
    *,
    on_progress: OnProgress = keep_going,
) -> Race:
    """Train every method under the same options. `questions` are analogies (a, b, c, d)."""
    stream, little = beginning(stream, MOST_WORDS), beginning(stream, LITTLE_DATA)
    frequent, rare = _probes(stream, options.min_count)
    is_little = len(little.ids) == len(stream.ids)
    runs = _Runs(options, SEEDS * (3 if is_little else 5), on_progress)
    train_on_stream(little, replace(options, method="cbow", epochs=1))  # compile before timing
    methods = {}
    try:
        for method in METHODS:
            methods[method] = runs.measure(stream, method, questions)
        on_little = methods if is_little else {m: runs.measure(little, m, ()) for m in METHODS[:2]}
    except _Stopped:
        return Race(len(stream.ids), frequent, rare, methods, (), stopped=True)
    verdicts = (
        _faster(methods["cbow"], methods["skipgram"]),
        _steadier(on_little["cbow"], on_little["skipgram"], len(little.ids)),
        _better_for_rare_words(methods["cbow"], methods["skipgram"]),
    )
    return Race(len(stream.ids), frequent, rare, methods, verdicts)


def compare(claimed: Sequence[float], other: Sequence[float]) -> Outcome:
    """Is `claimed` the higher? Only if it leads clearly, and its worst beats the other's best."""
    if min(claimed) > max(other) and fmean(claimed) > CLEAR_LEAD * fmean(other):
        return "holds"
    if min(other) > max(claimed) and fmean(other) > CLEAR_LEAD * fmean(claimed):
        return "fails"
    return "unclear"


def beginning(stream: TokenStream, words: int) -> TokenStream:
    if len(stream.ids) <= words:
        return stream
    bounds = np.append(stream.bounds[stream.bounds < words], words)
    return TokenStream(stream.vocabulary, stream.ids[:words], bounds)


def _probes(stream: TokenStream, min_count: int) -> tuple[dict[str, int], dict[str, int]]:
    """Frequent words (not the very commonest) and the rarest that have vectors, with counts."""
    tokens = frequent_tokens(stream, min_count)
    upper, lower = np.array_split(tokens, 2)
    frequent = upper[min(measures.COMMONEST, len(upper) // 2) :][:PROBES]
    rare = lower[:: -max(len(lower) // (2 * PROBES), 1)][:PROBES]
    counted = [{stream.vocabulary[t]: int(stream.counts[t]) for t in ts} for ts in (frequent, rare)]
    return counted[0], counted[1]


def _faster(cbow: Measurements, skipgram: Measurements) -> Verdict:
    evidence = Message(
        "One run took CBOW {cbow:.2f} s and skip-gram {skipgram:.2f} s.",
        cbow=fmean(cbow.seconds),
        skipgram=fmean(skipgram.seconds),
    )
    measurable = max(*cbow.seconds, *skipgram.seconds) >= SHORTEST_TIME
    outcome = compare(skipgram.seconds, cbow.seconds) if measurable else "unclear"
    return Verdict(Message("CBOW is faster"), outcome, evidence)


def _steadier(cbow: Measurements, skipgram: Measurements, words: int) -> Verdict:
    claim = Message("CBOW is steadier on little data")
    if not cbow.agreement:
        return Verdict(claim, "unclear", Message("There are too few different words to compare."))
    evidence = Message(
        "On {words:,} words, two seeds share {cbow:.0%} of a word's ten neighbours under CBOW "
        "and {skipgram:.0%} under skip-gram.",
        words=words,
        cbow=fmean(cbow.agreement),
        skipgram=fmean(skipgram.agreement),
    )
    return Verdict(claim, compare(cbow.agreement, skipgram.agreement), evidence)


def _better_for_rare_words(cbow: Measurements, skipgram: Measurements) -> Verdict:
    claim = Message("Skip-gram is better for rare words")
    if not cbow.twins_found:
        return Verdict(claim, "unclear", Message("Too few words are frequent enough for the test."))
    evidence = Message(
        "We gave frequent words a rare second name. Skip-gram traced {skipgram:.0%} of these "
        "back to the original, CBOW {cbow:.0%}.",
        cbow=fmean(cbow.twins_found),
        skipgram=fmean(skipgram.twins_found),
    )
    return Verdict(claim, compare(skipgram.twins_found, cbow.twins_found), evidence)
