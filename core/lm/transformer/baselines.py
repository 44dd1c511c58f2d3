"""The n-grams that a transformer has to beat: counted and scored on the same texts as it is."""

from dataclasses import dataclass

from ...bpe import Tokenizer
from ...corpus.stream import TokenStream
from ...progress import OnProgress, Progress, keep_going
from ..held_out import hold_out
from ..ngram import bits_per_character, train_ngram

NGRAM_ORDERS = (1, 2, 3, 4, 5)


@dataclass(frozen=True)
class Baselines:
    """Bits per character by the n-gram's order, sentence ends included."""

    validation: dict[int, float]
    test: dict[int, float]
    test_characters: int
    stopped: bool = False

    @property
    def best_order(self) -> int:
        """Judged on the test text itself, which can only favour the n-gram."""
        return min(self.test, key=self.test.__getitem__)


def ngram_baselines(
    stream: TokenStream, tokenizer: Tokenizer, *, on_progress: OnProgress = keep_going
) -> Baselines:
    split = hold_out(stream, tokenizer)
    validation: dict[int, float] = {}
    test: dict[int, float] = {}
    for order in NGRAM_ORDERS:
        ngram = train_ngram(split.training, order=order)
        for scores, part in (validation, split.validation), (test, split.test):
            scores[order] = bits_per_character(ngram, part.stream, part.characters)
        del ngram  # before the next is counted
        if on_progress(Progress(len(test) / len(NGRAM_ORDERS))):
            break
    return Baselines(validation, test, split.test.characters, len(test) < len(NGRAM_ORDERS))
