"""The one place that sets how many threads torch uses."""

from functools import cache

from .compiled import WORKERS


@cache
def limit_torch_threads() -> None:
    """Call before any work in torch. Only the first call of a process does anything.

    The order of a float sum follows the thread count, so a count that changed between runs
    would change their results. OMP_NUM_THREADS can lower it.
    """
    import torch

    torch.set_num_threads(min(WORKERS, torch.get_num_threads()))
