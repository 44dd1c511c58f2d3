"""The exact best text, by best-first search under a budget of nodes."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from core.arrays import Doubles
from core.decoding.beam import check_search, greedy, hopeful_scores
from core.decoding.model import LanguageModel
from core.decoding.record import Hypothesis
from core.decoding.scores import ask, best_first, check_count
from core.errors import UserError
from core.progress import OnProgress, Progress, keep_going

BATCH = 16  # nodes opened in one call of the model

# A node that waits to be opened: `token` after the opened node `parent`.
_WAITING = np.dtype([("hope", "f8"), ("parent", "i4"), ("token", "i4"), ("step_log_prob", "f8")])


@dataclass(frozen=True)
class Optimum:
    best: Hypothesis
    proven: bool  # False if the budget ran out: `best` is then only the best one seen
    opened: int
    vocabulary_size: int
    steps: int
    stopped: bool = False

    @property
    def full_tree_leaves(self) -> int:
        return int(self.vocabulary_size**self.steps)


def find_optimum(
    model: LanguageModel,
    prompt_ids: Sequence[int],
    steps: int = 20,
    *,
    budget: int = 2000,
    length_penalty: float = 0.0,
    to_beat: Hypothesis | None = None,
    on_progress: OnProgress = keep_going,
) -> Optimum:
    """Always open the most hopeful prefixes, until none can beat the best complete text.

    A longer prefix is never likelier, so a prefix that has fallen behind is dropped with all
    that lies under it. `to_beat` is a complete text to start from; by default, greedy's.
    """
    check_search(steps, length_penalty)
    check_count("steps", steps, 1)
    check_count("budget", budget, 1)
    best = to_beat or greedy(model, prompt_ids, steps).best
    bar = _score_if_complete(best, steps, model.end_id, length_penalty)
    opened: list[Hypothesis] = []
    waiting = np.empty(0, _WAITING)
    batch, stopped = [Hypothesis()], False
    while batch and not stopped:
        rows = _probabilities(model, prompt_ids, batch)
        # Nodes past this many would never get their turn; one more shows that some are left.
        room = budget - len(opened) - len(batch) + 1
        frontier = [waiting]
        for path, row in zip(batch, rows, strict=True):
            opened.append(path)
            last = int(row.argmax()) if len(path.tokens) + 1 == steps else model.end_id
            if last is not None:
                ending = path.then(last, row[last])
                if ending.score(length_penalty) > bar:
                    best, bar = ending, ending.score(length_penalty)
                row[last] = -np.inf
            if len(path.tokens) + 1 < steps:
                hopes = hopeful_scores(
                    path.log_prob + row, len(path.tokens) + 1, steps, length_penalty
                )
                frontier.append(_children(len(opened) - 1, row, hopes, bar))
        waiting = np.concatenate(frontier)
        waiting = waiting[waiting["hope"] > bar]
        waiting = waiting[best_first(waiting["hope"], room)]
        chosen = waiting[: min(BATCH, room - 1)].tolist()
        batch = [opened[parent].then(token, step) for _, parent, token, step in chosen]
        waiting = waiting[len(batch) :]
        stopped = bool(on_progress(Progress(len(opened) / budget)))
    proven = not batch and len(waiting) == 0
    return Optimum(best, proven, len(opened), rows.shape[1], steps, stopped)


def _children(parent: int, row: Doubles, hopes: Doubles, bar: float) -> np.ndarray:
    tokens = np.flatnonzero(hopes > bar)
    children = np.empty(len(tokens), _WAITING)
    children["hope"], children["parent"] = hopes[tokens], parent
    children["token"], children["step_log_prob"] = tokens, row[tokens]
    return children


def _score_if_complete(
    path: Hypothesis, steps: int, end_id: int | None, length_penalty: float
) -> float:
    complete = len(path.tokens) == steps or path.ends_with(end_id)
    return path.score(length_penalty) if complete else -np.inf


def _probabilities(
    model: LanguageModel, prompt_ids: Sequence[int], paths: Sequence[Hypothesis]
) -> Doubles:
    rows = ask(model, prompt_ids, [path.tokens for path in paths]).astype(np.float64)
    if rows.max() > 1e-6:
        raise UserError(
            "Best-first search needs probabilities of at most 1, and this model gave more. "
            "Normalise its rows."
        )
    return rows
