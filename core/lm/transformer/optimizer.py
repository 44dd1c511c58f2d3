"""Muon for the matrices inside the blocks, Adam for the rest.

Both are written out: torch's Muon works in bfloat16, which most processors only emulate, and
importing `torch.optim` takes longer than a short run here.
"""

from dataclasses import dataclass

import torch
from torch import Tensor

from .network import Transformer
from .settings import Recipe

MUON_RATE, ADAM_RATE = 0.012, 0.005
WEIGHT_DECAY = 0.05
MUON_MOMENTUM = 0.9
NEWTON_SCHULZ = (3.4445, -4.775, 2.0315)  # a·s + b·s³ + c·s⁵ pushes each singular value s to 1
NEWTON_SCHULZ_STEPS = 3
ADAM_DECAYS = (0.8, 0.99)


@dataclass(frozen=True, eq=False)
class Moments:
    """Running means of each parameter's gradient and of its square, by name."""

    mean: dict[str, Tensor]
    square: dict[str, Tensor]  # only for Adam's parameters

    @classmethod
    def zeros(cls, network: Transformer) -> Moments:
        named = dict(network.named_parameters())
        mean = {name: torch.zeros_like(weight) for name, weight in named.items()}
        return cls(
            mean, {n: mean[n].clone() for n, w in named.items() if not _is_block_matrix(n, w)}
        )


@torch.no_grad()
def descend(network: Transformer, moments: Moments, recipe: Recipe, step: int) -> None:
    """Move every weight against its gradient, and clear the gradient."""
    factor = recipe.rate_factor(step)
    for name, weight in network.named_parameters():
        gradient, weight.grad = weight.grad, None
        assert gradient is not None
        if _is_block_matrix(name, weight):
            rate = MUON_RATE * factor
            weight.mul_(1 - rate * WEIGHT_DECAY)
            _muon(weight, gradient, moments.mean[name], rate)
        else:
            rate = ADAM_RATE * factor
            _adam(weight, gradient, moments.mean[name], moments.square[name], rate, step + 1)


def orthogonalise(matrix: Tensor) -> Tensor:
    """The same directions, with the singular values pushed towards 1."""
    if matrix.shape[0] < matrix.shape[1]:
        return orthogonalise(matrix.T).T
    a, b, c = NEWTON_SCHULZ
    x: Tensor = matrix / (matrix.norm() + 1e-9)
    for _ in range(NEWTON_SCHULZ_STEPS):
        gram = x.T @ x
        x = torch.addmm(x, x, torch.addmm(gram, gram, gram, beta=b, alpha=c), beta=a)
    return x


def _muon(weight: Tensor, gradient: Tensor, mean: Tensor, rate: float) -> None:
    """Gradient descent with momentum, but with a step of equal size in every direction."""
    mean.lerp_(gradient, 1 - MUON_MOMENTUM)
    rows, columns = weight.shape
    direction = orthogonalise(gradient.lerp_(mean, MUON_MOMENTUM))
    weight.sub_(direction, alpha=rate * max(1, rows / columns) ** 0.5)


def _adam(
    weight: Tensor, gradient: Tensor, mean: Tensor, square: Tensor, rate: float, count: int
) -> None:
    first, second = ADAM_DECAYS
    mean.lerp_(gradient, 1 - first)
    square.lerp_(gradient.square_(), 1 - second)
    # The means start at zero; these corrections undo that bias.
    rate *= (1 - second**count) ** 0.5 / (1 - first**count)
    weight.addcdiv_(mean, torch.sqrt(square, out=gradient).add_(1e-8), value=-rate)


def _is_block_matrix(name: str, weight: Tensor) -> bool:
    return name.startswith("blocks.") and weight.ndim == 2
