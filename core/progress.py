"""How long work reports on itself, and how it is asked to stop."""

from collections.abc import Callable
from dataclasses import dataclass


@dataclass(frozen=True)
class Progress:
    fraction: float
    loss: float | None = None
    snapshot: object = None


# Called between chunks of work. If it returns True, the work ends early and returns
# a result whose `stopped` is True.
OnProgress = Callable[[Progress], bool | None]


def keep_going(progress: Progress) -> bool:
    """The default `on_progress`."""
    return False


def progress_bar(label: str = "") -> OnProgress:
    """An `on_progress` that draws a bar, in a terminal or a notebook. Make one for each call."""
    from tqdm.auto import tqdm

    bar = tqdm(total=100, desc=label, bar_format="{l_bar}{bar}| {elapsed}<{remaining}{postfix}")

    def show(progress: Progress) -> bool:
        if progress.loss is not None:
            bar.set_postfix(loss=f"{progress.loss:.3f}", refresh=False)
        bar.update(round(100 * progress.fraction) - bar.n)
        if progress.fraction >= 1:
            bar.close()
        return False

    return show
