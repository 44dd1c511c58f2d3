"""The exact best text, by best-first search under a budget of nodes."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ..arrays import Doubles
from ..errors import UserError
from ..progress import OnProgress, Progress, keep_going
from .beam import check_search, greedy, upper_bounds
from .model import LanguageModel
from .record import Hypothesis
from .scores import ask, best_first, check_count

BATCH = 16  # nodes opened in one call of the model

# A node that waits to be opened: `token` after the opened node `parent`.
_WAITING = np.dtype([("bound", "f8"), ("parent", "i4"), ("token", "i4"), ("step_log_prob", "f8")])


@dataclass(frozen=True)
class Optimum:
    best: Hypothesis
    proven: bool  # False if the budget ran out: `best` is then only the best one seen
    opened: int
    vocabulary_size: int
    steps: int
    stopped: bool = False
    found: bool = True  # False if no complete text was seen, only ones that nothing can follow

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
    """Always open the most promising prefixes, until none can beat the best complete text.

    A longer prefix is never likelier, so a prefix that has fallen behind is dropped with all
    that lies under it. `to_beat` is a complete text to start from; by default, greedy's.
    """
    check_search(steps, length_penalty)
    check_count("steps", steps, 1)
    check_count("budget", budget, 1)
    frontier = _Frontier(steps, length_penalty, model.end_id)
    frontier.start_from(to_beat or greedy(model, prompt_ids, steps).best)
    batch, stopped = [Hypothesis()], False
    while batch and not stopped:
        rows = _probabilities(model, prompt_ids, batch)
        for path, row in zip(batch, rows, strict=True):
            frontier.open(path, row)
        batch = frontier.most_promising(budget - len(frontier.opened))
        stopped = bool(on_progress(Progress(len(frontier.opened) / budget)))
    proven = not batch and len(frontier.waiting) == 0
    found = frontier.best_score > -np.inf
    return Optimum(
        frontier.best, proven, len(frontier.opened), rows.shape[1], steps, stopped, found
    )


class _Frontier:
    """The best complete text so far, and the prefixes that might still beat it."""

    def __init__(self, steps: int, length_penalty: float, end_id: int | None) -> None:
        self.steps, self.length_penalty, self.end_id = steps, length_penalty, end_id
        self.best, self.best_score = Hypothesis(), -np.inf
        self.opened: list[Hypothesis] = []
        self.waiting = np.empty(0, _WAITING)
        self._new: list[np.ndarray] = []

    def start_from(self, path: Hypothesis) -> None:
        self.best = path
        if len(path.tokens) == self.steps or path.ends_with(self.end_id):
            self.best_score = path.score(self.length_penalty)

    def open(self, path: Hypothesis, row: Doubles) -> None:
        """A child that completes the text is judged at once; the other children wait."""
        self.opened.append(path)
        length = len(path.tokens) + 1
        if length == self.steps:
            self._judge(path.then(int(row.argmax()), row.max()))
            return
        bounds = upper_bounds(path.log_prob + row, length, self.steps, self.length_penalty)
        if self.end_id is not None:
            self._judge(path.then(self.end_id, row[self.end_id]))
            bounds[self.end_id] = -np.inf
        tokens = np.flatnonzero(bounds > self.best_score)
        children = np.empty(len(tokens), _WAITING)
        children["bound"], children["parent"] = bounds[tokens], len(self.opened) - 1
        children["token"], children["step_log_prob"] = tokens, row[tokens]
        self._new.append(children)

    def most_promising(self, budget_left: int) -> list[Hypothesis]:
        waiting = np.concatenate([self.waiting, *self._new])
        waiting = waiting[waiting["bound"] > self.best_score]
        # Nodes past the budget would never get their turn; one more shows that some are left.
        waiting = waiting[best_first(waiting["bound"], budget_left + 1)]
        chosen, self.waiting = np.split(waiting, [min(BATCH, budget_left)])
        self._new = []
        return [self.opened[parent].then(token, step) for _, parent, token, step in chosen.tolist()]

    def _judge(self, complete: Hypothesis) -> None:
        if (score := complete.score(self.length_penalty)) > self.best_score:
            self.best, self.best_score = complete, score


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
