"""What a wider beam buys, and what it costs."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from ..progress import OnProgress, keep_going
from .beam import beam_search
from .model import LanguageModel
from .parts import part_of
from .record import Search

WIDTHS = (1, 2, 3, 4, 6, 8, 12, 16)
ROUNDING = 1e-4  # a neural model scores the same text a little differently in another batch


@dataclass(frozen=True)
class Sweep:
    searches: tuple[Search, ...]  # one for each width
    stopped: bool = False

    @property
    def narrowest_best(self) -> Search | None:
        """The cheapest search that reaches the best score, unless all are stuck."""
        complete = [search for search in self.searches if not (search.stuck or search.stopped)]
        top = max((search.best_score for search in complete), default=0.0)
        return next((search for search in complete if search.best_score >= top - ROUNDING), None)

    def __repr__(self) -> str:
        scores = ", ".join(f"{each.width}: {each.best_score:.3f}" for each in self.searches)
        return f"Sweep(best score by width: {scores})"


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
        search = beam_search(
            model,
            prompt_ids,
            steps,
            width=width,
            length_penalty=length_penalty,
            on_progress=part_of(on_progress, done, width, sum(widths)),
        )
        searches.append(replace(search, source=None))
        if search.stopped:
            return Sweep(tuple(searches), stopped=True)
    return Sweep(tuple(searches))
