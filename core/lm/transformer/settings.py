"""What can be chosen about a transformer and its training, and defaults that suit a text."""

from dataclasses import dataclass
from typing import Literal, get_args

from ...decoding.scores import check_count
from ...errors import UserError

Start = Literal["word2vec", "random"]  # where the embedding's rows begin

HEAD_SIZE = 32
FEED_FORWARD = 4  # a block's hidden layer is this many times its width
ROTARY_BASE = 100.0  # the slowest rotation takes some hundreds of positions; contexts are short
BATCH = 32  # windows of `context` tokens in one step
WARM_UP = 10  # steps
COOL_DOWN = 0.7  # the share of a round in which the learning rate falls to zero
CHECKS = 12  # how often in a round the model is measured; more often in a long round
MOST_STEPS_UNCHECKED = 120
CHECKPOINTS = (0.0, 0.01, 0.03, 0.1, 0.3)  # shares of the first round

QUICK_STEPS = 150
SUITED_STEPS = (100, 1400)
BOOK_BYTES = 450_000


@dataclass(frozen=True)
class Shape:
    layers: int = 2
    width: int = 96
    context: int = 32  # tokens
    tied: bool = True  # the output layer is the embedding matrix

    def __post_init__(self) -> None:
        for name in ("layers", "width", "context"):
            check_count(name, getattr(self, name), 1)
        if self.width % HEAD_SIZE:
            raise UserError(
                "A width of {width} cannot be cut into attention heads. "
                "Make it a multiple of {size}.",
                width=self.width,
                size=HEAD_SIZE,
            )

    @property
    def heads(self) -> int:
        return self.width // HEAD_SIZE

    def weight_shapes(self, vocabulary_size: int) -> dict[str, tuple[int, ...]]:
        """Every weight of the network, by the name under which it is saved."""
        width, hidden = self.width, FEED_FORWARD * self.width
        block = {
            "attention_norm.weight": (width,),
            "query_key_value": (3 * width, width),
            "attention_out": (width, width),
            "feed_forward_norm.weight": (width,),
            "expand": (hidden, width),
            "contract": (width, hidden),
        }
        return {
            "embedding": (vocabulary_size, width),
            **{f"blocks.{n}.{name}": block[name] for n in range(self.layers) for name in block},
            "final_norm.weight": (width,),
            **({} if self.tied else {"output": (vocabulary_size, width)}),
            "output_bias": (vocabulary_size,),
        }


@dataclass(frozen=True)
class Recipe:
    steps: int  # in a round
    rounds: int = 1  # each round raises the learning rate and lowers it again
    start: Start = "word2vec"
    seed: int = 0

    def __post_init__(self) -> None:
        check_count("steps", self.steps, 1)
        check_count("rounds", self.rounds, 1)
        check_count("seed", self.seed, 0)
        if self.start not in get_args(Start):
            raise UserError(
                "An embedding cannot start from “{start}”. Choose word2vec or random.",
                start=self.start,
            )

    @property
    def total_steps(self) -> int:
        return self.steps * self.rounds

    def rate_factor(self, step: int) -> float:
        """Up, level, then down in a straight line. Steps count from 0."""
        step %= self.steps
        return min(1.0, (step + 1) / WARM_UP, (1 - step / self.steps) / COOL_DOWN)

    def is_check(self, done: int) -> bool:
        """Whether to measure after `done` steps: evenly spaced, and at the end of each round."""
        checks = max(CHECKS, self.steps // MOST_STEPS_UNCHECKED)
        return done * checks // self.steps > (done - 1) * checks // self.steps

    def is_checkpoint(self, done: int) -> bool:
        """Whether to keep a copy of the weights. Attention takes form early, so most are early."""
        return any(done == round(share * self.steps) for share in CHECKPOINTS)


def suited_steps(text: str) -> int:
    """One step a kilobyte, which reads the text about four times, up to a limit.

    A token is about four bytes of UTF-8, in English and in Chinese.
    """
    fewest, most = SUITED_STEPS
    return min(max(_size(text, 1000 * most) // 50_000 * 50, fewest), most)


def suited_width(text: str) -> int:
    return 96 if _size(text, BOOK_BYTES) >= BOOK_BYTES else 64


def _size(text: str, enough: int) -> int:
    """The text's length in bytes, if that is under `enough`."""
    return len(text[:enough].encode("utf-8", "surrogatepass"))
