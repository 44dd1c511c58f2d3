"""Beam search: breadth-first search that keeps only the best few prefixes of each level."""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from ..errors import Message, UserError
from ..progress import OnProgress, Progress, keep_going
from .model import LanguageModel, Source
from .record import Candidate, Fate, Hypothesis, Level, Search
from .repeats import repeating_tokens
from .scores import Scores, ask, best_first, check_count

# At most `width` candidates are end tokens, so the best 2 × width always refill the beam.
# These few more are recorded so that even a narrow search shows what it pruned.
RUNNERS_UP = 2
MAX_PENALTY = 10.0


def greedy(
    model: LanguageModel,
    prompt_ids: Sequence[int],
    steps: int = 20,
    *,
    no_repeat_ngram: int = 0,
    on_progress: OnProgress = keep_going,
) -> Search:
    """Take the likeliest token at each step: a beam of width 1."""
    return beam_search(
        model, prompt_ids, steps, width=1, no_repeat_ngram=no_repeat_ngram, on_progress=on_progress
    )


def beam_search(
    model: LanguageModel,
    prompt_ids: Sequence[int],
    steps: int = 20,
    *,
    width: int = 3,
    length_penalty: float = 0.0,
    no_repeat_ngram: int = 0,
    stop_early: bool = False,
    on_progress: OnProgress = keep_going,
) -> Search:
    """Keep the `width` likeliest prefixes at each step, and record the whole tree.

    `no_repeat_ngram=3` bans any run of three tokens that the text already has.
    `stop_early` ends the search once no live beam can overtake the best ending. It saves
    work and changes no winner, provided that no token has a probability above 1.
    """
    check_search(steps, length_penalty)
    check_count("width", width, 1)
    check_count("no_repeat_ngram", no_repeat_ngram, 0)
    beams = [Hypothesis()]
    finished: list[Hypothesis] = []
    levels: list[Level] = []
    calls, stopped, stuck = 0, False, False
    reason = Message("The search reached its depth of {steps}.", steps=steps)
    for step in range(1, steps + 1):
        rows = ask(model, prompt_ids, [beam.tokens for beam in beams])
        calls += len(beams)
        if no_repeat_ngram:
            bans = [repeating_tokens([*prompt_ids, *it.tokens], no_repeat_ngram) for it in beams]
            level = _level_under_ban(beams, rows, bans, width, model.end_id)
        else:
            level = next_level(beams, rows, width, model.end_id)
        if not level.candidates:
            reason = Message("No token can follow after step {step}.", step=step - 1)
            beams, stuck = ([], False) if finished else (beams, True)
            break
        levels.append(level)
        finished += level.paths(Fate.FINISHED)
        beams = level.paths(Fate.KEPT)
        if not beams:
            reason = Message("Every beam had ended by step {step}.", step=step)
            break
        if stop_early and step < steps and _is_decided(finished, beams[0], steps, length_penalty):
            reason = Message("After step {step} no beam could overtake the best ending.", step=step)
            beams = []
            break
        if stopped := bool(on_progress(Progress(step / steps))):
            reason = Message("The search was stopped after step {step}.", step=step)
            break
    ranked = sorted(finished + beams, key=lambda path: -path.score(length_penalty))
    return Search(
        tuple(ranked),
        tuple(levels),
        width,
        length_penalty,
        calls,
        reason,
        stopped=stopped,
        stuck=stuck,
        steps=steps,
        no_repeat_ngram=no_repeat_ngram,
        source=Source(model, tuple(prompt_ids)),
    )


def next_level(beams: Sequence[Hypothesis], rows: Scores, width: int, end_id: int | None) -> Level:
    """Extend every beam by every token, rank by summed log-probability, and cut."""
    totals = np.array([[beam.log_prob] for beam in beams]) + rows  # (beams, vocabulary)
    candidates: list[Candidate] = []
    places = width
    for rank, index in enumerate(best_first(totals.ravel(), 2 * width + RUNNERS_UP)):
        parent, token = divmod(int(index), rows.shape[1])
        if token == end_id:
            fate = Fate.FINISHED if rank < width else Fate.PRUNED
        else:
            fate = Fate.KEPT if places else Fate.PRUNED
        if fate is Fate.KEPT or (fate is Fate.FINISHED and width == 1):
            places -= 1  # an ending leaves its place free, except in greedy search
        candidates.append(Candidate(beams[parent].then(token, rows[parent, token]), fate))
    return Level(tuple(candidates), rows.size)


def _level_under_ban(
    beams: Sequence[Hypothesis], rows: Scores, bans: list[list[int]], width: int, end_id: int | None
) -> Level:
    """The level without each beam's banned tokens. It records those that would have been kept."""
    allowed = rows.copy()
    for row, tokens in zip(allowed, bans, strict=True):
        row[tokens] = -np.inf
    level, unbanned = (next_level(beams, each, width, end_id) for each in (allowed, rows))
    remaining = {candidate.path for candidate in level.candidates}
    survivors = (each.path for each in unbanned.candidates if each.fate is not Fate.PRUNED)
    return replace(level, banned=tuple(path for path in survivors if path not in remaining))


def upper_bounds(log_probs: Scores, length: int, steps: int, length_penalty: float) -> Scores:
    """The most that live prefixes could score: as if every later token were certain."""
    best_length = steps if length_penalty > 0 else length + 1
    return log_probs / math.pow(best_length, length_penalty)


def check_search(steps: int, length_penalty: float) -> None:
    check_count("steps", steps, 0)
    if not abs(length_penalty) <= MAX_PENALTY:
        raise UserError(
            "The length penalty is {value}. Set it between -{most} and {most}.",
            value=length_penalty,
            most=MAX_PENALTY,
        )


def _is_decided(
    finished: Sequence[Hypothesis], leader: Hypothesis, steps: int, length_penalty: float
) -> bool:
    bound = upper_bounds(np.array(leader.log_prob), len(leader.tokens), steps, length_penalty)
    return any(path.score(length_penalty) >= bound for path in finished)
