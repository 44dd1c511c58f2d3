"""What can be chosen about a transformer and its training, and what the choice costs. No torch."""

from dataclasses import dataclass

from ...decoding.scores import check_count
from ...errors import UserError

FEED_FORWARD = 4  # a block's hidden layer is this many times its width
NGRAM_ORDERS = (1, 2, 3, 4, 5)  # the rivals of a trained transformer


@dataclass(frozen=True)
class Shape:
    layers: int = 2
    width: int = 96
    heads: int = 3
    context: int = 32  # tokens
    tied: bool = True  # the output layer is the embedding matrix

    def __post_init__(self) -> None:
        for name in ("layers", "width", "heads", "context"):
            check_count(name, getattr(self, name), 1)
        if self.width % (2 * self.heads):
            raise UserError(
                "A width of {width} cannot be shared by {heads} heads. "
                "Make it a multiple of {multiple}.",
                width=self.width,
                heads=self.heads,
                multiple=2 * self.heads,
            )

    def embedding_parameters(self, vocabulary_size: int) -> int:
        """In the embedding and the output layer together."""
        return vocabulary_size * self.width * (1 if self.tied else 2)

    def parameters(self, vocabulary_size: int) -> int:
        block = (4 + 2 * FEED_FORWARD) * self.width**2 + 2 * self.width
        norm_and_bias = self.width + vocabulary_size
        return self.embedding_parameters(vocabulary_size) + self.layers * block + norm_and_bias


@dataclass(frozen=True)
class Recipe:
    steps: int = 300  # in a round
    rounds: int = 1  # each round raises the learning rate and lowers it again
    batch: int = 16  # windows of `context` tokens
    matrix_rate: float = 0.02  # Muon's, for the matrices inside the blocks
    embedding_rate: float = 0.01  # Adam's, for everything else
    weight_decay: float = 0.05
    warm_up: int = 10  # steps
    cool_down: float = 0.7  # the share of a round in which the rate falls to zero
    checks: int = 12  # how often in a round the held-out loss is measured
    seed: int = 0

    def __post_init__(self) -> None:
        for name in ("steps", "rounds", "batch", "warm_up", "checks"):
            check_count(name, getattr(self, name), 1)
        check_count("seed", self.seed, 0)

    @property
    def total_steps(self) -> int:
        return self.steps * self.rounds

    def rate_factor(self, step: int) -> float:
        """Up, level, then down in a straight line. Steps count from 0."""
        step %= self.steps
        return min(1.0, (step + 1) / self.warm_up, (1 - step / self.steps) / self.cool_down)

    def is_check(self, done: int) -> bool:
        """Whether to measure after `done` steps: evenly spaced, and at the end of each round."""
        return done * self.checks // self.steps > (done - 1) * self.checks // self.steps


def peak_bytes(tokens: int, vocabulary_size: int, shape: Shape, recipe: Recipe) -> int:
    """The text, eight copies of the weights (optimiser, best, last), and one batch's tensors."""
    per_position = 5 * vocabulary_size + 40 * shape.layers * shape.width
    batch = max(recipe.batch * shape.context, 1024) * per_position
    return 12 * tokens + 4 * (8 * shape.parameters(vocabulary_size) + batch)
