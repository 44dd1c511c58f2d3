"""What a wider beam buys, and what it costs."""

from collections.abc import Sequence
from dataclasses import dataclass

from ..progress import OnProgress, keep_going
from .beam import beam_search
from .model import LanguageModel
from .parts import part_of
from .record import Search

WIDTHS = (1, 2, 3, 4, 6, 8, 12, 16)


@dataclass(frozen=True)
class Sweep:
    searches: tuple[Search, ...]  # one for each width
    stopped: bool = False

    @property
    def narrowest_best(self) -> Search:
        """The cheapest search that reaches the best score. Rounding is no improvement."""
        top = max(search.best_score for search in self.searches)
        return next(search for search in self.searches if search.best_score >= top - 1e-4)


def sweep_widths(
    model: LanguageModel,
    prompt_ids: Sequence[int],
    steps: int = 20,
    *,
    widths: Sequence[int] = WIDTHS,
    length_penalty: float = 0.0,
    on_progress: OnProgress = keep_going,
) -> Sweep:
    searches: list[Search] = []
    for width in widths:
        done = sum(search.width for search in searches)
        searches.append(
            beam_search(
                model,
                prompt_ids,
                steps,
                width=width,
                length_penalty=length_penalty,
                on_progress=part_of(on_progress, done, width, sum(widths)),
            )
        )
        if searches[-1].stopped:
            return Sweep(tuple(searches), stopped=True)
    return Sweep(tuple(searches))
