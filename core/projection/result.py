"""What a projection returns."""

from dataclasses import dataclass

from ..arrays import Doubles, Floats, Longs
from ..errors import Message


@dataclass(frozen=True, eq=False, repr=False)
class Convergence:
    """t-SNE's map at moments of its descent. The last moment is the result."""

    iterations: Longs
    frames: Floats  # (moments, points, dims)
    divergences: Doubles  # KL(P ‖ Q), which t-SNE minimises


@dataclass(frozen=True, eq=False, repr=False)
class Projection:
    points: Floats  # (points, dims)
    explained: tuple[float, ...] = ()  # PCA: each axis's share of the variance
    convergence: Convergence | None = None  # t-SNE
    notice: Message | None = None
    stopped: bool = False

    def __repr__(self) -> str:
        method = "PCA" if self.convergence is None else "t-SNE"
        return "<Projection: {:,} points in {}D, by {}>".format(*self.points.shape, method)
