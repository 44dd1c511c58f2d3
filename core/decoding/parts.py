"""One progress bar, and one Stop, for work that is made of several searches."""

from ..progress import OnProgress, Progress


def part_of(on_progress: OnProgress, done: float, size: float, total: float) -> OnProgress:
    """What a part of this `size` reports to, when `done` of the `total` lie behind it."""
    return lambda progress: on_progress(Progress((done + size * progress.fraction) / total))
