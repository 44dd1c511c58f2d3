"""Beam search: breadth-first search that keeps only the best few prefixes of each level."""

import math
from collections.abc import Sequence

import numpy as np

from ..errors import Message, UserError
from ..progress import OnProgress, Progress, keep_going
from .model import LanguageModel
from .record import Candidate, Fate, Hypothesis, Level, Search
from .scores import Scores, ask, best_first, check_count

# Each beam has one ending, so 2 × width candidates always refill the beam. These few more
# are recorded so that even a narrow search shows what it threw away.
RUNNERS_UP = 2
MAX_PENALTY = 10.0


def greedy(
    model: LanguageModel,
    prompt_ids: Sequence[int],
    steps: int = 20,
    *,
    on_progress: OnProgress = keep_going,
) -> Search:
    """Take the likeliest token at each step: a beam of width 1."""
    return beam_search(model, prompt_ids, steps, width=1, on_progress=on_progress)


def beam_search(
    model: LanguageModel,
    prompt_ids: Sequence[int],
    steps: int = 20,
    *,
    width: int = 3,
    length_penalty: float = 0.0,
    stop_early: bool = False,
    on_progress: OnProgress = keep_going,
) -> Search:
    """Keep the `width` likeliest prefixes at each step, and record the whole tree.

    `stop_early` ends the search once no live beam can overtake the best ending. It saves
    work and changes no winner, provided that no token has a probability above 1.
    """
    check_search(steps, length_penalty)
    check_count("width", width, 1)
    beams = [Hypothesis()]
    finished: list[Hypothesis] = []
    levels: list[Level] = []
    calls, stopped = 0, False
    reason = Message("The search reached its depth of {steps}.", steps=steps)
    for step in range(1, steps + 1):
        rows = ask(model, prompt_ids, [beam.tokens for beam in beams])
        calls += len(beams)
        level = next_level(beams, rows, width, model.end_id)
        if not level.candidates:
            reason = Message("No token can follow after step {step}.", step=step - 1)
            beams = [] if finished else beams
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
    return Search(tuple(ranked), tuple(levels), width, length_penalty, calls, reason, stopped)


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


def hopeful_scores(log_probs: Scores, length: int, steps: int, length_penalty: float) -> Scores:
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
    hope = hopeful_scores(np.array(leader.log_prob), len(leader.tokens), steps, length_penalty)
    return any(path.score(length_penalty) >= hope for path in finished)
